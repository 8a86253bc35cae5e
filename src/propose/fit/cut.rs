//! Where a route cuts across its own footprints, so that no tiles can save it.

use rustc_hash::FxHashMap;

use super::Misfit;
use crate::grid::{Cell, Direction};
use crate::insight::{Footprints, footprints};
use crate::puzzle::bloxorz::{Stage, Terrain, Tile};
use crate::puzzle::{Load, Move, Replay, Rules, Solution};
use crate::solve::{Control, Exploration, Stopped, spell};
use crate::words::counted;

/// The least ground that a route can do with.
pub struct BareGround(Footprints);

impl BareGround {
    pub fn new(terrain: &Terrain, moves: &Solution) -> Self {
        let mut loads = footprints(terrain, moves);
        // A split tile needs its targets, even if it is never used.
        for target in terrain.wiring.splits.iter().flat_map(|split| split.to) {
            loads.entry(target).or_insert(Load::Placed);
        }
        Self(loads)
    }

    pub fn tile(&self, cell: Cell) -> Tile {
        match self.0.get(&cell) {
            Some(Load::Full) => Tile::Floor,
            Some(Load::Light | Load::Placed) => Tile::Fragile,
            None => Tile::Hole,
        }
    }

    /// `terrain` with no other ground.
    pub fn under(&self, terrain: &Terrain) -> Terrain {
        let mut bare = terrain.clone();
        bare.tiles = terrain.tiles.map(|&tile| if tile.is_ground() { Tile::Hole } else { tile });
        for &cell in self.0.keys().filter(|&&cell| terrain.tile(cell).is_ground()) {
            bare.tiles.set(cell, self.tile(cell));
        }
        bare
    }
}

/// How `moves` can be cut short on their own footprints, if they can. They need not end on a goal.
pub fn cut_across(
    terrain: &Terrain,
    moves: &Solution,
    control: &Control,
) -> Result<Option<Misfit>, Stopped> {
    let bare = BareGround::new(terrain, moves).under(terrain);
    let Some(stage) = Stage::unfinished(&bare) else { return Ok(None) };
    let due = due_after(&stage, moves);
    let mut exploration = Exploration::new(&stage, stage.start(), size_of::<usize>(), control)?;
    let (mut depths, mut links) = (vec![0], Vec::new());
    let mut current = 0;
    while current < depths.len() && depths[current] < moves.moves() {
        if due.get(&exploration.states()[current]).is_some_and(|&due| depths[current] < due) {
            let way = spell(&stage, stage.start(), exploration.path_to(current).into_iter());
            return Ok(Some(stretch(&stage, moves, &way)));
        }
        exploration.expand(current, &mut links, |_| true)?;
        links.clear();
        depths.resize(exploration.states().len(), depths[current] + 1);
        current += 1;
    }
    Ok(None)
}

/// The moves after which `moves` would cut across their own footprints.
pub fn cutting_moves(
    terrain: &Terrain,
    moves: &Solution,
    control: &Control,
) -> Result<Vec<Direction>, Stopped> {
    // The board grows under a route that leaves it.
    let roomy = terrain.framed(terrain.tiles.area().expanded(2));
    let mut cutting = Vec::new();
    for direction in Direction::ALL {
        let longer = Solution([moves.steps(), &[Move::Go(direction)]].concat());
        if cut_across(&roomy, &longer, control)?.is_some() {
            cutting.push(direction);
        }
    }
    Ok(cutting)
}

/// The start, and the state after each move.
fn states<R: Rules>(rules: &R, moves: &Solution) -> Vec<R::State> {
    Replay::forced_under(rules, moves)
        .frames
        .iter()
        .map(|frame| rules.canonical(rules.state_in(frame)))
        .collect()
}

/// The most moves after which `pin` is in each of its states.
fn due_after<R: Rules>(rules: &R, pin: &Solution) -> FxHashMap<R::State, usize> {
    states(rules, pin).into_iter().zip(0..).collect()
}

/// The first stretch of `other` that gains on `pin`, or else the whole of where it differs.
pub fn stretch<R: Rules>(rules: &R, pin: &Solution, other: &Solution) -> Misfit {
    let due = due_after(rules, pin);
    let strides = Vec::from_iter(Replay::forced_under(rules, other).strides());
    // The moves that each has made, at the last state that they shared.
    let (mut left_at, mut pin_left_at) = (0, 0);
    for (made, state) in states(rules, other).iter().enumerate() {
        let Some(&pin_made) = due.get(state) else { continue };
        if pin_made + left_at > made + pin_left_at {
            let skipped = format!("moves {} to {pin_made}", pin_left_at + 1);
            let reason = match made - left_at {
                0 => format!("{skipped} end where they began"),
                fewer => format!(
                    "{skipped} can be made in {}, on tiles that the route needs",
                    counted(fewer, "move")
                ),
            };
            return Misfit {
                reason,
                cells: rules.piece(state).into(),
                cut: strides[left_at..made].into(),
            };
        }
        left_at = made;
        pin_left_at = pin_made;
    }
    let own = Vec::from_iter(Replay::forced_under(rules, pin).strides());
    let length = if other.moves() < pin.moves() { "shorter" } else { "as short" };
    Misfit {
        reason: format!("another way is {length}, on tiles that the route needs"),
        cells: Vec::new(),
        cut: strides.into_iter().filter(|stride| !own.contains(stride)).collect(),
    }
}

//! Where a route cuts across its own footprints, so that no tiles can save it.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Misfit;
use crate::grid::{Cell, Direction};
use crate::insight::{Footprints, Omission, contacts, footprints};
use crate::puzzle::bloxorz::{Block, Stage, Terrain, Tile, WireAction};
use crate::puzzle::{Load, Move, Piece, Replay, Rules, Solution};
use crate::solve::first_way;
use crate::solve::{Control, Stopped};
use crate::words::counted;

/// The least ground that a route can do with.
pub struct BareGround {
    pub loads: Footprints,
    /// What it has where it never stands.
    pub weakest: Tile,
}

impl BareGround {
    pub fn new(terrain: &Terrain, moves: &Solution) -> Self {
        let mut loads = footprints(terrain, moves);
        // A split tile needs its targets, even if it is never used.
        for target in terrain.wiring.splits.iter().flat_map(|split| split.to) {
            loads.entry(target).or_insert(Load::Placed);
        }
        Self { loads, weakest: Tile::Fragile }
    }

    pub fn tile(&self, cell: Cell) -> Tile {
        match self.loads.get(&cell) {
            Some(Load::Full) => Tile::Floor,
            Some(Load::Light | Load::Placed) => self.weakest,
            None => Tile::Hole,
        }
    }

    /// `terrain` with no other ground.
    pub fn under(&self, terrain: &Terrain) -> Terrain {
        let mut bare = terrain.clone();
        bare.tiles = terrain.tiles.map(|&tile| if tile.is_ground() { Tile::Hole } else { tile });
        for &cell in self.loads.keys().filter(|&&cell| terrain.tile(cell).is_ground()) {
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
    let mut bare = BareGround::new(terrain, moves).under(terrain);
    let unspent = unspent_switches(&bare, moves);
    // A switch whose bridge is yet to be drawn must count as doing something, so it gets one that is out of reach.
    let area = bare.tiles.area();
    for (&switch, col) in unspent.iter().zip(0..area.cols) {
        if bare.tiles.area() == area {
            bare = bare.framed(crate::grid::Area { rows: area.rows + 3, ..area });
        }
        let bridge = Cell::new(area.rows + 2, col);
        bare.tiles[bridge] = Tile::RetractedBridge;
        bare.wiring.connect(switch, bridge, Some(WireAction::Extend));
    }
    let Some(stage) = Stage::unfinished(&bare) else { return Ok(None) };
    let (due, end) = (due_after(&stage, moves), end_of(&stage, moves));
    let way = first_way(&stage, stage.start(), moves.moves(), control, |state, made| {
        // Once every switch has served, it is no matter how the bridges are left.
        let is_the_end = unspent.is_empty() && is_at(&stage, state, end);
        is_the_end || due.get(state).is_some_and(|&due| made < due)
    })?;
    Ok(way.map(|way| stretch(&stage, moves, &way)))
}

/// The fewest moves to where `moves` end, on their own footprints and with any bridges, if that is fewer.
pub fn shortest_to_the_end(
    terrain: &Terrain,
    moves: &Solution,
    control: &Control,
) -> Result<Option<usize>, Stopped> {
    let bare = BareGround::new(terrain, moves).under(terrain);
    let Some(stage) = Stage::unfinished(&bare) else { return Ok(None) };
    let end = end_of(&stage, moves);
    Ok(first_way(&stage, stage.start(), moves.moves(), control, |state, _| {
        is_at(&stage, state, end)
    })?
    .map(|way| way.moves()))
}

/// A need that `moves` have made use of, and without which the block could still get to where they end.
pub fn skipped_need(
    terrain: &Terrain,
    moves: &Solution,
    control: &Control,
) -> Result<Option<Misfit>, Stopped> {
    let Some(stage) = Stage::unfinished(terrain) else { return Ok(None) };
    let end = end_of(&stage, moves);
    let (unspent, touched) = (unspent_switches(terrain, moves), footprints(terrain, moves));
    for &need in &terrain.wiring.needs {
        if Block(end).is_split() || unspent.contains(&need) || !touched.contains_key(&need) {
            continue;
        }
        let omission = Omission::One(need, terrain.tile(need));
        let without = omission.terrain_without(terrain);
        let Some(stage) = Stage::unfinished(&without) else { continue };
        if let Some(way) = first_way(&stage, stage.start(), usize::MAX, control, |state, _| {
            is_at(&stage, state, end)
        })? {
            let reason = format!("the block can get here without the {omission}");
            return Ok(Some(Misfit {
                reason,
                cells: vec![need],
                cut: Replay::play(&stage, &way).strides().collect(),
            }));
        }
    }
    Ok(None)
}

/// Those that `moves` press, without crossing any bridge of theirs afterwards.
fn unspent_switches(terrain: &Terrain, moves: &Solution) -> BTreeSet<Cell> {
    let mut unspent = BTreeSet::new();
    for (cell, load) in contacts(terrain, moves) {
        if terrain.tile(cell).is_pressed_by(load) {
            unspent.insert(cell);
        } else if terrain.tile(cell).is_bridge() {
            for (switch, ..) in terrain.wiring.wires().filter(|wire| wire.2 == cell) {
                unspent.remove(&switch);
            }
        }
    }
    unspent
}

fn end_of(stage: &Stage, moves: &Solution) -> Piece {
    Replay::forced_under(stage, moves).last().piece
}

fn is_at<R: Rules>(rules: &R, state: &R::State, [first, second]: Piece) -> bool {
    [[first, second], [second, first]].contains(&rules.piece(state))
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
    let length = if other.moves() < pin.moves() {
        format!("takes {}", counted(other.moves(), "move"))
    } else {
        "is as short".into()
    };
    Misfit {
        reason: format!("another way {length}, on tiles that the route needs"),
        cells: Vec::new(),
        cut: strides.into_iter().filter(|stride| !own.contains(stride)).collect(),
    }
}

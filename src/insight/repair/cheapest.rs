//! Fixes of several cells, from the cheapest way through a level when cells may be changed at a price.
//! A way can come back over a cell that it changed, so these are proposals for the solver to confirm.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::price_of;
use crate::grid::Cell;
use crate::puzzle::Rules;
use crate::puzzle::bloxorz::{Stage, Terrain, Tile};
use crate::solve::{Control, StateSet, Stopped};

/// The cells that one move needs changed.
type Changed = [Option<Cell>; 2];

/// The cells to make floor. It follows every setting of the bridges, so it suits levels with few.
pub fn paving(
    terrain: &Terrain,
    shunned: &FxHashSet<Cell>,
    control: &Control,
) -> Result<Option<BTreeSet<Cell>>, Stopped> {
    let tiles = terrain.tiles.map(|&tile| if tile.is_ground() { Tile::Floor } else { tile });
    let paved = Terrain { tiles, wiring: terrain.wiring.clone(), rules: terrain.rules };
    let Ok(stage) = Stage::new(&paved) else { return Ok(None) };
    let moves = |state: &_, visit: &mut dyn FnMut(_, Changed)| {
        stage.each_move(state, |mover, direction, next| {
            let mut changed = [None; 2];
            stage.contacts(mover, direction, |cell, load| {
                if terrain.tile(cell).is_ground() && !terrain.tile(cell).carries(load) {
                    changed = [Some(cell), changed[0]];
                }
            });
            visit(stage.canonical(next), changed);
        });
    };
    cheapest(stage.start(), stage.state_bytes(), |state| stage.is_won(state), moves, shunned, control)
}

/// Dijkstra's search, giving the cells that the cheapest way changes.
fn cheapest<S: Clone + Eq + Hash>(
    start: S,
    state_bytes: usize,
    is_won: impl Fn(&S) -> bool,
    moves: impl Fn(&S, &mut dyn FnMut(S, Changed)),
    shunned: &FxHashSet<Cell>,
    control: &Control,
) -> Result<Option<BTreeSet<Cell>>, Stopped> {
    struct Arrival {
        cost: u32,
        from: u32,
        changed: Changed,
    }
    let mut seen = StateSet::new(state_bytes + size_of::<Arrival>(), control);
    seen.insert(start)?;
    let mut arrivals = vec![Arrival { cost: 0, from: 0, changed: [None; 2] }];
    let mut frontier = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((cost, from))) = frontier.pop() {
        let state = seen.states()[from as usize].clone();
        if is_won(&state) {
            let way = std::iter::successors(Some(from), |&at| (at != 0).then(|| arrivals[at as usize].from));
            return Ok(Some(way.flat_map(|at| arrivals[at as usize].changed).flatten().collect()));
        }
        let mut outcome = Ok(());
        moves(&state, &mut |next, changed| {
            let price: u32 = changed.iter().flatten().map(|&cell| price_of(cell, shunned)).sum();
            let arrival = Arrival { cost: cost + price, from, changed };
            match seen.insert(next) {
                Ok((next, true)) => {
                    frontier.push(Reverse((arrival.cost, next)));
                    arrivals.push(arrival);
                }
                Ok((next, false)) if arrival.cost < arrivals[next as usize].cost => {
                    frontier.push(Reverse((arrival.cost, next)));
                    arrivals[next as usize] = arrival;
                }
                Ok(_) => {}
                Err(stopped) => outcome = Err(stopped),
            }
        });
        outcome?;
    }
    Ok(None)
}

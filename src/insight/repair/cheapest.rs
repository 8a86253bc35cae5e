//! Fixes of several cells, from the cheapest way through a level when cells may be changed at a price.
//! A way can come back over a cell that it changed, so these are proposals for the solver to confirm.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::FxHashSet;

use super::price_of;
use crate::grid::Cell;
use crate::puzzle::Rules;
use crate::puzzle::bloxorz::{Stage, Terrain, Tile};
use crate::solve::{Control, Exploration, Stopped};

/// The cheapest way to a state that is known so far, by its last move.
#[derive(Clone, Copy)]
struct Way {
    cost: u32,
    from: u32,
    paved: [Option<Cell>; 2],
}

/// The cells to make floor. It follows every setting of the bridges, so it suits levels with few.
pub fn paving(
    terrain: &Terrain,
    shunned: &FxHashSet<Cell>,
    control: &Control,
) -> Result<Option<BTreeSet<Cell>>, Stopped> {
    let tiles = terrain.tiles.map(|&tile| if tile.is_ground() { Tile::Floor } else { tile });
    let paved = Terrain { tiles, wiring: terrain.wiring.clone(), rules: terrain.rules };
    let Ok(stage) = Stage::new(&paved) else { return Ok(None) };
    let mut exploration = Exploration::new(&stage, stage.start(), size_of::<Way>(), control)?;
    let start = Way { cost: 0, from: 0, paved: [None; 2] };
    let mut ways = vec![start];
    let mut frontier = BinaryHeap::from([Reverse((0, 0))]);
    let mut links = Vec::new();
    // Dijkstra's search.
    while let Some(Reverse((cost, from))) = frontier.pop() {
        if stage.is_won(&exploration.states()[from as usize]) {
            let back =
                std::iter::successors(Some(from), |&at| (at != 0).then(|| ways[at as usize].from));
            return Ok(Some(back.flat_map(|at| ways[at as usize].paved).flatten().collect()));
        }
        exploration.expand(from as usize, &mut links, |_| true)?;
        ways.resize(exploration.states().len(), Way { cost: u32::MAX, ..start });
        for link in links.drain(..) {
            let mut way = Way { cost, from, ..start };
            stage.contacts(&exploration.mover(link), link.direction, |cell, load| {
                if terrain.tile(cell).is_ground() && !terrain.tile(cell).carries(load) {
                    way.paved = [Some(cell), way.paved[0]];
                    way.cost += price_of(cell, shunned);
                }
            });
            if way.cost < ways[link.to as usize].cost {
                ways[link.to as usize] = way;
                frontier.push(Reverse((way.cost, link.to)));
            }
        }
    }
    Ok(None)
}

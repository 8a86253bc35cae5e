//! Taking away the tiles that a level doesn't need.

use rustc_hash::FxHashSet;

use super::Proposal;
use crate::grid::{Cell, Grid};
use crate::insight::{Solutions, Usage, footprints};
use crate::pack::Level;
use crate::puzzle::bloxorz::{Stage, Tile};
use crate::puzzle::{Board, Rules};
use crate::solve::{Answer, Control, Exploration, Solver, Stopped};

/// Keeps only the tiles of the pin, which must be shortest, or with none those of every shortest solution.
pub fn trim(level: &Level, keeps_mechanisms: bool, control: &Control) -> Option<Proposal> {
    let terrain = level.board.terrain()?;
    let mut keep = match level.pinned_moves() {
        Some(pin) => {
            let used = footprints(terrain, pin);
            Grid::from_fn(terrain.tiles.rows(), terrain.tiles.cols(), |cell| {
                used.contains_key(&cell)
            })
        }
        None => Solutions::of(&level.board, control).ok()?.usage.map(|&usage| usage != Usage::None),
    };
    if keeps_mechanisms {
        keep_mechanisms(&level.board, &mut keep, control).ok()?;
    }
    trimmed(level, keep, control)
}

/// Adds every mechanism to `keep`, with a shortest way to set off each switch and split tile, so that a trap
/// can still be sprung.
fn keep_mechanisms(board: &Board, keep: &mut Grid<bool>, control: &Control) -> Result<(), Stopped> {
    let Some(terrain) = board.terrain().filter(|terrain| terrain.has_mechanisms()) else {
        return Ok(());
    };
    let stage = Stage::new(terrain).map_err(|_| Stopped)?;
    let mut unvisited: FxHashSet<Cell> =
        terrain.triggers().map(|(cell, _)| cell).filter(|&cell| !keep[cell]).collect();
    for (cell, _) in terrain.features() {
        keep[cell] = true;
    }
    let mut exploration = Exploration::new(&stage, stage.start(), 0, control)?;
    let mut links = Vec::new();
    let mut current = 0;
    while !unvisited.is_empty() && current < exploration.states().len() {
        exploration.expand(current, &mut links, |_| true)?;
        for link in links.drain(..) {
            let earlier = unvisited.len();
            stage.contacts(&exploration.mover(link), link.direction, |cell, load| {
                if terrain.tile(cell).is_triggered_by(load) {
                    unvisited.remove(&cell);
                }
            });
            if unvisited.len() < earlier {
                let mut way = exploration.path_to(current);
                way.push(&exploration.states()[link.to as usize]);
                for cell in way.into_iter().flat_map(|state| stage.piece(state)) {
                    keep[cell] = true;
                }
            }
        }
        current += 1;
    }
    Ok(())
}

/// The board with holes wherever `keep` is false, if the solver confirms that its answer stays.
pub fn trimmed(level: &Level, mut keep: Grid<bool>, control: &Control) -> Option<Proposal> {
    let terrain = level.board.terrain()?;
    // A split tile that stays needs its targets, even if it is only rolled over. One of them may be another.
    let lacking = |keep: &Grid<bool>| -> Option<Cell> {
        let kept = terrain.wiring.splits.iter().filter(|split| keep.get(split.at) == Some(true));
        kept.flat_map(|split| split.to).find(|&target| keep.get(target) == Some(false))
    };
    while let Some(target) = lacking(&keep) {
        keep[target] = true;
    }
    let mut terrain = terrain.clone();
    terrain.paint(keep.entries().filter(|(_, kept)| !kept).map(|(cell, _)| cell), Tile::Hole);
    let answer = Solver::default().answer(&level.board, control);
    Proposal::confirm(level, Board::Bloxorz(terrain), control)
        .filter(|trim| answer == Answer::Moves(trim.moves))
}

//! What a route asks of the ground.

use rustc_hash::FxHashMap;

use crate::grid::Cell;
use crate::puzzle::bloxorz::{Stage, Terrain};
use crate::puzzle::{Load, Replay, Rules, Solution};

/// The most weight that a route puts on each cell that it touches.
pub type Footprints = FxHashMap<Cell, Load>;

/// Whether or not the tiles carry it. With no start, there are none.
pub fn footprints(terrain: &Terrain, moves: &Solution) -> Footprints {
    let mut loads = Footprints::default();
    let Some(stage) = Stage::unfinished(terrain) else { return loads };
    loads.extend(stage.piece(&stage.start()).map(|cell| (cell, Load::Placed)));
    for (_, cell, load) in contacts(terrain, moves) {
        if loads.get(&cell) != Some(&Load::Full) {
            loads.insert(cell, load);
        }
    }
    loads
}

/// Each cell that a move comes down on, in order, with the move's number from 1.
pub fn contacts(terrain: &Terrain, moves: &Solution) -> Vec<(usize, Cell, Load)> {
    let mut contacts = Vec::new();
    let Some(stage) = Stage::unfinished(terrain) else { return contacts };
    for ((mover, direction), made) in Replay::forced_under(&stage, moves).steps(&stage).zip(1..) {
        stage.contacts(&mover, direction, |cell, load| contacts.push((made, cell, load)));
    }
    contacts
}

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
    for (cell, load) in contacts(terrain, moves) {
        if loads.get(&cell) != Some(&Load::Full) {
            loads.insert(cell, load);
        }
    }
    loads
}

/// The start's cells, and each that a move comes down on, in order.
pub fn contacts(terrain: &Terrain, moves: &Solution) -> Vec<(Cell, Load)> {
    let Some(stage) = &Stage::unfinished(terrain) else { return Vec::new() };
    let mut contacts = Vec::from(stage.piece(&stage.start()).map(|cell| (cell, Load::Placed)));
    for (mover, direction) in Replay::forced_under(stage, moves).steps(stage) {
        stage.contacts(&mover, direction, |cell, load| contacts.push((cell, load)));
    }
    contacts
}

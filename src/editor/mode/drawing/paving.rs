//! The tiles that the pen lays under a route, and takes up again where the route no longer goes.

use crate::editor::mode::Canvas;
use crate::grid::{Area, Cell};
use crate::insight::footprints;
use crate::puzzle::bloxorz::{Terrain, Tile};
use crate::puzzle::{Replay, Solution};

/// `original` is the board as the drawing found it, whose tiles have since moved by `shift`.
/// Gives false, with a warning, if the route would make the board too large.
pub fn pave(moves: &Solution, original: &Terrain, shift: Cell, canvas: &mut Canvas) -> bool {
    let smallest = original.tiles.area().shifted(shift);
    let touched = Area::around(footprints(canvas.terrain(), moves).into_keys());
    let wanted = touched.map_or(smallest, |touched| touched.union(smallest));
    if !canvas.frame(wanted) {
        return false;
    }

    // A goal that the block has rolled on from is put down again where it ends.
    let strides = Replay::forced(canvas.board(), moves)
        .map_or(Vec::new(), |replay| replay.strides().collect());
    let terrain = canvas.terrain_mut();
    for goal in original.find(Tile::Goal) {
        let goal = goal + shift - wanted.corner();
        let is_passed = strides.iter().any(|&(from, _)| from == [goal; 2]);
        terrain.tiles[goal] = if is_passed { Tile::Floor } else { Tile::Goal };
    }

    take_up_the_unused(terrain, moves);
    for (cell, load) in footprints(terrain, moves) {
        let tile = terrain.tile(cell);
        if tile.is_ground() && !tile.carries(load) {
            terrain.wiring.laid.0.entry(cell).or_insert(tile);
            terrain.tiles[cell] = Tile::Floor;
        }
    }
    true
}

/// Puts back what was there before the pen came, wherever `moves` can do with that.
pub fn take_up_the_unused(terrain: &mut Terrain, moves: &Solution) {
    let loads = footprints(terrain, moves);
    let mut unused = terrain.wiring.laid.0.clone();
    unused.retain(|cell, before| {
        let is_needed = loads.get(cell).is_some_and(|&load| !before.carries(load));
        !is_needed && terrain.tile(*cell).is_ground()
    });
    terrain.wiring.laid.0.retain(|cell, _| !unused.contains_key(cell));
    for ground in [Tile::Hole, Tile::Fragile, Tile::Floor] {
        terrain.paint(unused.keys().copied().filter(|cell| unused[cell] == ground), ground);
    }
}

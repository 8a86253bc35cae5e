//! The tiles that the pen lays under a route, and takes up again where the route no longer goes.

use super::Sketch;
use crate::editor::mode::Canvas;
use crate::grid::{Area, Cell};
use crate::insight::footprints;
use crate::puzzle::bloxorz::{Terrain, Tile};
use crate::puzzle::{Load, Replay, Solution};

/// `original` is the board as the drawing found it, whose tiles have since moved by `shift`.
/// Gives false, with a warning, if the route would make the board too large.
pub fn pave(
    moves: &Solution,
    sketch: &Sketch,
    original: &Terrain,
    shift: Cell,
    canvas: &mut Canvas,
) -> bool {
    let smallest =
        if sketch.ghost.is_some() { canvas.area() } else { original.tiles.area().shifted(shift) };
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
        if !terrain.tile(goal).is_mechanism() {
            terrain.tiles[goal] = if is_passed { Tile::Floor } else { Tile::Goal };
        }
    }
    take_up_the_unused(terrain, [moves].into_iter().chain(&sketch.ghost));
    for (cell, load) in footprints(terrain, moves) {
        let tile = terrain.tile(cell);
        if tile.is_ground() && !tile.carries(load) {
            terrain.wiring.laid.0.entry(cell).or_insert(tile);
            terrain.tiles[cell] =
                if sketch.lays_fragile && load != Load::Full { Tile::Fragile } else { Tile::Floor };
        }
    }
    true
}

/// Puts a mechanism down, to be taken up if the route leaves it.
pub fn lay(terrain: &mut Terrain, cell: Cell, tile: Tile) {
    let before = terrain.wiring.laid.0.get(&cell).copied().unwrap_or(terrain.tile(cell));
    terrain.paint([cell], tile);
    if before.is_ground() {
        terrain.wiring.laid.0.insert(cell, before);
    }
}

/// Puts back what was there before the pen came, wherever all the `routes` can do with that.
pub fn take_up_the_unused<'a>(
    terrain: &mut Terrain,
    routes: impl IntoIterator<Item = &'a Solution>,
) {
    let mut unused = terrain.wiring.laid.0.clone();
    unused.retain(|&cell, _| !matches!(terrain.tile(cell), Tile::Start | Tile::Goal));
    for (cell, load) in routes.into_iter().flat_map(|moves| footprints(terrain, moves)) {
        let is_needed = |before: &Tile| terrain.tile(cell).is_mechanism() || !before.carries(load);
        if unused.get(&cell).is_some_and(is_needed) {
            unused.remove(&cell);
        }
    }
    terrain.wiring.laid.0.retain(|cell, _| !unused.contains_key(cell));
    for ground in [Tile::Hole, Tile::Fragile, Tile::Floor] {
        terrain.paint(unused.keys().copied().filter(|cell| unused[cell] == ground), ground);
    }
}

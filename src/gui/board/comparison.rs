//! Where a draft differs from the board.

use egui::Color32;

use super::overlay::Legend;
use super::scene::Scene;
use super::textures::TextureCache;
use crate::grid::{Area, Cell};
use crate::picture::Shape;
use crate::puzzle::bloxorz::{Terrain, Tile};
use crate::puzzle::{Board, Paint};

const DIFFERENT: Color32 = Color32::from_rgb(0xff, 0x4f, 0xa3);
/// More than this are too small to be told apart, and too slow to compare in every frame.
const MOST_CELLS: usize = 40_000;

/// Outlines each such cell, and shows what the draft has there.
pub fn paint(scene: &Scene, board: &Board, draft: &Board, textures: &mut TextureCache) -> Legend {
    let Some(seen) = board
        .extent()
        .expanded(2)
        .intersection(scene.view)
        .filter(|seen| seen.size() <= MOST_CELLS)
    else {
        return super::overlay::note("Zoom in to see where the draft differs.");
    };
    // Either may have grown at its top or its left since, which moves all of its tiles.
    let mut shifts = vec![Cell::ORIGIN];
    if let (Some(own), Some(other), Some(_)) = (board.ends(), draft.ends(), board.terrain()) {
        shifts.extend([other[0] - own[0], other[1] - own[1]]);
    }
    let differences = shifts.into_iter().map(|shift| differences(board, draft, seen, shift));
    for (cell, paint) in differences.min_by_key(Vec::len).unwrap_or_default() {
        if let Some(paint) = paint {
            scene.cell(board, cell, paint, textures);
        }
        scene.outline(cell, 3.0, DIFFERENT);
    }
    vec![(vec![Shape::frame(0.1, 0.1, 0.1, DIFFERENT)], "as the draft has it".into())]
}

/// The board's cells are `shift` away in the draft.
fn differences(
    board: &Board,
    draft: &Board,
    area: Area,
    shift: Cell,
) -> Vec<(Cell, Option<Paint>)> {
    let paint_at = |board: &Board, cell| {
        board
            .terrain()
            .map_or(board.paint_at(cell), |terrain| Some(Paint::Tile(terrain.tile(cell))))
    };
    let mut cells = Vec::new();
    for cell in area.cells() {
        let theirs = paint_at(draft, cell + shift);
        let is_rewired = board.terrain().zip(draft.terrain()).is_some_and(|(own, other)| {
            Tile::is_trigger(own.tile(cell))
                && wires_from(own, cell) != wires_from(other, cell + shift)
        });
        if paint_at(board, cell) != theirs || is_rewired {
            cells.push((cell, theirs));
        }
    }
    cells
}

/// Where a switch's wires or a split tile's cubes go, from it, each with the number of its action or its cube.
fn wires_from(terrain: &Terrain, at: Cell) -> Vec<(usize, Cell)> {
    let mut ends = Vec::new();
    for (_, action, bridge) in terrain.wiring.wires().filter(|wire| wire.0 == at) {
        ends.push((action as usize, bridge - at));
    }
    for split in terrain.wiring.splits.iter().filter(|split| split.at == at) {
        ends.extend(split.to.map(|target| target - at).into_iter().enumerate());
    }
    ends.sort_unstable();
    ends
}

//! How two versions of a board compare.

use crate::grid::Cell;
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Terrain, Tile};

/// The share of their tiles or numbers that they have in common, from 0 to 1.
pub fn likeness(old: &Board, new: &Board) -> f32 {
    let (shared, most) = match (old, new) {
        (Board::Bloxorz(old), Board::Bloxorz(new)) => {
            let count = |terrain| tiles_in_common(terrain, terrain, Cell::ORIGIN);
            (tiles_in_common(old, new, shift_between(old, new)), count(old).max(count(new)))
        }
        (Board::Maze(old), Board::Maze(new)) => {
            let shared = old.cells().filter(|&cell| old.get(cell) == new.get(cell)).count();
            (shared, old.cells().count().max(new.cells().count()))
        }
        _ => (0, 1),
    };
    shared as f32 / most.max(1) as f32
}

/// How far the tiles have moved, as by a crop: with the start, with the goal, or not at all, whichever fits best.
pub fn shift_between(old: &Terrain, new: &Terrain) -> Cell {
    let mut shifts = Vec::new();
    for end in [Tile::Goal, Tile::Start] {
        if let (Some(&before), Some(&after)) = (old.find(end).first(), new.find(end).first()) {
            shifts.push(after - before);
        }
    }
    shifts.push(Cell::ORIGIN);
    shifts.into_iter().max_by_key(|&shift| tiles_in_common(old, new, shift)).unwrap_or(Cell::ORIGIN)
}

fn tiles_in_common(old: &Terrain, new: &Terrain, shift: Cell) -> usize {
    old.tiles
        .entries()
        .filter(|&(cell, tile)| tile != Tile::Hole && new.tile(cell + shift) == tile)
        .count()
}

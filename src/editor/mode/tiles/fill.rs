//! The fill tool.

use super::painting::Gesture;
use super::tool::{Hover, Marks, Next, Tool};
use crate::editor::mode::{Canvas, Press};
use crate::grid::{Area, Cell};
use crate::puzzle::bloxorz::Tile;

pub struct Fill {
    pub tile: Tile,
}

impl Tool for Fill {
    fn press(&mut self, cell: Cell, press: Press, canvas: &mut Canvas) -> Next {
        let old = canvas.tile(cell);
        let gesture = if old.is_ground() { Gesture::Sweep } else { Gesture::Click };
        let tiles = &canvas.terrain().tiles;
        let cells = if press.shift && tiles.area().contains(cell) {
            tiles.area().cells().filter(|&other| tiles[other] == old).collect()
        } else {
            tiles.region(cell, |tile| tile == old)
        };
        canvas.paint_cells(cells, self.tile, gesture);
        canvas.commit(format!("Fill with {}", self.tile.name()));
        Next::Done
    }

    /// On a huge board, the fill is traced only within the view, or near the pointer.
    fn marks(&self, hover: &Hover) -> Marks {
        const MOST_TRACED: usize = 40_000;
        let tiles = &hover.terrain.tiles;
        hover.paints(self.tile, |cell| {
            let near = Area::from(cell).expanded(MOST_TRACED.isqrt() as i32 / 2 - 1);
            let small_enough =
                [tiles.area(), hover.view].into_iter().find(|area| area.size() <= MOST_TRACED);
            let Some(traced) = small_enough.unwrap_or(near).intersection(tiles.area()) else {
                return Vec::new();
            };
            let old = hover.terrain.tile(cell);
            let region =
                tiles.framed(traced, Tile::Hole).region(cell - traced.corner(), |tile| tile == old);
            region.into_iter().map(|cell| cell + traced.corner()).collect()
        })
    }
}

//! The rectangle tool.

use super::tool::{Hover, Marks, Next, Tool};
use crate::editor::mode::{Canvas, Press};
use crate::grid::{Area, Cell};
use crate::puzzle::bloxorz::Tile;

pub struct Rectangle {
    tile: Tile,
    corner: Cell,
}

impl Rectangle {
    pub fn new(tile: Tile) -> Self {
        Self { tile, corner: Cell::ORIGIN }
    }
}

impl Tool for Rectangle {
    fn press(&mut self, cell: Cell, _: Press, canvas: &mut Canvas) -> Next {
        self.corner = cell;
        self.drag(&[cell], canvas);
        Next::Drag
    }

    fn drag(&mut self, path: &[Cell], canvas: &mut Canvas) {
        canvas.revert();
        canvas.paint_area(Area::spanning(self.corner, path[path.len() - 1]), self.tile);
    }

    fn release(&mut self, canvas: &mut Canvas) -> Next {
        canvas.commit_painting("Rectangle of", self.tile);
        Next::Done
    }

    fn marks(&self, hover: &Hover) -> Marks {
        hover.paints(self.tile, |cell| vec![cell])
    }

    fn has_two_ends(&self) -> bool {
        true
    }
}

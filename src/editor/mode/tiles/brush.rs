//! The brush and the eraser.

use super::painting::{Gesture, trace};
use super::tool::{Hover, Marks, Next, Tool};
use crate::editor::mode::{Canvas, Press};
use crate::grid::Cell;
use crate::puzzle::bloxorz::Tile;

pub struct Freehand {
    tile: Tile,
    last: Cell,
    has_moved: bool,
}

impl Freehand {
    pub fn new(tile: Tile) -> Self {
        Self { tile, last: Cell::ORIGIN, has_moved: false }
    }
}

impl Tool for Freehand {
    fn press(&mut self, cell: Cell, _: Press, canvas: &mut Canvas) -> Next {
        self.last = cell;
        canvas.paint_cells(vec![cell], self.tile, Gesture::Click);
        Next::Drag
    }

    fn drag(&mut self, path: &[Cell], canvas: &mut Canvas) {
        if !self.has_moved {
            // The press was no click after all.
            canvas.revert();
            self.has_moved = true;
        }
        self.last = path[path.len() - 1];
        canvas.paint_cells(trace(path), self.tile, Gesture::Sweep);
    }

    fn release(&mut self, canvas: &mut Canvas) -> Next {
        canvas.focus.last_painted = Some(self.last);
        canvas.commit_painting("Paint", self.tile);
        Next::Done
    }

    fn marks(&self, hover: &Hover) -> Marks {
        hover.paints(self.tile, |cell| vec![cell])
    }
}

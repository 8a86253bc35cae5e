//! The line tool, which a Shift+click also uses.

use super::painting::Gesture;
use super::tool::{Hover, Marks, Next, Tool};
use crate::editor::mode::{Canvas, Press};
use crate::grid::Cell;
use crate::puzzle::bloxorz::Tile;

pub struct Line {
    tile: Tile,
    /// The press, unless it is given beforehand.
    start: Option<Cell>,
    end: Cell,
}

impl Line {
    pub fn new(tile: Tile, start: Option<Cell>) -> Self {
        Self { tile, start, end: Cell::ORIGIN }
    }
}

impl Tool for Line {
    fn press(&mut self, cell: Cell, _: Press, canvas: &mut Canvas) -> Next {
        self.drag(&[cell], canvas);
        Next::Drag
    }

    fn drag(&mut self, path: &[Cell], canvas: &mut Canvas) {
        self.end = path[path.len() - 1];
        canvas.revert();
        let start = *self.start.get_or_insert(self.end);
        canvas.paint_cells(start.line_to(self.end), self.tile, Gesture::between(start, self.end));
    }

    fn release(&mut self, canvas: &mut Canvas) -> Next {
        canvas.focus.last_painted = Some(self.end);
        canvas.commit_painting("Line of", self.tile);
        Next::Done
    }

    fn marks(&self, hover: &Hover) -> Marks {
        hover.paints(self.tile, |cell| self.start.unwrap_or(cell).line_to(cell))
    }

    fn has_two_ends(&self) -> bool {
        true
    }
}

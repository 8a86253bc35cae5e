//! The eyedropper.

use super::tool::{Next, Tool};
use crate::editor::Brush;
use crate::editor::mode::{Canvas, Press};
use crate::grid::Cell;

pub struct Pick;

impl Tool for Pick {
    fn press(&mut self, cell: Cell, _: Press, canvas: &mut Canvas) -> Next {
        if let Some(tile) = canvas.terrain().tiles.get(cell) {
            canvas.settings.take_brush(Brush::of(tile));
        }
        Next::Done
    }
}

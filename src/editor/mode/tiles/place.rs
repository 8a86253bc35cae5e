//! Moving the start or the goal, which any painting tool does when one of them is in hand.

use super::tool::{Hover, Marks, Next, Tool};
use crate::editor::Brush;
use crate::editor::mode::{Canvas, Press};
use crate::grid::{Area, Cell};
use crate::puzzle::bloxorz::Block;

pub struct Place {
    pub brush: Brush,
}

impl Tool for Place {
    fn press(&mut self, cell: Cell, _: Press, canvas: &mut Canvas) -> Next {
        canvas.focus.selection = None;
        self.drag(&[cell], canvas);
        Next::Drag
    }

    fn drag(&mut self, path: &[Cell], canvas: &mut Canvas) {
        canvas.revert();
        let Block(halves) = Block::new(path[path.len() - 1], self.brush.pose);
        if canvas.grow_to(Area::spanning(halves[0], halves[1])) {
            let drift = canvas.document.drift();
            canvas.terrain_mut().place(self.brush.tile, Block(halves.map(|half| half + drift)));
        }
    }

    fn release(&mut self, canvas: &mut Canvas) -> Next {
        canvas.commit_painting("Place", self.brush.tile);
        Next::Done
    }

    fn marks(&self, hover: &Hover) -> Marks {
        match hover.paintable_cell() {
            Some(cell) => {
                Marks::Paints(self.brush.tile, Block::new(cell, self.brush.pose).0.to_vec())
            }
            None => Marks::None,
        }
    }
}

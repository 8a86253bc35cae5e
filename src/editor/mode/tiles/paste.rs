//! Pasted tiles, which follow the pointer until they are put down.

use std::sync::Arc;

use super::tool::{Hover, Marks, Next, Tool};
use crate::editor::mode::{Canvas, Press};
use crate::grid::{Area, Cell, Turn};
use crate::puzzle::bloxorz::Terrain;

pub struct Paste {
    clip: Arc<Terrain>,
}

impl Paste {
    pub fn new(clip: Terrain) -> Self {
        Self { clip: Arc::new(clip) }
    }
}

impl Tool for Paste {
    /// The top left goes on `cell`. The right button drops the paste.
    fn press(&mut self, cell: Cell, press: Press, canvas: &mut Canvas) -> Next {
        if press.erases {
            return Next::Done;
        }
        let area = self.clip.tiles.area().shifted(cell);
        if !canvas.grow_to(area) {
            return Next::Wait;
        }
        let corner = cell + canvas.document.drift();
        canvas.terrain_mut().stamp(&self.clip, corner);
        canvas.focus.selection = Some(area);
        canvas.commit("Paste");
        Next::Done
    }

    fn marks(&self, _: &Hover) -> Marks {
        Marks::Floating(self.clip.clone())
    }

    fn reaches(&self, _: Cell, _: Area) -> bool {
        true
    }

    fn turn(&mut self, turn: Turn) -> bool {
        self.clip = self.clip.turned(turn).into();
        true
    }
}

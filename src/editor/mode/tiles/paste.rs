//! Pasted tiles, which follow the pointer until they are put down.

use std::rc::Rc;
use std::sync::Arc;

use super::cut_wires::CutWires;
use super::tool::{Hover, Marks, Next, Tool};
use crate::editor::mode::moving::Contents;
use crate::editor::mode::{Canvas, Press};
use crate::grid::{Area, Cell, Turn};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Holes, Terrain};

#[derive(Clone)]
pub struct Paste {
    clip: Arc<Terrain>,
    cut_wires: CutWires,
}

impl Paste {
    pub fn new(clip: Terrain, cut_wires: CutWires) -> Self {
        Self { clip: Arc::new(clip), cut_wires }
    }
}

impl Contents for Paste {
    fn put_down(&self, board: &mut Board, shift: Cell, turns: &[Turn], corner: Cell, holes: Holes) {
        let Board::Bloxorz(terrain) = board else { return };
        let mut paste = self.clone();
        for &turn in turns {
            paste.turn(turn);
        }
        terrain.stamp(&paste.clip, corner, holes);
        paste.cut_wires.follow(shift);
        paste
            .cut_wires
            .reconnect(terrain, corner, |cell| holes.covers(&paste.clip.tiles, corner, cell));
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
        canvas.paste(Rc::new(self.clone()), area, press.holes);
        Next::Done
    }

    fn marks(&self, _: &Hover) -> Marks {
        Marks::Floating(self.clip.clone())
    }

    fn reaches(&self, _: Cell, _: Area) -> bool {
        true
    }

    fn follow(&mut self, shift: Cell, _: &Terrain) -> bool {
        self.cut_wires.follow(shift);
        true
    }

    fn turn(&mut self, turn: Turn) -> bool {
        self.cut_wires.turn(turn, self.clip.tiles.area());
        self.clip = self.clip.turned(turn).into();
        true
    }
}

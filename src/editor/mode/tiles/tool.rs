//! The life of a tool, and which tool a press takes up.

use std::sync::Arc;

use super::brush::Freehand;
use super::fill::Fill;
use super::line::Line;
use super::pick::Pick;
use super::place::Place;
use super::rectangle::Rectangle;
use super::select::Select;
use super::wire::{Wire, WireSource};
use crate::editor::ToolSettings;
use crate::editor::mode::{Canvas, Focus, Press};
use crate::grid::{Area, Cell, Turn};
use crate::puzzle::bloxorz::{Terrain, Tile};

/// The tools on the toolbar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolKind {
    Brush,
    Eraser,
    Line,
    Rectangle,
    Fill,
    Pick,
    Select,
    Wire,
}

impl ToolKind {
    /// Whether it paints the tile in hand.
    pub fn uses_brush(self) -> bool {
        match self {
            Self::Brush | Self::Line | Self::Rectangle | Self::Fill => true,
            Self::Eraser | Self::Pick | Self::Select | Self::Wire => false,
        }
    }
}

/// One use of a tool. It is made for a press, and lasts until it says that it is done.
pub trait Tool {
    fn press(&mut self, cell: Cell, press: Press, canvas: &mut Canvas) -> Next;

    /// `path` runs from the last cell that the tool was given to where the pointer is now.
    fn drag(&mut self, _path: &[Cell], _canvas: &mut Canvas) {}

    /// Commits what the drag did.
    fn release(&mut self, _canvas: &mut Canvas) -> Next {
        Next::Done
    }

    /// Escape, in mid-drag.
    fn cancel(&mut self, canvas: &mut Canvas) {
        canvas.revert();
    }

    /// What to draw for it.
    fn marks(&self, _hover: &Hover) -> Marks {
        Marks::None
    }

    /// Whether it takes a press on `cell`. By default, one just past the edge still counts.
    fn reaches(&self, cell: Cell, board: Area) -> bool {
        is_near(cell, board)
    }

    /// Whether the keyboard takes one Enter to press and another to release.
    fn has_two_ends(&self) -> bool {
        false
    }

    /// While it waits: the tiles have moved by `shift`, and may have changed. Gives false if it can't go on.
    fn follow(&mut self, _shift: Cell, _terrain: &Terrain) -> bool {
        true
    }

    /// While it waits: gives true if it takes a flip or a rotation for itself.
    fn turn(&mut self, _turn: Turn) -> bool {
        false
    }

    /// While it waits: the toolbar's tool that can be chosen without ending it.
    fn continues_as(&self) -> Option<ToolKind> {
        None
    }
}

/// What a tool wants after a press or a release.
pub enum Next {
    Done,
    /// The drags and the release that follow.
    Drag,
    /// The next press.
    Wait,
}

/// What a tool goes by to make its marks.
pub struct Hover<'a> {
    /// `None` during a drag, or with the pointer off the board.
    pub cell: Option<Cell>,
    pub terrain: &'a Terrain,
    pub settings: &'a ToolSettings,
    /// The cells on the screen.
    pub view: Area,
}

/// What the tool in hand wants drawn on the board.
pub enum Marks {
    None,
    /// What a click would paint.
    Paints(Tile, Vec<Cell>),
    /// Pasted tiles that follow the pointer.
    Floating(Arc<Terrain>),
    /// The tile being wired, once one is chosen.
    Wiring(Option<WireSource>),
}

pub fn is_near(cell: Cell, board: Area) -> bool {
    const REACH: i32 = 2;
    board.expanded(REACH).contains(cell)
}

/// The right button erases with any tool but the wire, and the start and the goal are moved rather than painted.
pub fn for_press(settings: &ToolSettings, press: Press, focus: &Focus) -> Box<dyn Tool> {
    let kind = settings.tool;
    let tile =
        if press.erases || kind == ToolKind::Eraser { Tile::Hole } else { settings.brush.tile };
    let line_start = if press.shift { focus.last_painted } else { None };
    if kind.uses_brush() && matches!(tile, Tile::Start | Tile::Goal) {
        return Box::new(Place { brush: settings.brush });
    }
    match kind {
        ToolKind::Wire => Box::new(Wire::default()),
        ToolKind::Pick if !press.erases => Box::new(Pick),
        ToolKind::Select if !press.erases => Box::new(Select::default()),
        ToolKind::Fill => Box::new(Fill { tile }),
        ToolKind::Rectangle => Box::new(Rectangle::new(tile)),
        ToolKind::Line => Box::new(Line::new(tile, line_start)),
        ToolKind::Brush | ToolKind::Eraser | ToolKind::Pick | ToolKind::Select => {
            match line_start {
                Some(_) => Box::new(Line::new(tile, line_start)),
                None => Box::new(Freehand::new(tile)),
            }
        }
    }
}

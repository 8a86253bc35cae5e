//! Takes a tool through its life: press, drag, release.

use super::tool::{self, Next, Tool, ToolKind};
use crate::editor::Brush;
use crate::editor::mode::focus::cursor_near;
use crate::editor::mode::{Canvas, Press};
use crate::grid::{Cell, Direction};

#[derive(Default)]
pub enum Activity {
    #[default]
    Idle,
    Dragging {
        tool: Box<dyn Tool>,
        /// The last cell that the tool was given, and then those that it has yet to hear of.
        path: Vec<Cell>,
    },
    /// The next press goes to this tool, whichever is chosen.
    Waiting(Box<dyn Tool>),
}

impl Activity {
    pub fn press(&mut self, cell: Cell, press: Press, canvas: &mut Canvas) {
        canvas.focus.cursor = cursor_near(canvas.board(), cell);
        let mut tool = match std::mem::take(self) {
            Self::Waiting(tool) => tool,
            Self::Idle | Self::Dragging { .. } => {
                tool::for_press(canvas.settings, press, canvas.focus)
            }
        };
        if !tool.reaches(cell, canvas.area()) {
            canvas.focus.selection = None;
            return;
        }
        match tool.press(cell, press, canvas) {
            Next::Done => {}
            Next::Drag => *self = Self::Dragging { tool, path: vec![cell] },
            Next::Wait => *self = Self::Waiting(tool),
        }
    }

    /// The tool hears of it once a frame, since each time may cost a copy of the board.
    pub fn drag(&mut self, cell: Cell) {
        if let Self::Dragging { path, .. } = self
            && path.last() != Some(&cell)
        {
            path.push(cell);
        }
    }

    pub fn apply_drags(&mut self, canvas: &mut Canvas) {
        if let Self::Dragging { tool, path } = self
            && path.len() > 1
        {
            tool.drag(path, canvas);
            path.drain(..path.len() - 1);
        }
    }

    pub fn release(&mut self, canvas: &mut Canvas) {
        self.apply_drags(canvas);
        *self = match std::mem::take(self) {
            Self::Dragging { mut tool, .. } => match tool.release(canvas) {
                Next::Wait => Self::Waiting(tool),
                Next::Done | Next::Drag => Self::Idle,
            },
            other => other,
        };
    }

    /// The keyboard's click.
    pub fn apply_at_cursor(&mut self, canvas: &mut Canvas) {
        if !matches!(self, Self::Dragging { .. }) {
            self.press(canvas.focus.cursor, Press::default(), canvas);
            if matches!(self, Self::Dragging { tool, .. } if tool.has_two_ends()) {
                return;
            }
        }
        self.release(canvas);
    }

    pub fn move_cursor(&mut self, direction: Direction, extends: bool, canvas: &mut Canvas) {
        let next = canvas.focus.cursor.step(direction);
        if matches!(self, Self::Dragging { .. }) {
            canvas.focus.cursor = canvas.area().expanded(1).nearest(next);
            self.drag(canvas.focus.cursor);
            self.apply_drags(canvas);
        } else {
            canvas.focus.put_cursor(next, extends, canvas.document.board());
        }
        canvas.outbox.reveal = Some(canvas.focus.cursor + canvas.document.drift());
    }

    /// Choosing the tool that is waiting lets it go on.
    pub fn take_tool(&mut self, kind: ToolKind, canvas: &mut Canvas) {
        if !matches!(self, Self::Waiting(tool) if tool.continues_as() == Some(kind)) {
            *self = Self::Idle;
        }
        canvas.settings.tool = kind;
    }

    pub fn take_brush(&mut self, brush: Brush, canvas: &mut Canvas) {
        *self = Self::Idle;
        canvas.settings.take_brush(brush);
    }
}

//! The level as a mode edits it, and the edits that both puzzles share.
//!
//! An edit can grow the board upwards or to the left, which moves every tile. So that no tool has to mind that,
//! a canvas takes cells as they were when the edit began. The editor moves the focus once the edit has ended.

use super::BoardCommand;
use super::{Focus, Workspace};
use crate::editor::outbox::Outbox;
use crate::editor::{Document, ToolSettings};
use crate::grid::{Area, Direction, MAX_SIDE, Turn};
use crate::puzzle::Board;
use crate::words::{counted, grouped};

pub struct Canvas<'a> {
    pub document: &'a mut Document,
    pub settings: &'a mut ToolSettings,
    pub outbox: &'a mut Outbox,
    pub focus: &'a mut Focus,
}

/// Whether a board may be of this size.
pub fn is_allowed(area: Area) -> bool {
    (1..=MAX_SIDE).contains(&area.rows) && (1..=MAX_SIDE).contains(&area.cols)
}

impl<'a> Canvas<'a> {
    pub fn new(
        Workspace { document, settings, outbox }: Workspace<'a>,
        focus: &'a mut Focus,
    ) -> Self {
        Self { document, settings, outbox, focus }
    }

    pub fn board(&self) -> &Board {
        self.document.board()
    }

    /// The cells that the board covers by now.
    pub fn area(&self) -> Area {
        self.board().area().shifted(-self.document.drift())
    }

    /// Grows the board to hold `wanted`. Gives false, with a warning, if the limit doesn't allow it.
    pub fn grow_to(&mut self, wanted: Area) -> bool {
        self.frame(wanted.union(self.area()))
    }

    /// Likewise makes `area` the board.
    pub fn frame(&mut self, area: Area) -> bool {
        if !is_allowed(area) {
            self.outbox.warn(format!("A board can't be larger than {0} × {0}", grouped(MAX_SIDE)));
            return false;
        }
        if area != self.area() {
            self.document.reframe(area.shifted(self.document.drift()));
        }
        true
    }

    /// Makes one undo step of all that has been done since the last.
    pub fn commit(&mut self, label: impl Into<String>) {
        self.document.commit(label);
        self.focus.moved.commit(self.document.history().state());
    }

    /// Takes back all that has been done since the last step.
    pub fn revert(&mut self) {
        self.document.revert();
        if let Some(place) = self.focus.moved.revert() {
            self.focus.selection = Some(place);
        }
    }

    /// Does what is the same in both puzzles. Cut comes after the mode has copied.
    pub fn run(&mut self, command: BoardCommand) {
        match command {
            BoardCommand::Cut => {
                self.outbox
                    .tell(format!("Cut {}", counted(self.focus.target().cells().count(), "cell")));
                self.clear("Cut");
            }
            BoardCommand::Delete => self.clear("Delete"),
            BoardCommand::SelectAll => self.focus.selection = Some(self.area().into()),
            BoardCommand::Turn(turn) => self.turn(turn),
            BoardCommand::Nudge(direction) => self.nudge(direction),
            BoardCommand::Splice(splice) => {
                *self.focus = Focus::default();
                self.document.level_mut().board = self.board().spliced(splice).into();
                self.commit(splice.label(self.board().is_maze()));
            }
            BoardCommand::Resize(side, amount) => {
                let area = self.board().resized_area(side, amount);
                self.document.reframe(area);
                self.commit(format!("Resize to {} × {}", area.rows, area.cols));
            }
            BoardCommand::Copy | BoardCommand::Cursor(_) | BoardCommand::Extend(_) => {}
        }
    }

    /// Clears the selection, or else the cursor's cell.
    fn clear(&mut self, label: &str) {
        self.document.level_mut().board_mut().clear(&self.focus.target());
        self.commit(label);
    }

    fn nudge(&mut self, direction: Direction) {
        if let Some(selection) = self.focus.selection.clone() {
            self.move_selection(None, selection.area().corner().step(direction), None);
            self.commit("Move selection");
            if self.focus.selection != Some(selection) {
                self.focus.cursor = self.focus.cursor.step(direction);
                self.focus.anchor = self.focus.anchor.step(direction);
            }
        }
    }

    /// Turns the selection, or else the whole level.
    fn turn(&mut self, turn: Turn) {
        let verb = match turn {
            Turn::FlipHorizontal | Turn::FlipVertical => "Flip",
            Turn::RotateLeft | Turn::RotateRight => "Rotate",
        };
        match &self.focus.selection {
            Some(selection) if *selection != self.area().into() => {
                self.move_selection(Some(turn), selection.area().corner(), None);
                self.commit(format!("{verb} selection"));
            }
            _ => {
                *self.focus = Focus::default();
                self.document.level_mut().turn(turn);
                self.commit(format!("{verb} level"));
            }
        }
    }
}

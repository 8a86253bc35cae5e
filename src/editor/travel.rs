//! Going about the history: Undo and Redo, and getting back one level from it.

use super::pending::Errand;
use super::{Editor, StateId};
use crate::insight::Report;

impl Editor {
    pub(super) fn undo(&mut self) {
        let history = self.document.history();
        if self.pending.has_step_after(history.state()) {
            return self.pending.cancel_steps_after(history.state());
        }
        let whole = history.undone_position();
        self.go_to(
            self.next_input((whole..history.position()).rev()).unwrap_or(history.state_at(whole)),
        );
    }

    pub(super) fn redo(&mut self) {
        let history = self.document.history();
        let whole = history.redone_position();
        self.go_to(
            self.next_input(history.position() + 1..=whole).unwrap_or(history.state_at(whole)),
        );
    }

    /// While drawing, the state at the first of these positions that one of its inputs led to.
    fn next_input(&self, positions: impl Iterator<Item = usize>) -> Option<StateId> {
        let drawing = self.mode.drawing()?;
        positions
            .map(|position| self.document.history().state_at(position))
            .find(|&state| drawing.has_been_in(state))
    }

    pub(super) fn go_to(&mut self, state: StateId) {
        self.pending.cancel(Errand::Drawing);
        self.document.go_to_state(state);
        self.follow_document();
        if let Some(focus) = self.mode.focus_mut() {
            focus.return_to(self.document.history().state());
        }
    }

    pub(super) fn restore_level(&mut self, state: StateId) {
        if !self.document.restore_levels_of_step(state) {
            self.outbox.tell("The level is like that already");
        }
    }

    /// Where Back goes in the history: from a broken level to a solvable one, and from that to one as intended.
    pub(super) fn way_back(&self) -> Option<usize> {
        let is_solvable = self.analysis.replay().is_some();
        let is_astray =
            self.analysis.report().and_then(Report::health).is_some_and(|health| health.is_astray);
        if is_solvable && !is_astray {
            None
        } else {
            self.document.history().last_solvable(self.level_id(), is_astray)
        }
    }

    pub(super) fn go_back(&mut self) {
        if let Some(position) = self.way_back() {
            self.document.restore_version(
                self.document.history().state_at(position),
                "Back to when it worked",
            );
        }
    }
}

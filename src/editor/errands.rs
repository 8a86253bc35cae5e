//! Edits that need slow work first: reading a long paste, and trimming. Each is made when its job ends.

use super::jobs::{Priority, Task};
use super::mode::Clipping;
use super::{Editor, Revision};
use crate::grid::Grid;
use crate::insight::{self, Intent, Solutions, Usage};
use crate::puzzle::Board;
use crate::solve::Control;

#[derive(Default)]
pub struct Errands {
    paste: Option<Task<Clipping>>,
    trim: Option<Trimming>,
}

struct Trimming {
    of: Revision,
    label: &'static str,
    task: Task<Option<Board>>,
}

impl Errands {
    pub fn is_busy(&self) -> bool {
        self.paste.is_some() || self.trim.is_some()
    }
}

impl Editor {
    pub(super) fn paste(&mut self, text: String) {
        // This much is read in microseconds, and the keys that follow it then find it in place.
        const SHORT: usize = 4096;
        self.stop_playing();
        if text.len() <= SHORT {
            self.errands.paste = None;
            self.put_in(Clipping::read(&text));
        } else {
            self.errands.paste = Some(self.jobs.run(Priority::Asked, move |_| Clipping::read(&text)));
        }
    }

    fn put_in(&mut self, clipping: Clipping) {
        self.stop_playing();
        let Some((levels, warnings)) = self.with_mode(|mode, workspace| mode.paste(clipping, workspace)) else {
            return;
        };
        self.outbox.tell("Pasted as a new level");
        self.add_levels("Paste levels", levels);
        if let Some(warning) = warnings.first() {
            self.outbox.warn(format!("Pasted, but {warning}"));
        }
    }

    /// Keeps the tiles of every shortest solution.
    pub(super) fn trim_unused(&mut self) {
        self.trim("Trim unused tiles", |board, control| {
            Some(Solutions::of(board, control).ok()?.usage.map(|&usage| usage != Usage::None))
        });
    }

    /// Keeps the tiles of the intended solution if that holds, or else of the solver's.
    pub(super) fn trim_to_solution(&mut self) {
        let is_kept = self.analysis.solved().is_some_and(|solved| solved.intent == Some(Intent::Kept));
        let solution = if is_kept { self.document.level().intended.as_ref() } else { self.analysis.solution() };
        if let Some(solution) = solution.cloned() {
            self.trim("Trim to the solution", move |board, _| Some(insight::cells_used_by(board, &solution)));
        }
    }

    fn trim(
        &mut self,
        label: &'static str,
        keep: impl FnOnce(&Board, &Control) -> Option<Grid<bool>> + Send + 'static,
    ) {
        let Some(moves) = self.analysis.answer().and_then(|answer| answer.moves()) else { return };
        let board = self.document.board().clone();
        let of = Revision::of(&board);
        let task = self
            .jobs
            .run(Priority::Asked, move |control| insight::trimmed(&board, keep(&board, control)?, moves, control));
        self.errands.trim = Some(Trimming { of, label, task });
    }

    pub(super) fn collect_errands(&mut self) {
        let revision = Revision::of(self.document.board());
        self.errands.trim.take_if(|trim| trim.of != revision);
        if self.mode.is_dragging() || self.mode.is_typing() {
            return;
        }
        if let Some(trim) = &mut self.errands.trim
            && let Some(outcome) = trim.task.poll()
        {
            match outcome {
                Ok(Some(board)) if board == **self.document.board() => self.outbox.tell("There is nothing to trim"),
                Ok(Some(board)) => self.document.edit(trim.label, |level| level.board = board.into()),
                Ok(None) => self.outbox.warn("Nothing was trimmed: the search ran out of budget"),
                Err(crash) => self.outbox.warn(format!("Trimming failed: {crash}")),
            }
            self.errands.trim = None;
            self.follow_document();
        }
        if let Some(outcome) = self.errands.paste.as_mut().and_then(Task::poll) {
            self.errands.paste = None;
            match outcome {
                Ok(clipping) => self.put_in(clipping),
                Err(crash) => self.outbox.warn(format!("Can't paste: {crash}")),
            }
        }
    }
}

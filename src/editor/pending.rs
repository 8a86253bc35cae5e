//! Commands that need slow work first. Each is finished when its job ends.

use super::Editor;
use super::document::StateId;
use super::jobs::{Priority, Task};
use super::trimming::Trimming;
use crate::pack::LevelId;
use crate::solve::Control;

#[derive(Clone, Copy, PartialEq)]
pub enum Errand {
    Copy,
    Paste,
    Results,
    Pin,
    FalseTrails,
    /// Fitting the level to a route that is being drawn.
    Drawing,
    /// The last such fit, which joins the step that drew the route.
    Drawn,
}

impl Errand {
    fn name(self) -> &'static str {
        match self {
            Self::Copy => "Copying",
            Self::Paste => "Pasting",
            Self::Results => "Reading the results",
            Self::Pin => "Pinning",
            Self::FalseTrails | Self::Drawing | Self::Drawn => "Fix",
        }
    }
}

/// What is left to do on the window's thread.
type Sequel = Box<dyn FnOnce(&mut Editor) + Send>;

struct Pending {
    errand: Errand,
    /// The one that was open. It need not stay so.
    level: LevelId,
    asked_in: StateId,
    task: Task<Sequel>,
}

impl Pending {
    fn is_next_step_after(&self, state: StateId) -> bool {
        matches!(self.errand, Errand::Pin | Errand::FalseTrails) && self.asked_in == state
    }
}

#[derive(Default)]
pub struct PendingWork {
    errands: Vec<Pending>,
    pub trim: Option<Trimming>,
}

impl PendingWork {
    pub fn is_busy(&self) -> bool {
        self.errands.iter().any(|pending| pending.errand != Errand::Copy)
    }

    /// Whether a step was asked for in `state`, and is still being worked out.
    pub fn has_step_after(&self, state: StateId) -> bool {
        self.errands.iter().any(|pending| pending.is_next_step_after(state))
    }

    pub fn cancel_steps_after(&mut self, state: StateId) {
        self.errands.retain(|pending| !pending.is_next_step_after(state));
    }

    pub fn cancel(&mut self, errand: Errand) {
        self.errands.retain(|pending| pending.errand != errand);
    }

    pub fn cancel_for(&mut self, errand: Errand, level: LevelId) {
        self.errands.retain(|pending| pending.errand != errand || pending.level != level);
    }
}

impl Editor {
    /// Does `work` in the background, and then what that gives, between edits.
    pub(super) fn start<S: FnOnce(&mut Self) + Send + 'static>(
        &mut self,
        errand: Errand,
        work: impl FnOnce(&Control) -> S + Send + 'static,
    ) {
        let task = self.jobs.run(Priority::Asked, |control| Box::new(work(control)) as Sequel);
        let (level, asked_in) = (self.level_id(), self.document.history().state());
        self.pending.errands.push(Pending { errand, level, asked_in, task });
    }

    fn may_finish(&self, errand: Errand) -> bool {
        let is_between_edits = self.document.state().is_some() && !self.mode.is_typing();
        match errand {
            Errand::Copy => true,
            Errand::FalseTrails | Errand::Drawing | Errand::Drawn => is_between_edits,
            Errand::Paste | Errand::Results | Errand::Pin => {
                is_between_edits && !self.mode.is_dragging()
            }
        }
    }

    pub(super) fn collect_pending(&mut self) {
        let mut index = 0;
        while let Some(&Pending { errand, .. }) = self.pending.errands.get(index) {
            if self.may_finish(errand)
                && let Some(outcome) = self.pending.errands[index].task.poll()
            {
                self.pending.errands.remove(index);
                match outcome {
                    Ok(sequel) => sequel(self),
                    Err(crash) => self.outbox.warn(format!("{} failed: {crash}", errand.name())),
                }
                self.follow_document();
                // That may have cancelled others.
                index = 0;
            } else {
                index += 1;
            }
        }
    }
}

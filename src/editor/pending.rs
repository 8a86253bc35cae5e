//! Commands that need slow work first. Each is finished when its job ends.

use super::fitting::PendingFit;
use super::jobs::{Priority, Task};
use super::mode::Clipping;
use super::pinning::PendingPin;
use super::{Editor, RouteChoice, StateId, Trimming};
use crate::pack::LevelId;
use crate::playtest::{Mail, is_results};
use crate::puzzle::Solution;
use crate::words::counted;

#[derive(Default)]
pub struct PendingWork {
    /// With the level that it is for.
    paste: Option<(LevelId, Task<Clipping>)>,
    /// With what to call it.
    copy: Option<(String, Task<String>)>,
    pub pins: Vec<PendingPin>,
    pub fits: Vec<PendingFit>,
    pub trim: Option<Trimming>,
}

impl PendingWork {
    pub fn is_busy(&self) -> bool {
        self.paste.is_some() || !self.fits.is_empty() || !self.pins.is_empty()
    }

    /// Whether a step was asked for in `state`, and is still being worked out.
    pub fn has_step_after(&self, state: StateId) -> bool {
        self.pins.iter().any(|pin| pin.asked_in == state)
            || self.fits.iter().any(|fit| fit.is_next_step_after(state))
    }

    pub fn cancel_steps_after(&mut self, state: StateId) {
        self.pins.retain(|pin| pin.asked_in != state);
        self.fits.retain(|fit| !fit.is_next_step_after(state));
    }
}

impl Editor {
    pub(super) fn paste(&mut self, text: String) {
        // This much is read in microseconds, and the keys that follow it then find it in place.
        const SHORT: usize = 4096;
        const LONGEST_ROUTE: usize = 1 << 20;
        self.stop_playing();
        self.pending.paste = None;
        if text.len() <= LONGEST_ROUTE && is_results(&text) {
            self.take_in_results(Mail::read(&text));
        } else if text.len() <= LONGEST_ROUTE
            && let Ok(moves) = Solution::from_typed(&text)
            && moves.moves() > 0
        {
            self.outbox.tell(format!("Showing {}", counted(moves.moves(), "pasted move")));
            self.analysis.choose(RouteChoice::Pasted(moves));
        } else if text.len() <= SHORT {
            self.put_in(Clipping::read(&text));
        } else {
            self.pending.paste = Some((
                self.level_id(),
                self.jobs.run(Priority::Asked, move |_| Clipping::read(&text)),
            ));
        }
    }

    fn put_in(&mut self, clipping: Clipping) {
        self.stop_playing();
        self.stop_drawing();
        let Some((pack, warnings)) =
            self.with_mode(|mode, workspace| mode.paste(clipping, workspace))
        else {
            return;
        };
        self.outbox.tell("Pasted as a new level");
        self.add_pack("Paste levels", pack);
        if let Some(warning) = warnings.first() {
            self.outbox.caution(format!("Pasted, but {warning}"));
        }
    }

    fn collect_copy(&mut self) {
        if self.outbox.copied_text.is_some() {
            self.pending.copy = None;
        }
        if let Some((what, write)) = self.outbox.long_copy.take() {
            self.pending.copy = Some((what, self.jobs.run(Priority::Asked, |_| write())));
        }
        let Some((what, task)) = &mut self.pending.copy else { return };
        match task.poll() {
            Some(Ok(text)) => {
                self.outbox.tell(format!("Copied {what}"));
                self.outbox.copied_text = Some(text);
            }
            Some(Err(crash)) => self.outbox.warn(format!("Can't copy: {crash}")),
            None => {}
        }
    }

    pub(super) fn collect_pending(&mut self) {
        self.collect_trim();
        self.collect_copy();
        if self.document.state().is_none() || self.mode.is_typing() {
            return;
        }
        self.collect_fits();
        if self.mode.is_dragging() {
            return;
        }
        self.collect_pins();
        self.collect_results();
        if let Some((level, task)) = &mut self.pending.paste
            && let Some(outcome) = task.poll()
        {
            if let Some(index) = self.document.pack().index_of(*level) {
                self.document.open_level(index);
                self.follow_document();
            }
            self.pending.paste = None;
            match outcome {
                Ok(clipping) => self.put_in(clipping),
                Err(crash) => self.outbox.warn(format!("Can't paste: {crash}")),
            }
        }
    }
}

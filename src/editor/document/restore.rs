//! Bringing levels back from the history, as a new step that leaves the others alone.

use super::change::Change;
use super::{Document, StateId};
use crate::examples;
use crate::pack::{Level, Numbered};

impl Document {
    /// Gives the open level the board and the pin that it had in `state`.
    pub(in crate::editor) fn restore_version(&mut self, state: StateId, label: &str) {
        let then = self.history.pack_in(state, &self.pack);
        if let Some(index) = then.index_of(self.level().id) {
            self.edit(label, |level| level.take_version(&then.levels[index]));
        }
    }

    /// Brings back the levels that the step into `state` deleted, or else makes its level what it was after it.
    /// Gives false if that changes nothing.
    pub(in crate::editor) fn restore_levels_of_step(&mut self, state: StateId) -> bool {
        let step = self.history.step_into(state).filter(|step| !step.subject.is_empty());
        let (from, id) =
            step.map_or((state, self.level().id), |step| (step.from, step.after.level));
        let before = self.history.pack_in(from, &self.pack);
        let after = self.history.pack_in(state, &self.pack);
        let was_deleted = |at: &Numbered| {
            after.index_of(at.level.id).is_none() && !examples::is_untouched(at.level)
        };
        let mut wanted = Vec::from_iter(before.numbered().filter(was_deleted));
        if wanted.is_empty() {
            wanted.extend(after.index_of(id).map(|index| after.at(index)));
        }

        let (moment, mut changes) = (self.moment(), Vec::new());
        for earlier in &wanted {
            changes.extend(self.put_back(*earlier));
        }
        if changes.is_empty() {
            return false;
        }
        self.enter(self.pack.index_of(wanted[0].level.id).unwrap_or(self.current));
        self.record("Restore the level", self.subject(), moment, changes);
        true
    }

    /// The drafts that the level has gained since then stay.
    fn put_back(&mut self, Numbered { index, level: earlier }: Numbered) -> Vec<Change> {
        let mut restored = earlier.clone();
        let Some(index) = self.pack.index_of(earlier.id) else {
            let mut change = Change::Splice {
                index: index.min(self.pack.levels.len()),
                count: 0,
                levels: vec![restored],
            };
            change.apply(&mut self.pack);
            return vec![change];
        };
        let present = &mut self.pack.levels[index];
        let is_lost = |draft: &&Level| !present.drafts.contains(draft);
        restored.drafts =
            present.drafts.iter().chain(earlier.drafts.iter().filter(is_lost)).cloned().collect();
        Change::between(index, std::mem::replace(present, restored), present)
    }
}

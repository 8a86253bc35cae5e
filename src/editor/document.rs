//! The open pack. Every change to it goes through here, and so into the history.

use std::ops::Range;
use std::sync::Arc;

use super::change::Change;
use super::history::{History, Moment, StateId, Step};
use super::verdicts::Answers;
use crate::examples;
use crate::grid::Cell;
use crate::insight::Intent;
use crate::pack::{About, Level, Pack};
use crate::puzzle::{Board, Puzzle};
use crate::solve::Answer;

pub struct Document {
    /// Never empty.
    pack: Pack,
    current: usize,
    history: History,
    /// The current level as it was before an edit that is still going on, such as a stroke.
    before: Option<Level>,
    /// The label of the last step and whether it is the pack's, while more typing would join it.
    typing: Option<(&'static str, bool)>,
    /// Rises with every change, undoing included.
    changes: u64,
    pub answers: Answers,
}

impl Document {
    pub fn new(mut pack: Pack) -> Self {
        if pack.levels.is_empty() {
            pack.levels.push(examples::blank(Puzzle::Bloxorz));
        }
        let (history, answers) = Default::default();
        Self { pack, current: 0, history, before: None, typing: None, changes: 0, answers }
    }

    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn level(&self) -> &Level {
        &self.pack.levels[self.current]
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.level().board
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// `None` in the middle of an edit.
    pub fn state(&self) -> Option<StateId> {
        self.before.is_none().then(|| self.history.state())
    }

    /// The level's verdict before the edit in progress, or else before the last step if that edited it.
    pub fn answer_before_edit(&self) -> Option<Answer> {
        match &self.before {
            Some(before) => self.answers.get(&before.board),
            None => self.last_edit()?.before.answer,
        }
    }

    /// The last step, if it edited the current level.
    pub fn last_edit(&self) -> Option<&Step> {
        self.history.last_done().filter(|step| step.edits_level() && step.after.level == self.current)
    }

    pub(super) fn select(&mut self, index: usize) {
        self.current = index.min(self.pack.levels.len() - 1);
        self.typing = None;
    }

    /// Begins an edit, or goes on with one. [`Self::commit`] ends it.
    pub(super) fn level_mut(&mut self) -> &mut Level {
        self.changes += 1;
        let level = &mut self.pack.levels[self.current];
        self.before.get_or_insert_with(|| level.clone());
        level
    }

    /// Takes back the edit in progress.
    pub(super) fn revert(&mut self) {
        if let Some(before) = self.before.take() {
            self.pack.levels[self.current] = before;
            self.changes += 1;
        }
    }

    /// Makes the edit in progress one step, unless it changed nothing.
    pub(super) fn commit(&mut self, label: impl Into<String>, shift: Cell) {
        match self.before.take() {
            Some(before) if before == *self.level() => self.pack.levels[self.current] = before,
            Some(before) => {
                let moment = Moment { level: self.current, answer: self.answers.get(&before.board) };
                self.record(label.into(), moment, shift, Change::between(self.current, before, self.level()));
            }
            None => {}
        }
    }

    /// Replaces a range of levels, and opens the first new one.
    pub(super) fn splice(&mut self, label: impl Into<String>, range: Range<usize>, mut levels: Vec<Level>) {
        if levels.is_empty() && range.len() == self.pack.levels.len() {
            levels.push(examples::blank(self.board().puzzle()));
        }
        self.perform(label.into(), Change::Splice { index: range.start, count: range.len(), levels }, range.start);
    }

    pub(super) fn move_level(&mut self, from: usize, to: usize) {
        if from != to && from.max(to) < self.pack.levels.len() {
            self.perform("Move level".into(), Change::Move { from, to }, to);
        }
    }

    /// Sets the words of the pack or of the current level. Keystrokes in one field make one step.
    pub(super) fn describe(&mut self, label: &'static str, whole_pack: bool, about: About) {
        let words = if whole_pack { &mut self.pack.about } else { &mut self.pack.levels[self.current].about };
        if *words == about {
            return;
        }
        if self.typing == Some((label, whole_pack)) {
            *words = about;
            self.history.extend_last();
            self.changes += 1;
        } else if whole_pack {
            self.perform(label.into(), Change::PackAbout(about), self.current);
        } else {
            self.level_mut().about = about;
            self.commit(label, Cell::ORIGIN);
        }
        self.typing = Some((label, whole_pack));
    }

    pub(super) fn stop_typing(&mut self) {
        self.typing = None;
    }

    /// Undoes or redoes until `position` steps are done. Gives how far the level's tiles moved.
    pub(super) fn go_to(&mut self, position: usize) -> Cell {
        let mut shift = Cell::ORIGIN;
        while self.history.position() != position {
            let forwards = position > self.history.position();
            let Some(step) = self.history.travel(&mut self.pack, forwards) else { break };
            let (moment, moved) = if forwards { (step.after, step.shift) } else { (step.before, -step.shift) };
            shift = shift + moved;
            self.changes += 1;
            self.select(moment.level);
        }
        shift
    }

    /// Records the verdict of the current level as it is now.
    pub(super) fn note_answer(&mut self, answer: Answer, intent: Option<Intent>) {
        self.answers.insert(&self.pack.levels[self.current], answer, intent);
        if self.before.is_none() {
            self.history.note_answer(self.current, answer);
        }
    }

    fn moment(&self) -> Moment {
        Moment { level: self.current, answer: self.answers.get(self.board()) }
    }

    fn perform(&mut self, label: String, mut change: Change, then_open: usize) {
        let before = self.moment();
        change.apply(&mut self.pack);
        self.select(then_open);
        self.record(label, before, Cell::ORIGIN, vec![change]);
    }

    fn record(&mut self, label: String, before: Moment, shift: Cell, changes: Vec<Change>) {
        self.history.push(Step { label, before, after: self.moment(), shift, changes });
        self.typing = None;
        self.changes += 1;
    }

    #[cfg(test)]
    pub(super) fn limit_history(&mut self, bytes: usize) {
        self.history.most_bytes = bytes;
    }
}

//! The list of edits, bounded by memory rather than by length.

use std::collections::VecDeque;

use super::change::Change;
use crate::grid::Cell;
use crate::insight::Standing;
use crate::pack::Pack;

/// Which level was open on one side of a step, and its verdict if that was found in time.
#[derive(Clone, Copy)]
pub struct Moment {
    pub level: usize,
    pub standing: Option<Standing>,
}

pub struct UndoStep {
    pub label: String,
    /// The number and name that the level had then. It is empty for a step on the whole pack.
    pub subject: String,
    pub before: Moment,
    pub after: Moment,
    /// How far the step moved the level's tiles, by adding or removing rows and columns before them.
    pub shift: Cell,
    pub changes: Vec<Change>,
}

impl UndoStep {
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.label.len()
            + self.subject.len()
            + self.changes.iter().map(Change::bytes).sum::<usize>()
    }

    /// Whether the step changed this level, and nothing else.
    pub fn edits_only(&self, level: usize) -> bool {
        self.changes.iter().all(|change| matches!(change, Change::Level { index, .. } if *index == level))
    }
}

/// Names one state of the pack. Undoing back to a state gives its name back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StateId(u64);

pub struct History {
    /// Each with the name of the state after it.
    steps: VecDeque<(UndoStep, StateId)>,
    /// How many steps are done. The rest can be redone.
    position: usize,
    oldest: StateId,
    newest: StateId,
    bytes: usize,
    pub(super) most_bytes: usize,
}

impl Default for History {
    fn default() -> Self {
        let origin = StateId::default();
        Self { steps: VecDeque::new(), position: 0, oldest: origin, newest: origin, bytes: 0, most_bytes: 256 << 20 }
    }
}

impl History {
    pub fn position(&self) -> usize {
        self.position
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn step(&self, index: usize) -> Option<&UndoStep> {
        self.steps.get(index).map(|(step, _)| step)
    }

    pub fn last_done(&self) -> Option<&UndoStep> {
        self.step(self.position.checked_sub(1)?)
    }

    pub fn state(&self) -> StateId {
        self.position.checked_sub(1).map_or(self.oldest, |index| self.steps[index].1)
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Records a step that has been made. Its changes hold what the pack held before.
    pub(super) fn push(&mut self, step: UndoStep) {
        self.bytes -= self.steps.drain(self.position..).map(|(step, _)| step.bytes()).sum::<usize>();
        self.bytes += step.bytes();
        self.newest.0 += 1;
        self.steps.push_back((step, self.newest));
        while self.bytes > self.most_bytes
            && self.steps.len() > 1
            && let Some((forgotten, state)) = self.steps.pop_front()
        {
            self.bytes -= forgotten.bytes();
            self.oldest = state;
        }
        self.position = self.steps.len();
    }

    /// Counts a further change to the pack as part of the last step, which already holds the old value.
    pub(super) fn extend_last(&mut self, new_subject: Option<String>) {
        self.newest.0 += 1;
        if let Some((step, state)) = self.steps.back_mut() {
            *state = self.newest;
            if let Some(subject) = new_subject {
                self.bytes = self.bytes - step.subject.len() + subject.len();
                step.subject = subject;
            }
        }
    }

    /// Makes the last two steps one. They must have changed different parts of a level.
    pub(super) fn join_last_two(&mut self) {
        if let Some((last, state)) = self.steps.pop_back()
            && let Some((step, earlier_state)) = self.steps.back_mut()
        {
            self.bytes -= step.bytes() + last.bytes();
            step.changes.extend(last.changes);
            step.after = last.after;
            *earlier_state = state;
            self.bytes += step.bytes();
        }
        self.position = self.steps.len();
    }

    /// Undoes or redoes one step.
    pub(super) fn travel(&mut self, pack: &mut Pack, forwards: bool) -> Option<&UndoStep> {
        let index = if forwards { self.position } else { self.position.checked_sub(1)? };
        let (step, _) = self.steps.get_mut(index)?;
        self.bytes -= step.bytes();
        for change in &mut step.changes {
            change.apply(pack);
        }
        self.bytes += step.bytes();
        self.position = index + usize::from(forwards);
        Some(step)
    }

    pub(super) fn note_standing(&mut self, level: usize, standing: Standing) {
        if let Some((done, _)) = self.steps.get_mut(self.position.wrapping_sub(1))
            && done.after.level == level
        {
            done.after.standing = Some(standing);
        }
        if let Some((undone, _)) = self.steps.get_mut(self.position)
            && undone.before.level == level
        {
            undone.before.standing = Some(standing);
        }
    }

    /// The latest earlier position at which the level now at `level` was seen to be solvable.
    pub fn last_solvable(&self, mut level: usize) -> Option<usize> {
        for (position, (step, _)) in self.steps.iter().enumerate().take(self.position).rev() {
            level = step.changes.iter().try_fold(level, |level, change| change.follow(level))?;
            if step.before.level == level
                && step.before.standing.is_some_and(|standing| standing.answer.moves().is_some())
            {
                return Some(position);
            }
        }
        None
    }
}

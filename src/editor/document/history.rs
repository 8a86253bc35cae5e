//! The tree of edits, bounded by memory rather than by length. Undo and Redo go along one line of it, and a new edit
//! sets aside what had been undone.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::change::Change;
use crate::examples;
use crate::grid::Cell;
use crate::insight::Health;
use crate::pack::{Level, LevelId, Pack};

/// Which level was open on one side of a step, and its verdict if that was found in time.
#[derive(Clone, Copy)]
pub struct Moment {
    pub level: LevelId,
    pub health: Option<Health>,
    /// Nothing had been drawn on it, so there is no work to go back to.
    pub is_blank: bool,
}

impl Moment {
    pub fn of(level: &Level, health: Option<Health>) -> Self {
        Self { level: level.id, health, is_blank: examples::is_blank(&level.board) }
    }
}

pub struct UndoStep {
    pub label: String,
    /// The number and name that the level had then. It is empty for a step on the whole pack.
    pub subject: String,
    pub before: Moment,
    pub after: Moment,
    /// How far the step moved the level's tiles, by adding or removing rows and columns before them.
    pub shift: Cell,
    /// In the order in which they were made.
    pub changes: Vec<Change>,
    /// It carries on the step before, and Undo takes the two as one.
    pub is_joined: bool,
    /// The states on either side of it, which the history fills in.
    pub from: StateId,
    pub to: StateId,
}

impl UndoStep {
    fn bytes(&self) -> usize {
        /// About as much as its label and its subject take.
        const WORDS: usize = 64;
        size_of::<Self>() + WORDS + self.changes.iter().map(Change::bytes).sum::<usize>()
    }

    /// Whether the step changed this level, and nothing else.
    pub fn edits_only(&self, level: usize) -> bool {
        self.changes
            .iter()
            .all(|change| matches!(change, Change::Level { index, .. } if *index == level))
    }
}

/// Names one state of the pack. Undoing back to a state gives its name back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateId(u64);

/// A state of the pack, and the step that led to it. The oldest has none.
#[derive(Clone, Copy)]
pub struct HistoryRow<'a> {
    pub state: StateId,
    pub step: Option<&'a UndoStep>,
    pub is_undone: bool,
}

pub struct History {
    /// The steps that were undone, and are no longer on the line.
    aside: Vec<UndoStep>,
    steps: VecDeque<UndoStep>,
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
        Self {
            aside: Vec::new(),
            steps: VecDeque::new(),
            position: 0,
            oldest: origin,
            newest: origin,
            bytes: 0,
            most_bytes: 256 << 20,
        }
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
        self.steps.get(index)
    }

    /// The last step that is done, or the first of those that it is joined to.
    pub fn last_done(&self) -> Option<&UndoStep> {
        self.step(self.undone_position()).filter(|_| self.position > 0)
    }

    /// Where Undo leads.
    pub fn undone_position(&self) -> usize {
        self.steps.range(..self.position).rposition(|step| !step.is_joined).unwrap_or(0)
    }

    /// Where Redo leads.
    pub fn redone_position(&self) -> usize {
        let mut position = self.len().min(self.position + 1);
        while self.step(position).is_some_and(|step| step.is_joined) {
            position += 1;
        }
        position
    }

    pub fn state(&self) -> StateId {
        self.state_at(self.position)
    }

    /// When so many steps of the line are done.
    pub fn state_at(&self, position: usize) -> StateId {
        position.checked_sub(1).map_or(self.oldest, |index| self.steps[index].to)
    }

    /// Those on the line, and then those set aside.
    fn all_steps(&self) -> impl Iterator<Item = &UndoStep> {
        self.steps.iter().chain(&self.aside)
    }

    pub fn step_into(&self, state: StateId) -> Option<&UndoStep> {
        self.all_steps().find(|step| step.to == state)
    }

    /// The states to go to, newest first. One that is only passed through by joined steps is left out.
    pub fn entries(&self) -> Vec<HistoryRow<'_>> {
        let mut is_passed = FxHashMap::default();
        for step in self.all_steps() {
            *is_passed.entry(step.from).or_insert(true) &= step.is_joined;
        }
        let mut entries = vec![HistoryRow { state: self.oldest, step: None, is_undone: false }];
        for (index, step) in self.all_steps().enumerate() {
            let state = step.to;
            if state == self.state() || is_passed.get(&state) != Some(&true) {
                entries.push(HistoryRow {
                    state,
                    step: Some(step),
                    is_undone: index >= self.position,
                });
            }
        }
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.state));
        entries
    }

    /// The position at which the way to `state` leaves the line, and the states from there on, last first.
    pub fn way_to(&self, mut state: StateId) -> Option<(usize, Vec<StateId>)> {
        let mut way = Vec::new();
        while let Some(aside) = self.aside.iter().find(|aside| aside.to == state) {
            way.push(state);
            state = aside.from;
        }
        Some(((0..=self.len()).find(|&position| self.state_at(position) == state)?, way))
    }

    /// Makes `way`, which leaves the line at the present position, the rest of the line.
    pub(super) fn turn_onto(&mut self, way: Vec<StateId>) {
        if !way.is_empty() {
            self.aside.extend(self.steps.drain(self.position..));
        }
        for state in way.into_iter().rev() {
            if let Some(index) = self.aside.iter().position(|aside| aside.to == state) {
                self.steps.push_back(self.aside.swap_remove(index));
            }
        }
    }

    /// Makes `pack`, which is in the present state, what it is in `state`.
    fn travel_to(&mut self, state: StateId, pack: &mut Pack) {
        let Some((fork, way)) = self.way_to(state) else { return };
        while self.position != fork {
            self.travel(pack, fork > self.position);
        }
        self.turn_onto(way);
        while self.state() != state && self.travel(pack, true).is_some() {}
    }

    /// The pack as it was in `state`. The history stays where it is.
    pub(super) fn pack_in(&mut self, state: StateId, present: &Pack) -> Pack {
        let (now, end) = (self.state(), self.state_at(self.len()));
        let mut pack = present.clone();
        self.travel_to(state, &mut pack);
        let then = pack.clone();
        self.travel_to(end, &mut pack);
        self.travel_to(now, &mut pack);
        then
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Records a step that has been made. Its changes hold what the pack held before.
    pub(super) fn push(&mut self, step: UndoStep) {
        self.aside.extend(self.steps.drain(self.position..));
        self.bytes += step.bytes();
        self.newest.0 += 1;
        self.steps.push_back(UndoStep { from: self.state(), to: self.newest, ..step });
        if self.bytes > self.most_bytes {
            self.bytes -= self.aside.drain(..).map(|aside| aside.bytes()).sum::<usize>();
        }
        while self.bytes > self.most_bytes
            && self.steps.len() > 1
            && let Some(forgotten) = self.steps.pop_front()
        {
            self.bytes -= forgotten.bytes();
            self.oldest = forgotten.to;
        }
        self.position = self.steps.len();
    }

    /// Counts a further change to the pack as part of the last step, which already holds the old value.
    pub(super) fn extend_last(&mut self, new_subject: Option<String>) {
        self.newest.0 += 1;
        if let Some(step) = self.steps.back_mut() {
            step.to = self.newest;
            if let Some(subject) = new_subject {
                step.subject = subject;
            }
        }
    }

    /// Joins the step that has just been recorded to the one before, whose name it takes.
    pub(super) fn join_last(&mut self) {
        let mut newest_first = self.steps.iter_mut().rev();
        if let (Some(step), Some(earlier)) = (newest_first.next(), newest_first.next()) {
            step.label.clone_from(&earlier.label);
            step.subject.clone_from(&earlier.subject);
            step.is_joined = true;
        }
    }

    /// Undoes or redoes one step.
    pub(super) fn travel(&mut self, pack: &mut Pack, forwards: bool) -> Option<&UndoStep> {
        let index = if forwards { self.position } else { self.position.checked_sub(1)? };
        let step = self.steps.get_mut(index)?;
        self.bytes -= step.bytes();
        let last = step.changes.len().saturating_sub(1);
        for turn in 0..step.changes.len() {
            step.changes[if forwards { turn } else { last - turn }].apply(pack);
        }
        self.bytes += step.bytes();
        self.position = if forwards { index + 1 } else { index };
        Some(step)
    }

    pub(super) fn note_health(&mut self, level: LevelId, health: Health) {
        if let Some(done) = self.steps.get_mut(self.position.wrapping_sub(1))
            && done.after.level == level
        {
            done.after.health = Some(health);
        }
        if let Some(undone) = self.steps.get_mut(self.position)
            && undone.before.level == level
        {
            undone.before.health = Some(health);
        }
    }

    /// The latest earlier position at which the level, as someone had drawn it, was seen to be solvable, and if that
    /// is asked for, as intended.
    pub fn last_solvable(&self, level: LevelId, as_intended: bool) -> Option<usize> {
        self.steps.range(..self.position).rposition(|UndoStep { before, is_joined, .. }| {
            let is_solvable = before.health.is_some_and(|health| {
                health.answer.moves().is_some() && !(as_intended && health.is_astray)
            });
            before.level == level && is_solvable && !before.is_blank && !is_joined
        })
    }

    pub fn can_redo(&self) -> bool {
        self.position < self.len()
    }
}

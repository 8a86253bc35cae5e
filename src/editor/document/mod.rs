//! The open pack. Every change to it goes through here, and so into the history.

mod change;
mod history;
mod reload;
mod restore;
mod revision;
mod words;

use std::ops::Range;
use std::sync::Arc;

pub use history::{HistoryRow, StateId};
pub use revision::Revision;
pub use words::{Field, Subject};

use crate::examples;
use crate::grid::{Area, Cell};
use crate::insight::Health;
use crate::pack::{About, Level, Pack};
use crate::puzzle::{Board, Puzzle};
use crate::results::Tester;
use crate::solve::Answer;
use crate::words::excerpt;
use change::Change;
use history::{History, Moment, UndoStep};

#[derive(Default)]
pub struct Document {
    /// Never empty.
    pack: Pack,
    current: usize,
    history: History,
    /// An edit of the current level that is still going on, such as a stroke.
    open_edit: Option<OpenEdit>,
    /// The current level's verdict, once it has been noted.
    health: Option<Health>,
    /// What the last step typed in, while more typing would be part of it.
    describing: Option<TextBox>,
    /// Rises with every change, undoing included.
    changes: u64,
    /// The total of how far finished edits, undone or done, have moved the tiles.
    offset: Cell,
    /// The part of that which the editor has yet to follow.
    unfollowed_shift: Cell,
    has_changed_level: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum TextBox {
    About(Subject, Field),
    TesterName(usize),
}

struct OpenEdit {
    before: Level,
    health_before: Option<Health>,
    drift: Cell,
}

fn with_a_level(mut pack: Pack) -> Pack {
    if pack.levels.is_empty() {
        pack.levels.push(examples::blank(Puzzle::Bloxorz));
    }
    pack
}

impl Document {
    pub fn new(pack: Pack) -> Self {
        Self { pack: with_a_level(pack), ..Self::default() }
    }

    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// The index of the level that is open.
    pub fn current(&self) -> usize {
        self.current
    }

    pub fn level(&self) -> &Level {
        &self.pack.levels[self.current]
    }

    /// The open level without the open edit.
    pub fn committed_level(&self) -> &Level {
        self.open_edit.as_ref().map_or(self.level(), |edit| &edit.before)
    }

    pub fn board(&self) -> &Arc<Board> {
        &self.level().board
    }

    pub fn about(&self, subject: Subject) -> &About {
        match subject {
            Subject::Level => &self.level().about,
            Subject::Pack => &self.pack.about,
        }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// A count that rises with every change.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// `None` in the middle of an edit.
    pub fn state(&self) -> Option<StateId> {
        self.open_edit.is_none().then(|| self.history.state())
    }

    /// How far the open edit has moved the tiles, by adding or removing rows and columns before them.
    pub fn drift(&self) -> Cell {
        self.open_edit.as_ref().map_or(Cell::ORIGIN, |edit| edit.drift)
    }

    /// Changes by as much as the tiles move, so that a view can follow them.
    pub fn offset(&self) -> Cell {
        self.offset + self.drift()
    }

    /// The level's verdict before the open edit, or else before the last step if that edited it.
    pub fn answer_before_edit(&self) -> Option<Answer> {
        let health = match &self.open_edit {
            Some(edit) => edit.health_before,
            None => {
                self.history.last_done().filter(|step| step.edits_only(self.current))?.before.health
            }
        };
        Some(health?.answer)
    }

    /// Takes up another pack, with a new history. The count of changes goes on, so it never names two packs.
    pub(super) fn replace(&mut self, pack: Pack, level: usize) {
        *self = Self { changes: self.changes + 1, ..Self::new(pack) };
        self.enter(level);
    }

    pub(super) fn open_level(&mut self, index: usize) {
        let index = index.min(self.pack.levels.len() - 1);
        if index != self.current {
            self.enter(index);
        }
    }

    /// Opens an edit, unless one is open. [`Self::commit`] ends it.
    pub(super) fn open_edit(&mut self) {
        if self.open_edit.is_none() {
            let level = &mut self.pack.levels[self.current];
            self.open_edit = Some(OpenEdit {
                before: level.clone(),
                health_before: self.health,
                drift: Cell::ORIGIN,
            });
        }
    }

    /// Opens an edit, or goes on with one.
    pub(super) fn level_mut(&mut self) -> &mut Level {
        self.open_edit();
        self.changes += 1;
        self.health = None;
        &mut self.pack.levels[self.current]
    }

    /// Makes `area` the board, as part of the open edit.
    pub(super) fn reframe(&mut self, area: Area) {
        let framed = self.board().framed(area);
        self.level_mut().board = framed.into();
        if let Some(edit) = &mut self.open_edit {
            edit.drift = edit.drift - area.corner();
        }
    }

    /// Takes back the open edit.
    pub(super) fn revert(&mut self) {
        if let Some(edit) = self.open_edit.take() {
            self.pack.levels[self.current] = edit.before;
            self.health = edit.health_before;
            self.changes += 1;
        }
    }

    /// Makes the open edit one step, unless it changed nothing.
    pub(super) fn commit(&mut self, label: impl Into<String>) {
        let Some(OpenEdit { before, health_before, drift }) = self.open_edit.take() else {
            return;
        };
        self.note_shift(drift);
        if before == *self.level() {
            self.pack.levels[self.current] = before;
        } else {
            let moment = Moment::of(&before, health_before);
            let changes = Change::between(self.current, before, self.level());
            self.push(UndoStep {
                shift: drift,
                ..self.step(label.into(), self.subject(), moment, changes)
            });
        }
    }

    /// Makes one step of an edit to the current level.
    pub(super) fn edit(&mut self, label: impl Into<String>, edit: impl FnOnce(&mut Level)) {
        edit(self.level_mut());
        self.commit(label);
    }

    /// Makes one step of an edit to any level, between other edits.
    pub(super) fn edit_at(&mut self, index: usize, label: &str, edit: impl FnOnce(&mut Level)) {
        let before = self.pack.levels[index].clone();
        let mut after = before.clone();
        edit(&mut after);
        if after == before {
            return;
        }
        if index == self.current {
            return self.edit(label, |level| *level = after);
        }
        let (moment, changes) = (Moment::of(&after, None), Change::between(index, before, &after));
        self.pack.levels[index] = after;
        let step = self.step(label.into(), self.subject_at(index), moment, changes);
        self.push(UndoStep { after: moment, ..step });
    }

    /// If a step has just been made from `state`, it becomes one with the step that led there.
    pub(super) fn join_steps_since(&mut self, state: StateId) {
        if self.history.state() != state {
            self.history.join_last();
        }
    }

    /// Makes one step of new results, and of an edit to every level.
    pub(super) fn set_playtests(
        &mut self,
        label: &str,
        testers: Vec<Tester>,
        edit: impl Fn(&mut Level),
    ) {
        let mut changes = Vec::new();
        for (index, level) in self.pack.levels.iter_mut().enumerate() {
            let before = level.clone();
            edit(level);
            changes.extend(Change::between(index, before, level));
        }
        if testers != *self.pack.playtests {
            changes.push(Change::Playtests(std::mem::replace(
                &mut self.pack.playtests,
                testers.into(),
            )));
        }
        if !changes.is_empty() {
            self.record(label, String::new(), self.moment(), changes);
        }
    }

    /// Keystrokes in one name make one step.
    pub(super) fn name_tester(&mut self, index: usize, name: String) {
        let mut testers = Vec::clone(&self.pack.playtests);
        match testers.get_mut(index) {
            Some(tester) if tester.name != name => tester.name = name,
            _ => return,
        }
        if self.describing == Some(TextBox::TesterName(index)) {
            self.pack.playtests = testers.into();
            self.history.extend_last(None);
            self.changes += 1;
        } else {
            self.set_playtests("Name a tester", testers, |_| {});
            self.describing = Some(TextBox::TesterName(index));
        }
    }

    /// Replaces a range of levels, and opens the first new one.
    pub(super) fn splice(
        &mut self,
        label: impl Into<String>,
        range: Range<usize>,
        mut levels: Vec<Level>,
    ) {
        if levels.is_empty() && range.len() == self.pack.levels.len() {
            levels.push(examples::blank(self.board().puzzle()));
        }
        let removed = (levels.len() < range.len() || range.len() == self.pack.levels.len())
            .then(|| self.subject());
        let mut change = Change::Splice { index: range.start, count: range.len(), levels };
        let before = self.moment();
        change.apply(&mut self.pack);
        self.enter(range.start);
        self.record(label, removed.unwrap_or_else(|| self.subject()), before, vec![change]);
    }

    /// Also opens that level.
    pub(super) fn move_level(&mut self, from: usize, to: usize) {
        self.open_level(from);
        if from != to && from.max(to) < self.pack.levels.len() {
            let (mut change, before) = (Change::Move { from, to }, self.moment());
            change.apply(&mut self.pack);
            self.current = to;
            self.record("Move level", self.subject(), before, vec![change]);
        }
    }

    /// Keystrokes in one field make one step.
    pub(super) fn describe(&mut self, subject: Subject, field: Field, text: String) {
        if field.of(self.about(subject)) == text {
            return;
        }
        let (is_continued, label) =
            (self.describing == Some(TextBox::About(subject, field)), field.edit_label(subject));
        match subject {
            Subject::Level if is_continued => {
                field.set(&mut self.pack.levels[self.current].about, text)
            }
            Subject::Pack if is_continued => field.set(&mut self.pack.about, text),
            Subject::Level => self.edit(label, |level| field.set(&mut level.about, text)),
            Subject::Pack => {
                let undo = Change::PackAbout(self.pack.about.clone());
                field.set(&mut self.pack.about, text);
                self.record(label, String::new(), self.moment(), vec![undo]);
            }
        }
        if is_continued {
            self.history.extend_last((subject == Subject::Level).then(|| self.subject()));
            self.changes += 1;
        }
        self.describing = Some(TextBox::About(subject, field));
    }

    pub(super) fn stop_describing(&mut self) {
        self.describing = None;
    }

    /// Undoes or redoes until `position` steps are done.
    pub(super) fn go_to(&mut self, position: usize) {
        while self.history.position() != position {
            let forwards = position > self.history.position();
            let Some(step) = self.history.travel(&mut self.pack, forwards) else { break };
            let (moment, shift) =
                if forwards { (step.after, step.shift) } else { (step.before, -step.shift) };
            if !step.edits_only(self.current) {
                self.enter(self.pack.index_of(moment.level).unwrap_or(self.current));
            }
            self.note_shift(shift);
            self.health = moment.health;
            self.describing = None;
            self.changes += 1;
        }
    }

    /// Goes to any state of the history, on its line or set aside.
    pub(super) fn go_to_state(&mut self, state: StateId) {
        let Some((fork, way)) = self.history.way_to(state) else { return };
        self.go_to(fork);
        let position = fork + way.len();
        self.history.turn_onto(way);
        self.go_to(position);
    }

    /// Records the verdict of the current level as it is now.
    pub(super) fn note_health(&mut self, health: Health) {
        self.health = Some(health);
        if self.open_edit.is_none() {
            self.history.note_health(self.level().id, health);
        }
    }

    /// Whether another level has been opened since this was last asked.
    pub(super) fn take_level_change(&mut self) -> bool {
        let has_changed = std::mem::take(&mut self.has_changed_level);
        if has_changed {
            self.unfollowed_shift = Cell::ORIGIN;
        }
        has_changed
    }

    /// How far finished edits have moved the tiles since this was last asked. `None` in the middle of an edit.
    pub(super) fn take_settled_shift(&mut self) -> Option<Cell> {
        self.open_edit.is_none().then(|| std::mem::take(&mut self.unfollowed_shift))
    }

    fn enter(&mut self, index: usize) {
        self.current = index.min(self.pack.levels.len() - 1);
        self.health = None;
        self.describing = None;
        self.has_changed_level = true;
    }

    fn note_shift(&mut self, shift: Cell) {
        self.offset = self.offset + shift;
        self.unfollowed_shift = self.unfollowed_shift + shift;
    }

    fn moment(&self) -> Moment {
        Moment::of(self.level(), self.health)
    }

    fn subject(&self) -> String {
        self.subject_at(self.current)
    }

    fn subject_at(&self, index: usize) -> String {
        match self.pack.levels[index].name() {
            Some(name) => format!("{}. {}", index + 1, excerpt(name, 40)),
            None => self.pack.at(index).mention(),
        }
    }

    fn step(
        &self,
        label: String,
        subject: String,
        before: Moment,
        changes: Vec<Change>,
    ) -> UndoStep {
        let (shift, is_joined, from, to) = Default::default();
        UndoStep {
            label,
            subject,
            before,
            after: self.moment(),
            shift,
            changes,
            is_joined,
            from,
            to,
        }
    }

    fn record(
        &mut self,
        label: impl Into<String>,
        subject: String,
        before: Moment,
        changes: Vec<Change>,
    ) {
        self.push(self.step(label.into(), subject, before, changes));
    }

    fn push(&mut self, step: UndoStep) {
        self.history.push(step);
        self.describing = None;
        self.changes += 1;
    }

    #[cfg(test)]
    pub(super) fn limit_history(&mut self, bytes: usize) {
        self.history.most_bytes = bytes;
    }
}

//! Everything that can be asked of the editor, other than by pointing.

use super::{Brush, Editor, Play, Tool};
use crate::examples;
use crate::grid::{Cell, Direction, Turn};
use crate::pack::{About, Level};
use crate::puzzle::Puzzle;
use crate::puzzle::bloxorz::{Action, Ruleset};
use crate::words::counted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Undo,
    Redo,
    /// Go to where this many steps of the history are done.
    GoTo(usize),
    BackToSolvable,

    Cut,
    Copy,
    Delete,
    SelectAll,
    /// Stop whatever is going on: a stroke, a paste, typing, wiring, or else the selection.
    Cancel,
    /// Of a paste or the selection, or else of the whole level.
    Turn(Turn),
    Nudge(Direction),
    Crop,
    /// Move one side outwards, or inwards if the amount is negative.
    Resize(Direction, i32),

    Tool(Tool),
    Brush(Brush),
    /// Take the start, or its next pose if it is already in hand.
    NextStart,
    /// 0 for left to right, 1 for top to bottom.
    Mirror(usize),
    Cursor(Direction),
    Extend(Direction),
    /// Use the tool where the cursor is.
    Apply,
    /// Put the number being typed, or the one under the cursor, in every selected cell.
    FillSelection,
    /// Move to a cell, and start wiring it if it is a switch or a split tile.
    Visit(Cell),
    Connect {
        switch: Cell,
        bridge: Cell,
        action: Option<Action>,
    },
    ClearTargets(Cell),
    SetRules(Ruleset),

    AddLevel(Puzzle),
    DuplicateLevel,
    DeleteLevel,
    OpenLevel(usize),
    /// Open the level this many places on.
    StepLevel(isize),
    MoveLevel {
        from: usize,
        to: usize,
    },
    /// Move the current level this many places on.
    ShiftLevel(isize),

    TogglePlay,
    /// Show the solution this many moves on.
    Step(isize),
    Pin,
    Unpin,
    TrimUnused,
    TrimToSolution,
    Repair(usize),
}

impl Editor {
    /// Whether a command would do anything, for greying out its controls.
    pub fn can(&self, command: Command) -> bool {
        let history = self.document.history();
        match command {
            Command::Undo => history.position() > 0 || self.document.state().is_none() || self.focus.entry.is_some(),
            Command::Redo => history.position() < history.len(),
            Command::BackToSolvable => {
                self.replay().is_none() && history.last_solvable(self.document.current()).is_some()
            }
            Command::Cut => self.focus.selection.is_some() || self.board().maze().is_some(),
            Command::Crop | Command::Tool(_) | Command::Brush(_) | Command::NextStart | Command::Mirror(_) => {
                self.board().terrain().is_some()
            }
            Command::Resize(side, amount) => self.resized(side, amount).is_some(),
            Command::FillSelection => self.board().maze().is_some(),
            Command::Step(_) | Command::Pin => self.replay().is_some(),
            Command::Unpin => self.document.level().intended.is_some(),
            Command::TrimUnused | Command::TrimToSolution => {
                self.board().terrain().is_some() && self.replay().is_some()
            }
            _ => true,
        }
    }

    pub fn run(&mut self, command: Command) {
        if !self.can(command) {
            return;
        }
        match command {
            Command::Cancel => self.cancel(),
            Command::Undo if self.focus.entry.is_some() => self.focus.entry = None,
            Command::Cursor(direction) => self.move_cursor(direction, false),
            Command::Extend(direction) => self.move_cursor(direction, true),
            Command::Apply => self.apply_at_cursor(),
            Command::FillSelection => self.fill_selection(),
            _ => {
                self.settle();
                self.run_settled(command);
            }
        }
    }

    fn run_settled(&mut self, command: Command) {
        let (position, current) = (self.document.history().position(), self.document.current());
        match command {
            Command::Undo => self.go_to(position.saturating_sub(1)),
            Command::Redo => self.go_to(position + 1),
            Command::GoTo(position) => self.go_to(position),
            Command::BackToSolvable => self.go_to(self.document.history().last_solvable(current).unwrap_or(position)),

            Command::Cut => {
                self.copy();
                self.delete("Cut");
            }
            Command::Copy => self.copy(),
            Command::Delete => self.delete("Delete"),
            Command::SelectAll => self.focus.selection = Some(self.board().area()),
            Command::Turn(turn) => self.turn(turn),
            Command::Nudge(direction) => self.nudge(direction),
            Command::Crop => self.crop(),
            Command::Resize(side, amount) => self.resize(side, amount),

            Command::Tool(tool) => self.take_tool(tool),
            Command::Brush(brush) => self.take_brush(brush),
            Command::NextStart => self.take_brush(self.hand.brush.next_start()),
            Command::Mirror(axis) => self.hand.mirror[axis] ^= true,
            Command::Visit(cell) => self.visit(cell),
            Command::Connect { switch, bridge, action } => {
                self.connect(switch, bridge, action);
                self.commit(if action.is_some() { "Change wire" } else { "Remove wire" });
            }
            Command::ClearTargets(split) => self.aim("Remove targets", split, None),
            Command::SetRules(rules) => {
                if let Some(terrain) = self.terrain_mut() {
                    terrain.rules = rules;
                }
                self.commit(format!("Use {} rules", rules.name()));
            }

            Command::AddLevel(puzzle) => self.add_levels("Add level", vec![examples::blank(puzzle)]),
            Command::DuplicateLevel => {
                let mut copy = self.document.level().clone();
                copy.about.name = copy.name().map(|name| format!("{name} copy")).unwrap_or_default();
                self.add_levels("Duplicate level", vec![copy]);
            }
            Command::DeleteLevel => {
                self.tell(format!("Deleted {}. Undo brings it back.", self.document.pack().at(current).mention()));
                self.document.splice("Delete level", current..current + 1, Vec::new());
                self.enter_level();
            }
            Command::OpenLevel(index) => self.open_level(index),
            Command::StepLevel(by) => self.open_level(current.saturating_add_signed(by)),
            Command::MoveLevel { from, to } => {
                self.open_level(from);
                self.document.move_level(from, to);
            }
            Command::ShiftLevel(by) => self.document.move_level(current, current.saturating_add_signed(by)),

            Command::TogglePlay => self.toggle_play(),
            Command::Step(by) => self.show_step(self.step.saturating_add_signed(by)),
            Command::Pin => self.pin(),
            Command::Unpin => self.edit("Unpin solution", |level| level.intended = None),
            Command::TrimUnused => self.trim(false),
            Command::TrimToSolution => self.trim(true),
            Command::Repair(index) => self.repair(index),
            Command::Cancel | Command::Cursor(_) | Command::Extend(_) | Command::Apply | Command::FillSelection => {}
        }
    }

    pub fn show_step(&mut self, step: usize) {
        let Some(replay) = self.replay() else { return };
        let step = step.min(replay.moves());
        (self.outbox.reveal, self.step) = (Some(replay.frames[step].piece[0]), step);
    }

    /// Sets the words of the pack or of the current level, as they are typed.
    pub fn describe(&mut self, label: &'static str, whole_pack: bool, about: About) {
        self.settle();
        self.document.describe(label, whole_pack, about);
    }

    /// The next keystroke begins a new undo step.
    pub fn stop_describing(&mut self) {
        self.document.stop_typing();
    }

    /// Adds levels after the current one.
    pub(super) fn add_levels(&mut self, label: &str, levels: Vec<Level>) {
        self.settle();
        let at = self.document.current() + 1;
        if levels.len() != 1 {
            self.tell(format!("Added {}", counted(levels.len(), "level")));
        }
        if !levels.is_empty() {
            self.document.splice(label, at..at, levels);
            self.enter_level();
        }
    }

    fn open_level(&mut self, index: usize) {
        let before = self.document.current();
        self.document.select(index);
        if self.document.current() != before {
            self.enter_level();
        }
    }

    fn go_to(&mut self, position: usize) {
        let history = self.document.history();
        let (current, from) = (self.document.current(), history.position());
        let mut crossed = (from.min(position)..from.max(position)).filter_map(|index| history.step(index));
        let stays_on_level = crossed.all(|step| step.edits_level() && step.after.level == current);
        let shift = self.document.go_to(position);
        if stays_on_level {
            self.follow_shift(shift);
            self.fit_focus();
        } else {
            self.enter_level();
        }
    }

    fn cancel(&mut self) {
        if self.gesture.is_some() {
            self.rewind();
            if self.gesture.take().is_some_and(|gesture| gesture.is_selecting()) {
                self.focus.selection = None;
            }
            return;
        }
        let focus = &mut self.focus;
        let stopped = focus.entry.take().is_some() || focus.floating.take().is_some() || focus.wiring.take().is_some();
        if !stopped {
            (focus.selection, self.step) = (None, 0);
        }
    }

    fn toggle_play(&mut self) {
        if self.play.take().is_none() {
            match Play::new(self.document.board()) {
                Ok(play) => self.play = Some(play),
                Err(flaw) => self.warn(format!("This level can't be played yet: {flaw}")),
            }
        }
    }
}

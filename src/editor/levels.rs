//! Commands on the pack's list of levels.

use super::Editor;
use crate::examples;
use crate::format::judge;
use crate::pack::{Level, Pack};
use crate::puzzle::Puzzle;
use crate::words::counted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LevelCommand {
    Add(Puzzle),
    Duplicate,
    Delete,
    /// Copy the level as judge input, or as RON if a judge couldn't take it.
    Copy,
    Open(usize),
    OpenPrevious,
    OpenNext,
    Move {
        from: usize,
        to: usize,
    },
    MoveUp,
    MoveDown,
}

impl Editor {
    pub(super) fn run_on_levels(&mut self, command: LevelCommand) {
        let current = self.document.current();
        match command {
            LevelCommand::Add(puzzle) => self.add_levels("Add level", vec![examples::blank(puzzle)]),
            LevelCommand::Duplicate => {
                let mut copy = self.document.level().clone();
                if !copy.about.name.is_empty() {
                    copy.about.name += " copy";
                }
                self.add_levels("Duplicate level", vec![copy]);
            }
            LevelCommand::Delete => {
                self.outbox
                    .tell(format!("Deleted {}. Undo brings it back.", self.document.pack().at(current).mention()));
                self.document.splice("Delete level", current..current + 1, Vec::new());
            }
            LevelCommand::Copy => self.copy_level(),
            LevelCommand::Open(index) => self.document.open_level(index),
            LevelCommand::OpenPrevious => self.document.open_level(current.saturating_sub(1)),
            LevelCommand::OpenNext => self.document.open_level(current + 1),
            LevelCommand::Move { from, to } => self.document.move_level(from, to),
            LevelCommand::MoveUp => self.document.move_level(current, current.saturating_sub(1)),
            LevelCommand::MoveDown => self.document.move_level(current, current + 1),
        }
    }

    /// Adds levels after the current one, and opens the first.
    pub(super) fn add_levels(&mut self, label: &str, levels: Vec<Level>) {
        self.finish_input();
        let at = self.document.current() + 1;
        if levels.len() != 1 {
            self.outbox.tell(format!("Added {}", counted(levels.len(), "level")));
        }
        if !levels.is_empty() {
            self.document.splice(label, at..at, levels);
            self.follow_document();
        }
    }

    fn copy_level(&mut self) {
        let (text, form) = match judge::write(&[self.document.pack().at(self.document.current())]) {
            Ok(input) => (input.text, "judge input"),
            Err(_) => (Pack::of([self.document.level().clone()]).to_ron(), "RON"),
        };
        self.outbox.copied_text = Some(text);
        self.outbox.tell(format!("Copied the level as {form}"));
    }
}

//! Commands on the pack's list of levels.

use std::collections::BTreeSet;

use super::Editor;
use crate::contest::stress::Failure;
use crate::examples;
use crate::pack::{Level, Pack};
use crate::playtest::{Fingerprints, merge};
use crate::puzzle::Puzzle;
use crate::words::counted;

/// Duplicate, Delete, Copy and the moves act on all the chosen levels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LevelCommand {
    Add(Puzzle),
    Duplicate,
    Delete,
    /// Copy whole, as a pack.
    Copy,
    Open(usize),
    OpenPrevious,
    OpenNext,
    /// Choose this level as well, or no longer.
    Toggle(usize),
    /// Choose all from the open level to this one.
    ChooseUpTo(usize),
    /// Put the level `from`, and any that are chosen with it, in the gap before the level `to`.
    Move {
        from: usize,
        to: usize,
    },
    MoveUp,
    MoveDown,
}

/// The levels that are chosen beside the open one.
#[derive(Default)]
pub struct ChosenLevels {
    others: BTreeSet<usize>,
    /// The document's count of changes when they were chosen. They stand until that rises, or another level is opened.
    since: u64,
}

impl Editor {
    /// In order. The open level is always one.
    pub fn chosen_levels(&self) -> Vec<usize> {
        let mut chosen = BTreeSet::from([self.document.current()]);
        if self.chosen_levels.since == self.document.changes() {
            chosen.extend(&self.chosen_levels.others);
        }
        Vec::from_iter(chosen)
    }

    pub(super) fn run_on_levels(&mut self, command: LevelCommand) {
        let (current, chosen) = (self.document.current(), self.chosen_levels());
        let (first, last) = (chosen[0], chosen[chosen.len() - 1]);
        match command {
            LevelCommand::Add(puzzle) => {
                let gives_way = examples::is_untouched(self.document.level())
                    && self.board().puzzle() != puzzle;
                self.document.splice(
                    "Add level",
                    current + usize::from(!gives_way)..current + 1,
                    vec![examples::blank(puzzle)],
                )
            }
            LevelCommand::Duplicate => {
                let mut copies = Vec::from_iter(
                    chosen.iter().map(|&index| self.document.pack().levels[index].duplicate()),
                );
                for copy in copies.iter_mut().filter(|copy| !copy.about.name.is_empty()) {
                    copy.about.name += " copy";
                }
                self.document.splice(label("Duplicate", &chosen), last + 1..last + 1, copies);
                self.choose_levels(last + 1..=last + chosen.len());
            }
            LevelCommand::Delete => {
                self.outbox.tell(match chosen.len() {
                    1 => format!(
                        "Deleted {}. Undo brings it back.",
                        self.document.pack().at(current).mention()
                    ),
                    count => format!("Deleted {}. Undo brings them back.", counted(count, "level")),
                });
                let between = self
                    .levels_at((first..last).filter(|index| chosen.binary_search(index).is_err()));
                self.document.splice(label("Delete", &chosen), first..last + 1, between);
            }
            LevelCommand::Copy => self.copy_levels(&chosen),
            LevelCommand::Open(index) => {
                self.document.open_level(index);
                self.choose_levels([]);
            }
            LevelCommand::OpenPrevious => self.document.open_level(current.saturating_sub(1)),
            LevelCommand::OpenNext => self.document.open_level(current + 1),
            LevelCommand::Toggle(index) if chosen.contains(&index) => {
                let rest: Vec<_> = chosen.into_iter().filter(|&other| other != index).collect();
                if index == current {
                    self.document.open_level(rest.first().copied().unwrap_or(current));
                }
                self.choose_levels(rest);
            }
            LevelCommand::Toggle(index) => self.choose_levels(chosen.into_iter().chain([index])),
            LevelCommand::ChooseUpTo(index) => {
                self.choose_levels(index.min(current)..=index.max(current))
            }
            LevelCommand::Move { from, to } if chosen.contains(&from) => {
                self.move_levels(&chosen, to)
            }
            LevelCommand::Move { from, to } => self.move_levels(&[from], to),
            LevelCommand::MoveUp => self.move_levels(&chosen, first.saturating_sub(1)),
            LevelCommand::MoveDown => self.move_levels(&chosen, last + 2),
        }
    }

    /// Adds levels after the current one, and opens the first. An untouched blank level gives way to them.
    pub(super) fn add_levels(&mut self, label: &str, levels: Vec<Level>) {
        self.finish_input();
        let at = self.document.current() + 1;
        if levels.len() != 1 {
            self.outbox.tell(format!("Added {}", counted(levels.len(), "level")));
        }
        if !levels.is_empty() {
            let gives_way = examples::is_untouched(self.document.level());
            self.document.splice(label, at - usize::from(gives_way)..at, levels);
            self.follow_document();
        }
    }

    /// Likewise, with what testers did on them.
    pub(super) fn add_pack(&mut self, label: &str, pack: Pack) {
        self.add_levels(label, pack.levels);
        let added = self.document.history().state();
        let testers = merge(
            &self.document.pack().playtests,
            pack.playtests.to_vec(),
            &Fingerprints::default(),
        );
        self.document.set_playtests(label, testers, |_| {});
        self.document.join_steps_since(added);
    }

    /// The boards get their borders, so that rows and columns are numbered as the program sees them.
    pub(super) fn open_failure(&mut self, failure: Failure) {
        let Ok(Pack { mut levels, .. }) = Pack::parse(&failure.input) else { return };
        let last = levels.len() - 1;
        for level in &mut levels {
            level.about.name = "Earlier case".into();
        }
        levels[last].about.name = failure.ruling.name().into();
        levels[last].about.notes = failure.explanation().join(" ");
        self.stop_playing();
        self.add_levels("Add a failing case", levels);
        self.document.open_level(self.document.current() + last);
        self.follow_document();
        if let Some(astray) = failure.astray {
            self.analysis.show_astray(astray);
        }
    }

    /// `order` has each level's index once. The open level stays open.
    pub(super) fn reorder_levels(&mut self, order: &[usize]) {
        let open = order.iter().position(|&index| index == self.document.current());
        if order.len() == self.document.pack().levels.len() && !order.is_sorted() {
            self.document.splice(
                "Sort levels",
                0..order.len(),
                self.levels_at(order.iter().copied()),
            );
            self.document.open_level(open.unwrap_or(0));
        }
    }

    fn choose_levels(&mut self, levels: impl IntoIterator<Item = usize>) {
        self.follow_document();
        let others =
            levels.into_iter().filter(|&index| index < self.document.pack().levels.len()).collect();
        self.chosen_levels = ChosenLevels { others, since: self.document.changes() };
    }

    fn levels_at(&self, indexes: impl Iterator<Item = usize>) -> Vec<Level> {
        indexes.map(|index| self.document.pack().levels[index].clone()).collect()
    }

    fn move_levels(&mut self, moved: &[usize], gap: usize) {
        let gap = gap.min(self.document.pack().levels.len());
        let landing = gap - moved.partition_point(|&index| index < gap);
        if let [only] = *moved {
            return self.document.move_level(only, landing);
        }
        let span = moved[0].min(gap)..gap.max(moved[moved.len() - 1] + 1);
        let mut order: Vec<_> =
            span.clone().filter(|index| moved.binary_search(index).is_err()).collect();
        order.splice(landing - span.start..landing - span.start, moved.iter().copied());
        if !order.is_sorted() {
            let levels = self.levels_at(order.into_iter());
            self.document.splice(label("Move", moved), span, levels);
            self.document.open_level(landing);
            self.choose_levels(landing..landing + moved.len());
        }
    }

    fn copy_levels(&mut self, chosen: &[usize]) {
        let pack = Pack::of(self.levels_at(chosen.iter().copied()));
        let cells = pack.levels.iter().map(|level| level.board.area().size()).sum();
        let what =
            if chosen.len() == 1 { "the level".into() } else { counted(chosen.len(), "level") };
        self.outbox.copy(what, cells, move || pack.to_ron());
    }
}

/// "Delete level", or "Delete 3 levels".
fn label(verb: &str, chosen: &[usize]) -> String {
    if chosen.len() == 1 {
        format!("{verb} level")
    } else {
        format!("{verb} {}", counted(chosen.len(), "level"))
    }
}

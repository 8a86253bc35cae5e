//! How the open pack has been played: by testers on its page, and here.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::{Derived, Document, Editor, Jobs, PlayInput, Priority, Revision, Task};
use crate::pack::LevelId;
use crate::playtest::{Intake, PackStudy, Post, Study};
use crate::results::Key;
use crate::words::{counted, sentence};

/// Each is about the tester at this place in the pack's list.
#[derive(Clone, Debug, PartialEq)]
pub enum TesterCommand {
    Rename(usize, String),
    Remove(usize),
}

#[derive(Default)]
pub struct Playtests {
    /// Results that are being matched with the pack's boards.
    arrivals: VecDeque<Task<Intake>>,
    /// By the document's changes.
    working: Derived<u64, Arc<PackStudy>>,
    /// It stays while the next is worked out, so that the marks don't flicker under a stroke.
    latest: Option<Arc<PackStudy>>,
    /// The fewest moves in which each level has been won here.
    scores: HashMap<LevelId, (Revision, usize)>,
}

impl Playtests {
    pub(super) fn is_busy(&self) -> bool {
        !self.arrivals.is_empty()
    }

    pub(super) fn refresh(&mut self, document: &Document, jobs: &Jobs) {
        if document.pack().playtests.is_empty() {
            self.latest = None;
            return;
        }
        self.working.follow(document.changes(), || {
            let pack = document.pack().clone();
            jobs.run(Priority::Asked, move |_| Arc::new(PackStudy::new(&pack)))
        });
        if let Some(pack_study) = self.working.status(&document.changes()).ready() {
            self.latest = Some(pack_study.clone());
        }
    }

    pub(super) fn note_win(&mut self, document: &Document, moves: usize) {
        let revision = Revision::of(document.board());
        if self
            .scores
            .get(&document.level().id)
            .is_none_or(|old| old.0 != revision || moves < old.1)
        {
            self.scores.insert(document.level().id, (revision, moves));
        }
    }
}

impl Editor {
    pub fn has_results(&self) -> bool {
        !self.document.pack().playtests.is_empty()
    }

    pub fn pack_study(&self) -> Option<&PackStudy> {
        self.playtests.latest.as_deref()
    }

    pub fn study(&self, level: usize) -> Option<&Study> {
        self.pack_study()?.studies.get(&self.document.pack().levels.get(level)?.id)
    }

    /// The fewest moves in which the level, as it now is, has been won here without help.
    pub fn score(&self, level: usize) -> Option<usize> {
        let level = self.document.pack().levels.get(level)?;
        let (revision, moves) = self.playtests.scores.get(&level.id)?;
        (*revision == Revision::of(&level.board)).then_some(*moves)
    }

    pub(super) fn take_in_results(&mut self, post: Post) {
        if post.testers.is_empty() {
            return self.outbox.warn(format!("Can't read the results: {}", post.faults.join("; ")));
        }
        let pack = self.document.pack().clone();
        self.playtests
            .arrivals
            .push_back(self.jobs.run(Priority::Asked, move |_| Intake::new(post, &pack)));
    }

    /// Makes one step of the results, and of a draft of each board that was played, which keeps them through edits.
    pub(super) fn collect_results(&mut self) {
        let Some(outcome) = self.playtests.arrivals.front_mut().and_then(Task::poll) else {
            return;
        };
        self.playtests.arrivals.pop_front();
        let intake = match outcome {
            Ok(intake) => intake,
            Err(crash) => return self.outbox.warn(format!("Can't read the results: {crash}")),
        };
        let testers = intake.testers(&self.document.pack().playtests);
        let count = format!("There are results from {}", counted(testers.len(), "tester"));
        self.document
            .set_playtests("Add testers' results", testers, |level| intake.keep_boards(level));
        let mut troubles = intake.post.faults;
        if intake.has_strays {
            troubles.push("some match no board of this pack, and are kept until one does".into());
        }
        if troubles.is_empty() {
            self.outbox.tell(count);
        } else {
            self.outbox.caution(format!("{count}. {}", sentence(troubles.join("; "))));
        }
        self.outbox.has_new_results = true;
    }

    pub(super) fn run_on_testers(&mut self, command: TesterCommand) {
        let mut testers = Vec::clone(&self.document.pack().playtests);
        match command {
            TesterCommand::Rename(index, name) => self.document.name_tester(index, name),
            TesterCommand::Remove(index) if index < testers.len() => {
                testers.remove(index);
                self.document.set_playtests("Remove a tester", testers, |_| {});
            }
            TesterCommand::Remove(_) => {}
        }
    }

    /// Plays back the try at `index` of the open level's.
    pub(super) fn watch_try(&mut self, index: usize) {
        let Some(study) = self.study(self.document.current()) else { return };
        if study.older.is_some() {
            return self
                .outbox
                .caution("This try was on an older board. Restore that draft to watch it.");
        }
        let Some(chosen) = study.tries.get(index) else { return };
        let input = |key: &Key| match *key {
            Key::Move(step) => PlayInput::Move(step),
            Key::Undo => PlayInput::Undo,
        };
        let script = chosen.attempt.keys.iter().map(input).collect();
        if let Some(tester) = self.document.pack().playtests.get(chosen.tester) {
            self.outbox.tell(format!("A try by {}", tester.mention(chosen.tester)));
        }
        self.stop_playing();
        if let Some(play) = self.start_playing() {
            play.perform(script);
        }
    }
}

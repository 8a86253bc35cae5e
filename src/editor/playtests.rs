//! How the open pack has been played: by testers on its page, and here.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::pending::Errand;
use super::{Document, Editor, Jobs, PlayInput, Priority, Revision, Task};
use crate::pack::{Level, LevelId};
use crate::playtest::LevelStudy;
use crate::playtest::{Intake, Mail, PackStudy, Study};
use crate::results::Key;
use crate::results::Tester;
use crate::words::{counted, sentence};

/// Each is about the tester at this place in the pack's list.
#[derive(Clone, Debug, PartialEq)]
pub enum TesterCommand {
    Rename(usize, String),
    Remove(usize),
}

#[derive(Default)]
pub struct Playtests {
    /// A level's stays while its next is worked out, so that the marks don't flicker under a stroke.
    study: PackStudy,
    /// The results, and each level's boards, that it is of.
    testers: Arc<Vec<Tester>>,
    boards: HashMap<LevelId, Vec<Revision>>,
    /// The document's count of changes when it was last compared.
    changes: Option<u64>,
    /// It studies the levels that had changed by then.
    task: Option<Task<(LevelId, Vec<Revision>, LevelStudy)>>,
    /// The fewest moves in which each level has been won here.
    scores: HashMap<LevelId, (Revision, usize)>,
}

impl Playtests {
    pub(super) fn refresh(&mut self, document: &Document, jobs: &Jobs) {
        let pack = document.pack();
        if !Arc::ptr_eq(&self.testers, &pack.playtests) {
            self.testers = pack.playtests.clone();
            self.boards.clear();
        }
        if self.changes != Some(document.changes()) && !self.testers.is_empty() {
            self.changes = Some(document.changes());
            let ids = HashSet::<LevelId>::from_iter(pack.levels.iter().map(|level| level.id));
            self.study.0.retain(|id, _| ids.contains(id));
            self.boards.retain(|id, _| ids.contains(id));
            let has_changed =
                |level: &&Level| self.boards.get(&level.id) != Some(&boards_of(level));
            let (levels, testers) = (
                Vec::from_iter(pack.levels.iter().filter(has_changed).cloned()),
                self.testers.clone(),
            );
            self.task = Some(jobs.stream(Priority::Asked, move |control, send| {
                for level in levels.iter().take_while(|_| control.check().is_ok()) {
                    send((level.id, boards_of(level), LevelStudy::new(level, &testers)));
                }
            }));
        }
        while let Some(Ok((id, boards, study))) = self.task.as_mut().and_then(Task::poll) {
            self.boards.insert(id, boards);
            self.study.0.insert(id, study);
        }
        self.task.take_if(|task| task.is_finished());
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

fn boards_of(level: &Level) -> Vec<Revision> {
    [level].into_iter().chain(&level.drafts).map(|version| Revision::of(&version.board)).collect()
}

impl Editor {
    pub fn has_results(&self) -> bool {
        !self.document.pack().playtests.is_empty()
    }

    /// Says which results are for no level, once each has been studied.
    pub fn note_on_results(&self) -> Option<String> {
        self.playtests.study.note(&self.playtests.testers).filter(|_| self.playtests.task.is_none())
    }

    pub fn study(&self, level: usize) -> Option<&Study> {
        self.playtests
            .study
            .of(self.document.pack().levels.get(level)?.id)
            .filter(|_| self.has_results())
    }

    /// The fewest moves in which the level, as it now is, has been won here without help.
    pub fn score(&self, level: usize) -> Option<usize> {
        let level = self.document.pack().levels.get(level)?;
        let (revision, moves) = self.playtests.scores.get(&level.id)?;
        (*revision == Revision::of(&level.board)).then_some(*moves)
    }

    pub(super) fn take_in_results(&mut self, mail: Mail) {
        if mail.testers.is_empty() {
            return self.outbox.warn(format!("Can't read the results: {}", mail.faults.join("; ")));
        }
        let pack = self.document.pack().clone();
        self.start(Errand::Results, move |_| {
            let intake = Intake::new(mail, &pack);
            |editor| editor.record_results(intake)
        });
    }

    /// Makes one step of the results, and of a draft of each board that was played, which keeps them through edits.
    fn record_results(&mut self, intake: Intake) {
        let testers = intake.testers(&self.document.pack().playtests);
        let count = format!("There are results from {}", counted(testers.len(), "tester"));
        self.document
            .set_playtests("Add testers' results", testers, |level| intake.keep_boards(level));
        let (note, mut troubles) = (intake.note_on_another_pack(), intake.mail.faults);
        if let Some(note) = note {
            troubles.push(note);
        } else if intake.has_strays {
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

//! How the open pack has been played: by testers on its page, and here. Neither is saved with it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Derived, Document, Editor, Jobs, Outbox, PlayInput, Priority, Revision};
use crate::playtest::{Findings, Key, Sheet, Study};
use crate::words::{counted, sentence};

#[derive(Default)]
pub struct Playtests {
    sheets: Arc<Vec<Sheet>>,
    /// How often results have come in.
    arrivals: u64,
    /// By the arrivals, and the document's changes.
    findings: Derived<(u64, u64), Findings>,
    is_announced: bool,
    /// The fewest moves in which each level has been won here, by its place.
    scores: BTreeMap<usize, (Revision, usize)>,
}

impl Playtests {
    pub(super) fn for_another_document(self) -> Self {
        Self { findings: Derived::default(), scores: BTreeMap::new(), ..self }
    }

    pub(super) fn refresh(&mut self, document: &Document, jobs: &Jobs, outbox: &mut Outbox) {
        if self.sheets.is_empty() {
            return;
        }
        let key = (self.arrivals, document.changes());
        self.findings.follow(key, || {
            let (pack, sheets) = (document.pack().clone(), self.sheets.clone());
            jobs.run(Priority::Asked, move |_| Findings::new(&pack, &sheets))
        });
        if let Some(findings) = self.findings.status(&key).ready()
            && !std::mem::replace(&mut self.is_announced, true)
        {
            let testers = format!("There are results from {}", counted(self.sheets.len(), "tester"));
            match findings.note() {
                Some(note) => outbox.warn(format!("{testers}. {}", sentence(note))),
                None => outbox.tell(testers),
            }
        }
    }

    pub(super) fn note_win(&mut self, document: &Document, moves: usize) {
        let revision = Revision::of(document.board());
        if self.scores.get(&document.current()).is_none_or(|old| old.0 != revision || moves < old.1) {
            self.scores.insert(document.current(), (revision, moves));
        }
    }
}

impl Editor {
    /// Rises whenever testers' results come in, and is 0 while there are none.
    pub fn arrivals_of_results(&self) -> u64 {
        self.playtests.arrivals
    }

    pub fn findings(&self) -> Option<&Findings> {
        self.playtests.findings.status(&(self.playtests.arrivals, self.document.changes())).ready()
    }

    pub fn study(&self, level: usize) -> Option<&Study> {
        self.findings()?.studies.get(level)?.as_ref()
    }

    /// The fewest moves in which the level, as it now is, has been won here without help.
    pub fn score(&self, level: usize) -> Option<usize> {
        let (revision, moves) = self.playtests.scores.get(&level)?;
        (*revision == Revision::of(&self.document.pack().levels.get(level)?.board)).then_some(*moves)
    }

    pub(super) fn take_in_results(&mut self, sheets: Vec<Sheet>) {
        for sheet in sheets {
            sheet.file_in(Arc::make_mut(&mut self.playtests.sheets));
        }
        self.playtests.arrivals += 1;
        self.playtests.is_announced = false;
    }

    /// Plays back the try at `index` of the open level's.
    pub(super) fn watch_try(&mut self, index: usize) {
        let Some(chosen) = self.study(self.document.current()).and_then(|study| study.tries.get(index)) else { return };
        let input = |key: &Key| match *key {
            Key::Move(step) => PlayInput::Move(step),
            Key::Undo => PlayInput::Undo,
        };
        let script = chosen.attempt.keys.iter().map(input).collect();
        self.outbox.tell(format!("A try by tester {}", chosen.tester));
        self.stop_playing();
        if let Some(play) = self.start_playing() {
            play.perform(script);
        }
    }
}

//! Saving the open pack.

use std::path::PathBuf;

use super::disk::{self, Consent, Saved};
use super::{Departure, DiskJob, Files, Purpose, Question};
use crate::editor::Editor;
use crate::editor::document::StateId;

pub struct Saving {
    path: PathBuf,
    state: Option<StateId>,
    then: Option<Departure>,
}

impl Files {
    pub(super) fn ask_where_to_save(&mut self, then: Option<Departure>, editor: &Editor) {
        self.ask_for_path("Save as", Purpose::Save(then), editor);
    }

    /// Asks for a path if there is none, or if the last save to it is stuck.
    pub(super) fn save_in_place(&mut self, then: Option<Departure>, editor: &mut Editor) {
        match &self.source {
            Some(source) if source.is_pack && self.saving.is_none() => {
                self.save(source.path.clone(), Consent::None, then, editor)
            }
            _ => self.ask_where_to_save(then, editor),
        }
    }

    pub(super) fn save(
        &mut self,
        path: PathBuf,
        consent: Consent,
        then: Option<Departure>,
        editor: &mut Editor,
    ) {
        editor.finish_input();
        // Further typing must be a step of its own, or undoing it would pass the saved state by.
        editor.document.stop_describing();
        self.stop_reading(&path);
        let (pack, source) = (editor.document.pack().clone(), self.source.clone());
        let saving = Saving { path: path.clone(), state: editor.document.state(), then };
        self.saving = Some(DiskJob::start(saving, editor, move |control| {
            disk::save(&pack, &path, source.as_ref(), consent, control)
        }));
    }

    pub(super) fn collect_save(&mut self, editor: &mut Editor) {
        let Some(outcome) = self.saving.as_mut().and_then(|job| job.task.poll()) else { return };
        let Some(Saving { path, state, then }) = self.saving.take().map(|job| job.about) else {
            return;
        };
        match outcome {
            Ok(Ok(Saved { source, warnings })) => {
                self.questions.extend(Question::warnings("Saved, with a warning", &warnings));
                editor.outbox.tell(format!("Saved {}", source.path.display()));
                self.saved = state;
                self.set_source(Some(source), editor);
                if let Some(departure) = then {
                    self.depart_safely(departure, editor);
                }
            }
            Ok(Err(error)) => self.ask(Question::unsaved_because(error, path, then)),
            Err(crash) => self.ask(Question::error("Can't save", crash)),
        }
    }
}

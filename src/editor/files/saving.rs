//! Saving the open pack.

use std::path::PathBuf;

use super::chore::Chore;
use super::disk::{self, Consent, Saved};
use super::{Departure, Files, Purpose, Question};
use crate::editor::Editor;

impl Files {
    pub(super) fn ask_where_to_save(&mut self, then: Option<Departure>, editor: &Editor) {
        self.ask_for_path("Save as", Purpose::Save(then), editor);
    }

    /// Asks for a path if there is none, or if the last save to it is stuck.
    pub(super) fn save_in_place(&mut self, then: Option<Departure>, editor: &mut Editor) {
        match &self.source {
            Some(source) if source.is_pack && !self.chores.contains_key(&Chore::Save) => {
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
        let state = editor.document.state();
        self.start(Chore::Save, editor, move |control| {
            let outcome = disk::save(&pack, &path, source.as_ref(), consent, control);
            move |files, editor| match outcome {
                Ok(Saved { source, warnings }) => {
                    files.warn("Saved, with a warning", &warnings);
                    editor.outbox.tell(format!("Saved {}", source.path.display()));
                    files.saved = state;
                    files.set_source(Some(source), editor);
                    if let Some(departure) = then {
                        files.depart_safely(departure, editor);
                    }
                }
                Err(error) => files.ask(Question::unsaved_because(error, path, then)),
            }
        });
    }
}

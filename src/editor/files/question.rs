//! Everything that the editor may need to ask about a file, and what each answer means.

use std::path::PathBuf;

use super::disk::{SaveError, name_of};
use super::recovery::Find;
use super::recovery::{LockedFile, Orphan};
use super::{Departure, ExportOrder};
use crate::words::{counted, printable};

pub(super) enum Choice {
    Nothing,
    Save,
    SaveAs,
    Overwrite(PathBuf),
    ReplaceExport(ExportOrder, PathBuf),
    /// Carry out the departure, whatever it drops.
    Go,
    /// Carry out the departure, asking first if that would drop work.
    GoSafely,
    /// Delete the work that was offered for recovery.
    Discard,
    /// Rename a damaged recovery file, so that it is kept but no longer offered.
    SetAside(LockedFile),
}

pub struct Question {
    pub title: &'static str,
    pub text: String,
    /// The last is what Escape chooses, and loses nothing.
    choices: Vec<(&'static str, Choice)>,
    departure: Option<Departure>,
}

const CANCEL: (&str, Choice) = ("Cancel", Choice::Nothing);

impl Question {
    pub fn labels(&self) -> Vec<&'static str> {
        self.choices.iter().map(|choice| choice.0).collect()
    }

    /// The choice for Enter, which must lose nothing.
    pub fn safe_choice(&self) -> usize {
        let is_safe = |choice: &Choice| {
            matches!(choice, Choice::Nothing | Choice::Save | Choice::SaveAs | Choice::GoSafely)
        };
        self.choices.iter().position(|choice| is_safe(&choice.1)).unwrap_or(0)
    }

    pub(super) fn take(self, index: usize) -> Option<(Choice, Option<Departure>)> {
        Some((self.choices.into_iter().nth(index)?.1, self.departure))
    }

    pub(super) fn offers_recovery(&self) -> bool {
        matches!(self.departure, Some(Departure::Recover(_)))
    }

    pub(super) fn error(title: &'static str, text: String) -> Self {
        Self { title, text, choices: vec![("OK", Choice::Nothing)], departure: None }
    }

    pub(super) fn save_first(name: &str, departure: Departure) -> Self {
        Self {
            title: "Save your changes?",
            text: format!("{} has edits that aren't saved.", printable(name)),
            choices: vec![("Save", Choice::Save), ("Don't save", Choice::Go), CANCEL],
            departure: Some(departure),
        }
    }

    pub(super) fn changed_on_disk(name: &str, reload: Departure) -> Self {
        Self {
            title: "The file changed on the disk",
            text: format!(
                "Another program changed {name}, and you have unsaved edits. If you reload, Undo brings them back."
            ),
            choices: vec![("Reload", Choice::Go), ("Keep my edits", Choice::Nothing)],
            departure: Some(reload),
        }
    }

    pub(super) fn unsaved_because(
        error: SaveError,
        path: PathBuf,
        departure: Option<Departure>,
    ) -> Self {
        let name = name_of(&path);
        let (title, text, anyway) = match error {
            SaveError::Exists => {
                ("Replace the file?", format!("{name} already exists."), Some("Replace"))
            }
            SaveError::Changed => {
                let text = format!(
                    "Another program changed {name} after you opened it. Saving would overwrite its changes."
                );
                ("The file changed on the disk", text, Some("Overwrite"))
            }
            SaveError::HasComments => {
                let text = format!(
                    "{name} has comments or other text beside the pack. Saving doesn't keep them; a level's notes are kept."
                );
                ("Drop the comments?", text, Some("Save anyway"))
            }
            SaveError::IsImported => (
                "Can't save there",
                format!(
                    "{name} holds levels in another format. Save a pack under another name, or use Export."
                ),
                None,
            ),
            SaveError::Failed(error) => (
                "Can't save",
                format!(
                    "{}: {error}.\nYour edits are still here, and any old file is as it was.",
                    path.display()
                ),
                None,
            ),
        };
        let anyway = anyway.map(|label| (label, Choice::Overwrite(path)));
        Self {
            title,
            text,
            choices: anyway.into_iter().chain([("Save as…", Choice::SaveAs), CANCEL]).collect(),
            departure,
        }
    }

    pub(super) fn about(Find { file, contents }: Find) -> Self {
        let later = ("Later", Choice::Nothing);
        match contents {
            Ok((pack, header)) => {
                let name = header
                    .source
                    .as_ref()
                    .map_or("an untitled pack".into(), |source| name_of(&source.path));
                let levels = counted(pack.levels.len(), "level");
                Self {
                    title: "Recover unsaved work?",
                    text: format!("Bloxsmith stopped with unsaved edits to {name} ({levels})."),
                    choices: vec![
                        ("Recover", Choice::GoSafely),
                        ("Discard", Choice::Discard),
                        later,
                    ],
                    departure: Some(Departure::Recover(Box::new(Orphan { pack, header, file }))),
                }
            }
            Err(error) => {
                let text = format!(
                    "{error:#}.\nSet aside keeps it as {}, and stops asking.",
                    name_of(&file.path_aside())
                );
                let choices = vec![("Set aside", Choice::SetAside(file)), later];
                Self { title: "Can't recover", text, choices, departure: None }
            }
        }
    }

    pub(super) fn replace_export(error: &anyhow::Error, order: ExportOrder, path: PathBuf) -> Self {
        let choices = vec![("Replace", Choice::ReplaceExport(order, path)), CANCEL];
        Self {
            title: "Replace what is there?",
            text: format!("{error}."),
            choices,
            departure: None,
        }
    }
}

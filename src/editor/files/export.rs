//! Exports from the window, written from a snapshot of the pack.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::chore::Chore;
use super::{Consent, Files, Question, disk};
use crate::editor::Editor;
use crate::export::{Exists, Export, Rendered};
use crate::pack::PackPart;
use crate::solve::Control;
use crate::storage;

#[derive(Clone, Debug, PartialEq)]
pub struct ExportOrder {
    pub export: Export,
    pub levels: LevelChoice,
    pub destination: Destination,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LevelChoice {
    None,
    Current,
    /// Every level of the current level's puzzle.
    SamePuzzle,
    /// Those that are chosen in the list.
    Chosen,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    Clipboard,
    /// A file, or for several files a folder.
    Path,
    Zip,
}

impl LevelChoice {
    pub fn indexes(self, editor: &Editor) -> Vec<usize> {
        let levels = &editor.pack().levels;
        let has_same_puzzle =
            |&index: &usize| levels[index].board.puzzle() == editor.board().puzzle();
        match self {
            Self::None => Vec::new(),
            Self::Current => vec![editor.document().current()],
            Self::SamePuzzle => (0..levels.len()).filter(has_same_puzzle).collect(),
            Self::Chosen => editor.chosen_levels(),
            Self::All => (0..levels.len()).collect(),
        }
    }

    pub fn part_of(self, editor: &Editor) -> PackPart {
        PackPart { pack: editor.pack().clone(), indexes: self.indexes(editor) }
    }
}

impl ExportOrder {
    pub(super) fn suggested_name(&self, stem: &str) -> String {
        self.export.name(stem) + if self.destination == Destination::Zip { ".zip" } else { "" }
    }

    /// Gives where it went.
    fn write(
        &self,
        rendered: &mut Rendered,
        chosen: &Path,
        open_file: Option<&Path>,
        consent: Consent,
        control: &Control,
    ) -> Result<PathBuf> {
        let path = if self.destination == Destination::Zip {
            chosen.with_extension("zip")
        } else {
            chosen.into()
        };
        ensure!(control.check().is_ok(), "it was given up");
        for target in rendered.targets(&path) {
            let is_open_file = open_file.is_some_and(|open| storage::is_same_file(open, &target));
            ensure!(
                !is_open_file,
                "{} is the file that is open. Choose another name.",
                disk::name_of(&target)
            );
        }
        let may_replace = match consent {
            Consent::None => false,
            Consent::Replace => {
                rendered.targets(&path).iter().all(|target| target == chosen || !target.exists())
            }
            Consent::Anything => true,
        };
        rendered.write(&path, may_replace)?;
        Ok(path)
    }
}

impl Files {
    pub(super) fn start_export(
        &mut self,
        order: ExportOrder,
        path: PathBuf,
        consent: Consent,
        editor: &mut Editor,
    ) {
        if self.chores.contains_key(&Chore::Export) {
            editor
                .outbox
                .warn("The export before this one was still running, and has been given up");
        }
        let part = order.levels.part_of(editor);
        let open_file = self.source.as_ref().map(|source| source.path.clone());
        self.start(Chore::Export, editor, move |control| {
            let outcome = order.export.render(&part.pack, &part.levels(), control).and_then(
                |mut rendered| {
                    if order.destination == Destination::Clipboard {
                        return Ok((
                            "Copied".into(),
                            Some(String::from_utf8(rendered.to_bytes()?)?),
                            rendered,
                        ));
                    }
                    let written = order.write(
                        &mut rendered,
                        &path,
                        open_file.as_deref(),
                        consent,
                        control,
                    )?;
                    Ok((format!("Wrote {}:", written.display()), None, rendered))
                },
            );
            move |files, editor| match outcome {
                Ok((verb, copied_text, rendered)) => {
                    editor.outbox.tell(format!("{verb} {}", rendered.summary));
                    editor.outbox.copied_text = copied_text;
                    files.warn("Exported, with a warning", &rendered.warnings);
                }
                Err(error) if error.is::<Exists>() => {
                    files.ask(Question::replace_export(&error, order, path))
                }
                Err(error) => files.ask(Question::error("Can't export", format!("{error:#}"))),
            }
        });
    }
}

//! Exports from the window, written from a snapshot of the pack.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::{Consent, DiskJob, Files, Question, disk};
use crate::editor::Editor;
use crate::export::{Exists, Export};
use crate::pack::{Numbered, Pack};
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

pub struct Exported {
    summary: String,
    warnings: Vec<String>,
    copied_text: Option<String>,
}

/// A snapshot of the pack, for a job that works on some of its levels.
pub struct PackPart {
    pub pack: Pack,
    indexes: Vec<usize>,
}

impl PackPart {
    pub fn levels(&self) -> Vec<Numbered<'_>> {
        self.indexes.iter().map(|&index| self.pack.at(index)).collect()
    }
}

impl LevelChoice {
    pub fn indexes(self, editor: &Editor) -> Vec<usize> {
        let levels = &editor.document().pack().levels;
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
        PackPart { pack: editor.document().pack().clone(), indexes: self.indexes(editor) }
    }
}

impl ExportOrder {
    pub(super) fn suggested_name(&self, stem: &str) -> String {
        self.export.name(stem) + if self.destination == Destination::Zip { ".zip" } else { "" }
    }

    fn carry_out(
        self,
        part: &PackPart,
        chosen: &Path,
        open_file: Option<&Path>,
        consent: Consent,
        control: &Control,
    ) -> Result<Exported> {
        let mut rendered = self.export.render(&part.pack, &part.levels(), control)?;
        let path = match self.destination {
            Destination::Clipboard => {
                let copied_text = Some(String::from_utf8(rendered.to_bytes()?)?);
                return Ok(Exported {
                    summary: format!("Copied {}", rendered.summary),
                    warnings: rendered.warnings,
                    copied_text,
                });
            }
            Destination::Path => chosen.to_owned(),
            Destination::Zip => chosen.with_extension("zip"),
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
        let summary = format!("Wrote {}: {}", path.display(), rendered.summary);
        Ok(Exported { summary, warnings: rendered.warnings, copied_text: None })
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
        if self.exporting.is_some() {
            editor
                .outbox
                .warn("The export before this one was still running, and has been given up");
        }
        let part = order.levels.part_of(editor);
        let open_file = self.source.as_ref().map(|source| source.path.clone());
        self.exporting =
            Some(DiskJob::start((order.clone(), path.clone()), editor, move |control| {
                order.carry_out(&part, &path, open_file.as_deref(), consent, control)
            }));
    }

    pub(super) fn collect_export(&mut self, editor: &mut Editor) {
        let Some(outcome) = self.exporting.as_mut().and_then(|job| job.task.poll()) else { return };
        let Some((order, path)) = self.exporting.take().map(|job| job.about) else { return };
        match outcome.unwrap_or_else(|crash| Err(anyhow!(crash))) {
            Ok(exported) => {
                editor.outbox.tell(exported.summary);
                editor.outbox.copied_text = exported.copied_text;
                self.questions
                    .extend(Question::warnings("Exported, with a warning", &exported.warnings));
            }
            Err(error) if error.is::<Exists>() => {
                self.ask(Question::replace_export(&error, order, path))
            }
            Err(error) => self.ask(Question::error("Can't export", format!("{error:#}"))),
        }
    }
}

//! What the window can export, written from a snapshot of the pack.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{Files, Question, disk};
use crate::contest::{self, Exists, Layout, TestSet};
use crate::editor::Editor;
use crate::format::judge;
use crate::pack::{Numbered, Pack};
use crate::picture::{self, Style};
use crate::puzzle::Puzzle;
use crate::solve::{Answer, Control, Solver};
use crate::storage;
use crate::words::counted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Export {
    /// The current level, or every level of its puzzle. A file gets its expected output beside it.
    Judge {
        whole_pack: bool,
    },
    CopyInput {
        whole_pack: bool,
    },
    CopyOutput {
        whole_pack: bool,
    },
    Picture {
        png: bool,
        solution: bool,
        dark: bool,
    },
    TestSet {
        puzzle: Puzzle,
        seed: u64,
        with_pack: bool,
        layout: Layout,
        zip: bool,
    },
}

#[derive(Default)]
pub struct Exported {
    pub summary: String,
    pub warnings: Vec<String>,
    pub clipboard: Option<String>,
}

impl Export {
    /// How the suggested name ends, unless it goes to the clipboard.
    pub(super) fn suffix(self) -> Option<&'static str> {
        Some(match self {
            Self::CopyInput { .. } | Self::CopyOutput { .. } => return None,
            Self::Judge { .. } => ".in",
            Self::Picture { png, .. } => {
                if png {
                    ".png"
                } else {
                    ".svg"
                }
            }
            Self::TestSet { zip, .. } => {
                if zip {
                    "-tests.zip"
                } else {
                    "-tests"
                }
            }
        })
    }

    /// The levels that judge input would hold.
    pub fn levels(pack: &Pack, current: usize, whole_pack: bool) -> Vec<Numbered<'_>> {
        let puzzle = pack.levels[current].board.puzzle();
        let is_chosen = |level: &Numbered| level.index == current || whole_pack && level.level.board.puzzle() == puzzle;
        pack.numbered().filter(is_chosen).collect()
    }

    fn write(self, pack: &Pack, current: usize, path: &Path, force: bool, control: &Control) -> Result<Exported> {
        let wrote = |what: String| Exported { summary: format!("Wrote {what}"), ..Exported::default() };
        let copied = |what: &str, text| Exported {
            summary: format!("Copied {what}"),
            clipboard: Some(text),
            warnings: Vec::new(),
        };
        match self {
            Self::Judge { whole_pack } => {
                let levels = Self::levels(pack, current, whole_pack);
                let (input, beside) = (judge::write(&levels)?, path.with_extension("out"));
                ensure!(
                    beside != path,
                    "the expected output goes in a file that ends in .out, so the input needs another name"
                );
                write_files(
                    &[(path, input.text.as_bytes()), (&beside, expected_output(&levels, control)?.as_bytes())],
                    force,
                )?;
                Ok(Exported {
                    warnings: input.warnings,
                    ..wrote(format!("{} and {}", path.display(), disk::name_of(&beside)))
                })
            }
            Self::CopyInput { whole_pack } => {
                let levels = Self::levels(pack, current, whole_pack);
                let input = judge::write(&levels)?;
                Ok(Exported {
                    warnings: input.warnings,
                    ..copied(&format!("{} as judge input", counted(levels.len(), "level")), input.text)
                })
            }
            Self::CopyOutput { whole_pack } => {
                Ok(copied("the expected output", expected_output(&Self::levels(pack, current, whole_pack), control)?))
            }
            Self::Picture { png, solution, dark } => {
                let level = pack.at(current);
                let verdict = solution.then(|| Solver::default().solve(&level.level.board, control));
                let style = Style { dark, solution: verdict.as_ref().and_then(|verdict| verdict.solution()) };
                let bytes = if png { picture::png(level, style)? } else { picture::svg(level, style)?.into_bytes() };
                write_files(&[(path, &bytes)], force)?;
                Ok(wrote(path.display().to_string()))
            }
            Self::TestSet { puzzle, seed, with_pack, layout, zip } => {
                let own: Vec<_> = pack.numbered().filter(|_| with_pack).collect();
                let set = TestSet::generate(puzzle, seed, &own, control)?;
                let path = if zip { path.with_extension("zip") } else { path.into() };
                let stray =
                    contest::write(&path, &set.entries(layout, if with_pack { pack.title() } else { "" }), force)?;
                let what = format!("{}: {}, which catch {}", path.display(), set.summary(), set.strength.summary());
                Ok(Exported { warnings: stray.into_iter().collect(), ..wrote(what) })
            }
        }
    }
}

impl Files {
    pub(super) fn start_export(&mut self, export: Export, path: PathBuf, force: bool, editor: &Editor) {
        let (pack, current, target) = (editor.document.pack().clone(), editor.document.current(), path.clone());
        let open_file = self.origin.as_ref().map(|origin| origin.path.clone());
        let task = editor.runner().run(move |control| {
            let is_open_file = open_file.is_some_and(|open| disk::is_same_file(&open, &target));
            ensure!(!is_open_file, "{} is the file that is open. Choose another name.", disk::name_of(&target));
            export.write(&pack, current, &target, force, control)
        });
        self.export = Some((export, path, task));
    }

    pub(super) fn collect_export(&mut self, editor: &mut Editor) {
        let Some(result) = self.export.as_mut().and_then(|export| export.2.poll()) else { return };
        let Some((export, path, _)) = self.export.take() else { return };
        match result.unwrap_or_else(|crash| Err(anyhow::anyhow!(crash))) {
            Ok(exported) => {
                editor.tell(exported.summary);
                editor.outbox.clipboard = exported.clipboard;
                self.questions.extend(Question::warnings("Exported, with a warning", &exported.warnings));
            }
            Err(error) if error.is::<Exists>() => self.ask(Question::replace_export(&error, export, path)),
            Err(error) => self.ask(Question::error("Can't export", format!("{error:#}"))),
        }
    }
}

fn expected_output(levels: &[Numbered], control: &Control) -> Result<String> {
    let mut solver = Solver::default();
    let line = |level: &Numbered| match solver.answer(&level.level.board, control) {
        answer @ (Answer::Moves(_) | Answer::Impossible) => Ok(format!("{answer}\n")),
        other => bail!("{} has no answer to expect: it is {other}", level.mention()),
    };
    levels.iter().map(line).collect()
}

fn write_files(files: &[(&Path, &[u8])], force: bool) -> Result<()> {
    if let Some((path, _)) = files.iter().find(|(path, _)| !force && path.exists()) {
        return Err(Exists(path.into()).into());
    }
    storage::write_all(files).with_context(|| format!("can't write {}", files[0].0.display()))
}

//! The one list of what levels can be written as. The command line and the window both go through it.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::contest::{self, Entry, Exists, Layout, TestSet};
use crate::format::judge;
use crate::pack::{Numbered, Pack};
use crate::picture::{self, Style};
use crate::puzzle::Puzzle;
use crate::solve::{Answer, Control, Solver};
use crate::storage;
use crate::words::counted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Export {
    Ron,
    JudgeInput,
    ExpectedOutput,
    /// Judge input, and its expected output in a file beside it.
    JudgeFiles,
    Picture {
        format: PictureFormat,
        with_solution: bool,
        is_dark: bool,
    },
    TestSet {
        puzzle: Puzzle,
        seed: u64,
        layout: Layout,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PictureFormat {
    Png,
    Svg,
}

/// An export that is ready to be written.
pub struct Rendered {
    content: Content,
    /// What it holds, for a message.
    pub summary: String,
    pub warnings: Vec<String>,
}

enum Content {
    File(Vec<u8>),
    InputAndOutput(String, String),
    /// A zip or a folder, as the path says.
    Entries(Vec<Entry>),
}

impl Export {
    /// How a name for it usually ends.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Ron => ".ron",
            Self::JudgeInput | Self::JudgeFiles => ".in",
            Self::ExpectedOutput => ".out",
            Self::Picture { format: PictureFormat::Png, .. } => ".png",
            Self::Picture { format: PictureFormat::Svg, .. } => ".svg",
            Self::TestSet { .. } => "-tests",
        }
    }

    /// `levels` are from `pack`. An error is a refusal, which says what can't be written and why.
    pub fn render(self, pack: &Pack, levels: &[Numbered], control: &Control) -> Result<Rendered> {
        let count = counted(levels.len(), "level");
        let mut warnings = Vec::new();
        let (content, summary) = match self {
            Self::Ron => (Content::File(ron_text(pack, levels)?.into()), count),
            Self::JudgeInput => {
                (Content::File(judge_input(levels, &mut warnings)?.into()), format!("{count} as judge input"))
            }
            Self::ExpectedOutput => {
                (Content::File(expected_output(levels, control)?.into()), "the expected output".into())
            }
            Self::JudgeFiles => (
                Content::InputAndOutput(judge_input(levels, &mut warnings)?, expected_output(levels, control)?),
                format!("{count} as judge input, with the expected output beside it"),
            ),
            Self::Picture { format, with_solution, is_dark } => {
                let &[level] = levels else {
                    bail!("a picture shows one level, but there are {count}; pick one with --level")
                };
                let verdict = with_solution.then(|| Solver::default().solve(&level.level.board, control));
                if let Some(verdict) = &verdict
                    && verdict.solution().is_none()
                {
                    warnings.push(format!("{} has no solution to draw: it is {verdict}", level.mention()));
                }
                let style = Style { dark: is_dark, solution: verdict.as_ref().and_then(|verdict| verdict.solution()) };
                let bytes = match format {
                    PictureFormat::Png => picture::png(level, style)?,
                    PictureFormat::Svg => picture::svg(level, style)?.into(),
                };
                (Content::File(bytes), "a picture".into())
            }
            Self::TestSet { puzzle, seed, layout } => {
                let set = TestSet::generate(puzzle, seed, levels, control)?;
                let source = if levels.is_empty() { "" } else { pack.title() };
                let summary = format!("{}, which catch {}", set.summary(), set.strength.summary());
                (Content::Entries(set.entries(layout, source)), summary)
            }
        };
        Ok(Rendered { content, summary, warnings })
    }
}

impl Rendered {
    /// For standard output or the clipboard. Several files come as a zip.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        match &self.content {
            Content::File(bytes) => Ok(bytes.clone()),
            Content::InputAndOutput(..) => bail!("the input and its expected output need a file each"),
            Content::Entries(entries) => contest::zipped(entries),
        }
    }

    /// Writes all of it or nothing, and may add a warning. Unless it `may_replace`, a file in the way is [`Exists`].
    pub fn write(&mut self, path: &Path, may_replace: bool) -> Result<()> {
        match &self.content {
            Content::File(bytes) => write_files(&[(path, bytes)], may_replace),
            Content::InputAndOutput(input, output) => {
                let beside = path.with_extension("out");
                ensure!(
                    beside != path,
                    "the expected output goes in a file that ends in .out, so the input needs another name"
                );
                write_files(&[(path, input.as_bytes()), (&beside, output.as_bytes())], may_replace)
            }
            Content::Entries(entries) => {
                self.warnings.extend(contest::write(path, entries, may_replace)?);
                Ok(())
            }
        }
    }
}

fn ron_text(pack: &Pack, levels: &[Numbered]) -> Result<String> {
    let levels = levels.iter().map(|level| level.level.clone()).collect();
    let text = Pack { about: pack.about.clone(), levels }.to_ron();
    storage::check_size(text.len() as u64).context("as RON, the pack couldn't be opened again")?;
    Ok(text)
}

fn judge_input(levels: &[Numbered], warnings: &mut Vec<String>) -> Result<String> {
    let input = judge::write(levels)?;
    warnings.extend(input.warnings);
    Ok(input.text)
}

fn expected_output(levels: &[Numbered], control: &Control) -> Result<String> {
    let (mut solver, mut text) = (Solver::default(), String::new());
    for level in levels {
        match solver.answer(&level.level.board, control) {
            answer @ (Answer::Moves(_) | Answer::Impossible) => text += &format!("{answer}\n"),
            other => bail!("{} has no answer to expect: it is {other}", level.mention()),
        }
    }
    Ok(text)
}

fn write_files(files: &[(&Path, &[u8])], may_replace: bool) -> Result<()> {
    if let Some((path, _)) = files.iter().find(|(path, _)| !may_replace && path.exists()) {
        return Err(Exists(path.into()).into());
    }
    let written = match files {
        [(path, bytes)] => storage::write(path, bytes),
        several => storage::write_all(several),
    };
    written.with_context(|| format!("can't write {}", files[0].0.display()))
}

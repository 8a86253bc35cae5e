//! The one list of what levels can be written as. The command line and the window both go through it.

mod bundle;
mod handout;
mod handout_layout;
mod pictures;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

pub use bundle::Exists;
use bundle::NamedFile;

use crate::contest::{PackageLayout, Packaging, TestSet};
use crate::format::foreign::{self, Legend};
use crate::format::json::Purpose;
use crate::format::{PackSyntax, json, judge};
use crate::language::Language;
use crate::pack::{Numbered, Pack};
use crate::page;
use crate::picture::PictureStyle;
use crate::puzzle::Puzzle;
use crate::solve::{Answer, Control, Solver, Verdict};
use crate::storage;
use crate::words::counted;

#[derive(Clone, Debug, PartialEq)]
pub enum Export {
    /// A public pack leaves out what is the designer's own.
    Pack {
        syntax: PackSyntax,
        is_public: bool,
    },
    /// JSON with no answers, for levels that still lack their wiring.
    UnsolvedJson {
        is_public: bool,
    },
    /// A web page that plays the levels. With no language, it follows the player's browser.
    Page(Option<Language>),
    /// A web page to print.
    Handout(Language),
    JudgeInput,
    ExpectedOutput,
    /// Judge input, and its expected output in a file beside it.
    JudgeFiles,
    /// One board in another game's alphabet.
    Grid(Legend),
    /// One picture, however many levels there are.
    Picture(PictureStyle),
    /// A folder or a zip with a picture of each level.
    Pictures(PictureStyle),
    TestSet {
        puzzle: Puzzle,
        seed: u64,
        packaging: Packaging,
    },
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
    /// A zip or a folder, as the path says. In a zip, their names begin with this.
    Entries(String, Vec<NamedFile>),
}

impl Export {
    /// What a game ships with.
    pub const GAME_JSON: Self = Self::Pack { syntax: PackSyntax::Json, is_public: true };

    /// A name for it, if the pack's own is `stem`.
    pub fn name(&self, stem: &str) -> String {
        match self {
            Self::TestSet { puzzle, packaging, .. } if packaging.layout == PackageLayout::Icpc => {
                let short_name = stem.to_lowercase().replace(|c| !is_short_name_character(c), "");
                if short_name.is_empty() { puzzle.key().into() } else { short_name }
            }
            Self::Handout(_) => format!("{stem}-handout.html"),
            _ => format!("{stem}{}", self.suffix()),
        }
    }

    /// `None` for a folder.
    pub fn extension(&self) -> Option<&'static str> {
        self.suffix().strip_prefix('.')
    }

    fn suffix(&self) -> &'static str {
        match self {
            Self::Pack { syntax: PackSyntax::Ron, .. } => ".ron",
            Self::JudgeInput | Self::JudgeFiles => ".in",
            Self::ExpectedOutput => ".out",
            Self::Grid(_) => ".txt",
            Self::Pack { syntax: PackSyntax::Json, .. } | Self::UnsolvedJson { .. } => ".json",
            Self::Page(_) | Self::Handout(_) => ".html",
            Self::Picture(style) => style.suffix(),
            Self::Pictures(_) => "-pictures",
            Self::TestSet { .. } => "-tests",
        }
    }

    /// `levels` are from `pack`. An error is a refusal, which says what can't be written and why.
    pub fn render(&self, pack: &Pack, levels: &[Numbered], control: &Control) -> Result<Rendered> {
        let count = counted(levels.len(), "level");
        let mut warnings = Vec::new();
        let (content, summary) = match *self {
            Self::Pack { syntax, is_public } => {
                let (text, undecided) =
                    pack_text(&part_of(pack, levels, is_public), syntax, Purpose::Export, control);
                if let Some(&index) = undecided.first() {
                    bail!(
                        "{} has no answer to give an engine: the search ran out of budget; raise that, or leave the level out",
                        levels[index].mention()
                    );
                }
                storage::check_size(text.len() as u64)
                    .context("the pack couldn't be opened again")?;
                (
                    Content::File(text.into()),
                    format!("{count} as {}", syntax.extension().to_uppercase()),
                )
            }
            Self::UnsolvedJson { is_public } => {
                let verdicts = vec![Verdict::Unknown; levels.len()];
                let text =
                    json::write(&part_of(pack, levels, is_public), &verdicts, Purpose::Export);
                (Content::File(text.into()), format!("{count} as JSON"))
            }
            Self::Page(language) => {
                let html = page::html(&pack.about, levels, language, control, &mut warnings)?;
                (Content::File(html.into()), format!("a page that plays {count}"))
            }
            Self::Handout(language) => {
                let html = handout::html(&pack.about, levels, language, control, &mut warnings)?;
                (Content::File(html.into()), format!("a handout of {count}"))
            }
            Self::JudgeInput => (
                Content::File(judge_input(levels, &mut warnings)?.into()),
                format!("{count} as judge input"),
            ),
            Self::ExpectedOutput => (
                Content::File(expected_output(levels, control)?.into()),
                "the expected output".into(),
            ),
            Self::JudgeFiles => (
                Content::InputAndOutput(
                    judge_input(levels, &mut warnings)?,
                    expected_output(levels, control)?,
                ),
                format!("{count} as judge input, with the expected output beside it"),
            ),
            Self::Grid(ref legend) => {
                let &[level] = levels else {
                    bail!("a grid holds one level, but there are {count}; pick one with --level")
                };
                (
                    Content::File(foreign::write(level, legend, &mut warnings)?.into()),
                    "the level as a grid".into(),
                )
            }
            Self::Picture(style) => (
                Content::File(style.draw(pack.title(), levels, control, &mut warnings)?),
                "a picture".into(),
            ),
            Self::Pictures(style) => {
                let (digits, mut entries) = (pack.levels.len().to_string().len(), Vec::new());
                for &level in levels {
                    let name = format!("{:0digits$}{}", level.index + 1, style.suffix());
                    entries.push((name, style.draw("", &[level], control, &mut warnings)?));
                }
                (Content::Entries(String::new(), entries), counted(levels.len(), "picture"))
            }
            Self::TestSet { puzzle, seed, packaging } => {
                let mut set = TestSet::generate(puzzle, seed, levels, control)?;
                let mut folder = String::new();
                if packaging.layout == PackageLayout::Hydro {
                    folder = format!("{}/", puzzle.key());
                    warnings.extend(set.pack_for_hydro(packaging.time_limit)?);
                }
                let source = if levels.is_empty() { "" } else { pack.title() };
                let summary = format!("{}, which catch {}", set.summary(), set.strength.summary());
                (Content::Entries(folder, set.entries(packaging, source)?), summary)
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
            Content::InputAndOutput(..) => {
                bail!("the input and its expected output need a file each")
            }
            Content::Entries(folder, entries) => bundle::zipped(folder, entries),
        }
    }

    /// Every file that writing to `path` would make or replace.
    pub fn targets(&self, path: &Path) -> Vec<PathBuf> {
        match &self.content {
            Content::File(_) => vec![path.into()],
            Content::InputAndOutput(..) => vec![path.into(), path.with_extension("out")],
            Content::Entries(_, entries) => bundle::targets(path, entries),
        }
    }

    /// Whether it is one file, of exactly these bytes.
    pub fn is_same_as(&self, bytes: &[u8]) -> bool {
        matches!(&self.content, Content::File(own) if own == bytes)
    }

    /// Writes all of it or nothing, and may add a warning. Unless it `may_replace`, a file in the way is [`Exists`].
    pub fn write(&mut self, path: &Path, may_replace: bool) -> Result<()> {
        match &self.content {
            Content::File(bytes) => bundle::write_files(&[(path, bytes)], may_replace),
            Content::InputAndOutput(input, output) => {
                let beside = path.with_extension("out");
                ensure!(
                    beside != path,
                    "the expected output goes in a file that ends in .out, so the input needs another name"
                );
                bundle::write_files(
                    &[(path, input.as_bytes()), (&beside, output.as_bytes())],
                    may_replace,
                )
            }
            _ if bundle::is_zip(path) => {
                bundle::write_files(&[(path, &self.to_bytes()?)], may_replace)
            }
            Content::Entries(_, entries) => {
                self.warnings.extend(bundle::write_folder(path, entries, may_replace)?);
                Ok(())
            }
        }
    }
}

/// An ICPC package's name is its problem's short name, which has only these.
pub fn is_short_name_character(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit()
}

fn part_of(pack: &Pack, levels: &[Numbered], is_public: bool) -> Pack {
    let levels = levels.iter().map(|level| level.level.clone()).collect();
    let part = Pack { about: pack.about.clone(), levels, playtests: pack.playtests.clone() };
    if is_public { part.public() } else { part }
}

/// JSON holds each level's solution. Also gives the levels for which the budget ran out before one was found.
pub fn pack_text(
    pack: &Pack,
    syntax: PackSyntax,
    purpose: Purpose,
    control: &Control,
) -> (String, Vec<usize>) {
    match syntax {
        PackSyntax::Ron => (pack.to_ron(), Vec::new()),
        PackSyntax::Json => {
            let mut solver = Solver::default();
            let verdicts: Vec<_> =
                pack.levels.iter().map(|level| solver.solve_level(level, control)).collect();
            let undecided =
                (0..verdicts.len()).filter(|&index| verdicts[index] == Verdict::Unknown).collect();
            (json::write(pack, &verdicts, purpose), undecided)
        }
    }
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

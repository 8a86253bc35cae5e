//! `bloxsmith convert`

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use super::input::{Input, Limit, Pick};
use super::{Outcome, output};
use crate::export::{Export, Rendered};
use crate::format::{self, PackSyntax};
use crate::language::Language;
use crate::pack::{Numbered, Pack};
use crate::picture::{PictureFormat, PictureStyle};
use crate::puzzle::Puzzle;
use crate::storage;
use crate::words::{counted, listed};

/// Write levels in another format
///
/// Judge input drops names and gains a border of holes where it lacks one. html is a page that plays the pack, and
/// handout one to print. If the
/// request is refused, OUT is left as it was. An earlier export is replaced, but IN itself or a
/// designer's pack only with --force. JSON counts as an export if it is marked "exported": true.
#[derive(clap::Args)]
pub struct Arguments {
    /// A pack or judge input
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// The file to write
    #[arg(value_name = "OUT")]
    output: PathBuf,

    /// The format to write [default: from OUT's extension, where .in and .txt are judge, and .out is output]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Target>,

    /// Keep only this puzzle's levels
    #[arg(long)]
    puzzle: Option<Puzzle>,

    /// Leave the designer's notes, drafts and playtests out of a pack
    #[arg(long)]
    public: bool,
    /// The language of a handout or a page [default: English, and for a page the browser's]
    #[arg(long)]
    language: Option<Language>,
    /// Replace OUT even if it is IN or a pack
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    style: PictureStyle,
    /// Draw all the levels side by side in one picture
    #[arg(long)]
    sheet: bool,
    /// Draw a picture of each level, into the folder or the .zip that OUT names
    #[arg(long, conflicts_with = "sheet")]
    each: bool,
    #[command(flatten)]
    pick: Pick,
    #[command(flatten)]
    limit: Limit,
}

impl Arguments {
    fn picture(&self, format: PictureFormat, levels: usize) -> Result<Export> {
        ensure!(
            levels == 1 || self.sheet || self.each,
            "a picture shows one level, but there are {}; pick one with --level, or use --sheet or --each",
            counted(levels, "level")
        );
        let style = PictureStyle { format, ..self.style };
        Ok(if self.each { Export::Pictures(style) } else { Export::Picture(style) })
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Ron,
    Json,
    Html,
    /// The rules, the levels and their answers, as HTML to print
    Handout,
    Judge,
    /// The answers that a judge expects
    Output,
    /// One board, in the alphabet of --legend
    Grid,
    Svg,
    Png,
}

impl Target {
    fn of(path: &Path) -> Result<Self> {
        Ok(
            match path
                .extension()
                .map(|extension| extension.to_string_lossy().to_lowercase())
                .as_deref()
            {
                Some("ron") => Self::Ron,
                Some("json") => Self::Json,
                Some("html" | "htm") => Self::Html,
                Some("in" | "txt") => Self::Judge,
                Some("out" | "ans") => Self::Output,
                Some("svg") => Self::Svg,
                Some("png") => Self::Png,
                _ => bail!(
                    "can't tell a format from the name {}; choose one with --to",
                    path.display()
                ),
            },
        )
    }
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let target = arguments.to.map_or_else(|| Target::of(&arguments.output), Ok)?;
    let read =
        if matches!(target, Target::Grid) { Input::read_plainly_first } else { Input::read_boards };
    let input = read(&arguments.input, &arguments.pick)?;
    let asks_for_drawing =
        arguments.style != PictureStyle::default() || arguments.sheet || arguments.each;
    if asks_for_drawing && !matches!(target, Target::Svg | Target::Png) {
        output::warn("--solution, --dark and the other options for drawing only affect pictures");
    }
    if matches!(target, Target::Output | Target::Handout) || arguments.style.with_solution {
        input.check_wired()?;
    }
    if let Some(doubt) = &input.doubt {
        output::warn(format!("{}: its verdicts mean nothing yet, since {doubt}", input.name));
    }
    let mut levels = input.levels();
    if let Some(puzzle) = arguments.puzzle {
        levels.retain(|level| level.level.board.puzzle() == puzzle);
        ensure!(
            !levels.is_empty(),
            "{}: there is no {} level to convert",
            input.name,
            puzzle.name()
        );
    }
    let picture = |format| arguments.picture(format, levels.len()).context(input.name.clone());
    let export = match target {
        Target::Ron => Export::Pack { syntax: PackSyntax::Ron, is_public: arguments.public },
        Target::Json if input.doubt.is_some() => {
            Export::UnsolvedJson { is_public: arguments.public }
        }
        Target::Json => Export::Pack { syntax: PackSyntax::Json, is_public: arguments.public },
        Target::Html => Export::Page(arguments.language),
        Target::Handout => Export::Handout(arguments.language.unwrap_or_default()),
        Target::Judge => Export::JudgeInput,
        Target::Output => Export::ExpectedOutput,
        Target::Grid => Export::Grid(
            arguments.pick.legend.clone().context("--to grid needs the symbols in --legend")?,
        ),
        Target::Svg => picture(PictureFormat::Svg)?,
        Target::Png => picture(PictureFormat::Png)?,
    };
    let mut rendered = export
        .render(&input.pack, &levels, &arguments.limit.control())
        .context(input.name.clone())?;
    if !arguments.force && !output::is_standard(&arguments.output) {
        for target in rendered.targets(&arguments.output).iter().filter(|target| target.is_file()) {
            if let Some(what) = work_lost_in(target, &rendered, &arguments.input)? {
                bail!(
                    "{} is {what}; choose another name, or replace it with --force",
                    target.display()
                );
            }
        }
    }
    output::deliver(&mut rendered, &arguments.output, true)?;
    if matches!(target, Target::Ron | Target::Json) && !arguments.public {
        tell_of_private_text(&input.pack, &levels);
    }
    Ok(Outcome::Fine)
}

fn tell_of_private_text(pack: &Pack, levels: &[Numbered]) {
    let has_notes =
        !pack.about.notes.is_empty() || levels.iter().any(|at| !at.level.notes().is_empty());
    let has_drafts = levels.iter().any(|at| !at.level.drafts.is_empty());
    let kinds =
        [("notes", has_notes), ("drafts", has_drafts), ("playtests", !pack.playtests.is_empty())];
    let held = Vec::from_iter(kinds.into_iter().filter(|kind| kind.1).map(|kind| kind.0));
    if !held.is_empty() {
        output::note(format!(
            "the pack's private {} went along; --public leaves them out",
            listed(&held)
        ));
    }
}

/// What `target` is, if it is someone's work rather than an earlier export, and would be changed.
fn work_lost_in(target: &Path, rendered: &Rendered, source: &Path) -> Result<Option<&'static str>> {
    let old = match storage::read(target) {
        Ok(old) => old,
        // Too large to be a pack, or to have been read.
        Err(error) if error.kind() == ErrorKind::FileTooLarge => return Ok(None),
        Err(error) => {
            bail!("can't tell what {} holds: {error}; replace it with --force", target.display())
        }
    };
    if rendered.is_same_as(&old) {
        return Ok(None);
    }
    let is_input = if output::is_standard(source) {
        Handle::stdin().is_ok_and(|stdin| Handle::from_path(target).is_ok_and(|file| file == stdin))
    } else {
        storage::is_same_file(source, target)
    };
    let text = format::text_of(&old).unwrap_or_default();
    Ok(match PackSyntax::of(&text) {
        _ if is_input => Some("the file that is being converted"),
        Some(PackSyntax::Json) if format::json::is_export(&text) => None,
        Some(_) => Some("a pack"),
        None => None,
    })
}

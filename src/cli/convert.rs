//! `bloxsmith convert`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::input::{Input, Limit, Pick};
use super::{Outcome, output};
use crate::export::{Export, PictureFormat};
use crate::puzzle::Puzzle;

/// Write levels in another format
///
/// Judge input drops names and gains a border of holes where it lacks one. A picture shows one level. If the request is
/// refused, OUT is left as it was.
#[derive(clap::Args)]
pub struct Arguments {
    /// A pack or judge input
    #[arg(value_name = "IN")]
    input: PathBuf,

    /// The file to write
    #[arg(value_name = "OUT")]
    output: PathBuf,

    /// The format to write [default: from OUT's extension, where .in and .txt are judge]
    #[arg(long, value_name = "FORMAT")]
    to: Option<Target>,

    /// Keep only this puzzle's levels
    #[arg(long)]
    puzzle: Option<Puzzle>,

    /// Draw the shortest solution in a picture
    #[arg(long)]
    solution: bool,

    /// Draw a picture on a dark background
    #[arg(long)]
    dark: bool,

    #[command(flatten)]
    pick: Pick,

    #[command(flatten)]
    limit: Limit,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    Ron,
    Judge,
    Svg,
    Png,
}

impl Target {
    fn of(path: &Path) -> Result<Self> {
        Ok(match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("ron") => Self::Ron,
            Some("in" | "txt") => Self::Judge,
            Some("svg") => Self::Svg,
            Some("png") => Self::Png,
            _ => bail!("can't tell a format from the name {}; choose one with --to", path.display()),
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let target = arguments.to.map_or_else(|| Target::of(&arguments.output), Ok)?;
    let input = Input::read(&arguments.input, &arguments.pick)?;
    if matches!(target, Target::Ron | Target::Judge) && (arguments.solution || arguments.dark) {
        output::warn("--solution and --dark only affect pictures");
    }
    let mut levels = input.levels();
    if let Some(puzzle) = arguments.puzzle {
        levels.retain(|level| level.level.board.puzzle() == puzzle);
        ensure!(!levels.is_empty(), "{}: there is no {} level to convert", input.name, puzzle.name());
    }
    let picture = |format| Export::Picture { format, with_solution: arguments.solution, is_dark: arguments.dark };
    let export = match target {
        Target::Ron => Export::Ron,
        Target::Judge => Export::JudgeInput,
        Target::Svg => picture(PictureFormat::Svg),
        Target::Png => picture(PictureFormat::Png),
    };
    let mut rendered = export.render(&input.pack, &levels, &arguments.limit.control()).context(input.name.clone())?;
    output::deliver(&mut rendered, &arguments.output, true)?;
    Ok(Outcome::Fine)
}

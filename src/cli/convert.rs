//! `bloxsmith convert`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::input::{Input, Limit, Pick};
use super::{Outcome, output};
use crate::format::judge;
use crate::pack::{Numbered, Pack};
use crate::picture::{self, Style};
use crate::puzzle::Puzzle;
use crate::solve::Solver;
use crate::storage;
use crate::words::counted;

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
    let bytes = match target {
        Target::Ron => to_ron(&input.pack, &levels),
        Target::Judge => to_judge(&levels),
        Target::Svg => {
            to_picture(&levels, arguments, |level, style| picture::svg(level, style).map(String::into_bytes))
        }
        Target::Png => to_picture(&levels, arguments, picture::png),
    };
    output::write(&arguments.output, &bytes.context(input.name.clone())?)?;
    Ok(Outcome::Fine)
}

fn to_ron(pack: &Pack, levels: &[Numbered]) -> Result<Vec<u8>> {
    let levels = levels.iter().map(|level| level.level.clone()).collect();
    let text = Pack { about: pack.about.clone(), levels }.to_ron();
    storage::check_size(text.len() as u64).context("as RON, the pack couldn't be opened again")?;
    Ok(text.into_bytes())
}

fn to_judge(levels: &[Numbered]) -> Result<Vec<u8>> {
    let export = judge::write(levels)?;
    export.warnings.iter().for_each(output::warn);
    Ok(export.text.into_bytes())
}

fn to_picture(
    levels: &[Numbered],
    arguments: &Arguments,
    draw: fn(Numbered, Style) -> Result<Vec<u8>>,
) -> Result<Vec<u8>> {
    let &[level] = levels else {
        bail!("a picture shows one level, but there are {}; pick one with --level", counted(levels.len(), "level"))
    };
    let verdict = arguments.solution.then(|| Solver::default().solve(&level.level.board, &arguments.limit.control()));
    if let Some(verdict) = verdict.as_ref().filter(|verdict| verdict.solution().is_none()) {
        output::warn(format!("{} has no solution to draw: it is {verdict}", level.mention()));
    }
    draw(level, Style { dark: arguments.dark, solution: verdict.as_ref().and_then(|verdict| verdict.solution()) })
}

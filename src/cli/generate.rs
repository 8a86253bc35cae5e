//! `bloxsmith generate`

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;

use super::input::Limit;
use super::{Outcome, cancel_on_signal, output};
use crate::grid::MAX_SIDE;
use crate::pack::{Level, Pack};
use crate::propose::generate::{
    Brief, Effort, Progress, Recipe, StartingPoint, Style, generate_several,
};
use crate::puzzle::Puzzle;
use crate::puzzle::maze::parse_number;
use crate::words::{counted, grouped, quoted};

/// Print a pack of new levels: the longest found, or of an exact length
///
/// Exits with 1 if too few levels meet the request or it is interrupted, after printing those that it found.
#[derive(clap::Args)]
pub struct Arguments {
    /// The kind of level
    puzzle: Puzzle,

    /// The size, with no border: 10x15, or one number for a square
    #[arg(long, value_name = "ROWSxCOLUMNS|N")]
    size: String,

    /// Another seed gives another level
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Search for this long, for each level
    #[arg(long, value_name = "S", default_value = "5", value_parser = parse_seconds)]
    seconds: Duration,

    /// Try this many changes instead; the same seed then always gives the same level
    #[arg(long, value_name = "N", conflicts_with = "seconds")]
    tries: Option<u64>,

    /// Make the shortest solution exactly this long
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    moves: Option<u32>,

    /// Allow only one shortest solution
    #[arg(long)]
    unique: bool,

    /// The largest number in a maze [default: 20]
    #[arg(long, value_name = "N", value_parser = parse_number)]
    max_number: Option<u32>,

    /// How a Bloxorz level looks [default: dense, or islands if a tile is asked for]
    #[arg(long)]
    style: Option<Style>,

    /// Have this many soft switches, each one needed
    #[arg(long, value_name = "N", default_value_t = 0)]
    soft: u8,

    /// Have this many heavy switches, each one needed
    #[arg(long, value_name = "N", default_value_t = 0)]
    heavy: u8,

    /// Have this many split tiles, each one needed
    #[arg(long, value_name = "N", default_value_t = 0)]
    splits: u8,

    /// Have fragile tiles that change the answer
    #[arg(long)]
    fragile: bool,

    /// Give a maze false trails and varied numbers
    #[arg(long)]
    decoys: bool,

    /// Make this many different levels
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1000))]
    count: u16,

    #[command(flatten)]
    limit: Limit,
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| "expected a number of seconds, such as 5 or 0.5".into())
}

fn parse_size(puzzle: Puzzle, size: &str) -> Result<(i32, i32)> {
    let (rows, cols) = size.split_once(['x', 'X', '×']).unwrap_or((size, size));
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides =
        side(rows).zip(side(cols)).filter(|(rows, cols)| puzzle == Puzzle::Bloxorz || rows == cols);
    let form = if puzzle == Puzzle::Maze { "the side of a square" } else { "ROWSxCOLUMNS" };
    sides.with_context(|| {
        format!(
            "--size: expected {form}, from 1 to the limit of {}, but found {}",
            grouped(MAX_SIDE),
            quoted(size)
        )
    })
}

impl Arguments {
    fn starting_point(&self) -> Result<StartingPoint> {
        let (rows, cols) = parse_size(self.puzzle, &self.size)?;
        let [soft, heavy, splits] = [self.soft, self.heavy, self.splits].map(usize::from);
        let has_tiles = self.fragile || soft + heavy + splits > 0;
        let style = self.style.unwrap_or(if has_tiles { Style::Islands } else { Style::Dense });
        let recipe = Recipe { style, soft, heavy, splits, fragile: self.fragile };
        if self.puzzle == Puzzle::Maze {
            ensure!(
                recipe == Recipe::default(),
                "--style islands, --soft, --heavy, --splits and --fragile are for Bloxorz levels"
            );
            return Ok(StartingPoint::Maze { side: rows, decoys: self.decoys });
        }
        ensure!(!self.decoys, "--decoys is for mazes");
        if self.max_number.is_some() {
            output::warn("--max-number only affects mazes");
        }
        Ok(StartingPoint::bloxorz(rows, cols, recipe))
    }
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let &Arguments { seed, moves, unique, count, .. } = arguments;
    let effort = arguments.tries.map_or(Effort::Time(arguments.seconds), Effort::Tries);
    let max_number = arguments.max_number.unwrap_or(20);
    let brief = Brief {
        starting_point: arguments.starting_point()?,
        effort,
        seed,
        moves,
        unique,
        max_number,
    };
    if let Some(misfit) = brief.misfit() {
        bail!("this request can't fit: {misfit}");
    }
    let (bar, mut levels, mut nearest) = (output::progress_bar(), Vec::new(), None);
    let control = arguments.limit.control();
    cancel_on_signal(&control)?;
    generate_several(&brief, count.into(), &control, |progress| match progress {
        Progress::Searching(spent, best) => {
            bar.set_position(((levels.len() as f32 + spent) * 100.0) as u64 / u64::from(count));
            bar.set_message(best.map_or(String::new(), |best| {
                format!("best so far: {}", counted(best.moves, "move"))
            }));
        }
        Progress::Found(found) if found.shortfall.is_some() => nearest = found.shortfall,
        Progress::Found(found) => levels.push(Level::new(found.board)),
    });
    drop(bar);
    let found = levels.len();
    if found > 0 {
        output::print(Pack::of(levels).to_ron())?;
    }
    if control.check().is_err() {
        output::note(format!("interrupted, with {} of {count}", counted(found, "level")));
        return Ok(Outcome::FellShort);
    }
    if found == usize::from(count) {
        return Ok(Outcome::Fine);
    }
    let what = if found == 0 {
        "no such level".into()
    } else {
        format!("only {found} of {count} different levels")
    };
    let nearest =
        nearest.map_or(String::new(), |shortfall| format!(" (in the nearest, {shortfall})"));
    output::note(format!(
        "found {what}{nearest}; try more time, another size or a larger --max-states"
    ));
    Ok(Outcome::FellShort)
}

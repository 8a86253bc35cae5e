//! `bloxsmith generate`

use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;

use super::input::Limit;
use super::{Outcome, output};
use crate::generate::{Brief, Effort, StartingPoint, generate};
use crate::grid::MAX_SIDE;
use crate::pack::Pack;
use crate::puzzle::Puzzle;
use crate::puzzle::maze::parse_number;
use crate::words::{counted, grouped, quoted};

/// Print a pack of one new level: the longest found, or one of an exact length
///
/// Bloxorz levels follow judge rules. Exits with 1 if no level meets the request.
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

    /// Search for this long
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

    #[command(flatten)]
    limit: Limit,
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or_else(|| "expected a number of seconds, such as 5 or 0.5".into())
}

fn starting_point(puzzle: Puzzle, size: &str) -> Result<StartingPoint> {
    let (rows, cols) = size.split_once(['x', 'X', '×']).unwrap_or((size, size));
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let starting_point = side(rows).zip(side(cols)).and_then(|(rows, cols)| match puzzle {
        Puzzle::Bloxorz => Some(StartingPoint::Bloxorz { rows, cols }),
        Puzzle::Maze => (rows == cols).then_some(StartingPoint::Maze { side: rows }),
    });
    let form = if puzzle == Puzzle::Maze { "the side of a square" } else { "ROWSxCOLUMNS" };
    starting_point.with_context(|| {
        format!("--size: expected {form}, from 1 to the limit of {}, but found {}", grouped(MAX_SIDE), quoted(size))
    })
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let &Arguments { seed, moves, unique, max_number, .. } = arguments;
    if max_number.is_some() && arguments.puzzle != Puzzle::Maze {
        output::warn("--max-number only affects mazes");
    }
    let max_number = max_number.unwrap_or(20);
    let effort = arguments.tries.map_or(Effort::Time(arguments.seconds), Effort::Tries);
    let brief = Brief {
        starting_point: starting_point(arguments.puzzle, &arguments.size)?,
        effort,
        seed,
        moves,
        unique,
        max_number,
    };
    let bar = output::progress_bar();
    let best = generate(&brief, &arguments.limit.control(), |spent, best| {
        bar.set_position((spent * 100.0) as u64);
        bar.set_message(best.map_or(String::new(), |best| format!("best so far: {}", counted(best.moves, "move"))));
    });
    drop(bar);
    match best {
        Some(found) if brief.is_met_by(&found) => {
            output::print(Pack::of([found.into_level()]).to_ron())?;
            Ok(Outcome::Fine)
        }
        nearest => {
            let nearest =
                nearest.map_or(String::new(), |found| format!(" (the nearest takes {})", counted(found.moves, "move")));
            output::note(format!("found no such level{nearest}; try more time, another size or a larger --max-states"));
            Ok(Outcome::FellShort)
        }
    }
}

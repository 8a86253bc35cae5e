//! `bloxsmith stress`

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::input::{Input, Pick, parse_time_limit};
use super::{Outcome, cancel_on_signal, output};
use crate::contest::stress::{Program, Ruling, TestOutcome, stress};
use crate::puzzle::Puzzle;
use crate::solve::Control;
use crate::words::sentence;

/// Test a program that reads judge input, and print the smallest input that it fails on
///
/// The program is run directly, never through a shell. Exits with 1 if it fails, and says how on standard error.
#[derive(clap::Args)]
pub struct Arguments {
    /// The problem that it solves
    puzzle: Puzzle,

    /// Another seed gives other random cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,

    /// Also try this pack's levels of that puzzle
    #[arg(long, value_name = "PACK")]
    from: Option<PathBuf>,

    /// How much processor time one run may take
    #[arg(long, value_name = "S", default_value = "5", value_parser = parse_time_limit)]
    time_limit: Duration,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    pick: Pick,

    /// The program and its arguments
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let input = Input::read_if_named(arguments.from.as_deref(), &arguments.pick)?;
    let own =
        input.as_ref().map_or(Ok(Vec::new()), |input| input.judge_levels(arguments.puzzle))?;
    let program = Program {
        path: arguments.command[0].clone(),
        arguments: arguments.command[1..].into(),
        time_limit: arguments.time_limit,
    };
    let control = Control::default();
    // The program is in a process group of its own, where Ctrl+C doesn't reach it, so we must live to kill it.
    cancel_on_signal(&control)?;
    match output::watching(&control, || {
        stress(arguments.puzzle, arguments.seed, &own, &program, &control)
    })? {
        TestOutcome::Accepted(tally) if arguments.json => {
            let record = json!({"verdict": Ruling::Accepted, "passed": tally.passed, "slowest_seconds": tally.slowest.as_secs_f64()});
            output::print(format!("{record}\n"))?
        }
        TestOutcome::Accepted(tally) => output::note(format!("Accepted. {}", tally.describe())),
        TestOutcome::Failed(failure) => {
            if arguments.json {
                let mistakes = Vec::from_iter(
                    failure.mistakes.iter().map(|mistake| sentence(mistake.describe())),
                );
                let record = json!({
                    "verdict": failure.ruling,
                    "input": failure.input,
                    "expected": failure.expected,
                    "found": failure.found,
                    "mistake": (!mistakes.is_empty()).then(|| mistakes.join(" ")),
                    "passed": failure.tally.passed,
                    "slowest_seconds": failure.tally.slowest.as_secs_f64(),
                    "remarks": failure.remarks,
                });
                output::print(format!("{record}\n"))?;
            } else {
                output::print(&failure.input)?;
                output::note(format!(
                    "{}.\n  {}",
                    failure.headline(),
                    failure.explanation().join("\n  ")
                ));
            }
            return Ok(Outcome::FellShort);
        }
    }
    Ok(Outcome::Fine)
}

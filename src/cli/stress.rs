//! `bloxsmith stress`

use std::ffi::OsString;
use std::io::IsTerminal;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::input::Cases;
use super::input::parse_time_limit;
use super::{Outcome, cancel_on_signal, output};
use crate::contest::stress::{Program, Ruling, TestOutcome, stress};
use crate::solve::Control;
use crate::words::sentence;

const MOST_FOR_A_TERMINAL: usize = 4000;

/// Test a program that reads judge input, and print the smallest input that it fails on
///
/// The program is run directly, never through a shell. Exits with 1 if it fails, and says how on standard error.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    cases: Cases,

    /// How much processor time one run may take
    #[arg(long, value_name = "S", default_value = "5", value_parser = parse_time_limit)]
    time_limit: Duration,

    /// Fail a run that holds more resident memory than this
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..))]
    memory_limit: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// The program and its arguments
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let (Cases { puzzle, seed, .. }, own) = (&arguments.cases, arguments.cases.read()?);
    let mut program = Program::new(
        arguments.command[0].clone(),
        arguments.command[1..].into(),
        arguments.time_limit,
    );
    program.most_megabytes = arguments.memory_limit;
    let control = Control::default();
    // The program is in a process group of its own, where Ctrl+C doesn't reach it, so we must live to kill it.
    cancel_on_signal(&control)?;
    let outcome =
        output::watching(&control, || stress(*puzzle, *seed, &own.levels(), &program, &control));
    // A shell's loop goes on unless its command dies of the signal.
    crate::signals::obey();
    let outcome = outcome?;
    match &outcome {
        _ if arguments.json => output::print(format!("{}\n", record(&outcome)))?,
        TestOutcome::Accepted(tally) => output::note(
            [vec![format!("Accepted. {}", tally.describe())], tally.remarks.clone()]
                .concat()
                .join("\n  "),
        ),
        TestOutcome::Failed(failure) => {
            let mut sentences = failure.explanation();
            if failure.input.len() > MOST_FOR_A_TERMINAL && std::io::stdout().is_terminal() {
                sentences.push(
                    "The input is too long to show. To keep it, add > failing.in to the command."
                        .into(),
                );
            } else {
                output::print(&failure.input)?;
            }
            output::note(format!("{}.\n  {}", failure.headline(), sentences.join("\n  ")));
        }
    }
    Ok(Outcome::fine_if(matches!(outcome, TestOutcome::Accepted(_))))
}

fn record(outcome: &TestOutcome) -> serde_json::Value {
    let (mut record, tally) = match outcome {
        TestOutcome::Accepted(tally) => {
            (json!({"verdict": Ruling::Accepted, "remarks": tally.remarks}), tally)
        }
        TestOutcome::Failed(failure) => {
            let mistakes =
                Vec::from_iter(failure.mistakes.iter().map(|mistake| sentence(mistake.describe())));
            let record = json!({
                "verdict": failure.ruling,
                "input": failure.input,
                "expected": failure.expected,
                "found": failure.found,
                "mistake": (!mistakes.is_empty()).then(|| mistakes.join(" ")),
                "remarks": failure.remarks,
            });
            (record, &failure.tally)
        }
    };
    record["passed"] = json!(tally.passed);
    record["slowest_seconds"] = json!(tally.most.processor_time.as_secs_f64());
    record["peak_megabytes"] = json!((10.0 * tally.most.megabytes()).round() / 10.0);
    record
}

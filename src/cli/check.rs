//! `bloxsmith check`

use std::path::PathBuf;

use anyhow::Result;

use super::input::{Input, Limit, Pick};
use super::solve::{OUT_OF_BUDGET, note_unwired_switch};
use super::{Outcome, output};
use crate::insight::{Breach, Finding, Report};
use crate::solve::Verdict;
use crate::words::counted;

/// Report on every level, for people and for CI
///
/// Exits with 1 unless every level is solvable, keeps its intended solution (as the only shortest, if it says unique),
/// and needs all that it says it needs.
#[derive(clap::Args)]
pub struct Arguments {
    /// Packs or judge input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    pick: Pick,

    #[command(flatten)]
    limit: Limit,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let control = arguments.limit.control();
    let (mut report, mut levels, mut failures) = (String::new(), 0, 0);
    for input in Input::read_all(&arguments.files, &arguments.pick)? {
        report += &format!("{}\n", input.name);
        let findings = input.map_levels(&control, |solver, level| {
            let report = Report::checked(level.level, solver, &control);
            (report.answer, finding(&report))
        });
        for (level, (answer, finding)) in findings {
            note_unwired_switch(&input, level, answer);
            levels += 1;
            failures += usize::from(finding.is_err());
            report += &match finding {
                Ok(text) => format!("  ok    {}: {text}\n", level.mention()),
                Err(text) => format!("  FAIL  {}: {text}\n", level.mention()),
            };
            for (cell, hint) in
                level.level.board.terrain().iter().flat_map(|terrain| terrain.hints())
            {
                report += &format!("        hint at {cell}: {hint}\n");
            }
        }
    }
    output::print(format!("{report}{}, {failures} failed\n", counted(levels, "level")))?;
    Ok(Outcome::fine_if(failures == 0))
}

fn finding(report: &Report) -> Result<String, String> {
    let solution = match &*report.verdict {
        Verdict::Solvable(solution) => solution,
        Verdict::Impossible => return Err("unsolvable".into()),
        Verdict::Invalid(flaw) => return Err(format!("invalid: {flaw}")),
        Verdict::Unknown => return Err(format!("unknown: {OUT_OF_BUDGET}")),
    };
    match &report.breach {
        Finding::Found(Some(breach @ Breach::Rival(rival))) => Err(format!("{breach}: {rival}")),
        Finding::Found(Some(lost)) if lost.loses_the_pin() => {
            Err(format!("{lost}; the shortest is {solution}"))
        }
        Finding::Found(Some(breach)) => Err(breach.to_string()),
        Finding::OutOfBudget => {
            Err(format!("whether it is as intended is unconfirmed: {OUT_OF_BUDGET}"))
        }
        _ if report.is_as_intended() => {
            Ok(format!("{}, as intended", counted(solution.moves(), "move")))
        }
        _ => Ok(counted(solution.moves(), "move")),
    }
}

//! `bloxsmith check`

use std::path::PathBuf;

use anyhow::Result;

use super::input::{Input, Limit, Pick};
use super::solve::{OUT_OF_BUDGET, note_unwired_switch};
use super::{Outcome, output};
use crate::insight::{Finding, Intent, Report};
use crate::pack::Level;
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
        let findings = output::watching(&control, || {
            input.map_levels(|solver, level| {
                let report = Report::checked(level.level, solver, &control);
                (report.answer, finding(level.level, &report))
            })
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

fn finding(level: &Level, report: &Report) -> Result<String, String> {
    let solution = match &*report.verdict {
        Verdict::Solvable(solution) => solution,
        Verdict::Impossible => return Err("unsolvable".into()),
        Verdict::Invalid(flaw) => return Err(format!("invalid: {flaw}")),
        Verdict::Unknown => return Err(format!("unknown: {OUT_OF_BUDGET}")),
    };
    match (report.intent(), &report.rival, &report.unmet_need) {
        (_, Finding::Found(Some(rival)), _) => Err(format!("{}: {rival}", Intent::Rivalled)),
        (Some(lost), ..) if lost.is_lost() => {
            Err(format!("{}; the shortest is {solution}", lost.explained(level)))
        }
        (_, Finding::OutOfBudget, _) => {
            Err(format!("it may have another shortest solution: {OUT_OF_BUDGET}"))
        }
        (.., Finding::Found(Some(unmet))) => Err(unmet.to_string()),
        (.., Finding::OutOfBudget) => Err(format!("its needs are unconfirmed: {OUT_OF_BUDGET}")),
        _ if level.has_design() => {
            Ok(format!("{}, as intended", counted(solution.moves(), "move")))
        }
        _ => Ok(counted(solution.moves(), "move")),
    }
}

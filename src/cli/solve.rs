//! `bloxsmith solve`

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::input::{Input, Limit, Pick};
use super::{Outcome, output};
use crate::pack::Numbered;
use crate::solve::{Answer, Verdict};

pub const OUT_OF_BUDGET: &str = "the search ran out of budget; raise it with --max-states";

/// Print one verdict a level, as a judge expects
///
/// A verdict is the fewest moves, Impossible, Invalid (not a playable level) or Unknown (the search
/// ran out of budget). Exits with 1 if a level is Invalid or Unknown.
#[derive(clap::Args)]
pub struct Arguments {
    /// Packs or judge input
    #[arg(default_value = "-", value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print one JSON object a level, with its name and its solution
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    pick: Pick,

    #[command(flatten)]
    limit: Limit,
}

/// The JSON fields that `solve` and `analyze` share.
#[derive(Serialize)]
pub struct Summary {
    name: String,
    puzzle: &'static str,
    status: &'static str,
    moves: Option<u32>,
    solution: Option<String>,
}

impl Summary {
    pub fn new(level: Numbered, verdict: &Verdict) -> Self {
        Self {
            name: level.name().into(),
            puzzle: level.level.board.puzzle().key(),
            status: verdict.answer().status(),
            moves: verdict.answer().moves(),
            solution: verdict.solution().map(ToString::to_string),
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let control = arguments.limit.control();
    let (mut text, mut all_decided) = (String::new(), true);
    for input in Input::read_all(&arguments.files, &arguments.pick)? {
        let results = input.map_levels(&control, |solver, level| match arguments.json {
            true => {
                let verdict = solver.solve_level(level.level, &control);
                (verdict.answer(), Some(Box::new(Summary::new(level, &verdict))))
            }
            false => (solver.answer(&level.level.board, &control), None),
        });
        for (level, (answer, summary)) in results {
            all_decided &= note_if_undecided(&input, level, answer);
            text += &summary.map_or_else(
                || Ok(answer.to_string()),
                |summary| serde_json::to_string(&summary),
            )?;
            text.push('\n');
        }
    }
    output::print(text)?;
    Ok(Outcome::fine_if(all_decided))
}

/// An unsolvable level may only be one that was converted and never wired.
pub fn note_unwired_switch(input: &Input, level: Numbered, answer: Answer) {
    let Some(terrain) = level.level.board.terrain().filter(|_| answer == Answer::Impossible) else {
        return;
    };
    if let Some((cell, tile)) =
        terrain.hints().map(|(cell, _)| (cell, terrain.tile(cell))).find(|hint| hint.1.is_switch())
    {
        output::note(format!(
            "{}: {}: the {} at {cell} has no wire",
            input.name,
            level.mention(),
            tile.name()
        ));
    }
}

/// Says why a level is Invalid or Unknown. Gives true if it is neither.
pub fn note_if_undecided(input: &Input, level: Numbered, answer: Answer) -> bool {
    note_unwired_switch(input, level, answer);
    let reason = match answer {
        Answer::Moves(_) | Answer::Impossible => return true,
        Answer::Invalid => {
            format!("invalid: {}", crate::words::joined(level.level.board.flaw(), ""))
        }
        Answer::Unknown => OUT_OF_BUDGET.into(),
    };
    output::note(format!("{}: {}: {reason}", input.name, level.mention()));
    false
}

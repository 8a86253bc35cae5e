//! `bloxsmith strength`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::input::{Input, Pick};
use super::{Outcome, output};
use crate::contest::Strength;
use crate::puzzle::Puzzle;
use crate::solve::Control;

/// Report which of the usual mistakes a pack would catch as a judge's input
///
/// Exits with 1 if it misses any.
#[derive(clap::Args)]
pub struct Arguments {
    /// A pack or judge input
    file: PathBuf,

    #[command(flatten)]
    pick: Pick,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let input = Input::read(&arguments.file, &arguments.pick)?;
    let (mut report, mut catches_all) = (String::new(), true);
    for puzzle in [Puzzle::Bloxorz, Puzzle::Maze] {
        let mut levels = input.levels();
        levels.retain(|level| level.level.board.puzzle() == puzzle);
        if levels.is_empty() {
            continue;
        }
        let strength = Strength::of_levels(puzzle, &levels, &Control::default())
            .context(input.name.clone())?;
        report += &format!("{}: catches {}\n", puzzle.name(), strength.summary());
        for (mistake, catches) in &strength.0 {
            catches_all &= !catches.is_empty();
            report += &match Strength::catchers(catches, &input.pack) {
                Some(levels) => format!("  caught  {}: {levels}\n", mistake.describe()),
                None => format!("  MISSED  {}\n", mistake.describe()),
            };
        }
    }
    ensure!(!report.is_empty(), "{}: there is no level to try", input.name);
    output::print(report)?;
    Ok(Outcome::fine_if(catches_all))
}

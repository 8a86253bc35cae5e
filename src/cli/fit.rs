//! `bloxsmith fit`

use std::path::PathBuf;

use anyhow::Result;

use super::input::{Input, Limit, Pick};
use super::{Outcome, output};
use crate::pack::Pack;
use crate::propose::fit::{Blanks, Renumbering, USUAL_LARGEST, fit};
use crate::propose::generate::Amount;
use crate::propose::{Hiding, hide};
use crate::puzzle::maze::parse_number;

/// Print the pack with each pinned level changed to keep its pin
///
/// A maze's unlocked numbers may change, or a Bloxorz level's holes, floor and fragile tiles. A level that can't be
/// fitted is printed unchanged, and the exit status is 1.
#[derive(clap::Args)]
pub struct Arguments {
    /// A pack
    file: PathBuf,
    /// Also hide the pin: among false trails in a maze, and among rooms in Bloxorz
    #[arg(long)]
    decoys: bool,
    /// Another seed gives other numbers and rooms
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The largest number to write in a maze
    #[arg(long, value_name = "N", default_value_t = USUAL_LARGEST, value_parser = parse_number)]
    max_number: u32,
    #[command(flatten)]
    pick: Pick,
    #[command(flatten)]
    limit: Limit,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let (input, control) =
        (Input::read(&arguments.file, &arguments.pick)?, arguments.limit.control());
    let &Arguments { max_number: largest, seed, .. } = arguments;
    let change = |level: &crate::pack::Level| match arguments.decoys {
        true => {
            hide(level, Hiding { amount: Amount::Many, selection: None, largest, seed }, &control)
        }
        false => fit(level, Renumbering { largest, blanks: Blanks::None, seed }, &control),
    };
    let outcomes = input
        .map_levels(&control, |_, level| level.level.pin.as_ref().map(|_| change(level.level)));

    let mut pack = Pack { levels: Vec::new(), ..input.pack.clone() };
    let mut all_fit = true;
    for (numbered, outcome) in outcomes {
        let mut level = numbered.level.clone();
        match outcome {
            None => {}
            Some(Ok(fitted)) => level.board = fitted.board,
            Some(Err(misfit)) => {
                all_fit = false;
                output::note(format!(
                    "{}: {} can't be fitted: {}",
                    input.name,
                    numbered.mention(),
                    misfit.reason
                ));
            }
        }
        pack.levels.push(level);
    }
    output::print(pack.to_ron())?;
    Ok(Outcome::fine_if(all_fit))
}

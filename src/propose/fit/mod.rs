//! Changing a level so that it keeps its pin. The solver confirms every result.

mod choices;
mod cut;
mod forecast;
mod ground;
mod hitting;
mod maze;
mod numbering;
mod proof;
#[cfg(test)]
mod tests;
mod trails;

pub use choices::Choices;
pub use cut::{cut_across, cutting_moves};
pub use maze::{Blanks, Renumbering, USUAL_LARGEST, numbers_along};

use super::Proposal;
use crate::grid::Cell;
use crate::pack::Level;
use crate::puzzle::{Board, Edit, Stride};
use crate::solve::{Control, Stopped};

/// Why a pin wasn't fitted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Misfit {
    /// A phrase.
    pub reason: String,
    /// The cells that it is about.
    pub cells: Vec<Cell>,
    /// The moves that cut across the pin's own tiles, if that is the reason.
    pub cut: Vec<Stride>,
}

impl Misfit {
    fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), ..Self::default() }
    }

    fn at(cells: impl Into<Vec<Cell>>, reason: String) -> Self {
        Self { reason, cells: cells.into(), cut: Vec::new() }
    }
}

impl From<Stopped> for Misfit {
    fn from(Stopped: Stopped) -> Self {
        Self::new("the search ran out of budget")
    }
}

/// The fewest edits that are found with which `level` is as intended.
pub fn fit(level: &Level, renumbering: Renumbering, control: &Control) -> Result<Proposal, Misfit> {
    let pin = level.pin.as_ref().ok_or(Misfit::new("it has no pin"))?;
    let edits = match &*level.board {
        Board::Bloxorz(terrain) => {
            ground::GroundFitter::new(terrain, pin, control)?.next_way()?.unwrap_or_default()
        }
        Board::Maze(maze) => maze::fit(maze, pin, renumbering, control)?,
    };
    confirmed(level, edits, control)
}

/// A few different ways to fit it, fewest edits first. `show` is given the list whenever it has grown.
pub fn fits(
    level: &Level,
    control: &Control,
    mut show: impl FnMut(&[Proposal]),
) -> Result<Vec<Proposal>, Misfit> {
    const MOST_OFFERED: usize = 3;
    let (Some(pin), Some(terrain)) = (&level.pin, level.board.terrain()) else {
        return Ok(vec![refit(level, control)?]);
    };
    let mut fitter = ground::GroundFitter::new(terrain, pin, control)?;
    let mut found = Vec::new();
    while found.len() < MOST_OFFERED {
        match fitter.next_way() {
            Ok(Some(edits)) => found.push(confirmed(level, edits, control)?),
            Err(stopped) if found.is_empty() => return Err(stopped.into()),
            Ok(None) | Err(Stopped) => break,
        }
        found.sort_by_key(|repair| repair.edits.len());
        show(&found);
    }
    Ok(found)
}

/// Fits a maze with numbers like those that it has, or as large as its locks if it takes those.
fn refit(level: &Level, control: &Control) -> Result<Proposal, Misfit> {
    let [usual, with_locks] = level.board.maze().map_or([USUAL_LARGEST; 2], maze::largest_numbers);
    let up_to =
        |largest| fit(level, Renumbering { largest, blanks: Blanks::None, seed: 1 }, control);
    match up_to(usual) {
        Err(_) if with_locks > usual => up_to(with_locks),
        outcome => outcome,
    }
}

/// Only a proposal that is as intended is a fit.
fn confirmed(level: &Level, edits: Vec<Edit>, control: &Control) -> Result<Proposal, Misfit> {
    let fitted = Proposal::of_edits(level, &edits, control).ok_or(Stopped)?;
    match fitted.shortfall {
        Some(shortfall) => Err(Misfit::new(shortfall)),
        None => Ok(fitted),
    }
}

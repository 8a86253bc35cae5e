//! Changing a level so that it keeps its pin. The solver confirms every result.

mod bridging;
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

use crate::puzzle::bloxorz::Tile;
pub use choices::Choices;
pub use cut::{cut_across, cutting_moves, shortest_to_the_end, skipped_need};
use ground::GroundFitter;
pub use maze::{Blanks, Renumbering, USUAL_LARGEST, largest_number, numbers_along};
pub use proof::Proof;

use super::Proposal;
use crate::grid::Cell;
use crate::insight::Breach;
use crate::pack::Level;
use crate::puzzle::{Board, Edit, Stride};
use crate::solve::{Control, Solver, Stopped};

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
    let is_as_intended =
        || Breach::of(&level.board, Some(pin), &mut Solver::default(), control) == Ok(None);
    let edits = match &*level.board {
        Board::Maze(_) if renumbering.blanks == Blanks::None && is_as_intended() => Vec::new(),
        Board::Bloxorz(terrain) => {
            GroundFitter::new(terrain, pin, Tile::Fragile, control)?.next_way()?.unwrap_or_default()
        }
        Board::Maze(maze) => maze::fit(maze, pin, renumbering, control)?,
    };
    confirmed(level, edits, control)
}

/// A few different ways to fit it. `show` is given the list whenever it has grown.
pub fn fits(
    level: &Level,
    control: &Control,
    mut show: impl FnMut(&[Proposal]),
) -> Result<Vec<Proposal>, Misfit> {
    const MOST_OFFERED: usize = 3;
    let (Some(pin), Some(terrain)) = (&level.pin, level.board.terrain()) else {
        return Ok(vec![refit(level, control)?]);
    };
    let mut fitter = GroundFitter::new(terrain, pin, Tile::Fragile, control)?;
    let mut found = Vec::new();
    // A level with no fragile tiles would rather stay so.
    if !terrain.has(Tile::Fragile)
        && let Ok(mut with_holes) = GroundFitter::new(terrain, pin, Tile::Floor, control)
        && let Ok(Some(edits)) = with_holes.next_way()
    {
        found.push(confirmed(level, edits, control)?);
        show(&found);
    }
    let preferred = found.len();
    while found.len() < MOST_OFFERED {
        match fitter.next_way() {
            Ok(Some(edits)) if found.iter().any(|fix| fix.edits == edits) => continue,
            Ok(Some(edits)) => found.push(confirmed(level, edits, control)?),
            Err(stopped) if found.is_empty() => return Err(stopped.into()),
            Ok(None) | Err(Stopped) => break,
        }
        found[preferred..].sort_by_key(|fix| fix.edits.len());
        show(&found);
    }
    Ok(found)
}

/// For where no ground would do.
pub fn with_bridges(level: &Level, control: &Control) -> Option<Proposal> {
    let (terrain, pin) = (level.board.terrain()?, level.pin.as_ref()?);
    let bridged = bridging::bridged(terrain, pin, control).ok()??;
    let edits =
        GroundFitter::new(&bridged, pin, Tile::Fragile, control).ok()?.next_way().ok()??;
    Proposal::confirm(level, Board::Bloxorz(bridged).edited(&edits), control)
        .filter(|fix| fix.shortfall.is_none())
}

/// Fits a maze with numbers like those that it has, or failing that, as large as the usual ones or as its locks.
fn refit(level: &Level, control: &Control) -> Result<Proposal, Misfit> {
    let maze = level.board.maze().ok_or(Stopped)?;
    let own = largest_number(maze);
    let with_locks =
        maze.locked.iter().filter_map(|&cell| maze.get(cell)).fold(USUAL_LARGEST, u32::max);
    let up_to =
        |largest| fit(level, Renumbering { largest, blanks: Blanks::None, seed: 1 }, control);
    match up_to(own) {
        Err(_) if with_locks > own => up_to(with_locks),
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

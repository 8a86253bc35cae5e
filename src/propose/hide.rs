//! Fitting a level to its pin, and then hiding that among wrong turns.

use super::Proposal;
use super::fit::{Blanks, Misfit, Renumbering, fit};
use super::generate::{Aim, Amount, Brief, Effort, Improvement, StartingPoint, generate};
use crate::grid::Area;
use crate::insight::Breach;
use crate::pack::Level;
use crate::puzzle::Board;
use crate::puzzle::maze::{BLANK_NUMBER, Maze};
use crate::solve::{Control, Solver};

/// How to hide a pin.
#[derive(Clone, Copy)]
pub struct Hiding {
    pub amount: Amount,
    /// Only this changes, once the level is fitted.
    pub selection: Option<Area>,
    /// Of a maze's new numbers.
    pub largest: u32,
    pub seed: u64,
}

/// It fails only where [`fit`] would.
pub fn hide(level: &Level, hiding: Hiding, control: &Control) -> Result<Proposal, Misfit> {
    let Hiding { largest, seed, .. } = hiding;
    let fit_with = |blanks| fit(level, Renumbering { largest, blanks, seed }, control);
    // Annealing changes a path's own numbers only slowly, so poor ones are written afresh if they can be.
    let starts_afresh =
        hiding.selection.is_none() && level.board.maze().is_some_and(|maze| is_poor(maze, largest));
    let fitted = if starts_afresh {
        fit_with(Blanks::All).or_else(|_| fit_with(Blanks::None))
    } else {
        fit_with(Blanks::None)
    }?;
    let brief = hiding.brief(Level { board: fitted.board.clone(), ..level.clone() }, control);
    let hidden = generate(&brief, control, |_, _| {}).filter(|hidden| hidden.shortfall.is_none());
    let hidden =
        hidden.and_then(|hidden| Proposal::confirm(level, Board::clone(&hidden.board), control));
    Ok(hidden.unwrap_or(fitted))
}

/// Whether it has numbers that are too large, or many ones.
fn is_poor(maze: &Maze, largest: u32) -> bool {
    let unlocked = maze.cells().filter(|cell| !maze.locked.contains(cell));
    let numbers = Vec::from_iter(unlocked.filter_map(|cell| maze.get(cell)));
    let ones = numbers.iter().filter(|&&number| number == BLANK_NUMBER).count();
    8 * ones > numbers.len() || numbers.iter().any(|&number| number > largest)
}

impl Hiding {
    /// For a `level` that is as intended. It has as many tries as take a moment, going by the work of checking that.
    pub fn brief(self, level: Level, control: &Control) -> Brief {
        const WORK: usize = 30_000_000;
        /// Rooms multiply the states of a level that has mechanisms.
        const GROWTH: usize = 8;
        const LEAST_TRIES: usize = 4;
        let metered = control.metered();
        _ = Breach::of(&level.board, level.pin.as_ref(), &mut Solver::default(), &metered);
        let (most, work) = match *level.board {
            Board::Bloxorz(_) => (12_000, level.board.area().size() + GROWTH * metered.work()),
            Board::Maze(_) => (60_000, level.board.area().size()),
        };
        let effort = Effort::Tries((WORK / work).clamp(LEAST_TRIES, most) as u64);
        let request = Improvement {
            level,
            selection: self.selection,
            most_changes: usize::MAX,
            aim: Aim::Hide(self.amount),
        };
        Brief {
            max_number: self.largest,
            ..Brief::new(StartingPoint::Level(request), effort, self.seed)
        }
    }
}

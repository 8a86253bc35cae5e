//! Shortest solutions. [`Solver`] picks the fastest search that is exact for a board.

mod bitwise;
mod control;
mod general;
mod maze;
mod poses;
#[cfg(test)]
mod tests;

use std::fmt;

pub use control::{Budget, Control, Stopped};
pub use general::StateSet;
pub use poses::{Distances, PoseGraph, UNREACHED};

use crate::pack::Level;
use crate::puzzle::bloxorz::{Block, Game, Terrain};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Flaw, Replay, Rules, Solution, with_rules};

/// What a search found out about a level. It displays as `bloxsmith solve` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// No solution is shorter than this one.
    Solvable(Solution),
    /// There is no solution.
    Impossible,
    /// The level can't be played.
    Invalid(Flaw),
    /// The search ran out of budget, so nothing is proven.
    Unknown,
}

impl Verdict {
    /// The shortest solution, if one was found.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solvable(solution) => Some(solution),
            _ => None,
        }
    }

    pub(crate) fn answer(&self) -> Answer {
        match self {
            Self::Solvable(solution) => Answer::Moves(solution.moves() as u32),
            Self::Impossible => Answer::Impossible,
            Self::Invalid(_) => Answer::Invalid,
            Self::Unknown => Answer::Unknown,
        }
    }

    fn of(search: Result<Search<Solution>, Flaw>) -> Self {
        match search {
            Ok(Ok(Some(solution))) => Self::Solvable(solution),
            Ok(Ok(None)) => Self::Impossible,
            Ok(Err(Stopped)) => Self::Unknown,
            Err(flaw) => Self::Invalid(flaw),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.answer().fmt(f)
    }
}

/// A verdict without its solution or its reason, which is quicker to find and small to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Moves(u32),
    Impossible,
    Invalid,
    Unknown,
}

impl Answer {
    pub fn moves(self) -> Option<u32> {
        match self {
            Self::Moves(moves) => Some(moves),
            _ => None,
        }
    }

    /// The word for it in JSON.
    pub fn status(self) -> &'static str {
        match self {
            Self::Moves(_) => "solvable",
            Self::Impossible => "impossible",
            Self::Invalid => "invalid",
            Self::Unknown => "unknown",
        }
    }

    fn of(search: Search<u32>) -> Self {
        search.map_or(Self::Unknown, |moves| moves.map_or(Self::Impossible, Self::Moves))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moves(moves) => moves.fmt(f),
            Self::Impossible => f.write_str("Impossible"),
            Self::Invalid => f.write_str("Invalid"),
            Self::Unknown => f.write_str("Unknown"),
        }
    }
}

/// `None` is proof that there is no solution.
type Search<T> = Result<Option<T>, Stopped>;

impl Level {
    /// Finds a shortest solution, storing at most about 1 GiB of states.
    pub fn solve(&self) -> Verdict {
        Solver::default().solve(&self.board, &Control::default())
    }

    /// As [`Level::solve`], but gives [`Verdict::Unknown`] rather than store more than `max_states` states.
    pub fn solve_within(&self, max_states: usize) -> Verdict {
        Solver::default().solve(&self.board, &Control::new(Budget::States(max_states)))
    }
}

/// Keeps its buffers from one board to the next.
#[derive(Default)]
pub struct Solver {
    bitwise: bitwise::Searcher,
    maze: maze::Searcher,
}

impl Solver {
    pub fn solve(&mut self, board: &Board, control: &Control) -> Verdict {
        Verdict::of(match board {
            Board::Bloxorz(terrain) => self.solve_terrain(terrain, None, control),
            Board::Maze(maze) if maze_fits(maze, control) => Ok(self.maze.solution(maze, control)),
            Board::Maze(maze) => Ok(general::solution(maze, maze.start(), control)),
        })
    }

    /// The shortest way on from where `played` leads.
    pub fn solve_after(&mut self, board: &Board, played: &Solution, control: &Control) -> Verdict {
        Verdict::of(match board {
            Board::Bloxorz(terrain) => self.solve_terrain(terrain, Some(played), control),
            Board::Maze(maze) => Ok(general::solution(maze, Replay::play(maze, played).1, control)),
        })
    }

    pub fn answer(&mut self, board: &Board, control: &Control) -> Answer {
        match board {
            Board::Bloxorz(terrain) => match terrain.survey() {
                Ok(at) if !at.has_mechanisms && terrain_fits(terrain, control) => {
                    Answer::of(self.bitwise.distance(&terrain.tiles, at.start, at.goal, control))
                }
                _ => solve_plainly(board, control).answer(),
            },
            Board::Maze(maze) if maze_fits(maze, control) => Answer::of(self.maze.distance(maze, control)),
            Board::Maze(_) => solve_plainly(board, control).answer(),
        }
    }

    fn solve_terrain(
        &mut self,
        terrain: &Terrain,
        played: Option<&Solution>,
        control: &Control,
    ) -> Result<Search<Solution>, Flaw> {
        let game = Game::new(terrain)?;
        let from = played.map_or_else(|| game.start(), |played| Replay::play(&game, played).1);
        let landmarks = game.landmarks();
        Ok(if !landmarks.has_mechanisms && terrain_fits(terrain, control) {
            self.bitwise.solution(&terrain.tiles, Block(game.piece(&from)), landmarks.goal, control)
        } else {
            general::solution(&game, from, control)
        })
    }
}

/// The general search alone, which the fast ones are held to.
pub fn solve_plainly(board: &Board, control: &Control) -> Verdict {
    Verdict::of(with_rules!(board, |rules| general::solution(rules, rules.start(), control)))
}

// The fast searches don't count states, so they run only where the budget can't be exceeded.
pub fn terrain_fits(terrain: &Terrain, control: &Control) -> bool {
    control.allows(3 * terrain.tiles.values().len())
}

fn maze_fits(maze: &Maze, control: &Control) -> bool {
    control.allows(4 * maze.numbers.values().len() + 3)
}

//! Shortest solutions. [`Solver`] picks the fastest search that is exact for a board.

mod bitwise;
mod budget;
mod control;
mod exploration;
mod general;
mod maze;
mod maze_graph;
mod poses;
#[cfg(test)]
mod tests;
pub mod wired;

use derive_more::Display;

pub use bitwise::GoalWave;
pub use budget::{Budget, Claim};
pub use control::{Control, Stopped};
pub use exploration::{Exploration, Link};
pub use general::{first_way, spell};
pub use maze_graph::{MazeGraph, MazeState, Spot};
pub use poses::{Distances, PoseGraph, PoseState, UNREACHED};

use crate::pack::Level;
use crate::puzzle::bloxorz::{Block, Landmarks, Rulings, Stage, Terrain};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Flaw, Frame, Replay, Rules, Solution, with_rules};

/// What a search found out about a level. It displays as `bloxsmith solve` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Display)]
#[display("{}", self.answer())]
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

    /// The solution, played out on the `board` that it is of.
    pub(crate) fn replay(&self, board: &Board) -> Option<Replay> {
        Replay::new(board, self.solution()?).ok()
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

/// A verdict without its solution or its reason, which is quicker to find and small to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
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

/// `None` is proof that there is no solution.
type Search<T> = Result<Option<T>, Stopped>;

impl Board {
    /// For a single search. A [`Solver`] is quicker for many.
    pub fn solve(&self, control: &Control) -> Verdict {
        Solver::default().solve(self, control)
    }
}

impl Level {
    /// Finds a shortest solution, which is the pinned one if that is shortest. It stores at most about 1 GiB of states.
    pub fn solve(&self) -> Verdict {
        Solver::default().solve_level(self, &Control::default())
    }

    /// As [`Level::solve`], but gives [`Verdict::Unknown`] rather than store more than `max_states` states.
    pub fn solve_within(&self, max_states: usize) -> Verdict {
        Solver::default().solve_level(self, &Control::new(Budget::States(max_states)))
    }
}

/// Keeps its buffers from one board to the next.
#[derive(Default)]
pub struct Solver {
    bitwise: bitwise::Searcher,
    maze: maze::Searcher,
    hint: wired::TrackingHint,
}

/// The verdict, and what finding it shows about solving boards like this one.
pub fn solve_with_hint(board: &Board, control: &Control) -> (Verdict, wired::TrackingHint) {
    if let Some(terrain) = board.terrain()
        && let Ok(Landmarks { start, has_mechanisms: true, .. }) = terrain.survey()
        && let Ok(problem) = wired::Problem::new(terrain, terrain.rules.into(), start, control)
        && !problem.suits_patches()
        && let Ok((solution, hint)) = problem.solution_and_hint()
    {
        return (solution.map_or(Verdict::Impossible, Verdict::Solvable), hint);
    }
    (Solver::default().solve(board, control), wired::TrackingHint::default())
}

impl Solver {
    /// One that gives quicker answers for boards like the one that `hint` is from.
    pub fn hinted(hint: wired::TrackingHint) -> Self {
        Self { hint, ..Self::default() }
    }

    /// The verdict to show. Whenever the pin is a shortest solution, it is the one that is given.
    pub fn solve_level(&mut self, level: &Level, control: &Control) -> Verdict {
        match (self.solve(&level.board, control), level.pinned_moves()) {
            (Verdict::Solvable(found), Some(pin))
                if pin.moves() == found.moves() && level.board.is_won_by(pin) =>
            {
                Verdict::Solvable(pin.clone())
            }
            (verdict, _) => verdict,
        }
    }

    pub fn solve(&mut self, board: &Board, control: &Control) -> Verdict {
        let search = self.with_buffers(board, control, |solver| match board {
            Board::Bloxorz(terrain) => Ok(solver.solve_from(terrain, terrain.survey()?, control)),
            Board::Maze(maze) if maze_fits(maze, control) => {
                Ok(solver.maze.solution(maze, control))
            }
            Board::Maze(maze) => Ok(general::solution(maze, maze.start(), control)),
        });
        search.map_or(Verdict::Unknown, Verdict::of)
    }

    /// The shortest way on from `frame`, which is from a replay on this board.
    pub fn solve_after(&mut self, board: &Board, frame: &Frame, control: &Control) -> Verdict {
        let search = self.with_buffers(board, control, |solver| match board {
            Board::Bloxorz(terrain) => {
                let stage = Stage::new(terrain)?;
                let landmarks = Landmarks { start: Block(frame.piece), ..terrain.survey()? };
                Ok(solver.solve_from(&stage.terrain_in(&stage.state_in(frame)), landmarks, control))
            }
            Board::Maze(maze) => Ok(general::solution(maze, maze.state_in(frame), control)),
        });
        search.map_or(Verdict::Unknown, Verdict::of)
    }

    pub fn answer(&mut self, board: &Board, control: &Control) -> Answer {
        let answer = self.with_buffers(board, control, |solver| match board {
            Board::Bloxorz(terrain) => solver.answer_under(terrain, terrain.rules.into(), control),
            Board::Maze(maze) if maze_fits(maze, control) => {
                Answer::of(solver.maze.distance(maze, control))
            }
            Board::Maze(_) => solve_plainly(board, control).answer(),
        });
        answer.unwrap_or(Answer::Unknown)
    }

    /// Buffers for a large board count against the budget, and are let go after the search.
    #[inline]
    fn with_buffers<T>(
        &mut self,
        board: &Board,
        control: &Control,
        search: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Stopped> {
        const LARGE_AREA: usize = 300_000;
        const BYTES_A_CELL: usize = 4;
        let cells = board.area().size();
        if cells <= LARGE_AREA {
            return Ok(search(self));
        }
        match control.claim_for(0, BYTES_A_CELL * cells) {
            Ok(_buffers) => Ok(search(&mut Self::default())),
            // The fast searches won't be tried within so small a budget, but the general one may fit.
            Err(Stopped) => control.check().map(|()| search(&mut Self::default())),
        }
    }

    /// The answer with the corners of the rules settled by `rulings`, whatever the board's own rules are.
    pub fn answer_under(
        &mut self,
        terrain: &Terrain,
        rulings: Rulings,
        control: &Control,
    ) -> Answer {
        let Ok(Landmarks { start, goal, has_mechanisms }) = terrain.survey() else {
            return Answer::Invalid;
        };
        if !has_mechanisms && terrain_fits(terrain, control) {
            return Answer::of(self.bitwise.distance(&terrain.tiles, start, goal, control));
        }
        let problem = wired::Problem::new(terrain, rulings, start, control);
        let search = problem.and_then(|mut problem| {
            problem.hint = self.hint.clone();
            problem.distance(&mut self.bitwise)
        });
        let search = search.or_else(|Stopped| {
            Ok(last_resort(terrain, rulings, start, control)?
                .map(|solution| solution.moves() as u32))
        });
        Answer::of(search)
    }

    fn solve_from(
        &mut self,
        terrain: &Terrain,
        landmarks: Landmarks,
        control: &Control,
    ) -> Search<Solution> {
        let rulings = terrain.rules.into();
        let Landmarks { start, goal, has_mechanisms } = landmarks;
        if !has_mechanisms && terrain_fits(terrain, control) {
            return self.bitwise.solution(&terrain.tiles, start, goal, control);
        }
        let problem = wired::Problem::new(terrain, rulings, start, control);
        let search = problem.and_then(|problem| problem.solution(&mut self.bitwise));
        search.or_else(|Stopped| last_resort(terrain, rulings, start, control))
    }
}

/// The general search stores only the states that it meets, and has a bit for any number of bridges.
/// So on a large board, or with very many bridges, it may fit where the tables of the wired search don't.
fn last_resort(
    terrain: &Terrain,
    rulings: Rulings,
    start: Block,
    control: &Control,
) -> Search<Solution> {
    const LARGE_AREA: usize = 10_000;
    control.check()?;
    let stage = Stage::with_rulings(terrain, rulings).map_err(|_| Stopped)?;
    let could_fit = terrain.tiles.area().size() > LARGE_AREA || stage.bridge_groups() > 60;
    if could_fit {
        general::solution(&stage, stage.start_with(start), control)
    } else {
        Err(Stopped)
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

//! The open level's verdict, with all that the window shows of it prepared off its thread.

use super::Standing;
use crate::grid::Cell;
use crate::insight::Intent;
use crate::pack::Level;
use crate::picture::route::Route;
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Replay};
use crate::solve::{Answer, Control, Solver, Verdict};

pub struct Solved {
    pub verdict: Verdict,
    pub answer: Answer,
    pub path: Option<(Replay, Route)>,
    /// How the intended solution fares, if one is pinned.
    pub intent: Option<Intent>,
    /// The start and the goal, if the level can be played.
    pub ends: Option<[Cell; 2]>,
    pub hints: Vec<(Cell, &'static str)>,
}

impl Solved {
    pub(super) fn of(level: &Level, control: &Control) -> Self {
        const MOST_HINTS: usize = 200;
        let board = &*level.board;
        let verdict = Solver::default().solve(board, control);
        let mut path = None;
        if let Some(solution) = verdict.solution()
            && control.check().is_ok()
            && let Ok(replay) = Replay::new(board, solution)
        {
            let route = Route::new(board.puzzle(), &replay);
            path = Some((replay, route));
        }
        let (ends, hints) = match board {
            Board::Bloxorz(terrain) => (
                terrain.survey().ok().map(|found| [found.start.anchor(), found.goal]),
                terrain.hints().take(MOST_HINTS).collect(),
            ),
            Board::Maze(maze) => (Some([Maze::START, maze.target_cell()]), Vec::new()),
        };
        let answer = verdict.answer();
        Self { verdict, answer, path, intent: Intent::of(level, answer), ends, hints }
    }

    pub(super) fn standing(&self) -> Standing {
        Standing::new(self.answer, self.intent)
    }
}

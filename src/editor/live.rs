//! The current level's verdict, solved again after every edit.

use super::Editor;
use super::task::{Revision, Status};
use crate::grid::Cell;
use crate::insight::Intent;
use crate::pack::Level;
use crate::picture::route::Route;
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Replay, Solution};
use crate::solve::{Budget, Control, Solver, Verdict};

/// All that the window shows of a verdict, prepared off its thread.
pub struct Solved {
    pub verdict: Verdict,
    pub path: Option<(Replay, Route)>,
    /// How the intended solution fares, if one is pinned.
    pub intent: Option<Intent>,
    /// The start and the goal, if the level can be played.
    pub ends: Option<[Cell; 2]>,
    pub hints: Vec<(Cell, &'static str)>,
}

pub(super) type Key = (Revision, Option<Solution>, Budget);

fn solve(level: &Level, control: &Control) -> Solved {
    const MOST_HINTS: usize = 200;
    let board = &*level.board;
    let verdict = Solver::default().solve(board, control);
    let replay =
        verdict.solution().filter(|_| control.check().is_ok()).and_then(|solution| Replay::new(board, solution).ok());
    Solved {
        path: replay.map(|replay| (Route::new(board.puzzle(), &replay), replay)).map(|(route, replay)| (replay, route)),
        intent: Intent::of(level, verdict.answer()),
        hints: board.terrain().iter().flat_map(|terrain| terrain.hints()).take(MOST_HINTS).collect(),
        ends: match board {
            Board::Bloxorz(terrain) => terrain.survey().ok().map(|found| [found.start.anchor(), found.goal]),
            Board::Maze(maze) => Some([Maze::START, maze.target_cell()]),
        },
        verdict,
    }
}

impl Editor {
    fn live_key(&self) -> Key {
        (Revision::of(self.document.board()), self.document.level().intended.clone(), self.runner.budget)
    }

    /// The verdict of the level as it is now, never of an earlier one.
    pub fn status(&self) -> Status<'_, Solved> {
        self.live.status(&self.live_key())
    }

    pub fn solved(&self) -> Option<&Solved> {
        self.status().ready()
    }

    pub fn replay(&self) -> Option<&Replay> {
        Some(&self.solved()?.path.as_ref()?.0)
    }

    /// Starts any search that an edit calls for, and collects those that have ended.
    pub fn refresh(&mut self) {
        self.live.follow(self.live_key(), || {
            self.step = 0;
            let level = self.document.level().clone();
            self.runner.run(move |control| solve(&level, control))
        });
        if let Some((answer, intent)) = self.solved().map(|solved| (solved.verdict.answer(), solved.intent)) {
            self.document.note_answer(answer, intent);
        }
        if let Some(play) = &mut self.play {
            play.refresh(&self.runner);
        }
        self.generator.iter_mut().for_each(|generator| generator.refresh());
        self.refresh_insight();
    }

    /// Keeps the level list's verdicts coming. Once a frame is enough.
    pub fn refresh_list(&mut self) {
        let mut answers = std::mem::take(&mut self.document.answers);
        let outcome = answers.refresh(self.document.pack(), self.document.current(), &self.runner);
        self.document.answers = answers;
        if let Err(crash) = outcome {
            self.warn(format!("The solver failed on a level in the list: {crash}"));
        }
    }

    pub fn set_budget(&mut self, budget: Budget) {
        self.runner.budget = budget;
        self.document.answers.retry_unknown();
    }
}

//! The verdicts of the whole pack, found in the background for the level list.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::task::{Crash, Revision, Runner, Task};
use crate::pack::Pack;
use crate::puzzle::Board;
use crate::solve::{Answer, Budget, Control, Solver};

#[derive(Default)]
pub struct Answers {
    known: FxHashMap<Revision, Answer>,
    /// The size at which to forget boards that no longer exist.
    prune_at: usize,
    task: Option<Task<(Revision, Answer)>>,
    crashed: bool,
}

impl Answers {
    pub fn get(&self, board: &Arc<Board>) -> Option<Answer> {
        self.known.get(&Revision::of(board)).copied()
    }

    pub(super) fn insert(&mut self, board: &Arc<Board>, answer: Answer) {
        self.known.insert(Revision::of(board), answer);
        if self.known.len() > self.prune_at {
            self.known.retain(|revision, _| !revision.is_gone());
            self.prune_at = 2 * self.known.len() + 64;
        }
    }

    /// For when the budget has changed.
    pub(super) fn retry_unknown(&mut self) {
        self.known.retain(|_, answer| *answer != Answer::Unknown);
        self.task = None;
    }

    /// Collects results, and starts on any level but `current` that has no verdict.
    pub(super) fn refresh(&mut self, pack: &Pack, current: usize, runner: &Runner) -> Result<(), Crash> {
        while let Some(result) = self.task.as_mut().and_then(Task::poll) {
            let (revision, answer) = result.inspect_err(|_| self.crashed = true)?;
            self.known.insert(revision, answer);
        }
        if self.crashed || self.task.as_ref().is_some_and(|task| !task.is_finished()) {
            return Ok(());
        }
        let others = pack.numbered().filter(|level| level.index != current).map(|level| &level.level.board);
        let boards: Vec<_> = others.filter(|board| self.get(board).is_none()).cloned().collect();
        self.task = (!boards.is_empty()).then(|| runner.stream(|control, send| solve_all(boards, control, send)));
        Ok(())
    }
}

/// Quick levels go first, so that one hard level doesn't hold up the list.
fn solve_all(mut boards: Vec<Arc<Board>>, control: &Control, send: &(dyn Fn((Revision, Answer)) + Sync)) {
    const QUICK_STATES: usize = 1_000_000;
    let mut solver = Solver::default();
    let quick = Control::new(Budget::States(QUICK_STATES));
    for (pass, is_last) in [(&quick, false), (control, true)] {
        boards.retain(|board| {
            let answer = if control.check().is_ok() { solver.answer(board, pass) } else { Answer::Unknown };
            let is_settled = is_last || answer != Answer::Unknown;
            if is_settled {
                send((Revision::of(board), answer));
            }
            !is_settled
        });
    }
}

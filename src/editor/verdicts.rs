//! The verdicts of the whole pack, found in the background for the level list.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::task::{Crash, Revision, Runner, Task};
use crate::insight::Intent;
use crate::pack::{Level, Pack};
use crate::puzzle::{Board, Solution};
use crate::solve::{Answer, Control, Solver};

struct Finding {
    answer: Answer,
    /// A pinned solution that was found not to be a shortest one on this board.
    lost: Option<Solution>,
}

impl Finding {
    fn of(level: &Level, answer: Answer, intent: Option<Intent>) -> (Revision, Self) {
        let lost = level.intended.as_ref().filter(|_| intent.is_some_and(Intent::is_lost)).cloned();
        (Revision::of(&level.board), Self { answer, lost })
    }
}

#[derive(Default)]
pub struct Answers {
    known: FxHashMap<Revision, Finding>,
    /// The size at which to forget boards that no longer exist.
    prune_at: usize,
    task: Option<Task<(Revision, Finding)>>,
    crashed: bool,
}

impl Answers {
    pub fn get(&self, board: &Arc<Board>) -> Option<Answer> {
        self.known.get(&Revision::of(board)).map(|finding| finding.answer)
    }

    pub fn has_lost_intent(&self, level: &Level) -> bool {
        let finding = self.known.get(&Revision::of(&level.board));
        level.intended.is_some() && finding.is_some_and(|finding| finding.lost == level.intended)
    }

    pub(super) fn insert(&mut self, level: &Level, answer: Answer, intent: Option<Intent>) {
        self.known.extend([Finding::of(level, answer, intent)]);
        if self.known.len() > self.prune_at {
            self.known.retain(|revision, _| !revision.is_gone());
            self.prune_at = 2 * self.known.len() + 64;
        }
    }

    /// For when the budget has changed.
    pub(super) fn retry_unknown(&mut self) {
        self.known.retain(|_, finding| finding.answer != Answer::Unknown);
        self.task = None;
    }

    /// Collects results, and starts on any level but `current` that has no verdict.
    pub(super) fn refresh(&mut self, pack: &Pack, current: usize, runner: &Runner) -> Result<(), Crash> {
        while let Some(result) = self.task.as_mut().and_then(Task::poll) {
            let (revision, finding) = result.inspect_err(|_| self.crashed = true)?;
            self.known.insert(revision, finding);
        }
        if self.crashed || self.task.as_ref().is_some_and(|task| !task.is_finished()) {
            return Ok(());
        }
        let others = pack.numbered().filter(|level| level.index != current).map(|level| level.level);
        let levels: Vec<_> = others.filter(|level| self.get(&level.board).is_none()).cloned().collect();
        self.task = (!levels.is_empty()).then(|| runner.stream(|control, send| solve_all(levels, control, send)));
        Ok(())
    }
}

/// Quick levels go first, so that one hard level doesn't hold up the list.
fn solve_all(mut levels: Vec<Level>, control: &Control, send: &(dyn Fn((Revision, Finding)) + Sync)) {
    const QUICK_STATES: usize = 1_000_000;
    let mut solver = Solver::default();
    let quick = control.capped(QUICK_STATES);
    for (pass, is_last) in [(&quick, false), (control, true)] {
        levels.retain(|level| {
            let answer = if control.check().is_ok() { solver.answer(&level.board, pass) } else { Answer::Unknown };
            let is_settled = is_last || answer != Answer::Unknown;
            if is_settled {
                send(Finding::of(level, answer, Intent::of(level, answer)));
            }
            !is_settled
        });
    }
}

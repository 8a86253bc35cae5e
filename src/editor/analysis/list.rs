//! The verdicts of the levels that the list is showing.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::editor::jobs::{Crash, Jobs, Priority, Task};
use crate::editor::{Document, Revision};
use crate::insight::{Health, Report};
use crate::pack::{Level, Pin};
use crate::solve::{Answer, Solver};

#[derive(Default)]
pub struct ListVerdicts {
    /// Copies of a level share a board, so each board has an entry for every pin that it was seen with.
    known: FxHashMap<Revision, Vec<(Option<Pin>, Health)>>,
    /// The size at which to forget boards that no longer exist.
    prune_at: usize,
    /// Boards that a quick search didn't settle.
    hard: FxHashSet<Revision>,
    search: Option<Search>,
    has_crashed: bool,
}

struct Search {
    boards: Vec<Revision>,
    is_quick: bool,
    task: Task<(Level, Health)>,
}

impl ListVerdicts {
    pub fn get(&self, level: &Level) -> Option<Health> {
        let entries = self.known.get(&Revision::of(&level.board))?;
        entries.iter().find(|(pin, _)| *pin == level.pin).map(|&(_, health)| health)
    }

    pub fn insert(&mut self, level: &Level, health: Health) {
        if self.get(level) == Some(health) {
            return;
        }
        let entries = self.known.entry(Revision::of(&level.board)).or_default();
        entries.retain(|(pin, _)| *pin != level.pin);
        entries.push((level.pin.clone(), health));
        if self.known.len() > self.prune_at {
            self.known.retain(|revision, _| !revision.is_gone());
            self.hard.retain(|revision| !revision.is_gone());
            self.prune_at = 2 * self.known.len() + 64;
        }
    }

    pub fn forget_unknown(&mut self) {
        self.known.retain(|_, entries| {
            entries.iter().all(|(_, health)| health.answer != Answer::Unknown)
        });
        self.search = None;
    }

    /// Quick levels go first, so that one hard level doesn't hold up the list. A hard one could keep the budget
    /// from the open level, so it is searched only while that `has_verdict`.
    pub fn refresh(
        &mut self,
        document: &Document,
        rows: &[usize],
        has_verdict: bool,
        jobs: &Jobs,
    ) -> Result<(), Crash> {
        self.collect()?;
        let (mut quick, mut hard) = (Vec::new(), Vec::new());
        for index in rows.iter().copied().filter(|&index| index != document.current()) {
            match document.pack().levels.get(index) {
                Some(level) if self.get(level).is_some() => {}
                Some(level) if self.hard.contains(&Revision::of(&level.board)) => hard.push(level),
                Some(level) => quick.push(level),
                None => break,
            }
        }
        let is_quick = !quick.is_empty();
        let wanted = if is_quick || !has_verdict { quick } else { hard };
        let boards: Vec<_> = wanted.iter().map(|level| Revision::of(&level.board)).collect();
        self.search.take_if(|search| {
            search.is_quick != is_quick || !search.boards.iter().any(|board| boards.contains(board))
        });
        if self.search.is_none() && !wanted.is_empty() && !self.has_crashed {
            self.search = Some(Search::start(&wanted, is_quick, jobs));
        }
        Ok(())
    }

    fn collect(&mut self) -> Result<(), Crash> {
        while let Some(search) = &mut self.search
            && let Some(outcome) = search.task.poll()
        {
            let (level, health) = outcome.inspect_err(|_| self.has_crashed = true)?;
            if search.is_quick && health.answer == Answer::Unknown {
                self.hard.insert(Revision::of(&level.board));
            } else {
                self.insert(&level, health);
            }
        }
        self.search.take_if(|search| search.task.is_finished());
        Ok(())
    }
}

impl Search {
    /// Hard levels are taken one at a time.
    fn start(wanted: &[&Level], is_quick: bool, jobs: &Jobs) -> Self {
        const QUICK_STATES: usize = 500_000;
        let taken = if is_quick { wanted } else { &wanted[..1] };
        let levels: Vec<Level> = taken.iter().map(|&level| level.clone()).collect();
        let boards = levels.iter().map(|level| Revision::of(&level.board)).collect();
        let task = jobs.stream(Priority::Background, move |control, send| {
            let control = control.capped(if is_quick { QUICK_STATES } else { usize::MAX });
            for level in levels.into_iter().take_while(|_| control.check().is_ok()) {
                let health =
                    Report::checked(&level, &mut Solver::default(), &control).settled_health();
                send((level, health));
            }
        });
        Self { boards, is_quick, task }
    }
}

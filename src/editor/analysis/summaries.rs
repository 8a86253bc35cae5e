//! A few facts about each of many levels: verdicts for the list, and figures for the table and for drafts.

use rustc_hash::FxHashMap;

use crate::editor::document::Revision;
use crate::editor::jobs::{Crash, Jobs, Priority, Task};
use crate::insight::{Figures, Health, Report};
use crate::pack::{Level, Pin};
use crate::solve::{Answer, Control, Solver};

pub trait Summary: Send + 'static {
    fn find(level: &Level, control: &Control) -> Self;
    /// Whether a longer search could say more.
    fn is_partial(&self) -> bool;
}

impl Summary for Health {
    fn find(level: &Level, control: &Control) -> Self {
        Report::checked(level, &mut Solver::default(), control).settled_health()
    }

    fn is_partial(&self) -> bool {
        self.answer == Answer::Unknown
    }
}

impl Summary for Figures {
    fn find(level: &Level, control: &Control) -> Self {
        Self::of(level, control)
    }

    fn is_partial(&self) -> bool {
        self.is_partial()
    }
}

pub struct Known<T> {
    pin: Option<Pin>,
    pub summary: T,
    /// Otherwise a quick search didn't settle it, and a long one is to come.
    pub is_final: bool,
}

pub struct Summaries<T> {
    /// Copies of a level share a board, so each board has an entry for every pin that it was seen with.
    known: FxHashMap<Revision, Vec<Known<T>>>,
    /// The size at which to forget boards that no longer exist.
    prune_at: usize,
    search: Option<Search<T>>,
    has_crashed: bool,
}

struct Search<T> {
    boards: Vec<Revision>,
    is_quick: bool,
    task: Task<(Level, T)>,
}

impl<T: Summary> Summaries<T> {
    pub fn new() -> Self {
        Self { known: FxHashMap::default(), prune_at: 0, search: None, has_crashed: false }
    }

    pub fn get(&self, level: &Level) -> Option<&Known<T>> {
        self.known.get(&Revision::of(&level.board))?.iter().find(|known| known.pin == level.pin)
    }

    pub fn insert(&mut self, level: &Level, summary: T, is_final: bool) {
        let entries = self.known.entry(Revision::of(&level.board)).or_default();
        entries.retain(|known| known.pin != level.pin);
        entries.push(Known { pin: level.pin.clone(), summary, is_final });
        if self.known.len() > self.prune_at {
            self.known.retain(|revision, _| !revision.is_gone());
            self.prune_at = 2 * self.known.len() + 64;
        }
    }

    pub fn forget_partial(&mut self) {
        self.known.retain(|_, entries| entries.iter().all(|known| !known.summary.is_partial()));
        self.search = None;
    }

    /// Every level gets a quick look first, so that a hard one doesn't hold up the rest. A long search could keep the
    /// budget from the open level, so those are made one at a time, and only while that `has_verdict`.
    pub fn refresh(
        &mut self,
        levels: &[&Level],
        has_verdict: bool,
        jobs: &Jobs,
    ) -> Result<(), Crash> {
        while let Some(search) = &mut self.search
            && let Some(outcome) = search.task.poll()
        {
            let (level, summary) = outcome.inspect_err(|_| self.has_crashed = true)?;
            let is_final = !search.is_quick || !summary.is_partial();
            self.insert(&level, summary, is_final);
        }
        let mut wanted =
            Vec::from_iter(levels.iter().copied().filter(|level| self.get(level).is_none()));
        let is_quick = !wanted.is_empty();
        if !is_quick && has_verdict {
            wanted.extend(
                levels.iter().find(|level| self.get(level).is_some_and(|known| !known.is_final)),
            );
        }
        self.search.take_if(|search| {
            let is_wanted = wanted
                .first()
                .is_some_and(|next| search.boards.contains(&Revision::of(&next.board)));
            !is_wanted || search.is_quick != is_quick || search.task.is_finished()
        });
        if self.search.is_none() && !wanted.is_empty() && !self.has_crashed {
            self.search =
                Some(Search::start(wanted.into_iter().cloned().collect(), is_quick, jobs));
        }
        Ok(())
    }
}

impl<T: Summary> Search<T> {
    fn start(levels: Vec<Level>, is_quick: bool, jobs: &Jobs) -> Self {
        const QUICK_STATES: usize = 500_000;
        let boards = levels.iter().map(|level| Revision::of(&level.board)).collect();
        let task = jobs.stream(Priority::Background, move |control, send| {
            let control = control.capped(if is_quick { QUICK_STATES } else { usize::MAX });
            for level in levels.into_iter().take_while(|_| control.check().is_ok()) {
                let summary = T::find(&level, &control);
                send((level, summary));
            }
        });
        Self { boards, is_quick, task }
    }
}

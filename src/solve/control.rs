//! Limits on a piece of work, and the means to watch and cancel it from another thread.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::budget::{Budget, Claim, Turnstile};

/// The search was cancelled or ran out of budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// How far long work has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// What the latest long search has stored.
    pub states: usize,
    /// From 0 to 1.
    pub share_of_budget: f32,
    /// For work of many searches: what it is, and how much of it is done.
    pub task: Option<(&'static str, f32)>,
}

#[derive(Debug, Default)]
struct Signals {
    cancelled: AtomicBool,
    has_had_a_large_search: AtomicBool,
    progress: Mutex<Progress>,
}

/// A clone is the same piece of work: cancelling one cancels both.
#[derive(Clone, Debug)]
pub struct Control {
    budget: Budget,
    turnstile: Arc<Turnstile>,
    signals: Arc<Signals>,
    state_cap: usize,
    is_urgent: bool,
    meter: Option<Arc<AtomicUsize>>,
}

impl Default for Control {
    fn default() -> Self {
        Self::new(Budget::default())
    }
}

impl Control {
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            turnstile: Arc::default(),
            signals: Arc::default(),
            state_cap: usize::MAX,
            is_urgent: false,
            meter: None,
        }
    }

    /// Other work within the same budget. Urgent work has its turn at the budget before any other.
    pub fn another(&self, is_urgent: bool) -> Self {
        Self { signals: Arc::default(), state_cap: usize::MAX, is_urgent, ..self.clone() }
    }

    /// Changes the limit for work that is made by [`Self::another`] from now on.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// The same work, for an attempt that isn't worth more than `states`.
    pub fn capped(&self, states: usize) -> Self {
        Self { state_cap: states.min(self.state_cap), ..self.clone() }
    }

    /// The same work, with a count of its own of the states that searches store. It is alike on any machine.
    pub fn metered(&self) -> Self {
        Self { meter: Some(Arc::default()), ..self.clone() }
    }

    pub fn work(&self) -> usize {
        self.meter.as_ref().map_or(0, |meter| meter.load(Relaxed))
    }

    pub fn add_work(&self, states: usize) {
        if let Some(meter) = &self.meter {
            meter.fetch_add(states, Relaxed);
        }
    }

    pub fn cancel(&self) {
        self.signals.cancelled.store(true, Relaxed);
    }

    pub fn check(&self) -> Result<(), Stopped> {
        if self.signals.cancelled.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// An empty claim on the budget, to be grown as a search stores more.
    pub fn claim(&self) -> Claim<'_> {
        Claim::new(self)
    }

    /// A claim for tables whose size is known beforehand.
    pub fn claim_for(&self, states: usize, bytes: usize) -> Result<Claim<'_>, Stopped> {
        let mut claim = self.claim();
        claim.cover(states, bytes)?;
        Ok(claim)
    }

    /// Whether a search that keeps a few bits for each of `states` is within the budget.
    pub fn allows(&self, states: usize) -> bool {
        self.budget.allows(states)
    }

    pub fn progress(&self) -> Progress {
        *self.progress_mut()
    }

    /// Says how much of a task of many searches is done, from 0 to 1, or that there is none.
    pub fn report_task(&self, task: Option<(&'static str, f32)>) {
        self.progress_mut().task = task;
    }

    pub(super) fn report_search(&self, states: usize, share_of_budget: f32) {
        let mut progress = self.progress_mut();
        progress.states = states;
        progress.share_of_budget = share_of_budget;
    }

    pub(super) fn state_cap(&self) -> usize {
        self.state_cap
    }

    pub(super) fn is_urgent(&self) -> bool {
        self.is_urgent
    }

    /// Whether some search of this work was too large to run beside others.
    pub fn has_had_a_large_search(&self) -> bool {
        self.signals.has_had_a_large_search.load(Relaxed)
    }

    pub(super) fn note_large_search(&self) {
        self.signals.has_had_a_large_search.store(true, Relaxed);
    }

    pub(super) fn turnstile(&self) -> &Turnstile {
        &self.turnstile
    }

    fn progress_mut(&self) -> MutexGuard<'_, Progress> {
        self.signals.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

//! Limits on a search, and the means to watch and cancel it from another thread.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// The search was cancelled or ran out of budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// How much one search may store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    Mebibytes(usize),
    States(usize),
}

impl Default for Budget {
    fn default() -> Self {
        Self::Mebibytes(1024)
    }
}

#[derive(Debug, Default)]
pub struct Control {
    budget: Budget,
    cancelled: AtomicBool,
    stored: AtomicUsize,
    limit: AtomicUsize,
}

impl Control {
    pub fn new(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn check(&self) -> Result<(), Stopped> {
        if self.cancelled.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    /// The states that the latest long search has stored, and how many it may.
    pub fn progress(&self) -> (usize, usize) {
        (self.stored.load(Relaxed), self.limit.load(Relaxed))
    }

    pub(super) fn report(&self, stored: usize, limit: usize) {
        self.stored.store(stored, Relaxed);
        self.limit.store(limit, Relaxed);
    }

    pub(super) fn max_states(&self, bytes_each: usize) -> usize {
        let states = match self.budget {
            Budget::Mebibytes(size) => size.saturating_mul(1 << 20) / bytes_each,
            Budget::States(states) => states,
        };
        // States are numbered with 32 bits.
        states.min(u32::MAX as usize - 1)
    }

    /// Whether a search that keeps a few bits for each of `states` is within the budget.
    pub fn allows(&self, states: usize) -> bool {
        states <= self.max_states(1)
    }
}

//! One memory budget for all the searches that run at once.
//!
//! Whether a search fits depends only on that search, so no verdict depends on what else is running.
//! Small searches run side by side in an allowance on top of the budget. A thread that outgrows its
//! share of that waits for its turn at the budget itself, which one thread has at a time.

use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Control, Stopped};

/// How much the searches may store.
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

impl Budget {
    /// In bytes or in states, as the budget is.
    fn limit(self) -> usize {
        match self {
            Self::Mebibytes(size) => size.saturating_mul(1 << 20),
            Self::States(states) => states,
        }
    }

    fn cost(self, states: usize, bytes: usize) -> usize {
        match self {
            Self::Mebibytes(_) => bytes,
            Self::States(_) => states,
        }
    }

    /// How many things of this size may be kept outside any claim, in a twentieth of the budget.
    pub fn spare_room_for(self, bytes_each: usize) -> usize {
        match self {
            Self::Mebibytes(_) => self.limit() / 20 / bytes_each.max(1),
            Self::States(_) => Self::default().spare_room_for(bytes_each),
        }
    }

    /// Whether a search that keeps a few bits for each of `states` is within the budget.
    pub fn allows(self, states: usize) -> bool {
        states <= self.limit()
    }
}

/// Whose turn it is at the budget.
#[derive(Debug, Default)]
pub struct Turnstile {
    state: Mutex<Turn>,
    freed: Condvar,
}

#[derive(Debug, Default)]
struct Turn {
    is_taken: bool,
    urgent_waiters: usize,
}

impl Turnstile {
    fn lock(&self) -> MutexGuard<'_, Turn> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn enter(&self, control: &Control) -> Result<(), Stopped> {
        const LOOK_FOR_A_CANCEL: Duration = Duration::from_millis(20);
        let urgency = usize::from(control.is_urgent());
        let mut turn = self.lock();
        turn.urgent_waiters += urgency;
        let mut outcome = Ok(());
        while outcome.is_ok() && (turn.is_taken || urgency == 0 && turn.urgent_waiters > 0) {
            turn = self
                .freed
                .wait_timeout(turn, LOOK_FOR_A_CANCEL)
                .unwrap_or_else(PoisonError::into_inner)
                .0;
            outcome = control.check();
        }
        turn.urgent_waiters -= urgency;
        turn.is_taken |= outcome.is_ok();
        outcome
    }

    fn leave(&self) {
        self.lock().is_taken = false;
        self.freed.notify_all();
    }
}

thread_local! {
    /// The total of this thread's claims, since one piece of work may keep several tables at once.
    static HELD: Cell<usize> = const { Cell::new(0) };
    /// How many of them took part in passing the thread's share.
    static LARGE_CLAIMS: Cell<usize> = const { Cell::new(0) };
}

/// A part of the budget, given back when this is dropped.
///
/// It must not be kept while waiting for other threads' searches, which may be waiting for it.
pub struct Claim<'a> {
    control: &'a Control,
    cost: usize,
    states: usize,
    is_large: bool,
    stays_on_its_thread: PhantomData<*const ()>,
}

impl<'a> Claim<'a> {
    pub(super) fn new(control: &'a Control) -> Self {
        Self { control, cost: 0, states: 0, is_large: false, stays_on_its_thread: PhantomData }
    }

    /// How many states of this size the claim could ever cover.
    pub fn most_states(&self, bytes_each: usize) -> usize {
        let budget = self.control.budget();
        let room = budget.limit().saturating_sub(HELD.get() - self.cost);
        // States are numbered with 32 bits.
        (room / budget.cost(1, bytes_each)).min(self.control.state_cap()).min(u32::MAX as usize - 1)
    }

    /// Makes the claim cover `states` that take `bytes` in all. It may wait for other searches to end.
    pub fn cover(&mut self, states: usize, bytes: usize) -> Result<(), Stopped> {
        let control = self.control;
        let (cost, limit) = (control.budget().cost(states, bytes), control.budget().limit());
        let held = HELD.get() - self.cost + cost;
        if held > limit || states > control.state_cap() {
            return Err(Stopped);
        }
        control.check()?;
        if !self.is_large && held > limit / self.shares() {
            if LARGE_CLAIMS.get() == 0 {
                control.turnstile().enter(control)?;
            }
            LARGE_CLAIMS.set(LARGE_CLAIMS.get() + 1);
            self.is_large = true;
            control.note_large_search();
        }
        HELD.set(held);
        self.cost = cost;
        self.states = states;
        Ok(())
    }

    /// Shows whoever is watching how far a long search has come.
    pub fn report(&self, states: usize) {
        self.control
            .report_search(states, self.cost as f32 / self.control.budget().limit().max(1) as f32);
    }

    /// How many of this thread's share would make a budget. All the shares together stay under a quarter of it:
    /// a tenth for rayon's threads, and the rest for the few that the editor's jobs run on.
    fn shares(&self) -> usize {
        match rayon::current_thread_index() {
            Some(_) => 10 * rayon::current_num_threads(),
            None if self.control.is_urgent() => 25,
            None => 100,
        }
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.control.add_work(self.states);
        HELD.set(HELD.get() - self.cost);
        if self.is_large {
            LARGE_CLAIMS.set(LARGE_CLAIMS.get() - 1);
            if LARGE_CLAIMS.get() == 0 {
                self.control.turnstile().leave();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use rayon::prelude::*;

    use super::*;

    const MEBIBYTE: usize = 1 << 20;

    #[test]
    fn all_claims_together_stay_near_the_budget_and_each_fits_on_any_number_of_threads() {
        for threads in [1, 3, 32] {
            let control = Control::new(Budget::Mebibytes(1));
            let (held, peak) = (AtomicUsize::new(0), AtomicUsize::new(0));
            let search = |size: usize| {
                let mut claim = control.claim();
                let mut covered = 0;
                for bytes in (1..=8).map(|eighths| size * eighths / 8) {
                    if claim.cover(0, bytes).is_err() {
                        break;
                    }
                    peak.fetch_max(
                        held.fetch_add(bytes - covered, SeqCst) + bytes - covered,
                        SeqCst,
                    );
                    covered = bytes;
                    std::thread::sleep(Duration::from_micros(100));
                }
                held.fetch_sub(covered, SeqCst);
                covered == size
            };
            let sizes: Vec<_> =
                [MEBIBYTE, 1000, MEBIBYTE / 2, MEBIBYTE + 8].into_iter().cycle().take(64).collect();
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let fitted: Vec<_> = pool
                .install(|| sizes.par_iter().with_max_len(1).map(|&size| search(size)).collect());
            assert_eq!(fitted, Vec::from_iter(sizes.iter().map(|&size| size <= MEBIBYTE)));
            assert!(
                (MEBIBYTE..=MEBIBYTE * 5 / 4).contains(&peak.into_inner()),
                "on {threads} threads"
            );
        }
    }

    #[test]
    fn a_search_that_waits_for_its_turn_can_be_cancelled() {
        let first = Control::new(Budget::Mebibytes(1));
        let second = first.another(false);
        let _whole_budget = first.claim_for(0, MEBIBYTE).unwrap();
        std::thread::scope(|scope| {
            let waiter = scope.spawn(|| second.claim_for(0, MEBIBYTE / 2).is_ok());
            std::thread::sleep(Duration::from_millis(30));
            second.cancel();
            assert!(!waiter.join().unwrap());
        });
        assert_eq!(first.check(), Ok(()));
    }
}

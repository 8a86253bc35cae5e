//! Work on other threads, which the window polls and never waits for. It shares one pool and one budget.

mod derived;
mod pool;
mod task;

use std::sync::Arc;

pub use derived::{Derived, Status};
pub use pool::Priority;
pub use task::{Crash, Task};

use crate::solve::{Budget, Control};
use pool::Pool;

/// Tells the window that there is something to poll.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

pub struct Jobs {
    pub(super) pool: Arc<Pool>,
    /// Every job's control is made from this one, which is what makes them share its budget.
    control: Control,
    wake: Waker,
}

impl Jobs {
    pub fn new(budget: Budget, wake: Waker) -> Self {
        Self { pool: Arc::default(), control: Control::new(budget), wake }
    }

    pub fn run<T: Send + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce(&Control) -> T + Send + 'static,
    ) -> Task<T> {
        self.stream(priority, |control, send| send(work(control)))
    }

    /// For work that has results to show before it ends.
    pub fn stream<T: Send + 'static>(
        &self,
        priority: Priority,
        work: impl FnOnce(&Control, &(dyn Fn(T) + Sync)) + Send + 'static,
    ) -> Task<T> {
        let control = self.control.another(priority == Priority::Verdict);
        Task::start(control, self.wake.clone(), work, |job| self.pool.submit(priority, job))
    }

    pub(super) fn set_budget(&mut self, budget: Budget) {
        self.control.set_budget(budget);
    }

    pub(super) fn waker(&self) -> Waker {
        self.wake.clone()
    }
}

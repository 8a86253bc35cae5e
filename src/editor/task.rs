//! Work on other threads, which the interface polls and never waits for.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Weak};

use crate::puzzle::Board;
use crate::solve::{Budget, Control};

/// What every task is started with.
#[derive(Clone)]
pub struct Runner {
    /// Tells the interface that there is something to poll.
    pub wake: Arc<dyn Fn() + Send + Sync>,
    pub budget: Budget,
}

/// The message of a task that panicked.
pub type Crash = String;

impl Runner {
    pub fn run<T: Send + 'static>(&self, work: impl FnOnce(&Control) -> T + Send + 'static) -> Task<T> {
        self.stream(|control, send| send(work(control)))
    }

    /// For work that has results to show before it ends.
    pub fn stream<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Control, &(dyn Fn(T) + Sync)) + Send + 'static,
    ) -> Task<T> {
        let (sender, results) = mpsc::channel();
        let control = Arc::new(Control::new(self.budget));
        let (wake, shared, failures) = (self.wake.clone(), control.clone(), sender.clone());
        let started = std::thread::Builder::new().spawn(move || {
            let send = |value| {
                if sender.send(Ok(value)).is_ok() {
                    wake();
                }
            };
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(&shared, &send))) {
                let text = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
                _ = sender.send(Err(text.unwrap_or("an unknown fault").to_owned()));
            }
            drop(sender);
            wake();
        });
        if let Err(error) = started {
            _ = failures.send(Err(format!("no thread could be started: {error}")));
        }
        Task { control, results, finished: false }
    }
}

/// Dropping it cancels the work.
pub struct Task<T> {
    control: Arc<Control>,
    results: Receiver<Result<T, Crash>>,
    finished: bool,
}

impl<T> Task<T> {
    pub fn poll(&mut self) -> Option<Result<T, Crash>> {
        self.results.try_recv().inspect_err(|error| self.finished = *error == TryRecvError::Disconnected).ok()
    }

    /// Whether the work has ended and all its results have been polled.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    pub fn control(&self) -> &Control {
        &self.control
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

/// Names one state of one board without keeping its tiles alive.
///
/// While this exists, [`Arc::make_mut`] moves the board to a new address before changing it, and the
/// old address isn't reused. So equal revisions mean equal boards.
#[derive(Clone)]
pub struct Revision(Weak<Board>);

impl Revision {
    pub fn of(board: &Arc<Board>) -> Self {
        Self(Arc::downgrade(board))
    }

    pub fn is_gone(&self) -> bool {
        self.0.strong_count() == 0
    }
}

impl PartialEq for Revision {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Eq for Revision {}

impl std::hash::Hash for Revision {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.as_ptr().hash(hasher);
    }
}

/// A value that a task works out from a key. It is only ever given out for the key it came from.
pub struct Derived<K, T>(Option<Derivation<K, T>>);

struct Derivation<K, T> {
    key: K,
    task: Task<T>,
    latest: Option<Result<T, Crash>>,
}

impl<K, T> Default for Derived<K, T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, T> Derived<K, T> {
    /// Starts again if the key has changed, which cancels the old task, and collects any results.
    pub fn follow(&mut self, key: K, start: impl FnOnce() -> Task<T>) {
        self.0.take_if(|current| current.key != key);
        let current = self.0.get_or_insert_with(|| Derivation { key, task: start(), latest: None });
        while let Some(result) = current.task.poll() {
            current.latest = Some(result);
        }
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    pub fn status(&self, key: &K) -> Status<'_, T> {
        match self.0.as_ref().filter(|current| current.key == *key) {
            Some(Derivation { latest: Some(Ok(value)), .. }) => Status::Ready(value),
            Some(Derivation { latest: Some(Err(crash)), .. }) => Status::Crashed(crash),
            current => Status::Working(current.map(|current| current.task.control())),
        }
    }
}

pub enum Status<'a, T> {
    Working(Option<&'a Control>),
    Ready(&'a T),
    Crashed(&'a Crash),
}

impl<'a, T> Status<'a, T> {
    pub fn ready(self) -> Option<&'a T> {
        match self {
            Self::Ready(value) => Some(value),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::editor::tests::{runner, wait_until};

    #[test]
    fn a_new_key_cancels_the_old_task_and_hides_its_answer() {
        let (stopped, was_stopped) = mpsc::channel();
        let mut derived = Derived::default();
        derived.follow(1, || {
            runner().run(move |control| {
                wait_until(|| control.check().is_err());
                stopped.send(()).unwrap();
                "old"
            })
        });
        derived.follow(2, || runner().run(|_| "new"));
        was_stopped.recv().unwrap();
        wait_until(|| {
            derived.follow(2, || unreachable!());
            derived.status(&2).ready().is_some()
        });
        assert_eq!((derived.status(&1).ready(), derived.status(&2).ready()), (None, Some(&"new")));
    }

    #[test]
    fn a_panic_becomes_a_message() {
        let mut derived = Derived::<_, ()>::default();
        wait_until(|| {
            derived.follow(1, || runner().run(|_| panic!("a bug")));
            matches!(derived.status(&1), Status::Crashed(message) if message == "a bug")
        });
    }
}

//! The handle of one job.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, TryRecvError};

use super::Waker;
use super::pool::Job;
use crate::solve::Control;

/// The message of a job that panicked.
pub type Crash = String;

/// Dropping it cancels the work.
pub struct Task<T> {
    control: Control,
    results: Receiver<Result<T, Crash>>,
    is_finished: bool,
}

impl<T: Send + 'static> Task<T> {
    pub(super) fn start(
        control: Control,
        wake: Waker,
        work: impl FnOnce(&Control, &(dyn Fn(T) + Sync)) + Send + 'static,
        submit: impl FnOnce(Job) -> io::Result<()>,
    ) -> Self {
        let (sender, results) = mpsc::channel();
        let (shared, failures) = (control.clone(), sender.clone());
        let job = move || {
            let send = |value| {
                if sender.send(Ok(value)).is_ok() {
                    wake();
                }
            };
            if shared.check().is_ok()
                && let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(&shared, &send)))
            {
                let text = panic
                    .downcast_ref::<&str>()
                    .copied()
                    .or(panic.downcast_ref::<String>().map(String::as_str));
                _ = sender.send(Err(text.unwrap_or("an unknown fault").to_owned()));
            }
            drop(sender);
            wake();
        };
        if let Err(error) = submit(Box::new(job)) {
            _ = failures.send(Err(format!("no thread could be started: {error}")));
        }
        Self { control, results, is_finished: false }
    }
}

impl<T> Task<T> {
    /// The next result, if one has come.
    pub fn poll(&mut self) -> Option<Result<T, Crash>> {
        let received = self.results.try_recv();
        self.is_finished = matches!(received, Err(TryRecvError::Disconnected));
        received.ok()
    }

    /// Whether the work has ended and all its results have been polled.
    pub fn is_finished(&self) -> bool {
        self.is_finished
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

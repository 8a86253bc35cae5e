//! A few threads that take the most pressing job first. A job that splits its work hands the parts to rayon.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub type Job = Box<dyn FnOnce() + Send>;

/// The most pressing comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// Work that waits for a disk or a dialog, perhaps for ever. It has a thread to itself, outside the pool.
    Blocking,
    Verdict,
    /// The user asked for it and is waiting.
    Asked,
    /// It fills in something that is on show.
    Background,
}

impl Priority {
    /// A job starts while fewer than this are running, so lesser jobs never leave the verdict without a thread.
    fn most_running(self) -> usize {
        match self {
            Self::Blocking | Self::Verdict => 7,
            Self::Asked => 5,
            Self::Background => 4,
        }
    }
}

#[derive(Default)]
pub struct Pool(Mutex<Queue>);

#[derive(Default)]
struct Queue {
    /// By priority, and then in the order that they came.
    waiting: BTreeMap<(Priority, u64), Job>,
    submitted: u64,
    running: usize,
}

impl Pool {
    pub fn submit(self: &Arc<Self>, priority: Priority, job: Job) -> io::Result<()> {
        if priority == Priority::Blocking {
            return std::thread::Builder::new().spawn(job).map(drop);
        }
        let mut queue = self.lock();
        if queue.running >= priority.most_running() {
            queue.submitted += 1;
            let place = (priority, queue.submitted);
            queue.waiting.insert(place, job);
            return Ok(());
        }
        let pool = self.clone();
        std::thread::Builder::new().spawn(move || pool.work(job))?;
        queue.running += 1;
        Ok(())
    }

    /// A thread ends when there is nothing that it may take up, so an idle editor has none.
    fn work(&self, first: Job) {
        let mut next = Some(first);
        while let Some(job) = next {
            job();
            let mut queue = self.lock();
            let others = queue.running - 1;
            let takeable =
                queue.waiting.first_entry().filter(|entry| others < entry.key().0.most_running());
            next = takeable.map(|entry| entry.remove());
            if next.is_none() {
                queue.running = others;
            }
        }
    }

    /// From now on jobs wait for [`Self::work_off`], so that a test decides when they end.
    #[cfg(test)]
    pub fn hold(&self) {
        self.lock().running = usize::MAX;
    }

    #[cfg(test)]
    pub fn work_off(&self) {
        let waiting = std::mem::take(&mut self.lock().waiting);
        waiting.into_values().for_each(|job| job());
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;
    use crate::editor::tests::{jobs, wait_until};

    #[test]
    fn the_verdict_runs_however_many_other_jobs_there_are_and_a_cancelled_job_never_starts() {
        let (jobs, started) = (jobs(), Arc::new(AtomicUsize::new(0)));
        let endless = |priority| {
            let started = started.clone();
            jobs.run(priority, move |control| {
                started.fetch_add(1, SeqCst);
                wait_until(|| control.check().is_err());
            })
        };
        let mut others: Vec<_> = (0..20).map(|_| endless(Priority::Background)).collect();
        others.push(endless(Priority::Asked));
        let mut verdict = jobs.run(Priority::Verdict, |_| "found");
        wait_until(|| verdict.poll() == Some(Ok("found")));
        wait_until(|| started.load(SeqCst) == 5);

        others.drain(4..20);
        drop(others);
        wait_until(|| jobs.pool.lock().running == 0);
        assert_eq!(started.load(SeqCst), 5);
    }
}

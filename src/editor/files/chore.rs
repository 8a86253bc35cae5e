//! Work on the disk, which may never end: a pipe can have no writer, and a mount can be dead.

use std::time::{Duration, Instant};

use super::{Files, Question};
use crate::editor::{Editor, Priority, Task};
use crate::solve::Control;

/// How long a command waits for the work before it.
pub const PATIENCE: Duration = Duration::from_secs(3);

/// There is at most one of each at a time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Chore {
    Read,
    Save,
    Export,
    /// Looking for recovery files.
    Scan,
}

/// What is left to do on the window's thread.
type Sequel = Box<dyn FnOnce(&mut Files, &mut Editor) + Send>;

pub struct DiskJob {
    task: Task<Sequel>,
    began: Instant,
}

impl Files {
    /// Gives up any such chore that is still going on.
    pub(super) fn start<S: FnOnce(&mut Self, &mut Editor) + Send + 'static>(
        &mut self,
        chore: Chore,
        editor: &Editor,
        work: impl FnOnce(&Control) -> S + Send + 'static,
    ) {
        let task = editor.jobs.run(Priority::Blocking, |control| Box::new(work(control)) as Sequel);
        self.chores.insert(chore, DiskJob { task, began: Instant::now() });
    }

    /// Whether it is going on, and it is too soon to take it for stuck.
    pub(super) fn is_worth_waiting_for(&self, chore: Chore) -> bool {
        self.chores.get(&chore).is_some_and(|job| job.began.elapsed() < PATIENCE)
    }

    /// Gives whether it had ended.
    pub(super) fn collect(&mut self, chore: Chore, editor: &mut Editor) -> bool {
        let Some(outcome) = self.chores.get_mut(&chore).and_then(|job| job.task.poll()) else {
            return false;
        };
        self.chores.remove(&chore);
        let titles = ["Can't open the file", "Can't save", "Can't export", "Can't recover"];
        match outcome {
            Ok(sequel) => sequel(self, editor),
            Err(crash) => self.ask(Question::error(titles[chore as usize], crash)),
        }
        true
    }
}

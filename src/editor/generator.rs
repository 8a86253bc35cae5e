//! A run of the generator, whose best level so far can be kept at any time.

use std::sync::Arc;

use super::Editor;
use super::task::{Crash, Revision, Task};
use crate::generate::{Found, Origin, Request, generate};
use crate::pack::Level;

pub struct Generator {
    task: Task<(f32, Option<Arc<Found>>)>,
    /// The board that is being improved.
    improves: Option<Revision>,
    pub request: Request,
    pub spent: f32,
    pub best: Option<(Level, u32)>,
    pub crash: Option<Crash>,
}

impl Generator {
    pub fn is_running(&self) -> bool {
        !self.task.is_finished()
    }

    pub fn stop(&self) {
        self.task.control().cancel();
    }

    pub(super) fn refresh(&mut self) {
        while let Some(report) = self.task.poll() {
            match report {
                Ok((spent, better)) => {
                    let better = better.map(Arc::unwrap_or_clone).map(|found| (found.moves, found.into_level()));
                    (self.spent, self.best) = (spent, better.map(|(moves, level)| (level, moves)).or(self.best.take()));
                }
                Err(crash) => self.crash = Some(crash),
            }
        }
    }
}

impl Editor {
    pub fn generate(&mut self, request: Request) {
        self.settle();
        let improves = matches!(request.origin, Origin::Level { .. }).then(|| Revision::of(self.document.board()));
        let shared = request.clone();
        let task = self.runner.stream(move |control, send| {
            // A pool of its own, so that insight doesn't queue behind it.
            let Ok(pool) = rayon::ThreadPoolBuilder::new().build() else { return };
            let mut shown = None;
            pool.install(|| {
                generate(&shared, control, |spent, best| {
                    let better = best.filter(|&best| shown.as_deref() != Some(best)).cloned().map(Arc::new);
                    shown = better.clone().or(shown.take());
                    send((spent, better));
                })
            });
        });
        self.generator = Some(Generator { task, improves, request, spent: 0.0, best: None, crash: None });
    }

    /// An improved board takes the place of the one it came from. Anything else is a new level.
    pub fn keep_generated(&mut self) {
        let Some(Generator { best: Some((level, _)), improves, .. }) = self.generator.take() else { return };
        self.settle();
        if improves == Some(Revision::of(self.document.board())) {
            self.edit("Improve level", |current| current.board = level.board);
        } else {
            self.add_levels("Generate level", vec![level]);
        }
    }
}

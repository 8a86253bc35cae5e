//! The figures of several levels: the pack's while its table shows, and a level's drafts.

use crate::editor::jobs::{Crash, Jobs, Priority, Task};
use crate::insight::Figures;
use crate::pack::Level;

pub struct Overview {
    /// By level. They come in as they are found.
    pub figures: Vec<Option<Figures>>,
    task: Task<(usize, Figures)>,
}

impl Overview {
    /// Every level gets a quick look before any gets a long one.
    pub fn start(levels: Vec<Level>, jobs: &Jobs) -> Self {
        const QUICK_STATES: usize = 300_000;
        let figures = vec![None; levels.len()];
        let task = jobs.stream(Priority::Background, move |control, send| {
            let mut hard = Vec::new();
            for (index, level) in levels.iter().enumerate().take_while(|_| control.check().is_ok())
            {
                let figures = Figures::of(level, &control.capped(QUICK_STATES));
                hard.extend(figures.is_partial().then_some(index));
                send((index, figures));
            }
            for index in hard.into_iter().take_while(|_| control.check().is_ok()) {
                send((index, Figures::of(&levels[index], control)));
            }
        });
        Self { figures, task }
    }

    pub fn is_finished(&self) -> bool {
        self.task.is_finished()
    }

    pub(super) fn collect(&mut self) -> Result<(), Crash> {
        while let Some(outcome) = self.task.poll() {
            let (index, figures) = outcome?;
            self.figures[index] = Some(figures);
        }
        Ok(())
    }
}

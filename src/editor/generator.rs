//! A run of the generator, whose best level so far can be kept at any time.

use super::jobs::{Crash, Priority, Task};
use super::{Editor, Jobs, Revision};
use crate::generate::{Brief, Found, StartingPoint, generate};
use crate::pack::Level;

#[derive(Clone, Debug, PartialEq)]
pub enum GeneratorCommand {
    Start(Box<Brief>),
    /// End the search with the best so far.
    Stop,
    /// An improved board takes the place of the one it came from. Anything else is a new level.
    Keep,
    Discard,
}

pub struct Generator {
    task: Task<Report>,
    /// The board that is being improved.
    improves: Option<Revision>,
    pub brief: Brief,
    /// The share of the effort that is spent.
    pub spent: f32,
    /// With the length of its solution.
    pub best: Option<(Level, u32)>,
    pub crash: Option<Crash>,
}

struct Report {
    spent: f32,
    better: Option<Found>,
}

impl Generator {
    fn start(brief: Brief, improves: Option<Revision>, jobs: &Jobs) -> Self {
        let shared = brief.clone();
        let task = jobs.stream(Priority::Asked, move |control, send| {
            let mut sent = None;
            generate(&shared, control, |spent, best| {
                let is_new = best != sent.as_ref();
                if is_new {
                    sent = best.cloned();
                }
                send(Report { spent, better: best.filter(|_| is_new).cloned() });
            });
        });
        Self { task, improves, brief, spent: 0.0, best: None, crash: None }
    }

    pub fn is_running(&self) -> bool {
        !self.task.is_finished()
    }

    pub(super) fn refresh(&mut self) {
        while let Some(outcome) = self.task.poll() {
            match outcome {
                Ok(Report { spent, better }) => {
                    self.spent = spent;
                    if let Some(found) = better {
                        let moves = found.moves;
                        self.best = Some((found.into_level(), moves));
                    }
                }
                Err(crash) => self.crash = Some(crash),
            }
        }
    }
}

impl Editor {
    pub(super) fn run_generator(&mut self, command: GeneratorCommand) {
        let revision = Revision::of(self.document.board());
        match command {
            GeneratorCommand::Start(brief) => {
                let improves = matches!(brief.starting_point, StartingPoint::Level { .. }).then_some(revision);
                self.generator = Some(Generator::start(*brief, improves, &self.jobs));
            }
            GeneratorCommand::Stop => {
                if let Some(generator) = &self.generator {
                    generator.task.control().cancel();
                }
            }
            GeneratorCommand::Keep => {
                let Some(Generator { best: Some((level, _)), improves, .. }) = self.generator.take() else { return };
                if improves == Some(revision) {
                    self.document.edit("Improve level", |current| current.board = level.board);
                } else {
                    self.add_levels("Generate level", vec![level]);
                }
            }
            GeneratorCommand::Discard => self.generator = None,
        }
    }
}

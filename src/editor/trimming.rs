//! Trimming a level, with a look at what would go.

use super::Editor;
use super::jobs::{Priority, Task};
use crate::propose::Proposal;
use crate::propose::trim::trim;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrimCommand {
    Preview,
    KeepMechanisms(bool),
    Apply,
}

/// A trim that is being looked at. An edit drops it.
pub struct Trimming {
    /// Otherwise it keeps the tiles of every shortest solution.
    pub keeps_only_the_pin: bool,
    pub keeps_mechanisms: bool,
    pub plan: Option<Proposal>,
    task: Task<Option<Proposal>>,
}

impl Editor {
    pub fn trimming(&self) -> Option<&Trimming> {
        self.pending.trim.as_ref()
    }

    pub(super) fn run_trim(&mut self, command: TrimCommand) {
        match (command, self.pending.trim.take()) {
            (TrimCommand::Preview, _) => self.plan_trim(true),
            (TrimCommand::KeepMechanisms(keeps), Some(_)) => self.plan_trim(keeps),
            (TrimCommand::Apply, Some(Trimming { plan: Some(plan), .. })) => {
                self.document.edit("Trim", |level| level.board = plan.board);
            }
            _ => {}
        }
    }

    fn plan_trim(&mut self, keeps_mechanisms: bool) {
        let mut level = self.document.level().clone();
        level.pin.take_if(|pin| Some(&pin.moves) != self.analysis.solution());
        let keeps_only_the_pin = level.pin.is_some();
        let task =
            self.jobs.run(Priority::Asked, move |control| trim(&level, keeps_mechanisms, control));
        self.pending.trim =
            Some(Trimming { keeps_only_the_pin, keeps_mechanisms, plan: None, task });
    }

    pub(super) fn collect_trim(&mut self) {
        if self.mode.play().is_some() {
            self.pending.trim = None;
        }
        let Some(trim) = &mut self.pending.trim else { return };
        let failure = match trim.task.poll() {
            None => return,
            Some(Ok(Some(plan))) => return trim.plan = Some(plan),
            Some(Ok(None)) => "Nothing can be trimmed: the search ran out of budget".into(),
            Some(Err(crash)) => format!("Trimming failed: {crash}"),
        };
        self.outbox.warn(failure);
        self.pending.trim = None;
    }
}

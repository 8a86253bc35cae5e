//! Trimming a level, with a look at what would go.

use super::Editor;
use super::jobs::{Priority, Task};
use crate::grid::Grid;
use crate::insight::{self, Solutions, Usage};
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::{Board, Solution};
use crate::solve::Control;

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
    /// The board as it would be, and how many tiles it would lose.
    pub plan: Option<(Board, usize)>,
    task: Task<Option<(Board, usize)>>,
}

impl Editor {
    pub fn trimming(&self) -> Option<&Trimming> {
        self.pending.trim.as_ref()
    }

    pub(super) fn run_trim(&mut self, command: TrimCommand) {
        match (command, self.pending.trim.take()) {
            (TrimCommand::Preview, _) => self.plan_trim(true),
            (TrimCommand::KeepMechanisms(keeps), Some(_)) => self.plan_trim(keeps),
            (TrimCommand::Apply, Some(Trimming { plan: Some((board, _)), .. })) => {
                self.document.edit("Trim", |level| level.board = board.into());
            }
            _ => {}
        }
    }

    fn plan_trim(&mut self, keeps_mechanisms: bool) {
        let Some(solution) = self.analysis.solution().cloned() else { return };
        let board = self.document.board().clone();
        let keeps_only_the_pin = self.document.level().pinned_moves() == Some(&solution);
        let task = self.jobs.run(Priority::Asked, move |control| {
            plan(&board, &solution, keeps_only_the_pin, keeps_mechanisms, control)
        });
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

fn plan(
    board: &Board,
    solution: &Solution,
    keeps_only_the_pin: bool,
    keeps_mechanisms: bool,
    control: &Control,
) -> Option<(Board, usize)> {
    let mut keep: Grid<bool> = if keeps_only_the_pin {
        insight::cells_used_by(board.terrain()?, solution)
    } else {
        Solutions::of(board, control).ok()?.usage.map(|&usage| usage != Usage::None)
    };
    if keeps_mechanisms {
        insight::keep_mechanisms(board, &mut keep, control).ok()?;
    }
    let trimmed = insight::trimmed(board, keep, solution.moves() as u32, control)?;
    let holes = |board: &Board| {
        Some(board.terrain()?.tiles.values().iter().filter(|&&tile| tile == Tile::Hole).count())
    };
    let removed = holes(&trimmed)? - holes(board)?;
    Some((trimmed, removed))
}

//! Pinning a solution, and with it what the level needs and whether it is the only one.

use super::document::StateId;
use super::jobs::{Priority, Task};
use super::{Editor, Play, RouteChoice};
use crate::grid::Cell;
use crate::insight::{Breach, Omission, answers_without};
use crate::pack::{Level, Pin};
use crate::puzzle::{Ending, Replay};
use crate::solve::{Answer, Control, Solver};
use crate::words::counted;

/// A pin that waits for what it records, so that all of it is one step. Its level need not stay open.
pub struct PendingPin {
    /// The level when it was asked for.
    level: Level,
    pub asked_in: StateId,
    /// Gives the pin, and the needs.
    task: Task<(Pin, Vec<Cell>)>,
}

/// The switches and split tiles that it can't be solved without. What the budget doesn't settle stays as it is.
pub fn needs_of(level: &Level, control: &Control) -> Vec<Cell> {
    let Some(terrain) = level.board.terrain() else { return Vec::new() };
    let mut needs = Vec::new();
    for (omission, without) in answers_without(terrain, Omission::singles(terrain), control) {
        let Omission::One(cell, _) = omission else { continue };
        if without == Answer::Impossible
            || without == Answer::Unknown && level.needs().contains(&cell)
        {
            needs.push(cell);
        }
    }
    needs
}

/// Likewise, whether the pin is the only shortest solution.
fn is_only_shortest(level: &Level, control: &Control) -> bool {
    let pin = level.pinned_moves().map(|moves| Pin { moves: moves.clone(), is_unique: true });
    match Breach::of(&level.board, pin.as_ref(), &mut Solver::default(), control) {
        Ok(breach) => {
            breach.is_none_or(|breach| matches!(breach, Breach::Skip(..) | Breach::NoMechanism(_)))
        }
        Err(_) => level.must_be_unique(),
    }
}

impl Editor {
    /// The game that has just been won, or the shown route if that wins, or else the verdict's solution.
    pub(super) fn replay_to_pin(&self) -> Option<&Replay> {
        let played = self.mode.play().map(Play::replay);
        let shown = match self.analysis.choice() {
            // That route is on another board.
            RouteChoice::Without(_) => None,
            _ => self.analysis.shown().map(|shown| &shown.replay),
        };
        [played, shown, self.analysis.replay()]
            .into_iter()
            .flatten()
            .find(|replay| replay.ending == Ending::Won)
    }

    pub(super) fn pin(&mut self) {
        let Some(moves) = self.replay_to_pin().map(Replay::spelling) else { return };
        let level = self.document.level().clone();
        let mut pinned = level.clone();
        let task = self.jobs.run(Priority::Asked, move |control| {
            pinned.pin = Some(Pin { moves: moves.clone(), is_unique: pinned.must_be_unique() });
            (
                Pin { moves, is_unique: is_only_shortest(&pinned, control) },
                needs_of(&pinned, control),
            )
        });
        self.pending.pins.retain(|other| other.level.id != level.id);
        self.pending.pins.push(PendingPin {
            level,
            asked_in: self.document.history().state(),
            task,
        });
    }

    pub(super) fn unpin(&mut self) {
        let id = self.level_id();
        self.pending.pins.retain(|pending| pending.level.id != id);
        self.document.edit("Unpin solution", |level| {
            level.pin = None;
            level.set_needs(Vec::new());
        });
    }

    /// A need is added only where it is proven, since any other would fail the level at once.
    pub(super) fn can_require(&self, cell: Cell) -> bool {
        let is_proof = |&(omission, without): &(Omission, Option<Answer>)| {
            matches!(omission, Omission::One(at, _) if at == cell)
                && without == Some(Answer::Impossible)
        };
        self.analysis.report().is_some_and(|report| report.skips.iter().any(is_proof))
    }

    pub(super) fn require(&mut self, cell: Cell, is_needed: bool) {
        self.document.edit("Change needs", |level| {
            let mut needs = level.needs().to_vec();
            needs.retain(|&need| need != cell);
            if is_needed {
                needs.push(cell);
            }
            needs.sort_unstable();
            level.set_needs(needs);
        });
    }

    pub(super) fn require_unique(&mut self, is_unique: bool) {
        let label = if is_unique { "Allow only one solution" } else { "Allow other solutions" };
        self.document.edit(label, |level| {
            if let Some(pin) = &mut level.pin {
                pin.is_unique = is_unique;
            }
        });
    }

    /// Only between edits.
    pub(super) fn collect_pins(&mut self) {
        for mut pending in std::mem::take(&mut self.pending.pins) {
            match pending.task.poll() {
                None => self.pending.pins.push(pending),
                Some(Ok((pin, needs))) => self.record_pin(&pending.level, pin, needs),
                Some(Err(crash)) => self.outbox.warn(format!("Pinning failed: {crash}")),
            }
        }
    }

    fn record_pin(&mut self, asked_of: &Level, pin: Pin, needs: Vec<Cell>) {
        let Some(index) = self.document.pack().index_of(asked_of.id) else { return };
        let now = self.document.pack().at(index);
        if now.level.pin != asked_of.pin || triggers_of(now.level) != triggers_of(asked_of) {
            return self
                .outbox
                .warn(format!("{} changed before it was pinned. Pin it again.", now.mention()));
        }
        self.outbox.tell(format!("Pinned a solution of {}", counted(pin.moves.moves(), "move")));
        self.document.edit_at(index, "Pin solution", |level| {
            level.pin = Some(pin);
            level.set_needs(needs);
        });
        self.follow_document();
    }
}

fn triggers_of(level: &Level) -> Vec<Cell> {
    level
        .board
        .terrain()
        .map_or(Vec::new(), |terrain| terrain.triggers().map(|(cell, _)| cell).collect())
}

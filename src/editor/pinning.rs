//! Pinning a solution, and with it what the level needs and whether it is the only one.

use super::pending::Errand;
use super::{Editor, Play, RouteChoice};
use crate::grid::Cell;
use crate::insight::needs_of;
use crate::insight::{Breach, Omission};
use crate::pack::{Level, Pin};
use crate::puzzle::{Ending, Replay, Solution};
use crate::solve::{Answer, Control, Solver};
use crate::words::counted;

/// It must be the only shortest solution if it is. What the budget doesn't settle stays as it is.
fn pin_of(moves: Solution, level: &Level, control: &Control) -> Pin {
    let mut pin = Pin { moves, is_unique: true };
    pin.is_unique = match Breach::of(&level.board, Some(&pin), &mut Solver::default(), control) {
        Ok(None | Some(Breach::Skip(..) | Breach::NoMechanism(_))) => true,
        Ok(_) => false,
        Err(_) => level.must_be_unique(),
    };
    pin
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

    /// It waits for what it records, so that all of it is one step.
    pub(super) fn pin(&mut self) {
        let Some(moves) = self.replay_to_pin().map(Replay::spelling) else { return };
        let level = self.level().clone();
        self.pending.cancel_for(Errand::Pin, level.id);
        self.start(Errand::Pin, move |control| {
            let (pin, needs) = (pin_of(moves, &level, control), needs_of(&level, control));
            move |editor| editor.record_pin(&level, pin, needs)
        });
    }

    pub(super) fn unpin(&mut self) {
        self.pending.cancel_for(Errand::Pin, self.level_id());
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
    }
}

fn triggers_of(level: &Level) -> Vec<Cell> {
    level
        .board
        .terrain()
        .map_or(Vec::new(), |terrain| terrain.triggers().map(|(cell, _)| cell).collect())
}

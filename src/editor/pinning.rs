//! Pinning a solution, and with it what the level needs.

use super::document::StateId;
use super::jobs::{Priority, Task};
use super::{Editor, Play, Revision, RouteChoice};
use crate::grid::Cell;
use crate::insight::needed_cells;
use crate::puzzle::{Ending, Solution};
use crate::words::counted;

pub struct NeedsSearch {
    of: Revision,
    /// The pack as pinning left it, unless that changed nothing.
    state: Option<StateId>,
    task: Task<Vec<Cell>>,
}

impl Editor {
    /// The game that has just been won, or the shown route if that wins, or else the solver's solution.
    pub(super) fn solution_to_pin(&self) -> Option<&Solution> {
        let is_on_this_board = !matches!(self.analysis.choice(), RouteChoice::Without(_));
        let shown = self.analysis.shown().filter(|shown| is_on_this_board && shown.replay.ending == Ending::Won);
        let won = self.mode.play().and_then(Play::winning_moves);
        won.or(shown.map(|shown| &shown.moves)).or(self.analysis.solution())
    }

    /// The needs take a search each, so they join the same step of the history a moment later.
    pub(super) fn pin(&mut self) {
        let Some(moves) = self.solution_to_pin().cloned() else { return };
        self.outbox.tell(format!("Pinned a solution of {}", counted(moves.moves(), "move")));
        let earlier = self.document.history().state();
        self.document.edit("Pin solution", |level| level.intended = Some(moves));
        let state = Some(self.document.history().state()).filter(|&state| state != earlier);
        let board = self.document.board().clone();
        if board.terrain().is_some_and(|terrain| terrain.has_mechanisms() || !terrain.wiring.needs.is_empty()) {
            let of = Revision::of(&board);
            let task = self.jobs.run(Priority::Asked, move |control| {
                board.terrain().map(|terrain| needed_cells(terrain, control)).unwrap_or_default()
            });
            self.errands.needs = Some(NeedsSearch { of, state, task });
        }
    }

    pub(super) fn unpin(&mut self) {
        self.document.edit("Unpin solution", |level| {
            level.intended = None;
            level.set_needs(Vec::new());
        });
    }

    pub(super) fn collect_needs(&mut self) {
        let Some(mut search) = self.errands.needs.take() else { return };
        if self.document.level().intended.is_none() {
            return;
        }
        if search.of != Revision::of(self.document.board()) {
            return self.outbox.warn("The level changed before its needs were found. Pin it again to record them.");
        }
        match search.task.poll() {
            None => self.errands.needs = Some(search),
            Some(Ok(needs)) => {
                self.document.amend(search.state, "Record needs", |level| level.set_needs(needs));
                self.follow_document();
            }
            Some(Err(crash)) => self.outbox.warn(format!("The level's needs weren't recorded: {crash}")),
        }
    }
}

//! A changed level that the solver has confirmed.

use std::sync::Arc;

use crate::grid::Cell;
use crate::insight::Breach;
use crate::pack::Level;
use crate::puzzle::bloxorz::{Bridge, WireAction};
use crate::puzzle::{Board, Edit};
use crate::solve::{Control, Solver};
use crate::words::{capitalised, counted, joined, listed};

#[derive(Clone, Debug, PartialEq)]
pub struct Proposal {
    pub board: Arc<Board>,
    /// The cells in which it differs from the level, in reading order.
    pub edits: Vec<Edit>,
    pub rewiring: Option<Rewiring>,
    /// The length of its shortest solution.
    pub moves: u32,
    /// How it isn't as the level's pin and needs intend, or isn't what was asked for.
    pub shortfall: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rewiring {
    pub switch: Cell,
    pub bridges: Vec<Bridge>,
    /// `None` removes the wires.
    pub action: Option<WireAction>,
}

impl Proposal {
    /// `board` in place of the level's own. `None` unless it is proven solvable.
    pub fn confirm(level: &Level, board: Board, control: &Control) -> Option<Self> {
        let mut solver = Solver::default();
        let verdict = solver.solve(&board, control);
        let moves = verdict.answer().moves()?;
        let shortfall =
            match Breach::given(&verdict, &board, level.pin.as_ref(), &mut solver, control) {
                Ok(breach) => breach.map(|breach| breach.to_string()),
                Err(_) => Some("the search ran out of budget".into()),
            };
        let mut edits = Vec::new();
        for cell in board.extent().cells() {
            edits.extend(
                board
                    .paint_at(cell)
                    .filter(|&new| level.board.paint_at(cell) != Some(new))
                    .map(|new| (cell, new)),
            );
        }
        Some(Self { board: board.into(), edits, rewiring: None, moves, shortfall })
    }

    /// Likewise, for the level's board with these edits.
    pub fn of_edits(level: &Level, edits: &[Edit], control: &Control) -> Option<Self> {
        Self::confirm(level, level.board.edited(edits), control)
    }

    /// The cells that are repainted or rewired.
    pub fn cells(&self) -> Vec<Cell> {
        let rewired = self
            .rewiring
            .iter()
            .flat_map(|rewiring| &rewiring.bridges)
            .flat_map(|bridge| &bridge.cells);
        self.edits.iter().map(|&(cell, _)| cell).chain(rewired.copied()).collect()
    }

    /// "Floor at (1, 4)", "3 at T", or "Wire (0, 3) to toggle A".
    pub fn describe(&self) -> String {
        const MOST_LISTED: usize = 3;
        if let Some(Rewiring { switch, bridges, action }) = &self.rewiring {
            let names = listed(&Vec::from_iter(bridges.iter().map(|bridge| &bridge.name)));
            return match action {
                Some(action) => format!("Wire {switch} to {} {names}", action.name()),
                None => format!("Unwire {switch} from {names}"),
            };
        }
        if self.edits.len() > MOST_LISTED {
            return format!("Change {}", counted(self.edits.len(), "cell"));
        }
        let mut parts = Vec::new();
        for alike in self.edits.chunk_by(|a, b| a.1 == b.1) {
            let cells = joined(alike.iter().map(|edit| self.board.cell_name(edit.0)), ", ");
            parts.push(format!("{} at {cells}", alike[0].1));
        }
        capitalised(&joined(parts, ", "))
    }
}

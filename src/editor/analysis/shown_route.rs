//! A route through the open level, ready to be drawn and stepped through.

use crate::insight::{Forks, Legs, Omission};
use crate::picture::route::Tracing;
use crate::puzzle::bloxorz::Schematic;
use crate::puzzle::{Board, Replay, Solution};
use crate::solve::Control;

/// Which route the board shows.
#[derive(Clone, Debug, PartialEq)]
pub enum RouteChoice {
    /// This one of the shortest solutions. The verdict's own is the first.
    Shortest(usize),
    Pinned,
    /// The shortest solution with something left out.
    Without(Omission),
    /// The shortest way to a dead end.
    Stuck,
    Pasted(Solution),
    Captioned(String, Solution),
}

impl Default for RouteChoice {
    fn default() -> Self {
        Self::USUAL
    }
}

impl RouteChoice {
    pub const USUAL: Self = Self::Shortest(0);

    pub fn title(&self) -> String {
        match self {
            Self::Shortest(0) => "Solution".into(),
            Self::Shortest(index) => format!("Solution {}", index + 1),
            Self::Pinned => "Pinned solution".into(),
            Self::Without(omission @ Omission::One(..)) => format!("Without the {omission}"),
            Self::Without(omission) => format!("Without {omission}"),
            Self::Stuck => "Quickest way to get stuck".into(),
            Self::Pasted(_) => "Pasted moves".into(),
            Self::Captioned(caption, _) => caption.clone(),
        }
    }
}

/// A route with all that is shown of it.
pub struct ShownRoute {
    pub moves: Solution,
    pub replay: Replay,
    pub route: Tracing,
    pub legs: Legs,
    pub forks: Forks,
}

impl ShownRoute {
    /// `None` if the level can't be played.
    pub(super) fn new(board: &Board, schematic: &Schematic, moves: Solution) -> Option<Self> {
        let replay = Replay::new(board, &moves).ok()?;
        Some(Self {
            route: Tracing::new(board.puzzle(), &replay),
            legs: Legs::new(board, schematic, &replay),
            forks: Forks::of(board, &replay),
            replay,
            moves,
        })
    }

    /// The bridges keep the names that they have in `schematic`, which is of the whole level.
    pub(super) fn without(
        omission: Omission,
        board: &Board,
        schematic: &Schematic,
        control: &Control,
    ) -> Option<Self> {
        let board = omission.applied_to(board.terrain()?);
        let moves = board.solve(control).solution()?.clone();
        Self::new(&board, schematic, moves)
    }
}

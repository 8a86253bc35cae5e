//! A route through the open level, ready to be drawn and stepped through.

use crate::insight::{Forks, Legs, Omission};
use crate::pack::Level;
use crate::picture::route::Route;
use crate::puzzle::bloxorz::Schematic;
use crate::puzzle::{Board, Course, Replay, Solution};
use crate::solve::{Control, Solver};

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

/// The pin, legal or not, ready to be drawn.
pub struct PinnedRoute {
    pub course: Course,
    pub route: Route,
}

impl PinnedRoute {
    pub(super) fn of(level: &Level) -> Option<Self> {
        // This is made on the window's thread, so that the pin shows in every frame.
        const MOST_MOVES: usize = 20_000;
        let course = Course::of(&level.board, &level.pinned_moves()?.beginning(MOST_MOVES))?;
        Some(Self { route: Route::along(level.board.puzzle(), &course.strides), course })
    }
}

pub struct Itinerary {
    pub moves: Solution,
    pub replay: Replay,
    pub route: Route,
    pub legs: Legs,
    pub forks: Forks,
}

impl Itinerary {
    /// `None` if the level can't be played.
    pub(super) fn new(board: &Board, schematic: &Schematic, moves: Solution) -> Option<Self> {
        let replay = Replay::new(board, &moves).ok()?;
        Some(Self {
            route: Route::new(board.puzzle(), &replay),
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
        let moves = Solver::default().solve(&board, control).solution()?.clone();
        Self::new(&board, schematic, moves)
    }
}

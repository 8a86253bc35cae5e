//! The one place that decides whether a level is as its designer intends.

use std::fmt;

use super::{Omission, rival_of};
use crate::grid::Cell;
use crate::pack::Pin;
use crate::puzzle::{Board, Ending, Replay, Solution};
use crate::solve::{Answer, Control, Solver, Stopped, Verdict};
use crate::words::{counted, grouped};

/// A way in which a level doesn't keep its pin or its needs.
#[derive(Clone, Debug, PartialEq)]
pub enum Breach {
    /// This move of the pin, counted from 1, can't be made, for this reason.
    Fails(usize, String),
    EndsShort,
    Shortcut {
        route: Solution,
        intended: usize,
    },
    /// It is as short as a pin that is meant to be the only shortest.
    Rival(Solution),
    /// It wins with floor in place of a need.
    Skip(Omission, Solution),
    /// A need names this cell.
    NoMechanism(Cell),
}

impl Breach {
    pub fn of(
        board: &Board,
        pin: Option<&Pin>,
        solver: &mut Solver,
        control: &Control,
    ) -> Result<Option<Self>, Stopped> {
        Self::given(&solver.solve(board, control), board, pin, solver, control)
    }

    /// Likewise, for a board whose verdict is known. It is `Stopped` only if none is found and something is undecided.
    pub fn given(
        verdict: &Verdict,
        board: &Board,
        pin: Option<&Pin>,
        solver: &mut Solver,
        control: &Control,
    ) -> Result<Option<Self>, Stopped> {
        match (Self::at_sight(verdict, board, pin), verdict.answer()) {
            (None, Answer::Moves(_)) => {}
            (None, Answer::Unknown) => return Err(Stopped),
            (breach, _) => return Ok(breach),
        }
        let mut outcome = Ok(None);
        if let Some(pin) = pin.filter(|pin| pin.is_unique) {
            outcome = rival_of(board, &pin.moves, control).map(|rival| rival.map(Self::Rival));
        }
        let Some(terrain) = board.terrain().filter(|_| !matches!(outcome, Ok(Some(_)))) else {
            return outcome;
        };
        for &need in &terrain.wiring.needs {
            if !terrain.tile(need).is_trigger() {
                return Ok(Some(Self::NoMechanism(need)));
            }
            let omission = Omission::One(need, terrain.tile(need));
            match solver.solve(&omission.applied_to(terrain), control) {
                Verdict::Solvable(route) => return Ok(Some(Self::Skip(omission, route))),
                Verdict::Impossible => {}
                Verdict::Invalid(_) | Verdict::Unknown => outcome = Err(Stopped),
            }
        }
        outcome
    }

    /// One that takes no search beyond the verdict's.
    pub fn at_sight(verdict: &Verdict, board: &Board, pin: Option<&Pin>) -> Option<Self> {
        let replay = Replay::new(board, &pin?.moves).ok()?;
        match replay.ending {
            Ending::Failed(step) => {
                Some(Self::Fails(replay.moves() + 1, replay.explain(replay.moves(), step, board)))
            }
            Ending::Unfinished => Some(Self::EndsShort),
            Ending::Won => {
                let route =
                    verdict.solution().filter(|route| route.moves() < replay.moves())?.clone();
                Some(Self::Shortcut { route, intended: replay.moves() })
            }
        }
    }

    /// The win that the level isn't meant to have.
    pub fn route(&self) -> Option<&Solution> {
        match self {
            Self::Shortcut { route, .. } | Self::Rival(route) | Self::Skip(_, route) => Some(route),
            Self::Fails(..) | Self::EndsShort | Self::NoMechanism(_) => None,
        }
    }

    /// Whether the pin is no longer a shortest solution.
    pub fn loses_the_pin(&self) -> bool {
        matches!(self, Self::Fails(..) | Self::EndsShort | Self::Shortcut { .. })
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = counted(self.route().map_or(0, Solution::moves), "move");
        match self {
            Self::Fails(at, why) => {
                write!(f, "the intended solution fails at move {}: {why}", grouped(at))
            }
            Self::EndsShort => f.write_str("the intended solution no longer ends on the goal"),
            Self::Shortcut { intended, .. } => {
                write!(f, "a shortcut takes {moves}, not the intended {}", grouped(intended))
            }
            Self::Rival(_) => f.write_str("another solution is as short as the intended one"),
            Self::Skip(omission, _) => {
                write!(f, "the {omission} can be skipped: {moves} if it were floor")
            }
            Self::NoMechanism(cell) => {
                write!(f, "its needs name {cell}, which is no switch or split tile")
            }
        }
    }
}

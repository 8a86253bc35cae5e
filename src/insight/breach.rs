//! The one place that decides whether a level is as its designer intends.

use super::{Omission, rival_of};
use crate::grid::Cell;
use crate::pack::Pin;
use crate::puzzle::{Board, Ending, Replay, Solution};
use crate::solve::{Answer, Control, Solver, Stopped, Verdict};
use crate::words::{counted, grouped};

/// A way in which a level doesn't keep its pin or its needs.
#[derive(Clone, Debug, PartialEq, derive_more::Display)]
pub enum Breach {
    /// This move of the pin, counted from 1, can't be made, for this reason.
    #[display("the intended solution fails at move {}: {_1}", grouped(_0))]
    Fails(usize, String),
    #[display("the intended solution no longer ends on the goal")]
    EndsShort,
    #[display("a shortcut takes {}, not the intended {}", counted(route.moves(), "move"), grouped(intended))]
    Shortcut { route: Solution, intended: usize },
    /// It is as short as a pin that is meant to be the only shortest.
    #[display("another solution is as short as the intended one")]
    Rival(Solution),
    /// It wins with floor in place of a need.
    #[display("the {_0} can be skipped: {} if it were floor", counted(_1.moves(), "move"))]
    Skip(Omission, Solution),
    #[display("its needs name {_0}, which is no switch or split tile")]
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

//! Whether a level's answer depends on the choice of rules, and on which corner of them.

use std::fmt;

use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Corner, Ruleset, Rulings};
use crate::solve::{Answer, Control, Solver, Stopped};
use crate::words::{counted, joined};

/// What a level would be under the rules that it doesn't follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disagreement {
    pub rules: Ruleset,
    pub answer: Answer,
    /// The fewest corners that account for it.
    pub corners: Vec<Corner>,
}

impl Disagreement {
    /// `answer` is the board's own. Gives `None` if the other rules agree with it.
    pub fn of(board: &Board, answer: Answer, control: &Control) -> Result<Option<Self>, Stopped> {
        let Some(terrain) = board.terrain().filter(|terrain| terrain.has_mechanisms()) else {
            return Ok(None);
        };
        let (mut solver, rules) = (Solver::default(), terrain.rules.other());
        if answer == Answer::Unknown {
            return Err(Stopped);
        }
        let other = solver.answer_under(terrain, rules.into(), control);
        if other == Answer::Unknown {
            return Err(Stopped);
        }
        if other == answer {
            return Ok(None);
        }
        let [a, b, c] = Corner::ALL;
        for corners in [&[a][..], &[b], &[c], &[a, b], &[a, c], &[b, c]] {
            let mut rulings = Rulings::from(terrain.rules);
            for &corner in corners {
                rulings = rulings.reversing(corner);
            }
            if solver.answer_under(terrain, rulings, control) == other {
                return Ok(Some(Self { rules, answer: other, corners: corners.to_vec() }));
            }
        }
        control.check()?;
        Ok(Some(Self { rules, answer: other, corners: Corner::ALL.to_vec() }))
    }

    /// "unsolvable under Game rules", or "6 moves under Strict rules".
    pub fn summary(&self) -> String {
        let answer =
            self.answer.moves().map_or("unsolvable".into(), |moves| counted(moves, "move"));
        format!("{answer} under {} rules", self.rules.name())
    }
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let situations =
            joined(self.corners.iter().map(|corner| corner.situation()), ", and when ");
        write!(f, "{}, which differ when {situations}", self.summary())
    }
}

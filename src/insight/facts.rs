//! A level in a few numbers, for comparing it with the rest of its pack.

use super::{DeadEnds, Omission, Solutions, Standing, answers_without};
use crate::pack::Level;
use crate::solve::{Answer, Control};

/// `None` is unknown. What only a solvable level has is `None` for the others too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Facts {
    pub standing: Standing,
    /// Switches and split tiles.
    pub mechanisms: usize,
    /// Those that some shortest solution sets off.
    pub used: Option<usize>,
    pub needed: Option<usize>,
    pub solutions: Option<u64>,
    pub dead_ends: Option<usize>,
}

impl Facts {
    pub fn of(level: &Level, control: &Control) -> Self {
        let (board, standing) = (&*level.board, Standing::of(level, control));
        let singles = board.terrain().map(Omission::singles).unwrap_or_default();
        let mut facts =
            Self { standing, mechanisms: singles.len(), used: None, needed: None, solutions: None, dead_ends: None };
        if standing.answer.moves().is_none() {
            return facts;
        }
        if let Ok(solutions) = Solutions::of(board, control) {
            facts.used = Some(solutions.used_triggers);
            facts.solutions = Some(solutions.count);
        }
        let mut answers = Vec::new();
        if let Some(terrain) = board.terrain() {
            answers.extend(answers_without(terrain, singles, control).map(|(_, without)| without));
        }
        if !answers.contains(&Answer::Unknown) {
            facts.needed = Some(answers.iter().filter(|&&without| without == Answer::Impossible).count());
        }
        facts.dead_ends = DeadEnds::of(board, control).ok().map(|found| found.count);
        facts
    }

    /// Whether a longer search could say more.
    pub fn is_partial(&self) -> bool {
        match self.standing.answer {
            Answer::Moves(_) => self.solutions.is_none() || self.needed.is_none() || self.dead_ends.is_none(),
            answer => answer == Answer::Unknown,
        }
    }
}

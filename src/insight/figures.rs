//! A report in a few numbers, which are small enough to keep for every level of a pack.

use super::{Count, Fact, Forks, Health, Omission, Report};
use crate::pack::Level;
use crate::puzzle::bloxorz::Tile;
use crate::solve::{Answer, Control, Solver};
use crate::words::counted;

/// What a mechanism, or the fragile ground, is to a solvable level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Needed,
    /// It makes a difference to the shortest solutions, but can be done without.
    Used,
    Idle,
}

/// `None` is unknown. What only a solvable level has is `None` for the others too.
#[derive(Clone, Debug, PartialEq)]
pub struct Figures {
    pub health: Health,
    /// The first switches and split tiles, and then one entry for all the fragile tiles.
    pub parts: Vec<(Tile, Option<Role>)>,
    pub solutions: Option<Count>,
    pub dead_ends: Option<usize>,
    pub forks: Option<usize>,
    pub longest_stretch: Option<usize>,
}

impl Figures {
    pub fn of(level: &Level, control: &Control) -> Self {
        const MOST_PARTS: usize = 100;
        let facts = [Fact::Breach, Fact::Solutions, Fact::Variants];
        let mut report = Report::of(level, &facts, &mut Solver::default(), control);
        let verdict = report.verdict.clone();
        for fact in [Fact::Skips, Fact::DeadEnds] {
            if verdict.solution().is_some() {
                fact.find(level, &verdict, control, |entry| entry(&mut report));
            }
        }
        let mut parts = Vec::new();
        if let Some(terrain) = level.board.terrain() {
            for (cell, tile) in terrain.triggers().take(MOST_PARTS) {
                let is_used = report.solutions.found().map(|found| found.pressed.contains(&cell));
                parts.push((tile, role(without(&report, Omission::One(cell, tile)), is_used)));
            }
            if terrain.has(Tile::Fragile) {
                let [as_holes, as_floor] = [Omission::FragileGround, Omission::Kind(Tile::Fragile)]
                    .map(|omission| without(&report, omission));
                let is_used = as_floor
                    .map(|as_floor| as_floor != report.answer || as_holes != Some(report.answer));
                parts.push((Tile::Fragile, role(as_holes, is_used)));
            }
        }
        let forks = verdict.replay(&level.board).map(|replay| Forks::of(&level.board, &replay));
        Self {
            health: report.settled_health(),
            parts,
            solutions: report.variants.found().map(|found| found.count),
            dead_ends: report.dead_ends.found().map(|found| found.count),
            forks: forks.as_ref().map(|forks| forks.frames.len()),
            longest_stretch: forks.map(|forks| forks.longest_stretch),
        }
    }

    /// To follow the count of moves: ", 3 forks, longest stretch 5".
    pub fn forks_in_words(&self) -> String {
        let Some((forks, stretch)) = self.forks.zip(self.longest_stretch) else {
            return String::new();
        };
        format!(", {}, longest stretch {stretch}", counted(forks, "fork"))
    }

    /// Whether a longer search could say more.
    pub fn is_partial(&self) -> bool {
        let lacks_a_role = self.parts.iter().any(|(_, role)| role.is_none());
        match self.health.answer {
            Answer::Moves(_) => {
                self.solutions.is_none() || lacks_a_role || self.dead_ends.is_none()
            }
            answer => answer == Answer::Unknown,
        }
    }
}

fn without(report: &Report, omission: Omission) -> Option<Answer> {
    report
        .skips
        .iter()
        .find(|skip| skip.0 == omission)?
        .1
        .filter(|&answer| answer != Answer::Unknown)
}

fn role(without: Option<Answer>, is_used: Option<bool>) -> Option<Role> {
    if without? == Answer::Impossible {
        Some(Role::Needed)
    } else {
        Some(if is_used? { Role::Used } else { Role::Idle })
    }
}

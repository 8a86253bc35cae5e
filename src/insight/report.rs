//! The one set of facts about a level. The editor schedules them, and the command line prints them.

use std::sync::Arc;

use super::fit::{Misfit, fits};
use super::{
    DeadEnds, Disagreement, Intent, Omission, Reach, Repair, Solutions, Spread, Standing,
    UnmetNeed, Variants, cause, repairs, rival_of,
};
use crate::grid::Cell;
use crate::pack::Level;
use crate::puzzle::{Board, Solution};
use crate::solve::{Answer, Control, Solver, Stopped, Verdict};

/// Something that takes a search of its own. Each fills in the field of the [`Report`] that has its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    UnmetNeed,
    Rival,
    OtherRules,
    Cause,
    Repairs,
    Fits,
    Reach,
    Solutions,
    Variants,
    Skips,
    DeadEnds,
    Spread,
}

/// What the search for a [`Fact`] has come to.
#[derive(Debug, PartialEq)]
pub enum Finding<T> {
    /// It wasn't asked for, doesn't apply, or is still going on.
    Pending,
    Found(T),
    OutOfBudget,
}

impl<T> Finding<T> {
    pub fn found(&self) -> Option<&T> {
        if let Self::Found(value) = self { Some(value) } else { None }
    }

    pub fn is_out_of_budget(&self) -> bool {
        matches!(self, Self::OutOfBudget)
    }
}

pub struct Report {
    pub verdict: Arc<Verdict>,
    pub answer: Answer,
    /// The start and the goal, if the level can be played.
    pub ends: Option<[Cell; 2]>,
    /// Tiles that look unfinished, such as a switch with no wires.
    pub hints: Vec<(Cell, &'static str)>,
    pub unmet_need: Finding<Option<UnmetNeed>>,
    /// Another solution that is as short as the pin.
    pub rival: Finding<Option<Solution>>,
    pub other_rules: Finding<Option<Disagreement>>,
    pub cause: Finding<String>,
    /// It may be found several times, as the list grows.
    pub repairs: Finding<Vec<Repair>>,
    /// Ways to make a level keep a pin that it has lost. That list grows too.
    pub fits: Finding<Result<Vec<Repair>, Misfit>>,
    pub reach: Finding<Reach>,
    pub solutions: Finding<Solutions>,
    pub variants: Finding<Variants>,
    /// What the level is tried without, each with its answer once that is in.
    pub skips: Vec<(Omission, Option<Answer>)>,
    pub dead_ends: Finding<DeadEnds>,
    pub spread: Finding<Option<Spread>>,
    /// How the pin fares, leaving aside any rival.
    pin_alone: Option<Intent>,
    must_be_unique: bool,
}

/// Writes what was found, perhaps on another thread, into the report.
pub type Entry = Box<dyn FnOnce(&mut Report) + Send>;

fn entry<T: Send + 'static>(
    field: fn(&mut Report) -> &mut Finding<T>,
    outcome: Result<T, Stopped>,
) -> Entry {
    Box::new(move |report| *field(report) = outcome.map_or(Finding::OutOfBudget, Finding::Found))
}

impl Fact {
    /// `verdict` is the level's. Some facts are recorded bit by bit.
    pub fn find(
        self,
        level: &Level,
        verdict: &Verdict,
        control: &Control,
        mut record: impl FnMut(Entry),
    ) {
        let board = &*level.board;
        let shortest = verdict.solution().ok_or(Stopped);
        let last = match self {
            Self::UnmetNeed => entry(|r| &mut r.unmet_need, UnmetNeed::of(board, control)),
            Self::Rival => {
                entry(|r| &mut r.rival, shortest.and_then(|pin| rival_of(board, pin, control)))
            }
            Self::OtherRules => {
                entry(|r| &mut r.other_rules, Disagreement::of(board, verdict.answer(), control))
            }
            Self::Cause => entry(|r| &mut r.cause, cause(board, control)),
            Self::Repairs => {
                let show =
                    |so_far: &[Repair]| record(entry(|r| &mut r.repairs, Ok(so_far.to_vec())));
                entry(|r| &mut r.repairs, repairs(level, control, show))
            }
            Self::Fits => {
                let show =
                    |so_far: &[Repair]| record(entry(|r| &mut r.fits, Ok(Ok(so_far.to_vec()))));
                entry(|r| &mut r.fits, Ok(fits(level, control, show)))
            }
            Self::Reach => entry(|r| &mut r.reach, Reach::of(board, control)),
            Self::Solutions => entry(|r| &mut r.solutions, Solutions::of(board, control)),
            Self::Variants => entry(
                |r| &mut r.variants,
                shortest.and_then(|own| Variants::of(board, own, control)),
            ),
            Self::Skips => return try_skips(board, control, record),
            Self::DeadEnds => entry(|r| &mut r.dead_ends, DeadEnds::of(board, control)),
            Self::Spread => entry(|r| &mut r.spread, Spread::of(board, control)),
        };
        record(last);
    }
}

fn try_skips(board: &Board, control: &Control, mut record: impl FnMut(Entry)) {
    let Some(terrain) = board.terrain() else { return };
    let omissions =
        [Omission::singles(terrain), Omission::weights(terrain), Omission::kinds(terrain)].concat();
    let unanswered = omissions.iter().map(|&omission| (omission, None)).collect();
    record(Box::new(|report| report.skips = unanswered));
    for (index, (_, without)) in super::answers_without(terrain, omissions, control).enumerate() {
        record(Box::new(move |report| report.skips[index].1 = Some(without)));
    }
}

impl Report {
    /// The verdict, and those of `facts` that apply to it.
    pub fn of(level: &Level, facts: &[Fact], solver: &mut Solver, control: &Control) -> Self {
        const MOST_HINTS: usize = 200;
        use Finding::Pending;
        let verdict = Arc::new(solver.solve_level(level, control));
        let answer = verdict.answer();
        let mut report = Self {
            verdict: verdict.clone(),
            answer,
            ends: level.board.ends(),
            hints: level
                .board
                .terrain()
                .map_or(Vec::new(), |terrain| terrain.hints().take(MOST_HINTS).collect()),
            unmet_need: if level.needs().is_empty() { Finding::Found(None) } else { Pending },
            rival: Pending,
            other_rules: Pending,
            cause: Pending,
            repairs: Pending,
            fits: Pending,
            reach: Pending,
            solutions: Pending,
            variants: Pending,
            skips: Vec::new(),
            dead_ends: Pending,
            spread: Pending,
            pin_alone: Intent::of(level, answer),
            must_be_unique: level.must_be_unique(),
        };
        for &fact in facts {
            if report.applies(fact) {
                fact.find(level, &verdict, control, |entry| entry(&mut report));
            }
        }
        report
    }

    /// The verdict, and whether the level is as intended.
    pub fn checked(level: &Level, solver: &mut Solver, control: &Control) -> Self {
        Self::of(level, &Self::design_checks(level), solver, control)
    }

    pub fn applies(&self, fact: Fact) -> bool {
        match fact {
            Fact::UnmetNeed | Fact::Solutions | Fact::Variants => self.answer.moves().is_some(),
            Fact::Rival => self.pin_alone == Some(Intent::Kept),
            Fact::Cause | Fact::Repairs | Fact::Reach => self.answer == Answer::Impossible,
            Fact::Fits => {
                let is_amiss = |standing: Standing| {
                    standing.is_astray || standing.answer == Answer::Impossible
                };
                self.pin_alone.is_some() && self.standing().is_some_and(is_amiss)
            }
            Fact::Skips | Fact::DeadEnds => self.answer != Answer::Invalid,
            Fact::OtherRules | Fact::Spread => true,
        }
    }

    /// The facts that say whether `level` is as intended.
    pub fn design_checks(level: &Level) -> Vec<Fact> {
        let checks =
            [(Fact::UnmetNeed, !level.needs().is_empty()), (Fact::Rival, level.must_be_unique())];
        checks.into_iter().filter_map(|(fact, is_asked)| is_asked.then_some(fact)).collect()
    }

    /// A solution as short as a pin that is meant to be the only one.
    pub fn unwanted_rival(&self) -> Option<&Solution> {
        if self.must_be_unique { self.rival.found()?.as_ref() } else { None }
    }

    /// The ways to keep the pin that have been found so far.
    pub fn fitting_repairs(&self) -> &[Repair] {
        if let Finding::Found(Ok(repairs)) = &self.fits { repairs } else { &[] }
    }

    pub fn has_run_out_of_budget(&self) -> bool {
        self.answer == Answer::Unknown
            || self.skips.iter().any(|skip| skip.1 == Some(Answer::Unknown))
            || self.unmet_need.is_out_of_budget()
            || self.rival.is_out_of_budget()
            || self.repairs.is_out_of_budget()
            || self.solutions.is_out_of_budget()
            || self.dead_ends.is_out_of_budget()
    }

    pub fn misfit(&self) -> Option<&Misfit> {
        self.fits.found()?.as_ref().err()
    }

    /// How the pin fares, as far as that is known.
    pub fn intent(&self) -> Option<Intent> {
        if self.unwanted_rival().is_some() { Some(Intent::Rivalled) } else { self.pin_alone }
    }

    /// Whether all that the level says of itself is proven: its pin, its needs, and that the pin has no rival.
    pub fn is_as_intended(&self) -> bool {
        self.pin_alone == Some(Intent::Kept)
            && self.unmet_need == Finding::Found(None)
            && (!self.must_be_unique || self.rival == Finding::Found(None))
    }

    /// The verdict in brief. It is `None` while a design check could still make it astray.
    pub fn standing(&self) -> Option<Standing> {
        let is_amiss = self.intent().is_some_and(Intent::is_lost)
            || matches!(self.unmet_need, Finding::Found(Some(_)));
        let standing =
            Standing { answer: self.answer, is_astray: self.answer.moves().is_some() && is_amiss };
        let awaits_needs = self.applies(Fact::UnmetNeed) && self.unmet_need == Finding::Pending;
        let awaits_rival =
            self.must_be_unique && self.applies(Fact::Rival) && self.rival == Finding::Pending;
        (standing.is_astray || !awaits_needs && !awaits_rival).then_some(standing)
    }

    /// Its answer is `Unknown` unless the pin and the needs are settled too.
    pub fn settled_standing(&self) -> Standing {
        match self.standing() {
            Some(standing)
                if !self.unmet_need.is_out_of_budget() && !self.rival.is_out_of_budget() =>
            {
                standing
            }
            _ => Standing { answer: Answer::Unknown, is_astray: false },
        }
    }
}

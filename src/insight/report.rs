//! The one set of facts about a level. The editor schedules them, and the command line prints them.

use std::sync::Arc;

use super::{
    Breach, DeadEnds, Disagreement, Misleading, Omission, Reach, Solutions, Spread, Variants, cause,
};
use crate::grid::Cell;
use crate::pack::Level;
use crate::puzzle::Board;
use crate::solve::{Answer, Control, Solver, Stopped, Verdict};

/// Something that takes a search of its own. Each fills in the field of the [`Report`] that has its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Breach,
    OtherRules,
    Cause,
    Reach,
    Solutions,
    Variants,
    Skips,
    DeadEnds,
    Misleading,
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

/// A level's answer, and whether it is as intended, for a row of a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Health {
    pub answer: Answer,
    /// The level is solvable, but has a [`Breach`].
    pub is_astray: bool,
}

pub struct Report {
    pub verdict: Arc<Verdict>,
    pub answer: Answer,
    /// The start and the goal, if the level can be played.
    pub ends: Option<[Cell; 2]>,
    /// Tiles that look unfinished, such as a switch with no wires.
    pub hints: Vec<(Cell, &'static str)>,
    pub breach: Finding<Option<Breach>>,
    pub other_rules: Finding<Option<Disagreement>>,
    pub cause: Finding<String>,
    pub reach: Finding<Reach>,
    pub solutions: Finding<Solutions>,
    pub variants: Finding<Variants>,
    /// What the level is tried without, each with its answer once that is in.
    pub skips: Vec<(Omission, Option<Answer>)>,
    pub dead_ends: Finding<DeadEnds>,
    pub misleading: Finding<Misleading>,
    pub spread: Finding<Option<Spread>>,
    has_design: bool,
}

/// Writes what was found, perhaps on another thread, into the report.
pub type Update = Box<dyn FnOnce(&mut Report) + Send>;

fn update<T: Send + 'static>(
    field: fn(&mut Report) -> &mut Finding<T>,
    outcome: Result<T, Stopped>,
) -> Update {
    Box::new(move |report| *field(report) = outcome.map_or(Finding::OutOfBudget, Finding::Found))
}

impl Fact {
    /// `verdict` is the level's. Some facts are recorded bit by bit.
    pub fn find(
        self,
        level: &Level,
        verdict: &Verdict,
        control: &Control,
        mut record: impl FnMut(Update),
    ) {
        let board = &*level.board;
        let shortest = verdict.solution().ok_or(Stopped);
        let last = match self {
            Self::Breach => {
                let breach = Breach::given(
                    verdict,
                    board,
                    level.pin.as_ref(),
                    &mut Solver::default(),
                    control,
                );
                update(|r| &mut r.breach, breach)
            }
            Self::OtherRules => {
                update(|r| &mut r.other_rules, Disagreement::of(board, verdict.answer(), control))
            }
            Self::Cause => update(|r| &mut r.cause, cause(board, control)),
            Self::Reach => update(|r| &mut r.reach, Reach::of(board, control)),
            Self::Solutions => update(|r| &mut r.solutions, Solutions::of(board, control)),
            Self::Variants => update(
                |r| &mut r.variants,
                shortest.and_then(|own| Variants::of(board, own, control)),
            ),
            Self::Skips => return try_skips(board, control, record),
            Self::DeadEnds => update(|r| &mut r.dead_ends, DeadEnds::of(board, control)),
            Self::Misleading => update(
                |r| &mut r.misleading,
                shortest.and_then(|own| Misleading::of(board, own, control)),
            ),
            Self::Spread => update(|r| &mut r.spread, Spread::of(board, control)),
        };
        record(last);
    }
}

fn try_skips(board: &Board, control: &Control, mut record: impl FnMut(Update)) {
    let Some(terrain) = board.terrain() else { return };
    let (omissions, mut solver) = (Omission::all(terrain), Solver::default());
    let unanswered = omissions.iter().map(|&omission| (omission, None)).collect();
    record(Box::new(|report| report.skips = unanswered));
    for (index, omission) in omissions.iter().enumerate().take_while(|_| control.check().is_ok()) {
        let without = solver.answer(&omission.applied_to(terrain), control);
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
        let breach = Breach::at_sight(&verdict, &level.board, level.pin.as_ref());
        let takes_more =
            level.must_be_unique() || !level.needs().is_empty() || answer == Answer::Unknown;
        let mut report = Self {
            verdict: verdict.clone(),
            answer,
            ends: level.board.ends(),
            hints: level
                .board
                .terrain()
                .map_or(Vec::new(), |terrain| terrain.hints().take(MOST_HINTS).collect()),
            breach: if breach.is_none() && level.has_design() && takes_more {
                Pending
            } else {
                Finding::Found(breach)
            },
            other_rules: Pending,
            cause: Pending,
            reach: Pending,
            solutions: Pending,
            variants: Pending,
            skips: Vec::new(),
            dead_ends: Pending,
            misleading: Pending,
            spread: Pending,
            has_design: level.has_design(),
        };
        for &fact in facts {
            if report.applies(fact) {
                fact.find(level, &verdict, control, |update| update(&mut report));
            }
        }
        report
    }

    /// The verdict, and whether the level is as intended.
    pub fn checked(level: &Level, solver: &mut Solver, control: &Control) -> Self {
        Self::of(level, &[Fact::Breach], solver, control)
    }

    pub fn applies(&self, fact: Fact) -> bool {
        match fact {
            Fact::Breach => self.breach == Finding::Pending,
            Fact::Solutions | Fact::Variants | Fact::Misleading => self.answer.moves().is_some(),
            Fact::Cause | Fact::Reach => self.answer == Answer::Impossible,
            Fact::Skips | Fact::DeadEnds => self.answer != Answer::Invalid,
            Fact::OtherRules | Fact::Spread => true,
        }
    }

    pub fn has_run_out_of_budget(&self) -> bool {
        self.answer == Answer::Unknown
            || self.skips.iter().any(|skip| skip.1 == Some(Answer::Unknown))
            || self.breach.is_out_of_budget()
            || self.solutions.is_out_of_budget()
            || self.dead_ends.is_out_of_budget()
    }

    pub fn known_breach(&self) -> Option<&Breach> {
        self.breach.found()?.as_ref()
    }

    /// Whether it has a pin or needs, and they are proven to hold.
    pub fn is_as_intended(&self) -> bool {
        self.has_design && self.answer.moves().is_some() && self.breach == Finding::Found(None)
    }

    /// `None` while a search could still make it astray.
    pub fn health(&self) -> Option<Health> {
        let is_astray = self.answer.moves().is_some() && self.known_breach().is_some();
        (self.breach != Finding::Pending).then_some(Health { answer: self.answer, is_astray })
    }

    /// Its answer is `Unknown` unless the pin and the needs are settled too.
    pub fn settled_health(&self) -> Health {
        let settled = self.health().filter(|_| !self.breach.is_out_of_budget());
        settled.unwrap_or(Health { answer: Answer::Unknown, is_astray: false })
    }
}

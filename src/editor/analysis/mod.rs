//! What is worked out about the open level and the list. It never edits, and all but the verdict runs only
//! while an [`Interest`] asks for it.

mod list;
mod verdict;
mod what_if;

use std::ops::Range;
use std::sync::Arc;

pub use list::Standing;
pub use verdict::Solved;
pub use what_if::WhatIfCell;

use super::jobs::{Derived, Jobs, Priority, Status};
use super::{Document, Revision, ToolSettings};
use crate::grid::{Cell, Grid};
use crate::insight::{self, Disagreement, Reach, Repair, Solutions, Trial};
use crate::pack::Level;
use crate::puzzle::{Board, Replay, Solution};
use crate::solve::{Answer, Control, Stopped};
use list::ListVerdicts;
use what_if::WhatIfMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    None,
    Reach,
    Usage,
    WhatIf,
}

/// What the window is showing.
#[derive(Clone, Debug, Default)]
pub struct Interest {
    pub overlay: Overlay,
    /// The insight panel is in view.
    pub shows_details: bool,
    /// The rows of the level list that are in view.
    pub listed_levels: Range<usize>,
    /// The what-if map grows outwards from here.
    pub pointer: Option<Cell>,
}

/// A move of the solution to go to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seek {
    First,
    Previous,
    Next,
    Last,
    To(usize),
}

pub struct Analysis {
    findings: Findings,
    list: ListVerdicts,
    crash: Option<String>,
}

type Finding<T> = Derived<(), Result<T, Stopped>>;

/// All that is known of one state of one level. An edit drops the whole of it, and so cancels its jobs.
struct Findings {
    revision: Revision,
    intended: Option<Solution>,
    verdict: Derived<(), Solved>,
    /// How many moves of the solution the board shows as made.
    step: usize,
    other_rules: Finding<Option<Disagreement>>,
    cause: Finding<String>,
    /// Sent again whenever the list has grown.
    repairs: Finding<Vec<Repair>>,
    reach: Finding<Reach>,
    solutions: Finding<Solutions>,
    what_if: Option<WhatIfMap>,
}

impl Findings {
    fn new(level: &Level) -> Self {
        Self {
            revision: Revision::of(&level.board),
            intended: level.intended.clone(),
            verdict: Derived::default(),
            step: 0,
            other_rules: Derived::default(),
            cause: Derived::default(),
            repairs: Derived::default(),
            reach: Derived::default(),
            solutions: Derived::default(),
            what_if: None,
        }
    }
}

impl Analysis {
    pub(super) fn new(level: &Level) -> Self {
        Self { findings: Findings::new(level), list: ListVerdicts::default(), crash: None }
    }

    pub fn verdict(&self) -> Status<'_, Solved> {
        self.findings.verdict.current()
    }

    /// The verdict, if it is in.
    pub fn solved(&self) -> Option<&Solved> {
        self.verdict().ready()
    }

    pub fn answer(&self) -> Option<Answer> {
        Some(self.solved()?.answer)
    }

    pub fn solution(&self) -> Option<&Solution> {
        self.solved()?.verdict.solution()
    }

    /// The solution, played out.
    pub fn replay(&self) -> Option<&Replay> {
        Some(&self.solved()?.path.as_ref()?.0)
    }

    /// How many moves of the solution the board shows as made.
    pub fn step(&self) -> usize {
        self.findings.step
    }

    /// How the answer would differ under the other rules, if it is known to.
    pub fn disagreement(&self) -> Option<&Disagreement> {
        self.findings.other_rules.current().ready()?.as_ref().ok()?.as_ref()
    }

    /// Why the level is unsolvable.
    pub fn cause(&self) -> Status<'_, Result<String, Stopped>> {
        self.findings.cause.current()
    }

    pub fn repair_search(&self) -> Status<'_, Result<Vec<Repair>, Stopped>> {
        self.findings.repairs.current()
    }

    /// Those found so far.
    pub fn repairs(&self) -> &[Repair] {
        match self.repair_search() {
            Status::Ready(Ok(repairs)) => repairs,
            _ => &[],
        }
    }

    pub fn reach(&self) -> Status<'_, Result<Reach, Stopped>> {
        self.findings.reach.current()
    }

    pub fn solutions(&self) -> Status<'_, Result<Solutions, Stopped>> {
        self.findings.solutions.current()
    }

    /// What is being tried on every cell, and the map so far.
    pub fn what_if(&self) -> Option<(Trial, &Grid<WhatIfCell>)> {
        self.findings.what_if.as_ref().map(|map| (map.trial, &map.cells))
    }

    /// The verdict of any level of the pack, if it has been found.
    pub fn standing_of(&self, level: &Level) -> Option<Standing> {
        self.list.get(level)
    }

    /// Forgets what was found if `level` isn't what it was found for.
    pub(super) fn follow(&mut self, level: &Level) {
        if self.findings.revision != Revision::of(&level.board) || self.findings.intended != level.intended {
            self.findings = Findings::new(level);
        }
    }

    /// For when the budget has changed.
    pub(super) fn retry(&mut self, level: &Level) {
        self.findings = Findings::new(level);
        self.list.forget_unknown();
    }

    /// Gives where the player then is.
    pub(super) fn seek(&mut self, seek: Seek) -> Option<Cell> {
        let replay = self.replay()?;
        let wanted = match seek {
            Seek::First => 0,
            Seek::Previous => self.step().saturating_sub(1),
            Seek::Next => self.step() + 1,
            Seek::Last => replay.moves(),
            Seek::To(step) => step,
        };
        let step = wanted.min(replay.moves());
        let place = replay.frames[step].piece[0];
        self.findings.step = step;
        Some(place)
    }

    pub(super) fn take_crash(&mut self) -> Option<String> {
        self.crash.take()
    }

    /// Collects what has been found, and starts or cancels jobs to suit `interest`.
    pub(super) fn refresh(
        &mut self,
        document: &Document,
        interest: &Interest,
        settings: &ToolSettings,
        is_dragging: bool,
        jobs: &Jobs,
    ) {
        const QUICK_CELLS: usize = 2500;
        let level = document.level();
        self.findings.verdict.follow((), || {
            let level = level.clone();
            jobs.run(Priority::Verdict, move |control| Solved::of(&level, control))
        });
        if let Some(standing) = self.solved().map(Solved::standing) {
            self.list.insert(level, standing);
        }
        // Insight waits for the verdict so as never to delay it, and on a large board for the end of the stroke.
        let is_restless = is_dragging && level.board.area().size() > QUICK_CELLS;
        let answer = self.answer().filter(|&answer| answer != Answer::Invalid && !is_restless);
        self.refresh_insight(&level.board, answer, interest, jobs);

        let trial = settings.trial(level.board.puzzle());
        let wants_map = answer.is_some() && interest.overlay == Overlay::WhatIf;
        self.findings.what_if.take_if(|map| !wants_map || map.trial != trial);
        if wants_map {
            let map = self.findings.what_if.get_or_insert_with(|| WhatIfMap::start(&level.board, trial, jobs));
            if let Err(crash) = map.refresh(interest.pointer) {
                self.crash = Some(format!("The what-if map failed: {crash}"));
            }
        }

        let has_verdict = self.solved().is_some();
        if let Err(crash) = self.list.refresh(document, interest.listed_levels.clone(), has_verdict, jobs) {
            self.crash = Some(format!("The solver failed on a level in the list: {crash}"));
        }
    }

    fn refresh_insight(&mut self, board: &Arc<Board>, answer: Option<Answer>, interest: &Interest, jobs: &Jobs) {
        let Findings { other_rules, cause, repairs, reach, solutions, .. } = &mut self.findings;
        let (is_solvable, is_broken) = (matches!(answer, Some(Answer::Moves(_))), answer == Some(Answer::Impossible));
        let explains_failure = is_broken && interest.shows_details;
        let worker = Worker { board, jobs };

        let own_answer = answer.unwrap_or(Answer::Unknown);
        worker.find(other_rules, is_solvable || is_broken, move |board, control| {
            Disagreement::of(board, own_answer, control)
        });
        worker.find(cause, is_broken, insight::cause);
        worker.find(reach, explains_failure || answer.is_some() && interest.overlay == Overlay::Reach, Reach::of);
        worker.find(
            solutions,
            is_solvable && (interest.shows_details || interest.overlay == Overlay::Usage),
            Solutions::of,
        );
        repairs.follow_if(explains_failure, || {
            let board = board.clone();
            jobs.stream(Priority::Background, move |control, send| {
                send(insight::repairs(&board, control, |found| send(Ok(found.to_vec()))));
            })
        });
    }
}

struct Worker<'a> {
    board: &'a Arc<Board>,
    jobs: &'a Jobs,
}

impl Worker<'_> {
    /// Keeps `finding` coming from `work` for as long as it `is_wanted`.
    fn find<T: Send + 'static>(
        &self,
        finding: &mut Derived<(), T>,
        is_wanted: bool,
        work: impl FnOnce(&Board, &Control) -> T + Send + 'static,
    ) {
        finding.follow_if(is_wanted, || {
            let board = self.board.clone();
            self.jobs.run(Priority::Background, move |control| work(&board, control))
        });
    }
}

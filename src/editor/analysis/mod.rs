//! What is worked out about the open level and the list. It never edits, and all but the verdict runs only
//! while an [`Interest`] asks for it.

mod bookmark;
mod interest;
mod shown_route;
mod summaries;
mod what_if;

use std::sync::Arc;

pub use interest::{Interest, Overlay};

pub use shown_route::{RouteChoice, ShownRoute};
pub use what_if::WhatIfCell;

use super::jobs::{Crash, Derived, Jobs, Priority, Status, Task};
use super::{Document, Revision};
use crate::contest::stress::Astray;
use crate::grid::{Cell, Grid};
use crate::insight::{Breach, Disagreement, Fact, Figures, Health, Report, Trial, Update};
use crate::pack::{Level, LevelId, Pin};
use crate::propose::fit::{Choices, Misfit};
use crate::propose::{Proposal, fixes};
use crate::puzzle::bloxorz::Schematic;
use crate::puzzle::{Replay, Solution};
use crate::solve::{Answer, Solver};
use bookmark::Bookmark;
use summaries::Summaries;
use what_if::WhatIfMap;

/// What the user has in hand.
#[derive(Clone, Copy)]
pub struct Attention {
    pub trial: Trial,
    /// The one cell of a maze that is selected.
    pub cell: Option<Cell>,
    pub is_dragging: bool,
}

/// A move of the shown route to go to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seek {
    First,
    Previous,
    Next,
    Last,
    To(usize),
    PreviousLeg,
    NextLeg,
}

pub struct Analysis {
    open: OpenLevel,
    verdicts: Summaries<Health>,
    figures: Summaries<Figures>,
    /// It outlasts edits of its level.
    bookmark: Option<Bookmark>,
    crash: Option<String>,
}

/// All that is known of one state of one level. An edit drops the whole of it, and so cancels its jobs.
#[derive(Default)]
struct OpenLevel {
    revision: Revision,
    pin: Option<Pin>,
    /// The report, and its solution ready to be drawn.
    solved: Derived<(), (Report, Option<ShownRoute>)>,
    /// One that has finished stays, so that its fact isn't searched for again.
    searches: Vec<(Fact, Task<Update>)>,
    failure: Option<Crash>,
    schematic: Arc<Schematic>,
    choice: RouteChoice,
    /// The moves of the choice, unless they are the verdict's or have yet to be searched for.
    chosen_moves: Option<Solution>,
    chosen: Derived<(), Option<ShownRoute>>,
    /// How many moves of the shown route are made. It is `None` until the bookmark has been looked up.
    step: Option<usize>,

    /// The pin played out, legal or not.
    pinned: Option<Replay>,
    /// The list grows.
    fixes: Derived<(), Result<Vec<Proposal>, Misfit>>,
    rival: Derived<(), Option<ShownRoute>>,
    chosen_cell: Option<Cell>,
    choices: Derived<Cell, Choices>,
    what_if: Option<WhatIfMap>,
}

impl OpenLevel {
    fn new(level: &Level) -> Self {
        // The pin is played on the window's thread, so that it shows in every frame.
        const MOST_MOVES: usize = 20_000;
        Self {
            revision: Revision::of(&level.board),
            pin: level.pin.clone(),

            schematic: Arc::new(level.board.terrain().map(Schematic::new).unwrap_or_default()),

            pinned: level
                .pinned_moves()
                .and_then(|pin| Replay::forced(&level.board, &pin.beginning(MOST_MOVES))),
            ..Self::default()
        }
    }

    /// Starts what is `wanted`, cancels the rest, and enters what has come in the report.
    fn search_for(&mut self, wanted: &[Fact], level: &Level, jobs: &Jobs) {
        let Some((report, _)) = self.solved.ready_mut() else { return };
        self.searches.retain(|(fact, task)| wanted.contains(fact) || task.is_finished());
        for &fact in wanted {
            if report.applies(fact) && self.searches.iter().all(|(other, _)| *other != fact) {
                let priority =
                    if fact == Fact::Breach { Priority::Verdict } else { Priority::Background };
                let (level, verdict) = (level.clone(), report.verdict.clone());
                let task = jobs.stream(priority, move |control, send| {
                    fact.find(&level, &verdict, control, send)
                });
                self.searches.push((fact, task));
            }
        }
        for (_, task) in &mut self.searches {
            while let Some(outcome) = task.poll() {
                match outcome {
                    Ok(update) => update(report),
                    Err(crash) => self.failure = Some(crash),
                }
            }
        }
    }
}

impl Analysis {
    pub(super) fn new(level: &Level) -> Self {
        Self {
            open: OpenLevel::new(level),
            verdicts: Summaries::new(),
            figures: Summaries::new(),
            bookmark: None,
            crash: None,
        }
    }

    pub fn verdict(&self) -> Status<'_, (Report, Option<ShownRoute>)> {
        self.open.solved.current()
    }

    /// It is there once the verdict is in, and the other facts are added as they are found.
    pub fn report(&self) -> Option<&Report> {
        Some(&self.verdict().ready()?.0)
    }

    /// Why a fact will never be found.
    pub fn failure(&self) -> Option<&str> {
        self.open.failure.as_deref()
    }

    pub fn answer(&self) -> Option<Answer> {
        Some(self.report()?.answer)
    }

    pub fn solution(&self) -> Option<&Solution> {
        self.report()?.verdict.solution()
    }

    /// The solution, ready to be drawn.
    pub fn solution_route(&self) -> Option<&ShownRoute> {
        self.verdict().ready()?.1.as_ref()
    }

    /// The solution, played out.
    pub fn replay(&self) -> Option<&Replay> {
        Some(&self.solution_route()?.replay)
    }

    pub fn schematic(&self) -> &Schematic {
        &self.open.schematic
    }

    pub fn choice(&self) -> &RouteChoice {
        &self.open.choice
    }

    /// The chosen route, once it is ready.
    pub fn shown(&self) -> Option<&ShownRoute> {
        if self.open.choice == RouteChoice::USUAL {
            self.solution_route()
        } else {
            self.open.chosen.current().ready()?.as_ref()
        }
    }

    pub fn pinned(&self) -> Option<&Replay> {
        self.open.pinned.as_ref()
    }

    /// The pin, if it is known not to be the solution that is shown.
    pub fn lost_pin(&self) -> Option<&Replay> {
        let pinned = self.pinned()?;
        let is_lost = match self.report() {
            Some(report) => {
                report.answer.moves().is_none() || self.breach().is_some_and(Breach::loses_the_pin)
            }
            None => pinned.ending != crate::puzzle::Ending::Won || !pinned.faults.is_empty(),
        };
        is_lost.then_some(pinned)
    }

    /// A solution as short as a pin that must be the only one.
    pub fn rival(&self) -> Option<&ShownRoute> {
        self.open.rival.current().ready()?.as_ref()
    }

    /// The selected cell of a maze, and what it could hold.
    pub fn choices(&self) -> Option<(Cell, &Choices)> {
        let cell = self.open.chosen_cell?;
        Some((cell, self.open.choices.status(&cell).ready()?))
    }

    pub fn breach(&self) -> Option<&Breach> {
        self.report()?.known_breach()
    }

    /// Those of any level of the pack, or of a draft, if they have been on show.
    pub fn figures_of(&self, level: &Level) -> Option<&Figures> {
        Some(&self.figures.get(level)?.summary)
    }

    /// Whether no more of them is to come.
    pub fn has_final_figures(&self, level: &Level) -> bool {
        self.figures.get(level).is_some_and(|known| known.is_final)
    }

    /// How many moves of the shown route are made.
    pub fn step(&self) -> usize {
        self.open.step.unwrap_or(0)
    }

    /// How the answer would differ under the other rules, if it is known to.
    pub fn disagreement(&self) -> Option<&Disagreement> {
        self.report()?.other_rules.found()?.as_ref()
    }

    /// Whether the level is unsolvable, or isn't as its pin intends.
    pub fn needs_a_fix(&self) -> bool {
        self.answer() == Some(Answer::Impossible)
            || self.open.pin.is_some() && self.breach().is_some()
    }

    /// Those found so far, or why there are none.
    pub fn fixes(&self) -> Status<'_, Result<Vec<Proposal>, Misfit>> {
        self.open.fixes.current()
    }

    pub fn fix(&self, index: usize) -> Option<&Proposal> {
        self.fixes().ready()?.as_ref().ok()?.get(index)
    }

    /// What is being tried on every cell, and the map so far.
    pub fn what_if(&self) -> Option<(Trial, &Grid<WhatIfCell>)> {
        self.open.what_if.as_ref().map(|map| (map.trial, &map.cells))
    }

    /// The verdict of any level of the pack, if it has been found.
    pub fn health_of(&self, level: &Level) -> Option<Health> {
        Some(self.verdicts.get(level).filter(|known| known.is_final)?.summary)
    }

    /// Forgets what was found if `level` isn't what it was found for, and gives whether it did.
    pub(super) fn follow(&mut self, level: &Level) -> bool {
        let has_changed =
            self.open.revision != Revision::of(&level.board) || self.open.pin != level.pin;
        if has_changed {
            self.open = OpenLevel::new(level);
        }
        has_changed
    }

    /// For when the budget has changed.
    pub(super) fn retry(&mut self, level: &Level) {
        self.open = OpenLevel::new(level);
        self.verdicts.forget_partial();
        self.figures.forget_partial();
    }

    /// Shows another route from its start, if there is such a route.
    pub(super) fn choose(&mut self, choice: RouteChoice) {
        let report = self.report();
        let moves = match &choice {
            RouteChoice::Shortest(0) | RouteChoice::Without(_) => None,
            RouteChoice::Shortest(index) => {
                report.and_then(|report| report.variants.found()?.solutions.get(*index))
            }
            RouteChoice::Pinned => self.open.pin.as_ref().map(|pin| &pin.moves),
            RouteChoice::Stuck => {
                report.and_then(|report| report.dead_ends.found()?.way_in.as_ref())
            }
            RouteChoice::Pasted(moves) | RouteChoice::Captioned(_, moves) => Some(moves),
        };
        let is_shown_already = choice == RouteChoice::USUAL && self.open.choice == choice;
        if !is_shown_already
            && (moves.is_some()
                || matches!(choice, RouteChoice::Shortest(0) | RouteChoice::Without(_)))
        {
            self.open.chosen_moves = moves.cloned();
            self.open.choice = choice;
            self.open.chosen.clear();
            self.open.step = Some(0);
            self.bookmark = None;
        }
    }

    /// Shows where a program goes astray, from the move in question.
    pub(super) fn show_astray(&mut self, astray: Astray) {
        self.choose(RouteChoice::Captioned(astray.caption, astray.route));
        self.open.step = Some(astray.step);
    }

    /// Gives where the player then is.
    pub(super) fn seek(&mut self, seek: Seek, level: LevelId, offset: Cell) -> Option<Cell> {
        let ShownRoute { replay, legs, .. } = self.shown()?;
        let leg_after = |frame| legs.all()[legs.index_after(frame)];
        let wanted = match seek {
            Seek::First => 0,
            Seek::Previous => self.step().saturating_sub(1),
            Seek::Next => self.step() + 1,
            Seek::Last => replay.moves(),
            Seek::To(step) => step,
            Seek::PreviousLeg => leg_after(self.step().saturating_sub(1)).from,
            Seek::NextLeg => leg_after(self.step()).to,
        };
        let step = wanted.min(replay.moves());
        let (piece, moves) = (replay.frames[step].piece, replay.moves());
        self.open.step = Some(step);
        self.bookmark = (step > 0).then(|| Bookmark {
            level,
            step,
            moves,
            piece: piece.map(|cell| cell - offset),
        });
        Some(piece[0])
    }

    pub(super) fn take_crash(&mut self) -> Option<String> {
        self.crash.take()
    }

    /// Collects what has been found, and starts or cancels jobs as `interest` calls for.
    pub(super) fn refresh(
        &mut self,
        document: &Document,
        interest: &Interest,
        attention: Attention,
        jobs: &Jobs,
    ) {
        const QUICK_CELLS: usize = 2500;
        let level = document.level();
        self.open.solved.follow((), || {
            let (level, schematic) = (level.clone(), self.open.schematic.clone());
            jobs.run(Priority::Verdict, move |control| {
                let report = Report::of(&level, &[], &mut Solver::default(), control);
                let moves =
                    if control.check().is_ok() { report.verdict.solution().cloned() } else { None };
                (report, moves.and_then(|moves| ShownRoute::new(&level.board, &schematic, moves)))
            })
        });
        // Insight waits for the verdict so as never to delay it, and on a large board for the end of the stroke.
        let is_restless = attention.is_dragging && level.board.area().size() > QUICK_CELLS;
        let answer = self.answer().filter(|&answer| answer != Answer::Invalid && !is_restless);
        let mut wanted = vec![Fact::Breach];
        wanted.extend(answer.map(|answer| interest.facts(answer)).unwrap_or_default());
        self.open.search_for(&wanted, level, jobs);
        self.open.fixes.follow_if(
            answer.is_some() && interest.shows_details && self.needs_a_fix(),
            || {
                let level = level.clone();
                jobs.stream(Priority::Background, move |control, send| {
                    send(fixes(&level, control, |so_far| send(Ok(so_far.to_vec()))))
                })
            },
        );
        self.refresh_routes(level, jobs);
        self.bookmark.take_if(|bookmark| bookmark.level != level.id);
        if let (None, Some(bookmark), Some(replay)) = (self.open.step, self.bookmark, self.replay())
        {
            self.open.step = Some(bookmark.step_in(replay, document.offset()));
        }
        if let Some(health) = self.report().and_then(Report::health)
            && self.health_of(level) != Some(health)
        {
            self.verdicts.insert(level, health, true);
        }

        self.open.chosen_cell = attention.cell.filter(|_| answer.is_some());
        match self.open.chosen_cell {
            Some(cell) => self.open.choices.follow(cell, || {
                let level = level.clone();
                jobs.stream(Priority::Background, move |control, send| {
                    _ = Choices::find(&level, cell, control, |choices| send(choices.clone()));
                })
            }),
            None => self.open.choices.clear(),
        }

        let trial = attention.trial;
        let wants_map = answer.is_some() && interest.overlay == Overlay::WhatIf;
        self.open.what_if.take_if(|map| !wants_map || map.trial != trial);
        if wants_map {
            let map = self
                .open
                .what_if
                .get_or_insert_with(|| WhatIfMap::start(&level.board, trial, jobs));
            if let Err(crash) = map.refresh(interest.pointer) {
                self.crash = Some(format!("The what-if map failed: {crash}"));
            }
        }

        self.refresh_summaries(document, interest, answer.is_some(), jobs);
    }

    fn refresh_summaries(
        &mut self,
        document: &Document,
        interest: &Interest,
        is_at_rest: bool,
        jobs: &Jobs,
    ) {
        let (levels, open, has_verdict) =
            (&document.pack().levels, document.level(), self.report().is_some());
        let mut listed =
            Vec::from_iter(interest.listed_levels.iter().filter_map(|&index| levels.get(index)));
        listed.retain(|level| level.id != open.id);
        let mut compared = Vec::new();
        if interest.shows_overview {
            compared.extend(levels);
        } else if interest.shows_drafts && !open.drafts.is_empty() {
            compared.extend(open.drafts.iter().chain(is_at_rest.then_some(open)));
        }
        let outcome = self.verdicts.refresh(&listed, has_verdict, jobs);
        if let Err(crash) = outcome.and(self.figures.refresh(&compared, has_verdict, jobs)) {
            self.crash = Some(format!("The solver failed on a level in the list: {crash}"));
        }
    }

    fn refresh_routes(&mut self, level: &Level, jobs: &Jobs) {
        let board = &level.board;
        let OpenLevel { solved, choice, chosen_moves, chosen, rival, schematic, .. } =
            &mut self.open;
        let breach = solved.current().ready().and_then(|(report, _)| report.known_breach());
        let contending = if let Some(Breach::Rival(rival)) = breach { Some(rival) } else { None };
        rival.follow_if(contending.is_some(), || {
            let (board, schematic, moves) = (board.clone(), schematic.clone(), contending.cloned());
            jobs.run(Priority::Asked, move |_| ShownRoute::new(&board, &schematic, moves?))
        });
        chosen.follow_if(*choice != RouteChoice::USUAL, || {
            let (board, schematic, choice, moves) =
                (board.clone(), schematic.clone(), choice.clone(), chosen_moves.clone());
            jobs.run(Priority::Asked, move |control| match choice {
                RouteChoice::Without(omission) => {
                    ShownRoute::without(omission, &board, &schematic, control)
                }
                _ => ShownRoute::new(&board, &schematic, moves?),
            })
        });
    }
}

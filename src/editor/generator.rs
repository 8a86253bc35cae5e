//! The generator's gallery: the levels that its runs have found, until the pack is closed.

use super::jobs::{Priority, Task};
use super::{Editor, Jobs, Play, PlayInput, Revision};
use crate::grid::{Area, Cell, MAX_SIDE};
use crate::insight::{Figures, Misleading};
use crate::pack::{Level, Pin};
use crate::picture::route::Tracing;
use crate::propose::generate::{
    Aim, Brief, Effort, Improvement, Progress, StartingPoint, generate_several,
};
use crate::propose::{Hiding, Proposal};
use crate::puzzle::{Board, Puzzle, Solution};
use crate::solve::{Control, Solver};
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub enum GeneratorCommand {
    /// Look for this many more levels.
    Start(Box<Brief>, usize),
    /// End the search, with its best so far if that will do.
    Stop,
    /// Show this shelf, and choose nothing from any other.
    Browse(Shelf),
    /// Choose the candidate with this number, or no longer.
    Choose(u64),
    /// An improved board takes the place of the one it came from. Anything else is a new level.
    Keep,
    /// Play the candidate with this number, or go back to the gallery.
    Try(Option<u64>),
    Play(PlayInput),
}

/// A part of the gallery: the levels that answer one kind of request.
#[derive(Clone, Debug, PartialEq)]
pub enum Shelf {
    New(Puzzle),
    /// Of the board as it was at this revision, with this pin.
    Improvements(Revision, Option<Pin>),
}

pub struct Candidate {
    pub number: u64,
    pub level: Level,
    pub moves: u32,
    pub shortfall: Option<String>,
    /// The cells in which an improvement differs from its original.
    pub changed: Vec<Cell>,
    pub brief: Brief,
    pub figures: Figures,
    pub misleading: Option<Misleading>,
    pub route: Option<Tracing>,
    solution: Option<Solution>,
    shelf: Shelf,
}

#[derive(Default)]
pub struct Gallery {
    /// The latest run's come first, in the order of finding, so that none of them moves under the pointer.
    candidates: Vec<Candidate>,
    from_latest_run: usize,
    numbered: u64,
    pub shelf: Option<Shelf>,
    /// By number, in the order of choosing.
    chosen: Vec<u64>,
    run: Option<Run>,
    trial: Option<(u64, Play)>,
    /// Why the last run found less than it was asked for.
    pub trouble: Option<String>,
}

struct Run {
    task: Task<News>,
    brief: Brief,
    shelf: Shelf,
    wanted: usize,
    found: usize,
    /// The share of the next level's effort that is spent.
    spent: f32,
    nearest: Option<Candidate>,
}

enum News {
    Spent(f32),
    Found(Box<Candidate>),
}

impl Candidate {
    fn new(found: Proposal, brief: &Brief, shelf: &Shelf, control: &Control) -> Self {
        const QUICK_STATES: usize = 1_000_000;
        let (moves, shortfall, changed) = (found.moves, found.shortfall.clone(), found.cells());
        // A name with its length would give that away to players, and go stale with the first edit.
        let mut level = Level::new(found.board);
        if let StartingPoint::Level(request) = &brief.starting_point {
            level.pin.clone_from(&request.level.pin);
        }
        // The last find comes after Stop.
        let control = control.another(false).capped(QUICK_STATES);
        let verdict = Solver::default().solve_level(&level, &control);
        let replay = verdict.replay(&level.board);
        Self {
            number: 0,
            figures: Figures::of(&level, &control),
            misleading: verdict
                .solution()
                .and_then(|moves| Misleading::of(&level.board, moves, &control).ok()),
            solution: verdict.solution().cloned(),
            route: replay.map(|replay| Tracing::new(level.board.puzzle(), &replay)),
            level,
            moves,
            shortfall,
            changed,
            brief: brief.clone(),
            shelf: shelf.clone(),
        }
    }
}

impl Run {
    fn start(brief: Brief, wanted: usize, shelf: Shelf, jobs: &Jobs) -> Self {
        let (request, own_shelf) = (brief.clone(), shelf.clone());
        let task = jobs.stream(Priority::Asked, move |control, send| {
            let (roomy, own_area) = for_hiding(&request, wanted, control).unzip();
            let candidate =
                |found| Candidate::new(cropped(found, own_area), &request, &own_shelf, control);
            generate_several(roomy.as_ref().unwrap_or(&request), wanted, control, |progress| {
                send(match progress {
                    Progress::Searching(spent, _) => News::Spent(spent),
                    Progress::Found(found) => News::Found(candidate(found).into()),
                });
            });
        });
        Self { task, brief, shelf, wanted, found: 0, spent: 0.0, nearest: None }
    }
}

/// If `brief` is for hiding a route: one with the effort that that takes and room to build in, and where the level's
/// own board is on its larger one.
fn for_hiding(brief: &Brief, wanted: usize, control: &Control) -> Option<(Brief, Area)> {
    const MARGIN: i32 = 2;
    /// Two cubes make each try slow.
    const TIME_WITH_SPLITS: Duration = Duration::from_secs(5);
    let StartingPoint::Level(Improvement { level, selection, aim: Aim::Hide(amount), .. }) =
        brief.starting_point.clone()
    else {
        return None;
    };
    let (mut roomy, mut own_area) = (level.clone(), level.board.area());
    if let Some(terrain) = level.board.terrain().filter(|_| selection.is_none()) {
        let area = terrain.content()?.expanded(MARGIN).union(own_area);
        if area.rows.max(area.cols) <= MAX_SIDE {
            roomy.board = Board::Bloxorz(terrain.framed(area)).into();
            own_area = own_area.shifted(-area.corner());
        }
    }
    let mut brief = Hiding { amount, selection, largest: brief.max_number, seed: brief.seed }
        .brief(roomy, control);
    if level.board.terrain().is_some_and(|terrain| !terrain.wiring.splits.is_empty()) {
        brief.effort = Effort::Time(TIME_WITH_SPLITS / wanted as u32);
    }
    Some((brief, own_area))
}

/// Without the room round `own_area` that wasn't built on.
fn cropped(mut found: Proposal, own_area: Option<Area>) -> Proposal {
    if let (Some(own_area), Some(terrain)) = (own_area, found.board.terrain()) {
        let area = terrain.content().unwrap_or(own_area).union(own_area);
        let mut terrain = terrain.framed(area);
        // The route's tiles are now part of the rooms, and must stay if it is drawn again.
        terrain.wiring.laid.0.clear();
        found.board = Board::Bloxorz(terrain).into();
        for (cell, _) in &mut found.edits {
            *cell = *cell - area.corner();
        }
    }
    found
}

impl Gallery {
    /// Those on the shelf that is browsed.
    pub fn shown(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| Some(&candidate.shelf) == self.shelf.as_ref())
    }

    pub fn chosen(&self) -> Vec<&Candidate> {
        self.chosen.iter().filter_map(|&number| self.get(number)).collect()
    }

    /// The share of the run that is done, while there is one.
    pub fn progress(&self) -> Option<f32> {
        self.run.as_ref().map(|run| (run.found as f32 + run.spent) / run.wanted as f32)
    }

    pub fn trial(&self) -> Option<(&Candidate, &Play)> {
        let (number, play) = self.trial.as_ref()?;
        Some((self.get(*number)?, play))
    }

    fn get(&self, number: u64) -> Option<&Candidate> {
        self.shown().find(|candidate| candidate.number == number)
    }

    fn add(&mut self, candidate: Candidate) {
        let is_same = |other: &Candidate| {
            other.shelf == candidate.shelf && other.level.board == candidate.level.board
        };
        if !self.candidates.iter().any(is_same) {
            self.numbered += 1;
            self.candidates
                .insert(self.from_latest_run, Candidate { number: self.numbered, ..candidate });
            self.from_latest_run += 1;
        }
    }

    pub(super) fn tick(&mut self, seconds: f32, speed: f32) {
        if let Some((_, play)) = &mut self.trial {
            play.tick(seconds, speed);
        }
    }

    pub(super) fn refresh(&mut self, jobs: &Jobs) {
        if let Some((_, play)) = &mut self.trial {
            play.refresh(None, jobs);
        }
        let Some(mut run) = self.run.take() else { return };
        while let Some(outcome) = run.task.poll() {
            match outcome {
                Ok(News::Spent(spent)) => run.spent = spent,
                Ok(News::Found(candidate)) if candidate.shortfall.is_some() => {
                    run.nearest = Some(*candidate)
                }
                Ok(News::Found(candidate)) => {
                    run.found += 1;
                    run.spent = 0.0;
                    self.add(*candidate);
                }
                Err(crash) => self.trouble = Some(format!("The search failed: {crash}")),
            }
        }
        if !run.task.is_finished() {
            self.run = Some(run);
        } else if run.found == 0 && self.trouble.is_none() && run.task.control().check().is_ok() {
            let advice = match run.brief.starting_point {
                StartingPoint::Level(_) => "Try more changes or more time.",
                _ => "Try more time or another size.",
            };
            self.trouble = Some(format!("Nothing met the request. {advice}"));
            if let Some(nearest) = run.nearest {
                self.add(nearest);
            }
        }
    }
}

impl Editor {
    /// Where improvements of the current level go.
    pub fn improvement_shelf(&self) -> Shelf {
        Shelf::Improvements(Revision::of(self.document.board()), self.document.level().pin.clone())
    }

    pub(super) fn run_generator(&mut self, command: GeneratorCommand) {
        let improvements = self.improvement_shelf();
        let gallery = &mut self.gallery;
        match command {
            GeneratorCommand::Start(brief, count) => {
                let shelf = match brief.starting_point {
                    StartingPoint::Bloxorz { .. } => Shelf::New(Puzzle::Bloxorz),
                    StartingPoint::Maze { .. } => Shelf::New(Puzzle::Maze),
                    StartingPoint::Level(_) => improvements,
                };
                gallery.run = Some(Run::start(*brief, count, shelf.clone(), &self.jobs));
                gallery.trial = None;
                gallery.from_latest_run = 0;
                gallery.trouble = None;
                gallery.shelf = Some(shelf);
            }
            GeneratorCommand::Stop => {
                if let Some(run) = &gallery.run {
                    run.task.control().cancel();
                }
            }
            GeneratorCommand::Browse(shelf) if gallery.shelf.as_ref() != Some(&shelf) => {
                gallery.run.take_if(|run| run.shelf != shelf);
                gallery.shelf = Some(shelf);
                gallery.chosen.clear();
                gallery.trial = None;
                gallery.trouble = None;
            }
            GeneratorCommand::Browse(_) => {}
            GeneratorCommand::Choose(number) if gallery.chosen.contains(&number) => {
                gallery.chosen.retain(|&other| other != number);
            }
            GeneratorCommand::Choose(number) => {
                if matches!(gallery.shelf, Some(Shelf::Improvements(..))) {
                    gallery.chosen.clear();
                }
                gallery.chosen.push(number);
            }
            GeneratorCommand::Keep => self.keep_chosen(),
            GeneratorCommand::Try(number) => {
                let candidate = number.and_then(|number| gallery.get(number));
                gallery.trial = number
                    .zip(candidate.and_then(|candidate| Play::new(&candidate.level.board).ok()));
            }
            GeneratorCommand::Play(input) => {
                if let Some((_, play)) = &mut gallery.trial {
                    play.send(input);
                }
            }
        }
    }

    fn keep_chosen(&mut self) {
        let chosen = self.gallery.chosen();
        let Some(first) = chosen.first() else { return };
        match &first.brief.starting_point {
            StartingPoint::Level(_) if first.shelf != self.improvement_shelf() => {}
            StartingPoint::Level(request) => {
                let hides = matches!(request.aim, Aim::Hide(_));
                self.document.edit(
                    if hides { "Hide the route" } else { "Improve level" },
                    |level| {
                        level.board = first.level.board.clone();
                        if request.level.pin.is_none() && level.pin.is_some() {
                            level.pin = first.solution.clone().map(Pin::from);
                        }
                    },
                );
            }
            _ => {
                let levels = chosen.iter().map(|candidate| candidate.level.duplicate()).collect();
                self.add_levels("Generate levels", levels);
            }
        }
        self.gallery.chosen.clear();
    }
}

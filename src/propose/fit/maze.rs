//! Fitting a maze's numbers to a path.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Misfit;
use super::forecast::{Forecast, Hold};
use super::numbering::Numbering;
use super::proof::{Demand, Proof};
use crate::grid::Cell;
use crate::insight::pare;
use crate::pack::Pin;
use crate::puzzle::maze::{BLANK_NUMBER, Maze};
use crate::puzzle::{Edit, Move, Paint, Solution};
use crate::solve::{Control, MazeGraph, Stopped};
use crate::words::listed;

pub const USUAL_LARGEST: u32 = 20;

// Work is counted in states searched, so that a seed gives the same maze on any machine.
/// Each try searches about as many states as the path has places.
const TRIES_A_PLACE: usize = 100;
/// About a tenth of a second beyond that, and less when only asking which locks conflict.
const FULL_WORK: usize = 20_000_000;
const GLANCE_WORK: usize = 1_000_000;
const MOST_ATTEMPTS: usize = 400;
/// Once there is a fit, one with fewer edits is worth only a moment.
const ATTEMPTS_FOR_FEWER: usize = 64;
const WORK_FOR_FEWER: usize = 400_000;
/// How far chance may outweigh prices. Attempts go from nearly never to about three changes' worth.
const VARIETIES: [u32; 8] = [3, 7, 11, 15, 19, 23, 27, 31];
/// Enough to shuffle a blank's numbers, but not to make a one likely.
const BLANK_VARIETY: u32 = 8;

/// Which unlocked numbers aren't worth keeping. They are rewritten, for variety.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blanks {
    None,
    Ones,
    All,
}

/// How to fit a maze.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Renumbering {
    /// No number that is written is larger.
    pub largest: u32,
    pub blanks: Blanks,
    pub seed: u64,
}

/// The largest of its unlocked numbers, which new ones keep to. A maze that is mostly blank has the usual one.
pub fn largest_number(maze: &Maze) -> u32 {
    /// With fewer numbers to choose from, few paths can be the only shortest.
    const LEAST: u32 = 5;
    let mut written = Vec::from_iter(
        maze.cells().filter(|cell| !maze.locked.contains(cell)).filter_map(|cell| maze.get(cell)),
    );
    let unlocked = written.len();
    written.retain(|&number| number != BLANK_NUMBER);
    let least = if 2 * written.len() <= unlocked { USUAL_LARGEST } else { LEAST };
    written.into_iter().fold(least, u32::max)
}

pub fn fit(
    maze: &Maze,
    pin: &Pin,
    renumbering: Renumbering,
    control: &Control,
) -> Result<Vec<Edit>, Misfit> {
    let task = Task::new(maze, &pin.moves, Demand::of(pin), renumbering)?;
    match task.path[task.path.len() - 1] {
        end if end == maze.target_cell() => task.fit(control),
        end => Err(Misfit::at([end], "the path doesn't reach T".into())),
    }
}

impl Renumbering {
    /// For a path that may not have reached T. Only its own numbers change.
    pub fn follow(self, maze: &Maze, pin: &Pin, control: &Control) -> Result<Vec<Edit>, Misfit> {
        Task { minds_the_others: false, ..Task::new(maze, &pin.moves, Demand::of(pin), self)? }
            .fit(control)
    }
}

/// Few edits, and few of them ones, that make `moves` legal. There may be shorter ways.
pub fn numbers_along(maze: &Maze, moves: &Solution, control: &Control) -> Option<Vec<Edit>> {
    let renumbering = Renumbering {
        largest: largest_number(maze).max(USUAL_LARGEST),
        blanks: Blanks::None,
        seed: 1,
    };
    let task = Task {
        minds_the_others: false,
        ..Task::new(maze, moves, Demand::Legal, renumbering).ok()?
    };
    task.search(&maze.locked, Effort::Full, control).ok()?
}

struct Task<'a> {
    maze: &'a Maze,
    /// S first.
    path: Vec<Cell>,
    demand: Demand,
    renumbering: Renumbering,
    /// Otherwise the cells off the path stay as they are, and count as walls.
    minds_the_others: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Effort {
    Full,
    /// Any fit will do, and one that is hard to find counts as none.
    Glance,
}

impl<'a> Task<'a> {
    /// Fails for a path that no numbers could make shortest.
    fn new(
        maze: &'a Maze,
        moves: &'a Solution,
        demand: Demand,
        mut renumbering: Renumbering,
    ) -> Result<Self, Misfit> {
        /// The forecast has an entry for each pair of numbers at each move.
        const MOST_ENTRIES: usize = 10_000_000;
        let mut path = vec![Maze::START];
        let mut moves_to = FxHashMap::default();
        for (&step, count) in moves.steps().iter().zip(1..) {
            let Move::Go(direction) = step else {
                return Err(Misfit::new("a maze has no cubes to swap"));
            };
            let piece = [path[count - 1], path[count.saturating_sub(2)]];
            let next = piece[0].step(direction);
            if !maze.has_exit(piece, next) {
                let fault = if next == piece[1] { "goes straight back" } else { "leaves the maze" };
                return Err(Misfit::at([piece[0]], format!("move {count} {fault}")));
            }
            if let Some(earlier) = moves_to.insert([next, piece[0]], count) {
                let reason = format!(
                    "move {count} repeats move {earlier}, so the loop between them can be left out"
                );
                return Err(Misfit::at(&path[earlier..], reason));
            }
            path.push(next);
        }
        renumbering.largest =
            renumbering.largest.min(USUAL_LARGEST.max((MOST_ENTRIES / path.len()).isqrt() as u32));
        Ok(Self { maze, path, demand, renumbering, minds_the_others: true })
    }

    /// One new number that makes a whole path right, as after a slip in typing. The search can miss that on a path
    /// that fills its maze.
    fn one_number(&self, control: &Control) -> Result<Option<Edit>, Stopped> {
        if !self.minds_the_others || self.renumbering.blanks != Blanks::None {
            return Ok(None);
        }
        let mut proof = Proof::new(self.maze, &self.path, self.demand);
        let states =
            Vec::from_iter(self.path.windows(2).map(|pair| proof.graph.state([pair[1], pair[0]])));
        let suspects = match proof.first_illegal_step(&states) {
            Some(step) => self.path[step..step + 3].to_vec(),
            None => self.maze.cells().collect(),
        };
        for cell in suspects.into_iter().filter(|cell| !self.maze.locked.contains(cell)) {
            let (spot, old) = (proof.graph.spot(cell), self.maze.get(cell).unwrap_or(BLANK_NUMBER));
            for number in (1..=self.renumbering.largest).rev().filter(|&number| number != old) {
                proof.graph.set(spot, number);
                if proof.first_illegal_step(&states).is_none() && proof.holds() {
                    return Ok(Some((cell, Paint::Number(number))));
                }
                proof.work += states.len();
            }
            proof.graph.set(spot, old);
            control.check()?;
            if proof.work > FULL_WORK {
                break;
            }
        }
        Ok(None)
    }

    /// Three locks in a row on the path may make a step illegal, whatever else changes.
    fn check_the_locks(&self) -> Result<(), Misfit> {
        for cells in self.path.windows(3) {
            let [first, second, third] =
                [0, 1, 2].map(|place| self.maze.get(cells[place]).unwrap_or(BLANK_NUMBER));
            let is_locked = cells.iter().all(|cell| self.maze.locked.contains(cell));
            if is_locked && !(first + second).is_multiple_of(third) {
                let at = self.maze.cell_name(cells[2]);
                let reason = format!(
                    "at {at}, {third} doesn't divide {first} + {second}, and all three are locked"
                );
                return Err(Misfit::at(cells, reason));
            }
        }
        Ok(())
    }

    fn fit(&self, control: &Control) -> Result<Vec<Edit>, Misfit> {
        self.check_the_locks()?;
        if let Some(edit) = self.one_number(control)? {
            return Ok(vec![edit]);
        }
        if let Some(edits) = self.search(&self.maze.locked, Effort::Full, control)? {
            return Ok(edits);
        }
        let conflict = self.conflict(control)?;
        let names = Vec::from_iter(conflict.iter().map(|&cell| self.maze.cell_name(cell)));
        let failure = format!("no fit was found with numbers up to {}", self.renumbering.largest);
        let reason = match names.len() {
            0 => failure,
            1 => format!("the locked number at {} is in the way: {failure}", names[0]),
            _ => format!("the locked numbers at {} conflict: {failure}", listed(&names)),
        };
        Err(Misfit::at(conflict, reason))
    }

    /// Locks that allow no fit, though they would without any one of them.
    fn conflict(&self, control: &Control) -> Result<Vec<Cell>, Stopped> {
        let mut locks = Vec::from_iter(self.maze.locked.iter().copied());
        pare(&mut locks, self.maze.locked.len(), |fewer| {
            Ok(self.search(&fewer.iter().copied().collect(), Effort::Glance, control)?.is_none())
        })?;
        Ok(locks)
    }

    fn search(
        &self,
        locked: &BTreeSet<Cell>,
        effort: Effort,
        control: &Control,
    ) -> Result<Option<Vec<Edit>>, Stopped> {
        let _tables = MazeGraph::claim(self.maze, 3, control)?;
        let mut numbering = self.numbering(locked, control)?;
        let spare_work = if effort == Effort::Full { FULL_WORK } else { GLANCE_WORK };
        let limit = self.path.len().pow(2) * TRIES_A_PLACE + spare_work;
        let has_blanks =
            numbering.path.iter().chain(&numbering.others).any(|&(_, hold)| hold == Hold::Blank);
        let mut best: Option<Vec<Edit>> = None;
        for attempt in 0..MOST_ATTEMPTS {
            let variety =
                if has_blanks { BLANK_VARIETY } else { VARIETIES[attempt % VARIETIES.len()] };
            let allowed = if best.is_some() { WORK_FOR_FEWER } else { limit };
            if !numbering.number_the_path(variety, allowed)? {
                break;
            }
            if !self.minds_the_others || numbering.number_the_others()? {
                let edits = self.edits(&numbering);
                if best.as_ref().is_none_or(|best| edits.len() < best.len()) {
                    best = Some(edits);
                }
            }
            let wants_fewer = effort == Effort::Full && !has_blanks && attempt < ATTEMPTS_FOR_FEWER;
            let is_good_enough = best.as_ref().is_some_and(|best| best.len() <= 1 || !wants_fewer);
            if is_good_enough || numbering.proof.work > allowed {
                break;
            }
        }
        Ok(best)
    }

    fn numbering<'c>(
        &self,
        locked: &BTreeSet<Cell>,
        control: &'c Control,
    ) -> Result<Numbering<'c>, Stopped> {
        let Renumbering { largest, blanks, seed } = self.renumbering;
        let mut proof = Proof::new(self.maze, &self.path, self.demand);
        let held = |cell: Cell| {
            let spot = proof.graph.spot(cell);
            let hold = match (proof.graph.number(spot), blanks) {
                (number, _) if locked.contains(&cell) => Hold::Locked(number),
                (_, Blanks::All) | (BLANK_NUMBER, Blanks::Ones) => Hold::Blank,
                (number, _) => Hold::Kept(number),
            };
            (spot, hold)
        };
        let path: Vec<_> = self.path.iter().copied().map(held).collect();
        let on_the_path: FxHashSet<&Cell> = self.path.iter().collect();
        let is_other = |cell: &Cell| !on_the_path.contains(cell) && !locked.contains(cell);
        let mut others: Vec<_> = self.maze.cells().filter(is_other).map(held).collect();
        if !self.minds_the_others {
            for (spot, _) in others.drain(..) {
                proof.graph.set(spot, 0);
            }
        }
        let forecast =
            Forecast::new(path.iter().map(|&(_, hold)| hold).collect(), largest, control)?;
        Ok(Numbering {
            proof,
            forecast,
            path,
            others,
            largest,
            rng: ChaCha8Rng::seed_from_u64(seed),
            control,
        })
    }

    fn edits(&self, numbering: &Numbering) -> Vec<Edit> {
        let graph = &numbering.proof.graph;
        let mut edits = Vec::new();
        for cell in self.maze.cells() {
            let number = graph.number(graph.spot(cell));
            if number != 0 && self.maze.get(cell) != Some(number) {
                edits.push((cell, Paint::Number(number)));
            }
        }
        edits
    }
}

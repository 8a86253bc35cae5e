//! Fitting a Bloxorz level. Each way round the pin names the tiles that would close it. The fewest tiles that close all
//! the ways known so far are taken away, and the level is solved again, until there is no new way.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Misfit;
use super::cut::{BareGround, stretch};
use super::hitting::{self, MOST_SETS};
use crate::grid::{Area, Cell};
use crate::insight::pare;
use crate::insight::{Breach, footprints};
use crate::pack::Pin;
use crate::puzzle::bloxorz::{Block, Stage, Terrain, Tile};
use crate::puzzle::{Board, Edit, Move, Paint, Replay, Solution};
use crate::solve::{Control, Solver, Stopped};

/// Up to this many tiles are proven to be the fewest.
const MOST_PROVEN: usize = 5;
/// The work, in states searched, after which each stage gives way to the next. All of it takes a few seconds.
const WORK_FOR_THE_FEWEST: usize = 16_000_000;
const WORK_FOR_CLOSING: usize = 24_000_000;
const WORK_FOR_REOPENING: usize = 36_000_000;
/// A block that is lying down reaches this far in one move.
const FENCE_WIDTH: i32 = 2;

pub struct GroundFitter<'a> {
    original: &'a Terrain,
    pin: &'a Pin,
    bare: BareGround,
    /// The cells that didn't carry the pin. They are edited anyway, so making them fragile costs nothing.
    paved: Vec<Cell>,
    /// For each way round the pin that has been met, the cells that would close it.
    breaches: Vec<Vec<Cell>>,
    /// The cells that each fit so far has closed.
    offered: Vec<Vec<Cell>>,
    solver: Solver,
    control: Control,
}

impl<'a> GroundFitter<'a> {
    /// Fails unless some ground would do, which is so exactly if the barest would. `weakest` is the least that may be
    /// left where the pin only lies.
    pub fn new(
        original: &'a Terrain,
        pin: &'a Pin,
        weakest: Tile,
        control: &'a Control,
    ) -> Result<Self, Misfit> {
        let bare = BareGround { weakest, ..BareGround::new(original, &pin.moves) };
        let barest = bare.under(original);
        let stage = Stage::new(&barest).map_err(|flaw| Misfit::new(flaw.to_string()))?;
        check_that_it_wins(&barest, &pin.moves)?;

        let mut paved = Vec::new();
        for (cell, load) in footprints(original, &pin.moves) {
            if original.tile(cell).is_ground() && !original.tile(cell).carries(load) {
                paved.push(cell);
            }
        }
        paved.sort_unstable();
        let (breaches, offered, solver) = Default::default();
        let mut fitter = Self {
            original,
            pin,
            bare,
            paved,
            breaches,
            offered,
            solver,
            control: control.metered(),
        };
        match fitter.breach_on(barest.clone())? {
            None => Ok(fitter),
            Some(Breach::Skip(omission, _)) => Err(Misfit::at(
                omission.cells(original),
                format!("the {omission} can be skipped, on tiles that the route needs"),
            )),
            Some(Breach::Shortcut { route, .. } | Breach::Rival(route)) => {
                Err(stretch(&stage, &pin.moves, &route))
            }
            Some(breach) => Err(Misfit::new(breach.to_string())),
        }
    }

    /// The edits of a fit that differs from those before it. There is always a first.
    pub fn next_way(&mut self) -> Result<Option<Vec<Edit>>, Stopped> {
        let is_tired = !self.offered.is_empty() && self.control.work() > WORK_FOR_THE_FEWEST;
        if is_tired || self.offered.iter().any(Vec::is_empty) {
            return Ok(None);
        }
        // One that shares no cell with the others differs most.
        let mut closed = self.closing_without(&self.offered.iter().flatten().copied().collect())?;
        if closed.is_none() {
            closed = self.closing_without(&self.offered.iter().map(|cells| cells[0]).collect())?;
        }
        let Some(mut closed) = closed else { return Ok(None) };
        self.offered.push(closed.clone());

        // New ground is floor, except where a way round would stand on it.
        while let Some(breach) = self.breach_on(self.terrain_with(&closed))? {
            if self.control.work() > WORK_FOR_REOPENING {
                closed.extend(&self.paved);
                break;
            }
            let cells = self.cells_closing(&breach);
            closed.push(
                cells
                    .into_iter()
                    .find(|cell| self.paved.binary_search(cell).is_ok())
                    .ok_or(Stopped)?,
            );
        }
        let fitted = self.terrain_with(&closed);
        closed.extend(&self.paved);
        closed.sort_unstable();
        closed.dedup();
        Ok(Some(closed.into_iter().map(|cell| (cell, Paint::Tile(fitted.tile(cell)))).collect()))
    }

    fn closing_without(&mut self, spared: &FxHashSet<Cell>) -> Result<Option<Vec<Cell>>, Stopped> {
        let mut least = 0;
        while self.breaches.len() < MOST_SETS - MOST_PROVEN
            && self.control.work() < WORK_FOR_THE_FEWEST
        {
            let mut sets = self.breaches.clone();
            for cells in &mut sets {
                cells.retain(|cell| !spared.contains(cell));
            }
            if sets.iter().any(Vec::is_empty) {
                return Ok(None);
            }
            let Some(closed) = hitting::smallest(sets, least..=MOST_PROVEN, &self.control) else {
                break;
            };
            least = closed.len();
            let Some(mut cells) = self.new_breach(&closed)? else { return Ok(Some(closed)) };
            // Ways that share no cell each need one of their own, which soon shows when a few won't do.
            for _ in least..MOST_PROVEN {
                let Some(more) = self.new_breach(&[&closed[..], &cells].concat())? else { break };
                cells.extend(more);
            }
        }
        self.greedy_closing(spared)
    }

    fn greedy_closing(&mut self, spared: &FxHashSet<Cell>) -> Result<Option<Vec<Cell>>, Stopped> {
        let mut hits = FxHashMap::<Cell, usize>::default();
        for &cell in self.breaches.iter().flatten() {
            *hits.entry(cell).or_default() += 1;
        }
        let (mut closed, fence) = (Vec::new(), self.fence());
        while let Some(mut cells) = self.new_breach(&closed)? {
            if self.control.work() > WORK_FOR_CLOSING {
                closed = self.surest_closing(fence)?;
                break;
            }
            cells.retain(|cell| !spared.contains(cell));
            for &cell in &cells {
                *hits.entry(cell).or_default() += 1;
            }
            // Keeping to the pin's side ends, at worst, in a fence round it, however large the board is.
            let is_beside_the_pin = |cell: Cell| fence.binary_search(&cell).is_ok();
            let Some(best) =
                cells.into_iter().max_by_key(|&cell| (is_beside_the_pin(cell), hits[&cell]))
            else {
                return Ok(None);
            };
            closed.push(best);
        }
        const FIRST_RUNS: usize = 8;
        let run = closed.len().div_ceil(FIRST_RUNS);
        pare(&mut closed, run, |fewer| {
            Ok(self.control.work() < WORK_FOR_REOPENING && self.new_breach(fewer)?.is_none())
        })?;
        Ok(Some(closed))
    }

    /// The ground on and beside the pin that it can do without, in reading order.
    fn fence(&self) -> Vec<Cell> {
        let near =
            self.bare.loads.keys().flat_map(|&cell| Area::from(cell).expanded(FENCE_WIDTH).cells());
        Vec::from_iter(BTreeSet::from_iter(near.filter(|&cell| self.can_close(cell))))
    }

    fn can_close(&self, cell: Cell) -> bool {
        self.original.tile(cell).is_ground()
            && self.bare.tile(cell).carries_less_than(self.original.tile(cell))
    }

    /// The fence, unless the block can get over it on mechanisms. Then it is all the ground that can go.
    fn surest_closing(&mut self, fence: Vec<Cell>) -> Result<Vec<Cell>, Stopped> {
        if self.new_breach(&fence)?.is_none() {
            return Ok(fence);
        }
        Ok(self.original.tiles.area().cells().filter(|&cell| self.can_close(cell)).collect())
    }

    /// The cells that would close a way round that is left once `closed` are. It is remembered.
    fn new_breach(&mut self, closed: &[Cell]) -> Result<Option<Vec<Cell>>, Stopped> {
        let breach = self.breach_on(self.terrain_with(&[closed, &self.paved].concat()))?;
        let cells = breach.map(|breach| self.cells_closing(&breach));
        self.breaches.extend(cells.clone());
        Ok(cells)
    }

    /// Paved with floor, and with the least that the pin can do with on `closed`.
    fn terrain_with(&self, closed: &[Cell]) -> Terrain {
        let mut terrain = self.original.clone();
        for &cell in &self.paved {
            terrain.tiles[cell] = Tile::Floor;
        }
        for &cell in closed {
            terrain.tiles[cell] = self.bare.tile(cell);
        }
        terrain
    }

    fn cells_closing(&self, breach: &Breach) -> Vec<Cell> {
        let Some(route) = breach.route() else { return Vec::new() };
        let loads = match breach {
            Breach::Skip(omission, _) => {
                footprints(&omission.terrain_without(self.original), route)
            }
            _ => footprints(self.original, route),
        };
        let mut cells = Vec::new();
        for (cell, load) in loads {
            if self.original.tile(cell).is_ground() && !self.bare.tile(cell).carries(load) {
                cells.push(cell);
            }
        }
        cells.sort_unstable();
        cells
    }

    fn breach_on(&mut self, terrain: Terrain) -> Result<Option<Breach>, Stopped> {
        /// Copying the board, and playing the pin and the breach out, measured against searching one state.
        const CELLS_A_STATE: usize = 16;
        const WORK_A_MOVE: usize = 6;
        self.control.check()?;
        self.control.add_work(
            terrain.tiles.area().size() / CELLS_A_STATE
                + WORK_A_MOVE * self.pin.moves.steps().len(),
        );
        Breach::of(&Board::Bloxorz(terrain), Some(self.pin), &mut self.solver, &self.control)
    }
}

/// `barest` has all the ground that `moves` need and the board has room for.
fn check_that_it_wins(barest: &Terrain, moves: &Solution) -> Result<(), Misfit> {
    let board = Board::Bloxorz(barest.clone());
    if board.is_won_by(moves) {
        return Ok(());
    }
    let replay = Replay::forced(&board, moves).ok_or(Stopped)?;
    let Some(&(made, step)) = replay.faults.first() else {
        return Err(Misfit::at(replay.last().piece, "it doesn't end standing on the goal".into()));
    };
    let from = Block(replay.frames[made].piece);
    let landing = if let Move::Go(direction) = step { from.moved(direction).0 } else { from.0 };
    let is_on_the_board = landing.iter().all(|&cell| board.area().contains(cell));
    let fault = if is_on_the_board {
        replay.explain(made, step, &board)
    } else {
        "it leaves the board".into()
    };
    Err(Misfit::at(landing, format!("move {} fails whatever the ground: {fault}", made + 1)))
}

//! Rooms round a Bloxorz route, which lead a player astray. Only holes are built on.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::anneal::{Mutable, Random};
use super::ground::random_cell;
use super::look::{Look, bare_sides};
use super::rating::{Costs, Rating};
use super::workpiece::Workpiece;
use super::{Amount, Brief, Improvement};
use crate::grid::{Area, Cell};
use crate::insight::{Forks, footprints, hopeful_tries, steps_on_foot};
use crate::pack::Pin;
use crate::puzzle::bloxorz::{Terrain, Tile};
use crate::puzzle::{Board, Paint, Replay};
use crate::solve::Control;

// What each fault costs. They were set by looking at sheets of results beside the original stages.
const OUTSIDE_THE_LIMITS: f64 = 4.0;
const A_CORNER: f64 = 0.25;
const A_SPECK: f64 = 1.5;
const A_HALL: f64 = 0.6;
const A_TILE: f64 = 0.1;
const A_PATCH: f64 = 0.8;
const A_SEAM: f64 = 0.15;
const A_BARE_SIDE: f64 = 0.3;
const A_TILE_BESIDE_A_BRIDGE: f64 = 0.6;
/// For each try a move that a hopeful search is short of, and for each tenth of the moves that should be forks.
/// Rewarding forks alone gives dull slabs.
const A_TRY_A_MOVE: f64 = 10.0;
const A_TENTH_OF_FORKS: f64 = 4.0;
/// A little over the original stages' median.
const FORKS: f64 = 0.42;

/// A try that takes more to check, beyond the board's own poses, isn't worth the wait.
const MOST_STATES: usize = 1_000_000;
const LARGEST_PIECE: i32 = 3;
/// From the route to the corner of a new piece.
const FURTHEST: i32 = 5;
const GROUND: [Tile; 6] =
    [Tile::Floor, Tile::Floor, Tile::Floor, Tile::Hole, Tile::Hole, Tile::Fragile];

#[derive(Clone)]
pub struct Dressing {
    task: Arc<Task>,
    workpiece: Workpiece,
}

struct Task {
    original: Terrain,
    pin: Pin,
    replay: Replay,
    /// What may change.
    area: Area,
    /// The route's cells.
    anchors: Vec<Cell>,
    /// The holes beside bridges, which read best if they stay open.
    banks: Vec<Cell>,
    wanted_tries: f64,
}

impl Dressing {
    pub fn new(request: &Improvement, amount: Amount) -> Option<Self> {
        let (board, pin) = (&*request.level.board, request.level.pin.clone()?);
        let original = board.terrain()?.clone();
        let area = request.selection.unwrap_or(board.area());
        let mut anchors = Vec::from_iter(footprints(&original, &pin.moves).into_keys());
        anchors.retain(|&cell| area.expanded(FURTHEST).contains(cell));
        anchors.sort_unstable();
        let mut banks = Vec::new();
        for (bridge, _) in original.features().filter(|(_, tile)| tile.is_bridge()) {
            banks.extend(bridge.neighbours());
        }
        banks.retain(|&cell| original.tile(cell) == Tile::Hole);
        let wanted_tries = [2.2, 3.2, 4.3][amount as usize];
        let task = Task {
            replay: Replay::new(board, &pin.moves).ok()?,
            original,
            pin,
            area,
            anchors,
            banks,
            wanted_tries,
        };
        Some(Self { task: Arc::new(task), workpiece: Workpiece::new(board.clone(), None) })
    }

    fn charge_for_look(&self, terrain: &Terrain, costs: &mut Costs) {
        let look = Look::of(&terrain.tiles);
        costs.add(look.excess(), OUTSIDE_THE_LIMITS);
        costs.add(look.corners, A_CORNER);
        costs.add(look.pinches + look.stubs, A_SPECK);
        costs.add(look.halls, A_HALL);
        costs.add(look.tiles, A_TILE);
        costs.add(look.patches, A_PATCH);
        costs.add(look.seams, A_SEAM);
        for frame in [&self.task.replay.frames[0], self.task.replay.last()] {
            costs.add(bare_sides(&terrain.tiles, frame.piece[0]), A_BARE_SIDE);
        }
        let built_on = self.task.banks.iter().filter(|&&cell| terrain.tile(cell) != Tile::Hole);
        costs.add(built_on.count(), A_TILE_BESIDE_A_BRIDGE);
    }

    fn has_a_new_island(&self, terrain: &Terrain) -> bool {
        let own = self.task.original.tiles.entries().filter(|&(_, tile)| tile != Tile::Hole);
        let steps = steps_on_foot(&terrain.tiles, own.map(|(cell, _)| cell).collect());
        terrain.tiles.entries().any(|(cell, tile)| tile != Tile::Hole && steps[cell] == u32::MAX)
    }
}

impl Mutable for Dressing {
    const CHAINS: u64 = 2;

    fn temperature(&self, spent: f64, _: u32) -> f64 {
        0.1 + 1.5 * (1.0 - spent)
    }

    fn mutate(&mut self, rng: &mut Random) {
        const ATTEMPTS: usize = 20;
        self.workpiece.begin();
        for _ in 0..ATTEMPTS {
            let (Some(&anchor), Some(&ground)) =
                (self.task.anchors.choose(rng), GROUND.choose(rng))
            else {
                return;
            };
            let Some(terrain) = self.workpiece.board.terrain() else { return };
            let near = Area::from(anchor).expanded(FURTHEST);
            let size = Area::sized(
                rng.random_range(1..=LARGEST_PIECE),
                rng.random_range(1..=LARGEST_PIECE),
            );
            let piece = size.shifted(
                near.corner() + random_cell(near, rng) - Cell::new(size.rows / 2, size.cols / 2),
            );
            let is_open = |cell: &Cell| {
                self.task.area.contains(*cell)
                    && self.task.original.tiles.get(*cell) == Some(Tile::Hole)
            };
            let cells = Vec::from_iter(
                piece.cells().filter(is_open).filter(|&cell| terrain.tile(cell) != ground),
            );
            let touches = |cell: &Cell| {
                cell.neighbours().iter().any(|&near| terrain.tile(near) != Tile::Hole)
            };
            if cells.iter().any(touches) {
                for cell in cells {
                    self.workpiece.paint(cell, Paint::Tile(ground));
                }
                return;
            }
        }
    }

    fn revert(&mut self) {
        self.workpiece.revert();
    }

    /// The cheap terms come first, since most changes are turned down.
    fn rate(&mut self, threshold: f64, _: &Brief, control: &Control) -> Option<Rating> {
        let control = &control.capped(MOST_STATES + 4 * self.task.original.tiles.area().size());
        let Task { pin, replay, wanted_tries, .. } = &*self.task;
        let (board, moves, mut costs) =
            (&self.workpiece.board, replay.moves() as f64, Costs::new(threshold));
        let terrain = board.terrain()?;
        self.charge_for_look(terrain, &mut costs);
        costs.is_within_limit()?;
        let forks = Forks::of(board, replay).frames.len() as f64;
        costs.total += A_TENTH_OF_FORKS * 10.0 * (FORKS - forks / moves).max(0.0);
        costs.is_within_limit()?;
        let tries = hopeful_tries(terrain, (wanted_tries * moves) as usize, control).ok()?;
        costs.total += A_TRY_A_MOVE * (wanted_tries - tries as f64 / moves);
        costs.is_within_limit()?;
        if self.has_a_new_island(terrain) || self.workpiece.breach(Some(pin), control) != Ok(None) {
            return None;
        }
        costs.rating(moves as u32)
    }

    fn board(&self) -> Board {
        self.workpiece.board.clone()
    }
}

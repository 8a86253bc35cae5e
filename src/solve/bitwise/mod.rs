//! Bit-parallel search of a judge-rules board, from both ends.
//!
//! The board is cut into 8×8 patches, and a layer of the search moves all the poses in a patch with
//! a few shifts. Moves are reversible, so a second wave starts at the goal: the narrower one
//! advances, and the level is unsolvable as soon as either runs out.

mod fenced;
mod lanes;
mod wave;

pub use fenced::{FencedBoard, FencedWave};

use lanes::{Lanes, Portable, Poses};
use wave::{Advance, Patch, Spot, Wave};

use super::{Control, Search, Stopped};
use crate::grid::{Cell, Direction, Grid};
use crate::puzzle::bloxorz::{Block, Pose, Tile};
use crate::puzzle::{Move, Solution};

#[derive(Default)]
pub struct Searcher {
    /// From the start, and from the goal.
    waves: [Wave; 2],
    /// Patches in a row, the empty ring included.
    stride: usize,
    /// For each column of a band of eight rows, a bit a row: see [`Searcher::lay_out`].
    columns: [Vec<u8>; 3],
    /// Keeps to plain integers on a processor that has vector instructions.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub portable: bool,
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Distance,
    Solution,
    /// Only the goal's wave advances, so that it passes over every shortest solution.
    EveryRoute,
}

/// The distances to the goal, as far out as the start.
pub struct GoalWave {
    searcher: Searcher,
    /// From the start, unless the level is unsolvable.
    moves: Option<u32>,
}

impl GoalWave {
    pub fn new(
        tiles: &Grid<Tile>,
        start: Block,
        goal: Cell,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let mut searcher = Searcher::default();
        let met = searcher.meet(tiles, [start, Block([goal; 2])], Purpose::EveryRoute, control)?;
        Ok(Self { moves: met.map(|_| searcher.waves[1].layers - 1), searcher })
    }

    /// Whether `block` is on a shortest solution after `depth` moves. It must be one move from a block that
    /// is so after one fewer, since only distances modulo 3 are kept.
    pub fn leads_on(&self, block: Block, depth: u32) -> bool {
        let remaining = self.moves.and_then(|moves| moves.checked_sub(depth));
        remaining.is_some_and(|remaining| {
            self.searcher.waves[1].was_reached_at(self.searcher.spot_of(block), remaining)
        })
    }
}

impl Searcher {
    pub fn distance(
        &mut self,
        tiles: &Grid<Tile>,
        start: Block,
        goal: Cell,
        control: &Control,
    ) -> Search<u32> {
        let met = self.meet(tiles, [start, Block([goal; 2])], Purpose::Distance, control)?;
        Ok(met.map(|_| self.waves[0].layers + self.waves[1].layers - 2))
    }

    pub fn solution(
        &mut self,
        tiles: &Grid<Tile>,
        start: Block,
        goal: Cell,
        control: &Control,
    ) -> Search<Solution> {
        let Some(spot) = self.meet(tiles, [start, Block([goal; 2])], Purpose::Solution, control)?
        else {
            return Ok(None);
        };
        let [to_start, to_goal] =
            self.waves.each_ref().map(|wave| self.way_back(wave, self.block_at(spot)));
        let from_start = to_start.into_iter().rev().map(Direction::opposite);
        Ok(Some(Solution(from_start.chain(to_goal).map(Move::Go).collect())))
    }

    fn meet(
        &mut self,
        tiles: &Grid<Tile>,
        ends: [Block; 2],
        purpose: Purpose,
        control: &Control,
    ) -> Search<Spot> {
        let keep_trail = purpose != Purpose::Distance;
        self.lay_out(tiles);
        let sources = ends.map(|block| self.spot_of(block));
        let [first, second] = &mut self.waves;
        second.patches.clone_from(&first.patches);
        first.begin(sources[0], keep_trail);
        second.begin(sources[1], keep_trail);
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = pulp::x86::V3::try_new().filter(|_| !self.portable) {
            return avx2.vectorize(
                #[inline(always)]
                || self.spread(avx2, purpose, control),
            );
        }
        self.spread(Portable, purpose, control)
    }

    #[inline(always)]
    fn spread<L: Lanes>(&mut self, lanes: L, purpose: Purpose, control: &Control) -> Search<Spot> {
        /// Layers in a turn. Changing sides after each would cost more in mispredictions than it saves.
        const TURN: u32 = 16;
        let [wave, other] = &mut self.waves;
        let (mut wave, mut other) = (wave, other);
        // Each wave must hold its source before the other goes looking for it.
        let mut layers = 1;
        loop {
            for _ in 0..layers {
                match wave.advance(lanes, other, self.stride) {
                    Advance::Spreading => {}
                    Advance::Exhausted => return Ok(None),
                    Advance::Met(spot) => return Ok(Some(spot)),
                }
            }
            control.check()?;
            let is_behind = other.layers <= 1 || other.width() < wave.width();
            if other.layers == 0 || is_behind && purpose != Purpose::EveryRoute {
                std::mem::swap(&mut wave, &mut other);
            }
            layers = TURN;
        }
    }

    /// Fills the first wave with the legal poses.
    fn lay_out(&mut self, tiles: &Grid<Tile>) {
        let across = (tiles.cols() as usize).div_ceil(8);
        self.stride = across + 2;
        let first = &mut self.waves[0];
        first.patches.clear();
        first.patches.resize(self.stride, Patch::default());
        for top in (0..tiles.rows()).step_by(8) {
            for column in &mut self.columns {
                column.clear();
                column.resize(8 * across + 1, 0);
            }
            // Where the block can stand, where half of it can lie, and the latter for the row below the band.
            let [stands, lies, lies_below] = &mut self.columns;
            for row in top..tiles.rows().min(top + 8) {
                mark(stands, tiles.row(row), Tile::STANDS, 1 << (row - top));
                mark(lies, tiles.row(row), Tile::LIES, 1 << (row - top));
            }
            if top + 8 < tiles.rows() {
                mark(lies_below, tiles.row(top + 8), Tile::LIES, 0x80);
            }
            first.patches.push(Patch::default());
            first.patches.extend((0..8 * across).step_by(8).map(|left| {
                let here = word(lies, left);
                let below = here >> 1 & 0x7f7f_7f7f_7f7f_7f7f | word(lies_below, left);
                Patch::new(Poses([
                    word(stands, left),
                    here & word(lies, left + 1),
                    here & below,
                    0,
                ]))
            }));
            first.patches.push(Patch::default());
        }
        first.patches.resize(first.patches.len() + self.stride, Patch::default());
    }

    /// The moves from `block`, which is in the wave's last layer, to its source.
    fn way_back(&self, wave: &Wave, mut block: Block) -> Vec<Direction> {
        let mut heading = Direction::Right;
        let back = |depth| {
            let leads_back = |&direction: &Direction| {
                wave.was_reached_at(self.spot_of(block.moved(direction)), depth)
            };
            // Going straight on where it can gives a path that is easy to read.
            let mut choices = [heading].into_iter().chain(Direction::ALL);
            heading = choices
                .find(leads_back)
                .expect("a pose in one layer has a neighbour in the layer before");
            block = block.moved(heading);
            heading
        };
        (0..wave.layers - 1).rev().map(back).collect()
    }

    fn spot_of(&self, block: Block) -> Spot {
        let (row, col) = ((block.anchor().row + 8) as usize, (block.anchor().col + 8) as usize);
        let pose = block.pose().unwrap_or(Pose::Standing) as usize;
        Spot { patch: row / 8 * self.stride + col / 8, pose, bit: (col % 8 * 8 + row % 8) as u32 }
    }

    fn block_at(&self, Spot { patch, pose, bit }: Spot) -> Block {
        let corner =
            Cell::new((patch / self.stride) as i32 * 8 - 8, (patch % self.stride) as i32 * 8 - 8);
        Block::new(corner + Cell::new(bit as i32 % 8, bit as i32 / 8), Pose::ALL[pose])
    }
}

/// Sets `bit` in each column whose tile has `flag`.
#[inline]
fn mark(columns: &mut [u8], row: &[Tile], flag: u8, bit: u8) {
    for (column, &tile) in columns.iter_mut().zip(row) {
        *column |= if tile as u8 & flag != 0 { bit } else { 0 };
    }
}

/// Eight columns from `left`, as one word of a patch.
#[inline]
fn word(columns: &[u8], left: usize) -> u64 {
    columns[left..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes))
}

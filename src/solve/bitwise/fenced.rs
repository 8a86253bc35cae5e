//! Waves that halt before certain poses, so that their caller can decide what landing there does.

use super::Searcher;
use super::lanes::{Portable, Poses};
use super::wave::{Spot, Wave};
use crate::grid::{Direction, Grid};
use crate::puzzle::bloxorz::{Block, Tile};

/// A board on which some poses are *stops*, which no wave enters.
pub struct FencedBoard {
    /// Its first wave has reached nothing, and has every legal pose open but the stops.
    searcher: Searcher,
    /// The legal stops, by patch.
    stops: Vec<(usize, Poses)>,
}

pub struct FencedWave<'a> {
    board: &'a FencedBoard,
    wave: Wave,
    /// The stops that no move has led to yet.
    stops: Vec<(usize, Poses)>,
}

impl FencedBoard {
    pub fn new(tiles: &Grid<Tile>, stops: &[Block]) -> Self {
        let mut board = Self { searcher: Searcher::default(), stops: Vec::new() };
        board.searcher.lay_out(tiles);
        let mut spots: Vec<Spot> =
            stops.iter().map(|&block| board.searcher.spot_of(block)).collect();
        spots.sort_unstable_by_key(|spot| spot.patch);
        for same_patch in spots.chunk_by(|a, b| a.patch == b.patch) {
            let open = &mut board.searcher.waves[0].patches[same_patch[0].patch].open;
            let mut fenced = Poses::default();
            for spot in same_patch {
                fenced.0[spot.pose] |= open.0[spot.pose] & 1 << spot.bit;
                open.0[spot.pose] &= !(1 << spot.bit);
            }
            board.stops.push((same_patch[0].patch, fenced));
        }
        board
    }

    /// The most that one wave stores, leaving out its frontier.
    pub fn wave_bytes(&self) -> usize {
        self.searcher.waves[0].patches.len() * Wave::BYTES_A_PATCH
    }

    /// A wave with no source yet.
    pub fn wave(&self) -> FencedWave<'_> {
        let wave = Wave::with_trail(self.searcher.waves[0].patches.clone());
        FencedWave { board: self, wave, stops: self.stops.clone() }
    }
}

impl FencedWave<'_> {
    pub fn is_spreading(&self) -> bool {
        self.wave.width() > 0
    }

    /// Reaches the poses that moves have led to, which are `depth` moves from the start, and moves on from them.
    pub fn advance(&mut self, depth: u32) {
        // Nothing is ever met in a wave that has reached nothing.
        let (untouched, stride) = (&self.board.searcher.waves[0], self.board.searcher.stride);
        self.wave.layers = depth;
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = pulp::x86::V3::try_new() {
            avx2.vectorize(
                #[inline(always)]
                || self.wave.advance(avx2, untouched, stride),
            );
            return;
        }
        self.wave.advance(Portable, untouched, stride);
    }

    /// Makes the four moves from `block`, as if it had been reached by the last advance.
    pub fn move_on_from(&mut self, block: Block) {
        for direction in Direction::ALL {
            self.wave.lead_to(self.board.searcher.spot_of(block.moved(direction)));
        }
    }

    /// The stops that moves have led to since this was last asked.
    pub fn take_stops(&mut self) -> Vec<Block> {
        let mut found = Vec::new();
        for (patch, waiting) in &mut self.stops {
            let arriving = self.wave.patches[*patch].arriving;
            for pose in 0..3 {
                let mut bits = waiting.0[pose] & arriving.0[pose];
                waiting.0[pose] &= !bits;
                while bits != 0 {
                    found.push(self.board.searcher.block_at(Spot {
                        patch: *patch,
                        pose,
                        bit: bits.trailing_zeros(),
                    }));
                    bits &= bits - 1;
                }
            }
        }
        found
    }

    /// Only depths modulo 3 are kept, so `depth` must be within one of the real one, if there is one.
    pub fn was_reached_at(&self, block: Block, depth: u32) -> bool {
        self.wave.was_reached_at(self.board.searcher.spot_of(block), depth)
    }
}

//! Breadth-first search of a [`Model`]. Settings are numbered as they appear, and each has a bit for
//! every position, so a move that touches no mechanism costs two table lookups.

use std::hint::select_unpredictable;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::layout::{CUBE, Position};
use super::model::{Model, Setting};
use super::trail::{Trail, TwoCubes, WholeBlock};
use crate::solve::{Claim, Search, Stopped};

/// How many states are expanded in one go.
const BATCH: usize = 32;
/// For every move of a batch of cubes.
const ROOM: usize = 8 * BATCH;

/// Gives every state that is nearer to the start than a win is, or `None` if there is no win.
pub fn explore(
    model: &Model,
    start: Position,
    claim: &mut Claim,
    most_states: usize,
) -> Search<Trail> {
    let tiles = model.layout.tile_count;
    let mut explorer = Explorer {
        model,
        claim,
        trail: Trail::default(),
        setting_numbers: FxHashMap::default(),
        seen_poses: Vec::new(),
        pose_words: (4 * tiles).div_ceil(64),
        seen_pairs: Vec::new(),
        pair_words: pair_bit(tiles, 0).div_ceil(64),
        table_bytes: 0,
        counted: (0, 0),
        has_won: false,
    };
    explorer.run(start, most_states)?;
    Ok(explorer.has_won.then_some(explorer.trail))
}

struct Explorer<'a, 'c> {
    model: &'a Model<'a>,
    claim: &'a mut Claim<'c>,
    trail: Trail,
    setting_numbers: FxHashMap<Setting, u32>,
    /// For each setting, four bits for each tile.
    seen_poses: Vec<u64>,
    pose_words: usize,
    /// For each setting, a bit for each pair of tiles, or nothing until there are cubes.
    seen_pairs: Vec<Vec<u64>>,
    pair_words: usize,
    table_bytes: usize,
    /// The states and the table bytes when the claim was last grown.
    counted: (usize, usize),
    has_won: bool,
}

/// What one batch of cubes has found. It is kept from one to the next, since clearing it would cost more than filling it.
struct Scratch {
    cubes: [TwoCubes; ROOM],
    cubes_on_features: [TwoCubes; ROOM],
}

#[inline(always)]
fn pair_bit(a: usize, b: usize) -> usize {
    a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}

/// Sets a bit if `is_wanted`, and gives whether that changed it.
#[inline(always)]
fn mark(words: &mut [u64], bit: usize, is_wanted: bool) -> bool {
    let word = &mut words[select_unpredictable(is_wanted, bit / 64, 0)];
    let mask = u64::from(is_wanted) << (bit % 64);
    let is_new = mask & !*word != 0;
    *word |= mask;
    is_new
}

impl Explorer<'_, '_> {
    fn run(&mut self, start: Position, most_states: usize) -> Result<(), Stopped> {
        let cubes = [TwoCubes::default(); ROOM];
        let mut scratch = Scratch { cubes, cubes_on_features: cubes };
        let setting = self.number_of(self.model.first_setting)?;
        self.arrive(start, setting)?;
        let (mut blocks_done, mut cubes_done) = (0, 0);
        while !self.has_won && blocks_done + cubes_done < self.trail.len() {
            let (blocks_end, cubes_end) = self.trail.end_layer();
            while !self.has_won && blocks_done + cubes_done < blocks_end + cubes_end {
                if blocks_done < blocks_end {
                    let batch = blocks_done..blocks_end.min(blocks_done + BATCH);
                    blocks_done = batch.end;
                    self.roll_blocks(batch)?;
                } else {
                    let batch = cubes_done..cubes_end.min(cubes_done + BATCH);
                    cubes_done = batch.end;
                    self.step_cubes(batch, &mut scratch)?;
                }
                if self.trail.len() > self.counted.0 + 1024 {
                    self.count()?;
                    if self.trail.len() > most_states {
                        return Err(Stopped);
                    }
                }
            }
        }
        self.count()
    }

    fn count(&mut self) -> Result<(), Stopped> {
        const LONG: usize = 1 << 16;
        let states = self.trail.len();
        // With the moment at which the numbers are being moved into a table of twice the size.
        let numbers = self.setting_numbers.capacity() * 2 * size_of::<(Setting, u32)>();
        self.claim.cover(states, self.trail.bytes() + self.table_bytes + numbers)?;
        self.counted = (states, self.table_bytes);
        if states > LONG {
            self.claim.report(states);
        }
        Ok(())
    }

    /// Comes before a table is made, since one alone may be more than the budget.
    fn count_table(&mut self, words: usize) -> Result<(), Stopped> {
        self.table_bytes += size_of::<Vec<u64>>() + 8 * words;
        if self.table_bytes > self.counted.1 + (1 << 16) { self.count() } else { Ok(()) }
    }

    fn roll_blocks(&mut self, batch: Range<usize>) -> Result<(), Stopped> {
        let layout = self.model.layout;
        for index in batch {
            let WholeBlock { pose, setting } = self.trail.blocks[index];
            let first_bit = 64 * self.pose_words * setting as usize;
            for next in layout.rolled(pose) {
                let (footing, kind) = (layout.footing(next / 4), next % 4);
                if !footing.carries(kind) {
                    continue;
                }
                if footing.touches_feature(kind) {
                    self.follow(
                        self.model.land(next, self.trail.settings[setting as usize]),
                        setting,
                    )?;
                } else if mark(
                    &mut self.seen_poses,
                    first_bit + 4 * footing.tile_number() + kind as usize,
                    true,
                ) {
                    self.trail.blocks.push(WholeBlock { pose: next, setting });
                }
            }
        }
        Ok(())
    }

    /// Whether a cube's move is legal and new is a coin toss to the processor. So this has no branches: it
    /// writes down every move, counts it only if it is real, and leaves those onto mechanisms for later.
    fn step_cubes(&mut self, batch: Range<usize>, scratch: &mut Scratch) -> Result<(), Stopped> {
        let layout = self.model.layout;
        let (mut plain, mut special) = (0, 0);
        for &TwoCubes { spots: [a, b], setting } in &self.trail.cubes[batch] {
            let seen = &mut self.seen_pairs[setting as usize][..];
            for (mover, waiting) in [(a, b), (b, a)] {
                let waiting_tile = layout.footing(waiting).tile_number();
                for step in layout.steps {
                    let next = mover.wrapping_add(step);
                    let footing = layout.footing(next);
                    let is_carried = footing.carries(CUBE);
                    let is_special =
                        footing.touches_feature(CUBE) | layout.are_side_by_side(next, waiting);
                    let cubes = TwoCubes { spots: [next, waiting], setting };
                    scratch.cubes[plain % ROOM] = cubes;
                    plain += usize::from(mark(
                        seen,
                        pair_bit(footing.tile_number(), waiting_tile),
                        is_carried & !is_special,
                    ));
                    scratch.cubes_on_features[special % ROOM] = cubes;
                    special += usize::from(is_carried & is_special);
                }
            }
        }
        self.trail.cubes.extend_from_slice(&scratch.cubes[..plain]);
        for &TwoCubes { spots: [mover, waiting], setting } in &scratch.cubes_on_features[..special]
        {
            self.follow(
                self.model.land_cube(mover, waiting, self.trail.settings[setting as usize]),
                setting,
            )?;
        }
        Ok(())
    }

    /// Takes up the outcome of a move that was made in the setting numbered `before`.
    #[inline(always)]
    fn follow(&mut self, landing: Option<(Position, Setting)>, before: u32) -> Result<(), Stopped> {
        let Some((position, after)) = landing else { return Ok(()) };
        let setting = if after == self.trail.settings[before as usize] {
            before
        } else {
            self.number_of(after)?
        };
        self.arrive(position, setting)
    }

    #[inline(always)]
    fn arrive(&mut self, position: Position, setting: u32) -> Result<(), Stopped> {
        let layout = self.model.layout;
        match position {
            Position::Whole(pose) if pose == 4 * layout.goal => self.has_won = true,
            Position::Whole(pose) => {
                let first_bit = 64 * self.pose_words * setting as usize;
                let bit =
                    first_bit + 4 * layout.footing(pose / 4).tile_number() + pose as usize % 4;
                if mark(&mut self.seen_poses, bit, true) {
                    self.trail.blocks.push(WholeBlock { pose, setting });
                }
            }
            Position::Cubes(spots) => {
                if self.seen_pairs[setting as usize].is_empty() {
                    self.count_table(self.pair_words)?;
                    self.seen_pairs[setting as usize] = vec![0; self.pair_words];
                }
                let [a, b] = spots.map(|spot| layout.footing(spot).tile_number());
                if mark(&mut self.seen_pairs[setting as usize], pair_bit(a, b), true) {
                    self.trail.cubes.push(TwoCubes { spots, setting });
                }
            }
        }
        Ok(())
    }

    fn number_of(&mut self, setting: Setting) -> Result<u32, Stopped> {
        let next = self.trail.settings.len() as u32;
        let number = *self.setting_numbers.entry(setting).or_insert(next);
        if number == next {
            self.count_table(self.pose_words)?;
            self.trail.settings.push(setting);
            self.seen_poses.resize(self.seen_poses.len() + self.pose_words, 0);
            self.seen_pairs.push(Vec::new());
        }
        Ok(number)
    }
}

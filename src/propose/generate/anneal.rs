//! The search itself, for any kind of specimen. Chains run side by side, and between rounds the
//! laggard takes up the leader's specimen.

use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::rating::Rating;
use super::review::review;
use super::{Brief, Effort};
use crate::puzzle::Board;
use crate::solve::Control;

pub type Random = rand_chacha::ChaCha8Rng;

/// A level that can be changed a little, and changed back.
pub trait Mutable: Clone + Send {
    /// For a count of tries. It is fixed, so that they give the same level on any number of cores.
    const CHAINS: u64 = 8;

    /// How much worse a change may well be, once the share `spent` of the effort has gone.
    fn temperature(&self, spent: f64, longest: u32) -> f64;

    fn cells(&self) -> usize {
        self.board().area().size()
    }

    /// The memory that it takes while it is worked on, besides what its searches claim.
    fn working_bytes(&self) -> usize {
        0
    }

    /// Lets go of that memory.
    fn rest(&mut self) {}

    fn mutate(&mut self, rng: &mut Random);

    /// Takes back the last mutation.
    fn revert(&mut self);

    /// `None` if it can't be solved, or scores below `threshold`.
    fn rate(&mut self, threshold: f64, brief: &Brief, control: &Control) -> Option<Rating>;

    /// The level as it was last rated.
    fn board(&self) -> Board;
}

/// A temperature that goes from one share of the best length so far to another.
pub fn cooling([first, last]: [f64; 2], spent: f64, longest: u32) -> f64 {
    (first + (last - first) * spent) * f64::from(longest.max(20))
}

const ROUNDS: u64 = 100;
const UNSOLVABLE: f64 = f64::MIN;
/// Puts a level that falls short below any that doesn't.
const UNFIT: f64 = 1e9;

struct Chain<D> {
    specimen: D,
    score: f64,
    rng: Random,
    /// The best score so far.
    record: f64,
    /// The level with that score, until it has been handed on.
    unreported: Option<Board>,
    longest: u32,
}

/// Calls `keep` after each round, with the share of the effort that is spent and any better level.
pub fn anneal<D: Mutable>(
    specimen: D,
    brief: &Brief,
    control: &Control,
    keep: &mut dyn FnMut(f32, Option<Board>),
) {
    /// A maze and the best copy of it, which is more than any other specimen keeps at rest.
    const RESTING_BYTES_A_CELL: usize = 8;
    let room = control.budget().spare_room_for(RESTING_BYTES_A_CELL * specimen.cells()).max(1);
    let count = match brief.effort {
        Effort::Tries(_) => D::CHAINS,
        Effort::Time(_) => rayon::current_num_threads().min(room) as u64,
    };
    let chain = |stream| {
        let mut rng = Random::seed_from_u64(brief.seed);
        rng.set_stream(stream);
        Chain {
            specimen: specimen.clone(),
            score: UNSOLVABLE,
            rng,
            record: UNSOLVABLE,
            unreported: None,
            longest: 0,
        }
    };
    let mut chains: Vec<_> = (0..count).map(chain).collect();
    chains.par_iter_mut().for_each(|chain| {
        chain.work(control, |chain| _ = chain.consider(UNSOLVABLE, brief, control))
    });
    let began = Instant::now();
    let mut best = UNSOLVABLE;
    for round in 0..ROUNDS {
        let spent = (round + 1) as f64 / ROUNDS as f64;
        let is_past = |time: Duration| began.elapsed().as_secs_f64() >= time.as_secs_f64() * spent;
        // On a huge board, the end of one round can take the time of many.
        if matches!(brief.effort, Effort::Time(time) if is_past(time)) && round + 1 < ROUNDS {
            continue;
        }
        chains.par_iter_mut().enumerate().for_each(|(index, chain)| match brief.effort {
            Effort::Tries(tries) => {
                // The tries are dealt out in turn, to each chain in each round.
                let share =
                    tries.saturating_sub(round * count + index as u64).div_ceil(ROUNDS * count);
                if share > 0 {
                    chain.work(control, |chain| _ = chain.run(share, spent, brief, control));
                }
            }
            Effort::Time(time) => {
                let batch = 1 + 8192 / chain.specimen.cells() as u64;
                chain.work(control, |chain| {
                    while !is_past(time) && chain.run(batch, spent, brief, control) {}
                });
            }
        });
        let mut better = None;
        for chain in &mut chains {
            if let Some(board) = chain.unreported.take()
                && chain.record > best
            {
                best = chain.record;
                better = Some(board);
            }
        }
        keep(spent as f32, better);
        if control.check().is_err() || brief.moves.is_some() && best == 0.0 {
            return;
        }
        chains.sort_by(|a, b| b.score.total_cmp(&a.score));
        if let [leader, .., laggard] = &mut chains[..] {
            laggard.specimen = leader.specimen.clone();
            laggard.score = leader.score;
        }
    }
}

impl<D: Mutable> Chain<D> {
    /// Does `work` once the budget has room for it.
    fn work(&mut self, control: &Control, work: impl FnOnce(&mut Self)) {
        if let Ok(_tables) = control.claim_for(0, self.specimen.working_bytes()) {
            work(self);
            self.specimen.rest();
        }
    }

    /// Gives false if there is no point in going on.
    fn run(&mut self, tries: u64, spent: f64, brief: &Brief, control: &Control) -> bool {
        for _ in 0..tries {
            self.specimen.mutate(&mut self.rng);
            let threshold = self.score
                - self.specimen.temperature(spent, self.longest) * exponential(&mut self.rng);
            if !self.consider(threshold, brief, control) && self.score != UNSOLVABLE {
                self.specimen.revert();
            }
            if control.check().is_err() || brief.moves.is_some() && self.record == 0.0 {
                return false;
            }
        }
        true
    }

    /// Takes the specimen as it now is if it scores at least `threshold`.
    fn consider(&mut self, threshold: f64, brief: &Brief, control: &Control) -> bool {
        let Some(Rating { score, moves, seems_fit }) =
            self.specimen.rate(threshold, brief, control)
        else {
            return false;
        };
        let mut merit = if seems_fit { score } else { score - UNFIT };
        if merit > self.record {
            let board = self.specimen.board();
            let falls_short = || {
                review(board.clone(), brief, control).is_none_or(|found| found.shortfall.is_some())
            };
            if seems_fit && brief.has_conditions() && falls_short() {
                merit -= UNFIT;
            }
            if merit > self.record {
                self.record = merit;
                self.unreported = Some(board);
            }
        }
        self.score = score;
        self.longest = self.longest.max(moves);
        true
    }
}

/// Near enough to an exponential draw, and with no logarithm, whose last digits differ between systems.
fn exponential(rng: &mut Random) -> f64 {
    let bits: u32 = rng.random();
    (f64::from(bits.leading_zeros()) + f64::from(bits & 0xff) / 256.0) * std::f64::consts::LN_2
}

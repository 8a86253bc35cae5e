//! The search itself, for any kind of draft. Chains run side by side, and between rounds the
//! laggard takes up the leader's draft.

use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::{Brief, Effort};
use crate::insight::count_solutions;
use crate::puzzle::Board;
use crate::solve::Control;

pub type Random = rand_chacha::ChaCha8Rng;

/// A level that can be changed a little, and changed back.
pub trait Draft: Clone + Send {
    /// The temperature at the beginning and at the end, as shares of the best length so far.
    const HEAT: [f64; 2];

    fn cells(&self) -> usize;

    /// The memory that it takes while it is worked on, besides what its searches claim.
    fn working_bytes(&self) -> usize {
        0
    }

    /// Lets go of that memory.
    fn rest(&mut self) {}

    fn mutate(&mut self, rng: &mut Random);

    /// Takes back the last mutation.
    fn revert(&mut self);

    /// The length of the solution. A draft that can choose its goal comes as near `wanted` as it can.
    fn measure(&mut self, wanted: Option<u32>, control: &Control) -> Option<u32>;

    /// The level as it was last measured.
    fn board(&self) -> Board;
}

const ROUNDS: u64 = 100;
/// Fixed, so that a count of tries gives the same level on any number of cores.
const COUNTED_CHAINS: u64 = 8;
const UNSOLVABLE: f64 = f64::MIN;

struct Chain<D> {
    draft: D,
    score: f64,
    rng: Random,
    /// The best score of a level that can be kept, and that level if it hasn't been handed on.
    record: (f64, Option<Board>),
    longest: u32,
}

/// Calls `keep` after each round, with the share of the effort that is spent and any better level.
pub fn anneal<D: Draft>(draft: D, brief: &Brief, control: &Control, keep: &mut dyn FnMut(f32, Option<Board>)) {
    /// A maze and the best copy of it, which is more than any other draft keeps at rest.
    const RESTING_BYTES_A_CELL: usize = 8;
    let room = control.budget().spare_room_for(RESTING_BYTES_A_CELL * draft.cells()).max(1);
    let count = match brief.effort {
        Effort::Tries(_) => COUNTED_CHAINS,
        Effort::Time(_) => rayon::current_num_threads().min(room) as u64,
    };
    let chain = |stream| {
        let mut rng = Random::seed_from_u64(brief.seed);
        rng.set_stream(stream);
        Chain { draft: draft.clone(), score: UNSOLVABLE, rng, record: (UNSOLVABLE, None), longest: 0 }
    };
    let mut chains: Vec<_> = (0..count).map(chain).collect();
    chains.par_iter_mut().for_each(|chain| chain.work(control, |chain| _ = chain.consider(UNSOLVABLE, brief, control)));
    let (began, mut best) = (Instant::now(), UNSOLVABLE);
    for round in 0..ROUNDS {
        let spent = (round + 1) as f64 / ROUNDS as f64;
        let is_past = |time: Duration| began.elapsed().as_secs_f64() >= time.as_secs_f64() * spent;
        // On a huge board, the end of one round can take the time of many.
        if matches!(brief.effort, Effort::Time(time) if is_past(time)) && round + 1 < ROUNDS {
            continue;
        }
        let heat = D::HEAT[0] + (D::HEAT[1] - D::HEAT[0]) * spent;
        chains.par_iter_mut().enumerate().for_each(|(index, chain)| match brief.effort {
            Effort::Tries(tries) => {
                let slot = round * count + index as u64;
                let share = tries / (ROUNDS * count) + u64::from(slot < tries % (ROUNDS * count));
                if share > 0 {
                    chain.work(control, |chain| _ = chain.run(share, heat, brief, control));
                }
            }
            Effort::Time(time) => {
                let batch = 1 + 8192 / chain.draft.cells() as u64;
                chain.work(control, |chain| while !is_past(time) && chain.run(batch, heat, brief, control) {});
            }
        });
        let mut better = None;
        for chain in &mut chains {
            if let Some(board) = chain.record.1.take().filter(|_| chain.record.0 > best) {
                best = chain.record.0;
                better = Some(board);
            }
        }
        keep(spent as f32, better);
        if control.check().is_err() || brief.moves.is_some() && best == 0.0 {
            return;
        }
        chains.sort_by(|a, b| b.score.total_cmp(&a.score));
        if let [leader, .., laggard] = &mut chains[..] {
            laggard.draft = leader.draft.clone();
            laggard.score = leader.score;
        }
    }
}

impl<D: Draft> Chain<D> {
    /// Does `work` once the budget has room for it.
    fn work(&mut self, control: &Control, work: impl FnOnce(&mut Self)) {
        if let Ok(_tables) = control.claim_for(0, self.draft.working_bytes()) {
            work(self);
            self.draft.rest();
        }
    }

    /// Gives false if there is no point in going on.
    fn run(&mut self, tries: u64, heat: f64, brief: &Brief, control: &Control) -> bool {
        (0..tries).all(|_| {
            self.draft.mutate(&mut self.rng);
            let temperature = heat * f64::from(self.longest.max(20));
            let threshold = self.score - temperature * exponential(&mut self.rng);
            if !self.consider(threshold, brief, control) {
                self.draft.revert();
            }
            control.check().is_ok() && !(brief.moves.is_some() && self.record.0 == 0.0)
        })
    }

    /// Takes the draft as it now is if it scores at least `threshold`.
    fn consider(&mut self, threshold: f64, brief: &Brief, control: &Control) -> bool {
        let Some(moves) = self.draft.measure(brief.moves, control) else { return self.score == UNSOLVABLE };
        let mut score = brief.moves.map_or(f64::from(moves), |wanted| -f64::from(wanted.abs_diff(moves)));
        if score < threshold {
            return false;
        }
        let count = if brief.unique { count_solutions(&self.draft.board(), control).unwrap_or(u64::MAX) } else { 1 };
        score -= 2.0 * f64::from(count.max(1).ilog2());
        if score < threshold {
            return false;
        }
        if count == 1 && score > self.record.0 {
            self.record = (score, Some(self.draft.board()));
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

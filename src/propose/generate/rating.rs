//! How good a specimen is.

use super::Brief;
use crate::insight::count_solutions;
use crate::puzzle::Board;
use crate::solve::Control;

#[derive(Clone, Copy)]
pub struct Rating {
    /// Higher is better. With an exact length wanted, 0 can't be bettered.
    pub score: f64,
    pub moves: u32,
    /// Whether it is worth asking if it meets the request.
    pub seems_fit: bool,
}

/// For a specimen that has only its length to answer for. `None` is a score below `threshold`.
pub fn by_length(
    moves: u32,
    board: impl FnOnce() -> Board,
    threshold: f64,
    brief: &Brief,
    control: &Control,
) -> Option<Rating> {
    let mut score =
        brief.moves.map_or(f64::from(moves), |wanted| -f64::from(wanted.abs_diff(moves)));
    if score < threshold {
        return None;
    }
    let count =
        if brief.unique { count_solutions(&board(), control).unwrap_or(u64::MAX) } else { 1 };
    score -= 2.0 * f64::from(count.max(1).ilog2());
    (score >= threshold).then_some(Rating { score, moves, seems_fit: count == 1 })
}

/// How often one solution must be doubled to make `count` of them.
pub fn doublings(count: u64) -> usize {
    (u64::BITS - count.saturating_sub(1).leading_zeros()) as usize
}

/// The costs so far of a specimen that has many things to answer for.
pub struct Costs {
    pub total: f64,
    /// Above this the specimen is turned down.
    pub limit: f64,
    pub is_fit: bool,
}

impl Costs {
    pub fn new(threshold: f64) -> Self {
        // Taste can always be bettered, so the score must not come to 0.
        Self { total: 1.0, limit: -threshold, is_fit: true }
    }

    /// For a matter of taste.
    pub fn add(&mut self, count: usize, price: f64) {
        self.total += count as f64 * price;
    }

    /// For something that the request forbids.
    pub fn fine(&mut self, count: usize, price: f64) {
        self.is_fit &= count == 0;
        self.add(count, price);
    }

    /// For a length other than the wanted one. With none wanted, each move earns `price`.
    pub fn add_length(&mut self, moves: u32, wanted: Option<u32>, price: f64) {
        match wanted {
            Some(wanted) => self.fine(wanted.abs_diff(moves) as usize, price),
            None => self.add(moves as usize, -price),
        }
    }

    pub fn is_within_limit(&self) -> Option<()> {
        (self.total <= self.limit).then_some(())
    }

    pub fn rating(&self, moves: u32) -> Option<Rating> {
        self.is_within_limit()?;
        Some(Rating { score: -self.total, moves, seems_fit: self.is_fit })
    }
}

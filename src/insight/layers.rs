//! The states that shortest solutions may pass through, depth by depth.

use std::ops::Range;

use super::corridor::Corridor;
use crate::puzzle::{Board, Rules};
use crate::solve::{Control, StateSet, Stopped};

/// Counting stops here, which is still exact in JSON's numbers.
pub const MOST_COUNTED: u64 = 1_000_000_000_000_000;

/// A count of ways, and two of the moves that a caller keeps.
const BYTES_BESIDE_A_STATE: usize = 96;

/// The states of the corridor up to the depth of the first win, in breadth-first order.
pub struct Layers<'a, S> {
    pub seen: StateSet<'a, S>,
    /// The states at each depth.
    pub ranges: Vec<Range<usize>>,
    pub wins: u64,
}

impl<'a, S: Clone + Eq + std::hash::Hash> Layers<'a, S> {
    pub fn explore<R: Rules<State = S>>(rules: &R, board: &Board, control: &'a Control) -> Result<Self, Stopped> {
        let corridor = Corridor::of(board, control)?;
        let mut seen = StateSet::new(rules.state_bytes() + BYTES_BESIDE_A_STATE, control);
        seen.insert(rules.canonical(rules.start()))?;
        let (mut ways, mut ranges, mut layer, mut wins) = (vec![1u64], Vec::new(), 0..1, 0);
        while wins == 0 && !layer.is_empty() {
            for number in layer.clone() {
                let mut outcome = Ok(());
                rules.each_move(&seen.states()[number].clone(), |_, _, next| {
                    if rules.is_won(&next) {
                        wins = MOST_COUNTED.min(wins + ways[number]);
                        return;
                    }
                    if !corridor.allows(ranges.len() + 1, rules.piece(&next)) {
                        return;
                    }
                    match seen.insert(rules.canonical(next)).map(|(next, is_new)| (next as usize, is_new)) {
                        Ok((_, true)) => ways.push(ways[number]),
                        Ok((next, _)) if next >= layer.end => ways[next] = MOST_COUNTED.min(ways[next] + ways[number]),
                        Ok(_) => {}
                        Err(stopped) => outcome = Err(stopped),
                    }
                });
                outcome?;
            }
            ranges.push(layer.clone());
            layer = layer.end..ways.len();
        }
        Ok(Self { seen, ranges, wins })
    }
}

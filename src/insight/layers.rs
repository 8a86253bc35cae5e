//! The moves of all the shortest solutions, depth by depth.

use std::ops::Range;

use super::corridor::Corridor;
use crate::puzzle::{Board, Rules};
use crate::solve::{Control, Exploration, Link, Stopped};

/// Counting stops here, which is still exact in JSON's numbers.
pub const MOST_COUNTED: u64 = 1_000_000_000_000_000;

/// A count of ways, and the moves from it.
const BYTES_BESIDE_A_STATE: usize = 104;

pub struct Layers<'a, R: Rules> {
    /// The states of the corridor up to the depth of the first win.
    pub exploration: Exploration<'a, R>,
    /// By depth, the moves that some shortest solution makes.
    pub links: Vec<Vec<Link>>,
    pub wins: u64,
    ranges: Vec<Range<usize>>,
    leads_to_win: Vec<bool>,
}

impl<'a, R: Rules> Layers<'a, R> {
    pub fn explore(rules: &'a R, board: &Board, control: &'a Control) -> Result<Self, Stopped> {
        let corridor = Corridor::of(board, control)?;
        let mut exploration =
            Exploration::new(rules, rules.start(), BYTES_BESIDE_A_STATE, control)?;
        let (mut links, mut ranges) = (Vec::new(), Vec::new());
        let mut ways = vec![1u64];
        let mut layer = 0..1;
        let mut wins = 0;
        while wins == 0 && !layer.is_empty() {
            ranges.push(layer.clone());
            let mut onward = Vec::new();
            for from in layer.clone() {
                exploration.expand(from, &mut onward, |next| {
                    rules.is_won(next) || corridor.allows(ranges.len(), rules.piece(next))
                })?;
            }
            layer = layer.end..exploration.states().len();
            onward.retain(|link| layer.contains(&(link.to as usize)));
            ways.resize(layer.end, 0);
            for link in &onward {
                let (from, to) = (link.from as usize, link.to as usize);
                ways[to] = MOST_COUNTED.min(ways[to] + ways[from]);
                if rules.is_won(&exploration.states()[to]) {
                    wins = MOST_COUNTED.min(wins + ways[from]);
                }
            }
            links.push(onward);
        }
        ranges.push(layer);

        let mut leads_to_win: Vec<bool> =
            exploration.states().iter().map(|state| rules.is_won(state)).collect();
        for onward in links.iter_mut().rev() {
            onward.retain(|link| leads_to_win[link.to as usize]);
            for link in onward {
                leads_to_win[link.from as usize] = true;
            }
        }
        control.check()?;
        Ok(Self { exploration, links, wins, ranges, leads_to_win })
    }

    /// `None` unless a shortest solution is in `state` after `depth` moves.
    pub fn number_on_the_way(&self, state: &R::State, depth: usize) -> Option<usize> {
        let number = self.exploration.number_of(state)?;
        (self.ranges.get(depth)?.contains(&number) && self.leads_to_win[number]).then_some(number)
    }
}

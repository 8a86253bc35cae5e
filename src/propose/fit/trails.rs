//! Opening false trails beside a path. Numbers only change places, so the maze keeps the path's own mix of them.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::forecast::Hold;
use super::numbering::Numbering;
use crate::solve::{Spot, Stopped};

impl Numbering<'_> {
    /// Climbs by swapping the numbers of blank cells off the path.
    pub fn open_false_trails(&mut self, path: &crate::insight::MazePath) -> Result<(), Stopped> {
        const SWAPS_A_CELL: usize = 60;
        const MOST_WORK: usize = 200_000_000;
        let blanks: Vec<Spot> = self
            .others
            .iter()
            .filter(|other| other.1 == Hold::Blank)
            .map(|other| other.0)
            .collect();
        let mut is_blank = vec![false; self.proof.graph.size() / 4];
        for spot in &blanks {
            is_blank[spot.index()] = true;
        }
        let limit = self.proof.work + MOST_WORK;
        self.proof.holds();
        let mut best = self.merit(path);
        let mut reached = self.proof.reached.clone();
        for _ in 0..SWAPS_A_CELL * blanks.len() {
            self.control.check()?;
            if self.proof.work > limit {
                break;
            }
            // A swap that lets some position step on is far likelier to gain than any other.
            let Some(&from) = reached.choose(&mut self.rng) else { break };
            let ahead = self.proof.graph.leaving(from.spot())
                [self.rng.random_range(0..4u32) as usize]
                .spot();
            let sum = self.proof.sum(from);
            if !is_blank[ahead.index()] || sum.is_multiple_of(self.proof.graph.number(ahead)) {
                continue;
            }
            let mut picks = (0..16).filter_map(|_| blanks.choose(&mut self.rng));
            let Some(&other) =
                picks.find(|&&other| sum.is_multiple_of(self.proof.graph.number(other)))
            else {
                continue;
            };
            self.swap(ahead, other);
            if self.proof.holds() && self.merit(path) >= best {
                best = self.merit(path);
                reached.clone_from(&self.proof.reached);
            } else {
                self.swap(ahead, other);
            }
        }
        Ok(())
    }

    fn swap(&mut self, first: Spot, second: Spot) {
        let graph = &mut self.proof.graph;
        let numbers = [graph.number(first), graph.number(second)];
        graph.set(first, numbers[1]);
        graph.set(second, numbers[0]);
    }

    fn merit(&self, path: &crate::insight::MazePath) -> usize {
        self.proof.reached.len() + 8 * path.trails(&self.proof.graph).forwards
    }
}

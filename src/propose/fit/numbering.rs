//! One attempt at numbering a maze: along its path depth first, and then round it.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use super::forecast::{Forecast, Hold};
use super::proof::Proof;
use crate::solve::{Control, Spot, Stopped};

/// Tries without getting further, after which the search retreats.
const PATIENCE: usize = 40;
/// Each retreat may undo this many more places than the one before.
const PLACES_A_RETREAT: usize = 4;
/// Chance grows with the retreats, until prices hardly matter.
const CHANCE_A_RETREAT: u32 = 2;
const MOST_CHANCE: u32 = 60;
/// Where a retreat ends, chance must outweigh a change, or the same number would be taken again.
const JOLT: usize = 8;
/// A blank pays for each use of a number among the recent ones, which keeps the path varied.
const RECENT: usize = 40;
const REPEAT_PRICE: u32 = 3;

pub struct Numbering<'a> {
    pub proof: Proof,
    pub forecast: Forecast<'a>,
    /// S first.
    pub path: Vec<(Spot, Hold)>,
    /// The unlocked cells that the path doesn't visit.
    pub others: Vec<(Spot, Hold)>,
    pub largest: u32,
    pub rng: ChaCha8Rng,
    pub control: &'a Control,
}

/// A place on the path that has been given a number.
struct Choice {
    /// Those still to try, the likeliest last.
    options: Vec<u32>,
    /// The cell had no number before: it isn't locked, or one that the path has come back to.
    is_new: bool,
}

impl Numbering<'_> {
    /// Gives false if the proof's work comes to `limit` first, or if there are no such numbers.
    /// `variety` is how far chance may outweigh the prices of new numbers.
    pub fn number_the_path(&mut self, variety: u32, limit: usize) -> Result<bool, Stopped> {
        for &(spot, hold) in self.path.iter().chain(&self.others) {
            self.proof.graph.set(spot, if let Hold::Locked(number) = hold { number } else { 0 });
        }
        let mut numbers = Vec::new();
        let mut choices = vec![self.choice_after(&numbers, variety, 0)];
        // The furthest places reached: ever, and since the last retreat.
        let (mut record, mut furthest) = (0, 0);
        let (mut tries, mut retreats) = (0, 0);
        while let Some(choice) = choices.last_mut() {
            let place = numbers.len();
            let number = choice.options.pop();
            if choice.is_new {
                self.proof.graph.set(self.path[place].0, number.unwrap_or(0));
            }
            let Some(number) = number else {
                choices.pop();
                numbers.pop();
                continue;
            };
            if self.proof.holds() {
                numbers.push(number);
                if numbers.len() == self.path.len() {
                    return Ok(true);
                }
                choices.push(self.choice_after(&numbers, variety, retreats));
            }

            tries += 1;
            if place > furthest {
                furthest = place;
                tries = 0;
            }
            if place > record {
                record = place;
                retreats = 0;
            }
            if tries > PATIENCE {
                self.control.check()?;
                if self.proof.work > limit {
                    break;
                }
                // The cause may lie far back. Each retreat may go further, and minds the prices less.
                retreats += 1;
                tries = 0;
                let kept = numbers
                    .len()
                    .saturating_sub(self.rng.random_range(1..=PLACES_A_RETREAT * retreats));
                for (place, undone) in choices.drain(kept..).enumerate() {
                    if undone.is_new {
                        self.proof.graph.set(self.path[kept + place].0, 0);
                    }
                }
                numbers.truncate(kept);
                furthest = kept;
                choices.push(self.choice_after(&numbers, variety, retreats + JOLT));
            }
        }
        Ok(false)
    }

    /// With no `retreats`, chance never puts a new number before the one that is there.
    fn choice_after(&mut self, numbers: &[u32], variety: u32, retreats: usize) -> Choice {
        let (spot, hold) = self.path[numbers.len()];
        let given = self.proof.graph.number(spot);
        let recent = &numbers[numbers.len().saturating_sub(RECENT)..];
        let mut ranked = Vec::new();
        for (number, mut cost) in self.forecast.options(numbers) {
            if given != 0 && number != given {
                continue;
            }
            if hold == Hold::Blank {
                cost +=
                    REPEAT_PRICE * recent.iter().filter(|&&other| other == number).count() as u32;
            }
            let mut chance = MOST_CHANCE.min(CHANCE_A_RETREAT * retreats as u32);
            if hold != Hold::Kept(number) {
                chance += variety;
            }
            ranked.push((Reverse(cost + self.rng.random_range(0..=chance)), number));
        }
        ranked.sort_unstable();
        Choice {
            options: ranked.into_iter().map(|(_, number)| number).collect(),
            is_new: given == 0,
        }
    }

    /// Gives false if some cell opens a shortcut whatever it holds.
    pub fn number_the_others(&mut self) -> Result<bool, Stopped> {
        // Blank cells copy the path's numbers, so that those don't give it away.
        let mut copies = Vec::new();
        let mut risky = Vec::new();
        self.others.shuffle(&mut self.rng);
        for &(spot, hold) in &self.others {
            if copies.is_empty() {
                copies.extend(self.path.iter().map(|&(spot, _)| self.proof.graph.number(spot)));
                for number in
                    copies.iter_mut().filter(|number| !(2..=self.largest).contains(number))
                {
                    *number = self.rng.random_range(self.largest.min(2)..=self.largest);
                }
                copies.shuffle(&mut self.rng);
            }
            let number =
                if let Hold::Kept(number) = hold { number } else { copies.pop().unwrap_or(1) };
            if self.proof.would_enter(spot, number) {
                risky.push((spot, number));
            } else {
                self.proof.graph.set(spot, number);
            }
        }
        let mut refused = Vec::new();
        self.admit(&risky, &mut refused)?;
        for spot in refused {
            self.control.check()?;
            if !self.renumber(spot) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Gives cells their numbers, by halves where they can't all have them.
    fn admit(&mut self, cells: &[(Spot, u32)], refused: &mut Vec<Spot>) -> Result<(), Stopped> {
        self.control.check()?;
        for &(spot, number) in cells {
            self.proof.graph.set(spot, number);
        }
        if self.proof.holds() {
            return Ok(());
        }
        for &(spot, _) in cells {
            self.proof.graph.set(spot, 0);
        }
        if cells.len() <= 1 {
            refused.extend(cells.first().map(|&(spot, _)| spot));
            return Ok(());
        }
        let (first, second) = cells.split_at(cells.len() / 2);
        self.admit(first, refused)?;
        self.admit(second, refused)
    }

    /// Numbers that the path has are tried first, since they stand out least.
    fn renumber(&mut self, spot: Spot) -> bool {
        let used: FxHashSet<u32> =
            self.path.iter().map(|&(spot, _)| self.proof.graph.number(spot)).collect();
        let mut numbers = Vec::from_iter(1..=self.largest);
        numbers.shuffle(&mut self.rng);
        numbers.sort_by_key(|number| (*number == 1, !used.contains(number)));
        numbers.into_iter().any(|number| {
            self.proof.graph.set(spot, number);
            self.proof.holds()
        })
    }
}

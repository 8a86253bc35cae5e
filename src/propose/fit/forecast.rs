//! What each number along a path will cost by the path's end, minding only that every step is legal.
//! It lets the search for numbers look all the way ahead.

use crate::solve::{Claim, Control, Stopped};

/// What fitting may do to a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    Locked(u32),
    /// It may be changed, at a price.
    Kept(u32),
    Blank,
}

/// The price of changing a number. The other prices are matters of taste.
const CHANGE: u32 = 10;
const NEVER: u32 = u32::MAX;

impl Hold {
    fn number(self) -> Option<u32> {
        match self {
            Self::Locked(number) | Self::Kept(number) => Some(number),
            Self::Blank => None,
        }
    }

    /// Slot 0 stands for the number that is there, and any other for itself.
    fn number_in(self, slot: usize) -> u32 {
        if slot == 0 { self.number().unwrap_or(1) } else { slot as u32 }
    }

    fn slot_of(self, number: u32) -> usize {
        if self.number() == Some(number) { 0 } else { number as usize }
    }

    fn price(self, slot: usize) -> u32 {
        match (self, slot) {
            (Self::Locked(_) | Self::Kept(_), 0) => 0,
            (Self::Locked(_), _) | (Self::Blank, 0) => NEVER,
            (Self::Kept(number), _) if number as usize == slot => NEVER,
            // A one can be entered from every side, and makes a dull maze.
            (Self::Kept(_), 1) => 2 * CHANGE + 1,
            (Self::Kept(_), _) => CHANGE,
            (Self::Blank, 1) => 3 * CHANGE,
            (Self::Blank, 2) => 3,
            (Self::Blank, _) => 0,
        }
    }
}

pub struct Forecast<'a> {
    /// For each cell of the path, S first.
    holds: Vec<Hold>,
    slots: usize,
    /// The least price of the rest of the path, by a place on it, the slot before and the slot there.
    to_go: Vec<u32>,
    _table: Claim<'a>,
}

impl<'a> Forecast<'a> {
    pub fn new(holds: Vec<Hold>, largest: u32, control: &'a Control) -> Result<Self, Stopped> {
        let slots = largest as usize + 1;
        let size = holds.len() * slots * slots;
        let table = control.claim_for(0, size * size_of::<u32>())?;
        let mut forecast = Self { holds, slots, to_go: vec![NEVER; size], _table: table };
        forecast.to_go[size - slots * slots..].fill(0);
        for place in (0..forecast.holds.len() - 1).rev() {
            control.check()?;
            forecast.fill(place);
        }
        Ok(forecast)
    }

    /// The numbers that can follow `earlier`, the path's numbers so far, each with the least that it leads to.
    pub fn options(&self, earlier: &[u32]) -> impl Iterator<Item = (u32, u32)> {
        let place = earlier.len();
        let hold = self.holds[place];
        let before = earlier.last().map_or(0, |&number| self.holds[place - 1].slot_of(number));
        // Anything divides 0, and both S and the first cell are free.
        let sum = if let [.., first, second] = earlier { first + second } else { 0 };
        (0..self.slots).filter_map(move |slot| {
            let cost = hold.price(slot).saturating_add(self.to_go[self.index(place, before, slot)]);
            (cost != NEVER && sum.is_multiple_of(hold.number_in(slot)))
                .then_some((hold.number_in(slot), cost))
        })
    }

    fn fill(&mut self, place: usize) {
        let [earlier, here, ahead] =
            [place.saturating_sub(1), place, place + 1].map(|place| self.holds[place]);
        for slot in (0..self.slots).filter(|&slot| here.price(slot) != NEVER) {
            for next in 0..self.slots {
                let cost =
                    ahead.price(next).saturating_add(self.to_go[self.index(place + 1, slot, next)]);
                if cost == NEVER {
                    continue;
                }
                let (number, divisor) = (here.number_in(slot), ahead.number_in(next));
                if place == 0 || (earlier.number_in(0) + number).is_multiple_of(divisor) {
                    self.lower(place, 0, slot, cost);
                }
                for before in
                    ((divisor - number % divisor) as usize..self.slots).step_by(divisor as usize)
                {
                    self.lower(place, before, slot, cost);
                }
            }
        }
    }

    fn lower(&mut self, place: usize, before: usize, slot: usize, cost: u32) {
        let index = self.index(place, before, slot);
        self.to_go[index] = self.to_go[index].min(cost);
    }

    fn index(&self, place: usize, before: usize, slot: usize) -> usize {
        (place * self.slots + slot) * self.slots + before
    }
}

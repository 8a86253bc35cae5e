//! The one walk over the states of any [`Rules`]. Callers choose the order, and which moves to follow.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Claim, Control, Stopped};
use crate::grid::Direction;
use crate::puzzle::Rules;

/// A move from one numbered state to another.
#[derive(Clone, Copy)]
pub struct Link {
    pub from: u32,
    pub to: u32,
    pub direction: Direction,
    /// The waiting cube makes the move.
    pub swaps: bool,
}

/// Numbers states in the order that they are first seen, within a budget. Expanding them in that order is a
/// breadth-first search.
pub struct Exploration<'a, R: Rules> {
    pub rules: &'a R,
    states: Vec<R::State>,
    /// The state from which each was first seen.
    parents: Vec<u32>,
    numbers: HashTable<u32>,
    /// Kept only for its memory.
    moves: Vec<(Direction, bool, R::State)>,
    bytes_each: usize,
    limit: usize,
    claim: Claim<'a>,
}

impl<'a, R: Rules> Exploration<'a, R> {
    /// `start` is number 0. `bytes_beside` is what the caller keeps for each state.
    pub fn new(
        rules: &'a R,
        start: R::State,
        bytes_beside: usize,
        control: &'a Control,
    ) -> Result<Self, Stopped> {
        const OWN_BYTES: usize = 16;
        let bytes_each = rules.state_bytes() + OWN_BYTES + bytes_beside;
        let claim = control.claim();
        let (states, parents, numbers, moves) = Default::default();
        let limit = claim.most_states(bytes_each);
        let mut exploration =
            Self { rules, states, parents, numbers, moves, bytes_each, limit, claim };
        exploration.add(start, 0)?;
        Ok(exploration)
    }

    /// Gives the state's number, whether or not it is new.
    #[inline(always)]
    pub fn add(&mut self, state: R::State, parent: u32) -> Result<u32, Stopped> {
        const CHECK_EVERY: usize = 4096;
        let state = self.rules.canonical(state);
        let Self { states, parents, numbers, bytes_each, limit, claim, .. } = self;
        let hash = FxBuildHasher.hash_one(&state);
        if let Some(&number) = numbers.find(hash, |&number| states[number as usize] == state) {
            return Ok(number);
        }
        if states.len() >= *limit {
            return Err(Stopped);
        }
        let number = states.len() as u32;
        numbers.insert_unique(hash, number, |&number| {
            FxBuildHasher.hash_one(&states[number as usize])
        });
        states.push(state);
        parents.push(parent);
        if states.len().is_multiple_of(CHECK_EVERY) {
            claim.cover(states.len(), states.len() * *bytes_each)?;
            claim.report(states.len());
        }
        Ok(number)
    }

    /// Adds to `links` each move from state `from` whose outcome `is_followed`. Nothing follows a win.
    #[inline]
    pub fn expand(
        &mut self,
        from: usize,
        links: &mut Vec<Link>,
        mut is_followed: impl FnMut(&R::State) -> bool,
    ) -> Result<(), Stopped> {
        let state = &self.states[from];
        if self.rules.is_won(state) {
            return Ok(());
        }
        let mut moves = std::mem::take(&mut self.moves);
        self.rules.each_move(state, |mover, direction, next| {
            if is_followed(&next) {
                moves.push((direction, mover != state, next));
            }
        });
        for (direction, swaps, next) in moves.drain(..) {
            links.push(Link {
                from: from as u32,
                to: self.add(next, from as u32)?,
                direction,
                swaps,
            });
        }
        self.moves = moves;
        Ok(())
    }

    pub fn states(&self) -> &[R::State] {
        &self.states
    }

    pub fn number_of(&self, state: &R::State) -> Option<usize> {
        let state = self.rules.canonical(state.clone());
        let found = self
            .numbers
            .find(FxBuildHasher.hash_one(&state), |&number| self.states[number as usize] == state);
        found.map(|&number| number as usize)
    }

    /// The state that `link` leaves, with the moving cube active.
    pub fn mover(&self, link: Link) -> R::State {
        let state = &self.states[link.from as usize];
        match self.rules.swapped(state) {
            Some(swapped) if link.swaps => swapped,
            _ => state.clone(),
        }
    }

    /// The states by which this one was first reached, from the start's successor to itself.
    pub fn path_to(&self, mut number: usize) -> Vec<&R::State> {
        let mut path = Vec::new();
        while number != 0 {
            path.push(&self.states[number]);
            number = self.parents[number] as usize;
        }
        path.reverse();
        path
    }
}

//! Breadth-first search over any [`Rules`].

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Claim, Control, Search, Stopped};
use crate::puzzle::{Move, Rules, Solution};

/// Numbers states in the order that they are first seen, within a budget.
pub struct StateSet<'a, S> {
    states: Vec<S>,
    numbers: HashTable<u32>,
    bytes_each: usize,
    limit: usize,
    claim: Claim<'a>,
}

impl<'a, S: Eq + Hash> StateSet<'a, S> {
    /// `bytes_each` is a state's own size and what the caller keeps for it.
    pub fn new(bytes_each: usize, control: &'a Control) -> Self {
        const TABLE_BYTES: usize = 12;
        let (claim, bytes_each) = (control.claim(), bytes_each + TABLE_BYTES);
        Self { states: Vec::new(), numbers: HashTable::new(), bytes_each, limit: claim.most_states(bytes_each), claim }
    }

    /// The state's number, and whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, state: S) -> Result<(u32, bool), Stopped> {
        const CHECK_EVERY: usize = 4096;
        let Self { states, numbers, bytes_each, limit, claim } = self;
        let is_it = |&number: &u32| states[number as usize] == state;
        let rehash = |&number: &u32| FxBuildHasher.hash_one(&states[number as usize]);
        let hash = FxBuildHasher.hash_one(&state);
        match numbers.find(hash, is_it) {
            Some(&number) => Ok((number, false)),
            None if states.len() >= *limit => Err(Stopped),
            None => {
                let number = states.len() as u32;
                numbers.insert_unique(hash, number, rehash);
                states.push(state);
                if states.len().is_multiple_of(CHECK_EVERY) {
                    claim.cover(states.len(), states.len() * *bytes_each)?;
                    claim.report(states.len());
                }
                Ok((number, true))
            }
        }
    }

    pub fn number_of(&self, state: &S) -> Option<u32> {
        self.numbers.find(FxBuildHasher.hash_one(state), |&number| self.states[number as usize] == *state).copied()
    }

    pub fn states(&self) -> &[S] {
        &self.states
    }
}

pub fn solution<R: Rules>(rules: &R, from: R::State, control: &Control) -> Search<Solution> {
    if rules.is_won(&from) {
        return Ok(Some(Solution::default()));
    }
    let mut seen = StateSet::new(rules.state_bytes() + size_of::<u32>(), control);
    seen.insert(rules.canonical(from.clone()))?;
    let mut parents = vec![0];
    let mut current = 0;
    while let Some(state) = seen.states().get(current).cloned() {
        let (mut win, mut stopped) = (None, Ok(()));
        rules.each_move(&state, |_, _, next| {
            if rules.is_won(&next) {
                win = Some(next);
                return;
            }
            match seen.insert(rules.canonical(next)) {
                Ok((_, true)) => parents.push(current as u32),
                Ok(_) => {}
                Err(stop) => stopped = Err(stop),
            }
        });
        // Every earlier layer is complete, so this win is shortest even if the budget has just run out.
        if let Some(win) = win {
            let mut path = vec![&win];
            while current != 0 {
                path.push(&seen.states()[current]);
                current = parents[current] as usize;
            }
            return Ok(Some(spell(rules, from, path.into_iter().rev())));
        }
        stopped?;
        current += 1;
    }
    Ok(None)
}

/// The moves through a path of canonical states, with a swap wherever the other cube must move.
pub fn spell<'a, R: Rules<State: 'a>>(
    rules: &R,
    mut state: R::State,
    path: impl Iterator<Item = &'a R::State>,
) -> Solution {
    let mut moves = Vec::new();
    for wanted in path {
        let mut found = None;
        rules.each_move(&state, |mover, direction, next| {
            if found.is_none() && rules.canonical(next.clone()) == *wanted {
                moves.extend((*mover != state).then_some(Move::Swap));
                moves.push(Move::Go(direction));
                found = Some(next);
            }
        });
        state = found.expect("the search reached each state of the path by a move from the one before");
    }
    Solution(moves)
}

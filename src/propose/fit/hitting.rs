//! The fewest cells that have one in each of some sets.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::grid::Cell;
use crate::solve::Control;

const WORDS: usize = 16;
pub const MOST_SETS: usize = 64 * WORDS;

/// A bit for each set.
type Sets = [u64; WORDS];

struct Search {
    /// For each set, the cells worth trying, each with all the sets that it is in.
    members: Vec<Vec<(Cell, Sets)>>,
    chosen: Vec<Cell>,
    tries_left: usize,
}

/// `None` if there are none of these `sizes`, or if finding them takes too long.
pub fn smallest(
    mut sets: Vec<Vec<Cell>>,
    sizes: RangeInclusive<usize>,
    control: &Control,
) -> Option<Vec<Cell>> {
    const MOST_TRIES: usize = 3_000_000;
    /// So many take as long as a solver takes over one state.
    const TRIES_A_STATE: usize = 8;
    // The search branches on the first set that isn't hit.
    sets.sort_by_key(Vec::len);
    let mut all = [0; WORDS];
    let mut sets_of = BTreeMap::<Cell, Sets>::new();
    for (index, cells) in sets.iter().enumerate() {
        all[index / 64] |= 1 << (index % 64);
        for &cell in cells {
            sets_of.entry(cell).or_default()[index / 64] |= 1 << (index % 64);
        }
    }

    // A cell is never better than another that is in all of its sets.
    let mut by_count = Vec::from_iter(sets_of);
    by_count.sort_by_key(|(_, sets)| {
        std::cmp::Reverse(sets.iter().map(|word| word.count_ones()).sum::<u32>())
    });
    let mut useful: Vec<(Cell, Sets)> = Vec::new();
    for (cell, own) in by_count {
        if useful.iter().all(|(_, other)| first(&without(&own, other)).is_some()) {
            useful.push((cell, own));
        }
    }

    let members_of = |index: usize| {
        useful.iter().copied().filter(move |(_, sets)| sets[index / 64] >> (index % 64) & 1 == 1)
    };
    let members = (0..sets.len()).map(|index| members_of(index).collect()).collect();
    let mut search = Search { members, chosen: Vec::new(), tries_left: MOST_TRIES };
    let is_found = sizes.into_iter().any(|size| search.hits(&all, size));
    control.add_work(
        (MOST_TRIES - search.tries_left) / TRIES_A_STATE + sets.iter().map(Vec::len).sum::<usize>(),
    );
    is_found.then_some(search.chosen)
}

impl Search {
    /// Whether `room` more cells hit all of `open`. If they do, they stay chosen.
    fn hits(&mut self, open: &Sets, room: usize) -> bool {
        let Some(set) = first(open) else { return true };
        if room == 0 {
            return false;
        }
        for index in 0..self.members[set].len().min(self.tries_left) {
            self.tries_left = self.tries_left.saturating_sub(1);
            let (cell, sets) = &self.members[set][index];
            let still_open = without(open, sets);
            self.chosen.push(*cell);
            if self.hits(&still_open, room - 1) {
                return true;
            }
            self.chosen.pop();
        }
        false
    }
}

fn without(sets: &Sets, others: &Sets) -> Sets {
    std::array::from_fn(|word| sets[word] & !others[word])
}

fn first(sets: &Sets) -> Option<usize> {
    let word = sets.iter().position(|&word| word != 0)?;
    Some(64 * word + sets[word].trailing_zeros() as usize)
}

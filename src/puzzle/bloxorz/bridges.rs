//! Bridge positions as bits: one for each group of cells that always change together.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Bridge, Terrain};
use crate::grid::Cell;

/// The groups that aren't as they started. The first 64 need no allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flipped {
    first: u64,
    rest: Option<Arc<Vec<u64>>>,
}

impl Hash for Flipped {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.first);
        if let Some(rest) = &self.rest {
            rest.hash(hasher);
        }
    }
}

impl Flipped {
    #[inline]
    fn contains(&self, group: usize) -> bool {
        let word = match &self.rest {
            Some(rest) if group >= 64 => rest[group / 64 - 1],
            _ => self.first,
        };
        word >> (group % 64) & 1 == 1
    }

    fn set(&mut self, group: usize, flipped: bool) {
        let word = match &mut self.rest {
            Some(rest) if group >= 64 => &mut Arc::make_mut(rest)[group / 64 - 1],
            _ => &mut self.first,
        };
        *word = *word & !(1 << (group % 64)) | u64::from(flipped) << (group % 64);
    }
}

/// Whether pressing a switch changes a bridge that is as it started, and one that is flipped.
type Changes = [bool; 2];

/// The wiring of a playable board, arranged for lookup.
#[derive(Default)]
pub struct Circuit {
    group_of: FxHashMap<Cell, usize>,
    effects: FxHashMap<Cell, Vec<(usize, Changes)>>,
    groups: usize,
}

impl Circuit {
    pub fn new(terrain: &Terrain) -> Self {
        let mut circuit = Self::default();
        for Bridge { cells, starts_extended, switches, .. } in Bridge::wired(terrain) {
            let group = circuit.groups;
            circuit.groups += 1;
            circuit.group_of.extend(cells.into_iter().map(|cell| (cell, group)));
            for (switch, action) in switches {
                let changes = [action.changes(starts_extended), action.changes(!starts_extended)];
                circuit.effects.entry(switch).or_default().push((group, changes));
            }
        }
        circuit
    }

    pub fn groups(&self) -> usize {
        self.groups
    }

    pub fn unflipped(&self) -> Flipped {
        let extra_words = self.groups().saturating_sub(1) / 64;
        Flipped { first: 0, rest: (extra_words > 0).then(|| Arc::new(vec![0; extra_words])) }
    }

    /// The inverse of [`Self::flipped_cells`].
    pub fn with_flipped(&self, bridges: &[Cell]) -> Flipped {
        let mut flipped = self.unflipped();
        for &group in bridges.iter().filter_map(|bridge| self.group_of.get(bridge)) {
            flipped.set(group, true);
        }
        flipped
    }

    /// The most that one [`Flipped`] holds on the heap, with the allocator's overhead.
    pub fn heap_bytes(&self) -> usize {
        if self.groups() > 64 { 80 + self.groups() / 8 } else { 0 }
    }

    #[inline]
    pub fn is_flipped(&self, bridge: Cell, flipped: &Flipped) -> bool {
        self.group_of.get(&bridge).is_some_and(|&group| flipped.contains(group))
    }

    /// Changes `after` wherever the switch would change the bridges as they are in `before`.
    pub fn press(&self, switch: Cell, before: &Flipped, after: &mut Flipped) {
        for &(group, effect) in self.effects.get(&switch).into_iter().flatten() {
            let was_flipped = before.contains(group);
            if effect[usize::from(was_flipped)] {
                after.set(group, !was_flipped);
            }
        }
    }

    /// Sorted.
    pub fn flipped_cells(&self, flipped: &Flipped) -> Vec<Cell> {
        let mut cells: Vec<_> =
            self.group_of.keys().copied().filter(|&cell| self.is_flipped(cell, flipped)).collect();
        cells.sort_unstable();
        cells
    }
}

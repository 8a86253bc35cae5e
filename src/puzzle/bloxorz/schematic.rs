//! The wiring as people read it: lettered bridges, and the switches that work each.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{Terrain, Tile, WireAction};
use crate::grid::Cell;

/// The window makes a schematic after every edit, so it takes no more wires or tiles than this.
const MOST_PARTS: usize = 5000;

/// Cells that start alike and have the same wires, and so are always extended together.
#[derive(Clone, Debug, PartialEq, Eq, Default)]
pub struct Bridge {
    /// Empty until a [`Schematic`] gives it letters.
    pub name: String,
    /// Of its name, counted from A. It gives its colour too.
    pub number: usize,
    /// In reading order.
    pub cells: Vec<Cell>,
    pub starts_extended: bool,
    pub switches: Vec<(Cell, WireAction)>,
}

impl Bridge {
    /// Those that have wires, in the reading order of their first cells.
    pub fn wired(terrain: &Terrain) -> Vec<Self> {
        let mut wires: Vec<_> =
            terrain.wiring.wires().map(|(switch, action, cell)| (cell, (switch, action))).collect();
        wires.retain(|&(cell, _)| terrain.tile(cell).is_bridge());
        wires.sort_unstable();
        wires.dedup();
        let mut bridges: Vec<Self> = Vec::new();
        let mut indexes = FxHashMap::default();
        for own in wires.chunk_by(|a, b| a.0 == b.0) {
            let cell = own[0].0;
            let starts_extended = terrain.tile(cell) == Tile::ExtendedBridge;
            let switches = Vec::from_iter(own.iter().map(|wire| wire.1));
            let index =
                *indexes.entry((starts_extended, switches)).or_insert_with_key(|(_, switches)| {
                    bridges.push(Self {
                        starts_extended,
                        switches: switches.clone(),
                        ..Self::default()
                    });
                    bridges.len() - 1
                });
            bridges[index].cells.push(cell);
        }
        bridges
    }
    pub fn extenders(&self) -> impl Iterator<Item = Cell> {
        self.switches
            .iter()
            .filter(|(_, action)| *action != WireAction::Retract)
            .map(|&(switch, _)| switch)
    }

    /// Where a wire from `switch` is drawn to.
    pub fn nearest_cell(&self, switch: Cell) -> Cell {
        self.cells.iter().copied().min_by_key(|cell| cell.distance(switch)).unwrap_or(switch)
    }

    pub fn is_never_there(&self) -> bool {
        !self.starts_extended && self.extenders().next().is_none()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Schematic {
    /// In the order of their letters.
    pub bridges: Vec<Bridge>,
    /// Known in passing, which spares the window a look at every cell in each frame.
    pub has_mechanisms: bool,
    index_by_cell: FxHashMap<Cell, usize>,
}

impl Schematic {
    /// Bridges are lettered by their first switch, and unwired ones last. Those are one bridge where they touch.
    pub fn new(terrain: &Terrain) -> Self {
        if terrain.wiring.wires().nth(MOST_PARTS).is_some() {
            return Self { has_mechanisms: true, ..Self::default() };
        }
        let mut unwired = BTreeSet::new();
        let mut has_mechanisms = false;
        for (cell, tile) in terrain.features().take(MOST_PARTS) {
            has_mechanisms |= tile.is_mechanism();
            if tile.is_bridge() {
                unwired.insert(cell);
            }
        }
        let mut bridges = Bridge::wired(terrain);
        for cell in bridges.iter().flat_map(|bridge| &bridge.cells) {
            unwired.remove(cell);
        }
        while let Some(first) = unwired.pop_first() {
            let starts_extended = terrain.tile(first) == Tile::ExtendedBridge;
            let cells = take_touching(first, &mut unwired, terrain);
            bridges.push(Bridge { cells, starts_extended, ..Bridge::default() });
        }

        // A file keeps the order of its switches, and neither that nor a distance changes when the level is turned.
        let places: FxHashMap<Cell, usize> =
            terrain.wiring.switches.iter().map(|switch| switch.at).zip(0..).collect();
        bridges.sort_by_cached_key(|bridge| {
            let first = bridge
                .switches
                .iter()
                .map(|&(at, _)| (places[&at], bridge.nearest_cell(at).distance(at)))
                .min();
            (first.is_none(), first, bridge.cells[0])
        });
        let mut index_by_cell = FxHashMap::default();
        for (index, bridge) in bridges.iter_mut().enumerate() {
            bridge.number = index;
            bridge.name = letters(index);
            index_by_cell.extend(bridge.cells.iter().map(|&cell| (cell, index)));
        }
        Self { bridges, has_mechanisms, index_by_cell }
    }

    /// The place in the list of the bridge that `cell` is part of.
    pub fn index_at(&self, cell: Cell) -> Option<usize> {
        self.index_by_cell.get(&cell).copied()
    }
}

/// `first`, and the cells of its tile that it is joined to, which are taken out of `rest`.
fn take_touching(first: Cell, rest: &mut BTreeSet<Cell>, terrain: &Terrain) -> Vec<Cell> {
    let mut cells = vec![first];
    let mut done = 0;
    while let Some(&cell) = cells.get(done) {
        for next in cell.neighbours() {
            if terrain.tile(next) == terrain.tile(first) && rest.remove(&next) {
                cells.push(next);
            }
        }
        done += 1;
    }
    cells.sort_unstable();
    cells
}

/// A to Z, then AA, as a spreadsheet names its columns.
pub fn letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", letters(index / 26 - 1)) }
}

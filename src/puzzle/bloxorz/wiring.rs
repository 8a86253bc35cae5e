//! What switches do to bridges, and where split tiles send the cubes.

use std::collections::BTreeMap;

use super::Tile;
use crate::grid::{Area, Cell};

/// What a switch does to a bridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum WireAction {
    /// Extends it if it is retracted, and otherwise retracts it.
    Toggle,
    /// Makes it floor.
    Extend,
    /// Makes it a hole.
    Retract,
}

impl WireAction {
    pub(crate) const ALL: [Self; 3] = [Self::Toggle, Self::Extend, Self::Retract];

    pub(crate) fn name(self) -> &'static str {
        ["toggle", "extend", "retract"][self as usize]
    }

    pub(crate) fn changes(self, is_extended: bool) -> bool {
        self == Self::Toggle || is_extended == (self == Self::Retract)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switch {
    pub at: Cell,
    /// The bridge cells of each action, in the order of [`WireAction::ALL`].
    pub bridges: [Vec<Cell>; 3],
}

impl Switch {
    pub fn wires(&self) -> impl Iterator<Item = (WireAction, Cell)> {
        WireAction::ALL
            .into_iter()
            .zip(&self.bridges)
            .flat_map(|(action, cells)| cells.iter().map(move |&to| (action, to)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    pub at: Cell,
    /// The first target's cube is active.
    pub to: [Cell; 2],
}

/// Kept as it was written, loose ends included, so that the editor can show and mend them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wiring {
    pub switches: Vec<Switch>,
    pub splits: Vec<Split>,
    /// The switches and split tiles that the level must not be solvable without.
    pub needs: Vec<Cell>,
    /// The cells whose tiles were laid under a drawn route, each with what it held before.
    pub laid: Unsaved<BTreeMap<Cell, Tile>>,
}

/// It lasts while a pack is open, and is no part of what a level is, so any two are equal.
#[derive(Clone, Debug, Default, Eq)]
pub struct Unsaved<T>(pub T);

impl<T> PartialEq for Unsaved<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Wiring {
    /// The cells that a file can name. A loose end must stay within them, or its pack wouldn't open again.
    pub const RANGE: Area =
        Area { top: i16::MIN as i32, left: i16::MIN as i32, rows: 1 << 16, cols: 1 << 16 };

    pub fn is_empty(&self) -> bool {
        self.switches.is_empty() && self.splits.is_empty()
    }

    /// Every wire, as its switch, its action and its bridge.
    pub fn wires(&self) -> impl Iterator<Item = (Cell, WireAction, Cell)> {
        self.switches
            .iter()
            .flat_map(|switch| switch.wires().map(|(action, bridge)| (switch.at, action, bridge)))
    }

    /// Every cell that an entry names.
    pub fn ends(&self) -> impl Iterator<Item = Cell> {
        let switches = self
            .switches
            .iter()
            .flat_map(|switch| switch.wires().map(|wire| wire.1).chain([switch.at]));
        let splits = self.splits.iter().flat_map(|split| [split.at, split.to[0], split.to[1]]);
        switches.chain(splits).chain(self.needs.iter().copied()).chain(self.laid.0.keys().copied())
    }

    /// Sets what the switch at `at` does to `bridge`. `None` removes the wire.
    pub fn connect(&mut self, at: Cell, bridge: Cell, action: Option<WireAction>) {
        let existing: Vec<_> =
            self.wires().filter(|wire| (wire.0, wire.2) == (at, bridge)).map(|w| w.1).collect();
        if existing == action.as_slice() {
            return;
        }
        for switch in self.switches.iter_mut().filter(|switch| switch.at == at) {
            for cells in &mut switch.bridges {
                cells.retain(|&cell| cell != bridge);
            }
        }
        if let Some(action) = action {
            let index =
                self.switches.iter().position(|switch| switch.at == at).unwrap_or_else(|| {
                    self.switches.push(Switch { at, bridges: Default::default() });
                    self.switches.len() - 1
                });
            self.switches[index].bridges[action as usize].push(bridge);
        }
        self.switches.retain(|switch| switch.at != at || switch.wires().next().is_some());
    }

    /// Sets the targets of the split tile at `at`. `None` removes its entry.
    pub fn aim(&mut self, at: Cell, to: Option<[Cell; 2]>) {
        // Its place in the list gives it its letter.
        let index =
            self.splits.iter().position(|split| split.at == at).unwrap_or(self.splits.len());
        self.splits.retain(|split| split.at != at);
        if let Some(to) = to {
            self.splits.insert(index, Split { at, to });
        }
    }

    /// Moves every end with `place`, and drops whatever it gives `None` for.
    pub fn remap(&mut self, place: impl Fn(Cell) -> Option<Cell>) {
        self.remap_ends(&place, &place);
    }

    /// As [`Self::remap`], with split targets and laid tiles placed apart: they survive more kinds of repainting.
    pub fn remap_ends(
        &mut self,
        place: impl Fn(Cell) -> Option<Cell>,
        place_target: impl Fn(Cell) -> Option<Cell>,
    ) {
        self.switches.retain_mut(|switch| {
            let Some(at) = place(switch.at) else { return false };
            let was_bare = switch.wires().next().is_none();
            switch.at = at;
            for cells in &mut switch.bridges {
                *cells = cells.iter().filter_map(|&cell| place(cell)).collect();
            }
            was_bare || switch.wires().next().is_some()
        });
        let placed = |split: &Split| {
            Some(Split {
                at: place(split.at)?,
                to: [place_target(split.to[0])?, place_target(split.to[1])?],
            })
        };
        self.splits = self.splits.iter().filter_map(placed).collect();
        self.needs = self.needs.iter().filter_map(|&cell| place(cell)).collect();
        self.laid.0 = self
            .laid
            .0
            .iter()
            .filter_map(|(&cell, &tile)| Some((place_target(cell)?, tile)))
            .collect();
    }
}

//! Whether a board is playable, and what looks like an oversight on one that is.

use rustc_hash::FxHashSet;

use super::{Block, Split, Terrain, Tile, WireAction};
use crate::grid::Cell;
use crate::puzzle::{Flaw, FlawKind};

/// Where a playable board starts and ends.
#[derive(Clone, Copy, Debug)]
pub struct Landmarks {
    pub start: Block,
    pub goal: Cell,
    /// False if the board follows judge rules.
    pub has_mechanisms: bool,
}

fn flaw(kind: FlawKind, at: Cell, reason: String) -> Flaw {
    Flaw { kind, reason, at: Some(at) }
}

impl Terrain {
    pub fn survey(&self) -> Result<Landmarks, Flaw> {
        let (mut start, mut goal, mut has_mechanisms) = (None::<Block>, None, false);
        for (cell, tile) in self.features() {
            match (tile, start, goal) {
                (Tile::Start, None, _) => start = Some(Block([cell; 2])),
                (Tile::Start, Some(Block([a, b])), _) if a == b && a.distance(cell) == 1 => {
                    start = Some(Block([a, cell]));
                }
                (Tile::Start, Some(Block([first, _])), _) => {
                    let reason = format!("it has more than one start, at {first} and {cell}");
                    return Err(flaw(FlawKind::ExtraStart, cell, reason));
                }
                (Tile::Goal, _, None) => goal = Some(cell),
                (Tile::Goal, _, Some(first)) => {
                    let reason = format!("it has more than one goal, at {first} and {cell}");
                    return Err(flaw(FlawKind::ExtraGoal, cell, reason));
                }
                _ => has_mechanisms = true,
            }
        }
        let lacking =
            |kind, what: &str| Err(Flaw { kind, reason: format!("it needs {what}"), at: None });
        let landmarks = match (start, goal) {
            (Some(start), Some(goal)) => Landmarks { start, goal, has_mechanisms },
            (None, Some(_)) => return lacking(FlawKind::NoStart, "a start"),
            (Some(_), None) => return lacking(FlawKind::NoGoal, "a goal"),
            (None, None) => return lacking(FlawKind::NoStart, "a start and a goal"),
        };
        if has_mechanisms || !self.wiring.is_empty() {
            self.check_wiring()?;
        }
        Ok(landmarks)
    }

    fn check_wiring(&self) -> Result<(), Flaw> {
        let mut named = FxHashSet::default();
        let mut entries = self
            .wiring
            .switches
            .iter()
            .map(|s| s.at)
            .chain(self.wiring.splits.iter().map(|s| s.at));
        if let Some(at) = entries.find(|&at| !named.insert(at)) {
            return Err(flaw(
                FlawKind::LooseWire,
                at,
                format!("two entries name the tile at {at}"),
            ));
        }
        if let Some(at) = self
            .wiring
            .switches
            .iter()
            .map(|switch| switch.at)
            .find(|&at| !self.tile(at).is_switch())
        {
            return Err(flaw(
                FlawKind::LooseWire,
                at,
                format!("wires start at {at}, which is no switch"),
            ));
        }
        if let Some((at, _, to)) = self.wiring.wires().find(|wire| !self.tile(wire.2).is_bridge()) {
            let reason = format!("the switch at {at} is wired to {to}, which is no bridge");
            return Err(flaw(FlawKind::LooseWire, at, reason));
        }
        self.wiring.splits.iter().try_for_each(|split| self.check_split(split))?;
        match self.find(Tile::Split).into_iter().find(|at| !named.contains(at)) {
            Some(at) => Err(flaw(
                FlawKind::SplitTargets,
                at,
                format!("the split tile at {at} needs two targets"),
            )),
            None => Ok(()),
        }
    }

    pub fn check_split(&self, &Split { at, to }: &Split) -> Result<(), Flaw> {
        if self.tile(at) != Tile::Split {
            return Err(flaw(
                FlawKind::LooseWire,
                at,
                format!("targets are set for {at}, which is no split tile"),
            ));
        }
        let reason = if let Some(target) =
            to.iter().find(|&&target| !self.tile(target).can_be_target())
        {
            format!("the split tile at {at} sends a cube to {target}, which is a hole or a bridge")
        } else if !Block(to).is_split() {
            format!(
                "the targets of the split tile at {at} must be neither the same cell nor side by side"
            )
        } else {
            return Ok(());
        };
        Err(flaw(FlawKind::SplitTargets, at, reason))
    }

    /// Legal things that are probably unfinished, each with its cell.
    pub fn hints(&self) -> impl Iterator<Item = (Cell, &'static str)> {
        let wired: FxHashSet<Cell> = self.wiring.wires().map(|wire| wire.0).collect();
        let extendable: FxHashSet<Cell> = self
            .wiring
            .wires()
            .filter(|wire| wire.1 != WireAction::Retract)
            .map(|wire| wire.2)
            .collect();
        self.features().filter_map(move |(cell, tile)| match tile {
            Tile::SoftSwitch | Tile::HeavySwitch if !wired.contains(&cell) => {
                Some((cell, "This switch has no wires"))
            }
            Tile::RetractedBridge if !extendable.contains(&cell) => {
                Some((cell, "Nothing extends this bridge"))
            }
            _ => None,
        })
    }
}

//! Floor that lets the flood through to the goal. It takes a few passes over the board, however many
//! switches there are, and gives a proposal for the solver to confirm.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use super::price_of;
use crate::grid::Cell;
use crate::puzzle::bloxorz::{Block, Pose, Terrain, Tile, WireAction};
use crate::solve::wired::{Feature, FlatBoard, Flood};
use crate::solve::{Control, Stopped};

/// `None` if no floor will do, or if the flood needs none.
pub fn paving(
    terrain: &Terrain,
    shunned: &FxHashSet<Cell>,
    control: &Control,
) -> Result<Option<BTreeSet<Cell>>, Stopped> {
    let Some(start) = terrain.start() else { return Ok(None) };
    let _tables = control.claim_for(0, 2 * FlatBoard::bytes(terrain.tiles.area()))?;
    let (mut terrain, mut paved) = (terrain.clone(), BTreeSet::new());
    loop {
        let layout = FlatBoard::new(&terrain);
        let mut flood = Flood::new(&layout, layout.position(start));
        if flood.spread_to_goal() {
            return Ok(Some(paved).filter(|paved| !paved.is_empty()));
        }
        let Some(cells) =
            Paver { terrain: &terrain, flood: &flood, shunned }.cheapest_gain(control)?
        else {
            return Ok(None);
        };
        for cell in cells {
            terrain.tiles[cell] = Tile::Floor;
            paved.insert(cell);
        }
        if !terrain.has_mechanisms() {
            return Ok(Some(paved));
        }
    }
}

struct Paver<'a> {
    terrain: &'a Terrain,
    flood: &'a Flood<'a>,
    shunned: &'a FxHashSet<Cell>,
}

/// A pose, and the number of the direction that led to it.
type Roll = (u32, u8);

impl Paver<'_> {
    /// The cells to pave for the cheapest way from the flood to the goal, or to a mechanism that it hasn't used.
    fn cheapest_gain(&self, control: &Control) -> Result<Option<Vec<Cell>>, Stopped> {
        let layout = self.flood.layout;
        // For each pose, the way by which it was reached, counted from 1.
        let mut came_by = vec![0u8; 4 * FlatBoard::spots(layout.area())];
        // By cost, counted from the one in hand.
        let mut queues = VecDeque::<VecDeque<Roll>>::new();
        for cell in layout.area().cells() {
            for pose in Pose::ALL.map(|pose| layout.pose(Block::new(cell, pose))) {
                if self.flood.has_pose(pose) {
                    self.queue_moves(pose, &came_by, &mut queues);
                }
            }
        }
        while let Some(cheapest) = queues.front_mut() {
            let Some((pose, way)) = cheapest.pop_front() else {
                queues.pop_front();
                control.check()?;
                continue;
            };
            if came_by[pose as usize] == 0 {
                came_by[pose as usize] = way + 1;
                if self.is_gain(pose) {
                    return Ok(Some(self.cells_on_the_way(pose, &came_by)));
                }
                self.queue_moves(pose, &came_by, &mut queues);
            }
        }
        Ok(None)
    }

    #[inline]
    fn queue_moves(&self, pose: u32, came_by: &[u8], queues: &mut VecDeque<VecDeque<Roll>>) {
        let layout = self.flood.layout;
        if FlatBoard::is_standing(pose)
            && matches!(layout.feature(layout.halves(pose)[0]), Feature::Split { .. })
        {
            return;
        }
        for (next, way) in layout.rolled(pose).into_iter().zip(0..) {
            if self.flood.has_pose(next) || came_by[next as usize] != 0 {
                continue;
            }
            if let Some(price) = self.price(next) {
                if queues.len() <= price {
                    queues.resize(price + 1, VecDeque::new());
                }
                queues[price].push_back((next, way));
            }
        }
    }

    /// `None` for a pose that no floor makes legal.
    fn price(&self, pose: u32) -> Option<usize> {
        let layout = self.flood.layout;
        if layout.is_on_plain_ground(pose) {
            return Some(0);
        }
        for spot in layout.halves(pose) {
            let is_gone = matches!(*layout.feature(spot), Feature::Bridge { group } if !self.flood.is_extended(group));
            if is_gone || !layout.area().contains(layout.cell(spot)) {
                return None;
            }
        }
        Some(self.lacking(pose).map(|cell| price_of(cell, self.shunned) as usize).sum())
    }

    /// The cells that must be floor to carry `pose`.
    fn lacking(&self, pose: u32) -> impl Iterator<Item = Cell> {
        let block = Block(self.flood.layout.halves(pose).map(|spot| self.flood.layout.cell(spot)));
        let cells = block.0.into_iter().take(if block.0[0] == block.0[1] { 1 } else { 2 });
        cells.filter(move |&cell| {
            self.terrain.tile(cell).is_ground() && !self.terrain.tile(cell).carries(block.load())
        })
    }

    fn is_gain(&self, pose: u32) -> bool {
        let layout = self.flood.layout;
        let is_standing = FlatBoard::is_standing(pose);
        layout.halves(pose).into_iter().any(|spot| match layout.feature(spot) {
            Feature::Goal | Feature::Split { .. } => is_standing,
            Feature::Switch { is_heavy, wires } if is_standing || !is_heavy => layout.wires
                [wires.clone()]
            .iter()
            .any(|wire| wire.action != WireAction::Retract && !self.flood.is_extended(wire.group)),
            _ => false,
        })
    }

    fn cells_on_the_way(&self, mut pose: u32, came_by: &[u8]) -> Vec<Cell> {
        let mut cells = Vec::new();
        while let Some(way) = came_by[pose as usize].checked_sub(1) {
            cells.extend(self.lacking(pose));
            // Opposite directions differ in their lowest bit.
            pose = self.flood.layout.rolled(pose)[usize::from(way ^ 1)];
        }
        cells
    }
}

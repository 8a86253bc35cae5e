//! What the user has chosen to work with, which outlasts a level and a pack.

use std::collections::HashMap;
use std::sync::Arc;

use super::ToolKind;
use super::mode::tiles::CopiedTiles;
use crate::grid::{Area, Axis};
use crate::insight::Trial;
use crate::pack::LevelId;
use crate::propose::generate::Amount;
use crate::puzzle::bloxorz::{Pose, Tile, WireAction};
use crate::puzzle::{Board, Paint, Puzzle};

pub struct ToolSettings {
    pub tool: ToolKind,
    pub brush: Brush,
    /// The axes in which painting is mirrored.
    pub mirrors: Vec<Axis>,
    pub wire_action: WireAction,
    /// For a maze's what-if map. Typing a number sets it.
    pub number: u32,
    /// The mazes whose next numbers are to be larger or smaller than those that they have.
    pub(super) largest_numbers: HashMap<LevelId, u32>,
    pub false_trails: Amount,
    /// Tells our own block of numbers from a maze that happens to read the same.
    pub(super) copied_numbers: Option<(Arc<Board>, Area)>,
    pub(super) copied_tiles: Option<CopiedTiles>,
}

impl Default for ToolSettings {
    fn default() -> Self {
        Self {
            tool: ToolKind::Brush,
            brush: Brush::of(Tile::Floor),
            mirrors: Vec::new(),
            wire_action: WireAction::Toggle,
            number: 1,
            largest_numbers: HashMap::new(),
            false_trails: Amount::Many,
            copied_numbers: None,
            copied_tiles: None,
        }
    }
}

impl ToolSettings {
    /// What the what-if map tries. Until it is wired, a mechanism acts as plain ground.
    pub fn trial(&self, puzzle: Puzzle) -> Trial {
        match puzzle {
            Puzzle::Maze => Trial::Paint(Paint::Number(self.number)),
            Puzzle::Bloxorz if self.tool == ToolKind::Eraser => {
                Trial::Paint(Paint::Tile(Tile::Hole))
            }
            Puzzle::Bloxorz => match self.brush.tile {
                Tile::Start | Tile::Goal => Trial::Place(self.brush.tile, self.brush.pose),
                Tile::Hole | Tile::RetractedBridge => Trial::Paint(Paint::Tile(Tile::Hole)),
                Tile::Fragile => Trial::Paint(Paint::Tile(Tile::Fragile)),
                _ => Trial::Paint(Paint::Tile(Tile::Floor)),
            },
        }
    }

    /// Also takes up the brush tool, unless the tool in hand paints.
    pub(super) fn take_brush(&mut self, brush: Brush) {
        self.brush = brush;
        if !self.tool.uses_brush() {
            self.tool = ToolKind::Brush;
        }
    }

    pub(super) fn toggle_mirror(&mut self, axis: Axis) {
        if self.mirrors.contains(&axis) {
            self.mirrors.retain(|&other| other != axis);
        } else {
            self.mirrors.push(axis);
        }
    }
}

/// A tile to paint with. Only the start has a pose other than standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brush {
    pub tile: Tile,
    pub pose: Pose,
}

impl Brush {
    pub const fn of(tile: Tile) -> Self {
        Self { tile, pose: Pose::Standing }
    }

    pub const fn start(pose: Pose) -> Self {
        Self { tile: Tile::Start, pose }
    }

    /// The start, or its next pose if this is the start already.
    pub(super) fn next_start(self) -> Self {
        Self::start(match (self.tile, self.pose) {
            (Tile::Start, Pose::Standing) => Pose::InRow,
            (Tile::Start, Pose::InRow) => Pose::InColumn,
            _ => Pose::Standing,
        })
    }
}

//! A board with mechanisms as flat tables.
//!
//! A *spot* is a cell's index on the board with a margin of holes. A *pose* is a spot times four, plus
//! the [`Pose`] of a whole block whose top left half is there.

use std::ops::Range;

use crate::grid::{Area, Cell, Direction};
use crate::puzzle::bloxorz::{Block, Bridge, Pose, Terrain, Tile, WireAction};

/// Wide enough that no move, from any pose that touches the board, leaves the tables.
const MARGIN: i32 = 4;

/// Where a cube's bits are in a [`Footing`], after those of the three poses.
pub const CUBE: u32 = 3;

/// What a cell offers to each pose anchored on it and to a cube, with every bridge extended.
///
/// Four bits say which are carried, four more which touch a [`Feature`], and the rest number the tiles.
#[derive(Clone, Copy)]
pub struct Footing(u32);

impl Footing {
    #[inline]
    pub fn carries(self, kind: u32) -> bool {
        self.0 >> kind & 1 == 1
    }

    #[inline]
    pub fn touches_feature(self, kind: u32) -> bool {
        self.0 >> (4 + kind) & 1 == 1
    }

    /// Counts tiles but not holes, so that a set of positions on a sparse board is small.
    #[inline]
    pub fn tile_number(self) -> usize {
        (self.0 >> 8) as usize
    }
}

#[derive(Clone)]
pub enum Feature {
    None,
    Goal,
    /// With its part of [`FlatBoard::wires`].
    Switch {
        is_heavy: bool,
        wires: Range<usize>,
    },
    Bridge {
        group: usize,
    },
    Split {
        targets: [u32; 2],
    },
}

#[derive(Clone, Copy)]
pub struct Wire {
    pub action: WireAction,
    pub group: usize,
}

/// Bridge cells that start alike and have the same wires.
#[derive(Clone, Copy)]
pub struct Group {
    pub starts_extended: bool,
    pub can_change: bool,
}

/// Where the block or the cubes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    Whole(u32),
    /// Spots, the active cube's first.
    Cubes([u32; 2]),
}

impl Position {
    /// The same whichever cube is active.
    #[inline]
    pub fn canonical(self) -> Self {
        match self {
            Self::Cubes([a, b]) => Self::Cubes([a.min(b), a.max(b)]),
            whole => whole,
        }
    }
}

pub struct FlatBoard {
    area: Area,
    stride: u32,
    footings: Vec<u32>,
    /// For each spot, its place in `features`.
    feature_numbers: Vec<u32>,
    /// The first is [`Feature::None`].
    pub features: Vec<Feature>,
    pub wires: Vec<Wire>,
    pub groups: Vec<Group>,
    pub tile_count: usize,
    pub has_splits: bool,
    targets: Vec<[u32; 2]>,
    pub goal: u32,
    /// What each move adds to a pose of each kind, wrapping.
    rolls: [[u32; 4]; 4],
    /// What each move adds to a spot, wrapping.
    pub steps: [u32; 4],
}

impl FlatBoard {
    /// `terrain` must be playable.
    pub fn new(terrain: &Terrain) -> Self {
        let area = terrain.tiles.area();
        let stride = (area.cols + 2 * MARGIN) as u32;
        let size = Self::spots(area);
        let mut layout = Self {
            area,
            stride,
            footings: vec![0; size],
            feature_numbers: vec![0; size],
            features: vec![Feature::None],
            wires: Vec::new(),
            groups: Vec::new(),
            tile_count: 0,
            has_splits: !terrain.wiring.splits.is_empty(),
            targets: Vec::new(),
            goal: 0,
            rolls: [[0; 4]; 4],
            steps: Direction::ALL
                .map(|way| (way.offset().row * stride as i32 + way.offset().col) as u32),
        };
        for pose in Pose::ALL {
            let block = Block::new(Cell::ORIGIN, pose);
            let from = layout.pose(block);
            layout.rolls[pose as usize] =
                Direction::ALL.map(|way| layout.pose(block.moved(way)).wrapping_sub(from));
        }
        layout.lay_ground(terrain);
        layout.lay_wires(terrain);
        layout.lay_features(terrain);
        layout
    }

    /// The length of a table by spot.
    pub fn spots(area: Area) -> usize {
        area.expanded(MARGIN).size()
    }

    /// The memory that a layout and a flood over it take.
    pub fn bytes(area: Area) -> usize {
        12 * Self::spots(area)
    }

    pub fn area(&self) -> Area {
        self.area
    }

    #[inline]
    pub fn spot(&self, cell: Cell) -> u32 {
        (cell.row + MARGIN) as u32 * self.stride + (cell.col + MARGIN) as u32
    }

    pub fn cell(&self, spot: u32) -> Cell {
        Cell::new((spot / self.stride) as i32 - MARGIN, (spot % self.stride) as i32 - MARGIN)
    }

    /// `block` must be whole.
    pub fn pose(&self, block: Block) -> u32 {
        4 * self.spot(block.anchor()) + block.pose().unwrap_or(Pose::Standing) as u32
    }

    pub fn position(&self, block: Block) -> Position {
        if block.is_split() {
            Position::Cubes(block.0.map(|cell| self.spot(cell)))
        } else {
            Position::Whole(self.pose(block))
        }
    }

    pub fn block(&self, position: Position) -> Block {
        let spots = match position {
            Position::Whole(pose) => self.halves(pose),
            Position::Cubes(spots) => spots,
        };
        Block(spots.map(|spot| self.cell(spot)))
    }

    /// The spots under a pose, top left first.
    #[inline]
    pub fn halves(&self, pose: u32) -> [u32; 2] {
        [pose / 4, pose / 4 + [0, 1, self.stride, 0][pose as usize % 4]]
    }

    pub fn is_standing(pose: u32) -> bool {
        pose % 4 == Pose::Standing as u32
    }

    /// Whether the tiles carry the pose, and it touches no feature.
    #[inline]
    pub fn is_on_plain_ground(&self, pose: u32) -> bool {
        let footing = self.footing(pose / 4);
        footing.carries(pose % 4) && !footing.touches_feature(pose % 4)
    }

    /// The five poses that have a half on `spot`.
    pub fn covering(&self, spot: u32) -> [u32; 5] {
        [4 * spot, 4 * spot + 1, 4 * spot + 2, 4 * (spot - 1) + 1, 4 * (spot - self.stride) + 2]
    }

    #[inline]
    pub fn are_side_by_side(&self, a: u32, b: u32) -> bool {
        (a.abs_diff(b) == 1) | (a.abs_diff(b) == self.stride)
    }

    /// The pose that two cubes make, if they are side by side.
    #[inline]
    pub fn joined(&self, a: u32, b: u32) -> Option<u32> {
        match a.abs_diff(b) {
            1 => Some(4 * a.min(b) + 1),
            gap if gap == self.stride => Some(4 * a.min(b) + 2),
            _ => None,
        }
    }

    /// Where the four moves lead, legal or not.
    #[inline]
    pub fn rolled(&self, pose: u32) -> [u32; 4] {
        self.rolls[pose as usize % 4].map(|roll| pose.wrapping_add(roll))
    }

    #[inline]
    pub fn footing(&self, spot: u32) -> Footing {
        Footing(self.footings[spot as usize])
    }

    #[inline]
    pub fn feature_number(&self, spot: u32) -> usize {
        self.feature_numbers[spot as usize] as usize
    }

    #[inline]
    pub fn feature(&self, spot: u32) -> &Feature {
        &self.features[self.feature_number(spot)]
    }

    /// Whether some split tile sends the cubes to these spots, in either order.
    pub fn is_pair_of_targets(&self, [a, b]: [u32; 2]) -> bool {
        self.targets.contains(&[a, b]) || self.targets.contains(&[b, a])
    }

    pub fn group_at(&self, cell: Cell) -> Option<usize> {
        match *self.feature(self.spot(cell)) {
            Feature::Bridge { group } => Some(group),
            _ => None,
        }
    }

    fn lay_ground(&mut self, terrain: &Terrain) {
        let cols = self.area.cols as usize;
        let mut below = vec![false; cols];
        // From the bottom up, so that what lies to the right and below is already known.
        for row in (0..self.area.rows).rev() {
            let first = self.spot(Cell::new(row, 0)) as usize;
            let footings = &mut self.footings[first..first + cols];
            let mut right = false;
            for ((footing, below), &tile) in
                footings.iter_mut().zip(&mut below).zip(terrain.tiles.row(row)).rev()
            {
                let is_tile = tile != Tile::Hole;
                let stands = is_tile & (tile != Tile::Fragile);
                *footing = u32::from(stands)
                    | u32::from(is_tile & right) << 1
                    | u32::from(is_tile & *below) << 2
                    | u32::from(is_tile) << CUBE
                    | (self.tile_count as u32) << 8;
                self.tile_count += usize::from(is_tile);
                right = is_tile;
                *below = is_tile;
            }
        }
    }

    fn lay_features(&mut self, terrain: &Terrain) {
        // Bridges with no wires make one group if they are retracted, and another if they are extended.
        let mut unwired = [None; 2];
        for (cell, tile) in terrain.features() {
            match tile {
                Tile::Goal => {
                    self.goal = self.spot(cell);
                    self.add_feature(cell, Feature::Goal, true);
                }
                Tile::RetractedBridge | Tile::ExtendedBridge if self.group_at(cell).is_none() => {
                    let starts_extended = tile == Tile::ExtendedBridge;
                    let group =
                        *unwired[usize::from(starts_extended)].get_or_insert(self.groups.len());
                    self.groups.resize(
                        self.groups.len().max(group + 1),
                        Group { starts_extended, can_change: false },
                    );
                    self.add_feature(cell, Feature::Bridge { group }, false);
                }
                _ => {}
            }
        }
        for split in &terrain.wiring.splits {
            let targets = split.to.map(|cell| self.spot(cell));
            self.targets.push(targets);
            self.add_feature(split.at, Feature::Split { targets }, true);
        }
    }

    fn add_feature(&mut self, cell: Cell, feature: Feature, only_for_standing: bool) {
        let spot = self.spot(cell);
        self.feature_numbers[spot as usize] = self.features.len() as u32;
        self.features.push(feature);
        let poses = self.covering(spot);
        for pose in &poses[..if only_for_standing { 1 } else { poses.len() }] {
            self.footings[*pose as usize / 4] |= 1 << (4 + pose % 4);
        }
        self.footings[spot as usize] |= u32::from(!only_for_standing) << (4 + CUBE);
    }

    fn lay_wires(&mut self, terrain: &Terrain) {
        let mut wires = Vec::new();
        for (group, Bridge { cells, starts_extended, switches, .. }) in
            Bridge::wired(terrain).into_iter().enumerate()
        {
            let can_change = switches.iter().any(|(_, action)| action.changes(starts_extended));
            self.groups.push(Group { starts_extended, can_change });
            for cell in cells {
                self.add_feature(cell, Feature::Bridge { group }, false);
            }
            wires.extend(
                switches.into_iter().map(|(switch, action)| (switch, Wire { action, group })),
            );
        }
        wires.sort_by_key(|&(switch, _)| switch);
        for own in wires.chunk_by(|a, b| a.0 == b.0) {
            let (switch, first) = (own[0].0, self.wires.len());
            self.wires.extend(own.iter().map(|&(_, wire)| wire));
            let is_heavy = terrain.tile(switch) == Tile::HeavySwitch;
            self.add_feature(
                switch,
                Feature::Switch { is_heavy, wires: first..self.wires.len() },
                is_heavy,
            );
        }
    }
}

//! A Bloxorz board, and the edits that keep its wiring attached to its tiles.

use rustc_hash::FxHashMap;

use super::{Block, Ruleset, Tile, Wiring};
use crate::grid::{Area, Cell, Grid, Region, Turn};

/// What the holes of a selection do to the tiles that it is put down on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Holes {
    #[default]
    Transparent,
    Erase,
}

impl Holes {
    /// Whether `cell` is overwritten when `tiles` are put down at `corner`.
    pub fn covers(self, tiles: &Grid<Tile>, corner: Cell, cell: Cell) -> bool {
        tiles.get(cell - corner).is_some_and(|tile| self.is_opaque(tile))
    }

    fn is_opaque(self, tile: Tile) -> bool {
        self == Self::Erase || tile != Tile::Hole
    }
}

/// Tiles and wiring, playable or not.
#[derive(Clone, Debug, Eq)]
pub struct Terrain {
    pub tiles: Grid<Tile>,
    pub wiring: Wiring,
    /// With no mechanisms it has no effect and isn't saved: it is what the first one will follow.
    pub rules: Ruleset,
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
            && self.wiring == other.wiring
            && (self.rules == other.rules || !self.has_mechanisms())
    }
}

impl From<Grid<Tile>> for Terrain {
    fn from(tiles: Grid<Tile>) -> Self {
        Self { tiles, wiring: Wiring::default(), rules: Ruleset::Game }
    }
}

impl Terrain {
    /// Everything off the board is a hole.
    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles.get(cell).unwrap_or(Tile::Hole)
    }

    /// The tiles that aren't plain ground, in reading order. Stretches of ground are skipped in bulk.
    pub fn features(&self) -> impl Iterator<Item = (Cell, Tile)> {
        const STRETCH: usize = 64;
        let stretches = self.tiles.values().chunks(STRETCH).enumerate();
        stretches
            .filter(|(_, tiles)| {
                tiles.iter().fold(0, |bits, &tile| bits | tile as u8) & Tile::FEATURE != 0
            })
            .flat_map(move |(stretch, tiles)| {
                let features = tiles.iter().enumerate().filter(|(_, tile)| !tile.is_ground());
                features.map(move |(index, &tile)| {
                    (self.tiles.cell_at(stretch * STRETCH + index), tile)
                })
            })
    }

    pub fn has_mechanisms(&self) -> bool {
        self.features().any(|(_, tile)| tile.is_mechanism())
    }

    pub fn has(&self, tile: Tile) -> bool {
        self.tiles.values().contains(&tile)
    }

    /// Whether a split tile sends a cube there.
    pub fn is_target(&self, cell: Cell) -> bool {
        self.wiring.splits.iter().any(|split| split.to.contains(&cell))
    }

    pub fn find(&self, wanted: Tile) -> Vec<Cell> {
        self.features().filter(|&(_, tile)| tile == wanted).map(|(cell, _)| cell).collect()
    }

    /// `None` unless the start tiles are the cells of one block.
    pub fn start(&self) -> Option<Block> {
        Block::on(&self.find(Tile::Start))
    }

    /// The switches and split tiles, in reading order.
    pub fn triggers(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.features().filter(|(_, tile)| tile.is_trigger())
    }

    /// Paints cells, removing the wires of what it covers. A switch or a bridge that is repainted as
    /// the other kind of switch or bridge keeps them.
    pub fn paint(&mut self, cells: impl IntoIterator<Item = Cell>, tile: Tile) {
        self.repaint(tile, |tiles| {
            for cell in cells {
                tiles.set(cell, tile);
            }
        });
    }

    /// As [`Self::paint`], a row at a time.
    pub fn paint_area(&mut self, area: Area, tile: Tile) {
        self.repaint(tile, |tiles| tiles.fill(area, tile));
    }

    /// Likewise, but only the ground changes: it passes under the start, the goal and mechanisms.
    pub fn paint_under(&mut self, area: Area, ground: Tile) {
        let features = Vec::from_iter(self.features().filter(|&(cell, _)| area.contains(cell)));
        self.tiles.fill(area, ground);
        for (cell, tile) in features {
            self.tiles[cell] = tile;
        }
    }

    fn repaint(&mut self, tile: Tile, paint: impl FnOnce(&mut Grid<Tile>)) {
        let before: FxHashMap<Cell, Tile> =
            self.wiring.ends().map(|cell| (cell, self.tile(cell))).collect();
        paint(&mut self.tiles);
        let kept = |cell: Cell| self.tiles.get(cell).is_none_or(|now| now == before[&cell]);
        let same_kind =
            |old: Tile| old.is_switch() && tile.is_switch() || old.is_bridge() && tile.is_bridge();
        self.wiring.remap_ends(
            |cell| (kept(cell) || same_kind(before[&cell])).then_some(cell),
            |cell| (kept(cell) || tile.can_be_target()).then_some(cell),
        );
    }

    /// Moves the start or the goal to `block`'s cells, leaving floor where it was.
    pub fn place(&mut self, landmark: Tile, block: Block) {
        self.paint(self.find(landmark), Tile::Floor);
        self.paint(block.0, landmark);
    }

    /// The part of the board under `area`, which may reach past its edges, with the wires inside it.
    pub fn framed(&self, area: Area) -> Self {
        self.rearranged(self.tiles.framed(area, Tile::Hole), |cell| {
            area.contains(cell).then(|| cell - area.corner())
        })
    }

    pub fn turned(&self, turn: Turn) -> Self {
        self.rearranged(self.tiles.turned(turn), |cell| Some(turn.cell(cell, self.tiles.area())))
    }

    /// The board with other tiles. `place` says where each cell is among them, for the wires.
    pub fn rearranged(&self, tiles: Grid<Tile>, place: impl Fn(Cell) -> Option<Cell>) -> Self {
        let mut wiring = self.wiring.clone();
        wiring.remap(|cell| Some(Wiring::RANGE.nearest(place(cell)?)));
        Self { tiles, wiring, rules: self.rules }
    }

    /// Lays `clip` over the board. Its start and goal take the place of the board's.
    pub fn stamp(&mut self, clip: &Self, corner: Cell, holes: Holes) {
        for landmark in [Tile::Start, Tile::Goal] {
            if !clip.find(landmark).is_empty() {
                self.paint(self.find(landmark), Tile::Floor);
            }
        }
        let is_covered = |cell| holes.covers(&clip.tiles, corner, cell);
        self.wiring.remap(|cell| (!is_covered(cell)).then_some(cell));
        self.put_down(&clip.tiles, corner, holes);
        let mut added = clip.wiring.clone();
        added.remap(|cell| Some(cell + corner).filter(|&cell| is_covered(cell)));
        self.wiring.switches.extend(added.switches);
        self.wiring.splits.extend(added.splits);
        self.wiring.needs.extend(added.needs);
    }

    fn put_down(&mut self, tiles: &Grid<Tile>, corner: Cell, holes: Holes) {
        self.tiles.blend(tiles, corner, |old, new| if holes.is_opaque(new) { new } else { old });
    }

    /// The tiles of `region` in the rectangle round it, with the wires among them.
    pub fn part(&self, region: &Region) -> Self {
        let mut part = self.framed(region.area());
        if !region.is_rectangle() {
            let others = region.area().cells().filter(|&cell| !region.contains(cell));
            part.paint(others.map(|cell| cell - region.area().corner()), Tile::Hole);
        }
        part
    }

    /// The tiles that are joined to `seed` by anything but a bridge, with the bridges that stick out of them.
    pub fn room(&self, seed: Cell) -> Option<Region> {
        let is_ground = |tile: Tile| tile != Tile::Hole && !tile.is_bridge();
        let mut cells = self
            .tiles
            .region(seed, if self.tile(seed).is_bridge() { Tile::is_bridge } else { is_ground });
        let mut is_in = self.tiles.map(|_| false);
        while let Some(cell) = cells.pop() {
            is_in[cell] = true;
            let beside = cell.neighbours();
            cells.extend(
                beside.into_iter().filter(|&next| self.tile(next).is_bridge() && !is_in[next]),
            );
        }
        Region::within(self.tiles.area(), |cell| is_in[cell])
    }

    /// Lifts `region`, gives it `turns`, and puts it down at `corner`. Wires follow their tiles, even
    /// those with one end outside it. Things that only stand on the floor leave that behind.
    pub fn relocate(&mut self, region: &Region, turns: &[Turn], corner: Cell, holes: Holes) {
        let (area, placed) = (region.area(), region.placed(turns, corner));
        let stands_on_floor =
            |tile: Tile| tile.is_trigger() || matches!(tile, Tile::Start | Tile::Goal);
        let leaves_floor = region.cells().all(|cell| stands_on_floor(self.tile(cell)));
        let left_behind = if leaves_floor { Tile::Floor } else { Tile::Hole };
        let destination = |cell| Turn::cell_after(turns, cell, area) - area.corner() + corner;
        let lifted = if region.is_rectangle() {
            let lifted = self.tiles.lift(area, turns, left_behind);
            self.put_down(&lifted, corner, holes);
            lifted
        } else {
            let mut lifted = Grid::filled(placed.area().rows, placed.area().cols, Tile::Hole);
            for cell in region.cells() {
                lifted[destination(cell) - corner] = self.tile(cell);
                self.tiles.set(cell, left_behind);
            }
            for cell in placed.cells().filter(|&cell| holes.covers(&lifted, corner, cell)) {
                self.tiles.set(cell, lifted[cell - corner]);
            }
            lifted
        };
        let place = |cell| {
            if region.contains(cell) {
                Some(destination(cell))
            } else {
                (!placed.contains(cell) || !holes.covers(&lifted, corner, cell)).then_some(cell)
            }
        };
        self.wiring
            .remap_ends(place, |target| if leaves_floor { Some(target) } else { place(target) });
        self.wiring.laid.0.retain(|&cell, _| !leaves_floor || !placed.contains(cell));
    }

    /// The smallest area that holds every tile.
    pub fn content(&self) -> Option<Area> {
        let is_tile = |tile: &Tile| *tile != Tile::Hole;
        let ends = self.tiles.lines().zip(0..).flat_map(|(tiles, row)| {
            let ends = [tiles.iter().position(is_tile), tiles.iter().rposition(is_tile)];
            ends.into_iter().flatten().map(move |col| Cell::new(row, col as i32))
        });
        Area::around(ends)
    }

    /// One line a row, with no wiring.
    pub fn rows_text(&self) -> String {
        self.tiles
            .lines()
            .flat_map(|row| row.iter().map(|tile| tile.symbol()).chain(['\n']))
            .collect()
    }
}

//! What the tools paint with: mirrored, and growing the board as needed.

use super::tool::{Hover, Marks, is_near};
use crate::editor::mode::Canvas;
use crate::grid::{Area, Axis, Cell};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Terrain, Tile};

const ONLY_FOR_TERRAIN: &str = "tiles are only ever edited on a Bloxorz level";

#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    /// It replaces whatever it is on.
    Click,
    /// Its floor and fragile tiles pass under the start, the goal and mechanisms.
    Sweep,
}

impl Gesture {
    pub fn between(start: Cell, end: Cell) -> Self {
        if start == end { Self::Click } else { Self::Sweep }
    }

    fn passes_under(self, tile: Tile) -> bool {
        self == Self::Sweep && matches!(tile, Tile::Floor | Tile::Fragile)
    }
}

impl Canvas<'_> {
    /// Its cells are as they are now, not as they were when the edit began.
    pub fn terrain(&self) -> &Terrain {
        self.board().terrain().expect(ONLY_FOR_TERRAIN)
    }

    /// Opens an edit, or goes on with one.
    pub fn terrain_mut(&mut self) -> &mut Terrain {
        match self.document.level_mut().board_mut() {
            Board::Bloxorz(terrain) => terrain,
            Board::Maze(_) => unreachable!("{ONLY_FOR_TERRAIN}"),
        }
    }

    pub(super) fn tile(&self, cell: Cell) -> Tile {
        self.terrain().tile(cell + self.document.drift())
    }

    pub(super) fn paint_cells(&mut self, cells: Vec<Cell>, tile: Tile, gesture: Gesture) {
        self.focus.selection = None;
        let mut cells = mirrored(cells, &self.settings.mirrors, self.area());
        if gesture.passes_under(tile) {
            cells.retain(|&cell| self.tile(cell).is_ground());
        }
        // Leaving the board alone keeps its verdict.
        if cells.iter().all(|&cell| self.tile(cell) == tile) {
            return;
        }
        if tile != Tile::Hole
            && let Some(bounds) = Area::around(cells.iter().copied())
        {
            self.grow_to(bounds);
        }
        let drift = self.document.drift();
        let terrain = self.terrain_mut();
        terrain.paint(cells.iter().map(|&cell| cell + drift), tile);
        // What the designer has painted stays, wherever the route goes next.
        for cell in cells {
            terrain.wiring.laid.0.remove(&(cell + drift));
        }
    }

    pub(super) fn paint_area(&mut self, area: Area, tile: Tile) {
        self.focus.selection = None;
        let corners =
            mirrored(vec![area.corner(), area.last()], &self.settings.mirrors, self.area());
        if tile != Tile::Hole
            && let Some(bounds) = Area::around(corners.iter().copied())
        {
            self.grow_to(bounds);
        }
        let drift = self.document.drift();
        for pair in corners.chunks(2) {
            let (area, terrain) =
                (Area::spanning(pair[0], pair[1]).shifted(drift), self.terrain_mut());
            if Gesture::between(pair[0], pair[1]).passes_under(tile) {
                terrain.paint_under(area, tile);
            } else {
                terrain.paint_area(area, tile);
            }
            terrain.wiring.laid.0.retain(|&cell, _| !area.contains(cell));
        }
    }

    /// Commits as "Line of floor", say, or as "Erase".
    pub(super) fn commit_painting(&mut self, what: &str, tile: Tile) {
        self.commit(if tile == Tile::Hole {
            "Erase".into()
        } else {
            format!("{what} {}", tile.name())
        });
    }
}

impl Hover<'_> {
    /// The cell under the pointer, if a press there would paint.
    pub fn paintable_cell(&self) -> Option<Cell> {
        self.cell.filter(|&cell| is_near(cell, self.terrain.tiles.area()))
    }

    /// Shows `tile` on the `cells` that a click would paint, and on their mirror images.
    pub fn paints(&self, tile: Tile, cells: impl FnOnce(Cell) -> Vec<Cell>) -> Marks {
        match self.paintable_cell() {
            Some(cell) => Marks::Paints(
                tile,
                mirrored(cells(cell), &self.settings.mirrors, self.terrain.tiles.area()),
            ),
            None => Marks::None,
        }
    }
}

/// `cells`, followed by their mirror images in the same order.
fn mirrored(mut cells: Vec<Cell>, axes: &[Axis], board: Area) -> Vec<Cell> {
    for axis in axes {
        let images: Vec<_> = cells.iter().map(|&cell| axis.flip().cell(cell, board)).collect();
        cells.extend(images);
    }
    cells
}

/// Every cell on the way along `path`.
pub fn trace(path: &[Cell]) -> Vec<Cell> {
    path.windows(2).flat_map(|pair| pair[0].line_to(pair[1])).collect()
}

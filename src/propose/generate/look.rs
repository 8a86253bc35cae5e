//! The look of a Bloxorz board in a few counts, and the limits that every stage of the original game keeps.

use crate::grid::{Area, Cell, Grid};
use crate::puzzle::bloxorz::Tile;

const MOST_PATCHES: usize = 4;
const MOST_STUBS: usize = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub cells: usize,
    pub tiles: usize,
    pub fragile: usize,
    /// Of the outline.
    pub corners: usize,
    /// Places where two tiles meet only at a corner.
    pub pinches: usize,
    /// Holes with tiles on all four sides.
    pub pits: usize,
    /// Plain tiles with at most one neighbour.
    pub stubs: usize,
    /// Of fragile tiles.
    pub patches: usize,
    /// Sides that a fragile tile shares with another kind of tile.
    pub seams: usize,
    /// Squares of 2 × 2 tiles, which corridors lack.
    pub quads: usize,
    /// Squares of 4 × 4 tiles, which make a room bare.
    pub halls: usize,
}

impl Look {
    pub fn of(tiles: &Grid<Tile>) -> Self {
        let mut look = Self { cells: tiles.area().size(), ..Self::default() };
        let padded = tiles.framed(tiles.area().expanded(1), Tile::Hole);
        let (values, width) = (padded.values(), padded.cols() as usize);
        let is_tile = |index: usize| values[index] != Tile::Hole;
        // The side of the largest square of tiles that ends at each cell.
        let mut squares = vec![0u16; values.len()];
        for index in width + 1..values.len() {
            let (left, above, between) = (index - 1, index - width, index - width - 1);
            let [a, b, c, d] = [between, above, left, index].map(is_tile);
            let is_pinch = a == d && b == c && a != b;
            look.pinches += usize::from(is_pinch);
            look.corners += usize::from(a ^ b ^ c ^ d) + 2 * usize::from(is_pinch);
            if !d {
                look.pits += usize::from(b && c && is_tile(index + 1) && is_tile(index + width));
                continue;
            }
            squares[index] = 1 + squares[left].min(squares[above]).min(squares[between]);
            look.tiles += 1;
            look.quads += usize::from(squares[index] >= 2);
            look.halls += usize::from(squares[index] >= 4);
            let sides = [left, above, index + 1, index + width].map(|side| values[side]);
            let neighbours = sides.iter().filter(|&&side| side != Tile::Hole).count();
            look.stubs += usize::from(neighbours <= 1 && values[index].is_ground());
            if values[index] == Tile::Fragile {
                look.fragile += 1;
                look.seams +=
                    neighbours - sides.iter().filter(|&&side| side == Tile::Fragile).count();
            }
        }
        if look.fragile > 0 {
            look.patches = count_patches(padded);
        }
        look
    }

    /// How far it is outside the limits, in tiles, corners and the like. It is 0 within them.
    pub fn excess(&self) -> usize {
        self.tiles.saturating_sub(2 * self.cells / 3)
            + self.pits
            + self.patches.saturating_sub(MOST_PATCHES)
            + self.corners.saturating_sub(self.tiles * 73 / 100)
            + self.stubs.saturating_sub(MOST_STUBS)
    }

    /// Whether it has no more blemishes than `other`, or than the limits allow.
    pub fn is_as_tidy_as(&self, other: &Self) -> bool {
        self.pits <= other.pits
            && self.stubs <= other.stubs.max(MOST_STUBS)
            && self.patches <= other.patches.max(1)
            && (self.excess() == 0 || other.excess() > 0)
    }
}

/// How many of the eight cells around `cell` are holes.
pub fn bare_sides(tiles: &Grid<Tile>, cell: Cell) -> usize {
    Area::from(cell)
        .expanded(1)
        .cells()
        .filter(|&near| tiles.get(near).is_none_or(|tile| tile == Tile::Hole))
        .count()
}

fn count_patches(mut padded: Grid<Tile>) -> usize {
    let (mut patches, mut pending) = (0, Vec::<Cell>::new());
    for seed in padded.area().cells() {
        if padded[seed] != Tile::Fragile {
            continue;
        }
        patches += 1;
        pending.push(seed);
        while let Some(cell) = pending.pop() {
            if padded[cell] == Tile::Fragile {
                padded[cell] = Tile::Hole;
                pending.extend(cell.neighbours());
            }
        }
    }
    patches
}

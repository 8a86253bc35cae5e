//! Rectangular arrays of values, and the geometry of their cells.

mod geometry;
mod region;

use std::ops::{Index, IndexMut};

pub use geometry::{Area, Axis, Cell, Direction, Splice, Turn};
pub use region::Region;

/// The most rows, and the most columns, that a board may have.
pub const MAX_SIDE: i32 = 2000;

/// Values in rows, from the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    rows: i32,
    cols: i32,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// `values` holds whole rows of `cols` values.
    pub fn from_values(cols: i32, values: Vec<T>) -> Self {
        debug_assert!(cols > 0 && values.len().is_multiple_of(cols as usize));
        Self { rows: (values.len() / cols as usize) as i32, cols, values }
    }

    pub fn from_fn(rows: i32, cols: i32, value: impl FnMut(Cell) -> T) -> Self {
        Self { rows, cols, values: Area::sized(rows, cols).cells().map(value).collect() }
    }

    pub fn rows(&self) -> i32 {
        self.rows
    }

    pub fn cols(&self) -> i32 {
        self.cols
    }

    pub fn area(&self) -> Area {
        Area::sized(self.rows, self.cols)
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    pub fn row(&self, row: i32) -> &[T] {
        &self.values[(row * self.cols) as usize..][..self.cols as usize]
    }

    pub fn lines(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks_exact(self.cols as usize)
    }

    #[inline]
    pub fn index_of(&self, cell: Cell) -> Option<usize> {
        let inside = (cell.row as u32) < self.rows as u32 && (cell.col as u32) < self.cols as u32;
        inside.then(|| (cell.row * self.cols + cell.col) as usize)
    }

    pub fn cell_at(&self, index: usize) -> Cell {
        Cell::new(index as i32 / self.cols, index as i32 % self.cols)
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { rows: self.rows, cols: self.cols, values: self.values.iter().map(convert).collect() }
    }
}

impl<T: Copy> Grid<T> {
    pub fn filled(rows: i32, cols: i32, value: T) -> Self {
        Self { rows, cols, values: vec![value; (rows * cols) as usize] }
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> Option<T> {
        self.index_of(cell).map(|index| self.values[index])
    }

    /// Does nothing to a cell off the grid.
    #[inline]
    pub fn set(&mut self, cell: Cell, value: T) {
        if let Some(index) = self.index_of(cell) {
            self.values[index] = value;
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = (Cell, T)> {
        self.area().cells().zip(self.values.iter().copied())
    }

    /// The part of the grid under `area`, with `outside` wherever that reaches past an edge.
    pub fn framed(&self, area: Area, outside: T) -> Self {
        let mut framed = Self::filled(area.rows, area.cols, outside);
        framed.stamp(self, -area.corner());
        framed
    }

    /// Copies `other` in, with its top left at `corner`. What doesn't fit is left out.
    pub fn stamp(&mut self, other: &Self, corner: Cell) {
        self.blend(other, corner, |_, new| new);
    }

    /// As [`Self::stamp`], with each cell set to `mix(old, new)`.
    pub fn blend(&mut self, other: &Self, corner: Cell, mix: impl Fn(T, T) -> T) {
        let Some(shared) = self.area().intersection(other.area().shifted(corner)) else { return };
        let width = shared.cols as usize;
        for row in shared.top..shared.bottom() {
            let source =
                &other.row(row - corner.row)[(shared.left - corner.col) as usize..][..width];
            let target = &mut self.values[(row * self.cols + shared.left) as usize..][..width];
            for (old, &new) in target.iter_mut().zip(source) {
                *old = mix(*old, new);
            }
        }
    }

    /// What doesn't fit is left out.
    pub fn fill(&mut self, area: Area, value: T) {
        let Some(area) = area.intersection(self.area()) else { return };
        for row in area.top..area.bottom() {
            self.values[(row * self.cols + area.left) as usize..][..area.cols as usize].fill(value);
        }
    }

    /// New cells are `blank`.
    pub fn spliced(&self, splice: Splice, blank: T) -> Self {
        let mut spliced = Self::filled(
            self.rows() + splice.growth().row,
            self.cols() + splice.growth().col,
            blank,
        );
        for (cell, value) in self.entries() {
            if let Some(place) = splice.place(cell) {
                spliced[place] = value;
            }
        }
        spliced
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let after = turn.area(self.area());
        Self::from_fn(after.rows, after.cols, |cell| self[turn.inverse().cell(cell, after)])
    }

    /// Takes `area` out, leaving `blank`, and gives it `turns`.
    pub fn lift(&mut self, area: Area, turns: &[Turn], blank: T) -> Self {
        let mut lifted = self.framed(area, blank);
        self.fill(area, blank);
        for &turn in turns {
            lifted = lifted.turned(turn);
        }
        lifted
    }

    /// The cells joined to `seed`, side by side, through values that are `alike`.
    pub fn region(&self, seed: Cell, alike: impl Fn(T) -> bool) -> Vec<Cell> {
        let mut open = self.map(|&value| alike(value));
        let mut region = Vec::new();
        let mut claim = |cell: Cell, region: &mut Vec<Cell>| {
            if open.get(cell) == Some(true) {
                open[cell] = false;
                region.push(cell);
            }
        };
        claim(seed, &mut region);
        let mut done = 0;
        while let Some(&cell) = region.get(done) {
            for direction in Direction::ALL {
                claim(cell.step(direction), &mut region);
            }
            done += 1;
        }
        region
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        debug_assert!(self.area().contains(cell));
        &self.values[(cell.row * self.cols + cell.col) as usize]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        debug_assert!(self.area().contains(cell));
        &mut self.values[(cell.row * self.cols + cell.col) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn framing_crops_and_pads() {
        let grid = Grid::from_values(2, vec![1, 2, 3, 4]);
        let framed = grid.framed(Area::spanning(Cell::new(-1, 1), Cell::new(1, 2)), 0);
        assert_eq!(framed, Grid::from_values(2, vec![0, 0, 2, 0, 4, 0]));
    }

    #[test]
    fn rotating_right_puts_the_first_column_on_top() {
        let grid = Grid::from_values(3, vec![1, 2, 3, 4, 5, 6]);
        assert_eq!(grid.turned(Turn::RotateRight), Grid::from_values(2, vec![4, 1, 5, 2, 6, 3]));
    }

    #[test]
    fn a_line_has_no_gaps() {
        let line = Cell::new(7, -2).line_to(Cell::new(0, 9));
        assert_eq!((line[0], line[line.len() - 1]), (Cell::new(7, -2), Cell::new(0, 9)));
        assert!(line.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
    }
}

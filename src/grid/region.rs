//! A rectangle, or some of its cells.

use std::sync::Arc;

use super::{Area, Cell, Grid, Turn};

/// Never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    area: Area,
    /// Which cells of the area are in it, unless all are.
    mask: Option<Arc<Grid<bool>>>,
}

impl From<Area> for Region {
    fn from(area: Area) -> Self {
        Self { area, mask: None }
    }
}

impl Region {
    /// The cells of `area` that `has` says.
    pub fn within(area: Area, has: impl Fn(Cell) -> bool) -> Option<Self> {
        let area = Area::around(area.cells().filter(|&cell| has(cell)))?;
        let mask = Grid::from_fn(area.rows, area.cols, |cell| has(cell + area.corner()));
        Some(Self { area, mask: mask.values().contains(&false).then(|| mask.into()) })
    }

    /// The smallest rectangle round it.
    pub fn area(&self) -> Area {
        self.area
    }

    pub fn is_rectangle(&self) -> bool {
        self.mask.is_none()
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.area.contains(cell)
            && self.mask.as_ref().is_none_or(|mask| mask[cell - self.area.corner()])
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.area.cells().filter(|&cell| self.contains(cell))
    }

    pub fn shifted(&self, by: Cell) -> Self {
        Self { area: self.area.shifted(by), mask: self.mask.clone() }
    }

    /// Given `turns`, and put down at `corner`.
    pub fn placed(&self, turns: &[Turn], corner: Cell) -> Self {
        let mut placed = self.shifted(corner - self.area.corner());
        for &turn in turns {
            placed = Self {
                area: turn.area(placed.area),
                mask: placed.mask.map(|mask| mask.turned(turn).into()),
            };
        }
        placed
    }

    pub fn cropped(&self, area: Area) -> Option<Self> {
        let shared = self.area.intersection(area)?;
        match self.mask {
            None => Some(shared.into()),
            Some(_) if shared == self.area => Some(self.clone()),
            Some(_) => Self::within(shared, |cell| self.contains(cell)),
        }
    }

    pub fn with(&self, other: &Self) -> Option<Self> {
        Self::within(self.area.union(other.area), |cell| {
            self.contains(cell) || other.contains(cell)
        })
    }

    pub fn without(&self, other: &Self) -> Option<Self> {
        Self::within(self.area, |cell| self.contains(cell) && !other.contains(cell))
    }
}

//! Where the block is, and where a move takes it on an endless floor.

use crate::grid::{Cell, Direction};
use crate::puzzle::{Load, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pose {
    Standing,
    /// Lying along a row.
    InRow,
    /// Lying along a column.
    InColumn,
}

impl Pose {
    pub const ALL: [Self; 3] = [Self::Standing, Self::InRow, Self::InColumn];
}

/// The cells of the two halves: the same cell if it stands, neighbours (top left first) if it lies,
/// and otherwise two cubes, the active one first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Block(pub Piece);

impl Block {
    #[inline]
    pub fn new(anchor: Cell, pose: Pose) -> Self {
        Self([anchor, anchor + [Cell::ORIGIN, Cell::new(0, 1), Cell::new(1, 0)][pose as usize]])
    }

    /// The whole block that covers exactly these cells, which are in reading order.
    pub fn on(cells: &[Cell]) -> Option<Self> {
        match *cells {
            [only] => Some(Self([only; 2])),
            [first, second] if first.distance(second) == 1 => Some(Self([first, second])),
            _ => None,
        }
    }

    /// The top left cell of a whole block, or the active cube's cell.
    #[inline]
    pub fn anchor(self) -> Cell {
        self.0[0]
    }

    /// `None` for two cubes.
    #[inline]
    pub fn pose(self) -> Option<Pose> {
        match self.0[1] - self.0[0] {
            Cell { row: 0, col: 0 } => Some(Pose::Standing),
            Cell { row: 0, col: 1 } => Some(Pose::InRow),
            Cell { row: 1, col: 0 } => Some(Pose::InColumn),
            _ => None,
        }
    }

    #[inline]
    pub fn is_split(self) -> bool {
        self.0[0].distance(self.0[1]) > 1
    }

    /// The weight on each of its cells.
    #[inline]
    pub fn load(self) -> Load {
        if self.0[0] == self.0[1] { Load::Full } else { Load::Light }
    }

    /// Rolls the block, or steps the active cube and joins it to a cube beside it.
    #[inline(always)]
    pub fn moved(self, direction: Direction) -> Self {
        let [a, b] = self.0;
        let step = |cell: Cell| cell.step(direction);
        let (a, b) = if self.is_split() {
            (step(a), b)
        } else if a == b {
            (step(a), step(step(a)))
        } else if step(a) == b {
            (step(b), step(b))
        } else if step(b) == a {
            (step(a), step(a))
        } else {
            (step(a), step(b))
        };
        if a.distance(b) == 1 && b.row + b.col < a.row + a.col {
            Self([b, a])
        } else {
            Self([a, b])
        }
    }
}

//! Cells, directions, rectangles and their symmetries.

use derive_more::{Add, Display, Neg, Sub};

/// A position, counted from 0 at the top left. It may lie off the board.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Add, Sub, Neg, Display,
)]
#[display("({row}, {col})")]
pub struct Cell {
    pub row: i32,
    pub col: i32,
}

impl Cell {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        self + direction.offset()
    }

    pub fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    /// The number of side-by-side steps to `other`.
    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        (self.row - other.row).abs() + (self.col - other.col).abs()
    }

    /// Both ends and the cells between. Each shares a side with the next, since tiles that meet
    /// only at a corner are a gap to the block.
    pub fn line_to(self, end: Self) -> Vec<Self> {
        let span = end - self;
        let (height, width) = (i64::from(span.row.abs()), i64::from(span.col.abs()));
        let (mut down, mut across) = (0, 0);
        let mut line = vec![self];
        while down < height || across < width {
            if (1 + 2 * across) * height < (1 + 2 * down) * width {
                across += 1;
            } else {
                down += 1;
            }
            line.push(
                self + Self::new(
                    down as i32 * span.row.signum(),
                    across as i32 * span.col.signum(),
                ),
            );
        }
        line
    }
}

/// A way to move, as seen from above.
// Opposite directions differ in their lowest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    #[inline]
    pub(crate) fn offset(self) -> Cell {
        [Cell::new(-1, 0), Cell::new(1, 0), Cell::new(0, -1), Cell::new(0, 1)][self as usize]
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub(crate) fn between(from: Cell, to: Cell) -> Option<Self> {
        Self::ALL.into_iter().find(|&direction| from.step(direction) == to)
    }

    pub(crate) fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub top: i32,
    pub left: i32,
    pub rows: i32,
    pub cols: i32,
}

impl Area {
    pub fn sized(rows: i32, cols: i32) -> Self {
        Self { top: 0, left: 0, rows, cols }
    }

    /// The rectangle with these two cells in opposite corners.
    pub fn spanning(a: Cell, b: Cell) -> Self {
        let size = a - b;
        Self {
            top: a.row.min(b.row),
            left: a.col.min(b.col),
            rows: size.row.abs() + 1,
            cols: size.col.abs() + 1,
        }
    }

    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(Self::from).reduce(Self::union)
    }

    pub fn corner(self) -> Cell {
        Cell::new(self.top, self.left)
    }

    pub fn last(self) -> Cell {
        Cell::new(self.bottom() - 1, self.right() - 1)
    }

    /// The first row below the area.
    pub fn bottom(self) -> i32 {
        self.top + self.rows
    }

    /// The first column to the right of the area.
    pub fn right(self) -> i32 {
        self.left + self.cols
    }

    pub fn size(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.top..self.bottom()).contains(&cell.row)
            && (self.left..self.right()).contains(&cell.col)
    }

    pub fn covers(self, other: Self) -> bool {
        self.union(other) == self
    }

    pub fn nearest(self, cell: Cell) -> Cell {
        Cell::new(
            cell.row.clamp(self.top, self.bottom() - 1),
            cell.col.clamp(self.left, self.right() - 1),
        )
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (self.top..self.bottom())
            .flat_map(move |row| (self.left..self.right()).map(move |col| Cell::new(row, col)))
    }

    pub fn shifted(self, by: Cell) -> Self {
        Self { top: self.top + by.row, left: self.left + by.col, ..self }
    }

    pub fn expanded(self, margin: i32) -> Self {
        Self::spanning(
            self.corner() - Cell::new(margin, margin),
            self.last() + Cell::new(margin, margin),
        )
    }

    /// The area with one side moved outwards by `amount`, or inwards if that is negative.
    pub fn extended(self, side: Direction, amount: i32) -> Self {
        match side {
            Direction::Up => Self { top: self.top - amount, rows: self.rows + amount, ..self },
            Direction::Down => Self { rows: self.rows + amount, ..self },
            Direction::Left => Self { left: self.left - amount, cols: self.cols + amount, ..self },
            Direction::Right => Self { cols: self.cols + amount, ..self },
        }
    }

    pub fn union(self, other: Self) -> Self {
        let (top, left) = (self.top.min(other.top), self.left.min(other.left));
        Self {
            top,
            left,
            rows: self.bottom().max(other.bottom()) - top,
            cols: self.right().max(other.right()) - left,
        }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let (top, left) = (self.top.max(other.top), self.left.max(other.left));
        let (rows, cols) =
            (self.bottom().min(other.bottom()) - top, self.right().min(other.right()) - left);
        (rows > 0 && cols > 0).then_some(Self { top, left, rows, cols })
    }
}

impl From<Cell> for Area {
    fn from(cell: Cell) -> Self {
        Self::sized(1, 1).shifted(cell)
    }
}

/// A way to mirror an area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    LeftRight,
    TopBottom,
}

impl Axis {
    pub const ALL: [Self; 2] = [Self::LeftRight, Self::TopBottom];

    pub fn flip(self) -> Turn {
        match self {
            Self::LeftRight => Turn::FlipHorizontal,
            Self::TopBottom => Turn::FlipVertical,
        }
    }
}

/// A flip or a quarter turn of an area. Its top left corner stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Turn {
    FlipHorizontal,
    FlipVertical,
    RotateRight,
    RotateLeft,
}

impl Turn {
    pub fn inverse(self) -> Self {
        match self {
            Self::RotateRight => Self::RotateLeft,
            Self::RotateLeft => Self::RotateRight,
            flip => flip,
        }
    }

    /// At most two turns that do the same as `turns`.
    pub fn fewest(turns: &[Self]) -> Vec<Self> {
        use Turn::{FlipHorizontal as H, FlipVertical as V, RotateLeft as L, RotateRight as R};
        const SYMMETRIES: [&[Turn]; 8] = [&[], &[H], &[V], &[L], &[R], &[H, V], &[R, H], &[R, V]];
        let effect = |turns: &[Self]| {
            Direction::ALL.map(|way| turns.iter().fold(way, |way, turn| turn.direction(way)))
        };
        SYMMETRIES
            .into_iter()
            .find(|short| effect(short) == effect(turns))
            .unwrap_or(turns)
            .to_vec()
    }

    pub fn area(self, area: Area) -> Area {
        match self {
            Self::FlipHorizontal | Self::FlipVertical => area,
            Self::RotateRight | Self::RotateLeft => {
                Area { rows: area.cols, cols: area.rows, ..area }
            }
        }
    }

    /// Where `cell` goes when `area` is turned.
    pub fn cell(self, cell: Cell, area: Area) -> Cell {
        let Cell { row, col } = cell - area.corner();
        area.corner()
            + match self {
                Self::FlipHorizontal => Cell::new(row, area.cols - 1 - col),
                Self::FlipVertical => Cell::new(area.rows - 1 - row, col),
                Self::RotateRight => Cell::new(col, area.rows - 1 - row),
                Self::RotateLeft => Cell::new(area.cols - 1 - col, row),
            }
    }

    /// Where `cell` is once `area` has been given all of `turns`.
    pub fn cell_after(turns: &[Self], mut cell: Cell, mut area: Area) -> Cell {
        for turn in turns {
            cell = turn.cell(cell, area);
            area = turn.area(area);
        }
        cell
    }

    pub fn direction(self, direction: Direction) -> Direction {
        Direction::between(Cell::ORIGIN, self.cell(direction.offset(), Area::sized(1, 1)))
            .unwrap_or(direction)
    }
}

/// A row or a column that is put in before the one with this index, or that one taken out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Splice {
    pub is_row: bool,
    pub index: i32,
    pub inserts: bool,
}

impl Splice {
    /// Where `cell` then is, unless it is gone.
    pub fn place(self, cell: Cell) -> Option<Cell> {
        let along = if self.is_row { cell.row } else { cell.col };
        if along < self.index {
            return Some(cell);
        }
        (self.inserts || along > self.index).then(|| cell + self.growth())
    }

    pub fn growth(self) -> Cell {
        let amount = if self.inserts { 1 } else { -1 };
        if self.is_row { Cell::new(amount, 0) } else { Cell::new(0, amount) }
    }

    /// A square keeps its shape.
    pub fn label(self, is_square: bool) -> String {
        let what = if is_square {
            "row and column"
        } else if self.is_row {
            "row"
        } else {
            "column"
        };
        if self.inserts {
            format!("Insert a {what}")
        } else {
            format!("Delete {what} {}", self.index)
        }
    }
}

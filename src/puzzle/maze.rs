//! Number Maze: step to a neighbour whose number divides the sum of the last two.

use std::collections::BTreeSet;

use super::{Frame, Load, Piece, Rules};
use crate::grid::{Cell, Direction, Grid};
use crate::words::{grouped, quoted};

pub const MAX_NUMBER: u32 = 1_000_000_000;
/// What a maze grows with, and what deleting a number leaves.
pub const BLANK_NUMBER: u32 = 1;

/// A square of numbers from 1 to [`MAX_NUMBER`], with S left of its first cell and T right of its last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    pub numbers: Grid<u32>,
    pub start: u32,
    pub target: u32,
    /// The cells whose numbers fitting and repairs leave alone.
    pub locked: BTreeSet<Cell>,
}

impl Maze {
    pub const START: Cell = Cell::new(0, -1);

    pub fn new(start: u32, numbers: Grid<u32>, target: u32) -> Self {
        Self { numbers, start, target, locked: BTreeSet::new() }
    }

    pub fn uniform(side: i32, number: u32) -> Self {
        Self::new(number, Grid::filled(side, side, number), number)
    }

    /// The maze with another square of numbers. `place` says where each cell of the old square is in it, for the locks.
    pub fn rearranged(&self, numbers: Grid<u32>, place: impl Fn(Cell) -> Option<Cell>) -> Self {
        let mut maze = Self::new(self.start, numbers, self.target);
        for &cell in &self.locked {
            let moved = match cell {
                Self::START => Some(cell),
                _ if cell == self.target_cell() => Some(maze.target_cell()),
                _ => place(cell).filter(|&moved| maze.numbers.area().contains(moved)),
            };
            maze.locked.extend(moved);
        }
        maze
    }

    pub fn side(&self) -> i32 {
        self.numbers.rows()
    }

    pub fn target_cell(&self) -> Cell {
        Cell::new(self.side() - 1, self.side())
    }

    /// The number in a cell of the square, or in S or T.
    pub fn get(&self, cell: Cell) -> Option<u32> {
        let outside = || (cell == Self::START).then_some(self.start);
        self.numbers
            .get(cell)
            .or_else(outside)
            .or_else(|| (cell == self.target_cell()).then_some(self.target))
    }

    pub fn set(&mut self, cell: Cell, number: u32) {
        if cell == Self::START {
            self.start = number;
        } else if cell == self.target_cell() {
            self.target = number;
        } else {
            self.numbers.set(cell, number);
        }
    }

    /// S, the square, and T.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        [Self::START].into_iter().chain(self.numbers.area().cells()).chain([self.target_cell()])
    }

    /// `S`, `T`, or the cell's coordinates.
    pub fn cell_name(&self, cell: Cell) -> String {
        match cell {
            Self::START => "S".into(),
            _ if cell == self.target_cell() => "T".into(),
            _ => cell.to_string(),
        }
    }

    /// The sum that the next number must divide.
    pub fn sum(&self, piece: Piece) -> u32 {
        piece.iter().filter_map(|&cell| self.get(cell)).sum()
    }

    /// The neighbours of the current cell that are open if their number allows it.
    pub fn exits(&self, [at, from]: Piece) -> impl Iterator<Item = Cell> {
        Direction::ALL
            .into_iter()
            .filter_map(move |direction| self.exit([at, from], direction))
            .map(|(cell, _)| cell)
    }

    pub fn has_exit(&self, piece: Piece, next: Cell) -> bool {
        self.exits(piece).any(|exit| exit == next)
    }

    fn exit(&self, [at, from]: Piece, direction: Direction) -> Option<(Cell, u32)> {
        let next = at.step(direction);
        if next == from || next == Self::START { None } else { Some((next, self.get(next)?)) }
    }

    /// Why the step from `piece` to `next` is legal or isn't: "5 + 7 = 12, and 8 doesn't divide 12".
    pub fn explain(&self, piece: Piece, next: Cell) -> String {
        let [Some(at), Some(from), Some(number)] =
            [piece[0], piece[1], next].map(|cell| self.get(cell))
        else {
            return "there is no number there".into();
        };
        if piece[0] == Self::START {
            return format!("S to {number}: the first move is always legal");
        }
        if next == piece[1] || next == Self::START {
            return "a step can't go straight back, or into S".into();
        }
        let sum = from + at;
        let verb = if sum.is_multiple_of(number) { "divides" } else { "doesn't divide" };
        format!("{from} + {at} = {sum}, and {number} {verb} {sum}")
    }
}

/// In order, up to the largest number that a maze can hold.
pub fn divisors(sum: u32) -> Vec<u32> {
    let mut divisors = Vec::new();
    for small in (1..=sum.isqrt()).filter(|&small| sum.is_multiple_of(small)) {
        divisors.extend([small, sum / small]);
    }
    divisors.sort_unstable();
    divisors.dedup();
    divisors.retain(|&divisor| divisor <= MAX_NUMBER);
    divisors
}

/// Reads a number as people type it and as spreadsheets write it.
pub fn parse_number(text: &str) -> Result<u32, String> {
    let text = text.trim();
    let whole = without_zero_fraction(text);
    whole
        .parse()
        .ok()
        .filter(|number| (1..=MAX_NUMBER).contains(number))
        .ok_or_else(|| number_error(&quoted(text)))
}

/// Three zeros after a point might be thousands, so they aren't guessed at.
pub fn without_zero_fraction(text: &str) -> &str {
    text.strip_suffix(".0").or_else(|| text.strip_suffix(".00")).unwrap_or(text)
}

pub fn number_error(found: &str) -> String {
    format!("expected a whole number from 1 to {}, but found {found}", grouped(MAX_NUMBER))
}

impl Rules for Maze {
    type State = Piece;

    fn start(&self) -> Piece {
        [Self::START; 2]
    }

    fn state_in(&self, frame: &Frame) -> Piece {
        frame.piece
    }

    fn step(&self, piece: &Piece, direction: Direction) -> Option<Piece> {
        let (next, number) = self.exit(*piece, direction)?;
        (piece[0] == Self::START || self.sum(*piece).is_multiple_of(number))
            .then_some([next, piece[0]])
    }

    fn forced(&self, piece: &Piece, direction: Direction) -> Piece {
        [piece[0].step(direction), piece[0]]
    }

    fn is_won(&self, piece: &Piece) -> bool {
        piece[0] == self.target_cell()
    }

    fn piece(&self, piece: &Piece) -> Piece {
        *piece
    }

    fn contacts(&self, piece: &Piece, direction: Direction, mut contact: impl FnMut(Cell, Load)) {
        contact(piece[0].step(direction), Load::Light);
    }

    fn placements(&self) -> impl Iterator<Item = Piece> {
        self.numbers
            .area()
            .cells()
            .flat_map(move |from| self.exits([from, from]).map(move |at| [at, from]))
    }
}

//! Breadth-first search of a maze on flat arrays, with no branch for each move.
//!
//! A state is a step between two cells, and is marked on the cell that it leaves. So the four
//! moves from a state are tested and marked together, in one word.

use super::{Control, Search};
use crate::grid::Direction;
use crate::puzzle::maze::Maze;
use crate::puzzle::{Move, Solution};

#[derive(Default)]
pub struct Searcher {
    /// For each cell, four bits for each direction: the lowest is set once that exit is taken or if
    /// there is none, and the next two hold the direction by which the taker had come in.
    exits: Vec<u16>,
    /// The states of one depth: a cell's index times four, plus the direction that led to it.
    layer: Vec<u32>,
    next_layer: Vec<u32>,
}

const EVERY_EXIT: u16 = 0x1111;

const fn exit_bit(direction: usize) -> u16 {
    1 << (4 * direction)
}

/// Exact, because a quotient of numbers this small is never within rounding of a whole number
/// without being one. Unlike integer division, four of these run as one vector operation.
#[inline(always)]
fn divides(number: f64, sum: f64) -> bool {
    const ROUNDER: f64 = (1u64 << 52) as f64;
    let quotient = sum / number;
    quotient + ROUNDER - ROUNDER == quotient
}

impl Searcher {
    pub fn distance(&mut self, maze: &Maze, control: &Control) -> Search<u32> {
        Ok(self.search(maze, control)?.map(|(moves, _)| moves))
    }

    pub fn solution(&mut self, maze: &Maze, control: &Control) -> Search<Solution> {
        let Some((moves, mut direction)) = self.search(maze, control)? else { return Ok(None) };
        let offsets = offsets(maze);
        let mut cell = self.exits.len() - 1;
        let mut path = vec![Direction::Right as usize, direction];
        for _ in 2..moves {
            cell = cell.wrapping_sub(offsets[direction]);
            direction = usize::from(self.exits[cell] >> (4 * direction + 1) & 3);
            path.push(direction);
        }
        Ok(Some(Solution(path.into_iter().rev().map(|direction| Move::Go(Direction::ALL[direction])).collect())))
    }

    fn close_border(&mut self, side: usize) {
        self.exits.clear();
        self.exits.resize(side * side, 0);
        for at in 0..side {
            let edges = [at, side * (side - 1) + at, at * side, at * side + side - 1];
            edges.into_iter().enumerate().for_each(|(direction, cell)| self.exits[cell] |= exit_bit(direction));
        }
    }

    /// The fewest moves, and the direction by which they come to the last cell.
    fn search(&mut self, maze: &Maze, control: &Control) -> Search<(u32, usize)> {
        self.close_border(maze.side() as usize);
        let Self { exits, layer, next_layer } = self;
        let (numbers, offsets) = (maze.numbers.values(), offsets(maze));
        let exits = &mut exits[..numbers.len()];
        let last = numbers.len() - 1;
        layer.resize(layer.len().max(1), 0);
        layer[0] = Direction::Right as u32;
        let (mut width, mut moves) = (1, 1);
        while width > 0 {
            control.check()?;
            next_layer.resize(next_layer.len().max(4 * width), 0);
            let mut next_width = 0;
            for &state in &layer[..width] {
                let (cell, came) = (state as usize / 4, state as usize % 4);
                // An index past an edge stands for a closed exit, so any number will do.
                let number_at = |cell: usize| numbers[cell.min(last)];
                let before = if moves == 1 { maze.start } else { number_at(cell.wrapping_sub(offsets[came])) };
                let sum = before + numbers[cell];
                if cell == last && sum.is_multiple_of(maze.target) {
                    return Ok(Some((moves + 1, came)));
                }
                let neighbours = offsets.map(|offset| cell.wrapping_add(offset));
                let legal = neighbours.map(|next| divides(f64::from(number_at(next) as i32), f64::from(sum as i32)));
                let legal =
                    (0..4).fold(0, |bits, direction| bits | (u16::from(legal[direction]) * exit_bit(direction)));
                let taken = legal & !exits[cell] & (EVERY_EXIT ^ exit_bit(came ^ 1));
                exits[cell] |= taken * (1 + 2 * came as u16);
                for (direction, next) in neighbours.into_iter().enumerate() {
                    next_layer[next_width] = (next as u32) << 2 | direction as u32;
                    next_width += usize::from(taken & exit_bit(direction) != 0);
                }
            }
            std::mem::swap(layer, next_layer);
            (width, moves) = (next_width, moves + 1);
        }
        Ok(None)
    }
}

/// What each direction adds to a cell's index, wrapping.
fn offsets(maze: &Maze) -> [usize; 4] {
    Direction::ALL.map(|direction| (direction.offset().row * maze.side() + direction.offset().col) as usize)
}

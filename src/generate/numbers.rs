//! A maze. A random number almost never fits its neighbours, so most changes pick one that does.

use rand::RngExt;

use super::anneal::{Draft, Random};
use super::ground::random_cell;
use super::remodel::Workpiece;
use crate::grid::{Area, Cell, Direction};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Paint};
use crate::solve::Control;

#[derive(Clone)]
pub struct Numbers {
    workpiece: Workpiece,
    max_number: u32,
}

fn neighbour(cell: Cell, rng: &mut Random) -> Cell {
    cell.step(Direction::ALL[rng.random_range(0..4u32) as usize])
}

impl Numbers {
    pub fn new(maze: Maze, locked: Option<Area>, max_number: u32) -> Self {
        Self { workpiece: Workpiece::new(Board::Maze(maze), locked), max_number }
    }

    fn number_for(&self, cell: Cell, rng: &mut Random) -> Option<u32> {
        const SMALL: u32 = 12;
        let maze = self.workpiece.board.maze()?;
        let near = neighbour(cell, rng);
        let number = match rng.random_range(0..8) {
            0 => rng.random_range(1..=self.max_number),
            1..=3 => rng.random_range(1..=SMALL),
            // One that can be stepped onto.
            4 | 5 => {
                let sum = maze.get(near)? + maze.get(neighbour(near, rng))?;
                sum / (rng.random_range(1..=SMALL)..=SMALL).find(|&parts| sum.is_multiple_of(parts)).unwrap_or(1)
            }
            // One that can be stepped on from.
            _ => {
                let next = maze.get(neighbour(if rng.random() { near } else { cell }, rng))?;
                (next - maze.get(near)? % next).saturating_add(next * rng.random_range(0..3))
            }
        };
        Some(number).filter(|&number| number <= self.max_number && maze.get(cell) != Some(number))
    }
}

impl Draft for Numbers {
    const HEAT: [f64; 2] = [0.009, 0.003];

    fn cells(&self) -> usize {
        self.workpiece.board.area().size()
    }

    fn mutate(&mut self, rng: &mut Random) {
        const ATTEMPTS: usize = 8;
        self.workpiece.begin();
        let extent = self.workpiece.board.extent();
        let mut cells = std::iter::repeat_with(|| extent.corner() + random_cell(extent, rng));
        let mut cell = cells.find(|&cell| self.workpiece.board.paint_at(cell).is_some()).unwrap_or_default();
        loop {
            if let Some(number) = (0..ATTEMPTS).find_map(|_| self.number_for(cell, rng)) {
                self.workpiece.paint(cell, Paint::Number(number));
            }
            if rng.random_range(0..4) != 0 {
                break;
            }
            cell = neighbour(cell, rng);
        }
    }

    fn revert(&mut self) {
        self.workpiece.revert();
    }

    fn measure(&mut self, _: Option<u32>, control: &Control) -> Option<u32> {
        self.workpiece.measure(control)
    }

    fn board(&self) -> Board {
        self.workpiece.board.clone()
    }
}

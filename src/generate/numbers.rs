//! A new maze. A random number almost never fits its neighbours, so most changes pick one that does.

use rand::RngExt;

use super::Brief;
use super::anneal::{Mutable, Random, cooling};
use super::ground::random_cell;
use super::rating::{Costs, Rating, by_length, doublings};
use super::trails::Trails;
use super::workpiece::Workpiece;
use crate::grid::{Cell, Direction};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Paint};
use crate::solve::Control;

#[derive(Clone)]
pub struct Numbers {
    workpiece: Workpiece,
    max_number: u32,
    wants_decoys: bool,
}

pub fn neighbour(cell: Cell, rng: &mut Random) -> Cell {
    cell.step(Direction::ALL[rng.random_range(0..4u32) as usize])
}

fn number_for(maze: &Maze, cell: Cell, max_number: u32, rng: &mut Random) -> Option<u32> {
    const SMALL: u32 = 12;
    let near = neighbour(cell, rng);
    let number = match rng.random_range(0..8) {
        0 => rng.random_range(1..=max_number),
        1..=3 => rng.random_range(1..=SMALL),
        // One that can be stepped onto.
        4 | 5 => {
            let sum = maze.get(near)? + maze.get(neighbour(near, rng))?;
            sum / (rng.random_range(1..=SMALL)..=SMALL)
                .find(|&parts| sum.is_multiple_of(parts))
                .unwrap_or(1)
        }
        // One that can be stepped on from.
        _ => {
            let next = maze.get(neighbour(if rng.random() { near } else { cell }, rng))?;
            (next - maze.get(near)? % next).saturating_add(next * rng.random_range(0..3))
        }
    };
    Some(number).filter(|&number| number <= max_number && maze.get(cell) != Some(number))
}

/// Changes a number of a maze, and perhaps a few beside it.
pub fn renumber(workpiece: &mut Workpiece, max_number: u32, rng: &mut Random) {
    const ATTEMPTS: usize = 8;
    let extent = workpiece.board.extent();
    let mut cells = std::iter::repeat_with(|| extent.corner() + random_cell(extent, rng));
    let mut cell = cells.find(|&cell| workpiece.board.paint_at(cell).is_some()).unwrap_or_default();
    while let Some(maze) = workpiece.board.maze() {
        if let Some(number) = (0..ATTEMPTS).find_map(|_| number_for(maze, cell, max_number, rng)) {
            workpiece.paint(cell, Paint::Number(number));
        }
        if rng.random_range(0..4) != 0 {
            break;
        }
        cell = neighbour(cell, rng);
    }
}

impl Numbers {
    pub fn new(side: i32, max_number: u32, wants_decoys: bool) -> Self {
        Self {
            workpiece: Workpiece::new(Board::Maze(Maze::uniform(side, 1)), None),
            max_number,
            wants_decoys,
        }
    }
}

fn rate_with_decoys(
    maze: &Maze,
    threshold: f64,
    brief: &Brief,
    control: &Control,
) -> Option<Rating> {
    let trails = Trails::of(maze, brief.max_number, control)?;
    let mut costs = Costs::new(threshold);
    let moves = trails.moves as usize;
    costs.add_length(trails.moves, brief.moves, 0.7);
    if brief.unique {
        costs.fine(doublings(trails.solutions), 2.0);
    }
    costs.fine(trails.missing_positions(), 0.5);
    costs.fine(trails.missing_trails(), 1.0);
    costs.fine(trails.repeats, 0.8);
    costs.add((3 * moves).saturating_sub(trails.positions), 0.1);
    costs.add((moves * 2 / 5).saturating_sub(trails.false_trails), 0.6);
    costs.add(trails.ones, 0.4);
    costs.add(maze.numbers.values().len().saturating_sub(trails.different_numbers), 0.3);
    costs.rating(trails.moves)
}

impl Mutable for Numbers {
    fn temperature(&self, spent: f64, longest: u32) -> f64 {
        if self.wants_decoys {
            0.12 + 0.5 * (1.0 - spent)
        } else {
            cooling([0.009, 0.003], spent, longest)
        }
    }

    fn cells(&self) -> usize {
        self.workpiece.board.area().size()
    }

    fn mutate(&mut self, rng: &mut Random) {
        self.workpiece.begin();
        renumber(&mut self.workpiece, self.max_number, rng);
    }

    fn revert(&mut self) {
        self.workpiece.revert();
    }

    fn rate(&mut self, threshold: f64, brief: &Brief, control: &Control) -> Option<Rating> {
        let moves = self.workpiece.measure(control)?;
        if self.wants_decoys {
            return rate_with_decoys(self.workpiece.board.maze()?, threshold, brief, control);
        }
        by_length(moves, || self.board(), threshold, brief, control)
    }

    fn board(&self) -> Board {
        self.workpiece.board.clone()
    }
}

//! A new maze. A random number almost never fits its neighbours, so most changes pick one that does.

use rand::RngExt;

use super::Brief;
use super::anneal::{Mutable, Random, cooling};
use super::ground::{neighbour, random_cell};
use super::rating::{Costs, Rating, by_length, doublings};
use super::workpiece::Workpiece;
use crate::grid::Cell;
use crate::insight::{Trails, count_solutions};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Paint};
use crate::solve::Control;

#[derive(Clone)]
pub struct Numbers {
    workpiece: Workpiece,
    max_number: u32,
    wants_decoys: bool,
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

/// How varied a maze's numbers are.
pub struct Variety {
    /// Ones and twos, which nearly any step can enter.
    easy: usize,
    /// The cells whose number some other cell has too.
    copies: usize,
    /// The cells by which numbers are more common than they may be.
    pub repeats: usize,
}

impl Variety {
    pub fn of(numbers: &[u32], max_number: u32) -> Self {
        /// No number may fill more than one cell in so many.
        const RARITY: usize = 4;
        const RARITY_OF_ONES: usize = 6;
        let mut sorted = numbers.to_vec();
        sorted.sort_unstable();
        let fair_share = numbers.len().div_ceil(max_number as usize);
        let mut variety = Self { easy: 0, copies: 0, repeats: 0 };
        for same in sorted.chunk_by(|a, b| a == b) {
            let most = numbers.len().div_ceil(if same[0] == 1 { RARITY_OF_ONES } else { RARITY });
            variety.easy += same.len() * 3usize.saturating_sub(same[0] as usize);
            variety.copies += same.len() - 1;
            variety.repeats += same.len().saturating_sub(most.max(2 * fair_share));
        }
        variety
    }

    pub fn charge(&self, costs: &mut Costs) {
        const A_REPEAT: f64 = 0.8;
        const AN_EASY_NUMBER: f64 = 0.15;
        const A_COPY: f64 = 0.3;
        costs.fine(self.repeats, A_REPEAT);
        costs.add(self.easy, AN_EASY_NUMBER);
        costs.add(self.copies, A_COPY);
    }
}

/// There must be a false trail each way for every five moves.
pub fn missing_trails(trails: Trails, moves: u32) -> usize {
    let least = moves as usize / 5;
    least.saturating_sub(trails.forwards) + least.saturating_sub(trails.backwards)
}

fn rate_with_decoys(
    workpiece: &mut Workpiece,
    threshold: f64,
    brief: &Brief,
    control: &Control,
) -> Option<Rating> {
    const A_MOVE: f64 = 0.7;
    const A_MISSING_TRAIL: f64 = 0.7;
    const A_BARE_POSITION: f64 = 0.6;
    const TWICE_THE_SOLUTIONS: f64 = 2.0;
    let verdict = workpiece.solve(control);
    let (maze, moves) = (workpiece.board.maze()?, verdict.answer().moves()?);
    let (trails, mut costs) = (Trails::of(maze, verdict.solution()?), Costs::new(threshold));
    costs.add_length(moves, brief.moves, A_MOVE);
    costs.fine(missing_trails(trails, moves), A_MISSING_TRAIL);
    costs.add((moves as usize * 2 / 5).saturating_sub(trails.lesser()), A_BARE_POSITION);
    Variety::of(maze.numbers.values(), brief.max_number).charge(&mut costs);
    if brief.unique {
        costs.is_within_limit()?;
        costs
            .fine(doublings(count_solutions(&workpiece.board, control).ok()?), TWICE_THE_SOLUTIONS);
    }
    costs.rating(moves)
}

impl Mutable for Numbers {
    fn temperature(&self, spent: f64, longest: u32) -> f64 {
        if self.wants_decoys {
            0.12 + 0.5 * (1.0 - spent)
        } else {
            cooling([0.009, 0.003], spent, longest)
        }
    }

    fn mutate(&mut self, rng: &mut Random) {
        self.workpiece.begin();
        renumber(&mut self.workpiece, self.max_number, rng);
    }

    fn revert(&mut self) {
        self.workpiece.revert();
    }

    fn rate(&mut self, threshold: f64, brief: &Brief, control: &Control) -> Option<Rating> {
        if self.wants_decoys {
            return rate_with_decoys(&mut self.workpiece, threshold, brief, control);
        }
        let moves = self.workpiece.measure(control)?;
        by_length(moves, || self.board(), threshold, brief, control)
    }

    fn board(&self) -> Board {
        self.workpiece.board.clone()
    }
}

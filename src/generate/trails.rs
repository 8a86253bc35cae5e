//! How much a maze misleads: its wrong turns, how far they run, and how varied its numbers are.

use crate::grid::{Direction, Grid};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Piece, Rules};

/// A wrong turn counts as a false trail if it runs on for this many moves.
const TRAIL_MOVES: u32 = 3;

pub struct Trails {
    pub moves: u32,
    pub solutions: u64,
    pub positions: usize,
    /// The steps of the solution from which one leaves.
    pub false_trails: usize,
    pub ones: usize,
    pub different_numbers: usize,
    /// The cells by which numbers are more common than they may be.
    pub repeats: usize,
}

struct Position {
    piece: Piece,
    moves: u32,
    parent: usize,
    ways: u64,
    /// The most moves that can follow it through new positions.
    run: u32,
}

impl Trails {
    /// `None` if it can't be solved.
    pub fn of(maze: &Maze, max_number: u32) -> Option<Self> {
        let mut positions = explore(maze);
        let win = positions.iter().position(|position| maze.is_won(&position.piece))?;
        let mut is_on_route = vec![false; positions.len()];
        for index in std::iter::successors(Some(win), |&index| (index > 0).then(|| positions[index].parent)) {
            is_on_route[index] = true;
        }
        let mut has_trail = vec![false; positions.len()];
        for index in (1..positions.len()).rev().filter(|&index| !is_on_route[index]) {
            let (parent, run) = (positions[index].parent, positions[index].run + 1);
            positions[parent].run = positions[parent].run.max(run);
            has_trail[parent] |= is_on_route[parent] && run >= TRAIL_MOVES;
        }

        let mut numbers = maze.numbers.values().to_vec();
        numbers.sort_unstable();
        let fair_share = numbers.len().div_ceil(max_number as usize);
        let (mut ones, mut different_numbers, mut repeats) = (0, 0, 0);
        for same in numbers.chunk_by(|a, b| a == b) {
            let most = numbers.len().div_ceil(if same[0] == 1 { 6 } else { 4 });
            ones += if same[0] == 1 { same.len() } else { 0 };
            different_numbers += 1;
            repeats += same.len().saturating_sub(most.max(2 * fair_share));
        }
        Some(Self {
            moves: positions[win].moves,
            solutions: positions[win].ways,
            positions: positions.len() - 1,
            false_trails: has_trail.iter().filter(|&&has| has).count(),
            ones,
            different_numbers,
            repeats,
        })
    }

    /// There should be two positions for each move, not counting S.
    pub fn missing_positions(&self) -> usize {
        (2 * self.moves as usize + 1).saturating_sub(self.positions)
    }

    /// There should be a false trail for every five moves.
    pub fn missing_trails(&self) -> usize {
        (self.moves as usize / 5).saturating_sub(self.false_trails)
    }
}

/// Every position, nearest first.
fn explore(maze: &Maze) -> Vec<Position> {
    // By cell and by the move that entered it. T is the last cell of the extra column.
    let mut indexes = Grid::filled(maze.side(), maze.side() + 1, [None::<usize>; 4]);
    let mut positions = vec![Position { piece: maze.start(), moves: 0, parent: 0, ways: 1, run: 0 }];
    let mut current = 0;
    while let Some(&Position { piece, moves, ways, .. }) = positions.get(current) {
        for direction in Direction::ALL {
            let Some(next) = maze.step(&piece, direction) else { continue };
            match &mut indexes[next[0]][direction as usize] {
                Some(known) if positions[*known].moves == moves + 1 => {
                    positions[*known].ways = positions[*known].ways.saturating_add(ways);
                }
                Some(_) => {}
                unknown => {
                    *unknown = Some(positions.len());
                    positions.push(Position { piece: next, moves: moves + 1, parent: current, ways, run: 0 });
                }
            }
        }
        current += 1;
    }
    positions
}

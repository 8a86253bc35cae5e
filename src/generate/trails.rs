//! How much a maze misleads: its wrong turns, how far they run, and how varied its numbers are.

use crate::puzzle::maze::Maze;
use crate::solve::{Control, MazeGraph, MazeState, UNREACHED};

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

#[derive(Clone, Copy, Default)]
struct Position {
    parent: Option<MazeState>,
    ways: u64,
    /// The most moves that can follow it through new positions.
    run: u32,
    is_on_route: bool,
    has_trail: bool,
}

impl Trails {
    /// `None` if it can't be solved.
    pub fn of(maze: &Maze, max_number: u32, control: &Control) -> Option<Self> {
        let graph = MazeGraph::new(maze);
        let (moves, in_order) = graph.distances_from_start(control).ok()?;
        let win = Some(graph.winning_state()).filter(|win| moves[win.index()] != UNREACHED)?;
        let mut positions = vec![Position::default(); graph.size()];
        positions[graph.first_state().index()].ways = 1;
        for &state in &in_order {
            let ways = positions[state.index()].ways;
            graph.each_next(state, |next| {
                if moves[next.index()] == moves[state.index()] + 1 {
                    let next = &mut positions[next.index()];
                    next.ways = next.ways.saturating_add(ways);
                    next.parent.get_or_insert(state);
                }
            });
        }
        positions[win.index()].is_on_route = true;
        for state in in_order.iter().rev() {
            let Position { parent: Some(parent), run, is_on_route, .. } = positions[state.index()]
            else {
                continue;
            };
            let parent = &mut positions[parent.index()];
            parent.is_on_route |= is_on_route;
            parent.run = parent.run.max(run + 1);
            parent.has_trail |= !is_on_route && run + 1 >= TRAIL_MOVES;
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
            moves: moves[win.index()],
            solutions: positions[win.index()].ways,
            positions: in_order.len(),
            false_trails: positions
                .iter()
                .filter(|position| position.is_on_route && position.has_trail)
                .count(),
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

//! A maze as a flat graph, for work that needs every distance.

use super::{Claim, Control, Stopped, UNREACHED};
use crate::grid::{Cell, Direction};
use crate::puzzle::Piece;
use crate::puzzle::maze::Maze;

/// Room for S and T, and for a look beyond them.
const MARGIN: i32 = 2;

/// A *spot* is a cell's index on the maze with a margin. A state is a spot times four, plus the
/// direction of the move that entered it.
#[derive(Clone)]
pub struct MazeGraph {
    /// Zero where there is no cell.
    numbers: Vec<u32>,
    stride: i32,
    steps: [u32; 4],
    start_spot: u32,
    target_spot: u32,
}

impl MazeGraph {
    pub fn new(maze: &Maze) -> Self {
        let padded = maze.numbers.framed(maze.numbers.area().expanded(MARGIN), 0);
        let stride = padded.cols();
        let steps = Direction::ALL.map(|way| (way.offset().row * stride + way.offset().col) as u32);
        let mut graph = Self { numbers: padded.values().to_vec(), stride, steps, start_spot: 0, target_spot: 0 };
        graph.start_spot = graph.spot(Maze::START);
        graph.target_spot = graph.spot(maze.target_cell());
        graph.set(graph.start_spot, maze.start);
        graph.set(graph.target_spot, maze.target);
        graph
    }

    /// Claims room for a graph of `maze` and this many sets of distances.
    pub fn claim<'a>(maze: &Maze, distances: usize, control: &'a Control) -> Result<Claim<'a>, Stopped> {
        let cells = maze.numbers.area().expanded(MARGIN).size();
        control.claim_for(4 * cells, (8 + 32 * distances) * cells)
    }

    /// One more than the highest state.
    pub fn size(&self) -> usize {
        4 * self.numbers.len()
    }

    #[inline]
    pub fn spot(&self, cell: Cell) -> u32 {
        ((cell.row + MARGIN) * self.stride + cell.col + MARGIN) as u32
    }

    #[inline]
    pub fn cell(&self, spot: u32) -> Cell {
        Cell::new(spot as i32 / self.stride - MARGIN, spot as i32 % self.stride - MARGIN)
    }

    /// `piece` must have made its first move.
    pub fn state(&self, [at, from]: Piece) -> u32 {
        4 * self.spot(at) + Direction::between(from, at).unwrap_or(Direction::Right) as u32
    }

    pub fn piece(&self, state: u32) -> Piece {
        [self.cell(state / 4), self.cell(self.spot_before(state))]
    }

    /// After the move out of S.
    pub fn first_state(&self) -> u32 {
        4 * (self.start_spot + 1) + Direction::Right as u32
    }

    pub fn winning_state(&self) -> u32 {
        4 * self.target_spot + Direction::Right as u32
    }

    #[inline]
    pub fn number(&self, spot: u32) -> u32 {
        self.numbers[spot as usize]
    }

    pub fn set(&mut self, spot: u32, number: u32) {
        self.numbers[spot as usize] = number;
    }

    #[inline]
    pub fn spot_before(&self, state: u32) -> u32 {
        (state / 4).wrapping_sub(self.steps[state as usize % 4])
    }

    /// The states that a step from `spot` would enter, whatever the numbers.
    #[inline]
    pub fn leaving(&self, spot: u32) -> [u32; 4] {
        std::array::from_fn(|way| 4 * spot.wrapping_add(self.steps[way]) + way as u32)
    }

    #[inline]
    pub fn each_next(&self, state: u32, mut visit: impl FnMut(u32)) {
        let sum = self.number(state / 4) + self.number(self.spot_before(state));
        for next in self.leaving(state / 4) {
            let number = self.number(next / 4);
            let turns_back = next % 4 == (state % 4) ^ 1;
            if !turns_back && number != 0 && sum.is_multiple_of(number) && next / 4 != self.start_spot {
                visit(next);
            }
        }
    }

    #[inline]
    pub fn each_earlier(&self, state: u32, mut visit: impl FnMut(u32)) {
        let spot = self.spot_before(state);
        if spot == self.start_spot {
            return;
        }
        for earlier in 4 * spot..4 * spot + 4 {
            let before = self.spot_before(earlier);
            let is_open = before != state / 4 && before != self.target_spot && self.number(before) != 0;
            if is_open && (self.number(before) + self.number(spot)).is_multiple_of(self.number(state / 4)) {
                visit(earlier);
            }
        }
    }

    /// The fewest moves from S to each state, and the states in that order.
    pub fn distances_from_start(&self, control: &Control) -> Result<(Vec<u32>, Vec<u32>), Stopped> {
        self.spread(self.first_state(), 1, control, |state, visit| self.each_next(state, visit))
    }

    /// The fewest moves from each state to T.
    pub fn distances_to_target(&self, control: &Control) -> Result<Vec<u32>, Stopped> {
        Ok(self.spread(self.winning_state(), 0, control, |state, visit| self.each_earlier(state, visit))?.0)
    }

    fn spread(
        &self,
        source: u32,
        moves_at_source: u32,
        control: &Control,
        each_neighbour: impl Fn(u32, &mut dyn FnMut(u32)),
    ) -> Result<(Vec<u32>, Vec<u32>), Stopped> {
        let mut moves = vec![UNREACHED; self.size()];
        moves[source as usize] = moves_at_source;
        let mut queue = vec![source];
        let mut done = 0;
        while let Some(&state) = queue.get(done) {
            let depth = moves[state as usize] + 1;
            each_neighbour(state, &mut |next| {
                if moves[next as usize] == UNREACHED {
                    moves[next as usize] = depth;
                    queue.push(next);
                }
            });
            done += 1;
            if done.is_multiple_of(1 << 16) {
                control.check()?;
            }
        }
        Ok((moves, queue))
    }
}

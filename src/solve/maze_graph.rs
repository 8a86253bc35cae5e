//! A maze as a flat graph, for work that needs every distance.

use super::{Claim, Control, Stopped, UNREACHED};
use crate::grid::{Cell, Direction};
use crate::puzzle::Piece;
use crate::puzzle::maze::Maze;
use crate::puzzle::{Move, Solution};

/// Room for S and T, and for a look beyond them.
const MARGIN: i32 = 2;

/// A cell's index on the maze with a margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot(u32);

impl Spot {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn entered(self, direction: Direction) -> MazeState {
        MazeState(4 * self.0 + direction as u32)
    }

    #[inline]
    pub fn states(self) -> [MazeState; 4] {
        Direction::ALL.map(|direction| self.entered(direction))
    }
}

/// A spot, and the direction of the move that entered it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MazeState(u32);

impl MazeState {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn spot(self) -> Spot {
        Spot(self.0 / 4)
    }

    #[inline]
    pub fn direction(self) -> Direction {
        Direction::ALL[self.index() % 4]
    }
}

#[derive(Clone)]
pub struct MazeGraph {
    /// Zero where there is no cell.
    numbers: Vec<u32>,
    stride: i32,
    steps: [u32; 4],
    start_spot: Spot,
    target_spot: Spot,
}

impl MazeGraph {
    pub fn new(maze: &Maze) -> Self {
        let padded = maze.numbers.framed(maze.numbers.area().expanded(MARGIN), 0);
        let stride = padded.cols();
        let steps = Direction::ALL.map(|way| (way.offset().row * stride + way.offset().col) as u32);
        let mut graph = Self {
            numbers: padded.values().to_vec(),
            stride,
            steps,
            start_spot: Spot(0),
            target_spot: Spot(0),
        };
        graph.start_spot = graph.spot(Maze::START);
        graph.target_spot = graph.spot(maze.target_cell());
        graph.set(graph.start_spot, maze.start);
        graph.set(graph.target_spot, maze.target);
        graph
    }

    /// Claims room for a graph of `maze` and this many sets of distances.
    pub fn claim<'a>(
        maze: &Maze,
        distances: usize,
        control: &'a Control,
    ) -> Result<Claim<'a>, Stopped> {
        let cells = maze.numbers.area().expanded(MARGIN).size();
        control.claim_for(4 * cells, (8 + 32 * distances) * cells)
    }

    /// One more than the highest state.
    pub fn size(&self) -> usize {
        4 * self.numbers.len()
    }

    pub fn states(&self) -> impl Iterator<Item = MazeState> {
        (0..self.size() as u32).map(MazeState)
    }

    #[inline]
    pub fn spot(&self, cell: Cell) -> Spot {
        Spot(((cell.row + MARGIN) * self.stride + cell.col + MARGIN) as u32)
    }

    #[inline]
    pub fn cell(&self, Spot(spot): Spot) -> Cell {
        Cell::new(spot as i32 / self.stride - MARGIN, spot as i32 % self.stride - MARGIN)
    }

    /// `piece` must have made its first move.
    pub fn state(&self, [at, from]: Piece) -> MazeState {
        self.spot(at).entered(Direction::between(from, at).unwrap_or(Direction::Right))
    }

    pub fn piece(&self, state: MazeState) -> Piece {
        [self.cell(state.spot()), self.cell(self.spot_before(state))]
    }

    /// After the move out of S.
    pub fn first_state(&self) -> MazeState {
        self.spot(Cell::ORIGIN).entered(Direction::Right)
    }

    pub fn winning_state(&self) -> MazeState {
        self.target_spot.entered(Direction::Right)
    }

    #[inline]
    pub fn number(&self, spot: Spot) -> u32 {
        self.numbers[spot.index()]
    }

    pub fn set(&mut self, spot: Spot, number: u32) {
        self.numbers[spot.index()] = number;
    }

    #[inline]
    pub fn spot_before(&self, state: MazeState) -> Spot {
        Spot(state.spot().0.wrapping_sub(self.steps[state.index() % 4]))
    }

    /// The states that a step from `spot` would enter, whatever the numbers.
    #[inline]
    pub fn leaving(&self, spot: Spot) -> [MazeState; 4] {
        Direction::ALL.map(|way| Spot(spot.0.wrapping_add(self.steps[way as usize])).entered(way))
    }

    /// The states on `spot` and on its neighbours.
    pub fn states_near(&self, spot: Spot) -> impl Iterator<Item = MazeState> {
        self.leaving(spot).map(MazeState::spot).into_iter().chain([spot]).flat_map(Spot::states)
    }

    #[inline]
    pub fn each_next(&self, state: MazeState, mut visit: impl FnMut(MazeState)) {
        let before = self.spot_before(state);
        let sum = self.number(state.spot()) + self.number(before);
        for next in self.leaving(state.spot()) {
            let number = self.number(next.spot());
            if next.spot() != before
                && number != 0
                && sum.is_multiple_of(number)
                && next.spot() != self.start_spot
            {
                visit(next);
            }
        }
    }

    #[inline]
    pub fn each_earlier(&self, state: MazeState, mut visit: impl FnMut(MazeState)) {
        let spot = self.spot_before(state);
        if spot == self.start_spot {
            return;
        }
        for earlier in spot.states() {
            let before = self.spot_before(earlier);
            let is_open =
                before != state.spot() && before != self.target_spot && self.number(before) != 0;
            if is_open
                && (self.number(before) + self.number(spot))
                    .is_multiple_of(self.number(state.spot()))
            {
                visit(earlier);
            }
        }
    }

    /// The moves from S to `state`, given the state `before` each on the way.
    pub fn way_to(
        &self,
        mut state: MazeState,
        before: impl Fn(MazeState) -> MazeState,
    ) -> Solution {
        let mut moves = vec![Move::Go(state.direction())];
        while state != self.first_state() {
            state = before(state);
            moves.push(Move::Go(state.direction()));
        }
        moves.reverse();
        Solution(moves)
    }

    /// The fewest moves from S to each state, and the states in that order.
    pub fn distances_from_start(
        &self,
        control: &Control,
    ) -> Result<(Vec<u32>, Vec<MazeState>), Stopped> {
        self.spread(self.first_state(), 1, control, |state, visit| self.each_next(state, visit))
    }

    /// The fewest moves from each state to T.
    pub fn distances_to_target(&self, control: &Control) -> Result<Vec<u32>, Stopped> {
        Ok(self
            .spread(self.winning_state(), 0, control, |state, visit| {
                self.each_earlier(state, visit)
            })?
            .0)
    }

    fn spread(
        &self,
        source: MazeState,
        moves_at_source: u32,
        control: &Control,
        each_neighbour: impl Fn(MazeState, &mut dyn FnMut(MazeState)),
    ) -> Result<(Vec<u32>, Vec<MazeState>), Stopped> {
        let mut moves = vec![UNREACHED; self.size()];
        moves[source.index()] = moves_at_source;
        let mut queue = vec![source];
        let mut done = 0;
        while let Some(&state) = queue.get(done) {
            let depth = moves[state.index()] + 1;
            each_neighbour(state, &mut |next| {
                if moves[next.index()] == UNREACHED {
                    moves[next.index()] = depth;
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

//! The answer of a maze after one number is changed, from its distances to S and to T and a search
//! of the part that the change can affect.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::Cell;
use crate::insight::MazeSurvey;
use crate::puzzle::maze::Maze;
use crate::solve::{Answer, Claim, Control, MazeGraph, MazeState, Spot, Stopped, UNREACHED};

pub struct MazeDetours<'a> {
    graph: MazeGraph,
    from_start: Vec<u32>,
    /// The states that can be reached, nearest first.
    reached: Vec<MazeState>,
    to_target: Vec<u32>,
    /// The spots of one shortest solution.
    on_path: Vec<bool>,
    /// The moves from S in the search at hand, for the states in `touched`.
    moves: Vec<u32>,
    touched: Vec<MazeState>,
    /// Lowest estimate first, and then the state furthest along.
    frontier: BinaryHeap<(Reverse<u32>, u32, MazeState)>,
    _tables: Claim<'a>,
}

/// The cell that has been changed.
#[derive(Clone, Copy)]
struct NewNumber {
    cell: Cell,
    spot: Spot,
    /// No way from the cell to T is shorter.
    exit: u32,
    /// Only a solution that is shorter than this is of interest.
    bound: u32,
}

impl<'a> MazeDetours<'a> {
    pub fn new(maze: &Maze, control: &'a Control) -> Result<Self, Stopped> {
        let MazeSurvey { graph, from_start, reached, to_target, _tables } =
            MazeSurvey::of(maze, control)?;
        let mut on_path = vec![false; graph.size() / 4];
        let mut state = graph.first_state();
        while !matches!(to_target[state.index()], 0 | UNREACHED) {
            on_path[state.spot().index()] = true;
            let remaining = to_target[state.index()];
            graph.each_next(state, |next| {
                if to_target[next.index()] < remaining {
                    state = next;
                }
            });
        }
        let moves = vec![UNREACHED; graph.size()];
        let (touched, frontier) = Default::default();
        Ok(Self {
            graph,
            from_start,
            reached,
            to_target,
            on_path,
            moves,
            touched,
            frontier,
            _tables,
        })
    }

    pub fn answer_with(&mut self, cell: Cell, number: u32) -> Answer {
        let spot = self.graph.spot(cell);
        let old = self.graph.number(spot);
        let mut moves = self.from_start[self.graph.winning_state().index()];
        if number != old {
            self.graph.set(spot, number);
            // A solution that never touches the cell still stands.
            let bound = if self.on_path[spot.index()] { UNREACHED } else { moves };
            moves = self.search(NewNumber { cell, spot, exit: self.shortest_exit(spot), bound });
            self.graph.set(spot, old);
            self.frontier.clear();
            for state in self.touched.drain(..) {
                self.moves[state.index()] = UNREACHED;
            }
        }
        if moves == UNREACHED { Answer::Impossible } else { Answer::Moves(moves) }
    }

    /// Two moves after leaving the cell for the last time, the old distances are a lower bound again.
    fn shortest_exit(&self, spot: Spot) -> u32 {
        let mut exit = UNREACHED;
        for state in self.graph.leaving(spot) {
            if state == self.graph.winning_state() {
                return 1;
            }
            if self.graph.number(state.spot()) != 0 {
                self.graph.each_next(state, |next| {
                    exit = exit.min(self.to_target[next.index()].saturating_add(2))
                });
            }
        }
        exit
    }

    /// The least of `distances` over the states on `spot` and on its neighbours.
    fn nearest(&self, distances: &[u32], spot: Spot) -> u32 {
        self.graph
            .states_near(spot)
            .map(|state| distances[state.index()])
            .min()
            .unwrap_or(UNREACHED)
    }

    /// Distances from S are right until a path first comes beside the cell, and distances to T once it is
    /// nearer to T than any state there. An A* search bridges the stretch between.
    fn search(&mut self, change: NewNumber) -> u32 {
        let first = self.nearest(&self.from_start, change.spot);
        if first.saturating_add(change.exit) >= change.bound && !self.on_path[change.spot.index()] {
            return change.bound;
        }
        let last = self.nearest(&self.to_target, change.spot);
        let layer_begins =
            self.reached.partition_point(|&state| self.from_start[state.index()] < first);
        for index in layer_begins..self.reached.len() {
            let state = self.reached[index];
            if self.from_start[state.index()] > first {
                break;
            }
            self.offer(state, first, change);
        }
        while let Some((Reverse(estimate), moves, state)) = self.frontier.pop() {
            let remaining = self.to_target[state.index()];
            if state == self.graph.winning_state()
                || remaining < last && moves + remaining == estimate
            {
                return estimate;
            }
            if moves > self.moves[state.index()] {
                continue;
            }
            let mut onward = [None; 4];
            self.graph.each_next(state, |next| onward[next.direction() as usize] = Some(next));
            for next in onward.into_iter().flatten() {
                if self.from_start[next.index()] >= first {
                    self.offer(next, moves + 1, change);
                }
            }
        }
        change.bound
    }

    fn offer(&mut self, state: MazeState, moves: u32, change: NewNumber) {
        let remaining = if state.spot() == change.spot {
            change.exit
        } else if self.graph.spot_before(state) == change.spot {
            if change.exit == UNREACHED { UNREACHED } else { change.exit - 1 }
        } else {
            let to_cell = self.graph.cell(state.spot()).distance(change.cell) as u32;
            self.to_target[state.index()].min(change.exit.saturating_add(to_cell))
        };
        let estimate = moves.saturating_add(remaining);
        if estimate < change.bound && moves < self.moves[state.index()] {
            self.moves[state.index()] = moves;
            self.touched.push(state);
            self.frontier.push((Reverse(estimate), moves, state));
        }
    }
}

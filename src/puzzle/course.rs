//! A route as it is meant to go, whether or not the board allows it yet.

use super::bloxorz::Stage;
use super::{Board, Move, Piece, Rules, Solution};
use crate::grid::Direction;

/// One move of a [`Course`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stride {
    /// With the cube that moves active.
    pub from: Piece,
    pub direction: Direction,
    pub is_legal: bool,
    /// It moves a bridge.
    pub flips: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    pub strides: Vec<Stride>,
    pub end: Piece,
    pub ends_on_the_goal: bool,
}

impl Course {
    /// `None` if the board has no start. It may lack anything else.
    pub fn of(board: &Board, moves: &Solution) -> Option<Self> {
        match board {
            Board::Bloxorz(terrain) => Some(Self::under(&Stage::unfinished(terrain)?, moves)),
            Board::Maze(maze) => Some(Self::under(maze, moves)),
        }
    }

    pub fn under<R: Rules>(rules: &R, moves: &Solution) -> Self {
        let (steps, end) = walk(rules, rules.start(), moves);
        let stride = |(state, direction): (R::State, Direction)| Stride {
            from: rules.piece(&state),
            direction,
            is_legal: !rules.is_won(&state) && rules.step(&state, direction).is_some(),
            flips: rules.flipped_since(&rules.forced(&state, direction), &state).is_some(),
        };
        let strides = steps.into_iter().map(stride).collect();
        Self { strides, end: rules.piece(&end), ends_on_the_goal: rules.is_won(&end) }
    }

    /// The moves that can't be made, counted from 0.
    pub fn faults(&self) -> impl Iterator<Item = (usize, Stride)> {
        self.strides.iter().copied().enumerate().filter(|(_, stride)| !stride.is_legal)
    }
}

/// Each move with the state before it, and the state after the last. A swap with no cubes does nothing.
pub fn walk<R: Rules>(
    rules: &R,
    mut state: R::State,
    moves: &Solution,
) -> (Vec<(R::State, Direction)>, R::State) {
    let mut steps = Vec::with_capacity(moves.0.len());
    for &step in &moves.0 {
        match step {
            Move::Swap => state = rules.swapped(&state).unwrap_or(state),
            Move::Go(direction) => {
                let next = rules.forced(&state, direction);
                steps.push((state, direction));
                state = next;
            }
        }
    }
    (steps, state)
}

impl Stride {
    /// Why it isn't legal.
    pub fn fault(self, board: &Board) -> String {
        match board {
            Board::Bloxorz(terrain) => terrain.mishap(self.from, self.direction).into(),
            Board::Maze(maze) if maze.is_won(&self.from) => "the path has already reached T".into(),
            Board::Maze(maze) => maze.explain(self.from, self.from[0].step(self.direction)),
        }
    }
}

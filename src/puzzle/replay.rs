//! The one interpreter of moves. It plays them out, and records what is to be seen after each.

use std::sync::Arc;

use super::bloxorz::{Block, Stage, Terrain, Tile};
use super::{Board, Flaw, Move, Piece, Rules, Solution, with_rules};
use crate::grid::{Cell, Direction};

/// What is to be seen between two moves.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// With any swap that follows already made, so the active cube is the next to move.
    pub piece: Piece,
    /// The move that led here. The first frame has none.
    pub direction: Option<Direction>,
    /// The cubes were swapped after that move.
    is_swapped: bool,
    /// The bridges that aren't as they started, sorted.
    flipped: Arc<Vec<Cell>>,
}

impl Frame {
    pub fn flipped(&self) -> &[Cell] {
        &self.flipped
    }

    /// The tile as it is at this moment.
    pub fn tile(&self, terrain: &Terrain, cell: Cell) -> Tile {
        let tile = terrain.tile(cell);
        if tile.is_bridge() && self.is_flipped(cell) { tile.flipped() } else { tile }
    }

    pub fn is_flipped(&self, bridge: Cell) -> bool {
        self.flipped.binary_search(&bridge).is_ok()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    /// The moves ran out first.
    Unfinished,
    /// This move, made from the last frame, is illegal or fatal, or comes after the win.
    Failed(Move),
}

/// One move, from where it is made. The cube that moves is active.
pub type Stride = (Piece, Direction);

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// The start, and one frame for each move that was made.
    pub frames: Vec<Frame>,
    pub ending: Ending,
    /// What was forced though it isn't legal, each with the count of moves before it.
    pub faults: Vec<(usize, Move)>,
}

impl Replay {
    /// It stops at a move that fails.
    pub fn new(board: &Board, moves: &Solution) -> Result<Self, Flaw> {
        with_rules!(board, |rules| Self::play(rules, moves))
    }

    /// A route as it is meant to go, whether or not the board allows it yet. `None` if the board has no start.
    pub fn forced(board: &Board, moves: &Solution) -> Option<Self> {
        match board {
            Board::Bloxorz(terrain) => {
                Some(Self::forced_under(&Stage::unfinished(terrain)?, moves))
            }
            Board::Maze(maze) => Some(Self::forced_under(maze, moves)),
        }
    }

    pub fn play<R: Rules>(rules: &R, moves: &Solution) -> Self {
        Self::run(rules, rules.start(), moves, false)
    }

    pub fn forced_under<R: Rules>(rules: &R, moves: &Solution) -> Self {
        Self::run(rules, rules.start(), moves, true)
    }

    /// `state` must have the bridges as they start.
    pub fn run<R: Rules>(rules: &R, mut state: R::State, moves: &Solution, forces: bool) -> Self {
        let mut frames = Vec::with_capacity(moves.0.len() + 1);
        frames.push(Frame {
            piece: rules.piece(&state),
            direction: None,
            is_swapped: false,
            flipped: Arc::default(),
        });
        let mut replay = Self { frames, ending: Ending::Unfinished, faults: Vec::new() };
        for &step in &moves.0 {
            if !replay.advance(rules, &mut state, step, forces) {
                break;
            }
        }
        replay
    }

    pub fn strides(&self) -> impl Iterator<Item = Stride> {
        self.frames.windows(2).filter_map(|pair| Some((pair[0].piece, pair[1].direction?)))
    }

    /// Why `step` isn't legal after so many moves.
    pub fn explain(&self, made: usize, step: Move, board: &Board) -> String {
        let frame = &self.frames[made];
        match (board, step) {
            _ if board.is_won_at(frame.piece) => "the level is already won".into(),
            (_, Move::Swap) => "there are no cubes to swap".into(),
            (Board::Maze(maze), Move::Go(direction)) => {
                maze.explain(frame.piece, frame.piece[0].step(direction))
            }
            (Board::Bloxorz(terrain), Move::Go(direction)) => {
                let landing = Block(frame.piece).moved(direction);
                let tiles = landing.0.map(|cell| frame.tile(terrain, cell));
                match tiles.into_iter().find(|tile| !tile.carries(landing.load())) {
                    Some(Tile::Hole) => "there is a hole".into(),
                    Some(Tile::Fragile) => "a fragile tile breaks under the standing block".into(),
                    Some(_) => "a bridge is retracted".into(),
                    None => "a bridge goes from under the block".into(),
                }
            }
        }
    }

    /// Each move that was made, with the state before it. In that, the cube that moves is active.
    pub fn steps<R: Rules>(&self, rules: &R) -> impl Iterator<Item = (R::State, Direction)> {
        self.frames
            .windows(2)
            .filter_map(|pair| Some((rules.state_in(&pair[0]), pair[1].direction?)))
    }

    /// Makes one more move on the board that the others were made on.
    pub fn push(&mut self, board: &Board, step: Move) {
        _ = with_rules!(board, |rules| self.push_under(rules, step));
    }

    /// As [`Self::push`], for a caller that has the board's rules in hand.
    pub fn push_under(&mut self, rules: &impl Rules, step: Move) {
        self.advance(rules, &mut rules.state_in(self.last()), step, false);
    }

    /// Likewise, whether or not it is legal.
    pub fn force(&mut self, rules: &impl Rules, step: Move) {
        self.advance(rules, &mut rules.state_in(self.last()), step, true);
    }

    /// Takes back the move that failed, or else the last that was made.
    pub fn take_back(&mut self) {
        if !matches!(self.ending, Ending::Failed(_)) && self.moves() > 0 {
            self.frames.pop();
        }
        self.ending = Ending::Unfinished;
    }

    /// Gives false if the move fails and isn't forced.
    fn advance<R: Rules>(
        &mut self,
        rules: &R,
        state: &mut R::State,
        step: Move,
        forces: bool,
    ) -> bool {
        let mut next = match step {
            _ if rules.is_won(state) => None,
            Move::Go(direction) => rules.step(state, direction),
            Move::Swap => rules.swapped(state),
        };
        if next.is_none() && forces {
            self.faults.push((self.moves(), step));
            let Move::Go(direction) = step else { return true };
            next = Some(rules.forced(state, direction));
        }
        let Some(next) = next else {
            self.ending = Ending::Failed(step);
            return false;
        };
        let mut frame = Frame { piece: rules.piece(&next), ..self.last().clone() };
        if let Some(flipped) = rules.flipped_since(&next, state) {
            frame.flipped = Arc::new(flipped);
        }
        match step {
            Move::Go(direction) => {
                frame.direction = Some(direction);
                frame.is_swapped = false;
            }
            Move::Swap => {
                frame.is_swapped = !frame.is_swapped;
                self.frames.pop();
            }
        }
        self.frames.push(frame);
        self.ending = if rules.is_won(&next) { Ending::Won } else { Ending::Unfinished };
        *state = next;
        true
    }

    /// The moves that were made, which leaves out one that failed.
    pub fn spelling(&self) -> Solution {
        let mut moves = Vec::new();
        for frame in &self.frames {
            moves.extend(frame.direction.map(Move::Go));
            if frame.is_swapped {
                moves.push(Move::Swap);
            }
        }
        Solution(moves)
    }

    pub fn moves(&self) -> usize {
        self.frames.len() - 1
    }

    pub fn last(&self) -> &Frame {
        &self.frames[self.moves()]
    }
}

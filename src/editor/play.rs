//! Playing a level. Input waits in a queue while a move is animated, so none is dropped.

use std::collections::VecDeque;
use std::sync::Arc;

use super::task::{Derived, Runner, Status};
use crate::grid::{Cell, Direction};
use crate::puzzle::bloxorz::Block;
use crate::puzzle::{Board, Ending, Flaw, Frame, Move, Replay, Solution};
use crate::solve::{Solver, Verdict};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlayInput {
    Move(Move),
    /// Step to this cell of a maze, if it is a neighbour.
    StepTo(Cell),
    Undo,
    Restart,
    Hint,
    /// Start or stop playing the solution back.
    Watch,
}

/// A move that is being animated.
pub struct Motion {
    pub from: Frame,
    pub direction: Direction,
    /// The move takes it from 0 to 1, and a fall, a split or a win from there to 2.
    pub progress: f32,
    end: f32,
}

pub struct Play {
    board: Arc<Board>,
    moves: Solution,
    replay: Replay,
    queue: VecDeque<PlayInput>,
    /// What is left of the solution that is being played back.
    script: VecDeque<Move>,
    /// Playback is wanted, and waits for the search from here.
    wants_script: bool,
    outlook: Derived<Solution, Verdict>,
    pub motion: Option<Motion>,
    pub shows_hint: bool,
    /// Why the last step in a maze was refused.
    pub refusal: Option<String>,
}

const MOVES_A_SECOND: f32 = 6.0;

impl Play {
    pub(super) fn new(board: &Arc<Board>) -> Result<Self, Flaw> {
        Ok(Self {
            board: board.clone(),
            moves: Solution::default(),
            replay: Replay::new(board, &Solution::default())?,
            queue: VecDeque::new(),
            script: VecDeque::new(),
            wants_script: false,
            outlook: Derived::default(),
            motion: None,
            shows_hint: false,
            refusal: None,
        })
    }

    pub(super) fn is_on(&self, board: &Arc<Board>) -> bool {
        Arc::ptr_eq(&self.board, board)
    }

    pub fn moves(&self) -> &Solution {
        &self.moves
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn is_watching(&self) -> bool {
        self.wants_script || !self.script.is_empty()
    }

    pub fn is_busy(&self) -> bool {
        self.motion.is_some() || !self.queue.is_empty() || !self.script.is_empty()
    }

    /// The shortest way on from the current position.
    pub fn outlook(&self) -> Status<'_, Verdict> {
        self.outlook.status(&self.moves)
    }

    /// The next move of that way, and whether the cubes must be swapped first.
    pub fn hint(&self) -> Option<(Direction, bool)> {
        let solution = self.outlook().ready()?.solution().filter(|_| self.shows_hint)?;
        Some((solution.directions().next()?, solution.0.first() == Some(&Move::Swap)))
    }

    pub fn send(&mut self, input: PlayInput) {
        let stops_watching = self.is_watching();
        self.script.clear();
        self.wants_script = false;
        if !(stops_watching && input == PlayInput::Watch) {
            self.queue.push_back(input);
        }
    }

    /// Lets `seconds` pass. `speed` scales playback of the solution.
    pub fn tick(&mut self, seconds: f32, speed: f32) {
        // A backlog hurries the animation, so that the block keeps up with quick hands.
        let pace = if self.script.is_empty() { 1.0 + self.queue.len() as f32 } else { 0.5 * speed };
        if let Some(motion) = &mut self.motion {
            motion.progress += seconds * MOVES_A_SECOND * pace * if motion.progress < 1.0 { 1.0 } else { 0.4 };
        }
        self.motion.take_if(|motion| motion.progress >= motion.end);
        while self.motion.is_none()
            && let Some(input) = self.queue.pop_front().or_else(|| self.script.pop_front().map(PlayInput::Move))
        {
            self.take(input);
        }
    }

    pub(super) fn refresh(&mut self, runner: &Runner) {
        if self.replay.ending != Ending::Unfinished || !self.script.is_empty() {
            return self.outlook.clear();
        }
        self.outlook.follow(self.moves.clone(), || {
            let (board, moves) = (self.board.clone(), self.moves.clone());
            runner.run(move |control| Solver::default().solve_after(&board, &moves, control))
        });
        if self.wants_script
            && let Some(verdict) = self.outlook().ready()
        {
            match verdict.solution().cloned() {
                Some(solution) => (self.script, self.wants_script) = (solution.0.into(), false),
                // From a dead end, show the way from the start instead.
                None if !self.moves.0.is_empty() => self.set_moves(Solution::default()),
                None => self.wants_script = false,
            }
        }
    }

    fn take(&mut self, input: PlayInput) {
        (self.refusal, self.shows_hint) = (None, input == PlayInput::Hint);
        match input {
            PlayInput::Move(step) => self.make(step),
            PlayInput::StepTo(cell) => {
                if let Some(direction) = Direction::between(self.replay.last().piece[0], cell) {
                    self.make(Move::Go(direction));
                }
            }
            PlayInput::Undo => {
                let last_move = self.moves.0.iter().rposition(|&step| step != Move::Swap);
                self.set_moves(Solution(self.moves.0[..last_move.unwrap_or(0)].to_vec()));
            }
            PlayInput::Restart => self.set_moves(Solution::default()),
            PlayInput::Hint => {}
            PlayInput::Watch => {
                if self.replay.ending != Ending::Unfinished {
                    self.set_moves(Solution::default());
                }
                self.wants_script = true;
            }
        }
    }

    fn make(&mut self, step: Move) {
        let (from, before) = (self.replay.last().clone(), self.moves.clone());
        if self.replay.ending != Ending::Unfinished {
            return;
        }
        let mut moves = before.clone();
        if moves.0.pop_if(|last| step == Move::Swap && *last == Move::Swap).is_none() {
            moves.0.push(step);
        }
        self.set_moves(moves);
        match (step, self.replay.ending, self.board.maze()) {
            (Move::Swap, Ending::Failed(_), _) => self.set_moves(before),
            (Move::Swap, ..) => {}
            (Move::Go(direction), Ending::Failed(_), Some(maze)) => {
                let next = from.piece[0].step(direction);
                let is_open = maze.exits(from.piece).any(|exit| exit == next);
                self.refusal =
                    Some(if is_open { maze.explain(from.piece, next) } else { "You can't go that way".into() });
                self.set_moves(before);
            }
            (Move::Go(direction), ending, maze) => {
                let only_rolled =
                    ending == Ending::Unfinished && self.replay.last().piece == Block(from.piece).moved(direction).0;
                let end = if only_rolled || maze.is_some() { 1.0 } else { 2.0 };
                self.motion = Some(Motion { from, direction, progress: 0.0, end });
            }
        }
    }

    fn set_moves(&mut self, moves: Solution) {
        if let Ok(replay) = Replay::new(&self.board, &moves) {
            (self.moves, self.replay) = (moves, replay);
        }
    }
}

//! Playing a level. Input waits in a queue while a move is animated, so none is dropped.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::editor::jobs::{Derived, Jobs, Priority, Status};
use crate::grid::{Cell, Direction};
use crate::puzzle::bloxorz::Block;
use crate::puzzle::{Board, Ending, Flaw, Frame, Move, Replay, Rules, Solution, Stride};
use crate::solve::{Solver, Verdict};
use crate::words::sentence;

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
    replay: Replay,
    /// The attempts that were restarted, for Undo to go back into, each with whether it was helped.
    restarted: Vec<(Replay, bool)>,
    queue: VecDeque<PlayInput>,
    /// What is left of what is being played back.
    script: VecDeque<PlayInput>,
    /// Some of the moves weren't the player's own.
    was_helped: bool,
    /// Playback is wanted, and waits for the search from here.
    wants_script: bool,
    way_on: Derived<Frame, Verdict>,
    motion: Option<Motion>,
    /// Seconds since the game began, and since a move last came down. They time the scenery.
    pub age: f32,
    pub since_landing: f32,
    shows_hint: bool,
    refused_step: Option<Direction>,
}

const MOVES_A_SECOND: f32 = 6.0;
/// The scenery is still after this many seconds.
const SETTLING: f32 = 1.2;

impl Play {
    pub(in crate::editor) fn new(board: &Arc<Board>) -> Result<Self, Flaw> {
        Ok(Self {
            board: board.clone(),
            replay: Replay::new(board, &Solution::default())?,
            restarted: Vec::new(),
            queue: VecDeque::new(),
            script: VecDeque::new(),
            was_helped: false,
            wants_script: false,
            way_on: Derived::default(),
            motion: None,
            age: 0.0,
            since_landing: f32::INFINITY,
            shows_hint: false,
            refused_step: None,
        })
    }

    /// Recording a level's needs doesn't make it another game.
    pub(super) fn is_on(&self, board: &Arc<Board>) -> bool {
        if Arc::ptr_eq(&self.board, board) {
            return true;
        }
        let (Some(old), Some(new)) = (self.board.terrain(), board.terrain()) else { return false };
        (&old.wiring.switches, &old.wiring.splits, old.rules)
            == (&new.wiring.switches, &new.wiring.splits, new.rules)
            && old.wiring.needs != new.wiring.needs
            && old.tiles == new.tiles
    }

    /// The count of moves, once the player's own have won.
    pub fn score(&self) -> Option<usize> {
        (self.replay.ending == Ending::Won && !self.was_helped).then_some(self.replay.moves())
    }

    /// Why the block fell, if it has.
    pub fn mishap(&self) -> Option<String> {
        let Ending::Failed(step) = self.replay.ending else { return None };
        Some(format!("It fell: {}", self.replay.explain(self.replay.moves(), step, &self.board)))
    }

    /// A fatal move counts.
    pub fn moves_made(&self) -> usize {
        self.replay.moves() + usize::from(matches!(self.replay.ending, Ending::Failed(_)))
    }

    pub fn motion(&self) -> Option<&Motion> {
        self.motion.as_ref()
    }

    /// Why the last step in a maze was refused.
    pub fn refusal(&self) -> Option<String> {
        let piece = self.replay.last().piece;
        Some(sentence(self.board.maze()?.explain(piece, piece[0].step(self.refused_step?))))
    }

    pub fn refused_step(&self) -> Option<Direction> {
        self.refused_step
    }

    /// Whether a maze allows no step from here.
    pub fn is_stuck(&self) -> bool {
        let Some(maze) = self.board.maze().filter(|_| self.replay.ending == Ending::Unfinished)
        else {
            return false;
        };
        Direction::ALL
            .into_iter()
            .all(|direction| maze.step(&self.replay.last().piece, direction).is_none())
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

    pub fn is_settling(&self) -> bool {
        self.board.is_bloxorz() && self.age.min(self.since_landing) < SETTLING
    }

    /// The shortest way on from the current position.
    pub fn way_on(&self) -> Status<'_, Verdict> {
        self.way_on.status(self.replay.last())
    }

    pub fn wants_hint(&self) -> bool {
        self.shows_hint
    }

    /// The next move of that way. The cubes may have to be swapped for it.
    pub fn hint(&self) -> Option<Stride> {
        let solution = self.way_on().ready().filter(|_| self.shows_hint)?.solution()?;
        let mut piece = self.replay.last().piece;
        if solution.0.first() == Some(&Move::Swap) {
            piece.reverse();
        }
        Some((piece, solution.directions().next()?))
    }

    pub(in crate::editor) fn send(&mut self, input: PlayInput) {
        let stops_watching = self.is_watching();
        self.script.clear();
        self.wants_script = false;
        if !(stops_watching && input == PlayInput::Watch) {
            self.queue.push_back(input);
        }
    }

    /// Plays `script` back.
    pub(in crate::editor) fn perform(&mut self, script: VecDeque<PlayInput>) {
        self.script = script;
        self.was_helped = true;
    }

    /// Begins after `moves`.
    pub(in crate::editor) fn skip(&mut self, moves: &Solution) {
        if let Ok(replay) = Replay::new(&self.board, moves) {
            self.was_helped = replay.moves() > 0;
            self.replay = replay;
        }
    }

    /// Lets `seconds` pass. `speed` scales playback of the solution.
    pub(in crate::editor) fn tick(&mut self, seconds: f32, speed: f32) {
        // A backlog hurries the animation, so that the block keeps up with quick hands.
        let pace = if self.script.is_empty() { 1.0 + self.queue.len() as f32 } else { 0.5 * speed };
        self.age += seconds;
        self.since_landing += seconds;
        if let Some(motion) = &mut self.motion {
            let is_rolling = motion.progress < 1.0;
            motion.progress += seconds * MOVES_A_SECOND * pace * if is_rolling { 1.0 } else { 0.4 };
            if is_rolling && motion.progress >= 1.0 {
                self.since_landing = 0.0;
            }
        }
        // No key waits for the end of a fall.
        self.motion.take_if(|motion| {
            motion.progress >= if self.queue.is_empty() { motion.end } else { 1.0 }
        });
        while self.motion.is_none()
            && let Some(input) = self.queue.pop_front().or_else(|| self.script.pop_front())
        {
            self.take(input);
        }
    }

    /// Hints and playback follow `pin`, for as long as the player does and it is a shortest way.
    pub(in crate::editor) fn refresh(&mut self, pin: Option<&Solution>, jobs: &Jobs) {
        if self.replay.ending != Ending::Unfinished || !self.script.is_empty() {
            return self.way_on.clear();
        }
        self.way_on.follow(self.replay.last().clone(), || {
            let (board, frame, made) =
                (self.board.clone(), self.replay.last().clone(), self.replay.spelling());
            let pin = pin.cloned();
            jobs.run(Priority::Asked, move |control| {
                let verdict = Solver::default().solve_after(&board, &frame, control);
                if let (Some(shortest), Some(pin)) = (verdict.solution(), pin)
                    && let Some(rest) =
                        pin.0.strip_prefix(made.steps()).map(|rest| Solution(rest.into()))
                    && rest.moves() == shortest.moves()
                    && board.is_won_by(&pin)
                {
                    return Verdict::Solvable(rest);
                }
                verdict
            })
        });
        if self.wants_script
            && let Some(verdict) = self.way_on().ready()
        {
            match verdict.solution().cloned() {
                Some(solution) => {
                    self.perform(solution.0.into_iter().map(PlayInput::Move).collect());
                    self.wants_script = false;
                }
                // From a dead end, show the way from the start instead.
                None if self.moves_made() > 0 => self.restart(),
                None => self.wants_script = false,
            }
        }
    }

    fn take(&mut self, input: PlayInput) {
        self.refused_step = None;
        if matches!(input, PlayInput::Undo | PlayInput::Restart) {
            self.since_landing = f32::INFINITY;
        }
        self.shows_hint = input == PlayInput::Hint;
        match input {
            PlayInput::Move(_) | PlayInput::StepTo(_)
                if self.replay.ending != Ending::Unfinished => {}
            PlayInput::Move(Move::Go(direction)) => self.go(direction),
            PlayInput::Move(Move::Swap) => self.swap(),
            PlayInput::StepTo(cell) => {
                if self.board.is_maze()
                    && let Some(direction) = Direction::between(self.replay.last().piece[0], cell)
                {
                    self.go(direction);
                }
            }
            PlayInput::Undo if self.moves_made() > 0 => self.replay.take_back(),
            PlayInput::Undo => {
                if let Some(attempt) = self.restarted.pop() {
                    (self.replay, self.was_helped) = attempt;
                }
            }
            PlayInput::Restart => self.restart(),
            PlayInput::Hint => {}
            PlayInput::Watch => {
                if self.replay.ending != Ending::Unfinished {
                    self.restart();
                }
                self.wants_script = true;
            }
        }
    }

    fn go(&mut self, direction: Direction) {
        let from = self.replay.last().clone();
        self.replay.push(&self.board, Move::Go(direction));
        let falls_splits_or_wins = match (&*self.board, self.replay.ending) {
            (Board::Maze(_), Ending::Failed(_)) => {
                self.refused_step = Some(direction);
                return self.replay.take_back();
            }
            (Board::Maze(_), _) => false,
            (Board::Bloxorz(_), Ending::Unfinished) => {
                self.replay.last().piece != Block(from.piece).moved(direction).0
            }
            (Board::Bloxorz(_), _) => true,
        };
        self.motion = Some(Motion {
            from,
            direction,
            progress: 0.0,
            end: if falls_splits_or_wins { 2.0 } else { 1.0 },
        });
    }

    fn swap(&mut self) {
        self.replay.push(&self.board, Move::Swap);
        if self.replay.ending != Ending::Unfinished {
            self.replay.take_back();
        }
    }

    fn restart(&mut self) {
        if self.moves_made() > 0 {
            self.restarted.push((self.replay.clone(), self.was_helped));
        }
        while self.moves_made() > 0 {
            self.replay.take_back();
        }
        self.was_helped = false;
    }
}

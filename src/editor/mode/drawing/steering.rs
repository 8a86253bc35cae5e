//! What a key or the pointer does to the moves of a route.

use crate::grid::{Cell, Direction};
use crate::puzzle::bloxorz::{Block, Stage, Terrain};
use crate::puzzle::{Board, Ending, Move, Piece, Replay, Rules, Solution};

#[derive(Clone, Copy)]
pub enum Steer {
    By(Move),
    Back,
    To(Cell),
}

/// The route afterwards. A step that a maze has no cell for does nothing, and nor does a swap with no cubes.
pub fn steer(steer: Steer, mut replay: Replay, board: &Board) -> Solution {
    match board {
        Board::Maze(maze) => steer_under(maze, steer, &mut replay, board),
        Board::Bloxorz(terrain) => {
            if let Some(stage) = Stage::unfinished(terrain) {
                steer_under(&stage, steer, &mut replay, board);
            }
        }
    }
    replay.spelling()
}

fn steer_under(rules: &impl Rules, steer: Steer, replay: &mut Replay, board: &Board) {
    const MOST_AT_ONCE: usize = 200;
    match steer {
        Steer::By(Move::Go(direction)) => _ = go(rules, direction, replay, board),
        Steer::By(Move::Swap) => replay.force(rules, Move::Swap),
        Steer::Back => replay.take_back(),
        Steer::To(cell) => {
            let [first, second] = under(replay.last().piece, board);
            let nearest =
                if first.distance(cell) <= second.distance(cell) { first } else { second };
            for next in nearest.line_to(cell).into_iter().skip(1).take(MOST_AT_ONCE) {
                if let Some(direction) = heading(replay.last().piece, next, board)
                    && !go(rules, direction, replay, board)
                {
                    return;
                }
            }
        }
    }
}

/// How many moves are left if a press on `cell` goes back along the route. It doesn't if it is the next move.
pub fn moves_until(cell: Cell, replay: &Replay, board: &Board) -> Option<usize> {
    let made = replay.frames.iter().rposition(|frame| under(frame.piece, board).contains(&cell))?;
    let is_ahead =
        replay.ending != Ending::Won && heading(replay.last().piece, cell, board).is_some();
    (made < replay.moves() && (made == 0 || !is_ahead)).then_some(made)
}

/// The move that would take the last one back. Rolling off a switch the way that the block came is a move like any
/// other, as is any move after a split.
pub fn way_back(replay: &Replay, board: &Board) -> Option<Direction> {
    let [.., before, now] = &replay.frames[..] else { return None };
    let back = now.direction?.opposite();
    let comes_back = board.is_maze() || Block(now.piece).moved(back).0 == before.piece;
    let is_pressed =
        |terrain: &Terrain, cell| terrain.tile(cell).is_pressed_by(Block(now.piece).load());
    let presses = |terrain: &Terrain| {
        under(now.piece, board).into_iter().any(|cell| is_pressed(terrain, cell))
    };
    (comes_back && !board.terrain().is_some_and(presses)).then_some(back)
}

/// Gives false if a maze has no such step.
fn go(rules: &impl Rules, direction: Direction, replay: &mut Replay, board: &Board) -> bool {
    let piece = replay.last().piece;
    if way_back(replay, board) == Some(direction) {
        replay.take_back();
    } else if board.maze().is_none_or(|maze| maze.has_exit(piece, piece[0].step(direction))) {
        replay.force(rules, Move::Go(direction));
    } else {
        return false;
    }
    true
}

/// The cells under what moves next.
fn under(piece: Piece, board: &Board) -> Piece {
    if board.is_maze() || Block(piece).is_split() { [piece[0]; 2] } else { piece }
}

/// The move from `piece` that comes down on `cell`.
fn heading(piece: Piece, cell: Cell, board: &Board) -> Option<Direction> {
    let halves = under(piece, board);
    if halves.contains(&cell) {
        return None;
    }
    halves.into_iter().find_map(|half| Direction::between(half, cell))
}

//! What a key or the pointer does to the moves of a route.

use crate::grid::{Cell, Direction};
use crate::puzzle::bloxorz::Block;
use crate::puzzle::{Board, Course, Move, Piece, Solution};

/// A step that a maze has no cell for does nothing, and nor does a swap with no cubes.
pub fn make(step: Move, moves: &mut Solution, board: &Board) {
    let Some(course) = Course::of(board, moves) else { return };
    match step {
        Move::Go(direction) => _ = go(direction, moves, &course, board),
        Move::Swap if moves.0.last() == Some(&Move::Swap) => _ = moves.0.pop(),
        Move::Swap if board.terrain().is_some() && Block(course.end).is_split() => {
            moves.0.push(Move::Swap)
        }
        Move::Swap => {}
    }
}

pub fn take_back(moves: &mut Solution) {
    while moves.0.pop() == Some(Move::Swap) {}
}

/// How many moves are left if a press on `cell` goes back along the route. It doesn't if it is the next move.
pub fn moves_until(cell: Cell, course: &Course, board: &Board) -> Option<usize> {
    if under(course.end, board).contains(&cell) {
        return None;
    }
    let made =
        course.strides.iter().rposition(|stride| under(stride.from, board).contains(&cell))?;
    let is_ahead = !course.ends_on_the_goal && heading(course.end, cell, board).is_some();
    (made == 0 || !is_ahead).then_some(made)
}

pub fn steer_to(cell: Cell, moves: &mut Solution, board: &Board) {
    const MOST_AT_ONCE: usize = 200;
    let Some(course) = Course::of(board, moves) else { return };
    let [first, second] = under(course.end, board);
    let nearest = if first.distance(cell) <= second.distance(cell) { first } else { second };
    for next in nearest.line_to(cell).into_iter().skip(1).take(MOST_AT_ONCE) {
        let Some(course) = Course::of(board, moves) else { return };
        if let Some(direction) = heading(course.end, next, board)
            && !go(direction, moves, &course, board)
        {
            return;
        }
    }
}

/// Gives false if a maze has no such step.
fn go(direction: Direction, moves: &mut Solution, course: &Course, board: &Board) -> bool {
    // Rolling off a switch the way that the block came is a move like any other, as is any move after a split.
    let undoes_the_last = course.strides.last().is_some_and(|last| {
        let comes_back =
            board.maze().is_some() || Block(course.end).moved(direction).0 == last.from;
        last.direction == direction.opposite() && comes_back && !last.flips
    });
    let next = course.end[0].step(direction);
    if undoes_the_last {
        take_back(moves);
    } else if board.maze().is_none_or(|maze| maze.exits(course.end).any(|exit| exit == next)) {
        moves.0.push(Move::Go(direction));
    } else {
        return false;
    }
    true
}

/// The cells under what moves next.
fn under(piece: Piece, board: &Board) -> Piece {
    if board.maze().is_some() || Block(piece).is_split() { [piece[0]; 2] } else { piece }
}

/// The move from `piece` that comes down on `cell`.
fn heading(piece: Piece, cell: Cell, board: &Board) -> Option<Direction> {
    let halves = under(piece, board);
    if halves.contains(&cell) {
        return None;
    }
    halves.into_iter().find_map(|half| Direction::between(half, cell))
}

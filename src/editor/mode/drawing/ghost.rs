//! The rest of a route that is being drawn again from its middle.

use crate::puzzle::bloxorz::Block;
use crate::puzzle::{Board, Frame, Move, Replay, Solution};

/// How many moves two routes begin with alike.
pub fn moves_shared(first: &Replay, second: &Replay) -> usize {
    let pairs = first.strides().zip(second.strides());
    pairs.take_while(|(first, second)| first == second).count()
}

/// `moves` as far as where they first meet the `old` route again, and then the rest of that. The first `made` are
/// known not to.
pub fn joined(moves: &Solution, made: usize, old: &Solution, board: &Board) -> Option<Solution> {
    let (pen, ghost) = (Replay::forced(board, moves)?, Replay::forced(board, old)?);
    let shared = moves_shared(&pen, &ghost);
    for (at_pen, frame) in pen.frames.iter().enumerate().skip(made.max(shared) + 1) {
        let swapped = [frame.piece[1], frame.piece[0]];
        let can_swap = board.is_bloxorz() && Block(frame.piece).is_split();
        let later = ghost.frames.iter().enumerate().skip(shared + 1);
        let meetings = later.filter(|(_, other)| {
            other.piece == frame.piece || (can_swap && other.piece == swapped)
        });
        // A route that goes out to a switch and back is in some places twice.
        let Some((at_ghost, other)) = meetings.min_by_key(|(_, other)| bridges_apart(frame, other))
        else {
            continue;
        };
        let mut steps = moves.beginning(at_pen).0;
        if other.piece != frame.piece {
            steps.push(Move::Swap);
        }
        steps.extend(&old.steps()[old.beginning(at_ghost).steps().len()..]);
        return Some(Replay::forced(board, &Solution(steps))?.spelling());
    }
    None
}

fn bridges_apart(first: &Frame, second: &Frame) -> usize {
    let both = first.flipped().iter().chain(second.flipped());
    both.filter(|&&bridge| first.is_flipped(bridge) != second.is_flipped(bridge)).count()
}

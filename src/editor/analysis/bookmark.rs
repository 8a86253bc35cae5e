//! Keeping the user's place in a solution through edits.

use crate::grid::Cell;
use crate::pack::LevelId;
use crate::puzzle::{Piece, Replay};

/// Where the user has stepped to in a level's solution.
#[derive(Clone, Copy)]
pub struct Bookmark {
    pub level: LevelId,
    pub step: usize,
    /// The length that the solution had.
    pub moves: usize,
    /// Less the document's offset, so that it stays with the tiles.
    pub piece: Piece,
}

impl Bookmark {
    /// The same step of a solution that is as long, or else the nearest place.
    pub fn step_in(self, replay: &Replay, offset: Cell) -> usize {
        if replay.moves() == self.moves {
            return self.step;
        }
        let remoteness = |&step: &usize| {
            let [first, second] = replay.frames[step].piece;
            let distance =
                first.distance(self.piece[0] + offset) + second.distance(self.piece[1] + offset);
            (distance, step.abs_diff(self.step))
        };
        (0..replay.frames.len()).min_by_key(remoteness).unwrap_or(0)
    }
}

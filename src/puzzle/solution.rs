//! Sequences of moves, and their spelling.

use std::fmt::{self, Write};

use crate::grid::{Direction, Turn};

/// What a player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Rolls the block, or steps the active cube, or steps in a maze.
    Go(Direction),
    /// Makes the other cube active. It is free, so it isn't counted.
    Swap,
}

impl Move {
    fn letter(self) -> char {
        match self {
            Self::Go(direction) => ['U', 'D', 'L', 'R'][direction as usize],
            Self::Swap => 'S',
        }
    }
}

/// A way through a level. It displays as letters: `U`, `D`, `L` and `R` move, and `S` swaps cubes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Solution(pub(crate) Vec<Move>);

impl Solution {
    /// The number of moves. Swapping cubes is free, and isn't counted.
    pub fn moves(&self) -> usize {
        self.directions().count()
    }

    /// Each move and swap, in order.
    pub fn steps(&self) -> &[Move] {
        &self.0
    }

    pub(crate) fn directions(&self) -> impl Iterator<Item = Direction> {
        self.0.iter().filter_map(|step| match step {
            Move::Go(direction) => Some(*direction),
            Move::Swap => None,
        })
    }

    /// The first `moves`, and any swap that follows them.
    pub(crate) fn beginning(&self, moves: usize) -> Self {
        let next = self.0.iter().enumerate().filter(|(_, step)| **step != Move::Swap).nth(moves);
        Self(self.0[..next.map_or(self.0.len(), |(index, _)| index)].into())
    }

    /// Reads letters in either case, with any spacing. The error is the first character that is no move.
    pub(crate) fn parse(text: &str) -> Result<Self, char> {
        let known = || Direction::ALL.map(Move::Go).into_iter().chain([Move::Swap]);
        let read = |letter: char| {
            known().find(|step| step.letter() == letter.to_ascii_uppercase()).ok_or(letter)
        };
        text.chars().filter(|c| !c.is_whitespace()).map(read).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn turned(&self, turn: Turn) -> Self {
        let turned = |step: &Move| match *step {
            Move::Go(direction) => Move::Go(turn.direction(direction)),
            Move::Swap => Move::Swap,
        };
        Self(self.0.iter().map(turned).collect())
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|step| f.write_char(step.letter()))
    }
}

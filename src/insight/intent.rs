//! How what a designer pinned has fared.

use std::fmt;

use crate::pack::Level;
use crate::puzzle::{Course, Ending, Replay};
use crate::solve::Answer;
use crate::words::{counted, grouped};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    /// It wins, and nothing is shorter.
    Kept,
    /// It wins, but the search couldn't tell whether anything is shorter.
    Unconfirmed,
    /// This move, counted from 1, can't be made.
    Fails(usize),
    EndsShort,
    Shortcut {
        intended: usize,
        shortest: usize,
    },
    /// It is meant to be the only shortest solution, and isn't.
    Rivalled,
}

impl Intent {
    /// What the answer alone shows. `None` if nothing is pinned, or the level can't be played.
    pub fn of(level: &Level, answer: Answer) -> Option<Self> {
        let replay = Replay::new(&level.board, level.pinned_moves()?).ok()?;
        Some(match (replay.ending, answer.moves().map(|moves| moves as usize)) {
            (Ending::Failed(_), _) => Self::Fails(replay.moves() + 1),
            (Ending::Unfinished, _) => Self::EndsShort,
            (Ending::Won, None) => Self::Unconfirmed,
            (Ending::Won, Some(shortest)) if shortest < replay.moves() => {
                Self::Shortcut { intended: replay.moves(), shortest }
            }
            (Ending::Won, Some(_)) => Self::Kept,
        })
    }

    /// With why a move fails, if one does.
    pub fn explained(self, level: &Level) -> String {
        let Self::Fails(at) = self else { return self.to_string() };
        let course =
            level.pinned_moves().and_then(|pin| Course::of(&level.board, &pin.beginning(at)));
        match course.and_then(|course| course.faults().next()) {
            Some((_, stride)) => format!("{self}: {}", stride.fault(&level.board)),
            None => self.to_string(),
        }
    }

    pub fn is_lost(self) -> bool {
        !matches!(self, Self::Kept | Self::Unconfirmed)
    }
}

impl fmt::Display for Intent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Kept => f.write_str("the intended solution is a shortest one"),
            Self::Unconfirmed => {
                f.write_str("the intended solution wins, but may not be the shortest")
            }
            Self::Fails(at) => write!(f, "the intended solution fails at move {}", grouped(at)),
            Self::Rivalled => f.write_str("another solution is as short as the intended one"),
            Self::EndsShort => f.write_str("the intended solution no longer ends on the goal"),
            Self::Shortcut { intended, shortest } => {
                write!(
                    f,
                    "a shortcut takes {}, not the intended {}",
                    counted(shortest, "move"),
                    grouped(intended)
                )
            }
        }
    }
}

/// A verdict in brief.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub answer: Answer,
    /// The level is solvable, but has lost its pinned solution or one of its needs.
    pub is_astray: bool,
}

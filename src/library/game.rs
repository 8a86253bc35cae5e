//! A level being played.

use std::sync::Arc;

use super::{Cell, inner, outer};
use crate::pack::Level;
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::{Board, Ending, Flaw, Move, Replay, Solution};

/// A level being played, by the same rules that the solver follows.
///
/// ```
/// use bloxsmith::{Direction, Game, Move, Pack, Progress};
///
/// let mut game = Game::new(&Pack::parse("X..O")?.levels()[0])?;
/// assert_eq!(game.play(Move::Go(Direction::Up)), Progress::Fell);
/// assert_eq!(game.play(Move::Swap), Progress::Refused);
/// assert_eq!(game.play(Move::Go(Direction::Right)), Progress::Playing);
/// assert_eq!(game.cells(), [(0, 1), (0, 2)]);
/// assert_eq!(game.play(Move::Go(Direction::Right)), Progress::Won);
/// game.undo();
/// assert_eq!(game.moves(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    board: Arc<Board>,
    replay: Replay,
}

/// What came of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It was made, and the game goes on.
    Playing,
    /// It was made, and won.
    Won,
    /// It makes the block fall. The game is left as it was, so what a fall costs is up to the caller.
    Fell,
    /// It can't be made: an illegal step in a maze, a swap with no cubes, or any move after the win.
    Refused,
}

impl Game {
    /// Puts the player on the start.
    ///
    /// # Errors
    ///
    /// If the level is unfinished.
    pub fn new(level: &Level) -> Result<Self, Flaw> {
        Ok(Self {
            board: level.board.clone(),
            replay: Replay::new(&level.board, &Solution::default())?,
        })
    }

    /// Tries a move.
    pub fn play(&mut self, step: Move) -> Progress {
        if self.replay.ending == Ending::Won {
            return Progress::Refused;
        }
        self.replay.push(&self.board, step);
        match self.replay.ending {
            Ending::Unfinished => Progress::Playing,
            Ending::Won => Progress::Won,
            Ending::Failed(_) => {
                self.replay.take_back();
                if step != Move::Swap && self.board.is_bloxorz() {
                    Progress::Fell
                } else {
                    Progress::Refused
                }
            }
        }
    }

    /// Takes back the last move that was made, if there is one.
    pub fn undo(&mut self) {
        self.replay.take_back();
    }

    /// How many moves have been made. Swapping cubes isn't counted.
    pub fn moves(&self) -> usize {
        self.replay.moves()
    }

    /// Where the player is. In Bloxorz these are the halves of the block: one cell twice if it stands, neighbours
    /// if it lies, and otherwise two cubes, the active one first. In a maze they are this cell and the one before.
    pub fn cells(&self) -> [Cell; 2] {
        self.replay.last().piece.map(outer)
    }

    /// A tile as it is now, so a bridge may have changed. `None` off the board, and in a maze.
    pub fn tile(&self, cell: Cell) -> Option<Tile> {
        let terrain = self.board.terrain()?;
        terrain
            .tiles
            .area()
            .contains(inner(cell))
            .then(|| self.replay.last().tile(terrain, inner(cell)))
    }
}

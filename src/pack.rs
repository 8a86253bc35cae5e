//! Levels, and titled lists of them.

use std::borrow::Cow;
use std::sync::Arc;

use crate::grid::{Cell, Turn};
use crate::puzzle::{Board, Solution};
use crate::words::quoted;

/// A list of levels of either puzzle: the contents of one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pack {
    pub(crate) about: About,
    pub(crate) levels: Vec<Level>,
}

/// The words that go with a pack or a level. Any may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub name: String,
    pub author: String,
    pub notes: String,
}

impl Pack {
    /// A pack of these levels. The title may be empty.
    pub fn new(title: &str, levels: Vec<Level>) -> Self {
        Self { about: About { name: title.into(), ..About::default() }, levels }
    }

    /// The title, which is empty if the file gave none.
    pub fn title(&self) -> &str {
        &self.about.name
    }

    /// The levels, in the order of the file.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    pub(crate) fn of(levels: impl IntoIterator<Item = Level>) -> Self {
        Self { about: About::default(), levels: levels.into_iter().collect() }
    }

    pub(crate) fn numbered(&self) -> impl Iterator<Item = Numbered<'_>> {
        self.levels.iter().enumerate().map(|(index, level)| Numbered { index, level })
    }

    pub(crate) fn at(&self, index: usize) -> Numbered<'_> {
        Numbered { index, level: &self.levels[index] }
    }
}

/// One Bloxorz board or Number Maze. It may be unfinished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(crate) about: About,
    /// The solution that the designer pinned.
    pub(crate) intended: Option<Solution>,
    /// Shared, so that a snapshot for another thread costs nothing until the next edit.
    pub(crate) board: Arc<Board>,
}

impl Level {
    /// The name, if the file gave one.
    pub fn name(&self) -> Option<&str> {
        Some(self.about.name.as_str()).filter(|name| !name.is_empty())
    }

    /// The designer's notes, which may be empty.
    pub fn notes(&self) -> &str {
        &self.about.notes
    }

    pub(crate) fn new(board: Board) -> Self {
        Self { about: About::default(), intended: None, board: Arc::new(board) }
    }

    /// The switches and split tiles that it must not be solvable without.
    pub(crate) fn needs(&self) -> &[Cell] {
        self.board.terrain().map_or(&[], |terrain| &terrain.wiring.needs)
    }

    /// Whether the designer has pinned a solution, or said what it needs.
    pub(crate) fn has_design(&self) -> bool {
        self.intended.is_some() || !self.needs().is_empty()
    }

    pub(crate) fn set_needs(&mut self, needs: Vec<Cell>) {
        if needs != self.needs()
            && let Board::Bloxorz(terrain) = self.board_mut()
        {
            terrain.wiring.needs = needs;
        }
    }

    /// Turns the board, and the pinned solution with it. A maze's S and T stay put, so its pin does too.
    pub(crate) fn turn(&mut self, turn: Turn) {
        self.board = self.board.turned(turn).into();
        if let (Board::Bloxorz(_), Some(moves)) = (&*self.board, &mut self.intended) {
            *moves = moves.turned(turn);
        }
    }

    pub(crate) fn board_mut(&mut self) -> &mut Board {
        Arc::make_mut(&mut self.board)
    }
}

/// A level with its place in a pack, which names it if nothing else does.
#[derive(Clone, Copy)]
pub struct Numbered<'a> {
    pub index: usize,
    pub level: &'a Level,
}

impl<'a> Numbered<'a> {
    pub fn name(self) -> Cow<'a, str> {
        self.level.name().map_or_else(|| format!("Level {}", self.index + 1).into(), Cow::from)
    }

    /// For messages: `Level 3`, or `Level 3 "Drawbridge"`.
    pub fn mention(self) -> String {
        let number = format!("Level {}", self.index + 1);
        match self.level.name() {
            Some(name) if name != number => format!("{number} {}", quoted(name)),
            _ => number,
        }
    }
}

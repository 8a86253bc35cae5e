//! Levels, and titled lists of them.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::grid::{Cell, Turn};
use crate::puzzle::{Board, Solution};
use crate::results::Tester;
use crate::words::quoted;

/// A list of levels of either puzzle: the contents of one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pack {
    pub(crate) about: About,
    pub(crate) levels: Vec<Level>,
    /// Shared, as a board is.
    pub(crate) playtests: Arc<Vec<Tester>>,
}

/// The words that go with a pack or a level. Any may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    pub name: String,
    pub author: String,
    /// For players.
    pub message: String,
    /// The designer's own. Nothing that is made for players or judges holds them.
    pub notes: String,
}

impl About {
    pub fn bytes(&self) -> usize {
        self.name.len() + self.author.len() + self.message.len() + self.notes.len()
    }
}

impl Pack {
    /// A pack of these levels. The title may be empty.
    pub fn new(title: &str, levels: Vec<Level>) -> Self {
        Self { about: About { name: title.into(), ..About::default() }, ..Self::of(levels) }
    }

    /// The title, which is empty if the file gave none.
    pub fn title(&self) -> &str {
        &self.about.name
    }

    /// The levels, in the order of the file.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The same pack without what is the designer's own.
    pub(crate) fn public(&self) -> Self {
        let mut pack = self.clone();
        pack.about.notes.clear();
        pack.playtests = Arc::default();
        for level in &mut pack.levels {
            level.about.notes.clear();
            level.drafts.clear();
        }
        pack
    }

    /// The pack's own words, and then each level's.
    pub(crate) fn abouts(&self) -> impl Iterator<Item = &About> {
        [&self.about].into_iter().chain(self.levels.iter().map(|level| &level.about))
    }

    pub(crate) fn index_of(&self, id: LevelId) -> Option<usize> {
        self.levels.iter().position(|level| level.id == id)
    }

    pub(crate) fn of(levels: impl IntoIterator<Item = Level>) -> Self {
        Self { levels: levels.into_iter().collect(), ..Self::default() }
    }

    pub(crate) fn numbered(&self) -> impl Iterator<Item = Numbered<'_>> {
        self.levels.iter().enumerate().map(|(index, level)| Numbered { index, level })
    }

    pub(crate) fn at(&self, index: usize) -> Numbered<'_> {
        Numbered { index, level: &self.levels[index] }
    }
}

/// Names a level through edits, reordering and undo, so that work can be addressed to it. It isn't stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LevelId(u64);

impl LevelId {
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The solution that the designer intends. It is kept while it wins and nothing is shorter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pin {
    pub moves: Solution,
    /// No other solution may be as short, apart from those that only reorder the cubes' moves.
    pub is_unique: bool,
}

impl From<Solution> for Pin {
    fn from(moves: Solution) -> Self {
        Self { moves, is_unique: false }
    }
}

/// One Bloxorz board or Number Maze. It may be unfinished.
#[derive(Clone, Debug, Eq)]
pub struct Level {
    /// A clone has the same one, and is the same level at another moment.
    pub(crate) id: LevelId,
    pub(crate) about: About,
    pub(crate) pin: Option<Pin>,
    /// Shared, so that a snapshot for another thread costs nothing until the next edit.
    pub(crate) board: Arc<Board>,
    /// Other versions of it, of the same puzzle and with no drafts of their own.
    pub(crate) drafts: Vec<Level>,
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.about == other.about && self.is_same_version(other) && self.drafts == other.drafts
    }
}

impl Level {
    /// The name, if the file gave one.
    pub fn name(&self) -> Option<&str> {
        Some(self.about.name.as_str()).filter(|name| !name.is_empty())
    }

    /// The text for players, which may be empty.
    pub fn message(&self) -> &str {
        &self.about.message
    }

    /// The designer's private notes, which may be empty.
    pub fn notes(&self) -> &str {
        &self.about.notes
    }

    pub(crate) fn new(board: impl Into<Arc<Board>>) -> Self {
        Self {
            id: LevelId::fresh(),
            about: About::default(),
            pin: None,
            board: board.into(),
            drafts: Vec::new(),
        }
    }

    /// Whether the board and the pin are the same, which is all that a draft keeps.
    pub(crate) fn is_same_version(&self, other: &Self) -> bool {
        self.pin == other.pin && self.board == other.board
    }

    /// Takes the board and the pin of another version.
    pub(crate) fn take_version(&mut self, other: &Self) {
        self.board = other.board.clone();
        self.pin.clone_from(&other.pin);
    }

    /// Keeps the board and the pin as a draft, unless one holds them already. Gives that draft.
    pub(crate) fn keep_draft(&mut self) -> &mut Self {
        let index =
            self.drafts.iter().position(|draft| draft.is_same_version(self)).unwrap_or_else(|| {
                self.drafts.push(self.draft_of(self, "Draft"));
                self.drafts.len() - 1
            });
        &mut self.drafts[index]
    }

    /// The board and the pin of `version`, named with `word` and a number that none of this level's drafts has.
    pub(crate) fn draft_of(&self, version: &Self, word: &str) -> Self {
        let numbers = self
            .drafts
            .iter()
            .filter_map(|draft| draft.name()?.strip_prefix(word)?.trim().parse::<u32>().ok());
        let about = About {
            name: format!("{word} {}", u64::from(numbers.max().unwrap_or(0)) + 1),
            ..About::default()
        };
        Self { about, pin: version.pin.clone(), ..Self::new(version.board.clone()) }
    }

    /// Another level with the same contents.
    pub(crate) fn duplicate(&self) -> Self {
        Self { id: LevelId::fresh(), ..self.clone() }
    }

    pub(crate) fn pinned_moves(&self) -> Option<&Solution> {
        Some(&self.pin.as_ref()?.moves)
    }

    /// Whether the pin must be the only shortest solution.
    pub(crate) fn must_be_unique(&self) -> bool {
        self.pin.as_ref().is_some_and(|pin| pin.is_unique)
    }

    /// The switches and split tiles that it must not be solvable without.
    pub(crate) fn needs(&self) -> &[Cell] {
        self.board.terrain().map_or(&[], |terrain| &terrain.wiring.needs)
    }

    /// Whether the designer has pinned a solution, or said what it needs.
    pub(crate) fn has_design(&self) -> bool {
        self.pin.is_some() || !self.needs().is_empty()
    }

    pub(crate) fn set_needs(&mut self, needs: Vec<Cell>) {
        if needs != self.needs()
            && let Board::Bloxorz(terrain) = self.board_mut()
        {
            terrain.wiring.needs = needs;
        }
    }

    /// Puts a number that the designer chose in a maze. Fitting the pin then leaves it alone.
    pub(crate) fn type_number(&mut self, cells: impl IntoIterator<Item = Cell>, number: u32) {
        let locks = self.pin.is_some();
        let Board::Maze(maze) = self.board_mut() else { return };
        for cell in cells {
            maze.set(cell, number);
            if locks && maze.get(cell).is_some() {
                maze.locked.insert(cell);
            }
        }
    }

    /// Turns the board, and the pinned solution with it. A maze's S and T stay put, so its pin does too.
    pub(crate) fn turn(&mut self, turn: Turn) {
        self.board = self.board.turned(turn).into();
        if let (Board::Bloxorz(_), Some(pin)) = (&*self.board, &mut self.pin) {
            pin.moves = pin.moves.turned(turn);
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

/// A snapshot of a pack, for work on some of its levels.
#[derive(Default)]
pub struct PackPart {
    pub pack: Pack,
    pub indexes: Vec<usize>,
}

impl PackPart {
    pub fn levels(&self) -> Vec<Numbered<'_>> {
        self.indexes.iter().map(|&index| self.pack.at(index)).collect()
    }
}

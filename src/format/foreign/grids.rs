//! Grids of symbols that have no meaning yet, and the text that was left unread beside them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cells, Legend};
use crate::format::{Format, ReadError, ReadErrorKind, Reading, expected, over_the_limit};
use crate::grid::{Cell, Grid, MAX_SIDE};
use crate::pack::{Level, Pack};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::Tile;
use crate::words::{excerpt, joined, quoted};

#[derive(Clone, Debug, PartialEq)]
pub struct SymbolGrid {
    pub line: usize,
    /// In the order in which they first appear.
    pub symbols: Vec<String>,
    /// Indexes into `symbols`.
    rows: Vec<Vec<u32>>,
    pub unread: Vec<Unread>,
}

/// A line, or part of one, that is no grid and doesn't plainly belong to one.
#[derive(Clone, Debug, PartialEq, derive_more::Display)]
#[display("line {line}: {}", excerpt(text.trim(), 70))]
pub struct Unread {
    pub line: usize,
    pub text: String,
}

impl Unread {
    pub fn lines(first: usize, text: &str) -> impl Iterator<Item = Self> {
        (first..).zip(text.lines()).map(|(line, text)| Self { line, text: text.into() })
    }
}

impl SymbolGrid {
    /// An empty cell is a space, unless it is at the end of its row.
    pub fn new<S: AsRef<str>>(line: usize, rows: &[impl AsRef<[S]>]) -> Self {
        let mut grid = Self { line, symbols: Vec::new(), rows: Vec::new(), unread: Vec::new() };
        let mut indexes = FxHashMap::default();
        for row in rows.iter().map(AsRef::as_ref) {
            let length =
                row.iter().rposition(|cell| !cell.as_ref().is_empty()).map_or(0, |last| last + 1);
            let index_of = |cell| {
                *indexes.entry(symbol_of(S::as_ref(cell))).or_insert_with_key(|&symbol: &&str| {
                    grid.symbols.push(symbol.into());
                    grid.symbols.len() as u32 - 1
                })
            };
            grid.rows.push(row[..length].iter().map(index_of).collect());
        }
        grid
    }

    /// Its rows and its columns.
    pub fn size(&self) -> [usize; 2] {
        [self.rows.len(), self.rows.iter().map(Vec::len).max().unwrap_or(0)]
    }

    pub fn cell_count(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    /// Whether it has floor, a start and a goal, as far as the legend has symbols for them.
    pub fn is_whole(&self, legend: &Legend) -> bool {
        let has = |tile| self.symbols.iter().any(|symbol| legend.tile(symbol) == Some(tile));
        [Tile::Floor, Tile::Start, Tile::Goal]
            .into_iter()
            .all(|tile| has(tile) || legend.symbol(tile).is_none())
    }

    /// `None` past the end of a short row.
    pub fn symbol_at(&self, cell: Cell) -> Option<&str> {
        let index = self.rows.get(cell.row as usize)?.get(cell.col as usize)?;
        Some(&self.symbols[*index as usize])
    }

    /// Refuses a symbol that the legend lacks. With no legend, it refuses what isn't worth asking for one.
    pub fn check(&self, legend: &Legend) -> Result<(), ReadError> {
        const MOST_SYMBOLS: usize = 64;
        let unknown =
            Vec::from_iter(self.symbols.iter().filter(|symbol| legend.tile(symbol).is_none()));
        let repeats_its_symbols =
            self.symbols.len() <= (self.cell_count() / 2).clamp(4, MOST_SYMBOLS);
        let could_be_a_board = repeats_its_symbols && self.size().iter().all(|&side| side >= 2);
        if self.cell_count() > 0 && (unknown.is_empty() || legend.is_empty() && could_be_a_board) {
            return Ok(());
        }
        let listed =
            joined(unknown.iter().take(20).map(|symbol| quoted(&super::spelling(symbol))), " ");
        Err(ReadError::at(
            self.line,
            expected("a grid in the symbols of the legend", format!("one with {listed}")),
        ))
    }

    /// Short rows end in holes, and so are the symbols that the legend lacks.
    pub fn board(&self, legend: &Legend) -> Result<Board, ReadError> {
        let [rows, cols] = self.size();
        for (count, what) in [(rows, "rows"), (cols, "columns")] {
            if count > MAX_SIDE as usize {
                return Err(
                    ReadError::at(self.line, over_the_limit(what)).of_kind(ReadErrorKind::TooLarge)
                );
            }
        }
        let tiles: Vec<Tile> =
            self.symbols.iter().map(|symbol| legend.tile(symbol).unwrap_or(Tile::Hole)).collect();
        let tile = |cell: Cell| {
            self.rows[cell.row as usize]
                .get(cell.col as usize)
                .map_or(Tile::Hole, |&index| tiles[index as usize])
        };
        Ok(Board::Bloxorz(Grid::from_fn(rows as i32, cols as i32, tile).into()))
    }
}

/// As a legend has it.
pub fn symbol_of(cell: &str) -> &str {
    if cell.is_empty() { " " } else { cell }
}

/// The grids of one file. There is at least one.
#[derive(Clone, Debug)]
pub struct GridFile {
    pub grids: Vec<SymbolGrid>,
    pub cells: Cells,
    /// One for each title that was skipped.
    pub warnings: Vec<String>,
}

impl GridFile {
    /// Those of all the grids, in the order in which they first appear.
    pub fn symbols(&self) -> Vec<String> {
        let mut seen = FxHashSet::default();
        self.grids
            .iter()
            .flat_map(|grid| &grid.symbols)
            .filter(|symbol| seen.insert(*symbol))
            .cloned()
            .collect()
    }

    pub fn largest(&self) -> &SymbolGrid {
        self.grids.iter().rev().max_by_key(|grid| grid.cell_count()).unwrap_or(&self.grids[0])
    }

    /// Whether most of its lines are rows.
    pub fn is_mostly_grids(&self) -> bool {
        let others =
            self.warnings.len() + self.grids.iter().map(|grid| grid.unread.len()).sum::<usize>();
        others < self.grids.iter().map(|grid| grid.rows.len()).sum()
    }

    /// Unread text goes into its level's notes.
    pub fn read(self, legend: &Legend) -> Result<Reading, ReadError> {
        let mut reading = Reading::new(Pack::default(), Format::Grid, self.warnings);
        for mut grid in self.grids {
            let mut level = Level::new(grid.board(legend)?);
            grid.unread.sort_by_key(|unread| unread.line);
            if !grid.unread.is_empty() {
                level.about.notes = format!(
                    "Not read:\n{}",
                    joined(grid.unread.iter().map(|part| &part.text), "\n")
                );
            }
            reading.unread.extend(grid.unread);
            reading.pack.levels.push(level);
        }
        Ok(reading)
    }
}

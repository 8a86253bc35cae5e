//! A grid of symbols that have no meaning yet.

use super::Legend;
use super::blocks::{Block, EITHER, Kind, each_block};
use super::legend::spelling;
use crate::format::line::is_space;
use crate::format::{ReadError, ReadErrorKind, expected, over_the_limit};
use crate::grid::{Cell, Grid, MAX_SIDE};
use crate::puzzle::bloxorz::Tile;
use crate::words::{counted, grouped, joined, quoted};

const MOST_SYMBOLS: usize = 64;
const MOST_LINES: usize = 100_000;
const DELIMITERS: [char; 2] = [',', ';'];

/// What a row is cut into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cells {
    Characters,
    /// Between spaces or commas, and perhaps in quotation marks.
    Words,
}

impl Cells {
    pub(super) fn of(self, row: &str) -> Box<dyn Iterator<Item = &str> + '_> {
        match self {
            Self::Characters => {
                let characters = row.trim_end_matches(is_space).matches(|_| true);
                Box::new(characters.map(|cell| if cell != "\t" && cell.starts_with(is_space) { " " } else { cell }))
            }
            Self::Words => Box::new(Words { rest: row, is_at_start: true }),
        }
    }
}

/// An empty string keeps its place, as a space, and so does an empty cell before a comma or a semicolon.
struct Words<'a> {
    rest: &'a str,
    is_at_start: bool,
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let is_separator = |c: char| is_space(c) || DELIMITERS.contains(&c);
        let text = self.rest.trim_start_matches(is_separator);
        let first = text.chars().next()?;
        let gap = &self.rest[..self.rest.len() - text.len()];
        if std::mem::take(&mut self.is_at_start) && gap.contains(DELIMITERS) {
            return Some(" ");
        }
        if let Some((_, after)) = gap.split_once(DELIMITERS).filter(|(_, after)| after.contains(DELIMITERS)) {
            self.rest = &self.rest[gap.len() - after.len()..];
            return Some(" ");
        }
        let in_quotes = matches!(first, '"' | '\'').then(|| text[1..].split_once(first)).flatten();
        let (word, rest) = in_quotes.unwrap_or_else(|| text.split_at(text.find(is_separator).unwrap_or(text.len())));
        self.rest = rest;
        Some(if word.is_empty() { " " } else { word })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sketch {
    /// In the order in which they first appear.
    pub symbols: Vec<String>,
    pub cells: Cells,
    pub warnings: Vec<String>,
    /// Each with its line, and its cells as indices into `symbols`.
    rows: Vec<(usize, Vec<u8>)>,
}

impl Sketch {
    /// The first grid that is at least half as large as the largest, in each way that it can be read, the likeliest
    /// first. With a legend, only a grid that is mostly in its symbols counts.
    pub fn find(text: &str, legend: &Legend) -> Result<Vec<Self>, ReadError> {
        const MOST_KEPT: usize = 1000;
        if text.lines().nth(MOST_LINES).is_some() {
            let wanted = format!("a grid within the limit of {} lines", grouped(MOST_LINES));
            return Err(ReadError::at(MOST_LINES + 1, expected(wanted, "more")).of_kind(ReadErrorKind::TooLarge));
        }
        let (mut grids, mut largest): (Vec<(usize, Vec<Self>)>, _) = (Vec::new(), 0);
        each_block(text, legend, &mut |block| {
            let readings = Self::readings(&block, legend);
            let size = readings.first().map_or(0, Self::size);
            if size > largest || size > 0 && size * 2 >= largest && grids.len() < MOST_KEPT {
                largest = largest.max(size);
                grids.push((size, readings));
            }
        });
        grids.retain(|&(size, _)| size * 2 >= largest);
        grids.sort_by_key(|(size, readings)| (readings[0].line(), usize::MAX - size));
        let mut grids = grids.into_iter().map(|(_, readings)| readings);
        let Some(mut readings) = grids.next() else { return Ok(Vec::new()) };
        let last_line = readings[0].rows.last().map_or(0, |row| row.0);
        let is_other = |other: &Self| other.line() > last_line || other.line() == last_line && other.rows.len() > 1;
        if let Some(other) = grids.find(|other| is_other(&other[0])) {
            let message = format!("another grid begins here; only the one from line {} was read", readings[0].line());
            for sketch in &mut readings {
                sketch.warnings.push(ReadError::at(other[0].line(), &message).to_string());
            }
        }
        Ok(readings)
    }

    fn readings(block: &Block, legend: &Legend) -> Vec<Self> {
        let has_commas = block.kind == Kind::Lists && block.rows.iter().any(|row| row.1.contains(','));
        let ways = if has_commas { &[Cells::Words] } else { EITHER };
        let mut readings: Vec<Self> = ways.iter().filter_map(|&cells| Self::of(block, cells, legend)).collect();
        // A column of strings is one row of some other grid.
        readings.retain(|sketch| sketch.is_a_grid(legend) && (block.kind != Kind::Strings || sketch.cols() > 1));
        if legend.is_empty() {
            readings.sort_by_key(|sketch| !sketch.is_surely_words());
        } else {
            let lacks_delimiter = |sketch: &Self| sketch.unknown(legend).any(|symbol| symbol.contains(DELIMITERS));
            readings.sort_by_key(|sketch| (sketch.unknown(legend).count(), lacks_delimiter(sketch)));
        }
        readings
    }

    fn of(block: &Block, cells: Cells, legend: &Legend) -> Option<Self> {
        let indent = |row: &str| cells.of(row).position(|cell| !cell.chars().all(is_space));
        let has_margin = block.kind == Kind::Lines && legend.tile(" ").is_none();
        let margin = if has_margin { block.rows.iter().filter_map(|row| indent(row.1)).min()? } else { 0 };
        let (mut symbols, mut rows): (Vec<String>, _) = (Vec::new(), Vec::new());
        for &(line, text) in block.rows.iter().take(MAX_SIDE as usize + 1) {
            let mut row = Vec::new();
            for cell in cells.of(text).skip(margin).take(MAX_SIDE as usize + 1) {
                let index = symbols.iter().position(|symbol| symbol == cell).unwrap_or_else(|| {
                    symbols.push(cell.into());
                    symbols.len() - 1
                });
                if index >= MOST_SYMBOLS {
                    return None;
                }
                row.push(index as u8);
            }
            rows.push((line, row));
        }
        if cells == Cells::Words && symbols.iter().all(|symbol| symbol.chars().count() == 1) && has_gaps(block) {
            return None;
        }
        let skipped = |&(line, text): &(usize, &str)| ReadError::at(line, format!("skipped {}", quoted(text.trim())));
        let warnings = block.skipped.iter().map(|row| skipped(row).to_string()).collect();
        Some(Self { symbols, cells, warnings, rows })
    }

    fn is_a_grid(&self, legend: &Legend) -> bool {
        let size = self.size();
        if legend.is_empty() {
            return self.rows.len() >= 2 && self.cols() >= 2 && self.symbols.len() <= (size / 2).max(4);
        }
        let is_known: Vec<bool> = self.symbols.iter().map(|symbol| legend.tile(symbol).is_some()).collect();
        self.solid_cells().filter(|&index| is_known[index]).count() * 2 > size
    }

    /// As opposed to runs of characters with spaces for holes between them.
    fn is_surely_words(&self) -> bool {
        let is_word =
            |symbol: &String| symbol.chars().count() == 1 || symbol.trim_start_matches('-').parse::<u8>().is_ok();
        let is_name = |symbol: &String| symbol.chars().all(char::is_alphanumeric);
        self.cells == Cells::Words
            && (self.symbols.iter().all(is_word) || self.is_rectangular() && self.symbols.iter().all(is_name))
    }

    fn solid_cells(&self) -> impl Iterator<Item = usize> {
        let indices = self.rows.iter().flat_map(|row| &row.1).map(|&index| usize::from(index));
        indices.filter(|&index| self.symbols[index] != " ")
    }

    fn size(&self) -> usize {
        self.solid_cells().count()
    }

    fn unknown(&self, legend: &Legend) -> impl Iterator<Item = &String> {
        self.symbols.iter().filter(|symbol| legend.tile(symbol).is_none())
    }

    pub fn line(&self) -> usize {
        self.rows[0].0
    }

    pub fn cols(&self) -> usize {
        self.rows.iter().map(|row| row.1.len()).max().unwrap_or(0)
    }

    pub(super) fn is_rectangular(&self) -> bool {
        self.rows.iter().all(|row| row.1.len() == self.rows[0].1.len())
    }

    /// How many cells hold each of the symbols.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.symbols.len()];
        for &index in self.rows.iter().flat_map(|row| &row.1) {
            counts[usize::from(index)] += 1;
        }
        counts
    }

    /// `None` past the end of a short row.
    pub fn symbol_at(&self, cell: Cell) -> Option<&str> {
        let index = self.rows.get(cell.row as usize)?.1.get(cell.col as usize)?;
        Some(&self.symbols[usize::from(*index)])
    }

    /// Refuses a symbol that the legend lacks, and a grid past the limit.
    pub fn check(&self, legend: &Legend) -> Result<(), ReadError> {
        let too_large = |line, what| ReadError::at(line, over_the_limit(what)).of_kind(ReadErrorKind::TooLarge);
        if let Some((line, _)) = self.rows.get(MAX_SIDE as usize) {
            return Err(too_large(*line, "rows"));
        }
        if self.cols() > MAX_SIDE as usize {
            return Err(too_large(self.line(), "columns"));
        }
        let Some(first) = self.symbols.iter().position(|symbol| legend.tile(symbol).is_none()) else { return Ok(()) };
        let line = self.rows.iter().find(|row| row.1.contains(&(first as u8))).map_or(self.line(), |row| row.0);
        let unknown: Vec<String> = self.unknown(legend).map(|symbol| quoted(&spelling(symbol))).collect();
        let found = format!("{} that it lacks: {}", counted(unknown.len(), "symbol"), joined(unknown, " "));
        Err(ReadError::at(line, expected("only the symbols of the legend", found)))
    }

    /// Short rows end in holes, and so are the symbols that the legend lacks.
    pub fn tiles(&self, legend: &Legend) -> Grid<Tile> {
        let tiles: Vec<Tile> = self.symbols.iter().map(|symbol| legend.tile(symbol).unwrap_or(Tile::Hole)).collect();
        Grid::from_fn(self.rows.len() as i32, self.cols() as i32, |cell| {
            let index = self.rows[cell.row as usize].1.get(cell.col as usize);
            index.map_or(Tile::Hole, |&index| tiles[usize::from(index)])
        })
    }
}

/// Whether cells of one character, set apart by spaces alone, fail to line up. The gaps could be holes.
fn has_gaps(block: &Block) -> bool {
    let places = |row: &str| Vec::from_iter(row.chars().enumerate().filter(|&(_, c)| !is_space(c)).map(|(at, _)| at));
    let longest = block.rows.iter().map(|row| places(row.1)).max_by_key(Vec::len).unwrap_or_default();
    let is_even = longest.windows(3).all(|three| three[1] - three[0] == three[2] - three[1]);
    let has_only_spaces = !block.rows.iter().any(|row| row.1.contains([',', ';', '"', '\'']));
    has_only_spaces && !(is_even && block.rows.iter().all(|row| longest.starts_with(&places(row.1))))
}

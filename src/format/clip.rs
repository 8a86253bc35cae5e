//! Parts of boards as plain text, for the clipboard.

use super::line::Lines;
use super::{Format, ReadError, decode, expected, judge};
use crate::grid::{Grid, MAX_SIDE};
use crate::pack::{Level, Pack};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::Terrain;
use crate::words::joined;

/// Marks a pack as part of a board rather than a level.
const SELECTION_TITLE: &str = "Bloxsmith selection";

#[derive(Clone, Debug, PartialEq)]
pub enum Clip {
    Tiles(Terrain),
    Numbers(Grid<u32>),
}

#[derive(Debug, PartialEq)]
pub enum Pasted {
    Clip(Clip),
    Levels { pack: Pack, warnings: Vec<String> },
}

impl Clip {
    /// Bare rows where those say everything, RON where there are mechanisms, and tabs for a spreadsheet.
    pub fn to_text(&self) -> String {
        match self {
            Self::Tiles(terrain) if terrain.features().any(|(_, tile)| tile.is_mechanism()) => {
                let mut pack = Pack::of([Level::new(Board::Bloxorz(terrain.clone()))]);
                pack.about.name = SELECTION_TITLE.into();
                pack.to_ron()
            }
            Self::Tiles(terrain) => terrain.rows_text(),
            Self::Numbers(numbers) => numbers.lines().map(|row| joined(row, "\t") + "\n").collect(),
        }
    }
}

/// Whole levels if the text is any, and otherwise a part of a board.
pub fn read(text: &str) -> Result<Pasted, ReadError> {
    let reading = match super::read(text.as_bytes()) {
        Ok(reading) => reading,
        Err(error) => {
            return numbers(text)
                .map(|numbers| Pasted::Clip(Clip::Numbers(numbers)))
                .map_err(|_| error);
        }
    };
    // A few numbers in a row can pass for tiny mazes that have lost their line breaks.
    let are_tiny_mazes = reading
        .pack
        .levels
        .iter()
        .all(|level| level.board.maze().is_some_and(|maze| maze.side() == 1));
    if are_tiny_mazes && let Ok(numbers) = numbers(text) {
        return Ok(Pasted::Clip(Clip::Numbers(numbers)));
    }
    // A part of a board has nowhere to show a warning.
    let is_part = reading.format == Format::Rows && reading.warnings.is_empty()
        || reading.pack.title() == SELECTION_TITLE;
    Ok(match reading.pack.levels.as_slice() {
        [only] if is_part && let Some(terrain) = only.board.terrain() => {
            Pasted::Clip(Clip::Tiles(terrain.clone()))
        }
        _ => Pasted::Levels { pack: reading.pack, warnings: reading.warnings },
    })
}

/// Reads a block of numbers with no header.
pub fn numbers(text: &str) -> Result<Grid<u32>, ReadError> {
    let text = decode::decode(text.as_bytes())?;
    let lines = Lines::new(&text);
    let mut cols = 0;
    for line in lines.clone().take(2) {
        cols = cols.max(line.fields()?.len());
    }
    if cols == 0 {
        return Err(ReadError::whole(expected("rows of numbers", "nothing")));
    }
    let mut numbers = Vec::new();
    for (row, line) in lines.enumerate() {
        if cols.max(row + 1) > MAX_SIDE as usize {
            return Err(line.too_large("rows or columns"));
        }
        judge::number_row(line, cols, &mut numbers)?;
    }
    Ok(Grid::from_values(cols as i32, numbers))
}

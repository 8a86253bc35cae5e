//! Other games' grids, as text, JSON or source code. Nothing is guessed: a [`Legend`] says what a symbol means, and
//! whatever is no grid and doesn't plainly belong to one is left [`Unread`], since it may be wiring.

mod cells;
mod grids;
mod legend;
mod literal;
mod map_editors;
mod plain;
mod source;
#[cfg(test)]
mod tests;
mod write;

pub use cells::Cells;
pub use grids::{GridFile, SymbolGrid, Unread};
pub use legend::{Legend, spelling};
pub use write::write;

use super::{Alphabet, PackSyntax, ReadError, ReadErrorKind, Reading, expected};
use crate::grid::Cell;
use crate::words::{excerpt, joined};

const MOST_BYTES: usize = 32 << 20;

/// What the user has said of a file.
#[derive(Clone, Default)]
pub struct Key {
    /// With none, whatever could be a grid is found.
    pub legend: Legend,
    /// With none, the text shows what they are.
    pub cells: Option<Cells>,
    /// The start and the goal, if they were given.
    pub ends: Vec<Cell>,
}

impl Key {
    /// Whether `numbers` only repeat the size of `grid`, or the start and the goal.
    fn accounts_for(&self, numbers: &[usize], grid: &SymbolGrid) -> bool {
        let mut known = vec![grid.size()];
        known.extend(self.ends.iter().map(|end| [end.row as usize, end.col as usize]));
        let is_known =
            |pair: &[usize]| known.iter().any(|&[a, b]| pair == [a, b] || pair == [b, a]);
        match numbers {
            [only] => known.as_flattened().contains(only),
            _ => numbers.chunks(2).all(is_known),
        }
    }
}

/// The runs of digits in `text`.
fn numbers_in(text: &str) -> Vec<usize> {
    let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    runs.map(|run| run.parse().unwrap_or(usize::MAX)).collect()
}

/// Reads every board in the file. A pack is read as usual.
pub fn read(bytes: &[u8], key: &Key) -> Result<Reading, ReadError> {
    let text = super::text_of(bytes)?;
    if PackSyntax::of(&text).is_some()
        && let Ok(reading) = super::read(bytes)
    {
        return Ok(reading);
    }
    find(&text, key)?.read(&key.legend)
}

fn find(text: &str, key: &Key) -> Result<GridFile, ReadError> {
    if text.len() > MOST_BYTES {
        let wanted = format!("another game's file within the limit of {} MiB", MOST_BYTES >> 20);
        return Err(ReadError::whole(expected(wanted, "more")).of_kind(ReadErrorKind::TooLarge));
    }
    if text.contains("\"tilelayer\"") || text.contains("\"layerInstances\"") {
        return map_editors::read(text, key);
    }
    let has_quoted_cells = ["\",\"", "\";\"", "\"\t\""].iter().any(|gap| text.contains(gap));
    let is_code =
        text.contains(['[', '{', '=']) || text.contains(['(', '"', '\'', '`']) && !has_quoted_cells;
    let rows = plain::read(text, 1, key);
    if !is_code {
        return rows;
    }
    // Rows may have a note in brackets below them, and source code may have rows in a long string.
    match (source::read(text, key), rows) {
        (Ok(code), Ok(rows)) if code.grids[0].line <= rows.grids[0].line => Ok(code),
        (_, Ok(rows)) => Ok(rows),
        (Err(error), Err(of_rows)) if error.line().is_none() => Err(of_rows),
        (code, Err(_)) => code,
    }
}

fn no_grid() -> ReadError {
    ReadError::whole(expected("a grid in the symbols of the legend", "none"))
}

/// The ways to read the grids in a text that has no legend yet, the likeliest first.
pub fn readings_of(text: &str) -> Vec<GridFile> {
    let read = |cells| find(text, &Key { cells, ..Key::default() }).ok();
    let first = read(None);
    // Spaces may part the cells, or be cells themselves.
    let other = match first.as_ref().map(|file| file.cells) {
        Some(Cells::Delimited(_)) => None,
        Some(Cells::Words) => read(Some(Cells::Characters)),
        Some(Cells::Characters) | None => read(Some(Cells::Words)),
    };
    let mut readings = Vec::from_iter(first.into_iter().chain(other));
    readings.dedup_by(|a, b| a.symbols() == b.symbols());
    readings
}

/// Names the alphabet as the cause of an error, if the text is a grid in another one.
pub(super) fn explain(error: ReadError, text: &[u8]) -> ReadError {
    const SMALL: usize = 1 << 16;
    if error.kind() != ReadErrorKind::Malformed
        || error.alphabet != Alphabet::Foreign && text.len() > SMALL
    {
        return error;
    }
    let Some(file) = readings_of(&String::from_utf8_lossy(text)).into_iter().next() else {
        return error;
    };
    let symbols = file.symbols();
    if error.alphabet == Alphabet::Foreign {
        let symbols =
            joined(symbols.iter().take(20).map(|symbol| excerpt(&spelling(symbol), 12)), " ");
        let message = expected("a pack or judge input", format!("a grid of the symbols {symbols}"));
        return ReadError::at(file.grids[0].line, message).in_alphabet(Alphabet::Foreign);
    }
    // Rows of two or three digits pass for headers, but a maze has no zeros.
    let has_only_digits = symbols.iter().all(|symbol| matches!(symbol.as_bytes(), [b'0'..=b'9']));
    let passes_for_headers = has_only_digits && file.grids[0].size()[1] <= 3;
    if passes_for_headers && symbols.contains(&"0".into()) {
        error.in_alphabet(Alphabet::Doubtful)
    } else {
        error
    }
}

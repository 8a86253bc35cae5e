//! One board with no header, in judge tiles or as terrain. Its size may stand above it.

use super::body::no_header;
use super::{is_more_than_an_answer, rows};
use crate::format::line::{Line, Lines};
use crate::format::{Alphabet, Format, ReadError, expected};
use crate::grid::{Grid, MAX_SIDE};
use crate::puzzle::Board;
use crate::words::joined;

struct Parts<'a> {
    size: Vec<String>,
    rows: Vec<Line<'a>>,
}

impl<'a> Parts<'a> {
    /// The rows end where prose is set off from them, and there are never many more than the limit.
    fn take(lines: &mut Lines<'a>) -> Self {
        let mut size = Vec::new();
        while size.len() < 2
            && let Some(line) = lines.next_if(|line| line.header().is_some())
        {
            size.extend(line.header().unwrap_or_default());
        }
        let (mut rows, mut has_start): (Vec<Line>, _) = (Vec::new(), false);
        while rows.len() <= MAX_SIDE as usize
            && let Some(line) =
                lines.next_if(|line| !(has_start && is_past(rows[rows.len() - 1], line)))
        {
            has_start |= line.bytes.iter().any(|byte| b"XxS".contains(byte));
            rows.push(line);
        }
        Self { size, rows }
    }

    fn is_terrain(&self) -> bool {
        let symbols = || self.rows.iter().map(|line| line.symbols().unwrap_or_default());
        symbols().all(|row| is_terrain_row(&row)) && symbols().any(|row| row.contains(['S', 'T']))
    }
}

fn is_past(last_row: Line, line: Line) -> bool {
    line.number > last_row.number + 1
        && !is_more_than_an_answer(line)
        && line.width_as_row().is_none_or(|width| Some(width) != last_row.width_as_row())
}

fn is_terrain_row(symbols: &str) -> bool {
    symbols.chars().all(|symbol| rows::terrain_tile(symbol).is_some())
}

pub fn is_terrain(mut lines: Lines) -> bool {
    // The first row nearly always settles it.
    lines
        .clone()
        .nth(1)
        .is_some_and(|row| row.symbols().is_ok_and(|symbols| is_terrain_row(&symbols)))
        && Parts::take(&mut lines).is_terrain()
}

pub fn read(lines: &mut Lines) -> Result<(Board, Format), ReadError> {
    let top = lines.peek().ok_or_else(|| ReadError::whole(expected("a board", "nothing")))?;
    let parts = Parts::take(lines);
    let first = parts.rows.first().copied().unwrap_or(top);
    let symbols = first.symbols()?;
    let cols = symbols.chars().count();
    if symbols.starts_with(|c: char| c.is_ascii_digit()) {
        return Err(no_header(top).in_alphabet(if top.fields().is_ok() {
            Alphabet::Foreign
        } else {
            Alphabet::Known
        }));
    }
    if cols > MAX_SIDE as usize {
        return Err(first.too_large("columns"));
    }
    if let Some(extra) = parts.rows.get(MAX_SIDE as usize) {
        return Err(extra.too_large("rows"));
    }
    let format = if parts.is_terrain() { Format::Terrain } else { Format::Rows };
    let tiles = rows::headerless_tiles(&parts.rows, cols, format)?;

    let [height, width] = [parts.rows.len(), cols].map(|side| side.to_string());
    if !parts.size.is_empty()
        && parts.size != [&*height, &*width]
        && parts.size != [&*width, &*height]
    {
        let wanted = format!("the size of the board below, {height} by {width}");
        return Err(top.error(expected(wanted, joined(&parts.size, " by "))));
    }
    Ok((Board::Bloxorz(Grid::from_values(cols as i32, tiles).into()), format))
}

//! Rows of tiles and of numbers.

use crate::format::line::Line;
use crate::format::{Alphabet, Format, ReadError, expected};
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::maze::parse_number;
use crate::words::{counted, quoted};

/// The tiles of rows under a header, which says that each has `cols`.
pub fn judge_tiles(rows: &[Line], cols: usize) -> Result<Vec<Tile>, ReadError> {
    let mut tiles = Vec::with_capacity(rows.iter().map(|row| row.bytes.len().min(cols)).sum());
    for &row in rows {
        if row.bytes.len() == cols && append_plain_ground(row.bytes, &mut tiles) {
            continue;
        }
        let found = tiles_of(row, rows, judge_tile)?;
        if found.len() != row.bytes.len() {
            let spacing = row.spacing();
            if spacing.narrowest_gap == 0 && spacing.widest_gap > 0 {
                return Err(could_be_holes(row, "spaces between only some tiles"));
            }
        }
        check_width(row, found.len(), cols)?;
        tiles.extend(found);
    }
    Ok(tiles)
}

/// With no header to go by, the rows must all be set out alike.
pub fn headerless_tiles(
    rows: &[Line],
    cols: usize,
    format: Format,
) -> Result<Vec<Tile>, ReadError> {
    let read = if format == Format::Terrain { terrain_tile } else { judge_tile };
    let found = rows.iter().map(|&row| tiles_of(row, rows, read)).collect::<Result<Vec<_>, _>>()?;
    let usual = rows[0].spacing();
    for (&row, tiles) in rows.iter().zip(&found) {
        let spacing = row.spacing();
        if spacing.narrowest_gap != spacing.widest_gap {
            return Err(could_be_holes(row, "spaces between only some tiles"));
        }
        if spacing != usual && tiles.len() > 1 || spacing.indent != usual.indent {
            return Err(could_be_holes(row, "other spaces than the first row has"));
        }
        check_width(row, tiles.len(), cols)?;
    }
    Ok(found.concat())
}

/// Most rows are clean and hold only ground. Both loops here compile to vector instructions.
fn append_plain_ground(row: &[u8], tiles: &mut Vec<Tile>) -> bool {
    const SYMBOLS: [u8; 3] =
        [Tile::Hole.symbol() as u8, Tile::Floor.symbol() as u8, Tile::Fragile.symbol() as u8];
    let [hole, floor, fragile] = SYMBOLS;
    let is_plain = row
        .iter()
        .fold(true, |plain, &byte| plain & ((byte == hole) | (byte == floor) | (byte == fragile)));
    if is_plain {
        tiles.extend(row.iter().map(|&byte| {
            let other = if byte == fragile { Tile::Fragile } else { Tile::Hole };
            if byte == floor { Tile::Floor } else { other }
        }));
    }
    is_plain
}

fn judge_tile(symbol: char) -> Option<Tile> {
    Tile::from_symbol(symbol).filter(|tile| !tile.is_mechanism())
}

pub fn terrain_tile(symbol: char) -> Option<Tile> {
    match symbol {
        'o' => Some(Tile::Floor),
        '-' => Some(Tile::Hole),
        '.' => Some(Tile::Fragile),
        'S' => Some(Tile::Start),
        'T' => Some(Tile::Goal),
        _ => None,
    }
}

fn tiles_of(
    row: Line,
    board: &[Line],
    read: fn(char) -> Option<Tile>,
) -> Result<Vec<Tile>, ReadError> {
    let symbols = row.symbols()?;
    let tile =
        |(index, symbol)| read(symbol).ok_or_else(|| unknown_tile(row, index, symbol, board));
    symbols.chars().enumerate().map(tile).collect()
}

/// The rest of the board tells a slip from a missing row and from another alphabet.
fn unknown_tile(row: Line, index: usize, symbol: char, board: &[Line]) -> ReadError {
    const WANTED: &str = "a row of the tiles # . E X O";
    if row.number != board[0].number && row.is_case_header() {
        return row
            .error(expected(WANTED, format!("the header {}; a row is missing", row.quoted())));
    }
    let symbols: String = board.iter().map(|row| row.symbols().unwrap_or_default()).collect();
    let unknown: String = symbols.chars().filter(|&symbol| judge_tile(symbol).is_none()).collect();
    let has_own_mechanisms = symbols.contains('X')
        && symbols.contains('O')
        && unknown.contains(['S', 'H', 'Y'])
        && unknown.chars().all(|symbol| "SHY=-".contains(symbol));
    let (advice, alphabet) = if unknown == "0" && !symbols.contains(['O', 'o']) {
        ("the goal is the letter O", Alphabet::Known)
    } else if has_own_mechanisms {
        ("switches, bridges and split tiles need a RON file", Alphabet::Doubtful)
    } else if unknown.chars().count() == 1 {
        ("", Alphabet::Slip)
    } else {
        ("", Alphabet::Foreign)
    };
    let advice = if advice.is_empty() { String::new() } else { format!(" ({advice})") };
    let found = format!(
        "{} as tile {} of {}{advice}",
        quoted(&symbol.to_string()),
        index + 1,
        row.quoted()
    );
    row.error(expected(WANTED, found)).in_alphabet(alphabet)
}

fn could_be_holes(row: Line, fault: &str) -> ReadError {
    let found = format!("{fault} in {}; if they are holes, write #", quoted(row.text().trim_end()));
    row.error(expected("evenly spaced tiles", found)).in_alphabet(Alphabet::Doubtful)
}

fn check_width(row: Line, found: usize, cols: usize) -> Result<(), ReadError> {
    if found == cols {
        return Ok(());
    }
    let advice = if found < cols && row.text().chars().count() == cols {
        "; a space is no hole"
    } else {
        ""
    };
    Err(row.error(expected(
        format!("a row of {}", counted(cols, "tile")),
        format!("{found}: {}{advice}", row.quoted()),
    )))
}

/// Appends a row of `cols` maze numbers.
pub fn number_row(line: Line, cols: usize, numbers: &mut Vec<u32>) -> Result<(), ReadError> {
    let fields = line.fields()?;
    for field in &fields {
        numbers.push(parse_number(field).map_err(|message| line.error(message))?);
    }
    if fields.len() != cols {
        line.check_tabs()?;
        let found = format!("{}: {}", fields.len(), line.quoted());
        return Err(line.error(expected(format!("a row of {}", counted(cols, "number")), found)));
    }
    Ok(())
}

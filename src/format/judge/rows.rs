//! Rows of tiles and of numbers.

use crate::format::line::{Line, Lines};
use crate::format::{Format, ReadError, expected};
use crate::grid::{Grid, MAX_SIDE};
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::maze::parse_number;
use crate::words::{counted, quoted};

/// Appends a row of `cols` judge tiles.
pub fn tile_row(line: Line, cols: usize, tiles: &mut Vec<Tile>) -> Result<(), ReadError> {
    if line.bytes.len() == cols && append_plain_ground(line.bytes, tiles) {
        return Ok(());
    }
    append_row(line, cols, tiles, judge_tile)
}

/// Most rows are clean and hold only ground. Both loops here compile to vector instructions.
fn append_plain_ground(row: &[u8], tiles: &mut Vec<Tile>) -> bool {
    const SYMBOLS: [u8; 3] = [Tile::Hole.symbol() as u8, Tile::Floor.symbol() as u8, Tile::Fragile.symbol() as u8];
    let [hole, floor, fragile] = SYMBOLS;
    let is_plain = row.iter().fold(true, |plain, &byte| plain & ((byte == hole) | (byte == floor) | (byte == fragile)));
    if is_plain {
        tiles.extend(row.iter().map(|&byte| {
            let other = if byte == fragile { Tile::Fragile } else { Tile::Hole };
            if byte == floor { Tile::Floor } else { other }
        }));
    }
    is_plain
}

type TileReader = fn(char) -> Option<Tile>;

fn judge_tile(symbol: char) -> Option<Tile> {
    Tile::from_symbol(symbol).filter(|tile| !tile.is_mechanism())
}

fn terrain_tile(symbol: char) -> Option<Tile> {
    match symbol {
        'o' => Some(Tile::Floor),
        '-' => Some(Tile::Hole),
        'S' => Some(Tile::Start),
        'T' => Some(Tile::Goal),
        _ => None,
    }
}

fn append_row(line: Line, cols: usize, tiles: &mut Vec<Tile>, read: TileReader) -> Result<(), ReadError> {
    let row_of = || format!("a row of {}", counted(cols, "tile"));
    let before = tiles.len();
    for (index, symbol) in line.symbols()?.chars().enumerate() {
        let Some(tile) = read(symbol) else {
            let advice = match symbol {
                '0' if line.header().is_none() => " (the goal is the letter O)",
                _ if Tile::from_symbol(symbol).is_some() => " (switches, bridges and split tiles need a RON file)",
                _ => "",
            };
            let found = format!("{} as tile {} of {}{advice}", quoted(&symbol.to_string()), index + 1, line.quoted());
            return Err(line.error(expected(row_of() + ", each one of # . E X O", found)));
        };
        tiles.push(tile);
    }
    match tiles.len() - before {
        found if found == cols => Ok(()),
        found => Err(line.error(expected(row_of(), format!("{found}: {}", line.quoted())))),
    }
}

/// Appends a row of `cols` maze numbers.
pub fn number_row(line: Line, cols: usize, numbers: &mut Vec<u32>) -> Result<(), ReadError> {
    let fields = line.fields()?;
    for field in &fields {
        numbers.push(parse_number(field).map_err(|message| line.error(message))?);
    }
    if fields.len() != cols {
        let found = format!("{}: {}", fields.len(), line.quoted());
        return Err(line.error(expected(format!("a row of {}", counted(cols, "number")), found)));
    }
    Ok(())
}

/// Reads all that is left as one board, in judge tiles or as terrain.
pub fn headerless(first: Line, rest: Lines) -> Result<(Grid<Tile>, Format), ReadError> {
    let cols = first.symbols()?.chars().count();
    if cols > MAX_SIDE as usize {
        return Err(first.too_large("columns"));
    }
    if let Some(extra) = rest.clone().nth(MAX_SIDE as usize - 1) {
        return Err(extra.too_large("rows"));
    }
    let lines = [first].into_iter().chain(rest);
    let rows = || lines.clone().map(|line| line.symbols().unwrap_or_default());
    let is_terrain =
        rows().all(|row| row.chars().all(|c| terrain_tile(c).is_some())) && rows().any(|row| row.contains(['S', 'T']));
    let (read, format): (TileReader, _) =
        if is_terrain { (terrain_tile, Format::Terrain) } else { (judge_tile, Format::Rows) };
    let mut tiles = Vec::new();
    lines.into_iter().try_for_each(|line| append_row(line, cols, &mut tiles, read))?;
    Ok((Grid::from_values(cols as i32, tiles), format))
}

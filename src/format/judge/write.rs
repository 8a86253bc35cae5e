//! Judge input, strictly formatted.

use anyhow::{Context, Result, bail};
use std::fmt::Write;

use crate::grid::{Area, Direction, Grid};
use crate::pack::Numbered;
use crate::puzzle::bloxorz::{Terrain, Tile};
use crate::puzzle::{Board, Puzzle};
use crate::words::grouped;

// What the judges promise of their input.
pub const MAX_BOARD_SIDE: i32 = 500;
pub const MAX_MAZE_SIDE: i32 = 10;
pub const MAX_MAZE_CASES: usize = 20;
pub const MAX_MAZE_TOTAL: u64 = 1_000_000;

pub struct JudgeInput {
    pub text: String,
    /// The judge's limits that the input is over.
    pub warnings: Vec<String>,
}

pub fn write(levels: &[Numbered]) -> Result<JudgeInput> {
    let first = *levels.first().context("there is no level to export")?;
    let puzzle = first.level.board.puzzle();
    if let Some(other) = levels.iter().find(|other| other.level.board.puzzle() != puzzle) {
        bail!(
            "judge input holds one puzzle, but {} is {} and {} is {}; export one puzzle at a time (--puzzle)",
            first.mention(),
            puzzle.name(),
            other.mention(),
            other.level.board.puzzle().name()
        );
    }
    let mut input = JudgeInput { text: String::new(), warnings: Vec::new() };
    for &level in levels {
        check_exportable(level)?;
        input.warnings.extend(broken_promise(level));
        append_case(&mut input.text, &level.level.board);
    }
    match puzzle {
        Puzzle::Bloxorz => input.text.push_str("0 0\n"),
        Puzzle::Maze if levels.len() > MAX_MAZE_CASES => {
            input.warnings.push(format!(
                "{} cases are over the judge's limit of {MAX_MAZE_CASES}",
                levels.len()
            ));
        }
        Puzzle::Maze => {}
    }
    Ok(input)
}

pub fn check_exportable(level: Numbered) -> Result<()> {
    let Some(terrain) = level.level.board.terrain() else { return Ok(()) };
    let name = level.mention();
    if let Some((cell, tile)) = terrain.features().find(|(_, tile)| tile.is_mechanism()) {
        let tile = format!("the {} ({}) at {cell}", tile.name(), tile.symbol());
        bail!(
            "{name} has {tile}, which judges don't know; paint over it, or keep the level as RON"
        );
    }
    if let Err(flaw) = terrain.survey() {
        bail!("{name} is invalid: {flaw}; mend it, or leave it out");
    }
    Ok(())
}

/// The judge's limit that a level is over, if there is one.
pub fn broken_promise(level: Numbered) -> Option<String> {
    let (has, limit) = match &*level.level.board {
        Board::Bloxorz(terrain) => {
            let Area { rows, cols, .. } = border_area(&terrain.tiles);
            let limit = format!("{MAX_BOARD_SIDE} × {MAX_BOARD_SIDE}");
            (rows.max(cols) > MAX_BOARD_SIDE)
                .then(|| (format!("is {rows} × {cols} with its border"), limit))?
        }
        Board::Maze(maze) if maze.side() > MAX_MAZE_SIDE => {
            (format!("has N = {}", maze.side()), MAX_MAZE_SIDE.to_string())
        }
        Board::Maze(maze) => {
            let total: u64 = maze.cells().filter_map(|cell| maze.get(cell)).map(u64::from).sum();
            (total > MAX_MAZE_TOTAL)
                .then(|| (format!("adds up to {}", grouped(total)), grouped(MAX_MAZE_TOTAL)))?
        }
    };
    Some(format!("{} {has}, over the judge's limit of {limit}", level.mention()))
}

/// The tiles with holes added on each side that has none.
fn bordered(tiles: &Grid<Tile>) -> Grid<Tile> {
    tiles.framed(border_area(tiles), Tile::Hole)
}

fn border_area(tiles: &Grid<Tile>) -> Area {
    let area = tiles.area();
    Direction::ALL.into_iter().fold(area, |bordered, side| {
        let edge = area.extended(
            side.opposite(),
            1 - if side.offset().row == 0 { area.cols } else { area.rows },
        );
        bordered.extended(side, i32::from(edge.cells().any(|cell| tiles[cell] != Tile::Hole)))
    })
}

fn append_case(text: &mut String, board: &Board) {
    // Writing to a `String` can't fail.
    match board {
        Board::Bloxorz(terrain) => {
            let tiles = bordered(&terrain.tiles);
            _ = writeln!(text, "{} {}", tiles.rows(), tiles.cols());
            text.push_str(&Terrain::from(tiles).rows_text());
        }
        Board::Maze(maze) => {
            _ = writeln!(text, "{} {} {}", maze.side(), maze.start, maze.target);
            for row in maze.numbers.lines() {
                _ = writeln!(text, "{}", crate::words::joined(row, " "));
            }
            text.push('\n');
        }
    }
}

//! Mazes as a spreadsheet has them on the screen: no header, S before the first row, and T after the last.

use super::rows::number_row;
use crate::format::ReadError;
use crate::format::line::{Line, Lines};
use crate::grid::{Grid, MAX_SIDE};
use crate::puzzle::Board;
use crate::puzzle::maze::Maze;

/// `None` unless the text is such mazes, with perhaps titles between them.
pub fn read(lines: Lines) -> Result<Option<Vec<Board>>, ReadError> {
    let (mut lines, mut mazes) = (lines.filter(|line| line.is_level_like()), Vec::new());
    while let Some(first) = lines.next() {
        let side = count_of(first).saturating_sub(1);
        let below: Vec<Line> = lines.by_ref().take(side.clamp(1, MAX_SIDE as usize) - 1).collect();
        // The empty cells under S are what tells it from a header over its rows.
        let is_set_in = |line: &Line| line.spacing().indent > first.spacing().indent;
        if side < 2
            || below.len() + 1 != side
            || !below.iter().all(is_set_in)
            || count_of(below[side - 2]) != side + 1
        {
            return Ok(None);
        }
        if side == 2 && !below[0].bytes.iter().any(|byte| b",;\t".contains(byte)) {
            return Ok(None);
        }
        let mut numbers = Vec::new();
        number_row(first, side + 1, &mut numbers)?;
        for (row, &line) in below.iter().enumerate() {
            number_row(line, if row == side - 2 { side + 1 } else { side }, &mut numbers)?;
        }
        let (start, target) = (numbers[0], numbers[numbers.len() - 1]);
        let numbers = Grid::from_values(side as i32, numbers[1..numbers.len() - 1].into());
        mazes.push(Board::Maze(Maze::new(start, numbers, target)));
    }
    Ok((!mazes.is_empty()).then_some(mazes))
}

/// How many numbers the line has, or 0 if it opens with anything else.
fn count_of(line: Line) -> usize {
    let fields = line.fields().unwrap_or_default();
    if fields.first().is_some_and(|field| field.starts_with(|c: char| c.is_ascii_digit())) {
        fields.len()
    } else {
        0
    }
}

//! Judge input: perhaps a count, then cases of one puzzle, each under its header.

use super::{ANY_HEADER, is_more_than_an_answer, rows, skipped};
use crate::format::line::{Line, Lines};
use crate::format::{Alphabet, ReadError, ReadErrorKind, expected};
use crate::grid::{Grid, MAX_SIDE};
use crate::puzzle::maze::{Maze, parse_number};
use crate::puzzle::{Board, Puzzle};
use crate::words::{counted, grouped, quoted};

pub fn read(lines: &mut Lines, warnings: &mut Vec<String>) -> Result<Vec<Board>, ReadError> {
    let count = lines.next_if(|line| line.is_lone_number());
    let is_maze = lines.peek().and_then(Line::header).is_some_and(|numbers| numbers.len() == 3);
    let mut reader = Reader { lines, boards: Vec::new(), warnings };
    reader.cases(if is_maze { Puzzle::Maze } else { Puzzle::Bloxorz })?;
    if let Some(line) = count
        && let Some([count]) = line.header().as_deref()
        && count.parse() != Ok(reader.boards.len())
    {
        return Err(line.error(expected(
            format!("{} cases, as this line says", quoted(count)),
            reader.boards.len(),
        )));
    }
    Ok(reader.boards)
}

struct Reader<'a, 'text> {
    lines: &'a mut Lines<'text>,
    boards: Vec<Board>,
    warnings: &'a mut Vec<String>,
}

impl<'text> Reader<'_, 'text> {
    fn cases(&mut self, puzzle: Puzzle) -> Result<(), ReadError> {
        // Once prose has begun, a line that looks like a level's may be part of that, and only draws a warning.
        let (mut is_in_prose, mut has_warned) = (false, false);
        while let (adjacent, Some(line)) = (self.lines.next_number(), self.lines.next()) {
            let is_set_off = line.number > adjacent;
            let is_zero = |field: &String| field.bytes().all(|digit| digit == b'0');
            let cases_before = self.boards.len();
            match (puzzle, line.header().as_deref()) {
                (_, Some(zeros @ [_, _, ..])) if zeros.iter().all(is_zero) => {
                    return self.end(line);
                }
                (Puzzle::Bloxorz, Some([rows, cols])) => {
                    self.bloxorz(line, side(line, rows)?, side(line, cols)?)?
                }
                (Puzzle::Maze, Some([size, start, target])) => {
                    let number =
                        |field: &str| parse_number(field).map_err(|message| line.error(message));
                    self.maze(side(line, size)?, number(start)?, number(target)?)?;
                }
                _ if self.boards.is_empty() => {
                    return Err(line.error(expected(ANY_HEADER, line.quoted())));
                }
                _ if !line.is_level_like() => is_in_prose = true,
                // This may be the sample's answer, or all that is left of a case.
                _ if !is_in_prose && is_set_off && line.is_lone_number() => {
                    self.warnings.push(skipped(line));
                    is_in_prose = true;
                }
                _ if !is_in_prose => {
                    let wanted = match puzzle {
                        Puzzle::Bloxorz => "a header \"R C\", or \"0 0\" at the end",
                        Puzzle::Maze => "a header \"N S T\"",
                    };
                    return Err(line.error(expected(wanted, line.quoted())));
                }
                _ if is_more_than_an_answer(line) && !has_warned => {
                    self.warnings.push(skipped(line));
                    has_warned = true;
                }
                _ => {}
            }
            if self.boards.len() > cases_before {
                is_in_prose = false;
                has_warned = false;
            }
        }
        Ok(())
    }

    fn end(&mut self, end: Line) -> Result<(), ReadError> {
        if self.boards.is_empty() {
            return Err(end.error(expected("at least one case", end.quoted())));
        }
        if let Some(line) = self.lines.find(|&line| is_more_than_an_answer(line)) {
            let ending = format!("{} on line {}", end.quoted(), end.number);
            let message = format!(
                "{} looks like part of a level, but the input ends at {ending}",
                line.quoted()
            );
            self.warnings.push(line.error(message).to_string());
            self.lines.by_ref().count();
        }
        Ok(())
    }

    fn bloxorz(&mut self, header: Line, height: usize, cols: usize) -> Result<(), ReadError> {
        let lines: Vec<Line> = self.lines.by_ref().take(height).collect();
        let tiles = rows::judge_tiles(&lines, cols).map_err(|error| match lines.first() {
            _ if !self.boards.is_empty() => error.in_alphabet(Alphabet::Known),
            Some(&row) if lacks_a_cell(header, row) => {
                let found = format!("an empty cell in {}", header.quoted());
                header.error(expected("a maze's header \"N S T\" above these numbers", found))
            }
            _ => error,
        })?;
        self.check_count(lines.len(), height)?;
        self.boards.push(Board::Bloxorz(Grid::from_values(cols as i32, tiles).into()));
        Ok(())
    }

    fn maze(&mut self, side: usize, start: u32, target: u32) -> Result<(), ReadError> {
        let mut numbers = Vec::new();
        for line in self.lines.by_ref().take(side) {
            rows::number_row(line, side, &mut numbers)?;
        }
        self.check_count(numbers.len() / side, side)?;
        self.boards.push(Board::Maze(Maze::new(
            start,
            Grid::from_values(side as i32, numbers),
            target,
        )));
        Ok(())
    }

    fn check_count(&self, found: usize, rows: usize) -> Result<(), ReadError> {
        if found == rows {
            return Ok(());
        }
        let wanted = format!(
            "{} in case {}, of which {found} came",
            counted(rows, "row"),
            self.boards.len() + 1
        );
        Err(ReadError::at(self.lines.next_number(), expected(wanted, "the end of the input")))
    }
}

/// Whether two numbers are a spreadsheet's `N S T` with one left out.
fn lacks_a_cell(header: Line, row: Line) -> bool {
    let is_numbers =
        row.fields().is_ok_and(|fields| fields.iter().all(|field| parse_number(field).is_ok()));
    is_numbers && header.bytes.iter().filter(|byte| b",;\t".contains(byte)).count() >= 2
}

fn side(line: Line, field: &str) -> Result<usize, ReadError> {
    let wanted = || format!("a size from 1 to the limit of {}", grouped(MAX_SIDE));
    let side = field.parse().ok().filter(|side| (1..=MAX_SIDE as usize).contains(side));
    let is_too_large = field.bytes().any(|digit| digit != b'0');
    let kind = if is_too_large { ReadErrorKind::TooLarge } else { ReadErrorKind::Malformed };
    side.ok_or_else(|| line.error(expected(wanted(), quoted(field))).of_kind(kind))
}

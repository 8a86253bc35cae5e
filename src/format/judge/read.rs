//! The outline of judge input: a title, a case count, the cases, and what follows them.

use super::rows;
use crate::format::line::{Line, Lines};
use crate::format::{Format, ReadError, ReadErrorKind, Reading, expected};
use crate::grid::{Grid, MAX_SIDE};
use crate::pack::{Level, Pack};
use crate::puzzle::maze::{Maze, parse_number};
use crate::puzzle::{Board, Puzzle};
use crate::words::{counted, grouped, quoted};

const ANY_HEADER: &str = "a header, \"R C\" for Bloxorz or \"N S T\" for a maze";

pub fn read(text: &[u8]) -> Result<Reading, ReadError> {
    let mut lines = Lines::new(text);
    let first = skip_title(&mut lines)?;
    let Some(header) = first.header() else {
        if first.symbols()?.starts_with(|c: char| c.is_ascii_digit()) {
            return Err(first.error(expected(ANY_HEADER, first.quoted())));
        }
        let (tiles, format) = rows::headerless(first, lines)?;
        return Ok(Reading { pack: Pack::of([Level::new(Board::Bloxorz(tiles.into()))]), format, warnings: vec![] });
    };

    let mut reader = Reader { lines, levels: Vec::new(), warnings: Vec::new() };
    if let [count] = header.as_slice() {
        let next = reader.next_line(|| ANY_HEADER.into())?;
        reader.cases(next)?;
        if count.parse() != Ok(reader.levels.len()) {
            return Err(
                first.error(expected(format!("{} cases, as this line says", quoted(count)), reader.levels.len()))
            );
        }
    } else {
        reader.cases(first)?;
    }
    Ok(Reading { pack: Pack::of(reader.levels), format: Format::Judge, warnings: reader.warnings })
}

/// Gives the first line that belongs to a level.
fn skip_title<'a>(lines: &mut Lines<'a>) -> Result<Line<'a>, ReadError> {
    let mut title = None;
    while let Some(line) = lines.next() {
        let underlines_title = line.is_rule() && lines.peek().and_then(Line::header).is_some();
        if line.is_level_like() && !underlines_title {
            return Ok(line);
        }
        title.get_or_insert(line);
    }
    let wanted = "a RON pack or judge input";
    Err(match title {
        Some(line) => line.error(expected(wanted, line.quoted())),
        None => ReadError::whole(expected(wanted, "nothing")),
    })
}

struct Reader<'a> {
    lines: Lines<'a>,
    levels: Vec<Level>,
    warnings: Vec<String>,
}

impl<'a> Reader<'a> {
    fn cases(&mut self, first: Line<'a>) -> Result<(), ReadError> {
        let (puzzle, wanted) = match first.header().map(|header| header.len()) {
            Some(2) => (Puzzle::Bloxorz, "a header \"R C\", or \"0 0\" at the end"),
            Some(3) => (Puzzle::Maze, "a header \"N S T\""),
            _ => return Err(first.error(expected(ANY_HEADER, first.quoted()))),
        };
        let mut next = Some(first);
        while let Some(line) = next {
            let is_zero = |field: &String| field.bytes().all(|digit| digit == b'0');
            match (puzzle, line.header().as_deref()) {
                (_, Some(zeros @ [_, _, ..])) if zeros.iter().all(is_zero) => {
                    if self.levels.is_empty() {
                        return Err(line.error(expected("at least one case", line.quoted())));
                    }
                    self.warn_of_level_after(line);
                    break;
                }
                (Puzzle::Bloxorz, Some([rows, cols])) => self.bloxorz(side(line, rows)?, side(line, cols)?)?,
                (Puzzle::Maze, Some([size, start, target])) => {
                    let number = |field: &str| parse_number(field).map_err(|message| line.error(message));
                    self.maze(side(line, size)?, number(start)?, number(target)?)?;
                }
                _ if line.is_level_like() => return Err(line.error(expected(wanted, line.quoted()))),
                // A judge's page has the answers next, and they aren't a level.
                _ if self.lines.clone().all(is_answer) => {
                    self.warn(line, format!("skipped {} and what follows it", line.quoted()));
                    break;
                }
                _ => self.warn(line, format!("skipped {}", line.quoted())),
            }
            next = self.lines.next();
        }
        Ok(())
    }

    fn bloxorz(&mut self, rows: usize, cols: usize) -> Result<(), ReadError> {
        let mut tiles = Vec::with_capacity((rows * cols).min(self.lines.bytes_left()));
        for row in 0..rows {
            rows::tile_row(self.next_row(row, rows)?, cols, &mut tiles)?;
        }
        self.levels.push(Level::new(Board::Bloxorz(Grid::from_values(cols as i32, tiles).into())));
        Ok(())
    }

    fn maze(&mut self, side: usize, start: u32, target: u32) -> Result<(), ReadError> {
        let mut numbers = Vec::with_capacity((side * side).min(self.lines.bytes_left()));
        for row in 0..side {
            rows::number_row(self.next_row(row, side)?, side, &mut numbers)?;
        }
        let numbers = Grid::from_values(side as i32, numbers);
        self.levels.push(Level::new(Board::Maze(Maze { numbers, start, target })));
        Ok(())
    }

    fn next_row(&mut self, read: usize, rows: usize) -> Result<Line<'a>, ReadError> {
        let case = self.levels.len() + 1;
        self.next_line(|| format!("{} in case {case}, of which {read} came", counted(rows, "row")))
    }

    fn next_line(&mut self, wanted: impl FnOnce() -> String) -> Result<Line<'a>, ReadError> {
        self.lines
            .next()
            .ok_or_else(|| ReadError::at(self.lines.number + 1, expected(wanted(), "the end of the input")))
    }

    fn warn_of_level_after(&mut self, end: Line) {
        if let Some(line) = self.lines.find(|&line| line.is_level_like() && !line.is_rule() && !is_answer(line)) {
            let ending = format!("{} on line {}", end.quoted(), end.number);
            self.warn(line, format!("{} looks like part of a level, but the input ends at {ending}", line.quoted()));
        }
    }

    fn warn(&mut self, line: Line, message: String) {
        self.warnings.push(line.error(message).to_string());
    }
}

fn is_answer(line: Line) -> bool {
    line.header().is_some_and(|numbers| numbers.len() == 1) || line.text().trim() == "Impossible"
}

fn side(line: Line, field: &str) -> Result<usize, ReadError> {
    let wanted = || format!("a size from 1 to the limit of {}", grouped(MAX_SIDE));
    let side = field.parse().ok().filter(|side| (1..=MAX_SIDE as usize).contains(side));
    let is_too_large = field.bytes().all(|byte| byte.is_ascii_digit()) && field.bytes().any(|digit| digit != b'0');
    let kind = if is_too_large { ReadErrorKind::TooLarge } else { ReadErrorKind::Malformed };
    side.ok_or_else(|| line.error(expected(wanted(), quoted(field))).of_kind(kind))
}

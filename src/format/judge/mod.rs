//! The input of online judges, and the headerless forms that people keep single boards in. Reading finds the
//! [`body`], decides once whether it is [`cases`] or a [`lone`] board, and then parses strictly.

mod body;
mod cases;
mod drawn;
mod lone;
mod reflow;
mod rows;
mod write;

pub(super) use rows::number_row;
#[cfg(test)]
pub use write::JudgeInput;
pub use write::{
    MAX_BOARD_SIDE, MAX_MAZE_CASES, MAX_MAZE_SIDE, MAX_MAZE_TOTAL, broken_promise,
    check_exportable, write,
};

use super::line::{Line, Lines};
use super::{Format, ReadError, ReadErrorKind, Reading, expected};
use crate::pack::{Level, Pack};
use crate::puzzle::maze::parse_number;

const ANY_HEADER: &str = "a header, \"R C\" for Bloxorz or \"N S T\" for a maze";

pub(super) fn read(text: &[u8]) -> Result<Reading, ReadError> {
    // Both faults pass for something else, and only show once that has failed.
    read_body(text).map_err(|error| match error.kind() {
        ReadErrorKind::Malformed => {
            line_numbers(text).or_else(|| spoilt_header(text)).unwrap_or(error)
        }
        _ => error,
    })
}

fn read_body(text: &[u8]) -> Result<Reading, ReadError> {
    if let Some(mazes) = drawn::read(Lines::new(text))? {
        return Ok(Reading::new(
            Pack::of(mazes.into_iter().map(Level::new)),
            Format::Judge,
            Vec::new(),
        ));
    }
    let mut warnings = Vec::new();
    let mut lines = body::find(text, &mut warnings)?;
    let mut below = lines.clone();
    let first = below.next().ok_or_else(|| ReadError::whole(expected(ANY_HEADER, "nothing")))?;
    let has_header = first.is_case_header()
        || first.is_lone_number() && below.peek().is_some_and(Line::is_case_header);

    let (boards, format) = if let Some(broken) = reflow::reflow(first, &below) {
        let boards =
            cases::read(&mut Lines::all_on(first.number, broken.as_bytes()), &mut warnings)?;
        lines = below;
        (boards, Format::Judge)
    } else if has_header && !lone::is_terrain(lines.clone()) {
        (cases::read(&mut lines, &mut warnings)?, Format::Judge)
    } else {
        let (board, format) = lone::read(&mut lines)?;
        (vec![board], format)
    };
    warnings.extend(lines.find(|line| is_more_than_an_answer(*line)).map(skipped));
    Ok(Reading::new(Pack::of(boards.into_iter().map(Level::new)), format, warnings))
}

fn is_more_than_an_answer(line: Line) -> bool {
    line.is_level_like() && !line.is_lone_number()
}

fn skipped(line: Line) -> String {
    line.error(format!("{} looks like part of a level, but has been skipped", line.quoted()))
        .to_string()
}

/// An `N S T` with a word for one of its numbers, which has been taken for a title.
fn spoilt_header(text: &[u8]) -> Option<ReadError> {
    let line = Lines::new(text).take_while(|line| line.header().is_none()).last()?;
    let fields = line.fields().ok().filter(|fields| fields.len() == 3)?;
    let faults: Vec<String> = fields.iter().filter_map(|field| parse_number(field).err()).collect();
    (faults.len() == 1 && parse_number(&fields[0]).is_ok()).then(|| line.error(faults.concat()))
}

/// A listing that was copied with its line numbers.
fn line_numbers(text: &[u8]) -> Option<ReadError> {
    const ENOUGH: usize = 4;
    let leading_number = |line: Line| {
        let text = line.text();
        text.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse::<usize>().ok()
    };
    let mut lines =
        Lines::new(text).skip_while(|&line| leading_number(line).is_none()).take(ENOUGH);
    let first = lines.next()?;
    let from = leading_number(first).filter(|&from| from <= 1)?;
    let rest: Vec<Line> = lines.collect();
    let counts_up =
        rest.iter().zip(from + 1..).all(|(&line, number)| leading_number(line) == Some(number));
    let is_numbered = counts_up && (rest.len() >= 2 || rest.first()?.width_as_row().is_some());
    let found = format!("lines that count up from {}", first.quoted());
    is_numbered.then(|| first.error(expected("a level with no line numbering", found)))
}

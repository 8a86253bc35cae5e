//! Where the levels begin, in a text that may have a whole page round them.

use super::reflow::reflow;
use super::{ANY_HEADER, skipped};
use crate::format::line::{Line, Lines};
use crate::format::{Alphabet, ReadError, expected};

/// Gives the lines from the first that belongs to a level.
pub fn find<'a>(text: &'a [u8], warnings: &mut Vec<String>) -> Result<Lines<'a>, ReadError> {
    let mut lines = Lines::new(text);
    let Some(start) = first_header(lines.clone()).or_else(|| first_row(lines.clone())) else {
        let wanted = "a RON pack or judge input";
        return Err(match lines.next() {
            Some(line) => {
                line.error(expected(wanted, line.quoted())).in_alphabet(Alphabet::Foreign)
            }
            None => ReadError::whole(expected(wanted, "nothing")),
        });
    };
    // The first of some lines that look like a level's, with no prose after them so far.
    let (mut stray, mut title) = (None, None);
    while let Some(line) = lines.next_if(|line| line.number < start) {
        if line.is_level_like() {
            stray.get_or_insert(line);
        } else {
            warnings.extend(stray.take().map(skipped));
            title = Some(line);
        }
    }
    warnings.extend(
        title
            .filter(|&title| lines.peek().is_some_and(|first| could_be_row_above(title, first)))
            .map(skipped),
    );
    match stray {
        None => Ok(lines),
        Some(line) if line.symbols()?.chars().all(|c| "#.EXOexo".contains(c)) => {
            Err(no_header(line))
        }
        Some(line) => Err(no_header(line).in_alphabet(Alphabet::Foreign)),
    }
}

/// Whether what has been taken for a title has the shape of a row, in symbols that we don't know.
fn could_be_row_above(title: Line, first: Line) -> bool {
    let symbols = title.symbols().unwrap_or_default();
    title.number + 1 == first.number
        && first.width_as_row() == Some(symbols.chars().count())
        && title.spacing() == first.spacing()
        && symbols.contains(|c: char| !c.is_alphanumeric() && c != char::REPLACEMENT_CHARACTER)
}

pub fn no_header(line: Line) -> ReadError {
    match line.fields() {
        Ok(_) => line.error(expected(ANY_HEADER, line.quoted())),
        Err(fault_in_a_cell) => fault_in_a_cell,
    }
}

/// The number of the line that opens the first case, or of the count above it.
fn first_header(mut lines: Lines) -> Option<usize> {
    let mut previous: Option<Line> = None;
    while let Some(line) = lines.next() {
        if line.is_case_header() {
            return Some(previous.filter(|count| count.is_lone_number()).unwrap_or(line).number);
        }
        if reflow(line, &lines).is_some() {
            return Some(line.number);
        }
        previous = Some(line);
    }
    None
}

/// The number of the line that opens a board with no header.
fn first_row(lines: Lines) -> Option<usize> {
    let (mut top, mut width_above) = (0, None);
    for line in lines {
        let width = line.width_as_row();
        if width.is_none() || width != width_above {
            top = line.number;
        }
        if line.is_level_like() {
            return Some(top);
        }
        width_above = width;
    }
    None
}

//! Judge input whose line breaks were all lost. Its headers say where they were.

use std::iter::Peekable;
use std::str::Chars;

use crate::format::line::{Line, Lines, is_digits, is_space};

/// The text with its line breaks put back, if `line` is such input. A row of a block of numbers isn't.
pub fn reflow(line: Line, below: &Lines) -> Option<String> {
    if !line.bytes.trim_ascii_start().first()?.is_ascii_digit()
        || line.bytes.trim_ascii().contains(&b'\t')
    {
        return None;
    }
    let text = String::from_utf8_lossy(line.bytes);
    let digits_end = text.find(|c: char| !c.is_ascii_digit() && !is_space(c)).unwrap_or(text.len());
    let numbers: Vec<&str> =
        text[..digits_end].split(is_space).filter(|word| !word.is_empty()).collect();
    let rest = &text[digits_end..];
    let broken = if matches!(numbers.len(), 2 | 3) && rest.starts_with(|c| "#.EXOexo".contains(c)) {
        boards(&text, numbers.len() == 3)?
    } else {
        let with_count = || Some(format!("{}\n{}", numbers[0], mazes(&numbers[1..])?));
        let ends_cleanly = rest.is_empty() || text[..digits_end].ends_with(is_space);
        if ends_cleanly { mazes(&numbers).or_else(with_count)? + rest } else { return None }
    };
    let has_more_rows =
        below.peek().is_some_and(|next| next.is_level_like() && !next.is_lone_number());
    (!has_more_rows).then_some(broken)
}

/// `None` unless the numbers are whole mazes, with none left over.
fn mazes(mut numbers: &[&str]) -> Option<String> {
    let mut text = String::new();
    loop {
        let (header, rest) = numbers.split_at_checked(3)?;
        let side: usize = header[0].parse().ok().filter(|&side| side > 0)?;
        let (cells, rest) = rest.split_at_checked(side.checked_mul(side)?)?;
        for row in [header].into_iter().chain(cells.chunks(side)) {
            text += &(row.join(" ") + "\n");
        }
        if rest.iter().all(|&number| number == "0") {
            return Some(text);
        }
        numbers = rest;
    }
}

/// Spaces inside a row stay there, so that a short row is still refused.
fn boards(line: &str, has_count: bool) -> Option<String> {
    let mut input = line.chars().peekable();
    let mut text =
        if has_count { format!("{}\n", take_number(&mut input)?) } else { String::new() };
    while let Some(rows) = take_number(&mut input) {
        let cols = take_number(&mut input)?;
        text += &format!("{rows} {cols}\n");
        if rows == 0 || cols == 0 {
            break;
        }
        let mut tiles = 0;
        while tiles / cols < rows
            && let Some(c) = input.next()
        {
            text.push(c);
            if !is_space(c) {
                tiles += 1;
                text.extend((tiles % cols == 0).then_some('\n'));
            }
        }
    }
    text.extend(input);
    Some(text)
}

fn take_number(input: &mut Peekable<Chars>) -> Option<usize> {
    while input.next_if(|&c| is_space(c)).is_some() {}
    let digits: String = std::iter::from_fn(|| input.next_if(char::is_ascii_digit)).collect();
    is_digits(&digits).then(|| digits.parse().unwrap_or(usize::MAX))
}

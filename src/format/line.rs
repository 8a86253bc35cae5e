//! Lines of people's text, and what each looks like.

use super::{ReadError, expected};
use crate::puzzle::bloxorz::Tile;
use crate::words::quoted;

/// No row within the limits comes near this, however it is spaced.
const LONGEST_LINE: usize = 1 << 20;

/// White space of any kind, and the invisible characters that web pages and old editors leave.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}')
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';')
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    /// Where it starts in the text.
    pub offset: usize,
    pub bytes: &'a [u8],
}

impl Line<'_> {
    /// The characters, with typographic forms made plain and a spreadsheet's quotation marks removed.
    pub fn text(self) -> String {
        let mut text = String::new();
        for c in String::from_utf8_lossy(&self.bytes[..self.bytes.len().min(LONGEST_LINE)]).chars() {
            match c {
                '"' => {}
                '…' => text.push_str("..."),
                '\u{ff01}'..='\u{ff5e}' => text.push(char::from((c as u32 - 0xfee0) as u8)),
                _ if is_space(c) => text.push(' '),
                _ => text.push(c),
            }
        }
        text
    }

    /// The characters that aren't spacing or separators.
    pub fn symbols(self) -> Result<String, ReadError> {
        self.check_length()?;
        Ok(self.text().replace([' ', ',', ';'], ""))
    }

    /// The values of a row. Empty cells at either end are padding, but one between values is a mistake.
    pub fn fields(self) -> Result<Vec<String>, ReadError> {
        self.check_length()?;
        if let Some(number) = self.grouped_number() {
            return Err(self.error(expected("numbers with no thousands separators", quoted(&number))));
        }
        let text = self.text();
        let cells = text.trim_matches(|c| c == ' ' || is_separator(c)).split(is_separator);
        if cells.clone().any(|cell| cell.trim().is_empty()) {
            return Err(self.error(expected("a number in every cell", format!("an empty one in {}", self.quoted()))));
        }
        Ok(cells.flat_map(str::split_whitespace).map(String::from).collect())
    }

    /// A value such as `1,234` in a row whose values are set apart by something else. It isn't two
    /// numbers, and in some countries it is a fraction, so it isn't guessed at.
    fn grouped_number(self) -> Option<String> {
        memchr::memchr(b',', self.bytes)?;
        let text = String::from_utf8_lossy(self.bytes);
        let values = text.split(|c| is_space(c) || matches!(c, ';' | '"')).map(|value| value.trim_matches(','));
        let mut values = values.filter(|value| !value.is_empty());
        values.clone().nth(1)?;
        let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
        let is_grouped = |value: &&str| {
            value.split_once(',').is_some_and(|(first, rest)| {
                first.len() <= 3
                    && is_digits(first)
                    && rest.split(',').all(|group| group.len() == 3 && is_digits(group))
            })
        };
        values.find(is_grouped).map(String::from)
    }

    /// The line's numbers, if it is one to three whole numbers and nothing else.
    pub fn header(self) -> Option<Vec<String>> {
        let is_number = |field: &String| field.bytes().all(|byte| byte.is_ascii_digit());
        self.fields().ok().filter(|fields| fields.len() <= 3 && fields.iter().all(is_number))
    }

    pub fn is_fence(self) -> bool {
        let start = self.bytes.trim_ascii_start();
        start.starts_with(b"```") || start.starts_with(b"~~~")
    }

    fn is_blank(self) -> bool {
        // The first test spares a decoding for almost every row.
        !self.bytes.first().is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'#' || byte == b'.')
            && (self.is_fence() || self.symbols().is_ok_and(|symbols| symbols.is_empty()))
    }

    /// A row of `-` or `=`, such as goes under a heading.
    pub fn is_rule(self) -> bool {
        self.symbols().is_ok_and(|symbols| symbols.len() >= 3 && symbols.chars().all(|c| matches!(c, '-' | '=')))
    }

    /// Made mostly of tiles or mostly of digits, so that it could be part of a level.
    pub fn is_level_like(self) -> bool {
        let Ok(symbols) = self.symbols() else { return true };
        let is_tile = |c: char| "xoeT".contains(c) || !c.is_lowercase() && Tile::from_symbol(c).is_some();
        let mostly =
            |test: &dyn Fn(char) -> bool| symbols.chars().filter(|&c| test(c)).count() * 2 > symbols.chars().count();
        mostly(&is_tile) || mostly(&|c| c.is_ascii_digit())
    }

    pub fn quoted(self) -> String {
        quoted(self.text().trim())
    }

    pub fn too_large(self, what: &str) -> ReadError {
        self.error(super::over_the_limit(what)).of_kind(super::ReadErrorKind::TooLarge)
    }

    pub fn error(self, message: String) -> ReadError {
        ReadError::at(self.number, message)
    }

    fn check_length(self) -> Result<(), ReadError> {
        if self.bytes.len() > LONGEST_LINE { Err(self.too_large("columns")) } else { Ok(()) }
    }
}

/// The lines of a text, less blank ones and Markdown fences.
#[derive(Clone)]
pub struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
    /// The number of the last line that was read.
    pub number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0, number: 0 }
    }

    pub fn peek(&self) -> Option<Line<'a>> {
        self.clone().next()
    }

    pub fn bytes_left(&self) -> usize {
        self.text.len().saturating_sub(self.offset)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        while self.offset < self.text.len() {
            let rest = &self.text[self.offset..];
            let length = memchr::memchr(b'\n', rest).unwrap_or(rest.len());
            self.number += 1;
            let line = Line { number: self.number, offset: self.offset, bytes: &rest[..length] };
            self.offset += length + 1;
            if length > 0 && !line.is_blank() {
                return Some(line);
            }
        }
        None
    }
}

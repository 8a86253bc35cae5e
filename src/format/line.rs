//! Lines of people's text, and the cells in them.

use super::{ReadError, expected};
use crate::puzzle::maze::without_zero_fraction;
use crate::words::quoted;

/// No row within the limits comes near this, however it is spaced.
const LONGEST_LINE: usize = 1 << 20;

/// White space of any kind, and the invisible characters that web pages and old editors leave.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}')
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';')
}

/// How a row's cells are set out, in characters.
#[derive(Clone, Copy, PartialEq)]
pub struct Spacing {
    pub indent: usize,
    pub narrowest_gap: usize,
    pub widest_gap: usize,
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
        for c in String::from_utf8_lossy(&self.bytes[..self.bytes.len().min(LONGEST_LINE)]).chars()
        {
            match c {
                '"' => {}
                '…' => text.push_str("..."),
                '\u{2010}'..='\u{2015}' | '−' => text.push('-'),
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
            return Err(
                self.error(expected("numbers with no thousands separators", quoted(&number)))
            );
        }
        let text = self.text();
        let cells = text.trim_matches(|c| c == ' ' || is_separator(c)).split(is_separator);
        if cells.clone().any(|cell| cell.trim().is_empty()) {
            return Err(self.empty_cell());
        }
        Ok(cells.flat_map(str::split_whitespace).map(String::from).collect())
    }

    /// Two tabs together may only line up a row, so they are an empty cell when its count is in doubt.
    pub fn check_tabs(self) -> Result<(), ReadError> {
        let mut cells = self.bytes.trim_ascii().split(|&byte| byte == b'\t');
        if cells.any(|cell| cell.trim_ascii().is_empty()) { Err(self.empty_cell()) } else { Ok(()) }
    }

    fn empty_cell(self) -> ReadError {
        self.error(expected("a number in every cell", format!("an empty one in {}", self.quoted())))
    }

    /// A value such as `1,234` in a row whose values are set apart by something else. It isn't two
    /// numbers, and in some countries it is a fraction, so it isn't guessed at.
    fn grouped_number(self) -> Option<String> {
        memchr::memchr(b',', self.bytes)?;
        let text = String::from_utf8_lossy(self.bytes);
        let values = text
            .split(|c| is_space(c) || matches!(c, ';' | '"'))
            .map(|value| value.trim_matches(','));
        let mut values = values.filter(|value| !value.is_empty());
        values.clone().nth(1)?;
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
        if matches!(self.bytes.first(), Some(b'#' | b'.')) {
            return None;
        }
        let fields = self.fields().ok().filter(|fields| fields.len() <= 3)?;
        let numbers: Vec<String> =
            fields.iter().map(|field| without_zero_fraction(field).into()).collect();
        numbers.iter().all(|number| is_digits(number)).then_some(numbers)
    }

    pub fn spacing(self) -> Spacing {
        let mut gaps = Vec::new();
        let mut gap = 0;
        for c in String::from_utf8_lossy(self.bytes).chars() {
            if c.is_whitespace() || is_separator(c) || matches!(c, '，' | '；') {
                gap += 1;
            } else if !is_space(c) && c != '"' {
                gaps.push(std::mem::take(&mut gap));
            }
        }
        let (&indent, gaps) = gaps.split_first().unwrap_or((&0, &[]));
        let narrowest_gap = gaps.iter().copied().min().unwrap_or(0);
        Spacing { indent, narrowest_gap, widest_gap: gaps.iter().copied().max().unwrap_or(0) }
    }

    fn is_blank(self) -> bool {
        // The first test spares a decoding for almost every row.
        !self
            .bytes
            .first()
            .is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'#' || byte == b'.')
            && self.symbols().is_ok_and(|symbols| symbols.is_empty())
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

/// The lines of a text, less blank ones and Markdown's marks.
#[derive(Clone)]
pub struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
    /// The number of the last line that was read.
    number: usize,
    /// How much the number rises from line to line.
    step: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { text, offset: 0, number: 0, step: 1 }
    }

    /// For text that was all on one line of the input.
    pub fn all_on(number: usize, text: &'a [u8]) -> Self {
        Self { text, offset: 0, number, step: 0 }
    }

    /// The number that a line after the last would have.
    pub fn next_number(&self) -> usize {
        self.number + self.step
    }

    pub fn peek(&self) -> Option<Line<'a>> {
        self.clone().next()
    }

    pub fn next_if(&mut self, is_wanted: impl FnOnce(Line) -> bool) -> Option<Line<'a>> {
        let mut ahead = self.clone();
        let line = ahead.next().filter(|&line| is_wanted(line))?;
        *self = ahead;
        Some(line)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        while self.offset < self.text.len() {
            let rest = &self.text[self.offset..];
            let length = memchr::memchr(b'\n', rest).unwrap_or(rest.len());
            self.number += self.step;
            let line = Line {
                number: self.number,
                offset: self.offset,
                bytes: without_markdown(&rest[..length]),
            };
            self.offset += length + 1;
            if !line.bytes.is_empty() && !line.is_blank() {
                return Some(line);
            }
        }
        None
    }
}

/// Takes off a quotation's `>`, and fences. One may touch a row, but anything else after it is the name of a language.
fn without_markdown(mut line: &[u8]) -> &[u8] {
    line = if line == b">" { &[] } else { line.strip_prefix(b"> ").unwrap_or(line) };
    for fence in [b"```", b"~~~"] {
        if let Some(rest) = line.trim_ascii_start().strip_prefix(fence) {
            let is_row = matches!(rest.first(), Some(b'0'..=b'9' | b'#'));
            line = if is_row { rest } else { &[] };
        }
        line = line.trim_ascii_end().strip_suffix(fence).unwrap_or(line);
    }
    line
}

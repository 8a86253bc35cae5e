//! Cutting lines into cells: characters, words between spaces, or a spreadsheet's cells.

use rustc_hash::FxHashSet;

use super::Legend;
use crate::format::line::{is_digits, is_space};

/// What a row is cut into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cells {
    Words,
    Delimited(char),
    Characters,
}

impl Cells {
    pub fn of_line(line: &str, legend: &Legend) -> Self {
        let is_delimiter = |&sign: &char| line.trim().contains(sign) && !legend.has_character(sign);
        if let Some(delimiter) = ['\t', ';', ','].into_iter().find(is_delimiter) {
            return Self::Delimited(delimiter);
        }
        let is_name = |word: &str| match legend.is_empty() {
            true => {
                is_prose(word, legend) || word.len() < 3 && is_digits(word.trim_start_matches('-'))
            }
            false => legend.tile(word).is_some(),
        };
        let mut long_words = words(line).filter(|word| word.chars().count() > 1).peekable();
        let has_words = long_words.peek().is_none() || long_words.any(is_name);
        if words(line).count() > 1 && has_words { Self::Words } else { Self::Characters }
    }

    /// The way that most of the lines are written.
    pub fn of(lines: &[&str], legend: &Legend) -> Self {
        let mut lines = Vec::from_iter(lines.iter().filter(|line| line.trim().chars().count() > 1));
        if !lines.iter().all(|line| is_prose(line, legend)) {
            lines.retain(|line| !is_prose(line, legend));
        }
        let ways: Vec<Self> = lines.iter().map(|line| Self::of_line(line, legend)).collect();
        let all = [
            Self::Words,
            Self::Delimited(','),
            Self::Delimited(';'),
            Self::Delimited('\t'),
            Self::Characters,
        ];
        all.into_iter()
            .max_by_key(|way| ways.iter().filter(|&other| other == way).count())
            .unwrap_or(Self::Characters)
    }

    /// A cell that is empty or a space is `""`.
    pub fn cut(self, lines: &[&str]) -> Vec<Vec<String>> {
        let character = |c: char| if is_space(c) && c != '\t' { String::new() } else { c.into() };
        let mut rows: Vec<Vec<String>> = match self {
            Self::Words => {
                lines.iter().map(|line| words(line).map(String::from).collect()).collect()
            }
            Self::Characters => {
                lines.iter().map(|line| line.trim_end().chars().map(character).collect()).collect()
            }
            Self::Delimited(delimiter) => {
                // The delimiter at each line's end keeps a blank one from being passed over.
                let text: String =
                    lines.iter().map(|line| format!("{line}{delimiter}\n")).collect();
                let mut format = csv::ReaderBuilder::new();
                format.has_headers(false).flexible(true).delimiter(delimiter as u8);
                let cell = |cell: &str| cell.trim_matches(|c| is_space(c) || c == '"').to_owned();
                let records = format.from_reader(text.as_bytes()).into_records().flatten();
                records
                    .map(|record| record.iter().take(record.len() - 1).map(cell).collect())
                    .collect()
            }
        };
        rows.resize(lines.len(), Vec::new());
        rows
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_space).filter(|word| !word.is_empty())
}

/// Whether it has a word of some language. A row repeats its letters, or has them in the legend.
pub fn is_prose(text: &str, legend: &Legend) -> bool {
    /// A longer word repeats letters too.
    const LONG_WORD: usize = 9;
    let is_word = |word: &str| {
        let letters = FxHashSet::from_iter(word.chars());
        let unknown = letters.iter().filter(|&&letter| !legend.has_character(letter)).count();
        let is_varied = 3 * letters.len() > 2 * word.chars().count().min(LONG_WORD);
        word.len() >= 3 && unknown >= 2 && is_varied && legend.tile(word).is_none()
    };
    text.split(|c: char| !c.is_alphabetic() && c != char::REPLACEMENT_CHARACTER).any(is_word)
}

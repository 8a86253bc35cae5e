//! What a line looks like: part of a level, an answer, or the prose round them.

use super::line::{Line, is_digits};
use crate::puzzle::bloxorz::Tile;

fn is_tile(c: char) -> bool {
    "xoeT".contains(c) || !c.is_lowercase() && Tile::from_symbol(c).is_some()
}

/// In percent, rounded up.
fn share(symbols: &str, test: impl Fn(char) -> bool) -> usize {
    (symbols.chars().filter(|&c| test(c)).count() * 100).div_ceil(symbols.chars().count().max(1))
}

/// Two letters together in one word, give or take tiles between them. Bytes that aren't UTF-8 count as letters.
fn has_word(text: &str) -> bool {
    let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
    text.split(|c| !is_letter(c)).any(|word| word.chars().filter(|&c| !is_tile(c)).count() >= 2)
}

fn is_rule(symbols: &str) -> bool {
    symbols.len() >= 3 && symbols.chars().all(|c| matches!(c, '-' | '='))
}

fn is_heading(text: &str) -> bool {
    let words = text
        .trim()
        .strip_prefix('#')
        .and_then(|rest| rest.trim_start_matches('#').strip_prefix(' '));
    words.is_some_and(|words| share(&words.replace(' ', ""), is_tile) <= 50)
}

/// What a spreadsheet has above its numbers: a date, or the names of a maze's header.
fn is_caption(text: &str, symbols: &str) -> bool {
    let first = text.split([' ', ',', ';', 'T']).find(|word| !word.is_empty()).unwrap_or_default();
    let is_date = |sign: char| first.split(sign).count() == 3 && first.split(sign).all(is_digits);
    ['-', '/', '.'].into_iter().any(is_date) || symbols.eq_ignore_ascii_case("NST")
}

impl Line<'_> {
    /// Made mostly of tiles or mostly of digits, and not a heading, a phrase or code.
    pub fn is_level_like(self) -> bool {
        let Ok(symbols) = self.symbols() else { return true };
        let text = self.text();
        let (tiles, digits) = (share(&symbols, is_tile), share(&symbols, |c| c.is_ascii_digit()));
        let is_code = symbols.contains(['(', '{', '['])
            || symbols.contains('=') && text.trim_end().ends_with(';');
        !is_rule(&symbols)
            && !is_heading(&text)
            && !is_caption(&text, &symbols)
            && (tiles > 75 || tiles.max(digits) > 50 && !has_word(&text) && !is_code)
    }

    /// Its width, if it is mostly tiles. Beside a row of that width, even a rule or a word belongs to the board.
    pub fn width_as_row(self) -> Option<usize> {
        let symbols = self.symbols().ok()?;
        (share(&symbols, is_tile) > 50 && !is_heading(&self.text()))
            .then(|| symbols.chars().count())
    }

    pub fn is_lone_number(self) -> bool {
        self.header().is_some_and(|numbers| numbers.len() == 1)
    }

    /// `R C` or `N S T`.
    pub fn is_case_header(self) -> bool {
        self.header().is_some_and(|numbers| numbers.len() > 1)
    }
}

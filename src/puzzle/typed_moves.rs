//! Moves as people type them and as solutions are published: `R2 D`, `2rd`, `right x3, down`, or arrows.

use super::{Move, Solution};
use crate::grid::{Direction, MAX_SIDE};

/// A long word goes before its first letter.
const NAMES: [(Move, &[&str]); 5] = [
    (Move::Go(Direction::Up), &["up", "u", "↑", "⬆"]),
    (Move::Go(Direction::Down), &["down", "d", "↓", "⬇"]),
    (Move::Go(Direction::Left), &["left", "l", "←", "⬅"]),
    (Move::Go(Direction::Right), &["right", "r", "→", "➡"]),
    (Move::Swap, &["swap", "space", "s"]),
];
const MOST_STEPS: usize = 1 << 20;

impl Solution {
    /// A count belongs to the move that it touches. Where that could be either, it is the next move if the text or
    /// the word begins with a count, and otherwise the last. The error is the text from where it can't be read.
    pub(crate) fn from_typed(text: &str) -> Result<Self, String> {
        let is_digit = |c: char| c.is_ascii_digit();
        let text = text.replace('\u{fe0f}', "").to_lowercase();
        let counts_lead = text.trim_start().starts_with(is_digit);
        let (mut steps, mut repeats) = (Vec::new(), 1);
        for word in text.split(|c: char| c.is_whitespace() || c == ',' || c == ';') {
            let is_bare_count = word.chars().all(is_digit);
            let leads = if is_bare_count { counts_lead } else { word.starts_with(is_digit) };
            let mut rest = word;
            while !rest.is_empty() {
                if let Some((step, after)) = named_move(rest) {
                    steps.extend(std::iter::repeat_n(step, std::mem::replace(&mut repeats, 1)));
                    rest = after;
                    continue;
                }
                let digits = rest.trim_start_matches(['x', '×', '*']);
                let after = digits.trim_start_matches(is_digit);
                let count =
                    digits[..digits.len() - after.len()].parse::<usize>().map_err(|_| rest)?;
                if !(1..=MAX_SIDE as usize).contains(&count) || steps.len() > MOST_STEPS {
                    return Err(rest.into());
                }
                if leads {
                    repeats = count;
                } else {
                    steps.extend(std::iter::repeat_n(*steps.last().ok_or(rest)?, count - 1));
                }
                rest = after;
            }
        }
        Ok(Self(steps))
    }
}

fn named_move(text: &str) -> Option<(Move, &str)> {
    for (step, names) in NAMES {
        if let Some(after) = names.iter().find_map(|name| text.strip_prefix(name)) {
            return Some((step, after));
        }
    }
    None
}

#[test]
fn counts_words_and_arrows_are_read() {
    for text in [
        "RRD",
        "R2 D",
        "2rd",
        "r2d1",
        "right right, Down",
        "→→↓",
        "2 right 1 down",
        "right x2; down",
        "R 2 D",
    ] {
        assert_eq!(Solution::from_typed(text).unwrap().to_string(), "RRD", "{text}");
    }
    assert_eq!(Solution::from_typed("U 2L space D3").unwrap().to_string(), "ULLSDDD");
    for (text, rest) in [("R north", "north"), ("R0", "0"), ("x2", "x2"), ("R99999", "99999")] {
        assert_eq!(Solution::from_typed(text), Err(rest.into()));
    }
}

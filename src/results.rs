//! Testers' results, as a pack keeps them.

use std::fmt;

use crate::puzzle::{Move, Solution};
use crate::words::excerpt;

/// What one tester did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tester {
    /// The random word by which the page tells one player from another.
    pub id: String,
    /// What the designer calls them. It may be empty.
    pub name: String,
    pub entries: Vec<Played>,
}

impl Tester {
    /// `index` is the tester's place in the pack's list.
    pub fn mention(&self, index: usize) -> String {
        if self.name.is_empty() { format!("Tester {}", index + 1) } else { excerpt(&self.name, 40) }
    }
}

/// A tester's attempts at one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// The level's number on the page.
    pub number: usize,
    pub fingerprint: String,
    pub attempts: Vec<Attempt>,
}

impl Played {
    pub fn keys(&self) -> usize {
        self.attempts.iter().map(|attempt| attempt.keys.len()).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub seconds: u32,
    pub keys: Vec<Key>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Move(Move),
    Undo,
}

impl Attempt {
    /// Seconds and then letters, as in `12RRZD`.
    pub fn parse(text: &str) -> Option<Self> {
        let (seconds, letters) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
        let mut keys = Vec::new();
        for (index, moves) in letters.split('Z').enumerate() {
            keys.extend((index > 0).then_some(Key::Undo));
            keys.extend(Solution::parse(moves).ok()?.0.into_iter().map(Key::Move));
        }
        if keys.is_empty() { None } else { Some(Self { seconds: seconds.parse().ok()?, keys }) }
    }
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.seconds)?;
        for key in &self.keys {
            match *key {
                Key::Move(step) => write!(f, "{}", Solution(vec![step]))?,
                Key::Undo => f.write_str("Z")?,
            }
        }
        Ok(())
    }
}

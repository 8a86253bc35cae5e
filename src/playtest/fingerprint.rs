//! Telling which board a tester played.

use std::collections::HashSet;

use crate::format::json::playable_fields;
use crate::pack::Pack;
use crate::puzzle::Board;
use crate::results::Played;

/// Names a board by all that bears on playing it, so a new name or note doesn't change it.
pub fn fingerprint(board: &Board) -> String {
    let mut crc = flate2::Crc::new();
    for (_, value) in playable_fields(board) {
        crc.update(value.to_string().as_bytes());
    }
    match board {
        Board::Bloxorz(_) => format!("{:08x}", crc.sum()),
        // The digits of S and T run together in the sum.
        Board::Maze(maze) => format!("{:08x}-{}", crc.sum(), maze.start),
    }
}

/// Those of a pack's boards.
#[derive(Default)]
pub struct Fingerprints {
    /// For each level, its own and then its drafts'.
    pub of_levels: Vec<Vec<String>>,

    all: HashSet<String>,
}

impl Fingerprints {
    pub fn of(pack: &Pack) -> Self {
        let mut prints = Self::default();
        for level in &pack.levels {
            let own = Vec::from_iter(
                [level].into_iter().chain(&level.drafts).map(|version| fingerprint(&version.board)),
            );
            prints.all.extend(own.clone());
            prints.of_levels.push(own);
        }
        prints
    }

    /// The fingerprint of the board that `entry` is for, if the pack holds it.
    pub fn find(&self, entry: &Played) -> Option<&String> {
        if let Some(print) = self.all.get(&entry.fingerprint) {
            return Some(print);
        }
        let in_its_place = self.of_levels.get(entry.number.wrapping_sub(1));
        in_its_place
            .into_iter()
            .chain(&self.of_levels)
            .flatten()
            .find(|print| sum_in(print) == entry.fingerprint)
    }
}

/// Results from pages of release 0.1 name a maze by its sum alone.
pub fn sum_in(print: &str) -> &str {
    print.split_once('-').map_or(print, |(sum, _)| sum)
}

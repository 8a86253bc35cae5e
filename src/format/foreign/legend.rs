//! What each symbol of another game's alphabet stands for.

use std::fmt;
use std::str::FromStr;

use crate::format::expected;
use crate::format::line::is_digits;
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::maze::without_zero_fraction;
use crate::words::{joined, printable, quoted};

const NAMES: [(&str, Tile); 10] = [
    ("hole", Tile::Hole),
    ("floor", Tile::Floor),
    ("fragile", Tile::Fragile),
    ("start", Tile::Start),
    ("goal", Tile::Goal),
    ("soft", Tile::SoftSwitch),
    ("heavy", Tile::HeavySwitch),
    ("extended", Tile::ExtendedBridge),
    ("retracted", Tile::RetractedBridge),
    ("split", Tile::Split),
];

/// It reads and displays as `0=hole 1=floor space=hole`. Several symbols may stand for one tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Legend(Vec<(String, Tile)>);

impl Legend {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A spreadsheet's `3.0` is `3`, unless it has an entry of its own.
    pub fn tile(&self, symbol: &str) -> Option<Tile> {
        let entry =
            |symbol: &str| self.0.iter().find(|(known, _)| known == symbol).map(|&(_, tile)| tile);
        let whole = without_zero_fraction(symbol);
        entry(symbol).or(if is_digits(whole) { entry(whole) } else { None })
    }

    pub fn has_character(&self, character: char) -> bool {
        self.tile(character.encode_utf8(&mut [0; 4])).is_some()
    }

    /// The first that stands for `tile`.
    pub fn symbol(&self, tile: Tile) -> Option<&str> {
        self.0.iter().find(|&&(_, known)| known == tile).map(|(symbol, _)| symbol.as_str())
    }

    pub fn set(&mut self, symbol: &str, tile: Tile) {
        self.0.retain(|(known, _)| known != symbol);
        self.0.push((symbol.into(), tile));
    }

    /// The part of it that is about `symbols`.
    pub fn of(&self, symbols: &[String]) -> Self {
        Self(
            symbols
                .iter()
                .filter_map(|symbol| Some((symbol.clone(), self.tile(symbol)?)))
                .collect(),
        )
    }
}

/// As a legend writes it.
pub fn spelling(symbol: &str) -> String {
    if symbol == " " { "space".into() } else { printable(symbol) }
}

pub fn name_of(tile: Tile) -> &'static str {
    NAMES.iter().find(|&&(_, known)| known == tile).map_or("", |&(name, _)| name)
}

impl FromStr for Legend {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut legend = Self::default();
        for entry in text.split_whitespace() {
            let parts = entry.rsplit_once('=').filter(|(symbol, _)| !symbol.is_empty());
            let (symbol, name) =
                parts.ok_or_else(|| expected("SYMBOL=TILE, such as 0=hole", quoted(entry)))?;
            let name = name.trim_end_matches(',');
            let Some(&(_, tile)) = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
            else {
                return Err(expected(
                    format!("one of {}", joined(NAMES.map(|(name, _)| name), " ")),
                    quoted(name),
                ));
            };
            let symbol = if symbol == "space" { " " } else { symbol };
            if legend.tile(symbol).is_some_and(|known| known != tile) {
                return Err(expected(
                    "one tile for each symbol",
                    format!("two for {}", quoted(&spelling(symbol))),
                ));
            }
            legend.set(symbol, tile);
        }
        if legend.is_empty() {
            return Err(expected("a legend such as '0=hole 1=floor'", "nothing"));
        }
        Ok(legend)
    }
}

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries =
            self.0.iter().map(|(symbol, tile)| format!("{}={}", spelling(symbol), name_of(*tile)));
        f.write_str(&joined(entries, " "))
    }
}

//! RON to a pack. Values are checked as they are parsed, so that an error has the right line and
//! nothing is built for input past a limit.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::de::{DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, de::Error as _};

use super::NEWEST_VERSION;
use super::scan::{Scan, scan};
use crate::format::{Format, ReadError, ReadErrorKind, Reading, expected, over_the_limit};
use crate::grid::{Cell, Grid, MAX_SIDE};
use crate::pack::{About, Level, Pack};
use crate::puzzle::bloxorz::{Ruleset, Split, Switch, Terrain, Tile, Wiring};
use crate::puzzle::maze::{MAX_NUMBER, Maze, number_error};
use crate::puzzle::{Board, Solution};
use crate::words::{counted, joined, printable, quoted};

/// Reads the pack that opens at offset `start`.
pub fn read(text: &[u8], start: usize) -> Result<Reading, ReadError> {
    let line_at = |text: &[u8], offset: usize| 1 + memchr::memchr_iter(b'\n', &text[..offset]).count();
    let body = str::from_utf8(&text[start..]).map_err(|error| {
        let message = expected("UTF-8 text", "another encoding; save the file as UTF-8");
        ReadError::at(line_at(text, start + error.valid_up_to()), message).of_kind(ReadErrorKind::NotText)
    })?;
    let has_title = !text[..start].trim_ascii().is_empty();
    let mut surface = Scan { clean: "\n".repeat(line_at(text, start) - 1), has_comments: has_title, version: None };
    scan(body, &mut surface);

    if let Some((version, offset)) = &surface.version
        && version.bytes().all(|digit| digit.is_ascii_digit())
        && version.parse::<u64>().map_or(true, |version| version > NEWEST_VERSION)
    {
        let found = format!("version {}, from a newer Bloxsmith; update to open it", quoted(version).trim_matches('"'));
        let line = line_at(surface.clean.as_bytes(), *offset);
        return Err(ReadError::at(line, expected(known_versions(), found)).of_kind(ReadErrorKind::NewerVersion));
    }

    let file: PackFile = ron::from_str(&surface.clean).map_err(|error| explain(&error, &surface.clean))?;
    if file.version == 1
        && let Some(field) = file.levels.iter().find_map(LevelFile::field_of_version_2)
    {
        let line = surface.version.map_or(1, |(_, offset)| line_at(surface.clean.as_bytes(), offset));
        return Err(ReadError::at(
            line,
            expected(format!("version 2, since a level has the field {field}"), "version 1"),
        ));
    }
    let about = About { name: file.title, author: file.author, notes: file.notes };
    let pack = Pack { about, levels: file.levels.into_iter().map(Level::from).collect() };
    Ok(Reading { pack, format: Format::Ron { has_comments: surface.has_comments }, warnings: Vec::new() })
}

fn explain(error: &ron::error::SpannedError, text: &str) -> ReadError {
    use ron::Error::*;
    let line = error.span.end.line;
    let source = text.split('\n').nth(line - 1).unwrap_or_default().trim();
    let message = match &error.code {
        Message(message) => message.clone(),
        NoSuchStructField { expected: known, found, .. } => {
            expected(format!("one of the fields {}", joined(*known, ", ")), quoted(found))
        }
        NoSuchEnumVariant { expected: known, found, .. } => expected(joined(*known, " or "), quoted(found)),
        MissingStructField { field, .. } => expected(format!("the field {field}"), "none"),
        Eof => expected("the rest of the pack", "the end of the input"),
        ExpectedStringEnd => expected("a closing quotation mark", "the end of the input"),
        ExpectedFloat => number_error(&quoted(source)),
        other => {
            let found = if source.is_empty() { "the end of the input".into() } else { quoted(source) };
            match other.to_string().strip_prefix("Expected ") {
                Some(wanted) if !wanted.contains("found") => expected(wanted, found),
                _ => format!("{}, in {found}", printable(&other.to_string())),
            }
        }
    };
    // Serde carries only text out of a visitor.
    let is_too_large = ["rows", "columns"].into_iter().any(|what| message == over_the_limit(what));
    ReadError::at(line, message).of_kind(if is_too_large { ReadErrorKind::TooLarge } else { ReadErrorKind::Malformed })
}

#[derive(Deserialize)]
#[serde(rename = "Pack", deny_unknown_fields)]
struct PackFile {
    #[serde(deserialize_with = "version")]
    version: u64,
    #[serde(default)]
    title: String,
    #[serde(default)]
    author: String,
    #[serde(default)]
    notes: String,
    levels: Vec<LevelFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum LevelFile {
    Bloxorz {
        #[serde(default)]
        name: String,
        #[serde(default)]
        author: String,
        #[serde(default)]
        notes: String,
        #[serde(deserialize_with = "rows::<_, TileRow>")]
        rows: Grid<Tile>,
        #[serde(default)]
        switches: Vec<SwitchFile>,
        #[serde(default)]
        splits: Vec<SplitFile>,
        #[serde(default, deserialize_with = "present")]
        rules: Option<Ruleset>,
        #[serde(default, deserialize_with = "present")]
        needs: Option<Vec<CellFile>>,
        #[serde(default, deserialize_with = "intended")]
        intended: Option<Solution>,
    },
    NumberMaze {
        #[serde(default)]
        name: String,
        #[serde(default)]
        author: String,
        #[serde(default)]
        notes: String,
        start: Number,
        target: Number,
        #[serde(deserialize_with = "square")]
        rows: Grid<u32>,
        #[serde(default, deserialize_with = "intended")]
        intended: Option<Solution>,
    },
}

/// Sixteen bits hold any cell and any near miss, and keep arithmetic on cells far from overflow.
type CellFile = (i16, i16);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SwitchFile {
    at: CellFile,
    #[serde(default)]
    toggle: Vec<CellFile>,
    #[serde(default)]
    extend: Vec<CellFile>,
    #[serde(default)]
    retract: Vec<CellFile>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SplitFile {
    at: CellFile,
    to: (CellFile, CellFile),
}

impl LevelFile {
    fn field_of_version_2(&self) -> Option<&'static str> {
        match self {
            Self::Bloxorz { rules: Some(_), .. } => Some("rules"),
            Self::Bloxorz { needs: Some(_), .. } => Some("needs"),
            _ => None,
        }
    }
}

impl From<LevelFile> for Level {
    fn from(file: LevelFile) -> Self {
        let cell = |(row, col): CellFile| Cell::new(row.into(), col.into());
        let switch = |file: SwitchFile| Switch {
            at: cell(file.at),
            bridges: [file.toggle, file.extend, file.retract].map(|cells| cells.into_iter().map(cell).collect()),
        };
        let split = |file: SplitFile| Split { at: cell(file.at), to: [cell(file.to.0), cell(file.to.1)] };
        let (about, intended, board) = match file {
            LevelFile::Bloxorz { name, author, notes, rows, switches, splits, rules, needs, intended } => {
                let mut terrain = Terrain::from(rows);
                terrain.wiring = Wiring {
                    switches: switches.into_iter().map(switch).collect(),
                    splits: splits.into_iter().map(split).collect(),
                    needs: needs.into_iter().flatten().map(cell).collect(),
                };
                // Levels with mechanisms were all `Strict` before there was a choice.
                terrain.rules = rules.unwrap_or(if terrain.has_mechanisms() { Ruleset::Strict } else { terrain.rules });
                (About { name, author, notes }, intended, Board::Bloxorz(terrain))
            }
            LevelFile::NumberMaze { name, author, notes, start, target, rows, intended } => {
                let maze = Maze { numbers: rows, start: start.0, target: target.0 };
                (About { name, author, notes }, intended, Board::Maze(maze))
            }
        };
        Self { about, intended, board: Arc::new(board) }
    }
}

fn known_versions() -> String {
    format!("a version from 1 to {NEWEST_VERSION}")
}

fn version<'de, D: Deserializer<'de>>(input: D) -> Result<u64, D::Error> {
    match u64::deserialize(input)? {
        known @ 1..=NEWEST_VERSION => Ok(known),
        other => Err(D::Error::custom(expected(known_versions(), format!("version {other}")))),
    }
}

/// For a field that may be left out, and is written without `Some(…)`.
fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<Option<T>, D::Error> {
    T::deserialize(input).map(Some)
}

fn intended<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Solution>, D::Error> {
    let unknown = |letter: char| D::Error::custom(expected("the moves U D L R S", quoted(&letter.to_string())));
    Ok(Some(Solution::parse(&String::deserialize(input)?).map_err(unknown)?).filter(|moves| !moves.0.is_empty()))
}

/// Read as a float, so that a fraction or a huge value gets the same message as a zero.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
struct Number(u32);

impl TryFrom<f64> for Number {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let number =
            Some(value as u32).filter(|&number| f64::from(number) == value && (1..=MAX_NUMBER).contains(&number));
        number.map(Self).ok_or_else(|| number_error(&value.to_string()))
    }
}

trait Row<'de>: Deserialize<'de> {
    type Value;
    const NOUN: &'static str;

    fn values(self) -> Vec<Self::Value>;
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct TileRow(Vec<Tile>);

impl TryFrom<String> for TileRow {
    type Error = String;

    fn try_from(row: String) -> Result<Self, String> {
        if row.chars().nth(MAX_SIDE as usize).is_some() {
            return Err(over_the_limit("columns"));
        }
        let unknown = |symbol: char| {
            let found = format!("{} in {}", quoted(&symbol.to_string()), quoted(&row));
            expected(format!("one of the tiles {}", joined(Tile::ALL.map(Tile::symbol), " ")), found)
        };
        let mut tiles = Vec::with_capacity(row.len());
        for symbol in row.chars() {
            tiles.push(Tile::from_symbol(symbol).ok_or_else(|| unknown(symbol))?);
        }
        Ok(Self(tiles))
    }
}

impl Row<'_> for TileRow {
    type Value = Tile;
    const NOUN: &'static str = "tile";

    fn values(self) -> Vec<Tile> {
        self.0
    }
}

struct NumberRow(Vec<u32>);

impl<'de> Deserialize<'de> for NumberRow {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut numbers = Vec::new();
        each_item(input, "columns", |Number(number)| {
            numbers.push(number);
            Ok(())
        })?;
        Ok(Self(numbers))
    }
}

impl Row<'_> for NumberRow {
    type Value = u32;
    const NOUN: &'static str = "number";

    fn values(self) -> Vec<u32> {
        self.0
    }
}

fn rows<'de, D: Deserializer<'de>, R: Row<'de>>(input: D) -> Result<Grid<R::Value>, D::Error> {
    let (mut values, mut cols) = (Vec::new(), None);
    each_item(input, "rows", |row: R| {
        let row = row.values();
        let cols = *cols.get_or_insert(row.len().max(1));
        if row.len() != cols {
            return Err(expected(format!("a row of {}", counted(cols, R::NOUN)), row.len()));
        }
        values.extend(row);
        Ok(())
    })?;
    let cols = cols.ok_or_else(|| D::Error::custom(expected("at least one row", "none")))?;
    Ok(Grid::from_values(cols as i32, values))
}

fn square<'de, D: Deserializer<'de>>(input: D) -> Result<Grid<u32>, D::Error> {
    let numbers = rows::<D, NumberRow>(input)?;
    if numbers.rows() != numbers.cols() {
        let found = format!("{} of {}", counted(numbers.rows(), "row"), counted(numbers.cols(), "number"));
        return Err(D::Error::custom(expected("a square maze", found)));
    }
    Ok(numbers)
}

/// Hands each item of a list to `take` as it is parsed, up to the limit on a board's side.
fn each_item<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
    what: &'static str,
    take: impl FnMut(T) -> Result<(), String>,
) -> Result<(), D::Error> {
    struct Items<T, F> {
        what: &'static str,
        take: F,
        count: i32,
        item: PhantomData<T>,
    }

    impl<'de, T: Deserialize<'de>, F: FnMut(T) -> Result<(), String>> Visitor<'de> for Items<T, F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "a list of {}", self.what)
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
            while items.next_element_seed(&mut self)?.is_some() {}
            Ok(())
        }
    }

    // An item is taken before the parser moves on to the next line, so an error has the item's own.
    impl<'de, T: Deserialize<'de>, F: FnMut(T) -> Result<(), String>> DeserializeSeed<'de> for &mut Items<T, F> {
        type Value = ();

        fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
            let item = T::deserialize(input)?;
            self.count += 1;
            let taken = if self.count > MAX_SIDE { Err(over_the_limit(self.what)) } else { (self.take)(item) };
            taken.map_err(D::Error::custom)
        }
    }

    input.deserialize_seq(Items { what, take, count: 0, item: PhantomData })
}

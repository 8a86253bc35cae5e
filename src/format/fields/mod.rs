//! The fields of a stored pack, which RON and JSON share. Values are checked as they are parsed, so that an
//! error has the right line and nothing is built for input past a limit.

mod playtests;
pub mod rows;

use serde::de::{Deserializer, IgnoredAny};
use serde::{Deserialize, de::Error as _};

use super::{ReadError, ReadErrorKind, expected, over_the_limit};
use crate::grid::{Cell, Grid};
use crate::pack::{About, Level, Pack, Pin};
use crate::puzzle::bloxorz::{Ruleset, Split, Switch, Terrain, Tile, Wiring};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Solution};
use crate::words::quoted;
use playtests::TesterFile;
use rows::{Number, TileRow, Whole, rows, square};

/// The newest version that this release reads. Any new field raises it.
const NEWEST_VERSION: u64 = 3;

/// So that a pack which an older release could hold still opens there, and keeps its bytes.
pub fn lowest_version(pack: &Pack) -> u64 {
    let mut terrains = pack.levels.iter().filter_map(|level| level.board.terrain());
    let needs_3 = |level: &Level| {
        let has_locks = level.board.maze().is_some_and(|maze| !maze.locked.is_empty());
        level.must_be_unique() || has_locks || !level.drafts.is_empty()
    };
    let has_message = pack.abouts().any(|about| !about.message.is_empty());
    if has_message || !pack.playtests.is_empty() || pack.levels.iter().any(needs_3) {
        3
    } else if terrains.any(|terrain| states_its_rules(terrain) || !terrain.wiring.needs.is_empty())
    {
        2
    } else {
        1
    }
}

pub fn states_its_rules(terrain: &Terrain) -> bool {
    terrain.rules != Ruleset::Strict && terrain.has_mechanisms()
}

/// Refuses a pack from a later release, before anything else in it can be found fault with.
pub fn check_version(version: &str, line: usize) -> Result<(), ReadError> {
    if version.bytes().all(|digit| digit.is_ascii_digit())
        && version.parse::<u64>().map_or(true, |version| version > NEWEST_VERSION)
    {
        let found = format!(
            "version {}, from a newer Bloxsmith; update to open it",
            quoted(version).trim_matches('"')
        );
        return Err(ReadError::at(line, expected(known_versions(), found))
            .of_kind(ReadErrorKind::NewerVersion));
    }
    Ok(())
}

/// Serde carries only text out of a visitor, so the kind is told from that.
pub fn parser_error(line: usize, message: String) -> ReadError {
    let is_too_large = ["rows", "columns"].into_iter().any(|what| message == over_the_limit(what));
    ReadError::at(line, message).of_kind(if is_too_large {
        ReadErrorKind::TooLarge
    } else {
        ReadErrorKind::Malformed
    })
}

#[derive(Deserialize)]
#[serde(rename = "Pack", deny_unknown_fields)]
#[serde(bound = "L: Deserialize<'de>")]
pub struct PackFile<L> {
    /// Tells a text editor how to check the file.
    #[serde(rename = "$schema", default, deserialize_with = "present")]
    pub schema: Option<String>,
    /// Tells `convert` that it may replace the file.
    #[serde(default, deserialize_with = "present")]
    pub exported: Option<IgnoredAny>,
    #[serde(deserialize_with = "version")]
    version: u64,
    #[serde(default)]
    title: String,
    #[serde(default)]
    author: String,
    #[serde(default, deserialize_with = "present")]
    message: Option<String>,
    #[serde(default)]
    notes: String,
    levels: Vec<L>,
    #[serde(default, deserialize_with = "present")]
    playtests: Option<Vec<TesterFile>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum LevelFile {
    Bloxorz {
        #[serde(default)]
        name: String,
        #[serde(default)]
        author: String,
        #[serde(default, deserialize_with = "present")]
        message: Option<String>,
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
        #[serde(default, deserialize_with = "present")]
        unique: Option<bool>,
        #[serde(default, deserialize_with = "present")]
        drafts: Option<Vec<LevelFile>>,
    },
    NumberMaze {
        #[serde(default)]
        name: String,
        #[serde(default)]
        author: String,
        #[serde(default, deserialize_with = "present")]
        message: Option<String>,
        #[serde(default)]
        notes: String,
        start: Number,
        target: Number,
        #[serde(deserialize_with = "square")]
        rows: Grid<u32>,
        #[serde(default, deserialize_with = "present")]
        locked: Option<Vec<CellFile>>,
        #[serde(default, deserialize_with = "intended")]
        intended: Option<Solution>,
        #[serde(default, deserialize_with = "present")]
        unique: Option<bool>,
        #[serde(default, deserialize_with = "present")]
        drafts: Option<Vec<LevelFile>>,
    },
}

/// Sixteen bits hold any cell and any near miss, and keep arithmetic on cells far from overflow.
pub type CellFile = (Whole<i16>, Whole<i16>);

#[derive(Deserialize)]
#[serde(rename = "Switch", deny_unknown_fields)]
pub struct SwitchFile {
    at: CellFile,
    #[serde(default)]
    toggle: Vec<CellFile>,
    #[serde(default)]
    extend: Vec<CellFile>,
    #[serde(default)]
    retract: Vec<CellFile>,
}

#[derive(Deserialize)]
#[serde(rename = "Split", deny_unknown_fields)]
pub struct SplitFile {
    at: CellFile,
    to: (CellFile, CellFile),
}

impl LevelFile {
    /// The field that came last of those that it has, with the version that brought it.
    fn newest_field(&self) -> Option<(u64, &'static str)> {
        match self {
            Self::Bloxorz { message: Some(_), .. } | Self::NumberMaze { message: Some(_), .. } => {
                Some((3, "message"))
            }
            Self::Bloxorz { unique: Some(_), .. } | Self::NumberMaze { unique: Some(_), .. } => {
                Some((3, "unique"))
            }
            Self::Bloxorz { drafts: Some(_), .. } | Self::NumberMaze { drafts: Some(_), .. } => {
                Some((3, "drafts"))
            }
            Self::NumberMaze { locked: Some(_), .. } => Some((3, "locked")),
            Self::Bloxorz { rules: Some(_), .. } => Some((2, "rules")),
            Self::Bloxorz { needs: Some(_), .. } => Some((2, "needs")),
            _ => None,
        }
    }
}

impl TryFrom<LevelFile> for Level {
    type Error = String;

    fn try_from(file: LevelFile) -> Result<Self, String> {
        let cell = |(row, col): CellFile| Cell::new(row.0.into(), col.0.into());
        let switch = |file: SwitchFile| Switch {
            at: cell(file.at),
            bridges: [file.toggle, file.extend, file.retract]
                .map(|cells| cells.into_iter().map(cell).collect()),
        };
        let split =
            |file: SplitFile| Split { at: cell(file.at), to: [cell(file.to.0), cell(file.to.1)] };
        let about = |name, author, message: Option<String>, notes| About {
            name,
            author,
            message: message.unwrap_or_default(),
            notes,
        };
        let (about, pin, board, drafts) = match file {
            LevelFile::Bloxorz {
                name,
                author,
                message,
                notes,
                rows,
                switches,
                splits,
                rules,
                needs,
                intended,
                unique,
                drafts,
            } => {
                let mut terrain = Terrain::from(rows);
                terrain.wiring = Wiring {
                    switches: switches.into_iter().map(switch).collect(),
                    splits: splits.into_iter().map(split).collect(),
                    needs: needs.into_iter().flatten().map(cell).collect(),
                    ..Wiring::default()
                };
                // Levels with mechanisms were all `Strict` before there was a choice.
                terrain.rules = rules.unwrap_or(if terrain.has_mechanisms() {
                    Ruleset::Strict
                } else {
                    terrain.rules
                });
                (
                    about(name, author, message, notes),
                    pin(intended, unique)?,
                    Board::Bloxorz(terrain),
                    drafts,
                )
            }
            LevelFile::NumberMaze {
                name,
                author,
                message,
                notes,
                start,
                target,
                rows,
                locked,
                intended,
                unique,
                drafts,
            } => {
                let mut maze = Maze::new(start.0, rows, target.0);
                maze.locked.extend(locked.into_iter().flatten().map(cell));
                if let Some(stray) = maze.locked.iter().find(|&&cell| maze.get(cell).is_none()) {
                    return Err(expected("a cell of the maze, S or T to be locked", stray));
                }
                (
                    about(name, author, message, notes),
                    pin(intended, unique)?,
                    Board::Maze(maze),
                    drafts,
                )
            }
        };
        let mut level = Self { about, pin, ..Self::new(board) };
        for (index, draft) in drafts.into_iter().flatten().enumerate() {
            let in_draft = |error| format!("draft {}: {error}", index + 1);
            let draft = Self::try_from(draft).map_err(in_draft)?;
            if draft.board.puzzle() != level.board.puzzle() || !draft.drafts.is_empty() {
                return Err(in_draft(expected(
                    "a level of the same puzzle, with no drafts",
                    "another",
                )));
            }
            level.drafts.push(draft);
        }
        Ok(level)
    }
}

fn pin(intended: Option<Solution>, unique: Option<bool>) -> Result<Option<Pin>, String> {
    let is_unique = unique == Some(true);
    match intended {
        Some(moves) => Ok(Some(Pin { moves, is_unique })),
        None if is_unique => Err(expected("the field intended beside unique", "none")),
        None => Ok(None),
    }
}

impl<L: Into<LevelFile>> PackFile<L> {
    pub fn into_pack(self, line_of_version: usize) -> Result<Pack, ReadError> {
        let levels: Vec<LevelFile> = self.levels.into_iter().map(L::into).collect();
        let own_field = self
            .message
            .as_ref()
            .map(|_| (3, "message"))
            .or(self.playtests.as_ref().map(|_| (3, "playtests")));
        if let Some((version, field)) =
            levels.iter().filter_map(LevelFile::newest_field).chain(own_field).max()
            && version > self.version
        {
            let wanted = format!("version {version}, since the pack has the field {field}");
            return Err(ReadError::at(
                line_of_version,
                expected(wanted, format!("version {}", self.version)),
            ));
        }
        let message = self.message.unwrap_or_default();
        let about = About { name: self.title, author: self.author, message, notes: self.notes };
        let playtests = Vec::from_iter(self.playtests.into_iter().flatten().map(Into::into)).into();
        let mut pack = Pack { about, levels: Vec::with_capacity(levels.len()), playtests };
        for (index, level) in levels.into_iter().enumerate() {
            let in_level = |error| ReadError::whole(format!("level {}: {error}", index + 1));
            pack.levels.push(Level::try_from(level).map_err(in_level)?);
        }
        Ok(pack)
    }
}

fn known_versions() -> String {
    format!("a version from 1 to {NEWEST_VERSION}")
}

fn version<'de, D: Deserializer<'de>>(input: D) -> Result<u64, D::Error> {
    match Whole::<u64>::deserialize(input)?.0 {
        known @ 1..=NEWEST_VERSION => Ok(known),
        other => Err(D::Error::custom(expected(known_versions(), format!("version {other}")))),
    }
}

/// For a field that may be left out, and is written without `Some(…)`.
pub fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(input).map(Some)
}

pub fn intended<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Solution>, D::Error> {
    let unknown = |letter: char| {
        D::Error::custom(expected("the moves U D L R S", quoted(&letter.to_string())))
    };
    Ok(Some(Solution::parse(&String::deserialize(input)?).map_err(unknown)?)
        .filter(|moves| !moves.0.is_empty()))
}

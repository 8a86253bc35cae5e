//! The fields of a stored pack, which RON and JSON share. Values are checked as they are parsed, so that an
//! error has the right line and nothing is built for input past a limit.

mod level;
mod playtests;
mod rows;

pub use level::ONLY_IN_JSON;

use serde::de::{Deserializer, IgnoredAny};
use serde::{Deserialize, de::Error as _};

use super::{ReadError, ReadErrorKind, expected, over_the_limit};
use crate::pack::{About, Level, Pack};
use crate::puzzle::bloxorz::{Ruleset, Terrain};
use crate::words::quoted;
use level::StoredLevel;
use playtests::TesterFile;
use rows::Whole;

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
pub struct PackFile<const IS_JSON: bool> {
    /// Tells a text editor how to check the file.
    #[serde(rename = "$schema")]
    pub schema: Option<String>,
    /// Tells `convert` that it may replace the file.
    pub exported: Option<IgnoredAny>,
    #[serde(deserialize_with = "version")]
    version: u64,
    #[serde(default)]
    title: String,
    #[serde(default)]
    author: String,

    message: Option<String>,
    #[serde(default)]
    notes: String,
    levels: Vec<StoredLevel<IS_JSON>>,

    playtests: Option<Vec<TesterFile>>,
}

impl<const IS_JSON: bool> PackFile<IS_JSON> {
    pub fn into_pack(self, line_of_version: usize) -> Result<Pack, ReadError> {
        let own_field = self
            .message
            .as_ref()
            .map(|_| (3, "message"))
            .or(self.playtests.as_ref().map(|_| (3, "playtests")));
        if let Some((version, field)) =
            self.levels.iter().filter_map(|level| level.newest_field).chain(own_field).max()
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
        let levels = self.levels.into_iter().map(|stored| stored.level).collect();
        Ok(Pack { about, levels, playtests })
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

//! JSON to a pack.

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::format::fields::rows::{AnyRow, Number, check_square, rows};
use crate::format::fields::{
    CellFile, LevelFile, PackFile, SplitFile, SwitchFile, check_version, intended, parser_error,
    present,
};
use crate::format::{Alphabet, Format, ReadError, Reading, expected};
use crate::grid::Grid;
use crate::puzzle::bloxorz::Ruleset;
use crate::puzzle::{Paint, Solution};
use crate::words::{excerpt, printable};

/// Where the JSON opens, if the text is that. In a Markdown page, only a pack in a fence counts.
pub fn locate(text: &[u8]) -> Option<usize> {
    if opens_an_object(text) {
        return Some(0);
    }
    let after_comments = crate::format::ron::comments_length(text);
    if opens_an_object(&text[after_comments..]) {
        return Some(after_comments);
    }
    let mut fences = memchr::memmem::find_iter(text, b"```");
    fences.find_map(|fence| {
        let start = fence + memchr::memchr(b'\n', &text[fence..text.len().min(fence + 40)])?;
        (opens_an_object(&text[start..]) && is_ours(&text[start..end_of_fence(text, start)]))
            .then_some(start)
    })
}

/// A title above judge input may open with a brace too, but not with a field.
fn opens_an_object(text: &[u8]) -> bool {
    let inside = text.trim_ascii_start().strip_prefix(b"{");
    inside.is_some_and(|inside| matches!(inside.trim_ascii_start(), [] | [b'"' | b'}', ..]))
}

/// Whether it is marked as an export, and so is nobody's only copy.
pub fn is_export(text: &str) -> bool {
    serde_json::from_str::<Mark>(text).is_ok_and(|mark| mark.exported)
}

#[derive(Deserialize)]
struct Mark {
    exported: bool,
}

fn is_ours(text: &[u8]) -> bool {
    memchr::memmem::find(text, b"\"puzzle\"").is_some()
}

/// A string of JSON has no line break in it, so a fence after one isn't in a string.
fn end_of_fence(text: &[u8], start: usize) -> usize {
    let fence = [&b"\n```"[..], b"}```\n"]
        .into_iter()
        .filter_map(|fence| memchr::memmem::find(&text[start..], fence))
        .min();
    fence.map_or(text.len(), |fence| start + fence + 1)
}

pub fn read(page: &[u8], start: usize) -> Result<Reading, ReadError> {
    let lines_before = |offset: usize| memchr::memchr_iter(b'\n', &page[..offset]).count();
    let end = if start == 0 { page.len() } else { end_of_fence(page, start) };
    let text = &page[start..end];
    #[derive(Deserialize)]
    struct Head {
        version: Option<serde_json::Number>,
    }
    let line_of_version =
        1 + lines_before(start + memchr::memmem::find(text, b"\"version\"").unwrap_or(0));
    if let Ok(Head { version: Some(version) }) = serde_json::from_slice(text) {
        check_version(version.to_string().trim_end_matches(".0"), line_of_version)?;
    }
    let file: PackFile<Checked> = serde_json::from_slice(text).map_err(|error| {
        let (message, place) =
            (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
        let error = parser_error(
            lines_before(start) + error.line(),
            printable(&excerpt(message.trim_end_matches(&place), 400)),
        );
        error.in_alphabet(if is_ours(text) { Alphabet::Known } else { Alphabet::Foreign })
    })?;
    let format = Format::Json { has_comments: start > 0 || file.schema.is_some() };
    let second = locate(&page[end..]).map(|offset| {
        ReadError::at(2 + lines_before(end + offset), "a second pack has been skipped")
    });
    Ok(Reading::new(
        file.into_pack(line_of_version)?,
        format,
        second.iter().map(ReadError::to_string).collect(),
    ))
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum PuzzleJson {
    Bloxorz,
    Maze,
}

#[derive(Deserialize)]
#[serde(remote = "Ruleset", rename_all = "lowercase")]
enum RulesetJson {
    Strict,
    Game,
}

#[derive(Deserialize)]
struct RulesJson(#[serde(with = "RulesetJson")] Ruleset);

/// Both puzzles' fields. A tagged enum would be buffered whole, and its errors would lose their lines.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelJson {
    puzzle: PuzzleJson,
    #[serde(default)]
    name: String,
    #[serde(default)]
    author: String,
    #[serde(default, deserialize_with = "present")]
    message: Option<String>,
    #[serde(default)]
    notes: String,
    #[serde(deserialize_with = "rows::<_, AnyRow>")]
    rows: Grid<Paint>,
    switches: Option<Vec<SwitchFile>>,
    splits: Option<Vec<SplitFile>>,
    rules: Option<RulesJson>,
    needs: Option<Vec<CellFile>>,
    start: Option<Number>,
    target: Option<Number>,
    #[serde(default, deserialize_with = "present")]
    locked: Option<Vec<CellFile>>,
    #[serde(default, deserialize_with = "intended")]
    intended: Option<Solution>,
    #[serde(default, deserialize_with = "present")]
    unique: Option<bool>,
    #[serde(default, deserialize_with = "present")]
    drafts: Option<Vec<Checked>>,
    #[serde(rename = "moves")]
    _moves: Option<IgnoredAny>,
    #[serde(rename = "solution")]
    _solution: Option<IgnoredAny>,
    #[serde(rename = "start_cells")]
    _start_cells: Option<IgnoredAny>,
    #[serde(rename = "goal")]
    _goal: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(try_from = "LevelJson")]
struct Checked(LevelFile);

impl From<Checked> for LevelFile {
    fn from(level: Checked) -> Self {
        level.0
    }
}

impl TryFrom<LevelJson> for Checked {
    type Error = String;

    fn try_from(level: LevelJson) -> Result<Self, String> {
        let LevelJson {
            name,
            author,
            message,
            notes,
            rows,
            switches,
            splits,
            rules,
            needs,
            start,
            target,
            locked,
            intended,
            unique,
            ..
        } = level;
        let drafts = level.drafts.map(|drafts| drafts.into_iter().map(LevelFile::from).collect());
        let (mut tiles, mut numbers) = (Vec::new(), Vec::new());
        for &paint in rows.values() {
            match paint {
                Paint::Tile(tile) => tiles.push(tile),
                Paint::Number(number) => numbers.push(number),
            }
        }
        let has_wiring =
            switches.is_some() || splits.is_some() || rules.is_some() || needs.is_some();
        match (level.puzzle, start, target) {
            (PuzzleJson::Bloxorz, ..) if !numbers.is_empty() => {
                Err(expected("rows that are strings", "numbers"))
            }
            (PuzzleJson::Bloxorz, None, None) if locked.is_none() => Ok(Self(LevelFile::Bloxorz {
                name,
                author,
                message,
                notes,
                rows: Grid::from_values(rows.cols(), tiles),
                switches: switches.unwrap_or_default(),
                splits: splits.unwrap_or_default(),
                rules: rules.map(|rules| rules.0),
                needs,
                intended,
                unique,
                drafts,
            })),
            (PuzzleJson::Bloxorz, ..) => {
                Err(expected("the fields of a Bloxorz level", "a maze's start, target or locked"))
            }
            (PuzzleJson::Maze, ..) if !tiles.is_empty() => {
                Err(expected("rows that are lists of numbers", "a string"))
            }
            (PuzzleJson::Maze, ..) if has_wiring => {
                Err(expected("the fields of a maze", "a Bloxorz level's wiring"))
            }
            (PuzzleJson::Maze, Some(start), Some(target)) => {
                let rows = check_square(Grid::from_values(rows.cols(), numbers))?;
                Ok(Self(LevelFile::NumberMaze {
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
                }))
            }
            (PuzzleJson::Maze, ..) => Err(expected("a maze's fields start and target", "not both")),
        }
    }
}

//! Text to packs and back. Files, standard input and the clipboard all come through [`read`].

pub mod clip;
mod decode;
mod fields;
pub mod foreign;
pub mod json;
pub mod judge;
mod line;
mod looks;
pub mod ron;
#[cfg(test)]
mod tests;

use std::fmt;

use crate::grid::MAX_SIDE;
use crate::pack::Pack;
use crate::storage;
use crate::words::grouped;

/// Why input can't be read. It displays as "line 4: expected …, but found …".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    kind: ReadErrorKind,
    line: Option<usize>,
    message: String,
    alphabet: Alphabet,
}

/// Whether what was refused might be read with a legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Alphabet {
    Known,
    /// It might, but a single symbol is more likely a slip.
    Slip,
    /// It might, but the message names a likelier cause.
    Doubtful,
    /// If there is a grid in the text, its alphabet is the cause.
    Foreign,
}

/// The sorts of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// The input, or a board in it, is over a limit on its size.
    TooLarge,
    /// The input is binary data, or text in an encoding that its format doesn't allow.
    NotText,
    /// The pack was written by a later release.
    NewerVersion,
    /// The text isn't a list of levels.
    Malformed,
}

impl ReadError {
    /// What sort of error it is, for a program to act on.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The line, counted from 1, unless the fault is with the input as a whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    fn whole(message: impl Into<String>) -> Self {
        Self {
            kind: ReadErrorKind::Malformed,
            line: None,
            message: message.into(),
            alphabet: Alphabet::Known,
        }
    }

    fn at(line: usize, message: impl Into<String>) -> Self {
        Self { line: Some(line), ..Self::whole(message) }
    }

    fn of_kind(self, kind: ReadErrorKind) -> Self {
        Self { kind, ..self }
    }

    fn in_alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet, ..self }
    }

    pub(crate) fn may_need_a_legend(&self) -> bool {
        matches!(self.alphabet, Alphabet::Doubtful | Alphabet::Foreign)
    }

    /// Whether nothing in the text was taken for a level.
    pub(crate) fn found_no_level(&self) -> bool {
        self.alphabet == Alphabet::Foreign
    }

    /// For the window, which has no command-line options to advise.
    pub(crate) fn without_advice(&self) -> String {
        self.clone().in_alphabet(Alphabet::Known).to_string()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)?;
        if self.alphabet != Alphabet::Known {
            f.write_str(
                "; for another game's grid, say what each symbol is with --legend 'SYMBOL=hole SYMBOL=floor …'",
            )?;
        }
        Ok(())
    }
}

impl std::error::Error for ReadError {}

fn expected(wanted: impl fmt::Display, found: impl fmt::Display) -> String {
    format!("expected {wanted}, but found {found}")
}

fn over_the_limit(what: &str) -> String {
    let limit = grouped(MAX_SIDE);
    expected(
        format!("a board within the limit of {limit} × {limit}"),
        format!("more than {limit} {what}"),
    )
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// `has_comments` is set if the file holds text that saving the pack wouldn't write back.
    Pack {
        syntax: PackSyntax,
        has_comments: bool,
    },
    Judge,
    /// The rows of one Bloxorz board, with no header.
    Rows,
    Terrain,
    /// Another game's grid, read with a legend.
    Grid,
}

impl Format {
    pub fn has_comments(self) -> bool {
        matches!(self, Self::Pack { has_comments: true, .. })
    }

    /// `None` unless it is a pack.
    pub fn syntax(self) -> Option<PackSyntax> {
        if let Self::Pack { syntax, .. } = self { Some(syntax) } else { None }
    }
}

#[derive(Debug)]
pub struct Reading {
    pub pack: Pack,
    pub format: Format,
    /// What was skipped, each with its line.
    pub warnings: Vec<String>,
    /// What another game's file holds beside its grids. It may be wiring.
    pub unread: Vec<foreign::Unread>,
}

impl Reading {
    fn new(pack: Pack, format: Format, warnings: Vec<String>) -> Self {
        Self { pack, format, warnings, unread: Vec::new() }
    }

    /// Why the level at `index` has no verdict until it is wired, if it is another game's and has a mechanism.
    pub fn missing_wiring(&self, index: usize) -> Option<String> {
        let terrain =
            self.pack.levels[index].board.terrain().filter(|_| self.format == Format::Grid)?;
        let (cell, tile) = terrain.triggers().next()?;
        Some(format!("the wiring of its {} at {cell} wasn't read", tile.name()))
    }
}

/// Reads input of any format, however it was saved.
pub fn read(bytes: &[u8]) -> Result<Reading, ReadError> {
    storage::check_size(bytes.len() as u64)
        .map_err(|error| ReadError::whole(error.to_string()).of_kind(ReadErrorKind::TooLarge))?;
    read_any_size(bytes)
}

/// For recovery files, which must come back even if the pack has outgrown the limit for a file.
pub fn read_any_size(bytes: &[u8]) -> Result<Reading, ReadError> {
    let text = decode::decode(bytes)?;
    let reading = if let Some(start) = json::locate(&text) {
        json::read(&text, start)
    } else if let Some(start) = ron::locate(&text) {
        return ron::read(&text, start);
    } else {
        judge::read(&text)
    };
    reading.map_err(|error| foreign::explain(error, &text))
}

/// The two spellings of a pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum PackSyntax {
    Ron,
    Json,
}

impl PackSyntax {
    /// How `text` is written, if it is meant as a pack. It may still be damaged, or from a later release.
    pub fn of(text: &str) -> Option<Self> {
        if json::locate(text.as_bytes()).is_some() {
            let has_levels = text.contains("\"puzzle\"") || text.contains("\"version\"");
            (text.contains("\"levels\"") && has_levels).then_some(Self::Json)
        } else {
            ron::locate(text.as_bytes()).map(|_| Self::Ron)
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Ron => "ron",
            Self::Json => "json",
        }
    }
}

/// The number of the line that `offset` is in.
fn line_at(text: &[u8], offset: usize) -> usize {
    1 + memchr::memchr_iter(b'\n', &text[..offset]).count()
}

/// A file's text, however it was saved.
pub fn text_of(bytes: &[u8]) -> Result<String, ReadError> {
    Ok(String::from_utf8_lossy(&decode::decode(bytes)?).into())
}

impl Pack {
    /// Reads a pack in RON or JSON, judge input or terrain text, telling them apart by their content.
    ///
    /// # Errors
    ///
    /// If the input isn't a list of boards. An unfinished level is no error: it solves as
    /// [`Verdict::Invalid`](crate::Verdict::Invalid).
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        read(input.as_ref()).map(|reading| reading.pack)
    }

    /// As [`Pack::parse`], and also gives a sentence for each thing that was skipped, such as a level after `0 0`.
    ///
    /// # Errors
    ///
    /// As for [`Pack::parse`].
    pub fn parse_with_warnings(input: impl AsRef<[u8]>) -> Result<(Self, Vec<String>), ReadError> {
        read(input.as_ref()).map(|reading| (reading.pack, reading.warnings))
    }

    /// The pack as a level file. The same pack always gives the same text.
    pub fn to_ron(&self) -> String {
        ron::write(self)
    }
}

//! Testers' results in a stored pack.

use serde::Deserialize;

use super::rows::Whole;
use crate::format::expected;
use crate::results::{Attempt, Played, Tester};
use crate::words::quoted;

#[derive(Deserialize)]
#[serde(rename = "Tester", deny_unknown_fields)]
pub struct TesterFile {
    tester: String,
    #[serde(default)]
    name: String,
    #[serde(default)]
    played: Vec<PlayedFile>,
}

#[derive(Deserialize)]
#[serde(rename = "Played", deny_unknown_fields)]
struct PlayedFile {
    number: Whole<u32>,
    board: String,
    attempts: Attempts,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Attempts(Vec<Attempt>);

impl TryFrom<String> for Attempts {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let read = |word| {
            Attempt::parse(word).ok_or_else(|| expected("an attempt such as 12RRZD", quoted(word)))
        };
        text.split_whitespace().map(read).collect::<Result<_, _>>().map(Self)
    }
}

impl From<TesterFile> for Tester {
    fn from(file: TesterFile) -> Self {
        let entry = |file: PlayedFile| Played {
            number: file.number.0 as usize,
            fingerprint: file.board,
            attempts: file.attempts.0,
        };
        Self {
            id: file.tester,
            name: file.name,
            entries: file.played.into_iter().map(entry).collect(),
        }
    }
}

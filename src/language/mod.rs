//! The words that players and students read. Each language has a folder beside this file.

use std::sync::LazyLock;

use serde_json::Value;

use crate::puzzle::Puzzle;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Language {
    /// English
    #[default]
    En,
    /// Simplified Chinese
    Zh,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::En, Self::Zh];

    pub fn tag(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Zh => "zh",
        }
    }

    /// Sections of named phrases.
    pub fn words(self) -> &'static Value {
        static WORDS: LazyLock<[Value; 2]> = LazyLock::new(|| {
            [include_str!("en/words.json"), include_str!("zh/words.json")]
                .map(|text| serde_json::from_str(text).expect("a test reads the words"))
        });
        &WORDS[self as usize]
    }

    /// The phrase at `path`, such as `handout/name`.
    pub fn phrase(self, path: &str) -> &'static str {
        self.words()
            .pointer(&format!("/{path}"))
            .and_then(Value::as_str)
            .expect("a test writes every phrase")
    }

    /// The phrase with its `{blanks}` filled in. Where it has two forms, as in `one|many`, `count` chooses.
    pub fn say(self, path: &str, count: usize, blanks: &[(&str, &dyn ToString)]) -> String {
        let phrase = self.phrase(path);
        let (one, many) = phrase.split_once('|').unwrap_or((phrase, phrase));
        let mut text = (if count == 1 { one } else { many }).replace("{n}", &count.to_string());
        for (blank, value) in blanks {
            text = text.replace(&format!("{{{blank}}}"), &value.to_string());
        }
        text
    }

    pub fn name_of(self, puzzle: Puzzle) -> &'static str {
        self.phrase(&format!("puzzles/{}", puzzle.key()))
    }

    /// The problem as a judge states it, in Markdown.
    pub fn statement(self, puzzle: Puzzle) -> &'static str {
        match (self, puzzle) {
            (Self::En, Puzzle::Bloxorz) => include_str!("en/bloxorz.md"),
            (Self::En, Puzzle::Maze) => include_str!("en/maze.md"),
            (Self::Zh, Puzzle::Bloxorz) => include_str!("zh/bloxorz.md"),
            (Self::Zh, Puzzle::Maze) => include_str!("zh/maze.md"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_language_has_the_same_phrases_with_the_same_blanks() {
        let outline = |language: Language| {
            let mut lines = Vec::new();
            for (section, phrases) in language.words().as_object().unwrap() {
                for (name, phrase) in phrases.as_object().unwrap() {
                    let text = phrase.to_string();
                    let blanks = BTreeSet::from_iter(
                        text.split('{').skip(1).map(|rest| rest.split('}').next()),
                    );
                    lines.push(format!("{section}/{name} {blanks:?}"));
                }
            }
            lines
        };
        assert_eq!(outline(Language::En), outline(Language::Zh));
    }
}

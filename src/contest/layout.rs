//! A test set as the files that a judge imports.

use std::time::Duration;

use anyhow::Result;

use super::statement::Statement;
use super::{SAMPLES, TestSet, hydro};
use crate::language::Language;
use crate::picture;
use crate::puzzle::Puzzle;
use crate::words::printable;

const USUAL_TIME_LIMIT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum PackageLayout {
    /// 1.in, 1.out, 2.in, …, for Luogu and HUSTOJ
    #[default]
    Flat,
    /// A legacy ICPC problem package: as a zip for DOMjudge, or as a folder for Kattis's tools
    Icpc,
    /// A whole problem, for Hydro's import
    Hydro,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Packaging {
    pub layout: PackageLayout,
    pub time_limit: Duration,
    /// Of an ICPC package's statement.
    pub language: Language,
}

impl Packaging {
    /// What a setter should know before publishing it.
    pub fn remark(self, puzzle: Puzzle) -> Option<String> {
        const ENOUGH_FOR_PYTHON: Duration = Duration::from_secs(10);
        let is_tight = puzzle == Puzzle::Bloxorz
            && self.layout != PackageLayout::Flat
            && self.time_limit < ENOUGH_FOR_PYTHON;
        is_tight.then(|| {
            format!(
                "a right search in Python can take 5 s on the largest test, so allow {} s if you accept Python",
                ENOUGH_FOR_PYTHON.as_secs()
            )
        })
    }
}

impl From<PackageLayout> for Packaging {
    fn from(layout: PackageLayout) -> Self {
        Self { layout, time_limit: USUAL_TIME_LIMIT, language: Language::En }
    }
}

/// A path with `/` between its parts, and what that file holds.
pub type NamedFile = (String, Vec<u8>);

/// A name, and what to replace in the solution with what to make it wrong.
type Slip = (&'static str, &'static str, &'static str);

struct Sources {
    validator: &'static str,
    solution: &'static str,
    slips: [Slip; 3],
}

const BLOXORZ: Sources = Sources {
    validator: include_str!("templates/bloxorz-validate.cpp"),
    solution: include_str!("templates/bloxorz-solution.cpp"),
    slips: [
        ("stands_on_fragile", " || (stands && first == 'E')", ""),
        ("wins_lying", "stands && first == 'O'", "first == 'O' || last == 'O'"),
        ("one_mark_a_cell", " + (stands ? 0 : to.height)", ""),
    ],
};

const MAZE: Sources = Sources {
    validator: include_str!("templates/maze-validate.cpp"),
    solution: include_str!("templates/maze-solution.cpp"),
    slips: [
        ("turns_back", "next == before || ", ""),
        ("first_move_is_free", "moves = 2", "moves = 1"),
        ("visits_once", "seen.insert({next, at})", "seen.insert({next, next})"),
    ],
};

/// A checkout on Windows may have changed a template's line ends.
fn entry(path: impl Into<String>, text: impl AsRef<str>) -> NamedFile {
    (path.into(), text.as_ref().replace("\r\n", "\n").into())
}

impl TestSet {
    /// `source` is the title of the setter's pack, if it has one.
    pub fn entries(&self, packaging: Packaging, source: &str) -> Result<Vec<NamedFile>> {
        match packaging.layout {
            PackageLayout::Flat => Ok(self.numbered("")),
            PackageLayout::Icpc => self.icpc(packaging, source),
            PackageLayout::Hydro => self.hydro(packaging.time_limit),
        }
    }

    fn numbered(&self, folder: &str) -> Vec<NamedFile> {
        let mut entries = Vec::new();
        for (file, number) in self.files.iter().zip(1..) {
            entries.push(entry(format!("{folder}{number}.in"), &file.input));
            entries.push(entry(format!("{folder}{number}.out"), &file.output));
        }
        entries
    }

    fn icpc(
        &self,
        Packaging { time_limit, language, .. }: Packaging,
        source: &str,
    ) -> Result<Vec<NamedFile>> {
        let mut entries = Vec::new();
        for (file, number) in self.files.iter().zip(1..) {
            let stem =
                format!("data/{}/{number:03}", if number <= SAMPLES { "sample" } else { "secret" });
            entries.push(entry(format!("{stem}.in"), &file.input));
            entries.push(entry(format!("{stem}.ans"), &file.output));
            entries.push(entry(format!("{stem}.desc"), format!("{}\n", file.purpose)));
        }
        let source = if source.is_empty() {
            String::new()
        } else {
            format!("source: {}\n", yaml_string(source))
        };
        let statement = Statement::new(self.puzzle, &self.samples)?;
        let sources = if self.puzzle == Puzzle::Bloxorz { BLOXORZ } else { MAZE };
        entries.extend([
            entry(
                "problem.yaml",
                format!("name: {}\n{source}validation: default\n", language.name_of(self.puzzle)),
            ),
            entry("domjudge-problem.ini", format!("timelimit={}\n", time_limit.as_secs_f64())),
            entry("problem.html", statement.html(language)),
            entry(
                format!("problem_statement/problem.{}.tex", language.tag()),
                statement.latex(language),
            ),
            ("problem_statement/figure.png".into(), picture::png(&statement.figure)?),
            entry("input_validators/validate/strict.h", include_str!("templates/strict.h")),
            entry("input_validators/validate/validate.cpp", sources.validator),
            entry("submissions/accepted/solution.cpp", sources.solution),
        ]);
        for (name, right, wrong) in sources.slips {
            entries.push(entry(
                format!("submissions/wrong_answer/{name}.cpp"),
                sources.solution.replace(right, wrong),
            ));
        }
        Ok(entries)
    }

    fn hydro(&self, time_limit: Duration) -> Result<Vec<NamedFile>> {
        let mut config = format!(
            "type: default\ntime: {}ms\nmemory: {}m\n",
            time_limit.as_millis(),
            super::JUDGE_MEGABYTES
        );
        config += "subtasks:\n";
        for (index, subtask) in hydro::subtasks(self.puzzle).iter().enumerate() {
            config += &format!("  - score: {}\n    type: min\n    cases:\n", subtask.points);
            for (file, number) in self.files.iter().zip(1..) {
                if file.boards.iter().map(hydro::subtask_of).max() == Some(index) {
                    let purpose = one_line(&file.purpose);
                    config += &format!(
                        "      # {purpose}\n      - input: {number}.in\n        output: {number}.out\n"
                    );
                }
            }
        }
        let statement = Statement::new(self.puzzle, &self.samples)?;
        let mut entries = vec![
            entry("problem.yaml", format!("title: {}\ntag:\n  - BFS\n", self.puzzle.name())),
            entry("problem_en.md", statement.hydro(Language::En)),
            entry("problem_zh.md", statement.hydro(Language::Zh)),
            ("additional_file/figure.png".into(), picture::png(&statement.figure)?),
            entry("testdata/config.yaml", config),
        ];
        entries.extend(self.numbered("testdata/"));
        Ok(entries)
    }
}

/// Without the characters that YAML forbids or takes for line ends.
fn one_line(text: &str) -> String {
    printable(text).replace(['\u{2028}', '\u{2029}', '\u{fffe}', '\u{ffff}'], " ")
}

/// A JSON string is a YAML one.
fn yaml_string(text: &str) -> String {
    serde_json::Value::from(one_line(text)).to_string()
}

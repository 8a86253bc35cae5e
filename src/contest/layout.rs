//! A test set as the files that a judge imports.

use super::TestSet;
use crate::puzzle::Puzzle;
use crate::words::printable;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Layout {
    /// 1.in, 1.out, 2.in, …, for Hydro, Luogu and HUSTOJ
    #[default]
    Flat,
    /// A legacy Kattis problem package, for DOMjudge
    Icpc,
}

/// A path with `/` between its parts, and the file's text.
pub type Entry = (String, String);

macro_rules! templates {
    ($puzzle:literal) => {
        [
            ("problem_statement/problem.en.tex", include_str!(concat!("templates/", $puzzle, "-statement.tex"))),
            ("input_validators/validate/strict.h", include_str!("templates/strict.h")),
            ("input_validators/validate/validate.cpp", include_str!(concat!("templates/", $puzzle, "-validate.cpp"))),
            ("submissions/accepted/solution.cpp", include_str!(concat!("templates/", $puzzle, "-solution.cpp"))),
        ]
    };
}

impl TestSet {
    /// `source` is the title of the setter's pack, if it has one.
    pub fn entries(&self, layout: Layout, source: &str) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (file, number) in self.files.iter().zip(1..) {
            let (stem, answer) = match layout {
                Layout::Flat => (number.to_string(), "out"),
                Layout::Icpc => (format!("data/{}/{number:03}", if number == 1 { "sample" } else { "secret" }), "ans"),
            };
            entries.extend([
                (format!("{stem}.in"), file.input.clone()),
                (format!("{stem}.{answer}"), file.output.clone()),
            ]);
            entries.extend((layout == Layout::Icpc).then(|| (format!("{stem}.desc"), format!("{}\n", file.purpose))));
        }
        if layout == Layout::Icpc {
            let source = if source.is_empty() { String::new() } else { format!("source: {}\n", yaml_string(source)) };
            entries
                .push(("problem.yaml".into(), format!("name: {}\n{source}validation: default\n", self.puzzle.name())));
            let templates = if self.puzzle == Puzzle::Bloxorz { templates!("bloxorz") } else { templates!("maze") };
            // A checkout on Windows may have changed the line ends.
            entries.extend(templates.map(|(path, text)| (path.into(), text.replace("\r\n", "\n"))));
        }
        entries
    }
}

/// A JSON string is a YAML one, once the characters that YAML forbids or takes for line ends are out.
fn yaml_string(text: &str) -> String {
    serde_json::Value::from(printable(text).replace(['\u{2028}', '\u{2029}', '\u{fffe}', '\u{ffff}'], " ")).to_string()
}

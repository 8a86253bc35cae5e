//! A pack to RON. It is laid out here because `ron`'s own printer can't put one board row on a line.

use crate::format::fields::{lowest_version, states_its_rules};
use crate::pack::{About, Level, Pack};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Switch, WireAction};
use crate::results::{Played, Tester};
use crate::words::joined;

pub fn write(pack: &Pack) -> String {
    let mut out = Writer::default();
    out.nested("Pack(", ")", |out| {
        out.line(&format!("version: {},", lowest_version(pack)));
        out.about("title", &pack.about);
        out.nested("levels: [", "],", |out| pack.levels.iter().for_each(|level| out.level(level)));
        if !pack.playtests.is_empty() {
            out.nested("playtests: [", "],", |out| {
                pack.playtests.iter().for_each(|tester| out.tester(tester))
            });
        }
    });
    out.text
}

fn literal(text: &str) -> String {
    ron::to_string(text).expect("any string can be written as RON")
}

#[derive(Default)]
struct Writer {
    text: String,
    depth: usize,
}

impl Writer {
    fn line(&mut self, line: &str) {
        self.text.extend(std::iter::repeat_n("    ", self.depth).chain([line, "\n"]));
    }

    fn nested(&mut self, open: &str, close: &str, contents: impl FnOnce(&mut Self)) {
        self.line(open);
        self.depth += 1;
        contents(self);
        self.depth -= 1;
        self.line(close);
    }

    /// An empty list is left out.
    fn list(&mut self, field: &str, items: impl Iterator<Item = String>) {
        let mut items = items.peekable();
        if items.peek().is_some() {
            self.nested(&format!("{field}: ["), "],", |out| {
                items.for_each(|item| out.line(&(item + ",")))
            });
        }
    }

    /// An empty string is left out.
    fn string(&mut self, field: &str, value: &str) {
        if !value.is_empty() {
            self.line(&format!("{field}: {},", literal(value)));
        }
    }

    fn about(&mut self, name_field: &str, about: &About) {
        self.string(name_field, &about.name);
        self.string("author", &about.author);
        self.string("message", &about.message);
        self.string("notes", &about.notes);
    }

    fn tester(&mut self, tester: &Tester) {
        self.nested("(", "),", |out| {
            out.line(&format!("tester: {},", literal(&tester.id)));
            out.string("name", &tester.name);
            let entry = |Played { number, fingerprint, attempts }: &Played| {
                format!(
                    "(number: {number}, board: {}, attempts: \"{}\")",
                    literal(fingerprint),
                    joined(attempts, " ")
                )
            };
            out.list("played", tester.entries.iter().map(entry));
        });
    }

    fn levels(&mut self, field: &str, levels: &[Level]) {
        if !levels.is_empty() {
            self.nested(&format!("{field}: ["), "],", |out| {
                levels.iter().for_each(|level| out.level(level))
            });
        }
    }

    fn level(&mut self, level: &Level) {
        let open = if level.board.is_maze() { "NumberMaze(" } else { "Bloxorz(" };
        self.nested(open, "),", |out| {
            out.about("name", &level.about);
            out.board(&level.board);
            out.string(
                "intended",
                &level.pinned_moves().map(ToString::to_string).unwrap_or_default(),
            );
            if level.must_be_unique() {
                out.line("unique: true,");
            }
            out.levels("drafts", &level.drafts);
        });
    }

    fn board(&mut self, board: &Board) {
        match board {
            Board::Bloxorz(terrain) => {
                self.list("rows", terrain.rows_text().lines().map(|row| format!("\"{row}\"")));
                self.list("switches", terrain.wiring.switches.iter().map(switch));
                let splits = terrain.wiring.splits.iter();
                self.list(
                    "splits",
                    splits.map(|split| {
                        format!("(at: {}, to: ({}))", split.at, joined(split.to, ", "))
                    }),
                );
                if states_its_rules(terrain) {
                    self.line(&format!("rules: {},", terrain.rules.name()));
                }
                if !terrain.wiring.needs.is_empty() {
                    self.line(&format!("needs: [{}],", joined(&terrain.wiring.needs, ", ")));
                }
            }
            Board::Maze(maze) => {
                self.line(&format!("start: {},", maze.start));
                self.line(&format!("target: {},", maze.target));
                self.list(
                    "rows",
                    maze.numbers.lines().map(|row| format!("[{}]", joined(row, ", "))),
                );
                if !maze.locked.is_empty() {
                    self.line(&format!("locked: [{}],", joined(&maze.locked, ", ")));
                }
            }
        }
    }
}

fn switch(switch: &Switch) -> String {
    let lists =
        WireAction::ALL.into_iter().zip(&switch.bridges).filter(|(_, cells)| !cells.is_empty());
    let lists: String = lists
        .map(|(action, cells)| format!(", {}: [{}]", action.name(), joined(cells, ", ")))
        .collect();
    format!("(at: {}{lists})", switch.at)
}

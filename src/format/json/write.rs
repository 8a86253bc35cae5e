//! A pack to JSON, with one board row on a line.

use serde_json::{Value, json};

use crate::format::fields::{lowest_version, states_its_rules};
use crate::grid::Cell;
use crate::pack::{About, Level, Pack};
use crate::puzzle::bloxorz::{Switch, Tile, WireAction};
use crate::puzzle::{Board, Solution};
use crate::results::{Played, Tester};
use crate::solve::Verdict;
use crate::words::joined;

type Fields = Vec<(&'static str, Value)>;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Save,
    /// The file says so, and may be replaced by the next.
    Export,
}

/// `verdicts` has one for each level. An engine takes `null` for unsolvable, so an unknown answer is left out.
pub fn write(pack: &Pack, verdicts: &[Verdict], purpose: Purpose) -> String {
    let mut levels = Vec::new();
    for (level, verdict) in pack.levels.iter().zip(verdicts) {
        let mut fields = level_fields(level);
        if *verdict != Verdict::Unknown {
            fields.push(("moves", json!(verdict.solution().map(Solution::moves))));
            fields.push(("solution", json!(verdict.solution().map(Solution::to_string))));
        }
        levels.push(format!("\n    {{\n{}\n    }}", lines(fields, "      ")));
    }
    let mut head = vec![("version", json!(lowest_version(pack)))];
    if purpose == Purpose::Export {
        head.push(("exported", json!(true)));
    }
    head.extend(about_fields("title", &pack.about));
    let mut tail = String::new();
    if !pack.playtests.is_empty() {
        tail = format!(
            ",\n{}",
            lines(vec![("playtests", pack.playtests.iter().map(tester).collect())], "  ")
        );
    }
    format!("{{\n{},\n  \"levels\": [{}\n  ]{tail}\n}}\n", lines(head, "  "), levels.join(","))
}

fn tester(tester: &Tester) -> Value {
    let entry = |entry: &Played| json!({"number": entry.number, "board": entry.fingerprint, "attempts": joined(&entry.attempts, " ")});
    json!({"tester": tester.id, "name": tester.name, "played": Value::from_iter(tester.entries.iter().map(entry))})
}

fn level_fields(level: &Level) -> Fields {
    let mut fields = about_fields("name", &level.about);
    fields.extend(playable_fields(&level.board));
    if !level.needs().is_empty() {
        fields.push(("needs", cells(level.needs())));
    }
    if let Some(maze) = level.board.maze().filter(|maze| !maze.locked.is_empty()) {
        fields.push(("locked", maze.locked.iter().copied().map(cell).collect()));
    }
    fields.extend(level.pinned_moves().map(|moves| ("intended", json!(moves.to_string()))));
    if level.must_be_unique() {
        fields.push(("unique", json!(true)));
    }
    if !level.drafts.is_empty() {
        fields.push((
            "drafts",
            level.drafts.iter().map(|draft| Value::from_iter(level_fields(draft))).collect(),
        ));
    }
    fields
}

/// All that a game needs to play the board, and nothing that helps to solve it.
pub fn playable_fields(board: &Board) -> Fields {
    let mut fields = vec![("puzzle", json!(board.puzzle().key()))];
    match board {
        Board::Maze(maze) => fields.extend([
            ("start", json!(maze.start)),
            ("target", json!(maze.target)),
            ("rows", maze.numbers.lines().collect()),
        ]),
        Board::Bloxorz(terrain) => {
            let wiring = &terrain.wiring;
            fields.push(("rows", terrain.rows_text().lines().collect()));
            if !wiring.switches.is_empty() {
                fields.push(("switches", wiring.switches.iter().map(switch).collect()));
            }
            if !wiring.splits.is_empty() {
                let splits = wiring
                    .splits
                    .iter()
                    .map(|split| json!({"at": cell(split.at), "to": cells(&split.to)}));
                fields.push(("splits", splits.collect()));
            }
            if states_its_rules(terrain) {
                fields.push(("rules", json!(terrain.rules.name().to_lowercase())));
            }
            fields.push(("start_cells", cells(&terrain.find(Tile::Start))));
            fields.push((
                "goal",
                if let [goal] = terrain.find(Tile::Goal)[..] { cell(goal) } else { Value::Null },
            ));
        }
    }
    fields
}

fn about_fields(name_field: &'static str, about: &About) -> Fields {
    let texts = [
        (name_field, &about.name),
        ("author", &about.author),
        ("message", &about.message),
        ("notes", &about.notes),
    ];
    texts
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(field, text)| (field, json!(text)))
        .collect()
}

fn cell(cell: Cell) -> Value {
    json!([cell.row, cell.col])
}

fn cells(list: &[Cell]) -> Value {
    list.iter().copied().map(cell).collect()
}

fn switch(switch: &Switch) -> Value {
    let mut entry = json!({"at": cell(switch.at)});
    for (action, bridges) in WireAction::ALL.into_iter().zip(&switch.bridges) {
        if !bridges.is_empty() {
            entry[action.name()] = cells(bridges);
        }
    }
    entry
}

fn lines(fields: Fields, indent: &str) -> String {
    let line = |(field, value): (&str, Value)| match value {
        Value::Array(items)
            if ["rows", "switches", "splits", "drafts", "playtests"].contains(&field) =>
        {
            let items = joined(items.iter().map(|item| format!("{indent}  {item}")), ",\n");
            format!("{indent}\"{field}\": [\n{items}\n{indent}]")
        }
        _ => format!("{indent}\"{field}\": {value}"),
    };
    joined(fields.into_iter().map(line), ",\n")
}

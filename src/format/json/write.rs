//! A pack to JSON, with one board row on a line.

use serde_json::{Value, json};

use crate::format::fields::{lowest_version, states_its_rules};
use crate::grid::Cell;
use crate::pack::{About, Level, Pack};
use crate::puzzle::bloxorz::{Switch, Tile, WireAction};
use crate::puzzle::{Board, Solution};
use crate::words::joined;

type Fields = Vec<(&'static str, Value)>;

/// `solution_of` is asked for each level's shortest solution.
pub fn write(pack: &Pack, mut solution_of: impl FnMut(&Level) -> Option<Solution>) -> String {
    let mut levels = Vec::new();
    for level in &pack.levels {
        let (mut fields, solution) = (about_fields("name", &level.about), solution_of(level));
        fields.extend(playable_fields(&level.board));
        if !level.needs().is_empty() {
            fields.push(("needs", cells(level.needs())));
        }
        fields.extend(level.intended.as_ref().map(|moves| ("intended", json!(moves.to_string()))));
        fields.push(("moves", json!(solution.as_ref().map(Solution::moves))));
        fields.push(("solution", json!(solution.map(|moves| moves.to_string()))));
        levels.push(format!("\n    {{\n{}\n    }}", lines(fields, "      ")));
    }
    let head = [vec![("version", json!(lowest_version(&pack.levels)))], about_fields("title", &pack.about)].concat();
    format!("{{\n{},\n  \"levels\": [{}\n  ]\n}}\n", lines(head, "  "), levels.join(","))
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
                let splits = wiring.splits.iter().map(|split| json!({"at": cell(split.at), "to": cells(&split.to)}));
                fields.push(("splits", splits.collect()));
            }
            if states_its_rules(terrain) {
                fields.push(("rules", json!(terrain.rules.name().to_lowercase())));
            }
            fields.push(("start_cells", cells(&terrain.find(Tile::Start))));
            fields.push(("goal", if let [goal] = terrain.find(Tile::Goal)[..] { cell(goal) } else { Value::Null }));
        }
    }
    fields
}

fn about_fields(name_field: &'static str, about: &About) -> Fields {
    let texts = [(name_field, &about.name), ("author", &about.author), ("notes", &about.notes)];
    texts.into_iter().filter(|(_, text)| !text.is_empty()).map(|(field, text)| (field, json!(text))).collect()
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
        Value::Array(items) if ["rows", "switches", "splits"].contains(&field) => {
            let items = joined(items.iter().map(|item| format!("{indent}  {item}")), ",\n");
            format!("{indent}\"{field}\": [\n{items}\n{indent}]")
        }
        _ => format!("{indent}\"{field}\": {value}"),
    };
    joined(fields.into_iter().map(line), ",\n")
}

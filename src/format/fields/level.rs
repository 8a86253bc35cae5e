//! A level's fields. RON names the puzzle before them, and JSON among them.

use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny};

use super::rows::{Number, Rows, Whole};
use crate::format::expected;
use crate::grid::{Cell, Grid};
use crate::pack::{About, Level, Pin};
use crate::puzzle::bloxorz::{Ruleset, Split, Switch, Terrain};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Puzzle, Solution};
use crate::words::quoted;

/// `L` is how its drafts are written. A tagged enum would be buffered whole, and its errors would lose their lines.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelFile<L> {
    #[serde(default)]
    name: String,
    #[serde(default)]
    author: String,
    message: Option<String>,
    #[serde(default)]
    notes: String,
    rows: Rows,
    switches: Option<Vec<SwitchFile>>,
    splits: Option<Vec<SplitFile>>,
    rules: Option<Ruleset>,
    needs: Option<Vec<CellFile>>,
    start: Option<Number>,
    target: Option<Number>,
    locked: Option<Vec<CellFile>>,
    #[serde(default, deserialize_with = "intended")]
    intended: Option<Solution>,
    unique: Option<bool>,
    drafts: Option<Vec<L>>,
    puzzle: Option<Puzzle>,
    moves: Option<IgnoredAny>,
    solution: Option<IgnoredAny>,
    start_cells: Option<IgnoredAny>,
    goal: Option<IgnoredAny>,
}

pub const ONLY_IN_JSON: [&str; 5] = ["puzzle", "moves", "solution", "start_cells", "goal"];

#[derive(Deserialize)]
#[serde(rename = "Level")]
enum RonLevel<L> {
    Bloxorz(LevelFile<L>),
    NumberMaze(LevelFile<L>),
}

/// Sixteen bits hold any cell and any near miss, and keep arithmetic on cells far from overflow.
type CellFile = (Whole<i16>, Whole<i16>);

#[derive(Deserialize)]
#[serde(rename = "Switch", deny_unknown_fields)]
struct SwitchFile {
    at: CellFile,
    toggle: Option<Vec<CellFile>>,
    extend: Option<Vec<CellFile>>,
    retract: Option<Vec<CellFile>>,
}

#[derive(Deserialize)]
#[serde(rename = "Split", deny_unknown_fields)]
struct SplitFile {
    at: CellFile,
    to: (CellFile, CellFile),
}

pub struct StoredLevel<const IS_JSON: bool> {
    pub level: Level,
    /// The field that came last of those that it has, with the version that brought it.
    pub newest_field: Option<(u64, &'static str)>,
}

impl<'de, const IS_JSON: bool> Deserialize<'de> for StoredLevel<IS_JSON> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (puzzle, file) = if IS_JSON {
            let file = LevelFile::deserialize(input)?;
            (file.puzzle.ok_or(Error::missing_field("puzzle"))?, file)
        } else {
            match RonLevel::deserialize(input)? {
                RonLevel::Bloxorz(file) => (Puzzle::Bloxorz, file),
                RonLevel::NumberMaze(file) => (Puzzle::Maze, file),
            }
        };
        Self::new(puzzle, file).map_err(Error::custom)
    }
}

impl<const IS_JSON: bool> StoredLevel<IS_JSON> {
    fn new(puzzle: Puzzle, file: LevelFile<Self>) -> Result<Self, String> {
        let is_for_engines =
            file.moves.or(file.solution).or(file.start_cells).or(file.goal).is_some();
        if !IS_JSON && (is_for_engines || file.puzzle.is_some()) {
            return Err(expected("the fields of a RON level", "one that only JSON has"));
        }
        let later_fields = [
            file.message.as_ref().and(Some((3, "message"))),
            file.unique.and(Some((3, "unique"))),
            file.drafts.as_ref().and(Some((3, "drafts"))),
            file.locked.as_ref().and(Some((3, "locked"))),
            file.rules.and(Some((2, "rules"))),
            file.needs.as_ref().and(Some((2, "needs"))),
        ];
        let Rows { tiles, numbers, cols, .. } = file.rows;
        let has_wiring = file.switches.is_some()
            || file.splits.is_some()
            || file.rules.is_some()
            || file.needs.is_some();
        let board = match (puzzle, file.start, file.target) {
            (Puzzle::Bloxorz, ..) if !numbers.is_empty() => {
                Err(expected("rows that are strings", "numbers"))?
            }
            (Puzzle::Bloxorz, None, None) if file.locked.is_none() => {
                let mut terrain = Terrain::from(Grid::from_values(cols, tiles));
                for SwitchFile { at, toggle, extend, retract } in file.switches.unwrap_or_default()
                {
                    let bridges = [toggle, extend, retract].map(cells);
                    terrain.wiring.switches.push(Switch { at: cell(at), bridges });
                }
                for SplitFile { at, to } in file.splits.unwrap_or_default() {
                    terrain.wiring.splits.push(Split { at: cell(at), to: [to.0, to.1].map(cell) });
                }
                terrain.wiring.needs = cells(file.needs);
                // Levels with mechanisms were all `Strict` before there was a choice.
                let usual = if terrain.has_mechanisms() { Ruleset::Strict } else { terrain.rules };
                terrain.rules = file.rules.unwrap_or(usual);
                Board::Bloxorz(terrain)
            }
            (Puzzle::Bloxorz, ..) => {
                Err(expected("the fields of a Bloxorz level", "a maze's start, target or locked"))?
            }
            (Puzzle::Maze, ..) if !tiles.is_empty() => {
                Err(expected("rows that are lists of numbers", "a string"))?
            }
            (Puzzle::Maze, ..) if has_wiring => {
                Err(expected("the fields of a maze", "a Bloxorz level's wiring"))?
            }
            (Puzzle::Maze, Some(start), Some(target)) => {
                let mut maze = Maze::new(start.0, Grid::from_values(cols, numbers), target.0);
                maze.locked.extend(cells(file.locked));
                if let Some(stray) = maze.locked.iter().find(|&&cell| maze.get(cell).is_none()) {
                    return Err(expected("a cell of the maze, S or T to be locked", stray));
                }
                Board::Maze(maze)
            }
            (Puzzle::Maze, ..) => Err(expected("a maze's fields start and target", "not both"))?,
        };

        let mut level = Level::new(board);
        let message = file.message.unwrap_or_default();
        level.about = About { name: file.name, author: file.author, message, notes: file.notes };
        let is_unique = file.unique == Some(true);
        level.pin = file.intended.map(|moves| Pin { moves, is_unique });
        if is_unique && level.pin.is_none() {
            return Err(expected("the field intended beside unique", "none"));
        }
        for Self { level: draft, .. } in file.drafts.unwrap_or_default() {
            if draft.board.puzzle() != puzzle || !draft.drafts.is_empty() {
                let error = expected("a level of the same puzzle, with no drafts", "another");
                return Err(format!("draft {}: {error}", level.drafts.len() + 1));
            }
            level.drafts.push(draft);
        }
        Ok(Self { level, newest_field: later_fields.into_iter().flatten().next() })
    }
}

fn cell((row, col): CellFile) -> Cell {
    Cell::new(row.0.into(), col.0.into())
}

fn cells(list: Option<Vec<CellFile>>) -> Vec<Cell> {
    list.into_iter().flatten().map(cell).collect()
}

fn intended<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Solution>, D::Error> {
    match Solution::parse(&String::deserialize(input)?) {
        Ok(moves) => Ok((!moves.0.is_empty()).then_some(moves)),
        Err(letter) => {
            Err(Error::custom(expected("the moves U D L R S", quoted(&letter.to_string()))))
        }
    }
}

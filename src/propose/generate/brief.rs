//! What the generator is asked for, and whether that could fit at all.

use std::time::Duration;

use crate::grid::{Area, Cell};
use crate::pack::Level;
use crate::puzzle::Board;
use crate::words::{counted, grouped};

/// The longest side of a level with a look or with mechanisms, and of a maze with false trails.
pub const LONGEST_DESIGNED_SIDE: i32 = 40;
pub const MOST_SWITCHES: usize = 7;
pub const MOST_SPLITS: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Style {
    /// Rooms and corridors, as if drawn by a person
    Islands,
    /// Fill the board, for the longest solution
    #[default]
    Dense,
}

/// The tiles of a new Bloxorz level. Each must be needed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Recipe {
    pub style: Style,
    pub soft: usize,
    pub heavy: usize,
    pub splits: usize,
    pub fragile: bool,
}

impl Recipe {
    pub fn switches(self) -> usize {
        self.soft + self.heavy
    }

    pub fn mechanisms(self) -> usize {
        self.switches() + self.splits
    }

    /// Whether it is more than a dense board under judge rules.
    pub fn is_designed(self) -> bool {
        self.style == Style::Islands || self.mechanisms() > 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Longer,
    /// The length that the brief asks for.
    Exactly,
    /// Make this switch or split tile needed.
    Need(Cell),
    /// Lead the player off the pin.
    Hide(Amount),
}

/// Of wrong turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Few,
    Some,
    Many,
}

impl Amount {
    pub const NAMES: [(Self, &str); 3] =
        [(Self::Few, "Few"), (Self::Some, "Some"), (Self::Many, "Many")];
}

/// A change to a playable level. Tiles that aren't plain ground stay as they are.
#[derive(Clone, Debug, PartialEq)]
pub struct Improvement {
    /// It must stay as intended.
    pub level: Level,
    /// For hiding, only this changes. For any other aim, it stays as it is.
    pub selection: Option<Area>,
    pub most_changes: usize,
    pub aim: Aim,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StartingPoint {
    Bloxorz {
        rows: i32,
        cols: i32,
        recipe: Recipe,
        /// A level that this request has given, for the new one to resemble.
        like: Option<Board>,
    },
    Maze {
        side: i32,
        decoys: bool,
    },
    Level(Improvement),
}

impl StartingPoint {
    pub fn bloxorz(rows: i32, cols: i32, recipe: Recipe) -> Self {
        Self::Bloxorz { rows, cols, recipe, like: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    Time(Duration),
    /// With the same seed, gives the same level on any machine.
    Tries(u64),
}

/// A whole request to the generator.
#[derive(Clone, Debug, PartialEq)]
pub struct Brief {
    pub starting_point: StartingPoint,
    pub effort: Effort,
    pub seed: u64,
    /// The exact length wanted, rather than the longest.
    pub moves: Option<u32>,
    /// Wants only one shortest solution.
    pub unique: bool,
    pub max_number: u32,
}

impl Brief {
    /// For the longest level, with numbers up to 99.
    pub fn new(starting_point: StartingPoint, effort: Effort, seed: u64) -> Self {
        Self { starting_point, effort, seed, moves: None, unique: false, max_number: 99 }
    }

    /// The same request, for its level at `index` of several. Neighbouring seeds share none.
    pub fn for_level(&self, index: u64) -> Self {
        Self {
            seed: self.seed.wrapping_add(index.wrapping_mul(0x9e37_79b9_7f4a_7c15)),
            ..self.clone()
        }
    }

    /// Whether it asks for more than a length and a count of solutions.
    pub fn has_conditions(&self) -> bool {
        match self.starting_point {
            StartingPoint::Bloxorz { recipe, .. } => recipe != Recipe::default(),
            StartingPoint::Maze { decoys, .. } => decoys,
            // Every try at hiding is checked as it is rated.
            StartingPoint::Level(ref request) => !matches!(request.aim, Aim::Hide(_)),
        }
    }

    /// Why there is no point in searching, if there is none.
    pub fn misfit(&self) -> Option<String> {
        let moves = self.moves.unwrap_or(0) as usize;
        match self.starting_point {
            StartingPoint::Bloxorz { rows, cols, recipe, .. } if recipe.is_designed() => {
                recipe_misfit(Area::sized(rows, cols), recipe, self.moves)
            }
            StartingPoint::Maze { side, decoys: true } if side > LONGEST_DESIGNED_SIDE => Some(
                format!("a maze with false trails has a side of at most {LONGEST_DESIGNED_SIDE}"),
            ),
            StartingPoint::Maze { side, decoys: true } => {
                let positions = (4 * side * (side - 1) + 3) as usize;
                let shortest = 2 * side as usize;
                if self.moves.is_some() && moves < shortest {
                    return Some(format!("a maze of side {side} takes at least {shortest} moves"));
                }
                (2 * moves.max(shortest) > positions).then(|| {
                    format!(
                        "a maze of side {side} has no room for false trails beside such a solution"
                    )
                })
            }
            _ => None,
        }
    }
}

fn recipe_misfit(area: Area, recipe: Recipe, moves: Option<u32>) -> Option<String> {
    if area.rows.max(area.cols) > LONGEST_DESIGNED_SIDE {
        let side = LONGEST_DESIGNED_SIDE;
        return Some(format!(
            "islands and mechanisms are for boards up to the limit of {side} × {side}"
        ));
    }
    if recipe.switches() > MOST_SWITCHES || recipe.splits > MOST_SPLITS {
        return Some(format!(
            "the limit is {MOST_SWITCHES} switches and {MOST_SPLITS} split tiles"
        ));
    }
    let size = format!("{} × {}", area.rows, area.cols);
    let is_islands = recipe.style == Style::Islands;
    let room = if is_islands { 2 * area.size() / 3 } else { area.size() };
    // The start, the goal, two tiles to roll over between them, and a bridge for each switch.
    let least = 4 + 2 * recipe.switches() + recipe.splits;
    if least > room {
        return Some(format!(
            "that takes at least {least} tiles, and a board of {size} has room for {room}"
        ));
    }
    let moves = moves? as usize;
    if moves <= recipe.mechanisms() {
        return Some(format!(
            "{} can't set off every mechanism and then win",
            counted(moves, "move")
        ));
    }
    let pieces = 3 * room + if recipe.splits > 0 { room * room / 2 } else { 0 };
    let most =
        (pieces << (recipe.switches() + recipe.switches().min(1))) / if is_islands { 3 } else { 1 };
    (moves > most).then(|| {
        format!("a board of {size} has no room for a solution of {} moves", grouped(moves))
    })
}

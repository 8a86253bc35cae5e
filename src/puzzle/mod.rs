//! The two puzzles: their boards, and what one move does.

pub mod bloxorz;
pub mod maze;
mod replay;
mod solution;
mod typed_moves;

use std::hash::Hash;

pub use replay::{Ending, Frame, Replay, Stride};
pub use solution::{Move, Solution};

use crate::grid::{Area, Cell, Direction, Region, Splice, Turn};
use bloxorz::{Holes, Terrain};
use derive_more::Display;
use maze::{BLANK_NUMBER, Maze};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Puzzle {
    Bloxorz,
    Maze,
}

impl Puzzle {
    /// The name in JSON and on the command line.
    pub fn key(self) -> &'static str {
        ["bloxorz", "maze"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Bloxorz", "Number Maze"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Board {
    Bloxorz(Terrain),
    Maze(Maze),
}

impl Board {
    pub fn puzzle(&self) -> Puzzle {
        match self {
            Self::Bloxorz(_) => Puzzle::Bloxorz,
            Self::Maze(_) => Puzzle::Maze,
        }
    }

    pub fn area(&self) -> Area {
        match self {
            Self::Bloxorz(terrain) => terrain.tiles.area(),
            Self::Maze(maze) => maze.numbers.area(),
        }
    }

    /// The area, and a maze's S and T beside it.
    pub fn extent(&self) -> Area {
        match self {
            Self::Bloxorz(_) => self.area(),
            Self::Maze(_) => self.area().extended(Direction::Left, 1).extended(Direction::Right, 1),
        }
    }

    pub fn is_maze(&self) -> bool {
        self.puzzle() == Puzzle::Maze
    }

    pub fn is_bloxorz(&self) -> bool {
        self.puzzle() == Puzzle::Bloxorz
    }

    pub fn terrain(&self) -> Option<&Terrain> {
        match self {
            Self::Bloxorz(terrain) => Some(terrain),
            Self::Maze(_) => None,
        }
    }

    pub fn maze(&self) -> Option<&Maze> {
        match self {
            Self::Bloxorz(_) => None,
            Self::Maze(maze) => Some(maze),
        }
    }

    /// Why the board can't be played, if it can't.
    pub fn flaw(&self) -> Option<Flaw> {
        self.terrain()?.survey().err()
    }

    /// The start and the goal, if the board can be played.
    pub fn ends(&self) -> Option<[Cell; 2]> {
        match self {
            Self::Bloxorz(terrain) => {
                terrain.survey().ok().map(|found| [found.start.anchor(), found.goal])
            }
            Self::Maze(maze) => Some([Maze::START, maze.target_cell()]),
        }
    }

    /// Whether `moves` can all be made, and end in a win.
    pub fn is_won_by(&self, moves: &Solution) -> bool {
        Replay::new(self, moves).is_ok_and(|replay| replay.ending == Ending::Won)
    }

    /// Whether the player has won by being there.
    pub fn is_won_at(&self, piece: Piece) -> bool {
        match self {
            Self::Bloxorz(terrain) => {
                piece[0] == piece[1] && terrain.tile(piece[0]) == bloxorz::Tile::Goal
            }
            Self::Maze(maze) => maze.is_won(&piece),
        }
    }

    /// Puts `paint` on `cells`. The other puzzle's paint does nothing.
    pub fn paint(&mut self, cells: impl IntoIterator<Item = Cell>, paint: Paint) {
        match (self, paint) {
            (Self::Bloxorz(terrain), Paint::Tile(tile)) => terrain.paint(cells, tile),
            (Self::Maze(maze), Paint::Number(number)) => {
                for cell in cells {
                    maze.set(cell, number);
                }
            }
            _ => {}
        }
    }

    pub fn edited(&self, edits: &[Edit]) -> Self {
        let mut edited = self.clone();
        for alike in edits.chunk_by(|a, b| a.1 == b.1) {
            edited.paint(alike.iter().map(|edit| edit.0), alike[0].1);
        }
        edited
    }

    /// Makes holes of `region`, or blank numbers.
    pub fn clear(&mut self, region: &Region) {
        let area = region.area();
        match self {
            Self::Bloxorz(terrain) if region.is_rectangle() => {
                terrain.paint_area(area, bloxorz::Tile::Hole)
            }
            Self::Bloxorz(terrain) => terrain.paint(region.cells(), bloxorz::Tile::Hole),
            Self::Maze(maze) => {
                maze.locked.retain(|&cell| !area.contains(cell));
                self.paint(area.cells(), Paint::Number(BLANK_NUMBER));
            }
        }
    }

    /// The part of the board under `area`, blank wherever that reaches past an edge.
    pub fn framed(&self, area: Area) -> Self {
        match self {
            Self::Bloxorz(terrain) => Self::Bloxorz(terrain.framed(area)),
            Self::Maze(maze) => {
                Self::Maze(maze.rearranged(maze.numbers.framed(area, BLANK_NUMBER), |cell| {
                    Some(cell - area.corner())
                }))
            }
        }
    }

    /// Wires and locks go with their cells. A maze stays square, so its row and column go together.
    pub fn spliced(&self, splice: Splice) -> Self {
        match self {
            Self::Bloxorz(terrain) => Self::Bloxorz(
                terrain.rearranged(terrain.tiles.spliced(splice, bloxorz::Tile::Hole), |cell| {
                    splice.place(cell)
                }),
            ),
            Self::Maze(maze) => {
                let across = Splice { is_row: !splice.is_row, ..splice };
                let numbers =
                    maze.numbers.spliced(splice, BLANK_NUMBER).spliced(across, BLANK_NUMBER);
                Self::Maze(maze.rearranged(numbers, |cell| across.place(splice.place(cell)?)))
            }
        }
    }

    pub fn turned(&self, turn: Turn) -> Self {
        match self {
            Self::Bloxorz(terrain) => Self::Bloxorz(terrain.turned(turn)),
            Self::Maze(maze) => {
                Self::Maze(maze.rearranged(maze.numbers.turned(turn), |cell| {
                    Some(turn.cell(cell, self.area()))
                }))
            }
        }
    }

    /// Takes `region` up, gives it `turns`, and puts it down at `corner`. In a maze it is a rectangle.
    pub fn relocate(&mut self, region: &Region, turns: &[Turn], corner: Cell, holes: Holes) {
        let area = region.area();
        match self {
            Self::Bloxorz(terrain) => terrain.relocate(region, turns, corner, holes),
            Self::Maze(maze) => {
                let mut numbers = maze.numbers.clone();
                let lifted = numbers.lift(area, turns, BLANK_NUMBER);
                numbers.stamp(&lifted, corner);
                *maze = maze.rearranged(numbers, |cell| {
                    if area.contains(cell) {
                        Some(Turn::cell_after(turns, cell, area) - area.corner() + corner)
                    } else {
                        (!lifted.area().contains(cell - corner)).then_some(cell)
                    }
                });
            }
        }
    }

    /// The area with one side moved outwards. A maze stays square, so its bottom and right move together.
    pub fn resized_area(&self, side: Direction, amount: i32) -> Area {
        match self {
            Self::Bloxorz(_) => self.area().extended(side, amount),
            Self::Maze(_) => {
                self.area().extended(Direction::Down, amount).extended(Direction::Right, amount)
            }
        }
    }

    /// The memory that its cells take.
    pub fn cell_bytes(&self) -> usize {
        match self {
            Self::Bloxorz(terrain) => size_of_val(terrain.tiles.values()),
            Self::Maze(maze) => size_of_val(maze.numbers.values()),
        }
    }

    /// The cell's coordinates, or a maze's `S` or `T`.
    pub fn cell_name(&self, cell: Cell) -> String {
        match self {
            Self::Bloxorz(_) => cell.to_string(),
            Self::Maze(maze) => maze.cell_name(cell),
        }
    }

    pub fn paint_at(&self, cell: Cell) -> Option<Paint> {
        match self {
            Self::Bloxorz(terrain) => terrain.tiles.get(cell).map(Paint::Tile),
            Self::Maze(maze) => maze.get(cell).map(Paint::Number),
        }
    }
}

/// What one cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Paint {
    #[display("{}", _0.name())]
    Tile(bloxorz::Tile),
    Number(u32),
}

/// One cell, and what it is to hold.
pub type Edit = (Cell, Paint);

/// Why a level can't be played: no start, two goals, a loose wire. It displays as a short phrase.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Flaw {
    kind: FlawKind,
    reason: String,
    pub(crate) at: Option<Cell>,
}

impl Flaw {
    /// What sort of flaw it is, for a program to act on.
    pub fn kind(&self) -> FlawKind {
        self.kind
    }
}

/// The sorts of [`Flaw`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FlawKind {
    /// There is no start. There may be no goal either.
    NoStart,
    /// There is a start, but no goal.
    NoGoal,
    /// The start tiles aren't the cells of one block.
    ExtraStart,
    /// There is more than one goal.
    ExtraGoal,
    /// An entry of the wiring names a tile of the wrong kind, or one that another entry names.
    LooseWire,
    /// A split tile lacks its two targets, or has targets that no cubes can be sent to.
    SplitTargets,
}

/// The two cells that place the player. In Bloxorz they are the halves of the block (see
/// [`bloxorz::Block`]); in a maze, the current cell and the one before.
pub type Piece = [Cell; 2];

/// How a move comes down on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Load {
    /// The whole block, standing.
    Full,
    /// Half of a lying block, a cube, or a step in a maze.
    Light,
    /// A cube that a split tile put there, which presses nothing.
    Placed,
}

/// A playable board. Searching, playing and every insight go through this one statement of the rules.
pub trait Rules {
    type State: Clone + Eq + Hash;

    fn start(&self) -> Self::State;

    /// The state that a frame of a replay shows.
    fn state_in(&self, frame: &Frame) -> Self::State;

    /// The state after one move, or `None` if the move is illegal or fatal.
    fn step(&self, state: &Self::State, direction: Direction) -> Option<Self::State>;

    /// The state after one move that is made whether or not it is legal.
    fn forced(&self, state: &Self::State, direction: Direction) -> Self::State;

    fn is_won(&self, state: &Self::State) -> bool;

    fn piece(&self, state: &Self::State) -> Piece;

    /// The cells that a legal move comes down on.
    fn contacts(&self, state: &Self::State, direction: Direction, contact: impl FnMut(Cell, Load));

    /// Every state that the player could be put in, with the board as it starts.
    fn placements(&self) -> impl Iterator<Item = Self::State>;

    /// The state with the other cube active, if the block is split.
    fn swapped(&self, _state: &Self::State) -> Option<Self::State> {
        None
    }

    /// One form for all the states that a free swap connects.
    fn canonical(&self, state: Self::State) -> Self::State {
        state
    }

    /// The bridges that aren't as they started, or `None` if they are the same as in `earlier`.
    fn flipped_since(&self, _state: &Self::State, _earlier: &Self::State) -> Option<Vec<Cell>> {
        None
    }

    /// An upper bound on the memory that one state takes.
    fn state_bytes(&self) -> usize {
        size_of::<Self::State>()
    }

    /// Calls `visit(mover, direction, next)` for each legal move of either cube, the active one first.
    /// `mover` is `state` with the moving cube active.
    #[inline]
    fn each_move(
        &self,
        state: &Self::State,
        mut visit: impl FnMut(&Self::State, Direction, Self::State),
    ) {
        for mover in [Some(state), self.swapped(state).as_ref()].into_iter().flatten() {
            for direction in Direction::ALL {
                if let Some(next) = self.step(mover, direction) {
                    visit(mover, direction, next);
                }
            }
        }
    }
}

/// Evaluates `$body` with `$rules` bound to the board's [`Rules`], giving `Result<_, Flaw>`.
/// A macro, because a closure can't be generic over the two kinds of state.
macro_rules! with_rules {
    ($board:expr, |$rules:ident| $body:expr) => {
        match $board {
            $crate::puzzle::Board::Bloxorz(terrain) => {
                $crate::puzzle::bloxorz::Stage::new(terrain).map(|ref $rules| $body)
            }
            $crate::puzzle::Board::Maze($rules) => Ok($body),
        }
    };
}
pub(crate) use with_rules;

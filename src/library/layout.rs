//! A level's parts, to read or to build a level from.

use super::{Cell, inner, outer};
use crate::grid::{Grid, MAX_SIDE};
use crate::pack::Level;
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Ruleset, Split, Switch, Terrain, Tile, WireAction};
use crate::puzzle::maze::{MAX_NUMBER, Maze, number_error};

/// The parts of a level of either puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// The rolling block.
    Bloxorz(BloxorzLayout),
    /// Number Maze.
    Maze(MazeLayout),
}

/// The parts of a Bloxorz level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BloxorzLayout {
    /// The rows, from the top.
    pub tiles: Vec<Vec<Tile>>,
    /// What the switches do.
    pub wires: Vec<Wire>,
    /// Each split tile, with the cells that its cubes arrive on. The first cube is the active one.
    pub splits: Vec<(Cell, [Cell; 2])>,
    /// The rules for its mechanisms.
    pub rules: Ruleset,
}

/// One thing that a switch does to one bridge cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wire {
    /// The switch tile.
    pub switch: Cell,
    /// What pressing it does.
    pub action: WireAction,
    /// The bridge tile.
    pub bridge: Cell,
}

/// The parts of a Number Maze.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MazeLayout {
    /// The rows of the square, from the top.
    pub numbers: Vec<Vec<u32>>,
    /// The number of S, to the left of the top left cell.
    pub start: u32,
    /// The number of T, to the right of the bottom right cell.
    pub target: u32,
}

/// Why a [`Layout`] is no board at all. It displays as a short phrase.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LayoutError(String);

impl BloxorzLayout {
    /// With no wires and no splits yet, under [`Ruleset::Game`].
    pub fn new(tiles: Vec<Vec<Tile>>) -> Self {
        Self { tiles, wires: Vec::new(), splits: Vec::new(), rules: Ruleset::Game }
    }

    fn of(terrain: &Terrain) -> Self {
        let wire = |(switch, action, bridge)| Wire {
            switch: outer(switch),
            action,
            bridge: outer(bridge),
        };
        Self {
            tiles: terrain.tiles.lines().map(Vec::from).collect(),
            wires: terrain.wiring.wires().map(wire).collect(),
            splits: terrain
                .wiring
                .splits
                .iter()
                .map(|split| (outer(split.at), split.to.map(outer)))
                .collect(),
            rules: terrain.rules,
        }
    }

    fn build(&self) -> Result<Terrain, LayoutError> {
        let mut terrain = Terrain::from(grid(&self.tiles)?);
        terrain.rules = self.rules;
        let area = terrain.tiles.area();
        let on_board = |cell: Cell| {
            let is_inside = (0..area.rows).contains(&cell.0) && (0..area.cols).contains(&cell.1);
            is_inside
                .then(|| inner(cell))
                .ok_or_else(|| LayoutError(format!("{cell:?} is off the board")))
        };
        let switches = &mut terrain.wiring.switches;
        for wire in &self.wires {
            let at = on_board(wire.switch)?;
            let index =
                switches.iter().position(|switch| switch.at == at).unwrap_or(switches.len());
            if index == switches.len() {
                switches.push(Switch { at, bridges: Default::default() });
            }
            switches[index].bridges[wire.action as usize].push(on_board(wire.bridge)?);
        }
        for &(at, [first, second]) in &self.splits {
            terrain
                .wiring
                .splits
                .push(Split { at: on_board(at)?, to: [on_board(first)?, on_board(second)?] });
        }
        Ok(terrain)
    }
}

impl MazeLayout {
    /// Every number must be from 1 to 1,000,000,000.
    pub fn new(start: u32, numbers: Vec<Vec<u32>>, target: u32) -> Self {
        Self { numbers, start, target }
    }

    fn build(&self) -> Result<Maze, LayoutError> {
        let numbers = grid(&self.numbers)?;
        if numbers.rows() != numbers.cols() {
            return Err(LayoutError("a maze must be square".into()));
        }
        for number in numbers.values().iter().chain([&self.start, &self.target]) {
            if !(1..=MAX_NUMBER).contains(number) {
                return Err(LayoutError(number_error(&number.to_string())));
            }
        }
        Ok(Maze::new(self.start, numbers, self.target))
    }
}

fn grid<T: Copy>(rows: &[Vec<T>]) -> Result<Grid<T>, LayoutError> {
    let cols = rows.first().map_or(0, Vec::len);
    if cols == 0 || cols.max(rows.len()) > MAX_SIDE as usize {
        return Err(LayoutError(format!("a board has from 1 to {MAX_SIDE} rows and columns")));
    }
    if let Some(row) = rows.iter().position(|row| row.len() != cols) {
        return Err(LayoutError(format!("row {row} isn't as long as row 0")));
    }
    Ok(Grid::from_values(cols as i32, rows.concat()))
}

impl Level {
    /// A copy of its parts.
    pub fn layout(&self) -> Layout {
        match &*self.board {
            Board::Bloxorz(terrain) => Layout::Bloxorz(BloxorzLayout::of(terrain)),
            Board::Maze(maze) => Layout::Maze(MazeLayout::new(
                maze.start,
                maze.numbers.lines().map(Vec::from).collect(),
                maze.target,
            )),
        }
    }

    /// Builds a level. An empty `name` is none.
    ///
    /// ```
    /// use bloxsmith::{BloxorzLayout, Layout, Level, Tile::*, Wire, WireAction};
    ///
    /// let mut gate = BloxorzLayout::new(vec![vec![Start, SoftSwitch, Floor, RetractedBridge, Floor, Floor, Goal]]);
    /// gate.wires.push(Wire { switch: (0, 1), action: WireAction::Extend, bridge: (0, 3) });
    /// let layout = Layout::Bloxorz(gate);
    /// let level = Level::from_layout("Gate", &layout)?;
    /// assert_eq!(level.solve().solution().map(|solution| solution.moves()), Some(4));
    /// assert_eq!(level.layout(), layout);
    /// assert!(Level::from_layout("", &Layout::Bloxorz(BloxorzLayout::new(vec![vec![Start], vec![]]))).is_err());
    /// # Ok::<(), bloxsmith::LayoutError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the rows are ragged or past a limit, or a wire is off the board. An unfinished level is no error: it
    /// solves as [`Verdict::Invalid`](crate::Verdict::Invalid).
    pub fn from_layout(name: &str, layout: &Layout) -> Result<Self, LayoutError> {
        let mut level = Self::new(match layout {
            Layout::Bloxorz(layout) => Board::Bloxorz(layout.build()?),
            Layout::Maze(layout) => Board::Maze(layout.build()?),
        });
        level.about.name = name.into();
        Ok(level)
    }
}

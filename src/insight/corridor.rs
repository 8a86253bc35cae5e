//! The positions that shortest solutions pass through, from the fast searches. Work on all the shortest
//! solutions keeps to these, and so never meets the rest of the level.

use rustc_hash::FxHashSet;

use crate::puzzle::bloxorz::{Block, Terrain};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Piece};
use crate::solve::wired::Problem;
use crate::solve::{Claim, Control, GoalWave, MazeGraph, Stopped, terrain_fits};

pub enum Corridor<'a> {
    /// Nothing is known, so nothing is ruled out.
    Anywhere,
    Judge(Box<GoalWave>),
    /// Each piece with the moves made by then, and its cells in reading order.
    Wired(FxHashSet<(usize, Piece)>),
    Maze {
        graph: MazeGraph,
        to_target: Vec<u32>,
        _tables: Claim<'a>,
    },
}

impl<'a> Corridor<'a> {
    pub fn of(board: &Board, control: &'a Control) -> Result<Self, Stopped> {
        let corridor = match board {
            Board::Bloxorz(terrain) => Self::of_terrain(terrain, control),
            Board::Maze(maze) => Self::of_maze(maze, control),
        };
        control.check()?;
        Ok(corridor.unwrap_or(Self::Anywhere))
    }

    fn of_terrain(terrain: &Terrain, control: &Control) -> Result<Self, Stopped> {
        let Ok(landmarks) = terrain.survey() else { return Ok(Self::Anywhere) };
        if !landmarks.has_mechanisms && terrain_fits(terrain, control) {
            return Ok(Self::Judge(Box::new(GoalWave::new(
                &terrain.tiles,
                landmarks.start,
                landmarks.goal,
                control,
            )?)));
        }
        let mut pieces = FxHashSet::default();
        let problem = Problem::new(terrain, terrain.rules.into(), landmarks.start, control)?;
        problem.each_on_the_way(|depth, block| {
            _ = pieces.insert((depth, in_reading_order(block.0)))
        })?;
        Ok(Self::Wired(pieces))
    }

    fn of_maze(maze: &Maze, control: &'a Control) -> Result<Self, Stopped> {
        let tables = MazeGraph::claim(maze, 1, control)?;
        let graph = MazeGraph::new(maze);
        Ok(Self::Maze { to_target: graph.distances_to_target(control)?, graph, _tables: tables })
    }

    /// Whether a shortest solution may be at `piece` after `depth` moves, given that one move earlier it
    /// was somewhere that this allowed.
    pub fn allows(&self, depth: usize, piece: Piece) -> bool {
        match self {
            Self::Anywhere => true,
            Self::Judge(wave) => wave.leads_on(Block(piece), depth as u32),
            Self::Wired(pieces) => pieces.contains(&(depth, in_reading_order(piece))),
            Self::Maze { graph, to_target, .. } => {
                depth as u64 + u64::from(to_target[graph.state(piece).index()])
                    == 1 + u64::from(to_target[graph.first_state().index()])
            }
        }
    }
}

fn in_reading_order([a, b]: Piece) -> Piece {
    [a.min(b), a.max(b)]
}

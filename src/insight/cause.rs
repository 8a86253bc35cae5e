//! One sentence on why an unsolvable level is so.

use std::collections::BTreeSet;

use crate::grid::Direction;
use crate::puzzle::bloxorz::{Stage, Terrain};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Rules};
use crate::solve::wired::{Flood, Layout};
use crate::solve::{Control, MazeGraph, Stopped, UNREACHED};
use crate::words::joined;

pub fn cause(board: &Board, control: &Control) -> Result<String, Stopped> {
    match board {
        Board::Bloxorz(terrain) => of_terrain(terrain, control),
        Board::Maze(maze) => of_maze(maze, control),
    }
}

fn of_terrain(terrain: &Terrain, control: &Control) -> Result<String, Stopped> {
    let (Ok(stage), Ok(landmarks)) = (Stage::new(terrain), terrain.survey()) else { return Err(Stopped) };
    if Direction::ALL.into_iter().all(|direction| stage.step(&stage.start(), direction).is_none()) {
        return Ok("The block can't make a single move.".into());
    }
    let _tables = control.claim_for(0, Layout::bytes(terrain.tiles.area()))?;
    let layout = Layout::new(terrain);
    let mut flood = Flood::new(&layout, layout.position(landmarks.start));
    if flood.spread_to_goal() {
        let text = match layout.groups.iter().any(|group| group.can_change) {
            true => "Every way to the goal fails on a bridge, in whatever order the switches are pressed.",
            false => "The cubes can't join in a way that leads to the goal.",
        };
        return Ok(text.into());
    }
    // With mechanisms, the flood may touch the goal where the block never does.
    let text = match (flood.has_block(layout.goal), flood.has_cube(layout.goal), landmarks.has_mechanisms) {
        (false, false, _) => "The goal is cut off: the block can't get to it.",
        (true, _, false) => "The block reaches the goal only lying down.",
        (true, false, true) => "The block can't stand on the goal: at best it reaches it lying down.",
        (true, true, true) => "The block can't stand on the goal: at best it reaches it lying down, or as a cube.",
        (false, true, _) => "Only a cube could reach the goal, never the whole block.",
    };
    Ok(text.into())
}

fn of_maze(maze: &Maze, control: &Control) -> Result<String, Stopped> {
    let _tables = MazeGraph::claim(maze, 1, control)?;
    let graph = MazeGraph::new(maze);
    let (from_start, _) = graph.distances_from_start(control)?;
    let last = graph.spot(maze.numbers.area().last());
    let arrivals = (4 * last..4 * last + 4).filter(|&state| from_start[state as usize] != UNREACHED);
    let sums: BTreeSet<_> = arrivals.map(|state| maze.sum(graph.piece(state))).collect();
    if sums.is_empty() {
        return Ok("No path gets to the last cell.".into());
    }
    Ok(format!(
        "No sum that can be made at the last cell is divisible by T, {}. Paths there add up to {}.",
        maze.target,
        joined(sums, " or ")
    ))
}

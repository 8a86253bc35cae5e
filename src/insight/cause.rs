//! One sentence on why an unsolvable level is so.

use std::collections::BTreeSet;

use super::MazeSurvey;
use super::pare;
use crate::grid::{Cell, Direction};
use crate::puzzle::bloxorz::{Block, Bridge, Schematic, Stage, Terrain, Tile};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Rules};
use crate::solve::wired::{FlatBoard, Flood};
use crate::solve::{Control, Stopped};
use crate::words::joined;

pub fn cause(board: &Board, control: &Control) -> Result<String, Stopped> {
    match board {
        Board::Bloxorz(terrain) => of_terrain(terrain, control),
        Board::Maze(maze) => of_maze(maze, control),
    }
}

fn of_terrain(terrain: &Terrain, control: &Control) -> Result<String, Stopped> {
    let (Ok(stage), Ok(landmarks)) = (Stage::new(terrain), terrain.survey()) else {
        return Err(Stopped);
    };
    if Direction::ALL.into_iter().all(|direction| stage.step(&stage.start(), direction).is_none()) {
        return Ok("The block can't make a single move.".into());
    }
    let _tables = control.claim_for(0, 2 * FlatBoard::bytes(terrain.tiles.area()))?;
    let layout = FlatBoard::new(terrain);
    let mut flood = Flood::new(&layout, layout.position(landmarks.start));
    if flood.spread_to_goal() {
        let text = match layout.groups.iter().any(|group| group.can_change) {
            true => {
                "Every way to the goal fails on a bridge, in whatever order the switches are pressed."
            }
            false => "The cubes can't join in a way that leads to the goal.",
        };
        return Ok(text.into());
    }
    if let Some(cause) = barring_bridge(terrain, landmarks.start, &flood, control)? {
        return Ok(cause);
    }
    // With mechanisms, the flood may touch the goal where the block never does.
    let text =
        match (flood.has_block(layout.goal), flood.has_cube(layout.goal), landmarks.has_mechanisms)
        {
            (false, false, _) => "The goal is cut off: the block can't get to it.",
            (true, _, false) => "The block reaches the goal only lying down.",
            (true, false, true) => {
                "The block can't stand on the goal: at best it reaches it lying down."
            }
            (true, true, true) => {
                "The block can't stand on the goal: at best it reaches it lying down, or as a cube."
            }
            (false, true, _) => "Only a cube could reach the goal, never the whole block.",
        };
    Ok(text.into())
}

/// Names a bridge that never gets extended, if some such bridges would let `flood` through to the goal.
fn barring_bridge(
    terrain: &Terrain,
    start: Block,
    flood: &Flood,
    control: &Control,
) -> Result<Option<String>, Stopped> {
    const MOST_TRIED: usize = 64;
    let schematic = Schematic::new(terrain);
    let is_closed = |bridge: &&Bridge| {
        flood.layout.group_at(bridge.cells[0]).is_some_and(|at| !flood.is_extended(at))
    };
    let mut barring: Vec<&Bridge> = schematic.bridges.iter().filter(is_closed).collect();
    let opens_the_way = |bridges: &[&Bridge]| {
        let layout = with_extended(terrain, bridges);
        Flood::new(&layout, layout.position(start)).spread_to_goal()
    };
    if barring.is_empty() || barring.len() > MOST_TRIED || !opens_the_way(&barring) {
        return Ok(None);
    }
    // Those that nothing extends are kept longest, since they are the likeliest oversight.
    barring.reverse();
    barring.sort_by_key(|bridge| bridge.is_never_there());
    pare(&mut barring, 1, |fewer| control.check().map(|()| opens_the_way(fewer)))?;
    let Some(&bridge) = barring.last() else { return Ok(None) };
    let name = &bridge.name;
    let Some(first_switch) = bridge.extenders().next() else {
        return Ok(Some(format!("Bridge {name} bars the way, and nothing extends it.")));
    };

    let layout = with_extended(terrain, &[bridge]);
    let mut beyond = Flood::new(&layout, layout.position(start));
    beyond.spread_everywhere();
    let is_pressed = |&switch: &Cell| match terrain.tile(switch) {
        Tile::HeavySwitch => beyond.has_pose(layout.pose(Block([switch; 2]))),
        _ => beyond.has_block(layout.spot(switch)) || beyond.has_cube(layout.spot(switch)),
    };
    let mention = |switch: Cell| format!("the {} at {switch}", terrain.tile(switch).name());
    Ok(Some(match bridge.extenders().find(is_pressed) {
        Some(switch) => format!(
            "Bridge {name} bars the way, and {} that extends it lies behind it.",
            mention(switch)
        ),
        None => format!(
            "Bridge {name} bars the way, and {} that extends it can't be pressed.",
            mention(first_switch)
        ),
    }))
}

fn with_extended(terrain: &Terrain, bridges: &[&Bridge]) -> FlatBoard {
    let mut opened = terrain.clone();
    opened.paint(
        bridges.iter().flat_map(|bridge| bridge.cells.iter().copied()),
        Tile::ExtendedBridge,
    );
    FlatBoard::new(&opened)
}

fn of_maze(maze: &Maze, control: &Control) -> Result<String, Stopped> {
    let survey = MazeSurvey::of(maze, control)?;
    let sums = BTreeSet::from_iter(
        survey.pieces_before(maze, maze.target_cell()).map(|piece| maze.sum(piece)),
    );
    if sums.is_empty() {
        return Ok("No path gets to the last cell.".into());
    }
    Ok(format!(
        "No sum that can be made at the last cell is divisible by T, {}. Paths there add up to {}.",
        maze.target,
        joined(sums, " or ")
    ))
}

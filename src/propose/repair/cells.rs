//! Repairs that repaint cells: one if any will do, and otherwise several.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::{Proposal, maze_route, paving, renumber};
use crate::grid::Cell;
use crate::insight::{Detours, Survey, footprints, within_reach};
use crate::pack::Level;
use crate::propose::fit::numbers_along;
use crate::puzzle::bloxorz::{Terrain, Tile};
use crate::puzzle::{Board, Edit, Paint};
use crate::solve::wired::{FlatBoard, Flood};
use crate::solve::{Answer, Control, Solver, Stopped};

const HANDFUL: usize = 5;
const FLOOR: Paint = Paint::Tile(Tile::Floor);

/// A handful of different fixes for an unsolvable level, fewest edits first. The solver confirms each.
/// `show` is given the list whenever it has grown.
pub fn repairs(
    level: &Level,
    control: &Control,
    mut show: impl FnMut(&[Proposal]),
) -> Result<Vec<Proposal>, Stopped> {
    let board = &*level.board;
    let mut found = Vec::<Proposal>::new();
    let candidates: Box<dyn Iterator<Item = Edit>> = match board {
        Board::Bloxorz(terrain) => {
            Box::new(floors(board, terrain, control)?.map(|cell| (cell, FLOOR)))
        }
        Board::Maze(maze) => Box::new(renumber::candidates(maze, control)),
    };
    for edit in candidates {
        if found.iter().all(|repair| repair.edits[0].0 != edit.0)
            && let Some(repair) = Proposal::of_edits(level, &[edit], control)
        {
            found.push(repair);
            show(&found);
        }
        if found.len() == HANDFUL || control.check().is_err() {
            break;
        }
    }
    control.check()?;
    if found.is_empty() {
        found = several_cells(level, control, show)?;
    }
    Ok(found)
}

/// The cells that may mend the level as floor. Under judge rules they are those that do: one for each
/// length of solution, longest first, and then the rest.
fn floors<'a>(
    board: &Board,
    terrain: &'a Terrain,
    control: &'a Control,
) -> Result<Box<dyn Iterator<Item = Cell> + 'a>, Stopped> {
    let reach = within_reach(terrain, control).ok_or(Stopped)?;
    let cells: Vec<_> =
        reach.entries().filter(|&(_, is_near)| is_near).map(|(cell, _)| cell).collect();
    let Some(survey) = Survey::of(board, control)? else {
        return Ok(Box::new(letting_the_flood_through(terrain, cells, control)));
    };
    let mut detours = Detours::new(survey);
    let mut fixes = Vec::new();
    for cell in cells {
        control.check()?;
        if let Answer::Moves(moves) = detours.answer_with(cell, Tile::Floor) {
            fixes.push((Reverse(moves), cell));
        }
    }
    fixes.sort_unstable();
    let (mut ordered, mut rest) = (Vec::new(), Vec::new());
    for same_length in fixes.chunk_by(|a, b| a.0 == b.0) {
        ordered.push(same_length[0].1);
        rest.extend(same_length[1..].iter().map(|fix| fix.1));
    }
    ordered.extend(rest);
    Ok(Box::new(ordered.into_iter()))
}

/// More floor never hinders the flood. So if it fails with a whole batch of cells paved, none of them will do alone.
fn letting_the_flood_through(
    terrain: &Terrain,
    cells: Vec<Cell>,
    control: &Control,
) -> impl Iterator<Item = Cell> {
    let mut batches = vec![cells];
    std::iter::from_fn(move || {
        let start = terrain.survey().ok()?.start;
        while let Some(mut batch) = batches.pop() {
            let _tables = control.claim_for(0, FlatBoard::bytes(terrain.tiles.area())).ok()?;
            let mut paved = terrain.clone();
            paved.paint(batch.iter().copied(), Tile::Floor);
            let layout = FlatBoard::new(&paved);
            if Flood::new(&layout, layout.position(start)).spread_to_goal() {
                if batch.len() <= 1 {
                    return batch.pop();
                }
                batches.push(batch.split_off(batch.len() / 2));
                batches.push(batch);
            }
        }
        None
    })
}

/// Each attempt is steered away from the cells of those before it.
fn several_cells(
    level: &Level,
    control: &Control,
    mut show: impl FnMut(&[Proposal]),
) -> Result<Vec<Proposal>, Stopped> {
    const ATTEMPTS: usize = 3;
    let (mut found, mut shunned) = (Vec::new(), FxHashSet::default());
    for _ in 0..ATTEMPTS {
        let fix = match along_a_route(level, &shunned, control) {
            Ok(Some(fix)) => shrunk(level, fix, control),
            Err(stopped) if found.is_empty() => return Err(stopped),
            Ok(None) | Err(Stopped) => break,
        };
        // With no new cell to shun, the next attempt would be this one again.
        if found.contains(&fix) {
            break;
        }
        shunned.extend(fix.cells());
        found.push(fix);
        found.sort_by_key(|fix| fix.edits.len());
        show(&found);
    }
    control.check()?;
    Ok(found)
}

/// Chooses a route that needs few changes, and makes it legal.
fn along_a_route(
    level: &Level,
    shunned: &FxHashSet<Cell>,
    control: &Control,
) -> Result<Option<Proposal>, Stopped> {
    let confirm = |edits: Option<Vec<Edit>>| Proposal::of_edits(level, &edits?, control);
    let terrain = match &*level.board {
        Board::Bloxorz(terrain) => terrain,
        Board::Maze(maze) => {
            let route = maze_route::least_illegal(maze, shunned, control)?;
            return Ok(confirm(route.and_then(|route| numbers_along(maze, &route, control))));
        }
    };
    // The flood takes bridges for granted, so the second try is a way that needs none of them.
    let mut unbridged = terrain.clone();
    unbridged.paint(terrain.find(Tile::ExtendedBridge), Tile::RetractedBridge);
    unbridged.wiring.switches.clear();
    for ground in [terrain, &unbridged] {
        let cells = paving::paving(ground, shunned, control)?;
        if let Some(fix) =
            confirm(cells.map(|cells| cells.into_iter().map(|cell| (cell, FLOOR)).collect()))
        {
            return Ok(Some(fix));
        }
    }
    // If any floor will do, all of it will.
    let mut paved = terrain.clone();
    paved.paint_under(terrain.tiles.area(), Tile::Floor);
    let verdict = Solver::default().solve(&Board::Bloxorz(paved), control);
    let Some(route) = verdict.solution() else { return Ok(None) };
    let lacking =
        footprints(terrain, route).into_keys().filter(|&cell| terrain.tile(cell).is_ground());
    Ok(confirm(Some(lacking.map(|cell| (cell, FLOOR)).collect())))
}

/// Drops the edits that the fix works without. That takes a search each, so a long list stays as it is.
fn shrunk(level: &Level, mut fix: Proposal, control: &Control) -> Proposal {
    const MOST_EDITS: usize = 64;
    if fix.edits.len() <= MOST_EDITS {
        for index in (0..fix.edits.len()).rev() {
            let mut fewer = fix.edits.clone();
            fewer.remove(index);
            fix = Proposal::of_edits(level, &fewer, control).unwrap_or(fix);
        }
    }
    fix
}

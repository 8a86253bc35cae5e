//! Repairs that repaint cells: one if any will do, and otherwise several.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Repair, cheapest, ones, paving, renumber};
use crate::grid::Cell;
use crate::insight::fit::numbers_along;
use crate::insight::survey::Survey;
use crate::insight::what_if::{Detours, within_reach};
use crate::puzzle::bloxorz::{Terrain, Tile};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Edit, Paint};
use crate::solve::wired::{FlatBoard, Flood};
use crate::solve::{Answer, Control, Solver, Stopped};

const HANDFUL: usize = 5;
const FLOOR: Paint = Paint::Tile(Tile::Floor);

/// A handful of different fixes for an unsolvable level, fewest edits first. The solver confirms each.
/// `show` is given the list whenever it has grown.
pub fn repairs(
    board: &Board,
    control: &Control,
    mut show: impl FnMut(&[Repair]),
) -> Result<Vec<Repair>, Stopped> {
    let mut checker = Checker { board, solver: Solver::default(), control };
    let mut found = Vec::<Repair>::new();
    let candidates: Box<dyn Iterator<Item = Edit>> = match board {
        Board::Bloxorz(terrain) => {
            Box::new(floors(board, terrain, control)?.map(|cell| (cell, FLOOR)))
        }
        Board::Maze(maze) => Box::new(renumber::candidates(maze, control)),
    };
    for edit in candidates {
        if found.iter().all(|repair| repair.edits[0].0 != edit.0)
            && let Some(repair) = checker.confirm(vec![edit])?
        {
            found.push(repair);
            show(&found);
        }
        if found.len() == HANDFUL {
            break;
        }
    }
    control.check()?;
    if found.is_empty() {
        found = checker.several_cells(show)?;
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

struct Checker<'a> {
    board: &'a Board,
    solver: Solver,
    control: &'a Control,
}

impl Checker<'_> {
    fn confirm(&mut self, edits: Vec<Edit>) -> Result<Option<Repair>, Stopped> {
        let repair = Repair::of(edits).confirmed(self.board, &mut self.solver, self.control);
        self.control.check()?;
        Ok(repair)
    }

    /// Each attempt is steered away from the cells of those before it.
    fn several_cells(&mut self, mut show: impl FnMut(&[Repair])) -> Result<Vec<Repair>, Stopped> {
        const ATTEMPTS: usize = 3;
        let (mut found, mut shunned) = (Vec::new(), FxHashSet::default());
        for _ in 0..ATTEMPTS {
            let repair = match self.first_proposal_that_works(&shunned) {
                Ok(Some(repair)) => self.shrink(repair)?,
                Err(stopped) if found.is_empty() => return Err(stopped),
                Ok(None) | Err(Stopped) => break,
            };
            // With no new cell to shun, the next attempt would be this one again.
            if found.contains(&repair) {
                break;
            }
            shunned.extend(repair.edits.iter().map(|edit| edit.0));
            found.push(repair);
            found.sort_by_key(|repair| repair.edits.len());
            show(&found);
        }
        self.control.check()?;
        Ok(found)
    }

    fn first_proposal_that_works(
        &mut self,
        shunned: &FxHashSet<Cell>,
    ) -> Result<Option<Repair>, Stopped> {
        let control = self.control;
        match self.board {
            Board::Bloxorz(terrain) => {
                let Ok(landmarks) = terrain.survey() else { return Ok(None) };
                let quick = paving::paving(terrain, landmarks.start, shunned, control)?;
                let repair = self.confirm_painting(quick, FLOOR)?;
                if repair.is_some() || !landmarks.has_mechanisms {
                    return Ok(repair);
                }
                // The flood takes bridges for granted, so try a way that needs none of them.
                let mut unbridged = terrain.clone();
                unbridged.paint(terrain.find(Tile::ExtendedBridge), Tile::RetractedBridge);
                unbridged.wiring.switches.clear();
                let around = paving::paving(&unbridged, landmarks.start, shunned, control)?;
                match self.confirm_painting(around, FLOOR)? {
                    None => {
                        self.confirm_painting(cheapest::paving(terrain, shunned, control)?, FLOOR)
                    }
                    repair => Ok(repair),
                }
            }
            Board::Maze(maze) => {
                let cheapest = ones::renumbering(maze, shunned, control).unwrap_or(None);
                let mut with_ones = self.confirm_painting(cheapest, Paint::Number(1))?;
                if with_ones.is_none() {
                    // With no locks in its way, a path of ones along the edge always works.
                    let edge =
                        maze.cells().filter(|cell| cell.row == 0 || cell.col >= maze.side() - 1);
                    let unlocked = edge.filter(|cell| !maze.locked.contains(cell));
                    with_ones =
                        self.confirm_painting(Some(unlocked.collect()), Paint::Number(1))?;
                }
                let Some(with_ones) = with_ones else { return Ok(None) };
                Ok(self.varied(maze, &with_ones)?.or(Some(with_ones)))
            }
        }
    }

    /// Other numbers for the route that `with_ones` opens.
    fn varied(&mut self, maze: &Maze, with_ones: &Repair) -> Result<Option<Repair>, Stopped> {
        let mut opened = self.board.clone();
        with_ones.apply(&mut opened);
        let verdict = self.solver.solve(&opened, self.control);
        match verdict.solution().and_then(|route| numbers_along(maze, route, self.control)) {
            Some(edits) => self.confirm(edits),
            None => Ok(None),
        }
    }

    fn confirm_painting(
        &mut self,
        cells: Option<BTreeSet<Cell>>,
        paint: Paint,
    ) -> Result<Option<Repair>, Stopped> {
        let Some(cells) = cells else { return Ok(None) };
        let changed = cells.into_iter().filter(|&cell| self.board.paint_at(cell) != Some(paint));
        self.confirm(changed.map(|cell| (cell, paint)).collect())
    }

    /// Drops the edits that the fix works without. That takes a search each, so a long list stays as it is.
    fn shrink(&mut self, mut repair: Repair) -> Result<Repair, Stopped> {
        const MOST_EDITS: usize = 64;
        if repair.edits.len() <= MOST_EDITS {
            for index in (0..repair.edits.len()).rev() {
                let mut fewer = repair.edits.clone();
                fewer.remove(index);
                repair = self.confirm(fewer)?.unwrap_or(repair);
            }
        }
        Ok(repair)
    }
}

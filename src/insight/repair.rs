//! Small changes that make an unsolvable level solvable.

use super::{Reach, Trial, relaxed, renumber, what_if_grid};
use crate::grid::Cell;
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::{Board, Paint};
use crate::solve::{Answer, Control, Solver, Stopped};
use crate::words::{counted, joined};

const HANDFUL: usize = 5;

pub type Edit = (Cell, Paint);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    pub edits: Vec<Edit>,
    /// The length of the solution that it gives.
    pub moves: u32,
}

impl Repair {
    pub fn apply(&self, board: &mut Board) {
        apply(&self.edits, board);
    }

    /// "Floor at (1, 4)", or "3 at T".
    pub fn describe(&self, board: &Board) -> String {
        const MOST_LISTED: usize = 3;
        match board.maze() {
            _ if self.edits.len() > MOST_LISTED => format!("Change {}", counted(self.edits.len(), "cell")),
            Some(maze) => joined(self.edits.iter().map(|&(at, to)| format!("{to} at {}", maze.cell_name(at))), ", "),
            None => format!("Floor at {}", joined(self.edits.iter().map(|edit| edit.0), ", ")),
        }
    }
}

fn apply(edits: &[Edit], board: &mut Board) {
    edits.iter().for_each(|&(cell, paint)| board.paint([cell], paint));
}

/// A handful of different fixes for an unsolvable level, fewest edits first. The solver confirms each.
pub fn repairs(board: &Board, reach: Option<&Reach>, control: &Control) -> Result<Vec<Repair>, Stopped> {
    let mut checker = Checker { board, solver: Solver::default(), control };
    let mut found = Vec::<Repair>::new();
    let candidates: Box<dyn Iterator<Item = Edit>> = match board {
        Board::Bloxorz(_) => Box::new(floors(board, control)?.into_iter()),
        Board::Maze(maze) => Box::new(renumber::candidates(maze, reach)),
    };
    for edit in candidates {
        if found.iter().all(|repair| repair.edits[0].0 != edit.0) {
            found.extend(checker.confirm(vec![edit])?);
        }
        if found.len() == HANDFUL {
            break;
        }
    }
    if found.is_empty() {
        found = checker.several_cells()?;
    }
    Ok(found)
}

/// The cells that mend the level as floor: one for each length of solution, longest first, and then the rest.
fn floors(board: &Board, control: &Control) -> Result<Vec<Edit>, Stopped> {
    let floor = Paint::Tile(Tile::Floor);
    let map = what_if_grid(board, Trial::Paint(floor), control)?;
    let mut fixes: Vec<_> = map.entries().filter_map(|(cell, answer)| Some((answer?.moves()?, cell))).collect();
    fixes.sort_by_key(|&(moves, cell)| (std::cmp::Reverse(moves), cell));
    let lengths = || fixes.chunk_by(|a, b| a.0 == b.0);
    let ordered = lengths().map(|same| &same[0]).chain(lengths().flat_map(|same| &same[1..]));
    Ok(ordered.map(|&(_, cell)| (cell, floor)).collect())
}

struct Checker<'a> {
    board: &'a Board,
    solver: Solver,
    control: &'a Control,
}

impl Checker<'_> {
    fn confirm(&mut self, edits: Vec<Edit>) -> Result<Option<Repair>, Stopped> {
        let mut board = self.board.clone();
        apply(&edits, &mut board);
        let answer = self.solver.answer(&board, self.control);
        self.control.check()?;
        Ok(if let Answer::Moves(moves) = answer { Some(Repair { edits, moves }) } else { None })
    }

    /// Each attempt is steered away from the cells of those before it.
    fn several_cells(&mut self) -> Result<Vec<Repair>, Stopped> {
        const ATTEMPTS: usize = 3;
        let (mut found, mut shunned) = (Vec::new(), Default::default());
        for _ in 0..ATTEMPTS {
            for edits in relaxed::proposals(self.board, &shunned, self.control)? {
                let Some(repair) = self.confirm(edits)? else { continue };
                let repair = self.shrink(repair)?;
                shunned.extend(repair.edits.iter().map(|edit| edit.0));
                if !found.contains(&repair) {
                    found.push(repair);
                }
                break;
            }
        }
        found.sort_by_key(|repair| repair.edits.len());
        Ok(found)
    }

    /// Drops the edits that the fix works without. That takes a search each, so a long list stays as it is.
    fn shrink(&mut self, mut repair: Repair) -> Result<Repair, Stopped> {
        const MOST_EDITS: usize = 64;
        let count = repair.edits.len();
        for index in (0..count).rev().filter(|_| count <= MOST_EDITS) {
            let mut fewer = repair.edits.clone();
            fewer.remove(index);
            repair = self.confirm(fewer)?.unwrap_or(repair);
        }
        Ok(repair)
    }
}

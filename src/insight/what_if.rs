//! What painting each cell, alone, would do to the answer.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::detours::{Detours, Survey};
use super::{Reach, cells_used_by};
use crate::grid::{Area, Cell, Grid};
use crate::puzzle::bloxorz::{Block, Pose, Tile};
use crate::puzzle::{Board, Paint};
use crate::solve::{Answer, Control, Solver, Stopped};

/// The change that is tried on every cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    /// Plain ground, or a maze's number.
    Paint(Paint),
    /// Moving the start or the goal there.
    Place(Tile, Pose),
}

impl std::fmt::Display for Trial {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Paint(Paint::Tile(tile @ (Tile::Hole | Tile::Fragile))) => write!(f, "a {}", tile.name()),
            Self::Paint(paint) => paint.fmt(f),
            Self::Place(tile, _) => write!(f, "the {}", tile.name()),
        }
    }
}

impl Trial {
    pub fn suits(self, board: &Board) -> bool {
        board.maze().is_some() == matches!(self, Self::Paint(Paint::Number(_))) && board.flaw().is_none()
    }

    /// Only plain ground is tried, and a cube's target is never made a hole.
    fn applies(self, board: &Board, cell: Cell) -> bool {
        let is_ground = |cell: Cell| matches!(board.paint_at(cell), Some(Paint::Tile(tile)) if tile.is_ground());
        match (self, board.terrain()) {
            (_, None) => true,
            (Self::Place(_, pose), _) => Block::new(cell, pose).0.into_iter().all(is_ground),
            (Self::Paint(paint), Some(terrain)) => {
                let is_target = || terrain.wiring.splits.iter().any(|split| split.to.contains(&cell));
                is_ground(cell) && !(paint == Paint::Tile(Tile::Hole) && is_target())
            }
        }
    }

    pub(super) fn made(self, board: &Board, cell: Cell) -> Board {
        let mut board = board.clone();
        match (self, &mut board) {
            (Self::Place(tile, pose), Board::Bloxorz(terrain)) => terrain.place(tile, Block::new(cell, pose)),
            (Self::Paint(paint), board) => board.paint([cell], paint),
            _ => {}
        }
        board
    }
}

/// The whole map. A cell that the trial doesn't apply to has `None`.
pub fn what_if_grid(board: &Board, trial: Trial, control: &Control) -> Result<Grid<Option<Answer>>, Stopped> {
    let mut map = Grid::filled(board.area().rows, board.area().cols, None);
    what_if(board, trial, control, || Cell::ORIGIN, |corner, patch| map.stamp(&patch, corner))?;
    Ok(map)
}

/// Works out the map a patch at a time, nearest `focus` first, and gives each to `emit` with its corner.
pub fn what_if(
    board: &Board,
    trial: Trial,
    control: &Control,
    focus: impl Fn() -> Cell,
    mut emit: impl FnMut(Cell, Grid<Option<Answer>>),
) -> Result<(), Stopped> {
    let mut method = Method::choose(board, trial, control)?;
    let side = if matches!(method, Method::Detours(..)) { 32 } else { 4 };
    let area = board.area();
    let corners = Area::sized((area.rows + side - 1) / side, (area.cols + side - 1) / side).cells();
    let mut pending: Vec<_> = corners.collect();
    let mut sorted_for = None;
    loop {
        let center = area.nearest(focus());
        let center = Cell::new(center.row / side, center.col / side);
        if sorted_for.replace(center) != Some(center) {
            pending.sort_by_key(|&at| Reverse((at.row - center.row).pow(2) + (at.col - center.col).pow(2)));
        }
        let Some(corner) = pending.pop().map(|at| Cell::new(at.row * side, at.col * side)) else { return Ok(()) };
        let Some(patch) = Area::sized(side, side).shifted(corner).intersection(area) else { continue };
        let answers = match &mut method {
            Method::Detours(detours, tile) => {
                patch.cells().map(|cell| trial.applies(board, cell).then(|| detours.answer_with(cell, *tile))).collect()
            }
            Method::Resolve(known) => {
                let cells = patch.cells().collect::<Vec<_>>().into_par_iter();
                let answer = |solver: &mut Solver, cell| {
                    let solve = || solver.answer(&trial.made(board, cell), control);
                    trial.applies(board, cell).then(|| known.unchanged(board, trial, cell).unwrap_or_else(solve))
                };
                cells.map_init(Solver::default, answer).collect()
            }
        };
        control.check()?;
        emit(corner, Grid::from_values(patch.cols, answers));
    }
}

enum Method {
    Detours(Box<Detours>, Tile),
    /// Solves again for each cell, unless it is known not to matter.
    Resolve(Known),
}

impl Method {
    fn choose(board: &Board, trial: Trial, control: &Control) -> Result<Self, Stopped> {
        if let Trial::Paint(Paint::Tile(tile)) = trial
            && let Some(survey) = Survey::of(board, control)?
        {
            return Ok(Self::Detours(Box::new(Detours::new(survey)), tile));
        }
        // On a small board, finding the reach costs more than it saves.
        const SMALL: usize = 400;
        let verdict = Solver::default().solve(board, control);
        Ok(Self::Resolve(Known {
            answer: verdict.answer(),
            used: verdict.solution().map(|solution| cells_used_by(board, solution)),
            reach: (board.area().size() > SMALL).then(|| Reach::of(board, control).ok()).flatten(),
        }))
    }
}

struct Known {
    answer: Answer,
    /// The cells of one shortest solution.
    used: Option<Grid<bool>>,
    reach: Option<Reach>,
}

impl Known {
    fn unchanged(&self, board: &Board, trial: Trial, cell: Cell) -> Option<Answer> {
        let (Trial::Paint(paint), Some(old)) = (trial, board.paint_at(cell)) else { return None };
        let only_removes = matches!((paint, old), (Paint::Tile(new), Paint::Tile(old)) if (new as u8) < old as u8);
        let is_spare = self.used.as_ref().map_or(self.answer == Answer::Impossible, |used| !used[cell]);
        let is_far = self.reach.as_ref().is_some_and(|reach| !reach.is_near_reached(cell));
        (paint == old || only_removes && is_spare || is_far).then_some(self.answer)
    }
}

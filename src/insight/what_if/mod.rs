//! What painting each cell, alone, would do to the answer.

mod detours;
mod maze_detours;

use std::cmp::Reverse;

use rayon::prelude::*;

pub use detours::Detours;
use maze_detours::MazeDetours;

use super::survey::Survey;
use super::{Footprints, footprints};
use crate::grid::{Area, Cell, Grid};
use crate::puzzle::bloxorz::{Block, Holes, Pose, Terrain, Tile};
use crate::puzzle::{Board, Paint};
use crate::solve::wired::{FlatBoard, Flood, TrackingHint};
use crate::solve::{Answer, Control, Solver, Stopped, solve_with_hint};

/// The change that is tried on every cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    /// Plain ground, or a maze's number.
    Paint(Paint),
    /// Moving the start or the goal there.
    Place(Tile, Pose),
    /// Moving this switch or split tile there, with its wires.
    Carry(Cell, Tile),
}

impl std::fmt::Display for Trial {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Paint(Paint::Tile(tile @ (Tile::Hole | Tile::Fragile))) => {
                write!(f, "a {}", tile.name())
            }
            Self::Paint(paint) => paint.fmt(f),
            Self::Place(tile, _) => write!(f, "the {}", tile.name()),
            Self::Carry(_, tile) => write!(f, "the {} moved", tile.name()),
        }
    }
}

impl Trial {
    pub fn is_for(self, board: &Board) -> bool {
        board.is_maze() == matches!(self, Self::Paint(Paint::Number(_))) && board.flaw().is_none()
    }

    /// Only plain ground is tried, and a cube's target is never made a hole.
    fn applies(self, board: &Board, cell: Cell) -> bool {
        let is_ground = |cell: Cell| matches!(board.paint_at(cell), Some(Paint::Tile(tile)) if tile.is_ground());
        match (self, board.terrain()) {
            (_, None) => true,
            (Self::Place(_, pose), _) => Block::new(cell, pose).0.into_iter().all(is_ground),
            (Self::Carry(..), _) => is_ground(cell),
            (Self::Paint(paint), Some(terrain)) => {
                is_ground(cell) && !(paint == Paint::Tile(Tile::Hole) && terrain.is_target(cell))
            }
        }
    }

    pub fn made(self, board: &Board, cell: Cell) -> Board {
        let mut board = board.clone();
        match (self, &mut board) {
            (Self::Place(tile, pose), Board::Bloxorz(terrain)) => {
                terrain.place(tile, Block::new(cell, pose))
            }
            (Self::Carry(from, _), Board::Bloxorz(terrain)) => {
                terrain.relocate(&Area::from(from).into(), &[], cell, Holes::Transparent)
            }
            (Self::Paint(paint), board) => board.paint([cell], paint),
            _ => {}
        }
        board
    }
}

/// The whole map. A cell that the trial doesn't apply to has `None`.
pub fn what_if_grid(
    board: &Board,
    trial: Trial,
    control: &Control,
) -> Result<Grid<Option<Answer>>, Stopped> {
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
    let side = if matches!(method, Method::Resolve(_)) { 8 } else { 32 };
    let area = board.area();
    let mut pending: Vec<_> =
        Area::sized((area.rows + side - 1) / side, (area.cols + side - 1) / side).cells().collect();
    let (patches, mut sorted_for) = (pending.len(), None);
    loop {
        let center = area.nearest(focus());
        let center = Cell::new(center.row / side, center.col / side);
        if sorted_for != Some(center) {
            sorted_for = Some(center);
            pending.sort_by_key(|&at| {
                Reverse((at.row - center.row).pow(2) + (at.col - center.col).pow(2))
            });
        }
        control.report_task(Some(("the what-if map", 1.0 - pending.len() as f32 / patches as f32)));
        let Some(corner) = pending.pop().map(|at| Cell::new(at.row * side, at.col * side)) else {
            break;
        };
        let Some(patch) = Area::sized(side, side).shifted(corner).intersection(area) else {
            continue;
        };
        let answers = method.answers(board, trial, patch, control);
        control.check()?;
        emit(corner, answers);
    }
    control.report_task(None);
    Ok(())
}

enum Method<'a> {
    Detours(Box<Detours<'a>>, Tile),
    MazeDetours(Box<MazeDetours<'a>>, u32),
    /// Solves again for each cell, unless it is known not to matter.
    Resolve(Known),
}

impl<'a> Method<'a> {
    fn choose(board: &Board, trial: Trial, control: &'a Control) -> Result<Self, Stopped> {
        if let Trial::Paint(Paint::Tile(tile)) = trial
            && let Some(survey) = Survey::of(board, control)?
        {
            return Ok(Self::Detours(Box::new(Detours::new(survey)), tile));
        }
        if let (Trial::Paint(Paint::Number(number)), Some(maze)) = (trial, board.maze())
            && let Ok(detours) = MazeDetours::new(maze, control)
        {
            return Ok(Self::MazeDetours(Box::new(detours), number));
        }
        let (verdict, hint) = solve_with_hint(board, control);
        Ok(Self::Resolve(Known {
            answer: verdict.answer(),
            loads: board
                .terrain()
                .zip(verdict.solution())
                .map(|(terrain, solution)| footprints(terrain, solution)),
            within_reach: board.terrain().and_then(|terrain| within_reach(terrain, control)),
            hint,
        }))
    }

    fn answers(
        &mut self,
        board: &Board,
        trial: Trial,
        patch: Area,
        control: &Control,
    ) -> Grid<Option<Answer>> {
        let mut answers = Grid::filled(patch.rows, patch.cols, None);
        let mut unsettled = Vec::new();
        for cell in patch.cells().filter(|&cell| trial.applies(board, cell)) {
            let answer = match self {
                Self::Detours(detours, tile) => Some(detours.answer_with(cell, *tile)),
                Self::MazeDetours(detours, number) => Some(detours.answer_with(cell, *number)),
                Self::Resolve(known) => {
                    known.is_unchanged(board, trial, cell).then_some(known.answer)
                }
            };
            answers[cell - patch.corner()] = answer;
            if answer.is_none() {
                unsettled.push(cell);
            }
        }
        let Self::Resolve(known) = self else { return answers };
        let new_solver = || Solver::hinted(known.hint.clone());
        let solve =
            |solver: &mut Solver, &cell: &Cell| match control.claim_for(0, board.cell_bytes()) {
                Ok(_copy) => solver.answer(&trial.made(board, cell), control),
                Err(Stopped) => Answer::Unknown,
            };
        // Large searches take turns anyway, and each thread's allocator would keep the tables of its own.
        let solved: Vec<_> = if control.has_had_a_large_search() {
            let mut solver = new_solver();
            unsettled.iter().map(|cell| solve(&mut solver, cell)).collect()
        } else {
            unsettled.par_iter().with_max_len(1).map_init(new_solver, solve).collect()
        };
        for (cell, answer) in unsettled.into_iter().zip(solved) {
            answers[cell - patch.corner()] = Some(answer);
        }
        answers
    }
}

/// The holes and fragile tiles that could make a difference as floor, since some move could come down on them.
pub fn within_reach(terrain: &Terrain, control: &Control) -> Option<Grid<bool>> {
    let (start, area) = (terrain.survey().ok()?.start, terrain.tiles.area());
    let _tables = control.claim_for(0, FlatBoard::bytes(area)).ok()?;
    let layout = FlatBoard::new(terrain);
    let mut flood = Flood::new(&layout, layout.position(start));
    flood.spread_everywhere();
    let could_gain = |cell| {
        matches!(terrain.tiles[cell], Tile::Hole | Tile::Fragile) && flood.could_land_on(cell)
    };
    Some(Grid::from_fn(area.rows, area.cols, could_gain))
}

struct Known {
    answer: Answer,
    /// What one shortest solution asks of each cell.
    loads: Option<Footprints>,
    within_reach: Option<Grid<bool>>,
    hint: TrackingHint,
}

impl Known {
    fn is_unchanged(&self, board: &Board, trial: Trial, cell: Cell) -> bool {
        match (trial, board.paint_at(cell)) {
            (Trial::Paint(new), Some(old)) if new == old => true,
            (Trial::Paint(Paint::Tile(new)), Some(Paint::Tile(old)))
                if new.carries_less_than(old) =>
            {
                match &self.loads {
                    Some(loads) => loads.get(&cell).is_none_or(|&load| new.carries(load)),
                    None => self.answer == Answer::Impossible,
                }
            }
            (Trial::Paint(Paint::Tile(_)), _) => {
                self.within_reach.as_ref().is_some_and(|reach| !reach[cell])
            }
            _ => false,
        }
    }
}

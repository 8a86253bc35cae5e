//! A board with its own solver, and a memory of what the last mutation painted over.

use crate::grid::{Area, Cell};
use crate::insight::Breach;
use crate::pack::Pin;
use crate::puzzle::{Board, Edit, Paint};
use crate::solve::{Control, Solver, Stopped, Verdict};

pub struct Workpiece {
    pub board: Board,
    locked: Option<Area>,
    /// Nothing outside this is painted.
    pub only: Option<Area>,
    solver: Solver,
    old: Vec<Edit>,
}

impl Clone for Workpiece {
    fn clone(&self) -> Self {
        Self { only: self.only, ..Self::new(self.board.clone(), self.locked) }
    }
}

impl Workpiece {
    pub fn new(board: Board, locked: Option<Area>) -> Self {
        Self { board, locked, only: None, solver: Solver::default(), old: Vec::new() }
    }

    pub fn begin(&mut self) {
        self.old.clear();
    }

    pub fn paint(&mut self, cell: Cell, paint: Paint) {
        if let Some(old) = self.board.paint_at(cell)
            && self.locked.is_none_or(|area| !area.contains(cell))
            && self.only.is_none_or(|area| area.contains(cell))
            && self.board.maze().is_none_or(|maze| !maze.locked.contains(&cell))
        {
            self.old.push((cell, old));
            put(&mut self.board, cell, paint);
        }
    }

    /// The cells that the last mutation painted.
    pub fn painted(&self) -> impl Iterator<Item = Cell> {
        self.old.iter().map(|&(cell, _)| cell)
    }

    pub fn revert(&mut self) {
        for (cell, paint) in self.old.drain(..).rev() {
            put(&mut self.board, cell, paint);
        }
    }

    pub fn breach(
        &mut self,
        pin: Option<&Pin>,
        control: &Control,
    ) -> Result<Option<Breach>, Stopped> {
        Breach::of(&self.board, pin, &mut self.solver, control)
    }

    pub fn solve(&mut self, control: &Control) -> Verdict {
        self.solver.solve(&self.board, control)
    }

    pub fn measure(&mut self, control: &Control) -> Option<u32> {
        self.solver.answer(&self.board, control).moves()
    }
}

/// Only plain ground is ever painted, so there are no wires to see to.
fn put(board: &mut Board, cell: Cell, paint: Paint) {
    match (board, paint) {
        (Board::Bloxorz(terrain), Paint::Tile(tile)) => terrain.tiles[cell] = tile,
        (board, _) => board.paint([cell], paint),
    }
}

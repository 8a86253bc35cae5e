//! A designer's Bloxorz level, of which only the plain ground changes.

use super::anneal::{Draft, Random};
use super::ground::{other_ground, random_cell};
use crate::grid::{Area, Cell};
use crate::puzzle::{Board, Paint};
use crate::solve::{Control, Solver};

/// A board with its own solver, and a memory of what the last mutation painted over.
pub struct Workpiece {
    pub board: Board,
    locked: Option<Area>,
    solver: Solver,
    old: Vec<(Cell, Paint)>,
}

impl Clone for Workpiece {
    fn clone(&self) -> Self {
        Self::new(self.board.clone(), self.locked)
    }
}

impl Workpiece {
    pub fn new(board: Board, locked: Option<Area>) -> Self {
        Self { board, locked, solver: Solver::default(), old: Vec::new() }
    }

    pub fn begin(&mut self) {
        self.old.clear();
    }

    pub fn paint(&mut self, cell: Cell, paint: Paint) {
        if let Some(old) = self.board.paint_at(cell).filter(|_| self.locked.is_none_or(|area| !area.contains(cell))) {
            self.old.push((cell, old));
            self.board.paint([cell], paint);
        }
    }

    pub fn revert(&mut self) {
        for (cell, paint) in self.old.drain(..).rev() {
            self.board.paint([cell], paint);
        }
    }

    pub fn measure(&mut self, control: &Control) -> Option<u32> {
        self.solver.answer(&self.board, control).moves()
    }
}

#[derive(Clone)]
pub struct Remodel(Workpiece);

impl Remodel {
    pub fn new(board: Board, locked: Option<Area>) -> Self {
        Self(Workpiece::new(board, locked))
    }
}

impl Draft for Remodel {
    const HEAT: [f64; 2] = [0.03, 0.005];

    fn cells(&self) -> usize {
        self.0.board.area().size()
    }

    fn mutate(&mut self, rng: &mut Random) {
        self.0.begin();
        for _ in 0..rand::RngExt::random_range(rng, 1..=2) {
            let cell = random_cell(self.0.board.area(), rng);
            if let Some(terrain) = self.0.board.terrain()
                && terrain.tile(cell).is_ground()
                && terrain.wiring.ends().all(|end| end != cell)
            {
                self.0.paint(cell, Paint::Tile(other_ground(terrain.tile(cell), rng)));
            }
        }
    }

    fn revert(&mut self) {
        self.0.revert();
    }

    fn measure(&mut self, _: Option<u32>, control: &Control) -> Option<u32> {
        self.0.measure(control)
    }

    fn board(&self) -> Board {
        self.0.board.clone()
    }
}

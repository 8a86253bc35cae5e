//! A designer's level, of which a few cells of plain ground, or a few numbers, may change.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::anneal::{Mutable, Random};
use super::ground::{neighbour, random_cell};
use super::look::Look;
use super::numbers::renumber;
use super::rating::{Costs, Rating};
use super::workpiece::Workpiece;
use super::{Aim, Brief, Improvement};
use crate::grid::Cell;
use crate::insight::Breach;
use crate::puzzle::bloxorz::{Terrain, Tile};
use crate::puzzle::{Board, Paint};
use crate::solve::Control;

#[derive(Clone)]
pub struct Remodel {
    request: Arc<Improvement>,
    workpiece: Workpiece,
    changed: Vec<Cell>,
    old_changed: Vec<Cell>,
    /// The kinds of ground that the level has.
    ground: Vec<Tile>,
    max_number: u32,
    first_look: Option<Look>,
    first_moves: u32,
}

impl Remodel {
    /// `None` unless the level is proven solvable.
    pub fn new(request: &Improvement, control: &Control) -> Option<Self> {
        let mut workpiece = Workpiece::new(Board::clone(&request.level.board), request.selection);
        if let (Aim::Need(cell), Board::Bloxorz(terrain)) = (request.aim, &mut workpiece.board)
            && !terrain.wiring.needs.contains(&cell)
        {
            terrain.wiring.needs.push(cell);
        }
        let terrain = request.level.board.terrain();
        let mut ground = vec![Tile::Hole, Tile::Floor];
        if terrain.is_some_and(|terrain| terrain.has(Tile::Fragile)) {
            ground.push(Tile::Fragile);
        }
        let largest = request
            .level
            .board
            .maze()
            .and_then(|maze| maze.cells().filter_map(|cell| maze.get(cell)).max());
        Some(Self {
            request: Arc::new(request.clone()),
            first_moves: workpiece.measure(control)?,
            workpiece,
            changed: Vec::new(),
            old_changed: Vec::new(),
            ground,
            // A blank maze has only ones, which leave nothing to choose.
            max_number: largest.unwrap_or(0).max(9),
            first_look: terrain.map(|terrain| Look::of(&terrain.tiles)),
        })
    }

    fn repaint(&mut self, rng: &mut Random) {
        let mut cell = random_cell(self.workpiece.board.area(), rng);
        let tile = self.ground.choose(rng).copied().unwrap_or(Tile::Floor);
        while let Some(terrain) = self.workpiece.board.terrain() {
            if terrain.tile(cell).is_ground() && !terrain.is_target(cell) {
                self.workpiece.paint(cell, Paint::Tile(tile));
            }
            if rng.random() {
                break;
            }
            cell = neighbour(cell, rng);
        }
    }

    fn charge_for_look(&self, terrain: &Terrain, costs: &mut Costs) {
        let (look, first) = (Look::of(&terrain.tiles), self.first_look.unwrap_or_default());
        costs.fine(usize::from(!look.is_as_tidy_as(&first)), 4.0);
        costs.add(look.corners.saturating_sub(first.corners), 0.35);
        costs.add(
            look.stubs.saturating_sub(first.stubs) + look.pinches.saturating_sub(first.pinches),
            2.0,
        );
    }

    /// `None` if the pin doesn't even win.
    fn charge_for_breach(
        &mut self,
        moves: u32,
        costs: &mut Costs,
        control: &Control,
    ) -> Option<()> {
        const A_MOVE_SAVED: f64 = 3.0;
        const A_RIVAL: f64 = 5.0;
        const A_SKIP: f64 = 12.0;
        /// A way round that has grown longer is nearer to being cut.
        const A_MOVE_OF_DETOUR: f64 = 0.5;
        const LONGEST_DETOUR: usize = 10;
        match self.workpiece.breach(self.request.level.pin.as_ref(), control).ok()? {
            None => {}
            Some(Breach::Shortcut { route, intended }) => {
                costs.fine(intended - route.moves(), A_MOVE_SAVED)
            }
            Some(Breach::Rival(_)) => costs.fine(1, A_RIVAL),
            Some(Breach::Skip(_, route)) => {
                let detour = route.moves().saturating_sub(moves as usize).min(LONGEST_DETOUR);
                costs.fine(1, A_SKIP - A_MOVE_OF_DETOUR * detour as f64);
            }
            Some(_) => return None,
        }
        Some(())
    }
}

impl Mutable for Remodel {
    fn temperature(&self, spent: f64, _: u32) -> f64 {
        0.15 + 1.2 * (1.0 - spent)
    }

    fn mutate(&mut self, rng: &mut Random) {
        self.workpiece.begin();
        self.old_changed.clone_from(&self.changed);
        let restores = rng.random_ratio(1, 3) || self.changed.len() >= self.request.most_changes;
        if restores
            && let Some(&cell) = self.changed.choose(rng)
            && let Some(paint) = self.request.level.board.paint_at(cell)
        {
            self.workpiece.paint(cell, paint);
        }
        if !restores || rng.random() {
            match self.workpiece.board {
                Board::Bloxorz(_) => self.repaint(rng),
                Board::Maze(_) => renumber(&mut self.workpiece, self.max_number, rng),
            }
        }
        for cell in self.workpiece.painted() {
            self.changed.retain(|&other| other != cell);
            if self.workpiece.board.paint_at(cell) != self.request.level.board.paint_at(cell) {
                self.changed.push(cell);
            }
        }
    }

    fn revert(&mut self) {
        self.workpiece.revert();
        std::mem::swap(&mut self.changed, &mut self.old_changed);
    }

    fn rate(&mut self, threshold: f64, brief: &Brief, control: &Control) -> Option<Rating> {
        if self.changed.len() > self.request.most_changes {
            return None;
        }
        let (moves, mut costs) = (self.workpiece.measure(control)?, Costs::new(threshold));
        costs.add(self.changed.len(), 0.3);
        if self.request.aim == Aim::Longer {
            costs.add_length(moves, None, 1.0);
            costs.is_fit &= moves > self.first_moves;
        } else if brief.moves.is_some() {
            costs.add_length(moves, brief.moves, 1.5);
        } else {
            costs.add(self.first_moves.abs_diff(moves) as usize, 0.1);
        }
        if let Some(terrain) = self.workpiece.board.terrain() {
            self.charge_for_look(terrain, &mut costs);
        }
        costs.is_within_limit()?;
        self.charge_for_breach(moves, &mut costs, control)?;
        costs.rating(moves)
    }

    fn board(&self) -> Board {
        self.workpiece.board.clone()
    }
}

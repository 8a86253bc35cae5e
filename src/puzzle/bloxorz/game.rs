//! The rules of Bloxorz, with every mechanism.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::bridges::{Circuit, Flipped};
use super::{Block, Landmarks, Pose, Terrain, Tile};
use crate::grid::{Cell, Direction};
use crate::puzzle::{Flaw, Load, Piece, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    block: Block,
    flipped: Flipped,
}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [a, b] = self.block.0;
        hasher.write_u64([a.row, a.col, b.row, b.col].into_iter().fold(0, |bits, part| bits << 16 ^ part as u64));
        self.flipped.hash(hasher);
    }
}

/// A board that has been checked and can be played.
pub struct Game<'a> {
    terrain: &'a Terrain,
    landmarks: Landmarks,
    pub(super) circuit: Circuit,
    targets: FxHashMap<Cell, Piece>,
}

impl<'a> Game<'a> {
    pub fn new(terrain: &'a Terrain) -> Result<Self, Flaw> {
        let landmarks = terrain.survey()?;
        let targets = terrain.wiring.splits.iter().map(|split| (split.at, split.to)).collect();
        Ok(Self { terrain, landmarks, circuit: Circuit::new(terrain), targets })
    }

    pub fn landmarks(&self) -> Landmarks {
        self.landmarks
    }

    #[inline(always)]
    fn tile(&self, cell: Cell, flipped: &Flipped) -> Tile {
        let tile = self.terrain.tile(cell);
        if tile.is_bridge() && self.circuit.is_flipped(cell, flipped) { tile.flipped() } else { tile }
    }

    #[inline(always)]
    fn carries(&self, block: Block, flipped: &Flipped) -> bool {
        let [a, b] = block.0;
        self.tile(a, flipped).carries(block.load()) && self.tile(b, flipped).carries(block.load())
    }

    /// The cubes' cells, if `block` stands on a split tile.
    #[inline(always)]
    fn split(&self, block: Block) -> Option<Piece> {
        let splits = block.load() == Load::Full && self.terrain.tile(block.anchor()) == Tile::Split;
        splits.then(|| self.targets.get(&block.anchor()).copied())?
    }
}

impl Rules for Game<'_> {
    type State = State;

    fn start(&self) -> State {
        State { block: self.landmarks.start, flipped: self.circuit.unflipped() }
    }

    // Left to itself the compiler calls this and its parts, which makes a search a third slower.
    #[inline(always)]
    fn step(&self, state: &State, direction: Direction) -> Option<State> {
        let block = state.block.moved(direction);
        if !self.carries(block, &state.flipped) {
            return None;
        }
        let mut flipped = state.flipped.clone();
        for &cell in block.landing() {
            if self.terrain.tile(cell).is_pressed_by(block.load()) {
                self.circuit.press(cell, &state.flipped, &mut flipped);
            }
        }
        if flipped != state.flipped && !self.carries(block, &flipped) {
            return None;
        }
        Some(State { block: self.split(block).map_or(block, Block), flipped })
    }

    #[inline]
    fn is_won(&self, state: &State) -> bool {
        state.block.0 == [self.landmarks.goal; 2]
    }

    fn piece(&self, state: &State) -> Piece {
        state.block.0
    }

    fn contacts(&self, state: &State, direction: Direction, mut contact: impl FnMut(Cell, Load)) {
        let block = state.block.moved(direction);
        block.landing().iter().for_each(|&cell| contact(cell, block.load()));
        self.split(block).into_iter().flatten().for_each(|target| contact(target, Load::Placed));
    }

    fn placements(&self) -> impl Iterator<Item = State> {
        let flipped = self.circuit.unflipped();
        let blocks = self.terrain.tiles.area().cells().flat_map(|cell| Pose::ALL.map(|pose| Block::new(cell, pose)));
        blocks
            .map(move |block| State { block, flipped: flipped.clone() })
            .filter(|state| self.carries(state.block, &state.flipped) && self.split(state.block).is_none())
    }

    #[inline]
    fn swapped(&self, state: &State) -> Option<State> {
        let [active, waiting] = state.block.0;
        state.block.is_split().then(|| State { block: Block([waiting, active]), flipped: state.flipped.clone() })
    }

    #[inline]
    fn canonical(&self, mut state: State) -> State {
        let [a, b] = state.block.0;
        state.block.0 = [a.min(b), a.max(b)];
        state
    }

    fn flipped_since(&self, state: &State, earlier: &State) -> Option<Vec<Cell>> {
        (state.flipped != earlier.flipped).then(|| self.circuit.flipped_cells(&state.flipped))
    }

    fn state_bytes(&self) -> usize {
        size_of::<State>() + self.circuit.heap_bytes()
    }
}

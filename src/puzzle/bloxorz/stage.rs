//! The rules of Bloxorz, with every mechanism.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::bridges::{Circuit, Flipped};
use super::{Block, Landmarks, Pose, Rulings, Terrain, Tile};
use crate::grid::{Cell, Direction};
use crate::puzzle::{Flaw, Frame, Load, Piece, Replay, Rules, Solution};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    block: Block,
    flipped: Flipped,
}

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [a, b] = self.block.0;
        hasher.write_u64(
            [a.row, a.col, b.row, b.col].into_iter().fold(0, |bits, part| bits << 16 ^ part as u64),
        );
        self.flipped.hash(hasher);
    }
}

/// What one move comes down on.
struct Landing {
    block: Block,
    /// In the order in which their switches act. A waiting cube's isn't one.
    cells: [Cell; 2],
    count: usize,
}

impl Landing {
    #[inline(always)]
    fn cells(&self) -> &[Cell] {
        &self.cells[..self.count]
    }
}

/// A board that has been checked and can be played.
pub struct Stage<'a> {
    terrain: &'a Terrain,
    landmarks: Landmarks,
    rulings: Rulings,
    circuit: Circuit,
    targets: FxHashMap<Cell, Piece>,
}

impl<'a> Stage<'a> {
    pub fn new(terrain: &'a Terrain) -> Result<Self, Flaw> {
        Self::with_rulings(terrain, terrain.rules.into())
    }

    pub fn with_rulings(terrain: &'a Terrain, rulings: Rulings) -> Result<Self, Flaw> {
        Ok(Self::between(terrain.survey()?, terrain, rulings))
    }

    /// For following a route on a board that may have nothing but a start.
    pub fn unfinished(terrain: &'a Terrain) -> Option<Self> {
        const NOWHERE: Cell = Cell::new(i32::MIN, i32::MIN);
        // One pass, since the pen asks many times for each move.
        let (mut starts, mut goal, mut has_mechanisms) = (Vec::new(), None, false);
        for (cell, tile) in terrain.features() {
            match tile {
                Tile::Start => starts.push(cell),
                Tile::Goal => goal = goal.or(Some(cell)),
                _ => has_mechanisms = true,
            }
        }
        let landmarks =
            Landmarks { start: Block::on(&starts)?, goal: goal.unwrap_or(NOWHERE), has_mechanisms };
        Some(Self::between(landmarks, terrain, terrain.rules.into()))
    }

    fn between(landmarks: Landmarks, terrain: &'a Terrain, rulings: Rulings) -> Self {
        let targets = terrain.wiring.splits.iter().map(|split| (split.at, split.to)).collect();
        Self { terrain, landmarks, rulings, circuit: Circuit::new(terrain), targets }
    }

    /// How many sets of bridge cells can change apart from one another.
    pub fn bridge_groups(&self) -> usize {
        self.circuit.groups()
    }

    /// The state with the bridges as they start, and `block` in place of the start.
    pub fn start_with(&self, block: Block) -> State {
        State { block, flipped: self.circuit.unflipped() }
    }

    /// The board with its bridges as they are in `state`.
    pub fn terrain_in(&self, state: &State) -> Terrain {
        let mut terrain = self.terrain.clone();
        for bridge in self.circuit.flipped_cells(&state.flipped) {
            terrain.tiles[bridge] = terrain.tiles[bridge].flipped();
        }
        terrain
    }

    /// The bridges that `moves` would fall through, if the block went on regardless.
    pub fn missing_bridges(&self, from: Block, moves: &Solution) -> Vec<Cell> {
        let mut missing = Vec::new();
        let replay = Replay::run(self, self.start_with(from), moves, true);
        for &(made, step) in &replay.faults {
            let (state, crate::puzzle::Move::Go(direction)) =
                (self.state_in(&replay.frames[made]), step)
            else {
                continue;
            };
            let landing = self.landing(state.block, direction);
            let flipped = self.pressed(&landing, &state.flipped);
            let is_gone =
                |cell: &&Cell, flipped| self.tile(**cell, flipped) == Tile::RetractedBridge;
            missing.extend(landing.cells().iter().filter(|cell| is_gone(cell, &state.flipped)));
            if !self.rulings.outlasts_bridges {
                missing.extend(landing.block.0.iter().filter(|cell| is_gone(cell, &flipped)));
            }
        }
        missing
    }

    #[inline(always)]
    fn landing(&self, from: Block, direction: Direction) -> Landing {
        let block = from.moved(direction);
        let [first, second] = block.0;
        if from.is_split() && (block.is_split() || self.rulings.joins_on_one_cell) {
            Landing { block, cells: [from.anchor().step(direction); 2], count: 1 }
        } else if first.row < second.row {
            Landing { block, cells: [second, first], count: 2 }
        } else {
            Landing { block, cells: [first, second], count: if first == second { 1 } else { 2 } }
        }
    }

    /// The bridges once the switches under a landing have acted.
    #[inline(always)]
    fn pressed(&self, landing: &Landing, before: &Flipped) -> Flipped {
        let mut after = before.clone();
        for &cell in landing.cells() {
            if self.terrain.tile(cell).is_pressed_by(landing.block.load()) {
                let seen =
                    if self.rulings.switches_act_in_turn { after.clone() } else { before.clone() };
                self.circuit.press(cell, &seen, &mut after);
            }
        }
        after
    }

    #[inline(always)]
    fn tile(&self, cell: Cell, flipped: &Flipped) -> Tile {
        let tile = self.terrain.tile(cell);
        if tile.is_bridge() && self.circuit.is_flipped(cell, flipped) {
            tile.flipped()
        } else {
            tile
        }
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

impl Rules for Stage<'_> {
    type State = State;

    fn start(&self) -> State {
        self.start_with(self.landmarks.start)
    }

    fn state_in(&self, frame: &Frame) -> State {
        State { block: Block(frame.piece), flipped: self.circuit.with_flipped(frame.flipped()) }
    }

    // Left to itself the compiler calls this and its parts, which makes a search a third slower.
    #[inline(always)]
    fn step(&self, state: &State, direction: Direction) -> Option<State> {
        let landing = self.landing(state.block, direction);
        let block = landing.block;
        if !landing
            .cells()
            .iter()
            .all(|&cell| self.tile(cell, &state.flipped).carries(block.load()))
        {
            return None;
        }
        let flipped = self.pressed(&landing, &state.flipped);
        if !self.rulings.outlasts_bridges
            && flipped != state.flipped
            && !self.carries(block, &flipped)
        {
            return None;
        }
        Some(State { block: self.split(block).map_or(block, Block), flipped })
    }

    fn forced(&self, state: &State, direction: Direction) -> State {
        let landing = self.landing(state.block, direction);
        let flipped = self.pressed(&landing, &state.flipped);
        State { block: self.split(landing.block).map_or(landing.block, Block), flipped }
    }

    #[inline]
    fn is_won(&self, state: &State) -> bool {
        state.block.0 == [self.landmarks.goal; 2]
    }

    fn piece(&self, state: &State) -> Piece {
        state.block.0
    }

    fn contacts(&self, state: &State, direction: Direction, mut contact: impl FnMut(Cell, Load)) {
        let landing = self.landing(state.block, direction);
        for &cell in landing.cells() {
            contact(cell, landing.block.load());
        }
        for target in self.split(landing.block).into_iter().flatten() {
            contact(target, Load::Placed);
        }
    }

    fn placements(&self) -> impl Iterator<Item = State> {
        let flipped = self.circuit.unflipped();
        let blocks = self
            .terrain
            .tiles
            .area()
            .cells()
            .flat_map(|cell| Pose::ALL.map(|pose| Block::new(cell, pose)));
        blocks.map(move |block| State { block, flipped: flipped.clone() }).filter(|state| {
            self.carries(state.block, &state.flipped) && self.split(state.block).is_none()
        })
    }

    #[inline]
    fn swapped(&self, state: &State) -> Option<State> {
        let [active, waiting] = state.block.0;
        state
            .block
            .is_split()
            .then(|| State { block: Block([waiting, active]), flipped: state.flipped.clone() })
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

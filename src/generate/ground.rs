//! A new judge-rules board. Its goal is wherever the block takes longest to stand, so that a change
//! which cuts the old route still leaves a level.

use rand::RngExt;

use super::anneal::{Draft, Random};
use crate::grid::{Area, Cell, Direction, Grid};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Block, Pose, Tile};
use crate::solve::{Control, Distances, PoseGraph};

#[derive(Clone)]
pub struct Ground {
    graph: PoseGraph,
    distances: Distances,
    ends: Ends,
    old_ends: Ends,
    old_tiles: Vec<(Cell, Tile)>,
}

#[derive(Clone, Copy)]
struct Ends {
    start: Block,
    goal: Cell,
}

pub fn random_cell(area: Area, rng: &mut Random) -> Cell {
    Cell::new(rng.random_range(0..area.rows), rng.random_range(0..area.cols))
}

/// Another kind of ground. The longest levels have few holes, so those are tried least.
pub fn other_ground(tile: Tile, rng: &mut Random) -> Tile {
    let others = match tile {
        Tile::Hole => [Tile::Floor, Tile::Fragile],
        Tile::Fragile => [Tile::Floor, Tile::Hole],
        _ => [Tile::Fragile, Tile::Hole],
    };
    others[usize::from(rng.random_ratio(1, if tile == Tile::Hole { 2 } else { 6 }))]
}

impl Ground {
    pub fn new(rows: i32, cols: i32) -> Self {
        let ends = Ends { start: Block([Cell::ORIGIN; 2]), goal: Cell::ORIGIN };
        let graph = PoseGraph::new(&Grid::filled(rows, cols, Tile::Floor));
        Self { graph, distances: Distances::default(), ends, old_ends: ends, old_tiles: Vec::new() }
    }

    fn set(&mut self, cell: Cell, tile: Tile) {
        self.old_tiles.push((cell, self.graph.tile(cell)));
        self.graph.set(cell, tile);
    }

    fn start_at(&mut self, block: Block) {
        if self.graph.area().contains(block.0[1]) {
            self.ends.start = block;
            block.0.into_iter().for_each(|cell| self.set(cell, Tile::Floor));
        }
    }
}

impl Draft for Ground {
    const HEAT: [f64; 2] = [0.010, 0.003];

    fn cells(&self) -> usize {
        self.graph.area().size()
    }

    fn mutate(&mut self, rng: &mut Random) {
        self.old_tiles.clear();
        self.old_ends = self.ends;
        let area = self.graph.area();
        let mut cell = random_cell(area, rng);
        match rng.random_range(0..64) {
            // Moves can be taken back, so turning the level round loses nothing and lets its other end grow.
            0 => self.start_at(Block([self.ends.goal; 2])),
            1 => self.start_at(Block::new(cell, Pose::ALL[rng.random_range(0..3u32) as usize])),
            _ => loop {
                if area.contains(cell) && !self.ends.start.0.contains(&cell) {
                    self.set(cell, other_ground(self.graph.tile(cell), rng));
                }
                if rng.random_ratio(1, 3) {
                    break;
                }
                cell = area.nearest(cell.step(Direction::ALL[rng.random_range(0..4u32) as usize]));
            },
        }
    }

    fn revert(&mut self) {
        self.old_tiles.drain(..).rev().for_each(|(cell, tile)| self.graph.set(cell, tile));
        self.ends = self.old_ends;
    }

    fn measure(&mut self, wanted: Option<u32>, control: &Control) -> Option<u32> {
        if !control.allows(Pose::ALL.len() * self.cells()) {
            return None;
        }
        let Self { graph, distances, ends, .. } = self;
        distances.measure(graph, graph.state(ends.start), None);
        let fits = |&&state: &&u32| {
            PoseGraph::is_standing(state)
                && wanted.is_none_or(|wanted| distances.to(state) <= wanted)
                && !ends.start.0.contains(&graph.block(state).anchor())
        };
        let goal = *distances.reached().iter().rfind(fits)?;
        ends.goal = graph.block(goal).anchor();
        Some(distances.to(goal))
    }

    fn board(&self) -> Board {
        let Area { rows, cols, .. } = self.graph.area();
        let mut tiles = Grid::from_fn(rows, cols, |cell| self.graph.tile(cell));
        self.ends.start.0.into_iter().for_each(|cell| tiles[cell] = Tile::Start);
        tiles[self.ends.goal] = Tile::Goal;
        Board::Bloxorz(tiles.into())
    }
}

//! A new judge-rules board. Its goal is wherever the block takes longest to stand, so that a change
//! which cuts the old route still leaves a level.

use rand::RngExt;

use super::Brief;
use super::anneal::{Mutable, Random, cooling};
use super::rating::{Rating, by_length};
use crate::grid::{Area, Cell, Direction, Grid};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Block, Pose, Tile};
use crate::solve::{Control, Distances, PoseGraph, PoseState};

#[derive(Clone)]
pub struct Ground {
    tiles: Grid<Tile>,
    /// Made from the tiles when it is needed, since it takes many times their memory.
    tables: Option<(PoseGraph, Distances)>,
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

pub fn neighbour(cell: Cell, rng: &mut Random) -> Cell {
    cell.step(Direction::ALL[rng.random_range(0..4u32) as usize])
}

/// Another kind of ground. The longest levels have few holes, so those are tried least.
fn other_ground(tile: Tile, rng: &mut Random) -> Tile {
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
        Self {
            tiles: Grid::filled(rows, cols, Tile::Floor),
            tables: None,
            ends,
            old_ends: ends,
            old_tiles: Vec::new(),
        }
    }

    fn set(&mut self, cell: Cell, tile: Tile) {
        self.old_tiles.push((cell, self.tiles[cell]));
        self.put(cell, tile);
    }

    #[inline]
    fn put(&mut self, cell: Cell, tile: Tile) {
        self.tiles[cell] = tile;
        if let Some((graph, _)) = &mut self.tables {
            graph.set(cell, tile);
        }
    }

    fn start_at(&mut self, block: Block) {
        if self.tiles.area().contains(block.0[1]) {
            self.ends.start = block;
            for cell in block.0 {
                self.set(cell, Tile::Floor);
            }
        }
    }
}

impl Mutable for Ground {
    fn temperature(&self, spent: f64, longest: u32) -> f64 {
        cooling([0.010, 0.003], spent, longest)
    }

    fn cells(&self) -> usize {
        self.tiles.area().size()
    }

    fn working_bytes(&self) -> usize {
        const BYTES_A_CELL: usize = 37;
        BYTES_A_CELL * self.cells()
    }

    fn rest(&mut self) {
        self.tables = None;
    }

    fn mutate(&mut self, rng: &mut Random) {
        self.old_tiles.clear();
        self.old_ends = self.ends;
        let area = self.tiles.area();
        let mut cell = random_cell(area, rng);
        match rng.random_range(0..64) {
            // Moves can be taken back, so turning the level round loses nothing and lets its other end grow.
            0 => self.start_at(Block([self.ends.goal; 2])),
            1 => self.start_at(Block::new(cell, Pose::ALL[rng.random_range(0..3u32) as usize])),
            _ => loop {
                if area.contains(cell) && !self.ends.start.0.contains(&cell) {
                    self.set(cell, other_ground(self.tiles[cell], rng));
                }
                if rng.random_ratio(1, 3) {
                    break;
                }
                cell = area.nearest(neighbour(cell, rng));
            },
        }
    }

    fn revert(&mut self) {
        while let Some((cell, tile)) = self.old_tiles.pop() {
            self.put(cell, tile);
        }
        self.ends = self.old_ends;
    }

    fn rate(&mut self, threshold: f64, brief: &Brief, control: &Control) -> Option<Rating> {
        if !control.allows(Pose::ALL.len() * self.cells()) {
            return None;
        }
        let Self { tiles, tables, ends, .. } = self;
        let (graph, distances) =
            tables.get_or_insert_with(|| (PoseGraph::new(tiles), Distances::default()));
        distances.measure(graph, graph.state(ends.start), None);
        let fits = |&&state: &&PoseState| {
            state.is_standing()
                && brief.moves.is_none_or(|wanted| distances.to(state) <= wanted)
                && !ends.start.0.contains(&graph.block(state).anchor())
        };
        let goal = *distances.reached().iter().rfind(fits)?;
        ends.goal = graph.block(goal).anchor();
        let moves = distances.to(goal);
        by_length(moves, || self.board(), threshold, brief, control)
    }

    fn board(&self) -> Board {
        let mut tiles = self.tiles.clone();
        for cell in self.ends.start.0 {
            tiles[cell] = Tile::Start;
        }
        tiles[self.ends.goal] = Tile::Goal;
        Board::Bloxorz(tiles.into())
    }
}

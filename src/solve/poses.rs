//! A judge-rules board as a flat graph of the block's poses, for work that needs every distance.

use crate::grid::{Cell, Direction, Grid};
use crate::puzzle::bloxorz::{Block, Pose, Tile};

pub const UNREACHED: u32 = u32::MAX;

/// Holes around the board, so that no move leaves the arrays.
const MARGIN: i32 = 3;

/// A cell's index times four, plus the pose of a block whose top left half is there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PoseState(u32);

impl PoseState {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn is_standing(self) -> bool {
        self.0 % 4 == Pose::Standing as u32
    }
}
#[derive(Clone)]
pub struct PoseGraph {
    tiles: Grid<Tile>,
    legal: Vec<bool>,
    /// What each move adds to a state in each pose, wrapping.
    moves: [[u32; 4]; 4],
}

impl PoseGraph {
    pub fn new(tiles: &Grid<Tile>) -> Self {
        let padded = tiles.framed(tiles.area().expanded(MARGIN), Tile::Hole);
        let mut graph = Self {
            legal: vec![false; 4 * padded.values().len()],
            tiles: padded,
            moves: [[0; 4]; 4],
        };
        for pose in Pose::ALL {
            let block = Block::new(Cell::ORIGIN, pose);
            graph.moves[pose as usize] = Direction::ALL.map(|direction| {
                graph.state(block.moved(direction)).0.wrapping_sub(graph.state(block).0)
            });
        }
        for cell in tiles.area().cells() {
            for pose in Pose::ALL {
                graph.judge(Block::new(cell, pose));
            }
        }
        graph
    }

    /// One more than the highest state.
    pub fn size(&self) -> usize {
        self.legal.len()
    }

    #[inline]
    pub fn state(&self, block: Block) -> PoseState {
        let Cell { row, col } = block.anchor() + Cell::new(MARGIN, MARGIN);
        PoseState(
            4 * (row * self.tiles.cols() + col) as u32
                + block.pose().unwrap_or(Pose::Standing) as u32,
        )
    }

    pub fn block(&self, state: PoseState) -> Block {
        Block::new(
            self.tiles.cell_at(state.index() / 4) - Cell::new(MARGIN, MARGIN),
            Pose::ALL[state.index() % 4],
        )
    }

    #[inline]
    pub fn is_legal(&self, state: PoseState) -> bool {
        self.legal[state.index()]
    }

    /// Where the four moves lead, legal or not. Every move can be taken back.
    #[inline]
    pub fn neighbours(&self, state: PoseState) -> [PoseState; 4] {
        self.moves[state.index() % 4].map(|step| PoseState(state.0.wrapping_add(step)))
    }

    /// The five poses that have a half on `cell`.
    #[inline]
    pub fn covering(&self, cell: Cell) -> [PoseState; 5] {
        Self::blocks_on(cell).map(|block| self.state(block))
    }

    #[inline]
    pub fn tile(&self, cell: Cell) -> Tile {
        self.tiles[cell + Cell::new(MARGIN, MARGIN)]
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        self.tiles[cell + Cell::new(MARGIN, MARGIN)] = tile;
        for block in Self::blocks_on(cell) {
            self.judge(block);
        }
    }

    #[inline]
    fn blocks_on(cell: Cell) -> [Block; 5] {
        let [left, above] = [Direction::Left, Direction::Up].map(|side| cell.step(side));
        let [standing, in_row, in_column] = Pose::ALL.map(|pose| Block::new(cell, pose));
        [
            standing,
            in_row,
            in_column,
            Block::new(left, Pose::InRow),
            Block::new(above, Pose::InColumn),
        ]
    }

    #[inline]
    fn judge(&mut self, block: Block) {
        let state = self.state(block);
        self.legal[state.index()] =
            block.0.iter().all(|&cell| self.tile(cell).carries(block.load()));
    }
}

/// The fewest moves from one state to every other.
#[derive(Clone, Default)]
pub struct Distances {
    moves: Vec<u32>,
    queue: Vec<PoseState>,
    reached: usize,
}

impl Distances {
    /// Play ends at `end`, so nothing is reached through it.
    pub fn measure(&mut self, graph: &PoseGraph, source: PoseState, end: Option<PoseState>) {
        self.moves.resize(graph.size(), UNREACHED);
        self.queue.resize(graph.size(), source);
        for &state in &self.queue[..self.reached] {
            self.moves[state.index()] = UNREACHED;
        }
        let (moves, queue) = (&mut self.moves[..], &mut self.queue[..]);
        moves[source.index()] = 0;
        queue[0] = source;
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let state = queue[head];
            head += 1;
            if Some(state) == end {
                continue;
            }
            let depth = moves[state.index()] + 1;
            for next in graph.neighbours(state) {
                // With no branch, which on a winding board would be guessed wrong about once a state.
                let known = &mut moves[next.index()];
                let is_new = graph.is_legal(next) & (*known == UNREACHED);
                *known = std::hint::select_unpredictable(is_new, depth, *known);
                queue[tail] = next;
                tail += usize::from(is_new);
            }
        }
        self.reached = tail;
    }

    #[inline]
    pub fn to(&self, state: PoseState) -> u32 {
        self.moves[state.index()]
    }

    /// Nearest first.
    pub fn reached(&self) -> &[PoseState] {
        &self.queue[..self.reached]
    }

    pub fn layer(&self, depth: u32) -> &[PoseState] {
        let [first, end] =
            [depth, depth + 1].map(|depth| self.reached().partition_point(|&s| self.to(s) < depth));
        &self.queue[first..end]
    }
}

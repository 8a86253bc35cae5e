//! The fewest moves to every state, as a plain breadth-first search finds them.

use super::MazeSurvey;
use crate::grid::{Cell, Direction, Grid};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Block, Pose};
use crate::solve::{Control, Distances, PoseGraph, Stopped, UNREACHED};
use crate::words::{counted, grouped};

pub struct Spread {
    /// For each pose with its top left half on the cell, or in a maze each direction of the move into it.
    moves: Grid<[u32; 4]>,
    kinds: usize,
    /// How many states are so many moves away.
    pub layers: Vec<usize>,
}

impl Spread {
    /// `None` for a level that can't be played or has mechanisms. The search goes on past the goal.
    pub fn of(board: &Board, control: &Control) -> Result<Option<Self>, Stopped> {
        const BYTES_A_CELL: usize = 56;
        let area = board.area();
        let (moves, kinds) = match board {
            Board::Bloxorz(terrain) => {
                let Some(landmarks) = terrain.survey().ok().filter(|found| !found.has_mechanisms)
                else {
                    return Ok(None);
                };
                let _tables = control.claim_for(3 * area.size(), BYTES_A_CELL * area.size())?;
                let (graph, mut distances) = (PoseGraph::new(&terrain.tiles), Distances::default());
                distances.measure(&graph, graph.state(landmarks.start), None);
                let moves = Grid::from_fn(area.rows, area.cols, |cell| {
                    let [standing, in_row, in_column] =
                        Pose::ALL.map(|pose| distances.to(graph.state(Block::new(cell, pose))));
                    [standing, in_row, in_column, UNREACHED]
                });
                (moves, Pose::ALL.len())
            }
            Board::Maze(maze) => {
                let MazeSurvey { graph, from_start: distances, .. } =
                    &MazeSurvey::of(maze, control)?;
                let entering = |cell| {
                    Direction::ALL
                        .map(|way| distances[graph.state([cell, cell - way.offset()]).index()])
                };
                (Grid::from_fn(area.rows, area.cols, entering), Direction::ALL.len())
            }
        };
        let mut layers = Vec::new();
        for &depth in moves.values().as_flattened().iter().filter(|&&depth| depth != UNREACHED) {
            layers.resize(layers.len().max(depth as usize + 1), 0);
            layers[depth as usize] += 1;
        }
        Ok(Some(Self { moves, kinds, layers }))
    }

    /// In the order of `Pose::ALL`, or in a maze of `Direction::ALL`.
    pub fn at(&self, cell: Cell) -> impl Iterator<Item = Option<u32>> + use<> {
        let moves = self.moves.get(cell).unwrap_or([UNREACHED; 4]);
        moves.into_iter().take(self.kinds).map(|moves| (moves != UNREACHED).then_some(moves))
    }

    pub fn table(&self) -> Grid<Vec<Option<u32>>> {
        Grid::from_fn(self.moves.rows(), self.moves.cols(), |cell| self.at(cell).collect())
    }

    /// "120 states, of which the widest layer has 14".
    pub fn summary(&self) -> String {
        let (states, widest) =
            (self.layers.iter().sum::<usize>(), self.layers.iter().max().unwrap_or(&0));
        format!("{}, of which the widest layer has {}", counted(states, "state"), grouped(widest))
    }
}

//! Every distance from the start and to the goal, in a maze or on a board that follows judge rules.

use crate::grid::Cell;
use crate::puzzle::bloxorz::Block;
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Piece};
use crate::solve::{
    Claim, Control, Distances, MazeGraph, MazeState, PoseGraph, PoseState, Stopped, UNREACHED,
};

/// The graph, two sets of distances, and room for a third.
const BYTES_A_CELL: usize = 84;

pub struct Survey<'a> {
    pub graph: PoseGraph,
    pub from_start: Distances,
    pub to_goal: Distances,
    pub start: PoseState,
    _tables: Claim<'a>,
}

impl<'a> Survey<'a> {
    /// `None` unless the board is playable, follows judge rules, and is within the budget.
    pub fn of(board: &Board, control: &'a Control) -> Result<Option<Self>, Stopped> {
        let Some(terrain) = board.terrain() else { return Ok(None) };
        let Some(landmarks) = terrain.survey().ok().filter(|found| !found.has_mechanisms) else {
            return Ok(None);
        };
        let cells = terrain.tiles.area().size();
        let Ok(tables) = control.claim_for(3 * cells, BYTES_A_CELL * cells) else {
            return control.check().map(|()| None);
        };
        let graph = PoseGraph::new(&terrain.tiles);
        let [start, goal] =
            [landmarks.start, Block([landmarks.goal; 2])].map(|block| graph.state(block));
        let (mut from_start, mut to_goal) = (Distances::default(), Distances::default());
        control.check()?;
        from_start.measure(&graph, start, Some(goal));
        control.check()?;
        to_goal.measure(&graph, goal, None);
        Ok(Some(Self { graph, from_start, to_goal, start, _tables: tables }))
    }
}

pub struct MazeSurvey<'a> {
    pub graph: MazeGraph,
    pub from_start: Vec<u32>,
    /// The states that can be reached, nearest first.
    pub reached: Vec<MazeState>,
    pub to_target: Vec<u32>,
    pub(super) _tables: Claim<'a>,
}

impl<'a> MazeSurvey<'a> {
    pub fn of(maze: &Maze, control: &'a Control) -> Result<Self, Stopped> {
        // There is room for a third set of distances.
        let tables = MazeGraph::claim(maze, 3, control)?;
        let graph = MazeGraph::new(maze);
        let (from_start, reached) = graph.distances_from_start(control)?;
        Ok(Self {
            to_target: graph.distances_to_target(control)?,
            graph,
            from_start,
            reached,
            _tables: tables,
        })
    }

    pub fn is_reached(&self, state: MazeState) -> bool {
        self.from_start[state.index()] != UNREACHED
    }

    /// The state before this one on a shortest way to it.
    pub fn before(&self, state: MazeState) -> MazeState {
        let mut before = state;
        self.graph.each_earlier(state, |earlier| {
            if self.from_start[earlier.index()] == self.from_start[state.index()] - 1 {
                before = earlier;
            }
        });
        before
    }

    pub fn can_win(&self, state: MazeState) -> bool {
        self.to_target[state.index()] != UNREACHED
    }

    /// The states on `cell` and on its neighbours that can be reached.
    pub fn reached_near(&self, cell: Cell) -> impl Iterator<Item = MazeState> {
        self.graph.states_near(self.graph.spot(cell)).filter(|&state| self.is_reached(state))
    }

    /// Those with which a path from S could step to `cell`, if its number allowed.
    pub fn pieces_before(&self, maze: &Maze, cell: Cell) -> impl Iterator<Item = Piece> {
        let pieces = self.reached_near(cell).map(|state| self.graph.piece(state));
        pieces.filter(move |&piece| piece[0] != maze.target_cell() && maze.has_exit(piece, cell))
    }
}

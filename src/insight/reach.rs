//! Where the player can get to, and where it could win from.

use super::state_graph::StateGraph;
use super::survey::Survey;
use crate::grid::Grid;
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Piece, Rules, with_rules};
use crate::solve::{Control, MazeGraph, Stopped, UNREACHED};

pub struct Reach {
    /// The cells that the player can touch.
    pub reached: Grid<bool>,
    /// The cells of positions that can be won from, with the bridges as they start.
    pub winning: Grid<bool>,
}

impl Reach {
    /// An invalid level reaches nothing.
    pub fn of(board: &Board, control: &Control) -> Result<Self, Stopped> {
        if let Some(maze) = board.maze()
            && let Ok(reach) = Self::of_maze(board, maze, control)
        {
            return Ok(reach);
        }
        let Some(survey) = Survey::of(board, control)? else {
            return Self::plainly(board, control);
        };
        let mut reach = Self::empty(board);
        for &state in survey.from_start.reached() {
            mark(&mut reach.reached, survey.graph.block(state).0);
        }
        for &state in survey.to_goal.reached() {
            mark(&mut reach.winning, survey.graph.block(state).0);
        }
        Ok(reach)
    }

    fn of_maze(board: &Board, maze: &Maze, control: &Control) -> Result<Self, Stopped> {
        let _tables = MazeGraph::claim(maze, 2, control)?;
        let graph = MazeGraph::new(maze);
        let (from_start, _) = graph.distances_from_start(control)?;
        let to_target = graph.distances_to_target(control)?;
        let mut reach = Self::empty(board);
        for state in graph.states().filter(|&state| state != graph.winning_state()) {
            if from_start[state.index()] != UNREACHED {
                mark(&mut reach.reached, graph.piece(state));
            }
            if to_target[state.index()] != UNREACHED {
                mark(&mut reach.winning, graph.piece(state));
            }
        }
        Ok(reach)
    }

    pub(super) fn plainly(board: &Board, control: &Control) -> Result<Self, Stopped> {
        with_rules!(board, |rules| Self::explore(rules, board, control))
            .unwrap_or_else(|_| Ok(Self::empty(board)))
    }

    fn explore<R: Rules>(rules: &R, board: &Board, control: &Control) -> Result<Self, Stopped> {
        let mut graph = StateGraph::new(rules, control)?;
        let mut reach = Self::empty(board);
        for state in graph.exploration.states() {
            mark(&mut reach.reached, rules.piece(state));
        }
        for placement in rules.placements() {
            graph.exploration.add(placement, 0)?;
        }
        graph.grow()?;
        let start = rules.start();
        for (state, can_win) in graph.exploration.states().iter().zip(graph.winning()) {
            let piece = rules.piece(state);
            if can_win && rules.flipped_since(state, &start).is_none() {
                // A maze's winning state has come from the last cell whether or not the sum allows it.
                mark(&mut reach.winning, if rules.is_won(state) { [piece[0]; 2] } else { piece });
            }
        }
        control.check()?;
        Ok(reach)
    }

    fn empty(board: &Board) -> Self {
        let nothing = Grid::filled(board.area().rows, board.area().cols, false);
        Self { reached: nothing.clone(), winning: nothing }
    }
}

fn mark(cells: &mut Grid<bool>, piece: Piece) {
    for cell in piece {
        cells.set(cell, true);
    }
}

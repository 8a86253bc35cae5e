//! Where the player can get to, and where it could win from.

use super::MazeSurvey;
use super::state_graph::StateGraph;
use super::survey::Survey;
use crate::grid::Grid;
use crate::puzzle::{Board, Piece, Rules, with_rules};
use crate::solve::{Control, Stopped};

pub struct Reach {
    /// The cells that the player can touch.
    pub reached: Grid<bool>,
    /// The cells of positions that can be won from, with the bridges as they start.
    pub winning: Grid<bool>,
}

impl Reach {
    /// An invalid level reaches nothing.
    pub fn of(board: &Board, control: &Control) -> Result<Self, Stopped> {
        let mut reach = Self::empty(board);
        if let Some(maze) = board.maze()
            && let Ok(survey) = MazeSurvey::of(maze, control)
        {
            let graph = &survey.graph;
            for state in graph.states().filter(|&state| state != graph.winning_state()) {
                if survey.is_reached(state) {
                    mark(&mut reach.reached, graph.piece(state));
                }
                if survey.can_win(state) {
                    mark(&mut reach.winning, graph.piece(state));
                }
            }
        } else if let Some(survey) = Survey::of(board, control)? {
            for (cells, distances) in
                [(&mut reach.reached, &survey.from_start), (&mut reach.winning, &survey.to_goal)]
            {
                for &state in distances.reached() {
                    mark(cells, survey.graph.block(state).0);
                }
            }
        } else {
            return Self::plainly(board, control);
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

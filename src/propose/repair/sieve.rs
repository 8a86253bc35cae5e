//! A quick test of whether one new number could mend an unsolvable maze. It passes every number that does.
//!
//! A new solution must leave the states that could be reached before, by a move that the number takes part in,
//! and come to one that could win before. Only that stretch is searched.

use rustc_hash::FxHashSet;

use crate::grid::Cell;
use crate::puzzle::maze::Maze;
use crate::solve::{Claim, Control, MazeGraph, MazeState, Spot, Stopped, UNREACHED};

pub struct NumberSieve<'a> {
    graph: MazeGraph,
    is_reached: Vec<bool>,
    can_win: Vec<bool>,
    _tables: Claim<'a>,
}

impl<'a> NumberSieve<'a> {
    pub fn new(maze: &Maze, control: &'a Control) -> Result<Self, Stopped> {
        let tables = MazeGraph::claim(maze, 2, control)?;
        let graph = MazeGraph::new(maze);
        let finite =
            |distances: Vec<u32>| distances.iter().map(|&moves| moves != UNREACHED).collect();
        let is_reached = finite(graph.distances_from_start(control)?.0);
        let can_win = finite(graph.distances_to_target(control)?);
        Ok(Self { graph, is_reached, can_win, _tables: tables })
    }

    /// Whether some number there might do. Two moves after leaving the cell for good, a solution could already win.
    pub fn is_worth_trying(&self, cell: Cell) -> bool {
        let graph = &self.graph;
        let spot = graph.spot(cell);
        let leads_to_a_win = |state: MazeState| {
            state == graph.winning_state()
                || graph.number(state.spot()) != 0
                    && graph.leaving(state.spot()).iter().any(|&next| self.can_win[next.index()])
        };
        let is_target = spot == graph.winning_state().spot();
        (is_target || graph.leaving(spot).into_iter().any(leads_to_a_win))
            && self.reached_near(spot).next().is_some()
    }

    pub fn could_mend(&mut self, cell: Cell, number: u32) -> bool {
        let spot = self.graph.spot(cell);
        let old = self.graph.number(spot);
        self.graph.set(spot, number);
        let could_mend = self.crosses_from(spot);
        self.graph.set(spot, old);
        could_mend
    }

    fn crosses_from(&self, spot: Spot) -> bool {
        /// Past this, the solver is quicker.
        const MOST_STATES: usize = 4096;
        let mut pending: Vec<MazeState> = self.reached_near(spot).collect();
        let mut seen = FxHashSet::default();
        while let Some(state) = pending.pop() {
            if self.can_win[state.index()] || seen.len() > MOST_STATES {
                return true;
            }
            self.graph.each_next(state, |next| {
                if !self.is_reached[next.index()] && seen.insert(next) {
                    pending.push(next);
                }
            });
        }
        false
    }

    fn reached_near(&self, spot: Spot) -> impl Iterator<Item = MazeState> {
        self.graph.states_near(spot).filter(|&state| self.is_reached[state.index()])
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::puzzle::Board;
    use crate::solve::Answer;
    use crate::testing::{for_seeds, plain_answer, random_maze};

    #[test]
    fn every_number_that_mends_a_maze_is_passed() {
        for_seeds(200, |rng| {
            let side = rng.random_range(1..7);
            let (maze, control) = (random_maze(rng, side), Control::default());
            if plain_answer(&Board::Maze(maze.clone())) != Answer::Impossible {
                return;
            }
            let mut sieve = NumberSieve::new(&maze, &control).unwrap();
            for cell in maze.cells() {
                for number in 1..=12 {
                    let mut changed = maze.clone();
                    changed.set(cell, number);
                    let is_passed = sieve.is_worth_trying(cell) && sieve.could_mend(cell, number);
                    assert!(
                        is_passed || plain_answer(&Board::Maze(changed)) == Answer::Impossible,
                        "{maze:?}"
                    );
                }
            }
        });
    }
}

//! A quick test of whether one new number could mend an unsolvable maze. It passes every number that does.
//!
//! A new solution must leave the states that could be reached before, by a move that the number takes part in,
//! and come to one that could win before. Only that stretch is searched.

use rustc_hash::FxHashSet;

use crate::grid::Cell;
use crate::insight::MazeSurvey;
use crate::solve::MazeState;

/// Whether some number there might do. Two moves after leaving the cell for good, a solution could already win.
pub fn is_worth_trying(survey: &MazeSurvey, cell: Cell) -> bool {
    let graph = &survey.graph;
    let spot = graph.spot(cell);
    let leads_to_a_win = |state: MazeState| {
        state == graph.winning_state()
            || graph.number(state.spot()) != 0
                && graph.leaving(state.spot()).iter().any(|&next| survey.can_win(next))
    };
    let is_target = spot == graph.winning_state().spot();
    (is_target || graph.leaving(spot).into_iter().any(leads_to_a_win))
        && survey.reached_near(cell).next().is_some()
}

pub fn could_mend(survey: &mut MazeSurvey, cell: Cell, number: u32) -> bool {
    /// Past this, the solver is quicker.
    const MOST_STATES: usize = 4096;
    let spot = survey.graph.spot(cell);
    let old = survey.graph.number(spot);
    survey.graph.set(spot, number);
    let (mut pending, mut seen) = (Vec::from_iter(survey.reached_near(cell)), FxHashSet::default());
    while seen.len() <= MOST_STATES
        && let Some(state) = pending.pop_if(|state| !survey.can_win(*state))
    {
        survey.graph.each_next(state, |next| {
            if !survey.is_reached(next) && seen.insert(next) {
                pending.push(next);
            }
        });
    }
    survey.graph.set(spot, old);
    !pending.is_empty()
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::puzzle::Board;
    use crate::solve::Answer;
    use crate::solve::Control;
    use crate::testing::{for_seeds, plain_answer, random_maze};

    #[test]
    fn every_number_that_mends_a_maze_is_passed() {
        for_seeds(200, |rng| {
            let side = rng.random_range(1..7);
            let (maze, control) = (random_maze(rng, side), Control::default());
            if plain_answer(&Board::Maze(maze.clone())) != Answer::Impossible {
                return;
            }
            let mut survey = MazeSurvey::of(&maze, &control).unwrap();
            for cell in maze.cells() {
                for number in 1..=12 {
                    let mut changed = maze.clone();
                    changed.set(cell, number);
                    let is_passed =
                        is_worth_trying(&survey, cell) && could_mend(&mut survey, cell, number);
                    assert!(
                        is_passed || plain_answer(&Board::Maze(changed)) == Answer::Impossible,
                        "{maze:?}"
                    );
                }
            }
        });
    }
}

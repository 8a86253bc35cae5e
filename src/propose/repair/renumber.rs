//! The numbers worth trying in one cell of an unsolvable maze. If any one change mends it, one of these does.

use std::collections::BTreeSet;

use super::sieve::{could_mend, is_worth_trying};
use crate::grid::Cell;
use crate::insight::MazeSurvey;
use crate::puzzle::maze::{MAX_NUMBER, Maze, divisors};
use crate::puzzle::{Edit, Paint};
use crate::solve::Control;

pub fn candidates<'a>(maze: &'a Maze, control: &'a Control) -> impl Iterator<Item = Edit> + 'a {
    // With no room for it, every number goes to the solver.
    let mut survey = MazeSurvey::of(maze, control).ok();
    let cells = [maze.target_cell(), Maze::START].into_iter().chain(maze.numbers.area().cells());
    cells.filter(|cell| !maze.locked.contains(cell)).flat_map(move |cell| {
        let mut edits = Vec::new();
        if control.check().is_err()
            || survey.as_ref().is_some_and(|survey| !is_worth_trying(survey, cell))
        {
            return edits;
        }
        // Larger numbers first, since a 1 opens the cell from every side and makes a dull maze.
        for number in numbers_for(maze, cell).into_iter().rev() {
            if survey.as_mut().is_none_or(|survey| could_mend(survey, cell, number))
                && maze.get(cell) != Some(number)
            {
                edits.push((cell, Paint::Number(number)));
            }
        }
        edits
    })
}

fn numbers_for(maze: &Maze, cell: Cell) -> BTreeSet<u32> {
    let number = |cell: Cell| maze.get(cell).unwrap_or(1);
    let first_steps = || maze.exits([Cell::ORIGIN, Maze::START]);
    if cell == Maze::START {
        return first_steps()
            .filter_map(|next| completing([(number(Cell::ORIGIN), number(next)), (0, 1)]))
            .collect();
    }
    // A step into the cell needs its number to divide the sum of the two before.
    let befores = maze.exits([cell, cell]).filter(|&before| before != maze.target_cell());
    let sums = befores.flat_map(|before| {
        let earlier =
            maze.exits([before, cell]).chain((before == Cell::ORIGIN).then_some(Maze::START));
        earlier.map(move |earlier| maze.sum([before, earlier]))
    });
    let mut numbers: BTreeSet<u32> = sums.flat_map(divisors).collect();
    if cell != Cell::ORIGIN {
        return numbers;
    }
    // The first cell is entered for free, so there only the two steps out of it count.
    for next in first_steps() {
        let seconds = maze.exits([next, cell]).map(|after| (number(next), number(after)));
        let seconds = seconds.chain((next == maze.target_cell()).then_some((0, 1)));
        numbers
            .extend(seconds.filter_map(|second| completing([(maze.start, number(next)), second])));
    }
    numbers
}

/// The least number that, added to the first of each pair, is divisible by the second.
fn completing(mut pairs: [(u32, u32); 2]) -> Option<u32> {
    pairs.sort_by_key(|pair| pair.1);
    let [(other_addend, small), (addend, large)] = pairs;
    let numbers = (large - addend % large..=MAX_NUMBER).step_by(large as usize);
    numbers.take(small as usize).find(|number| (number + other_addend).is_multiple_of(small))
}

//! A way through an unsolvable maze that breaks its rule as seldom as can be, for numbers to be fitted along.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::price_of;
use crate::grid::Cell;
use crate::puzzle::Solution;
use crate::puzzle::maze::Maze;
use crate::solve::{Control, MazeGraph, Stopped};

/// `None` if locked numbers bar every way.
pub fn least_illegal(
    maze: &Maze,
    shunned: &FxHashSet<Cell>,
    control: &Control,
) -> Result<Option<Solution>, Stopped> {
    const PRICES: usize = 4;
    let _tables = MazeGraph::claim(maze, 3, control)?;
    let graph = MazeGraph::new(maze);
    let mut came_from = vec![None; graph.size()];
    // By cost, counted from the one in hand. Each step is a state and the one before it.
    let mut queues = vec![VecDeque::new(); PRICES];
    queues[0].push_back((graph.first_state(), graph.first_state()));
    while queues.iter().any(|queue| !queue.is_empty()) {
        control.check()?;
        while let Some((state, before)) = queues[0].pop_front() {
            if came_from[state.index()].is_some() {
                continue;
            }
            came_from[state.index()] = Some(before);
            if state == graph.winning_state() {
                return Ok(Some(
                    graph.way_to(state, |state| came_from[state.index()].unwrap_or(before)),
                ));
            }
            let piece = graph.piece(state);
            for next in maze.exits(piece) {
                let is_legal =
                    maze.get(next).is_some_and(|number| maze.sum(piece).is_multiple_of(number));
                let can_change =
                    [next, piece[0], piece[1]].iter().any(|cell| !maze.locked.contains(cell));
                if is_legal || can_change {
                    let price = if is_legal { 0 } else { price_of(next, shunned) };
                    queues[price as usize].push_back((graph.state([next, piece[0]]), state));
                }
            }
        }
        queues.rotate_left(1);
    }
    Ok(None)
}

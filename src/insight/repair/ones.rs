//! The cheapest way through a maze when cells may be made 1 at a price. A way can come back over a cell that
//! it changed, so this only proposes a route, for other numbers to be fitted along.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use super::price_of;
use crate::grid::{Cell, Direction};
use crate::puzzle::maze::Maze;
use crate::solve::{Control, MazeGraph, MazeState, Spot, Stopped};

/// A state of the graph, and whether its spot and the one before were made 1.
#[derive(Clone, Copy)]
struct Footstep {
    state: MazeState,
    is_changed: bool,
    came_from_changed: bool,
}

impl Footstep {
    const KINDS_A_STATE: usize = 4;

    fn index(self) -> usize {
        Self::KINDS_A_STATE * self.state.index()
            + 2 * usize::from(self.is_changed)
            + usize::from(self.came_from_changed)
    }
}

/// What can't be told of the footstep before from the one after: its direction, and its `came_from_changed`.
type Before = Option<(Direction, bool)>;

/// The cells to make 1.
pub fn renumbering(
    maze: &Maze,
    shunned: &FxHashSet<Cell>,
    control: &Control,
) -> Result<Option<BTreeSet<Cell>>, Stopped> {
    let footsteps = 4 * Footstep::KINDS_A_STATE * maze.numbers.values().len();
    // Each has a place in the table, and at worst one in a queue.
    let _tables =
        control.claim_for(footsteps, footsteps * (size_of::<Before>() + size_of::<Footstep>()))?;
    let graph = MazeGraph::new(maze);
    let start = graph.spot(Maze::START);
    let number = |spot: Spot, is_changed: bool| if is_changed { 1 } else { graph.number(spot) };
    let mut befores: Vec<Before> = vec![None; Footstep::KINDS_A_STATE * graph.size()];
    // By cost, counted from the one in hand. A footstep's price is its own, so the first way to it is the cheapest.
    let mut queues = vec![VecDeque::new(); 4];
    queues[0].push_back(Footstep {
        state: start.entered(Direction::Right),
        is_changed: false,
        came_from_changed: false,
    });

    while queues.iter().any(|queue| !queue.is_empty()) {
        control.check()?;
        while let Some(step) = queues[0].pop_front() {
            if step.state == graph.winning_state() {
                return Ok(Some(changes_on_the_way(step, &graph, &befores)));
            }
            let (here, before) = (step.state.spot(), graph.spot_before(step.state));
            let sum = number(here, step.is_changed) + number(before, step.came_from_changed);
            for state in graph.leaving(here) {
                let spot = state.spot();
                let own = graph.number(spot);
                if own == 0 || spot == before || spot == start {
                    continue;
                }
                // The move from S is free.
                let fits = here == start || sum.is_multiple_of(own);
                for (is_changed, is_legal) in
                    [(false, fits), (true, own != 1 && !maze.locked.contains(&graph.cell(spot)))]
                {
                    let next = Footstep { state, is_changed, came_from_changed: step.is_changed };
                    if is_legal && befores[next.index()].is_none() {
                        befores[next.index()] =
                            Some((step.state.direction(), step.came_from_changed));
                        let price =
                            if is_changed { price_of(graph.cell(spot), shunned) } else { 0 };
                        queues[price as usize].push_back(next);
                    }
                }
            }
        }
        queues.rotate_left(1);
    }
    Ok(None)
}

fn changes_on_the_way(mut step: Footstep, graph: &MazeGraph, befores: &[Before]) -> BTreeSet<Cell> {
    let mut changes = BTreeSet::new();
    while let Some((direction, came_from_changed)) = befores[step.index()] {
        if step.is_changed {
            changes.insert(graph.cell(step.state.spot()));
        }
        let state = graph.spot_before(step.state).entered(direction);
        step = Footstep { state, is_changed: step.came_from_changed, came_from_changed };
    }
    changes
}

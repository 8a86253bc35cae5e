//! The cheapest way through a maze when cells may be made 1 at a price. A way can come back over a cell that
//! it changed, so this is a proposal for the solver to confirm.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use super::price_of;
use crate::grid::{Cell, Direction};
use crate::puzzle::maze::Maze;
use crate::solve::{Control, MazeGraph, Stopped};

/// How many different arrivals there are at one spot.
const KINDS: u32 = 16;
const UNSEEN: u8 = u8::MAX;

/// A state of the graph, and whether its spot and the one before were made 1. Packed, since millions are queued.
#[derive(Clone, Copy)]
struct Arrival(u32);

impl Arrival {
    fn new(state: u32, is_changed: bool, came_from_changed: bool) -> Self {
        Self(4 * state + 2 * u32::from(is_changed) + u32::from(came_from_changed))
    }

    fn of_kind(spot: u32, kind: u8) -> Self {
        Self(KINDS * spot + u32::from(kind))
    }

    fn state(self) -> u32 {
        self.0 / 4
    }

    fn spot(self) -> u32 {
        self.0 / KINDS
    }

    fn kind(self) -> u8 {
        (self.0 % KINDS) as u8
    }

    fn is_changed(self) -> bool {
        self.0 & 2 != 0
    }

    fn came_from_changed(self) -> bool {
        self.0 & 1 != 0
    }
}

/// The cells to make 1.
pub fn renumbering(
    maze: &Maze,
    shunned: &FxHashSet<Cell>,
    control: &Control,
) -> Result<Option<BTreeSet<Cell>>, Stopped> {
    let arrivals = KINDS as usize * maze.numbers.values().len();
    // An arrival has a byte in the table, and at worst a place in a queue.
    let _tables = control.claim_for(arrivals, arrivals * (1 + size_of::<Arrival>()))?;
    let graph = MazeGraph::new(maze);
    let start = graph.spot(Maze::START);
    let number = |spot: u32, is_changed: bool| if is_changed { 1 } else { graph.number(spot) };
    let mut kind_before = vec![UNSEEN; 4 * graph.size()];
    // By cost, counted from the one in hand. An arrival's price is its own, so the first way to it is the cheapest.
    let mut queues = vec![VecDeque::new(); 4];
    queues[0].push_back(Arrival::new(4 * start + Direction::Right as u32, false, false));

    while queues.iter().any(|queue| !queue.is_empty()) {
        control.check()?;
        while let Some(arrival) = queues[0].pop_front() {
            if arrival.state() == graph.winning_state() {
                return Ok(Some(changes_on_the_way(arrival, &graph, &kind_before)));
            }
            let before = graph.spot_before(arrival.state());
            let sum = number(arrival.spot(), arrival.is_changed()) + number(before, arrival.came_from_changed());
            for state in graph.leaving(arrival.spot()) {
                let spot = state / 4;
                let own = graph.number(spot);
                if own == 0 || spot == before || spot == start {
                    continue;
                }
                // The move from S is free.
                let fits = arrival.spot() == start || sum.is_multiple_of(own);
                for (is_changed, is_legal) in [(false, fits), (true, own != 1)] {
                    let next = Arrival::new(state, is_changed, arrival.is_changed());
                    if is_legal && kind_before[next.0 as usize] == UNSEEN {
                        kind_before[next.0 as usize] = arrival.kind();
                        let price = if is_changed { price_of(graph.cell(spot), shunned) } else { 0 };
                        queues[price as usize].push_back(next);
                    }
                }
            }
        }
        queues.rotate_left(1);
    }
    Ok(None)
}

fn changes_on_the_way(mut arrival: Arrival, graph: &MazeGraph, kind_before: &[u8]) -> BTreeSet<Cell> {
    let mut changes = BTreeSet::new();
    while arrival.spot() != graph.spot(Maze::START) {
        if arrival.is_changed() {
            changes.insert(graph.cell(arrival.spot()));
        }
        arrival = Arrival::of_kind(graph.spot_before(arrival.state()), kind_before[arrival.0 as usize]);
    }
    changes
}

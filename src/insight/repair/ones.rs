//! The cheapest way through a maze when cells may be made 1 at a price. A way can come back over a cell that
//! it changed, so this is a proposal for the solver to confirm.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use super::price_of;
use crate::grid::{Cell, Direction};
use crate::puzzle::maze::Maze;
use crate::solve::{Control, Stopped};

#[derive(Clone, Copy)]
struct Arrival {
    at: Cell,
    heading: Direction,
    is_changed: bool,
    came_from_changed: bool,
}

impl Arrival {
    fn from(self) -> Cell {
        self.at.step(self.heading.opposite())
    }

    /// Tells it from the 15 other arrivals at its cell.
    fn kind(self) -> usize {
        4 * self.heading as usize + 2 * usize::from(self.is_changed) + usize::from(self.came_from_changed)
    }

    fn of_kind(at: Cell, kind: usize) -> Self {
        Self { at, heading: Direction::ALL[kind / 4], is_changed: kind & 2 != 0, came_from_changed: kind & 1 != 0 }
    }
}

/// The cells to make 1.
pub fn renumbering(
    maze: &Maze,
    shunned: &FxHashSet<Cell>,
    control: &Control,
) -> Result<Option<BTreeSet<Cell>>, Stopped> {
    const KINDS: usize = 16;
    const UNSEEN: u8 = u8::MAX;
    let cells = maze.numbers.values().len();
    let _tables = control.claim_for(KINDS * cells, 2 * KINDS * cells)?;
    // T's arrivals come after those of the square.
    let index = |arrival: Arrival| KINDS * maze.numbers.index_of(arrival.at).unwrap_or(cells) + arrival.kind();
    let number = |cell: Cell, is_changed: bool| if is_changed { Some(1) } else { maze.get(cell) };
    let mut kind_before = vec![UNSEEN; KINDS * (cells + 1)];
    // By cost, counted from the one in hand. An arrival's price is its own, so the first way to it is the cheapest.
    let mut queues = VecDeque::from(vec![VecDeque::new(); 4]);
    queues[0].push_back(Arrival::of_kind(Maze::START, 4 * Direction::Right as usize));

    while queues.iter().any(|queue| !queue.is_empty()) {
        control.check()?;
        while let Some(arrival) = queues[0].pop_front() {
            if arrival.at == maze.target_cell() {
                let before = |later: &Arrival| {
                    (later.at != Maze::START).then(|| Arrival::of_kind(later.from(), kind_before[index(*later)].into()))
                };
                let way = std::iter::successors(Some(arrival), before);
                return Ok(Some(way.filter(|step| step.is_changed).map(|step| step.at).collect()));
            }
            let sum = number(arrival.at, arrival.is_changed).zip(number(arrival.from(), arrival.came_from_changed));
            for heading in Direction::ALL.into_iter().filter(|&heading| heading != arrival.heading.opposite()) {
                let at = arrival.at.step(heading);
                let Some(own) = maze.get(at).filter(|_| at != Maze::START) else { continue };
                // There is no sum on S, from which the move is free.
                let fits = sum.is_none_or(|(a, b)| (a + b).is_multiple_of(own));
                for (is_changed, is_legal) in [(false, fits), (true, own != 1)] {
                    let next = Arrival { at, heading, is_changed, came_from_changed: arrival.is_changed };
                    if is_legal && kind_before[index(next)] == UNSEEN {
                        kind_before[index(next)] = arrival.kind() as u8;
                        queues[if is_changed { price_of(at, shunned) as usize } else { 0 }].push_back(next);
                    }
                }
            }
        }
        queues.rotate_left(1);
    }
    Ok(None)
}

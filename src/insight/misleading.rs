//! How far a level leads a player astray. That describes it, and doesn't grade it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::Trails;
use crate::grid::{Cell, Grid};
use crate::puzzle::bloxorz::{Stage, Terrain, Tile};
use crate::puzzle::{Board, Rules, Solution};
use crate::solve::{Control, Exploration, Stopped};
use crate::words::{counted, grouped};

#[derive(Clone, Copy, Debug, PartialEq, derive_more::Display)]
pub enum Misleading {
    /// The positions that a [hopeful search](hopeful_tries) tries.
    #[display("always heading for the goal tries {}, or {}", counted(tries, "position"), self.brief().replace("tries ", ""))]
    Bloxorz { tries: usize, moves: usize },
    #[display("false trails leave the path at {} of its {}, and lead into it at {}", grouped(trails.forwards), counted(moves, "position"), grouped(trails.backwards))]
    Maze { trails: Trails, moves: usize },
}

impl Misleading {
    pub fn of(board: &Board, solution: &Solution, control: &Control) -> Result<Self, Stopped> {
        let moves = solution.moves();
        Ok(match board {
            Board::Bloxorz(terrain) => {
                Self::Bloxorz { tries: hopeful_tries(terrain, usize::MAX, control)?, moves }
            }
            Board::Maze(maze) => Self::Maze { trails: Trails::of(maze, solution), moves },
        })
    }

    /// In a few words, for a card.
    pub fn brief(self) -> String {
        match self {
            Self::Bloxorz { tries, moves } => {
                format!("{:.1} tries a move", tries as f64 / moves as f64)
            }
            Self::Maze { trails, .. } => {
                format!("{} + {} false trails", trails.forwards, trails.backwards)
            }
        }
    }
}

/// How many positions are tried, up to `most`, by a search that always goes on from the untried one that is nearest
/// the goal on foot. Of those as near, it takes the one that it saw first.
pub fn hopeful_tries(terrain: &Terrain, most: usize, control: &Control) -> Result<usize, Stopped> {
    let stage = Stage::new(terrain).map_err(|_| Stopped)?;
    let steps = steps_on_foot(&terrain.tiles, terrain.find(Tile::Goal));
    let mut exploration =
        Exploration::new(&stage, stage.start(), size_of::<(u64, usize)>(), control)?;
    let (mut untried, mut links) = (BinaryHeap::from([Reverse((0, 0))]), Vec::new());
    let mut tries = 0;
    while let Some(Reverse((_, number))) = untried.pop() {
        if tries == most || stage.is_won(&exploration.states()[number]) {
            break;
        }
        tries += 1;
        let known = exploration.states().len();
        exploration.expand(number, &mut links, |_| true)?;
        links.clear();
        for (number, state) in exploration.states().iter().enumerate().skip(known) {
            let [first, second] = stage.piece(state).map(|cell| u64::from(steps[cell]));
            untried.push(Reverse((first + second, number)));
        }
    }
    Ok(tries)
}

/// From the nearest of `sources` to each cell, over tiles and bridges. It is `u32::MAX` where there is no way.
pub fn steps_on_foot(tiles: &Grid<Tile>, sources: Vec<Cell>) -> Grid<u32> {
    let mut steps = tiles.map(|_| u32::MAX);
    for &source in &sources {
        steps[source] = 0;
    }
    let mut pending = VecDeque::from(sources);
    while let Some(cell) = pending.pop_front() {
        for next in cell.neighbours() {
            if tiles.get(next).is_some_and(|tile| tile != Tile::Hole) && steps[next] == u32::MAX {
                steps[next] = steps[cell] + 1;
                pending.push_back(next);
            }
        }
    }
    steps
}

#[test]
fn a_corridor_is_tried_once_a_move_and_a_pocket_towards_the_goal_more() {
    let tries = |rows| {
        hopeful_tries(crate::testing::board(rows).terrain().unwrap(), 99, &Control::default())
    };
    assert_eq!(tries("X.....O"), Ok(4));
    // Straight on, the block comes to lie on the goal, which is nearer than the way round.
    assert_eq!(tries("X....O ...... ......").map(|tries| tries > 4), Ok(true));
}

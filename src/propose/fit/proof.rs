//! Whether a path is still the shortest way through a maze that is only partly numbered.
//!
//! A cell with no number is a wall. Numbering one only adds moves, so a shortcut that is found stays.

use crate::grid::Cell;
use crate::pack::Pin;
use crate::puzzle::Replay;
use crate::puzzle::maze::Maze;
use crate::solve::{MazeGraph, MazeState, Spot};

/// What a path must be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Demand {
    Legal,
    Shortest,
    OnlyShortest,
}

impl Demand {
    pub fn of(pin: &Pin) -> Self {
        if pin.is_unique { Self::OnlyShortest } else { Self::Shortest }
    }
}

#[derive(Clone)]
pub struct Proof {
    pub graph: MazeGraph,
    demand: Demand,
    /// After how many moves the path is in each state, or 0 if it never is.
    due: Vec<u32>,
    /// The moves in which the last search reached each state, or 0 if it didn't.
    arrivals: Vec<u32>,
    /// The states that the last search reached.
    reached: Vec<MazeState>,
    /// How many states all the searches have visited, which measures effort alike on any machine.
    pub work: usize,
}

impl Proof {
    /// `replay` is of the pin.
    pub fn of(maze: &Maze, replay: &Replay, pin: &Pin) -> Self {
        Self::new(
            maze,
            &Vec::from_iter(replay.frames.iter().map(|frame| frame.piece[0])),
            Demand::of(pin),
        )
    }

    pub fn new(maze: &Maze, path: &[Cell], demand: Demand) -> Self {
        let graph = MazeGraph::new(maze);
        let mut due = vec![0; graph.size()];
        for (pair, moves) in path.windows(2).zip(1..) {
            due[graph.state([pair[1], pair[0]]).index()] = moves;
        }
        Self { arrivals: vec![0; graph.size()], graph, demand, due, reached: Vec::new(), work: 0 }
    }

    /// Whether no state of the path can be reached sooner than the path does, or, if it matters, as soon another way.
    pub fn holds(&mut self) -> bool {
        self.work += 1;
        for state in self.reached.drain(..) {
            self.arrivals[state.index()] = 0;
        }
        let Self { graph, demand, due, arrivals, reached, work } = self;
        let first = graph.first_state();
        if *demand == Demand::Legal
            || graph.number(first.spot()) == 0
            || graph.number(graph.spot_before(first)) == 0
        {
            return true;
        }
        arrivals[first.index()] = 1;
        reached.push(first);
        let mut is_kept = true;
        let mut done = 0;
        while is_kept && let Some(&state) = reached.get(done) {
            let moves = arrivals[state.index()];
            let is_on_the_path = due[state.index()] == moves;
            graph.each_next(state, |next| {
                let due = due[next.index()];
                let is_rival = due == moves + 1 && !is_on_the_path;
                if due > moves + 1 || (is_rival && *demand == Demand::OnlyShortest) {
                    is_kept = false;
                }
                if arrivals[next.index()] == 0 {
                    arrivals[next.index()] = moves + 1;
                    reached.push(next);
                }
            });
            done += 1;
        }
        *work += done;
        is_kept
    }

    /// The place in `states` of the first from which the next can't be stepped to.
    pub fn first_illegal_step(&self, states: &[MazeState]) -> Option<usize> {
        states
            .windows(2)
            .position(|pair| !self.sum(pair[0]).is_multiple_of(self.graph.number(pair[1].spot())))
    }

    /// The sum that a step on from `state` must divide.
    fn sum(&self, state: MazeState) -> u32 {
        self.graph.number(state.spot()) + self.graph.number(self.graph.spot_before(state))
    }

    /// Whether the last search would have stepped onto `spot`, had that held `number`.
    pub fn would_enter(&self, spot: Spot, number: u32) -> bool {
        let mut near = self.graph.states_near(spot);
        near.any(|state| {
            self.arrivals[state.index()] != 0 && self.sum(state).is_multiple_of(number)
        })
    }
}

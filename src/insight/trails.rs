//! A maze's false trails: three legal steps in a row that are none of the path's own.

use crate::puzzle::maze::Maze;
use crate::puzzle::{Replay, Solution};
use crate::solve::{MazeGraph, MazeState};

const TRAIL_STEPS: u32 = 3;

/// How many of a path's positions have a false trail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trails {
    /// Leaving the path.
    pub forwards: usize,
    /// Leading into it, which misleads someone who works from T.
    pub backwards: usize,
}

impl Trails {
    pub fn of(maze: &Maze, moves: &Solution) -> Self {
        let graph = MazeGraph::new(maze);
        MazePath::new(&graph, &Replay::play(maze, moves)).trails(&graph)
    }

    pub fn lesser(self) -> usize {
        self.forwards.min(self.backwards)
    }
}

/// The positions of a path, which stay the same whatever the numbers are.
#[derive(Clone)]
pub struct MazePath {
    pub states: Vec<MazeState>,
    is_on_it: Vec<bool>,
}

impl MazePath {
    pub fn new(graph: &MazeGraph, replay: &Replay) -> Self {
        let states =
            Vec::from_iter(replay.frames[1..].iter().map(|frame| graph.state(frame.piece)));
        let mut is_on_it = vec![false; graph.size()];
        for state in &states {
            is_on_it[state.index()] = true;
        }
        Self { states, is_on_it }
    }

    pub fn trails(&self, graph: &MazeGraph) -> Trails {
        let count = |is_forwards| {
            self.states
                .iter()
                .filter(|&&state| self.runs(graph, state, is_forwards, TRAIL_STEPS))
                .count()
        };
        Trails { forwards: count(true), backwards: count(false) }
    }

    /// Whether so many steps lead on from `state`, or back from it, without meeting the path.
    fn runs(&self, graph: &MazeGraph, state: MazeState, is_forwards: bool, steps: u32) -> bool {
        let mut runs = steps == 0;
        let visit = |other: MazeState| {
            runs = runs
                || !self.is_on_it[other.index()] && self.runs(graph, other, is_forwards, steps - 1);
        };
        if is_forwards {
            graph.each_next(state, visit);
        } else {
            graph.each_earlier(state, visit);
        }
        runs
    }
}

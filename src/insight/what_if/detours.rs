//! The answer of a judge-rules board after one cell is repainted, from its distances to the start
//! and to the goal and a small search around that cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::Cell;
use crate::insight::survey::Survey;
use crate::puzzle::bloxorz::Tile;
use crate::solve::{Answer, Distances, PoseGraph, PoseState, UNREACHED};

pub struct Detours<'a> {
    survey: Survey<'a>,
    /// The states of one shortest solution.
    on_path: Vec<bool>,
    /// The moves from the start in the search at hand, for the states in `touched`.
    moves: Vec<u32>,
    touched: Vec<PoseState>,
    /// Lowest estimate first, and then the state furthest along.
    frontier: BinaryHeap<(Reverse<u32>, u32, PoseState)>,
}

impl<'a> Detours<'a> {
    pub fn new(survey: Survey<'a>) -> Self {
        let Survey { graph, to_goal, start, .. } = &survey;
        let onward = |&at: &PoseState| {
            graph.neighbours(at).into_iter().find(|&next| to_goal.to(next) < to_goal.to(at))
        };
        let mut on_path = vec![false; graph.size()];
        let first = Some(*start).filter(|&start| to_goal.to(start) != UNREACHED);
        for state in std::iter::successors(first, onward) {
            on_path[state.index()] = true;
        }
        Self {
            on_path,
            moves: vec![UNREACHED; graph.size()],
            touched: Vec::new(),
            frontier: BinaryHeap::new(),
            survey,
        }
    }

    /// `cell` and `tile` are both plain ground, so the change only adds poses or only takes them away.
    pub fn answer_with(&mut self, cell: Cell, tile: Tile) -> Answer {
        let graph = &mut self.survey.graph;
        let (old, covering) = (graph.tile(cell), graph.covering(cell));
        let mut moves = self.survey.to_goal.to(self.survey.start);
        let removes = tile.carries_less_than(old);
        if tile != old && (!removes || covering.iter().any(|&state| self.on_path[state.index()])) {
            let was_legal = covering.map(|state| graph.is_legal(state));
            graph.set(cell, tile);
            let changed = covering
                .into_iter()
                .zip(was_legal)
                .filter(|&(state, was)| graph.is_legal(state) != was);
            let changed: Vec<_> = changed.map(|(state, _)| state).collect();
            moves =
                if removes { self.without(&changed, moves) } else { self.with(&changed, moves) };
            self.survey.graph.set(cell, old);
            self.frontier.clear();
            for state in self.touched.drain(..) {
                self.moves[state.index()] = UNREACHED;
            }
        }
        if moves == UNREACHED { Answer::Impossible } else { Answer::Moves(moves) }
    }

    /// Distances from the start are still right before the first lost pose, and distances to the goal
    /// after the last. An A* search bridges the stretch between.
    fn without(&mut self, lost: &[PoseState], before: u32) -> u32 {
        if !lost.iter().any(|&state| self.on_path[state.index()]) {
            return before;
        }
        let nearest = |distances: &Distances| {
            lost.iter().map(|&state| distances.to(state)).min().unwrap_or(0)
        };
        let (first, last) = (nearest(&self.survey.from_start), nearest(&self.survey.to_goal));
        let Survey { from_start, to_goal, .. } = &self.survey;
        let sources = from_start.layer(first - 1).iter();
        self.frontier.extend(
            sources.map(|&state| (Reverse(first - 1 + to_goal.to(state)), first - 1, state)),
        );
        while let Some((Reverse(estimate), moves, state)) = self.frontier.pop() {
            if self.survey.to_goal.to(state) <= last {
                return estimate;
            }
            for next in self.survey.graph.neighbours(state) {
                if self.survey.graph.is_legal(next) && self.survey.from_start.to(next) >= first {
                    self.offer(next, moves + 1, moves + 1 + self.survey.to_goal.to(next));
                }
            }
        }
        UNREACHED
    }

    /// A way may use several of the gained poses, with old ones between. So the search goes on from
    /// each through the states that it brings nearer, while coming back could still pay.
    fn with(&mut self, gained: &[PoseState], mut best: u32) -> u32 {
        let one_from = |graph: &PoseGraph, distances: &Distances, state: PoseState| {
            graph
                .neighbours(state)
                .map(|next| distances.to(next).saturating_add(1))
                .into_iter()
                .min()
                .unwrap_or(UNREACHED)
        };
        let exits =
            gained.iter().map(|&state| one_from(&self.survey.graph, &self.survey.to_goal, state));
        let shortest_exit = exits.min().unwrap_or(UNREACHED);
        for &state in gained {
            let entry = one_from(&self.survey.graph, &self.survey.from_start, state);
            self.offer(state, entry, entry);
        }
        let mut waiting = gained.len();
        while let Some((_, moves, state)) = self.frontier.pop() {
            if waiting == 0 || moves.saturating_add(shortest_exit) >= best {
                break;
            }
            if moves > self.moves[state.index()] {
                continue;
            }
            if gained.contains(&state) {
                waiting -= 1;
            }
            for next in self.survey.graph.neighbours(state) {
                if self.survey.graph.is_legal(next) && moves + 1 < self.survey.from_start.to(next) {
                    best = best.min(self.survey.to_goal.to(next).saturating_add(moves + 1));
                    self.offer(next, moves + 1, moves + 1);
                }
            }
        }
        best
    }

    fn offer(&mut self, state: PoseState, moves: u32, estimate: u32) {
        if moves < self.moves[state.index()] {
            self.moves[state.index()] = moves;
            self.touched.push(state);
            self.frontier.push((Reverse(estimate), moves, state));
        }
    }
}

//! Breadth-first search of a [`Model`] on a large board with no splits.
//!
//! Each setting has a bitwise wave of its own, and all advance in step. A wave halts before any pose that
//! touches a mechanism or wins. The model says what landing there does, and the block goes on in the
//! wave of the setting that results.

use rustc_hash::FxHashMap;

use super::layout::FlatBoard;
use super::model::{Model, Setting};
use crate::grid::Direction;
use crate::puzzle::bloxorz::{Block, Terrain};
use crate::puzzle::{Move, Solution};
use crate::solve::bitwise::{FencedBoard, FencedWave};
use crate::solve::{Claim, Control, Search, Stopped};

/// Each has tables for the whole board, however little of it is reached. With more, the flat search does better.
const MOST_SETTINGS: usize = 32;

/// The poses that touch a mechanism or win.
pub fn stops(terrain: &Terrain, layout: &FlatBoard) -> Vec<Block> {
    let mut stops = Vec::new();
    for (cell, _) in terrain.features() {
        for pose in layout.covering(layout.spot(cell)) {
            if layout.footing(pose / 4).touches_feature(pose % 4) {
                stops.push(Block(layout.halves(pose).map(|spot| layout.cell(spot))));
            }
        }
    }
    stops
}

pub fn solution(
    model: &Model,
    board: &FencedBoard,
    start: Block,
    control: &Control,
) -> Search<Solution> {
    let mut explorer = Explorer {
        model,
        board,
        claim: control.claim(),
        waves: Vec::new(),
        settings: Vec::new(),
        landings: FxHashMap::default(),
    };
    let Some((win, moves)) = explorer.run(start, control)? else { return Ok(None) };
    Ok(Some(explorer.way_to(win, moves)))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    block: Block,
    /// Its place in `waves` and `settings`.
    setting: usize,
}

/// How the block first came to be on a stop, or at the start.
#[derive(Clone, Copy)]
struct Landing {
    depth: u32,
    /// The move that leads back, and the setting before the landing.
    back: Direction,
    setting_before: usize,
}

struct Explorer<'a> {
    model: &'a Model<'a>,
    board: &'a FencedBoard,
    claim: Claim<'a>,
    waves: Vec<FencedWave<'a>>,
    settings: Vec<Setting>,
    landings: FxHashMap<State, Landing>,
}

impl Explorer<'_> {
    /// Gives the winning state and its depth.
    fn run(&mut self, start: Block, control: &Control) -> Search<(State, u32)> {
        let layout = self.model.layout;
        let start = State { block: start, setting: self.number_of(self.model.first_setting)? };
        self.landings.insert(
            start,
            Landing { depth: 0, back: Direction::Left, setting_before: start.setting },
        );
        let mut landed = vec![start];
        let mut depth = 0;
        loop {
            let mut have_moved = [false; MOST_SETTINGS];
            for (wave, has_moved) in self.waves.iter_mut().zip(&mut have_moved) {
                if wave.is_spreading() {
                    wave.advance(depth);
                    *has_moved = true;
                }
            }
            for state in landed.drain(..) {
                self.waves[state.setting].move_on_from(state.block);
                have_moved[state.setting] = true;
            }
            if !have_moved.contains(&true) {
                return Ok(None);
            }
            control.check()?;
            depth += 1;

            for setting in (0..self.waves.len()).filter(|&setting| have_moved[setting]) {
                for block in self.waves[setting].take_stops() {
                    let Some(state) = self.land(State { block, setting }, depth)? else { continue };
                    if layout.pose(block) == 4 * layout.goal {
                        return Ok(Some((state, depth)));
                    }
                    landed.push(state);
                }
            }
        }
    }

    /// The state after coming down on a stop, unless the block falls or has been in that state before.
    fn land(&mut self, stop: State, depth: u32) -> Result<Option<State>, Stopped> {
        let pose = self.model.layout.pose(stop.block);
        let Some((_, after)) = self.model.land(pose, self.settings[stop.setting]) else {
            return Ok(None);
        };
        let state = State { block: stop.block, setting: self.number_of(after)? };
        if self.landings.contains_key(&state) {
            return Ok(None);
        }
        // Later, a neighbour that is two moves further on would look like one that is a move nearer.
        let back = self.way_back(stop, depth, Direction::Left);
        self.landings.insert(state, Landing { depth, back, setting_before: stop.setting });
        Ok(Some(state))
    }

    fn number_of(&mut self, setting: Setting) -> Result<usize, Stopped> {
        if let Some(number) = self.settings.iter().position(|&known| known == setting) {
            return Ok(number);
        }
        let count = self.waves.len() + 1;
        if count > MOST_SETTINGS {
            return Err(Stopped);
        }
        // The board itself counts as one more wave.
        self.claim.cover(
            count * 3 * self.model.layout.tile_count,
            (count + 1) * self.board.wave_bytes(),
        )?;
        self.settings.push(setting);
        self.waves.push(self.board.wave());
        Ok(count - 1)
    }

    /// A move to a state that is one nearer to the start. Going straight on gives a path that is easy to read.
    fn way_back(&self, from: State, depth: u32, straight_on: Direction) -> Direction {
        let leads_back = |&direction: &Direction| {
            let block = from.block.moved(direction);
            self.waves[from.setting].was_reached_at(block, depth - 1)
                || self
                    .landings
                    .get(&State { block, ..from })
                    .is_some_and(|landing| landing.depth == depth - 1)
        };
        let mut choices = [straight_on].into_iter().chain(Direction::ALL);
        choices.find(leads_back).expect("a state in one layer has a neighbour in the layer before")
    }

    fn way_to(&self, mut state: State, length: u32) -> Solution {
        let mut moves = Vec::with_capacity(length as usize);
        let mut back = Direction::Left;
        for depth in (1..=length).rev() {
            if let Some(landing) = self.landings.get(&state) {
                back = landing.back;
                state.setting = landing.setting_before;
            } else {
                back = self.way_back(state, depth, back);
            }
            state.block = state.block.moved(back);
            moves.push(Move::Go(back.opposite()));
        }
        moves.reverse();
        Solution(moves)
    }
}

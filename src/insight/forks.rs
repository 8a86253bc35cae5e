//! Where along a route the player has to choose. That describes a level, and doesn't grade it.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use crate::puzzle::{Board, Replay, Rules, Stride, with_rules};
use crate::words::counted;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forks {
    /// The frames from which there was more than one safe way on, in order.
    pub frames: Vec<usize>,
    /// The most moves in a row that were made from none of them.
    pub longest_stretch: usize,
}

impl Forks {
    pub fn of(board: &Board, replay: &Replay) -> Self {
        let frames = with_rules!(board, |rules| frames(rules, replay)).unwrap_or_default();
        let (mut longest_stretch, mut first) = (0, 0);
        for &end in frames.iter().chain([&replay.moves()]) {
            longest_stretch = longest_stretch.max(end - first);
            first = end + 1;
        }
        Self { frames, longest_stretch }
    }

    /// Where the other ways on from this frame lead in the next few moves, as far as where they meet the route again.
    pub fn wrong_turns(board: &Board, replay: &Replay, frame: usize) -> Vec<Stride> {
        with_rules!(board, |rules| wrong_turns(rules, replay, frame)).unwrap_or_default()
    }

    /// "12 forks, and at most 5 moves without one".
    pub fn summary(&self) -> String {
        format!(
            "{}, and at most {} without one",
            counted(self.frames.len(), "fork"),
            counted(self.longest_stretch, "move")
        )
    }
}

/// Going back is no way on, and neither is a cube's step that moves no bridge and joins nothing.
fn frames<R: Rules>(rules: &R, replay: &Replay) -> Vec<usize> {
    let mut frames = Vec::new();
    let mut earlier = None;
    for (index, frame) in replay.frames[..replay.moves()].iter().enumerate() {
        let state = rules.state_in(frame);
        let is_split = rules.swapped(&state).is_some();
        let mut ways_on = 0;
        rules.each_move(&state, |_, _, next| {
            let is_a_stroll = is_split
                && rules.swapped(&next).is_some()
                && rules.flipped_since(&next, &state).is_none();
            if !is_a_stroll && Some(rules.canonical(next)) != earlier {
                ways_on += 1;
            }
        });
        if ways_on > 1 {
            frames.push(index);
        }
        earlier = Some(rules.canonical(state));
    }
    frames
}

fn wrong_turns<R: Rules>(rules: &R, replay: &Replay, frame: usize) -> Vec<Stride> {
    const MOST_STRIDES: usize = 12;
    /// No wrong turn is followed far enough to meet the route further away than this.
    const NEARBY: usize = 500;
    let nearby =
        &replay.frames[frame.saturating_sub(NEARBY)..replay.frames.len().min(frame + NEARBY)];
    let mut seen =
        FxHashSet::from_iter(nearby.iter().map(|frame| rules.canonical(rules.state_in(frame))));
    let (mut strides, mut pending) =
        (Vec::new(), VecDeque::from([rules.state_in(&replay.frames[frame])]));
    while let Some(state) = pending.pop_front().filter(|_| strides.len() < MOST_STRIDES) {
        rules.each_move(&state, |mover, direction, next| {
            if seen.insert(rules.canonical(next.clone())) {
                strides.push((rules.piece(mover), direction));
                pending.push_back(next);
            }
        });
    }
    strides
}

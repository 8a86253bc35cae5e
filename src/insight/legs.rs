//! A route in parts that can be read one at a time, and in words.

use rustc_hash::FxHashSet;

use crate::grid::Cell;
use crate::puzzle::bloxorz::{Block, Pose, Schematic, Stage, Terrain, Tile};
use crate::puzzle::{Board, Ending, Frame, Move, Piece, Replay, Rules};
use crate::words::{counted, joined, listed};

/// A route of no more moves than this is drawn whole, however many legs it has.
pub const SHORT_ROUTE: usize = 12;

/// The moves between two frames of a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub from: usize,
    pub to: usize,
}

/// What a move did besides moving.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Event {
    frame: usize,
    /// The switch or the split tile.
    trigger: Option<Cell>,
    words: String,
    is_change: bool,
}

/// Never empty.
pub struct Legs {
    legs: Vec<Leg>,
    events: Vec<Event>,
}

impl Legs {
    /// A leg ends where a bridge changes, the block splits or joins, or the route has crossed itself too often.
    pub fn new(board: &Board, schematic: &Schematic, replay: &Replay) -> Self {
        // Longer routes are on boards that are seen from too far away for crossings to matter.
        const LONGEST_UNTANGLED: usize = 10_000;
        let most_crossings = if board.is_maze() { 4 } else { 3 };
        let events =
            board.terrain().map(|terrain| events(terrain, schematic, replay)).unwrap_or_default();
        let mut changes =
            events.iter().filter(|event| event.is_change).map(|event| event.frame).peekable();
        let untangles = (SHORT_ROUTE + 1..=LONGEST_UNTANGLED).contains(&replay.moves());

        let (mut legs, mut from) = (Vec::new(), 0);
        let (mut covered, mut crossings) = (FxHashSet::default(), 0);
        for (to, frame) in replay.frames.iter().enumerate().take(replay.moves()).skip(1) {
            if untangles {
                let before = replay.frames[to - 1].piece;
                covered.extend(before);
                crossings += usize::from(
                    frame.piece.iter().any(|cell| !before.contains(cell) && covered.contains(cell)),
                );
            }
            let mut is_end = false;
            while changes.next_if_eq(&to).is_some() {
                is_end = true;
            }
            let next_end = changes.peek().copied().unwrap_or(replay.moves());
            if is_end || crossings >= most_crossings && next_end > to + 2 {
                legs.push(Leg { from, to });
                from = to;
                covered.clear();
                crossings = 0;
            }
        }
        legs.push(Leg { from, to: replay.moves() });
        Self { legs, events }
    }

    pub fn all(&self) -> &[Leg] {
        &self.legs
    }

    /// The leg that the move after `frame` is part of, or else the last.
    pub fn index_after(&self, frame: usize) -> usize {
        self.legs.partition_point(|leg| leg.to <= frame).min(self.legs.len() - 1)
    }

    /// The switches and split tiles that change something, in order, each with the frame after it.
    pub fn presses(&self) -> impl Iterator<Item = (usize, Cell)> {
        self.events
            .iter()
            .filter(|event| event.is_change)
            .filter_map(|event| Some((event.frame, event.trigger?)))
    }

    /// "14 moves, then the heavy switch extends bridge B".
    pub fn describe(&self, leg: Leg, board: &Board, replay: &Replay) -> String {
        let mut parts: Vec<String> = self
            .events_at(leg.to)
            .filter(|event| event.is_change)
            .map(|event| event.words.clone())
            .collect();
        let moves = counted(leg.to - leg.from, "move");
        let end = replay.frames[leg.to].piece;
        let place = board.maze().map_or_else(
            || format!(", then {}", pose_in_words(end)),
            |maze| format!(" to {}", maze.cell_name(end[0])),
        );
        match (replay.ending, board) {
            _ if leg.to < replay.moves() => {}
            (Ending::Won, Board::Bloxorz(_)) => return format!("{moves} to the goal"),
            (Ending::Won | Ending::Unfinished, _) => {}
            (Ending::Failed(Move::Swap), _) => {
                parts.push("a swap fails, as there are no cubes".into())
            }
            (Ending::Failed(_), _) if board.is_won_at(replay.last().piece) => {
                parts.push("there are moves after the win".into())
            }
            (Ending::Failed(Move::Go(way)), Board::Bloxorz(_)) => {
                parts.push(format!("it falls going {}", way.name()))
            }
            (Ending::Failed(Move::Go(way)), Board::Maze(_)) => {
                parts.push(format!("it can't go {}", way.name()))
            }
        }
        if parts.is_empty() {
            format!("{moves}{place}")
        } else {
            format!("{moves}, then {}", joined(parts, "; "))
        }
    }

    /// Where the player is in a frame, and what the move there did.
    pub fn describe_frame(&self, index: usize, board: &Board, replay: &Replay) -> String {
        let frame = &replay.frames[index];
        let at = frame.piece[0];
        let place = match board.maze() {
            Some(_) if index == 0 => return "at S".into(),
            Some(maze) => format!(
                "{}: {}",
                maze.cell_name(at),
                maze.explain(replay.frames[index - 1].piece, at)
            ),
            None => pose_in_words(frame.piece),
        };
        let joint = if board.is_maze() { " to" } else { "," };
        let mut parts = vec![
            frame.direction.map_or(place.clone(), |way| format!("{}{joint} {place}", way.name())),
        ];
        parts.extend(self.events_at(index).map(|event| event.words.clone()));
        joined(parts, "; ")
    }

    fn events_at(&self, frame: usize) -> impl Iterator<Item = &Event> {
        let first = self.events.partition_point(|event| event.frame < frame);
        self.events[first..].iter().take_while(move |event| event.frame == frame)
    }
}

fn pose_in_words(piece: Piece) -> String {
    let [first, second] = piece;
    match Block(piece).pose() {
        Some(Pose::Standing) => format!("standing on {first}"),
        Some(_) => format!("lying on {first} and {second}"),
        None => format!("cubes on {first} and {second}"),
    }
}

fn events(terrain: &Terrain, schematic: &Schematic, replay: &Replay) -> Vec<Event> {
    let mut events = Vec::new();
    let Some(stage) = terrain.has_mechanisms().then(|| Stage::new(terrain).ok()).flatten() else {
        return events;
    };
    for (frame, after) in replay.frames.iter().enumerate().skip(1) {
        let before = &replay.frames[frame - 1];
        let Some(direction) = after.direction else { continue };
        let mut has_split = false;
        stage.contacts(&stage.start_with(Block(before.piece)), direction, |cell, load| {
            let tile = terrain.tile(cell);
            if !tile.is_triggered_by(load) {
                return;
            }
            has_split |= tile == Tile::Split;
            let change = match tile {
                Tile::Split => Some("the block splits".into()),
                _ => bridge_changes(cell, schematic, before, after)
                    .map(|what| format!("the {} {what}", tile.name())),
            };
            let is_change = change.is_some();
            let words = change.unwrap_or_else(|| format!("the {} changes nothing", tile.name()));
            events.push(Event { frame, trigger: Some(cell), words, is_change });
        });
        if Block(before.piece).is_split() && !Block(after.piece).is_split() && !has_split {
            events.push(Event {
                frame,
                trigger: None,
                words: "the cubes join".into(),
                is_change: true,
            });
        }
    }
    events
}

/// "extends bridges A and B, and retracts bridge C".
fn bridge_changes(
    switch: Cell,
    schematic: &Schematic,
    before: &Frame,
    after: &Frame,
) -> Option<String> {
    if before.flipped() == after.flipped() {
        return None;
    }
    if schematic.bridges.is_empty() {
        return Some("moves bridges".into());
    }
    let (mut extended, mut retracted) = (Vec::new(), Vec::new());
    for bridge in &schematic.bridges {
        let is_flipped = after.is_flipped(bridge.cells[0]);
        if is_flipped != before.is_flipped(bridge.cells[0])
            && bridge.switches.iter().any(|&(at, _)| at == switch)
        {
            let names =
                if is_flipped == bridge.starts_extended { &mut retracted } else { &mut extended };
            names.push(bridge.name.as_str());
        }
    }
    let mut parts = Vec::new();
    for (verb, names) in [("extends", extended), ("retracts", retracted)] {
        if !names.is_empty() {
            parts.push(format!(
                "{verb} bridge{} {}",
                if names.len() > 1 { "s" } else { "" },
                listed(&names)
            ));
        }
    }
    (!parts.is_empty()).then(|| joined(parts, " and "))
}

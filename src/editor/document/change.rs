//! Changes to a pack that undo themselves: applying one swaps what it holds with what the pack holds.

use std::collections::BTreeSet;
use std::mem::swap;
use std::sync::Arc;

use crate::grid::Cell;
use crate::pack::{About, Level, Pack, Pin};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Ruleset, Tile, Wiring};
use crate::results::Tester;

pub enum Change {
    PackAbout(About),
    Playtests(Arc<Vec<Tester>>),
    /// The `count` levels from `index` are swapped with `levels`.
    Splice {
        index: usize,
        count: usize,
        levels: Vec<Level>,
    },
    Move {
        from: usize,
        to: usize,
    },
    Level {
        index: usize,
        part: Part,
    },
}

pub enum Part {
    About(About),
    Pin(Option<Pin>),
    /// The `count` drafts from `index` are swapped with `drafts`.
    Drafts {
        index: usize,
        count: usize,
        drafts: Vec<Level>,
    },
    Board(Arc<Board>),
    /// Only the cells that differ, each with its index.
    Tiles(Vec<(u32, Tile)>, Wiring, Ruleset),
    /// The same for a maze, with S and T, and the locks.
    Numbers(Vec<(u32, u32)>, [u32; 2], BTreeSet<Cell>),
}

impl Change {
    /// The changes that turn `after` back into `before`.
    pub fn between(index: usize, before: Level, after: &Level) -> Vec<Self> {
        let mut parts = Vec::new();
        if before.about != after.about {
            parts.push(Part::About(before.about));
        }
        if before.pin != after.pin {
            parts.push(Part::Pin(before.pin));
        }
        if before.drafts != after.drafts {
            parts.push(drafts_part(before.drafts, &after.drafts));
        }
        if before.board != after.board {
            parts.push(board_part(before.board, &after.board));
        }
        parts.into_iter().map(|part| Self::Level { index, part }).collect()
    }

    pub fn apply(&mut self, pack: &mut Pack) {
        match self {
            Self::PackAbout(about) => swap(about, &mut pack.about),
            Self::Playtests(testers) => swap(testers, &mut pack.playtests),
            Self::Splice { index, count, levels } => {
                splice(&mut pack.levels, *index, count, levels)
            }
            Self::Move { from, to } => {
                let level = pack.levels.remove(*from);
                pack.levels.insert(*to, level);
                swap(from, to);
            }
            Self::Level { index, part } => part.apply(&mut pack.levels[*index]),
        }
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        let held = match self {
            Self::PackAbout(about) => about.bytes(),
            Self::Playtests(testers) => testers
                .iter()
                .flat_map(|tester| &tester.entries)
                .map(|entry| 100 + entry.keys())
                .sum(),
            Self::Splice { levels, .. } => levels.iter().map(level_bytes).sum(),
            Self::Move { .. } => 0,
            Self::Level { part, .. } => match part {
                Part::About(about) => about.bytes(),
                Part::Pin(pin) => pin_bytes(pin),
                Part::Drafts { drafts, .. } => drafts.iter().map(level_bytes).sum(),
                Part::Board(board) => board_bytes(board),
                Part::Tiles(cells, wiring, _) => size_of_val(&cells[..]) + wiring_bytes(wiring),
                Part::Numbers(cells, _, locked) => {
                    size_of_val(&cells[..]) + 2 * size_of::<Cell>() * locked.len()
                }
            },
        };
        size_of::<Self>() + held
    }
}

impl Part {
    fn apply(&mut self, level: &mut Level) {
        match self {
            Self::About(about) => swap(about, &mut level.about),
            Self::Pin(pin) => swap(pin, &mut level.pin),
            Self::Drafts { index, count, drafts } => {
                splice(&mut level.drafts, *index, count, drafts)
            }
            Self::Board(board) => swap(board, &mut level.board),
            Self::Tiles(cells, wiring, rules) => {
                if let Board::Bloxorz(terrain) = level.board_mut() {
                    swap_cells(cells, terrain.tiles.values_mut());
                    swap(wiring, &mut terrain.wiring);
                    swap(rules, &mut terrain.rules);
                }
            }
            Self::Numbers(cells, [start, target], locked) => {
                if let Board::Maze(maze) = level.board_mut() {
                    swap_cells(cells, maze.numbers.values_mut());
                    swap(start, &mut maze.start);
                    swap(target, &mut maze.target);
                    swap(locked, &mut maze.locked);
                }
            }
        }
    }
}

fn splice(list: &mut Vec<Level>, index: usize, count: &mut usize, held: &mut Vec<Level>) {
    let added = held.len();
    *held = list.splice(index..index + *count, std::mem::take(held)).collect();
    *count = added;
}

/// Leaves out the drafts at either end that stay, so that a step isn't charged for them.
fn drafts_part(mut before: Vec<Level>, after: &[Level]) -> Part {
    let (index, same_after) = same_ends(&before, after);
    before.truncate(before.len() - same_after);
    Part::Drafts { index, count: after.len() - index - same_after, drafts: before.split_off(index) }
}

/// How many levels at the beginning of two lists are equal, and how many of the others at the end.
pub fn same_ends(old: &[Level], new: &[Level]) -> (usize, usize) {
    let at_first = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let backwards = old[at_first..].iter().rev().zip(new[at_first..].iter().rev());
    (at_first, backwards.take_while(|(old, new)| old == new).count())
}

fn swap_cells<T>(cells: &mut [(u32, T)], values: &mut [T]) {
    for (index, value) in cells {
        swap(value, &mut values[*index as usize]);
    }
}

fn board_part(before: Arc<Board>, after: &Board) -> Part {
    let part = match (&*before, after) {
        _ if before.area() != after.area() => None,
        (Board::Bloxorz(old), Board::Bloxorz(new)) => {
            differences(old.tiles.values(), new.tiles.values())
                .map(|cells| Part::Tiles(cells, old.wiring.clone(), old.rules))
        }
        (Board::Maze(old), Board::Maze(new)) => {
            differences(old.numbers.values(), new.numbers.values())
                .map(|cells| Part::Numbers(cells, [old.start, old.target], old.locked.clone()))
        }
        _ => None,
    };
    part.unwrap_or(Part::Board(before))
}

/// The old values that differ, unless listing them would take over half the room of keeping them all.
fn differences<T: Copy + PartialEq>(old: &[T], new: &[T]) -> Option<Vec<(u32, T)>> {
    const STRETCH: usize = 128;
    // Summed in bytes, this compiles to vector instructions.
    let count_in = |(old, new): (&[T], &[T])| {
        old.iter().zip(new).map(|(old, new)| u8::from(old != new)).sum::<u8>()
    };
    let counts: Vec<u8> = old.chunks(STRETCH).zip(new.chunks(STRETCH)).map(count_in).collect();
    let total: usize = counts.iter().map(|&count| usize::from(count)).sum();
    if 2 * total * size_of::<(u32, T)>() > size_of_val(old) {
        return None;
    }
    let mut cells = Vec::with_capacity(total);
    for stretch in (0..counts.len()).filter(|&stretch| counts[stretch] > 0) {
        for index in stretch * STRETCH..old.len().min((stretch + 1) * STRETCH) {
            if old[index] != new[index] {
                cells.push((index as u32, old[index]));
            }
        }
    }
    Some(cells)
}

fn level_bytes(level: &Level) -> usize {
    let drafts: usize = level.drafts.iter().map(level_bytes).sum();
    drafts
        + size_of::<Level>()
        + level.about.bytes()
        + pin_bytes(&level.pin)
        + board_bytes(&level.board)
}

fn pin_bytes(pin: &Option<Pin>) -> usize {
    pin.as_ref().map_or(0, |pin| pin.moves.0.len())
}

fn wiring_bytes(wiring: &Wiring) -> usize {
    size_of_val(&wiring.switches[..]) + 8 * wiring.ends().count()
}

fn board_bytes(board: &Board) -> usize {
    board.cell_bytes() + board.terrain().map_or(0, |terrain| wiring_bytes(&terrain.wiring))
}

//! The numbers that one cell of a maze could hold.

use std::collections::BTreeSet;

use super::{USUAL_LARGEST, refit};
use crate::grid::Cell;
use crate::insight::MazeSurvey;
use crate::pack::Level;
use crate::propose::Proposal;
use crate::puzzle::maze::{Maze, divisors};
use crate::puzzle::{Paint, Replay};
use crate::solve::{Control, Stopped};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choices {
    /// Those with which a path from S, or the pin, comes beside the cell.
    pub sums: BTreeSet<u32>,
    /// Numbers that divide one of them and leave the level solvable. With a pin, each has the edits that keep that.
    pub numbers: Vec<(u32, Proposal)>,
}

impl Choices {
    /// `show` is given them whenever they have grown.
    pub fn find(
        level: &Level,
        cell: Cell,
        control: &Control,
        mut show: impl FnMut(&Self),
    ) -> Result<(), Stopped> {
        const MOST_OFFERED: usize = 7;
        const MOST_TRIED: usize = 24;
        let Some(maze) = level.board.maze() else { return Ok(()) };
        let mut choices =
            Self { sums: sums_arriving(level, maze, cell, control)?, numbers: Vec::new() };
        show(&choices);

        let mut candidates: BTreeSet<u32> =
            choices.sums.iter().flat_map(|&sum| divisors(sum)).collect();
        if level.pin.is_some() && [Maze::START, Cell::ORIGIN].contains(&cell) {
            candidates.extend(2..=USUAL_LARGEST);
        }
        candidates.retain(|&number| number != 1 && maze.get(cell) != Some(number));
        for number in candidates.into_iter().take(MOST_TRIED) {
            let mut typed = level.clone();
            typed.type_number([cell], number);
            let edits = match refit(&typed, control) {
                Ok(fitted) => fitted.edits,
                Err(_) => Vec::new(),
            };
            let edits = [edits, vec![(cell, Paint::Number(number))]].concat();
            control.check()?;
            let Some(choice) = Proposal::of_edits(level, &edits, control)
                .filter(|choice| choice.shortfall.is_none())
            else {
                continue;
            };
            choices.numbers.push((number, choice));
            show(&choices);
            if choices.numbers.len() == MOST_OFFERED {
                break;
            }
        }
        Ok(())
    }
}

fn sums_arriving(
    level: &Level,
    maze: &Maze,
    cell: Cell,
    control: &Control,
) -> Result<BTreeSet<u32>, Stopped> {
    let mut pieces = Vec::from_iter(MazeSurvey::of(maze, control)?.pieces_before(maze, cell));
    if let Some(pin) = level.pinned_moves() {
        let replay = Replay::forced_under(maze, pin);
        let on_the_pin = replay.strides().skip(1).map(|(piece, _)| piece);
        pieces.extend(on_the_pin.filter(|&piece| maze.has_exit(piece, cell)));
    }
    Ok(pieces.into_iter().map(|piece| maze.sum(piece)).collect())
}

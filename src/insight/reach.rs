//! Where the player can get to, where it could win from, and so why a level can't be won.

use std::collections::BTreeSet;

use super::detours::Survey;
use crate::grid::{Area, Cell, Grid};
use crate::puzzle::bloxorz::{Block, Tile};
use crate::puzzle::{Board, Piece, Rules, with_rules};
use crate::solve::{Control, StateSet, Stopped};
use crate::words::joined;

pub struct Reach {
    /// The cells that the player can touch.
    pub reached: Grid<bool>,
    /// The cells of positions that can be won from, with the bridges as they start.
    pub winning: Grid<bool>,
    /// The reachable positions that touch the goal, or that end on a maze's last cell.
    at_the_door: Vec<Piece>,
    can_move: bool,
}

impl Reach {
    /// An invalid level reaches nothing.
    pub fn of(board: &Board, control: &Control) -> Result<Self, Stopped> {
        let Some(survey) = Survey::of(board, control)? else { return Self::plainly(board, control) };
        let [reached, winning] =
            [&survey.from_start, &survey.to_goal].map(|to| to.reached().iter().map(|&s| survey.graph.block(s).0));
        Ok(Self::collect(board, reached, winning))
    }

    pub(super) fn plainly(board: &Board, control: &Control) -> Result<Self, Stopped> {
        with_rules!(board, |rules| Self::explore(rules, board, control))
            .unwrap_or_else(|_| Ok(Self::collect(board, std::iter::empty(), std::iter::empty())))
    }

    fn explore<R: Rules>(rules: &R, board: &Board, control: &Control) -> Result<Self, Stopped> {
        const EDGE_BYTES: usize = 40;
        let mut seen = StateSet::new(rules.state_bytes() + EDGE_BYTES, control);
        let mut edges = Vec::new();
        spread(rules, &mut seen, [rules.start()].into_iter(), &mut edges)?;
        let reachable = seen.states().len();
        spread(rules, &mut seen, rules.placements(), &mut edges)?;

        edges.sort_unstable();
        let states = seen.states();
        let mut can_win: Vec<_> = states.iter().map(|state| rules.is_won(state)).collect();
        let mut pending: Vec<_> = (0..states.len() as u32).filter(|&number| can_win[number as usize]).collect();
        while let Some(number) = pending.pop() {
            let into =
                edges[edges.partition_point(|edge| edge.0 < number)..].iter().take_while(|edge| edge.0 == number);
            pending
                .extend(into.map(|edge| edge.1).filter(|&from| !std::mem::replace(&mut can_win[from as usize], true)));
        }
        control.check()?;

        let start = rules.start();
        let is_unflipped = |state: &R::State| rules.flipped_since(state, &start).is_none();
        let winning = states.iter().zip(can_win).filter(|&(state, wins)| wins && is_unflipped(state));
        // A maze's winning state has come from the last cell whether or not the sum allows it.
        let winning = winning
            .map(|(state, _)| rules.piece(state).map(|c| if rules.is_won(state) { rules.piece(state)[0] } else { c }));
        Ok(Self::collect(board, states[..reachable].iter().map(|state| rules.piece(state)), winning))
    }

    fn collect(board: &Board, reached: impl Iterator<Item = Piece>, winning: impl Iterator<Item = Piece>) -> Self {
        let area = board.area();
        let nothing = Grid::filled(area.rows, area.cols, false);
        let mut reach = Self { reached: nothing.clone(), winning: nothing, at_the_door: Vec::new(), can_move: false };
        let goal = board.terrain().and_then(|terrain| terrain.find(Tile::Goal).pop());
        for (index, piece) in reached.enumerate() {
            piece.into_iter().for_each(|cell| reach.reached.set(cell, true));
            if goal.map_or(piece[0] == area.last(), |goal| piece.contains(&goal)) {
                reach.at_the_door.push(piece);
            }
            reach.can_move = index > 0;
        }
        winning.flatten().for_each(|cell| reach.winning.set(cell, true));
        reach
    }

    /// Whether one move from somewhere reachable could come down on `cell`.
    pub(super) fn is_near_reached(&self, cell: Cell) -> bool {
        is_near(&self.reached, cell)
    }

    pub(super) fn is_near_winning(&self, cell: Cell) -> bool {
        is_near(&self.winning, cell)
    }

    pub(super) fn enters_last_cell(&self) -> bool {
        !self.at_the_door.is_empty()
    }

    /// One sentence on why an unsolvable level is so.
    pub fn cause(&self, board: &Board) -> String {
        if let Some(maze) = board.maze() {
            let sums: BTreeSet<_> = self.at_the_door.iter().map(|&piece| maze.sum(piece)).collect();
            return match sums.is_empty() {
                true => "No path gets to the last cell.".into(),
                false => {
                    format!(
                        "No sum that can be made at the last cell is divisible by T, {}. Paths there add up to {}.",
                        maze.target,
                        joined(sums, " or ")
                    )
                }
            };
        }
        let arrives = |split: bool| self.at_the_door.iter().any(|&piece| Block(piece).is_split() == split);
        match (arrives(false), arrives(true)) {
            _ if !self.can_move => "The block can't make a single move.",
            (true, true) => "The block reaches the goal only lying down, or as a cube.",
            (true, false) => "The block reaches the goal only lying down.",
            (false, true) => "Only a cube reaches the goal, never the whole block.",
            (false, false) => "The goal is cut off: the block can't get to it.",
        }
        .into()
    }
}

fn is_near(cells: &Grid<bool>, cell: Cell) -> bool {
    Area::from(cell).expanded(2).cells().any(|other| cell.distance(other) <= 2 && cells.get(other) == Some(true))
}

/// Adds `sources` and all that they lead to, with each move as the numbers of its end and its beginning.
fn spread<R: Rules>(
    rules: &R,
    seen: &mut StateSet<R::State>,
    mut sources: impl Iterator<Item = R::State>,
    edges: &mut Vec<(u32, u32)>,
) -> Result<(), Stopped> {
    let mut current = seen.states().len();
    sources.try_for_each(|source| seen.insert(rules.canonical(source)).map(drop))?;
    while let Some(state) = seen.states().get(current).cloned() {
        let mut outcome = Ok(());
        if !rules.is_won(&state) {
            rules.each_move(&state, |_, _, next| match seen.insert(rules.canonical(next)) {
                Ok((next, _)) => edges.push((next, current as u32)),
                Err(stopped) => outcome = Err(stopped),
            });
        }
        outcome?;
        current += 1;
    }
    Ok(())
}

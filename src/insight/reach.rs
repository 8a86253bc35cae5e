//! Where the player can get to, and where it could win from.

use super::survey::Survey;
use crate::grid::Grid;
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Piece, Rules, with_rules};
use crate::solve::{Control, MazeGraph, StateSet, Stopped, UNREACHED};

pub struct Reach {
    /// The cells that the player can touch.
    pub reached: Grid<bool>,
    /// The cells of positions that can be won from, with the bridges as they start.
    pub winning: Grid<bool>,
}

impl Reach {
    /// An invalid level reaches nothing.
    pub fn of(board: &Board, control: &Control) -> Result<Self, Stopped> {
        if let Some(maze) = board.maze()
            && let Ok(reach) = Self::of_maze(board, maze, control)
        {
            return Ok(reach);
        }
        let Some(survey) = Survey::of(board, control)? else { return Self::plainly(board, control) };
        let [reached, winning] =
            [&survey.from_start, &survey.to_goal].map(|to| to.reached().iter().map(|&s| survey.graph.block(s).0));
        Ok(Self::collect(board, reached, winning))
    }

    fn of_maze(board: &Board, maze: &Maze, control: &Control) -> Result<Self, Stopped> {
        let _tables = MazeGraph::claim(maze, 2, control)?;
        let graph = MazeGraph::new(maze);
        let ((from_start, _), to_target) = (graph.distances_from_start(control)?, graph.distances_to_target(control)?);
        let states = || (0..graph.size() as u32).filter(|&state| state != graph.winning_state());
        let reached = states().filter(|&state| from_start[state as usize] != UNREACHED);
        let winning = states().filter(|&state| to_target[state as usize] != UNREACHED);
        Ok(Self::collect(board, reached.map(|state| graph.piece(state)), winning.map(|state| graph.piece(state))))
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
        let mut reach = Self { reached: nothing.clone(), winning: nothing };
        for cell in reached.flatten() {
            reach.reached.set(cell, true);
        }
        for cell in winning.flatten() {
            reach.winning.set(cell, true);
        }
        reach
    }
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

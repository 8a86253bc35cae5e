//! New levels, and better versions of old ones, by simulated annealing on every core.

mod anneal;
mod brief;
mod disguise;
mod dressing;
mod ground;
mod islands;
mod look;
mod numbers;
mod rating;
mod remodel;
mod review;
#[cfg(test)]
mod tests;
mod workpiece;

use std::sync::Arc;

use anneal::anneal;
pub use brief::{
    Aim, Amount, Brief, Effort, Improvement, MOST_SPLITS, MOST_SWITCHES, Recipe, StartingPoint,
    Style,
};
#[cfg(feature = "benchmarks")]
pub use look::Look;

use super::Proposal;
use super::trim::trimmed;
use crate::grid::Area;
use crate::insight::Reach;
use crate::pack::Level;
use crate::puzzle::{Board, Puzzle};
use crate::solve::Control;

/// Gives the level that comes nearest the brief, and shows the best so far to `report` with the
/// share of the effort that is spent. Cancelling ends the search early.
pub fn generate(
    brief: &Brief,
    control: &Control,
    mut report: impl FnMut(f32, Option<&Proposal>),
) -> Option<Proposal> {
    if brief.misfit().is_some() {
        return None;
    }
    let mut best = None;
    let mut keep = |spent: f32, better: Option<Board>| {
        if let Some(found) = better.and_then(|board| confirmed(board, brief, control)) {
            best = Some(found);
        }
        report(spent, best.as_ref());
    };
    match &brief.starting_point {
        StartingPoint::Bloxorz { rows, cols, recipe, like } if recipe.is_designed() => {
            let specimen = islands::Islands::new(
                Area::sized(*rows, *cols),
                *recipe,
                like.as_ref(),
                brief.seed,
            );
            anneal(specimen, brief, control, &mut keep)
        }
        &StartingPoint::Bloxorz { rows, cols, .. } => {
            anneal(ground::Ground::new(rows, cols), brief, control, &mut keep)
        }
        &StartingPoint::Maze { side, decoys } => {
            anneal(numbers::Numbers::new(side, brief.max_number, decoys), brief, control, &mut keep)
        }
        StartingPoint::Level(request) => match (request.aim, &*request.level.board) {
            (Aim::Hide(amount), Board::Bloxorz(_)) => {
                anneal(dressing::Dressing::new(request, amount)?, brief, control, &mut keep)
            }
            (Aim::Hide(amount), Board::Maze(_)) => anneal(
                disguise::Disguise::new(request, amount, brief.max_number)?,
                brief,
                control,
                &mut keep,
            ),
            _ => anneal(remodel::Remodel::new(request, control)?, brief, control, &mut keep),
        },
    }
    best
}

pub enum Progress<'a> {
    /// The share of one level's effort that is spent, and its best so far.
    Searching(f32, Option<&'a Proposal>),
    /// Unless it falls short of the brief, it differs from those before it.
    Found(Proposal),
}

/// Looks for `count` different levels, each with the brief's whole effort. Gives up after a few misses in a row.
pub fn generate_several(
    brief: &Brief,
    count: usize,
    control: &Control,
    mut report: impl FnMut(Progress),
) {
    let (mut boards, mut misses) = (Vec::new(), 0);
    for index in 0.. {
        if boards.len() == count || misses == count.min(3) || index > 0 && control.check().is_err()
        {
            return;
        }
        misses += 1;
        match generate(&brief.for_level(index), control, |spent, best| {
            report(Progress::Searching(spent, best))
        }) {
            Some(found) if found.shortfall.is_some() => report(Progress::Found(found)),
            Some(found) if !boards.contains(&found.board) => {
                misses = 0;
                boards.push(found.board.clone());
                report(Progress::Found(found));
            }
            _ => {}
        }
    }
}

/// Has the solver confirm the length and the rest of the request.
fn confirmed(mut board: Board, brief: &Brief, control: &Control) -> Option<Proposal> {
    // These searches are let through after Stop, or the best of the last round would be lost.
    let last_word = control.another(false);
    if let StartingPoint::Bloxorz { recipe, .. } = brief.starting_point
        && !recipe.is_designed()
        && !recipe.fragile
    {
        board = without_islands(&board, control).unwrap_or(board);
    }
    review::review(board, brief, &last_word)
}

/// Clears the ground that the block can't get to, if the budget allows.
fn without_islands(board: &Board, control: &Control) -> Option<Board> {
    let mut keep = Reach::of(board, control).ok()?.reached;
    for (cell, _) in board.terrain()?.features() {
        keep[cell] = true;
    }
    Some(Arc::unwrap_or_clone(trimmed(&Level::new(board.clone()), keep, control)?.board))
}

/// A long square level that depends on nothing but its arguments.
pub fn sample(puzzle: Puzzle, side: i32, seed: u64, tries: u64) -> Board {
    let starting_point = match puzzle {
        Puzzle::Bloxorz => StartingPoint::bloxorz(side, side, Recipe::default()),
        Puzzle::Maze => StartingPoint::Maze { side, decoys: false },
    };
    let brief = Brief::new(starting_point, Effort::Tries(tries), seed);
    let found = generate(&brief, &Control::default(), |_, _| {});
    Arc::unwrap_or_clone(found.expect("the first specimen of a square level is solvable").board)
}

//! The work by which a level follows a route that is being drawn. It runs in the background.

use super::mode::drawing::Review;
use crate::grid::Cell;
use crate::insight::needs_of;
use crate::pack::{Level, Pin};
use crate::propose::fit::{
    Blanks, Misfit, Renumbering, cut_across, cutting_moves, fit, shortest_to_the_end, skipped_need,
};
use crate::propose::generate::Amount;
use crate::propose::{Hiding, hide};
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::maze::{BLANK_NUMBER, Maze};
use crate::puzzle::{Board, Ending, Paint, Replay};
use crate::solve::{Control, Stopped};
use crate::words::{counted, listed};
use std::sync::Arc;

/// What a fit changed of the designer's work.
#[derive(Clone, Debug, PartialEq)]
pub struct Adjustment {
    pub cells: Vec<Cell>,
    /// A sentence.
    pub words: String,
}

pub struct Fitted {
    pub board: Arc<Board>,
    pub review: Review,
}

/// Makes the numbers follow the path. It starts from the `original` ones, so that no abandoned move leaves a trace.
pub fn number_the_path(
    level: &Level,
    original: &Maze,
    renumbering: Renumbering,
    control: &Control,
) -> Fitted {
    let (Some(pin), Some(mut maze)) = (&level.pin, level.board.maze().cloned()) else {
        return Fitted { board: level.board.clone(), review: Review::default() };
    };
    let is_blank =
        |cell| renumbering.blanks == Blanks::Ones && original.get(cell) == Some(BLANK_NUMBER);
    for cell in original.cells().filter(|&cell| !is_blank(cell)) {
        maze.set(cell, original.get(cell).unwrap_or(BLANK_NUMBER));
    }

    let mut unfitted = Level { board: Arc::new(Board::Maze(maze.clone())), ..level.clone() };
    let is_whole = Replay::forced_under(&maze, &pin.moves).ending == Ending::Won;
    let outcome = if !is_whole {
        renumbering.follow(&maze, pin, control)
    } else if original.cells().all(|cell| is_blank(cell) || maze.locked.contains(&cell)) {
        // None of the designer's numbers can change, so the path may as well be hidden at once.
        let Renumbering { largest, seed, .. } = renumbering;
        hide(&unfitted, Hiding { amount: Amount::Some, selection: None, largest, seed }, control)
            .map(|hidden| hidden.edits)
    } else {
        fit(&unfitted, renumbering, control).map(|fitted| fitted.edits)
    };
    let mut review = Review::default();
    match outcome {
        Ok(edits) => {
            let cells =
                Vec::from_iter(edits.iter().map(|edit| edit.0).filter(|&cell| !is_blank(cell)));
            review.adjustment = rewritten(original, pin, cells);
            unfitted.board = unfitted.board.edited(&edits).into();
        }
        Err(misfit) => review.misfit = Some(misfit),
    }
    Fitted { board: unfitted.board, review }
}

/// Says which of the `original` numbers weren't kept, and why.
fn rewritten(original: &Maze, pin: &Pin, cells: Vec<Cell>) -> Option<Adjustment> {
    const MOST_NAMED: usize = 3;
    let name = |&cell: &Cell| {
        format!("{} at {}", original.get(cell).unwrap_or(BLANK_NUMBER), original.cell_name(cell))
    };
    let which = match cells.len() {
        0 => return None,
        1..=MOST_NAMED => listed(&Vec::from_iter(cells.iter().map(name))),
        count => counted(count, "number"),
    };
    let replay = Replay::forced_under(original, &pin.moves);
    let words = match replay.faults.first() {
        Some(&(made, step)) => {
            let fault = replay.explain(made, step, &Board::Maze(original.clone()));
            format!("Changed {which}. Move {} needed that: {fault}.", made + 1)
        }
        None => format!("Changed {which}, so that no other way is as short."),
    };
    Some(Adjustment { cells, words })
}

pub fn look_over(level: &Level, control: &Control) -> Result<Review, Stopped> {
    let mut review = Review::default();
    let (Some(moves), Some(terrain)) = (level.pinned_moves(), level.board.terrain()) else {
        return Ok(review);
    };
    review.misfit = skipped_need(terrain, moves, control)?;
    if review.misfit.is_none() {
        review.misfit = cut_across(terrain, moves, control)?;
    }
    if review.misfit.is_none() {
        review.cutting_moves = cutting_moves(terrain, moves, control)?;
        review.sooner = shortest_to_the_end(terrain, moves, control)?;
    }
    Ok(review)
}

/// Closes the shortcuts over the pen's own tiles, and records what the route needs.
pub fn finish_the_route(level: &Level, renumbering: Renumbering, control: &Control) -> Fitted {
    let (mut fitted, mut review) = (level.clone(), Review::default());
    if level.pinned_moves().is_some_and(|pin| level.board.is_won_by(pin)) {
        match tiles_to_weaken(level, renumbering, control) {
            Ok(cells) if cells.is_empty() => {}
            Ok(cells) => {
                fitted.board_mut().paint(cells.iter().copied(), Paint::Tile(Tile::Fragile));
                let which = if let [only] = cells[..] {
                    only.to_string()
                } else {
                    counted(cells.len(), "tile")
                };
                let words = format!("Made {which} fragile, to close a shortcut.");
                review.adjustment = Some(Adjustment { cells, words });
            }
            Err(misfit) => review.misfit = Some(misfit),
        }
        let mut needs = [needs_of(&fitted, control), needs_from_the_pen(level)].concat();
        needs.sort_unstable();
        needs.dedup();
        fitted.set_needs(needs);
    }
    Fitted { board: fitted.board, review }
}

/// They stay needs even if they can be skipped, so that Fix can see to that.
fn needs_from_the_pen(level: &Level) -> Vec<Cell> {
    let is_laid = |need: &Cell| {
        level.board.terrain().is_some_and(|terrain| terrain.wiring.laid.0.contains_key(need))
    };
    level.needs().iter().copied().filter(is_laid).collect()
}

/// The laid tiles that close the shortcuts by being fragile. The designer's own wait for Fix, and its preview.
fn tiles_to_weaken(
    level: &Level,
    renumbering: Renumbering,
    control: &Control,
) -> Result<Vec<Cell>, Misfit> {
    let Some(terrain) = level.board.terrain() else { return Ok(Vec::new()) };
    let is_laid_floor = |cell: &Cell| {
        terrain.wiring.laid.0.contains_key(cell) && terrain.tile(*cell) == Tile::Floor
    };
    let mut unpaved = level.clone();
    unpaved.set_needs(needs_from_the_pen(level));
    if let Board::Bloxorz(unpaved) = unpaved.board_mut() {
        for &cell in terrain.wiring.laid.0.keys().filter(|cell| is_laid_floor(cell)) {
            unpaved.tiles[cell] = Tile::Hole;
        }
    }
    let mut edits = fit(&unpaved, renumbering, control)?.edits;
    if !edits.iter().all(|(cell, _)| is_laid_floor(cell)) {
        return Ok(Vec::new());
    }
    edits.retain(|&(_, paint)| paint == Paint::Tile(Tile::Fragile));
    Ok(edits.into_iter().map(|(cell, _)| cell).collect())
}

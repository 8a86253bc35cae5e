//! The shown route on the board: one leg clearly, the order of the presses, and the player.

use egui::{Color32, vec2};
use rustc_hash::FxHashMap;

use super::overlay::Legend;
use super::scene::Scene;
use crate::editor::{Analysis, RouteChoice, ShownRoute};
use crate::grid::Cell;
use crate::insight::Forks;
use crate::insight::SHORT_ROUTE;
use crate::picture::rect_of;
use crate::picture::route::{Tracing, fork_mark};
use crate::picture::wiring::{TAG_HEIGHT, Tag};
use crate::picture::{Palette, center_of, parts};
use crate::puzzle::{Board, Ending, Move};
use crate::words::{joined, ordinal};

/// Gives a legend if the route isn't simply the solution.
pub fn paint_route(
    scene: &Scene,
    board: &Board,
    analysis: &Analysis,
    shown: &ShownRoute,
    mut pointed: Option<Cell>,
) -> Legend {
    let ShownRoute { replay, route, legs, .. } = shown;
    let mut legend = Legend::new();
    if *analysis.choice() != RouteChoice::USUAL {
        legend.push((Vec::new(), format!("{}. Escape goes back.", analysis.choice().title())));
    }
    let leg = legs.all()[legs.index_after(analysis.step())];
    let moves = if replay.moves() <= SHORT_ROUTE { route.whole() } else { leg.from..leg.to };
    scene.route(board, route, moves.clone());
    if scene.is_close() {
        let first = shown.forks.frames.partition_point(|&frame| frame < moves.start);
        for &frame in shown.forks.frames[first..].iter().take_while(|frame| moves.contains(frame)) {
            let piece = replay.frames[frame].piece;
            if pointed
                .take_if(|&mut cell| piece[0] == cell || (board.is_bloxorz() && piece[1] == cell))
                .is_some()
            {
                let turns = Tracing::of(board.puzzle(), Forks::wrong_turns(board, replay, frame));
                scene.shapes(turns.ribbon(
                    turns.whole(),
                    rect_of(scene.view),
                    0.12,
                    Palette::DARK.caution,
                    Color32::BLACK,
                ));
                legend =
                    vec![super::pin::entry(scene.palette.caution, "where its wrong turns lead")];
            }
            if scene.view.contains(piece[0]) {
                let center = parts::place(board.puzzle(), piece).center()
                    + vec2(0.27, 0.27) * if board.is_maze() { 1.0 } else { -0.75 };
                scene.shapes([
                    fork_mark(center, 0.115, Color32::BLACK),
                    fork_mark(center, 0.08, Palette::DARK.caution),
                ]);
            }
        }
    }
    if let Ending::Failed(Move::Go(direction)) = replay.ending {
        scene.fall(board.puzzle(), replay.last().piece, direction);
    }
    legend
}

/// "1st", "2nd" and so on, at the top of each switch and split tile that the route sets off.
pub fn paint_order(scene: &Scene, shown: &ShownRoute, step: usize) {
    const MOST_ON_A_CELL: usize = 3;
    if !scene.is_close() {
        return;
    }
    let next = shown.legs.presses().find(|&(frame, _)| frame > step).map(|(_, cell)| cell);
    let mut turns = FxHashMap::<Cell, Vec<usize>>::default();
    for (index, (_, cell)) in
        shown.legs.presses().enumerate().filter(|(_, press)| scene.view.contains(press.1))
    {
        turns.entry(cell).or_default().push(index + 1);
    }
    for (cell, turns) in turns {
        let mut text = joined(turns.iter().take(MOST_ON_A_CELL).map(|&turn| ordinal(turn)), " ");
        if turns.len() > MOST_ON_A_CELL {
            text.push('…');
        }
        let fill =
            if Some(cell) == next { Color32::from_rgb(0xff, 0xe0, 0x66) } else { Color32::WHITE };
        let width = 0.12 + 0.125 * text.chars().count() as f32;
        let center = center_of(cell) - vec2(0.0, 0.5);
        scene.shapes(Tag::new(center, width, TAG_HEIGHT, text, fill).shapes());
    }
}

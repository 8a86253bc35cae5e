//! The pin where it isn't the solution: while it is drawn, and once it is broken or beaten.

use egui::Color32;
use rustc_hash::FxHashSet;

use super::overlay::Legend;
use super::scene::Scene;
use crate::editor::{Analysis, Drawing, ShownRoute, way_back};
use crate::grid::Direction;
use crate::picture::UNIT;
use crate::picture::route::Tracing;
use crate::picture::{Shape, parts, rect_of};
use crate::propose::fit::Misfit;
use crate::puzzle::{Board, Move, Puzzle, Replay, Stride};

/// The blue of the solution, which the pin usually is. It shows on fragile tiles.
const PINNED: Color32 = Color32::from_rgb(0x2a, 0x66, 0xe0);
const INTRUDER: Color32 = Color32::from_rgb(0xe0, 0x1e, 0x7b);
const CASING: Color32 = Color32::WHITE;

pub fn entry(color: Color32, words: &str) -> (Vec<Shape>, String) {
    super::overlay::arrow_entry(0.14, color, words)
}

fn ribbon(scene: &Scene, route: &Tracing, aside: f32, color: Color32) {
    if scene.is_close() {
        scene.shapes(route.ribbon(route.whole(), rect_of(scene.view), aside, color, CASING));
    } else {
        scene.shapes(route.outline(1.8 / scene.scale(), color));
    }
}

/// How far a route keeps from the middle, where another is drawn.
fn beside(board: &Board) -> f32 {
    if board.is_maze() { 0.14 } else { 0.12 }
}

fn faintly(scene: &Scene, route: &Tracing, moves: std::ops::Range<usize>) {
    if scene.is_close() {
        scene.shapes(route.ribbon(
            moves,
            rect_of(scene.view),
            0.0,
            PINNED.gamma_multiply(0.45),
            CASING.gamma_multiply(0.2),
        ));
    } else {
        scene.shapes(route.outline(1.0 / scene.scale(), PINNED.gamma_multiply(0.45)));
    }
}

/// The pin, and the `solution` or the rival that it must give way to. What they share is drawn once, and faintly.
pub fn paint_breach(
    scene: &Scene,
    board: &Board,
    analysis: &Analysis,
    solution: Option<&ShownRoute>,
) -> Legend {
    let Some(pinned) = analysis.pinned() else { return Legend::new() };
    let mut legend = vec![entry(PINNED, "as pinned")];
    if let Some(other) = analysis.rival().or(solution) {
        let [own, others] =
            [pinned, &other.replay].map(|replay| FxHashSet::from_iter(replay.strides()));
        let tracing =
            |strides: &mut dyn Iterator<Item = Stride>| Tracing::of(board.puzzle(), strides);
        let shared = tracing(&mut pinned.strides().filter(|stride| others.contains(stride)));
        faintly(scene, &shared, shared.whole());
        ribbon(
            scene,
            &tracing(&mut pinned.strides().filter(|stride| !others.contains(stride))),
            0.0,
            PINNED,
        );
        let stray = tracing(&mut other.replay.strides().filter(|stride| !own.contains(stride)));
        ribbon(scene, &stray, beside(board), INTRUDER);
        paint_faults(scene, board, pinned);
        legend.push(entry(
            INTRUDER,
            if analysis.rival().is_some() { "as short" } else { "the shortest way now" },
        ));
        legend.push(entry(PINNED.gamma_multiply(0.45), "both"));
    } else {
        paint_pin(scene, board, pinned);
    }
    if let Some(Err(misfit)) = analysis.fixes().ready() {
        legend.extend(paint_misfit(scene, board, misfit));
    }
    legend
}

fn paint_pin(scene: &Scene, board: &Board, replay: &Replay) {
    if board.is_maze() && scene.is_close() {
        let cells = replay.frames.iter().map(|frame| frame.piece[0]);
        for cell in cells.filter(|&cell| scene.view.contains(cell) && board.area().contains(cell)) {
            scene.shapes([Shape::Outline {
                rect: parts::card(cell),
                radius: 0.1,
                width: 0.04,
                color: PINNED,
            }]);
        }
    }
    ribbon(scene, &Tracing::new(board.puzzle(), replay), 0.0, PINNED);
    paint_faults(scene, board, replay);
}

fn paint_faults(scene: &Scene, board: &Board, replay: &Replay) {
    for &(made, step) in &replay.faults {
        let from = replay.frames[made].piece;
        if let Move::Go(direction) = step
            && scene.view.expanded(2).contains(from[0])
        {
            scene.fall(board.puzzle(), from, direction);
        }
    }
}

fn paint_misfit(scene: &Scene, board: &Board, misfit: &Misfit) -> Legend {
    for &cell in
        misfit.cells.iter().filter(|&&cell| misfit.cut.is_empty() && scene.view.contains(cell))
    {
        scene.outline(cell, 2.5, scene.palette.bad);
    }
    if misfit.cut.is_empty() {
        return Legend::new();
    }
    ribbon(
        scene,
        &Tracing::of(board.puzzle(), misfit.cut.iter().copied()),
        -beside(board),
        INTRUDER,
    );
    vec![entry(INTRUDER, "cuts across")]
}

/// The route so far, the ghost at its end, and where that can go.
pub fn paint_drawing(
    scene: &Scene,
    board: &Board,
    analysis: &Analysis,
    drawing: &Drawing,
) -> Legend {
    let Some(replay) = &drawing.replay else { return Legend::new() };
    let place = parts::place(board.puzzle(), replay.last().piece);
    let mut legend = Legend::new();
    if let Some((old, shared)) = drawing.ghost() {
        let old = Tracing::new(board.puzzle(), &old);
        faintly(scene, &old, shared..old.whole().end);
        legend.push(entry(PINNED.gamma_multiply(0.45), "the rest, as it was"));
    }
    if board.is_bloxorz() && replay.moves() > 0 {
        // It is see-through, so that what the pen puts under it shows.
        let palette = crate::picture::Palette {
            block: scene.palette.block.gamma_multiply(0.55),
            ..*scene.palette
        };
        scene.shapes(parts::block(replay.last().piece, place, &palette));
    }
    if let Some(pinned) = analysis.pinned() {
        paint_pin(scene, board, pinned);
    }
    if board.is_maze() {
        scene.shapes([Shape::Outline {
            rect: place.shrink(0.1),
            radius: 0.15,
            width: 0.07,
            color: PINNED,
        }]);
    }
    let Some(review) = &drawing.sketch.review else { return legend };
    if let Some(misfit) = &review.misfit {
        legend.extend(paint_misfit(scene, board, misfit));
    }
    let back = way_back(replay, board);
    for direction in Direction::ALL
        .into_iter()
        .filter(|&direction| board.is_bloxorz() && Some(direction) != back)
    {
        let rect = parts::landing(Puzzle::Bloxorz, replay.last().piece, direction).shrink(0.14);
        if review.cutting_moves.contains(&direction) {
            scene.shapes(cutting_mark(rect));
        } else {
            scene.shapes([Shape::Outline { rect, radius: 0.1, width: 0.03, color: PINNED }]);
        }
    }
    if review.cutting_moves.iter().any(|&direction| Some(direction) != back) {
        legend.push((cutting_mark(UNIT.shrink(0.1)), "would make a shortcut".into()));
    }
    legend
}

fn cutting_mark(rect: egui::Rect) -> Vec<Shape> {
    let mut shapes = vec![Shape::Outline { rect, radius: 0.1, width: 0.06, color: INTRUDER }];
    shapes.extend(Shape::cross(rect.shrink(0.04), 0.06, INTRUDER));
    shapes
}

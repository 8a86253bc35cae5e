//! The pin where it isn't the solution: while it is drawn, and once it is broken or beaten.

use egui::{Color32, Vec2};

use super::overlay::Legend;
use super::scene::Scene;
use crate::editor::{Analysis, Drawing, way_back};
use crate::grid::Direction;
use crate::picture::route::{Tracing, arrow};
use crate::picture::{Shape, parts, rect_of};
use crate::propose::fit::Misfit;
use crate::puzzle::{Board, Move, Puzzle, Replay};

const PINNED: Color32 = Color32::from_rgb(0xf5, 0xa5, 0x0b);
const INTRUDER: Color32 = Color32::from_rgb(0xff, 0x4f, 0xa3);
const CASING: Color32 = Color32::from_rgb(0x14, 0x17, 0x1d);

fn entry(color: Color32, words: &str) -> (Vec<Shape>, String) {
    (arrow([0.05, 0.5].into(), [0.95, 0.5].into(), 0.14, color).into(), words.into())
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
    if board.maze().is_some() { 0.14 } else { 0.25 }
}

/// A lost pin beside the solution, or else a rival beside the pin.
pub fn paint_beside_the_solution(scene: &Scene, board: &Board, analysis: &Analysis) -> Legend {
    let solution =
        if board.maze().is_some() { scene.palette.maze_route[0] } else { scene.palette.block };
    if let Some(rival) = analysis.rival() {
        ribbon(scene, &rival.route, beside(board), INTRUDER);
        return vec![entry(solution, "as pinned"), entry(INTRUDER, "as short")];
    }
    let Some(pinned) = analysis.lost_pin() else { return Legend::new() };
    let has_solution = analysis.solution_route().is_some();
    paint_pin(scene, board, pinned, if has_solution { beside(board) } else { 0.0 });
    let mut legend = vec![entry(PINNED, "as pinned")];
    legend.extend(has_solution.then(|| entry(solution, "the shortest way now")));
    if let Some(Err(misfit)) = analysis.fixes().ready() {
        legend.extend(paint_misfit(scene, board, misfit));
    }
    legend
}

fn paint_pin(scene: &Scene, board: &Board, replay: &Replay, aside: f32) {
    if board.maze().is_some() && scene.is_close() {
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
    ribbon(scene, &Tracing::new(board.puzzle(), replay), aside, PINNED);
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
    let Some(replay) = drawing.replay() else { return Legend::new() };
    let place = parts::place(board.puzzle(), replay.last().piece);
    let mut legend = Legend::new();
    if board.terrain().is_some() && replay.moves() > 0 {
        scene.shapes(parts::block(
            replay.last().piece,
            place,
            &crate::picture::Palette { block: PINNED, ..*scene.palette },
        ));
    }
    if let Some(pinned) = analysis.pinned() {
        paint_pin(scene, board, pinned, 0.0);
    }
    if board.maze().is_some() {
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
    let back = way_back(&replay, board);
    for direction in Direction::ALL
        .into_iter()
        .filter(|&direction| board.terrain().is_some() && Some(direction) != back)
    {
        let rect = parts::landing(Puzzle::Bloxorz, replay.last().piece, direction).shrink(0.14);
        if review.cutting_moves.contains(&direction) {
            scene.shapes(cutting_mark(rect));
        } else {
            scene.shapes([Shape::Outline { rect, radius: 0.1, width: 0.03, color: PINNED }]);
        }
    }
    if review.cutting_moves.iter().any(|&direction| Some(direction) != back) {
        legend.push((
            cutting_mark(rect_of(crate::grid::Cell::ORIGIN).shrink(0.1)),
            "would make a shortcut".into(),
        ));
    }
    legend
}

/// A frame that is struck through.
fn cutting_mark(rect: egui::Rect) -> Vec<Shape> {
    let inner = rect.shrink2(Vec2::splat(0.04));
    let mut shapes = vec![Shape::Outline { rect, radius: 0.1, width: 0.06, color: INTRUDER }];
    for points in
        [[inner.left_top(), inner.right_bottom()], [inner.right_top(), inner.left_bottom()]]
    {
        shapes.push(Shape::Line { points: points.into(), width: 0.06, color: INTRUDER });
    }
    shapes
}

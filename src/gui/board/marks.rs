//! A level being edited: the board, and over it the solution, the mode's marks and what has been found.

use egui::{Align2, Color32};

use super::overlay;
use super::scene::Scene;
use super::textures::TextureCache;
use crate::editor::Solved;
use crate::gui::icons::Mood;
use crate::gui::state::AppState;
use crate::gui::widgets::paint_in;
use crate::insight::{Intent, Repair};
use crate::picture::{Shape, parts, rect_of};
use crate::puzzle::{Board, Paint};
use crate::solve::Verdict;

/// `paint_marks` may give an instruction, which then takes the legend's place.
pub fn paint_level(
    scene: &Scene,
    state: &AppState,
    textures: &mut TextureCache,
    paint_marks: impl FnOnce(&mut TextureCache) -> Option<&'static str>,
) {
    let (board, analysis) = (state.editor.document().board(), state.editor.analysis());
    let has_shortcut = analysis.solved().is_some_and(|solved| matches!(solved.intent, Some(Intent::Shortcut { .. })));
    let shows_path = state.preferences.shows_solution || has_shortcut;
    let path = analysis.solved().and_then(|solved| solved.path.as_ref()).filter(|_| shows_path);
    let step = Some(analysis.step()).filter(|&step| step > 0);
    let frame = path.and_then(|(replay, _)| replay.frames.get(step?));

    scene.board(board, frame, textures);
    let legend = overlay::paint(scene, state);
    if let Some((_, route)) = path
        && analysis.what_if().is_none()
    {
        scene.route(route, step);
    }
    if let Some(frame) = frame {
        scene.player(board, frame.piece, parts::place(board.puzzle(), frame.piece));
    }
    if let Some(selection) = state.editor.selection() {
        scene.shapes([Shape::Rect {
            rect: rect_of(selection),
            radius: 0.0,
            color: scene.palette.block.gamma_multiply(0.2),
        }]);
        scene.outline(selection, 2.0, scene.palette.block);
    }
    let instruction = paint_marks(textures);
    if let Some(solved) = analysis.solved() {
        paint_findings(scene, board, solved);
    }
    if let Some(repair) = state.previewed_repair.and_then(|index| analysis.repairs().get(index)) {
        paint_repair(scene, board, repair, textures);
    }
    match instruction {
        Some(text) => overlay::paint_legend(scene, &[(Vec::new(), text.into())]),
        None => overlay::paint_legend(scene, &legend),
    }
}

fn paint_findings(scene: &Scene, board: &Board, solved: &Solved) {
    if let Some(ends) = solved.ends {
        scene.landmarks(board, ends);
    }
    let flaw = if let Verdict::Invalid(flaw) = &solved.verdict { flaw.at } else { None };
    for cell in solved.hints.iter().map(|&(cell, _)| cell).chain(flaw) {
        let corner = scene.to_screen * rect_of(cell).right_top();
        let badge = Align2::RIGHT_TOP.anchor_size(corner, egui::Vec2::splat((0.34 * scene.scale()).clamp(9.0, 20.0)));
        paint_in(scene.painter, badge, Mood::Caution.badge(scene.palette));
    }
    if solved.verdict == Verdict::Impossible {
        scene.painter.rect_stroke(scene.painter.clip_rect(), 0, (3.0, scene.palette.bad), egui::StrokeKind::Inside);
    }
}

fn paint_repair(scene: &Scene, board: &Board, repair: &Repair, textures: &mut TextureCache) {
    for &(cell, paint) in &repair.edits {
        match (paint, board) {
            (Paint::Tile(tile), _) => scene.tiles([(cell, tile)].into_iter(), 1.0, textures),
            (Paint::Number(number), Board::Maze(maze)) => {
                scene.shapes(parts::maze_cell(maze, cell, number.to_string(), scene.palette))
            }
            (Paint::Number(_), Board::Bloxorz(_)) => {}
        }
        scene.outline(cell, 6.0, Color32::from_black_alpha(120));
        scene.outline(cell, 4.0, scene.palette.good);
    }
}

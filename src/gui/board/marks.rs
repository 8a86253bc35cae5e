//! A level being edited: the board, and over it the solution, the wires and the user's own marks.

use egui::{Align2, Color32, FontId, Rect, vec2};

use super::art::Art;
use super::overlay;
use super::scene::Scene;
use crate::editor::{Editor, Solved, Tool};
use crate::grid::Cell;
use crate::gui::icons::Mood;
use crate::gui::shell::Shell;
use crate::gui::widgets::{capitalised, paint_in};
use crate::insight::Intent;
use crate::picture::parts::{self, Wire};
use crate::picture::{Shape, rect_of};
use crate::puzzle::bloxorz::{Terrain, Tile};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Paint};
use crate::solve::Verdict;

pub fn paint_level(scene: &Scene, shell: &Shell, art: &mut Art, pointed: Option<Cell>, shows_cursor: bool) {
    let editor = &shell.editor;
    let (board, solved) = (editor.document.board(), editor.solved());
    let has_shortcut = solved.is_some_and(|solved| matches!(solved.intent, Some(Intent::Shortcut { .. })));
    let path =
        solved.and_then(|solved| solved.path.as_ref()).filter(|_| shell.preferences.shows_solution || has_shortcut);
    let frame = path.and_then(|(replay, _)| replay.frames.get(editor.step)).filter(|_| editor.step > 0);

    scene.board(board, frame, art);
    let legend = overlay::paint(scene, shell);
    if let Some((_, route)) = path.filter(|_| editor.what_if().is_none()) {
        scene.route(route, frame.map(|_| editor.step));
    }
    if let Some(frame) = frame {
        scene.player(
            board,
            frame.piece,
            if board.maze().is_some() { rect_of(frame.piece[0]) } else { parts::footprint(frame.piece) },
        );
    }
    match &**board {
        Board::Bloxorz(terrain) => terrain_marks(scene, editor, terrain, art, pointed),
        Board::Maze(maze) => maze_marks(scene, editor, maze),
    }
    solved.into_iter().for_each(|solved| findings(scene, board, solved));
    repair_preview(scene, editor, art);
    if let Some(selection) = editor.focus.selection {
        scene.shapes([Shape::Rect {
            rect: rect_of(selection),
            radius: 0.0,
            color: scene.palette.block.gamma_multiply(0.2),
        }]);
        scene.outline(selection, 2.0, scene.palette.block);
    }
    if shows_cursor && board.terrain().is_some() {
        scene.outline(editor.focus.cursor, 2.5, scene.palette.ink);
    }
    match instruction(editor) {
        Some(text) => overlay::paint_legend(scene, &[(Vec::new(), text.into())]),
        None => overlay::paint_legend(scene, &legend),
    }
}

fn instruction(editor: &Editor) -> Option<&'static str> {
    let focus = &editor.focus;
    let pasting = focus.floating.as_ref().map(|_| "Click to put it down. X, Y and Z turn it; Escape drops it.");
    let wants_source = editor.hand.tool == Tool::Wire && editor.board().terrain().is_some();
    pasting
        .or(focus.wiring.map(|source| source.instruction()))
        .or(wants_source.then_some("Click a switch or a split tile."))
}

fn terrain_marks(scene: &Scene, editor: &Editor, terrain: &Terrain, art: &mut Art, pointed: Option<Cell>) {
    let (palette, source) = (scene.palette, editor.focus.wiring);
    scene.wires(terrain, |cell| Some(cell) == pointed || source.is_some_and(|source| source.cell() == cell));
    if let Some(source) = source {
        [source.cell()]
            .into_iter()
            .chain(source.first_target())
            .for_each(|cell| scene.outline(cell, 3.0, palette.split));
        let loose = |to| {
            Wire { from: source.cell(), to, label: "", is_split: terrain.tile(source.cell()) == Tile::Split }
                .cord(2, true, palette)
        };
        scene.shapes(pointed.into_iter().chain(source.first_target()).filter(|&to| to != source.cell()).map(loose));
    }
    let (bounds, middle) = (rect_of(terrain.tiles.area()).expand(0.4), rect_of(terrain.tiles.area()).center());
    let axes = [
        [[middle.x, bounds.top()], [middle.x, bounds.bottom()]],
        [[bounds.left(), middle.y], [bounds.right(), middle.y]],
    ];
    let shown = axes.iter().zip(editor.hand.mirror).filter(|(_, is_on)| *is_on);
    scene.shapes(shown.map(|(ends, _)| Shape::line(ends, 1.5 / scene.scale(), palette.split)));

    let Some(cell) = pointed else { return };
    let shift = scene.painter.ctx().input(|input| input.modifiers.shift);
    if let Some(floating) = &editor.focus.floating {
        const MOST_DRAWN: usize = 40_000;
        let area = floating.tiles.area().shifted(cell);
        let seen = area.intersection(scene.view).filter(|seen| seen.size() <= MOST_DRAWN);
        scene.tiles(seen.into_iter().flat_map(|seen| seen.cells()).map(|at| (at, floating.tile(at - cell))), 0.85, art);
        scene.outline(area, 2.0, palette.block);
    } else if let Some((tile, cells)) = editor.preview(cell, shift, scene.view).filter(|_| editor.what_if().is_none()) {
        let changed = cells.into_iter().filter(|&cell| terrain.tiles.get(cell) != Some(tile));
        scene.tiles(changed.map(|cell| (cell, tile)), 0.6, art);
        scene.outline(cell, 1.5, palette.ink.gamma_multiply(0.7));
    } else if terrain.tiles.area().contains(cell) {
        scene.outline(cell, 1.5, palette.ink.gamma_multiply(0.7));
    }
}

fn maze_marks(scene: &Scene, editor: &Editor, maze: &Maze) {
    let (palette, cursor) = (scene.palette, editor.focus.cursor);
    let error = editor.focus.entry.as_ref().and_then(|entry| entry.error.as_ref());
    if let Some(entry) = editor.focus.entry.as_ref().filter(|entry| entry.error.is_none()) {
        scene.shapes(parts::maze_cell(maze, cursor, format!("{}|", entry.text), palette));
    }
    let card = scene.to_screen * parts::card(cursor);
    scene.painter.rect_stroke(
        card,
        0.1 * scene.scale(),
        (2.5, if error.is_some() { palette.bad } else { palette.ink }),
        egui::StrokeKind::Outside,
    );
    if let Some(error) = error {
        let text =
            scene.painter.layout(format!("{}.", capitalised(error)), FontId::proportional(14.0), palette.ink, 260.0);
        let room = scene.painter.clip_rect().shrink2(text.size() / 2.0 + vec2(12.0, 10.0));
        let bubble = Rect::from_center_size(
            (card.center_bottom() + vec2(0.0, 16.0 + text.size().y / 2.0)).min(room.max).max(room.min),
            text.size(),
        );
        let fill = palette.backdrop.lerp_to_gamma(palette.bad, 0.2);
        scene.painter.rect(bubble.expand(7.0), 6, fill, (1.5, palette.bad), egui::StrokeKind::Inside);
        scene.painter.galley(bubble.min, text, palette.ink);
    }
}

fn findings(scene: &Scene, board: &Board, solved: &Solved) {
    solved.ends.into_iter().for_each(|ends| scene.landmarks(board, ends));
    let flaw = if let Verdict::Invalid(flaw) = &solved.verdict { flaw.at } else { None };
    for cell in solved.hints.iter().map(|hint| hint.0).chain(flaw) {
        let corner = scene.to_screen * rect_of(cell).right_top();
        let badge = Align2::RIGHT_TOP.anchor_size(corner, egui::Vec2::splat((0.34 * scene.scale()).clamp(9.0, 20.0)));
        paint_in(scene.painter, badge, Mood::Caution.badge(scene.palette));
    }
    if solved.verdict == Verdict::Impossible {
        scene.painter.rect_stroke(scene.painter.clip_rect(), 0, (3.0, scene.palette.bad), egui::StrokeKind::Inside);
    }
}

fn repair_preview(scene: &Scene, editor: &Editor, art: &mut Art) {
    let Some(repair) = editor.aids.previewed.and_then(|index| editor.repairs().get(index)) else { return };
    for &(cell, paint) in &repair.edits {
        match (paint, editor.board().maze()) {
            (Paint::Tile(tile), _) => scene.tiles([(cell, tile)].into_iter(), 1.0, art),
            (Paint::Number(number), maze) => scene.shapes(
                maze.into_iter().flat_map(|maze| parts::maze_cell(maze, cell, number.to_string(), scene.palette)),
            ),
        }
        scene.outline(cell, 6.0, Color32::from_black_alpha(120));
        scene.outline(cell, 4.0, scene.palette.good);
    }
}

//! A level being edited: the board, and over it the solution, the mode's marks and what has been found.

use egui::{Align2, Color32};

use super::scene::Scene;
use super::textures::TextureCache;
use super::{comparison, journey, overlay, pin, rulers};
use crate::editor::{Drawing, RouteChoice, Trimming};
use crate::grid::Cell;
use crate::gui::icons::Mood;
use crate::gui::preferences::Tab;
use crate::gui::state::AppState;
use crate::gui::widgets::paint_in;
use crate::insight::Report;
use crate::picture::UNIT;
use crate::picture::wiring::Cord;
use crate::picture::{Shape, parts, rect_of, vector};
use crate::playtest::Study;
use crate::propose::{Proposal, Rewiring};
use crate::puzzle::Board;
use crate::solve::{Answer, Verdict};

/// `paint_marks` may give an instruction, which then takes the legend's place. Gives what the legend covers.
pub fn paint_level(
    scene: &Scene,
    state: &AppState,
    textures: &mut TextureCache,
    pointed: Option<Cell>,
    paint_marks: impl FnOnce(&mut TextureCache) -> Option<&'static str>,
) -> Option<egui::Rect> {
    let (board, analysis) = (state.editor.document().board(), state.editor.analysis());
    let study = state
        .editor
        .study(state.editor.document().current())
        .filter(|_| state.preferences.is_showing(Tab::Players));
    let shown = if state.shows_route() && study.is_none() { analysis.shown() } else { None };
    let frame = if analysis.step() > 0 {
        shown.and_then(|shown| shown.replay.frames.get(analysis.step()))
    } else {
        None
    };

    scene.board(board, frame, textures);
    let mut legend = overlay::paint(scene, state);
    if board.is_bloxorz() {
        scene.bridge_frames(analysis.schematic());
    }
    let hides_routes =
        state.overlay.hides_the_route() || state.editor.trimming().is_some() || study.is_some();
    let compares = !hides_routes
        && *analysis.choice() == RouteChoice::USUAL
        && analysis.step() == 0
        && (analysis.lost_pin().is_some() || analysis.rival().is_some());
    let drawn = if hides_routes || compares { None } else { shown };
    if let Some(shown) = drawn {
        legend.extend(journey::paint_route(
            scene,
            board,
            analysis,
            shown,
            pointed.filter(|_| !state.editor.mode().is_dragging()),
        ));
    }
    if compares {
        legend.extend(pin::paint_breach(scene, board, analysis, shown));
    }
    if let Some(frame) = frame {
        scene.player(board, frame.piece, parts::place(board.puzzle(), frame.piece));
        if let Some(maze) = board.maze() {
            scene.legal_steps(maze, frame.piece);
        }
    }
    let selection = state.editor.selected();
    if let Some(terrain) = board.terrain() {
        scene.cords(terrain, analysis.schematic(), |cell| {
            state.preferences.shows_wires
                || Some(cell) == pointed
                || state.lit_cells.borrow().contains(&cell)
                || selection.as_ref().is_some_and(|region| region.contains(cell))
        });
        scene.tags(terrain, analysis.schematic());
    }
    if let Some(shown) = drawn {
        journey::paint_order(scene, shown, analysis.step());
    }
    if let Some(study) = study {
        legend = paint_study(scene, board, study);
    }
    if let Some(selection) = &selection {
        scene.region(selection, scene.palette.block);
    }
    if let Some(draft) =
        state.compared_draft.and_then(|index| state.editor.level().drafts.get(index))
    {
        legend = comparison::paint(scene, board, &draft.board, textures);
    }
    legend.extend(paint_adjustment(scene, state));
    let instruction = paint_marks(textures);
    if let Some(report) = analysis.report() {
        paint_findings(scene, board, report);
    }
    for &cell in state.lit_cells.borrow().iter() {
        paint_highlight(scene, cell, scene.palette.caution);
    }
    if let Some(repair) = &*state.previewed_fix.borrow() {
        paint_repair(scene, board, repair, textures);
    }
    if let Some(maze) = board.maze() {
        scene.locks(maze);
    }
    if let Some(Trimming { plan: Some(plan), .. }) = state.editor.trimming() {
        legend = overlay::paint_trim(scene, board, &plan.board);
    }
    // Only where there are coordinates to look up, so that a plain level stays plain.
    let has_wiring = board.terrain().is_some_and(|terrain| !terrain.wiring.is_empty());
    if has_wiring
        || pointed.is_some()
        || !state.preferences.is_showing(Tab::Level) && state.preferences.shows_inspector
    {
        rulers::paint(scene, board, pointed);
    }
    overlay::paint_legend(scene, &instruction.map_or(legend, overlay::note))
}

/// The board with nothing over it but the route that is being drawn. Gives what the legend covers.
pub fn paint_drawing(
    scene: &Scene,
    state: &AppState,
    drawing: &Drawing,
    textures: &mut TextureCache,
) -> Option<egui::Rect> {
    let (board, analysis) = (state.editor.document().board(), state.editor.analysis());
    let replay = drawing.replay.as_ref();
    scene.board(
        board,
        replay.filter(|replay| replay.moves() > 0).map(|replay| replay.last()),
        textures,
    );
    let mut legend = pin::paint_drawing(scene, board, analysis, drawing);
    legend.extend(paint_adjustment(scene, state));
    match &**board {
        Board::Bloxorz(terrain) => scene.wiring(terrain, analysis.schematic()),
        Board::Maze(maze) => scene.locks(maze),
    }
    overlay::paint_legend(scene, &legend)
}

/// Marks the cells that a fit has just changed.
fn paint_adjustment(scene: &Scene, state: &AppState) -> Option<(Vec<Shape>, String)> {
    let cells = &state.editor.adjustment().filter(|adjustment| !adjustment.cells.is_empty())?.cells;
    for &cell in cells.iter().filter(|&&cell| scene.view.contains(cell)) {
        paint_highlight(scene, cell, scene.palette.good);
    }
    Some((vec![Shape::frame(0.1, 0.1, 0.1, scene.palette.good)], "changed by the fix".into()))
}

/// How often testers fell or gave up at each place.
fn paint_study(scene: &Scene, board: &Board, study: &Study) -> overlay::Legend {
    let fell =
        |center| Shape::Disc { center, radius: 0.27, color: Color32::from_rgb(0xc2, 0x2b, 0x25) };
    let gave_up = |center| Shape::Rect {
        rect: egui::Rect::from_center_size(center, egui::Vec2::splat(0.46)),
        radius: 0.05,
        color: Color32::from_rgb(0x7a, 0x52, 0x00),
    };
    let count = |center, count: usize| Shape::Text {
        center,
        size: 0.3,
        text: count.to_string(),
        color: Color32::WHITE,
    };
    let shift = vector(study.older.as_ref().map_or(Cell::ORIGIN, |older| older.shift));
    for (&piece, &falls) in &study.falls {
        let center = parts::footprint(piece).center() + shift;
        scene.shapes([fell(center), count(center, falls)]);
    }
    for (&piece, &stops) in &study.stops {
        let center = parts::place(board.puzzle(), piece).center() + shift + egui::Vec2::splat(0.18);
        scene.shapes([gave_up(center), count(center, stops)]);
    }
    let middle = UNIT.center();
    let age = if study.older.is_some() { ", on an older board" } else { "" };
    vec![
        (
            vec![fell(middle)],
            format!("{} here{age}", if study.is_of_a_maze { "Stuck" } else { "Fell" }),
        ),
        (vec![gave_up(middle)], format!("Gave up here{age}")),
    ]
}

fn paint_highlight(scene: &Scene, cell: Cell, color: Color32) {
    scene.outline(cell, 6.0, Color32::from_black_alpha(120));
    scene.outline(cell, 4.0, color);
}

fn paint_findings(scene: &Scene, board: &Board, report: &Report) {
    if let Some(ends) = report.ends {
        scene.landmarks(board, ends);
    }
    let flaw = if let Verdict::Invalid(flaw) = &*report.verdict { flaw.at } else { None };
    for cell in report.hints.iter().map(|&(cell, _)| cell).chain(flaw) {
        let corner = scene.to_screen * rect_of(cell).right_top();
        let badge = Align2::RIGHT_TOP
            .anchor_size(corner, egui::Vec2::splat((0.34 * scene.scale()).clamp(9.0, 20.0)));
        paint_in(scene.painter, badge, Mood::Caution.badge(scene.palette));
    }
    if report.answer == Answer::Impossible {
        scene.painter.rect_stroke(
            scene.painter.clip_rect(),
            0,
            (3.0, scene.palette.bad),
            egui::StrokeKind::Inside,
        );
    }
}

fn paint_repair(scene: &Scene, board: &Board, repair: &Proposal, textures: &mut TextureCache) {
    for &(cell, paint) in &repair.edits {
        scene.cell(board, cell, paint, textures);
    }
    if let Some(Rewiring { switch, action, ref bridges }) = repair.rewiring {
        let color = if action.is_some() { scene.palette.goal } else { scene.palette.bad };
        scene.shapes(bridges.iter().flat_map(|bridge| {
            Cord { from: switch, to: bridge.nearest_cell(switch), color }.shapes()
        }));
        paint_highlight(scene, switch, scene.palette.good);
    }
    for cell in repair.cells() {
        paint_highlight(scene, cell, scene.palette.good);
    }
}

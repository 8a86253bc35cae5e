//! The generator's candidates as cards, or the one that is being played.

use egui::{Rect, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use std::sync::Arc;

use crate::editor::{Candidate, GeneratorCommand, Play};
use crate::gui::board::{Scene, TextureCache};
use crate::gui::input::play_input_for;
use crate::gui::state::AppState;
use crate::gui::widgets::paint_tinted_line;
use crate::insight::Misleading;
use crate::picture::Palette;
use crate::picture::{Shape, center_of};
use crate::puzzle::bloxorz::Schematic;
use crate::puzzle::{Board, Ending};
use crate::words::{counted, joined};

pub fn ui(ui: &mut Ui, state: &AppState, textures: &mut TextureCache) {
    ui.set_min_size(ui.available_size());
    let Some((candidate, play)) = state.editor.gallery().trial() else {
        return cards_ui(ui, state, textures);
    };
    trial_ui(ui, &candidate.level.board, play, candidate.moves, textures, state.palette);
    for event in ui.input(|input| input.events.clone()) {
        if let Some(input) = play_input_for(&event, &state.preferences.keys) {
            state.ask(GeneratorCommand::Play(input));
        }
    }
}

fn cards_ui(ui: &mut Ui, state: &AppState, textures: &mut TextureCache) {
    let (gallery, palette) = (state.editor.gallery(), state.palette);
    let (shown, chosen) = (Vec::from_iter(gallery.shown()), gallery.chosen());
    if shown.is_empty() {
        let text = if gallery.progress().is_some() {
            "Searching…"
        } else {
            "Levels show here as they are found."
        };
        ui.painter().rect_filled(ui.max_rect(), 6, palette.backdrop);
        ui.centered_and_justified(|ui| ui.weak(text));
        return;
    }
    let columns = (ui.available_width() / 240.0).max(1.0) as usize;
    let size =
        vec2((ui.available_width() - 12.0) / columns as f32 - ui.spacing().item_spacing.x, 228.0);
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        size.y,
        shown.len().div_ceil(columns),
        |ui, rows| {
            for row in shown.chunks(columns).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    for candidate in row {
                        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
                        let is_chosen = chosen.iter().any(|other| other.number == candidate.number);
                        let name = format!(
                            "Candidate {}: {}",
                            candidate.number,
                            counted(candidate.moves, "move")
                        );
                        response.widget_info(|| {
                            WidgetInfo::selected(Role::CheckBox, true, is_chosen, &name)
                        });
                        paint_card(ui, rect, candidate, textures, palette);
                        if is_chosen || response.hovered() || response.has_focus() {
                            let stroke =
                                (if is_chosen { 3.0 } else { 1.0 }, ui.visuals().selection.bg_fill);
                            ui.painter().rect_stroke(rect, 6, stroke, StrokeKind::Inside);
                        }
                        if response.double_clicked() {
                            state.ask(GeneratorCommand::Try(Some(candidate.number)));
                        }
                        if response.clicked() && !(response.double_clicked() && is_chosen) {
                            state.ask(GeneratorCommand::Choose(candidate.number));
                        }
                        response.on_hover_text(format!(
                            "{}\nClick to choose, and double-click to play.",
                            remark(candidate)
                        ));
                    }
                });
            }
        },
    );
}

fn paint_card(
    ui: &Ui,
    rect: Rect,
    candidate: &Candidate,
    textures: &mut TextureCache,
    palette: &Palette,
) {
    let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - 44.0);
    let (painter, board) = (ui.painter_at(rect), &candidate.level.board);
    painter.rect_filled(rect, 6, palette.backdrop);
    let scene = Scene::fitted(&painter, picture, board, palette);
    scene.preview(picture, board, textures);
    if let Some(terrain) = board.terrain() {
        scene.cords(terrain, &Schematic::new(terrain), |_| true);
    }
    if let Some(route) = &candidate.route {
        scene.route(board, route, route.whole());
    }
    for &cell in &candidate.changed {
        scene.shapes([Shape::Disc {
            center: center_of(cell)
                + if board.is_maze() { vec2(0.3, -0.3) } else { vec2(0.0, 0.0) },
            radius: 0.13,
            color: palette.split,
        }]);
    }
    let (first, second) = caption.shrink2(vec2(10.0, 4.0)).split_top_bottom_at_fraction(0.5);
    let headline = counted(candidate.moves, "move") + &candidate.figures.forks_in_words();
    paint_tinted_line(ui, first, &headline, 13.0, ui.visuals().strong_text_color());
    let color =
        if candidate.shortfall.is_some() { palette.bad } else { ui.visuals().weak_text_color() };
    paint_tinted_line(ui, second, &remark(candidate), 12.0, color);
}

/// What is wrong with it, or else what tells it from the others.
fn remark(candidate: &Candidate) -> String {
    if let Some(shortfall) = &candidate.shortfall {
        return format!("The nearest: {shortfall}");
    }
    let mut parts = Vec::new();
    if !candidate.changed.is_empty() {
        parts.push(counted(candidate.changed.len(), "change"));
    }
    parts.extend(candidate.misleading.map(Misleading::brief));
    if candidate.changed.is_empty() {
        parts.extend(candidate.figures.solutions.map(|count| format!("{count} shortest")));
    }
    joined(parts, ", ")
}

fn trial_ui(
    ui: &mut Ui,
    board: &Arc<Board>,
    play: &Play,
    best: u32,
    textures: &mut TextureCache,
    palette: &Palette,
) {
    let (rect, _) = ui.allocate_exact_size(ui.available_size() - vec2(0.0, 26.0), Sense::hover());
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 6, palette.backdrop);
    let scene = Scene::fitted(&painter, rect, board, palette);
    scene.game(board, play, textures);
    if let Some(terrain) = board.terrain() {
        scene.wiring(terrain, &Schematic::new(terrain));
    }
    let made = counted(play.moves_made(), "move");
    ui.label(match play.replay().ending {
        Ending::Won => format!("Solved in {made}; the best is {best}."),
        Ending::Failed(_) => "It fell. Z takes the move back, and R restarts.".into(),
        Ending::Unfinished => match play.refusal() {
            Some(refusal) => refusal,
            None => format!(
                "{made} made. Arrows move, Space swaps cubes, Z takes back, H gives a hint."
            ),
        },
    });
    if play.is_busy() || play.is_watching() {
        ui.ctx().request_repaint();
    }
}

//! The open level's drafts, as small pictures.

use egui::{Grid, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};

use crate::editor::DraftCommand;
use crate::gui::board::TextureCache;
use crate::gui::state::AppState;
use crate::gui::widgets::{health_in_words, paint_answer};
use crate::insight::Figures;
use crate::pack::Level;
use crate::words::{excerpt, grouped};

const IN_A_ROW: usize = 3;
const HEIGHT: f32 = 72.0;

pub fn ui(ui: &mut Ui, state: &mut AppState, textures: &mut TextureCache) {
    let rows = state.editor.level().drafts.len().div_ceil(IN_A_ROW);
    let scroll = egui::ScrollArea::vertical()
        .id_salt("drafts")
        .max_height(0.5 * ui.available_height().max(2.0 * HEIGHT));
    let width = (ui.available_width() - 4.0) / IN_A_ROW as f32 - 4.0;
    scroll.show_rows(ui, HEIGHT, rows, |ui, rows| {
        for row in rows {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for index in row * IN_A_ROW..(row + 1) * IN_A_ROW {
                    draft_ui(ui, state, textures, index, width);
                }
            });
        }
    });
}

fn draft_ui(
    ui: &mut Ui,
    state: &mut AppState,
    textures: &mut TextureCache,
    index: usize,
    width: f32,
) {
    let (level, analysis) = (state.editor.level(), state.editor.analysis());
    let Some(draft) = level.drafts.get(index) else { return };
    let figures = analysis.figures_of(draft);
    let name = name_of(draft, index);
    let (mood, verdict) = health_in_words(figures.map(|figures| figures.health));

    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name}, {verdict}")));
    let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - 20.0);
    textures.paint_thumbnail(ui.painter(), picture, &draft.board, state.palette);
    paint_answer(ui, caption, mood, &verdict, state.palette);
    let is_as_now = draft.is_same_version(level);
    if is_as_now || response.hovered() || response.has_focus() {
        let color = if is_as_now { state.palette.block } else { state.palette.ink };
        ui.painter().rect_stroke(picture, 4, (2.0, color), StrokeKind::Inside);
    }

    if response.hovered() || response.has_focus() {
        state.compared_draft = Some(index);
    }
    if response.clicked() {
        state.ask(DraftCommand::Restore(index));
    }
    response.context_menu(|ui| {
        for (label, command) in [
            ("Make a level of it", DraftCommand::Promote(index)),
            ("Delete", DraftCommand::Delete(index)),
        ] {
            if ui.button(label).clicked() {
                state.ask(command);
            }
        }
    });
}

fn name_of(draft: &Level, index: usize) -> String {
    draft.name().map_or(format!("Draft {}", index + 1), |name| excerpt(name, 12))
}

/// The figures of the draft at `index` beside today's. A tooltip would cover the cells that differ.
pub fn comparison_ui(ui: &mut Ui, state: &AppState, index: usize) {
    let (level, analysis) = (state.editor.level(), state.editor.analysis());
    let Some(draft) = level.drafts.get(index) else { return };
    let name = &name_of(draft, index);
    let both = [draft, level].map(|version| analysis.figures_of(version));
    type Figure = fn(&Figures) -> Option<String>;
    let rows: [(&str, Figure); 5] = [
        ("Verdict", |figures| Some(health_in_words(Some(figures.health)).1)),
        ("Solutions", |figures| Some(figures.solutions?.to_string())),
        ("Dead ends", |figures| figures.dead_ends.map(grouped)),
        ("Forks", |figures| figures.forks.map(grouped)),
        ("Stretch", |figures| figures.longest_stretch.map(grouped)),
    ];
    Grid::new("comparison").min_row_height(16.0).show(ui, |ui| {
        for heading in ["", name, "Now"] {
            ui.strong(heading);
        }
        ui.end_row();
        for (label, figure) in rows {
            ui.weak(label);
            for figures in both {
                ui.label(figures.and_then(figure).unwrap_or("–".into()));
            }
            ui.end_row();
        }
    });
    ui.weak(if draft.is_same_version(level) {
        "The level is like this now."
    } else {
        "Click to restore it. The level as it is now is kept too."
    });
    ui.weak("Right-click to make a level of it, or delete it.");
}

//! How the player has done in each level of the pack.

use egui::{Context, Sense, Ui, vec2};

use super::frame::body_scroll;
use super::frame::{buttons_ui, close_button_ui, dialog};
use crate::editor::LevelCommand;
use crate::gui::icons::Mood;
use crate::gui::state::AppState;
use crate::gui::widgets::rows_ui;
use crate::gui::widgets::{paint_answer, paint_line, row_ui};
use crate::words::{counted, excerpt, grouped};

const ROW_HEIGHT: f32 = 26.0;

pub fn ui(ctx: &Context, state: &AppState) -> bool {
    let (editor, levels) = (&state.editor, state.editor.pack().levels.len());
    dialog(ctx, "Your scores", 480.0, |ui| {
        let scores = Vec::from_iter((0..levels).filter_map(|index| editor.score(index)));
        let moves = counted(scores.iter().sum::<usize>(), "move");
        ui.label(format!(
            "You have solved {} of {}, in {moves}.",
            grouped(scores.len()),
            counted(levels, "level")
        ));
        rows_ui(ui, body_scroll(ui, 380.0, 180.0), ROW_HEIGHT, levels, |ui, index| {
            score_ui(ui, state, index)
        });
        buttons_ui(ui, |ui| close_button_ui(ui, "Close"));
    })
}

fn score_ui(ui: &mut Ui, state: &AppState, index: usize) {
    let (editor, level) = (&state.editor, state.editor.pack().at(index));
    let name = format!("{}. {}", index + 1, excerpt(&level.name(), 80));
    let row = row_ui(ui, ROW_HEIGHT, index == editor.document().current(), Sense::click(), &name);
    let (left, right) = row.rect.shrink2(vec2(6.0, 0.0)).split_left_right_at_fraction(0.55);
    paint_line(ui, left, &name, 14.0);
    if let Some(score) = editor.score(index) {
        let remark = match editor
            .analysis()
            .figures_of(level.level)
            .and_then(|figures| figures.health.answer.moves())
        {
            Some(best) if best as usize == score => ", the fewest".into(),
            Some(best) => format!("; the best is {}", grouped(best)),
            None => String::new(),
        };
        paint_answer(ui, right, Mood::Good, &(counted(score, "move") + &remark), state.palette);
    }
    if row.on_hover_text("Play this level").clicked() {
        state.ask(LevelCommand::Open(index));
        ui.close();
    }
}

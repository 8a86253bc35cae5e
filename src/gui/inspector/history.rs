//! The edits, newest first, each with the verdict after it.

use egui::{ScrollArea, Sense, Ui};

use crate::editor::Command;
use crate::gui::icons::Mood;
use crate::gui::state::AppState;
use crate::gui::widgets::{answer_in_words, button_ui, paint_answer, paint_line, row_ui};

const ROW_HEIGHT: f32 = 26.0;

pub fn ui(ui: &mut Ui, state: &mut AppState, scroll: ScrollArea) {
    button_ui(ui, state, Command::BackToSolvable, None);
    ui.add_space(2.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    let count = state.editor.document().history().len();
    scroll.show_rows(ui, ROW_HEIGHT, count + 1, |ui, rows| {
        for position in rows.map(|row| count - row) {
            let document = state.editor.document();
            let history = document.history();
            let (label, answer) = match position.checked_sub(1).and_then(|index| history.step(index)) {
                Some(step) => (step.label.as_str(), step.after.answer),
                None => (
                    "The beginning",
                    history.step(0).map_or(state.editor.analysis().answer(), |step| step.before.answer),
                ),
            };
            let response = row_ui(ui, ROW_HEIGHT, position == history.position(), Sense::click(), label);
            let inner = response.rect.shrink2(egui::vec2(6.0, 0.0));
            let (left, right) = inner.split_left_right_at_x(inner.right() - 92.0);
            let color = if position > history.position() {
                ui.visuals().weak_text_color().gamma_multiply(0.7)
            } else {
                ui.visuals().text_color()
            };
            paint_line(ui, left, label, 13.5, color);
            paint_answer(ui, right, Mood::of(answer), &answer_in_words(answer), state.palette);
            if response.on_hover_text("Go to the pack as it was after this").clicked() {
                state.ask(Command::GoTo(position));
            }
        }
    });
}

//! The edits, newest first, each with its level and the verdict after it.

use egui::{Button, ScrollArea, Sense, Ui, vec2};

use crate::editor::{Command, DraftCommand, HistoryRow};
use crate::gui::board::TextureCache;
use crate::gui::state::AppState;
use crate::gui::widgets::{
    button_ui, health_in_words, paint_answer, paint_tinted_line, row_ui, rows_ui,
};

const ROW_HEIGHT: f32 = 38.0;

pub fn ui(ui: &mut Ui, state: &mut AppState, textures: &mut TextureCache, scroll: ScrollArea) {
    ui.horizontal(|ui| {
        button_ui(ui, state, DraftCommand::Keep, None);
        if state.editor.can(&Command::BackToSolvable) {
            button_ui(ui, state, Command::BackToSolvable, Some("Go back"));
        }
    });
    super::drafts::ui(ui, state, textures);
    if let Some(index) = state.compared_draft {
        return super::drafts::comparison_ui(ui, state, index);
    }

    let entries = state.editor.document().history().entries();
    rows_ui(ui, scroll, ROW_HEIGHT, entries.len(), |ui, row| entry_ui(ui, state, entries[row]));
}

fn entry_ui(ui: &mut Ui, state: &AppState, entry: HistoryRow) {
    let history = state.editor.document().history();
    let (label, subject, health) = match (entry.step, history.step(0)) {
        (Some(step), _) => (step.label.as_str(), step.subject.as_str(), step.after.health),
        (None, Some(first)) => ("The beginning", "", first.before.health),
        (None, None) => (
            "The beginning",
            "",
            state.editor.analysis().report().and_then(|report| report.health()),
        ),
    };
    let is_now = entry.state == history.state();
    let row = row_ui(ui, ROW_HEIGHT, is_now, Sense::click(), label);
    let inner = row.rect.shrink2(vec2(6.0, 0.0));
    let (left, right) = inner.split_left_right_at_x(inner.right() - 108.0);
    let color = if entry.is_undone {
        ui.visuals().weak_text_color().gamma_multiply(0.7)
    } else {
        ui.visuals().text_color()
    };
    let subject = if entry.is_undone { format!("Undone · {subject}") } else { subject.into() };
    let (upper, lower) = left.shrink2(vec2(0.0, 3.0)).split_top_bottom_at_fraction(0.55);
    paint_tinted_line(ui, if subject.is_empty() { left } else { upper }, label, 13.5, color);
    paint_tinted_line(ui, lower, &subject, 11.5, ui.visuals().weak_text_color());

    let is_about_a_level = entry.step.is_none_or(|step| !step.subject.is_empty());
    if !is_now && is_about_a_level && ui.rect_contains_pointer(row.rect) {
        let mut corner =
            ui.new_child(egui::UiBuilder::new().max_rect(right.shrink2(vec2(0.0, 7.0))));
        let button = corner.add(Button::new(egui::RichText::new("This level only").size(13.0)));
        if button
            .on_hover_text(
                "Put this level back as it was here, or undelete it, and leave the others alone",
            )
            .clicked()
        {
            return state.ask(Command::RestoreLevel(entry.state));
        }
    } else if health.is_some() {
        // A step that was left before its verdict came has none.
        let (mood, verdict) = health_in_words(health);
        paint_answer(ui, right, mood, &verdict, state.palette);
    }
    if row.on_hover_text("Go to the whole pack as it was after this").clicked() {
        state.ask(Command::GoTo(entry.state));
    }
}

//! Finding a command by its name.

use egui::{Align2, Context, FontId, Key, Sense, TextEdit, Ui, vec2};

use super::frame::dialog;
use super::frame::{body_scroll, takes_key};
use crate::gui::action::{Action, Dialog, Group, Row, TABLE};
use crate::gui::state::AppState;
use crate::gui::widgets::{explained, keys_text, paint_line, row_ui};

#[derive(Default)]
pub struct CommandFinder {
    query: String,
    chosen: usize,
}

impl CommandFinder {
    /// Those whose label matches come before those that match only by their tooltip. Examples replace the open pack,
    /// so they come last.
    fn matches(&self, state: &AppState) -> Vec<&'static Row> {
        let query = self.query.to_lowercase();
        let has_all =
            |text: &str| query.split_whitespace().all(|word| text.to_lowercase().contains(word));
        let is_offered = |row: &&Row| {
            row.group != Group::Keyboard
                && row.action != Action::Open(Dialog::CommandFinder)
                && state.can(&row.action)
        };
        let mut rows: Vec<_> = TABLE
            .iter()
            .filter(is_offered)
            .filter(|row| has_all(&format!("{} {}", row.label, row.help)))
            .collect();
        rows.sort_by_key(|row| {
            (
                row.group == Group::Examples,
                !row.label.to_lowercase().starts_with(&query),
                !has_all(row.label),
            )
        });
        rows
    }

    pub fn ui(&mut self, ctx: &Context, state: &AppState) -> bool {
        let [up, down, enter] =
            [Key::ArrowUp, Key::ArrowDown, Key::Enter].map(|key| takes_key(ctx, key));
        dialog(ctx, "Find a command", 440.0, |ui| {
            let field = ui.add(
                TextEdit::singleline(&mut self.query)
                    .hint_text("Type a few letters")
                    .desired_width(f32::INFINITY),
            );
            let field = field.accessible_name("Command");
            field.request_focus();
            let rows = self.matches(state);
            let wanted = if field.changed() {
                0
            } else {
                (self.chosen + usize::from(down)).saturating_sub(up.into())
            };
            self.chosen = wanted.min(rows.len().saturating_sub(1));
            ui.spacing_mut().item_spacing.y = 0.0;
            body_scroll(ui, 340.0, 130.0).auto_shrink(false).show(ui, |ui| {
                if rows.is_empty() {
                    ui.weak("No command matches.");
                }
                for (index, &row) in rows.iter().enumerate() {
                    let response = explained(
                        row_ui(ui, 26.0, index == self.chosen, Sense::CLICK, row.label),
                        state,
                        row,
                    );
                    paint_row(
                        ui,
                        response.rect.shrink2(vec2(8.0, 0.0)),
                        row.label,
                        keys_text(ui, state, row),
                    );
                    if index == self.chosen && (up || down || field.changed()) {
                        response.scroll_to_me(None);
                    }
                    if response.clicked() || (enter && index == self.chosen) {
                        state.ask(row.action.clone());
                        ui.close();
                    }
                }
            });
        })
    }
}

pub fn paint_row(ui: &Ui, rect: egui::Rect, label: &str, keys: String) {
    let keys = ui.painter().text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        keys,
        FontId::proportional(13.0),
        ui.visuals().weak_text_color(),
    );
    paint_line(ui, rect.with_max_x(keys.left() - 6.0), label, 14.0);
}

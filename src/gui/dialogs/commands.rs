//! Finding a command by its name, and the list of keys.

use egui::{Align2, Context, FontId, Key, Modifiers, ScrollArea, Sense, TextEdit, Ui, vec2};

use super::frame::{buttons_ui, close_button_ui, dialog};
use crate::gui::action::{Action, Dialog, Group, Row, TABLE};
use crate::gui::state::AppState;
use crate::gui::widgets::{explained, heading_ui, keys_text, paint_line, row_ui, shortcut_text};
use crate::words::joined;

#[derive(Default)]
pub struct CommandFinder {
    query: String,
    chosen: usize,
}

impl CommandFinder {
    /// Those whose label matches come before those that match only by their tooltip.
    fn matches(&self, state: &AppState) -> Vec<&'static Row> {
        let query = self.query.to_lowercase();
        let has_all = |text: &str| query.split_whitespace().all(|word| text.to_lowercase().contains(word));
        let is_offered = |row: &&Row| {
            row.group != Group::Keyboard && row.action != Action::Open(Dialog::CommandFinder) && state.can(&row.action)
        };
        let mut rows: Vec<_> =
            TABLE.iter().filter(is_offered).filter(|row| has_all(&format!("{} {}", row.label, row.help))).collect();
        rows.sort_by_key(|row| (!row.label.to_lowercase().starts_with(&query), !has_all(row.label)));
        rows
    }

    pub fn ui(&mut self, ctx: &Context, state: &mut AppState) -> bool {
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key)));
        let mut picked = None;
        let stays = dialog(ctx, "Find a command", 440.0, |ui| {
            let field = ui.add(
                TextEdit::singleline(&mut self.query).hint_text("Type a few letters").desired_width(f32::INFINITY),
            );
            let field = field.accessible_name("Command");
            field.request_focus();
            let rows = self.matches(state);
            let wanted =
                if field.changed() { 0 } else { (self.chosen + usize::from(down)).saturating_sub(usize::from(up)) };
            self.chosen = wanted.min(rows.len().saturating_sub(1));
            picked = rows.get(self.chosen).copied().filter(|_| enter);
            ui.spacing_mut().item_spacing.y = 0.0;
            ScrollArea::vertical().max_height(340.0).min_scrolled_height(340.0).auto_shrink(false).show(ui, |ui| {
                for (index, &row) in rows.iter().enumerate() {
                    let response = explained(row_ui(ui, 26.0, index == self.chosen, Sense::CLICK, row.label), row);
                    paint_row(ui, response.rect.shrink2(vec2(8.0, 0.0)), row.label, keys_text(ui, row));
                    if index == self.chosen && (up || down || field.changed()) {
                        response.scroll_to_me(None);
                    }
                    if response.clicked() {
                        picked = Some(row);
                    }
                }
            });
        });
        if let Some(row) = picked {
            state.ask(row.action.clone());
        }
        stays && picked.is_none()
    }
}

fn paint_row(ui: &Ui, rect: egui::Rect, label: &str, keys: String) {
    let keys = ui.painter().text(
        rect.right_center(),
        Align2::RIGHT_CENTER,
        keys,
        FontId::proportional(13.0),
        ui.visuals().weak_text_color(),
    );
    paint_line(ui, rect.with_max_x(keys.left() - 6.0), label, 14.0, ui.visuals().text_color());
}

const MOUSE: [(&str, &str); 7] = [
    ("Paint", "Drag"),
    ("Erase", "Right-drag"),
    ("Line from the last tile", "Shift+click"),
    ("Grow the board", "Paint past its edge"),
    ("Pan", "Scroll, middle-drag"),
    ("Pan", "Space+drag"),
    ("Zoom", "Ctrl+scroll, pinch"),
];

pub fn shortcuts_ui(ctx: &Context) -> bool {
    let line_ui = |ui: &mut Ui, label: &str, keys: String| {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width() - 14.0, 21.0), Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{label}: {keys}")));
        paint_row(ui, rect, label, keys);
    };
    let columns: [&[Group]; 3] = [
        &[Group::Tools, Group::Tiles, Group::View],
        &[Group::Play, Group::Edit, Group::Solution, Group::Help],
        &[Group::File, Group::Level, Group::Keyboard],
    ];
    let mut closes = false;
    let stays = dialog(ctx, "Keys and mouse", 900.0, |ui| {
        let height = (ctx.content_rect().height() - 260.0).max(380.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.columns(columns.len(), |uis| {
                heading_ui(&mut uis[0], "Mouse");
                for (label, how) in MOUSE {
                    line_ui(&mut uis[0], label, how.into());
                }
                for (ui, groups) in uis.iter_mut().zip(columns) {
                    for &group in groups {
                        heading_ui(ui, &format!("{group:?}"));
                        for row in TABLE.iter().filter(|row| row.group == group && !row.keys.is_empty()) {
                            line_ui(
                                ui,
                                row.label,
                                joined(row.keys.iter().take(2).map(|keys| shortcut_text(ctx, keys)), ", "),
                            );
                        }
                    }
                }
            });
        });
        buttons_ui(ui, |ui| closes = close_button_ui(ui, "Close"));
    });
    stays && !closes
}

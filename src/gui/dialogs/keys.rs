//! The list of keys, in which a click changes one.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers, Sense, Ui, vec2};

use super::commands::paint_row;
use super::frame::{body_scroll, optional_button_ui};
use super::frame::{buttons_ui, close_button_ui, dialog};
use crate::gui::action::{Group, Row, TABLE};
use crate::gui::keymap::Keymap;
use crate::gui::widgets::{heading_ui, row_ui, shortcut_text};
use crate::words::joined;

const MOUSE: [(&str, &str); 9] = [
    ("Paint", "Drag"),
    ("Erase", "Right-drag"),
    ("Line from the last tile", "Shift+click"),
    ("Move or paste holes too", "Ctrl+drag, Ctrl+click"),
    ("Select more, select less", "Shift+drag, Alt+drag"),
    ("Select a room", "Double-click"),
    ("Grow the board", "Paint past its edge"),
    ("Pan", "Scroll, middle-drag, Space+drag"),
    ("Zoom", "Ctrl+scroll, pinch"),
];

const NARROWEST_COLUMN: f32 = 280.0;
const COLUMNS: [&[Group]; 3] = [
    &[Group::Tools, Group::Tiles, Group::View],
    &[Group::Play, Group::Edit, Group::Solution, Group::Help],
    &[Group::File, Group::Examples, Group::Level, Group::Keyboard],
];

#[derive(Default)]
pub struct KeyList {
    /// The row that the next key goes to.
    waiting: Option<&'static Row>,
    shows_all: bool,
    news: String,
}

impl KeyList {
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }
    pub fn ui(&mut self, ctx: &Context, keymap: &mut Keymap) -> bool {
        self.take_key(ctx, keymap);

        let stays = dialog(ctx, "Keys and mouse", 900.0, |ui| {
            body_scroll(ui, 560.0, 190.0).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let count =
                    COLUMNS.len().min((ui.available_width() / NARROWEST_COLUMN) as usize).max(1);
                ui.columns(count, |uis| {
                    heading_ui(&mut uis[0], "Mouse");
                    for (label, how) in MOUSE {
                        line_ui(&mut uis[0], label, how.into(), false, Sense::hover());
                    }
                    for (column, groups) in COLUMNS.into_iter().enumerate() {
                        for &group in groups {
                            self.group_ui(&mut uis[column % count], group, keymap);
                        }
                    }
                });
            });
            buttons_ui(ui, |ui| {
                close_button_ui(ui, "Close");
                if optional_button_ui(
                    ui,
                    keymap.is_changed(),
                    "Reset all",
                    "Go back to the usual keys",
                ) {
                    *keymap = Keymap::default();
                    self.news.clear();
                }
                ui.checkbox(&mut self.shows_all, "All commands")
                    .on_hover_text("List those that have no key too");
                ui.add_space(12.0);
                ui.weak(if self.news.is_empty() {
                    "Click a command to change its key."
                } else {
                    &self.news
                });
            });
        });
        if !stays {
            *self = Self::default();
        }
        stays
    }

    fn group_ui(&mut self, ui: &mut Ui, group: Group, keymap: &Keymap) {
        let is_listed =
            |row: &&Row| self.shows_all || !row.keys.is_empty() || !keymap.keys(row).is_empty();
        let rows: Vec<_> =
            TABLE.iter().filter(|row| row.group == group).filter(is_listed).collect();
        if !rows.is_empty() {
            heading_ui(ui, &format!("{group:?}"));
        }
        for row in rows {
            let is_waiting = self.waiting.is_some_and(|waiting| waiting.id == row.id);
            let keys = joined(
                keymap.keys(row).iter().take(2).map(|keys| shortcut_text(ui.ctx(), keys)),
                ", ",
            );
            let keys = if is_waiting { "Press a key…".into() } else { keys };
            if line_ui(ui, row.label, keys, is_waiting, Sense::click()) {
                self.waiting = Some(row);
            }
        }
    }

    /// Takes the key out of the input, so that Escape gives up the change and leaves the dialog open.
    fn take_key(&mut self, ctx: &Context, keymap: &mut Keymap) {
        let Some(row) = self.waiting else { return };
        let pressed = |event: &Event| match *event {
            Event::Key { key, pressed: true, modifiers, .. } if !is_modifier(key) => {
                Some((key, modifiers))
            }
            _ => None,
        };
        let Some((key, held)) = ctx.input(|input| input.events.iter().find_map(pressed)) else {
            return;
        };
        ctx.input_mut(|input| input.consume_key(held, key));
        self.waiting = None;
        if key != Key::Escape {
            let modifiers = Modifiers {
                command: held.command,
                shift: held.shift,
                alt: held.alt,
                ..Modifiers::NONE
            };
            let keys = KeyboardShortcut::new(modifiers, key);
            let loser = keymap.assign(row, keys);
            self.news = loser.map_or(String::new(), |loser| {
                format!("{} no longer has {}.", loser.label, shortcut_text(ctx, &keys))
            });
        }
    }
}

fn is_modifier(key: Key) -> bool {
    ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name))
}

/// Gives whether it was clicked.
fn line_ui(ui: &mut Ui, label: &str, keys: String, is_chosen: bool, sense: Sense) -> bool {
    let response = row_ui(ui, 21.0, is_chosen, sense, &format!("{label}: {keys}"));
    paint_row(ui, response.rect.shrink2(vec2(7.0, 0.0)), label, keys);
    response.clicked()
}

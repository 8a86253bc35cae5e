//! The bar above the board: the mode's own controls, and Play.

use egui::{Align, Button, Layout, Ui, vec2};

use super::modes;
use super::state::AppState;
use super::widgets::control_ui;
use crate::editor::Command;

pub fn ui(ui: &mut Ui, state: &mut AppState) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 40.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let caption =
                if state.editor.mode().play().is_some() { "Back to editing" } else { "Play" };
            let button = Button::new(caption)
                .fill(ui.visuals().selection.bg_fill)
                .min_size(vec2(56.0, 28.0));
            control_ui(ui, state, Command::TogglePlay, button);
            let wrapping = Layout::left_to_right(Align::Center).with_main_wrap(true);
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 40.0), wrapping, |ui| {
                modes::toolbar_ui(ui, state)
            });
        },
    );
}

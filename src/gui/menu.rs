//! The menu bar.

use super::preferences::Setting;
use egui::{Align, Layout, MenuBar, Ui};

use super::action::{Action, Group, TABLE};
use super::state::AppState;
use super::widgets::{button_ui, menu_item_ui};
use crate::editor::files::FileCommand;

pub fn ui(ui: &mut Ui, state: &AppState) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        for group in
            [Group::File, Group::Edit, Group::Level, Group::Solution, Group::View, Group::Help]
        {
            ui.menu_button(format!("{group:?}"), |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for (index, row) in
                    TABLE.iter().filter(|row| row.group == group && row.is_in_menu).enumerate()
                {
                    if index > 0 && row.starts_section {
                        ui.separator();
                    }
                    if row.action != Action::RaiseBudget || state.has_run_out_of_budget() {
                        menu_item_ui(ui, state, row);
                    }
                    if row.action == FileCommand::Open(None).into() {
                        ui.add_enabled_ui(!state.files.recent().is_empty(), |ui| {
                            ui.menu_button("Open recent", |ui| recent_ui(ui, state))
                        });
                        ui.menu_button("Examples", |ui| {
                            for row in TABLE.iter().filter(|row| row.group == Group::Examples) {
                                menu_item_ui(ui, state, row);
                            }
                        });
                    }
                }
            });
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button_ui(ui, state, Action::Toggle(Setting::Inspector), None);
            button_ui(ui, state, Action::Toggle(Setting::Levels), None);
        });
    });
}

fn recent_ui(ui: &mut Ui, state: &AppState) {
    for path in state.files.recent() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
            state.ask(FileCommand::Open(Some(path.clone())));
        }
    }
}

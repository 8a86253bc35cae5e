//! The right-hand panel: the solution, and below it the level, its insight or the history.

mod history;
mod insight;
mod level;
mod solution;

use egui::{Button, ScrollArea, Ui};

use super::preferences::Tab;
use super::state::AppState;

#[derive(Default)]
pub struct Inspector {
    /// The name field should take the keyboard.
    pub wants_name: bool,
}

impl Inspector {
    pub fn ui(&mut self, ui: &mut Ui, state: &mut AppState) {
        solution::ui(ui, state);
        ui.separator();
        let tabs = [
            (Tab::Level, "Name, size, wires and notes"),
            (Tab::Insight, "Why the verdict is what it is, and what to change"),
            (Tab::History, "Every edit, with the verdict after it"),
        ];
        ui.columns(tabs.len(), |columns| {
            for (ui, (tab, help)) in columns.iter_mut().zip(tabs) {
                let button = Button::selectable(state.preferences.tab == tab, format!("{tab:?}"));
                if ui.add_sized([ui.available_width(), 26.0], button).on_hover_text(help).clicked() {
                    state.ask(super::action::Action::Tab(tab));
                }
            }
        });
        let scroll = ScrollArea::vertical().id_salt(state.preferences.tab as u8).auto_shrink(false);
        match state.preferences.tab {
            Tab::Level => _ = scroll.show(ui, |ui| level::ui(ui, state, std::mem::take(&mut self.wants_name))),
            Tab::Insight => _ = scroll.show(ui, |ui| insight::ui(ui, state)),
            Tab::History => history::ui(ui, state, scroll),
        }
    }
}

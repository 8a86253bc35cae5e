//! The right-hand panel: the solution, and below it the level, its route, its insight or the history.

mod drafts;
mod history;
mod insight;
mod level;
mod players;
mod route;
mod solution;
mod wiring;

use egui::{Button, RichText, ScrollArea, TextStyle, Ui};

use super::board::TextureCache;
use super::preferences::Tab;
use super::state::AppState;

pub fn ui(ui: &mut Ui, state: &mut AppState, textures: &mut TextureCache, wants_name: &mut bool) {
    solution::ui(ui, state);
    ui.separator();
    let mut tabs = vec![
        (Tab::Level, "Name, size, wires and notes"),
        (Tab::Route, "The solution in words, and other routes"),
        (Tab::Insight, "Why the verdict is what it is, and what to change"),
        (Tab::History, "Drafts, and every edit with the verdict after it"),
    ];
    if state.editor.has_results() {
        tabs.push((Tab::Players, "What the playtesters did"));
    } else if state.preferences.tab == Tab::Players {
        state.preferences.tab = Tab::Level;
    }
    let size = TextStyle::Button.resolve(ui.style()).size * if tabs.len() > 4 { 0.88 } else { 1.0 };
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 1.0);
    ui.columns(tabs.len(), |columns| {
        for (ui, (tab, help)) in columns.iter_mut().zip(tabs) {
            ui.spacing_mut().button_padding.x = 2.0;
            let caption = RichText::new(format!("{tab:?}")).size(size);
            let button = Button::selectable(state.preferences.tab == tab, caption);
            if ui.add_sized([ui.available_width(), 26.0], button).on_hover_text(help).clicked() {
                state.ask(super::action::Action::Tab(tab));
            }
        }
    });
    ui.spacing_mut().item_spacing.x = spacing;
    let scroll = ScrollArea::vertical().id_salt(state.preferences.tab as u8).auto_shrink(false);
    match state.preferences.tab {
        Tab::Level => _ = scroll.show(ui, |ui| level::ui(ui, state, std::mem::take(wants_name))),
        Tab::Route => _ = scroll.show(ui, |ui| route::ui(ui, state)),
        Tab::Insight => _ = scroll.show(ui, |ui| insight::ui(ui, state)),
        Tab::Players => players::ui(ui, state, scroll),
        Tab::History => history::ui(ui, state, textures, scroll),
    }
}

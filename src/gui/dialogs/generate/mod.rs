//! The Generate dialog: a request on the left, and on the right what has been found.

mod gallery;
mod request;

use egui::{Align, Button, Context, Key, Label, Layout, ProgressBar, ScrollArea, Ui, vec2};

use super::frame::{buttons_ui, close_button_ui, dialog, main_button_ui, wants_main_button};
use super::frame::{optional_button_ui, takes_key};
use crate::editor::{Editor, GeneratorCommand};
use crate::gui::board::TextureCache;
use crate::gui::state::AppState;
use crate::gui::widgets::plain_button_ui;
use crate::propose::generate::{Brief, StartingPoint};
use request::Request;

const LEVELS_A_RUN: usize = 6;

#[derive(Default)]
pub struct Form {
    request: Request,
    runs: u64,
    /// It was opened to hide a route, and starts as soon as it can.
    starts_itself: bool,
}

impl Form {
    pub fn prepare(&mut self, editor: &Editor, hides: bool) {
        self.request.prepare(editor, hides);
        self.starts_itself = hides;
    }

    pub fn ui(&mut self, ctx: &Context, state: &AppState, textures: &mut TextureCache) -> bool {
        let entered = wants_main_button(ctx);
        let (shelf, is_playing) =
            (self.request.shelf(&state.editor), state.editor.gallery().trial().is_some());
        if state.editor.gallery().shelf.as_ref() != Some(&shelf) {
            state.ask(GeneratorCommand::Browse(shelf));
        }
        if is_playing && takes_key(ctx, Key::Escape) {
            state.ask(GeneratorCommand::Try(None));
        }
        let stays = dialog(ctx, "Generate", 1000.0, |ui| {
            let height = (ctx.content_rect().height() - 170.0).clamp(200.0, 470.0);
            ui.horizontal_top(|ui| {
                ui.allocate_ui_with_layout(
                    vec2(236.0, height),
                    Layout::top_down(Align::Min),
                    |ui| {
                        ui.set_width(236.0);
                        ScrollArea::vertical()
                            .id_salt("request")
                            .max_height(height)
                            .show(ui, |ui| self.request.ui(ui, &state.editor));
                        self.starts_itself &= self.request.hides();
                    },
                );
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width(), height),
                    Layout::top_down(Align::Min),
                    |ui| {
                        gallery::ui(ui, state, textures);
                    },
                );
            });
            let progress = state.editor.gallery().progress().unwrap_or(0.0);
            ui.add(ProgressBar::new(progress).desired_height(4.0)).accessible_name("Progress");
            buttons_ui(ui, |ui| self.buttons_ui(ui, state, entered));
        });
        if !stays {
            state.ask(GeneratorCommand::Try(None));
            state.ask(GeneratorCommand::Stop);
        }
        stays
    }

    fn buttons_ui(&mut self, ui: &mut Ui, state: &AppState, entered: bool) {
        let gallery = state.editor.gallery();
        let (count, last) = (gallery.chosen().len(), gallery.chosen().pop());
        close_button_ui(ui, "Close");
        let label = if count > 1 { format!("Keep {count}") } else { "Keep".into() };
        if main_button_ui(ui, count > 0, &label, "Put what is chosen into the pack (Enter)")
            || entered && count > 0
        {
            state.ask(GeneratorCommand::Keep);
            return ui.close();
        }
        if gallery.trial().is_some() {
            if plain_button_ui(ui, "Back", "Go back to the gallery (Escape)") {
                state.ask(GeneratorCommand::Try(None));
            }
        } else if optional_button_ui(ui, count > 0, "Play", "Try the one chosen last") {
            state.ask(GeneratorCommand::Try(last.map(|last| last.number)));
        }
        if optional_button_ui(ui, count > 0, "More like it", "Vary the one chosen last")
            && let Some(last) = last
        {
            let mut brief = last.brief.clone();
            if let StartingPoint::Bloxorz { like, .. } = &mut brief.starting_point {
                *like = Some((*last.level.board).clone());
            }
            self.start(brief, state);
        }
        let obstacle = self.request.obstacle(&state.editor);
        if gallery.progress().is_some() {
            if plain_button_ui(ui, "Stop", "End the search, and keep what it has found") {
                state.ask(GeneratorCommand::Stop);
            }
        } else {
            let button = Button::new("Start").selected(obstacle.is_none() && count == 0);
            let response = ui
                .add_enabled(obstacle.is_none(), button)
                .on_hover_text("Add to the gallery (Enter)");
            if obstacle.is_none() && (response.clicked() || entered || self.starts_itself) {
                self.start(self.request.brief(&state.editor), state);
            }
        }
        if let Some(trouble) = obstacle.as_deref().or(gallery.trouble.as_deref()) {
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(trouble).truncate())
            });
        }
    }

    fn start(&mut self, brief: Brief, state: &AppState) {
        self.runs += 1;
        self.starts_itself = false;
        state.ask(GeneratorCommand::Start(
            Box::new(Brief { seed: self.runs, ..brief }),
            LEVELS_A_RUN,
        ));
    }
}

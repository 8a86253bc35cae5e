//! The Generate dialog: a request on the left, and on the right what has been found.

mod gallery;
mod request;

use egui::{
    Align, Button, Context, Key, Label, Layout, Modifiers, ProgressBar, ScrollArea, Ui, vec2,
};

use super::frame::{buttons_ui, close_button_ui, dialog, main_button_ui, wants_main_button};
use crate::editor::{Editor, GeneratorCommand};
use crate::gui::board::TextureCache;
use crate::gui::state::AppState;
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

    pub fn ui(&mut self, ctx: &Context, state: &mut AppState, textures: &mut TextureCache) -> bool {
        let (mut closes, entered) = (false, wants_main_button(ctx));
        let (shelf, is_playing) =
            (self.request.shelf(&state.editor), state.editor.gallery().trial().is_some());
        if state.editor.gallery().shelf() != Some(&shelf) {
            state.ask(GeneratorCommand::Browse(shelf));
        }
        if is_playing && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)) {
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
            buttons_ui(ui, |ui| closes = self.buttons_ui(ui, state, entered));
        });
        if closes || !stays {
            state.ask(GeneratorCommand::Try(None));
            state.ask(GeneratorCommand::Stop);
        }
        stays && !closes
    }

    /// Gives whether the dialog is done with.
    fn buttons_ui(&mut self, ui: &mut Ui, state: &mut AppState, entered: bool) -> bool {
        let chosen = state.editor.gallery().chosen();
        let count = chosen.len();
        let last =
            chosen.last().map(|last| (last.number, last.brief.clone(), last.level.board.clone()));
        let closes = close_button_ui(ui, "Close");
        let label = if count > 1 { format!("Keep {count}") } else { "Keep".into() };
        if main_button_ui(ui, count > 0, &label, "Put what is chosen into the pack (Enter)")
            || entered && count > 0
        {
            state.ask(GeneratorCommand::Keep);
            return true;
        }
        if state.editor.gallery().trial().is_some() {
            if ui.button("Back").on_hover_text("Go back to the gallery (Escape)").clicked() {
                state.ask(GeneratorCommand::Try(None));
            }
        } else if ui
            .add_enabled(count > 0, Button::new("Play"))
            .on_hover_text("Try the one chosen last")
            .clicked()
        {
            state.ask(GeneratorCommand::Try(last.as_ref().map(|last| last.0)));
        }
        if ui
            .add_enabled(count > 0, Button::new("More like it"))
            .on_hover_text("Vary the one chosen last")
            .clicked()
            && let Some((_, mut brief, board)) = last
        {
            if let StartingPoint::Bloxorz { like, .. } = &mut brief.starting_point {
                *like = Some((*board).clone());
            }
            self.start(brief, state);
        }
        let obstacle = self.request.obstacle(&state.editor);
        if state.editor.gallery().progress().is_some() {
            if ui
                .button("Stop")
                .on_hover_text("End the search, and keep what it has found")
                .clicked()
            {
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
        if let Some(trouble) = obstacle.as_deref().or(state.editor.gallery().trouble()) {
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(trouble).truncate())
            });
        }
        closes
    }

    fn start(&mut self, brief: Brief, state: &mut AppState) {
        self.runs += 1;
        self.starts_itself = false;
        state.ask(GeneratorCommand::Start(
            Box::new(Brief { seed: self.runs, ..brief }),
            LEVELS_A_RUN,
        ));
    }
}

//! What opens over the window. One shows at a time, and a question about a file comes first.

mod commands;
mod export;
mod frame;
mod generate;
mod keys;
mod legend;
mod overview;
mod path;
mod rules;
mod scores;
mod stress;
mod typed_path;

use egui::{Button, Context, Key};

use super::action::Dialog;
use super::board::TextureCache;
use super::preferences::Preferences;
use super::state::AppState;
use crate::editor::Editor;
use crate::editor::files::FileCommand;
use frame::{buttons_ui, dialog};

#[derive(Default)]
pub struct Dialogs {
    open: Option<Dialog>,
    finder: commands::CommandFinder,
    export: export::Form,
    generate: generate::Form,
    keys: keys::KeyList,
    legend: Option<legend::Form>,
    overview: overview::Table,
    path: path::Picker,
    stress: stress::Form,
}

impl Dialogs {
    pub fn is_open(&self, state: &AppState) -> bool {
        let files = &state.files;
        self.open.is_some()
            || files.question().is_some()
            || files.path_request().is_some()
            || files.foreign_grid().is_some()
    }

    pub fn open(&mut self, dialog: Dialog, editor: &Editor, preferences: &Preferences) {
        self.open = Some(dialog);
        self.finder = commands::CommandFinder::default();
        self.export.prepare(editor, preferences.export_page);
        self.generate.prepare(editor, dialog == Dialog::Hide);
        self.stress.prepare(editor);
    }

    pub fn note_parent(&mut self, window: &eframe::Frame) {
        self.path.blank_dialog = rfd::FileDialog::new().set_parent(window);
    }

    pub fn ui(&mut self, ctx: &Context, state: &mut AppState, textures: &mut TextureCache) {
        state.previewed_export = None;
        state.shows_overview = matches!(self.open, Some(Dialog::Overview | Dialog::Scores));
        if state.files.question().is_some() {
            return question_ui(ctx, state);
        }
        // macOS has no other way to quit from the keyboard.
        if self.is_open(state)
            && !self.keys.is_waiting()
            && super::input::asks_to_quit(ctx, &state.preferences.keys)
        {
            self.path.cancel(state);
            state.ask(FileCommand::Quit);
        }
        if state.files.path_request().is_some() {
            return self.path.ui(ctx, state);
        }
        if state.files.foreign_grid().is_some() {
            self.legend.get_or_insert_with(|| legend::Form::new(state)).ui(ctx, state, textures);
            if state.files.foreign_grid().is_none() {
                self.legend = None;
            }
            return;
        }
        let stays = match self.open {
            Some(Dialog::CommandFinder) => self.finder.ui(ctx, state),
            Some(Dialog::Shortcuts) => self.keys.ui(ctx, &mut state.preferences.keys),
            Some(Dialog::Rules) => rules::ui(ctx, state),
            Some(Dialog::Export) => self.export.ui(ctx, state, textures),
            Some(Dialog::Generate | Dialog::Hide) => self.generate.ui(ctx, state, textures),
            Some(Dialog::Stress) => self.stress.ui(ctx, state, textures),
            Some(Dialog::Overview) => self.overview.ui(ctx, state),
            Some(Dialog::Scores) => scores::ui(ctx, state),
            None => return,
        };
        if !stays {
            self.open = None;
            ctx.request_repaint();
        }
    }
}

fn question_ui(ctx: &Context, state: &mut AppState) {
    let Some(question) = state.files.question() else { return };
    let (labels, safe) = (question.labels(), question.safe_choice());
    let mut chosen = None;
    let stays = dialog(ctx, question.title, 420.0, |ui| {
        ui.label(&question.text);
        buttons_ui(ui, |ui| {
            for (index, &label) in labels.iter().enumerate().rev() {
                let button = ui.add(Button::new(label).selected(index == safe));
                let is_unfocused =
                    ui.memory(|memory| labels.len() == 1 || memory.focused().is_none());
                if button.clicked()
                    || index == safe
                        && is_unfocused
                        && ui.input(|input| input.key_pressed(Key::Enter))
                {
                    chosen = Some(index);
                }
            }
        });
    });
    if !stays {
        chosen = chosen.or(Some(labels.len() - 1));
    }
    if let Some(index) = chosen {
        state.files.answer(index, &mut state.editor);
        ctx.request_repaint();
    }
}

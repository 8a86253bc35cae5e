//! What opens over the window. One shows at a time, and a question about a file comes first.

mod commands;
mod export;
mod frame;
mod generate;
mod path;

use egui::{Button, Context, Key};

use super::action::Window;
use super::board::Art;
use super::shell::Shell;
use crate::editor::Editor;
use frame::{buttons_ui, dialog};

#[derive(Default)]
pub struct Dialogs {
    open: Option<Window>,
    palette: commands::Palette,
    export: export::Form,
    generate: generate::Form,
    path: path::Picker,
}

impl Dialogs {
    pub fn is_open(&self, shell: &Shell) -> bool {
        self.open.is_some() || shell.files.question().is_some() || shell.files.wants_path.is_some()
    }

    pub fn open(&mut self, window: Window, editor: &mut Editor) {
        editor.settle();
        self.open = Some(window);
        self.palette = commands::Palette::default();
        self.generate.suit(editor);
    }

    pub fn ui(&mut self, ctx: &Context, shell: &mut Shell, art: &mut Art) {
        if shell.files.question().is_some() {
            return question_ui(ctx, shell);
        }
        if shell.files.wants_path.is_some() {
            return self.path.ui(ctx, shell);
        }
        let stays = match self.open {
            Some(Window::Palette) => self.palette.ui(ctx, shell),
            Some(Window::Shortcuts) => commands::sheet_ui(ctx),
            Some(Window::Export) => self.export.ui(ctx, shell, art),
            Some(Window::Generate) => self.generate.ui(ctx, shell, art),
            None => return,
        };
        if !stays {
            (self.open, shell.editor.generator) = (None, None);
            ctx.request_repaint();
        }
    }
}

fn question_ui(ctx: &Context, shell: &mut Shell) {
    let Some(question) = shell.files.question() else { return };
    let (labels, safe) = (question.labels(), question.safe_choice());
    let mut chosen = None;
    let stays = dialog(ctx, question.title, 420.0, |ui| {
        ui.label(&question.text);
        buttons_ui(ui, |ui| {
            for (index, &label) in labels.iter().enumerate().rev() {
                let button = ui.add(Button::new(label).selected(index == safe));
                let is_unfocused = ui.memory(|memory| labels.len() == 1 || memory.focused().is_none());
                if button.clicked() || index == safe && is_unfocused && ui.input(|input| input.key_pressed(Key::Enter))
                {
                    chosen = Some(index);
                }
            }
        });
    });
    if let Some(index) = chosen.or((!stays).then(|| labels.len() - 1)) {
        shell.files.answer(index, &mut shell.editor);
        ctx.request_repaint();
    }
}

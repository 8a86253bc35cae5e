//! The dialog that tests the user's own program. Its command is only ever typed, and never stored.

use std::time::Duration;

use egui::{Context, Frame, Key, ProgressBar, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::frame::{
    buttons_ui, choice_ui, close_button_ui, dialog, main_button_ui, time_limit_ui,
    wants_main_button,
};
use crate::contest::stress::{Failure, Shrinking};
use crate::editor::TestRequest;
use crate::editor::{Command, Editor, ProgramTest};
use crate::gui::board::{TextureCache, preview_ui};
use crate::gui::state::AppState;
use crate::gui::widgets::{failure_ui, plain_button_ui};
use crate::gui::widgets::{number_ui, was_left_with};
use crate::puzzle::Puzzle;
use crate::words::{capitalised, first_lines};

fn height(ui: &Ui) -> f32 {
    super::frame::body_height(ui.ctx(), 250.0, 250.0)
}

#[derive(Default)]
pub struct Form {
    request: TestRequest,
    wants_focus: bool,
}

impl Form {
    pub fn prepare(&mut self, editor: &Editor) {
        if self.request.command.is_empty() {
            self.request.puzzle = editor.board().puzzle();
        }
        self.wants_focus = true;
    }

    /// Gives false once it is to close.
    pub fn ui(&mut self, ctx: &Context, state: &AppState, textures: &mut TextureCache) -> bool {
        let test = state.editor.program_test();
        let was_entered = wants_main_button(ctx);
        let stays = dialog(ctx, "Test a program", 620.0, |ui| {
            let mut starts = self.request_ui(ui);
            ui.separator();
            ui.allocate_ui(vec2(ui.available_width(), height(ui)), |ui| {
                ui.set_min_height(height(ui));
                test_ui(ui, state, textures);
            });
            buttons_ui(ui, |ui| {
                close_button_ui(ui, "Close");
                if let ProgramTest::Running(_) = test {
                    if plain_button_ui(ui, "Stop", "End the test, and the program") {
                        state.ask(Command::StopTesting);
                    }
                } else if let ProgramTest::Failed(failure, _) = test {
                    if main_button_ui(ui, true, "Open as a level", "Add it to the pack (Enter)")
                        || was_entered
                    {
                        state.ask(Command::OpenFailure(failure.clone()));
                        ui.close();
                    }
                    starts |=
                        plain_button_ui(ui, "Test again", "For when you have changed the program");
                    if plain_button_ui(ui, "Copy input", "Put it on the clipboard") {
                        ctx.copy_text(failure.input.clone());
                    }
                } else {
                    starts |= main_button_ui(
                        ui,
                        !self.request.command.trim().is_empty(),
                        "Test",
                        "Run it (Enter)",
                    ) || was_entered;
                }
            });
            if starts {
                state.ask(Command::TestProgram(self.request.clone()));
            }
        });
        if !stays {
            state.ask(Command::StopTesting);
        }
        stays
    }

    /// Gives true if Enter was pressed in the command.
    fn request_ui(&mut self, ui: &mut Ui) -> bool {
        ui.horizontal(|ui| {
            let puzzles = [Puzzle::Bloxorz, Puzzle::Maze]
                .map(|puzzle| (puzzle, puzzle.name(), "The problem that it solves"));
            choice_ui(ui, &mut self.request.puzzle, &puzzles);
            ui.separator();
            time_limit_ui(ui, &mut self.request.time_limit);
            number_ui(
                ui,
                "Seed",
                "Another seed gives other random cases",
                egui::DragValue::new(&mut self.request.seed),
            );
        });
        let row = ui.horizontal(|ui| {
            let label = ui.label("Command");
            let field = TextEdit::singleline(&mut self.request.command)
                .hint_text("./solution, or python3 solution.py");
            let field =
                ui.add(field.char_limit(4000).desired_width(f32::INFINITY)).labelled_by(label.id);
            if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
                field.request_focus();
            }
            let field = field.on_hover_text(
                "It is run directly, with no shell. Put a path with spaces in quotation marks.",
            );
            was_left_with(&field, Key::Enter)
        });
        row.inner
    }
}

fn test_ui(ui: &mut Ui, state: &AppState, textures: &mut TextureCache) {
    match state.editor.program_test() {
        ProgramTest::Idle => {
            ui.weak(
                "The program gets judge input on its standard input: small cases, then those of your levels \
                     that a judge could take, then large cases.",
            );
            ui.weak("If it fails, the input is shrunk to a few cells.");
            if let Ok(folder) = std::env::current_dir() {
                ui.weak(format!("It runs in {}.", folder.display()));
            }
        }
        ProgramTest::Running(task) => {
            let (what, done) = task.control().progress().task.unwrap_or(("making cases", 0.0));
            ui.label(format!("{}…", capitalised(what)));
            ui.add(ProgressBar::new(done).desired_height(4.0));
            ui.ctx().request_repaint_after(Duration::from_millis(200));
        }
        ProgramTest::Refused(error) => _ = failure_ui(ui, error),
        ProgramTest::Accepted(summary) => {
            ui.label(RichText::new("Accepted").size(18.0).color(state.palette.good));
            ui.label(summary);
        }
        // A picture of a huge board would show nothing.
        ProgramTest::Failed(failure, _) if failure.shrinking == Shrinking::Pointless => {
            explanation_ui(ui, state, failure)
        }
        ProgramTest::Failed(failure, board) => {
            ui.horizontal_top(|ui| {
                ui.allocate_ui(vec2(ui.available_width() - height(ui), height(ui)), |ui| {
                    ScrollArea::vertical()
                        .auto_shrink(false)
                        .show(ui, |ui| ui.vertical(|ui| explanation_ui(ui, state, failure)));
                });
                preview_ui(
                    ui,
                    vec2(ui.available_width(), height(ui)),
                    board.as_ref(),
                    None,
                    textures,
                    state.palette,
                );
            });
        }
    }
}

fn explanation_ui(ui: &mut Ui, state: &AppState, failure: &Failure) {
    ui.label(RichText::new(failure.headline()).size(18.0).color(state.palette.bad));
    for sentence in failure.explanation() {
        ui.label(sentence);
    }
    if failure.shrinking == Shrinking::Pointless {
        return;
    }

    Frame::canvas(ui.style())
        .inner_margin(8)
        .show(ui, |ui| ui.monospace(first_lines(&failure.input, 40, 36)));
}

//! The dialog that tests the user's own program. Its command is only ever typed, and never stored.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use egui::{Context, Frame, Key, ProgressBar, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::frame::{
    buttons_ui, choice_ui, close_button_ui, dialog, main_button_ui, number_ui, time_limit_ui, wants_main_button,
};
use crate::contest::fit_for_judge;
use crate::contest::stress::{Failure, Program, Report, USUAL_TIME_LIMIT, stress};
use crate::editor::files::LevelChoice;
use crate::editor::{Command, Editor, Priority, Task};
use crate::gui::board::{TextureCache, preview_ui};
use crate::gui::state::AppState;
use crate::puzzle::{Board, Puzzle};
use crate::words::{capitalised, counted, excerpt, sentence};

const BODY_HEIGHT: f32 = 250.0;

pub struct Form {
    puzzle: Puzzle,
    command: String,
    time_limit: Duration,
    seed: u64,
    wants_focus: bool,
    stage: Stage,
}

enum Stage {
    Idle,
    Running(Task<Result<Report>>),
    Refused(String),
    Accepted(String),
    /// With the board that fails.
    Failed(Box<Failure>, Option<Arc<Board>>),
}

impl Default for Form {
    fn default() -> Self {
        let (puzzle, command) = (Puzzle::Bloxorz, String::new());
        Self { puzzle, command, time_limit: USUAL_TIME_LIMIT, seed: 1, wants_focus: true, stage: Stage::Idle }
    }
}

impl Form {
    pub fn suit(&mut self, editor: &Editor) {
        if self.command.is_empty() {
            self.puzzle = editor.board().puzzle();
        }
        self.wants_focus = true;
    }

    /// Waits for the program to be killed. For when the editor is about to end.
    pub fn close(&mut self) {
        let Stage::Running(task) = &mut self.stage else { return };
        task.control().cancel();
        let began = Instant::now();
        while task.poll().is_none() && !task.is_finished() && began.elapsed() < Duration::from_secs(1) {
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Gives false once it is to close.
    pub fn ui(&mut self, ctx: &Context, state: &mut AppState, textures: &mut TextureCache) -> bool {
        self.collect();
        let was_entered = wants_main_button(ctx);
        let (mut starts, mut opens, mut closes) = (false, false, false);
        let stays = dialog(ctx, "Test a program", 620.0, |ui| {
            starts = self.request_ui(ui);
            ui.separator();
            ui.allocate_ui(vec2(ui.available_width(), BODY_HEIGHT), |ui| {
                ui.set_min_height(BODY_HEIGHT);
                self.stage_ui(ui, state, textures);
            });
            buttons_ui(ui, |ui| {
                closes = close_button_ui(ui, "Close");
                if let Stage::Running(_) = self.stage {
                    if ui.button("Stop").on_hover_text("End the test, and the program").clicked() {
                        self.stage = Stage::Idle;
                    }
                } else if let Stage::Failed(..) = self.stage {
                    opens = main_button_ui(ui, true, "Open as a level", "Add it to the pack (Enter)") || was_entered;
                    starts |= ui.button("Test again").on_hover_text("For when you have changed the program").clicked();
                } else {
                    starts |=
                        main_button_ui(ui, !self.command.trim().is_empty(), "Test", "Run it (Enter)") || was_entered;
                }
                if let Stage::Failed(failure, _) = &self.stage
                    && ui.button("Copy input").on_hover_text("Put it on the clipboard").clicked()
                {
                    ctx.copy_text(failure.input.clone());
                }
            });
        });
        if let (Stage::Failed(failure, _), true) = (&self.stage, opens) {
            state.ask(Command::OpenFailure(failure.clone()));
        } else if starts {
            self.start(&state.editor);
            ctx.request_repaint();
        }
        let stays = stays && !closes && !opens;
        if !stays {
            self.stage = Stage::Idle;
        }
        stays
    }

    /// Gives true if Enter was pressed in the command.
    fn request_ui(&mut self, ui: &mut Ui) -> bool {
        ui.horizontal(|ui| {
            let puzzles =
                [Puzzle::Bloxorz, Puzzle::Maze].map(|puzzle| (puzzle, puzzle.name(), "The problem that it solves"));
            choice_ui(ui, &mut self.puzzle, &puzzles);
            ui.separator();
            time_limit_ui(ui, &mut self.time_limit);
            number_ui(ui, "Seed", "Another seed gives other random cases", egui::DragValue::new(&mut self.seed));
        });
        let row = ui.horizontal(|ui| {
            let label = ui.label("Command");
            let field = TextEdit::singleline(&mut self.command).hint_text("./solution, or python3 solution.py");
            let field = ui.add(field.char_limit(4000).desired_width(f32::INFINITY)).labelled_by(label.id);
            if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
                field.request_focus();
            }
            let field =
                field.on_hover_text("It is run directly, with no shell. Put a path with spaces in quotation marks.");
            field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
        });
        row.inner
    }

    fn stage_ui(&self, ui: &mut Ui, state: &AppState, textures: &mut TextureCache) {
        match &self.stage {
            Stage::Idle => {
                ui.weak(
                    "The program gets judge input on its standard input: small cases, then those of your levels \
                     that a judge could take, then large cases.",
                );
                ui.weak("If it fails, the input is shrunk to a few cells.");
                if let Ok(folder) = std::env::current_dir() {
                    ui.weak(format!("It runs in {}.", folder.display()));
                }
            }
            Stage::Running(task) => {
                let (what, done) = task.control().progress().task.unwrap_or(("making cases", 0.0));
                ui.label(format!("{}…", capitalised(what)));
                ui.add(ProgressBar::new(done).desired_height(4.0));
                ui.ctx().request_repaint_after(Duration::from_millis(200));
            }
            Stage::Refused(error) => _ = ui.colored_label(state.palette.bad, error),
            Stage::Accepted(summary) => {
                ui.label(RichText::new("Accepted").size(18.0).color(state.palette.good));
                ui.label(summary);
            }
            Stage::Failed(failure, board) => {
                ui.horizontal_top(|ui| {
                    ui.allocate_ui(vec2(ui.available_width() - BODY_HEIGHT, BODY_HEIGHT), |ui| {
                        ScrollArea::vertical()
                            .auto_shrink(false)
                            .show(ui, |ui| ui.vertical(|ui| failure_ui(ui, state, failure)));
                    });
                    preview_ui(
                        ui,
                        vec2(ui.available_width(), BODY_HEIGHT),
                        board.as_ref(),
                        None,
                        textures,
                        state.palette,
                    );
                });
            }
        }
    }

    fn start(&mut self, editor: &Editor) {
        let Some((path, arguments)) = words_of(&self.command) else {
            self.stage = Stage::Refused("Type a command, with any quotation marks closed.".into());
            return;
        };
        let arguments = arguments.into_iter().map(Into::into).collect();
        let (program, puzzle, seed) =
            (Program { path: path.into(), arguments, time_limit: self.time_limit }, self.puzzle, self.seed);
        let part = LevelChoice::All.part_of(editor);
        self.stage = Stage::Running(editor.jobs().run(Priority::Blocking, move |control| {
            let mut own = part.levels();
            own.retain(|&level| fit_for_judge(puzzle, &[level]).is_ok());
            stress(puzzle, seed, &own, &program, control)
        }));
    }

    fn collect(&mut self) {
        let Stage::Running(task) = &mut self.stage else { return };
        let Some(outcome) = task.poll() else { return };
        self.stage = match outcome.unwrap_or_else(|crash| Err(anyhow!(crash))) {
            Ok(Report::Accepted { tests, cases }) => {
                Stage::Accepted(format!("It is right on {} with {}.", counted(tests, "test"), counted(cases, "case")))
            }
            Ok(Report::Failed(failure)) => {
                let board = failure.boards.last().cloned().map(Arc::new);
                Stage::Failed(failure, board)
            }
            Err(error) => Stage::Refused(sentence(format!("{error:#}"))),
        };
    }
}

fn failure_ui(ui: &mut Ui, state: &AppState, failure: &Failure) {
    ui.label(RichText::new(failure.ruling.name()).size(18.0).color(state.palette.bad));
    for sentence in failure.explanation() {
        ui.label(sentence);
    }
    let beginning: Vec<_> = failure.input.lines().take(40).map(|line| excerpt(line, 36)).collect();
    Frame::canvas(ui.style()).inner_margin(8).show(ui, |ui| ui.monospace(beginning.join("\n")));
}

/// The program and its arguments. A backslash is part of a path on Windows, and `~/` is the home folder.
fn words_of(command: &str) -> Option<(String, Vec<String>)> {
    let mut words = shlex::split(&if cfg!(windows) { command.replace('\\', "\\\\") } else { command.into() })?;
    for word in &mut words {
        if let Some((home, rest)) = std::env::home_dir().zip(word.strip_prefix("~/")) {
            *word = home.join(rest).to_string_lossy().into();
        }
    }
    (!words.is_empty()).then(|| (words.remove(0), words))
}

//! The Generate dialog.

use std::time::Duration;

use egui::{Button, Context, DragValue, ProgressBar, Ui, vec2};

use super::frame::{buttons_ui, choice_ui, close_button_ui, dialog, main_button_ui, number_ui, wants_main_button};
use crate::editor::{Editor, GeneratorCommand};
use crate::generate::{Brief, Effort, StartingPoint};
use crate::grid::MAX_SIDE;
use crate::gui::board::{TextureCache, preview_ui};
use crate::gui::state::AppState;
use crate::puzzle::maze::MAX_NUMBER;
use crate::words::counted;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Bloxorz,
    Maze,
    Improve,
}

pub struct Form {
    kind: Kind,
    rows: i32,
    cols: i32,
    side: i32,
    max_number: u32,
    is_exact: bool,
    moves: u32,
    unique: bool,
    seconds: u64,
    seed: u64,
}

impl Default for Form {
    fn default() -> Self {
        Self {
            kind: Kind::Bloxorz,
            rows: 8,
            cols: 12,
            side: 6,
            max_number: 20,
            is_exact: false,
            moves: 24,
            unique: false,
            seconds: 5,
            seed: 1,
        }
    }
}

impl Form {
    /// Offers the puzzle in hand, or with a selection, to improve around it.
    pub fn suit(&mut self, editor: &Editor) {
        self.kind = match editor.board().maze() {
            _ if editor.selection().is_some() => Kind::Improve,
            Some(_) => Kind::Maze,
            None => Kind::Bloxorz,
        };
    }

    pub fn ui(&mut self, ctx: &Context, state: &mut AppState, textures: &mut TextureCache) -> bool {
        let (editor, mut closes, entered) = (&mut state.editor, false, wants_main_button(ctx));
        let is_running = editor.generator().is_some_and(|generator| generator.is_running());
        let stays = dialog(ctx, "Generate", 540.0, |ui| {
            ui.add_enabled_ui(!is_running, |ui| self.options_ui(ui, editor));
            let best = editor.generator().and_then(|generator| generator.best.as_ref());
            preview_ui(
                ui,
                vec2(ui.available_width(), 290.0),
                best.map(|best| &best.0.board),
                None,
                textures,
                state.palette,
            );
            let spent = editor.generator().map_or(0.0, |generator| if is_running { generator.spent } else { 1.0 });
            ui.add(ProgressBar::new(spent).desired_height(4.0)).accessible_name("Progress");
            let (has_best, report) = (best.is_some(), report(editor));
            buttons_ui(ui, |ui| {
                closes = close_button_ui(ui, "Cancel");
                if main_button_ui(ui, has_best, "Keep", "Put the level shown into the pack (Enter)")
                    || entered && has_best
                {
                    editor.run(GeneratorCommand::Keep);
                    closes = true;
                }
                if is_running && ui.button("Stop").on_hover_text("End the search with the best so far").clicked() {
                    editor.run(GeneratorCommand::Stop);
                }
                let can_start = self.kind != Kind::Improve
                    || editor.analysis().solved().is_some_and(|solved| solved.ends.is_some());
                let starts = match (is_running, has_best) {
                    (true, _) => false,
                    (_, true) => ui
                        .add_enabled(can_start, Button::new("Again"))
                        .on_hover_text("Search with a new seed")
                        .clicked(),
                    _ => main_button_ui(ui, can_start, "Start", "Begin the search (Enter)") || entered && can_start,
                };
                if starts {
                    editor.run(GeneratorCommand::Start(Box::new(self.brief(editor))));
                    self.seed = self.seed.wrapping_add(1);
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(egui::Label::new(report).truncate())
                });
            });
        });
        stays && !closes
    }

    fn options_ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let kinds = [
            (Kind::Bloxorz, "New Bloxorz level", "With floor, fragile tiles and holes"),
            (Kind::Maze, "New maze", "A Number Maze"),
            (Kind::Improve, "Improve this level", "Change its plain ground or its numbers, outside the selection"),
        ];
        choice_ui(ui, &mut self.kind, &kinds);
        let size = |value| DragValue::new(value).range(1..=MAX_SIDE).speed(0.1);
        ui.horizontal(|ui| {
            match (self.kind, editor.selection()) {
                (Kind::Bloxorz, _) => {
                    number_ui(ui, "Rows", "Not counting a border", size(&mut self.rows));
                    number_ui(ui, "Columns", "Not counting a border", size(&mut self.cols))
                }
                (Kind::Maze, _) => number_ui(ui, "N", "The side of the square", size(&mut self.side)),
                (Kind::Improve, Some(area)) => ui.weak(format!("The selected {} × {} stays.", area.rows, area.cols)),
                (Kind::Improve, None) => ui.weak("Select an area first to keep it."),
            };
            if self.kind == Kind::Maze || self.kind == Kind::Improve && editor.board().maze().is_some() {
                number_ui(
                    ui,
                    "Numbers up to",
                    "The largest number to put in",
                    DragValue::new(&mut self.max_number).range(1..=MAX_NUMBER),
                );
            }
            number_ui(
                ui,
                "Seconds",
                "How long to search",
                DragValue::new(&mut self.seconds).range(1..=3600).speed(0.1),
            );
        });
        ui.horizontal(|ui| {
            choice_ui(
                ui,
                &mut self.is_exact,
                &[
                    (false, "Longest", "The longest solution that can be found"),
                    (true, "Exactly", "A solution of a given length"),
                ],
            );
            ui.add_enabled_ui(self.is_exact, |ui| {
                number_ui(
                    ui,
                    "Moves",
                    "The length of the solution",
                    DragValue::new(&mut self.moves).range(1..=u32::MAX),
                )
            });
            ui.checkbox(&mut self.unique, "One shortest solution only").on_hover_text("No other way may be as short");
        });
    }

    fn brief(&self, editor: &Editor) -> Brief {
        let starting_point = match self.kind {
            Kind::Bloxorz => StartingPoint::Bloxorz { rows: self.rows, cols: self.cols },
            Kind::Maze => StartingPoint::Maze { side: self.side },
            Kind::Improve => StartingPoint::Level { board: editor.board().clone(), locked: editor.selection() },
        };
        let (effort, moves) = (Effort::Time(Duration::from_secs(self.seconds)), self.is_exact.then_some(self.moves));
        Brief { starting_point, effort, seed: self.seed, moves, unique: self.unique, max_number: self.max_number }
    }
}

fn report(editor: &Editor) -> String {
    let Some(generator) = editor.generator() else { return "The best so far will show here.".into() };
    match (&generator.crash, &generator.best) {
        (Some(crash), _) => format!("The search failed: {crash}"),
        (_, None) => if generator.is_running() { "Searching…" } else { "Nothing was found." }.into(),
        (_, Some((_, moves))) if generator.is_running() => format!("Best so far: {}", counted(moves, "move")),
        (_, Some((_, moves))) if generator.brief.moves.is_some_and(|wanted| wanted != *moves) => {
            format!("Nearest found: {}", counted(moves, "move"))
        }
        (_, Some((_, moves))) => format!("Found {}", counted(moves, "move")),
    }
}

//! What the Generate dialog asks for.

use std::ops::RangeInclusive;
use std::time::Duration;

use egui::emath::Numeric;
use egui::{ComboBox, DragValue, Ui};

use crate::editor::{Editor, Shelf};
use crate::grid::{Cell, MAX_SIDE};
use crate::gui::dialogs::frame::choice_ui;
use crate::gui::widgets::heading_ui;
use crate::insight::Breach;
use crate::propose::generate::{
    Aim, Amount, Brief, Effort, Improvement, MOST_SPLITS, MOST_SWITCHES, Recipe, StartingPoint,
    Style,
};
use crate::puzzle::Puzzle;
use crate::puzzle::maze::MAX_NUMBER;

const USUAL_MOVES: [u32; 2] = [35, 20];

/// A brief of each kind, edited in place.
pub struct Request {
    /// With none, the current level is to be improved.
    puzzle: Option<Puzzle>,
    /// By puzzle.
    briefs: [Brief; 2],
    aim: Aim,
    exact_moves: u32,
    most_changes: usize,
    seconds: u64,
}

impl Default for Request {
    fn default() -> Self {
        let recipe = Recipe { style: Style::Islands, soft: 1, heavy: 1, splits: 0, fragile: false };
        let brief = |start, moves| Brief {
            moves: Some(moves),
            max_number: 20,
            ..Brief::new(start, Effort::Tries(0), 0)
        };
        let briefs = [
            brief(StartingPoint::bloxorz(10, 15, recipe), USUAL_MOVES[0]),
            brief(StartingPoint::Maze { side: 6, decoys: true }, USUAL_MOVES[1]),
        ];
        Self {
            puzzle: Some(Puzzle::Bloxorz),
            briefs,
            aim: Aim::Longer,
            exact_moves: 1,
            most_changes: 6,
            seconds: 3,
        }
    }
}

fn brief_ui(ui: &mut Ui, brief: &mut Brief, usual_moves: u32) {
    heading_ui(ui, "Board");
    match &mut brief.starting_point {
        StartingPoint::Bloxorz { rows, cols, recipe, .. } => {
            let styles = [
                (Style::Islands, "Islands", "Rooms and corridors, as if drawn by a person"),
                (Style::Dense, "Dense", "Fill the board"),
            ];
            choice_ui(ui, &mut recipe.style, &styles);
            row_ui(ui, "Rows", "Not counting a border", rows, 1..=MAX_SIDE);
            row_ui(ui, "Columns", "Not counting a border", cols, 1..=MAX_SIDE);
            let help = "Each one will be needed";
            row_ui(ui, "Soft switches", help, &mut recipe.soft, 0..=MOST_SWITCHES);
            row_ui(ui, "Heavy switches", help, &mut recipe.heavy, 0..=MOST_SWITCHES);
            row_ui(ui, "Split tiles", help, &mut recipe.splits, 0..=MOST_SPLITS);
            ui.checkbox(&mut recipe.fragile, "Fragile tiles")
                .on_hover_text("They will change the answer");
        }
        StartingPoint::Maze { side, decoys } => {
            row_ui(ui, "N", "The side of the square", side, 1..=MAX_SIDE);
            row_ui(
                ui,
                "Numbers up to",
                "The largest number to put in",
                &mut brief.max_number,
                1..=MAX_NUMBER,
            );
            ui.checkbox(decoys, "False trails")
                .on_hover_text("Wrong turns that run on for several moves");
        }
        StartingPoint::Level(_) => {}
    }
    heading_ui(ui, "Solution");
    let (mut is_exact, mut moves) = (brief.moves.is_some(), brief.moves.unwrap_or(usual_moves));
    let lengths = [
        (true, "Exactly", "A solution of a given length"),
        (false, "Longest", "The longest that is found"),
    ];
    choice_ui(ui, &mut is_exact, &lengths);
    ui.add_enabled_ui(is_exact, |ui| {
        row_ui(ui, "Moves", "The solution's length", &mut moves, 1..=u32::MAX)
    });
    brief.moves = is_exact.then_some(moves);
    ui.checkbox(&mut brief.unique, "One shortest solution only")
        .on_hover_text("No other way may be as short");
}

fn row_ui<T: Numeric>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    value: &mut T,
    range: RangeInclusive<T>,
) {
    ui.horizontal(|ui| {
        let label = ui.label(label);
        ui.add_space(140.0 - label.rect.width());
        ui.add(DragValue::new(value).range(range).speed(0.1))
            .labelled_by(label.id)
            .on_hover_text(help);
    });
}

impl Request {
    /// Offers the puzzle in hand, or to improve a solvable level that has a selection or whose route is to be hidden.
    pub fn prepare(&mut self, editor: &Editor, hides: bool) {
        let improves =
            hides || (editor.selection().is_some() && editor.analysis().solution().is_some());
        self.puzzle = (!improves).then_some(editor.board().puzzle());
        let is_pinned = editor.level().pin.is_some();
        self.aim = if hides || is_pinned { Aim::Hide(Amount::Many) } else { Aim::Longer };
        self.exact_moves = editor.analysis().replay().map_or(1, |replay| replay.moves() as u32 + 1);
    }

    pub fn hides(&self) -> bool {
        self.puzzle.is_none() && matches!(self.aim, Aim::Hide(_))
    }

    pub fn shelf(&self, editor: &Editor) -> Shelf {
        self.puzzle.map_or(editor.improvement_shelf(), Shelf::New)
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &Editor) {
        let kinds = [
            (Some(Puzzle::Bloxorz), "Bloxorz", "New Bloxorz levels"),
            (Some(Puzzle::Maze), "Maze", "New Number Mazes"),
            (None, "Improve", "Change a few cells of this level"),
        ];
        choice_ui(ui, &mut self.puzzle, &kinds);
        match self.puzzle {
            Some(puzzle) => {
                brief_ui(ui, &mut self.briefs[puzzle as usize], USUAL_MOVES[puzzle as usize])
            }
            None => self.improvement_ui(ui, editor),
        }
        if !self.hides() {
            row_ui(
                ui,
                "Seconds each",
                "How long to search for each level",
                &mut self.seconds,
                1..=3600,
            );
        }
    }

    fn improvement_ui(&mut self, ui: &mut Ui, editor: &Editor) {
        heading_ui(ui, "Aim");
        if ui.radio(self.hides(), "Hide the route among wrong turns").clicked() {
            self.aim = Aim::Hide(Amount::Many);
        }
        if let Aim::Hide(amount) = &mut self.aim {
            choice_ui(
                ui,
                amount,
                &Amount::NAMES
                    .map(|(amount, name)| (amount, name, "How far it leads a player astray")),
            );
        }
        ui.radio_value(&mut self.aim, Aim::Longer, "Longer");
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.aim, Aim::Exactly, "Exactly");
            let field = DragValue::new(&mut self.exact_moves)
                .range(1..=u32::MAX)
                .speed(0.1)
                .suffix(" moves");
            ui.add_enabled(self.aim == Aim::Exactly, field).accessible_name("Moves");
        });
        if let Some(terrain) = editor.board().terrain()
            && let Some((first, _)) = terrain.triggers().next()
        {
            let under_cursor =
                editor.cursor().filter(|&cell| terrain.triggers().any(|(at, _)| at == cell));
            if ui.radio(matches!(self.aim, Aim::Need(_)), "Make this switch needed").clicked() {
                self.aim = Aim::Need(under_cursor.unwrap_or(first));
            }
            let name = |cell: Cell| format!("{} at {cell}", terrain.tile(cell).name());
            if let Aim::Need(chosen) = &mut self.aim {
                let list =
                    ComboBox::from_id_salt("needed").width(220.0).selected_text(name(*chosen));
                let response = list.show_ui(ui, |ui| {
                    for (cell, _) in terrain.triggers().take(100) {
                        ui.selectable_value(chosen, cell, name(cell));
                    }
                });
                response.response.accessible_name("Switch");
            }
        }
        heading_ui(ui, "Limits");
        if self.hides() {
            let place = if editor.selection().is_some() {
                "Only the selection changes."
            } else {
                "Select an area first to change only that."
            };
            ui.weak(format!("The route stays a shortest solution, with its needs. {place}"));
            return;
        }
        if editor.level().pin.is_some() {
            ui.weak(if matches!(self.aim, Aim::Need(_)) {
                "The pin stays a shortest solution."
            } else {
                "The new solution becomes the pin."
            });
        }
        match editor.selection() {
            Some(area) => {
                ui.weak(format!("The selected {} × {} stays as it is.", area.rows, area.cols))
            }
            None => ui.weak("Select an area first to keep it."),
        };
        row_ui(ui, "Cells to change", "At most", &mut self.most_changes, 1..=999);
    }

    /// Why it can't be started.
    pub fn obstacle(&self, editor: &Editor) -> Option<String> {
        if self.puzzle.is_none() {
            let obstacle = match editor.analysis().breach() {
                _ if editor.analysis().replay().is_none() => {
                    "Only a solvable level can be improved."
                }
                Some(_) if self.hides() => "The level isn't as intended. Fix it first.",
                Some(Breach::Fails(..) | Breach::EndsShort) if matches!(self.aim, Aim::Need(_)) => {
                    "The pin no longer wins. Fix it first."
                }
                _ => return None,
            };
            return Some(obstacle.into());
        }
        self.brief(editor).misfit().map(|misfit| format!("This can't fit: {misfit}."))
    }

    pub fn brief(&self, editor: &Editor) -> Brief {
        let effort = Effort::Time(Duration::from_secs(self.seconds));
        if let Some(puzzle) = self.puzzle {
            return Brief { effort, ..self.briefs[puzzle as usize].clone() };
        }
        let mut level = editor.level().clone();
        let &Self { most_changes, aim, .. } = self;
        match aim {
            Aim::Hide(_) if level.pin.is_none() => {
                level.pin = editor.analysis().solution().cloned().map(Into::into)
            }
            Aim::Longer | Aim::Exactly => level.pin = None,
            Aim::Hide(_) | Aim::Need(_) => {}
        }
        let request = Improvement { level, selection: editor.selection(), most_changes, aim };
        let moves = (aim == Aim::Exactly).then_some(self.exact_moves);
        Brief {
            moves,
            max_number: editor.largest_number(),
            ..Brief::new(StartingPoint::Level(request), effort, 0)
        }
    }
}

//! Why the verdict is what it is, and what to do about it.

use egui::{Button, Ui};

use crate::editor::{Command, Overlay, Status};
use crate::gui::action::Action;
use crate::gui::state::AppState;
use crate::gui::widgets::{button_ui, heading_ui};
use crate::solve::{Answer, Budget, Stopped};
use crate::words::{capitalised, counted, grouped, joined, sentence};

const OUT_OF_BUDGET: &str = "Unknown: the search ran out of budget.";

pub fn ui(ui: &mut Ui, state: &mut AppState) {
    heading_ui(ui, "Show on the board");
    ui.horizontal_wrapped(|ui| {
        for overlay in [Overlay::WhatIf, Overlay::Reach, Overlay::Usage] {
            button_ui(ui, state, Action::Overlay(overlay), None);
        }
    });
    match state.editor.analysis().answer() {
        Some(Answer::Moves(_)) => solutions_ui(ui, state),
        Some(Answer::Impossible) => repairs_ui(ui, state),
        Some(Answer::Invalid) => _ = ui.weak("There is more to say once the level is finished."),
        Some(Answer::Unknown) => _ = ui.weak(OUT_OF_BUDGET),
        None => {}
    }
    intended_ui(ui, state);
    heading_ui(ui, "Search budget");
    let budget = &mut state.preferences.budget_mebibytes;
    let field =
        ui.add(egui::DragValue::new(budget).range(1..=1 << 20).speed(8).suffix(" MiB").update_while_editing(false));
    if field
        .accessible_name("Search budget")
        .on_hover_text("How much memory the searches may use before a verdict is Unknown")
        .changed()
    {
        let budget = Budget::Mebibytes(*budget);
        state.ask(Command::SetBudget(budget));
    }
}

/// Gives the finding, or says why there is none.
fn awaited<'a, T>(ui: &mut Ui, status: Status<'a, Result<T, Stopped>>) -> Option<&'a T> {
    match status {
        Status::Ready(Ok(finding)) => return Some(finding),
        Status::Ready(Err(Stopped)) => ui.weak(OUT_OF_BUDGET),
        Status::Working(_) => ui.weak("Working…"),
        Status::Crashed(crash) => ui.colored_label(ui.visuals().error_fg_color, format!("The search failed: {crash}")),
    };
    None
}

fn solutions_ui(ui: &mut Ui, state: &mut AppState) {
    heading_ui(ui, "Shortest solutions");
    if let Some(found) = awaited(ui, state.editor.analysis().solutions()) {
        const MOST_LISTED: usize = 8;
        ui.label(if found.count == 1 {
            "Exactly one shortest solution".into()
        } else {
            capitalised(&found.count_in_words())
        });
        ui.weak(format!("{} always needed, {} never used.", counted(found.needed, "cell"), grouped(found.unused)));
        if !found.idle_switches.is_empty() {
            let more = if found.idle_switches.len() > MOST_LISTED { " and more" } else { "" };
            ui.weak(format!(
                "Switches never pressed: {}{more}.",
                joined(found.idle_switches.iter().take(MOST_LISTED), ", ")
            ));
        }
    }
    if state.editor.board().terrain().is_some() {
        button_ui(ui, state, Command::TrimUnused, None);
        button_ui(ui, state, Command::TrimToSolution, None);
    }
}

fn repairs_ui(ui: &mut Ui, state: &mut AppState) {
    heading_ui(ui, "Why");
    if let Some(cause) = awaited(ui, state.editor.analysis().cause()) {
        ui.label(cause);
    }
    heading_ui(ui, "Repairs");
    let Some(repairs) = awaited(ui, state.editor.analysis().repair_search()).cloned() else { return };
    if repairs.is_empty() {
        ui.weak("No added floor mends it. It may need more room, or other wires.");
    }
    for (index, repair) in repairs.iter().enumerate() {
        let button =
            Button::new(repair.describe(state.editor.board())).right_text(counted(repair.moves, "move")).truncate();
        let button = ui.add_sized([ui.available_width(), 26.0], button).on_hover_text("Click to make this change");
        if button.hovered() || button.has_focus() {
            state.previewed_repair = Some(index);
        }
        if button.clicked() {
            state.ask(Command::Repair(index));
        }
    }
}

fn intended_ui(ui: &mut Ui, state: &mut AppState) {
    heading_ui(ui, "Intended solution");
    let intent = state.editor.analysis().solved().and_then(|solved| solved.intent);
    match &state.editor.document().level().intended {
        Some(moves) => {
            let fate = intent.map_or(String::new(), |intent| format!(" {}", sentence(intent)));
            ui.label(format!("{} pinned.{fate}", counted(moves.moves(), "move")))
        }
        None => ui.weak("Pin one to be warned of shortcuts."),
    };
    ui.horizontal(|ui| {
        button_ui(ui, state, Command::Pin, None);
        button_ui(ui, state, Command::Unpin, None);
    });
}

//! Why the verdict is what it is, and what to do about it.

use egui::{Button, Ui};

use crate::editor::{Command, Overlay, Status};
use crate::gui::action::Action;
use crate::gui::shell::Shell;
use crate::gui::widgets::{button_ui, capitalised, heading_ui};
use crate::solve::{Answer, Budget};
use crate::words::{counted, grouped, joined};

const OUT_OF_BUDGET: &str = "Unknown: the search ran out of budget.";

pub fn ui(ui: &mut Ui, shell: &mut Shell) {
    heading_ui(ui, "Show on the board");
    ui.horizontal_wrapped(|ui| {
        [Overlay::WhatIf, Overlay::Reach, Overlay::Usage]
            .into_iter()
            .for_each(|overlay| _ = button_ui(ui, shell, Action::Overlay(overlay), None));
    });
    match shell.editor.solved().map(|solved| solved.verdict.answer()) {
        Some(Answer::Moves(_)) => solutions_ui(ui, shell),
        Some(Answer::Impossible) => repairs_ui(ui, shell),
        Some(Answer::Invalid) => _ = ui.weak("There is more to say once the level is finished."),
        Some(Answer::Unknown) => _ = ui.weak(OUT_OF_BUDGET),
        None => {}
    }
    intended_ui(ui, shell);
    heading_ui(ui, "Search budget");
    let budget = &mut shell.preferences.budget_mebibytes;
    let field =
        ui.add(egui::DragValue::new(budget).range(1..=1 << 20).speed(8).suffix(" MiB").update_while_editing(false));
    if field
        .accessible_name("Search budget")
        .on_hover_text("How much memory one search may use before its verdict is Unknown")
        .changed()
    {
        shell.editor.set_budget(Budget::Mebibytes(*budget));
    }
}

/// Gives the value, or says why there is none yet.
fn awaited<'a, T>(ui: &mut Ui, status: Status<'a, T>) -> Option<&'a T> {
    match status {
        Status::Ready(value) => return Some(value),
        Status::Working(_) => ui.weak("Working…"),
        Status::Crashed(crash) => ui.colored_label(ui.visuals().error_fg_color, format!("The search failed: {crash}")),
    };
    None
}

fn solutions_ui(ui: &mut Ui, shell: &mut Shell) {
    heading_ui(ui, "Shortest solutions");
    match awaited(ui, shell.editor.solutions()) {
        Some(Ok(found)) => {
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
        Some(Err(_)) => _ = ui.weak(OUT_OF_BUDGET),
        None => {}
    }
    if shell.editor.board().terrain().is_some() {
        [Command::TrimUnused, Command::TrimToSolution]
            .into_iter()
            .for_each(|command| _ = button_ui(ui, shell, command, None));
    }
}

fn repairs_ui(ui: &mut Ui, shell: &mut Shell) {
    heading_ui(ui, "Why");
    let Some(diagnosis) = awaited(ui, shell.editor.diagnosis()).cloned() else { return };
    ui.label(diagnosis.cause.as_deref().unwrap_or(OUT_OF_BUDGET));
    heading_ui(ui, "Repairs");
    let repairs = match &diagnosis.repairs {
        Some(Ok(repairs)) if !repairs.is_empty() => repairs,
        Some(Ok(_)) => return drop(ui.weak("No added floor mends it. It may need more room, or other wires.")),
        Some(Err(_)) => return drop(ui.weak(OUT_OF_BUDGET)),
        None => return drop(ui.weak("Looking…")),
    };
    for (index, repair) in repairs.iter().enumerate() {
        let button =
            Button::new(repair.describe(shell.editor.board())).right_text(counted(repair.moves, "move")).truncate();
        let button = ui.add_sized([ui.available_width(), 26.0], button).on_hover_text("Click to make this change");
        if button.hovered() || button.has_focus() {
            shell.editor.aids.previewed = Some(index);
            shell.editor.outbox.reveal = repair.edits.first().map(|edit| edit.0);
        }
        if button.clicked() {
            shell.ask(Command::Repair(index));
        }
    }
}

fn intended_ui(ui: &mut Ui, shell: &mut Shell) {
    heading_ui(ui, "Intended solution");
    let intent = shell.editor.solved().and_then(|solved| solved.intent);
    match &shell.editor.document.level().intended {
        Some(moves) => {
            let fate = intent.map_or(String::new(), |intent| format!(" {}.", capitalised(&intent.to_string())));
            ui.label(format!("{} pinned.{fate}", counted(moves.moves(), "move")))
        }
        None => ui.weak("Pin one to be warned of shortcuts."),
    };
    ui.horizontal(|ui| [Command::Pin, Command::Unpin].map(|command| button_ui(ui, shell, command, None)));
}

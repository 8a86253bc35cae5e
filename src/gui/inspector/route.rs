//! The shown route leg by leg, and the other routes that can be shown.

use egui::text::{LayoutJob, TextFormat};
use egui::{Button, FontId, Label, TextEdit, Ui};

use crate::editor::{Command, RouteChoice, Seek, ShownRoute};
use crate::gui::state::AppState;
use crate::gui::widgets::{button_ui, failure_ui, heading_ui};
use crate::puzzle::{Move, Solution};
use crate::words::{joined, ordinal, quoted, sentence};

pub fn ui(ui: &mut Ui, state: &mut AppState) {
    if state.editor.mode().play().is_some() || !state.shows_route() {
        ui.weak("The solution is hidden.");
        return;
    }
    variants_ui(ui, state);
    legs_ui(ui, state);
    heading_ui(ui, "Moves");
    if let Some(shown) = state.editor.analysis().shown() {
        ui.add(Label::new(letters(ui, &shown.moves, state.editor.analysis().step())).truncate());
    }
    ui.horizontal(|ui| {
        button_ui(ui, state, Command::CopyMoves, Some("Copy"));
        if state.can(&RouteChoice::Pinned.into()) {
            button_ui(ui, state, RouteChoice::Pinned, Some("Show the pinned one"));
        }
    });
    // With no id of its own, it would lose the keyboard whenever the rows above it change.
    let field =
        TextEdit::singleline(&mut state.visit.typed_moves).id(egui::Id::unique("moves to try"));
    let field = field.hint_text("Try moves, such as R2 D L").char_limit(20_000);
    let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Moves to try");
    let has_changed =
        field.on_hover_text("Letters, words or arrows, with counts. S swaps cubes.").changed();
    match Solution::from_typed(&state.visit.typed_moves) {
        Ok(moves) if has_changed && moves.0.is_empty() => state.ask(RouteChoice::USUAL),
        Ok(moves) if has_changed => state.ask(RouteChoice::Pasted(moves)),
        Ok(_) => {}
        Err(rest) => {
            let text = format!("{} is no move. Use U, D, L, R and S.", quoted(&rest));
            failure_ui(ui, text);
        }
    }
}
fn variants_ui(ui: &mut Ui, state: &AppState) {
    let analysis = state.editor.analysis();
    let Some(variants) = analysis.report().and_then(|report| report.variants.found()) else {
        return;
    };
    let &RouteChoice::Shortest(index) = analysis.choice() else { return };
    let (count, total) = (variants.solutions.len(), variants.count);
    if count == 1 {
        return;
    }
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        for (sign, name, to) in [
            ("‹", "Previous shortest solution", index + count - 1),
            ("›", "Next shortest solution", index + 1),
        ] {
            if ui.button(sign).accessible_name(name).on_hover_text(name).clicked() {
                state.ask(RouteChoice::Shortest(to % count));
            }
        }
        ui.label(format!("Shortest solution {} of {total}", index + 1))
            .on_hover_text("Those that only reorder the cubes' moves are left out");
    });
}

fn legs_ui(ui: &mut Ui, state: &AppState) {
    const MOST_LISTED: usize = 50;
    let (editor, step) = (&state.editor, state.editor.analysis().step());
    let Some(ShownRoute { replay, legs, forks, .. }) = editor.analysis().shown() else { return };
    heading_ui(ui, "Legs");
    ui.weak(sentence(forks.summary())).on_hover_text("At a fork the player has more than one safe way on. Point at its diamond to see where they lead.");
    if let Some(misleading) =
        editor.analysis().report().and_then(|report| report.misleading.found())
    {
        ui.weak(sentence(misleading));
    }
    let current = legs.index_after(step);
    let first = current / MOST_LISTED * MOST_LISTED;

    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        // One more than a page, so that a click on the last row turns it.
        for (index, &leg) in
            legs.all().iter().enumerate().skip(first.saturating_sub(1)).take(MOST_LISTED + 2)
        {
            let presses: Vec<_> =
                legs.presses().enumerate().filter(|(_, press)| press.0 == leg.to).collect();
            let words = egui::RichText::new(legs.describe(leg, editor.board(), replay)).size(13.0);
            let order =
                egui::RichText::new(joined(presses.iter().map(|(turn, _)| ordinal(turn + 1)), " "))
                    .size(12.0);
            let button = Button::selectable(index == current, words).right_text(order).wrap();
            let row = ui
                .add(button.min_size(egui::vec2(ui.available_width(), 0.0)))
                .on_hover_text("Show this leg");
            if row.hovered() {
                state.lit_cells.replace(presses.iter().map(|(_, press)| press.1).collect());
            }
            if row.clicked() {
                state.ask(Seek::To(leg.from));
            }
        }
    });
}

/// The moves around `step`, with that one marked.
fn letters(ui: &Ui, solution: &Solution, step: usize) -> LayoutJob {
    const SHOWN: usize = 28;
    let mut moves = solution.0.iter().enumerate().filter(|(_, step)| **step != Move::Swap);
    let current = step.checked_sub(1).and_then(|step| moves.nth(step)).map(|(index, _)| index);
    let first =
        current.unwrap_or(0).saturating_sub(SHOWN / 2).min(solution.0.len().saturating_sub(SHOWN));
    let mut job = LayoutJob::default();
    for (index, &letter) in solution.0.iter().enumerate().skip(first).take(2 * SHOWN) {
        let background = if Some(index) == current {
            ui.visuals().selection.bg_fill
        } else {
            egui::Color32::TRANSPARENT
        };
        let format = TextFormat {
            background,
            ..TextFormat::simple(FontId::monospace(13.0), ui.visuals().text_color())
        };
        job.append(&Solution(vec![letter]).to_string(), 0.0, format);
    }
    job
}

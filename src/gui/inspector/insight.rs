//! Why the verdict is what it is, and what to do about it.

use egui::{Button, Ui};

use crate::editor::{Analysis, Command, Overlay, RouteChoice, Status, TrimCommand};
use crate::grid::Cell;
use crate::gui::action::{Action, row_of};
use crate::gui::state::AppState;
use crate::gui::widgets::{
    button_ui, caution_ui, failure_ui, heading_ui, lighting_ui, menu_item_ui, picture_ui,
};
use crate::insight::{Finding, Omission, Report};
use crate::picture;
use crate::propose::Proposal;
use crate::puzzle::bloxorz::Tile;
use crate::solve::{Answer, Budget};
use crate::words::{capitalised, counted, grouped, joined, sentence};

const OUT_OF_BUDGET: &str = "Unknown: the search ran out of budget.";

pub fn ui(ui: &mut Ui, state: &mut AppState) {
    fixes_ui(ui, state);
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        button_ui(ui, state, Action::Overlay(Overlay::WhatIf), None);
        ui.menu_button("Other maps", |ui| {
            for row in [Overlay::Reach, Overlay::Usage, Overlay::Distances]
                .map(Action::Overlay)
                .iter()
                .filter_map(row_of)
            {
                menu_item_ui(ui, state, row);
            }
        });
    });
    if state.overlay == Overlay::Distances {
        spread_ui(ui, state);
    }
    match state.editor.analysis().answer() {
        Some(Answer::Moves(moves)) => {
            skips_ui(ui, state, moves);
            dead_ends_ui(ui, state);
            solutions_ui(ui, state);
        }
        Some(Answer::Invalid) => _ = ui.weak("There is more to say once the level is finished."),
        Some(Answer::Unknown) => _ = ui.weak(OUT_OF_BUDGET),
        Some(Answer::Impossible) | None => {}
    }
    intended_ui(ui, state);
    // One that has been changed stays, so that it can be changed back.
    if state.has_run_out_of_budget()
        || Budget::Mebibytes(state.preferences.budget_mebibytes) != Budget::default()
    {
        budget_ui(ui, state);
    }
}

fn budget_ui(ui: &mut Ui, state: &mut AppState) {
    heading_ui(ui, "Search budget");
    let budget = &mut state.preferences.budget_mebibytes;
    let field = ui.add(
        egui::DragValue::new(budget)
            .range(1..=1 << 20)
            .speed(8)
            .suffix(" MiB")
            .update_while_editing(false),
    );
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
fn awaited<'a, T>(
    ui: &mut Ui,
    analysis: &'a Analysis,
    field: fn(&Report) -> &Finding<T>,
) -> Option<&'a T> {
    match (field(analysis.report()?), analysis.failure()) {
        (Finding::Found(found), _) => return Some(found),
        (Finding::OutOfBudget, _) => ui.weak(OUT_OF_BUDGET),
        (Finding::Pending, None) => ui.weak("Working…"),
        (Finding::Pending, Some(crash)) => failure_ui(ui, format!("The search failed: {crash}")),
    };
    None
}

fn spread_ui(ui: &mut Ui, state: &mut AppState) {
    let Some(Some(spread)) =
        state.editor.analysis().report().and_then(|report| report.spread.found())
    else {
        return;
    };
    heading_ui(ui, "The search");
    ui.label(sentence(spread.summary()));
    let deepest = spread.layers.len() as u32 - 1;
    let mut layer = state.visit.last_layer.unwrap_or(deepest).min(deepest);
    let slider =
        ui.add(egui::Slider::new(&mut layer, 0..=deepest).text("moves")).accessible_name("Layer");
    ui.weak(format!("This layer has {}.", counted(spread.layers[layer as usize], "state")));
    if slider.on_hover_text("Spread the search layer by layer").changed() {
        state.visit.last_layer = (layer < deepest).then_some(layer);
    }
}

fn skips_ui(ui: &mut Ui, state: &AppState, moves: u32) {
    const MOST_LISTED: usize = 100;

    let (Some(terrain), Some(Report { skips, .. })) =
        (state.editor.board().terrain(), state.editor.analysis().report())
    else {
        return;
    };
    let is_of_one =
        |omission: &Omission| matches!(omission, Omission::One(..) | Omission::Weight(_));
    let (singles, kinds) = skips.split_at(skips.partition_point(|skip| is_of_one(&skip.0)));
    let skips = [&singles[..singles.len().min(MOST_LISTED)], kinds].concat();
    if skips.is_empty() {
        return;
    }
    heading_ui(ui, "Can it be skipped?");
    if skips.iter().any(|skip| matches!(skip, (Omission::One(..), Some(Answer::Impossible)))) {
        ui.label(egui::RichText::new("Tick those that must stay needed.").small().weak());
    }
    let count_of = |kind| {
        skips.iter().filter(|skip| matches!(skip.0, Omission::One(_, tile) if tile == kind)).count()
    };
    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 1.0);
    for &(omission, without) in &skips {
        let (cell, tile, name) = match omission {
            Omission::One(cell, tile) => (Some(cell), tile, cell.to_string()),
            // The only one of its kind has said it all.
            Omission::Kind(tile) if count_of(tile) == 1 => continue,
            Omission::Weight(cell) => (None, Tile::HeavySwitch, format!("{cell} as heavy")),
            Omission::Kind(Tile::Fragile) => (None, Tile::Fragile, "Fragility".into()),
            Omission::Kind(tile) => (None, tile, "All these".into()),
            Omission::FragileGround => (None, Tile::Fragile, "All these".into()),
        };
        let of_kind = terrain.triggers().filter(|&(_, other)| other == tile).map(|(cell, _)| cell);
        let cells = match omission {
            Omission::One(cell, _) | Omission::Weight(cell) => vec![cell],
            Omission::Kind(_) | Omission::FragileGround => of_kind.take(skips.len()).collect(),
        };
        lighting_ui(ui, state, &cells, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.style_mut().override_font_id = Some(egui::FontId::proportional(13.0));
            if let Some(cell) = cell {
                need_ui(ui, state, omission, cell);
            }
            picture_ui(ui, 17.0, picture::tile(tile, state.palette));
            ui.label(name).on_hover_text(capitalised(&omission.to_string()));
            let Some(without) = without else {
                ui.weak("…");
                return;
            };
            let words = omission.judge(without, moves);
            if without.moves().is_none() {
                ui.weak(words);
            } else if ui.add(egui::Link::new(words)).on_hover_text("Show that route").clicked() {
                state.ask(RouteChoice::Without(omission));
            }
        });
    }
    ui.spacing_mut().item_spacing.y = spacing;
}

fn need_ui(ui: &mut Ui, state: &AppState, omission: Omission, cell: Cell) {
    let mut is_needed = state.editor.level().needs().contains(&cell);
    // Where there is no tick its place is kept, so that the rows line up.
    let is_offered = state.can(&Command::Require(cell, !is_needed).into());
    let tick = ui.add_visible(is_offered, egui::Checkbox::without_text(&mut is_needed));
    let tick = tick.accessible_name(format!("Require the {omission}"));
    if tick.on_hover_text("Warn me if the level can be solved without this").changed() {
        state.ask(Command::Require(cell, is_needed));
    }
}

fn dead_ends_ui(ui: &mut Ui, state: &AppState) {
    heading_ui(ui, "Dead ends");
    let Some(found) = awaited(ui, state.editor.analysis(), |report| &report.dead_ends) else {
        return;
    };
    ui.label(sentence(found.summary()));
    if let Some(way) = &found.way_in {
        let link = ui.link(format!("Stuck after {} at the soonest", counted(way.moves(), "move")));
        if link.on_hover_text("Show that route").clicked() {
            state.ask(RouteChoice::Stuck);
        }
    }
}

fn solutions_ui(ui: &mut Ui, state: &AppState) {
    heading_ui(ui, "Shortest solutions");
    if let Some(found) = awaited(ui, state.editor.analysis(), |report| &report.variants) {
        ui.label(if found.count.number == 1 {
            "Exactly one shortest solution".into()
        } else {
            capitalised(&found.count.in_words())
        });
    }
    if let Some(found) =
        state.editor.analysis().report().and_then(|report| report.solutions.found())
    {
        const MOST_LISTED: usize = 8;
        ui.weak(format!(
            "{} always needed, {} never used.",
            counted(found.needed, "cell"),
            grouped(found.unused)
        ));
        if !found.idle_switches.is_empty() {
            let more = if found.idle_switches.len() > MOST_LISTED { " and more" } else { "" };
            ui.weak(format!(
                "Never pressed: {}{more}.",
                joined(found.idle_switches.iter().take(MOST_LISTED), ", ")
            ));
        }
    }
    if state.editor.board().is_bloxorz() {
        button_ui(ui, state, TrimCommand::Preview, None);
    }
}

fn fixes_ui(ui: &mut Ui, state: &AppState) {
    const MOST_FAULTS: usize = 4;
    let (analysis, board) = (state.editor.analysis(), state.editor.board());
    if !analysis.needs_a_fix() {
        return;
    }
    heading_ui(ui, "Fix");
    if let Some(pinned) = analysis.pinned() {
        for &(made, step) in pinned.faults.iter().take(MOST_FAULTS) {
            ui.label(format!("Move {}: {}.", made + 1, pinned.explain(made, step, board)));
        }
    } else if let Some(cause) = awaited(ui, analysis, |report| &report.cause) {
        ui.label(cause);
    }
    match analysis.fixes() {
        Status::Ready(Ok(fixes)) if !fixes.is_empty() => offers_ui(ui, state, fixes),
        Status::Ready(Ok(_)) => ui.weak("No small change mends it. It may need more room."),
        Status::Ready(Err(misfit)) => {
            caution_ui(ui, format!("There is no fix: {}.", misfit.reason))
        }
        Status::Working(_) => ui.weak("Working…"),
        Status::Crashed(crash) => failure_ui(ui, format!("The search failed: {crash}")),
    };
}

fn offers_ui(ui: &mut Ui, state: &AppState, fixes: &[Proposal]) -> egui::Response {
    for (index, fix) in fixes.iter().enumerate() {
        let keeps_design = state.editor.level().has_design() && fix.shortfall.is_none();
        let outcome = if keeps_design { "as intended".into() } else { counted(fix.moves, "move") };
        let button = Button::new(fix.describe()).right_text(outcome).wrap();
        let button = ui.add_sized([ui.available_width(), 26.0], button);
        if button.hovered() || button.has_focus() {
            state.previewed_fix.replace(Some(fix.clone()));
        }
        if button.clicked() {
            state.ask(Command::Fix(index));
        }
    }
    // As a tooltip, this would cover the next fix.
    ui.label(egui::RichText::new("Point at a fix to see it. Click to make it.").small().weak())
}

fn unique_ui(ui: &mut Ui, state: &AppState) {
    let Some(mut is_unique) = state.editor.level().pin.as_ref().map(|pin| pin.is_unique) else {
        return;
    };
    let change = Command::RequireUnique(!is_unique);
    let tick = egui::Checkbox::new(&mut is_unique, "It must be the only shortest");
    if ui
        .add(tick)
        .on_hover_text("Warn me if another solution is as short, and offer to close it")
        .changed()
    {
        state.ask(change);
    }
}

fn intended_ui(ui: &mut Ui, state: &AppState) {
    heading_ui(ui, "Intended solution");
    let needs = state.editor.level().needs().len();
    match state.editor.level().pinned_moves() {
        Some(moves) => ui.label(format!("{} pinned.", counted(moves.moves(), "move"))),
        None if needs > 0 => ui.weak(format!(
            "None is pinned, but it is meant to need {}.",
            counted(needs, "mechanism")
        )),
        None => ui.weak("Pin one to be warned of shortcuts."),
    };
    unique_ui(ui, state);
    match state.editor.analysis().report().map(|report| &report.breach) {
        Some(Finding::Found(Some(unmet))) => _ = caution_ui(ui, sentence(unmet)),
        Some(Finding::OutOfBudget) => {
            _ = ui.weak("It is unconfirmed: the search ran out of budget.")
        }
        _ => {}
    }
    ui.horizontal(|ui| {
        button_ui(ui, state, Command::Pin, None);
        button_ui(ui, state, Command::Unpin, None);
    });
}

//! The bridges with their switches, the splits with their targets, and what looks unfinished.

use egui::{Button, ComboBox, Ui};

use crate::editor::TileCommand;
use crate::grid::Cell;
use crate::gui::icons::Mood;
use crate::gui::state::AppState;
use crate::gui::widgets::{heading_ui, icon_ui, lighting_ui, picture_ui, tag_ui};
use crate::picture::wiring::{sign, split_name};
use crate::picture::{self, Palette};
use crate::puzzle::bloxorz::{Bridge, Terrain, WireAction};
use crate::words::counted;

const MOST_LISTED: usize = 40;

pub fn ui(ui: &mut Ui, state: &AppState) {
    let Some(terrain) = state.editor.board().terrain() else { return };
    bridges_ui(ui, state, terrain);
    if !terrain.wiring.splits.is_empty() {
        heading_ui(ui, "Splits");
    }
    for (index, split) in terrain.wiring.splits.iter().enumerate().take(MOST_LISTED) {
        lighting_ui(ui, state, &[split.at, split.to[0], split.to[1]], |ui| {
            tag_ui(ui, &split_name(index), state.palette.split);
            visit_ui(
                ui,
                state,
                format!("{} to {} and {}", split.at, split.to[0], split.to[1]),
                split.at,
            );
            icon_ui(ui, state, TileCommand::ClearTargets(split.at), 22.0)
                .on_hover_text("Remove these targets");
        });
    }
    let hints = state.editor.analysis().report().into_iter().flat_map(|report| &report.hints);
    for &(cell, hint) in
        hints.filter(|&&(cell, _)| terrain.tile(cell).is_switch()).take(MOST_LISTED)
    {
        lighting_ui(ui, state, &[cell], |ui| {
            picture_ui(ui, 13.0, Mood::Caution.badge(state.palette));
            visit_ui(ui, state, format!("{cell} {hint}"), cell);
        });
    }
}

fn bridges_ui(ui: &mut Ui, state: &AppState, terrain: &Terrain) {
    let bridges = &state.editor.analysis().schematic().bridges;
    if bridges.is_empty() {
        return;
    }
    heading_ui(ui, "Bridges");
    // A long list shows only the bridges of the switch at the cursor, if there is one.
    let is_worked_by =
        |bridge: &Bridge, cell| bridge.switches.iter().any(|&(switch, _)| switch == cell);
    let cursor = if bridges.len() > MOST_LISTED { state.editor.cursor() } else { None };
    let source = cursor.filter(|&cursor| bridges.iter().any(|bridge| is_worked_by(bridge, cursor)));
    let wanted =
        bridges.iter().filter(|bridge| source.is_none_or(|cell| is_worked_by(bridge, cell)));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for bridge in wanted.take(MOST_LISTED) {
            bridge_ui(ui, state, terrain, bridge);
        }
    });
    if source.is_none() && bridges.len() > MOST_LISTED {
        ui.weak("There are more. Click a switch with the wire tool to list its own.");
    }
}

fn bridge_ui(ui: &mut Ui, state: &AppState, terrain: &Terrain, bridge: &Bridge) {
    lighting_ui(ui, state, &bridge.cells, |ui| {
        tag_ui(ui, &bridge.name, Palette::of_bridge(bridge.number));
        let position = if bridge.starts_extended { "extended" } else { "retracted" };
        visit_ui(
            ui,
            state,
            format!("{}, {position} at first", counted(bridge.cells.len(), "cell")),
            bridge.cells[0],
        );
    });
    for &(switch, action) in bridge.switches.iter().take(MOST_LISTED) {
        lighting_ui(ui, state, &[switch], |ui| {
            let connect = |action| TileCommand::Connect { switch, bridge: bridge.cells[0], action };
            let caption = |action: WireAction| format!("{} {}s", sign(action), action.name());
            ui.add_space(26.0);
            ui.spacing_mut().item_spacing.x = 4.0;
            picture_ui(ui, 17.0, picture::tile(terrain.tile(switch), state.palette));
            visit_ui(ui, state, switch.to_string(), switch);
            let choices = ComboBox::from_id_salt((switch, bridge.number, action))
                .width(88.0)
                .selected_text(caption(action));
            let choice = choices.show_ui(ui, |ui| {
                for other in WireAction::ALL {
                    if ui.selectable_label(other == action, caption(other)).clicked() {
                        state.ask(connect(Some(other)));
                    }
                }
            });
            let name = format!(
                "What the {} at {switch} does to bridge {}",
                terrain.tile(switch).name(),
                bridge.name
            );
            choice.response.accessible_name(&name).on_hover_text(name);
            icon_ui(ui, state, connect(None), 22.0).on_hover_text("Remove this wire");
        });
    }
    if bridge.is_never_there() || bridge.switches.is_empty() {
        ui.horizontal(|ui| {
            ui.add_space(28.0);
            if bridge.is_never_there() {
                picture_ui(ui, 13.0, Mood::Caution.badge(state.palette));
                ui.weak("Nothing extends this bridge");
            } else {
                ui.weak("No switch works it");
            }
        });
    }
}

fn visit_ui(ui: &mut Ui, state: &AppState, text: String, cell: Cell) {
    if ui.add(Button::new(text).frame(false)).on_hover_text("Go to this tile").clicked() {
        state.ask(TileCommand::Visit(cell));
    }
}

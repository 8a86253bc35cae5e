//! The rules of both puzzles, with a legend of the tiles.

use egui::{Context, Grid, ScrollArea, Ui};

use super::frame::{buttons_ui, close_button_ui, dialog};
use crate::editor::{Brush, TileCommand};
use crate::gui::action::{Action, row_of};
use crate::gui::icons;
use crate::gui::modes::PALETTE;
use crate::gui::state::AppState;
use crate::gui::widgets::{heading_ui, keys_text, picture_ui};
use crate::puzzle::bloxorz::Tile;
use crate::words::capitalised;

pub fn ui(ctx: &Context, state: &AppState) -> bool {
    dialog(ctx, "Rules and tiles", 860.0, |ui| {
        ScrollArea::vertical()
            .max_height(ctx.content_rect().height() - 150.0)
            .min_scrolled_height(super::frame::body_height(ctx, 370.0, 150.0))
            .show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| tiles_ui(ui, state));
                    ui.add_space(16.0);
                    ui.vertical(words_ui);
                });
            });
        buttons_ui(ui, |ui| close_button_ui(ui, "Close"));
    })
}

fn tiles_ui(ui: &mut Ui, state: &AppState) {
    heading_ui(ui, "Tiles");
    Grid::new("tiles").min_col_width(16.0).show(ui, |ui| {
        for (tile, _) in PALETTE {
            let brush = Action::from(TileCommand::Brush(Brush::of(tile)));
            let action =
                if tile == Tile::Start { TileCommand::NextStart.into() } else { brush.clone() };
            let Some(row) = row_of(&action) else { continue };
            picture_ui(ui, 26.0, icons::of(&brush, ui.visuals().text_color(), state.palette));
            ui.weak(keys_text(ui, state, row));
            ui.label(capitalised(tile.name()));
            ui.weak(row.help);
            ui.end_row();
        }
    });
}

fn words_ui(ui: &mut Ui) {
    heading_ui(ui, "Bloxorz");
    ui.label("Each move tips the block over an edge. Stand it on the goal, with no part of it ever over a hole.");
    heading_ui(ui, "A switch and its bridge");
    ui.label("1. Part the start from the goal with holes.");
    ui.label("2. Paint a retracted bridge across them.");
    ui.label("3. Paint a switch where the block can get.");
    ui.label("4. Press Wire it, and click the bridge.");
    heading_ui(ui, "Number Maze");
    ui.label(
        "Walk from S to T. The first move, into the top left cell, is always allowed, and counts. After it, a step may \
         enter only a number that divides the sum of the last two. A cell may be visited again, but a step may not \
         turn straight back, or return to S.",
    );
}

//! The dialog in which the user says what the symbols of another game's grid are.

use egui::{ComboBox, Context, Grid, RichText, Ui, vec2};

use super::frame::{body_height, body_scroll};
use super::frame::{
    buttons_ui, choice_ui, close_button_ui, dialog, main_button_ui, wants_main_button,
};
use crate::editor::files::Translation;
use crate::format::foreign::{Cells, GridFile, Legend, SymbolGrid, Unread, spelling};
use crate::gui::board::{Scene, TextureCache, preview_ui};
use crate::gui::state::AppState;
use crate::gui::widgets::{answer_in_words, caution_ui, failure_ui, picture_ui};
use crate::picture::{self, Shape, center_of};
use crate::puzzle::bloxorz::Tile;
use crate::words::{capitalised, counted, excerpt, first_few, sentence};

pub struct Form {
    reading: usize,
    legend: Legend,
}

impl Form {
    /// It starts from the last legend that was used.
    pub fn new(state: &AppState) -> Self {
        let legend = state.preferences.legend.parse().unwrap_or_default();
        Self { reading: 0, legend }
    }

    pub fn ui(&mut self, ctx: &Context, state: &mut AppState, textures: &mut TextureCache) {
        state.files.try_legend(self.reading, &self.legend, &state.editor);
        let Some(grid) = state.files.foreign_grid() else { return };
        let (tried_reading, tried_legend) = (self.reading, self.legend.clone());
        let file = &grid.readings[self.reading];
        let (symbol_grid, symbols, board) = (file.largest(), file.symbols(), grid.preview());
        let lacking =
            symbol_grid.symbols.iter().filter(|symbol| self.legend.tile(symbol).is_none()).count();
        let is_ready = matches!(grid.translation(), Some(Ok(_))) && lacking == 0;
        let verb = match file.grids.len() {
            _ if !grid.joins_the_pack() => "Open",
            1 => "Add level",
            _ => "Add levels",
        };
        let mut accepts = wants_main_button(ctx);
        let stays = dialog(ctx, "A grid from another game", 760.0, |ui| {
            ui.weak(match file.grids.len() {
                1 => format!(
                    "It begins on line {}. Say what each of its symbols is.",
                    symbol_grid.line
                ),
                count => {
                    format!("This is the largest of {count}. Say what each of their symbols is.")
                }
            });
            ui.add_space(4.0);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(300.0);
                    self.reading_ui(ui, &grid.readings);
                    body_scroll(ui, 260.0, 260.0)
                        .show(ui, |ui| self.symbols_ui(ui, state, &symbols));
                });
                let size = vec2(ui.available_width(), body_height(ctx, 290.0, 230.0));
                let rect = ui
                    .scope(|ui| preview_ui(ui, size, board, None, textures, state.palette))
                    .response
                    .rect;
                if let Some(board) = board {
                    paint_symbols(
                        &Scene::fitted(ui.painter(), rect, board, state.palette),
                        symbol_grid,
                        &tried_legend,
                    );
                }
            });
            for warning in file.warnings.iter().take(3) {
                caution_ui(ui, sentence(warning));
            }
            if let Some(Ok(Translation { reading, .. })) = grid.translation() {
                unread_ui(ui, &reading.unread);
            }
            match grid.translation() {
                _ if lacking > 0 => ui.weak(format!("{} to go.", counted(lacking, "symbol"))),
                Some(Ok(translation)) => ui.label(outcome_of(translation)),
                Some(Err(error)) => failure_ui(ui, sentence(error)),
                None => ui.label("Working…"),
            };
            buttons_ui(ui, |ui| {
                close_button_ui(ui, "Cancel");
                accepts |= main_button_ui(
                    ui,
                    is_ready,
                    verb,
                    "The legend is remembered, for export too (Enter)",
                );
            });
        });
        let has_changed = tried_reading != self.reading || tried_legend != self.legend;
        if accepts && is_ready {
            state.preferences.legend =
                self.to_remember(&symbols, &state.preferences.legend).to_string();
            state.files.accept_grid(&mut state.editor);
        } else if !stays {
            state.files.drop_grid();
        }
        if has_changed || state.files.foreign_grid().is_none() {
            ctx.request_repaint();
        }
    }

    /// Symbols that this grid happens to lack are kept, unless the alphabet has changed since the `last` legend.
    fn to_remember(&self, symbols: &[String], last: &str) -> Legend {
        let shared = last.parse::<Legend>().unwrap_or_default().of(symbols);
        let agrees = |symbol: &String| {
            shared.tile(symbol).is_none_or(|tile| self.legend.tile(symbol) == Some(tile))
        };
        let is_same_alphabet = !shared.is_empty() && symbols.iter().all(agrees);
        if is_same_alphabet { self.legend.clone() } else { self.legend.of(symbols) }
    }

    fn reading_ui(&mut self, ui: &mut Ui, readings: &[GridFile]) {
        let choice = |(index, file): (usize, &GridFile)| match file.cells {
            Cells::Characters => (index, "Characters", "Each character is a cell"),
            Cells::Words | Cells::Delimited(_) => {
                (index, "Words", "Cells are set apart by spaces, tabs or commas")
            }
        };
        if readings.len() > 1 {
            choice_ui(
                ui,
                &mut self.reading,
                &Vec::from_iter(readings.iter().enumerate().map(choice)),
            );
        }
    }

    fn symbols_ui(&mut self, ui: &mut Ui, state: &AppState, symbols: &[String]) {
        Grid::new("symbols").min_col_width(22.0).show(ui, |ui| {
            for (index, symbol) in symbols.iter().enumerate() {
                let (shown, chosen) = (excerpt(&spelling(symbol), 8), self.legend.tile(symbol));
                ui.label(RichText::new(&shown).monospace().size(15.0).strong());
                picture_ui(
                    ui,
                    20.0,
                    chosen.map(|tile| picture::tile(tile, state.palette)).unwrap_or_default(),
                );
                let caption = chosen.map_or("Choose…".into(), |tile| capitalised(tile.name()));
                let choices =
                    ComboBox::from_id_salt(index).width(136.0).height(340.0).selected_text(caption);
                let response = choices.show_ui(ui, |ui| {
                    for tile in Tile::ALL {
                        if ui
                            .selectable_label(chosen == Some(tile), capitalised(tile.name()))
                            .clicked()
                        {
                            self.legend.set(symbol, tile);
                        }
                    }
                });
                response.response.accessible_name(format!("What {shown} is"));
                ui.end_row();
            }
        });
    }
}

fn unread_ui(ui: &mut Ui, unread: &[Unread]) {
    if !unread.is_empty() {
        caution_ui(ui, "This isn't read, and may be wiring. It goes into the private notes.");
        for line in first_few(unread) {
            ui.monospace(line);
        }
    }
}

fn outcome_of(translation: &Translation) -> String {
    match (translation.reading.pack.levels[0].board.flaw(), translation.answer) {
        (_, None) => {
            "Wiring isn't read, so it has no verdict yet. You can wire it in the editor.".into()
        }
        (Some(flaw), _) => format!("Unfinished: {flaw}. You can mend that in the editor."),
        (None, Some(answer)) => answer_in_words(answer).1,
    }
}

/// Writes each symbol that has no tile yet on its cells.
fn paint_symbols(scene: &Scene, symbol_grid: &SymbolGrid, legend: &Legend) {
    const READABLE: f32 = 9.0;
    for cell in scene.view.cells().take_while(|_| scene.scale() >= READABLE) {
        if let Some(symbol) =
            symbol_grid.symbol_at(cell).filter(|symbol| legend.tile(symbol).is_none())
        {
            let text = excerpt(symbol, 4);
            let size = (1.6 / text.chars().count() as f32).min(0.6);
            scene.shapes([Shape::Text {
                center: center_of(cell),
                size,
                text,
                color: scene.palette.ink,
            }]);
        }
    }
}

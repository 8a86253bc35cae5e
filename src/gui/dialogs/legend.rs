//! The dialog in which the user says what the symbols of another game's grid are.

use std::sync::Arc;

use egui::{ComboBox, Context, Grid, RichText, ScrollArea, Ui, vec2};

use super::frame::{buttons_ui, choice_ui, close_button_ui, dialog, main_button_ui, wants_main_button};
use crate::editor::{Derived, Priority};
use crate::format::foreign::{Cells, Legend, Sketch, spelling};
use crate::gui::board::{Scene, TextureCache, preview_ui};
use crate::gui::state::AppState;
use crate::gui::widgets::{answer_in_words, picture_ui};
use crate::pack::Level;
use crate::picture::{self, Shape, center_of};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::Tile;
use crate::solve::Solver;
use crate::words::{capitalised, counted, excerpt, sentence};

const HEIGHT: f32 = 290.0;

/// The reading that is chosen, and the legend.
type Key = (usize, Legend);

pub struct Form {
    reading: usize,
    legend: Legend,
    /// With how many cells hold each symbol.
    preview: Derived<Key, (Arc<Board>, Vec<usize>)>,
    verdict: Derived<Key, String>,
}

impl Form {
    /// It starts from the last legend that was used.
    pub fn new(state: &AppState) -> Self {
        let legend = state.preferences.legend.parse().unwrap_or_default();
        Self { reading: 0, legend, preview: Derived::default(), verdict: Derived::default() }
    }

    pub fn ui(&mut self, ctx: &Context, state: &mut AppState, textures: &mut TextureCache) {
        let Some(grid) = state.files.foreign_grid() else { return };
        let (readings, verb) = (grid.readings.clone(), if grid.joins_the_pack() { "Add level" } else { "Open" });
        let (key, sketch) = ((self.reading, self.legend.clone()), &readings[self.reading]);
        self.preview.follow(key.clone(), || {
            let (readings, (index, legend)) = (readings.clone(), key.clone());
            state.editor.jobs().run(Priority::Asked, move |_| {
                (Arc::new(Board::Bloxorz(readings[index].tiles(&legend).into())), readings[index].counts())
            })
        });
        let (board, counts) = self.preview.status(&key).ready().cloned().unzip();
        let fault = sketch.check(&self.legend).err();
        let level = board.clone().filter(|_| fault.is_none());
        if let Some(board) = level.clone() {
            let has_switches =
                sketch.symbols.iter().any(|symbol| self.legend.tile(symbol).is_some_and(Tile::is_switch));
            let judge = move |control: &_| match board.flaw() {
                Some(flaw) => format!("Unfinished: {flaw}. You can mend that in the editor."),
                None if has_switches => "Its switches have no wires yet. You can add them in the editor.".into(),
                None => answer_in_words(Some(Solver::default().answer(&board, control))),
            };
            self.verdict.follow(key.clone(), || state.editor.jobs().run(Priority::Asked, judge));
        }

        let (mut accepts, mut closes) = (wants_main_button(ctx), false);
        let stays = dialog(ctx, "A grid from another game", 760.0, |ui| {
            ui.weak(format!("It begins on line {}. Say what each of its symbols is.", sketch.line()));
            ui.add_space(4.0);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(300.0);
                    self.reading_ui(ui, &readings);
                    let list = ScrollArea::vertical().max_height(HEIGHT - 30.0).min_scrolled_height(HEIGHT - 30.0);
                    list.show(ui, |ui| self.symbols_ui(ui, state, sketch, counts.as_deref().unwrap_or_default()));
                });
                let size = vec2(ui.available_width(), HEIGHT);
                let rect =
                    ui.scope(|ui| preview_ui(ui, size, board.as_ref(), None, textures, state.palette)).response.rect;
                if let Some(board) = &board {
                    paint_symbols(&Scene::fitted(ui.painter(), rect, board, state.palette), sketch, &key.1);
                }
            });
            for warning in &sketch.warnings {
                ui.colored_label(state.palette.caution, sentence(warning));
            }
            let lacking = sketch.symbols.iter().filter(|symbol| self.legend.tile(symbol).is_none()).count();
            match &fault {
                Some(_) if lacking > 0 => ui.weak(format!("{} to go.", counted(lacking, "symbol"))),
                Some(error) => ui.colored_label(state.palette.bad, sentence(error)),
                None => ui.label(self.verdict.status(&key).ready().map_or("Working…", String::as_str)),
            };
            buttons_ui(ui, |ui| {
                closes = close_button_ui(ui, "Cancel");
                accepts |=
                    main_button_ui(ui, level.is_some(), verb, "The legend is remembered, for export too (Enter)");
            });
        });
        if let Some(board) = level.filter(|_| accepts) {
            state.preferences.legend = self.to_remember(sketch, &state.preferences.legend).to_string();
            state.files.translated(Some(Level::new(Arc::unwrap_or_clone(board))), &mut state.editor);
        } else if closes || !stays {
            state.files.translated(None, &mut state.editor);
        }
        if key != (self.reading, self.legend.clone()) || state.files.foreign_grid().is_none() {
            ctx.request_repaint();
        }
    }

    /// Symbols that this grid happens to lack are kept, unless the alphabet has changed since the `last` legend.
    fn to_remember(&self, sketch: &Sketch, last: &str) -> Legend {
        let shared = last.parse::<Legend>().unwrap_or_default().of(&sketch.symbols);
        let agrees = |symbol: &String| shared.tile(symbol).is_none_or(|tile| self.legend.tile(symbol) == Some(tile));
        let is_same_alphabet = !shared.is_empty() && sketch.symbols.iter().all(agrees);
        if is_same_alphabet { self.legend.clone() } else { self.legend.of(&sketch.symbols) }
    }

    fn reading_ui(&mut self, ui: &mut Ui, readings: &[Sketch]) {
        let choice = |(index, sketch): (usize, &Sketch)| match sketch.cells {
            Cells::Characters => (index, "Characters", "Each character is a cell"),
            Cells::Words => (index, "Words", "Cells are set apart by spaces or commas"),
        };
        if readings.len() > 1 {
            choice_ui(ui, &mut self.reading, &Vec::from_iter(readings.iter().enumerate().map(choice)));
        }
    }

    fn symbols_ui(&mut self, ui: &mut Ui, state: &AppState, sketch: &Sketch, counts: &[usize]) {
        Grid::new("symbols").min_col_width(22.0).show(ui, |ui| {
            for (index, symbol) in sketch.symbols.iter().enumerate() {
                let (shown, chosen) = (excerpt(&spelling(symbol), 8), self.legend.tile(symbol));
                ui.label(RichText::new(&shown).monospace().size(15.0).strong());
                picture_ui(ui, 20.0, chosen.map(|tile| picture::tile(tile, state.palette)).unwrap_or_default());
                let caption = chosen.map_or("Choose…".into(), |tile| capitalised(tile.name()));
                let choices = ComboBox::from_id_salt(index).width(136.0).height(340.0).selected_text(caption);
                let response = choices.show_ui(ui, |ui| {
                    for tile in Tile::ALL {
                        if ui.selectable_label(chosen == Some(tile), capitalised(tile.name())).clicked() {
                            self.legend.set(symbol, tile);
                        }
                    }
                });
                response.response.accessible_name(format!("What {shown} is"));
                ui.weak(counts.get(index).map_or(String::new(), |count| counted(count, "cell")));
                ui.end_row();
            }
        });
    }
}

/// Writes each symbol that has no tile yet on its cells.
fn paint_symbols(scene: &Scene, sketch: &Sketch, legend: &Legend) {
    const READABLE: f32 = 9.0;
    for cell in scene.view.cells().take_while(|_| scene.scale() >= READABLE) {
        if let Some(symbol) = sketch.symbol_at(cell).filter(|symbol| legend.tile(symbol).is_none()) {
            let text = excerpt(symbol, 4);
            let size = (1.6 / text.chars().count() as f32).min(0.6);
            scene.shapes([Shape::Text { center: center_of(cell), size, text, color: scene.palette.ink }]);
        }
    }
}

//! The board's size, as a button that opens fields to type it in.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{DragValue, Id, PopupCloseBehavior, Ui};

use crate::editor::{BoardCommand, TileCommand};
use crate::grid::{Direction, MAX_SIDE};
use crate::gui::state::AppState;
use crate::gui::widgets::{button_ui, number_ui};
use crate::words::grouped;

pub fn ui(ui: &mut Ui, state: &mut AppState) {
    let area = state.editor.board().area();
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (button, _) = MenuButton::new(format!("Size {} × {}", area.rows, area.cols)).config(config).ui(ui, |ui| {
        ui.set_max_width(250.0);
        ui.horizontal(|ui| {
            if state.editor.board().is_maze() {
                length_ui(ui, state, "N", area.rows, Direction::Down);
            } else {
                length_ui(ui, state, "Rows", area.rows, Direction::Down);
                length_ui(ui, state, "Columns", area.cols, Direction::Right);
                button_ui(ui, state, TileCommand::Crop, None);
            }
        });
        ui.weak("Or use the numbers along the board's edges: click between two to insert, and on one to delete.");
    });
    button.on_hover_text("Resize the board");
}

/// Resizes only once the number is settled, since each smaller size on the way would cut tiles off.
fn length_ui(ui: &mut Ui, state: &mut AppState, label: &str, length: i32, side: Direction) {
    let id = Id::unique(("length", label));
    let mut wanted = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(length);
    let field =
        DragValue::new(&mut wanted).range(1..=MAX_SIDE).speed(0.1).update_while_editing(false);
    let field = number_ui(ui, label, &format!("Type a size up to {}", grouped(MAX_SIDE)), field);
    if field.dragged() {
        ui.data_mut(|data| data.insert_temp(id, wanted));
    } else if wanted != length {
        // At once, since the click that ended the typing may be about to open another level.
        state.editor.run(BoardCommand::Resize(side, wanted - length));
    }
}

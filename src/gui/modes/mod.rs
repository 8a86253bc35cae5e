//! What each of the editor's modes adds to the window: a toolbar, keys, marks on the board, and a banner.

pub mod drawing;
mod numbers;
pub mod play;
mod tiles;

use egui::{Event, Modifiers, PointerButton, Rect, Ui};

use super::board::{Scene, TextureCache, paint_drawing, paint_level};
use super::state::AppState;
use super::widgets::icon_ui;
use crate::editor::{Command, Editor, Mode, Press, WireSource};
use crate::grid::Cell;
use crate::puzzle::bloxorz::Holes;

pub use tiles::PALETTE;

const ICON_SIDE: f32 = 28.0;

/// Where the user's attention is on the board.
#[derive(Clone, Copy)]
pub struct Attention {
    pub cell: Option<Cell>,
    /// The keyboard was used more lately than the pointer.
    pub is_by_keyboard: bool,
}

pub fn toolbar_ui(ui: &mut Ui, state: &mut AppState) {
    match state.editor.mode() {
        Mode::Draw(_) if state.editor.board().is_maze() => numbers::toolbar_ui(ui, state),
        Mode::Tiles(_) | Mode::Draw(_) => tiles::toolbar_ui(ui, state),
        Mode::Numbers(_) => numbers::toolbar_ui(ui, state),
        Mode::Play(_) => play::toolbar_ui(ui, state),
    }
}

/// The input that a mode takes for itself, before the table of actions is asked.
pub fn command_for(event: &Event, editor: &Editor) -> Option<Command> {
    match editor.mode() {
        Mode::Tiles(_) => None,
        Mode::Numbers(_) => numbers::command_for(event, editor),
        Mode::Draw(_) => drawing::command_for(event),
        Mode::Play(_) => play::command_for(event),
    }
}

/// Gives the part of the board that a legend covers.
pub fn paint_board(
    scene: &Scene,
    state: &AppState,
    textures: &mut TextureCache,
    attention: Attention,
) -> Option<Rect> {
    match state.editor.mode() {
        Mode::Tiles(mode) => paint_level(scene, state, textures, attention.cell, |textures| {
            tiles::paint_marks(scene, state, mode, textures, attention)
        }),
        Mode::Numbers(mode) => paint_level(scene, state, textures, attention.cell, |_| {
            numbers::paint_marks(scene, &state.editor, mode);
            None
        }),
        Mode::Draw(drawing) => {
            let legend = paint_drawing(scene, state, drawing, textures);
            if let Some(aim) = drawing.aim {
                let source = WireSource::Split { at: aim.at, first_target: aim.first_target };
                let pointed =
                    attention.cell.filter(|_| aim.cursor == aim.first_target.unwrap_or(aim.at));
                scene.outline(pointed.unwrap_or(aim.cursor), 2.5, scene.palette.ink);
                tiles::paint_loose_wires(scene, source, pointed.or(Some(aim.cursor)));
            }
            legend
        }
        Mode::Play(game) => {
            play::paint(scene, state, game, textures);
            None
        }
    }
}

/// What a press of `button` on the board means.
pub fn press(button: PointerButton, modifiers: Modifiers) -> Press {
    // Some window managers keep Alt and a drag for themselves.
    let subtracts = modifiers.alt || modifiers.shift && modifiers.command;
    let holes = if modifiers.command { Holes::Erase } else { Holes::Transparent };
    Press { erases: button == PointerButton::Secondary, shift: modifiers.shift, subtracts, holes }
}

fn undo_and_redo_ui(ui: &mut Ui, state: &AppState) {
    ui.spacing_mut().item_spacing.x = 1.0;
    icon_ui(ui, state, Command::Undo, ICON_SIDE);
    icon_ui(ui, state, Command::Redo, ICON_SIDE);
    ui.separator();
}

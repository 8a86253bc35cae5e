//! Tools and tiles, or the controls of a game being played.

use egui::{Align, Button, DragValue, Layout, Slider, Ui, vec2};

use super::action::{Action, Group, TABLE, row_of};
use super::preferences::Setting;
use super::shell::Shell;
use super::widgets::{button_ui, capitalised, explained, icon_ui};
use crate::editor::{Command, Overlay, PlayInput, Tool};
use crate::puzzle::maze::MAX_NUMBER;
use crate::puzzle::{Move, bloxorz};

const SIDE: f32 = 32.0;

pub fn ui(ui: &mut Ui, shell: &mut Shell) {
    ui.horizontal_centered(|ui| {
        if shell.editor.play.is_some() {
            play_ui(ui, shell);
        } else {
            ui.spacing_mut().item_spacing.x = 1.0;
            [Command::Undo, Command::Redo].into_iter().for_each(|command| _ = icon_ui(ui, shell, command, SIDE));
            ui.separator();
            if shell.editor.board().maze().is_some() { maze_ui(ui, shell) } else { tiles_ui(ui, shell) }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let caption = if shell.editor.play.is_some() { "Back to editing" } else { "Play" };
            let button = Button::new(caption).fill(ui.visuals().selection.bg_fill).min_size(vec2(64.0, 28.0));
            if row_of(&Command::TogglePlay.into()).into_iter().fold(ui.add(button), explained).clicked() {
                shell.ask(Command::TogglePlay);
            }
        });
    });
}

fn tiles_ui(ui: &mut Ui, shell: &mut Shell) {
    let mut icons = |ui: &mut Ui, is_shown: fn(&Command) -> bool| {
        let rows = TABLE.iter().filter(|row| matches!(row.group, Group::Tools | Group::Tiles));
        for row in rows.filter(|row| matches!(&row.action, Action::Edit(command) if is_shown(command))) {
            icon_ui(ui, shell, row.action.clone(), SIDE);
        }
        ui.separator();
    };
    icons(ui, |command| matches!(command, Command::Tool(_)));
    icons(ui, |command| matches!(command, Command::Brush(_)));
    if shell.editor.hand.tool == Tool::Wire {
        ui.spacing_mut().item_spacing.x = 3.0;
        for action in bloxorz::Action::ALL {
            button_ui(ui, shell, Action::WireTo(action), Some(&capitalised(action.name())));
        }
    } else {
        (0..2).for_each(|axis| _ = icon_ui(ui, shell, Command::Mirror(axis), SIDE));
    }
}

fn maze_ui(ui: &mut Ui, shell: &mut Shell) {
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.add_space(6.0);
    if shell.editor.aids.overlay == Overlay::WhatIf {
        let label = ui.label("What if a cell held");
        let field = ui.add(DragValue::new(&mut shell.editor.hand.number).range(1..=MAX_NUMBER).speed(0.1));
        field.labelled_by(label.id).on_hover_text("The number that the what-if map tries in every cell");
    } else {
        ui.weak("Click a cell and type. Enter, Tab and the arrows move on; Escape cancels.");
    }
    if shell.editor.focus.selection.is_some() {
        button_ui(ui, shell, Command::FillSelection, None);
    }
}

fn play_ui(ui: &mut Ui, shell: &mut Shell) {
    let Some(play) = &shell.editor.play else { return };
    let (watch, terrain) =
        (if play.is_watching() { "Stop" } else { "Watch the solution" }, shell.editor.board().terrain());
    let (is_bloxorz, can_split) = (terrain.is_some(), terrain.is_some_and(|terrain| !terrain.wiring.splits.is_empty()));
    button_ui(ui, shell, PlayInput::Undo, Some("Take back"));
    [PlayInput::Restart, PlayInput::Hint].into_iter().for_each(|input| _ = button_ui(ui, shell, input, None));
    if can_split {
        button_ui(ui, shell, PlayInput::Move(Move::Swap), None);
    }
    ui.separator();
    button_ui(ui, shell, PlayInput::Watch, Some(watch));
    let label = ui.weak("Speed");
    let speed =
        Slider::new(&mut shell.preferences.playback_speed, 0.25..=16.0).logarithmic(true).max_decimals(2).suffix("×");
    ui.add(speed).labelled_by(label.id).on_hover_text("How fast the solution is played back");
    if is_bloxorz {
        ui.separator();
        button_ui(ui, shell, Action::Toggle(Setting::TopDown), Some("From above"));
    }
}

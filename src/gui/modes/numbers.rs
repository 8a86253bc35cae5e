//! The window while a maze is edited.

use egui::{DragValue, Event, FontId, Key, Rect, StrokeKind, Ui, vec2};

use super::undo_and_redo_ui;
use crate::editor::{BoardCommand, Command, Editor, NumberCommand, NumberMode, Overlay};
use crate::grid::Direction;
use crate::gui::board::Scene;
use crate::gui::state::AppState;
use crate::gui::widgets::{button_ui, number_ui};
use crate::picture::parts;
use crate::propose::generate::Amount;
use crate::puzzle::maze::MAX_NUMBER;
use crate::words::{counted, joined, sentence};

pub fn toolbar_ui(ui: &mut Ui, state: &AppState) {
    undo_and_redo_ui(ui, state);
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.add_space(6.0);
    button_ui(ui, state, Command::ToggleDrawing, Some("Draw a path"));
    if state.editor.level().pin.is_some() {
        ui.label("False trails");
        for (amount, name) in Amount::NAMES {
            button_ui(ui, state, Command::FillWithFalseTrails(Some(amount)), Some(name))
                .on_hover_text("Rewrite the unlocked numbers. T does it again.");
        }
        largest_number_ui(ui, state);
    }
    if state.editor.mode().drawing().is_some() {
        return;
    }
    lock_ui(ui, state);
    ui.separator();
    if state.overlay == Overlay::WhatIf {
        let mut number = state.editor.settings().number;
        let field = DragValue::new(&mut number).range(1..=MAX_NUMBER).speed(0.1);
        if number_ui(
            ui,
            "What if a cell held",
            "The number that the what-if map tries in every cell",
            field,
        )
        .changed()
        {
            state.ask(NumberCommand::Try(number));
        }
    } else if state.editor.selection().is_some() {
        button_ui(ui, state, NumberCommand::FillSelection, None);
    } else {
        choices_ui(ui, state);
    }
}

fn largest_number_ui(ui: &mut Ui, state: &AppState) {
    let mut largest = state.editor.largest_number();
    let field = ui.add(
        DragValue::new(&mut largest)
            .range(2..=99)
            .clamp_existing_to_range(false)
            .speed(0.1)
            .prefix("up to "),
    );
    let field = field
        .accessible_name("Largest number")
        .on_hover_text("The largest number for a path and its false trails");
    if field.changed() {
        state.ask(NumberCommand::Largest(largest));
    }
}

fn lock_ui(ui: &mut Ui, state: &AppState) {
    let (Some(maze), Some(cursor)) = (state.editor.board().maze(), state.editor.cursor()) else {
        return;
    };
    let area = state.editor.selection().unwrap_or(cursor.into());
    let is_locked = maze.locked.range(area.corner()..=area.last()).any(|&cell| area.contains(cell));
    if is_locked || state.editor.level().pin.is_some() {
        button_ui(
            ui,
            state,
            NumberCommand::ToggleLock,
            Some(if is_locked { "Unlock" } else { "Lock" }),
        );
    }
}

/// The sums that arrive at the cursor, and the numbers that it could hold.
fn choices_ui(ui: &mut Ui, state: &AppState) {
    const MOST_SUMS: usize = 4;
    const ROOM_FOR_A_NUMBER: f32 = 40.0;
    let Some((_, choices)) = state.editor.analysis().choices() else {
        return;
    };
    let more = if choices.sums.len() > MOST_SUMS { "…" } else { "" };
    let sums = match choices.sums.len() {
        0 => "No sum arrives here.".into(),
        1 => format!("The sum here is {}.", joined(&choices.sums, "")),
        _ => format!("Sums here: {}{more}.", joined(choices.sums.iter().take(MOST_SUMS), ", ")),
    };
    ui.weak(if choices.numbers.is_empty() { sums } else { sums + " It could be" });
    ui.spacing_mut().item_spacing.x = 3.0;
    for (number, repair) in &choices.numbers {
        if ui.available_size_before_wrap().x < ROOM_FOR_A_NUMBER {
            break;
        }
        let help = match repair.edits.len() - 1 {
            0 => "Put this in the cell".into(),
            others => format!(
                "Put this in the cell, and change {} to keep the path",
                counted(others, "other")
            ),
        };
        if button_ui(ui, state, Command::ChooseNumber(*number), Some(&number.to_string()))
            .on_hover_text(help)
            .hovered()
        {
            state.previewed_fix.replace(Some(repair.clone()));
        }
    }
}

pub fn command_for(event: &Event, editor: &Editor) -> Option<Command> {
    Some(match *event {
        Event::Text(ref text) => NumberCommand::Type(text.clone()).into(),
        Event::Key { key, pressed: true, modifiers, .. } => match key {
            Key::Backspace
                if !editor.mode().is_typing()
                    && (modifiers.command || editor.selection().is_some()) =>
            {
                return None;
            }
            Key::Backspace => NumberCommand::Backspace.into(),
            Key::Tab if modifiers.shift => NumberCommand::PreviousCell.into(),
            Key::Tab => NumberCommand::NextCell.into(),
            Key::Enter if modifiers.command => return None,
            Key::Enter if modifiers.shift => BoardCommand::Cursor(Direction::Up).into(),
            Key::Enter => BoardCommand::Cursor(Direction::Down).into(),
            _ => return None,
        },
        _ => return None,
    })
}

pub fn paint_marks(scene: &Scene, editor: &Editor, mode: &NumberMode) {
    let (Some(maze), Some(cursor)) = (editor.board().maze(), editor.cursor()) else { return };
    let error = mode.entry().and_then(|entry| entry.error.as_deref());
    if let (Some(entry), None) = (mode.entry(), error) {
        scene.shapes(parts::maze_cell(maze, cursor, format!("{}|", entry.text), scene.palette));
    }
    let card = scene.to_screen * parts::card(cursor);
    let color = if error.is_some() { scene.palette.bad } else { scene.palette.ink };
    scene.painter.rect_stroke(card, 0.1 * scene.scale(), (2.5, color), StrokeKind::Outside);
    if let Some(error) = error {
        paint_error(scene, card, error);
    }
}

/// In a bubble under `card`, and within the view.
fn paint_error(scene: &Scene, card: Rect, error: &str) {
    let (painter, palette) = (scene.painter, scene.palette);
    let text = painter.layout(sentence(error), FontId::proportional(14.0), palette.ink, 260.0);
    let room = painter.clip_rect().shrink2(text.size() / 2.0 + vec2(12.0, 10.0));
    let center = card.center_bottom() + vec2(0.0, 16.0 + text.size().y / 2.0);
    let bubble = Rect::from_center_size(center.min(room.max).max(room.min), text.size());
    let fill = palette.backdrop.lerp_to_gamma(palette.bad, 0.2);
    painter.rect(bubble.expand(7.0), 6, fill, (1.5, palette.bad), StrokeKind::Inside);
    painter.galley(bubble.min, text, palette.ink);
}

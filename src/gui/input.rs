//! Keys and the clipboard, as actions.

use egui::{Context, Event, Id, Key, KeyboardShortcut, Modifiers};

use super::action::{Action, Row, Scope, TABLE};
use super::modes;
use crate::editor::{BoardCommand, Command, Editor, Mode, PlayInput};

pub fn board_id() -> Id {
    Id::unique("board")
}

pub fn action_for(event: &Event, ctx: &Context, editor: &Editor) -> Option<Action> {
    let is_typing = ctx.text_edit_focused();
    let on_board = ctx.memory(|memory| memory.focused().is_none_or(|id| id == board_id())) && !ctx.any_popup_open();
    if on_board && let Some(command) = modes::command_for(event, editor.mode()) {
        return Some(command.into());
    }
    let applies = |row: &&Row| match (row.scope, editor.mode()) {
        (Scope::Always, _) => true,
        (Scope::NotTyping, _) | (Scope::Tiles, Mode::Tiles(_)) => !is_typing,
        (Scope::Board, Mode::Tiles(_) | Mode::Numbers(_))
        | (Scope::Maze, Mode::Numbers(_))
        | (Scope::Play, Mode::Play(_)) => on_board,
        (Scope::Board | Scope::Tiles | Scope::Maze | Scope::Play, _) => false,
    };
    match event {
        Event::Copy if !is_typing => Some(BoardCommand::Copy.into()),
        Event::Cut if !is_typing => Some(BoardCommand::Cut.into()),
        Event::Paste(text) if !is_typing => Some(Command::Paste(text.clone()).into()),
        &Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
            // From the end, so that a key of play mode wins over its usual meaning.
            let find = |key| {
                TABLE.iter().filter(applies).rfind(|row| row.keys.iter().any(|keys| matches(keys, key, modifiers)))
            };
            // Some layouts need Shift for digits, so those also go by their place on the keyboard.
            let digit = physical_key.filter(|key| key.name().starts_with(|c: char| c.is_ascii_digit()));
            find(key).or_else(|| find(digit?)).map(|row| row.action.clone())
        }
        _ => None,
    }
}

/// What a key means in a game that a dialog shows.
pub fn play_input_for(event: &Event) -> Option<PlayInput> {
    let &Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
    let row = TABLE.iter().rfind(|row| row.keys.iter().any(|keys| matches(keys, key, modifiers)))?;
    match row.action {
        Action::Edit(Command::Play(input)) => Some(input),
        _ => None,
    }
}

/// Shift is ignored for signs, which some layouts need it to type.
fn matches(shortcut: &KeyboardShortcut, key: Key, modifiers: Modifiers) -> bool {
    let is_sign = matches!(key, Key::Plus | Key::Equals | Key::Minus | Key::OpenBracket | Key::CloseBracket);
    shortcut.logical_key == key
        && Modifiers { shift: modifiers.shift && !is_sign, ..modifiers }.matches_exact(shortcut.modifiers)
}

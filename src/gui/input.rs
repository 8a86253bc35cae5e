//! Keys and the clipboard, as actions or as typing in a maze.

use egui::{Context, Event, Id, Key, KeyboardShortcut, Modifiers};

use super::action::{Action, Row, Scope, TABLE};
use crate::editor::{Command, Editor};
use crate::grid::Direction;

pub fn board_id() -> Id {
    Id::unique("board")
}

pub fn take_event(event: &Event, ctx: &Context, editor: &mut Editor) -> Option<Action> {
    let is_typing = ctx.text_edit_focused();
    let on_board = ctx.memory(|memory| memory.focused().is_none_or(|id| id == board_id())) && !ctx.any_popup_open();
    let (is_editing, in_maze) = (editor.play.is_none(), editor.board().maze().is_some());
    let applies = |row: &&Row| match row.scope {
        Scope::Always => true,
        Scope::NotTyping => !is_typing,
        Scope::Board => on_board && is_editing,
        Scope::Tiles => !is_typing && is_editing && !in_maze,
        Scope::Maze => on_board && is_editing && in_maze,
        Scope::Play => on_board && !is_editing,
    };
    let in_sheet = on_board && is_editing && in_maze;
    match event {
        Event::Copy if !is_typing => return Some(Command::Copy.into()),
        Event::Cut if !is_typing && is_editing => return Some(Command::Cut.into()),
        Event::Paste(text) if !is_typing => editor.paste(text),
        Event::Text(text) if in_sheet && !matches!(text.as_str(), "[" | "]") => editor.type_text(text),
        Event::Key { key: Key::Backspace, pressed: true, .. } if in_sheet => editor.backspace(),
        Event::Key { key: Key::Tab, pressed: true, modifiers, .. } if in_sheet => editor.tab(!modifiers.shift),
        Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if in_sheet && !modifiers.command => {
            return Some(Command::Cursor(if modifiers.shift { Direction::Up } else { Direction::Down }).into());
        }
        Event::Key { key: Key::Escape, pressed: true, .. } if on_board && !is_editing => {
            return Some(Command::TogglePlay.into());
        }
        &Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
            // From the end, so that a key of play mode wins over its usual meaning.
            let find = |key| {
                TABLE.iter().filter(applies).rfind(|row| row.keys.iter().any(|keys| matches(keys, key, modifiers)))
            };
            // Some layouts need Shift for digits, so those also go by their place on the keyboard.
            let digit = physical_key.filter(|key| key.name().starts_with(|c: char| c.is_ascii_digit()));
            return find(key).or_else(|| find(digit?)).map(|row| row.action.clone());
        }
        _ => {}
    }
    None
}

/// Shift is ignored for signs, which some layouts need it to type.
fn matches(shortcut: &KeyboardShortcut, key: Key, modifiers: Modifiers) -> bool {
    let is_sign = matches!(key, Key::Plus | Key::Equals | Key::Minus | Key::OpenBracket | Key::CloseBracket);
    shortcut.logical_key == key
        && Modifiers { shift: modifiers.shift && !is_sign, ..modifiers }.matches_exact(shortcut.modifiers)
}

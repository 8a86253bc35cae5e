//! Keys and the clipboard, as actions.

use egui::{Context, Event, Id, Key, Popup};

use super::action::{Action, Row, Scope};
use super::keymap::Keymap;
use super::modes;
use super::state::AppState;
use crate::editor::files::FileCommand;
use crate::editor::{BoardCommand, Command, Mode, PlayInput, TrimCommand};

pub fn board_id() -> Id {
    Id::unique("board")
}

pub fn action_for(event: &Event, ctx: &Context, state: &AppState) -> Option<Action> {
    // While a menu is open, keys are its own, as they are a text field's.
    let is_typing = ctx.text_edit_focused() || Popup::is_any_open(ctx);
    let on_board = ctx.memory(|memory| memory.focused().is_none_or(|id| id == board_id()))
        && !Popup::is_any_open(ctx);
    if on_board
        && state.editor.trimming().is_some()
        && matches!(event, Event::Key { key: Key::Enter, pressed: true, .. })
    {
        return Some(TrimCommand::Apply.into());
    }
    if on_board && let Some(command) = modes::command_for(event, &state.editor) {
        return Some(command.into());
    }
    let applies = |row: &Row| match (row.scope, state.editor.mode()) {
        (Scope::Always, _) => !is_typing || !may_type(event),
        (Scope::NotTyping, _) | (Scope::Tiles, Mode::Tiles(_)) => !is_typing,
        (Scope::Tiles, Mode::Draw(_)) => !is_typing && state.editor.board().is_bloxorz(),
        (Scope::Board, Mode::Tiles(_) | Mode::Numbers(_) | Mode::Draw(_))
        | (Scope::Maze, Mode::Numbers(_))
        | (Scope::Play, Mode::Play(_)) => on_board,
        (Scope::Board | Scope::Tiles | Scope::Maze | Scope::Play, _) => false,
    };
    match event {
        Event::Copy if !is_typing => Some(BoardCommand::Copy.into()),
        Event::Cut if !is_typing => Some(BoardCommand::Cut.into()),
        Event::Paste(text) if !is_typing => Some(Command::Paste(text.clone()).into()),
        _ => state.preferences.keys.row_for(event, applies).map(|row| row.action.clone()),
    }
}

/// Whether it is the press of a key that also comes as text.
pub fn may_type(event: &Event) -> bool {
    let &Event::Key { key, modifiers, .. } = event else { return false };
    let is_sign = key.symbol_or_name().len() == 1 || matches!(key, Key::Minus | Key::Space);
    is_sign && !modifiers.command && !modifiers.ctrl
}

pub fn asks_to_quit(ctx: &Context, keymap: &Keymap) -> bool {
    let is_quit = |row: &Row| row.action == FileCommand::Quit.into();
    ctx.input(|input| {
        input
            .events
            .iter()
            .any(|event| !may_type(event) && keymap.row_for(event, is_quit).is_some())
    })
}

/// What a key means in a game that a dialog shows.
pub fn play_input_for(event: &Event, keymap: &Keymap) -> Option<PlayInput> {
    match keymap.row_for(event, |row| row.scope == Scope::Play)?.action {
        Action::Edit(Command::Play(input)) => Some(input),
        _ => None,
    }
}

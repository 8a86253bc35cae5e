//! Editing a maze, as in a spreadsheet.

mod clipboard;

use super::focus::cursor_near;
use super::{BoardCommand, Canvas, Focus, Pointer, Workspace};
use crate::grid::Cell;
use crate::puzzle::Board;
use crate::puzzle::maze::parse_number;

#[derive(Clone, Debug, PartialEq)]
pub enum NumberCommand {
    Type(String),
    Backspace,
    /// Start typing with the cell's number already there.
    Reopen,
    /// Move in reading order, from S to T and round again.
    NextCell,
    PreviousCell,
    /// Put the number being typed, or the one under the cursor, in every selected cell.
    FillSelection,
    /// Lock the selection or the cursor's cell, or unlock it if any of it is locked.
    ToggleLock,
    /// Choose the largest number that fitting writes.
    Largest(u32),
    /// Choose the number that the what-if map tries.
    Try(u32),
}

#[derive(Default)]
pub struct NumberMode {
    pub(super) focus: Focus,
    activity: Activity,
}

#[derive(Default)]
enum Activity {
    #[default]
    Idle,
    Selecting,
    Typing(TypedNumber),
}

/// A number being typed at the cursor.
#[derive(Default)]
pub struct TypedNumber {
    pub text: String,
    /// Why it was refused. The next character starts afresh.
    pub error: Option<String>,
}

impl NumberMode {
    pub fn entry(&self) -> Option<&TypedNumber> {
        match &self.activity {
            Activity::Typing(entry) => Some(entry),
            Activity::Idle | Activity::Selecting => None,
        }
    }

    pub(super) fn is_selecting(&self) -> bool {
        matches!(self.activity, Activity::Selecting)
    }

    pub(in crate::editor) fn run(&mut self, command: NumberCommand, workspace: Workspace) {
        let Self { focus, activity } = self;
        let mut canvas = Canvas::new(workspace, focus);
        match command {
            // A space ends a number, as in judge input. With no number in hand it is left for panning.
            NumberCommand::Type(text) if text == " " && matches!(activity, Activity::Typing(_)) => {
                if activity.enter(&mut canvas, Extent::Cursor) {
                    step_in_reading_order(&mut canvas, true);
                }
            }
            NumberCommand::Type(text) => activity.type_text(&text, &mut canvas),
            NumberCommand::Backspace => {
                let mut text = activity.take_entry().unwrap_or_default().text;
                text.pop();
                *activity = Activity::Typing(TypedNumber { text, error: None });
            }
            NumberCommand::Reopen => activity.reopen(&mut canvas),
            NumberCommand::NextCell | NumberCommand::PreviousCell => {
                if activity.enter(&mut canvas, Extent::Cursor) {
                    step_in_reading_order(&mut canvas, command == NumberCommand::NextCell);
                }
            }
            NumberCommand::FillSelection => {
                activity.reopen(&mut canvas);
                activity.enter(&mut canvas, Extent::Selection);
            }
            NumberCommand::ToggleLock => toggle_lock(&mut canvas),
            NumberCommand::Largest(_) => {}
            NumberCommand::Try(number) => canvas.settings.number = number,
        }
    }

    pub(super) fn run_on_board(&mut self, command: BoardCommand, workspace: Workspace) {
        let mut canvas = Canvas::new(workspace, &mut self.focus);
        match command {
            BoardCommand::Cut | BoardCommand::Copy => clipboard::copy(&mut canvas),
            BoardCommand::Cursor(direction) | BoardCommand::Extend(direction) => {
                let is_entered = self.activity.enter(&mut canvas, Extent::Cursor);
                if is_entered {
                    let next = canvas.focus.cursor.step(direction);
                    put_cursor(&mut canvas, next, matches!(command, BoardCommand::Extend(_)));
                }
            }
            _ => {}
        }
        canvas.run(command);
    }

    pub(super) fn point(&mut self, pointer: Pointer, workspace: Workspace) {
        let board = workspace.document.board();
        match pointer {
            Pointer::Press(cell, press) => {
                self.focus.cursor = cursor_near(board, cell);
                if self.focus.cursor == cell {
                    if !press.shift {
                        self.focus.anchor = cell;
                    }
                    self.focus.select_to(cell, board);
                    self.activity = Activity::Selecting;
                }
            }
            Pointer::Drag(cell) if self.is_selecting() => self.focus.select_to(cell, board),
            Pointer::Release if self.is_selecting() => self.activity = Activity::Idle,
            Pointer::Drag(_) | Pointer::Release => {}
        }
    }

    /// Keeps a good entry, and drops a bad one with its explanation.
    pub(super) fn finish(&mut self, workspace: Workspace) {
        let mut canvas = Canvas::new(workspace, &mut self.focus);
        self.activity.enter(&mut canvas, Extent::Cursor);
        if let Some(TypedNumber { error: Some(error), .. }) = self.activity.take_entry() {
            canvas.outbox.warn(format!("The old number stays: {error}"));
        }
    }

    pub(super) fn cancel(&mut self) -> bool {
        let was_typing = self.activity.take_entry().is_some();
        if !was_typing {
            self.focus.selection = None;
        }
        was_typing
    }
}

/// Which cells take a number that is entered.
#[derive(Clone, Copy)]
enum Extent {
    Cursor,
    Selection,
}

impl Activity {
    /// Leaves it idle.
    fn take_entry(&mut self) -> Option<TypedNumber> {
        match std::mem::take(self) {
            Self::Typing(entry) => Some(entry),
            Self::Idle | Self::Selecting => None,
        }
    }

    fn type_text(&mut self, typed: &str, canvas: &mut Canvas) {
        const LONGEST: usize = 24;
        let before = match self.take_entry() {
            None if typed.trim().is_empty() => return,
            Some(TypedNumber { text, error: None }) => text,
            Some(_) | None => String::new(),
        };
        *self = Self::Typing(TypedNumber {
            text: before.chars().chain(typed.chars()).take(LONGEST).collect(),
            error: None,
        });
        canvas.outbox.reveal = Some(canvas.focus.cursor);
    }

    fn reopen(&mut self, canvas: &mut Canvas) {
        if !matches!(self, Self::Typing(_))
            && let Some(number) = canvas.board().paint_at(canvas.focus.cursor)
        {
            self.type_text(&number.to_string(), canvas);
        }
    }

    /// Stores what was typed. Gives false if it is no number: then the old one stays, and typing goes on.
    fn enter(&mut self, canvas: &mut Canvas, extent: Extent) -> bool {
        let Some(TypedNumber { text, .. }) =
            self.take_entry().filter(|entry| !entry.text.trim().is_empty())
        else {
            return true;
        };
        match parse_number(&text) {
            Ok(number) => {
                let area = match extent {
                    Extent::Cursor => canvas.focus.cursor.into(),
                    Extent::Selection => canvas.focus.target().area(),
                };
                canvas.settings.number = number;
                canvas.document.level_mut().type_number(area.cells(), number);
                canvas.commit(format!(
                    "{} {number}",
                    if area.size() > 1 { "Fill with" } else { "Type" }
                ));
                true
            }
            Err(error) => {
                *self = Self::Typing(TypedNumber { text, error: Some(error) });
                false
            }
        }
    }
}

fn toggle_lock(canvas: &mut Canvas) {
    let area = canvas.focus.target().area();
    let Board::Maze(maze) = canvas.document.level_mut().board_mut() else { return };
    let earlier = maze.locked.len();
    maze.locked.retain(|&cell| !area.contains(cell));
    let locks = maze.locked.len() == earlier;
    if locks {
        maze.locked.extend(area.cells());
    }
    canvas.commit(if locks { "Lock" } else { "Unlock" });
}

fn put_cursor(canvas: &mut Canvas, cell: Cell, extends: bool) {
    canvas.focus.put_cursor(cell, extends, canvas.document.board());
    canvas.outbox.reveal = Some(canvas.focus.cursor);
}

fn step_in_reading_order(canvas: &mut Canvas, forwards: bool) {
    let (Some(maze), cursor) = (canvas.board().maze(), canvas.focus.cursor) else { return };
    let count = maze.numbers.values().len() + 2;
    let place = match maze.numbers.index_of(cursor) {
        Some(index) => index + 1,
        None if cursor.col < 0 => 0,
        None => count - 1,
    };
    let next_place = if forwards { place + 1 } else { place + count - 1 } % count;
    if let Some(next) = maze.cells().nth(next_place) {
        put_cursor(canvas, next, false);
    }
}

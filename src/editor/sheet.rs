//! The keyboard cursor, and typing a maze's numbers as in a spreadsheet.

use super::Editor;
use crate::grid::{Area, Cell, Direction};
use crate::puzzle::maze::parse_number;
use crate::puzzle::{Board, Paint};

/// A number being typed at the cursor.
#[derive(Default)]
pub struct Entry {
    pub text: String,
    /// Why it was refused. The next character starts afresh.
    pub error: Option<String>,
}

/// The nearest cell that the cursor may be on: one past a Bloxorz board, or on a number of a maze.
pub(super) fn reachable(board: &Board, cell: Cell) -> Cell {
    match board {
        Board::Bloxorz(_) => board.area().expanded(1).nearest(cell),
        Board::Maze(maze) if maze.get(cell).is_some() => cell,
        Board::Maze(_) => board.area().nearest(cell),
    }
}

impl Editor {
    pub fn type_text(&mut self, text: &str) {
        const LONGEST: usize = 24;
        if self.board().maze().is_none() || self.focus.entry.is_none() && text.trim().is_empty() {
            return;
        }
        self.release();
        self.focus.entry.take_if(|entry| entry.error.is_some());
        let entry = self.focus.entry.get_or_insert_default();
        entry.text = entry.text.chars().chain(text.chars()).take(LONGEST).collect();
        self.outbox.reveal = Some(self.focus.cursor);
    }

    /// Starts typing with the cell's number already there.
    pub fn reopen_number(&mut self) {
        if let (None, Some(Paint::Number(number))) = (&self.focus.entry, self.board().paint_at(self.focus.cursor)) {
            self.type_text(&number.to_string());
        }
    }

    pub fn backspace(&mut self) {
        if self.board().maze().is_some() {
            let entry = self.focus.entry.get_or_insert_default();
            entry.text.pop();
            entry.error = None;
        }
    }

    /// Moves in reading order, from S to T and round again.
    pub fn tab(&mut self, forwards: bool) {
        if !self.enter_number(false) {
            return;
        }
        let Some(maze) = self.board().maze() else { return };
        let count = maze.numbers.values().len() + 2;
        let outside = if self.focus.cursor.col < 0 { 0 } else { count - 1 };
        let place = maze.numbers.index_of(self.focus.cursor).map_or(outside, |index| index + 1);
        let next = maze.cells().nth((place + if forwards { 1 } else { count - 1 }) % count);
        self.put_cursor(next.unwrap_or_default(), false);
    }

    pub(super) fn move_cursor(&mut self, direction: Direction, extends: bool) {
        if self.enter_number(false) {
            self.put_cursor(reachable(self.board(), self.focus.cursor.step(direction)), extends);
        }
    }

    fn put_cursor(&mut self, cell: Cell, extends: bool) {
        if self.focus.selection.is_none() {
            self.focus.anchor = self.focus.cursor;
        }
        self.focus.cursor = cell;
        if self.is_in_gesture() {
            self.drag(cell);
        } else if extends {
            self.select_to(cell);
        } else {
            (self.focus.selection, self.focus.anchor) = (None, cell);
        }
        self.outbox.reveal = Some(self.focus.cursor);
    }

    /// Selects from the anchor. In a maze the cursor alone stands for one cell.
    pub(super) fn select_to(&mut self, cell: Cell) {
        let selection = Area::spanning(self.focus.anchor, cell).intersection(self.board().area());
        self.focus.lifts = Default::default();
        self.focus.selection = selection.filter(|area| area.size() > 1 || self.board().terrain().is_some());
    }

    pub(super) fn fill_selection(&mut self) {
        self.reopen_number();
        self.enter_number(true);
    }

    /// Keeps a good entry, and drops a bad one with its explanation.
    pub(super) fn finish_entry(&mut self) {
        self.enter_number(false);
        if let Some(error) = self.focus.entry.take().and_then(|entry| entry.error) {
            self.warn(format!("The old number stays: {error}"));
        }
    }

    /// Stores what was typed. Gives false if it is no number: then the old one stays.
    fn enter_number(&mut self, fills: bool) -> bool {
        let Some(entry) = self.focus.entry.take().filter(|entry| !entry.text.trim().is_empty()) else { return true };
        match parse_number(&entry.text) {
            Ok(number) => {
                self.hand.number = number;
                let area = self.focus.selection.filter(|_| fills).unwrap_or(self.focus.cursor.into());
                let label = format!("{} {number}", if area.size() > 1 { "Fill with" } else { "Type" });
                self.edit(label, |level| level.board_mut().paint(area.cells(), Paint::Number(number)));
            }
            Err(error) => self.focus.entry = Some(Entry { error: Some(error), ..entry }),
        }
        self.focus.entry.is_none()
    }
}

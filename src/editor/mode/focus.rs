//! Where the user is on the board.

use super::moving::MovedSelections;
use crate::editor::document::StateId;
use crate::grid::{Area, Cell, Region};
use crate::puzzle::Board;

/// The cursor and the selection.
#[derive(Default)]
pub struct Focus {
    pub cursor: Cell,
    pub selection: Option<Region>,
    /// The corner of the selection that stays put while it is extended.
    pub anchor: Cell,
    /// Where a Shift+click line starts.
    pub last_painted: Option<Cell>,
    pub moved: MovedSelections,
}

impl Focus {
    /// The selection, or else the cursor's cell.
    pub fn target(&self) -> Region {
        self.selection.clone().unwrap_or(Area::from(self.cursor).into())
    }

    /// Moves the cursor, and either selects up to it or drops the selection.
    pub fn put_cursor(&mut self, cell: Cell, extends: bool, board: &Board) {
        if self.selection.is_none() {
            self.anchor = self.cursor;
        }
        self.cursor = cursor_near(board, cell);
        if extends {
            self.select_to(self.cursor, board);
        } else {
            self.selection = None;
            self.anchor = self.cursor;
        }
    }

    /// Selects from the anchor.
    pub fn select_to(&mut self, cell: Cell, board: &Board) {
        self.moved = MovedSelections::default();
        let selection = Area::spanning(self.anchor, cell).intersection(board.area());
        let selection = match board {
            Board::Bloxorz(_) => selection,
            // The cursor alone stands for one cell.
            Board::Maze(_) => selection.filter(|area| area.size() > 1),
        };
        self.selection = selection.map(Region::from);
    }

    /// After Undo or Redo, a selection that was being moved is back where it was in that state.
    pub fn return_to(&mut self, state: StateId) {
        if self.selection.is_some()
            && let Some(place) = self.moved.place_in(state)
        {
            self.selection = Some(place);
        }
    }

    /// Goes along with tiles that have moved by `shift`, and stays on a board that has shrunk.
    pub fn follow(&mut self, shift: Cell, board: &Board) {
        self.cursor = cursor_near(board, self.cursor + shift);
        self.anchor = self.anchor + shift;
        self.last_painted = self.last_painted.map(|cell| cell + shift);
        self.selection =
            self.selection.take().and_then(|region| region.shifted(shift).cropped(board.area()));
    }
}

/// The nearest cell that the cursor may be on: one past a Bloxorz board, or on a number of a maze.
pub fn cursor_near(board: &Board, cell: Cell) -> Cell {
    match board {
        Board::Bloxorz(_) => board.area().expanded(1).nearest(cell),
        Board::Maze(maze) if maze.get(cell).is_some() => cell,
        Board::Maze(_) => board.area().nearest(cell),
    }
}

//! Edits that move tiles about: resizing, growing, cropping, flipping and rotating.

use super::Editor;
use crate::grid::{Area, Cell, Direction, MAX_SIDE, Turn};
use crate::puzzle::Board;
use crate::words::grouped;

/// What a maze grows with, and what deleting a number leaves.
pub const BLANK_NUMBER: u32 = 1;

fn is_allowed(area: Area) -> bool {
    [area.rows, area.cols].iter().all(|side| (1..=MAX_SIDE).contains(side))
}

impl Editor {
    /// Makes `area` the board, as part of the edit in progress. Gives how far the tiles moved.
    pub(super) fn reframe(&mut self, area: Area) -> Cell {
        let board = match self.board() {
            Board::Bloxorz(terrain) => Board::Bloxorz(terrain.framed(area)),
            Board::Maze(maze) => {
                Board::Maze(crate::puzzle::maze::Maze { numbers: maze.numbers.framed(area, BLANK_NUMBER), ..*maze })
            }
        };
        self.document.level_mut().board = board.into();
        let shift = -area.corner();
        self.shift = self.shift + shift;
        self.follow_shift(shift);
        shift
    }

    /// Grows the board to hold `wanted`, if the limit allows. Gives how far the tiles moved.
    pub(super) fn grow_to(&mut self, wanted: Option<Area>) -> Cell {
        let area = self.board().area();
        match wanted.map(|wanted| wanted.union(area)).filter(|&grown| grown != area) {
            Some(grown) if is_allowed(grown) => return self.reframe(grown),
            Some(_) => self.warn(format!("A board can't be larger than {0} × {0}", grouped(MAX_SIDE))),
            None => {}
        }
        Cell::ORIGIN
    }

    /// The board with one side moved. A maze stays square, so its bottom and right move together.
    pub(super) fn resized(&self, side: Direction, amount: i32) -> Option<Area> {
        let area = self.board().area();
        let area = match self.board() {
            Board::Bloxorz(_) => area.extended(side, amount),
            Board::Maze(_) => area.extended(Direction::Down, amount).extended(Direction::Right, amount),
        };
        Some(area).filter(|&area| is_allowed(area))
    }

    pub(super) fn resize(&mut self, side: Direction, amount: i32) {
        if let Some(area) = self.resized(side, amount) {
            self.reframe(area);
            self.commit(format!("Resize to {} × {}", area.rows, area.cols));
        }
    }

    pub(super) fn crop(&mut self) {
        if let Some(content) = self.board().terrain().and_then(|terrain| terrain.content()) {
            self.reframe(content);
            self.commit("Trim to content");
        }
    }

    pub(super) fn turn(&mut self, turn: Turn) {
        let verb = if matches!(turn, Turn::FlipHorizontal | Turn::FlipVertical) { "Flip" } else { "Rotate" };
        if let Some(floating) = &mut self.focus.floating {
            *floating = floating.turned(turn);
        } else if let Some(selection) = self.focus.selection.filter(|&area| area != self.board().area()) {
            self.move_selection(Some(turn), selection.corner());
            self.commit(format!("{verb} selection"));
        } else {
            self.focus = super::Focus::default();
            self.edit(format!("{verb} level"), |level| match level.board_mut() {
                Board::Bloxorz(terrain) => {
                    *terrain = terrain.turned(turn);
                    level.intended = level.intended.as_ref().map(|moves| moves.turned(turn));
                }
                Board::Maze(maze) => maze.numbers = maze.numbers.turned(turn),
            });
        }
    }
}

//! What a game needs of a level: its parts as plain data, and a way to play it.

mod game;
mod layout;

pub use game::{Game, Progress};
pub use layout::{BloxorzLayout, Layout, LayoutError, MazeLayout, Wire};

/// A row and a column, counted from 0 at the top left. In a maze of side N, S is at `(0, -1)` and T at `(N - 1, N)`.
pub type Cell = (i32, i32);

fn outer(cell: crate::grid::Cell) -> Cell {
    (cell.row, cell.col)
}

fn inner((row, col): Cell) -> crate::grid::Cell {
    crate::grid::Cell::new(row, col)
}

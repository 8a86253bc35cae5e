//! The input of online judges, and the headerless forms that people keep single boards in.

mod read;
mod rows;
mod write;

pub(super) use read::read;
pub(super) use rows::number_row;
#[cfg(test)]
pub use write::JudgeInput;
pub use write::{
    MAX_BOARD_SIDE, MAX_MAZE_CASES, MAX_MAZE_SIDE, MAX_MAZE_TOTAL, broken_promise, check_exportable, write,
};

//! What the tests of the editor share.

mod background;
mod design;
mod drawing;
mod editing;
mod history;
mod pasting;
mod pinning;

use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::grid::{Axis, Direction, Turn};
use crate::pack::Level;
use crate::propose::generate::{Aim, Brief, Effort, Improvement, Recipe, StartingPoint};
use crate::puzzle::bloxorz::{Holes, Pose, Ruleset, Tile, WireAction};
use crate::puzzle::{Ending, Move, Puzzle, Solution};
use crate::solve::{Answer, Budget};
use crate::testing::*;

pub fn jobs() -> Jobs {
    Jobs::new(Budget::default(), Arc::new(|| {}))
}

/// The deadline only keeps a broken test from hanging.
#[track_caller]
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() {
        assert!(
            began.elapsed() < Duration::from_secs(30),
            "the condition on this line didn't come true in 30 s"
        );
        std::thread::sleep(Duration::from_millis(1));
    }
}

pub fn editor_on(board: Board) -> Editor {
    Editor::new(Pack::of([Level::new(board)]), jobs())
}

pub fn rows(editor: &Editor) -> String {
    editor.board().terrain().unwrap().rows_text().trim_end().replace('\n', " ")
}

/// The rows that the history lists, after the beginning.
fn steps(editor: &Editor) -> usize {
    editor.document.history().entries().len() - 1
}

fn gesture(editor: &mut Editor, cells: &[(i32, i32)], press: Press) {
    editor.run(Pointer::Press(Cell::new(cells[0].0, cells[0].1), press));
    for &(row, col) in &cells[1..] {
        editor.run(Pointer::Drag(Cell::new(row, col)));
    }
}

pub fn stroke(editor: &mut Editor, cells: &[(i32, i32)]) {
    gesture(editor, cells, Press::default());
    editor.run(Pointer::Release);
}

#[track_caller]
pub fn until(editor: &mut Editor, is_done: impl Fn(&Editor) -> bool) {
    until_showing(editor, &Interest::default(), is_done);
}

#[track_caller]
pub fn until_showing(editor: &mut Editor, interest: &Interest, is_done: impl Fn(&Editor) -> bool) {
    wait_until(|| {
        editor.refresh(interest);
        editor.run(Command::Tick { seconds: 1.0, speed: 1.0 });
        is_done(editor)
    });
}

#[track_caller]
pub fn answer(editor: &mut Editor) -> Answer {
    until(editor, |editor| editor.analysis().report().is_some());
    editor.analysis().report().unwrap().answer
}

fn holding(rows: &str, tool: ToolKind, tile: Tile) -> Editor {
    let mut editor = editor_on(board(rows));
    editor.run(TileCommand::Brush(Brush::of(tile)));
    editor.run(TileCommand::Tool(tool));
    editor
}

//! Blocks of numbers on the clipboard, with tabs between them as a spreadsheet has.

use std::rc::Rc;

use super::NumberMode;
use crate::editor::mode::canvas::is_allowed;
use crate::editor::mode::moving::Contents;
use crate::editor::mode::{Canvas, Clipping, NewLevels, Workspace, refusal};
use crate::format::clip::{Clip, Pasted};
use crate::grid::{Area, Cell, Grid, MAX_SIDE, Region, Turn};
use crate::pack::{Level, Pack};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::Holes;
use crate::puzzle::maze::BLANK_NUMBER;
use crate::words::{counted, grouped};

pub fn copy(canvas: &mut Canvas) {
    let (board, area) = (canvas.document.board().clone(), canvas.focus.target().area());
    canvas.settings.copied_numbers = Some((board.clone(), area));
    canvas.outbox.copy(counted(area.size(), "cell"), area.size(), move || {
        Clip::Numbers(numbers_in(&board, area)).to_text()
    });
}

fn numbers_in(board: &Board, area: Area) -> Grid<u32> {
    let number = |cell| board.maze()?.get(cell + area.corner());
    Grid::from_fn(area.rows, area.cols, |cell| number(cell).unwrap_or(BLANK_NUMBER))
}

impl NumberMode {
    pub(in crate::editor::mode) fn paste(
        &mut self,
        clipping: Clipping,
        workspace: Workspace,
    ) -> Option<NewLevels> {
        let mut canvas = Canvas::new(workspace, &mut self.focus);
        let is_a_grid = clipping.as_grid.is_some();
        let pasted = match (clipping.pasted, clipping.as_numbers) {
            (_, Ok(numbers)) if is_surely_a_block(&numbers, &canvas) => {
                Ok(Pasted::Clip(Clip::Numbers(numbers)))
            }
            // It was meant as whichever got further. Either way, a slip in it is no reason to ask for a legend.
            (Err(error), Err(block_error))
                if block_error.line() >= error.line()
                    && (is_a_grid || !error.found_no_level() || block_error.line() > Some(1)) =>
            {
                Err(block_error)
            }
            (pasted, _) => pasted,
        };
        match pasted {
            Ok(Pasted::Levels { pack, warnings }) => return Some((pack, warnings)),
            Ok(Pasted::Clip(Clip::Tiles(terrain))) => {
                return Some((Pack::of([Level::new(Board::Bloxorz(terrain))]), Vec::new()));
            }
            Ok(Pasted::Clip(Clip::Numbers(numbers))) => paste_numbers(numbers, &mut canvas),
            Err(error) => canvas.outbox.warn(refusal(&error)),
        }
        None
    }
}

/// Some blocks can also be read as a maze with a header.
fn is_surely_a_block(numbers: &Grid<u32>, canvas: &Canvas) -> bool {
    let fits_selection = canvas
        .focus
        .selection
        .as_ref()
        .map(Region::area)
        .is_some_and(|area| area == numbers.area().shifted(area.corner()));
    fits_selection
        || canvas
            .settings
            .copied_numbers
            .as_ref()
            .is_some_and(|(board, area)| numbers_in(board, *area) == *numbers)
}

/// One number fills the selection. A block goes to its corner, and the maze grows to hold it.
fn paste_numbers(numbers: Grid<u32>, canvas: &mut Canvas) {
    canvas.outbox.tell(format!("Pasted {}", counted(numbers.area().size(), "number")));
    let target = canvas.focus.target().area();
    if let &[number] = numbers.values() {
        canvas.document.level_mut().type_number(target.cells(), number);
        return canvas.commit("Paste");
    }
    let area = numbers.area().shifted(canvas.area().nearest(target.corner()));
    let side = area.bottom().max(area.right());
    if !is_allowed(Area::sized(side, side)) {
        return canvas.outbox.warn(format!(
            "Can't paste: a maze can't be larger than {0} × {0}",
            grouped(MAX_SIDE)
        ));
    }
    canvas.grow_to(Area::sized(side, side));
    canvas.paste(Rc::new(numbers), area, Holes::default());
}

impl Contents for Grid<u32> {
    fn put_down(&self, board: &mut Board, _: Cell, turns: &[Turn], corner: Cell, _: Holes) {
        let Board::Maze(maze) = board else { return };
        let mut numbers = self.clone();
        for &turn in turns {
            numbers = numbers.turned(turn);
        }
        maze.numbers.stamp(&numbers, corner);
    }
}

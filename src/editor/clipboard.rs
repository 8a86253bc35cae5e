//! Cut, copy, paste and delete, with plain text on the clipboard.

use super::reshape::BLANK_NUMBER;
use super::{Editor, Press};
use crate::format::clip::{self, Clip, Pasted};
use crate::format::judge;
use crate::grid::{Area, Cell, Grid, MAX_SIDE};
use crate::pack::{Level, Pack};
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::{Board, Paint};
use crate::words::{counted, grouped};

impl Editor {
    fn target(&self) -> Area {
        self.focus.selection.unwrap_or(self.focus.cursor.into())
    }

    /// Copies the selection. With none, it copies a maze's cell or a whole Bloxorz level.
    pub(super) fn copy(&mut self) {
        let area = self.target();
        let clip = match self.board() {
            Board::Bloxorz(_) if self.focus.selection.is_none() => return self.copy_level(),
            Board::Bloxorz(terrain) => Clip::Tiles(terrain.framed(area)),
            Board::Maze(maze) => Clip::Numbers(Grid::from_fn(area.rows, area.cols, |cell| {
                maze.get(cell + area.corner()).unwrap_or(BLANK_NUMBER)
            })),
        };
        self.tell(format!("Copied {}", counted(area.size(), "cell")));
        self.outbox.clipboard = Some(clip.to_text());
        self.last_copied = Some(clip);
    }

    /// Copies the level as judge input, or as RON if a judge couldn't take it.
    pub fn copy_level(&mut self) {
        self.settle();
        let (text, form) = match judge::write(&[self.document.pack().at(self.document.current())]) {
            Ok(export) => (export.text, "judge input"),
            Err(_) => (Pack::of([self.document.level().clone()]).to_ron(), "RON"),
        };
        self.outbox.clipboard = Some(text);
        self.tell(format!("Copied the level as {form}"));
    }

    pub(super) fn delete(&mut self, label: &str) {
        let area = self.target();
        let blank = if self.board().maze().is_some() { Paint::Number(BLANK_NUMBER) } else { Paint::Tile(Tile::Hole) };
        self.edit(label, |level| level.board_mut().paint(area.cells(), blank));
    }

    /// Whole levels join the pack. Anything less goes onto the board.
    pub fn paste(&mut self, text: &str) {
        self.settle();
        self.play = None;
        let in_maze = self.board().maze().is_some();
        let pasted = match (clip::read(text), in_maze.then(|| clip::numbers(text))) {
            (_, Some(Ok(numbers))) if self.expects(&numbers) => Ok(Pasted::Clip(Clip::Numbers(numbers))),
            // Text that opens with a row of numbers was meant as a block, so that error is the useful one.
            (Err(error), Some(Err(block_error))) if error.line() == Some(1) => Err(block_error),
            (pasted, _) => pasted,
        };
        match pasted {
            Ok(Pasted::Levels { levels, warnings }) => {
                self.tell("Pasted as a new level");
                self.add_levels("Paste levels", levels);
                warnings.into_iter().take(1).for_each(|warning| self.warn(format!("Pasted, but {warning}")));
            }
            Ok(Pasted::Clip(Clip::Tiles(terrain))) if in_maze => {
                self.add_levels("Paste levels", vec![Level::new(Board::Bloxorz(terrain))]);
            }
            Ok(Pasted::Clip(Clip::Tiles(terrain))) => self.focus.floating = Some(terrain),
            Ok(Pasted::Clip(Clip::Numbers(numbers))) if in_maze => self.paste_numbers(&numbers),
            Ok(Pasted::Clip(Clip::Numbers(_))) => {
                self.warn("Numbers with no \"N S T\" header can only be pasted into a maze")
            }
            Err(error) => self.warn(format!("Can't paste: {error}")),
        }
    }

    /// Whether a block that might also be read as a maze with a header is surely a block.
    fn expects(&self, numbers: &Grid<u32>) -> bool {
        let fits_selection = self.focus.selection.is_some_and(|area| area.shifted(-area.corner()) == numbers.area());
        fits_selection || matches!(&self.last_copied, Some(Clip::Numbers(copied)) if copied == numbers)
    }

    fn paste_numbers(&mut self, numbers: &Grid<u32>) {
        let target = self.target();
        if let &[number] = numbers.values() {
            return self.edit("Paste", |level| level.board_mut().paint(target.cells(), Paint::Number(number)));
        }
        let area = numbers.area().shifted(self.board().area().nearest(target.corner()));
        let side = area.bottom().max(area.right());
        if side > MAX_SIDE {
            return self.warn(format!("Can't paste: a maze can't be larger than {0} × {0}", grouped(MAX_SIDE)));
        }
        self.grow_to(Some(Area::sized(side, side)));
        self.focus.selection = Some(area);
        self.edit("Paste", |level| {
            if let Board::Maze(maze) = level.board_mut() {
                maze.numbers.stamp(numbers, area.corner());
            }
        });
    }

    /// Stamps the floating paste with its top left on `cell`. The right button drops it.
    pub(super) fn put_down(&mut self, cell: Cell, press: Press) {
        let Some(clip) = self.focus.floating.take().filter(|_| !press.erases) else { return };
        let area = clip.tiles.area().shifted(cell);
        let area = area.shifted(self.grow_to(Some(area)));
        if area.intersection(self.board().area()) != Some(area) {
            self.focus.floating = Some(clip);
            return;
        }
        self.terrain_mut().into_iter().for_each(|terrain| terrain.stamp(&clip, area.corner()));
        self.focus.selection = Some(area);
        self.commit("Paste");
    }
}

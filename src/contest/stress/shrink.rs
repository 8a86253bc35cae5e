//! Making a failing input smaller for as long as it fails in the same way.

use std::ops::Range;
use std::time::Instant;

use anyhow::Result;

use super::trial::{Judge, TestRun, says};
use crate::contest::judge_text;
use crate::contest::{Mistake, reference};
use crate::grid::{Cell, Grid};
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::{Board, Paint};

/// A board of no more cells than this isn't worth the search for better places for its start and goal.
const SMALL_ENOUGH: usize = 12;

pub struct Shrinker<'a> {
    pub judge: Judge<'a>,
    pub failure: TestRun,
    pub deadline: Instant,
    /// They gave the failure's answers, and must give those of any that takes its place.
    pub mistakes: &'a [Mistake],
}

impl Shrinker<'_> {
    /// Gives false if time ran out while more might have gone.
    pub fn shrink(&mut self) -> Result<bool> {
        if let Some(wrong) = self.failure.first_wrong_case() {
            let boards = self.failure.boards.clone();
            _ = self.adopt(&boards[wrong..=wrong])? || self.adopt(&boards[..=wrong])?;
        }
        loop {
            let mut has_shrunk = self.drop_cases()?;
            for case in (0..self.failure.boards.len()).rev() {
                has_shrunk |= self.drop_lines(case)?;
                has_shrunk |= self.simplify_cells(case)?;
            }
            if !has_shrunk && !self.move_ends()? {
                return Ok(self.has_time());
            }
        }
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }

    /// Takes `boards` in place of the failure's, if a judge could give them and they fail likewise.
    fn adopt(&mut self, boards: &[Board]) -> Result<bool> {
        if !self.has_time() || judge_text(boards).is_err() {
            return Ok(false);
        }
        let trial = self.judge.run(boards)?;
        let is_explained = self.mistakes.is_empty()
            || says(
                &trial.run,
                &reference::answers(self.judge.puzzle, &trial.input, self.mistakes),
            );
        let fails = trial.ruling == self.failure.ruling && is_explained;
        if fails {
            self.failure = trial;
        }
        Ok(fails)
    }

    fn adopt_case(&mut self, case: usize, board: Board) -> Result<bool> {
        let mut boards = self.failure.boards.clone();
        boards[case] = board;
        self.adopt(&boards)
    }

    /// Tries to cut out runs of something, from half of it down to one. Three rows together keep the block in step.
    fn cut_runs(
        &mut self,
        length: impl Fn(&[Board]) -> usize,
        without: impl Fn(&[Board], Range<usize>) -> Vec<Board>,
    ) -> Result<bool> {
        let (mut has_shrunk, mut run) = (false, length(&self.failure.boards) / 2);
        while run > 0 {
            let mut from = 0;
            while from + run <= length(&self.failure.boards)
                && run < length(&self.failure.boards)
                && self.has_time()
            {
                if self.adopt(&without(&self.failure.boards, from..from + run))? {
                    has_shrunk = true;
                } else {
                    from += if run > 3 { run } else { 1 };
                }
            }
            run = if run > 3 { (run / 6 * 3).max(3) } else { run - 1 };
        }
        Ok(has_shrunk)
    }

    fn drop_cases(&mut self) -> Result<bool> {
        self.cut_runs(<[Board]>::len, |boards, run| {
            [&boards[..run.start], &boards[run.end..]].concat()
        })
    }

    fn drop_lines(&mut self, case: usize) -> Result<bool> {
        let mut has_shrunk = false;
        if self.failure.boards[case].is_bloxorz() {
            for is_rows in [true, false] {
                let length = |boards: &[Board]| if is_rows { boards[case].area().rows } else { boards[case].area().cols } as usize;
                has_shrunk |= self.cut_runs(length, |boards, run| {
                    let mut boards = boards.to_vec();
                    boards[case] = if is_rows {
                        without(&boards[case], run, 0..0)
                    } else {
                        without(&boards[case], 0..0, run)
                    };
                    boards
                })?;
            }
            return Ok(has_shrunk);
        }
        // A maze stays square, so a row goes together with a column.
        for Cell { row, col } in self.failure.boards[case].area().cells() {
            let (board, [row, col]) =
                (&self.failure.boards[case], [row, col].map(|index| index as usize));
            if board.area().rows as usize > row.max(col).max(1) {
                has_shrunk |= self.adopt_case(case, without(board, row..row + 1, col..col + 1))?;
            }
        }
        Ok(has_shrunk)
    }

    fn simplify_cells(&mut self, case: usize) -> Result<bool> {
        let mut has_shrunk = false;
        for cell in self.failure.boards[case].extent().cells() {
            if !self.has_time() {
                break;
            }
            for paint in plainer_than(self.failure.boards[case].paint_at(cell)) {
                if self.adopt_case(case, self.failure.boards[case].edited(&[(cell, paint)]))? {
                    has_shrunk = true;
                    break;
                }
            }
        }
        Ok(has_shrunk)
    }

    /// Moves the last board's goal or start onto other ground, and leaves a hole where it was.
    fn move_ends(&mut self) -> Result<bool> {
        let case = self.failure.boards.len() - 1;
        let terrain = self.failure.boards[case]
            .terrain()
            .filter(|terrain| terrain.tiles.area().size() > SMALL_ENOUGH);
        let Some(tiles) = terrain.map(|terrain| terrain.tiles.clone()) else { return Ok(false) };
        for end in [Tile::Goal, Tile::Start] {
            for (cell, _) in tiles.entries().filter(|&(_, tile)| tile == Tile::Floor) {
                if !self.has_time() {
                    return Ok(false);
                }
                let mut moved = tiles.map(|&tile| if tile == end { Tile::Hole } else { tile });
                moved[cell] = end;
                if self.adopt_case(case, Board::Bloxorz(moved.into()))? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

fn without(board: &Board, rows: Range<usize>, cols: Range<usize>) -> Board {
    fn cut<T: Copy>(grid: &Grid<T>, rows: &Range<usize>, cols: &Range<usize>) -> Grid<T> {
        let kept = grid.entries().filter(|(cell, _)| {
            !rows.contains(&(cell.row as usize)) && !cols.contains(&(cell.col as usize))
        });
        Grid::from_values(grid.cols() - cols.len() as i32, kept.map(|(_, value)| value).collect())
    }
    match board {
        Board::Bloxorz(terrain) => Board::Bloxorz(cut(&terrain.tiles, &rows, &cols).into()),
        Board::Maze(maze) => {
            Board::Maze(maze.rearranged(cut(&maze.numbers, &rows, &cols), |_| None))
        }
    }
}

/// The plainest first.
fn plainer_than(paint: Option<Paint>) -> Vec<Paint> {
    match paint {
        Some(Paint::Tile(Tile::Floor)) => vec![Paint::Tile(Tile::Hole)],
        Some(Paint::Tile(Tile::Fragile | Tile::Start)) => {
            [Tile::Hole, Tile::Floor].map(Paint::Tile).into()
        }
        Some(Paint::Number(now)) => {
            let smaller = [1, 2, 3, 5, 7].into_iter().chain((now > 15).then_some(now / 2));
            smaller.filter(|&number| number < now).map(Paint::Number).collect()
        }
        _ => Vec::new(),
    }
}

//! A set in few enough files for Hydro, and in subtasks.

use std::time::Duration;

use anyhow::Result;

use super::{MAX_BOARD_CASES, MAX_BOARD_CELLS, RANDOM_CASES, TestFile, TestSet, judge_text};
use crate::format::judge::{MAX_BOARD_SIDE, MAX_MAZE_CASES, MAX_MAZE_SIDE};
use crate::puzzle::{Board, Puzzle};

/// Hydro refuses a problem whose tests' limits add up to over 60 s, and it doubles them for Java.
const MOST_TIME: Duration = Duration::from_secs(30);

pub struct Subtask {
    pub points: usize,
    /// Of a case, as the judge's input has it.
    pub longest_side: i32,
}

pub fn subtasks(puzzle: Puzzle) -> [Subtask; 3] {
    let sides =
        if puzzle == Puzzle::Maze { [3, 6, MAX_MAZE_SIDE] } else { [12, 100, MAX_BOARD_SIDE] };
    [(30, sides[0]), (30, sides[1]), (40, sides[2])]
        .map(|(points, longest_side)| Subtask { points, longest_side })
}

/// The first subtask that allows the board.
pub fn subtask_of(board: &Board) -> usize {
    let area = if board.is_maze() { board.area() } else { board.area().expanded(1) };
    let [small, medium, _] = subtasks(board.puzzle());
    [small, medium].iter().filter(|subtask| area.rows.max(area.cols) > subtask.longest_side).count()
}

struct Case<'a> {
    board: &'a Board,
    answer: &'a str,
    purpose: &'a str,
    /// Its place in the file that it came from.
    place: usize,
}

impl Case<'_> {
    fn cells(&self) -> usize {
        self.board.area().expanded(1).size()
    }
}

/// A file that is being filled.
struct Bin<'a> {
    subtask: usize,
    cases: Vec<Case<'a>>,
}

impl Bin<'_> {
    fn has_room_for(&self, case: &Case) -> bool {
        let most_cases = if case.board.is_maze() { MAX_MAZE_CASES } else { MAX_BOARD_CASES };
        self.cases.len() < most_cases
            && self.cases.iter().map(Case::cells).sum::<usize>() + case.cells() <= MAX_BOARD_CELLS
    }

    fn to_file(&self) -> Result<TestFile> {
        let mut purposes = Vec::new();
        for case in &self.cases {
            if !purposes.contains(&case.purpose) {
                purposes.push(case.purpose);
            }
        }
        let boards = Vec::from_iter(self.cases.iter().map(|case| case.board.clone()));
        let output = self.cases.iter().map(|case| format!("{}\n", case.answer)).collect();
        Ok(TestFile { purpose: purposes.join("; "), input: judge_text(&boards)?, output, boards })
    }
}

impl TestSet {
    /// Random cases fill whatever room the others leave. Gives a warning if the others alone take too many files.
    pub fn pack_for_hydro(&mut self, time_limit: Duration) -> Result<Option<String>> {
        let most_files = (MOST_TIME.as_millis() / time_limit.as_millis().max(1)) as usize;
        let (mut needed, mut random) = (Vec::new(), Vec::new());
        for file in &self.files {
            for (place, (board, answer)) in file.boards.iter().zip(file.output.lines()).enumerate()
            {
                let cases = if file.purpose == RANDOM_CASES { &mut random } else { &mut needed };
                cases.push(Case { board, answer, purpose: &file.purpose, place });
            }
        }
        let mut bins = Vec::<Bin>::new();
        for case in needed {
            let subtask = subtask_of(case.board);
            match bins.iter_mut().find(|bin| bin.subtask == subtask && bin.has_room_for(&case)) {
                Some(bin) => bin.cases.push(case),
                None => bins.push(Bin { subtask, cases: vec![case] }),
            }
        }
        // Taken from their files in turn, so that every size is among those that fit.
        random.sort_by_key(|case| case.place);
        for case in random {
            let subtask = subtask_of(case.board);
            let may_add = bins.len() < most_files;
            let suits = |bin: &Bin| bin.subtask == subtask || !may_add && bin.subtask > subtask;
            match bins.iter_mut().find(|bin| suits(bin) && bin.has_room_for(&case)) {
                Some(bin) => bin.cases.push(case),
                None if may_add => bins.push(Bin { subtask, cases: vec![case] }),
                None => {}
            }
        }
        bins.sort_by_key(|bin| bin.subtask);
        self.files = bins.iter().map(Bin::to_file).collect::<Result<_>>()?;
        let count = self.files.len();
        Ok((count > most_files).then(|| {
            format!(
                "the limits of the {count} tests add up to {} s, and Hydro's judge refuses Java past 30 s and every \
                 language past 60 s; use a time limit of {} s or less, or raise the judge's total_time_limit",
                (time_limit * count as u32).as_secs_f64(),
                (10 * MOST_TIME.as_secs() / count as u64) as f64 / 10.0
            )
        }))
    }
}

//! Test data for online judges, made to catch the mistakes that submissions really make.

pub mod bloxorz_cases;

mod hydro;
mod layout;
mod maze_cases;
mod mistake;
mod reference;
mod statement;
pub mod stress;
#[cfg(test)]
mod tests;

use anyhow::{Result, bail, ensure};
use rand::SeedableRng;
use rayon::prelude::*;

pub use layout::{NamedFile, PackageLayout, Packaging};
pub use mistake::{Mistake, Strength};

use crate::format::judge;
use crate::pack::{Level, Numbered, Pack};
use crate::puzzle::{Board, Puzzle};
use crate::solve::{Answer, Control, Solver};
use crate::words::{counted, joined};

type Random = rand_chacha::ChaCha8Rng;

// What our Bloxorz statement promises of a file, beyond the judge's limits on a board.
const MAX_BOARD_CASES: usize = 200;
const MAX_BOARD_CELLS: usize = 1_000_000;

/// What our Hydro packages allow a program, as most judges do.
const JUDGE_MEGABYTES: u64 = 256;
/// The first files of a set, which its statement shows.
const SAMPLES: usize = 2;
/// The purpose of files that add bulk, and catch nothing that the others don't.
const RANDOM_CASES: &str = "The most cases in a file: random ones, half of them solvable";

/// Boards that go into one input file, and what they are for.
type Group<P = String> = (P, Vec<Board>);

#[derive(Clone)]
pub struct TestFile {
    pub purpose: String,
    pub input: String,
    pub output: String,
    pub boards: Vec<Board>,
}

pub struct TestSet {
    pub puzzle: Puzzle,
    samples: Vec<TestFile>,
    /// They begin with the samples' cases.
    pub files: Vec<TestFile>,
    /// Of the generated cases alone.
    pub strength: Strength,
}

impl TestSet {
    /// The same seed and the same levels of the setter's `own` give the same bytes.
    pub fn generate(
        puzzle: Puzzle,
        seed: u64,
        own: &[Numbered],
        control: &Control,
    ) -> Result<Self> {
        let rng = &mut Random::seed_from_u64(seed);
        let own = own_groups(puzzle, own)?;
        let groups = [small_groups(puzzle, rng), large_groups(puzzle, rng)].concat();
        let make = |groups: Vec<Group>| {
            groups
                .into_par_iter()
                .map(|group| test_file(group, control))
                .collect::<Result<Vec<_>>>()
        };
        let mut files = make(groups)?;
        let inputs = Vec::from_iter(files.iter().map(|file| file.input.as_str()));
        // The largest boards take most of the time, and are there for the mistakes that only they can show.
        let is_tried_on = |mistake: Mistake, input: &str| {
            input.len() < 100_000 || !mistake.shows_on_one_small_case()
        };
        let strength = Strength::of_files(puzzle, &inputs, is_tried_on, control)?;
        files.splice(SAMPLES..SAMPLES, make(own)?);
        Ok(Self { puzzle, samples: files[..SAMPLES].into(), files, strength })
    }

    pub fn summary(&self) -> String {
        let cases: usize = self.files.iter().map(|file| file.boards.len()).sum();
        format!("{} with {}", counted(self.files.len(), "test"), counted(cases, "case"))
    }
}

/// The samples come first.
fn small_groups(puzzle: Puzzle, rng: &mut Random) -> Vec<Group> {
    named(match puzzle {
        Puzzle::Bloxorz => bloxorz_cases::small_groups(rng),
        Puzzle::Maze => maze_cases::small_groups(rng),
    })
}

fn large_groups(puzzle: Puzzle, rng: &mut Random) -> Vec<Group> {
    named(match puzzle {
        Puzzle::Bloxorz => bloxorz_cases::large_groups(rng),
        Puzzle::Maze => maze_cases::large_groups(rng),
    })
}

fn named(groups: Vec<Group<&str>>) -> Vec<Group> {
    groups.into_iter().map(|(purpose, boards)| (purpose.into(), boards)).collect()
}

/// The levels of one puzzle, all of which must keep the judge's promises.
pub fn fit_for_judge<'a>(puzzle: Puzzle, levels: &[Numbered<'a>]) -> Result<Vec<Numbered<'a>>> {
    let levels: Vec<_> =
        levels.iter().copied().filter(|level| level.level.board.puzzle() == puzzle).collect();
    for &level in &levels {
        judge::check_exportable(level)?;
        if let Some(broken) = judge::broken_promise(level) {
            bail!("{broken}; make it smaller, or leave it out");
        }
    }
    Ok(levels)
}

fn own_groups(puzzle: Puzzle, own: &[Numbered]) -> Result<Vec<Group>> {
    let own = fit_for_judge(puzzle, own)?;
    let largest =
        own.iter().map(|level| level.level.board.area().expanded(1).size()).max().unwrap_or(1);
    let most_cases = match puzzle {
        Puzzle::Bloxorz => (MAX_BOARD_CELLS / largest).min(MAX_BOARD_CASES),
        Puzzle::Maze => judge::MAX_MAZE_CASES,
    };
    let group = |levels: &[Numbered]| {
        let purpose = format!(
            "From the setter's pack: {}",
            joined(levels.iter().map(|level| level.mention()), ", ")
        );
        (purpose, levels.iter().map(|level| Board::clone(&level.level.board)).collect())
    };
    Ok(own.chunks(most_cases).map(group).collect())
}

fn judge_text(boards: &[Board]) -> Result<String> {
    let export = judge::write(
        &Pack::of(boards.iter().cloned().map(Level::new)).numbered().collect::<Vec<_>>(),
    )?;
    ensure!(
        export.warnings.is_empty(),
        "a case breaks the judge's promises: {}",
        export.warnings.join("; ")
    );
    Ok(export.text)
}

fn test_file((purpose, boards): Group, control: &Control) -> Result<TestFile> {
    let mut solver = Solver::default();
    let answers: Vec<_> = boards.iter().map(|board| solver.answer(board, control)).collect();
    ensure!(
        !answers.contains(&Answer::Unknown),
        "the search ran out of budget on a case, so its answer isn't known"
    );
    let puzzle = boards.first().map_or(Puzzle::Bloxorz, Board::puzzle);
    let input = judge_text(&boards)?;
    let confirmed =
        reference::answers(puzzle, &input, &[]).into_iter().map(|output| output.to_string());
    ensure!(
        confirmed.eq(answers.iter().map(ToString::to_string)),
        "the two solvers disagree on \"{purpose}\", which is a bug"
    );
    Ok(TestFile {
        purpose,
        input,
        output: answers.iter().map(|answer| format!("{answer}\n")).collect(),
        boards,
    })
}

/// Small cases from `draw` until each mistake has been caught several times. Mistakes that show only
/// at the limits are left to the cases made for those.
fn hunt(puzzle: Puzzle, mut draw: impl FnMut() -> Board) -> Vec<Board> {
    const CATCHES_EACH: usize = 4;
    const MOST_DRAWS: usize = 20_000;
    let mistakes = Mistake::of(puzzle).iter().filter(|mistake| mistake.shows_on_one_small_case());
    let mut wanted: Vec<_> = mistakes.map(|&mistake| (mistake, CATCHES_EACH)).collect();
    let mut found = Vec::new();
    for _ in 0..MOST_DRAWS {
        let board = draw();
        let Ok(text) = judge_text(std::slice::from_ref(&board)) else { continue };
        let right = reference::answers(puzzle, &text, &[]);
        if let Some(entry) =
            wanted.iter_mut().find(|entry| reference::answers(puzzle, &text, &[entry.0]) != right)
        {
            entry.1 -= 1;
            found.push(board);
        }
        wanted.retain(|entry| entry.1 > 0);
        if wanted.is_empty() {
            break;
        }
    }
    found
}

/// `count` boards from `draw`, half of them solvable, in no pattern.
fn fair_mix(count: usize, rng: &mut Random, draw: impl Fn(&mut Random) -> Board) -> Vec<Board> {
    let (mut solver, control, mut lacking) =
        (Solver::default(), Control::default(), [count / 2, count - count / 2]);
    let mut boards = Vec::new();
    while boards.len() < count {
        let board = draw(rng);
        let lacking = &mut lacking[usize::from(solver.answer(&board, &control).moves().is_some())];
        if *lacking > 0 {
            *lacking -= 1;
            boards.push(board);
        }
    }
    rand::seq::SliceRandom::shuffle(&mut boards[..], rng);
    boards
}

fn written(cases: &[&str]) -> Vec<Board> {
    let packs = cases
        .iter()
        .map(|text| Pack::parse(text.replace('/', "\n")).expect("a test makes every case"));
    packs.map(|pack| Board::clone(&pack.levels[0].board)).collect()
}

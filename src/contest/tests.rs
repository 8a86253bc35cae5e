use rand::RngExt;
use std::sync::LazyLock;

use super::*;
use crate::testing::{board, for_seeds, plain_answer, random_maze, random_terrain};

fn generated(puzzle: Puzzle, seed: u64) -> TestSet {
    TestSet::generate(puzzle, seed, &[], &Control::default()).unwrap()
}

static SETS: LazyLock<[TestSet; 2]> =
    LazyLock::new(|| [Puzzle::Bloxorz, Puzzle::Maze].map(|puzzle| generated(puzzle, 1)));

#[test]
fn the_reference_agrees_with_the_rules() {
    for_seeds(500, |rng| {
        let side = rng.random_range(1..8);
        for board in [Board::Bloxorz(random_terrain(rng, side, 6)), Board::Maze(random_maze(rng, side))] {
            let answers = reference::answers(board.puzzle(), &judge_text(vec![board.clone()]).unwrap(), None);
            assert_eq!(joined(answers, ","), plain_answer(&board).to_string());
        }
    });
}

#[test]
fn a_set_catches_every_mistake_more_than_once() {
    for (mistake, catches) in SETS.iter().flat_map(|set| &set.strength.0) {
        assert!(catches.len() > 1, "{mistake:?}");
    }
}

#[test]
fn a_set_is_small_strictly_formatted_and_a_fair_mix() {
    for set in &*SETS {
        assert!(set.entries(Layout::Icpc, "").iter().map(|entry| entry.1.len()).sum::<usize>() < 10_000_000);
        for file in &set.files {
            let export = judge::write(&Pack::parse(&file.input).unwrap().numbered().collect::<Vec<_>>()).unwrap();
            assert!(export.text == file.input && export.warnings.is_empty(), "{}", file.purpose);
        }
        let answers: Vec<_> = set.files.iter().flat_map(|file| file.output.lines()).collect();
        let impossible = answers.iter().filter(|&&answer| answer == "Impossible").count();
        assert!((40..=60).contains(&(100 * impossible / answers.len())));
    }
}

#[test]
fn the_seed_decides_the_bytes() {
    let files = |set: &TestSet| set.entries(Layout::Flat, "");
    assert!(
        files(&generated(Puzzle::Maze, 1)) == files(&SETS[1]) && files(&generated(Puzzle::Maze, 2)) != files(&SETS[1])
    );
}

#[test]
fn strength_names_the_level_that_catches_a_mistake() {
    let pack = Pack::of(["X..O", "X..O", "X..E..O"].map(|rows| Level::new(board(rows))));
    let strength = Strength::of_levels(Puzzle::Bloxorz, &[pack.at(0), pack.at(2)], &Control::default()).unwrap();
    let cases = |mistake| strength.0.iter().find(|entry| entry.0 == mistake).unwrap().1.clone();
    assert_eq!((cases(Mistake::StandsOnFragile), cases(Mistake::MissesStartAlong)), (vec![2], vec![]));
}

#[test]
fn a_level_over_the_judges_limits_is_refused() {
    let pack = Pack::of([Level::new(board(&format!("X{}O", ".".repeat(498))))]);
    let error = TestSet::generate(Puzzle::Bloxorz, 1, &[pack.at(0)], &Control::default()).err().unwrap();
    assert!(error.to_string().starts_with("Level 1 is 3 × 502 with its border"), "{error}");
}

#[test]
fn a_title_stays_text_in_yaml() {
    let entries = SETS[1].entries(Layout::Icpc, "a\"\nlicense: x\u{2028}\\");
    let yaml = &entries.iter().find(|entry| entry.0 == "problem.yaml").unwrap().1;
    assert_eq!(yaml, "name: Number Maze\nsource: \"a\\\" license: x \\\\\"\nvalidation: default\n");
}

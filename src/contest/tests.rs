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
        for board in
            [Board::Bloxorz(random_terrain(rng, side, 6)), Board::Maze(random_maze(rng, side))]
        {
            let answers = reference::answers(
                board.puzzle(),
                &judge_text(std::slice::from_ref(&board)).unwrap(),
                &[],
            );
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
        assert!(
            set.entries(PackageLayout::Icpc.into(), "")
                .unwrap()
                .iter()
                .map(|entry| entry.1.len())
                .sum::<usize>()
                < 10_000_000
        );
        for file in &set.files {
            let export =
                judge::write(&Pack::parse(&file.input).unwrap().numbered().collect::<Vec<_>>())
                    .unwrap();
            assert!(export.text == file.input && export.warnings.is_empty(), "{}", file.purpose);
            assert!(
                file.boards.len() <= MAX_BOARD_CASES
                    && file.input.matches(['#', '.', 'E']).count() < MAX_BOARD_CELLS
            );
        }
        let answers: Vec<_> = set.files.iter().flat_map(|file| file.output.lines()).collect();
        let impossible = answers.iter().filter(|&&answer| answer == "Impossible").count();
        assert!((40..=60).contains(&(100 * impossible / answers.len())));
    }
}

#[test]
fn the_seed_decides_the_bytes() {
    let files = |set: &TestSet| set.entries(PackageLayout::Flat.into(), "").unwrap();
    assert!(
        files(&generated(Puzzle::Maze, 1)) == files(&SETS[1])
            && files(&generated(Puzzle::Maze, 2)) != files(&SETS[1])
    );
}

#[test]
fn strength_names_the_level_that_catches_a_mistake() {
    let pack = Pack::of(["X..O", "X..O", "X..E..O"].map(|rows| Level::new(board(rows))));
    let strength =
        Strength::of_levels(Puzzle::Bloxorz, &[pack.at(0), pack.at(2)], &Control::default())
            .unwrap();
    let cases = |mistake| strength.0.iter().find(|entry| entry.0 == mistake).unwrap().1.clone();
    assert_eq!(
        (cases(Mistake::StandsOnFragile), cases(Mistake::MissesStartAlong)),
        (vec![2], vec![])
    );
}

#[test]
fn a_level_over_the_judges_limits_is_refused() {
    let pack = Pack::of([Level::new(board(&format!("X{}O", ".".repeat(498))))]);
    let error =
        TestSet::generate(Puzzle::Bloxorz, 1, &[pack.at(0)], &Control::default()).err().unwrap();
    assert!(error.to_string().starts_with("Level 1 is 3 × 502 with its border"), "{error}");
}

#[test]
fn a_title_stays_text_in_yaml() {
    let yaml = text_in(
        &SETS[1].entries(PackageLayout::Icpc.into(), "a\"\nlicense: x\u{2028}\\").unwrap(),
        "problem.yaml",
    );
    assert_eq!(yaml, "name: Number Maze\nsource: \"a\\\" license: x \\\\\"\nvalidation: default\n");
}

fn text_in(entries: &[layout::NamedFile], path: &str) -> String {
    String::from_utf8(entries.iter().find(|entry| entry.0 == path).unwrap().1.clone()).unwrap()
}

#[test]
fn a_package_has_a_finished_statement_its_limit_and_wrong_submissions() {
    for set in &*SETS {
        let time_limit = std::time::Duration::from_millis(1500);
        let [icpc, hydro] = [PackageLayout::Icpc, PackageLayout::Hydro]
            .map(|layout| set.entries(Packaging { time_limit, ..layout.into() }, "").unwrap());
        assert_eq!(text_in(&icpc, "domjudge-problem.ini"), "timelimit=1.5\n");
        let config = text_in(&hydro, "testdata/config.yaml");
        assert!(
            config.contains("time: 1500ms") && config.contains("# The sample\n      - input: 1.in")
        );
        for statement in [
            text_in(&icpc, "problem.html"),
            text_in(&hydro, "problem_en.md"),
            text_in(&hydro, "problem_zh.md"),
        ] {
            assert!(
                set.samples.iter().all(|sample| statement.contains(sample.input.trim_end()))
                    && !statement.contains('{')
            );
        }
        assert!(
            set.samples[1].output.starts_with(char::is_numeric)
                && set.samples[1].output.ends_with("\nImpossible\n")
        );
        let language = crate::language::Language::Zh;
        let chinese =
            set.entries(Packaging { language, ..PackageLayout::Icpc.into() }, "").unwrap();
        for path in ["problem.html", "problem_statement/problem.zh.tex"] {
            assert!(text_in(&chinese, path).contains("输入格式"));
        }
        let solution = text_in(&icpc, "submissions/accepted/solution.cpp");
        let wrong = icpc
            .iter()
            .filter(|entry| entry.0.contains("wrong_answer") && entry.1 != solution.as_bytes());
        assert_eq!(wrong.count(), 3);
    }
}

#[test]
fn the_widest_frontier_is_over_thirty_thousand() {
    let file =
        SETS[0].files.iter().find(|file| file.purpose.starts_with("The widest frontier")).unwrap();
    let trail = reference::run(Puzzle::Bloxorz, &file.input, &[]).1;
    assert!(trail.visits.chunk_by(|a, b| a.moves == b.moves).any(|layer| layer.len() > 30_000));
}

#[test]
fn a_mistake_is_shown_by_its_own_route_or_by_the_move_that_it_misses() {
    let astray = |rows, mistake| {
        let found =
            stress::Astray::of(Puzzle::Bloxorz, &judge_text(&[board(rows)]).unwrap(), &[mistake])
                .unwrap();
        (found.route.to_string(), found.step)
    };
    assert_eq!(astray("X..E..O", Mistake::StandsOnFragile), ("RRRR".into(), 0));
    assert_eq!(astray("X...EEO", Mistake::NeverLiesOnFragile), ("RRRR".into(), 3));
}

#[test]
fn a_hydro_set_keeps_within_the_judges_time_and_its_subtasks_and_catches_as_much() {
    for whole in &*SETS {
        for (seconds, warns) in [(2, false), (3, false), (10, true)] {
            let (samples, files) = (whole.samples.clone(), whole.files.clone());
            let mut set =
                TestSet { puzzle: whole.puzzle, samples, files, strength: Strength(Vec::new()) };
            let warning = set.pack_for_hydro(std::time::Duration::from_secs(seconds)).unwrap();
            assert_eq!((warning.is_some(), set.files.len() as u64 * seconds > 30), (warns, warns));
            let config = text_in(
                &set.entries(PackageLayout::Hydro.into(), "").unwrap(),
                "testdata/config.yaml",
            );
            let counts = Vec::from_iter(
                config.split("- score").skip(1).map(|subtask| subtask.matches("- input").count()),
            );
            assert!(
                counts.len() == 3
                    && !counts.contains(&0)
                    && counts.iter().sum::<usize>() == set.files.len()
            );
            assert!(set.files.iter().all(|file| {
                file.input.matches(['#', '.', 'E', 'X', 'O']).count() <= MAX_BOARD_CELLS
            }));
            if warns {
                for &mistake in Mistake::of(set.puzzle) {
                    let says = |file: &TestFile| {
                        joined(reference::answers(set.puzzle, &file.input, &[mistake]), "\n")
                    };
                    assert!(
                        set.files.iter().any(|file| says(file) != file.output.trim_end()),
                        "{mistake:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_rarer_maze_mistakes_give_the_answers_that_they_should() {
    let answer =
        |text: &str, mistake| reference::answers(Puzzle::Maze, text, &[mistake])[0].to_string();
    let ones = "3 1 1\n1 1 1\n1 1 1\n1 1 1";
    let longest = (0..reference::ORDERS)
        .map(|order| answer(ones, Mistake::DepthFirst { order, takes_the_first: true }));
    assert!(longest.map(|moves| moves.parse::<u32>().unwrap()).max() > Some(6));
    let by_number = Mistake::VisitsByValue {
        remembered: mistake::Remembered::TwoNumbers,
        order: 0,
        marks_start: true,
    };
    for mistake in
        [by_number, Mistake::TurnsBackByValue { minds_target: false }, Mistake::CapsMoves(-4)]
    {
        assert_eq!(answer(ones, mistake), "Impossible");
    }
    assert_eq!(answer(ones, Mistake::CapsMoves(-3)), "6");
}

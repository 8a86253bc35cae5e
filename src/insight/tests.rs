use std::collections::{BTreeSet, HashMap};

use rand::RngExt;

use super::*;
use crate::grid::Cell;
use crate::puzzle::bloxorz::{Corner, Pose, Ruleset, Tile};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Paint, Rules, Solution, with_rules};
use crate::solve::{Answer, Budget, Control, Stopped};
use crate::testing::*;

const GROUND: [Tile; 3] = [Tile::Hole, Tile::Fragile, Tile::Floor];

fn assert_map_is_exact(board: &Board, trial: Trial) {
    for (cell, answer) in what_if_grid(board, trial, &Control::default()).unwrap().entries() {
        if let Some(answer) = answer {
            assert_eq!(
                answer,
                plain_answer(&trial.made(board, cell)),
                "{trial:?} at {cell} of {board:?}"
            );
        }
    }
}

#[test]
fn what_if_matches_solving_again_under_judge_rules() {
    for_seeds(250, |rng| {
        let (rows, cols) = (rng.random_range(1..11), rng.random_range(3..11));
        let board = Board::Bloxorz(random_terrain(rng, rows, cols));
        for tile in GROUND {
            assert_map_is_exact(&board, Trial::Paint(Paint::Tile(tile)));
        }
    });
}

#[test]
fn what_if_matches_solving_again_on_long_winding_levels() {
    for seed in 0..12 {
        let board = crate::propose::generate::sample(crate::puzzle::Puzzle::Bloxorz, 8, seed, 4000);
        for tile in GROUND {
            assert_map_is_exact(&board, Trial::Paint(Paint::Tile(tile)));
        }
    }
}

#[test]
fn what_if_matches_solving_again_with_mechanisms_and_in_mazes() {
    for_seeds(150, |rng| {
        let board = Board::Bloxorz(random_wired(rng));
        for tile in GROUND {
            assert_map_is_exact(&board, Trial::Paint(Paint::Tile(tile)));
        }
        assert_map_is_exact(&board, Trial::Place(Tile::Start, Pose::InRow));
        for (cell, tile) in board.terrain().unwrap().triggers().take(1) {
            assert_map_is_exact(&board, Trial::Carry(cell, tile));
        }
    });
    for_seeds(700, |rng| {
        let side = rng.random_range(1..10);
        let mut maze = random_maze(rng, side);
        let largest = rng.random_range(2..5);
        for number in maze.numbers.values_mut() {
            *number = 1 + *number % largest;
        }
        assert_map_is_exact(
            &Board::Maze(maze),
            Trial::Paint(Paint::Number(rng.random_range(1..6))),
        );
    });
    for seed in 0..6 {
        let winding = crate::propose::generate::sample(crate::puzzle::Puzzle::Maze, 7, seed, 6000);
        for number in 1..8 {
            assert_map_is_exact(&winding, Trial::Paint(Paint::Number(number)));
        }
    }
}

#[test]
fn what_if_leaves_out_features_and_holes_under_targets() {
    let board = wired("XY..O", "splits: [(at: (0, 1), to: ((0, 0), (0, 3)))]");
    let tried = |tile| {
        what_if_grid(&board, Trial::Paint(Paint::Tile(tile)), &Control::default())
            .unwrap()
            .map(Option::is_some)
    };
    assert_eq!(tried(Tile::Hole).values(), [false, false, true, false, false]);
    assert_eq!(tried(Tile::Fragile).values(), [false, false, true, true, false]);
}

#[test]
fn what_if_starts_at_the_focus() {
    let board = Board::Bloxorz(random_terrain(&mut rand::SeedableRng::seed_from_u64(1), 100, 100));
    let mut corners = Vec::new();
    let trial = Trial::Paint(Paint::Tile(Tile::Hole));
    what_if(
        &board,
        trial,
        &Control::default(),
        || Cell::new(70, 40),
        |corner, _| corners.push(corner),
    )
    .unwrap();
    assert_eq!((corners[0], corners.len()), (Cell::new(64, 32), 16));
}

/// The cells of every way to win in exactly `moves`, by trying them all.
fn every_solution<R: Rules>(
    rules: &R,
    state: &R::State,
    moves: u32,
    cells: BTreeSet<Cell>,
    found: &mut Vec<BTreeSet<Cell>>,
) {
    if moves == 0 {
        return found.extend(rules.is_won(state).then_some(cells));
    }
    rules.each_move(state, |mover, direction, next| {
        let mut cells = cells.clone();
        rules.contacts(mover, direction, |cell, _| _ = cells.insert(cell));
        every_solution(rules, &next, moves - 1, cells, found);
    });
}

#[test]
fn counts_and_usage_match_listing_every_solution() {
    for_seeds(400, |rng| {
        let board = random_board(rng);
        let Answer::Moves(moves @ ..=7) = plain_answer(&board) else { return };
        let mut all = Vec::new();
        with_rules!(&board, |rules| every_solution(
            rules,
            &rules.start(),
            moves,
            rules.piece(&rules.start()).into(),
            &mut all
        ))
        .unwrap();
        let solutions = Solutions::of(&board, &Control::default()).unwrap();
        assert_eq!(solutions.count, all.len() as u64);
        for (cell, usage) in solutions.usage.entries() {
            let users = all.iter().filter(|cells| cells.contains(&cell)).count();
            assert_eq!(
                (usage != Usage::None, usage == Usage::All),
                (users > 0, users == all.len()),
                "{cell}"
            );
        }
    });
}

#[test]
fn counting_stops_at_its_limit_and_respects_the_budget() {
    let open = Board::Maze(Maze::uniform(40, 1));
    assert_eq!(count_solutions(&open, &Control::default()), Ok(10u64.pow(15)));
    assert_eq!(count_solutions(&open, &Control::new(Budget::States(50))), Err(Stopped));
    assert_eq!(count_solutions(&Board::Maze(Maze::uniform(4, 1)), &Control::default()), Ok(20));
}

#[test]
fn a_heavy_switch_that_is_only_rolled_over_is_idle() {
    let solutions = Solutions::of(&board("XHSO S..."), &Control::default()).unwrap();
    assert_eq!(solutions.idle_switches, [Cell::new(0, 1), Cell::new(1, 0)]);
    assert_eq!((solutions.needed, solutions.unused), (4, 4));
}

#[test]
fn the_quick_reach_matches_the_plain_one() {
    for_seeds(200, |rng| {
        let board = if rng.random() {
            Board::Bloxorz(random_terrain(rng, 6, 8))
        } else {
            Board::Maze(random_maze(rng, 5))
        };
        let [quick, plain] =
            [Reach::of, Reach::plainly].map(|reach| reach(&board, &Control::default()).unwrap());
        assert_eq!((&quick.reached, &quick.winning), (&plain.reached, &plain.winning));
    });
}

#[test]
fn the_cause_is_named() {
    for (board, words) in [
        (board("X#.O"), "can't make a single move"),
        (board("X.O."), "only lying down."),
        (board("X...#..O"), "cut off"),
        (wired("X..Y#O#.", "splits: [(at: (0, 3), to: ((0, 5), (0, 7)))]"), "Only a cube"),
        (first_board("1 2 4\n3"), "is divisible by T, 4. Paths there add up to 5."),
        (first_board("2 1 1\n1 7\n7 1"), "No path gets to the last cell"),
    ] {
        let said = cause(&board, &Control::default()).unwrap();
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn the_intended_solution_is_kept_only_while_it_wins_and_is_shortest() {
    let fails = |at, why: &str| Some(Breach::Fails(at, why.into()));
    for (moves, breach) in [
        ("RR", None),
        ("RLRR", Some(Breach::Shortcut { intended: 4, route: Solution::parse("RR").unwrap() })),
        ("RU", fails(2, "there is a hole")),
        ("RRL", fails(3, "the level is already won")),
        ("R", Some(Breach::EndsShort)),
    ] {
        let level = pinned(board("X..O"), Solution::parse(moves).unwrap(), false);
        assert_eq!(Breach::at_sight(&level.solve(), &level.board, level.pin.as_ref()), breach);
    }
}

#[test]
fn the_corridor_loses_no_shortest_solution() {
    fn count<R: Rules>(rules: &R, moves: u32) -> u64 {
        let mut ways = HashMap::from([(rules.canonical(rules.start()), 1)]);
        for _ in 0..moves {
            for (state, count) in std::mem::take(&mut ways) {
                rules.each_move(&state, |_, _, next| {
                    *ways.entry(rules.canonical(next)).or_insert(0) += count
                });
            }
        }
        ways.into_iter().filter(|(state, _)| rules.is_won(state)).map(|(_, count)| count).sum()
    }
    for_seeds(300, |rng| {
        let board = match rng.random_range(0..3) {
            0 => Board::Bloxorz(random_terrain(rng, 18, 20)),
            1 => Board::Bloxorz(random_wired_with(rng, (7, 8), 5, 8)),
            _ => Board::Maze(random_maze(rng, 7)),
        };
        let moves = plain_answer(&board).moves().unwrap_or(0);
        assert_eq!(
            count_solutions(&board, &Control::default()).ok(),
            with_rules!(&board, |rules| count(rules, moves)).ok()
        );
    });
    assert!(count_solutions(&yard(40, true), &Control::new(Budget::Mebibytes(16))).unwrap() > 1);
}

#[test]
fn the_corner_that_an_answer_depends_on_is_named() {
    let joining =
        "switches: [(at: (2, 0), retract: [(2, 3)])], splits: [(at: (0, 3), to: ((2, 0), (2, 2)))]";
    for (rows, wiring, answer, corner) in [
        (
            "XSS.-.O",
            "switches: [(at: (0, 1), toggle: [(0, 4)]), (at: (0, 2), toggle: [(0, 4)])]",
            Answer::Impossible,
            Corner::TwoSwitches,
        ),
        (
            "XS=O",
            "switches: [(at: (0, 1), retract: [(0, 2)])]",
            Answer::Moves(2),
            Corner::VanishingBridge,
        ),
        ("X..Y## ###### S..=.O", joining, Answer::Moves(6), Corner::Joining),
    ] {
        let board = wired(rows, wiring);
        let found = Disagreement::of(&board, plain_answer(&board), &Control::default());
        assert_eq!(
            found,
            Ok(Some(Disagreement { rules: Ruleset::Game, answer, corners: vec![corner] }))
        );
    }
    let same = wired("XS.-O", "switches: [(at: (0, 1), extend: [(0, 3)])]");
    assert_eq!(Disagreement::of(&same, plain_answer(&same), &Control::default()), Ok(None));
}

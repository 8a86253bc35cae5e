use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::*;
use crate::grid::{Cell, Direction, Grid, Turn};
use crate::puzzle::Replay;
use crate::puzzle::bloxorz::{Corner, Ruleset, Tile, WireAction};
use crate::puzzle::maze::MAX_NUMBER;
use crate::puzzle::{Ending, Move};
use crate::testing::*;

/// Solves in both ways, and checks that the answers agree with the general search and the solution wins.
fn assert_exact(solver: &mut Solver, board: &Board) {
    let verdict = solver.solve(board, &Control::default());
    assert_eq!(verdict.answer(), plain_answer(board), "{board:?}");
    assert_eq!(solver.answer(board, &Control::default()), verdict.answer());
    if let Some(solution) = verdict.solution() {
        assert_eq!(Replay::new(board, solution).unwrap().ending, Ending::Won);
    }
}

#[test]
fn the_samples_take_ten_moves() {
    assert_eq!(plain_answer(&board(SAMPLE_BOARD)), Answer::Moves(10));
    assert_eq!(
        solve_plainly(&first_board(SAMPLE_MAZE), &Control::default())
            .solution()
            .unwrap()
            .to_string(),
        "RDRRULDDRR"
    );
}

#[test]
fn maze_rules_at_their_corners() {
    assert_eq!(plain_answer(&first_board("1 2 7\n5")), Answer::Moves(2));
    assert_eq!(plain_answer(&first_board("1 2 3\n5")), Answer::Impossible);
    // Only a turn straight back, or through S, would give the last cell an odd sum.
    assert_eq!(plain_answer(&first_board("2 1 7\n1 1\n1 1")), Answer::Impossible);
}

#[test]
fn the_bitwise_search_is_exact_across_patch_and_word_boundaries() {
    const SIDES: [i32; 20] =
        [1, 2, 3, 4, 6, 7, 8, 9, 10, 15, 16, 17, 23, 24, 25, 33, 63, 64, 65, 129];
    for_seeds(250, |rng| {
        let mut solver = Solver::default();
        for portable in [false, true, false, true] {
            solver.bitwise.portable = portable;
            let (rows, cols) = (*SIDES.choose(rng).unwrap(), *SIDES.choose(rng).unwrap());
            if rows * cols >= 3 {
                assert_exact(&mut solver, &Board::Bloxorz(random_terrain(rng, rows, cols)));
            }
        }
    });
}

#[test]
fn the_maze_search_is_exact_for_small_and_huge_numbers() {
    for_seeds(400, |rng| {
        let mut solver = Solver::default();
        for scale in [1, 1, MAX_NUMBER / 7] {
            solver.maze.portable = rng.random();
            let side = rng.random_range(1..14);
            let mut maze = random_maze(rng, side);
            for cell in maze.cells() {
                let near_miss = u32::from(scale > 1 && rng.random_bool(0.05));
                maze.set(cell, maze.get(cell).unwrap() * scale + near_miss);
            }
            assert_exact(&mut solver, &Board::Maze(maze));
        }
    });
}

#[test]
fn every_solution_replays_to_a_win_and_can_be_resumed() {
    for_seeds(600, |rng| {
        let (board, mut solver) = (random_board(rng), Solver::default());
        assert_exact(&mut solver, &board);
        if let Verdict::Solvable(solution) = solver.solve(&board, &Control::default()) {
            let played = Solution(solution.0[..rng.random_range(0..=solution.0.len())].to_vec());
            let rest = solver.solve_after(
                &board,
                Replay::new(&board, &played).unwrap().last(),
                &Control::default(),
            );
            assert_eq!(played.moves() + rest.solution().unwrap().moves(), solution.moves());
        }
    });
}

#[test]
fn a_turned_board_has_the_same_answer() {
    for_seeds(300, |rng| {
        let terrain = if rng.random() { random_wired(rng) } else { random_terrain(rng, 9, 12) };
        // Under `Game` rules, the order of two switches depends on which way is up.
        let terrain = Terrain { rules: Ruleset::Strict, ..terrain };
        let answer =
            |terrain| Solver::default().answer(&Board::Bloxorz(terrain), &Control::default());
        for turn in [Turn::FlipHorizontal, Turn::FlipVertical, Turn::RotateLeft, Turn::RotateRight]
        {
            assert_eq!(answer(terrain.turned(turn)), answer(terrain.clone()));
        }
    });
}

fn crowded(rng: &mut Random) -> Terrain {
    let size = (rng.random_range(5..8), rng.random_range(5..9));
    let (switches, bridges) = (rng.random_range(1..7), rng.random_range(1..10));
    random_wired_with(rng, size, switches, bridges)
}

#[test]
fn every_round_of_the_wired_search_is_exact_however_the_corners_are_settled() {
    for_seeds(2500, |rng| {
        let (terrain, control) = (crowded(rng), Control::default());
        let mut rulings = Rulings::from(terrain.rules);
        if rng.random_bool(0.3) {
            rulings = rulings.reversing(*Corner::ALL.choose(rng).unwrap());
        }
        let stage = Stage::with_rulings(&terrain, rulings).unwrap();
        let expected =
            general::solution(&stage, stage.start(), &control).unwrap().map(|found| found.moves());
        let mut problem =
            wired::Problem::new(&terrain, rulings, terrain.survey().unwrap().start, &control)
                .unwrap();
        for takes_shortcuts in [false, true] {
            problem.takes_shortcuts = takes_shortcuts;
            let found = problem.solution(&mut Default::default()).unwrap();
            assert_eq!(found.as_ref().map(Solution::moves), expected, "{terrain:?}");
            assert_eq!(
                problem.distance(&mut Default::default()),
                Ok(expected.map(|moves| moves as u32))
            );
            assert!(found.is_none_or(|found| Replay::play(&stage, &found).ending == Ending::Won));
        }
    });
}

#[test]
fn a_lesson_from_another_board_changes_no_answer() {
    for_seeds(1500, |rng| {
        let (mut terrain, control) = (crowded(rng), Control::default());
        let start = terrain.survey().unwrap().start;
        let mut first =
            wired::Problem::new(&terrain, terrain.rules.into(), start, &control).unwrap();
        first.takes_shortcuts = false;
        let (_, hint) = first.solution_and_hint().unwrap();
        drop(first);
        for cell in terrain.tiles.area().cells() {
            if terrain.tile(cell).is_ground() && rng.random_bool(0.2) {
                terrain.tiles[cell] =
                    *[Tile::Hole, Tile::Fragile, Tile::Floor].choose(rng).unwrap();
            }
        }
        let board = Board::Bloxorz(terrain);
        assert_eq!(
            Solver::hinted(hint).answer(&board, &control),
            plain_answer(&board),
            "{board:?}"
        );
    });
}

#[test]
fn the_waves_of_a_wired_search_are_exact_across_patches() {
    for_seeds(600, |rng| {
        let (rows, cols) = (rng.random_range(4..20), rng.random_range(8..28));
        let mut terrain = random_wired_with(rng, (rows, cols), 4, 2);
        for split in std::mem::take(&mut terrain.wiring.splits) {
            terrain.tiles[split.at] = Tile::Floor;
        }
        // A wall of bridges makes the switches matter.
        let wall = rng.random_range(2..cols - 2);
        for cell in (0..rows).map(|row| Cell::new(row, wall)) {
            if terrain.tile(cell).is_ground() {
                terrain.tiles[cell] = Tile::RetractedBridge;
                let switch = terrain.triggers().map(|trigger| trigger.0).choose(rng).unwrap();
                terrain.wiring.connect(switch, cell, WireAction::ALL.choose(rng).copied());
            }
        }
        let (stage, control) = (Stage::new(&terrain).unwrap(), Control::default());
        let expected =
            general::solution(&stage, stage.start(), &control).unwrap().map(|found| found.moves());
        let start = terrain.survey().unwrap().start;
        let mut problem =
            wired::Problem::new(&terrain, terrain.rules.into(), start, &control).unwrap();
        problem.takes_shortcuts = false;
        let found = problem.solution(&mut Default::default()).unwrap();
        assert_eq!(found.as_ref().map(Solution::moves), expected, "{terrain:?}");
        assert!(found.is_none_or(|found| Replay::play(&stage, &found).ending == Ending::Won));
    });
}

#[test]
fn a_needed_switch_on_a_large_board_takes_little_memory() {
    let board = one_switch(300, true);
    let answer = Solver::default().answer(&board, &Control::new(Budget::Mebibytes(2)));
    assert_eq!(answer, plain_answer(&board));
}

#[test]
fn the_way_on_from_any_position_is_exact() {
    for_seeds(800, |rng| {
        let (terrain, control) = (crowded(rng), Control::default());
        let (stage, mut played) = (Stage::new(&terrain).unwrap(), Solution::default());
        for _ in 0..30 {
            played.0.push(
                Direction::ALL.get(rng.random_range(0..5)).map_or(Move::Swap, |&way| Move::Go(way)),
            );
            if matches!(Replay::play(&stage, &played).ending, Ending::Failed(_)) {
                played.0.pop();
            }
        }
        let expected = general::solution(
            &stage,
            stage.state_in(Replay::play(&stage, &played).last()),
            &control,
        )
        .unwrap();
        let board = Board::Bloxorz(terrain.clone());
        let found = Solver::default().solve_after(
            &board,
            Replay::new(&board, &played).unwrap().last(),
            &control,
        );
        assert_eq!(found.solution().map(Solution::moves), expected.as_ref().map(Solution::moves));
        if let Some(rest) = found.solution() {
            played.0.extend(&rest.0);
            assert_eq!(Replay::play(&stage, &played).ending, Ending::Won);
        }
    });
}

#[test]
fn switches_that_do_not_matter_cost_nothing() {
    let small = Control::new(Budget::Mebibytes(4));
    assert_eq!(Solver::default().answer(&yard(40, false), &small), Answer::Impossible);
    assert_eq!(Solver::default().answer(&yard(40, true), &small), Answer::Moves(26));
    assert_eq!(solve_plainly(&yard(40, true), &small), Verdict::Unknown);
}

/// A corridor in which each of `count` heavy switches extends the bridge after it.
fn gates(count: i32) -> Board {
    let mut terrain = Terrain::from(Grid::filled(1, 3 * count + 4, Tile::Floor));
    terrain.tiles[Cell::ORIGIN] = Tile::Start;
    terrain.tiles[Cell::new(0, 3 * count + 3)] = Tile::Goal;
    for gate in 1..=count {
        let (switch, bridge) = (Cell::new(0, 3 * gate), Cell::new(0, 3 * gate + 1));
        terrain.tiles[switch] = Tile::HeavySwitch;
        terrain.tiles[bridge] = Tile::RetractedBridge;
        terrain.wiring.connect(switch, bridge, Some(WireAction::Extend));
    }
    Board::Bloxorz(terrain)
}

#[test]
fn there_is_no_cap_on_bridges() {
    for count in [63, 64, 65, 129] {
        assert_eq!(plain_answer(&gates(count)), Answer::Moves(2 * count as u32 + 2));
        assert_exact(&mut Solver::default(), &gates(count));
    }
}

#[test]
fn a_search_that_stops_is_unknown_never_impossible() {
    for level in [gates(20), board(SAMPLE_BOARD), first_board(SAMPLE_MAZE)] {
        assert_eq!(
            Solver::default().solve(&level, &Control::new(Budget::States(3))),
            Verdict::Unknown
        );
        assert_eq!(
            Solver::default().answer(&level, &Control::new(Budget::States(3))),
            Answer::Unknown
        );
    }
    let cancelled = Control::default();
    cancelled.cancel();
    for level in [gates(200), board(SAMPLE_BOARD), first_board(SAMPLE_MAZE)] {
        assert_eq!(Solver::default().solve(&level, &cancelled), Verdict::Unknown);
    }
}

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::grid::{Cell, Grid, Turn};
use crate::puzzle::Ending;
use crate::puzzle::bloxorz::{Action, Tile};
use crate::puzzle::maze::MAX_NUMBER;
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
        solve_plainly(&first_board(SAMPLE_MAZE), &Control::default()).solution().unwrap().to_string(),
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
    const SIDES: [i32; 20] = [1, 2, 3, 4, 6, 7, 8, 9, 10, 15, 16, 17, 23, 24, 25, 33, 63, 64, 65, 129];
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
            let rest = solver.solve_after(&board, &played, &Control::default());
            assert_eq!(played.moves() + rest.solution().unwrap().moves(), solution.moves());
        }
    });
}

#[test]
fn a_turned_board_has_the_same_answer() {
    for_seeds(300, |rng| {
        let terrain = if rng.random() { random_wired(rng) } else { random_terrain(rng, 9, 12) };
        let answer = |terrain| Solver::default().answer(&Board::Bloxorz(terrain), &Control::default());
        for turn in [Turn::FlipHorizontal, Turn::FlipVertical, Turn::RotateLeft, Turn::RotateRight] {
            assert_eq!(answer(terrain.turned(turn)), answer(terrain.clone()));
        }
    });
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
        terrain.wiring.connect(switch, bridge, Some(Action::Extend));
    }
    Board::Bloxorz(terrain)
}

#[test]
fn there_is_no_cap_on_bridges() {
    for count in [63, 64, 65, 129] {
        assert_eq!(plain_answer(&gates(count)), Answer::Moves(2 * count as u32 + 2));
    }
}

#[test]
fn a_search_that_stops_is_unknown_never_impossible() {
    for level in [gates(20), board(SAMPLE_BOARD), first_board(SAMPLE_MAZE)] {
        assert_eq!(Solver::default().solve(&level, &Control::new(Budget::States(3))), Verdict::Unknown);
        assert_eq!(Solver::default().answer(&level, &Control::new(Budget::States(3))), Answer::Unknown);
    }
    let cancelled = Control::default();
    cancelled.cancel();
    for level in [gates(200), board(SAMPLE_BOARD), first_board(SAMPLE_MAZE)] {
        assert_eq!(Solver::default().solve(&level, &cancelled), Verdict::Unknown);
    }
}

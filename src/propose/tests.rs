use rand::RngExt;

use super::trim::trim;
use super::*;
use crate::grid::{Area, Cell, Direction, Grid};
use crate::insight::{Solutions, Trails, cause, count_solutions, hopeful_tries};
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Move, Paint, Solution};
use crate::solve::{Answer, Budget};
use crate::testing::*;

fn repaintings(board: &Board) -> Vec<Proposal> {
    let mut found = repairs(&Level::new(board.clone()), &Control::default(), |_| {}).unwrap();
    found.retain(|repair| repair.rewiring.is_none());
    found
}

#[test]
fn repairs_work_and_one_cell_comes_first_if_any_will_do() {
    for_seeds(500, |rng| {
        let mut board = random_board(rng);
        if let Board::Maze(maze) = &mut board {
            let side = rng.random_range(1..5);
            maze.numbers = Grid::from_fn(side, side, |_| rng.random_range(2..10));
        }
        if plain_answer(&board) != Answer::Impossible {
            return;
        }
        let singles: Vec<_> = match board.maze() {
            Some(maze) => maze
                .cells()
                .flat_map(|cell| (1..=81).map(move |n| (cell, Paint::Number(n))))
                .collect(),
            None => {
                let ground = board
                    .area()
                    .cells()
                    .filter(|&cell| board.terrain().unwrap().tile(cell).is_ground());
                ground.map(|cell| (cell, Paint::Tile(Tile::Floor))).collect()
            }
        };
        let one_will_do = singles.iter().any(|&(cell, paint)| {
            plain_answer(&board.edited(&[(cell, paint)])) != Answer::Impossible
        });
        let found = repaintings(&board);
        assert_eq!(
            found.first().is_some_and(|repair| repair.edits.len() == 1),
            one_will_do,
            "{board:?}"
        );
        assert!(
            found.is_sorted_by_key(|repair| repair.edits.len())
                && (board.is_bloxorz() || !found.is_empty())
        );
        for repair in found {
            assert_eq!(plain_answer(&repair.board), Answer::Moves(repair.moves));
        }
    });
}

#[test]
fn a_wide_gap_takes_several_cells() {
    let board = board("X##E##O");
    assert_eq!(repaintings(&board)[0].edits.len(), 5);
    assert_eq!(repaintings(&board)[0].describe(), "Change 5 cells");
}

#[test]
fn a_level_of_many_switches_is_explained_and_mended_within_a_small_budget() {
    let (board, small) = (yard(40, false), Control::new(Budget::Mebibytes(16)));
    assert!(cause(&board, &small).unwrap().contains("cut off"));
    assert!(!repairs(&Level::new(board), &small, |_| {}).unwrap().is_empty());
}

#[test]
fn wiring_is_offered_and_what_keeps_the_pin_comes_first() {
    let pinned = |board| Level {
        pin: Some(Solution(vec![Move::Go(Direction::Right); 6]).into()),
        ..Level::new(board)
    };
    for (level, first) in [
        (pinned(wired("X..S..--.O #####....#", "")), "Wire (0, 3) to toggle A"),
        (
            pinned(wired(
                "X#.S..--.O ...#######",
                "switches: [(at: (0, 3), toggle: [(0, 6), (0, 7)])]",
            )),
            "Floor at (0, 1)",
        ),
    ] {
        let found = repairs(&level, &Control::default(), |_| {}).unwrap();
        assert_eq!((found[0].describe().as_str(), &found[0].shortfall), (first, &None));
    }
    for_seeds(150, |rng| {
        let level = Level::new(Board::Bloxorz(random_wired(rng)));
        if plain_answer(&level.board) == Answer::Impossible {
            for repair in repairs(&level, &Control::default(), |_| {}).unwrap() {
                assert_eq!(plain_answer(&repair.board), Answer::Moves(repair.moves));
            }
        }
    });
}

#[test]
fn trimming_keeps_the_answer_and_the_count() {
    for_seeds(300, |rng| {
        let (board, control) = (random_board(rng), Control::default());
        let (Answer::Moves(moves), Some(_)) = (plain_answer(&board), board.terrain()) else {
            return;
        };
        let before = Solutions::of(&board, &control).unwrap();
        let after = trim(&Level::new(board.clone()), false, &control).unwrap().board;
        assert_eq!(
            (plain_answer(&after), count_solutions(&after, &control)),
            (Answer::Moves(moves), Ok(before.count))
        );
        if board.terrain().unwrap().wiring.splits.is_empty() {
            assert_eq!(Solutions::of(&after, &control).unwrap().unused, 0);
        }
    });
}

#[test]
fn trimming_keeps_a_trap_and_the_way_to_it() {
    let board = wired("S..X==O .......", "switches: [(at: (0, 0), retract: [(0, 4), (0, 5)])]");
    let after = trim(&Level::new(board), true, &Control::default()).unwrap().board;
    assert_eq!(after.terrain().unwrap().rows_text(), "S..X==O\n#######\n");
}

fn hidden(level: &Level, amount: generate::Amount, selection: Option<Area>, seed: u64) -> Level {
    let board = hide(level, Hiding { amount, selection, largest: 20, seed }, &Control::default())
        .unwrap()
        .board;
    let pin = level.pinned_moves().unwrap();
    assert!(board.is_won_by(pin) && plain_answer(&board) == Answer::Moves(pin.moves() as u32));
    assert!(!level.must_be_unique() || count_solutions(&board, &Control::default()) == Ok(1));
    Level { board, ..level.clone() }
}

#[test]
fn rooms_mislead_and_leave_the_designers_tiles_and_needs() {
    let gate = wired(
        "############ ############ ############ #X...--O#### ####.####### ####.####### ####H####### ############",
        "switches: [(at: (6, 4), extend: [(3, 5), (3, 6)])]",
    );
    let mut bare = pinned(gate, Solution::parse("RRDDUURR").unwrap(), true);
    bare.set_needs(vec![Cell::new(6, 4)]);
    let left = Area::sized(8, 5);
    for selection in [None, Some(left)] {
        let level = hidden(&bare, generate::Amount::Many, selection, 1);
        let (old, new) = (bare.board.terrain().unwrap(), level.board.terrain().unwrap());
        for (cell, tile) in old.tiles.entries().filter(|&(cell, tile)| new.tile(cell) != tile) {
            assert!(tile == Tile::Hole && selection.is_none_or(|area| area.contains(cell)));
        }
        assert!(hopeful_tries(new, 99, &Control::default()).unwrap() >= 2 * 8);
        assert_eq!(
            plain_answer(&level.board.edited(&[(Cell::new(6, 4), Paint::Tile(Tile::Floor))])),
            Answer::Impossible
        );
    }
}

#[test]
fn a_random_route_is_dressed_to_mislead() {
    for_seeds(3, |rng| {
        let level = hidden(&random_route(rng, 18), generate::Amount::Many, None, 1);
        assert!(
            hopeful_tries(level.board.terrain().unwrap(), 999, &Control::default()).unwrap()
                >= 3 * 18
        );
    });
}

#[test]
fn false_trails_run_both_ways_by_the_amount_and_differ_by_seed() {
    use generate::Amount::{Few, Many};
    for_seeds(3, |rng| {
        let level = pinned(Board::Maze(Maze::uniform(8, 1)), random_path(rng, 8, 32, 2), true);
        let [few, many, again, other] = [(Few, 1), (Many, 1), (Many, 1), (Many, 2)]
            .map(|(amount, seed)| hidden(&level, amount, None, seed));
        let pin = level.pinned_moves().unwrap();
        let trails = |level: &Level| Trails::of(level.board.maze().unwrap(), pin).lesser();
        assert!(
            many == again
                && many != other
                && trails(&few) < trails(&many)
                && 4 * trails(&many) >= pin.moves()
        );
    });
}

#[test]
fn a_maze_that_is_as_intended_is_never_given_up_on() {
    let mut level = Level::new(generate::sample(crate::puzzle::Puzzle::Maze, 7, 1, 100_000));
    level.pin = level.solve().solution().cloned().map(Into::into);
    assert_ne!(hidden(&level, generate::Amount::Many, None, 1).board, level.board);
}

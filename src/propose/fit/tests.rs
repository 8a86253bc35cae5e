use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::grid::{Direction, Grid};
use crate::insight::{count_solutions, footprints};
use crate::propose::repairs;
use crate::puzzle::bloxorz::{Block, Terrain, Tile};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Move, Paint, Solution};
use crate::solve::Answer;
use crate::testing::*;

fn fitted(level: &Level, blanks: Blanks, seed: u64) -> Result<(Level, usize), Misfit> {
    let repair = fit(level, Renumbering { largest: 20, blanks, seed }, &Control::default())?;
    let after = Level { board: repair.board, ..level.clone() };
    assert!(keeps_its_pin(&after));
    Ok((after, repair.edits.len()))
}

/// By the plain search.
fn keeps_its_pin(level: &Level) -> bool {
    let pin = level.pinned_moves().unwrap();
    level.board.is_won_by(pin)
        && plain_answer(&level.board) == Answer::Moves(pin.moves() as u32)
        && (!level.must_be_unique() || count_solutions(&level.board, &Control::default()) == Ok(1))
}

fn blank_maze(side: i32, path: &str) -> Level {
    pinned(Board::Maze(Maze::uniform(side, 1)), Solution::parse(path).unwrap(), true)
}

fn random_pinned_maze(rng: &mut Random) -> Level {
    let side = rng.random_range(4..=8);
    pinned(
        Board::Maze(Maze::uniform(side, 1)),
        random_path(rng, side, (side * side * 3 / 5) as usize + 2, 2),
        true,
    )
}

#[test]
fn a_maze_is_fitted_and_then_refitted_round_a_typed_number_with_few_changes() {
    let changes = std::cell::Cell::new(0);
    for_seeds(40, |rng| {
        let (mut level, _) = fitted(&random_pinned_maze(rng), Blanks::None, 1).unwrap();
        assert_eq!(fitted(&level, Blanks::None, 2).unwrap().1, 0);
        let (cell, number) = (random_cell(rng, 4, 4), rng.random_range(2..=12));
        level.type_number([cell], number);
        let (after, edits) = fitted(&level, Blanks::None, 1).unwrap();
        assert_eq!(after.board.paint_at(cell), Some(Paint::Number(number)));
        changes.set(changes.get() + edits);
    });
    assert!(changes.get() < 40 * 4, "{}", changes.get());
}

#[test]
fn only_the_locks_that_conflict_are_named() {
    let mut level = blank_maze(3, "RRRDDR");
    for (row, col, number) in [(0, 0, 5), (0, 1, 7), (0, 2, 8), (2, 0, 3), (2, 2, 4)] {
        level.type_number([Cell::new(row, col)], number);
    }
    let misfit = fitted(&level, Blanks::None, 1).unwrap_err();
    assert_eq!(misfit.cells, [0, 1, 2].map(|col| Cell::new(0, col)));
    assert_eq!(misfit.reason, "at (0, 2), 8 doesn't divide 5 + 7, and all three are locked");
}

#[test]
fn a_path_that_no_numbers_suit_is_told_why() {
    for (path, reason) in [
        ("RRLDDRRR", "move 3 goes straight back"),
        ("RU", "leaves"),
        ("RRD", "doesn't reach T"),
        ("RRDLURRDDR", "repeats move 2"),
    ] {
        let misfit = fitted(&blank_maze(3, path), Blanks::None, 1).unwrap_err();
        assert!(misfit.reason.contains(reason), "{misfit:?}");
    }
}

#[test]
fn each_number_on_offer_keeps_the_pin() {
    for_seeds(10, |rng| {
        let (level, _) = fitted(&random_pinned_maze(rng), Blanks::All, 1).unwrap();
        let mut last = Choices::default();
        Choices::find(&level, Cell::ORIGIN, &Control::default(), |choices| last = choices.clone())
            .unwrap();
        assert!(!last.numbers.is_empty());
        for (number, repair) in last.numbers {
            let after = Level { board: repair.board, ..level.clone() };
            assert!(
                keeps_its_pin(&after)
                    && after.board.paint_at(Cell::ORIGIN) == Some(Paint::Number(number))
            );
        }
    });
}

#[test]
fn a_repair_of_several_numbers_is_not_all_ones() {
    let level = Level::new(first_board("3 7 17\n13 19 17\n17 13 19\n19 17 13"));
    let found = repairs(&level, &Control::default(), |_| {}).unwrap();
    assert!(
        found[0].edits.len() > 1 && found[0].edits.iter().all(|edit| edit.1 != Paint::Number(1)),
        "{found:?}"
    );
}

/// A roll that ends standing, on a board of random ground that has room for it.
fn random_roll(rng: &mut Random, moves: usize) -> Level {
    let (rows, cols) = (5, 6);
    loop {
        let ground = [Tile::Floor, Tile::Floor, Tile::Floor, Tile::Fragile, Tile::Hole];
        let mut terrain =
            Terrain::from(Grid::from_fn(rows, cols, |_| *ground.choose(rng).unwrap()));
        let mut blocks = vec![Block([random_cell(rng, rows, cols); 2])];
        let mut pin = Vec::new();
        for _ in 0..8 * moves {
            let direction = *Direction::ALL.choose(rng).unwrap();
            let next = blocks[pin.len()].moved(direction);
            if pin.len() < moves
                && next.0.iter().all(|&cell| terrain.tiles.area().contains(cell))
                && !blocks.contains(&next)
            {
                blocks.push(next);
                pin.push(Move::Go(direction));
            }
        }
        let end = blocks[pin.len()];
        if pin.len() == moves && end.0[0] == end.0[1] {
            terrain.place(Tile::Start, blocks[0]);
            terrain.place(Tile::Goal, end);
            return pinned(Board::Bloxorz(terrain), Solution(pin), rng.random_bool(0.3));
        }
    }
}

/// Whether at most `room` edits of `cells` would do.
fn can_be_fitted(level: &Level, cells: &[Cell], room: usize) -> bool {
    keeps_its_pin(level)
        || room > 0
            && (0..cells.len()).any(|index| {
                [Tile::Hole, Tile::Fragile, Tile::Floor].into_iter().any(|tile| {
                    let mut edited = level.clone();
                    edited.board_mut().paint([cells[index]], Paint::Tile(tile));
                    edited != *level && can_be_fitted(&edited, &cells[index + 1..], room - 1)
                })
            })
}

#[test]
fn a_roll_is_fitted_with_the_fewest_edits_exactly_if_it_does_not_cut_across_itself() {
    let counts = std::cell::RefCell::new([0; 2]);
    for_seeds(120, |rng| {
        let moves = rng.random_range(4..10);
        let level = random_roll(rng, moves);
        let (terrain, pin) = (level.board.terrain().unwrap(), level.pinned_moves().unwrap());
        let cut = cut_across(terrain, pin, &Control::default()).unwrap();
        match fitted(&level, Blanks::None, 1) {
            Ok((_, edits)) => {
                assert_eq!(cut, None);
                let ground = Vec::from_iter(
                    terrain.tiles.area().cells().filter(|&cell| terrain.tile(cell).is_ground()),
                );
                assert!(!(1..=3).contains(&edits) || !can_be_fitted(&level, &ground, edits - 1));
                counts.borrow_mut()[0] += 1;
            }
            Err(misfit) => {
                assert!(cut.is_some() || level.must_be_unique(), "{misfit:?}");
                let own = footprints(terrain, pin);
                assert!(
                    misfit
                        .cut
                        .iter()
                        .all(|stride| stride.0.iter().all(|cell| own.contains_key(cell)))
                );
                counts.borrow_mut()[1] += 1;
            }
        }
    });
    assert!(counts.take().iter().all(|&count| count > 10));
}

#[test]
fn different_ways_are_offered_to_keep_a_switch_needed() {
    let mut level = pinned(
        wired(
            "X..S..--.O .......... ..........",
            "switches: [(at: (0, 3), toggle: [(0, 6), (0, 7)])]",
        ),
        Solution::parse("RRRRRR").unwrap(),
        false,
    );
    level.set_needs(vec![Cell::new(0, 3)]);
    let found = fits(&level, &Control::default(), |_| {}).unwrap();
    assert!(found.len() == 3 && found[0].edits != found[1].edits);
    for repair in found {
        let mut after = Board::clone(&repair.board);
        after.paint([Cell::new(0, 3)], Paint::Tile(Tile::Floor));
        assert_eq!(plain_answer(&after), Answer::Impossible);
    }
}

#[test]
fn a_long_way_round_an_open_floor_is_fenced_in() {
    let mut terrain = Terrain::from(Grid::filled(40, 40, Tile::Floor));
    terrain.place(Tile::Start, Block([Cell::new(10, 10); 2]));
    terrain.place(Tile::Goal, Block([Cell::new(10, 22); 2]));
    let pin = Solution::parse("DDDDDDDDRRRRRRRRUUUUUUUU").unwrap();
    let (_, edits) = fitted(&pinned(Board::Bloxorz(terrain), pin, false), Blanks::None, 1).unwrap();
    assert!(edits < 80, "{edits}");
}

#[test]
fn holes_alone_come_first_on_a_level_with_no_fragile_tiles() {
    let preferred = std::cell::Cell::new(0);
    for_seeds(150, |rng| {
        let mut level = random_roll(rng, 8);
        let cells = Vec::from_iter(
            level
                .board
                .area()
                .cells()
                .filter(|&cell| level.board.terrain().unwrap().tile(cell).is_ground()),
        );
        level.board_mut().paint(cells, Paint::Tile(Tile::Floor));
        let is_sturdy =
            |fix: &Proposal| fix.edits.iter().all(|edit| edit.1 == Paint::Tile(Tile::Hole));
        let found = fits(&level, &Control::default(), |_| {}).unwrap_or_default();
        if found.iter().any(is_sturdy) {
            assert!(is_sturdy(&found[0]));
            preferred.set(
                preferred.get()
                    + usize::from(found.iter().any(|fix| fix.edits.len() < found[0].edits.len())),
            );
        }
    });
    assert!(preferred.get() > 0);
}

#[test]
fn one_more_bridge_cell_is_offered_where_no_ground_would_do() {
    let board = wired("X..H..O ###-###", "switches: [(at: (0, 3), extend: [(1, 3)])]");
    let mut level = pinned(board, Solution::parse("RRRR").unwrap(), false);
    level.set_needs(vec![Cell::new(0, 3)]);
    assert!(fitted(&level, Blanks::None, 1).is_err());
    let found = crate::propose::fixes(&level, &Control::default(), |_| {}).unwrap();
    assert_eq!(found[0].edits, [(Cell::new(0, 4), Paint::Tile(Tile::RetractedBridge))]);
}

#[test]
fn one_mistyped_number_takes_one_edit() {
    for_seeds(30, |rng| {
        let (mut level, _) = fitted(&random_pinned_maze(rng), Blanks::All, 1).unwrap();
        level.board_mut().paint([random_cell(rng, 4, 4)], Paint::Number(rng.random_range(1..=20)));
        assert!(fitted(&level, Blanks::None, 1).unwrap().1 <= 1);
    });
}

use super::*;
use crate::grid::Cell;
use crate::insight::{Omission, count_solutions};
use crate::puzzle::bloxorz::Tile;
use crate::solve::Answer;
use crate::testing::{plain_answer, wired};

fn brief(starting_point: StartingPoint, moves: Option<u32>, tries: u64) -> Brief {
    Brief { moves, max_number: 12, ..Brief::new(starting_point, Effort::Tries(tries), 3) }
}

fn run(brief: &Brief) -> Option<Proposal> {
    generate(brief, &Control::default(), |_, _| {}).filter(|found| found.shortfall.is_none())
}

fn several(brief: &Brief, count: usize) -> Vec<Board> {
    let mut boards = Vec::new();
    generate_several(brief, count, &Control::default(), |progress| {
        if let Progress::Found(found) = progress {
            boards.push(Board::clone(&found.board));
        }
    });
    boards
}

fn dense(rows: i32, cols: i32) -> StartingPoint {
    StartingPoint::bloxorz(rows, cols, Recipe::default())
}

fn islands(soft: usize, heavy: usize) -> Recipe {
    Recipe { style: Style::Islands, soft, heavy, ..Recipe::default() }
}

fn improvement(board: &Board, locked: Option<Area>, most_changes: usize, aim: Aim) -> Proposal {
    let request =
        Improvement { level: Level::new(board.clone()), selection: locked, most_changes, aim };
    let found = run(&brief(StartingPoint::Level(request), None, 8000)).unwrap();
    let changed =
        board.area().cells().filter(|&cell| board.paint_at(cell) != found.board.paint_at(cell));
    assert!((1..=most_changes).contains(&changed.count()));
    found
}

#[test]
fn the_seed_and_the_tries_decide_the_pack_whatever_the_cores() {
    let maze = |decoys| StartingPoint::Maze { side: 5, decoys };
    let switch = StartingPoint::bloxorz(6, 9, Recipe { soft: 1, ..Recipe::default() });
    for starting_point in [dense(6, 6), maze(false), maze(true), switch] {
        let on = |threads, seed| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                several(&Brief { seed, ..brief(starting_point.clone(), None, 8000) }, 2)
            })
        };
        let pack = on(1, 7);
        assert_eq!(pack.len(), 2, "{starting_point:?}");
        assert_eq!(pack, on(3, 7));
        assert!(on(2, 8).iter().all(|board| !pack.contains(board)));
    }
}

#[test]
fn an_exact_length_with_one_solution_is_met() {
    let maze = StartingPoint::Maze { side: 5, decoys: false };
    for (starting_point, moves) in [(dense(6, 8), 1), (dense(6, 8), 23), (maze, 18)] {
        let found =
            run(&Brief { unique: true, ..brief(starting_point, Some(moves), 20_000) }).unwrap();
        assert_eq!(plain_answer(&found.board), Answer::Moves(moves));
        assert_eq!(count_solutions(&found.board, &Control::default()), Ok(1));
        assert!(
            found
                .board
                .maze()
                .is_none_or(|maze| maze.cells().all(|cell| maze.get(cell) <= Some(12)))
        );
    }
    assert_eq!(run(&brief(dense(3, 3), Some(99), 20_000)), None);
    assert_eq!(run(&brief(dense(1, 1), None, 20_000)), None);
}

#[test]
fn a_dense_board_has_no_ground_out_of_reach() {
    let found = run(&brief(dense(9, 12), Some(12), 20_000)).unwrap();
    let terrain = found.board.terrain().unwrap();
    let mainland = terrain.tiles.region(terrain.find(Tile::Goal)[0], |tile| tile != Tile::Hole);
    assert_eq!(
        mainland.len(),
        terrain.tiles.values().iter().filter(|&&tile| tile != Tile::Hole).count()
    );
}

#[test]
fn islands_have_the_switches_asked_for_and_need_each() {
    let found =
        run(&brief(StartingPoint::bloxorz(8, 12, islands(1, 1)), Some(26), 60_000)).unwrap();
    let terrain = found.board.terrain().unwrap();
    assert_eq!(plain_answer(&found.board), Answer::Moves(26));
    assert_eq!(look::Look::of(&terrain.tiles).excess(), 0);
    assert!(!terrain.has(Tile::Fragile));
    for tile in [Tile::SoftSwitch, Tile::HeavySwitch] {
        let [cell] = terrain.find(tile)[..] else { panic!("there should be one {tile:?}") };
        assert_eq!(
            plain_answer(&Omission::One(cell, tile).applied_to(terrain)),
            Answer::Impossible
        );
    }
}

#[test]
fn several_levels_differ_or_are_fewer() {
    let boards = several(&brief(dense(1, 4), Some(2), 300), 20);
    assert!((1..20).contains(&boards.len()));
    assert!(boards.iter().all(|board| boards.iter().filter(|other| *other == board).count() == 1));
}

#[test]
fn what_cannot_fit_is_not_searched_for() {
    let request = |rows, cols, moves| {
        brief(StartingPoint::bloxorz(rows, cols, islands(2, 2)), moves, u64::MAX)
    };
    for misfit in [
        request(3, 3, None),
        request(10, 15, Some(3)),
        request(10, 15, Some(90_000)),
        request(99, 9, None),
    ] {
        assert!(misfit.misfit().is_some() && run(&misfit).is_none());
    }
    assert_eq!(request(10, 15, Some(70)).misfit(), None);
}

#[test]
fn improving_leaves_the_locked_area_the_mechanisms_and_the_set_of_tiles_alone() {
    let board = wired(
        "X.S....- ........ ........ ........ .......O",
        "switches: [(at: (0, 2), toggle: [(0, 7)])]",
    );
    let locked = Area::spanning(Cell::ORIGIN, Cell::new(2, 2));
    let found = improvement(&board, Some(locked), 6, Aim::Longer);
    let [old, new] = [&board, &found.board].map(|board| board.terrain().unwrap());
    assert_eq!((old.framed(locked), &old.wiring), (new.framed(locked), &new.wiring));
    assert!(old.features().eq(new.features()) && Some(found.moves) > plain_answer(&board).moves());
    assert!(!new.tiles.values().contains(&Tile::Fragile));
}

#[test]
fn improving_can_make_a_switch_needed() {
    let wiring = "switches: [(at: (0, 1), extend: [(0, 4), (0, 5)])]";
    let (skippable, switch) = (wired("XS..--...O ....##.... ..........", wiring), Cell::new(0, 1));
    let without = |board: &Board| {
        plain_answer(&Omission::One(switch, Tile::SoftSwitch).applied_to(board.terrain().unwrap()))
    };
    assert_ne!(without(&skippable), Answer::Impossible);
    assert_eq!(
        without(&improvement(&skippable, None, 4, Aim::Need(switch)).board),
        Answer::Impossible
    );
}

#[test]
fn improving_can_give_an_exact_length() {
    let board = crate::testing::board("X...... ....... ....... ....... ......O");
    let request = Improvement {
        level: Level::new(board),
        selection: None,
        most_changes: 8,
        aim: Aim::Exactly,
    };
    let found = run(&brief(StartingPoint::Level(request), Some(11), 8000)).unwrap();
    assert_eq!(plain_answer(&found.board), Answer::Moves(11));
}

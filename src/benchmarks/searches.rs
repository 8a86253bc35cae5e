//! The solvers, the what-if map and the generator.

use std::time::Duration;

use super::boards::{self, KINDS};
use super::timing::{median, report};
use super::wired::slowest_map;
use crate::insight::{Trial, what_if_grid};
use crate::propose::Proposal;
use crate::propose::generate::{Brief, Effort, Recipe, StartingPoint, Style, generate};
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Paint};
use crate::solve::{Control, Solver, wired};
use crate::testing::{random_cell, random_terrain};
use crate::words::joined;

pub fn solver() {
    let (mut solver, control, mut rng) = (Solver::default(), Control::default(), boards::random());
    let small: Vec<_> =
        (0..1000).map(|_| Board::Bloxorz(random_terrain(&mut rng, 10, 15))).collect();
    let each = median(101, || {
        small.iter().filter_map(|board| solver.answer(board, &control).moves()).count()
    });
    report("a random 10 × 15 board", format!("{each:.2} µs"));

    for (name, maze) in [("random", boards::maze(500)), ("all ones", Maze::uniform(500, 1))] {
        let board = Board::Maze(maze);
        report(
            &format!("a 500 × 500 maze, {name}"),
            format!("{:.2} ms", median(21, || solver.answer(&board, &control))),
        );
    }
}

pub fn what_if() {
    let (control, mut rng) = (Control::default(), boards::random());
    let map =
        |board: &Board, paint| median(3, || what_if_grid(board, Trial::Paint(paint), &control));
    let small = (0..200).map(|_| slowest_map(&Board::Bloxorz(random_terrain(&mut rng, 10, 15))));
    report("10 × 15, judge rules, slowest of 200", format!("{:.3} ms", small.fold(0.0, f64::max)));
    report("10 × 15, all mechanics", format!("{:.1} ms", slowest_map(&boards::all_mechanics())));
    for side in [100, 316] {
        for (kind, maze) in [("random", boards::maze(side)), ("all ones", Maze::uniform(side, 1))] {
            let board = Board::Maze(maze);
            let slowest = [1, 2, 3, 7]
                .map(|number| map(&board, Paint::Number(number)))
                .into_iter()
                .fold(0.0, f64::max);
            report(
                &format!("a maze of {side}², {kind}, slowest of four numbers"),
                format!("{slowest:.1} ms"),
            );
        }
    }

    for kind in KINDS {
        report(
            &format!("200 × 200, {kind}"),
            format!("{:.1} ms", slowest_map(&boards::square(kind, 200))),
        );
    }
}

/// The searches that are there only for speed. The plain way solves again, for a sample that is scaled up.
pub fn against_the_plain_way() {
    const SAMPLED: usize = 50;
    let (control, mut rng) = (Control::default(), boards::random());
    let mut compare = |what: &str, board: &Board, paint: Paint, fast: f64| {
        let (area, mut solver) = (board.area(), Solver::default());
        let mut solve = || {
            solver.answer(
                &board.edited(&[(random_cell(&mut rng, area.rows, area.cols), paint)]),
                &control,
            )
        };
        let plain = median(SAMPLED, &mut solve) * area.size() as f64;
        report(&format!("{what}, {}²", area.rows), format!("{fast:.2} ms, {:.1}×", plain / fast));
    };
    for side in [20, 100, 500] {
        for (what, board, paint) in [
            ("detours", boards::square("scattered", side), Paint::Tile(Tile::Hole)),
            ("maze detours", Board::Maze(boards::maze(side)), Paint::Number(2)),
        ] {
            compare(
                what,
                &board,
                paint,
                median(3, || what_if_grid(&board, Trial::Paint(paint), &control)),
            );
        }
        let level = crate::pack::Level::new(boards::maze_with_no_exit(side));
        compare(
            "sieve",
            &level.board,
            Paint::Number(2),
            median(3, || crate::propose::repairs(&level, &control, |_| {})),
        );

        let board = crate::testing::one_switch(side, true);
        let waves = median(9, || Solver::default().solve(&board, &control));
        let terrain = board.terrain().unwrap();
        let problem = || {
            wired::Problem::new(terrain, terrain.rules.into(), terrain.start().unwrap(), &control)
                .unwrap()
        };
        let flat = median(9, || problem().solution_and_hint());
        report(
            &format!("waves and fenced, {side}²"),
            format!("{waves:.2} ms, {:.1}×", flat / waves),
        );
    }
}

/// The levels that five seconds give, for seeds 1 to 10.
fn ten_levels(starting_point: StartingPoint, moves: Option<u32>) -> Vec<Proposal> {
    let is_decoy_maze = matches!(starting_point, StartingPoint::Maze { decoys: true, .. });
    let mut brief = Brief::new(starting_point, Effort::Time(Duration::from_secs(5)), 0);
    brief.moves = moves;
    if is_decoy_maze {
        brief.unique = true;
        brief.max_number = 20;
    }
    (1..=10)
        .filter_map(|seed| {
            generate(&Brief { seed, ..brief.clone() }, &Control::default(), |_, _| {})
        })
        .collect()
}

pub fn generator() {
    for (name, starting_point) in [
        ("10 × 15 board", StartingPoint::bloxorz(10, 15, Recipe::default())),
        ("10 × 10 maze, up to 99", StartingPoint::Maze { side: 10, decoys: false }),
    ] {
        let lengths = ten_levels(starting_point, None).into_iter().map(|found| found.moves);
        report(&format!("{name}, 5 s, seeds 1 to 10"), joined(lengths, " "));
    }
}

pub fn islands() {
    let islands = |soft, heavy, splits| {
        StartingPoint::bloxorz(
            10,
            15,
            Recipe { style: Style::Islands, soft, heavy, splits, fragile: false },
        )
    };
    for (name, starting_point, moves) in [
        ("no mechanisms", islands(0, 0, 0), 30),
        ("a soft and a heavy switch", islands(1, 1, 0), 40),
        ("two of each", islands(2, 2, 0), 70),
        ("one of each and a split", islands(1, 1, 1), 45),
        ("6 × 6 maze with false trails", StartingPoint::Maze { side: 6, decoys: true }, 20),
    ] {
        let met = ten_levels(starting_point, Some(moves))
            .iter()
            .filter(|found| found.shortfall.is_none())
            .count();
        report(&format!("{name}, {moves} moves, 5 s"), format!("{met} of 10 seeds"));
    }
}

//! The solvers, the what-if map and the generator.

use std::time::Duration;

use super::boards::{self, square};
use super::timing::{Sample, median};
use crate::insight::{Fact, Report, Trial, what_if_grid};
use crate::pack::Level;
use crate::propose::generate::{Brief, Effort, Recipe, StartingPoint, Style, generate};
use crate::propose::repairs;
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::{Board, Paint};
use crate::solve::{Answer, Control, Solver, wired};
use crate::testing::{one_switch, random_cell, random_terrain};

pub fn solver() {
    let (mut solver, control, mut rng) = (Solver::default(), Control::default(), boards::random());
    let small = Vec::from_iter((0..1000).map(|_| Board::Bloxorz(random_terrain(&mut rng, 10, 15))));
    let each = median(101, || {
        small.iter().filter_map(|board| solver.answer(board, &control).moves()).count()
    });
    println!("a random 10 × 15 board: {each:.2} µs");
    for (what, board) in [
        ("a maze of 500²", square("maze", 500)),
        ("a maze of ones", square("maze of ones", 500)),
        ("2,000², with a switch that isn't needed", one_switch(2000, false)),
        ("2,000², with one that is", one_switch(2000, true)),
    ] {
        println!("{what}: {:.2} ms", median(9, || solver.solve(&board, &control)));
    }
}

fn map_time(board: &Board, trial: Trial) -> f64 {
    median(3, || what_if_grid(board, trial, &Control::default()))
}

/// Each level of the chosen pack. Only small ones get more than the verdict and a fix.
pub fn pack() {
    let [mut verdicts, mut fixes, mut designs, mut maps, mut moved] = <[Sample; 5]>::default();
    for level in boards::chosen_pack().levels {
        let control = Control::default();
        let report = |facts: &[Fact]| Report::of(&level, facts, &mut Solver::default(), &control);
        verdicts.0.push(median(3, || level.solve()));
        if let Some(terrain) = level.board.terrain().filter(|_| level.board.area().size() <= 200) {
            designs.time(|| report(&[Fact::Skips, Fact::DeadEnds]));
            for tile in [Tile::Hole, Tile::Floor, Tile::Fragile] {
                maps.0.push(map_time(&level.board, Trial::Paint(Paint::Tile(tile))));
            }
            for (cell, tile) in terrain.triggers().take(4) {
                moved.time(|| {
                    what_if_grid(&level.board, Trial::Carry(cell, tile), &control).is_ok()
                });
            }
        }
        if report(&[]).answer == Answer::Impossible {
            fixes.time(|| {
                (report(&[Fact::Cause]), repairs(&level, &control, |_| control.cancel()).is_ok())
            });
        }
    }
    println!(
        "the verdict: {verdicts} ms\nthe cause and the first fix: {fixes} ms\nskips and dead ends: {designs} ms"
    );
    println!("a what-if map: {maps} ms\nthe map for a moved switch: {moved} ms");
}

/// The searches that are there only for speed. The plain way solves again, for a sample that is scaled up.
pub fn against_the_plain_way() {
    let (mut solver, control, mut rng) = (Solver::default(), Control::default(), boards::random());
    for side in [20, 100, 500] {
        for (kind, paint) in [
            ("scattered", Paint::Tile(Tile::Hole)),
            ("maze", Paint::Number(2)),
            ("maze with no exit", Paint::Number(2)),
        ] {
            let level = Level::new(square(kind, side));
            let fast = match level.solve().solution() {
                Some(_) => map_time(&level.board, Trial::Paint(paint)),
                None => median(3, || repairs(&level, &control, |_| {})),
            };
            let each = median(50, || {
                solver.answer(
                    &level.board.edited(&[(random_cell(&mut rng, side, side), paint)]),
                    &control,
                )
            });
            println!(
                "every cell, {kind}, {side}²: {fast:.2} ms, {:.1}×",
                each * f64::from(side * side) / fast
            );
        }
        let level = Level::new(one_switch(side, true));
        let (terrain, waves) = (level.board.terrain().unwrap(), median(9, || level.solve()));
        let problem = || {
            wired::Problem::new(terrain, terrain.rules.into(), terrain.start().unwrap(), &control)
                .unwrap()
        };
        println!(
            "waves, {side}²: {waves:.2} ms, {:.1}×",
            median(9, || problem().solution_and_hint()) / waves
        );
    }
}

/// The moves of the levels that five seconds give, with those of seeds 1 to 10 that meet the request.
pub fn generator() {
    let islands = |soft, heavy, splits| {
        StartingPoint::bloxorz(
            10,
            15,
            Recipe { style: Style::Islands, soft, heavy, splits, fragile: false },
        )
    };
    for (name, starting_point, moves) in [
        ("dense", StartingPoint::bloxorz(10, 15, Recipe::default()), None),
        ("a maze", StartingPoint::Maze { side: 10, decoys: false }, None),
        ("islands", islands(0, 0, 0), Some(30)),
        ("a switch of each kind", islands(1, 1, 0), Some(40)),
        ("two of each", islands(2, 2, 0), Some(70)),
        ("one of each and a split", islands(1, 1, 1), Some(45)),
        ("false trails", StartingPoint::Maze { side: 6, decoys: true }, Some(20)),
    ] {
        let mut brief =
            Brief { moves, ..Brief::new(starting_point, Effort::Time(Duration::from_secs(5)), 0) };
        if name == "false trails" {
            (brief.unique, brief.max_number) = (true, 20);
        }
        let found = (1..=10).filter_map(|seed| {
            generate(&Brief { seed, ..brief.clone() }, &Control::default(), |_, _| {})
        });
        let met = found.filter(|found| found.shortfall.is_none());
        println!("{name}: {:?}", Vec::from_iter(met.map(|found| found.moves)));
    }
}

//! Levels with mechanisms: the verdict, the what-if map and repairs.

use super::timing::{median, once, report};
use crate::insight::{DeadEnds, Omission, Trial, answers_without, cause, what_if_grid};
use crate::pack::{Level, Pack};
use crate::propose::repairs;
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::{Board, Paint};
use crate::solve::{Answer, Control, Solver};

pub fn verdicts() {
    for side in [500, 2000] {
        for (what, is_needed) in [("that isn't needed", false), ("that is needed", true)] {
            let board = crate::testing::one_switch(side, is_needed);
            let time = median(5, || Solver::default().solve(&board, &Control::default()));
            report(&format!("{side}², open, one switch {what}"), format!("{time:.1} ms"));
        }
    }
}

/// The time of a whole map, for the slowest of a hole, floor and a fragile tile.
pub fn slowest_map(board: &Board) -> f64 {
    let map = |tile| {
        median(5, || what_if_grid(board, Trial::Paint(Paint::Tile(tile)), &Control::default()))
    };
    [Tile::Hole, Tile::Floor, Tile::Fragile].map(map).into_iter().fold(0.0, f64::max)
}

fn until_first_repair(board: &Board) -> f64 {
    let control = Control::default();
    once(|| {
        (
            cause(board, &control),
            repairs(&Level::new(board.clone()), &control, |_| control.cancel()),
        )
    })
}

/// All that `analyze --design` adds.
fn design(board: &Board) -> impl Sized {
    let control = Control::default();
    let skips = board.terrain().map(|terrain| {
        answers_without(
            terrain,
            [Omission::singles(terrain), Omission::kinds(terrain)].concat(),
            &control,
        )
        .count()
    });
    (skips, DeadEnds::of(board, &control))
}

/// The pack that `BLOXSMITH_BENCH_PACK` names, or else the example with mechanisms.
pub fn chosen_pack() -> (String, Pack) {
    let path = std::env::var("BLOXSMITH_BENCH_PACK").unwrap_or("levels/mechanisms.ron".into());
    let pack = Pack::parse(std::fs::read(&path).unwrap()).unwrap();
    (path, pack)
}

/// The slowest level of the chosen pack.
pub fn pack() {
    let (_, pack) = chosen_pack();
    let slowest = |what: &str, measure: &dyn Fn(&Board, Answer) -> Option<f64>| {
        let mut times = Vec::new();
        for level in pack.numbered() {
            let answer = Solver::default().answer(&level.level.board, &Control::default());
            times.extend(measure(&level.level.board, answer).map(|time| (time, level.index + 1)));
        }
        if let Some((time, number)) = times.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
            report(what, format!("{time:.2} ms, level {number}"));
        }
    };
    let is_small = |board: &Board| board.area().size() <= 200;
    slowest("the verdict", &|board, _| {
        Some(median(3, || Solver::default().solve(board, &Control::default())))
    });
    slowest("the cause and the first repair", &|board, answer| {
        (answer == Answer::Impossible).then(|| until_first_repair(board))
    });
    slowest("skips and dead ends, up to 200 cells", &|board, _| {
        is_small(board).then(|| median(5, || design(board)))
    });
    slowest("a what-if map, up to 200 cells", &|board, _| {
        is_small(board).then(|| slowest_map(board))
    });
}

//! The solvers, the what-if map and the generator.

use std::collections::VecDeque;
use std::time::Duration;

use super::boards::{self, KINDS};
use super::timing::{median, once, report};
use super::wired::slowest_map;
use crate::generate::{Brief, Effort, Found, Recipe, StartingPoint, Style, generate};
use crate::insight::{Trial, what_if_grid};
use crate::puzzle::bloxorz::{Block, Tile};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Paint};
use crate::solve::{Control, PoseGraph, PoseState, Solver};
use crate::testing::{random_cell, random_terrain};
use crate::words::joined;

/// A textbook queue search on flat arrays.
fn plain_maze(maze: &Maze, seen: &mut Vec<bool>) -> Option<u32> {
    let (side, numbers) = (maze.side(), maze.numbers.values());
    seen.clear();
    seen.resize(4 * numbers.len(), false);
    let mut queue = VecDeque::from([(0, 0, 3, maze.start, 1)]);
    while let Some((row, col, came, before, moves)) = queue.pop_front() {
        let here = numbers[(row * side + col) as usize];
        if (row, col) == (side - 1, side - 1) && (before + here).is_multiple_of(maze.target) {
            return Some(moves + 1);
        }
        for (way, (row, col)) in
            [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)].into_iter().enumerate()
        {
            let cell = (row * side + col) as usize;
            let is_open = way != came ^ 1
                && (0..side).contains(&row)
                && (0..side).contains(&col)
                && !seen[4 * cell + way];
            if is_open && (before + here).is_multiple_of(numbers[cell]) {
                seen[4 * cell + way] = true;
                queue.push_back((row, col, way, here, moves + 1));
            }
        }
    }
    None
}

fn plain_bloxorz(
    graph: &PoseGraph,
    start: PoseState,
    goal: PoseState,
    seen: &mut Vec<bool>,
) -> Option<u32> {
    seen.clear();
    seen.resize(graph.size(), false);
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((state, moves)) = queue.pop_front() {
        if state == goal {
            return Some(moves);
        }
        for next in graph.neighbours(state) {
            if graph.is_legal(next) && !seen[next.index()] {
                seen[next.index()] = true;
                queue.push_back((next, moves + 1));
            }
        }
    }
    None
}

pub fn solver() {
    let (mut solver, control, mut rng, mut seen) =
        (Solver::default(), Control::default(), boards::random(), Vec::new());
    let small: Vec<_> =
        (0..1000).map(|_| Board::Bloxorz(random_terrain(&mut rng, 10, 15))).collect();
    let each = median(101, || {
        small.iter().filter_map(|board| solver.answer(board, &control).moves()).count()
    });
    report("a random 10 × 15 board", format!("{each:.2} µs"));

    for (name, maze) in [("random", boards::maze(500)), ("all ones", Maze::uniform(500, 1))] {
        let board = Board::Maze(maze.clone());
        assert_eq!(solver.answer(&board, &control).moves(), plain_maze(&maze, &mut seen));
        let (fast, plain) = (
            median(21, || solver.answer(&board, &control)),
            median(21, || plain_maze(&maze, &mut seen)),
        );
        report(
            &format!("a 500 × 500 maze, {name}"),
            format!("{fast:.2} ms, {:.1}× a plain search ({plain:.2} ms)", plain / fast),
        );
    }
}

pub fn what_if() {
    const GROUND: [Tile; 3] = [Tile::Hole, Tile::Floor, Tile::Fragile];
    const SAMPLED: usize = 400;
    let (control, mut rng, mut seen) = (Control::default(), boards::random(), Vec::new());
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
        let board = boards::square(kind, 200);
        let terrain = board.terrain().unwrap();
        let (mut graph, ends) = (PoseGraph::new(&terrain.tiles), terrain.survey().unwrap());
        let [start, goal] = [ends.start, Block([ends.goal; 2])].map(|block| graph.state(block));
        let figures = GROUND.map(|tile| {
            let sampled = once(|| {
                for cell in (0..SAMPLED).map(|_| random_cell(&mut rng, 200, 200)) {
                    graph.set(cell, tile);
                    std::hint::black_box(plain_bloxorz(&graph, start, goal, &mut seen));
                    graph.set(cell, terrain.tile(cell));
                }
            });
            let fast = map(&board, Paint::Tile(tile));
            format!(
                "{} {fast:.1} ms, {:.0}×",
                tile.name(),
                sampled * (200 * 200 / SAMPLED) as f64 / fast
            )
        });
        report(&format!("200 × 200, {kind}"), figures.join("; "));
    }
}

/// The levels that five seconds give, for seeds 1 to 10.
fn ten_levels(starting_point: StartingPoint, moves: Option<u32>) -> Vec<Found> {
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

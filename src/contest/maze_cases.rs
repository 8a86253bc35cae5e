//! The mazes of a test set.

use rand::RngExt;

use super::{Group, RANDOM_CASES, Random, fair_mix, hunt, written};
use crate::format::judge::{MAX_MAZE_CASES, MAX_MAZE_SIDE, MAX_MAZE_TOTAL};
use crate::grid::Grid;
use crate::propose::generate;
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Puzzle};

pub const SAMPLE: &str = "3 2 13/6 4 3/8 7 5/2 11 2";

const SECOND_SAMPLE: [&str; 2] = ["2 2 5/4 3/5 7", "2 1 1/2 5/7 1"];
const EDGE_CASES: [&str; 9] = [
    "1 1 1/1",
    "1 2 5/3",
    "1 2 4/3",
    "1 1 500000/499999",
    "1 499999 2/499998",
    "2 1 1/1 1/1 1",
    "2 1 1/1 7/7 1",
    // These two go round and round, and never get out.
    "2 1 3/1 1/1 1",
    "3 2 5/2 2 2/2 2 2/2 2 2",
];

pub fn small_groups(rng: &mut Random) -> Vec<Group<&'static str>> {
    let mut groups = vec![
        ("The sample", written(&[SAMPLE])),
        ("The second sample", written(&SECOND_SAMPLE)),
        ("Edge cases", written(&EDGE_CASES)),
    ];
    let hunted = hunt(Puzzle::Maze, || random_maze(rng, 1..=5));
    groups.extend(
        hunted
            .chunks(MAX_MAZE_CASES)
            .map(|boards| ("Cases that each catch a usual mistake", boards.into())),
    );
    for side in [2, 3, 3, 4, 4, 5, 6, 7, 8, 9, MAX_MAZE_SIDE, MAX_MAZE_SIDE] {
        let boards = fair_mix(MAX_MAZE_CASES, rng, |rng| random_maze(rng, side..=side));
        groups.push((RANDOM_CASES, boards));
    }
    groups
}

pub fn large_groups(rng: &mut Random) -> Vec<Group<&'static str>> {
    let mut long = |side, tries| generate::sample(Puzzle::Maze, side, rng.random(), tries);
    let uniform =
        |number, target| Board::Maze(Maze { target, ..Maze::uniform(MAX_MAZE_SIDE, number) });
    let largest = MAX_MAZE_TOTAL as u32 / (MAX_MAZE_SIDE * MAX_MAZE_SIDE + 2) as u32;
    vec![
        (
            "Small mazes with long answers",
            (3..MAX_MAZE_SIDE).map(|side| long(side, 20_000)).collect(),
        ),
        ("The longest answers", [(); 2].map(|()| long(MAX_MAZE_SIDE, 300_000)).into()),
        ("The most states, and no solution", vec![uniform(1, 3), uniform(largest, largest - 1)]),
        (
            "The widest frontier, and the largest numbers",
            vec![uniform(1, 2), uniform(largest, largest)],
        ),
    ]
}

/// Large mazes get more ones, without which hardly any could be solved.
fn random_maze(rng: &mut Random, sides: std::ops::RangeInclusive<i32>) -> Board {
    let side = rng.random_range(sides);
    let (largest, ones) = (rng.random_range(3..=9), rng.random_range(0.0..0.06) * f64::from(side));
    let scale = if rng.random_bool(0.25) { rng.random_range(2..=1000) } else { 1 };
    let mut number =
        || scale * if rng.random_bool(ones) { 1 } else { rng.random_range(1..=largest) };
    let [start, target] = [number(), number()];
    Board::Maze(Maze::new(start, Grid::from_fn(side, side, |_| number()), target))
}

//! The boards of a Bloxorz test set. Export gives each its border.

use rand::RngExt;

use super::{Group, Random, fair_mix, hunt, written};
use crate::format::judge::MAX_BOARD_SIDE;
use crate::generate;
use crate::grid::{Area, Cell, Grid, Turn};
use crate::puzzle::bloxorz::{Block, Pose, Terrain, Tile};
use crate::puzzle::{Board, Puzzle};
use crate::solve::{Distances, PoseGraph};

const SAMPLE: &str = "#######/#..X###/#..##O#/#....E#/#....E#/#.....#/#######";

const EDGE_CASES: [&str; 16] = [
    "XO",
    "X/O",
    "XXO",
    "OXX",
    "X/X/O",
    "O/X/X",
    "X..O",
    "XEEO",
    "O/E/E/X",
    "X.O",
    "X.O.",
    "X..E..O",
    "XX/.O",
    "X./XO",
    "X##O",
    "XX../..../O...",
];

/// The side of the largest board, inside its border.
const LARGEST: i32 = MAX_BOARD_SIDE - 2;

pub fn groups(rng: &mut Random) -> Vec<Group> {
    let mut groups: Vec<(&str, Vec<Board>)> = vec![
        ("The sample", written(&[SAMPLE])),
        ("Edge cases", written(&EDGE_CASES)),
        ("Cases that each catch a usual mistake", hunt(Puzzle::Bloxorz, || random_board(rng, 7))),
    ];
    for (count, side) in [(200, 6), (200, 10), (100, 20), (30, 60)] {
        groups.push(("Random cases, half of them solvable", fair_mix(count, rng, |rng| random_board(rng, side))));
    }
    let winding = [8, 10, 12, 14].map(|side| generate::sample(Puzzle::Bloxorz, side, rng.random(), 20_000));
    let (snake, last) = (serpentine(), Cell::new(LARGEST - 1, LARGEST - 1));
    let mut walled = Grid::filled(LARGEST, LARGEST, Tile::Floor);
    for cell in Area::from(last).expanded(1).cells() {
        walled.set(cell, Tile::Hole);
    }
    let open = Grid::filled(LARGEST, LARGEST, Tile::Floor);
    let middle = Cell::new(LARGEST / 2, LARGEST / 2);
    let strip = |rows, cols| to_farthest(Grid::filled(rows, cols, Tile::Floor), Cell::ORIGIN);
    let mut scattered = |holes| to_farthest(scatter(rng, LARGEST, LARGEST, holes, 0.1), middle);
    let scattered = vec![scattered(0.1), scattered(0.2)];
    groups.extend([
        ("Small boards with long answers", winding.into()),
        ("The most cases in a file", fair_mix(5000, rng, |rng| random_board(rng, 5))),
        (
            "The longest and the tallest thin boards",
            vec![strip(1, LARGEST), strip(LARGEST, 1), strip(3, LARGEST), strip(LARGEST, 2)],
        ),
        ("The longest answer", vec![to_farthest(snake.clone(), Cell::ORIGIN)]),
        ("The longest answer, on end", vec![to_farthest(snake.turned(Turn::RotateRight), Cell::new(0, LARGEST - 1))]),
        ("The most states, and no solution", vec![with_ends(walled, Block([Cell::ORIGIN; 2]), last)]),
        ("The most states, corner to corner", vec![to_farthest(open.clone(), Cell::ORIGIN)]),
        ("The widest frontier", vec![to_farthest(open, middle)]),
        ("Scattered holes at the largest size", scattered),
    ]);
    groups.into_iter().map(|(purpose, boards)| (purpose.into(), boards)).collect()
}

fn with_ends(tiles: Grid<Tile>, start: Block, goal: Cell) -> Board {
    let mut terrain = Terrain::from(tiles);
    terrain.paint(start.0, Tile::Start);
    terrain.paint([goal], Tile::Goal);
    Board::Bloxorz(terrain)
}

/// Puts the goal where the block takes longest to stand.
fn to_farthest(mut tiles: Grid<Tile>, start: Cell) -> Board {
    // A little room, so that a random board doesn't shut the block in at once.
    Area::from(start)
        .expanded(if start.row == 0 { 0 } else { 3 })
        .cells()
        .for_each(|cell| tiles.set(cell, Tile::Floor));
    let (graph, start, mut distances) = (PoseGraph::new(&tiles), Block([start; 2]), Distances::default());
    distances.measure(&graph, graph.state(start), None);
    let farthest = distances.reached().iter().rfind(|&&state| PoseGraph::is_standing(state));
    with_ends(tiles, start, farthest.map_or(Cell::ORIGIN, |&state| graph.block(state).anchor()))
}

fn scatter(rng: &mut Random, rows: i32, cols: i32, holes: f64, fragile: f64) -> Grid<Tile> {
    Grid::from_fn(rows, cols, |_| match (rng.random_bool(holes), rng.random_bool(fragile)) {
        (true, _) => Tile::Hole,
        (_, true) => Tile::Fragile,
        _ => Tile::Floor,
    })
}

fn random_board(rng: &mut Random, most_side: i32) -> Board {
    let (rows, cols) = (rng.random_range(2..=most_side), rng.random_range(2..=most_side));
    let (holes, fragile) = (rng.random_range(0.0..0.3), rng.random_range(0.0..0.35));
    let tiles = scatter(rng, rows, cols, holes, fragile);
    loop {
        let [anchor, goal] = [(); 2].map(|()| Cell::new(rng.random_range(0..rows), rng.random_range(0..cols)));
        let start = Block::new(anchor, Pose::ALL[rng.random_range(0..3u32) as usize]);
        if tiles.area().contains(start.0[1]) && !start.0.contains(&goal) {
            return with_ends(tiles, start, goal);
        }
    }
}

/// Fragile lanes two tiles wide, along which the block can only roll on its side, one cell a move.
fn serpentine() -> Grid<Tile> {
    Grid::from_fn(LARGEST, LARGEST, |Cell { row, col }| {
        let turn = if row / 3 % 2 == 0 { 0 } else { LARGEST - 1 };
        match (row % 3 == 0, col == turn) {
            // The block stands here between two lanes.
            (true, true) => Tile::Floor,
            (true, false) => Tile::Hole,
            _ => Tile::Fragile,
        }
    })
}

//! The boards of a Bloxorz test set. Export gives each its border.

use rand::RngExt;

use super::reference::LARGE_RING;
use super::{Group, MAX_BOARD_CASES, RANDOM_CASES, Random, fair_mix, hunt, written};
use crate::format::judge::MAX_BOARD_SIDE;
use crate::grid::{Area, Cell, Grid, Turn};
use crate::propose::generate;
use crate::puzzle::bloxorz::{Block, Pose, Terrain, Tile};
use crate::puzzle::{Board, Puzzle};
use crate::solve::{Distances, PoseGraph};

pub const SAMPLE: &str = "#######/#..X###/#..##O#/#....E#/#....E#/#.....#/#######";

const SECOND_SAMPLE: [&str; 2] = ["XX../EE../#O..", "X..E..O"];
const EDGE_CASES: [&str; 17] = [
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
    ".EO./.E.X/.#..",
];

/// The side of the largest board, inside its border.
const LARGEST: i32 = MAX_BOARD_SIDE - 2;

pub fn small_groups(rng: &mut Random) -> Vec<Group<&'static str>> {
    let mut groups = vec![
        ("The sample", written(&[SAMPLE])),
        ("The second sample", written(&SECOND_SAMPLE)),
        ("Edge cases", written(&EDGE_CASES)),
        ("Cases that each catch a usual mistake", hunt(Puzzle::Bloxorz, || random_board(rng, 7))),
    ];
    for side in [4, 5, 5, 6, 10] {
        let boards = fair_mix(MAX_BOARD_CASES, rng, |rng| random_board(rng, side));
        groups.push((RANDOM_CASES, boards));
    }
    groups
}

pub fn large_groups(rng: &mut Random) -> Vec<Group<&'static str>> {
    let mut groups = Vec::new();
    for (count, side) in [(100, 20), (30, 60)] {
        groups.push((
            "Random cases, half of them solvable",
            fair_mix(count, rng, |rng| random_board(rng, side)),
        ));
    }
    let winding =
        [8, 10, 12, 14].map(|side| generate::sample(Puzzle::Bloxorz, side, rng.random(), 20_000));
    let (snake, last) = (serpentine(), Cell::new(LARGEST - 1, LARGEST - 1));
    let mut walled = Grid::filled(LARGEST, LARGEST, Tile::Floor);
    for cell in Area::from(last).expanded(1).cells() {
        walled.set(cell, Tile::Hole);
    }
    let open = Grid::filled(LARGEST, LARGEST, Tile::Floor);
    let middle = Cell::new(LARGEST / 2, LARGEST / 2);
    let strip = |rows, cols| to_farthest(Grid::filled(rows, cols, Tile::Floor), Cell::ORIGIN);
    let mut scattered = |holes| {
        let mut tiles = scatter(rng, LARGEST, LARGEST, holes, 0.1);
        // A little room, so that the block isn't shut in at once.
        tiles.fill(Area::from(middle).expanded(3), Tile::Floor);
        to_farthest(tiles, middle)
    };
    let scattered = vec![scattered(0.1), scattered(0.2)];
    groups.extend([
        ("Small boards with long answers", winding.into()),
        (
            "The longest and the tallest thin boards",
            vec![strip(1, LARGEST), strip(LARGEST, 1), strip(3, LARGEST), strip(LARGEST, 2)],
        ),
        ("The longest answer", vec![to_farthest(snake.clone(), Cell::ORIGIN)]),
        (
            "The longest answer, on end",
            vec![to_farthest(snake.turned(Turn::RotateRight), Cell::new(0, LARGEST - 1))],
        ),
        (
            "The most states, and no solution",
            vec![with_ends(walled, Block([Cell::ORIGIN; 2]), last)],
        ),
        ("The most states, corner to corner", vec![to_farthest(open.clone(), Cell::ORIGIN)]),
        ("Open ground, from the middle", vec![to_farthest(open, middle)]),
        ("Scattered holes at the largest size", scattered),
        (
            "The widest frontier: corridors that branch into open ground",
            [false, true].map(h_tree).into(),
        ),
    ]);
    for _ in 0..4 {
        let boards = [0, 1, 2].map(|offset| lanes_with_layer_at(LARGE_RING + offset - 1, rng));
        groups.push((
            "Many states in narrow layers, some of which end where a ring queue wraps",
            boards.into(),
        ));
    }
    groups
}

pub fn with_ends(tiles: Grid<Tile>, start: Block, goal: Cell) -> Board {
    let mut terrain = Terrain::from(tiles);
    terrain.paint(start.0, Tile::Start);
    terrain.paint([goal], Tile::Goal);
    Board::Bloxorz(terrain)
}

/// Puts the goal where the block takes longest to stand.
pub fn to_farthest(tiles: Grid<Tile>, start: Cell) -> Board {
    let (graph, distances) = distances_from(&tiles, start);
    let farthest = distances.reached().iter().rfind(|&&state| state.is_standing());
    with_ends(
        tiles,
        Block([start; 2]),
        farthest.map_or(Cell::ORIGIN, |&state| graph.block(state).anchor()),
    )
}

fn distances_from(tiles: &Grid<Tile>, start: Cell) -> (PoseGraph, Distances) {
    let (graph, mut distances) = (PoseGraph::new(tiles), Distances::default());
    distances.measure(&graph, graph.state(Block([start; 2])), None);
    (graph, distances)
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
        let [anchor, goal] =
            [(); 2].map(|()| Cell::new(rng.random_range(0..rows), rng.random_range(0..cols)));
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

/// Walled corridors that fork again and again, and all open at the same moment.
fn h_tree(begins_upright: bool) -> Board {
    // Each is a multiple of three, so the block stands at every fork.
    const ARMS: [i32; 8] = [120, 120, 60, 60, 30, 30, 15, 15];
    let middle = Cell::new(LARGEST / 2, LARGEST / 2);
    let (mut tips, mut corridors) = (vec![middle], Vec::new());
    for (depth, arm) in ARMS.into_iter().enumerate() {
        let reach =
            if (depth % 2 == 0) == begins_upright { Cell::new(arm, 0) } else { Cell::new(0, arm) };
        corridors.extend(tips.iter().map(|&fork| Area::spanning(fork - reach, fork + reach)));
        tips = tips.iter().flat_map(|&fork| [fork - reach, fork + reach]).collect();
    }
    let mut tiles = Grid::filled(LARGEST, LARGEST, Tile::Floor);
    for corridor in &corridors {
        tiles.fill(corridor.expanded(1), Tile::Hole);
    }
    for open in corridors.into_iter().chain(tips.into_iter().map(|tip| Area::from(tip).expanded(1)))
    {
        tiles.fill(open, Tile::Floor);
    }
    to_farthest(tiles, middle)
}

/// One winding lane, three tiles wide, in which a layer of the search begins after exactly so many `states`.
fn lanes_with_layer_at(states: usize, rng: &mut Random) -> Board {
    /// These rows hold more than a ring of states, so only they are drawn again until they fit.
    const TOP_ROWS: i32 = 120;
    let mut lanes = |rows| {
        Grid::from_fn(rows, LARGEST, |Cell { row, col }| {
            let from_turn = if row / 4 % 2 == 0 { LARGEST - 1 - col } else { col };
            if row % 4 == 3 && from_turn >= 3 {
                Tile::Hole
            } else if row + col > 0 && rng.random_bool(0.05) {
                Tile::Fragile
            } else {
                Tile::Floor
            }
        })
    };
    let mut tiles = lanes(LARGEST);
    loop {
        let top = lanes(TOP_ROWS);
        let (_, distances) = distances_from(&top, Cell::ORIGIN);
        if let Some(&[last, next]) = distances.reached().get(states - 1..=states)
            && distances.to(last) < distances.to(next)
        {
            tiles.stamp(&top, Cell::ORIGIN);
            return to_farthest(tiles, Cell::ORIGIN);
        }
    }
}

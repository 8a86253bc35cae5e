//! The boards that are measured, the same on every run.

use rand::{RngExt, SeedableRng};

use crate::grid::{Area, Cell, Grid};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Block, Terrain, Tile, WireAction};
use crate::puzzle::maze::Maze;
use crate::solve::{Distances, PoseGraph};
use crate::testing::{Random, wired};

pub const KINDS: [&str; 3] = ["open", "scattered", "winding"];

pub fn random() -> Random {
    Random::seed_from_u64(1)
}

/// From the top left to wherever is farthest.
pub fn square(kind: &str, side: i32) -> Board {
    let mut rng = random();
    let mut tiles = Grid::from_fn(side, side, |Cell { row, col }| match kind {
        "scattered" if row + col > 8 && rng.random_bool(0.15) => Tile::Hole,
        "scattered" if row + col > 8 && rng.random_bool(0.1) => Tile::Fragile,
        // Lanes three tiles wide, joined at alternate ends.
        "winding" if row % 4 == 3 && (if row % 8 == 3 { col < side - 3 } else { col >= 3 }) => {
            Tile::Hole
        }
        _ => Tile::Floor,
    });
    let (graph, mut distances) = (PoseGraph::new(&tiles), Distances::default());
    distances.measure(&graph, graph.state(Block([Cell::ORIGIN; 2])), None);
    let farthest = *distances.reached().iter().rfind(|&&state| state.is_standing()).unwrap();
    (tiles[Cell::ORIGIN], tiles[graph.block(farthest).anchor()]) = (Tile::Start, Tile::Goal);
    Board::Bloxorz(tiles.into())
}

/// Half ones, so that most of it can be reached.
pub fn maze(side: i32) -> Maze {
    let mut rng = random();
    let numbers = Grid::from_fn(side, side, |at| {
        if at.row + at.col < 4 || rng.random() { 1 } else { rng.random_range(2..=4) }
    });
    Maze::new(1, numbers, 1)
}

/// 10 × 15, with every kind of tile.
pub fn all_mechanics() -> Board {
    wired(
        "X....EE...S.... .....EE...#.... ..H..###..#..Y. .....###..=.... ##--####..=.... \
         ....E...##.#... .S..E...##.#EE. ....E......#--# ........H..#... ...#.......#..O",
        "switches: [(at: (2, 2), toggle: [(4, 2), (4, 3)]), (at: (0, 10), toggle: [(3, 10), (4, 10)]), \
         (at: (6, 1), extend: [(7, 12)]), (at: (8, 8), extend: [(7, 13)])], splits: [(at: (2, 13), to: ((0, 8), (6, 6)))]",
    )
}

/// An open board whose goal is behind a wall that is two holes thick.
pub fn walled_off(side: i32) -> Board {
    let is_wall = |at: Cell| matches!(side - at.row.min(at.col), 7 | 8);
    let mut tiles =
        Grid::from_fn(side, side, |at| if is_wall(at) { Tile::Hole } else { Tile::Floor });
    tiles[Cell::ORIGIN] = Tile::Start;
    tiles[Cell::new(side - 2, side - 2)] = Tile::Goal;
    Board::Bloxorz(tiles.into())
}

/// Open ground, cut in two by a wall whose gate has a switch with no wires.
pub fn unwired_gate(side: i32) -> Board {
    let wall = side / 2..side / 2 + 2;
    let mut tiles = Grid::from_fn(side, side, |at| match at.col {
        _ if !wall.contains(&at.row) => Tile::Floor,
        10..13 => Tile::RetractedBridge,
        _ => Tile::Hole,
    });
    tiles[Cell::ORIGIN] = Tile::Start;
    tiles[Cell::new(5, 5)] = Tile::SoftSwitch;
    tiles[Cell::new(side - 2, side - 2)] = Tile::Goal;
    Board::Bloxorz(tiles.into())
}

pub fn maze_with_no_exit(side: i32) -> Board {
    Board::Maze(Maze { target: 97, ..maze(side) })
}

/// A yard of 30 toggles that are all needed, which is more than any budget holds.
pub fn beyond_any_budget() -> Board {
    let mut terrain =
        Terrain::from(Grid::from_fn(
            6,
            46,
            |at| if at.col < 15 { Tile::Floor } else { Tile::Hole },
        ));
    let bridges = (15..45).map(|col| Cell::new(0, col));
    for (switch, bridge) in Area::sized(6, 15).cells().skip(1).step_by(2).zip(bridges) {
        terrain.tiles[switch] = Tile::SoftSwitch;
        terrain.tiles[bridge] = Tile::RetractedBridge;
        terrain.wiring.connect(switch, bridge, Some(WireAction::Toggle));
    }
    terrain.tiles[Cell::ORIGIN] = Tile::Start;
    terrain.paint([Cell::new(0, 45)], Tile::Goal);
    Board::Bloxorz(terrain)
}

//! The boards that are measured, the same on every run.

use rand::{RngExt, SeedableRng};

use crate::grid::{Cell, Grid};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Action, Block, Terrain, Tile};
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
        "winding" if row % 4 == 3 && (if row % 8 == 3 { col < side - 3 } else { col >= 3 }) => Tile::Hole,
        _ => Tile::Floor,
    });
    let (graph, mut distances) = (PoseGraph::new(&tiles), Distances::default());
    distances.measure(&graph, graph.state(Block([Cell::ORIGIN; 2])), None);
    let farthest = *distances.reached().iter().rfind(|&&state| PoseGraph::is_standing(state)).unwrap();
    (tiles[Cell::ORIGIN], tiles[graph.block(farthest).anchor()]) = (Tile::Start, Tile::Goal);
    Board::Bloxorz(tiles.into())
}

/// Half ones, so that most of it can be reached.
pub fn maze(side: i32) -> Maze {
    let mut rng = random();
    let numbers =
        Grid::from_fn(side, side, |at| if at.row + at.col < 4 || rng.random() { 1 } else { rng.random_range(2..=4) });
    Maze { numbers, start: 1, target: 1 }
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

/// An open room of switches, each with a bridge of its own, and a goal that is cut off.
pub fn toggles(count: i32) -> Board {
    let mut terrain =
        Terrain::from(Grid::from_fn(20, 44, |at| if at.row < 15 && at.col < 24 { Tile::Floor } else { Tile::Hole }));
    for index in 0..count {
        let (switch, bridge) = (Cell::new(index / 8 * 3 + 1, index % 8 * 3 + 1), Cell::new(17, index));
        (terrain.tiles[switch], terrain.tiles[bridge]) = (Tile::SoftSwitch, Tile::RetractedBridge);
        terrain.wiring.connect(switch, bridge, Some(Action::Toggle));
    }
    (terrain.tiles[Cell::ORIGIN], terrain.tiles[Cell::new(19, 43)]) = (Tile::Start, Tile::Goal);
    Board::Bloxorz(terrain)
}

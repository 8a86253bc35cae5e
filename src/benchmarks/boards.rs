//! The boards that are measured, the same on every run.

use rand::{RngExt, SeedableRng};

use crate::contest::bloxorz_cases::{to_farthest, with_ends};
use crate::grid::{Area, Cell, Grid};
use crate::pack::{Level, Pack};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Block, Terrain, Tile, WireAction};
use crate::puzzle::maze::Maze;
use crate::testing::Random;

pub const KINDS: [&str; 3] = ["open", "scattered", "winding"];

pub fn random() -> Random {
    Random::seed_from_u64(1)
}

/// The [`KINDS`] go from the top left to wherever is farthest. Those after the mazes are unsolvable.
pub fn square(kind: &str, side: i32) -> Board {
    let (mut rng, gate) = (random(), side / 2..side / 2 + 2);
    if kind.contains("maze") {
        // Half ones, so that most of it can be reached.
        let numbers = Grid::from_fn(side, side, |at| {
            if kind == "maze of ones" || at.row + at.col < 4 || rng.random() {
                1
            } else {
                rng.random_range(2..=4)
            }
        });
        return Board::Maze(Maze::new(
            1,
            numbers,
            if kind == "maze with no exit" { 97 } else { 1 },
        ));
    }
    let tiles = Grid::from_fn(side, side, |Cell { row, col }| match kind {
        "scattered" if row + col > 8 && rng.random_bool(0.15) => Tile::Hole,
        "scattered" if row + col > 8 && rng.random_bool(0.1) => Tile::Fragile,
        // Lanes three tiles wide, joined at alternate ends.
        "winding" if row % 4 == 3 && (if row % 8 == 3 { col < side - 3 } else { col >= 3 }) => {
            Tile::Hole
        }
        "walled off" if matches!(side - row.min(col), 7 | 8) => Tile::Hole,
        "unwired gate" if (row, col) == (5, 5) => Tile::SoftSwitch,
        "unwired gate" if gate.contains(&row) && (10..13).contains(&col) => Tile::RetractedBridge,
        "unwired gate" if gate.contains(&row) => Tile::Hole,
        _ => Tile::Floor,
    });
    if KINDS.contains(&kind) {
        return to_farthest(tiles, Cell::ORIGIN);
    }
    with_ends(tiles, Block([Cell::ORIGIN; 2]), Cell::new(side - 2, side - 2))
}

/// The pack that `BLOXSMITH_BENCH_PACK` names, or else the example with mechanisms.
pub fn chosen_pack() -> Pack {
    let path = std::env::var("BLOXSMITH_BENCH_PACK").unwrap_or("levels/mechanisms.ron".into());
    Pack::parse(std::fs::read(path).unwrap()).unwrap()
}

pub fn as_ron(boards: Vec<Board>) -> String {
    Pack::of(boards.into_iter().map(Level::new)).to_ron()
}

/// A yard of 30 toggles that are all needed, which is more than any budget holds.
pub fn beyond_any_budget() -> Board {
    let mut terrain =
        Terrain::from(Grid::from_fn(
            6,
            46,
            |at| if at.col < 15 { Tile::Floor } else { Tile::Hole },
        ));
    for (switch, col) in Area::sized(6, 15).cells().skip(1).step_by(2).zip(15..45) {
        terrain.tiles[switch] = Tile::SoftSwitch;
        terrain.tiles[Cell::new(0, col)] = Tile::RetractedBridge;
        terrain.wiring.connect(switch, Cell::new(0, col), Some(WireAction::Toggle));
    }
    terrain.tiles[Cell::ORIGIN] = Tile::Start;
    terrain.tiles[Cell::new(0, 45)] = Tile::Goal;
    Board::Bloxorz(terrain)
}

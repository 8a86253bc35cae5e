//! Boards for tests: written out, or random from a seed.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
pub use rand_chacha::ChaCha8Rng as Random;

use crate::grid::{Area, Cell, Direction, Grid};
use crate::pack::{Level, Pack, Pin};
use crate::propose::fit::cut_across;
use crate::puzzle::bloxorz::{Block, Pose, Ruleset, Split, Terrain, Tile, WireAction};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Move, Solution};
use crate::solve::{Answer, Control, solve_plainly};

pub const SAMPLE_BOARD: &str = "####### #..X### #..##O# #....E# #....E# #.....# #######";
pub const SAMPLE_MAZE: &str = "3 2 13\n6 4 3\n8 7 5\n2 11 2\n\n";

/// Checks `property` on `cases` generators. The seeds are the same on every run, and a failure names its own.
pub fn for_seeds(cases: u64, property: impl Fn(&mut Random)) {
    struct NamedOnFailure(u64);
    impl Drop for NamedOnFailure {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("the seed was {}", self.0);
            }
        }
    }
    for seed in (0..cases).map(NamedOnFailure) {
        property(&mut Random::seed_from_u64(seed.0));
    }
}

/// `rows` are separated by spaces, and `wiring` is any further RON fields.
pub fn wired(rows: &str, wiring: &str) -> Board {
    let rows: Vec<_> = rows.split_whitespace().collect();
    first_board(&format!("(version: 1, levels: [Bloxorz(rows: {rows:?}, {wiring})])"))
}

pub fn board(rows: &str) -> Board {
    wired(rows, "")
}

pub fn first_board(text: &str) -> Board {
    Board::clone(&Pack::parse(text).unwrap().levels[0].board)
}

/// The answer of the general search.
pub fn plain_answer(board: &Board) -> Answer {
    solve_plainly(board, &Control::default()).answer()
}

pub fn random_cell(rng: &mut Random, rows: i32, cols: i32) -> Cell {
    Cell::new(rng.random_range(0..rows), rng.random_range(0..cols))
}

/// A playable judge-rules board with no border, of at least three cells.
pub fn random_terrain(rng: &mut Random, rows: i32, cols: i32) -> Terrain {
    let (holes, fragile) = (rng.random_range(0.0..0.35), rng.random_range(0.0..0.35));
    let mut tiles =
        Grid::from_fn(rows, cols, |_| match (rng.random_bool(holes), rng.random_bool(fragile)) {
            (true, _) => Tile::Hole,
            (_, true) => Tile::Fragile,
            _ => Tile::Floor,
        });
    loop {
        let start = Block::new(random_cell(rng, rows, cols), *Pose::ALL.choose(rng).unwrap());
        let goal = random_cell(rng, rows, cols);
        if tiles.area().contains(start.0[1]) && !start.0.contains(&goal) {
            for cell in start.0 {
                tiles[cell] = Tile::Start;
            }
            tiles[goal] = Tile::Goal;
            return tiles.into();
        }
    }
}

/// A playable board with switches, bridges and sometimes a split, under either set of rules.
pub fn random_wired(rng: &mut Random) -> Terrain {
    let (rows, cols) = (rng.random_range(4..7), rng.random_range(4..8));
    random_wired_with(rng, (rows, cols), 2, 3)
}

/// The board must have room for the mechanisms.
pub fn random_wired_with(
    rng: &mut Random,
    (rows, cols): (i32, i32),
    switches: usize,
    bridges: usize,
) -> Terrain {
    let mut terrain = random_terrain(rng, rows, cols);
    terrain.rules = *Ruleset::ALL.choose(rng).unwrap();
    let mut put = |rng: &mut Random, choices: &[Tile]| {
        let cell = std::iter::repeat_with(|| random_cell(rng, rows, cols))
            .find(|&c| terrain.tile(c).is_ground());
        terrain.tiles[cell.unwrap()] = *choices.choose(rng).unwrap();
        cell.unwrap()
    };
    let bridges: Vec<_> =
        (0..bridges).map(|_| put(rng, &[Tile::ExtendedBridge, Tile::RetractedBridge])).collect();
    let switches: Vec<_> = (0..switches)
        .map(|_| put(rng, &[Tile::SoftSwitch, Tile::SoftSwitch, Tile::HeavySwitch]))
        .collect();
    let at = put(rng, &[Tile::Split]);
    for &switch in &switches {
        for &bridge in &bridges {
            let action = WireAction::ALL.get(rng.random_range(0..3 + switches.len()));
            terrain.wiring.connect(switch, bridge, action.copied());
        }
    }
    let split = Split { at, to: [(); 2].map(|()| random_cell(rng, rows, cols)) };
    match terrain.check_split(&split) {
        Ok(()) => terrain.wiring.splits.push(split),
        Err(_) => terrain.tiles[at] = Tile::Floor,
    }
    terrain
}

pub fn random_maze(rng: &mut Random, side: i32) -> Maze {
    let largest = rng.random_range(2..7);
    let mut number = || rng.random_range(1..=largest);
    let [start, target] = [number(), number()];
    Maze::new(start, Grid::from_fn(side, side, |_| number()), target)
}

/// A path from S to T that enters no cell twice from one side, of about `moves` moves and at most `crossings` revisits.
pub fn random_path(rng: &mut Random, side: i32, moves: usize, crossings: usize) -> Solution {
    let area = Area::sized(side, side);
    loop {
        let mut cells = vec![Maze::START, Cell::ORIGIN];
        let mut crossed = 0;
        while cells[cells.len() - 1] != area.last() && cells.len() < moves {
            let at = cells[cells.len() - 1];
            let is_open = |next: &Cell| {
                let is_retraced =
                    cells.windows(2).any(|pair| pair.contains(&at) && pair.contains(next));
                area.contains(*next)
                    && !is_retraced
                    && (crossed < crossings || !cells.contains(next))
            };
            let open: Vec<Cell> =
                Direction::ALL.map(|way| at.step(way)).into_iter().filter(is_open).collect();
            let Some(&next) = open.choose(rng) else { break };
            crossed += usize::from(cells.contains(&next));
            cells.push(next);
        }
        if cells[cells.len() - 1] == area.last() && 4 * cells.len() >= 3 * moves {
            cells.push(area.last().step(Direction::Right));
            let directions =
                cells.windows(2).filter_map(|pair| Direction::between(pair[0], pair[1]));
            return Solution(directions.map(Move::Go).collect());
        }
    }
}

/// A bare route on a board of 10 × 15, as it would be drawn: it never cuts across itself, and ends standing.
pub fn random_route(rng: &mut Random, moves: usize) -> Level {
    let control = Control::default();
    loop {
        let mut terrain = Terrain::from(Grid::filled(10, 15, Tile::Hole));
        let mut block = Block([random_cell(rng, 10, 15); 2]);
        terrain.place(Tile::Start, block);
        let mut pin = Solution::default();
        for _ in 0..10 * moves {
            let direction = *Direction::ALL.choose(rng).unwrap();
            let longer = Solution([pin.steps(), &[Move::Go(direction)]].concat());
            let is_inside =
                block.moved(direction).0.iter().all(|&cell| terrain.tiles.area().contains(cell));
            if pin.moves() < moves
                && is_inside
                && cut_across(&terrain, &longer, &control) == Ok(None)
            {
                (pin, block) = (longer, block.moved(direction));
            }
        }
        if pin.moves() == moves && block.0[0] == block.0[1] {
            terrain.place(Tile::Goal, block);
            return pinned(Board::Bloxorz(terrain), pin, false);
        }
    }
}

/// A level on `board` whose pin is `moves`.
pub fn pinned(board: Board, moves: Solution, is_unique: bool) -> Level {
    Level { pin: Some(Pin { moves, is_unique }), ..Level::new(board) }
}

/// A small playable board of any kind.
pub fn random_board(rng: &mut Random) -> Board {
    let (rows, cols) = (rng.random_range(1..8), rng.random_range(3..9));
    match rng.random_range(0..3) {
        0 => Board::Bloxorz(random_terrain(rng, rows, cols)),
        1 => Board::Bloxorz(random_wired(rng)),
        _ => Board::Maze(random_maze(rng, rows)),
    }
}

/// An open room of switches that each toggle a bridge of their own, with the goal in its corner or cut off.
pub fn yard(switches: i32, is_solvable: bool) -> Board {
    let room = Area::sized(16, 25);
    let mut terrain = Terrain::from(Grid::from_fn(20, 44, |at| {
        if room.contains(at) { Tile::Floor } else { Tile::Hole }
    }));
    for index in 0..switches {
        let (switch, bridge) =
            (Cell::new(index / 8 * 3 + 1, index % 8 * 3 + 1), Cell::new(18, index));
        terrain.tiles[switch] = Tile::SoftSwitch;
        terrain.tiles[bridge] = Tile::RetractedBridge;
        terrain.wiring.connect(switch, bridge, Some(WireAction::Toggle));
    }
    terrain.tiles[Cell::ORIGIN] = Tile::Start;
    terrain.tiles[if is_solvable { room.last() } else { Cell::new(19, 43) }] = Tile::Goal;
    Board::Bloxorz(terrain)
}

/// An open board with a wall before its last rows. A switch in the far corner extends the only bridge
/// through the wall, which otherwise starts extended.
pub fn one_switch(side: i32, is_needed: bool) -> Board {
    let wall = side - 10;
    let mut terrain = Terrain::from(Grid::from_fn(side, side, |at| {
        if at.row == wall { Tile::Hole } else { Tile::Floor }
    }));
    let switch = Cell::new(wall - 3, side - 3);
    terrain.tiles[switch] = Tile::SoftSwitch;
    for bridge in (3..6).map(|col| Cell::new(wall, col)) {
        terrain.tiles[bridge] =
            if is_needed { Tile::RetractedBridge } else { Tile::ExtendedBridge };
        terrain.wiring.connect(switch, bridge, Some(WireAction::Toggle));
    }
    terrain.tiles[Cell::ORIGIN] = Tile::Start;
    terrain.tiles[Cell::new(side - 1, side - 1)] = Tile::Goal;
    Board::Bloxorz(terrain)
}

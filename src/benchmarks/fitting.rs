//! Fitting levels to their pins.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::boards;
use super::timing::{median, once, percentile, report};
use super::wired::chosen_pack;
use crate::grid::{Area, Cell, Grid};
use crate::insight::{Fact, Omission, Report, Trial, what_if_grid};
use crate::pack::Level;
use crate::propose::fit::{Blanks, Renumbering, USUAL_LARGEST, fit, fits};
use crate::puzzle::bloxorz::{Block, Terrain, Tile};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Paint, Replay, Solution};
use crate::solve::{Answer, Control, Solver};
use crate::testing::{pinned, random_cell, random_path};

/// The times of fits, and how many edits those that succeeded made.
#[derive(Default)]
struct Tally {
    times: Vec<f64>,
    edits: Vec<f64>,
}

impl Tally {
    fn fit(&mut self, level: &Level, blanks: Blanks) -> Level {
        let mut fitted = level.clone();
        self.times.push(once(|| {
            if let Ok(repair) = fit(
                level,
                Renumbering { largest: USUAL_LARGEST, blanks, seed: 1 },
                &Control::default(),
            ) {
                fitted.board = repair.board;
                self.edits.push(repair.edits.len() as f64);
            }
        }));
        fitted
    }

    fn report(mut self, what: &str) {
        let [median, most, slowest] =
            [50, 95, 100].map(|percent| percentile(&mut self.times, percent));
        let [usual, largest] = [50, 100].map(|percent| percentile(&mut self.edits, percent));
        let (fitted, tried) = (self.edits.len(), self.times.len());
        report(
            what,
            format!(
                "{median:.1}, {most:.1} and {slowest:.1} ms; {fitted} of {tried}; {usual} to {largest} edits"
            ),
        );
    }
}

pub fn fitting() {
    println!(
        "  the median, the 95th percentile and the slowest; how many were fitted; the median and the most edits"
    );
    mazes();
    shortcuts();
    moved_switches();
    large_levels();
}

fn mazes() {
    let mut rng = boards::random();
    let [mut from_ones, mut decoys, mut refits] = [(); 3].map(|()| Tally::default());
    for _ in 0..200 {
        let moves = rng.random_range(30..=60);
        let path = random_path(&mut rng, 10, moves, 3);
        let maze = Maze::uniform(10, 1);
        let cells =
            Vec::from_iter(Replay::forced_under(&maze, &path).strides().map(|(from, _)| from[0]));
        let blank = pinned(Board::Maze(maze), path, true);
        from_ones.fit(&blank, Blanks::None);
        let mut level = decoys.fit(&blank, Blanks::All);
        level.type_number([*cells.choose(&mut rng).unwrap()], rng.random_range(2..=USUAL_LARGEST));
        refits.fit(&level, Blanks::None);
    }
    from_ones.report("a 10 × 10 maze, from all ones");
    decoys.report("the same, with varied numbers");
    refits.report("round a number typed on its path");
}

/// The chosen pack's levels, pinned as the editor would, with patches of floor that open a way round.
fn shortcuts() {
    let (mut rng, mut tally) = (boards::random(), Tally::default());
    for level in chosen_pack().1.levels {
        let report =
            Report::of(&level, &[Fact::Skips], &mut Solver::default(), &Control::default());
        let (Some(solution), Some(terrain)) = (report.verdict.solution(), level.board.terrain())
        else {
            continue;
        };
        let mut whole = pinned(Board::clone(&level.board), solution.clone(), false);
        whole.set_needs(Vec::from_iter(report.skips.iter().filter_map(|skip| match *skip {
            (Omission::One(cell, _), Some(Answer::Impossible)) => Some(cell),
            _ => None,
        })));
        let area = terrain.tiles.area();
        for _ in 0..20 {
            let mut patched = whole.clone();
            let patch = Area::from(random_cell(&mut rng, area.rows, area.cols)).expanded(1);
            let is_ground = |cell: &Cell| terrain.tiles.get(*cell).is_some_and(Tile::is_ground);
            patched.board_mut().paint(patch.cells().filter(is_ground), Paint::Tile(Tile::Floor));
            if Report::checked(&patched, &mut Solver::default(), &Control::default())
                .is_as_intended()
            {
                continue;
            }
            let control = Control::default();
            tally.times.push(once(|| {
                fits(&patched, &control, |found| {
                    tally.edits.push(found[0].edits.len() as f64);
                    control.cancel();
                })
            }));
        }
    }
    tally.report("the first way to close a shortcut");
}

fn moved_switches() {
    let mut times = Vec::new();
    for level in chosen_pack().1.levels {
        for (cell, tile) in level.board.terrain().iter().flat_map(|terrain| terrain.triggers()) {
            times.push(median(3, || {
                what_if_grid(&level.board, Trial::Carry(cell, tile), &Control::default())
            }));
        }
    }
    report("the map for a moved switch, slowest", format!("{:.0} ms", percentile(&mut times, 100)));
}

fn large_levels() {
    for side in [158, 500] {
        let (mut terrain, leg) =
            (Terrain::from(Grid::filled(side, side, Tile::Floor)), side as usize / 4 * 2);
        terrain.place(Tile::Start, Block([Cell::new(5, 5); 2]));
        terrain.place(Tile::Goal, Block([Cell::new(5, 5 + leg as i32 / 2 * 3); 2]));
        let pin =
            Solution::parse(&["D", "R", "U"].map(|letter| letter.repeat(leg)).concat()).unwrap();
        let mut tally = Tally::default();
        tally.fit(&pinned(Board::Bloxorz(terrain), pin, false), Blanks::None);
        tally.report(&format!("the long way round an open board of side {side}"));
    }
    let (right, left) = ("R".repeat(100), "L".repeat(100));
    let path = format!("R{}{right}R", format!("{right}DD{left}DD").repeat(25));
    let mut tally = Tally::default();
    tally.fit(
        &pinned(Board::Maze(Maze::uniform(101, 1)), Solution::parse(&path).unwrap(), true),
        Blanks::None,
    );
    tally.report("a path of 5,202 moves through a maze of side 101");
}

//! New levels, and longer versions of old ones, by simulated annealing on every core.

mod anneal;
mod ground;
mod numbers;
mod remodel;

use std::time::Duration;

use anneal::anneal;

use crate::grid::Area;
use crate::insight::{Reach, trimmed};
use crate::pack::Level;
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Puzzle};
use crate::solve::{Control, Solver};
use crate::words::counted;

/// What the search starts from.
#[derive(Clone, Debug, PartialEq)]
pub enum StartingPoint {
    /// A new judge-rules board.
    Bloxorz {
        rows: i32,
        cols: i32,
    },
    Maze {
        side: i32,
    },
    /// A playable level. Its locked area stays as it is, and so do tiles that aren't plain ground.
    Level {
        board: Board,
        locked: Option<Area>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    Time(Duration),
    /// With the same seed, gives the same level on any machine.
    Tries(u64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Brief {
    pub starting_point: StartingPoint,
    pub effort: Effort,
    pub seed: u64,
    /// The exact length wanted, rather than the longest.
    pub moves: Option<u32>,
    /// Wants only one shortest solution.
    pub unique: bool,
    pub max_number: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub board: Board,
    pub moves: u32,
}

impl Found {
    pub fn into_level(self) -> Level {
        let mut level = Level::new(self.board);
        level.about.name = format!("Generated, {}", counted(self.moves, "move"));
        level
    }
}

impl Brief {
    pub fn is_met_by(&self, found: &Found) -> bool {
        self.moves.is_none_or(|moves| moves == found.moves)
    }
}

/// Gives the level that comes nearest the brief, and shows the best so far to `report` with the
/// share of the effort that is spent. Cancelling ends the search early.
pub fn generate(brief: &Brief, control: &Control, mut report: impl FnMut(f32, Option<&Found>)) -> Option<Found> {
    let mut best = None;
    let mut keep = |spent: f32, better: Option<Board>| {
        if let Some(found) = better.and_then(|board| tidied(board, brief, control)) {
            best = Some(found);
        }
        report(spent, best.as_ref());
    };
    let maze = |maze, locked| numbers::Numbers::new(maze, locked, brief.max_number);
    match &brief.starting_point {
        &StartingPoint::Bloxorz { rows, cols } => anneal(ground::Ground::new(rows, cols), brief, control, &mut keep),
        &StartingPoint::Maze { side } => anneal(maze(Maze::uniform(side, 1), None), brief, control, &mut keep),
        StartingPoint::Level { board: Board::Maze(old), locked } => {
            anneal(maze(old.clone(), *locked), brief, control, &mut keep)
        }
        StartingPoint::Level { board, locked } => {
            anneal(remodel::Remodel::new(board.clone(), *locked), brief, control, &mut keep)
        }
    }
    best
}

/// Has the solver confirm the length. Then, if the budget allows, clears the ground that the block can't get to.
fn tidied(board: Board, brief: &Brief, control: &Control) -> Option<Found> {
    // One search is let through after Stop, or the best of the last round would be lost.
    let moves = Solver::default().answer(&board, &control.another(false)).moves()?;
    let tidy = board.terrain().and_then(|terrain| {
        let mut keep = Reach::of(&board, control).ok()?.reached;
        for (cell, _) in terrain.features() {
            keep[cell] = true;
        }
        if let StartingPoint::Level { locked: Some(locked), .. } = brief.starting_point {
            keep.fill(locked, true);
        }
        trimmed(&board, keep, moves, control)
    });
    Some(Found { board: tidy.unwrap_or(board), moves })
}

/// A long square level that depends on nothing but its arguments.
pub fn sample(puzzle: Puzzle, side: i32, seed: u64, tries: u64) -> Board {
    let starting_point = match puzzle {
        Puzzle::Bloxorz => StartingPoint::Bloxorz { rows: side, cols: side },
        Puzzle::Maze => StartingPoint::Maze { side },
    };
    let brief =
        Brief { starting_point, effort: Effort::Tries(tries), seed, moves: None, unique: false, max_number: 99 };
    generate(&brief, &Control::default(), |_, _| {}).expect("the first draft of a square level is solvable").board
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Cell;
    use crate::insight::count_solutions;
    use crate::puzzle::bloxorz::Tile;
    use crate::solve::Answer;
    use crate::testing::{plain_answer, wired};

    fn run(starting_point: StartingPoint, moves: Option<u32>, unique: bool) -> Option<Found> {
        let brief = Brief { starting_point, effort: Effort::Tries(20_000), seed: 3, moves, unique, max_number: 12 };
        generate(&brief, &Control::default(), |_, _| {}).filter(|found| brief.is_met_by(found))
    }

    #[test]
    fn the_seed_and_the_tries_decide_the_level_whatever_the_cores() {
        for puzzle in [Puzzle::Bloxorz, Puzzle::Maze] {
            let on = |threads, seed| {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                pool.install(|| sample(puzzle, 6, seed, 5000))
            };
            assert_eq!(on(1, 7), on(3, 7));
            assert_ne!(on(1, 7), on(1, 8));
        }
    }

    #[test]
    fn an_exact_length_with_one_solution_is_met() {
        let (board, maze) = (StartingPoint::Bloxorz { rows: 6, cols: 8 }, StartingPoint::Maze { side: 5 });
        for (starting_point, moves) in [(&board, 1), (&board, 23), (&maze, 18)] {
            let found = run(starting_point.clone(), Some(moves), true).unwrap();
            assert_eq!(plain_answer(&found.board), Answer::Moves(moves));
            assert_eq!(count_solutions(&found.board, &Control::default()), Ok(1));
            assert!(found.board.maze().is_none_or(|maze| maze.cells().all(|cell| maze.get(cell) <= Some(12))));
        }
        assert_eq!(run(StartingPoint::Bloxorz { rows: 3, cols: 3 }, Some(99), false), None);
        assert_eq!(run(StartingPoint::Bloxorz { rows: 1, cols: 1 }, None, false), None);
    }

    #[test]
    fn a_board_has_no_islands() {
        let found = run(StartingPoint::Bloxorz { rows: 9, cols: 12 }, Some(12), false).unwrap();
        let terrain = found.board.terrain().unwrap();
        let mainland = terrain.tiles.region(terrain.find(Tile::Goal)[0], |tile| tile != Tile::Hole);
        assert_eq!(mainland.len(), terrain.tiles.values().iter().filter(|&&tile| tile != Tile::Hole).count());
    }

    #[test]
    fn improving_leaves_the_locked_area_and_the_mechanisms_alone() {
        let board = wired("X.S....- E#...... ........ ........ .......O", "switches: [(at: (0, 2), toggle: [(0, 7)])]");
        let locked = Area::spanning(Cell::ORIGIN, Cell::new(2, 2));
        let found = run(StartingPoint::Level { board: board.clone(), locked: Some(locked) }, None, false).unwrap();
        let [old, new] = [&board, &found.board].map(|board| board.terrain().unwrap());
        assert_eq!((old.framed(locked), &old.wiring), (new.framed(locked), &new.wiring));
        assert!(old.features().eq(new.features()) && Some(found.moves) > plain_answer(&board).moves());
    }
}

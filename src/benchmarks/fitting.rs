//! Fitting levels to their pins.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::boards;
use super::timing::Sample;
use crate::contest::bloxorz_cases::with_ends;
use crate::grid::{Area, Cell, Grid};
use crate::insight::Report;
use crate::insight::needs_of;
use crate::pack::Level;
use crate::propose::fit::{Blanks, Renumbering, USUAL_LARGEST, fit, fits};
use crate::puzzle::bloxorz::{Block, Tile};
use crate::puzzle::{Board, Replay, Solution};
use crate::solve::{Control, Solver};
use crate::testing::{pinned, random_cell, random_path};

/// Gives the levels that could be fitted.
pub fn fit_all(what: &str, mut levels: Vec<Level>, blanks: Blanks) -> Vec<Level> {
    let (mut times, mut edits, tried) = (Sample::default(), Sample::default(), levels.len());
    let renumbering = Renumbering { largest: USUAL_LARGEST, blanks, seed: 1 };
    levels.retain_mut(|level| {
        let Ok(fitted) = times.time(|| fit(level, renumbering, &Control::default())) else {
            return false;
        };
        edits.0.push(fitted.edits.len() as f64);
        level.board = fitted.board;
        true
    });
    println!("{what}: {times} ms; {} of {tried}, with {edits} edits", levels.len());
    levels
}

pub fn fitting() {
    let (mut rng, mut mazes) = (boards::random(), Vec::new());
    for _ in 0..200 {
        let moves = rng.random_range(30..=60);
        mazes.push(pinned(
            boards::square("maze of ones", 10),
            random_path(&mut rng, 10, moves, 3),
            true,
        ));
    }
    fit_all("a 10 × 10 maze, from all ones", mazes.clone(), Blanks::None);
    let mut varied = fit_all("the same, with varied numbers", mazes, Blanks::All);
    for level in &mut varied {
        let path = Replay::new(&level.board, level.pinned_moves().unwrap()).unwrap();
        level.type_number(
            [path.frames.choose(&mut rng).unwrap().piece[1]],
            rng.random_range(2..=USUAL_LARGEST),
        );
    }
    fit_all("round a number typed on its path", varied, Blanks::None);
    shortcuts();

    for side in [158, 500] {
        let leg = side / 4 * 2;
        let board = with_ends(
            Grid::filled(side, side, Tile::Floor),
            Block([Cell::new(5, 5); 2]),
            Cell::new(5, 5 + leg / 2 * 3),
        );
        let pin = Solution::from_typed(&format!("D{leg} R{leg} U{leg}")).unwrap();
        fit_all(
            &format!("the long way round an open board of {side}²"),
            vec![pinned(board, pin, false)],
            Blanks::None,
        );
    }
    let path = Solution::from_typed(&format!("R {} R101", "R100 D2 L100 D2 ".repeat(25))).unwrap();
    fit_all(
        "5,202 moves through a maze of 101²",
        vec![pinned(boards::square("maze of ones", 101), path, true)],
        Blanks::None,
    );
}

/// The chosen pack's levels, pinned as the editor would, with patches of floor that open a way round.
fn shortcuts() {
    let (mut rng, mut times, mut fixed) = (boards::random(), Sample::default(), 0);
    for mut whole in boards::chosen_pack().levels {
        whole.pin = whole.solve().solution().cloned().map(Into::into);
        whole.set_needs(needs_of(&whole, &Control::default()));
        for _ in 0..20 {
            let (mut level, area, control) =
                (whole.clone(), whole.board.area(), Control::default());
            let Board::Bloxorz(terrain) = level.board_mut() else { break };
            terrain.paint_under(
                Area::from(random_cell(&mut rng, area.rows, area.cols)).expanded(1),
                Tile::Floor,
            );
            if Report::checked(&level, &mut Solver::default(), &control).known_breach().is_some() {
                fixed += usize::from(
                    times.time(|| fits(&level, &control, |_| control.cancel())).is_ok(),
                );
            }
        }
    }
    println!("the first way to close a shortcut: {times} ms; {fixed} of {}", times.0.len());
}

//! How well, and how soon, routes are hidden.

use rand::RngExt;

use super::boards;
use super::timing::{once, percentile, report};
use super::wired::chosen_pack;
use crate::insight::{Forks, Trails, hopeful_tries};
use crate::pack::Level;
use crate::propose::fit::{Blanks, Renumbering, USUAL_LARGEST, fit};
use crate::propose::generate::{Amount, Look};
use crate::propose::trim::trim;
use crate::propose::{Hiding, hide};
use crate::puzzle::maze::Maze;
use crate::puzzle::{Board, Replay};
use crate::solve::Control;
use crate::testing::{pinned, random_path, random_route};

pub fn hiding() {
    let mut rng = boards::random();
    let (clean, pitted): (Vec<_>, Vec<_>) =
        (0..48).map(|index| random_route(&mut rng, 16 + index % 15)).partition(has_no_pit);
    rooms("random routes", clean);
    rooms("those that wall a hole in by themselves", pitted);
    let mut routes = Vec::new();
    for mut level in chosen_pack().1.levels {
        level.pin = level.solve().solution().cloned().map(Into::into);
        let Some(bare) = trim(&level, false, &Control::default()) else { continue };
        if bare.board.terrain().is_some_and(|terrain| terrain.wiring.splits.is_empty()) {
            routes.push(Level { board: bare.board, ..level });
        }
    }
    rooms("the chosen pack's routes, with no splits", routes);
    for side in 8..=10 {
        let (mut times, mut shares) = (Vec::new(), Vec::new());
        for _ in 0..30 {
            let moves = rng.random_range(3 * side..=6 * side) as usize;
            let path = random_path(&mut rng, side, moves, 3);
            let board = hidden(
                &pinned(Board::Maze(Maze::uniform(side, 1)), path.clone(), true),
                &mut times,
            );
            shares.push(
                100.0 * Trails::of(board.maze().unwrap(), &path).lesser() as f64
                    / path.moves() as f64,
            );
        }
        let met = shares.iter().filter(|&&share| 3.0 * share >= 100.0).count();
        let [least, usual] = [0, 50].map(|percent| percentile(&mut shares, percent));
        let figures =
            format!("{met} of 30 have a third each way; median {usual:.0}%, least {least:.0}%");
        report(&format!("mazes of side {side}"), format!("{figures}; {}", durations(times)));
    }
}

fn has_no_pit(level: &Level) -> bool {
    let fitted =
        fit(level, Renumbering { largest: 1, blanks: Blanks::None, seed: 1 }, &Control::default())
            .unwrap();
    Look::of(&fitted.board.terrain().unwrap().tiles).pits == 0
}

fn hidden(level: &Level, times: &mut Vec<f64>) -> Board {
    let hiding = Hiding { amount: Amount::Many, selection: None, largest: USUAL_LARGEST, seed: 1 };
    let mut found = None;
    times.push(once(|| found = hide(level, hiding, &Control::default()).ok()));
    Board::clone(&found.unwrap().board)
}

fn durations(mut times: Vec<f64>) -> String {
    format!(
        "median {:.0} ms, slowest {:.0} ms",
        percentile(&mut times, 50),
        percentile(&mut times, 100)
    )
}

fn rooms(what: &str, levels: Vec<Level>) {
    let [mut times, mut efforts, mut forks] = [const { Vec::new() }; 3];
    let mut met = 0;
    for level in &levels {
        let board = hidden(level, &mut times);
        let (terrain, replay) =
            (board.terrain().unwrap(), Replay::new(&board, level.pinned_moves().unwrap()).unwrap());
        let effort = hopeful_tries(terrain, usize::MAX, &Control::default()).unwrap() as f64
            / replay.moves() as f64;
        let share = 100.0 * Forks::of(&board, &replay).frames.len() as f64 / replay.moves() as f64;
        met += usize::from(
            effort >= 2.0 && 3.0 * share >= 100.0 && Look::of(&terrain.tiles).excess() == 0,
        );
        efforts.push(effort);
        forks.push(share);
    }
    let (effort, forks) = (percentile(&mut efforts, 50), percentile(&mut forks, 50));
    let figures = format!(
        "{met} of {} mislead and are tidy; medians {effort:.1} and {forks:.0}%",
        levels.len()
    );
    report(what, format!("{figures}; {}", durations(times)));
}

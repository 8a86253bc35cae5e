//! How well, and how soon, routes are hidden.

use std::sync::Arc;

use rand::RngExt;

use super::boards;
use super::fitting::fit_all;
use super::timing::Sample;
use crate::insight::{Forks, Trails, hopeful_tries};
use crate::pack::Level;
use crate::propose::fit::{Blanks, USUAL_LARGEST};
use crate::propose::generate::{Amount, Look};
use crate::propose::trim::trim;
use crate::propose::{Hiding, hide};
use crate::puzzle::{Board, Replay};
use crate::solve::Control;
use crate::testing::{pinned, random_path, random_route};

pub fn hiding() {
    let mut rng = boards::random();
    let routes = (0..48).map(|index| random_route(&mut rng, 16 + index % 15)).collect();
    let has_no_pit = |level: &Level| Look::of(&level.board.terrain().unwrap().tiles).pits == 0;
    let (clean, pitted) = fit_all("paving", routes, Blanks::None).into_iter().partition(has_no_pit);
    rooms("random routes", clean);
    rooms("those that wall a hole in by themselves", pitted);

    let mut routes = boards::chosen_pack().levels;
    routes.retain_mut(|level| {
        level.pin = level.solve().solution().cloned().map(Into::into);
        let Some(bare) = trim(level, false, &Control::default()) else { return false };
        level.board = bare.board;
        level.board.terrain().unwrap().wiring.splits.is_empty()
    });
    rooms("the chosen pack's routes, with no splits", routes);

    for side in 8..=10 {
        let [mut times, mut shares] = <[Sample; 2]>::default();
        for _ in 0..30 {
            let moves = rng.random_range(3 * side..=6 * side) as usize;
            let path = random_path(&mut rng, side, moves, 3);
            let board = hidden(
                &pinned(boards::square("maze of ones", side), path.clone(), true),
                &mut times,
            );
            shares.0.push(
                Trails::of(board.maze().unwrap(), &path).lesser() as f64 / path.moves() as f64,
            );
        }
        let met = shares.0.iter().filter(|&&share| 3.0 * share >= 1.0).count();
        println!(
            "mazes of {side}²: {met} of 30 have a third each way; shares {shares}; {times} ms"
        );
    }
}

fn hidden(level: &Level, times: &mut Sample) -> Arc<Board> {
    let hiding = Hiding { amount: Amount::Many, selection: None, largest: USUAL_LARGEST, seed: 1 };
    times.time(|| hide(level, hiding, &Control::default())).unwrap().board
}

fn rooms(what: &str, levels: Vec<Level>) {
    let ([mut times, mut efforts, mut forks], mut met) = (<[Sample; 3]>::default(), 0);
    for level in &levels {
        let board = hidden(level, &mut times);
        let (terrain, replay) =
            (board.terrain().unwrap(), Replay::new(&board, level.pinned_moves().unwrap()).unwrap());
        let tries = hopeful_tries(terrain, usize::MAX, &Control::default()).unwrap();
        let [effort, share] = [tries, Forks::of(&board, &replay).frames.len()]
            .map(|count| count as f64 / replay.moves() as f64);
        met += usize::from(
            effort >= 2.0 && 3.0 * share >= 1.0 && Look::of(&terrain.tiles).excess() == 0,
        );
        efforts.0.push(effort);
        forks.0.push(share);
    }
    println!(
        "{what}: {met} of {} mislead and are tidy; tries {efforts}; forks {forks}; {times} ms",
        levels.len()
    );
}

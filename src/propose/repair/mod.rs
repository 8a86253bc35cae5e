//! Small changes that make an unsolvable level solvable, with those that keep its design first.

mod cells;
mod maze_route;
mod paving;
mod renumber;
mod sieve;

use rustc_hash::FxHashSet;

use super::{Proposal, Rewiring};
use crate::grid::Cell;
use crate::pack::Level;
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Bridge, Schematic, WireAction};
use crate::solve::{Control, Stopped};

/// What changing a cell costs a proposal. Those that earlier ones changed are `shunned`.
fn price_of(cell: Cell, shunned: &FxHashSet<Cell>) -> u32 {
    if shunned.contains(&cell) { 3 } else { 2 }
}

/// For an unsolvable level. `show` is given the list whenever it has changed.
pub fn repairs(
    level: &Level,
    control: &Control,
    mut show: impl FnMut(&[Proposal]),
) -> Result<Vec<Proposal>, Stopped> {
    let rewirings = rewirings(level, control);
    let with = |others: &[Proposal]| {
        let mut all = [&rewirings, others].concat();
        all.sort_by_key(|fix| fix.shortfall.is_some());
        all
    };
    if !rewirings.is_empty() {
        show(&rewirings);
    }
    match cells::repairs(level, control, |others| show(&with(others))) {
        Err(stopped) if rewirings.is_empty() => Err(stopped),
        others => Ok(with(&others.unwrap_or_default())),
    }
}

/// The best few changes to one switch's wires, with bare switches and bridges that nothing extends tried first.
pub fn rewirings(level: &Level, control: &Control) -> Vec<Proposal> {
    const MOST_OFFERED: usize = 3;
    const MOST_PAIRS: usize = 150;
    const STATES_FOR_ALL_PAIRS: usize = 30_000_000;
    /// Each try costs at least a few passes over the board.
    const STATES_A_CELL: usize = 10;
    let Some(terrain) = level.board.terrain() else { return Vec::new() };
    let bridges = Schematic::new(terrain).bridges;
    let mut choices: Vec<Vec<Bridge>> = bridges.iter().map(|bridge| vec![bridge.clone()]).collect();
    let never_there: Vec<Bridge> =
        bridges.iter().filter(|bridge| bridge.is_never_there()).cloned().collect();
    if never_there.len() > 1 {
        choices.push(never_there);
    }
    let mut pairs = Vec::new();
    for (switch, _) in terrain.triggers().filter(|(_, tile)| tile.is_switch()).take(MOST_PAIRS) {
        let is_wired = terrain.wiring.wires().any(|(at, ..)| at == switch);
        pairs.extend(choices.iter().map(|choice| (is_wired, switch, choice)));
    }
    pairs.sort_by_key(|&(is_wired, _, choice)| (!choice[0].is_never_there(), is_wired));
    pairs.truncate(
        MOST_PAIRS.min(STATES_FOR_ALL_PAIRS / (STATES_A_CELL * terrain.tiles.area().size()) + 1),
    );
    let control = &control.capped(STATES_FOR_ALL_PAIRS / pairs.len().max(1));

    let mut found = Vec::<Proposal>::new();
    for (_, switch, choice) in pairs.into_iter().take_while(|_| control.check().is_ok()) {
        let present =
            choice[0].switches.iter().find(|&&(at, _)| at == switch).map(|&(_, action)| action);
        let mut tried = Vec::new();
        for action in [Some(WireAction::Toggle), Some(WireAction::Extend), None]
            .into_iter()
            .filter(|&action| action != present)
        {
            let mut rewired = terrain.clone();
            for &cell in choice.iter().flat_map(|bridge| &bridge.cells) {
                rewired.wiring.connect(switch, cell, action);
            }
            let rewiring = Some(Rewiring { switch, bridges: choice.clone(), action });
            tried.extend(
                Proposal::confirm(level, Board::Bloxorz(rewired), control)
                    .map(|fix| Proposal { rewiring, ..fix }),
            );
        }
        found.extend(tried.into_iter().min_by_key(|fix| fix.shortfall.is_some()));
        if found.len() >= MOST_OFFERED && found.iter().any(|fix| fix.shortfall.is_none()) {
            break;
        }
    }
    found.sort_by_key(|fix| fix.shortfall.is_some());
    found.truncate(MOST_OFFERED);
    found
}

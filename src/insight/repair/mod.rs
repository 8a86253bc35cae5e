//! Small changes that make an unsolvable level solvable, with those that keep its design first.

mod cells;
mod cheapest;
mod ones;
mod paving;
mod prospects;
mod renumber;

use rustc_hash::FxHashSet;

use super::Report;
use crate::grid::Cell;
use crate::pack::Level;
use crate::puzzle::bloxorz::{Bridge, Schematic, Terrain, WireAction};
use crate::puzzle::{Board, Edit};
use crate::solve::{Control, Solver, Stopped};
use crate::words::{capitalised, counted, joined, listed};

/// It has edits or a rewiring, and never both.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repair {
    pub edits: Vec<Edit>,
    pub rewiring: Option<Rewiring>,
    /// The length of the solution that it gives.
    pub moves: u32,
    /// The level has a pinned solution or needs, and they all hold afterwards.
    pub keeps_design: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rewiring {
    pub switch: Cell,
    pub bridges: Vec<Bridge>,
    /// `None` removes the wires.
    pub action: Option<WireAction>,
}

impl Repair {
    fn of(edits: Vec<Edit>) -> Self {
        Self { edits, ..Self::default() }
    }

    pub fn apply(&self, board: &mut Board) {
        for &(cell, paint) in &self.edits {
            board.paint([cell], paint);
        }
        if let (Some(Rewiring { switch, action, .. }), Board::Bloxorz(terrain)) =
            (&self.rewiring, board)
        {
            for cell in self.cells() {
                terrain.wiring.connect(*switch, cell, *action);
            }
        }
    }

    /// The cells that are repainted or rewired.
    pub fn cells(&self) -> Vec<Cell> {
        match &self.rewiring {
            Some(rewiring) => {
                rewiring.bridges.iter().flat_map(|bridge| bridge.cells.clone()).collect()
            }
            None => self.edits.iter().map(|&(cell, _)| cell).collect(),
        }
    }

    /// "Floor at (1, 4)", "3 at T", or "Wire (0, 3) to toggle A".
    pub fn describe(&self, board: &Board) -> String {
        const MOST_LISTED: usize = 3;
        if let Some(Rewiring { switch, bridges, action }) = &self.rewiring {
            let names = listed(&Vec::from_iter(bridges.iter().map(|bridge| &bridge.name)));
            return match action {
                Some(action) => format!("Wire {switch} to {} {names}", action.name()),
                None => format!("Unwire {switch} from {names}"),
            };
        }
        if self.edits.len() > MOST_LISTED {
            return format!("Change {}", counted(self.edits.len(), "cell"));
        }
        let mut parts = Vec::new();
        for alike in self.edits.chunk_by(|a, b| a.1 == b.1) {
            parts.push(format!(
                "{} at {}",
                alike[0].1,
                joined(alike.iter().map(|edit| board.cell_name(edit.0)), ", ")
            ));
        }
        capitalised(&joined(parts, ", "))
    }

    /// With its moves, if the solver finds that it makes the board solvable.
    fn confirmed(self, board: &Board, solver: &mut Solver, control: &Control) -> Option<Self> {
        let mut mended = board.clone();
        self.apply(&mut mended);
        Some(Self { moves: solver.answer(&mended, control).moves()?, ..self })
    }

    /// With whether it keeps the design. It must have been confirmed.
    fn judged(mut self, level: &Level, control: &Control) -> Self {
        if level.has_design() {
            let mut mended = level.clone();
            self.apply(mended.board_mut());
            let standing =
                Report::checked(&mended, &mut Solver::default(), control).settled_standing();
            self.keeps_design = standing.answer.moves().is_some() && !standing.is_astray;
        }
        self
    }
}

/// What changing a cell costs a proposal. Those that earlier ones changed are `shunned`.
fn price_of(cell: Cell, shunned: &FxHashSet<Cell>) -> u32 {
    if shunned.contains(&cell) { 3 } else { 2 }
}

/// For an unsolvable level. The solver confirms each. `show` is given the list whenever it has changed.
pub fn repairs(
    level: &Level,
    control: &Control,
    mut show: impl FnMut(&[Repair]),
) -> Result<Vec<Repair>, Stopped> {
    let found =
        level.board.terrain().map_or(Vec::new(), |terrain| rewirings(level, terrain, control));
    let with = |others: &[Repair]| {
        let mut all = found.clone();
        all.extend(others.iter().map(|repair| repair.clone().judged(level, control)));
        all.sort_by_key(|repair| !repair.keeps_design);
        all
    };
    if !found.is_empty() {
        show(&with(&[]));
    }
    match cells::repairs(&level.board, control, |others| show(&with(others))) {
        Ok(others) => Ok(with(&others)),
        Err(stopped) if found.is_empty() => Err(stopped),
        Err(Stopped) => Ok(with(&[])),
    }
}

fn assess(level: &Level, repair: Repair, control: &Control) -> Option<Repair> {
    Some(repair.confirmed(&level.board, &mut Solver::default(), control)?.judged(level, control))
}

/// The best few changes to one switch's wires, with bare switches and bridges that nothing extends tried first.
fn rewirings(level: &Level, terrain: &Terrain, control: &Control) -> Vec<Repair> {
    const MOST_OFFERED: usize = 3;
    const MOST_PAIRS: usize = 150;
    const STATES_FOR_ALL_PAIRS: usize = 30_000_000;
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
    // Each try costs at least a pass over the board.
    pairs.truncate(MOST_PAIRS.min(STATES_FOR_ALL_PAIRS / (10 * terrain.tiles.area().size()) + 1));

    let control = &control.capped(STATES_FOR_ALL_PAIRS / pairs.len().max(1));
    let mut found = Vec::<Repair>::new();
    for (_, switch, choice) in pairs.into_iter().take_while(|_| control.check().is_ok()) {
        let present =
            choice[0].switches.iter().find(|&&(at, _)| at == switch).map(|&(_, action)| action);
        let actions = [Some(WireAction::Toggle), Some(WireAction::Extend), None];
        let changes = actions.into_iter().filter(|&action| action != present);
        let rewiring = |action| Some(Rewiring { switch, bridges: choice.clone(), action });
        let tried =
            changes.map(|action| Repair { rewiring: rewiring(action), ..Repair::default() });
        found.extend(
            tried
                .filter_map(|repair| assess(level, repair, control))
                .min_by_key(|fix| !fix.keeps_design),
        );
        if found.len() >= MOST_OFFERED
            && (level.pin.is_none() || found.iter().any(|fix| fix.keeps_design))
        {
            break;
        }
    }
    found.sort_by_key(|repair| !repair.keeps_design);
    found.truncate(MOST_OFFERED);
    found
}

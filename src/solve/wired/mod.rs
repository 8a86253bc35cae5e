//! The search for levels with mechanisms.
//!
//! Most bridges don't matter to the answer, so it begins with a model that ignores them. If the model
//! is unsolvable, so is the level. If its solution works under the real rules, that is a shortest one.
//! Otherwise the bridges that it fell through are followed more closely, and the search goes again.

mod flood;
mod layout;
mod model;
mod search;
mod trail;
mod waves;

pub use flood::Flood;
pub use layout::{Feature, FlatBoard, Position};

use model::{Model, Tracking};
use trail::Trail;

use super::{Claim, Control, Search, Stopped, bitwise};
use crate::grid::{Cell, Grid};
use crate::puzzle::Solution;
use crate::puzzle::bloxorz::{Block, Rulings, Stage, Terrain, Tile};

/// A level that is settled within this many states isn't worth a second thought.
const QUICK_STATES: usize = 8192;

/// How closely each group of bridges had to be followed to solve a level. A level that differs only in its ground
/// most likely needs the same, and can skip the rounds that found it out. Any hint gives the right answer.
#[derive(Clone, Default)]
pub struct TrackingHint(Vec<Tracking>);

/// A playable board, and where the block starts on it.
pub struct Problem<'a> {
    terrain: &'a Terrain,
    rulings: Rulings,
    start: Block,
    layout: FlatBoard,
    control: &'a Control,
    _tables: Claim<'a>,
    pub hint: TrackingHint,
    /// Tests turn this off, so that small levels go through every round.
    pub takes_shortcuts: bool,
}

/// A search whose length of solution is known to be the real one.
struct Win<'a> {
    model: Model<'a>,
    trail: Trail,
    /// Empty if the first quick search settled it.
    hint: TrackingHint,
    /// A real solution, unless the model is exact: then all of its own are.
    replayed: Option<Solution>,
    _states: Claim<'a>,
}

impl<'a> Problem<'a> {
    pub fn new(
        terrain: &'a Terrain,
        rulings: Rulings,
        start: Block,
        control: &'a Control,
    ) -> Result<Self, Stopped> {
        let tables = control.claim_for(0, FlatBoard::bytes(terrain.tiles.area()))?;
        let layout = FlatBoard::new(terrain);
        Ok(Self {
            terrain,
            rulings,
            start,
            layout,
            control,
            _tables: tables,
            hint: TrackingHint::default(),
            takes_shortcuts: true,
        })
    }

    pub fn distance(&self, bitwise: &mut bitwise::Searcher) -> Search<u32> {
        if let Some(settled) = self.by_patches(bitwise) {
            return Ok(settled?.map(|solution| solution.moves() as u32));
        }
        Ok(self.win()?.map(|win| win.trail.moves() as u32))
    }

    pub fn solution(&self, bitwise: &mut bitwise::Searcher) -> Search<Solution> {
        if let Some(settled) = self.by_patches(bitwise) {
            return settled;
        }
        Ok(self.solution_and_hint()?.0)
    }

    /// Calls `visit` with each block that a shortest solution passes through, and the moves made by then.
    /// It may also be called for some that only a looser model passes through.
    pub fn each_on_the_way(&self, mut visit: impl FnMut(usize, Block)) -> Result<(), Stopped> {
        let Some(win) = self.win()? else { return Ok(()) };
        win.trail.each_on_the_way(&win.model, self.control, |depth, at| {
            visit(depth, self.layout.block(at))
        })
    }

    /// Solves by the flat search. The hint is empty if there is no solution.
    pub fn solution_and_hint(&self) -> Result<(Option<Solution>, TrackingHint), Stopped> {
        let Some(win) = self.win()? else { return Ok((None, TrackingHint::default())) };
        let solution =
            win.replayed.unwrap_or_else(|| win.trail.solution(&win.model, self.start_position()));
        Ok((Some(solution), win.hint))
    }

    pub fn suits_patches(&self) -> bool {
        let is_small = self.takes_shortcuts && self.layout.tile_count < QUICK_STATES;
        !is_small && !self.layout.has_splits && super::terrain_fits(self.terrain, self.control)
    }

    fn start_position(&self) -> Position {
        self.layout.position(self.start)
    }

    /// The rounds for a large board with no splits, where the bitwise search is many times as fast.
    /// `None` if they don't settle it.
    fn by_patches(&self, bitwise: &mut bitwise::Searcher) -> Option<Search<Solution>> {
        if !self.suits_patches() {
            return None;
        }
        let mut tiles = self.terrain.tiles.clone();
        for (cell, tile) in self.terrain.features() {
            let can_extend = self
                .layout
                .group_at(cell)
                .is_some_and(|group| self.layout.groups[group].can_change);
            if tile == Tile::RetractedBridge && can_extend {
                tiles[cell] = Tile::Floor;
            }
        }
        // Under `Game` rules, play can go on from a bridge that is gone for good.
        if self.start.0.iter().any(|&cell| tiles[cell] == Tile::RetractedBridge) {
            return None;
        }
        let first_round =
            bitwise.solution(&tiles, self.start, self.layout.cell(self.layout.goal), self.control);
        let Ok(Some(solution)) = &first_round else { return Some(first_round) };
        let missing = self.missing_bridges(solution);
        if missing.is_empty() {
            return Some(first_round);
        }
        match self.by_waves(&tiles, missing) {
            Ok(settled) => Some(Ok(settled)),
            // The flat search may still fit.
            Err(Stopped) => None,
        }
    }

    /// The later rounds, after a solution on `tiles` has fallen through the `missing` bridges.
    fn by_waves(&self, tiles: &Grid<Tile>, mut missing: Vec<Cell>) -> Search<Solution> {
        /// Every wave looks for its stops after each layer.
        const MOST_STOPS: usize = 1024;
        /// With more, the rounds can cost far more than the flood.
        const FEW_GROUPS: usize = 2;
        let stops = waves::stops(self.terrain, &self.layout);
        if stops.len() > MOST_STOPS {
            return Err(Stopped);
        }
        if self.layout.groups.len() > FEW_GROUPS && self.flood_fails() {
            return Ok(None);
        }
        let board = bitwise::FencedBoard::new(tiles, &stops);
        let mut tracking = vec![Tracking::Ignored; self.layout.groups.len()];
        loop {
            tracking = self.closer(&tracking, &missing);
            let model = Model::new(&self.layout, self.rulings, &tracking).ok_or(Stopped)?;
            let Some(solution) = waves::solution(&model, &board, self.start, self.control)? else {
                return Ok(None);
            };
            missing = self.missing_bridges(&solution);
            if missing.is_empty() {
                return Ok(Some(solution));
            }
        }
    }

    fn flood_fails(&self) -> bool {
        !Flood::new(&self.layout, self.start_position()).spread_to_goal()
    }

    fn win(&self) -> Search<Win<'_>> {
        let groups = &self.layout.groups;
        let exact = vec![Tracking::Exact; groups.len()];
        let changing = groups.iter().filter(|group| group.can_change).count();
        // When about half of the bridges matter, the rest most likely do too.
        let is_nearly_exact = |tracking: &[Tracking]| {
            let followed = tracking.iter().filter(|&&tracking| tracking == Tracking::Exact).count();
            self.takes_shortcuts && 2 * (followed + 1) >= changing
        };
        let is_hinted = self.hint.0.len() == groups.len();
        let mut tracking = vec![Tracking::Ignored; groups.len()];
        // Two cubes multiply the states, so with them even a quick search costs far more than the flood.
        if self.layout.has_splits && self.flood_fails() {
            return Ok(None);
        }
        if !is_nearly_exact(&tracking) {
            if self.takes_shortcuts
                && !is_hinted
                && let Ok(settled) = self.search(&exact, Some(QUICK_STATES))
            {
                return Ok(settled.map(|win| Win { hint: TrackingHint::default(), ..win }));
            }
            if !self.layout.has_splits && self.flood_fails() {
                return Ok(None);
            }
        }
        if is_hinted {
            tracking.clone_from(&self.hint.0);
        }
        while !is_nearly_exact(&tracking) {
            // A looser model can have more states than the level, which may therefore still fit.
            let Ok(outcome) = self.search(&tracking, None) else { break };
            let Some(win) = outcome else { return Ok(None) };
            let solution = win.trail.solution(&win.model, self.start_position());
            let missing = self.missing_bridges(&solution);
            if missing.is_empty() {
                return Ok(Some(Win { replayed: Some(solution), ..win }));
            }
            tracking = self.closer(&tracking, &missing);
        }
        self.control.check()?;
        self.search(&exact, None)
    }

    /// `tracking`, with the groups of these bridges followed one degree more closely.
    fn closer(&self, tracking: &[Tracking], bridges: &[Cell]) -> Vec<Tracking> {
        let mut closer = tracking.to_vec();
        for group in bridges.iter().filter_map(|&bridge| self.layout.group_at(bridge)) {
            let can_latch =
                tracking[group] == Tracking::Ignored && !self.layout.groups[group].starts_extended;
            closer[group] = if can_latch { Tracking::Latched } else { Tracking::Exact };
        }
        closer
    }

    fn search(&self, tracking: &[Tracking], most_states: Option<usize>) -> Search<Win<'_>> {
        let model = Model::new(&self.layout, self.rulings, tracking).ok_or(Stopped)?;
        let mut claim = self.control.claim();
        let trail = search::explore(
            &model,
            self.start_position(),
            &mut claim,
            most_states.unwrap_or(usize::MAX),
        )?;
        Ok(trail.map(|trail| Win {
            model,
            trail,
            hint: TrackingHint(tracking.to_vec()),
            replayed: None,
            _states: claim,
        }))
    }

    fn missing_bridges(&self, solution: &Solution) -> Vec<Cell> {
        let stage =
            Stage::with_rulings(self.terrain, self.rulings).expect("a problem's board is playable");
        stage.missing_bridges(self.start, solution)
    }
}

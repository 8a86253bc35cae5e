//! A new level with a look, with mechanisms, or with both. Its goal goes wherever suits the request best.

mod explorer;
mod plan;

use std::sync::Arc;

use rand::SeedableRng;

use super::anneal::{Mutable, Random};
use super::look::{Look, bare_sides};
use super::rating::{Costs, Rating, doublings};
use super::{Brief, Recipe, Style};
use crate::grid::{Area, Cell, Grid};
use crate::insight::{count_solutions, hopeful_tries};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::Tile;
use crate::solve::Control;
use explorer::{Explorer, Node, Paved};
use plan::Plan;

// What each fault costs.
const A_MOVE_OFF: f64 = 0.7;
const NOT_NEEDED: f64 = 9.0;
const OUTSIDE_THE_LIMITS: f64 = 2.0;
const A_CORNER: f64 = 0.2;
const A_HALL: f64 = 0.8;
const A_TILE_OFF: f64 = 0.15;
const AN_UNCLEAR_BRIDGE: f64 = 1.0;
const A_BARE_SIDE: f64 = 0.6;
const A_MISSING_POSITION: f64 = 0.2;
const AN_IDLE_TILE: f64 = 0.3;
const A_FRESH_CELL: f64 = 0.15;

const A_MOVE_OF_WALKING: f64 = 0.4;
/// For each try a move that a hopeful search is short of, up to so many.
const A_TRY_A_MOVE: f64 = 2.0;
const WANTED_TRIES: usize = 4;
const HOTTEST: f64 = 1.6;
const COLDEST: f64 = 0.15;

#[derive(Clone)]
pub struct Islands {
    recipe: Recipe,
    plan: Plan,
    old_plan: Plan,
    goal: Cell,
    /// The tiles of the level that this is to resemble.
    model: Option<Arc<Grid<Tile>>>,
    explorer: Explorer,
    /// For the searches with a part left out.
    second_explorer: Explorer,
}

impl Islands {
    pub fn new(area: Area, recipe: Recipe, like: Option<&Board>, seed: u64) -> Self {
        let model = like.and_then(Board::terrain);
        let plan = model
            .and_then(Plan::of)
            .unwrap_or_else(|| Plan::random(area, recipe, &mut Random::seed_from_u64(!seed)));
        Self {
            recipe,
            old_plan: plan.clone(),
            plan,
            goal: Cell::ORIGIN,
            model: model.map(|terrain| Arc::new(terrain.tiles.clone())),
            explorer: Explorer::default(),
            second_explorer: Explorer::default(),
        }
    }

    fn charge_for_look(&self, tiles: &Grid<Tile>, brief: &Brief, costs: &mut Costs) {
        let look = Look::of(tiles);
        costs.fine(look.excess(), OUTSIDE_THE_LIMITS);
        costs.add(look.corners, A_CORNER);
        costs.add(look.pinches + look.stubs, 1.5);
        costs.add(look.halls, A_HALL);
        // A short level leaves more of the board empty. Between a third and a half of it is rooms.
        let wanted =
            (look.cells * 9 / 20).min(brief.moves.map_or(usize::MAX, |moves| 22 + moves as usize));
        costs.add(look.tiles.abs_diff(wanted), A_TILE_OFF);
        costs.add(look.quads.abs_diff(look.tiles * 42 / 100), A_TILE_OFF);
        if self.recipe.fragile {
            costs.add(look.fragile.abs_diff(look.tiles / 5), 0.3);
            costs.add(look.seams, 0.2);
            costs.add(look.patches, 1.0);
        }
        let is_tile = |cell: &Cell| tiles.get(*cell).is_some_and(|tile| tile != Tile::Hole);
        for span in &self.plan.spans {
            let (sides, ends) = span.surroundings();
            costs.add(
                sides.into_iter().flat_map(Area::cells).filter(is_tile).count(),
                AN_UNCLEAR_BRIDGE,
            );
            costs.add(ends.iter().filter(|end| !is_tile(end)).count(), AN_UNCLEAR_BRIDGE);
        }
        costs.add(bare_sides(tiles, self.plan.start), A_BARE_SIDE / 2.0);
    }

    /// The way to the best place for the goal.
    fn choose_goal(
        &mut self,
        tiles: &Grid<Tile>,
        brief: &Brief,
        costs: &mut Costs,
    ) -> Option<Node> {
        const LOOKS_PAST: u32 = 6;
        let most_moves = brief.moves.map_or(u32::MAX, |moves| moves.saturating_add(LOOKS_PAST));
        self.explorer.explore(&self.plan, tiles, Paved::Nothing, most_moves);
        let every_trigger = (1 << self.plan.triggers.len()) - 1;
        let is_islands = self.recipe.style == Style::Islands;
        let price = |node: &Node, cell: Cell, skipped: u16| {
            let length = match brief.moves {
                Some(moves) => f64::from(moves.abs_diff(node.moves.into())),
                None => -f64::from(node.moves),
            };
            let room = if is_islands { bare_sides(tiles, cell) as f64 * A_BARE_SIDE } else { 0.0 };
            A_MOVE_OFF * length + NOT_NEEDED * f64::from(skipped.count_ones()) + room
        };

        // Each with the triggers that it is known to be reachable without.
        let (mut goals, mut is_taken) = (Vec::new(), tiles.map(|&tile| tile != Tile::Floor));
        for split in self.plan.triggers.iter().filter(|trigger| trigger.tile == Tile::Split) {
            is_taken[split.targets[0]] = true;
            is_taken[split.targets[1]] = true;
        }
        for node in &self.explorer.nodes {
            if let Some(cell) = self.explorer.standing(node).filter(|&cell| !is_taken[cell]) {
                is_taken[cell] = true;
                goals.push((*node, cell, every_trigger & !node.used));
            }
        }
        let allowance = costs.limit - costs.total;
        goals.retain(|(node, cell, skipped)| price(node, *cell, *skipped) <= allowance);
        for index in 0..self.plan.triggers.len() {
            if goals.iter().all(|goal| goal.2 >> index & 1 == 1) {
                continue;
            }
            let other = &mut self.second_explorer;
            other.explore(&self.plan, tiles, Paved::Trigger(index), u32::MAX);
            for cell in other.nodes.iter().filter_map(|node| other.standing(node)) {
                if let Some(goal) = goals.iter_mut().find(|goal| goal.1 == cell) {
                    goal.2 |= 1 << index;
                }
            }
            goals.retain(|(node, cell, skipped)| price(node, *cell, *skipped) <= allowance);
        }
        let priced = goals
            .into_iter()
            .map(|(node, cell, skipped)| (price(&node, cell, skipped), node, cell, skipped));
        let (price, node, cell, skipped) = priced.min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.goal = cell;
        costs.total += price;
        costs.is_fit &=
            skipped == 0 && brief.moves.is_none_or(|moves| moves == u32::from(node.moves));
        Some(node)
    }

    fn charge_for_route(&self, tiles: &Grid<Tile>, win: Node, costs: &mut Costs) {
        // Coming back to a cell after this many moves is doubling back, not shuffling on the spot.
        const A_WHILE: u16 = 8;
        let moves = usize::from(win.moves);
        let (mut is_near, mut last_visit) = (tiles.map(|_| false), tiles.map(|_| 0));
        let (mut turns, mut fresh, mut later) = (0, 0, None);
        let (mut stretch, mut longest_stretch) = (0, 0);
        for node in self.explorer.way_back(win) {
            stretch = if node.is_fork { 0 } else { stretch + 1 };
            longest_stretch = longest_stretch.max(stretch);
            turns += usize::from(
                node.moves > 0 && later.is_some_and(|direction| direction != node.direction),
            );
            later = Some(node.direction);
            let cells = self.explorer.cells(&node);
            fresh += usize::from(
                cells.iter().all(|&cell| last_visit[cell] < node.moves.saturating_add(A_WHILE)),
            );
            for cell in cells {
                last_visit[cell] = last_visit[cell].max(node.moves);
                is_near.fill(Area::from(cell).expanded(1), true);
            }
        }
        let mut is_touched = tiles.map(|_| false);
        let mut positions = 0;
        for node in &self.explorer.nodes {
            // What lies past the goal may only be reached through it.
            positions += usize::from(node.moves <= win.moves);
            for cell in self.explorer.cells(node) {
                is_touched[cell] = true;
            }
        }
        let count_outside = |inside: &Grid<bool>| {
            tiles
                .values()
                .iter()
                .zip(inside.values())
                .filter(|&(&tile, &is_in)| tile != Tile::Hole && !is_in)
                .count()
        };
        let idle = count_outside(&is_near);
        costs.fine((3 * moves + 1).saturating_sub(positions), A_MISSING_POSITION);
        costs.fine((moves * 2).div_ceil(5).saturating_sub(turns), 1.0);
        costs.fine(idle.saturating_sub(MOST_IDLE_TILES), 0.5);
        costs.add(idle, AN_IDLE_TILE);
        costs.add(longest_stretch.max(USUAL_STRETCH) - USUAL_STRETCH, A_MOVE_OF_WALKING);
        costs.add(count_outside(&is_touched), 0.5);
        costs.add(fresh.saturating_sub(moves / 2), A_FRESH_CELL);
    }

    /// Whether the goal is as far with `paved` as plain floor.
    fn is_pointless(&mut self, tiles: &Grid<Tile>, paved: Paved, win: Node) -> bool {
        let other = &mut self.second_explorer;
        other.explore(&self.plan, tiles, paved, u32::from(win.moves) - 1);
        !other.nodes.iter().any(|node| other.standing(node) == Some(self.goal))
    }
}

/// So many moves with no fork are usual in the original stages.
const USUAL_STRETCH: usize = 7;
/// The tiles that may lie more than a cell from the solution.
const MOST_IDLE_TILES: usize = 8;

impl Mutable for Islands {
    fn temperature(&self, spent: f64, _: u32) -> f64 {
        let hottest = if self.model.is_some() { 0.6 } else { HOTTEST };
        COLDEST + (hottest - COLDEST) * (1.0 - spent) * (1.0 - spent)
    }

    fn cells(&self) -> usize {
        self.plan.ground.area().size()
    }

    fn working_bytes(&self) -> usize {
        2 * Explorer::bytes_for(&self.plan)
    }

    fn rest(&mut self) {
        self.explorer = Explorer::default();
        self.second_explorer = Explorer::default();
    }

    fn mutate(&mut self, rng: &mut Random) {
        self.old_plan.clone_from(&self.plan);
        self.plan.mutate(self.recipe, rng);
        while rand::RngExt::random_ratio(rng, 1, 4) {
            self.plan.mutate(self.recipe, rng);
        }
    }

    fn revert(&mut self) {
        std::mem::swap(&mut self.plan, &mut self.old_plan);
    }

    /// The cheap terms come first, since most changes are turned down.
    fn rate(&mut self, threshold: f64, brief: &Brief, control: &Control) -> Option<Rating> {
        let tiles = self.plan.tiles()?;
        let is_islands = self.recipe.style == Style::Islands;
        let mut costs = Costs::new(threshold);
        costs.add(self.plan.spans.iter().filter(|span| span.second.is_some()).count(), 0.3);
        if is_islands {
            self.charge_for_look(&tiles, brief, &mut costs);
        }
        if let Some(model) = &self.model {
            let changed =
                model.values().iter().zip(tiles.values()).filter(|(old, new)| old != new).count();
            let wanted = self.cells() / 8;
            costs.fine((wanted / 2).saturating_sub(changed), 0.5);
            costs.add(changed.abs_diff(wanted), 0.3);
        }
        if brief.moves.is_some() {
            costs.is_within_limit()?;
        }
        let win = self.choose_goal(&tiles, brief, &mut costs)?;
        if is_islands {
            self.charge_for_route(&tiles, win, &mut costs);
        }
        if self.recipe.fragile {
            costs.is_within_limit()?;
            costs.fine(
                usize::from(self.is_pointless(&tiles, Paved::Fragile, win)),
                NOT_NEEDED / 2.0,
            );
        }
        for index in 0..self.plan.spans.len() {
            costs.is_within_limit()?;
            if self.plan.spans[index].is_extended {
                costs.add(
                    usize::from(self.is_pointless(&tiles, Paved::Span(index), win)),
                    NOT_NEEDED / 2.0,
                );
            }
        }
        costs.is_within_limit()?;
        if is_islands {
            let most = WANTED_TRIES * usize::from(win.moves);
            let tries = hopeful_tries(&self.plan.terrain(tiles, self.goal), most, control).ok()?;
            costs.add(most - tries, A_TRY_A_MOVE / f64::from(win.moves));
            costs.is_within_limit()?;
        }
        if brief.unique {
            let count = count_solutions(&self.board(), control).unwrap_or(u64::MAX);
            costs.fine(doublings(count), 1.5);
        }
        costs.rating(win.moves.into())
    }

    fn board(&self) -> Board {
        let tiles =
            self.plan.tiles().expect("only a plan that has been rated is asked for its board");
        Board::Bloxorz(self.plan.terrain(tiles, self.goal))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Answer;
    use crate::testing::{for_seeds, plain_answer};

    #[test]
    fn the_explorer_agrees_with_the_general_search() {
        let compared = std::cell::Cell::new(0);
        for_seeds(300, |rng| {
            let recipe =
                Recipe { style: Style::Dense, soft: 1, heavy: 1, splits: 1, fragile: true };
            let mut plan = Plan::random(Area::sized(7, 9), recipe, rng);
            for _ in 0..12 {
                plan.mutate(recipe, rng);
            }
            let (Some(tiles), mut explorer) = (plan.tiles(), Explorer::default()) else { return };
            explorer.explore(&plan, &tiles, Paved::Nothing, u32::MAX);
            for goal in tiles.area().cells().filter(|&cell| tiles[cell] == Tile::Floor).step_by(9) {
                let win = explorer.nodes.iter().find(|node| explorer.standing(node) == Some(goal));
                let answer =
                    win.map_or(Answer::Impossible, |node| Answer::Moves(node.moves.into()));
                assert_eq!(
                    answer,
                    plain_answer(&Board::Bloxorz(plan.terrain(tiles.clone(), goal)))
                );
                compared.set(compared.get() + 1);
            }
        });
        assert!(compared.get() > 100);
    }
}

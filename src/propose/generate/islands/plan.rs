//! A level as its parts: ground, with a start, switches, split tiles and bridges laid over it. It has no goal.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::grid::{Area, Cell, Grid};
use crate::propose::generate::anneal::Random;
use crate::propose::generate::ground::random_cell;
use crate::propose::generate::{Recipe, Style};
use crate::puzzle::bloxorz::{Terrain, Tile, WireAction};

#[derive(Clone, Copy)]
pub struct Trigger {
    pub at: Cell,
    pub tile: Tile,
    /// Only a split tile has any use for them.
    pub targets: [Cell; 2],
}

/// A switch, by its place in the plan, and what it does.
pub type Wire = (usize, WireAction);

#[derive(Clone, Copy)]
pub struct Span {
    pub area: Area,
    pub is_extended: bool,
    /// Changes the bridge from how it starts.
    pub first: Wire,
    /// Changes it back.
    pub second: Option<Wire>,
}

impl Span {
    pub fn wires(&self) -> impl Iterator<Item = Wire> {
        [self.first].into_iter().chain(self.second)
    }

    /// The cells along its two sides, which should be holes, and those at its two ends, which shouldn't.
    pub fn surroundings(&self) -> ([Area; 2], [Cell; 2]) {
        let [ahead, aside] = if self.area.rows == 1 {
            [Cell::new(0, 1), Cell::new(1, 0)]
        } else {
            [Cell::new(1, 0), Cell::new(0, 1)]
        };
        (
            [self.area.shifted(aside), self.area.shifted(-aside)],
            [self.area.corner() - ahead, self.area.last() + ahead],
        )
    }
}

#[derive(Clone)]
pub struct Plan {
    pub ground: Grid<Tile>,
    pub start: Cell,
    /// The switches come first.
    pub triggers: Vec<Trigger>,
    pub spans: Vec<Span>,
}

fn index_below(count: usize, rng: &mut Random) -> usize {
    // A draw of `usize` would differ between 32 and 64 bits.
    rng.random_range(0..count as u32) as usize
}

fn action_from(is_extended: bool, rng: &mut Random) -> WireAction {
    match (rng.random_ratio(2, 5), is_extended) {
        (true, _) => WireAction::Toggle,
        (false, true) => WireAction::Retract,
        (false, false) => WireAction::Extend,
    }
}

impl Plan {
    pub fn random(area: Area, recipe: Recipe, rng: &mut Random) -> Self {
        let kinds = [
            (Tile::SoftSwitch, recipe.soft),
            (Tile::HeavySwitch, recipe.heavy),
            (Tile::Split, recipe.splits),
        ];
        let mut plan = Self {
            ground: Grid::filled(area.rows, area.cols, Tile::Floor),
            start: random_cell(area, rng),
            triggers: Vec::new(),
            spans: Vec::new(),
        };
        for (tile, count) in kinds {
            for _ in 0..count {
                let targets = [random_cell(area, rng), random_cell(area, rng)];
                plan.triggers.push(Trigger { at: random_cell(area, rng), tile, targets });
            }
        }
        // Each switch opens a way, and in half of the roomier levels one also closes a way.
        let has_trap =
            recipe.switches() > 0 && area.size() >= 20 * recipe.mechanisms() && rng.random();
        for index in 0..recipe.switches() + usize::from(has_trap) {
            let is_extended = index == recipe.switches();
            let switch = if is_extended { index_below(index, rng) } else { index };
            let first = (switch, action_from(is_extended, rng));
            plan.spans.push(Span { area, is_extended, first, second: None });
            plan.move_span(index, rng);
        }
        plan
    }

    /// The plan of a level that was made from one.
    pub fn of(terrain: &Terrain) -> Option<Self> {
        let mut triggers = Vec::new();
        for (at, tile) in terrain.triggers() {
            let split = terrain.wiring.splits.iter().find(|split| split.at == at);
            triggers.push(Trigger { at, tile, targets: split.map_or([at; 2], |split| split.to) });
        }
        triggers.sort_by_key(|trigger| trigger.tile == Tile::Split);
        let mut spans = Vec::<Span>::new();
        for (cell, tile) in terrain.features().filter(|(_, tile)| tile.is_bridge()) {
            if spans.iter().any(|span| span.area.contains(cell)) {
                continue;
            }
            let (is_extended, mut wires) = (tile == Tile::ExtendedBridge, Vec::new());
            for (switch, action, _) in terrain.wiring.wires().filter(|wire| wire.2 == cell) {
                wires.push((triggers.iter().position(|trigger| trigger.at == switch)?, action));
            }
            wires.sort_by_key(|wire| !wire.1.changes(is_extended));
            let area = Area::around(terrain.tiles.region(cell, Tile::is_bridge))?;
            spans.push(Span {
                area,
                is_extended,
                first: *wires.first()?,
                second: wires.get(1).copied(),
            });
        }
        let ground = terrain.tiles.map(|&tile| if tile.is_ground() { tile } else { Tile::Floor });
        Some(Self { ground, start: *terrain.find(Tile::Start).first()?, triggers, spans })
    }

    /// `None` if parts are in one another's way. Switches and bridges keep a cell apart, which reads well and
    /// avoids most of the corners in which the two sets of rules differ.
    pub fn tiles(&self) -> Option<Grid<Tile>> {
        let mut tiles = self.ground.clone();
        let bridge = |span: &Span| {
            if span.is_extended { Tile::ExtendedBridge } else { Tile::RetractedBridge }
        };
        let spans = self.spans.iter().map(|span| (span.area, bridge(span)));
        let triggers = self.triggers.iter().map(|trigger| (Area::from(trigger.at), trigger.tile));
        for (area, tile) in spans.chain(triggers) {
            let is_taken = |cell: Cell| tiles.get(cell).is_some_and(|tile| !tile.is_ground());
            let is_crowded =
                |cell: Cell| is_taken(cell) || cell.neighbours().iter().any(|&near| is_taken(near));
            if !tiles.area().covers(area) || area.cells().any(is_crowded) {
                return None;
            }
            tiles.fill(area, tile);
        }
        if !tiles[self.start].is_ground() {
            return None;
        }
        tiles[self.start] = Tile::Start;
        for split in self.triggers.iter().filter(|trigger| trigger.tile == Tile::Split) {
            let [a, b] = split.targets;
            if a.distance(b) < 2 || !tiles[a].is_ground() || !tiles[b].is_ground() {
                return None;
            }
            tiles[a] = Tile::Floor;
            tiles[b] = Tile::Floor;
        }
        Some(tiles)
    }

    /// `tiles` are this plan's.
    pub fn terrain(&self, tiles: Grid<Tile>, goal: Cell) -> Terrain {
        let mut terrain = Terrain::from(tiles);
        terrain.tiles[goal] = Tile::Goal;
        for span in &self.spans {
            for (switch, action) in span.wires() {
                for cell in span.area.cells() {
                    terrain.wiring.connect(self.triggers[switch].at, cell, Some(action));
                }
            }
        }
        for trigger in &self.triggers {
            terrain
                .wiring
                .aim(trigger.at, (trigger.tile == Tile::Split).then_some(trigger.targets));
        }
        terrain.wiring.switches.sort_by_key(|switch| switch.at);
        terrain.wiring.splits.sort_by_key(|split| split.at);
        terrain.wiring.needs = terrain.triggers().map(|(cell, _)| cell).collect();
        terrain
    }

    pub fn mutate(&mut self, recipe: Recipe, rng: &mut Random) {
        match rng.random_range(0..20) {
            0 => self.start = self.elsewhere(self.start, rng),
            1..=3 if !self.triggers.is_empty() => {
                let index = index_below(self.triggers.len(), rng);
                let mut trigger = self.triggers[index];
                let part = if trigger.tile == Tile::Split { index_below(3, rng) } else { 2 };
                let cell = trigger.targets.get_mut(part).unwrap_or(&mut trigger.at);
                *cell = self.elsewhere(*cell, rng);
                self.triggers[index] = trigger;
            }
            4 | 5 if !self.spans.is_empty() => {
                self.move_span(index_below(self.spans.len(), rng), rng)
            }
            6 if !self.spans.is_empty() => {
                self.rewire(index_below(self.spans.len(), rng), recipe.switches(), rng)
            }
            _ => self.paint(recipe, rng),
        }
    }

    /// A cell nearby, or any tile.
    fn elsewhere(&self, cell: Cell, rng: &mut Random) -> Cell {
        let area = self.ground.area();
        if rng.random() {
            return area.nearest(cell + random_cell(Area::sized(3, 3), rng) - Cell::new(1, 1));
        }
        self.any_tile(rng)
    }

    fn any_tile(&self, rng: &mut Random) -> Cell {
        const ATTEMPTS: usize = 16;
        let mut cells =
            std::iter::repeat_with(|| random_cell(self.ground.area(), rng)).take(ATTEMPTS);
        cells.find(|&cell| self.ground[cell] != Tile::Hole).unwrap_or(self.start)
    }

    fn move_span(&mut self, index: usize, rng: &mut Random) {
        let corner =
            self.elsewhere(self.ground.area().nearest(self.spans[index].area.corner()), rng);
        let span = &mut self.spans[index];
        span.area =
            if rng.random() { Area::sized(1, 2) } else { Area::sized(2, 1) }.shifted(corner);
        self.ground.fill(span.area, Tile::Floor);
        if rng.random() {
            for side in span.surroundings().0 {
                self.ground.fill(side, Tile::Hole);
            }
        }
    }

    fn rewire(&mut self, index: usize, switches: usize, rng: &mut Random) {
        let (span, switch) = (&mut self.spans[index], index_below(switches, rng));
        match rng.random_range(0..3) {
            0 => span.first.1 = action_from(span.is_extended, rng),
            1 if span.is_extended => span.first.0 = switch,
            _ => {
                let second = (switch, action_from(!span.is_extended, rng));
                span.second = span.second.is_none().then_some(second);
            }
        }
        span.second.take_if(|second| second.0 == span.first.0);
    }

    /// A small rectangle, on or beside the ground that there is.
    fn paint(&mut self, recipe: Recipe, rng: &mut Random) {
        const SIDES: [i32; 8] = [1, 1, 1, 1, 2, 2, 3, 4];
        let [rows, cols] = [(); 2].map(|()| SIDES.choose(rng).copied().unwrap_or(1));
        let corner = self.any_tile(rng) - random_cell(Area::sized(rows + 2, cols + 2), rng)
            + Cell::new(1, 1);
        let Some(area) = Area::sized(rows, cols).shifted(corner).intersection(self.ground.area())
        else {
            return;
        };
        let has_fragile = recipe.fragile || recipe.style == Style::Dense;
        let tile = match self.ground[area.corner() + random_cell(area, rng)] {
            Tile::Fragile if rng.random() => Tile::Floor,
            Tile::Hole | Tile::Floor if has_fragile && rng.random_ratio(1, 3) => Tile::Fragile,
            Tile::Hole => Tile::Floor,
            _ => Tile::Hole,
        };
        self.ground.fill(area, tile);
    }
}

//! A quick search of a plan under Game rules, to every place where its goal might go. It only steers the
//! generator: the solver has the last word on each level.

use super::plan::Plan;
use crate::grid::{Cell, Direction, Grid};
use crate::puzzle::Load;
use crate::puzzle::bloxorz::{Tile, WireAction};

/// A block at the edge rolls this far out.
const MARGIN: i32 = 2;

/// What the search treats as plain floor.
#[derive(Clone, Copy, PartialEq)]
pub enum Paved {
    Nothing,
    Trigger(usize),
    Span(usize),
    Fragile,
}

#[derive(Clone, Copy)]
pub struct Node {
    /// Places in the padded board, the lesser first.
    halves: [u16; 2],
    /// A bit for each bridge that is extended.
    open: u8,
    pub direction: Direction,
    /// A bit for each switch and split tile that was set off on the way.
    pub used: u16,
    pub moves: u16,
    /// The whole block has more than one way on from here, besides back. It is known once the node has been expanded.
    pub is_fork: bool,
    parent: u32,
}

#[derive(Clone, Copy)]
struct Place {
    tile: Tile,
    /// The bit of its bridge, or 0.
    gate: u8,
    trigger: u8,
}

#[derive(Clone, Copy, Default)]
struct Effect {
    /// The bridges of each action, in the order of [`WireAction::ALL`].
    bridges: [u8; 3],
    targets: [u16; 2],
}

#[derive(Clone, Default)]
pub struct Explorer {
    width: u16,
    places: Vec<Place>,
    effects: Vec<Effect>,
    bridges: usize,
    seen: Vec<u64>,
    /// The words of `seen` that have a bit set.
    marked: Vec<u32>,
    /// How many of the last node's moves were legal.
    legal_moves: usize,
    pub nodes: Vec<Node>,
}

impl Explorer {
    /// The size of its table of states.
    pub fn bytes_for(plan: &Plan) -> usize {
        let places = plan.ground.area().expanded(MARGIN).size();
        let has_split = plan.triggers.iter().any(|trigger| trigger.tile == Tile::Split);
        ((3 * places + if has_split { places * places } else { 0 }) << plan.spans.len()) / 8 + 8
    }

    /// Finds the positions within `most_moves` of the start, nearest first. `tiles` are the plan's.
    pub fn explore(&mut self, plan: &Plan, tiles: &Grid<Tile>, paved: Paved, most_moves: u32) {
        self.lay_out(plan, tiles, paved);
        for word in self.marked.drain(..) {
            self.seen[word as usize] = 0;
        }
        self.seen.resize(Self::bytes_for(plan) / 8, 0);
        self.nodes.clear();
        let open =
            plan.spans.iter().rev().fold(0, |bits, span| bits << 1 | u8::from(span.is_extended));
        let halves = [self.place(plan.start); 2];
        self.add(Node {
            halves,
            open,
            direction: Direction::Up,
            used: 0,
            moves: 0,
            is_fork: false,
            parent: 0,
        });
        let mut current = 0;
        while let Some(&node) =
            self.nodes.get(current).filter(|node| u32::from(node.moves) < most_moves)
        {
            let from = Node { moves: node.moves.saturating_add(1), parent: current as u32, ..node };
            let steps = [self.width.wrapping_neg(), self.width, u16::MAX, 1];
            self.legal_moves = 0;
            for (direction, step) in Direction::ALL.into_iter().zip(steps) {
                self.go(Node { direction, ..from }, step);
            }
            let gap = node.halves[1] - node.halves[0];
            let is_whole = gap <= 1 || gap == self.width;
            self.nodes[current].is_fork =
                is_whole && self.legal_moves > if current == 0 { 1 } else { 2 };
            current += 1;
        }
    }

    /// The cell under a standing block.
    pub fn standing(&self, node: &Node) -> Option<Cell> {
        (node.halves[0] == node.halves[1]).then(|| self.cell(node.halves[0]))
    }

    pub fn cells(&self, node: &Node) -> [Cell; 2] {
        node.halves.map(|place| self.cell(place))
    }

    /// From `node` back to the start.
    pub fn way_back(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |node| {
            (node.moves > 0).then(|| self.nodes[node.parent as usize])
        })
    }

    fn place(&self, cell: Cell) -> u16 {
        ((cell.row + MARGIN) * i32::from(self.width) + cell.col + MARGIN) as u16
    }

    fn cell(&self, place: u16) -> Cell {
        Cell::new(i32::from(place / self.width) - MARGIN, i32::from(place % self.width) - MARGIN)
    }

    fn lay_out(&mut self, plan: &Plan, tiles: &Grid<Tile>, paved: Paved) {
        let padded = tiles.framed(tiles.area().expanded(MARGIN), Tile::Hole);
        self.width = padded.cols() as u16;
        self.bridges = plan.spans.len();
        self.places.clear();
        self.places.extend(padded.values().iter().map(|&tile| {
            let tile =
                if tile == Tile::Fragile && paved == Paved::Fragile { Tile::Floor } else { tile };
            Place { tile, gate: 0, trigger: 0 }
        }));
        self.effects.clear();
        for (index, trigger) in plan.triggers.iter().enumerate() {
            let tile = if paved == Paved::Trigger(index) { Tile::Floor } else { trigger.tile };
            let place = usize::from(self.place(trigger.at));
            self.places[place] = Place { tile, gate: 0, trigger: index as u8 };
            self.effects.push(Effect {
                bridges: [0; 3],
                targets: trigger.targets.map(|cell| self.place(cell)),
            });
        }
        for (index, span) in plan.spans.iter().enumerate() {
            let gate = if paved == Paved::Span(index) { 0 } else { 1 << index };
            for cell in span.area.cells() {
                let place = usize::from(self.place(cell));
                self.places[place] = Place { tile: Tile::Floor, gate, trigger: 0 };
            }
            for (switch, action) in span.wires() {
                self.effects[switch].bridges[action as usize] |= gate;
            }
        }
    }

    #[inline(always)]
    fn go(&mut self, node: Node, step: u16) {
        let [a, b] = node.halves;
        let [next_a, next_b] = [a.wrapping_add(step), b.wrapping_add(step)];
        if a == b {
            let far = next_a.wrapping_add(step);
            self.land(node, [next_a, far], [next_a, far], Load::Light);
        } else if next_a == b || next_b == a {
            let far = if next_a == b { next_b } else { next_a };
            self.land(node, [far; 2], [far], Load::Full);
        } else if b - a == 1 || b - a == self.width {
            self.land(node, [next_a, next_b], [next_a, next_b], Load::Light);
        } else {
            self.land(node, [next_a, b], [next_a], Load::Light);
            self.land(node, [a, next_b], [next_b], Load::Light);
        }
    }

    #[inline(always)]
    fn land<const N: usize>(
        &mut self,
        mut node: Node,
        mut halves: [u16; 2],
        contacts: [u16; N],
        load: Load,
    ) {
        let places = contacts.map(|place| self.places[usize::from(place)]);
        if places.iter().any(|place| !place.tile.carries(load) || place.gate & !node.open != 0) {
            return;
        }
        self.legal_moves += 1;
        for place in places.iter().filter(|place| place.tile.is_triggered_by(load)) {
            let Effect { bridges, targets } = self.effects[usize::from(place.trigger)];
            node.used |= 1 << place.trigger;
            node.open |= bridges[WireAction::Extend as usize];
            node.open &= !bridges[WireAction::Retract as usize];
            node.open ^= bridges[WireAction::Toggle as usize];
            if place.tile == Tile::Split {
                halves = targets;
            }
        }
        self.add(Node { halves: [halves[0].min(halves[1]), halves[0].max(halves[1])], ..node });
    }

    #[inline(always)]
    fn add(&mut self, node: Node) {
        let ([a, b], count) = (node.halves.map(usize::from), self.places.len());
        let piece = match b - a {
            gap @ (0 | 1) => 3 * a + gap,
            gap if gap == usize::from(self.width) => 3 * a + 2,
            _ => (3 + a) * count + b,
        };
        let state = piece << self.bridges | usize::from(node.open);
        let (word, bit) = (state / 64, 1 << (state % 64));
        if self.seen[word] & bit == 0 {
            self.seen[word] |= bit;
            self.marked.push(word as u32);
            self.nodes.push(node);
        }
    }
}

//! Everywhere the block could get to if no bridge ever retracted and each cube moved on its own.
//!
//! That takes in every position of the real level, in time that is linear in the board. So a flood
//! that never stands on the goal proves that the level is unsolvable. With no mechanisms it is exact.

use super::layout::{CUBE, Feature, FlatBoard, Position};
use crate::grid::Cell;
use crate::puzzle::bloxorz::WireAction;

/// A pose or one of the two cubes, on a spot.
#[derive(Clone, Copy)]
struct Place {
    spot: u32,
    /// A pose's kind, or one of [`CUBES`].
    kind: u32,
}

impl Place {
    fn of_pose(pose: u32) -> Self {
        Self { spot: pose / 4, kind: pose % 4 }
    }
}

const CUBES: [u32; 2] = [CUBE, CUBE + 1];

pub struct Flood<'a> {
    pub layout: &'a FlatBoard,
    /// For each spot, a bit for each kind of [`Place`].
    reached: Vec<u8>,
    pending: Vec<Place>,
    /// For each group that nothing has extended yet, the places that wait for it.
    waiting: Vec<Option<Vec<Place>>>,
}

impl<'a> Flood<'a> {
    /// A flood that has yet to spread.
    pub fn new(layout: &'a FlatBoard, start: Position) -> Self {
        let waiting =
            layout.groups.iter().map(|group| (!group.starts_extended).then(Vec::new)).collect();
        let mut flood = Self {
            layout,
            reached: vec![0; FlatBoard::spots(layout.area())],
            pending: Vec::new(),
            waiting,
        };
        match start {
            Position::Whole(pose) => flood.put(Place::of_pose(pose)),
            Position::Cubes(spots) => flood.put_cubes(spots),
        }
        flood
    }

    /// Spreads until it stands on the goal, and gives whether it does.
    pub fn spread_to_goal(&mut self) -> bool {
        while !self.has_pose(4 * self.layout.goal) && self.advance() {}
        self.has_pose(4 * self.layout.goal)
    }

    pub fn spread_everywhere(&mut self) {
        while self.advance() {}
    }

    #[inline]
    pub fn has_pose(&self, pose: u32) -> bool {
        self.has(Place::of_pose(pose))
    }

    pub fn has_cube(&self, spot: u32) -> bool {
        CUBES.into_iter().any(|kind| self.has(Place { spot, kind }))
    }

    /// Whether any half of the whole block is ever on `spot`.
    pub fn has_block(&self, spot: u32) -> bool {
        self.layout.covering(spot).into_iter().any(|pose| self.has_pose(pose))
    }

    pub fn is_extended(&self, group: usize) -> bool {
        self.waiting[group].is_none()
    }

    /// Whether one more move could come down on `cell`, if that were floor.
    pub fn could_land_on(&self, cell: Cell) -> bool {
        let layout = self.layout;
        let spot = layout.spot(cell);
        let is_one_roll_away = |pose: u32| {
            let is_carried = layout
                .halves(pose)
                .iter()
                .all(|&half| half == spot || layout.footing(half).carries(CUBE));
            is_carried && layout.rolled(pose).into_iter().any(|from| self.has_pose(from))
        };
        layout.covering(spot).into_iter().any(is_one_roll_away)
            || layout.steps.iter().any(|&step| self.has_cube(spot.wrapping_add(step)))
    }

    /// Lets the flood onto a group of bridges, as a switch would.
    pub fn extend(&mut self, group: usize) {
        for place in self.waiting[group].take().unwrap_or_default() {
            self.try_put(place);
        }
    }

    #[inline]
    fn has(&self, place: Place) -> bool {
        self.reached[place.spot as usize] >> place.kind & 1 == 1
    }

    /// Gives false if there is nowhere left to go.
    #[inline]
    fn advance(&mut self) -> bool {
        let layout = self.layout;
        let Some(Place { spot, kind }) = self.pending.pop() else { return false };
        if kind >= CUBE {
            self.press(spot, false);
            let other_cube = CUBES[0] + CUBES[1] - kind;
            for step in layout.steps {
                let next = spot.wrapping_add(step);
                self.try_put(Place { spot: next, kind });
                if self.has(Place { spot: next, kind: other_cube })
                    && let Some(pose) = layout.joined(spot, next)
                {
                    self.put(Place::of_pose(pose));
                }
            }
            return true;
        }
        let pose = 4 * spot + kind;
        if layout.footing(spot).touches_feature(kind) {
            let [first, second] = layout.halves(pose);
            self.press(first, first == second);
            self.press(second, first == second);
            match *layout.feature(first) {
                Feature::Split { targets } if first == second => {
                    self.put_cubes(targets);
                    return true;
                }
                Feature::Goal if first == second => return true,
                _ => {}
            }
        }
        for next in layout.rolled(pose) {
            self.try_put(Place::of_pose(next));
        }
        true
    }

    fn press(&mut self, spot: u32, is_standing: bool) {
        let layout = self.layout;
        if let Feature::Switch { is_heavy, wires } = layout.feature(spot)
            && (is_standing || !is_heavy)
        {
            for wire in &layout.wires[wires.clone()] {
                if wire.action != WireAction::Retract {
                    self.extend(wire.group);
                }
            }
        }
    }

    #[inline(always)]
    fn try_put(&mut self, place: Place) {
        let (footing, kind) = (self.layout.footing(place.spot), place.kind.min(CUBE));
        if !footing.carries(kind) || self.has(place) {
            return;
        }
        if footing.touches_feature(kind) {
            for spot in self.layout.halves(4 * place.spot + kind) {
                if let Feature::Bridge { group } = *self.layout.feature(spot)
                    && let Some(waiting) = &mut self.waiting[group]
                {
                    return waiting.push(place);
                }
            }
        }
        self.put(place);
    }

    fn put_cubes(&mut self, spots: [u32; 2]) {
        for (spot, kind) in spots.into_iter().zip(CUBES) {
            self.put(Place { spot, kind });
        }
    }

    #[inline(always)]
    fn put(&mut self, place: Place) {
        if !self.has(place) {
            self.reached[place.spot as usize] |= 1 << place.kind;
            self.pending.push(place);
        }
    }
}

//! The states of a search, layer by layer. Ways back from the goal are found by looking through the
//! layer before, so no state has to name its parent.

use rustc_hash::FxHashSet;

use super::layout::Position;
use super::model::{Model, Setting};
use crate::grid::Direction;
use crate::puzzle::{Move, Solution};
use crate::solve::{Control, Stopped};

#[derive(Clone, Copy)]
pub struct WholeBlock {
    pub pose: u32,
    pub setting: u32,
}

#[derive(Clone, Copy, Default)]
pub struct TwoCubes {
    pub spots: [u32; 2],
    pub setting: u32,
}

#[derive(Default)]
pub struct Trail {
    pub blocks: Vec<WholeBlock>,
    pub cubes: Vec<TwoCubes>,
    /// By number.
    pub settings: Vec<Setting>,
    /// Where each layer ends in `blocks` and in `cubes`.
    ends: Vec<(usize, usize)>,
}

/// One move of a solution.
#[derive(Clone, Copy)]
struct Link {
    /// With the cube that moves active.
    from: Position,
    setting: Setting,
    way: usize,
    to: Position,
}

impl Trail {
    pub fn len(&self) -> usize {
        self.blocks.len() + self.cubes.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.blocks[..])
            + size_of_val(&self.cubes[..])
            + size_of_val(&self.settings[..])
            + size_of_val(&self.ends[..])
    }

    /// The length of the solution, if the search has ended in a win.
    pub fn moves(&self) -> usize {
        self.ends.len()
    }

    pub fn end_layer(&mut self) -> (usize, usize) {
        let end = (self.blocks.len(), self.cubes.len());
        self.ends.push(end);
        end
    }

    fn layer(&self, depth: usize) -> (&[WholeBlock], &[TwoCubes]) {
        let begin = if depth == 0 { (0, 0) } else { self.ends[depth - 1] };
        let end = self.ends[depth];
        (&self.blocks[begin.0..end.0], &self.cubes[begin.1..end.1])
    }

    /// A shortest solution, from a search that began at `start` and ended in a win.
    pub fn solution(&self, model: &Model, start: Position) -> Solution {
        let mut links: Vec<Link> = Vec::with_capacity(self.moves());
        for depth in (0..self.moves()).rev() {
            links.push(self.link_before(model, depth, links.last()));
        }
        let mut moves = Vec::with_capacity(links.len());
        let mut position = start;
        for link in links.iter().rev() {
            if link.from != position {
                moves.push(Move::Swap);
            }
            moves.push(Move::Go(Direction::ALL[link.way]));
            position = link.to;
        }
        Solution(moves)
    }

    /// A move from the layer at `depth` that `next` can follow, or that wins if there is no `next`.
    fn link_before(&self, model: &Model, depth: usize, next: Option<&Link>) -> Link {
        let layout = model.layout;
        let wanted = next.map_or(Position::Whole(4 * layout.goal), |next| next.from);
        // Keeping to one cube and going straight on gives a solution that is easy to read.
        let merit =
            |link: &Link| (link.to == wanted, next.is_some_and(|next| next.way == link.way));
        let mut best: Option<Link> = None;
        let mut consider = |from: Position, setting: u32| {
            let setting = self.settings[setting as usize];
            for way in 0..4 {
                if let Some((to, after)) = model.moved(from, setting, way)
                    && to.canonical() == wanted.canonical()
                    && next.is_none_or(|next| next.setting == after)
                {
                    let link = Link { from, setting, way, to };
                    if best.is_none_or(|best| merit(&link) > merit(&best)) {
                        best = Some(link);
                    }
                }
            }
        };

        let (blocks, cubes) = self.layer(depth);
        let spots = match wanted {
            Position::Whole(pose) => {
                // Every roll can be taken back.
                let sources = layout.rolled(pose);
                for block in blocks {
                    if sources.contains(&block.pose) {
                        consider(Position::Whole(block.pose), block.setting);
                    }
                }
                layout.halves(pose)
            }
            Position::Cubes(spots) => {
                if layout.is_pair_of_targets(spots) {
                    for block in blocks {
                        consider(Position::Whole(block.pose), block.setting);
                    }
                }
                spots
            }
        };
        for &TwoCubes { spots: [a, b], setting } in cubes {
            if spots.contains(&b) {
                consider(Position::Cubes([a, b]), setting);
            }
            if spots.contains(&a) {
                consider(Position::Cubes([b, a]), setting);
            }
        }
        best.expect("each state of a layer was reached by a move from the layer before")
    }

    /// Calls `visit` with the depth and the position of every state on any shortest solution.
    pub fn each_on_the_way(
        &self,
        model: &Model,
        control: &Control,
        mut visit: impl FnMut(usize, Position),
    ) -> Result<(), Stopped> {
        let win = Position::Whole(4 * model.layout.goal);
        let mut onward = FxHashSet::default();
        for depth in (0..self.moves()).rev() {
            control.check()?;
            let leads_on = |from: Position, setting: Setting| {
                let mut landings = (0..4).filter_map(|way| model.moved(from, setting, way));
                landings.any(|(to, after)| to == win || onward.contains(&(to.canonical(), after)))
            };
            let mut found = FxHashSet::default();
            let (blocks, cubes) = self.layer(depth);
            for block in blocks {
                let (position, setting) =
                    (Position::Whole(block.pose), self.settings[block.setting as usize]);
                if leads_on(position, setting) {
                    found.insert((position, setting));
                }
            }
            for &TwoCubes { spots: [a, b], setting } in cubes {
                let setting = self.settings[setting as usize];
                if leads_on(Position::Cubes([a, b]), setting)
                    || leads_on(Position::Cubes([b, a]), setting)
                {
                    found.insert((Position::Cubes([a, b]).canonical(), setting));
                }
            }
            for &(position, _) in &found {
                visit(depth, position);
            }
            onward = found;
        }
        Ok(())
    }
}

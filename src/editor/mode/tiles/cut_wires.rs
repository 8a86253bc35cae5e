//! The wires that cross the edge of a copied area. The clipboard's text can't hold them, so they are
//! remembered here and connected again when that copy is pasted into the same level.

use crate::grid::{Area, Cell, Region, Turn};
use crate::pack::LevelId;
use crate::puzzle::bloxorz::{Split, Terrain, Tile, WireAction};

/// The last tiles that were copied.
pub struct CopiedTiles {
    level: LevelId,
    clip: Terrain,
    cut_wires: CutWires,
}

impl CopiedTiles {
    pub fn new(level: LevelId, region: &Region, terrain: &Terrain) -> Self {
        Self { level, clip: terrain.part(region), cut_wires: CutWires::across(region, terrain) }
    }

    /// Goes along with the tiles of `level`, if that is where it is from.
    pub fn follow(&mut self, level: LevelId, shift: Cell) {
        if level == self.level {
            self.cut_wires.follow(shift);
        }
    }

    /// `None` unless it is this copy that is being pasted, into its own level.
    pub fn cut_wires_for(&self, level: LevelId, clip: &Terrain) -> Option<CutWires> {
        (level == self.level && *clip == self.clip).then(|| self.cut_wires.clone())
    }
}

#[derive(Clone, Copy)]
enum End {
    /// A cell of the copy.
    Inside(Cell),
    /// A cell of the board.
    Outside(Cell),
}

#[derive(Clone, Default)]
pub struct CutWires {
    wires: Vec<(End, WireAction, End)>,
    /// A split tile, and its targets.
    splits: Vec<[End; 3]>,
}

impl CutWires {
    pub fn across(region: &Region, terrain: &Terrain) -> Self {
        let end = |cell| {
            if region.contains(cell) {
                End::Inside(cell - region.area().corner())
            } else {
                End::Outside(cell)
            }
        };
        let crosses = |cells: &[Cell]| {
            cells.iter().any(|&cell| region.contains(cell) != region.contains(cells[0]))
        };
        let mut cut_wires = Self::default();
        for (switch, action, bridge) in terrain.wiring.wires() {
            if crosses(&[switch, bridge]) {
                cut_wires.wires.push((end(switch), action, end(bridge)));
            }
        }
        for &Split { at, to: [first, second] } in &terrain.wiring.splits {
            if crosses(&[at, first, second]) {
                cut_wires.splits.push([at, first, second].map(end));
            }
        }
        cut_wires
    }

    /// Goes along with the board's tiles.
    pub fn follow(&mut self, shift: Cell) {
        for end in self.ends_mut() {
            if let End::Outside(cell) = end {
                *cell = *cell + shift;
            }
        }
    }

    /// Goes along with the copy, whose area was `before`.
    pub fn turn(&mut self, turn: Turn, before: Area) {
        for end in self.ends_mut() {
            if let End::Inside(cell) = end {
                *cell = turn.cell(*cell, before);
            }
        }
    }

    /// Connects each wire whose far end is still there, now that the copy lies at `corner`.
    pub fn reconnect(
        &self,
        terrain: &mut Terrain,
        corner: Cell,
        is_covered: impl Fn(Cell) -> bool,
    ) {
        let place = |end: End| match end {
            End::Inside(cell) => Some(cell + corner),
            End::Outside(cell) => (!is_covered(cell)).then_some(cell),
        };
        for &(switch, action, bridge) in &self.wires {
            if let (Some(switch), Some(bridge)) = (place(switch), place(bridge))
                && terrain.tile(switch).is_switch()
                && terrain.tile(bridge).is_bridge()
            {
                terrain.wiring.connect(switch, bridge, Some(action));
            }
        }
        for ends in &self.splits {
            if let [Some(at), Some(first), Some(second)] = ends.map(place)
                && terrain.tile(at) == Tile::Split
                && terrain.wiring.splits.iter().all(|split| split.at != at)
                && terrain.check_split(&Split { at, to: [first, second] }).is_ok()
            {
                terrain.wiring.aim(at, Some([first, second]));
            }
        }
    }

    fn ends_mut(&mut self) -> impl Iterator<Item = &mut End> {
        let of_wires = self.wires.iter_mut().flat_map(|(switch, _, bridge)| [switch, bridge]);
        of_wires.chain(self.splits.iter_mut().flatten())
    }
}

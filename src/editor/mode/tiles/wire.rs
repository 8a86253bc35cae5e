//! The wire tool: pick a switch and then its bridges, or a split tile and then its targets.

use super::painting::trace;
use super::tool::{Hover, Marks, Next, Tool, ToolKind};
use crate::editor::mode::{Canvas, Press};
use crate::grid::{Area, Cell};
use crate::puzzle::bloxorz::{Schematic, Split, Terrain, Tile, WireAction};

/// The tile that is being wired.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WireSource {
    Switch(Cell),
    Split { at: Cell, first_target: Option<Cell> },
}

impl WireSource {
    fn at(cell: Cell, tile: Tile) -> Option<Self> {
        match tile {
            Tile::Split => Some(Self::Split { at: cell, first_target: None }),
            _ => tile.is_switch().then_some(Self::Switch(cell)),
        }
    }

    pub fn cell(self) -> Cell {
        let (Self::Switch(at) | Self::Split { at, .. }) = self;
        at
    }

    pub fn first_target(self) -> Option<Cell> {
        match self {
            Self::Switch(_) => None,
            Self::Split { first_target, .. } => first_target,
        }
    }
}

#[derive(Default)]
pub struct Wire {
    source: Option<WireSource>,
    /// What the drag gives each bridge on its way. `None` removes the wire.
    action: Option<WireAction>,
    /// The bridges as they were at the press, each of which is wired whole. With Shift there are none.
    schematic: Schematic,
}

impl Wire {
    /// `None` unless `tile` can be wired.
    pub fn from_source(cell: Cell, tile: Tile) -> Option<Self> {
        Some(Self { source: Some(WireSource::at(cell, tile)?), ..Self::default() })
    }

    fn choose_target(
        &mut self,
        at: Cell,
        first_target: Option<Cell>,
        cell: Cell,
        canvas: &mut Canvas,
    ) -> Next {
        if !canvas.tile(cell).can_be_target() {
            canvas.outbox.warn("A cube can't be sent to a hole or a bridge");
            return Next::Wait;
        }
        let Some(first) = first_target else {
            self.source = Some(WireSource::Split { at, first_target: Some(cell) });
            return Next::Wait;
        };
        if canvas.terrain().check_split(&Split { at, to: [first, cell] }).is_err() {
            canvas.outbox.warn("The two targets must be neither the same cell nor side by side");
            return Next::Wait;
        }
        canvas.terrain_mut().wiring.aim(at, Some([first, cell]));
        canvas.commit("Set targets");
        Next::Done
    }
}

impl Tool for Wire {
    fn press(&mut self, cell: Cell, press: Press, canvas: &mut Canvas) -> Next {
        if let Some(WireSource::Split { at, first_target }) = self.source {
            return if press.erases {
                Next::Done
            } else {
                self.choose_target(at, first_target, cell, canvas)
            };
        }
        self.source = WireSource::at(cell, canvas.tile(cell)).or(self.source);
        match self.source {
            None => {
                canvas.outbox.tell("Click a switch or a split tile first");
                Next::Done
            }
            Some(WireSource::Split { .. }) => Next::Wait,
            Some(WireSource::Switch(switch)) => {
                // A second click on a bridge takes its wire away again.
                let action = canvas.settings.wire_action;
                let is_wired_so =
                    canvas.terrain().wiring.wires().any(|wire| wire == (switch, action, cell));
                self.action = (!press.erases && !is_wired_so).then_some(action);
                self.schematic = if press.shift {
                    Schematic::default()
                } else {
                    Schematic::new(canvas.terrain())
                };
                self.drag(&[cell, cell], canvas);
                Next::Drag
            }
        }
    }

    fn drag(&mut self, path: &[Cell], canvas: &mut Canvas) {
        let Some(WireSource::Switch(switch)) = self.source else { return };
        for cell in trace(path) {
            let cells = match self.schematic.index_at(cell) {
                Some(bridge) => std::mem::take(&mut self.schematic.bridges[bridge].cells),
                None if canvas.tile(cell).is_bridge() => vec![cell],
                None => continue,
            };
            for cell in cells {
                canvas.terrain_mut().wiring.connect(switch, cell, self.action);
            }
        }
    }

    fn release(&mut self, canvas: &mut Canvas) -> Next {
        match self.action {
            Some(action) => canvas.commit(format!("Wire to {}", action.name())),
            None => canvas.commit("Remove wire"),
        }
        Next::Wait
    }

    fn marks(&self, _: &Hover) -> Marks {
        Marks::Wiring(self.source)
    }

    fn reaches(&self, _: Cell, _: Area) -> bool {
        true
    }

    fn follow(&mut self, shift: Cell, terrain: &Terrain) -> bool {
        match &mut self.source {
            Some(WireSource::Switch(at)) => {
                *at = *at + shift;
                terrain.tile(*at).is_switch()
            }
            Some(WireSource::Split { at, first_target }) => {
                *at = *at + shift;
                *first_target = first_target.map(|target| target + shift);
                terrain.tile(*at) == Tile::Split
            }
            None => false,
        }
    }

    fn continues_as(&self) -> Option<ToolKind> {
        Some(ToolKind::Wire)
    }
}

//! Wiring by pointing: pick a switch and then its bridges, or a split tile and then its targets.

use super::{Editor, Press, Tool};
use crate::grid::Cell;
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Action, Split, Tile};

/// The tile that is being wired.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Switch(Cell),
    Split { at: Cell, first_target: Option<Cell> },
}

impl Source {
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

    /// What to click next.
    pub fn instruction(self) -> &'static str {
        match self {
            Self::Switch(_) => "Click or drag over bridges to wire them. Right-click removes a wire.",
            Self::Split { first_target: None, .. } => "Click where the first cube goes.",
            Self::Split { .. } => "Click where the second cube goes.",
        }
    }

    pub(super) fn cells_mut(&mut self) -> Vec<&mut Cell> {
        match self {
            Self::Switch(at) => vec![at],
            Self::Split { at, first_target } => [at].into_iter().chain(first_target).collect(),
        }
    }

    pub(super) fn fits(self, board: &Board) -> bool {
        board.terrain().is_some_and(|terrain| match self {
            Self::Switch(at) => terrain.tile(at).is_switch(),
            Self::Split { at, .. } => terrain.tile(at) == Tile::Split,
        })
    }
}

impl Editor {
    /// Handles a press of the wire tool. If it begins a drag over bridges, gives their action.
    pub(super) fn start_wiring(&mut self, cell: Cell, press: Press) -> Option<Option<Action>> {
        let terrain = self.board().terrain()?;
        let tile = terrain.tile(cell);
        match self.focus.wiring {
            Some(Source::Split { .. }) if press.erases => self.focus.wiring = None,
            Some(Source::Split { at, first_target }) => self.choose_target(at, first_target, cell),
            _ if tile == Tile::Split => self.focus.wiring = Source::at(cell, tile),
            _ if tile.is_switch() => {
                self.focus.wiring = Some(Source::Switch(cell));
                return Some((!press.erases).then_some(self.hand.action));
            }
            Some(Source::Switch(switch)) => {
                let is_wired_so = terrain.wiring.wires().any(|wire| wire == (switch, self.hand.action, cell));
                return Some((!press.erases && !is_wired_so).then_some(self.hand.action));
            }
            None => self.tell("Click a switch or a split tile first"),
        }
        None
    }

    fn choose_target(&mut self, at: Cell, first_target: Option<Cell>, cell: Cell) {
        let Some(terrain) = self.board().terrain() else { return };
        match first_target.map(|first| Split { at, to: [first, cell] }) {
            _ if !terrain.tile(cell).can_be_target() => self.warn("A cube can't be sent to a hole or a bridge"),
            None => self.focus.wiring = Some(Source::Split { at, first_target: Some(cell) }),
            Some(split) if terrain.check_split(&split).is_err() => {
                self.warn("The two targets must be neither the same cell nor side by side");
            }
            Some(split) => {
                self.focus.wiring = None;
                self.aim("Set targets", at, Some(split.to));
            }
        }
    }

    pub(super) fn aim(&mut self, label: &str, split: Cell, to: Option<[Cell; 2]>) {
        self.terrain_mut().into_iter().for_each(|terrain| terrain.wiring.aim(split, to));
        self.commit(label);
    }

    pub(super) fn wire_along(&mut self, cells: Vec<Cell>, action: Option<Action>) {
        let Some(Source::Switch(switch)) = self.focus.wiring else { return };
        for cell in cells {
            if self.board().terrain().is_some_and(|terrain| terrain.tile(cell).is_bridge()) {
                self.connect(switch, cell, action);
            }
        }
    }

    pub(super) fn connect(&mut self, switch: Cell, bridge: Cell, action: Option<Action>) {
        self.terrain_mut().into_iter().for_each(|terrain| terrain.wiring.connect(switch, bridge, action));
    }

    pub(super) fn visit(&mut self, cell: Cell) {
        self.focus.cursor = super::sheet::reachable(self.board(), cell);
        self.outbox.reveal = Some(self.focus.cursor);
        if let Some(source) = self.board().terrain().and_then(|terrain| Source::at(cell, terrain.tile(cell))) {
            self.take_tool(Tool::Wire);
            self.focus.wiring = Some(source);
        }
    }
}

//! Tools, and the life of a gesture: press, drag, then release or cancel.
//!
//! A gesture edits the level as it goes, so the verdict is live in mid-stroke. It becomes one
//! undo step on release.

use super::Editor;
use crate::grid::{Area, Cell, Turn};
use crate::puzzle::bloxorz::{Action, Block, Pose, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Eraser,
    Line,
    Rectangle,
    Fill,
    Pick,
    Select,
    Wire,
}

impl Tool {
    pub fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle | Self::Fill)
    }
}

/// A tile to paint with. Only the start has a pose other than standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brush {
    pub tile: Tile,
    pub pose: Pose,
}

impl Brush {
    pub const FLOOR: Self = Self::of(Tile::Floor);

    pub const fn of(tile: Tile) -> Self {
        Self { tile, pose: Pose::Standing }
    }

    pub const fn start(pose: Pose) -> Self {
        Self { tile: Tile::Start, pose }
    }

    pub(super) fn next_start(self) -> Self {
        Self::start(if self.tile == Tile::Start { Pose::ALL[(self.pose as usize + 1) % 3] } else { Pose::Standing })
    }

    /// The start and the goal are moved rather than painted.
    fn is_landmark(self) -> bool {
        matches!(self.tile, Tile::Start | Tile::Goal)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Press {
    /// With the right button.
    pub erases: bool,
    pub shift: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Freehand(Tile),
    Line(Tile),
    Rectangle(Tile),
    Place(Brush),
    Select,
    /// Drags the selection, whose corner was this far from the press.
    Move(Cell),
    /// Gives every bridge on the way this action, or removes its wire.
    Wire(Option<Action>),
}

pub(super) struct Gesture {
    kind: Kind,
    anchor: Cell,
    last: Cell,
}

impl Gesture {
    pub fn cells_mut(&mut self) -> [&mut Cell; 2] {
        [&mut self.anchor, &mut self.last]
    }

    pub fn is_selecting(&self) -> bool {
        self.kind == Kind::Select
    }
}

/// A press this far past the edge still paints, and grows the board.
const REACH: i32 = 2;

impl Editor {
    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn press(&mut self, cell: Cell, press: Press) {
        self.settle();
        self.focus.cursor = super::sheet::reachable(self.board(), cell);
        let (kind, anchor) = match self.board().maze() {
            Some(maze) if maze.get(cell).is_none() => return,
            Some(_) => self.start_selecting(cell, press),
            None if self.focus.floating.is_some() => return self.put_down(cell, press),
            None => match self.start_tool(cell, press) {
                Some(started) => started,
                None => return,
            },
        };
        self.gesture = Some(Gesture { kind, anchor, last: anchor });
        self.advance(cell);
    }

    pub fn drag(&mut self, cell: Cell) {
        if self.gesture.as_ref().is_some_and(|gesture| gesture.last != cell) {
            self.advance(cell);
        }
    }

    pub fn release(&mut self) {
        let Some(gesture) = self.gesture.take() else { return };
        let label = match gesture.kind {
            Kind::Freehand(Tile::Hole) | Kind::Line(Tile::Hole) | Kind::Rectangle(Tile::Hole) => "Erase".into(),
            Kind::Freehand(tile) => format!("Paint {}", tile.name()),
            Kind::Line(tile) => format!("Line of {}", tile.name()),
            Kind::Rectangle(tile) => format!("Rectangle of {}", tile.name()),
            Kind::Place(brush) => format!("Place {}", brush.tile.name()),
            Kind::Select => return,
            Kind::Move(_) => "Move selection".into(),
            Kind::Wire(Some(action)) => format!("Wire to {}", action.name()),
            Kind::Wire(None) => "Remove wire".into(),
        };
        if matches!(gesture.kind, Kind::Freehand(_) | Kind::Line(_)) {
            self.focus.last_painted = Some(gesture.last);
        }
        self.commit(label);
    }

    /// What a click on `cell` would paint. On a huge board, a fill is traced only within `view`.
    pub fn preview(&self, cell: Cell, shift: bool, view: Area) -> Option<(Tile, Vec<Cell>)> {
        const MOST_TRACED: usize = 40_000;
        let (terrain, brush) = (self.board().terrain()?, self.brush_for(Press::default())?);
        let area = terrain.tiles.area();
        if self.gesture.is_some() || self.focus.floating.is_some() || !area.expanded(REACH).contains(cell) {
            return None;
        }
        let cells = match (self.hand.tool, self.focus.last_painted) {
            _ if brush.is_landmark() => return Some((brush.tile, Block::new(cell, brush.pose).0.to_vec())),
            (Tool::Brush | Tool::Eraser, Some(from)) if shift => from.line_to(cell),
            (Tool::Fill, _) => {
                let old = terrain.tiles.get(cell)?;
                let near = Area::from(cell).expanded(MOST_TRACED.isqrt() as i32 / 2 - 1);
                let traced =
                    [area, view, near].into_iter().find(|traced| traced.size() <= MOST_TRACED)?.intersection(area)?;
                let region =
                    terrain.tiles.framed(traced, Tile::Hole).region(cell - traced.corner(), |tile| tile == old);
                region.into_iter().map(|cell| cell + traced.corner()).collect()
            }
            _ => vec![cell],
        };
        Some((brush.tile, self.mirrored(cells, |cell, turn| turn.cell(cell, area))))
    }

    pub(super) fn take_tool(&mut self, tool: Tool) {
        self.hand.tool = tool;
        self.focus.floating = None;
        self.focus.wiring.take_if(|_| tool != Tool::Wire);
    }

    pub(super) fn take_brush(&mut self, brush: Brush) {
        self.hand.brush = brush;
        self.take_tool(if self.hand.tool.paints() { self.hand.tool } else { Tool::Brush });
    }

    /// The keyboard's click. A line, a rectangle or a selection takes one at each end.
    pub(super) fn apply_at_cursor(&mut self) {
        if self.gesture.is_some() {
            return self.release();
        }
        self.press(self.focus.cursor, Press::default());
        let has_two_ends = |kind| matches!(kind, Kind::Line(_) | Kind::Rectangle(_) | Kind::Select | Kind::Move(_));
        if !self.gesture.as_ref().is_some_and(|gesture| has_two_ends(gesture.kind)) {
            self.release();
        }
    }

    /// Takes back what the gesture has done so far.
    pub(super) fn rewind(&mut self) {
        self.document.revert();
        self.focus.lifts.rewind();
        let shift = std::mem::take(&mut self.shift);
        self.follow_shift(-shift);
        if let Some(Gesture { kind: Kind::Move(offset), anchor, .. }) = self.gesture {
            self.focus.selection = self.focus.selection.map(|area| area.shifted(anchor + offset - area.corner()));
        }
    }

    fn brush_for(&self, press: Press) -> Option<Brush> {
        match self.hand.tool {
            tool if tool == Tool::Eraser || press.erases => Some(Brush::of(Tile::Hole)),
            tool => tool.paints().then_some(self.hand.brush),
        }
    }

    /// Gives the gesture to begin and its anchor, unless the press itself does everything.
    fn start_tool(&mut self, cell: Cell, press: Press) -> Option<(Kind, Cell)> {
        let tool = self.hand.tool;
        if tool == Tool::Wire {
            return self.start_wiring(cell, press).map(|action| (Kind::Wire(action), cell));
        }
        if !self.board().area().expanded(REACH).contains(cell) {
            self.focus.selection = None;
            return None;
        }
        let Some(brush) = self.brush_for(press) else {
            return match self.focus.selection {
                _ if tool == Tool::Pick => self.pick(cell).and(None),
                Some(area) if area.contains(cell) && !press.shift => Some((Kind::Move(area.corner() - cell), cell)),
                _ => Some(self.start_selecting(cell, press)),
            };
        };
        self.focus.selection = None;
        Some(match (tool, self.focus.last_painted) {
            _ if brush.is_landmark() => (Kind::Place(brush), cell),
            (Tool::Fill, _) => return self.fill(cell, brush.tile).and(None),
            (Tool::Rectangle, _) => (Kind::Rectangle(brush.tile), cell),
            (_, Some(from)) if press.shift => (Kind::Line(brush.tile), from),
            (Tool::Line, _) => (Kind::Line(brush.tile), cell),
            _ => (Kind::Freehand(brush.tile), cell),
        })
    }

    fn start_selecting(&mut self, cell: Cell, press: Press) -> (Kind, Cell) {
        if !press.shift {
            self.focus.anchor = cell;
        }
        (Kind::Select, self.focus.anchor)
    }

    fn pick(&mut self, cell: Cell) -> Option<()> {
        self.take_brush(Brush::of(self.board().terrain()?.tiles.get(cell)?));
        Some(())
    }

    fn fill(&mut self, cell: Cell, tile: Tile) -> Option<()> {
        let tiles = &self.board().terrain()?.tiles;
        let old = tiles.get(cell)?;
        self.paint_cells(tiles.region(cell, |tile| tile == old), tile);
        self.commit(format!("Fill with {}", tile.name()));
        Some(())
    }

    fn advance(&mut self, cell: Cell) {
        let Some(gesture) = &mut self.gesture else { return };
        let previous = std::mem::replace(&mut gesture.last, cell);
        if !matches!(gesture.kind, Kind::Freehand(_) | Kind::Wire(_) | Kind::Select) {
            self.rewind();
        }
        // Rewinding may have moved the gesture's cells.
        let Some(Gesture { kind, anchor, last }) = self.gesture else { return };
        match kind {
            Kind::Freehand(tile) => self.paint_cells(previous.line_to(last), tile),
            Kind::Line(tile) => self.paint_cells(anchor.line_to(last), tile),
            Kind::Rectangle(tile) => self.paint_area(Area::spanning(anchor, last), tile),
            Kind::Place(brush) => self.place(brush, last),
            Kind::Select => self.select_to(last),
            Kind::Move(offset) => self.move_selection(None, last + offset),
            Kind::Wire(action) => self.wire_along(previous.line_to(last), action),
        }
    }

    /// `items` with their mirror images.
    fn mirrored<T: Copy>(&self, mut items: Vec<T>, flip: impl Fn(T, Turn) -> T) -> Vec<T> {
        for (turn, _) in [Turn::FlipHorizontal, Turn::FlipVertical].into_iter().zip(self.hand.mirror).filter(|m| m.1) {
            items.extend(items.clone().into_iter().map(|item| flip(item, turn)));
        }
        items
    }

    fn paint_cells(&mut self, cells: Vec<Cell>, tile: Tile) {
        let area = self.board().area();
        let cells = self.mirrored(cells, |cell, turn| turn.cell(cell, area));
        // Leaving the board alone keeps its verdict.
        if self.board().terrain().is_some_and(|terrain| cells.iter().any(|&cell| terrain.tile(cell) != tile)) {
            let shift = self.grow_to(Area::around(cells.iter().copied()).filter(|_| tile != Tile::Hole));
            self.terrain_mut()
                .into_iter()
                .for_each(|terrain| terrain.paint(cells.iter().map(|&cell| cell + shift), tile));
        }
    }

    fn paint_area(&mut self, area: Area, tile: Tile) {
        let board = self.board().area();
        let flip =
            |area: Area, turn: Turn| Area::spanning(turn.cell(area.corner(), board), turn.cell(area.last(), board));
        let areas = self.mirrored(vec![area], flip);
        let shift = self.grow_to(areas.iter().copied().reduce(Area::union).filter(|_| tile != Tile::Hole));
        if let Some(terrain) = self.terrain_mut() {
            let board = terrain.tiles.area();
            let inside = areas.iter().filter_map(|area| area.shifted(shift).intersection(board));
            terrain.paint(inside.flat_map(Area::cells), tile);
        }
    }

    fn place(&mut self, brush: Brush, cell: Cell) {
        let shift = self.grow_to(Area::around(Block::new(cell, brush.pose).0));
        let block = Block::new(cell + shift, brush.pose);
        if block.0.iter().all(|&half| self.board().area().contains(half))
            && let Some(terrain) = self.terrain_mut()
        {
            terrain.place(brush.tile, block);
        }
    }
}

//! Editing a Bloxorz level with tools. A stroke edits the level as it goes, so the verdict is live in
//! mid-stroke, and it becomes one undo step on release.

mod activity;
mod brush;
mod cut_wires;
mod fill;
mod line;
mod painting;
mod paste;
mod pick;
mod place;
mod rectangle;
mod select;
mod tool;
mod wire;

pub use cut_wires::CopiedTiles;
pub use tool::{Marks, ToolKind};
pub use wire::WireSource;

use super::focus::cursor_near;
use super::{BoardCommand, Canvas, Clipping, Focus, NewLevels, Pointer, Press, Workspace};
use crate::editor::{Brush, Editor};
use crate::format::clip::{Clip, Pasted};
use crate::grid::{Area, Axis, Cell};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Ruleset, Schematic, WireAction};
use crate::words::counted;
use activity::Activity;
use tool::Hover;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TileCommand {
    Tool(ToolKind),
    Brush(Brush),
    /// Take the start, or its next pose if it is already in hand.
    NextStart,
    Mirror(Axis),
    /// Take the wire tool, with this action for new wires.
    WireTo(WireAction),
    /// Use the tool where the cursor is.
    Apply,
    /// Remove the empty rows and columns around the tiles.
    Crop,
    /// Move to a cell, and start wiring it if it is a switch or a split tile.
    Visit(Cell),
    /// Wire a switch to the whole bridge that has this cell. An action of `None` removes the wires.
    Connect {
        switch: Cell,
        bridge: Cell,
        action: Option<WireAction>,
    },
    ClearTargets(Cell),
    /// With the select tool in hand, take the room that has this cell, as a press of this kind takes a rectangle.
    SelectRoom(Cell, Press),
    SetRules(Ruleset),
}

#[derive(Default)]
pub struct TileMode {
    pub(super) focus: Focus,
    activity: Activity,
}

impl TileMode {
    pub(super) fn is_dragging(&self) -> bool {
        matches!(self.activity, Activity::Dragging { .. })
    }

    /// What to draw for the tool, with the pointer on `pointed` and the cells of `view` on the screen.
    pub fn marks(&self, editor: &Editor, pointed: Option<Cell>, press: Press, view: Area) -> Marks {
        let Some(terrain) = editor.board().terrain() else { return Marks::None };
        let hover = Hover { cell: pointed, terrain, settings: editor.settings(), view };
        match &self.activity {
            Activity::Idle => tool::for_press(editor.settings(), press, &self.focus).marks(&hover),
            Activity::Dragging { tool, .. } => tool.marks(&Hover { cell: None, ..hover }),
            Activity::Waiting(tool) => tool.marks(&hover),
        }
    }

    pub(in crate::editor) fn run(&mut self, command: TileCommand, workspace: Workspace) {
        let Self { focus, activity } = self;
        let mut canvas = Canvas::new(workspace, focus);
        match command {
            TileCommand::Tool(kind) => activity.take_tool(kind, &mut canvas),
            TileCommand::Brush(brush) => activity.take_brush(brush, &mut canvas),
            TileCommand::NextStart => {
                activity.take_brush(canvas.settings.brush.next_start(), &mut canvas)
            }
            TileCommand::Mirror(axis) => canvas.settings.toggle_mirror(axis),
            TileCommand::WireTo(action) => {
                activity.take_tool(ToolKind::Wire, &mut canvas);
                canvas.settings.wire_action = action;
            }
            TileCommand::Apply => activity.apply_at_cursor(&mut canvas),
            TileCommand::Crop => {
                if let Some(content) = canvas.terrain().content() {
                    canvas.document.reframe(content);
                    canvas.commit("Crop");
                }
            }
            TileCommand::Visit(cell) => {
                canvas.focus.cursor = cursor_near(canvas.board(), cell);
                canvas.outbox.reveal = Some(canvas.focus.cursor);
                if let Some(tool) = wire::Wire::from_source(cell, canvas.tile(cell)) {
                    canvas.settings.tool = ToolKind::Wire;
                    *activity = Activity::Waiting(Box::new(tool));
                }
            }
            TileCommand::Connect { switch, bridge, action } => {
                let schematic = Schematic::new(canvas.terrain());
                let cells = schematic
                    .index_at(bridge)
                    .map_or(vec![bridge], |index| schematic.bridges[index].cells.clone());
                for cell in cells {
                    canvas.terrain_mut().wiring.connect(switch, cell, action);
                }
                canvas.commit(if action.is_some() { "Change wire" } else { "Remove wire" });
            }
            TileCommand::SelectRoom(cell, press) => {
                if canvas.settings.tool == ToolKind::Select
                    && let Some(room) = canvas.terrain().room(cell)
                {
                    select::Select::marking(press, canvas.focus).mark(Some(room), canvas.focus);
                }
            }
            TileCommand::ClearTargets(split) => {
                canvas.terrain_mut().wiring.aim(split, None);
                canvas.commit("Remove targets");
            }
            TileCommand::SetRules(rules) => {
                canvas.terrain_mut().rules = rules;
                canvas.commit(format!("Use {} rules", rules.name()));
            }
        }
    }

    pub(super) fn run_on_board(&mut self, command: BoardCommand, workspace: Workspace) {
        let Self { focus, activity } = self;
        let mut canvas = Canvas::new(workspace, focus);
        match command {
            BoardCommand::Cut | BoardCommand::Copy => copy(&mut canvas),
            BoardCommand::Turn(turn) => {
                if let Activity::Waiting(tool) = activity
                    && tool.turn(turn)
                {
                    return;
                }
                *activity = Activity::Idle;
            }
            BoardCommand::Cursor(direction) => activity.move_cursor(direction, false, &mut canvas),
            BoardCommand::Extend(direction) => activity.move_cursor(direction, true, &mut canvas),
            _ => {}
        }
        canvas.run(command);
    }

    pub(super) fn point(&mut self, pointer: Pointer, workspace: Workspace) {
        let mut canvas = Canvas::new(workspace, &mut self.focus);
        match pointer {
            Pointer::Press(cell, press) => self.activity.press(cell, press, &mut canvas),
            Pointer::Drag(cell) => self.activity.drag(cell - canvas.document.drift()),
            Pointer::Release => self.activity.release(&mut canvas),
        }
    }

    pub(super) fn apply_drags(&mut self, workspace: Workspace) {
        self.activity.apply_drags(&mut Canvas::new(workspace, &mut self.focus));
    }

    pub(super) fn paste(&mut self, clipping: Clipping, workspace: Workspace) -> Option<NewLevels> {
        match clipping.pasted {
            _ if clipping.as_grid.is_some() => workspace.outbox.pasted_grid = clipping.as_grid,
            Ok(Pasted::Levels { pack, warnings }) => return Some((pack, warnings)),
            Ok(Pasted::Clip(Clip::Tiles(terrain))) => {
                let (copied, level) =
                    (workspace.settings.copied_tiles.as_ref(), workspace.document.level().id);
                let cut_wires = copied
                    .and_then(|copied| copied.cut_wires_for(level, &terrain))
                    .unwrap_or_default();
                workspace
                    .outbox
                    .tell(format!("Pasted {}", counted(terrain.tiles.area().size(), "cell")));
                self.activity = Activity::Waiting(Box::new(paste::Paste::new(terrain, cut_wires)));
            }
            Ok(Pasted::Clip(Clip::Numbers(_))) => {
                workspace
                    .outbox
                    .warn("Numbers with no \"N S T\" header can only be pasted into a maze");
            }
            Err(error) => workspace.outbox.warn(super::refusal(&error)),
        }
        None
    }

    pub(super) fn cancel(&mut self, workspace: Workspace) -> bool {
        let mut canvas = Canvas::new(workspace, &mut self.focus);
        match std::mem::take(&mut self.activity) {
            Activity::Idle => {
                canvas.focus.selection = None;
                return false;
            }
            Activity::Dragging { mut tool, .. } => tool.cancel(&mut canvas),
            Activity::Waiting(_) => {}
        }
        true
    }

    pub(super) fn follow(&mut self, shift: Cell, board: &Board) {
        self.focus.follow(shift, board);
        if let (Activity::Waiting(tool), Some(terrain)) = (&mut self.activity, board.terrain())
            && !tool.follow(shift, terrain)
        {
            self.activity = Activity::Idle;
        }
    }
}

fn copy(canvas: &mut Canvas) {
    let region = canvas.focus.target();
    let (clip, cells) = (canvas.terrain().part(&region), region.area().size());
    canvas.outbox.copy(counted(cells, "cell"), cells, move || Clip::Tiles(clip).to_text());
    canvas.settings.copied_tiles =
        Some(CopiedTiles::new(canvas.document.level().id, &region, canvas.terrain()));
}

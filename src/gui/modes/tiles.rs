//! The window while a Bloxorz level is edited.

use egui::{ComboBox, Ui};

use super::{Attention, ICON_SIDE, undo_and_redo_ui};
use crate::editor::{Brush, Command, Editor, Marks, TileCommand, TileMode, ToolKind, WireSource};
use crate::grid::{Axis, Cell};
use crate::gui::action::{Action, TABLE};
use crate::gui::board::{Scene, TextureCache};
use crate::gui::state::AppState;
use crate::gui::widgets::{button_ui, icon_ui, swatch_ui};
use crate::picture::wiring::Cord;
use crate::picture::{Shape, rect_of};
use crate::puzzle::bloxorz::{Holes, Terrain, Tile, WireAction};
use crate::words::capitalised;

pub fn toolbar_ui(ui: &mut Ui, state: &AppState) {
    undo_and_redo_ui(ui, state);
    icon_ui(ui, state, Command::ToggleDrawing, ICON_SIDE);
    for row in TABLE.iter() {
        if let Action::Edit(Command::Tiles(tool @ TileCommand::Tool(_))) = row.action {
            icon_ui(ui, state, tool, ICON_SIDE);
        }
    }
    ui.separator();
    palette_ui(ui, state);
    ui.separator();
    if state.editor.settings().tool == ToolKind::Wire {
        wire_action_ui(ui, state);
    } else {
        for axis in Axis::ALL {
            icon_ui(ui, state, TileCommand::Mirror(axis), ICON_SIDE);
        }
    }
}

/// In the order of their keys.
pub const PALETTE: [(Tile, &str); Tile::ALL.len()] = [
    (Tile::Floor, "Floor"),
    (Tile::Fragile, "Fragile"),
    (Tile::Start, "Start"),
    (Tile::Goal, "Goal"),
    (Tile::SoftSwitch, "Switch"),
    (Tile::HeavySwitch, "Heavy"),
    (Tile::ExtendedBridge, "Bridge"),
    (Tile::RetractedBridge, "Retracted"),
    (Tile::Split, "Split"),
    (Tile::Hole, "Hole"),
];

fn palette_ui(ui: &mut Ui, state: &AppState) {
    for (tile, caption) in PALETTE {
        let in_hand = state.editor.settings().brush;
        let shown = Action::from(TileCommand::Brush(if in_hand.tile == tile {
            in_hand
        } else {
            Brush::of(tile)
        }));
        let action =
            if tile == Tile::Start { TileCommand::NextStart.into() } else { shown.clone() };
        swatch_ui(ui, state, action, &shown, if state.is_narrow { "" } else { caption });
    }
}

fn wire_action_ui(ui: &mut Ui, state: &AppState) {
    let (chosen, caption) =
        (state.editor.settings().wire_action, |action: WireAction| capitalised(action.name()));
    let choices = ComboBox::from_id_salt("wire action")
        .width(80.0)
        .selected_text(caption(chosen))
        .show_ui(ui, |ui| {
            for action in WireAction::ALL {
                button_ui(ui, state, TileCommand::WireTo(action), Some(&caption(action)));
            }
        });
    choices
        .response
        .accessible_name("What a new wire does")
        .on_hover_text("What a new wire does to its bridge");
}

/// Gives what to do next, if the tool needs telling.
pub fn paint_marks(
    scene: &Scene,
    state: &AppState,
    mode: &TileMode,
    textures: &mut TextureCache,
    attention: Attention,
) -> Option<&'static str> {
    let (editor, pointed) = (&state.editor, attention.cell);
    let terrain = editor.board().terrain()?;
    let press = super::press(
        egui::PointerButton::Primary,
        scene.painter.ctx().input(|input| input.modifiers),
    );
    let marks = mode.marks(editor, pointed, press, scene.view);
    if let Marks::Wiring(Some(source)) = marks {
        scene.cords(terrain, editor.analysis().schematic(), |cell| cell == source.cell());
    }
    paint_mirrors(scene, editor);
    let mut outlined = pointed.filter(|&cell| terrain.tiles.area().contains(cell));
    match &marks {
        Marks::Paints(tile, cells) if editor.analysis().what_if().is_none() => {
            let changed = cells.iter().filter(|&&cell| terrain.tiles.get(cell) != Some(*tile));
            scene.tiles(changed.map(|&cell| (cell, *tile)), 0.6, textures);
            outlined = pointed;
        }
        Marks::Floating(clip) => {
            if let Some(corner) = pointed {
                paint_floating(scene, clip, corner, press.holes, textures);
            }
            outlined = None;
        }
        Marks::Wiring(Some(source)) => paint_loose_wires(scene, *source, pointed),
        Marks::None | Marks::Paints(..) | Marks::Wiring(None) => {}
    }
    if attention.is_by_keyboard
        && let Some(cursor) = editor.cursor()
    {
        scene.outline(cursor, 2.5, scene.palette.ink);
    } else if let Some(cell) = outlined {
        scene.outline(cell, 1.5, scene.palette.ink.gamma_multiply(0.7));
    }
    instruction(&marks)
}

fn instruction(marks: &Marks) -> Option<&'static str> {
    Some(match marks {
        Marks::None | Marks::Paints(..) => return None,
        Marks::Floating(_) => {
            "Click to put it down, with Ctrl for its holes too. X, Y and Z turn it."
        }
        Marks::Wiring(None) => "Click a switch or a split tile.",
        Marks::Wiring(Some(WireSource::Switch(_))) => {
            "Click a bridge to wire it, or Shift-click one cell. Right-click unwires."
        }
        Marks::Wiring(Some(WireSource::Split { first_target: None, .. })) => {
            "Click where the first cube goes."
        }
        Marks::Wiring(Some(WireSource::Split { .. })) => "Click where the second cube goes.",
    })
}

fn paint_mirrors(scene: &Scene, editor: &Editor) {
    let bounds = rect_of(editor.board().area()).expand(0.4);
    for axis in &editor.settings().mirrors {
        let ends = match axis {
            Axis::LeftRight => [bounds.center_top(), bounds.center_bottom()],
            Axis::TopBottom => [bounds.left_center(), bounds.right_center()],
        };
        scene.shapes([Shape::Line {
            points: ends.into(),
            width: 1.5 / scene.scale(),
            color: scene.palette.split,
        }]);
    }
}

fn paint_floating(
    scene: &Scene,
    clip: &Terrain,
    corner: Cell,
    holes: Holes,
    textures: &mut TextureCache,
) {
    const MOST_DRAWN: usize = 40_000;
    let area = clip.tiles.area().shifted(corner);
    if let Some(seen) = area.intersection(scene.view)
        && seen.size() <= MOST_DRAWN
    {
        let covered = seen.cells().filter(|&cell| holes.covers(&clip.tiles, corner, cell));
        scene.tiles(covered.map(|cell| (cell, clip.tile(cell - corner))), 0.85, textures);
    }
    scene.outline(area, 2.0, scene.palette.block);
}

/// From the tile being wired to the pointer, and to any target that has been chosen.
pub fn paint_loose_wires(scene: &Scene, source: WireSource, pointed: Option<Cell>) {
    let from = source.cell();
    let color = if matches!(source, WireSource::Split { .. }) {
        scene.palette.split
    } else {
        scene.palette.switch
    };
    for cell in [Some(from), source.first_target()].into_iter().flatten() {
        scene.outline(cell, 3.0, scene.palette.split);
    }
    for to in [pointed, source.first_target()].into_iter().flatten().filter(|&to| to != from) {
        scene.shapes(Cord { from, to, color }.shapes());
    }
}

//! The board: where it is on the screen, what the pointer does to it, and what is drawn.

mod bodies;
mod camera;
mod comparison;
mod distances;
mod edges;
mod journey;
mod marks;
mod overlay;
mod pin;
mod projection;
mod rulers;
mod scene;
mod scenery;
pub mod solid;
mod textures;

use egui::{
    Context, CursorIcon, Event, EventFilter, Key, Order, PointerButton, Popup, Pos2, Role, Sense,
    Ui, WidgetInfo,
};

pub use marks::{paint_drawing, paint_level};
pub use scene::{Scene, preview_ui};
pub use textures::TextureCache;

use super::input::board_id;
use super::modes::{self, Attention};
use super::state::AppState;
use crate::editor::{BoardCommand, Editor, Mode, NumberCommand, Pointer, TileCommand};
use crate::grid::{Cell, Splice};
use crate::pack::LevelId;
use camera::{Camera, Stroke};

#[derive(Default)]
pub struct BoardView {
    pub camera: Camera,
    hovered: Option<Cell>,
    /// A click here doesn't reach the cells below.
    legend: Option<egui::Rect>,
    held: Option<Hold>,
    last_pointer: Pos2,
    /// When a button was last let go, by egui's clock.
    released_at: f64,
    /// The keyboard was used more lately than the pointer, so its cursor is shown.
    uses_keyboard: bool,
    /// The level that the camera is on, and how far its tiles had moved when it last followed them.
    followed: Option<(LevelId, Cell)>,
}

/// A button that went down on the board.
#[derive(Clone, Copy)]
struct Hold {
    button: PointerButton,
    pans: bool,
}

impl BoardView {
    /// The cell that the user is attending to, by pointer or by keyboard.
    pub fn pointed_at(&self, editor: &Editor) -> Option<Cell> {
        if editor.mode().play().is_some() {
            return None;
        }
        if self.uses_keyboard { editor.cursor() } else { self.hovered }
    }

    pub fn shows_cursor(&self) -> bool {
        self.uses_keyboard
    }

    pub fn take_event(&mut self, event: &Event, ctx: &Context, editor: &mut Editor) {
        self.follow_tiles(editor);
        self.uses_keyboard &= editor.cursor().is_some();
        let is_editing = editor.mode().play().is_none();
        match *event {
            Event::PointerButton { pos, button, pressed: true, modifiers }
                if self.held.is_none() && self.is_over(pos, ctx) =>
            {
                let pans = button == PointerButton::Middle
                    || is_editing && ctx.input(|input| input.key_down(Key::Space));
                self.held = Some(Hold { button, pans });
                self.last_pointer = pos;
                self.uses_keyboard = false;
                // In a maze a press only selects.
                let leaves_a_text_box =
                    ctx.text_edit_focused() && !matches!(editor.mode(), Mode::Numbers(_));
                if let Some(splice) = self
                    .splice_at(pos, editor)
                    .filter(|_| !pans && button == PointerButton::Primary)
                {
                    self.held = None;
                    if !leaves_a_text_box {
                        editor.run(BoardCommand::Splice(splice));
                    }
                } else if !pans
                    && !leaves_a_text_box
                    && matches!(button, PointerButton::Primary | PointerButton::Secondary)
                {
                    let press = modes::press(button, modifiers);
                    self.send(Pointer::Press(self.camera.cell_at(pos), press), editor);
                }
            }
            Event::PointerButton { button, pressed: false, .. }
                if self.held.is_some_and(|hold| hold.button == button) =>
            {
                self.held = None;
                self.released_at = ctx.input(|input| input.time);
                self.send(Pointer::Release, editor);
            }
            Event::PointerMoved(pos) => {
                let moved = pos - self.last_pointer;
                self.last_pointer = pos;
                self.uses_keyboard &= moved == egui::Vec2::ZERO;
                match self.held {
                    Some(Hold { pans: true, .. }) => self.camera.pan(moved),
                    // Only what can be seen is painted, however far the pointer strays.
                    Some(_) => self.send(
                        Pointer::Drag(
                            self.camera
                                .cell_at(pos.min(self.camera.rect.max).max(self.camera.rect.min)),
                        ),
                        editor,
                    ),
                    None => {}
                }
            }
            Event::Key {
                key: Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight,
                pressed: true,
                modifiers,
                ..
            } => {
                self.uses_keyboard |=
                    editor.cursor().is_some() && !modifiers.command && !ctx.text_edit_focused();
            }
            _ => {}
        }
    }

    fn send(&mut self, pointer: Pointer, editor: &mut Editor) {
        editor.run(pointer);
        self.follow_tiles(editor);
        self.camera.hold_still(editor.board().extent());
    }

    fn is_over(&self, pos: Pos2, ctx: &Context) -> bool {
        let is_covered = ctx
            .layer_id_at(pos)
            .is_some_and(|layer| layer.order != Order::Background && layer.order != Order::Tooltip);
        // The margin is the grip of a side panel.
        self.camera.rect.shrink2(egui::vec2(5.0, 0.0)).contains(pos)
            && !is_covered
            && !self.is_on_legend(pos)
            && !Popup::is_any_open(ctx)
    }

    fn splice_at(&self, pos: Pos2, editor: &Editor) -> Option<Splice> {
        let splice = edges::splice_at(pos, &self.camera, editor.board())?;
        (editor.cursor().is_some() && editor.can(&BoardCommand::Splice(splice).into()))
            .then_some(splice)
    }

    fn is_on_legend(&self, pos: Pos2) -> bool {
        self.legend.is_some_and(|legend| legend.contains(pos))
    }

    pub fn ui(
        &mut self,
        ui: &mut Ui,
        state: &mut AppState,
        textures: &mut TextureCache,
        takes_keyboard: bool,
    ) {
        let rect = ui.available_rect_before_wrap();
        let response = ui.interact(rect, board_id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Board"));
        if takes_keyboard && !Popup::is_any_open(ui.ctx()) {
            let takes_tab = matches!(state.editor.mode(), Mode::Numbers(_));
            ui.memory_mut(|memory| {
                if memory.focused().is_none()
                    || response.is_pointer_button_down_on() && !memory.has_focus(board_id())
                {
                    memory.request_focus(board_id());
                }
                let filter = EventFilter {
                    tab: takes_tab,
                    horizontal_arrows: true,
                    vertical_arrows: true,
                    escape: true,
                };
                memory.set_focus_lock_filter(board_id(), filter);
            });
        }
        // A dialog or another window can swallow the release.
        if !ui.input(|input| input.pointer.any_down()) && self.held.take().is_some() {
            state.editor.run(Pointer::Release);
        }
        let splice = response
            .hover_pos()
            .filter(|_| self.held.is_none())
            .and_then(|pos| self.splice_at(pos, &state.editor));
        if response.double_clicked() && splice.is_none() && state.editor.mode().drawing().is_none()
        {
            state.ask(NumberCommand::Reopen);
            let press = modes::press(PointerButton::Primary, ui.input(|input| input.modifiers));
            state.ask(TileCommand::SelectRoom(self.camera.cell_at(self.last_pointer), press));
        }

        self.move_camera(ui, rect, response.hover_pos(), state);
        self.hovered = response
            .hover_pos()
            .filter(|&pos| !self.is_on_legend(pos))
            .map(|pos| self.camera.cell_at(pos));
        if self.held.is_some_and(|hold| hold.pans) {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }

        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0, state.palette.backdrop);
        let cell = self.pointed_at(&state.editor).filter(|_| splice.is_none());
        let scene = Scene::new(&painter, &self.camera, state.palette);
        self.legend = modes::paint_board(
            &scene,
            state,
            textures,
            Attention { cell, is_by_keyboard: self.uses_keyboard },
        );
        if let Some(splice) = splice {
            rulers::paint(&scene, state.editor.board(), None);
            edges::paint(&scene, splice, state.editor.board());
            response.on_hover_text_at_pointer(splice.label(state.editor.board().is_maze()));
        }
    }

    /// Keeps the tiles where they are on the screen when rows or columns come or go before them.
    fn follow_tiles(&mut self, editor: &Editor) {
        let offset = editor.document().offset();
        match self.followed {
            Some((level, earlier)) if level == editor.level_id() => {
                self.camera.follow(offset - earlier)
            }
            _ => self.camera.refit(),
        }
        self.followed = Some((editor.level_id(), offset));
    }

    fn stroke(&self, ctx: &Context, editor: &Editor) -> Stroke {
        let double_click = ctx.options(|options| options.input_options.max_double_click_delay);
        let time_left = self.released_at + double_click - ctx.input(|input| input.time);
        if editor.mode().is_dragging() {
            Stroke::GoingOn
        } else if time_left > 0.0 {
            ctx.request_repaint_after_secs(time_left as f32);
            Stroke::JustEnded
        } else {
            Stroke::None
        }
    }

    fn move_camera(
        &mut self,
        ui: &Ui,
        rect: egui::Rect,
        pointer: Option<Pos2>,
        state: &mut AppState,
    ) {
        let editor = &mut state.editor;
        self.follow_tiles(editor);
        self.camera.frame(rect, editor.board().extent(), self.stroke(ui.ctx(), editor));
        if pointer.is_some() {
            let (scroll, zoom) =
                ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            self.camera.pan(scroll);
            self.camera.zoom(zoom, pointer);
        }
        if let Some(cell) = editor.take_cell_to_reveal() {
            self.camera.reveal(cell);
        } else if let Some(play) = editor.mode().play().filter(|play| play.motion().is_some()) {
            self.camera.reveal(play.replay().last().piece[0]);
        } else if let Some(cell) =
            state.previewed_fix.get_mut().as_ref().and_then(|repair| repair.cells().pop())
        {
            self.camera.reveal(cell);
        }
    }
}

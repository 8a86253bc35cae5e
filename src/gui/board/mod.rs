//! The board: where it is on the screen, what the pointer does to it, and what is drawn.

mod art;
mod camera;
mod marks;
mod overlay;
mod scene;
mod solid;

use egui::{Context, CursorIcon, Event, EventFilter, Key, Order, PointerButton, Pos2, Role, Sense, Ui, WidgetInfo};

pub use art::Art;
pub use scene::preview_ui;

use super::action::Action;
use super::input::board_id;
use super::shell::Shell;
use crate::editor::{Editor, PlayInput, Press};
use crate::grid::Cell;
use camera::Camera;
use scene::Scene;

#[derive(Default)]
pub struct BoardView {
    pub camera: Camera,
    hovered: Option<Cell>,
    /// The button that began a gesture or a pan, and whether it was a pan.
    held: Option<(PointerButton, bool)>,
    last_pointer: Pos2,
    /// The keyboard was used more lately than the pointer, so its cursor is shown.
    uses_keyboard: bool,
}

impl BoardView {
    /// The cell that the user is attending to, by pointer or by keyboard.
    pub fn pointed_at(&self, editor: &Editor) -> Option<Cell> {
        if self.uses_keyboard { Some(editor.focus.cursor) } else { self.hovered }.filter(|_| editor.play.is_none())
    }

    pub fn take_event(&mut self, event: &Event, ctx: &Context, editor: &mut Editor) {
        self.camera.follow(std::mem::take(&mut editor.outbox.shift));
        match *event {
            Event::PointerButton { pos, button, pressed: true, modifiers }
                if self.held.is_none() && self.is_over(pos, ctx) =>
            {
                let pans = button == PointerButton::Middle
                    || editor.play.is_none() && ctx.input(|input| input.key_down(Key::Space));
                (self.held, self.last_pointer, self.uses_keyboard) = (Some((button, pans)), pos, false);
                let cell = self.camera.cell_at(pos);
                match &mut editor.play {
                    _ if pans || matches!(button, PointerButton::Extra1 | PointerButton::Extra2) => return,
                    Some(play) => play.send(PlayInput::StepTo(cell)),
                    None => {
                        editor.press(cell, Press { erases: button == PointerButton::Secondary, shift: modifiers.shift })
                    }
                }
            }
            Event::PointerButton { button, pressed: false, .. }
                if self.held.take_if(|held| held.0 == button).is_some() =>
            {
                editor.release()
            }
            Event::PointerMoved(pos) => {
                let moved = pos - std::mem::replace(&mut self.last_pointer, pos);
                self.uses_keyboard &= moved == egui::Vec2::ZERO;
                match self.held {
                    Some((_, true)) => self.camera.pan(moved),
                    // Only what can be seen is painted, however far the pointer strays.
                    Some(_) => {
                        editor.drag(self.camera.cell_at(pos.min(self.camera.rect.max).max(self.camera.rect.min)))
                    }
                    None => return,
                }
            }
            Event::Key {
                key: Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight,
                pressed: true,
                modifiers,
                ..
            } => {
                self.uses_keyboard |= !modifiers.command && editor.play.is_none();
                return;
            }
            _ => return,
        }
        self.camera.follow(std::mem::take(&mut editor.outbox.shift));
        self.camera.hold_still(editor.board().extent());
    }

    fn is_over(&self, pos: Pos2, ctx: &Context) -> bool {
        // The margin is the grip of a side panel.
        let is_covered =
            ctx.layer_id_at(pos).is_some_and(|layer| layer.order != Order::Background && layer.order != Order::Tooltip);
        self.camera.rect.shrink2(egui::vec2(5.0, 0.0)).contains(pos) && !is_covered && !ctx.any_popup_open()
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell, art: &mut Art, takes_keyboard: bool) {
        let rect = ui.available_rect_before_wrap();
        let response = ui.interact(rect, board_id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Board"));
        let editor = &mut shell.editor;
        let in_maze = editor.board().maze().is_some();
        if takes_keyboard && !ui.ctx().any_popup_open() {
            ui.memory_mut(|memory| {
                if memory.focused().is_none() || response.is_pointer_button_down_on() && !memory.has_focus(board_id()) {
                    memory.request_focus(board_id());
                }
                let filter = EventFilter { tab: in_maze, horizontal_arrows: true, vertical_arrows: true, escape: true };
                memory.set_focus_lock_filter(board_id(), filter);
            });
        }
        // A dialog or another window can swallow the release.
        if !ui.input(|input| input.pointer.any_down()) && self.held.take().is_some() {
            editor.release();
        }

        self.move_camera(ui, rect, response.hover_pos(), editor);
        self.hovered = response.hover_pos().map(|pos| self.camera.cell_at(pos));
        self.pointed_at(editor).into_iter().for_each(|cell| editor.aids.point_at(cell));
        if matches!(self.held, Some((_, true))) {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        if in_maze && response.double_clicked() && editor.play.is_none() {
            shell.ask(Action::EditNumber);
        }

        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0, shell.palette.backdrop);
        let scene = Scene::new(&painter, &self.camera, shell.palette);
        match (&shell.editor.play, shell.editor.board().terrain()) {
            (Some(play), Some(terrain)) if !shell.preferences.plays_top_down => {
                solid::paint(&painter, terrain, play, art, shell.palette)
            }
            (Some(play), _) => scene.game(shell.editor.document.board(), play, art),
            (None, _) => marks::paint_level(&scene, shell, art, self.pointed_at(&shell.editor), self.uses_keyboard),
        }
    }

    fn move_camera(&mut self, ui: &Ui, rect: egui::Rect, pointer: Option<Pos2>, editor: &mut Editor) {
        self.camera.follow(std::mem::take(&mut editor.outbox.shift));
        if std::mem::take(&mut editor.outbox.level_changed) {
            self.camera.refit();
        }
        self.camera.frame(rect, editor.board().extent(), editor.is_in_gesture());
        if pointer.is_some() {
            let (scroll, zoom) = ui.input(|input| (input.smooth_scroll_delta(), input.zoom_delta()));
            self.camera.pan(scroll);
            self.camera.zoom(zoom, pointer);
        }
        let player =
            editor.play.as_ref().filter(|play| play.motion.is_some()).map(|play| play.replay().last().piece[0]);
        editor.outbox.reveal.take().or(player).into_iter().for_each(|cell| self.camera.reveal(cell));
    }
}

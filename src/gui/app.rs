//! One frame: take input, let the editor catch up, draw, and carry out what was asked.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{CentralPanel, Context, Event, Frame, Panel, Ui, ViewportCommand};

use super::action::Action;
use super::backlog::{Backlog, Focus};
use super::board::{BoardView, TextureCache};
use super::dialogs::Dialogs;
use super::inspector;
use super::level_list::LevelList;
use super::preference_file::PreferenceFile;
use super::preferences::{Preferences, Setting, Tab};
use super::state::AppState;
use super::status::StatusLine;
use super::{banner, input, menu, modes, theme, toolbar};
use crate::editor::files::{FileCommand, Files};
use crate::editor::{Command, DraftCommand, Editor, Jobs, Overlay, TileCommand};
use crate::examples;
use crate::picture::Palette;
use crate::signals;
use crate::solve::Budget;
use crate::words::printable;

const ROOM_FOR_BOTH_PANELS: f32 = 950.0;

pub struct App {
    pub state: AppState,
    pub board: BoardView,
    pub preference_file: Option<PreferenceFile>,
    /// A signal has asked the program to end, and a frame has since taken the last input.
    is_ending: bool,
    textures: TextureCache,
    list: LevelList,
    /// The level's name should take the keyboard.
    wants_name: bool,
    status: StatusLine,
    dialogs: Dialogs,
    backlog: Backlog,
    title: String,
}

impl App {
    pub fn new(ctx: &Context, preferences: Preferences, recovery_folder: PathBuf) -> Self {
        theme::install(ctx);
        ctx.set_theme(preferences.theme);
        let waker = ctx.clone();
        let jobs = Jobs::new(
            Budget::Mebibytes(preferences.budget_mebibytes),
            Arc::new(move || waker.request_repaint()),
        );
        let editor = Editor::new(examples::welcome(), jobs);
        let files = Files::new(&editor, recovery_folder, preferences.recent.clone());
        Self {
            state: AppState::new(editor, files, preferences),
            board: BoardView::default(),
            preference_file: None,
            is_ending: false,
            textures: TextureCache::default(),
            list: LevelList::default(),
            wants_name: false,
            status: StatusLine::default(),
            dialogs: Dialogs::default(),
            backlog: Backlog::default(),
            title: String::new(),
        }
    }

    /// The work that must go on while the window is hidden.
    pub fn keep_up(&mut self, ctx: &Context) {
        // A signal asks no questions. Closing leaves unsaved edits in the recovery file.
        if self.is_ending {
            return ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        if signals::has_come() {
            self.is_ending = true;
            return ctx.request_repaint();
        }
        let AppState { editor, files, .. } = &mut self.state;
        if ctx.input(|input| input.viewport().close_requested()) && !files.may_quit() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            files.request(FileCommand::Quit);
            if files.is_unsaved(editor) {
                // The question must be seen, even if the window was minimised.
                ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
                ctx.send_viewport_cmd(ViewportCommand::Focus);
            }
        }
        files.refresh(editor);
        if files.may_quit() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        if files.is_busy() {
            // A job that is stuck wakes nobody.
            ctx.request_repaint_after(Duration::from_millis(500));
        }
    }

    pub fn frame_ui(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.state.palette = Palette::of(ui.visuals().dark_mode);
        if !self.dialogs.is_open(&self.state) {
            self.take_input(&ctx);
        }
        self.catch_up(&ctx);
        self.panels_ui(ui);
        self.dialogs.ui(&ctx, &mut self.state, &mut self.textures);
        for action in self.state.take_asked() {
            self.perform(action, &ctx);
            ctx.request_repaint();
        }
        self.show_title(&ctx);
        self.textures.end_frame();
    }

    fn take_input(&mut self, ctx: &Context) {
        // In order, so that a key and a click in one frame mean what they would in two.
        let mut was_shortcut = false;
        for event in ctx.input(|input| input.events.clone()) {
            // A key that was a shortcut also comes as the letter that it types.
            if std::mem::take(&mut was_shortcut) && matches!(event, Event::Text(_)) {
                continue;
            }
            self.board.take_event(&event, ctx, &mut self.state.editor);
            if let Some(action) = input::action_for(&event, ctx, &self.state) {
                was_shortcut = input::may_type(&event);
                self.perform(action, ctx);
            }
            // The rest was typed for the dialog or the field, not for the board.
            if self.dialogs.is_open(&self.state) || self.wants_name || self.list.wants_filter {
                break;
            }
        }
        let dropped = ctx.input(|input| {
            Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().to_owned()))
        });
        if !dropped.is_empty() {
            self.state.files.request(FileCommand::Drop(dropped));
        }
    }

    fn catch_up(&mut self, ctx: &Context) {
        let AppState { editor, files, preferences, .. } = &mut self.state;
        files.refresh(editor);
        let seconds = ctx.input(|input| input.stable_dt.min(0.1));
        editor.run(Command::Tick { seconds, speed: preferences.playback_speed });
        if files.may_quit()
            || editor
                .mode()
                .play()
                .is_some_and(|play| play.is_busy() || play.is_watching() || play.is_settling())
        {
            ctx.request_repaint();
        }
        self.state.refresh_editor(self.board.pointed_at(&self.state.editor));
        if let Some(text) = self.state.editor.take_copied_text() {
            ctx.copy_text(text);
        }
        if self.state.editor.take_new_results() {
            self.state.preferences.show_tab(Tab::Players);
        }
    }

    fn panels_ui(&mut self, ui: &mut Ui) {
        let Self { state, board, textures, list, wants_name, status, dialogs, .. } = self;
        state.previewed_fix.take();
        state.is_narrow = ui.available_width() < ROOM_FOR_BOTH_PANELS;
        Panel::top("menu").show_separator_line(false).show(ui, |ui| menu::ui(ui, state));
        Panel::top("toolbar").resizable(false).min_size(44.0).show(ui, |ui| toolbar::ui(ui, state));
        Panel::bottom("status").exact_size(26.0).show(ui, |ui| status.ui(ui, state, board));
        let is_playing = state.editor.mode().play().is_some();
        let verdict =
            || Panel::top("verdict").exact_size(54.0).frame(Frame::NONE).show_separator_line(false);
        if state.is_narrow {
            verdict().show(ui, |ui| banner::ui(ui, state));
        }
        if state.shows_levels() && !is_playing {
            Panel::left("levels")
                .default_size(204.0)
                .size_range(170.0..=380.0)
                .show(ui, |ui| list.ui(ui, state, textures));
        }
        // A small level has been solved by now, and so never shows as being solved.
        state.refresh_editor(board.pointed_at(&state.editor));
        state.lit_cells.take();
        state.compared_draft = None;
        if state.preferences.shows_inspector && (!is_playing || state.preferences.shows_play_aids) {
            Panel::right("inspector")
                .default_size(272.0)
                .size_range(260.0..=440.0)
                .show(ui, |ui| inspector::ui(ui, state, textures, wants_name));
        }
        if !state.is_narrow {
            verdict().show(ui, |ui| banner::ui(ui, state));
        }
        let takes_keyboard = !dialogs.is_open(state);
        CentralPanel::no_frame().show(ui, |ui| board.ui(ui, state, textures, takes_keyboard));
    }

    fn perform(&mut self, action: Action, ctx: &Context) {
        if !self.state.can(&action) {
            return;
        }
        let shows_levels = self.state.shows_levels();
        let AppState { editor, files, preferences, overlay: shown, .. } = &mut self.state;
        match action {
            // A cursor that can't be seen is nowhere that the user chose.
            Action::Edit(Command::Tiles(TileCommand::Apply)) if !self.board.shows_cursor() => {}
            Action::Edit(command) => {
                preferences.shows_solution |= matches!(command, Command::Seek(_));
                if matches!(command, Command::OpenFailure(_)) {
                    preferences.shows_solution = true;
                    preferences.show_tab(Tab::Level);
                }
                if matches!(command, Command::Show(_) | Command::OpenFailure(_))
                    && shown.hides_the_route()
                {
                    *shown = Overlay::None;
                }
                if command == Command::Drafts(DraftCommand::Keep) {
                    preferences.show_tab(Tab::History);
                }
                editor.run(command);
            }
            Action::File(command) => {
                files.request(command);
                files.refresh(editor);
            }
            Action::Open(dialog) => {
                editor.run(Command::FinishInput);
                self.dialogs.open(dialog, editor, preferences);
            }
            Action::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Action::Rename => {
                editor.run(Command::StopPlaying);
                preferences.show_tab(Tab::Level);
                self.wants_name = true;
            }
            Action::FindLevel => {
                editor.run(Command::StopPlaying);
                self.state.show_levels();
                self.list.wants_filter = true;
            }
            Action::Toggle(Setting::Levels) if !shows_levels => self.state.show_levels(),
            Action::Toggle(setting) => *preferences.flag(setting) ^= true,
            Action::Theme(theme) => {
                preferences.theme = theme;
                ctx.set_theme(theme);
            }
            Action::Overlay(overlay) if *shown == overlay => *shown = Overlay::None,
            Action::Overlay(overlay) => {
                *shown = overlay;
                if overlay == Overlay::Distances {
                    preferences.show_tab(Tab::Insight);
                    self.state.visit.last_layer = None;
                }
            }
            Action::Tab(tab) => preferences.show_tab(tab),
            Action::ZoomIn => self.board.camera.zoom(1.25, None),
            Action::ZoomOut => self.board.camera.zoom(0.8, None),
            Action::ZoomToFit => self.board.camera.refit(),
            Action::RaiseBudget => {
                preferences.budget_mebibytes = preferences.budget_mebibytes.saturating_mul(2);
                editor.run(Command::SetBudget(Budget::Mebibytes(preferences.budget_mebibytes)));
            }
            Action::Proceed => {
                if let Some(next) = modes::play::next_action(editor) {
                    self.perform(next, ctx);
                }
            }
            Action::LeaveBoard => {
                ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::Next))
            }
        }
    }

    fn show_title(&mut self, ctx: &Context) {
        let AppState { editor, files, .. } = &self.state;
        let title = format!(
            "{}{} - Bloxsmith",
            if files.is_unsaved(editor) { "*" } else { "" },
            printable(&files.name(editor))
        );
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl eframe::App for App {
    fn raw_input_hook(&mut self, ctx: &Context, input: &mut egui::RawInput) {
        let is_about_to_type = self.wants_name || self.list.wants_filter;
        let focus = Focus {
            dialog: self.dialogs.is_open(&self.state),
            field: ctx.text_edit_focused() || is_about_to_type,
        };
        if self.backlog.ration(&mut input.events, focus) {
            ctx.request_repaint();
        }
    }

    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.keep_up(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.dialogs.note_parent(frame);
        self.frame_ui(ui);
        // Whatever this frame changed must reach the recovery file even if no frame follows.
        self.state.files.keep_recoverable(&mut self.state.editor);
    }

    fn save(&mut self, _: &mut dyn eframe::Storage) {
        if let Some(path) = self.state.files.pack_path().filter(|path| path.to_str().is_some()) {
            self.state.preferences.last_open =
                Some((path.into(), self.state.editor.document().current()));
        }
        self.state.preferences.recent = self
            .state
            .files
            .recent()
            .iter()
            .filter(|path| path.to_str().is_some())
            .cloned()
            .collect();
        if let Some(file) = &mut self.preference_file {
            file.store(&self.state.preferences);
        }
    }

    fn auto_save_interval(&self) -> Duration {
        Duration::from_secs(5)
    }

    // Quit in the Dock of macOS comes here with no close request first.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.state.files.close(&mut self.state.editor);
        if let Some(file) = &mut self.preference_file {
            file.store_and_wait(&self.state.preferences);
        }
    }
}

//! One frame: take input, let the editor catch up, draw, and carry out what was asked.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{CentralPanel, Context, Frame, Panel, Ui, ViewportCommand};

use super::action::Action;
use super::board::{Art, BoardView};
use super::dialogs::Dialogs;
use super::inspector::Inspector;
use super::level_list::LevelList;
use super::preferences::{Preferences, Tab};
use super::shell::Shell;
use super::status::StatusLine;
use super::{banner, input, menu, theme, toolbar};
use crate::editor::files::{Files, Request};
use crate::editor::{Command, Editor, Overlay, PlayInput, Runner, Tool};
use crate::examples;
use crate::picture::Palette;
use crate::solve::Budget;
use crate::words::printable;

pub struct App {
    pub shell: Shell,
    pub board: BoardView,
    art: Art,
    list: LevelList,
    inspector: Inspector,
    status: StatusLine,
    dialogs: Dialogs,
    title: String,
}

impl App {
    pub fn new(ctx: &Context, preferences: Preferences, recovery_folder: PathBuf) -> Self {
        theme::install(ctx);
        ctx.set_theme(preferences.theme);
        let waker = ctx.clone();
        let runner = Runner {
            wake: Arc::new(move || waker.request_repaint()),
            budget: Budget::Mebibytes(preferences.budget_mebibytes),
        };
        let editor = Editor::new(examples::pack(0), runner);
        let mut files = Files::new(&editor, recovery_folder);
        files.recent.clone_from(&preferences.recent);
        Self {
            shell: Shell { editor, files, preferences, palette: Palette::of(true), asked: Vec::new() },
            board: BoardView::default(),
            art: Art::default(),
            list: LevelList::default(),
            inspector: Inspector::default(),
            status: StatusLine::default(),
            dialogs: Dialogs::default(),
            title: String::new(),
        }
    }

    /// The work that must go on while the window is hidden.
    pub fn keep_up(&mut self, ctx: &Context) {
        let Shell { editor, files, .. } = &mut self.shell;
        if ctx.input(|input| input.viewport().close_requested()) && !files.may_quit {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            files.request(Request::Quit);
        }
        files.refresh(editor);
        if files.may_quit {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    pub fn frame_ui(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        self.shell.palette = Palette::of(ui.visuals().dark_mode);
        if !self.dialogs.is_open(&self.shell) {
            self.take_input(&ctx);
        }
        self.catch_up(&ctx);
        self.panels_ui(ui);
        self.dialogs.ui(&ctx, &mut self.shell, &mut self.art);
        for action in std::mem::take(&mut self.shell.asked) {
            self.perform(action, &ctx);
            ctx.request_repaint();
        }
        self.shell.editor.refresh_list();
        self.show_title(&ctx);
        self.art.end_frame();
    }

    fn take_input(&mut self, ctx: &Context) {
        // In order, so that a key and a click in one frame mean what they would in two.
        for event in ctx.input(|input| input.events.clone()) {
            self.board.take_event(&event, ctx, &mut self.shell.editor);
            if let Some(action) = input::take_event(&event, ctx, &mut self.shell.editor) {
                self.perform(action, ctx);
            }
            // The rest was typed for the dialog or the field, not for the board.
            if self.dialogs.is_open(&self.shell) || self.inspector.wants_name {
                break;
            }
        }
        let dropped: Vec<_> =
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        dropped.into_iter().take(1).for_each(|path| self.shell.files.request(Request::Open(Some(path))));
    }

    fn catch_up(&mut self, ctx: &Context) {
        let Shell { editor, files, preferences, .. } = &mut self.shell;
        files.refresh(editor);
        if let Some(play) = &mut editor.play {
            play.tick(ctx.input(|input| input.stable_dt.min(0.1)), preferences.playback_speed);
        }
        if files.may_quit || editor.play.as_ref().is_some_and(|play| play.is_busy() || play.is_watching()) {
            ctx.request_repaint();
        }
        editor.aids.wants_details = preferences.shows_inspector && preferences.tab == Tab::Insight;
        editor.refresh();
        editor.outbox.clipboard.take().into_iter().for_each(|text| ctx.copy_text(text));
    }

    fn panels_ui(&mut self, ui: &mut Ui) {
        let Self { shell, board, art, list, inspector, status, dialogs, .. } = self;
        Panel::top("menu").show_separator_line(false).show(ui, |ui| menu::ui(ui, shell));
        Panel::top("toolbar").exact_size(44.0).show(ui, |ui| toolbar::ui(ui, shell));
        Panel::bottom("status").exact_size(26.0).show(ui, |ui| status.ui(ui, shell, board));
        if shell.preferences.shows_levels {
            Panel::left("levels").default_size(204.0).size_range(170.0..=380.0).show(ui, |ui| list.ui(ui, shell, art));
        }
        // A small level has been solved by now, and so never shows as being solved.
        shell.editor.refresh();
        shell.editor.aids.previewed = None;
        if shell.preferences.shows_inspector {
            Panel::right("inspector")
                .default_size(272.0)
                .size_range(260.0..=440.0)
                .show(ui, |ui| inspector.ui(ui, shell));
        }
        Panel::top("verdict")
            .exact_size(54.0)
            .frame(Frame::NONE)
            .show_separator_line(false)
            .show(ui, |ui| banner::ui(ui, shell));
        let takes_keyboard = !dialogs.is_open(shell);
        CentralPanel::no_frame().show(ui, |ui| board.ui(ui, shell, art, takes_keyboard));
    }

    fn perform(&mut self, action: Action, ctx: &Context) {
        if !self.shell.can(&action) {
            return;
        }
        let Shell { editor, files, preferences, .. } = &mut self.shell;
        match action {
            Action::Edit(command) => {
                preferences.shows_solution |= matches!(command, Command::Step(_));
                editor.run(command);
            }
            Action::File(request) => {
                files.request(request);
                files.refresh(editor);
            }
            Action::Play(input) => {
                if input == PlayInput::Watch && editor.play.is_none() {
                    editor.run(Command::TogglePlay);
                }
                editor.play.iter_mut().for_each(|play| play.send(input));
            }
            Action::Open(window) => self.dialogs.open(window, editor),
            Action::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Action::CopyLevel => editor.copy_level(),
            Action::Rename => {
                (preferences.shows_inspector, preferences.tab, editor.play) = (true, Tab::Level, None);
                self.inspector.wants_name = true;
            }
            Action::EditNumber => editor.reopen_number(),
            Action::WireTo(action) => {
                editor.run(Command::Tool(Tool::Wire));
                editor.hand.action = action;
            }
            Action::Toggle(setting) => *preferences.flag(setting) ^= true,
            Action::Theme(theme) => {
                preferences.theme = theme;
                ctx.set_theme(theme);
            }
            Action::Overlay(overlay) => {
                editor.aids.overlay = if editor.aids.overlay == overlay { Overlay::None } else { overlay }
            }
            Action::Tab(tab) => (preferences.shows_inspector, preferences.tab) = (true, tab),
            Action::ZoomIn => self.board.camera.zoom(1.25, None),
            Action::ZoomOut => self.board.camera.zoom(0.8, None),
            Action::ZoomToFit => self.board.camera.refit(),
            Action::RaiseBudget => {
                preferences.budget_mebibytes = preferences.budget_mebibytes.saturating_mul(2);
                editor.set_budget(Budget::Mebibytes(preferences.budget_mebibytes));
            }
            Action::LeaveBoard => ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::Next)),
        }
    }

    fn show_title(&mut self, ctx: &Context) {
        let Shell { editor, files, .. } = &self.shell;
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
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.keep_up(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame_ui(ui);
        // Whatever this frame changed must reach the recovery file even if no frame follows.
        self.shell.files.keep_recoverable(&mut self.shell.editor);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.shell.preferences.recent =
            self.shell.files.recent.iter().filter(|path| path.to_str().is_some()).cloned().collect();
        eframe::set_value(storage, eframe::APP_KEY, &self.shell.preferences);
    }

    fn auto_save_interval(&self) -> std::time::Duration {
        std::time::Duration::from_secs(5)
    }

    // Cmd+Q on macOS comes here with no close request first.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.shell.files.close(&mut self.shell.editor);
    }
}

//! What every part of the window shares. Parts read it freely, and ask for changes with [`AppState::ask`].

use super::action::Action;
use super::preferences::{Preferences, Setting, Tab};
use crate::editor::files::{Files, PreviewRequest};
use crate::editor::{Command, Editor, Interest, Overlay, RouteChoice, TileCommand};
use crate::grid::Cell;
use crate::insight::{Breach, Report};
use crate::pack::LevelId;
use crate::picture::Palette;
use crate::propose::Proposal;
use crate::puzzle::bloxorz::Tile;
use std::cell::RefCell;

pub struct AppState {
    pub editor: Editor,
    pub files: Files,
    pub preferences: Preferences,
    pub palette: &'static Palette,
    pub overlay: Overlay,
    /// The window has room for only one side panel.
    pub is_narrow: bool,
    pub visit: Visit,
    pub previewed_export: Option<PreviewRequest>,
    /// The levels of the list that were last drawn.
    pub listed_levels: Vec<usize>,
    pub shows_overview: bool,
    /// The cells that the row under the pointer is about.
    pub lit_cells: RefCell<Vec<Cell>>,
    /// The repair under the pointer.
    pub previewed_fix: RefCell<Option<Proposal>>,
    /// The draft under the pointer.
    pub compared_draft: Option<usize>,
    asked: RefCell<Vec<Action>>,
}

/// What the window remembers only while one level stays open.
#[derive(Default)]
pub struct Visit {
    level: Option<LevelId>,
    /// How far the distances have spread. With none, all the way.
    pub last_layer: Option<u32>,
    pub typed_moves: String,
    /// The row of the list that was scrolled to.
    pub listed_at: Option<usize>,
}

impl AppState {
    pub fn new(editor: Editor, files: Files, preferences: Preferences) -> Self {
        Self {
            editor,
            files,
            preferences,
            palette: Palette::of(true),
            overlay: Overlay::None,
            is_narrow: false,
            visit: Visit::default(),
            previewed_export: None,
            listed_levels: Vec::new(),
            shows_overview: false,
            lit_cells: RefCell::default(),
            previewed_fix: RefCell::default(),
            compared_draft: None,
            asked: RefCell::default(),
        }
    }

    /// The action is carried out once the frame is drawn.
    pub fn ask(&self, action: impl Into<Action>) {
        self.asked.borrow_mut().push(action.into());
    }

    pub fn take_asked(&mut self) -> Vec<Action> {
        self.asked.take()
    }

    pub fn can(&self, action: &Action) -> bool {
        match action {
            Action::Edit(command) => self.editor.can(command),
            _ => true,
        }
    }

    /// Whether the open level has something that a larger budget could settle.
    pub fn has_run_out_of_budget(&self) -> bool {
        self.editor.analysis().report().is_some_and(Report::has_run_out_of_budget)
    }

    /// Whether the action's state holds now, if it has one.
    pub fn is_on(&self, action: &Action) -> Option<bool> {
        let settings = self.editor.settings();
        let drawing = self.editor.mode().drawing();
        let is_drawing = drawing.is_some();
        Some(match *action {
            Action::Edit(Command::ToggleDrawing) => is_drawing,
            Action::Edit(Command::Tiles(command)) => match command {
                TileCommand::Tool(tool) => settings.tool == tool && !is_drawing,
                TileCommand::Brush(brush) => match drawing {
                    Some(drawing) => {
                        brush.tile
                            == if drawing.sketch.lays_fragile { Tile::Fragile } else { Tile::Floor }
                    }
                    None => settings.brush == brush && settings.tool.uses_brush(),
                },
                TileCommand::SetRules(rules) => self.editor.board().terrain()?.rules == rules,
                TileCommand::Mirror(axis) => settings.mirrors.contains(&axis),
                TileCommand::WireTo(action) => settings.wire_action == action,
                _ => return None,
            },
            Action::Toggle(Setting::Levels) => self.shows_levels(),
            Action::Toggle(setting) => self.preferences.is_set(setting),
            Action::Theme(theme) => self.preferences.theme == theme,
            Action::Overlay(overlay) => self.overlay == overlay,
            _ => return None,
        })
    }

    /// In a narrow window the list folds away behind the inspector.
    pub fn shows_levels(&self) -> bool {
        self.preferences.shows_levels && !(self.is_narrow && self.preferences.shows_inspector)
    }

    pub fn show_levels(&mut self) {
        self.preferences.shows_levels = true;
        self.preferences.shows_inspector &= !self.is_narrow;
    }

    /// A route that was asked for shows even while solutions are hidden, and so does a shortcut or a rival.
    pub fn shows_route(&self) -> bool {
        let analysis = self.editor.analysis();
        self.preferences.shows_solution
            || *analysis.choice() != RouteChoice::USUAL
            || matches!(analysis.breach(), Some(Breach::Shortcut { .. } | Breach::Rival(_)))
    }

    /// Lets the editor catch up, and work out what is on show.
    pub fn refresh_editor(&mut self, pointer: Option<Cell>) {
        self.editor.refresh(&Interest {
            overlay: self.overlay,
            shows_details: self.preferences.is_showing(Tab::Insight),
            listed_levels: if self.shows_levels() {
                self.listed_levels.clone()
            } else {
                Vec::new()
            },
            shows_variants: self.preferences.is_showing(Tab::Route),
            shows_overview: self.shows_overview,
            shows_drafts: self.preferences.is_showing(Tab::History),
            pointer,
            export: self.previewed_export.clone(),
        });
        let level = Some(self.editor.level_id());
        if self.visit.level != level {
            self.visit = Visit { level, ..Visit::default() };
        }
    }
}

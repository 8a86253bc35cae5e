//! What is remembered from one start to the next. egui itself keeps the sizes of panels.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::keymap::Keymap;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tab {
    Level,
    Route,
    Insight,
    History,
    Players,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ExportPage {
    Playable,
    Handout,
    Picture,
    Judge,
    TestSet,
    Json,
    Grid,
}

/// A preference that is on or off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Solution,
    Wires,
    Levels,
    Inspector,
    TopDown,
    PlayAids,
    SystemDialogs,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: egui::ThemePreference,
    pub tab: Tab,
    pub recent: Vec<PathBuf>,
    /// The last pack that was open, and its level.
    pub last_open: Option<(PathBuf, usize)>,
    pub export_page: ExportPage,
    /// For other games' grids, as `--legend` takes it.
    pub legend: String,
    pub keys: Keymap,
    pub playback_speed: f32,
    pub budget_mebibytes: usize,
    pub shows_solution: bool,
    pub shows_wires: bool,
    pub shows_levels: bool,
    pub shows_inspector: bool,
    pub plays_top_down: bool,
    pub shows_play_aids: bool,
    pub uses_system_dialogs: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: egui::ThemePreference::System,
            tab: Tab::Level,
            recent: Vec::new(),
            last_open: None,
            export_page: ExportPage::Playable,
            legend: String::new(),
            keys: Keymap::default(),
            playback_speed: 1.0,
            budget_mebibytes: 1024,
            shows_solution: true,
            shows_wires: false,
            shows_levels: true,
            shows_inspector: true,
            plays_top_down: false,
            shows_play_aids: false,
            uses_system_dialogs: true,
        }
    }
}

impl Preferences {
    pub fn is_showing(&self, tab: Tab) -> bool {
        self.shows_inspector && self.tab == tab
    }

    pub fn show_tab(&mut self, tab: Tab) {
        self.shows_inspector = true;
        self.tab = tab;
    }

    pub fn is_set(&self, setting: Setting) -> bool {
        match setting {
            Setting::Solution => self.shows_solution,
            Setting::Wires => self.shows_wires,
            Setting::Levels => self.shows_levels,
            Setting::Inspector => self.shows_inspector,
            Setting::TopDown => self.plays_top_down,
            Setting::PlayAids => self.shows_play_aids,
            Setting::SystemDialogs => self.uses_system_dialogs,
        }
    }

    pub fn flag(&mut self, setting: Setting) -> &mut bool {
        match setting {
            Setting::Solution => &mut self.shows_solution,
            Setting::Wires => &mut self.shows_wires,
            Setting::Levels => &mut self.shows_levels,
            Setting::Inspector => &mut self.shows_inspector,
            Setting::TopDown => &mut self.plays_top_down,
            Setting::PlayAids => &mut self.shows_play_aids,
            Setting::SystemDialogs => &mut self.uses_system_dialogs,
        }
    }
}

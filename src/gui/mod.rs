//! The window: it draws the editor's state, and turns input into commands.

mod action;
pub mod app;
mod backlog;
mod banner;
mod board;
mod dialogs;
mod icons;
mod input;
mod inspector;
mod keymap;
mod level_list;
mod menu;
mod message;
mod modes;
mod platform;
mod preference_file;
pub mod preferences;
mod size;
mod state;
mod status;
#[cfg(test)]
mod tests;
mod theme;
mod toolbar;
mod widgets;

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};

use crate::editor::files::FileCommand;
use crate::signals;
use app::App;
use preference_file::PreferenceFile;

const WITHOUT_A_WINDOW: &str =
    "solve, check, convert and the other subcommands need none (see bloxsmith --help)";

pub fn run(file: Option<PathBuf>) -> Result<()> {
    if platform::leave_the_console(file.as_deref())? {
        return Ok(());
    }
    open_window(file.or_else(platform::handed_file)).inspect_err(platform::show_if_hidden)?;
    signals::obey();
    Ok(())
}

fn open_window(file: Option<PathBuf>) -> Result<()> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_display = cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set);
    ensure!(has_display, "there is no display for the editor; {WITHOUT_A_WINDOW}");

    let folder = data_folder()?;
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("bloxsmith")
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([800.0, 440.0])
        .with_icon(icons::window_icon());
    let options = eframe::NativeOptions {
        viewport,
        event_loop_builder: platform::event_loop_hook(),
        persistence_path: Some(folder.join(preference_file::TOOLKIT_FILE)),
        ..Default::default()
    };
    let (preference_file, preferences) = PreferenceFile::open(&folder);
    let create = |context: &eframe::CreationContext| {
        let mut app = App::new(&context.egui_ctx, preferences, folder.join("recovery"));
        app.preference_file = Some(preference_file);
        platform::show_menu_bar(false);
        let waker = context.egui_ctx.clone();
        signals::catch(move || waker.request_repaint())?;
        match (file, app.state.preferences.last_open.clone()) {
            (Some(path), _) => app.state.files.request(FileCommand::Open(Some(path))),
            (None, Some((path, level))) => {
                app.state.files.request(FileCommand::Resume(path, level))
            }
            (None, None) => {}
        }
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native("Bloxsmith", options, Box::new(create)).map_err(|error| match error {
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => anyhow!(
            "can't open the display: check that it is running and that the libraries in the README are installed; {WITHOUT_A_WINDOW}"
        ),
        other => anyhow!("the editor needs OpenGL 2 (on Debian: libgl1, libegl1 and libgl1-mesa-dri): {other}"),
    })
}

/// Where preferences and recovery files are kept.
fn data_folder() -> Result<PathBuf> {
    let usual =
        || Some(directories::ProjectDirs::from("", "", "Bloxsmith")?.data_local_dir().to_owned());
    let chosen =
        env::var_os("BLOXSMITH_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen
        .or_else(usual)
        .context("there is no home folder to keep recovery files in; set BLOXSMITH_DATA_DIR")
}

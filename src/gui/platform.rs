//! What starting the window takes on one system and not on the others.

use std::path::{Path, PathBuf};

use anyhow::Result;

/// Holds the file to open, which as an argument would be taken for a pattern a second time.
const RELAUNCH: &str = "BLOXSMITH_RELAUNCH";

/// The file that the process which started this one was asked to open.
pub fn handed_file() -> Option<PathBuf> {
    Some(std::env::var_os(RELAUNCH)?.to_string_lossy().strip_prefix("open ")?.into())
}

/// Gives true if the editor has been started as another process, and this one may end.
///
/// On Windows, a program that can print has a console, and closing that kills it. The other process's is hidden.
#[cfg(windows)]
pub fn leave_the_console(file: Option<&Path>) -> Result<bool> {
    use std::os::windows::process::CommandExt;
    use std::process::{Command, Stdio};

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    if std::env::var_os(RELAUNCH).is_some() {
        return Ok(false);
    }
    let mut command = Command::new(std::env::current_exe()?);
    let task = file.map_or("start".into(), |file| format!("open {}", file.display()));
    command.env(RELAUNCH, task).creation_flags(CREATE_NO_WINDOW);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    Ok(true)
}

#[cfg(not(windows))]
pub fn leave_the_console(_: Option<&Path>) -> Result<bool> {
    Ok(false)
}

/// For an error that nobody would see on standard error.
pub fn show_if_hidden(error: &anyhow::Error) {
    if cfg!(windows) {
        let message =
            rfd::MessageDialog::new().set_title("Bloxsmith").set_level(rfd::MessageLevel::Error);
        message.set_description(format!("{error:#}")).show();
    }
}

/// The usual menu's Quit ends the program with no question. Without that menu, Cmd+Q is a key like any other.
#[cfg(target_os = "macos")]
pub fn event_loop_hook() -> Option<eframe::EventLoopBuilderHook> {
    use winit::platform::macos::EventLoopBuilderExtMacOS;
    Some(Box::new(|builder| _ = builder.with_default_menu(false)))
}

#[cfg(not(target_os = "macos"))]
pub fn event_loop_hook() -> Option<eframe::EventLoopBuilderHook> {
    None
}

/// Gives macOS its menu bar, for Cmd+H. Only a file panel gets an Edit menu, through which it has Cmd+V and its like:
/// at other times that would take those keys from our window.
#[cfg(target_os = "macos")]
pub fn show_menu_bar(is_for_a_file_panel: bool) {
    use muda::{Menu, PredefinedMenuItem as Item, Submenu};
    thread_local! {
    /// A menu works only for as long as it is kept.
    static SHOWN: std::cell::Cell<Option<Menu>> = const { std::cell::Cell::new(None) };
    }
    let (menu, own, edit) =
        (Menu::new(), Submenu::new("Bloxsmith", true), Submenu::new("Edit", true));
    // If any of this fails, only some keys are lacking.
    _ = own.append_items(&[&Item::hide(None), &Item::hide_others(None), &Item::show_all(None)]);
    _ = menu.append(&own);
    if is_for_a_file_panel {
        _ = edit.append_items(&[
            &Item::undo(None),
            &Item::cut(None),
            &Item::copy(None),
            &Item::paste(None),
            &Item::select_all(None),
        ]);
        _ = menu.append(&edit);
    }
    menu.init_for_nsapp();
    SHOWN.set(Some(menu));
}

#[cfg(not(target_os = "macos"))]
pub fn show_menu_bar(_: bool) {}

/// The menu bar is a file panel's while this exists.
pub struct EditMenu;

impl EditMenu {
    pub fn show() -> Self {
        show_menu_bar(true);
        Self
    }
}

impl Drop for EditMenu {
    fn drop(&mut self) {
        show_menu_bar(false);
    }
}

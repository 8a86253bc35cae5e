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

/// While it exists, macOS has an Edit menu, through which a file panel gets Cmd+V and its like.
///
/// At other times the menu would take those keys from our window.
pub struct EditMenu {
    #[cfg(target_os = "macos")]
    menu: muda::Menu,
}

#[cfg(target_os = "macos")]
impl EditMenu {
    pub fn show() -> Self {
        use muda::{Menu, PredefinedMenuItem as Item, Submenu};
        let menu = Menu::new();
        let items = [
            Item::undo(None),
            Item::cut(None),
            Item::copy(None),
            Item::paste(None),
            Item::select_all(None),
        ];
        let edit = Submenu::new("Edit", true);
        // Without the menu, the panel only lacks some keys.
        for item in &items {
            _ = edit.append(item);
        }
        _ = menu.append_items(&[&Submenu::new("Bloxsmith", true), &edit]);
        menu.init_for_nsapp();
        Self { menu }
    }
}

#[cfg(target_os = "macos")]
impl Drop for EditMenu {
    fn drop(&mut self) {
        self.menu.remove_for_nsapp();
    }
}

#[cfg(not(target_os = "macos"))]
impl EditMenu {
    pub fn show() -> Self {
        Self {}
    }
}

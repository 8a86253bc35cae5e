//! What starting the window takes on one system and not on the others.

use anyhow::Result;

/// Gives true if the editor has been started as another process, and this one may end.
///
/// On Windows, a program that can print has a console, and closing that kills it. The other process's is hidden.
#[cfg(windows)]
pub fn leave_the_console() -> Result<bool> {
    use std::os::windows::process::CommandExt;
    use std::process::{Command, Stdio};

    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    const HAS_LEFT: &str = "BLOXSMITH_HAS_LEFT_THE_CONSOLE";
    if std::env::var_os(HAS_LEFT).is_some() {
        return Ok(false);
    }
    let mut command = Command::new(std::env::current_exe()?);
    command.args(wild::args_os().skip(1)).env(HAS_LEFT, "1").creation_flags(CREATE_NO_WINDOW);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    Ok(true)
}

#[cfg(not(windows))]
pub fn leave_the_console() -> Result<bool> {
    Ok(false)
}

/// For an error that nobody would see on standard error.
pub fn show_if_hidden(error: &anyhow::Error) {
    if cfg!(windows) {
        let message = rfd::MessageDialog::new().set_title("Bloxsmith").set_level(rfd::MessageLevel::Error);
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

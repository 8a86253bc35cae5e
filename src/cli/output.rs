//! Results to standard output or a file, and messages to standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use crate::export::Rendered;
use crate::solve::Control;
use crate::words::counted;

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// A reader that has gone away, as `head` does, is no error.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("can't write to standard output"),
    }
}

/// Writes an export to `path` or to standard output, and gives its warnings.
pub fn deliver(rendered: &mut Rendered, path: &Path, may_replace: bool) -> Result<()> {
    if is_standard(path) {
        print(rendered.to_bytes()?)?;
    } else {
        rendered.write(path, may_replace)?;
    }
    for warning in &rendered.warnings {
        warn(warning);
    }
    Ok(())
}

pub fn note(message: impl Display) {
    // With standard error closed there is nowhere left to complain.
    _ = writeln!(io::stderr(), "bloxsmith: {message}");
}

pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// A bar from 0 to 100, drawn only if standard error is a terminal.
pub fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(100).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

/// Runs `work`, and shows how much of the budget it has used if it takes long.
pub fn watching<T>(control: &Control, work: impl FnOnce() -> T) -> T {
    if !io::IsTerminal::is_terminal(&io::stderr()) {
        return work();
    }
    let (_done, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let _done = _done;
        scope.spawn(move || {
            let bar = progress_bar();
            while finished.recv_timeout(Duration::from_millis(400))
                == Err(RecvTimeoutError::Timeout)
            {
                let progress = control.progress();
                let (what, done) = progress.task.unwrap_or(("searching", progress.share_of_budget));
                bar.set_position((100.0 * done) as u64);
                bar.set_message(match progress.states {
                    0 => what.into(),
                    states => format!("{what}: {}", counted(states, "state")),
                });
            }
        });
        work()
    })
}

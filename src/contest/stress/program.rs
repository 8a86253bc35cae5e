//! Running someone's program on one input. Files stand in for pipes, so nothing that it does can block us.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::meter::{Meter, Usage, reap};
use crate::solve::Control;

/// Far more than any right output. Polling lets a fast writer get a few megabytes past it.
const MOST_OUTPUT: u64 = 1 << 20;

#[derive(Clone, Debug)]
pub struct Program {
    pub path: OsString,
    pub arguments: Vec<OsString>,
    /// In processor time.
    pub time_limit: Duration,
    pub most_megabytes: Option<u64>,
    /// For telling a stack that overflows from another crash. It has no effect on Windows.
    pub has_a_large_stack: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    /// It took too much processor time.
    TimedOut,
    /// It took little, and didn't end.
    Waited,
    TooMuchOutput,
    OutOfMemory,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub ending: Ending,
    pub output: String,
    /// What it wrote to standard error.
    pub errors: String,
    pub has_read_input: bool,
    /// By the clock.
    pub took: Duration,
    pub usage: Usage,
}

impl Run {
    /// Those that aren't blank, trimmed.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.output.lines().map(str::trim).filter(|line| !line.is_empty())
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.output.trim_start_matches('\u{feff}').split_whitespace()
    }
}

/// How long a run may last by the clock. It grows with the work done, so a busy machine only slows a program down.
fn patience(time_limit: Duration, processor_time: Duration) -> Duration {
    (3 * time_limit).max(Duration::from_millis(300)) + 20 * processor_time
}

/// Dropping it kills the program and whatever that has started.
struct Family(Box<dyn ChildWrapper>);

impl Drop for Family {
    fn drop(&mut self) {
        // These fail only if there is nothing left to kill.
        _ = self.0.start_kill();
        _ = self.0.wait();
    }
}

impl Program {
    pub fn new(path: OsString, arguments: Vec<OsString>, time_limit: Duration) -> Self {
        Self { path, arguments, time_limit, most_megabytes: None, has_a_large_stack: false }
    }

    /// The limit that `usage` is over, if any.
    fn excess(&self, usage: Usage, time_limit: Duration) -> Option<Ending> {
        if self.most_megabytes.is_some_and(|most| usage.megabytes() > most as f64) {
            return Some(Ending::OutOfMemory);
        }
        (usage.processor_time > time_limit).then_some(Ending::TimedOut)
    }

    pub fn run(&self, input: &str, time_limit: Duration, control: &Control) -> Result<Run> {
        let scratch = || tempfile::tempfile().context("can't make a temporary file");
        let (mut stdin, mut stdout, mut stderr) = (scratch()?, scratch()?, scratch()?);
        stdin.write_all(input.as_bytes())?;
        stdin.rewind()?;
        let mut family =
            self.start([stdin.try_clone()?, stdout.try_clone()?, stderr.try_clone()?])?;
        let began = Instant::now();
        let (mut meter, mut usage) = (Meter::new(family.0.id())?, Usage::default());
        let mut stopped_for = None;
        let (status, account) = loop {
            ensure!(control.check().is_ok(), "the test was stopped");
            // Read first, since a process that has been waited for is gone.
            usage = usage.max(meter.read());
            if let Some(end) = reap(&mut *family.0)? {
                break end;
            }
            if stopped_for.is_none() {
                stopped_for = self.excess(usage, time_limit);
                if stdout.metadata()?.len() > MOST_OUTPUT {
                    stopped_for = Some(Ending::TooMuchOutput);
                } else if began.elapsed() > patience(time_limit, usage.processor_time) {
                    stopped_for.get_or_insert(Ending::Waited);
                }
            }
            if stopped_for.is_some() {
                // This fails only if there is nothing left to kill.
                _ = family.0.start_kill();
            }
            // A judge ignores debugging messages, so any amount is allowed, and only the latest are kept.
            if stderr.metadata()?.len() > MOST_OUTPUT {
                stderr.set_len(0)?;
                stderr.rewind()?;
            }
            std::thread::sleep(
                (began.elapsed() / 8).clamp(Duration::from_micros(200), Duration::from_millis(5)),
            );
        };
        let took = began.elapsed();
        drop(family);
        usage = usage.max(account);
        let ending = if stdout.metadata()?.len() > MOST_OUTPUT {
            Ending::TooMuchOutput
        } else {
            self.excess(usage, time_limit).or(stopped_for).unwrap_or(Ending::Exited(status))
        };
        let has_read_input = stdin.stream_position()? > 0;
        Ok(Run {
            ending,
            output: text_of(&mut stdout)?,
            errors: text_of(&mut stderr)?,
            has_read_input,
            took,
            usage,
        })
    }

    fn start(&self, [stdin, stdout, stderr]: [File; 3]) -> Result<Family> {
        let mut command = CommandWrap::with_new(located(Path::new(&self.path)), |command| {
            command.args(&self.arguments).stdin(stdin).stdout(stdout).stderr(stderr);
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let path = Path::new(&self.path);
        let child = if self.has_a_large_stack {
            with_a_large_stack(|| command.spawn())
        } else {
            command.spawn()
        };
        child
            .map(Family)
            .with_context(|| format!("can't run {}{}", path.display(), advice_on(path)))
    }
}

/// A child inherits our limit, so that is raised while it starts.
#[cfg(unix)]
fn with_a_large_stack<T>(start: impl FnOnce() -> T) -> T {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    const LARGE: u64 = 512 << 20;
    let usual = getrlimit(Resource::Stack);
    // If it can't be raised, the program crashes again, and nothing is claimed.
    _ = setrlimit(
        Resource::Stack,
        Rlimit { current: Some(usual.maximum.map_or(LARGE, |most| most.min(LARGE))), ..usual },
    );
    let child = start();
    _ = setrlimit(Resource::Stack, usual);
    child
}

#[cfg(not(unix))]
fn with_a_large_stack<T>(start: impl FnOnce() -> T) -> T {
    start()
}

/// Windows's own prompt looks in the current folder first, and adds `.exe`. Starting a process does neither there.
fn located(path: &Path) -> std::path::PathBuf {
    if cfg!(windows) {
        for candidate in [path.to_owned(), path.with_added_extension("exe")] {
            if candidate.is_file() {
                return Path::new(".").join(candidate);
            }
        }
    }
    path.into()
}

/// The likely slip, if `path` is a file and yet can't be run.
fn advice_on(path: &Path) -> String {
    const SOURCES: [&str; 8] = ["c", "cc", "cpp", "go", "java", "js", "py", "rs"];
    if !path.is_file() {
        String::new()
    } else if path
        .extension()
        .is_some_and(|extension| SOURCES.iter().any(|source| extension == *source))
    {
        " (it is source code: compile it first, or put its interpreter before it)".into()
    } else if path.components().count() == 1 && cfg!(unix) {
        format!(" (for the file here, write ./{})", path.display())
    } else {
        String::new()
    }
}

fn text_of(file: &mut File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MOST_OUTPUT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

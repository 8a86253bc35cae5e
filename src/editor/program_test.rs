//! Testing the user's own program.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::files::LevelChoice;
use super::{Editor, Priority, Task};
use crate::contest::fit_for_judge;
use crate::contest::stress::{Failure, Program, TestOutcome, USUAL_TIME_LIMIT, stress};
use crate::puzzle::{Board, Puzzle};
use crate::words::sentence;

#[derive(Clone, Debug, PartialEq)]
pub struct TestRequest {
    /// The command line that runs the program.
    pub command: String,
    pub puzzle: Puzzle,
    pub seed: u64,
    pub time_limit: Duration,
}

impl Default for TestRequest {
    fn default() -> Self {
        Self {
            command: String::new(),
            puzzle: Puzzle::Bloxorz,
            seed: 1,
            time_limit: USUAL_TIME_LIMIT,
        }
    }
}

pub enum ProgramTest {
    Idle,
    Running(Task<Result<TestOutcome>>),
    Refused(String),
    Accepted(String),
    /// With the board that fails.
    Failed(Box<Failure>, Option<Arc<Board>>),
}

impl ProgramTest {
    pub(super) fn collect(&mut self) {
        let Self::Running(task) = self else { return };
        let Some(outcome) = task.poll() else { return };
        *self = match outcome.unwrap_or_else(|crash| Err(anyhow!(crash))) {
            Ok(TestOutcome::Accepted(tally)) => {
                Self::Accepted([vec![tally.describe()], tally.remarks].concat().join("\n"))
            }
            Ok(TestOutcome::Failed(failure)) => {
                let board = failure.boards.last().cloned().map(Arc::new);
                Self::Failed(failure, board)
            }
            Err(error) => Self::Refused(sentence(format!("{error:#}"))),
        };
    }

    /// Waits for the program to be killed. For when the editor is about to end.
    pub(super) fn close(&mut self) {
        let Self::Running(task) = self else { return };
        task.control().cancel();
        let began = Instant::now();
        while task.poll().is_none()
            && !task.is_finished()
            && began.elapsed() < Duration::from_secs(1)
        {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

impl Editor {
    pub fn program_test(&self) -> &ProgramTest {
        &self.program_test
    }

    pub(super) fn test_program(
        &mut self,
        TestRequest { command, puzzle, seed, time_limit }: TestRequest,
    ) {
        let Some((path, arguments)) = words_of(&command) else {
            self.program_test =
                ProgramTest::Refused("Type a command, with any quotation marks closed.".into());
            return;
        };
        let program =
            Program::new(path.into(), arguments.into_iter().map(Into::into).collect(), time_limit);
        let part = LevelChoice::All.part_of(self);
        self.program_test =
            ProgramTest::Running(self.jobs.run(Priority::Blocking, move |control| {
                let mut own = part.levels();
                own.retain(|&level| fit_for_judge(puzzle, &[level]).is_ok());
                stress(puzzle, seed, &own, &program, control)
            }));
    }
}

/// On Windows, a backslash or an apostrophe is part of a path, and only `"` quotes.
fn split(command: &str, is_windows: bool) -> Option<Vec<String>> {
    if !is_windows {
        return shlex::split(command);
    }
    let parts = Vec::from_iter(command.split('"'));
    let mut escaped = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let part = part.replace('\\', "\\\\");
        escaped.push(if index % 2 == 0 {
            part.replace('\'', "\\'").replace('#', "\\#")
        } else {
            part
        });
    }
    shlex::split(&escaped.join("\""))
}

/// The program and its arguments. `~/` is the home folder.
fn words_of(command: &str) -> Option<(String, Vec<String>)> {
    let mut words = split(command, cfg!(windows))?;
    for word in &mut words {
        if let Some((home, rest)) = std::env::home_dir().zip(word.strip_prefix("~/")) {
            *word = home.join(rest).to_string_lossy().into();
        }
    }
    (!words.is_empty()).then(|| (words.remove(0), words))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_windows_path_keeps_its_apostrophes_and_backslashes() {
        let words = super::split(r#"C:\Users\O'Brien\a.exe "D:\it's here\" #1"#, true).unwrap();
        assert_eq!(words, [r"C:\Users\O'Brien\a.exe", r"D:\it's here\", "#1"]);
    }
}

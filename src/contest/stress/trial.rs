//! One run of a program, judged.

use std::time::Duration;

use anyhow::Result;

use super::program::{Ending, Program, Run};
use crate::contest::judge_text;
use crate::contest::reference::{self, Output};
use crate::puzzle::{Board, Puzzle};
use crate::solve::Control;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    Accepted,
    WrongAnswer,
    Crashed,
    TimedOut,
    OutOfMemory,
}

impl Ruling {
    pub fn name(self) -> &'static str {
        match self {
            Self::Accepted => "Accepted",
            Self::WrongAnswer => "Wrong answer",
            Self::Crashed => "Crashed",
            Self::TimedOut => "Timed out",
            Self::OutOfMemory => "Out of memory",
        }
    }
}

#[derive(Clone, Debug)]
pub struct TestRun {
    pub boards: Vec<Board>,
    pub input: String,
    pub expected: Vec<Output>,
    pub run: Run,
    pub ruling: Ruling,
}

impl TestRun {
    /// Whether any search would be over in a moment.
    pub fn is_small(&self) -> bool {
        self.input.len() < 30_000
    }
    pub fn first_wrong_case(&self) -> Option<usize> {
        let mut words = self.run.words();
        self.expected.iter().position(|answer| words.next() != Some(&answer.to_string()))
    }
}

/// Word by word, as judges compare.
pub fn says(run: &Run, answers: &[Output]) -> bool {
    run.words().eq(answers.iter().map(Output::to_string))
}

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub puzzle: Puzzle,
    pub program: &'a Program,
    pub time_limit: Duration,
    pub control: &'a Control,
}

impl Judge<'_> {
    pub fn run(&self, boards: &[Board]) -> Result<TestRun> {
        let input = judge_text(boards)?;
        let expected = reference::answers(self.puzzle, &input, &[]);
        let run = self.program.run(&input, self.time_limit, self.control)?;
        let ruling = match run.ending {
            Ending::TimedOut | Ending::Waited => Ruling::TimedOut,
            Ending::OutOfMemory => Ruling::OutOfMemory,
            Ending::Exited(status) if !status.success() => Ruling::Crashed,
            Ending::Exited(_) if says(&run, &expected) => Ruling::Accepted,
            Ending::Exited(_) | Ending::TooMuchOutput => Ruling::WrongAnswer,
        };
        Ok(TestRun { boards: boards.into(), input, expected, run, ruling })
    }
}

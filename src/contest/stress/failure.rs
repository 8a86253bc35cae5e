//! What went wrong with a program, in words.

use std::collections::BTreeSet;

use super::form;
use super::meter::Usage;
use crate::contest::JUDGE_MEGABYTES;
use crate::grid::Area;

use super::program::Ending;
use super::trial::{Ruling, TestRun, says};
use super::{Astray, Mistake};
use crate::puzzle::Board;
use crate::words::{counted, excerpt, joined, listed};

/// The runs that were right before any failure.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub passed: usize,
    pub cases: usize,
    /// The most of each that one took.
    pub most: Usage,
    /// What a judge might fail them for, in sentences.
    pub remarks: Vec<String>,
}

impl Tally {
    pub(super) fn of(trials: &[TestRun]) -> Self {
        let (mut tally, mut risks) = (Self::default(), BTreeSet::new());
        for trial in trials.iter().take_while(|trial| trial.ruling == Ruling::Accepted) {
            tally.passed += 1;
            tally.cases += trial.boards.len();
            tally.most = tally.most.max(trial.run.usage);
            risks.extend(form::risks(trial));
        }
        tally.remarks.extend(risks.into_iter().map(String::from));
        if tally.most.megabytes() > JUDGE_MEGABYTES as f64 {
            tally.remarks.push(format!(
                "It held {:.0} MB of memory, and many judges allow {JUDGE_MEGABYTES}.",
                tally.most.megabytes()
            ));
        }
        tally
    }

    pub fn describe(&self) -> String {
        if self.passed == 0 {
            return "It passed no test.".into();
        }
        let (tests, cases) = (counted(self.passed, "test"), counted(self.cases, "case"));
        let (seconds, megabytes) = (self.most.processor_time.as_secs_f64(), self.most.megabytes());
        format!(
            "It passed {tests} with {cases}, in at most {seconds:.2} s and {megabytes:.0} MB each."
        )
    }
}

/// What became of the input that failed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shrinking {
    Finished,
    OutOfTime,
    /// It doesn't fail alike each time.
    Unsteady,
    /// The program is only slow, so there is nothing to be learnt from a smaller input.
    Pointless,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub ruling: Ruling,
    pub tally: Tally,
    pub shrinking: Shrinking,
    /// More than one if the last fails only after the others.
    pub boards: Vec<Board>,
    pub input: String,
    pub expected: String,
    /// The start of the program's output.
    pub found: String,
    pub mistakes: Vec<Mistake>,
    pub astray: Option<Astray>,
    /// What happened, in sentences.
    pub remarks: Vec<String>,
}

impl Failure {
    /// `cause` is a sentence that the runs have confirmed.
    pub(super) fn new(
        trial: TestRun,
        tally: Tally,
        shrinking: Shrinking,
        mistakes: Vec<Mistake>,
        cause: Option<String>,
    ) -> Self {
        const MOST_SHOWN: usize = 2000;
        let mut remarks = Vec::new();
        let was_stopped = matches!(trial.ruling, Ruling::TimedOut | Ruling::OutOfMemory);
        if !was_stopped && says(&trial.run, &trial.expected) {
            remarks.push("Its answers are right, but it didn't end cleanly.".into());
        } else if !was_stopped {
            let found = if trial.run.words().next().is_none() {
                "nothing".into()
            } else {
                joined(trial.run.words().take(80), " ")
            };
            remarks.push(format!(
                "Expected {}, but it printed {}.",
                excerpt(&joined(&trial.expected, " "), 80),
                excerpt(&found, 80)
            ));
        }
        remarks.extend(cause);
        remarks.extend(ending(&trial));
        if !trial.run.has_read_input && trial.ruling != Ruling::OutOfMemory {
            remarks.push("It didn't read its standard input.".into());
        }
        match shrinking {
            Shrinking::OutOfTime => remarks
                .push("Time ran out while shrinking, so a smaller input may fail too.".into()),
            Shrinking::Unsteady => remarks.push(
                "It doesn't fail in the same way every time, so this input isn't shrunk.".into(),
            ),
            Shrinking::Finished | Shrinking::Pointless => {}
        }
        remarks.extend(tally.remarks.clone());
        let mut astray = None;
        if trial.ruling == Ruling::WrongAnswer && !mistakes.is_empty() {
            astray = Astray::of(trial.boards[0].puzzle(), &trial.input, &mistakes);
        }
        Self {
            ruling: trial.ruling,
            tally,
            shrinking,
            expected: trial.expected.iter().map(|answer| format!("{answer}\n")).collect(),
            found: trial.run.output.chars().take(MOST_SHOWN).collect(),
            mistakes,
            astray,
            remarks,
            boards: trial.boards,
            input: trial.input,
        }
    }

    pub fn headline(&self) -> &'static str {
        if self.shrinking == Shrinking::Pointless { "Too slow" } else { self.ruling.name() }
    }

    /// All but the input, in sentences.
    pub fn explanation(&self) -> Vec<String> {
        let mut sentences = self.remarks.clone();
        let names = Vec::from_iter(
            self.mistakes.iter().map(|mistake| format!("\"{}\"", mistake.describe())),
        );
        match names.len() {
            0 => {}
            _ if self.mistakes.contains(&Mistake::OverflowsStack) => sentences.push(
                "Its stack overflowed: look for deep recursion, or a large local array.".into(),
            ),
            1 => sentences.push(format!("Its answers match a usual mistake: {}.", names[0])),
            _ => sentences.push(format!(
                "Its answers match two usual mistakes together: {}.",
                listed(&names)
            )),
        }
        sentences.push(self.tally.describe());
        sentences
    }
}

/// `purpose` is the test's.
pub fn slowness(trial: &TestRun, purpose: &str, passed: usize) -> String {
    // A judge's Bloxorz board has a border.
    let size_of = |board: &Board| {
        board
            .terrain()
            .and_then(|terrain| Some(terrain.content()?.expanded(1)))
            .unwrap_or(board.area())
    };
    let largest = trial
        .boards
        .iter()
        .map(size_of)
        .max_by_key(|area| area.size())
        .unwrap_or(Area::sized(0, 0));
    format!(
        "It was right on the {} before, and too slow on \"{purpose}\", which has {} of up to {}×{}.",
        counted(passed, "test"),
        counted(trial.boards.len(), "case"),
        largest.rows,
        largest.cols
    )
}

fn ending(trial: &TestRun) -> Vec<String> {
    let (clock, processor) =
        (trial.run.took.as_secs_f64(), trial.run.usage.processor_time.as_secs_f64());
    match trial.run.ending {
        Ending::Exited(status) if !status.success() => {
            let message = trial.run.errors.lines().rfind(|line| !line.trim().is_empty());
            let message = message
                .map(|line| format!("Its last message was \"{}\".", excerpt(line.trim(), 200)));
            [format!("It ended with {status}.")].into_iter().chain(message).collect()
        }
        Ending::Exited(_) => Vec::new(),
        Ending::TimedOut => {
            vec![format!("It took {processor:.1} s of processor time, which is over the limit.")]
        }
        Ending::Waited => {
            let is_idle = processor < clock / 20.0;
            let cause = if is_idle { ": it is waiting for something" } else { "" };
            vec![format!(
                "It was stopped after {clock:.1} s, with {processor:.1} s of processor time{cause}."
            )]
        }
        Ending::OutOfMemory => vec![format!(
            "It held {:.0} MB of memory, which is over the limit.",
            trial.run.usage.megabytes()
        )],
        Ending::TooMuchOutput => vec!["It was stopped for printing without end.".into()],
    }
}

//! What went wrong with a program, in words.

use std::time::Duration;

use super::program::Ending;
use super::trial::{Ruling, TestRun, says};
use super::{Astray, Mistake};
use crate::contest::reference::Output;
use crate::puzzle::Board;
use crate::words::{counted, excerpt, joined, listed, quoted};

/// The runs that were right before any failure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tally {
    pub passed: usize,
    pub cases: usize,
    /// The most processor time that one took.
    pub slowest: Duration,
}

impl Tally {
    pub(super) fn of(trials: &[TestRun]) -> Self {
        let right = || trials.iter().take_while(|trial| trial.ruling == Ruling::Accepted);
        Self {
            passed: right().count(),
            cases: right().map(|trial| trial.boards.len()).sum(),
            slowest: right().map(|trial| trial.run.processor_time).max().unwrap_or_default(),
        }
    }

    pub fn describe(self) -> String {
        if self.passed == 0 {
            return "It passed no test.".into();
        }
        let (tests, cases) = (counted(self.passed, "test"), counted(self.cases, "case"));
        format!(
            "It passed {tests} with {cases}, and the slowest took {:.2} s.",
            self.slowest.as_secs_f64()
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
    pub(super) fn new(
        trial: TestRun,
        tally: Tally,
        shrinking: Shrinking,
        mistakes: Vec<Mistake>,
    ) -> Self {
        const MOST_SHOWN: usize = 2000;
        let mut remarks = Vec::new();
        let form = fault_of_form(&trial);
        if shrinking == Shrinking::Pointless {
            remarks.push(slowness(&trial, tally));
        } else if says(&trial.run, &trial.expected) {
            remarks.push("Its answers are right, but it didn't end cleanly.".into());
        } else if trial.ruling != Ruling::TimedOut {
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
        remarks.extend(form.clone());
        remarks.extend(ending(&trial));
        if !trial.run.has_read_input {
            remarks.push("It didn't read its standard input.".into());
        }
        match (shrinking, trial.boards.len()) {
            (Shrinking::OutOfTime, _) => remarks
                .push("Time ran out while shrinking, so a smaller input may fail too.".into()),
            (Shrinking::Unsteady, _) => remarks.push(
                "It doesn't fail in the same way every time, so this input isn't shrunk.".into(),
            ),
            (Shrinking::Finished, cases @ 2..) if form.is_none() => {
                let earlier = counted(cases - 1, "earlier case");
                remarks.push(format!(
                    "It needs the {earlier} to fail: look for something that isn't reset between cases."
                ));
            }
            _ => {}
        }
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

fn slowness(trial: &TestRun, tally: Tally) -> String {
    let mut size = (0, 0);
    for line in trial.input.lines() {
        let mut numbers = line.split(' ').map_while(|word| word.parse::<u64>().ok());
        if let (Some(rows), Some(cols)) = (numbers.next(), numbers.next())
            && trial.boards[0].terrain().is_some()
            && rows * cols > size.0 * size.1
        {
            size = (rows, cols);
        }
    }
    if let Some(side) =
        trial.boards.iter().filter_map(|board| Some(board.maze()?.side() as u64)).max()
    {
        size = (side, side);
    }
    let cases = if trial.boards.len() > 1 {
        format!(", with {} in the file", counted(trial.boards.len(), "case"))
    } else {
        String::new()
    };
    format!(
        "Right on all {}, and too slow at {}×{}{cases}.",
        counted(tally.passed, "smaller test"),
        size.0,
        size.1
    )
}

/// Says so if the search is right, and only the reading or the printing is wrong.
fn fault_of_form(trial: &TestRun) -> Option<String> {
    if trial.ruling != Ruling::WrongAnswer || !matches!(trial.run.ending, Ending::Exited(_)) {
        return None;
    }
    let (words, expected) = (Vec::from_iter(trial.run.words()), &trial.expected);
    if let Some(extra) = words.get(expected.len()..).and_then(<[_]>::last) {
        return Some(format!("It printed more than the answers, ending with {}.", quoted(extra)));
    }
    let wrong = Vec::from_iter(
        words.iter().zip(expected).filter(|(word, answer)| **word != answer.to_string()),
    );
    if wrong.is_empty() && !words.is_empty() {
        return Some(format!(
            "It answered {} of {} cases: go on reading to the end of the input.",
            words.len(),
            expected.len()
        ));
    }
    let is_misspelt = |(word, answer): &(&&str, &Output)| {
        **answer == Output::Impossible && word.parse::<u64>().is_err()
    };
    let (word, _) = wrong.first().filter(|_| wrong.iter().all(is_misspelt))?;
    let what = if word.eq_ignore_ascii_case("Impossible") { "case" } else { "spelling" };
    Some(format!("Only the {what} differs: it printed {} for \"Impossible\".", quoted(word)))
}

fn ending(trial: &TestRun) -> Vec<String> {
    let (clock, processor) = (trial.run.took.as_secs_f64(), trial.run.processor_time.as_secs_f64());
    match trial.run.ending {
        Ending::Exited(status) if !status.success() => {
            let message = trial.run.errors.lines().rfind(|line| !line.trim().is_empty());
            let message = message
                .map(|line| format!("Its last message was \"{}\".", excerpt(line.trim(), 200)));
            [format!("It ended with {status}.")].into_iter().chain(message).collect()
        }
        Ending::Exited(_) => Vec::new(),
        Ending::TimedOut => {
            vec![format!("It was stopped after {processor:.1} s of processor time.")]
        }
        Ending::Waited => {
            vec![format!(
                "It was stopped after {clock:.1} s, with only {processor:.1} s of processor time: it is waiting for something."
            )]
        }
        Ending::TooMuchOutput => vec!["It was stopped for printing without end.".into()],
    }
}

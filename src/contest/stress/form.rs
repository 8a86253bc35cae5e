//! Slips in printing. Each is named only where the output itself shows it.

use super::program::Ending;
use super::trial::{Ruling, TestRun};
use crate::contest::reference::Output;
use crate::words::{excerpt, quoted};

/// Says so if the answers that were printed are right, and only their form is wrong.
pub fn fault_of_form(trial: &TestRun) -> Option<String> {
    if trial.ruling != Ruling::WrongAnswer || !matches!(trial.run.ending, Ending::Exited(_)) {
        return None;
    }
    let words = Vec::from_iter(trial.run.words().map(str::to_owned));
    let answers = Vec::from_iter(trial.expected.iter().map(Output::to_string));
    if words.is_empty() {
        return None;
    }
    if answers.len() > 1 && words.concat() == answers.concat() {
        return Some("Its answers are right, but run together: print a newline after each.".into());
    }
    if let Some(prefix) = prefix_of(trial, &answers) {
        return Some(format!(
            "Its answers are right, but it printed {} before the first: print only the answers.",
            quoted(prefix)
        ));
    }
    if let Some(extra) = words.strip_prefix(&answers[..]) {
        return Some(format!(
            "Its answers are right, but then it printed \"{}\".",
            excerpt(&extra.join(" "), 60)
        ));
    }
    if answers.starts_with(&words) {
        return Some(format!("It answered {} of {} cases.", words.len(), answers.len()));
    }
    // After another case, a strange word could as well be a wrong answer.
    let ([word], [Output::Impossible]) = (&words[..], &trial.expected[..]) else { return None };
    let what = match word.to_lowercase() {
        lower if lower == "impossible" => "case",
        lower if lower.starts_with("imp") => "spelling",
        _ => return None,
    };
    Some(format!("Only the {what} differs: it printed {} for \"Impossible\".", quoted(word)))
}

/// The words before the first answer, if each line is words and then its answer.
fn prefix_of<'a>(trial: &'a TestRun, answers: &[String]) -> Option<&'a str> {
    let lines = Vec::from_iter(trial.run.lines());
    let mut prefixes = Vec::new();
    for (line, answer) in lines.iter().zip(answers) {
        let is_a_label = |prefix: &&str| {
            prefix.ends_with([' ', '\t', ':', '=', '：']) && prefix.contains(char::is_alphabetic)
        };
        prefixes.push(line.strip_suffix(answer.as_str()).filter(is_a_label)?);
    }
    prefixes.first().copied().filter(|_| lines.len() == answers.len())
}

/// What some judges would fail right answers for.
pub fn risks(trial: &TestRun) -> Vec<&'static str> {
    let mut risks = Vec::new();
    if trial.run.output.starts_with('\u{feff}') {
        risks.push("Its output begins with a byte-order mark, which most judges would fail.");
    }
    if trial.run.output.trim_end().lines().count() != trial.expected.len() {
        risks.push(
            "Its answers aren't one to a line, which a judge that compares lines would fail.",
        );
    }
    risks
}

//! What `bloxsmith analyze --design` adds.

use serde_json::{Value, json};

use crate::insight::{Forks, Misleading, Omission, Report};
use crate::solve::Answer;
use crate::words::counted;

/// A number of moves, or the word for its status.
pub fn answer_json(answer: Answer) -> Value {
    answer.moves().map_or(json!(answer.status()), |moves| json!(moves))
}

/// Its fields in JSON.
pub fn record(report: &Report, forks: Option<Forks>) -> Value {
    let [mut mechanisms, mut heavy_switches, mut kinds] = [const { Vec::new() }; 3];
    for &(omission, without) in &report.skips {
        let without = answer_json(without.unwrap_or(Answer::Unknown));
        match omission {
            Omission::One(at, _) => {
                mechanisms.push(json!({"at": [at.row, at.col], "without": without}))
            }
            Omission::Weight(at) => {
                heavy_switches.push(json!({"at": [at.row, at.col], "if_soft": without}))
            }
            Omission::Kind(tile) => {
                kinds.push(json!({"tile": tile.symbol(), "as": ".", "without": without}))
            }
            Omission::FragileGround => {
                kinds.push(json!({"tile": "E", "as": "#", "without": without}))
            }
        }
    }
    let found = report.dead_ends.found();
    let dead_end_after = match (found, report.answer) {
        (Some(found), _) => json!(found.way_in.as_ref().map(|way| way.moves())),
        (None, Answer::Impossible) => json!(0),
        (None, Answer::Invalid) => Value::Null,
        (None, _) => json!("unknown"),
    };

    let (hopeful_tries, false_trails) = match report.misleading.found() {
        Some(&Misleading::Bloxorz { tries, .. }) => (Some(tries), Value::Null),
        Some(Misleading::Maze { trails, .. }) => {
            (None, json!({"forwards": trails.forwards, "backwards": trails.backwards}))
        }
        None => (None, Value::Null),
    };
    json!({
        "mechanisms": mechanisms,
        "heavy_switches": heavy_switches,
        "kinds": kinds,
        "positions": found.map(|found| found.positions),
        "dead_ends": found.map(|found| found.count),
        "dead_end_after": dead_end_after,
        "forks": forks.as_ref().map(|forks| forks.frames.len()),
        "longest_stretch": forks.map(|forks| forks.longest_stretch),
        "hopeful_tries": hopeful_tries,
        "false_trails": false_trails,
    })
}

pub fn lines(report: &Report) -> Vec<String> {
    let mut lines = Vec::new();
    for &(omission, without) in &report.skips {
        let without = without.unwrap_or(Answer::Unknown);
        match (report.answer.moves(), without.moves()) {
            (Some(moves), _) => {
                lines.push(format!("{omission}: {}", omission.judge(without, moves)))
            }
            (None, Some(moves)) => {
                lines.push(format!("{omission}: without, {}", counted(moves, "move")))
            }
            (None, None) => {}
        }
    }
    if let Some(found) = report.dead_ends.found() {
        lines.push(found.summary());
        if let Some(way) = found.way_in.as_ref().filter(|way| way.moves() > 0) {
            lines.push(format!("stuck after {}: {way}", counted(way.moves(), "move")));
        }
    }
    lines
}

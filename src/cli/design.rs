//! What `bloxsmith analyze --design` adds.

use serde::Serialize;
use serde_json::{Value, json};

use super::solve::OUT_OF_BUDGET;
use crate::insight::{DeadEnds, Omission, answers_without};
use crate::puzzle::Board;
use crate::solve::{Answer, Control, Stopped};
use crate::words::counted;

pub struct Design {
    answer: Answer,
    skips: Vec<(Omission, Answer)>,
    dead_ends: Result<DeadEnds, Stopped>,
}

#[derive(Serialize)]
pub struct Record {
    mechanisms: Vec<Value>,
    kinds: Vec<Value>,
    positions: Option<usize>,
    dead_ends: Option<usize>,
    dead_end_after: Value,
}

/// A number of moves, or the word for its status.
pub fn answer_json(answer: Answer) -> Value {
    answer.moves().map_or(json!(answer.status()), |moves| json!(moves))
}

impl Design {
    pub fn of(board: &Board, answer: Answer, control: &Control) -> Self {
        let mut skips = Vec::new();
        if let Some(terrain) = board.terrain().filter(|_| answer != Answer::Invalid) {
            let omissions = [Omission::singles(terrain), Omission::kinds(terrain)].concat();
            skips.extend(answers_without(terrain, omissions, control));
        }
        Self { answer, skips, dead_ends: DeadEnds::of(board, control) }
    }

    pub fn record(&self) -> Record {
        let (mut mechanisms, mut kinds) = (Vec::new(), Vec::new());
        for &(omission, without) in &self.skips {
            let without = answer_json(without);
            match omission {
                Omission::One(at, _) => mechanisms.push(json!({"at": [at.row, at.col], "without": without})),
                Omission::Kind(tile) => kinds.push(json!({"tile": tile.symbol(), "as": ".", "without": without})),
                Omission::FragileGround => kinds.push(json!({"tile": "E", "as": "#", "without": without})),
            }
        }
        let found = self.dead_ends.as_ref().ok();
        let dead_end_after = match (found, self.answer) {
            (Some(found), _) => json!(found.way_in.as_ref().map(|way| way.moves())),
            (None, Answer::Impossible) => json!(0),
            (None, Answer::Invalid) => Value::Null,
            (None, _) => json!("unknown"),
        };
        let (positions, dead_ends) = found.map(|found| (found.positions, found.count)).unzip();
        Record { mechanisms, kinds, positions, dead_ends, dead_end_after }
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for &(omission, without) in &self.skips {
            match (self.answer.moves(), without.moves()) {
                (Some(moves), _) => lines.push(format!("{omission}: {}", omission.judge(without, moves))),
                (None, Some(moves)) => lines.push(format!("{omission}: without, {}", counted(moves, "move"))),
                (None, None) => {}
            }
        }
        match &self.dead_ends {
            Ok(found) => {
                lines.push(found.summary());
                if let Some(way) = found.way_in.as_ref().filter(|way| way.moves() > 0) {
                    lines.push(format!("stuck after {}: {way}", counted(way.moves(), "move")));
                }
            }
            Err(Stopped) if self.answer == Answer::Invalid => {}
            Err(Stopped) => lines.push(format!("dead ends unknown: {OUT_OF_BUDGET}")),
        }
        lines
    }
}

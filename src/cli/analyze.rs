//! `bloxsmith analyze`

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

use super::design::{self, answer_json};
use super::input::{Input, Limit, Pick};
use super::solve::{OUT_OF_BUDGET, Summary, note_if_undecided};
use super::{Outcome, output};
use crate::grid::{Cell, Grid};
use crate::insight::{Fact, Finding, Forks, Report, Trial, what_if_grid};
use crate::pack::Numbered;
use crate::propose::fit::{Misfit, fits};
use crate::propose::{Proposal, repairs};
use crate::puzzle::Paint;
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::maze::parse_number;
use crate::solve::Stopped;
use crate::solve::{Answer, Control, Solver};
use crate::words::{counted, joined};

/// Count the shortest solutions, or say why there is none and how to mend that
///
/// Exits with 1 if a level is Invalid or Unknown.
#[derive(clap::Args)]
pub struct Arguments {
    /// A pack or judge input
    file: PathBuf,

    /// Print one JSON object a level
    #[arg(long)]
    json: bool,

    /// Also say which mechanisms can be skipped, and count the dead ends and the forks
    #[arg(long)]
    design: bool,

    /// Also give the fewest moves to every pose, to compare with your own search
    #[arg(long)]
    distances: bool,

    /// Also give the answer if each cell alone were painted so
    #[arg(long, value_name = "hole|floor|fragile|NUMBER", value_parser = parse_paint)]
    what_if: Option<Paint>,

    #[command(flatten)]
    pick: Pick,

    #[command(flatten)]
    limit: Limit,
}

fn parse_paint(text: &str) -> Result<Paint, String> {
    match text {
        "hole" => Ok(Paint::Tile(Tile::Hole)),
        "floor" => Ok(Paint::Tile(Tile::Floor)),
        "fragile" => Ok(Paint::Tile(Tile::Fragile)),
        _ => parse_number(text)
            .map(Paint::Number)
            .map_err(|error| format!("unless it is hole, floor or fragile, {error}")),
    }
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let (input, control) =
        (Input::read(&arguments.file, &arguments.pick)?, arguments.limit.control());
    let reports = input.map_levels(&control, |solver, level| {
        let printer = Printer::new(level, arguments, solver, &control);
        (printer.report.answer, if arguments.json { printer.json() } else { Ok(printer.prose()) })
    });
    let (mut text, mut all_decided) = (String::new(), true);
    for (level, (answer, report)) in reports {
        all_decided &= note_if_undecided(&input, level, answer);
        text += &(report? + "\n");
    }
    output::print(text)?;
    Ok(Outcome::fine_if(all_decided))
}

struct Printer<'a> {
    level: Numbered<'a>,
    arguments: &'a Arguments,
    report: Report,
    /// Those of an unsolvable level.
    repairs: Result<Vec<Proposal>, Stopped>,
    /// Those of a level that isn't as its pin intends.
    fits: Result<Vec<Proposal>, Misfit>,
    /// The map, if one was asked for and its paint is this puzzle's.
    what_if: Option<Grid<Option<Answer>>>,
}

/// The fewest moves to each state of one cell.
type Poses = Vec<Option<u32>>;

#[derive(Serialize)]
struct Record {
    #[serde(flatten)]
    summary: Summary,
    shortest_solutions: Option<u64>,
    cause: Option<String>,
    repairs: Vec<Value>,
    rewirings: Vec<Value>,
    fits: Vec<Value>,
    misfit: Option<String>,
    other_rules: Value,
    #[serde(flatten)]
    design: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    what_if: Option<Option<Vec<Vec<Value>>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distances: Option<Option<Vec<Vec<Poses>>>>,
}

impl<'a> Printer<'a> {
    fn new(
        level: Numbered<'a>,
        arguments: &'a Arguments,
        solver: &mut Solver,
        control: &Control,
    ) -> Self {
        let mut facts = vec![Fact::Breach, Fact::Solutions, Fact::Cause, Fact::OtherRules];
        if !arguments.json {
            facts.push(Fact::Variants);
        }
        if arguments.design {
            facts.extend([Fact::Skips, Fact::DeadEnds, Fact::Misleading]);
        }
        if arguments.distances {
            facts.push(Fact::Spread);
        }
        let board = &*level.level.board;
        let trial = arguments.what_if.map(Trial::Paint).filter(|trial| trial.is_for(board));
        let what_if = trial.and_then(|trial| what_if_grid(board, trial, control).ok());
        let report = Report::of(level.level, &facts, solver, control);
        let mut printer = Self {
            level,
            arguments,
            report,
            repairs: Ok(Vec::new()),
            fits: Ok(Vec::new()),
            what_if,
        };
        if printer.report.answer == Answer::Impossible {
            printer.repairs = repairs(level.level, control, |_| {});
        }
        if level.level.pin.is_some() && printer.report.known_breach().is_some() {
            printer.fits = fits(level.level, control, |_| {});
        }
        printer
    }

    fn forks(&self) -> Option<Forks> {
        let board = &self.level.level.board;
        let replay = self.arguments.design.then(|| self.report.verdict.replay(board))??;
        Some(Forks::of(board, &replay))
    }

    fn json(&self) -> Result<String> {
        let edit = |&(at, to): &(Cell, Paint)| match to {
            Paint::Tile(tile) => json!({"at": [at.row, at.col], "to": tile.symbol()}),
            Paint::Number(number) => json!({"at": [at.row, at.col], "to": number}),
        };
        let edits = |repair: &Proposal| json!({"edits": Vec::from_iter(repair.edits.iter().map(edit)), "moves": repair.moves});
        let Self { report, arguments, .. } = self;
        let mut found = Vec::from_iter(self.repairs.iter().flatten());
        found.sort_by_key(|repair| repair.edits.len());
        let (mut repairs, mut rewirings) = (Vec::new(), Vec::new());
        for repair in found {
            match &repair.rewiring {
                None => repairs.push(edits(repair)),
                Some(wires) => rewirings.push(json!({
                    "switch": [wires.switch.row, wires.switch.col],
                    "bridges": Vec::from_iter(repair.cells().iter().map(|at| [at.row, at.col])),
                    "action": wires.action.map(|action| action.name()),
                    "moves": repair.moves,
                })),
            }
        }
        let shortest_solutions = match report.answer {
            Answer::Impossible | Answer::Invalid => Some(0),
            Answer::Moves(_) | Answer::Unknown => report.solutions.found().map(|found| found.count),
        };
        let entry = |answer: &Option<Answer>| answer.map_or(Value::Null, answer_json);
        let rows = |map: &Grid<_>| map.lines().map(|row| row.iter().map(entry).collect()).collect();
        let other_rules = match &report.other_rules {
            Finding::Found(Some(other)) => json!({
                "rules": other.rules.name().to_lowercase(),
                "answer": answer_json(other.answer),
                "corners": other.corners,
            }),
            Finding::OutOfBudget => json!("unknown"),
            _ => Value::Null,
        };
        let spread = report.spread.found().and_then(Option::as_ref);
        Ok(serde_json::to_string(&Record {
            summary: Summary::new(self.level, &report.verdict),
            shortest_solutions,
            cause: report.cause.found().cloned(),
            repairs,
            rewirings,
            fits: self.fits.iter().flatten().map(edits).collect(),
            misfit: self.fits.as_ref().err().map(|misfit| misfit.reason.clone()),
            other_rules,
            design: arguments.design.then(|| design::record(report, self.forks())),
            what_if: arguments.what_if.map(|_| self.what_if.as_ref().map(rows)),
            distances: arguments
                .distances
                .then(|| Some(spread?.table().lines().map(Vec::from).collect())),
        })?)
    }

    fn prose(&self) -> String {
        let report = &self.report;
        let board = &self.level.level.board;
        let headline = report
            .verdict
            .solution()
            .map(|solution| format!("{}, {solution}", counted(solution.moves(), "move")));
        let mut lines = vec![format!(
            "{}: {}",
            self.level.mention(),
            headline.unwrap_or(report.verdict.to_string())
        )];
        lines.extend(report.variants.found().map(|found| found.count.in_words()));
        if let Some(found) = report.solutions.found() {
            lines.push(format!(
                "{} needed by all, {} used by none",
                counted(found.needed, "cell"),
                found.unused
            ));
            lines.extend(
                found.idle_switches.iter().map(|cell| format!("none presses the switch at {cell}")),
            );
        }
        lines.extend(report.cause.found().cloned());
        for repair in self.repairs.iter().flatten() {
            lines.push(format!(
                "repair: {} gives {}",
                repair.describe(),
                counted(repair.moves, "move")
            ));
        }
        if let Finding::Found(Some(other)) = &report.other_rules {
            lines.push(format!("the answer depends on the rules: {other}"));
        }
        lines.extend(report.known_breach().map(ToString::to_string));
        lines.extend(report.is_as_intended().then(|| "as intended".into()));
        lines
            .extend(self.fits.iter().flatten().map(|repair| format!("fit: {}", repair.describe())));
        lines.extend(
            self.fits
                .as_ref()
                .err()
                .map(|misfit| format!("the pin can't be kept: {}", misfit.reason)),
        );
        lines.extend(design::lines(report));
        lines.extend(self.forks().map(|forks| forks.summary()));
        lines.extend(report.misleading.found().map(ToString::to_string));
        for (what, is_unknown) in [
            ("number of shortest solutions", report.solutions.is_out_of_budget()),
            ("cause", report.cause.is_out_of_budget()),
            ("fixes", self.repairs.is_err()),
            ("answer under the other rules", report.other_rules.is_out_of_budget()),
            ("whether it is as intended", report.breach.is_out_of_budget()),
            ("dead ends", report.dead_ends.is_out_of_budget()),
            ("distances", report.spread.is_out_of_budget()),
        ] {
            if is_unknown {
                lines.push(format!("{what} unknown: {OUT_OF_BUDGET}"));
            }
        }
        if self.arguments.what_if.is_some() && self.what_if.is_none() {
            lines.push("no what-if map: it takes a valid level, and a tile for Bloxorz or a number for a maze".into());
        }
        if let (Some(paint), Some(map)) = (self.arguments.what_if, &self.what_if) {
            lines.push(format!(
                "moves with {paint} in each cell (x impossible, ? unknown, - not tried):"
            ));
            let entries = map.map(|answer| match answer {
                Some(Answer::Moves(moves)) => moves.to_string(),
                Some(Answer::Impossible) => "x".into(),
                other => other.map_or("-", |_| "?").into(),
            });
            lines.extend(aligned(&entries));
        }
        match report.spread.found() {
            Some(Some(spread)) => {
                let kinds = if board.is_maze() {
                    "entered going up/down/left/right"
                } else {
                    "standing/lying rightwards/lying downwards"
                };
                lines.push(format!("{}; moves to each cell, {kinds}:", spread.summary()));
                let entry =
                    |moves: &Option<u32>| moves.map_or("-".into(), |moves| moves.to_string());
                lines.extend(aligned(
                    &spread.table().map(|poses| joined(poses.iter().map(entry), "/")),
                ));
            }
            Some(None) => {
                lines.push("no distances: they take a valid level with no mechanisms".into())
            }
            None => {}
        }
        lines.join("\n  ")
    }
}

fn aligned(entries: &Grid<String>) -> Vec<String> {
    let width = entries.values().iter().map(String::len).max().unwrap_or(1);
    entries
        .lines()
        .map(|row| joined(row.iter().map(|entry| format!("{entry:>width$}")), " "))
        .collect()
}

//! Insight into the current level. It starts only once the verdict is in, so it never delays one.

use std::sync::{Arc, Mutex, PoisonError};

use super::task::{Derived, Revision, Status, Task};
use super::{Editor, Tool};
use crate::grid::{Cell, Grid};
use crate::insight::{self, Disagreement, Intent, Reach, Repair, Solutions, Trial, Usage};
use crate::puzzle::bloxorz::Tile;
use crate::puzzle::{Board, Ending, Paint};
use crate::solve::{Answer, Budget, Control, Stopped, Verdict};
use crate::words::counted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    None,
    Reach,
    Usage,
    WhatIf,
}

/// Why a level is unsolvable. It is sent with the cause, and again as repairs are found.
#[derive(Clone)]
pub struct Diagnosis {
    pub cause: Option<String>,
    pub repairs: Option<Result<Vec<Repair>, Stopped>>,
}

/// One cell of the what-if map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Pending,
    NotTried,
    Gives(Answer),
}

struct Map {
    key: (Key, Trial),
    task: Task<(Cell, Grid<Effect>)>,
    effects: Grid<Effect>,
}

type Key = (Revision, Budget);

#[derive(Default)]
pub struct Aids {
    pub overlay: Overlay,
    /// Whether the insight panel is in view.
    pub wants_details: bool,
    /// The repair under the pointer.
    pub previewed: Option<usize>,
    pointer: Arc<Mutex<Cell>>,
    diagnosis: Derived<Key, Diagnosis>,
    reach: Derived<Key, Result<Reach, Stopped>>,
    other_rules: Derived<Key, Option<Disagreement>>,
    solutions: Derived<Key, Result<Solutions, Stopped>>,
    map: Option<Map>,
    trim: Option<(Revision, &'static str, Task<Option<Board>>)>,
}

impl Aids {
    /// The what-if map grows outwards from here.
    pub fn point_at(&self, cell: Cell) {
        *self.pointer.lock().unwrap_or_else(PoisonError::into_inner) = cell;
    }
}

fn diagnose(board: &Board, control: &Control, send: &dyn Fn(Diagnosis)) {
    let cause = insight::cause(board, control).ok();
    let show = |repairs| send(Diagnosis { cause: cause.clone(), repairs });
    show(None);
    show(Some(insight::repairs(board, control, |found| show(Some(Ok(found.to_vec()))))));
}

impl Editor {
    fn aids_key(&self) -> Key {
        (Revision::of(self.document.board()), self.runner.budget)
    }

    pub fn diagnosis(&self) -> Status<'_, Diagnosis> {
        self.aids.diagnosis.status(&self.aids_key())
    }

    pub fn reach(&self) -> Status<'_, Result<Reach, Stopped>> {
        self.aids.reach.status(&self.aids_key())
    }

    pub fn disagreement(&self) -> Option<&Disagreement> {
        self.aids.other_rules.status(&self.aids_key()).ready()?.as_ref()
    }

    pub fn repairs(&self) -> &[Repair] {
        let repairs = self.diagnosis().ready().and_then(|diagnosis| diagnosis.repairs.as_ref()?.as_deref().ok());
        repairs.unwrap_or_default()
    }

    pub fn solutions(&self) -> Status<'_, Result<Solutions, Stopped>> {
        self.aids.solutions.status(&self.aids_key())
    }

    pub fn what_if(&self) -> Option<&Grid<Effect>> {
        self.aids.map.as_ref().filter(|map| map.key == (self.aids_key(), self.trial())).map(|map| &map.effects)
    }

    /// What the hand would paint. Until it is wired, a mechanism acts as plain ground.
    pub fn trial(&self) -> Trial {
        let brush = self.hand.brush;
        Trial::Paint(match brush.tile {
            _ if self.board().maze().is_some() => Paint::Number(self.hand.number),
            _ if self.hand.tool == Tool::Eraser => Paint::Tile(Tile::Hole),
            Tile::Start | Tile::Goal => return Trial::Place(brush.tile, brush.pose),
            Tile::Hole | Tile::RetractedBridge => Paint::Tile(Tile::Hole),
            Tile::Fragile => Paint::Tile(Tile::Fragile),
            _ => Paint::Tile(Tile::Floor),
        })
    }

    pub(super) fn refresh_insight(&mut self) {
        const QUICK_CELLS: usize = 2500;
        self.collect_trim();
        let can_start = !self.is_in_gesture() || self.board().area().size() <= QUICK_CELLS;
        let answer = self.solved().map(|solved| solved.verdict.answer());
        let answer = answer.filter(|&answer| can_start && answer != Answer::Invalid);
        let (key, board, overlay) = (self.aids_key(), self.document.board().clone(), self.aids.overlay);

        if answer.is_some() && overlay == Overlay::Reach
            || answer == Some(Answer::Impossible) && self.aids.wants_details
        {
            let board = board.clone();
            self.aids.reach.follow(key.clone(), || self.runner.run(move |control| Reach::of(&board, control)));
        } else {
            self.aids.reach.clear();
        }
        if let Some(answer) = answer {
            let board = board.clone();
            let start = || self.runner.run(move |control| Disagreement::of(&board, answer, control).ok().flatten());
            self.aids.other_rules.follow(key.clone(), start);
        } else {
            self.aids.other_rules.clear();
        }
        if answer == Some(Answer::Impossible) {
            let board = board.clone();
            let start = || self.runner.stream(move |control, send| diagnose(&board, control, send));
            self.aids.diagnosis.follow(key.clone(), start);
        } else {
            self.aids.diagnosis.clear();
        }
        if matches!(answer, Some(Answer::Moves(_))) && (self.aids.wants_details || overlay == Overlay::Usage) {
            self.aids.solutions.follow(key, || self.runner.run(move |control| Solutions::of(&board, control)));
        } else {
            self.aids.solutions.clear();
        }
        self.refresh_map(answer.is_some() && overlay == Overlay::WhatIf);
    }

    fn refresh_map(&mut self, is_wanted: bool) {
        let (key, trial) = (self.aids_key(), self.trial());
        self.aids.map.take_if(|map| !is_wanted || map.key != (key.clone(), trial));
        if is_wanted && self.aids.map.is_none() {
            let (board, pointer) = (self.document.board().clone(), self.aids.pointer.clone());
            let effects = Grid::filled(board.area().rows, board.area().cols, Effect::Pending);
            let task = self.runner.stream(move |control, send| {
                let focus = || *pointer.lock().unwrap_or_else(PoisonError::into_inner);
                let effect = |answer: &Option<Answer>| answer.map_or(Effect::NotTried, Effect::Gives);
                // It stops early only when it is no longer wanted.
                _ = insight::what_if(&board, trial, control, focus, |corner, patch| send((corner, patch.map(effect))));
            });
            self.aids.map = Some(Map { key: (key, trial), task, effects });
        }
        while let Some(map) = &mut self.aids.map
            && let Some(patch) = map.task.poll()
        {
            match patch {
                Ok((corner, patch)) => map.effects.stamp(&patch, corner),
                Err(crash) => self.warn(format!("The what-if map failed: {crash}")),
            }
        }
    }

    /// Pins the game that has just been won, or else the solver's solution.
    pub(super) fn pin(&mut self) {
        let played = self.play.as_ref().filter(|play| play.replay().ending == Ending::Won).map(|play| play.moves());
        if let Some(moves) = played.or(self.solved().and_then(|solved| solved.verdict.solution())).cloned() {
            self.tell(format!("Pinned a solution of {}", counted(moves.moves(), "move")));
            self.edit("Pin solution", |level| level.intended = Some(moves));
        }
    }

    pub(super) fn repair(&mut self, index: usize) {
        if let Some(repair) = self.repairs().get(index).cloned() {
            self.edit("Repair", |level| repair.apply(level.board_mut()));
        }
    }

    /// Keeps the tiles of one solution, the intended one if that holds, or else those of every shortest one.
    pub(super) fn trim(&mut self, to_one: bool) {
        let Some((Verdict::Solvable(found), intent)) = self.solved().map(|solved| (&solved.verdict, solved.intent))
        else {
            return;
        };
        let solution =
            self.document.level().intended.as_ref().filter(|_| intent == Some(Intent::Kept)).unwrap_or(found).clone();
        let board = self.document.board().clone();
        let (revision, label) =
            (Revision::of(&board), if to_one { "Trim to the solution" } else { "Trim unused tiles" });
        let task = self.runner.run(move |control| {
            let keep = match to_one {
                true => insight::cells_used_by(&board, &solution),
                false => Solutions::of(&board, control).ok()?.usage.map(|&usage| usage != Usage::None),
            };
            insight::trimmed(&board, keep, solution.moves() as u32, control)
        });
        self.aids.trim = Some((revision, label, task));
    }

    fn collect_trim(&mut self) {
        let revision = Revision::of(self.document.board());
        let is_busy = self.is_in_gesture();
        self.aids.trim.take_if(|trim| trim.0 != revision || is_busy);
        let Some((label, result)) = self.aids.trim.as_mut().and_then(|trim| Some((trim.1, trim.2.poll()?))) else {
            return;
        };
        self.aids.trim = None;
        match result {
            Ok(Some(board)) if board == *self.board() => self.tell("There is nothing to trim"),
            Ok(Some(board)) => self.edit(label, |level| level.board = board.into()),
            Ok(None) => self.warn("Nothing was trimmed: the search ran out of budget"),
            Err(crash) => self.warn(format!("Trimming failed: {crash}")),
        }
    }
}

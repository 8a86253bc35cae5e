//! The what-if map, as it comes in.

use std::sync::{Arc, Mutex, PoisonError};

use crate::editor::jobs::{Crash, Jobs, Priority, Task};
use crate::grid::{Cell, Grid};
use crate::insight::{self, Trial};
use crate::puzzle::Board;
use crate::solve::Answer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhatIfCell {
    Pending,
    NotTried,
    Gives(Answer),
}

pub struct WhatIfMap {
    pub trial: Trial,
    pub cells: Grid<WhatIfCell>,
    /// Sends patches, each with its corner.
    task: Task<(Cell, Grid<WhatIfCell>)>,
    pointer: Arc<Mutex<Cell>>,
}

impl WhatIfMap {
    pub fn start(board: &Arc<Board>, trial: Trial, jobs: &Jobs) -> Self {
        let cells = Grid::filled(board.area().rows, board.area().cols, WhatIfCell::Pending);
        let pointer = Arc::new(Mutex::new(Cell::ORIGIN));
        let (board, shared) = (board.clone(), pointer.clone());
        let task = jobs.stream(Priority::Background, move |control, send| {
            let focus = || *shared.lock().unwrap_or_else(PoisonError::into_inner);
            let cell =
                |answer: &Option<Answer>| answer.map_or(WhatIfCell::NotTried, WhatIfCell::Gives);
            // It stops early only when it is no longer wanted.
            _ = insight::what_if(&board, trial, control, focus, |corner, patch| {
                send((corner, patch.map(cell)))
            });
        });
        Self { trial, cells, task, pointer }
    }

    /// Collects what has come. The rest is worked out nearest `pointer` first.
    pub fn refresh(&mut self, pointer: Option<Cell>) -> Result<(), Crash> {
        if let Some(cell) = pointer {
            *self.pointer.lock().unwrap_or_else(PoisonError::into_inner) = cell;
        }
        while let Some(outcome) = self.task.poll() {
            let (corner, patch) = outcome?;
            self.cells.stamp(&patch, corner);
        }
        Ok(())
    }
}

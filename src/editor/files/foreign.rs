//! Another game's grid, waiting for the user to say what its symbols are.

use std::sync::Arc;

use super::disk::{Loaded, SourceFile};
use super::{Departure, Files};
use crate::editor::Editor;
use crate::format::foreign::Sketch;
use crate::pack::{Level, Pack};

pub struct ForeignGrid {
    /// The ways to cut its rows into cells, the likeliest first. There is at least one.
    pub readings: Arc<[Sketch]>,
    /// The file that is being opened. With none, the level joins the pack.
    pub(super) source: Option<SourceFile>,
}

impl ForeignGrid {
    pub(super) fn of(readings: Vec<Sketch>, source: Option<SourceFile>) -> Option<Self> {
        (!readings.is_empty()).then(|| Self { readings: readings.into(), source })
    }

    pub fn joins_the_pack(&self) -> bool {
        self.source.is_none()
    }
}

impl Files {
    pub fn foreign_grid(&self) -> Option<&ForeignGrid> {
        self.foreign_grid.as_ref()
    }

    /// Replies with the level that the grid stands for, or with `None` to drop it.
    pub fn translated(&mut self, level: Option<Level>, editor: &mut Editor) {
        let (Some(grid), Some(level)) = (self.foreign_grid.take(), level) else { return };
        if grid.joins_the_pack() {
            editor.add_levels("Import a grid", vec![level]);
        } else {
            let loaded = Loaded { pack: Pack::of([level]), source: grid.source, warnings: Vec::new() };
            self.depart_safely(Departure::Adopt(Box::new(loaded)), editor);
        }
    }
}

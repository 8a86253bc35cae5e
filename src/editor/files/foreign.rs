//! Another game's grids, waiting for the user to say what their symbols are.

use std::sync::Arc;

use super::disk::{Loaded, SourceFile};
use super::{Departure, Files};
use crate::editor::{Derived, Editor, Jobs, Priority};
use crate::format::Reading;
use crate::format::foreign::{self, GridFile, Key, Legend};
use crate::puzzle::Board;
use crate::solve::{Answer, Solver};
use crate::words::first_few;

pub struct ForeignGrid {
    text: Arc<str>,
    /// The ways to cut its rows into cells, the likeliest first. There is at least one.
    pub readings: Arc<[GridFile]>,
    /// The file that is being opened. With none, the levels join the pack.
    pub(super) source: Option<SourceFile>,
    /// The place of the reading that is being tried, and the legend.
    tried: (usize, Legend),
    preview: Derived<(usize, Legend), Option<Arc<Board>>>,
    translation: Derived<(usize, Legend), Result<Translation, String>>,
}

/// The grids that a legend reads.
pub struct Translation {
    pub reading: Reading,
    /// The first level's, unless that lacks its wiring.
    pub answer: Option<Answer>,
}

impl ForeignGrid {
    pub fn of(text: &str, source: Option<SourceFile>) -> Option<Self> {
        let readings = foreign::readings_of(text);
        (!readings.is_empty()).then(|| Self {
            text: text.into(),
            readings: readings.into(),
            source,
            tried: Default::default(),
            preview: Derived::default(),
            translation: Derived::default(),
        })
    }

    pub fn joins_the_pack(&self) -> bool {
        self.source.is_none()
    }

    /// The largest grid, with holes for the symbols that the legend lacks.
    pub fn preview(&self) -> Option<&Arc<Board>> {
        self.preview.status(&self.tried).ready()?.as_ref()
    }

    pub fn translation(&self) -> Option<&Result<Translation, String>> {
        self.translation.status(&self.tried).ready()
    }

    fn follow(&mut self, jobs: &Jobs) {
        const QUICK_STATES: usize = 20_000_000;
        let request = || (self.readings.clone(), self.tried.0, self.tried.1.clone());
        self.preview.follow(self.tried.clone(), || {
            let (readings, index, legend) = request();
            jobs.run(Priority::Asked, move |_| {
                readings[index].largest().board(&legend).ok().map(Arc::new)
            })
        });
        self.translation.follow(self.tried.clone(), || {
            let (readings, index, legend) = request();
            let key = Key {
                legend: legend.of(&readings[index].symbols()),
                cells: Some(readings[index].cells),
                ends: Vec::new(),
            };
            let text = self.text.clone();
            jobs.run(Priority::Asked, move |control| {
                let reading =
                    foreign::read(text.as_bytes(), &key).map_err(|error| error.to_string())?;
                let is_wired = reading.unread.is_empty() && reading.missing_wiring(0).is_none();
                let answer = is_wired.then(|| {
                    Solver::default()
                        .answer(&reading.pack.levels[0].board, &control.capped(QUICK_STATES))
                });
                Ok(Translation { reading, answer })
            })
        });
    }
}

impl Files {
    pub fn foreign_grid(&self) -> Option<&ForeignGrid> {
        self.foreign_grid.as_ref()
    }

    /// Works out what the grids would be in this reading and this legend.
    pub fn try_legend(&mut self, reading: usize, legend: &Legend, editor: &Editor) {
        if let Some(grid) = &mut self.foreign_grid {
            grid.tried = (reading, legend.clone());
            grid.follow(&editor.jobs);
        }
    }

    pub fn drop_grid(&mut self) {
        self.foreign_grid = None;
    }

    /// Takes the levels as the legend that was last tried has them.
    pub fn accept_grid(&mut self, editor: &mut Editor) {
        let Some(grid) = self.foreign_grid.take() else { return };
        let Some(Ok(Translation { reading, .. })) = grid.translation() else { return };
        let pack = reading.pack.clone();
        let mut warnings = Vec::new();
        if let Some(first) = first_few(&reading.unread).first() {
            warnings
                .push(format!("Some text wasn't read, from {first}\nIt is in the private notes, and may be wiring."));
        }
        for index in 0..pack.levels.len() {
            let advice = |why| {
                format!("Grid {}: {why}. Its verdict means nothing until you wire it.", index + 1)
            };
            warnings.extend(reading.missing_wiring(index).map(advice));
        }
        if grid.joins_the_pack() {
            editor.add_levels("Import a grid", pack.levels);
            self.warn("Added, with a warning", &warnings);
        } else {
            self.depart_safely(
                Departure::Adopt(Box::new(Loaded { pack, source: grid.source, warnings })),
                editor,
            );
        }
    }
}

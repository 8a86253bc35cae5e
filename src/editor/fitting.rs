//! Fitting the level to its pin: while a route is drawn, when it is finished, and for false trails.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::document::StateId;
use super::following::{Adjustment, Fitted, finish_the_route, look_over, number_the_path};
use super::mode::Workspace;
use super::mode::drawing::Review;
use super::pending::Errand;
use super::{DrawInput, Drawing, Editor, Mode, Revision};
use crate::insight::Misleading;
use crate::pack::Level;
use crate::propose::fit::{Blanks, Renumbering, largest_number};
use crate::propose::generate::Amount;
use crate::propose::{Hiding, Proposal, hide};
use crate::puzzle::Board;
use crate::solve::Control;
use crate::words::sentence;

impl Editor {
    /// What the last fit changed, for as long as the board stays as that left it.
    pub fn adjustment(&self) -> Option<&Adjustment> {
        if let Some(drawing) = self.mode.drawing() {
            return drawing.sketch.review.as_ref()?.adjustment.as_ref();
        }
        let (revision, adjustment) = self.adjusted.as_ref()?;
        (*revision == Revision::of(self.document.board())).then_some(adjustment)
    }

    /// For the numbers that a drawn path and false trails are given.
    pub fn largest_number(&self) -> u32 {
        let board = self.mode.drawing().map_or(self.board(), |drawing| &drawing.original.board);
        let chosen = self.settings.largest_numbers.get(&self.level_id()).copied();
        chosen.or_else(|| board.maze().map(largest_number)).unwrap_or_default()
    }

    pub(super) fn apply_fix(&mut self, fix: Proposal, label: &str, also: impl FnOnce(&mut Level)) {
        let adjustment =
            Adjustment { cells: fix.cells(), words: format!("Fixed: {}.", fix.describe()) };
        self.document.edit(label, |level| {
            level.board = fix.board;
            also(level);
        });
        self.adjusted = Some((Revision::of(self.document.board()), adjustment));
    }

    pub(super) fn toggle_drawing(&mut self) {
        if self.mode.drawing().is_some() {
            self.stop_drawing();
        } else {
            self.mode = Mode::Draw(Box::new(Drawing::new(&self.document)));
            self.follow_drawing();
        }
    }

    /// Starts a fit for a route that has changed, and ends a drawing that is finished.
    pub(super) fn follow_drawing(&mut self) {
        let Mode::Draw(drawing) = &mut self.mode else { return };
        if drawing.is_finished {
            self.stop_drawing();
        } else if std::mem::take(&mut drawing.is_unfitted) {
            self.fit_the_drawing(Errand::Drawing);
        }
    }

    pub(super) fn stop_drawing(&mut self) {
        let Self { mode, document, settings, outbox, .. } = self;
        if let Mode::Draw(drawing) = mode {
            drawing.run(DrawInput::DropGhost, Workspace { document, settings, outbox });
        }
        let Some(drawing) = self.mode.drawing() else { return };
        let end = drawing.replay.as_ref().map(|replay| replay.last().piece[0]);
        match drawing.sketch.review.clone() {
            _ if !drawing.sketch.is_drawn => {}
            Some(Review { misfit: None, adjustment, .. }) if self.board().is_maze() => {
                self.adjusted =
                    adjustment.map(|adjustment| (Revision::of(self.document.board()), adjustment));
            }
            _ => self.fit_the_drawing(Errand::Drawn),
        }
        self.pending.cancel(Errand::Drawing);
        self.follow_document();
        self.mode = Mode::editing(self.board());
        if let (Some(focus), Some(end)) = (self.mode.focus_mut(), end) {
            focus.put_cursor(end, false, self.document.board());
        }
    }

    fn fit_the_drawing(&mut self, errand: Errand) {
        let Some(drawing) = self.mode.drawing() else { return };
        let original = drawing.original.board.clone();
        let renumbering = Renumbering {
            largest: self.largest_number(),
            blanks: if drawing.fills_blanks { Blanks::Ones } else { Blanks::None },
            seed: if drawing.fills_blanks { self.document.changes() } else { 1 },
        };
        self.start_fit(errand, move |level, control| match (&*original, errand) {
            (Board::Maze(original), _) => number_the_path(level, original, renumbering, control),
            (Board::Bloxorz(_), Errand::Drawn) => finish_the_route(level, renumbering, control),
            (Board::Bloxorz(_), _) => Fitted {
                board: level.board.clone(),
                review: look_over(level, control).unwrap_or_default(),
            },
        });
    }

    pub(super) fn fill_with_false_trails(&mut self, amount: Option<Amount>) {
        self.settings.false_trails = amount.unwrap_or(self.settings.false_trails);
        // The numbers that are there make the seed, so that it differs each time, after a restart too.
        let seed = FxBuildHasher.hash_one((
            self.document.changes(),
            self.board().maze().map(|maze| maze.numbers.row(0)),
        ));
        let hiding = Hiding {
            amount: self.settings.false_trails,
            selection: self.selection(),
            largest: self.largest_number(),
            seed,
        };
        self.start_fit(Errand::FalseTrails, move |level, control| {
            let (mut board, mut review) = (level.board.clone(), Review::default());
            match hide(level, hiding, control) {
                Ok(hidden) => {
                    board = hidden.board;
                    let trails = level
                        .pinned_moves()
                        .and_then(|pin| Misleading::of(&board, pin, control).ok());
                    let words = trails.map(sentence).unwrap_or_default();
                    review.adjustment = Some(Adjustment { cells: Vec::new(), words });
                }
                Err(misfit) => review.misfit = Some(misfit),
            }
            Fitted { board, review }
        });
    }

    /// It takes the place of the same kind of fit of that level.
    fn start_fit(
        &mut self,
        errand: Errand,
        work: impl FnOnce(&Level, &Control) -> Fitted + Send + 'static,
    ) {
        let (level, asked_in) = (self.level().clone(), self.document.history().state());
        self.pending.cancel_for(errand, level.id);
        self.start(errand, move |control| {
            let fitted = work(&level, control);
            move |editor| editor.take_fit(errand, &level, asked_in, fitted)
        });
    }

    /// It is of no use once the `level` has changed.
    fn take_fit(
        &mut self,
        errand: Errand,
        level: &Level,
        asked_in: StateId,
        Fitted { board, review }: Fitted,
    ) {
        let Some(index) = self.document.pack().index_of(level.id) else { return };
        let now = self.document.pack().at(index);
        let (mention, earlier) = (now.mention(), self.document.history().state());
        if !now.level.is_same_version(level) {
            if errand == Errand::FalseTrails {
                self.outbox
                    .caution(format!("{mention} changed before its false trails were ready"));
            }
            return;
        }

        let label = if errand == Errand::FalseTrails { "Fill with false trails" } else { "Fix" };
        self.document.edit_at(index, label, |level| level.board = board);
        if errand != Errand::FalseTrails && asked_in == earlier {
            self.document.join_steps_since(earlier);
        }
        if errand == Errand::Drawing {
            if let Mode::Draw(drawing) = &mut self.mode {
                drawing.note_review(review, earlier, &self.document);
            }
        } else if let Some(misfit) = review.misfit {
            self.outbox
                .caution(format!("{mention} isn't as intended. {}", sentence(misfit.reason)));
        } else if let Some(adjustment) = review.adjustment {
            if index != self.document.current() {
                self.outbox.tell(format!("{mention}: {}", adjustment.words));
            }
            self.adjusted =
                Some((Revision::of(&self.document.pack().levels[index].board), adjustment));
        }
    }
}

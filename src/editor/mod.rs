//! The editor, with no screen. A [`Command`] goes to the current [`Mode`], which edits the [`Document`],
//! whose [`Analysis`] is then worked out by [`Jobs`].

mod analysis;
mod clipboard;
mod command;
mod document;
mod drafts;
pub mod files;
mod fitting;
mod following;
mod generator;
mod jobs;
mod levels;
mod mode;
mod outbox;
mod pending;
mod pinning;
mod playtests;
mod program_test;
mod settings;
#[cfg(test)]
pub mod tests;
mod travel;
mod trimming;

pub use analysis::{Analysis, Interest, Overlay, RouteChoice, Seek, ShownRoute, WhatIfCell};
pub use command::Command;
pub use document::{Document, Field, HistoryRow, Revision, StateId, Subject};
pub use drafts::DraftCommand;
pub use following::Adjustment;
pub use generator::{Candidate, Gallery, GeneratorCommand, Shelf};
pub use jobs::{Derived, Jobs, Priority, Status, Task};
pub use levels::LevelCommand;
pub use mode::drawing::{DrawInput, Drawing, way_back};
pub use mode::numbers::{NumberCommand, NumberMode};
pub use mode::play::{Play, PlayInput};
pub use mode::tiles::{Marks, TileCommand, TileMode, ToolKind, WireSource};
pub use mode::{BoardCommand, Mode, Pointer, Press};
pub use outbox::{Notice, Tone};
pub use playtests::TesterCommand;
pub use program_test::{ProgramTest, TestRequest};
pub use settings::{Brush, ToolSettings};
pub use trimming::{TrimCommand, Trimming};

use crate::grid::{Area, Cell, Region};
use crate::insight::{Report, Trial};
use crate::pack::{Level, LevelId, Pack};
use crate::puzzle::Board;
use analysis::Attention;
use levels::ChosenLevels;
use mode::Workspace;
use outbox::Outbox;
use pending::PendingWork;
use playtests::Playtests;

pub struct Editor {
    document: Document,
    mode: Mode,
    analysis: Analysis,
    jobs: Jobs,
    settings: ToolSettings,
    pending: PendingWork,
    /// What a fit changed to make this board.
    adjusted: Option<(Revision, Adjustment)>,
    chosen_levels: ChosenLevels,
    gallery: Gallery,
    playtests: Playtests,
    outbox: Outbox,
    program_test: ProgramTest,
    export_preview: files::ExportPreview,
}

impl Editor {
    pub fn new(pack: Pack, jobs: Jobs) -> Self {
        let document = Document::new(pack);
        Self {
            mode: Mode::editing(document.board()),
            analysis: Analysis::new(document.level()),
            document,
            jobs,
            settings: ToolSettings::default(),
            pending: PendingWork::default(),
            adjusted: None,
            chosen_levels: ChosenLevels::default(),
            gallery: Gallery::default(),
            playtests: Playtests::default(),
            outbox: Outbox::default(),
            program_test: ProgramTest::Idle,
            export_preview: files::ExportPreview::default(),
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn pack(&self) -> &Pack {
        self.document.pack()
    }

    /// The one that is open.
    pub fn level(&self) -> &Level {
        self.document.level()
    }

    /// The current level's board.
    pub fn board(&self) -> &Board {
        self.document.board()
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    /// What is known of the current level as it is now, never as it was.
    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub fn settings(&self) -> &ToolSettings {
        &self.settings
    }

    pub fn gallery(&self) -> &Gallery {
        &self.gallery
    }

    /// Where the keyboard acts, unless the level is being played.
    pub fn cursor(&self) -> Option<Cell> {
        Some(self.mode.focus()?.cursor + self.document.drift())
    }

    pub fn selected(&self) -> Option<Region> {
        Some(self.mode.focus()?.selection.as_ref()?.shifted(self.document.drift()))
    }

    /// The rectangle round what is selected.
    pub fn selection(&self) -> Option<Area> {
        Some(self.selected()?.area())
    }

    pub fn level_id(&self) -> LevelId {
        self.document.level().id
    }

    /// For work that waits for a disk or a dialog, perhaps for ever.
    pub fn in_background<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Task<T> {
        self.jobs.run(Priority::Blocking, |_| work())
    }

    /// Whether something that the user asked for is still being worked out.
    pub fn is_busy(&self) -> bool {
        self.pending.is_busy()
    }

    /// The latest message for the status line.
    pub fn take_notice(&mut self) -> Option<Notice> {
        self.outbox.notice.take()
    }

    /// Text that belongs on the system's clipboard.
    pub fn take_copied_text(&mut self) -> Option<String> {
        self.outbox.copied_text.take()
    }

    /// Whether testers' results have come in since this was last asked.
    pub fn take_new_results(&mut self) -> bool {
        std::mem::take(&mut self.outbox.has_new_results)
    }

    /// A cell that should be brought into view.
    pub fn take_cell_to_reveal(&mut self) -> Option<Cell> {
        self.outbox.reveal.take()
    }

    /// Applies the frame's drags, collects finished jobs, and starts those that `interest` calls for.
    pub fn refresh(&mut self, interest: &Interest) {
        self.with_mode(Mode::apply_drags);
        self.collect_trim();
        self.follow_copying();
        self.collect_pending();
        let attention = Attention {
            trial: self.trial(),
            cell: if matches!(self.mode, Mode::Numbers(_)) && self.selection().is_none() {
                self.cursor()
            } else {
                None
            },
            is_dragging: self.mode.is_dragging(),
        };
        self.analysis.refresh(&self.document, interest, attention, &self.jobs);
        if let Some(health) = self.analysis.report().and_then(Report::health) {
            self.document.note_health(health);
        }
        if let Some(crash) = self.analysis.take_crash() {
            self.outbox.warn(crash);
        }
        if let Mode::Play(play) = &mut self.mode {
            play.refresh(self.document.level().pinned_moves(), &self.jobs);
            if let Some(moves) = play.score() {
                self.playtests.note_win(&self.document, moves);
            }
        }
        self.playtests.refresh(&self.document, &self.jobs);
        self.gallery.refresh(&self.jobs);
        self.program_test.collect();
        self.refresh_export_preview(interest.export.as_ref());
    }

    /// What the what-if map tries: moving the wired tile that is selected, or else what is in hand.
    fn trial(&self) -> Trial {
        if let (Some(terrain), Some(selection)) = (self.board().terrain(), self.selection())
            && selection.size() == 1
            && terrain.tile(selection.corner()).is_trigger()
        {
            return Trial::Carry(selection.corner(), terrain.tile(selection.corner()));
        }
        self.settings.trial(self.board().puzzle())
    }

    /// Lends the mode what it may change.
    fn with_mode<T>(&mut self, work: impl FnOnce(&mut Mode, Workspace) -> T) -> T {
        let Self { mode, document, settings, outbox, .. } = self;
        let outcome = work(mode, Workspace { document, settings, outbox });
        self.follow_drawing();
        self.follow_document();
        outcome
    }

    /// Ends any stroke or typing, so that what follows is a step of its own.
    fn finish_input(&mut self) {
        self.with_mode(Mode::finish);
    }

    /// Brings the mode and the analysis in line with a document that may have changed.
    fn follow_document(&mut self) {
        if self.document.take_level_change() {
            self.chosen_levels = ChosenLevels::default();
            self.mode = self.mode.afresh(self.document.board());
        }
        if let Mode::Draw(drawing) = &mut self.mode
            && !drawing.follow(&self.document)
        {
            self.mode = Mode::editing(self.board());
        }
        if let Some(shift) = self.document.take_settled_shift() {
            self.mode.follow(shift, self.document.board());
            if let Some(copied) = &mut self.settings.copied_tiles {
                copied.follow(self.document.level().id, shift);
            }
        }
        if self.analysis.follow(self.document.level()) {
            self.pending.trim = None;
        }
    }

    /// Takes up another version of the same pack, as a step that can be undone.
    fn reload(&mut self, pack: Pack) {
        self.finish_input();
        self.document.reload(pack);
        self.follow_document();
    }

    /// Takes up another pack, with a new history.
    fn replace_pack(&mut self, pack: Pack, level: usize) {
        self.gallery = Gallery::default();
        self.playtests = Playtests::default();
        self.pending = PendingWork::default();
        self.document.replace(pack, level);
        self.analysis = Analysis::new(self.document.level());
        self.follow_document();
    }
}

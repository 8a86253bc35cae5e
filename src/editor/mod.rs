//! The editor, with no screen: input becomes a [`Command`] or a gesture, which edits the
//! [`Document`], whose verdict is then found on another thread.

mod aids;
mod change;
mod clipboard;
mod command;
mod document;
pub mod files;
mod generator;
mod history;
mod lift;
mod live;
mod play;
mod reshape;
mod sheet;
mod task;
#[cfg(test)]
pub mod tests;
mod tools;
mod verdicts;
mod wire;

pub use aids::{Effect, Overlay};
pub use command::Command;
pub use document::Document;
pub use live::Solved;
pub use play::{Play, PlayInput};
pub use task::{Derived, Revision, Runner, Status, Task};
pub use tools::{Brush, Press, Tool};

use crate::format::clip::Clip;
use crate::grid::{Area, Cell};
use crate::pack::{Level, Pack};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::{Action, Terrain};

/// A passing message for the status line.
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
}

/// What the user holds, which outlasts a level and a pack.
#[derive(Clone, Copy)]
pub struct Hand {
    pub tool: Tool,
    pub brush: Brush,
    /// Whether painting is mirrored left to right, and top to bottom.
    pub mirror: [bool; 2],
    pub action: Action,
    /// For a maze's what-if map, and the last number typed.
    pub number: u32,
}

/// Where the user is on the current level.
#[derive(Default)]
pub struct Focus {
    pub cursor: Cell,
    pub selection: Option<Area>,
    /// The corner of the selection that stays put while it is extended.
    anchor: Cell,
    /// Where a Shift+click line starts.
    last_painted: Option<Cell>,
    /// Pasted tiles that follow the pointer until they are put down.
    pub floating: Option<Terrain>,
    lifts: lift::Lifts,
    pub wiring: Option<wire::Source>,
    pub entry: Option<sheet::Entry>,
}

pub struct Editor {
    pub document: Document,
    pub hand: Hand,
    pub focus: Focus,
    /// How many moves of the solution the board shows as made.
    pub step: usize,
    pub play: Option<Play>,
    pub aids: aids::Aids,
    pub generator: Option<generator::Generator>,
    /// For the window to take and act on.
    pub outbox: Outbox,
    runner: Runner,
    visits: u64,
    gesture: Option<tools::Gesture>,
    /// How far the edit in progress has moved the level's tiles.
    shift: Cell,
    /// Tells our own block of numbers from a maze that happens to read the same.
    last_copied: Option<Clip>,
    live: task::Derived<live::Key, Solved>,
}

#[derive(Default)]
pub struct Outbox {
    pub notice: Option<Notice>,
    pub clipboard: Option<String>,
    /// How far the tiles have moved under the view, which should follow them.
    pub shift: Cell,
    /// Another level is open, so the view should start afresh.
    pub level_changed: bool,
    /// A cell to bring into view.
    pub reveal: Option<Cell>,
}

impl Editor {
    pub fn new(pack: Pack, runner: Runner) -> Self {
        let hand =
            Hand { tool: Tool::Brush, brush: Brush::FLOOR, mirror: [false; 2], action: Action::Toggle, number: 1 };
        Self {
            document: Document::new(pack),
            hand,
            focus: Focus::default(),
            step: 0,
            play: None,
            aids: aids::Aids::default(),
            generator: None,
            outbox: Outbox::default(),
            runner,
            visits: 0,
            gesture: None,
            shift: Cell::ORIGIN,
            last_copied: None,
            live: task::Derived::default(),
        }
    }

    pub fn board(&self) -> &Board {
        self.document.board()
    }

    pub fn runner(&self) -> &Runner {
        &self.runner
    }

    /// Rises whenever another level or pack is taken up.
    pub fn visits(&self) -> u64 {
        self.visits
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        self.outbox.notice = Some(Notice { text: text.into(), is_warning: false });
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.outbox.notice = Some(Notice { text: text.into(), is_warning: true });
    }

    /// Takes up another pack, with a new history.
    fn replace_pack(&mut self, pack: Pack, level: usize) {
        (self.gesture, self.generator, self.shift) = (None, None, Cell::ORIGIN);
        self.document = Document::new(pack);
        self.document.select(level);
        self.enter_level();
    }

    /// Forgets what belonged to the level that was open before.
    fn enter_level(&mut self) {
        self.visits += 1;
        self.focus = Focus::default();
        self.outbox.level_changed = true;
        self.play = self.play.take().and_then(|_| Play::new(self.document.board()).ok());
    }

    /// Ends any stroke or typing, so that what follows is a step of its own.
    pub fn settle(&mut self) {
        self.release();
        self.finish_entry();
    }

    /// Makes one undo step of an edit to the current level.
    fn edit(&mut self, label: impl Into<String>, edit: impl FnOnce(&mut Level)) {
        edit(self.document.level_mut());
        self.commit(label);
    }

    fn commit(&mut self, label: impl Into<String>) {
        self.document.commit(label, std::mem::take(&mut self.shift));
        self.focus.lifts.commit(self.document.history().state());
        self.fit_focus();
    }

    /// Begins an edit of a Bloxorz board, or goes on with one.
    fn terrain_mut(&mut self) -> Option<&mut Terrain> {
        self.board().terrain()?;
        match self.document.level_mut().board_mut() {
            Board::Bloxorz(terrain) => Some(terrain),
            Board::Maze(_) => None,
        }
    }

    /// Keeps everything that points at a tile on that tile when rows or columns come or go before it.
    fn follow_shift(&mut self, by: Cell) {
        let focus = &mut self.focus;
        let gesture = self.gesture.iter_mut().flat_map(tools::Gesture::cells_mut);
        let wiring = focus.wiring.iter_mut().flat_map(wire::Source::cells_mut);
        let cells = [&mut focus.cursor, &mut focus.anchor, &mut self.outbox.shift].into_iter();
        cells.chain(&mut focus.last_painted).chain(gesture).chain(wiring).for_each(|cell| *cell = *cell + by);
        focus.selection = focus.selection.map(|selection| selection.shifted(by));
    }

    /// Brings the focus, and any game being played, back in line with a board that has changed.
    fn fit_focus(&mut self) {
        let board = self.document.board();
        let focus = &mut self.focus;
        focus.cursor = sheet::reachable(board, focus.cursor);
        focus.selection = focus.selection.and_then(|selection| selection.intersection(board.area()));
        focus.wiring.take_if(|source| !source.fits(board));
        if self.play.as_ref().is_some_and(|play| !play.is_on(board)) {
            self.play = Play::new(board).ok();
        }
    }
}

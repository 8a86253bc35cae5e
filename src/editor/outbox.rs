//! What the editor has for the window to take and act on.

use super::files::ForeignGrid;
use crate::grid::Cell;

/// A passing message for the status line.
pub struct Notice {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Plain,
    /// It was done, but there is something to know.
    Caution,
    Failure,
}

#[derive(Default)]
pub struct Outbox {
    pub notice: Option<Notice>,
    pub copied_text: Option<String>,
    /// What is being copied, and how to write it, if that is too slow for the window's thread.
    pub long_copy: Option<(String, Box<dyn FnOnce() -> String + Send>)>,
    pub has_new_results: bool,
    pub reveal: Option<Cell>,
    pub pasted_grid: Option<ForeignGrid>,
}

impl Outbox {
    pub fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), tone: Tone::Plain });
    }

    /// Puts the text of so many `cells` on the clipboard.
    pub fn copy(
        &mut self,
        what: String,
        cells: usize,
        write: impl FnOnce() -> String + Send + 'static,
    ) {
        const QUICK_CELLS: usize = 10_000;
        if cells <= QUICK_CELLS {
            self.tell(format!("Copied {what}"));
            self.copied_text = Some(write());
        } else {
            self.tell("Copying…");
            self.long_copy = Some((what, Box::new(write)));
        }
    }

    pub fn caution(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), tone: Tone::Caution });
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), tone: Tone::Failure });
    }
}

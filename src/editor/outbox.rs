//! What the editor has for the window to take and act on.

use crate::grid::Cell;

/// A passing message for the status line.
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
}

#[derive(Default)]
pub struct Outbox {
    pub notice: Option<Notice>,
    pub copied_text: Option<String>,
    pub reveal: Option<Cell>,
}

impl Outbox {
    pub fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: false });
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: true });
    }
}

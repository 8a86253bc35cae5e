//! What the banner says.

use super::action::Action;
use super::icons::Mood;

pub struct Message {
    pub mood: Mood,
    pub headline: String,
    pub detail: String,
    /// Each with its caption.
    pub buttons: Vec<(Action, &'static str)>,
}

impl Message {
    pub fn new(mood: Mood, headline: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { mood, headline: headline.into(), detail: detail.into(), buttons: Vec::new() }
    }

    pub fn offer(&mut self, action: impl Into<Action>, caption: &'static str) {
        self.buttons.push((action.into(), caption));
    }
}

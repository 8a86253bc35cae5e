//! What every part of the window shares. Parts read it freely, and ask for changes with [`Shell::ask`].

use super::action::Action;
use super::preferences::Preferences;
use crate::editor::files::Files;
use crate::editor::{Command, Editor, PlayInput};
use crate::picture::Palette;

pub struct Shell {
    pub editor: Editor,
    pub files: Files,
    pub preferences: Preferences,
    pub palette: &'static Palette,
    pub(super) asked: Vec<Action>,
}

impl Shell {
    /// The action is carried out once the frame is drawn.
    pub fn ask(&mut self, action: impl Into<Action>) {
        self.asked.push(action.into());
    }

    pub fn can(&self, action: &Action) -> bool {
        match *action {
            Action::Edit(command) => self.editor.can(command),
            Action::Play(PlayInput::Watch) => self.editor.replay().is_some(),
            Action::Play(_) => self.editor.play.is_some(),
            Action::EditNumber => self.editor.board().maze().is_some(),
            Action::WireTo(_) => self.editor.board().terrain().is_some(),
            _ => true,
        }
    }

    /// Whether the action's state holds now, if it has one.
    pub fn is_on(&mut self, action: &Action) -> Option<bool> {
        let hand = self.editor.hand;
        Some(match *action {
            Action::Edit(Command::Tool(tool)) => hand.tool == tool,
            Action::Edit(Command::Brush(brush)) => hand.brush == brush && hand.tool.paints(),
            Action::Edit(Command::Mirror(axis)) => hand.mirror[axis],
            Action::WireTo(action) => hand.action == action,
            Action::Toggle(setting) => *self.preferences.flag(setting),
            Action::Theme(theme) => self.preferences.theme == theme,
            Action::Overlay(overlay) => self.editor.aids.overlay == overlay,
            _ => return None,
        })
    }
}

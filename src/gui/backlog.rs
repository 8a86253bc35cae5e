//! Keys that come in one frame with one that opens or closes a dialog or a field. They wait until that has happened,
//! so that each means what it would have meant if it had been typed slowly.

use egui::{Event, Key};

/// A dialog takes a frame to measure itself, and a field another to take or give up the keyboard.
const FRAMES_TO_SETTLE: u32 = 3;

#[derive(Default)]
pub struct Backlog {
    events: Vec<Event>,
    frames_to_wait: u32,
    last_focus: Focus,
}

/// What has the keyboard. With neither, the board has.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Focus {
    pub dialog: bool,
    pub field: bool,
}

impl Backlog {
    /// Leaves in `events` those that this frame should have. Gives whether any are held back.
    pub fn ration(&mut self, events: &mut Vec<Event>, focus: Focus) -> bool {
        let is_in_a_form = focus.dialog || focus.field;
        if focus != self.last_focus {
            self.last_focus = focus;
            self.frames_to_wait = FRAMES_TO_SETTLE;
        }
        self.events.append(events);
        let is_key =
            |event: &Event| matches!(event, Event::Key { pressed: true, .. } | Event::Text(_));
        let due = if self.frames_to_wait > 0 {
            self.frames_to_wait -= 1;
            self.events.iter().position(is_key)
        } else {
            self.events
                .iter()
                .position(|event| may_change_the_scene(event, is_in_a_form))
                .map(|index| index + 1)
        };
        events.extend(self.events.drain(..due.unwrap_or(self.events.len())));
        !self.events.is_empty() || self.frames_to_wait > 0
    }
}

fn may_change_the_scene(event: &Event, is_in_a_form: bool) -> bool {
    let &Event::Key { key, pressed: true, repeat: false, modifiers, .. } = event else {
        return false;
    };
    modifiers.command || key == Key::F1 || is_in_a_form && matches!(key, Key::Enter | Key::Escape)
}

#[cfg(test)]
mod tests {
    use egui::Modifiers;

    use super::*;

    #[test]
    fn a_shortcut_just_after_enter_waits_for_the_dialog_to_close() {
        let key = |key, modifiers| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        };
        let typed = [
            key(Key::Enter, Modifiers::NONE),
            key(Key::R, Modifiers::COMMAND),
            Event::Text("x".into()),
        ];
        let mut backlog =
            Backlog { last_focus: Focus { dialog: true, field: true }, ..Backlog::default() };
        let (mut events, mut focus) = (typed.to_vec(), backlog.last_focus);
        let mut frames = Vec::new();
        while backlog.ration(&mut events, focus) || !events.is_empty() {
            // Enter closes the finder, and Ctrl+R opens the name field.
            if let [Event::Key { key, .. }] = events[..] {
                focus = Focus { dialog: false, field: key == Key::R };
            }
            frames.push(std::mem::take(&mut events));
        }
        assert_eq!(frames.concat(), typed);
        assert_eq!(Vec::from_iter(frames.iter().map(Vec::len)), [1, 0, 0, 0, 1, 0, 0, 0, 1]);
    }
}

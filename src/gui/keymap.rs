//! The keys of each command: those of the table, unless the user has changed them.

use std::collections::BTreeMap;

use egui::{Event, Key, KeyboardShortcut, Modifiers};
use serde::{Deserialize, Serialize};

use super::action::{Row, Scope, TABLE};

/// The changes, by the label of their row.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Keymap(BTreeMap<String, Vec<KeyboardShortcut>>);

impl Keymap {
    pub fn keys<'a>(&'a self, row: &'a Row) -> &'a [KeyboardShortcut] {
        self.0.get(row.label).unwrap_or(&row.keys)
    }

    pub fn is_changed(&self) -> bool {
        !self.0.is_empty()
    }

    /// Makes `keys` the row's only ones. Gives the row that had them, if one did.
    pub fn assign(&mut self, row: &Row, keys: KeyboardShortcut) -> Option<&'static Row> {
        let is_rival =
            |other: &&Row| other.label != row.label && (other.scope == Scope::Play) == (row.scope == Scope::Play);
        let loser = TABLE.iter().filter(is_rival).find(|other| self.keys(other).contains(&keys));
        if let Some(loser) = loser {
            let rest = self.keys(loser).iter().copied().filter(|&known| known != keys).collect();
            self.0.insert(loser.label.into(), rest);
        }
        self.0.insert(row.label.into(), vec![keys]);
        loser
    }

    /// The row that a key press asks for, among those that `apply`.
    pub fn row_for(&self, event: &Event, apply: impl Fn(&Row) -> bool) -> Option<&'static Row> {
        let &Event::Key { key, physical_key, pressed: true, modifiers, .. } = event else { return None };
        // From the end, so that a key of play mode wins over its usual meaning.
        let find = |key, is_wanted: &dyn Fn(&Row) -> bool| {
            let has_key = |row: &Row| self.keys(row).iter().any(|keys| matches(keys, key, modifiers));
            TABLE.iter().rfind(|row| apply(row) && is_wanted(row) && has_key(row))
        };
        // WASD is a shape and the digits are a row, whatever a layout prints on them.
        let in_play = physical_key
            .filter(|_| modifiers.is_none())
            .and_then(|place| find(place, &|row| row.scope == Scope::Play && !self.0.contains_key(row.label)));
        in_play
            .or_else(|| find(key, &|_| true))
            .or_else(|| find(physical_key.filter(|&place| is_digit(place))?, &|_| true))
    }
}

fn is_digit(key: Key) -> bool {
    key.name().starts_with(|c: char| c.is_ascii_digit())
}

/// Some layouts need Shift to type a digit or a sign, and Option to type a bracket.
fn matches(shortcut: &KeyboardShortcut, key: Key, mut modifiers: Modifiers) -> bool {
    let is_bracket = matches!(key, Key::OpenBracket | Key::CloseBracket);
    if is_bracket || is_digit(key) || matches!(key, Key::Plus | Key::Equals | Key::Minus) {
        modifiers.shift &= shortcut.modifiers.shift;
    }
    modifiers.alt &= !is_bracket || shortcut.modifiers.alt;
    shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers)
}

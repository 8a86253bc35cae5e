//! The keys of each command: those of the table, unless the user has changed them.

use std::collections::BTreeMap;

use egui::{Event, Key, KeyboardShortcut, Modifiers};
use serde::{Deserialize, Serialize};

use super::action::{Row, Scope, TABLE};
use crate::words::joined;

/// The changes, by the id of their row.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keymap(BTreeMap<String, Vec<KeyboardShortcut>>);

impl Keymap {
    pub fn keys<'a>(&'a self, row: &'a Row) -> &'a [KeyboardShortcut] {
        self.0.get(row.id).unwrap_or(&row.keys)
    }

    pub fn is_changed(&self) -> bool {
        !self.0.is_empty()
    }

    /// Makes `keys` the row's only ones. Gives the row that had them, if one did.
    pub fn assign(&mut self, row: &Row, keys: KeyboardShortcut) -> Option<&'static Row> {
        let loser = rivals(row).find(|other| self.keys(other).contains(&keys));
        if let Some(loser) = loser {
            let rest = self.keys(loser).iter().copied().filter(|&known| known != keys).collect();
            self.0.insert(loser.id.into(), rest);
        }
        self.0.insert(row.id.into(), vec![keys]);
        loser
    }

    /// For keys that were stored under labels. A row's id is the label that it had then, in snake case.
    pub fn with_ids_for_labels(self) -> Self {
        let id = |label: &str| {
            let words =
                label.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
            joined(words, "_").to_lowercase()
        };
        let mut keys: BTreeMap<_, _> =
            self.0.into_iter().map(|(label, keys)| (id(&label), keys)).collect();
        // The two trims are one command now.
        if let Some(merged) = keys.remove("trim_to_one_solution") {
            keys.entry("trim_unused_tiles".into()).or_default().extend(merged);
        }
        Self(keys)
    }

    /// A key that the user has given to one command isn't taken by another that comes with a later release.
    pub fn defend_choices(&mut self) {
        for row in TABLE.iter() {
            for keys in self.0.get(row.id).cloned().unwrap_or_default() {
                for other in rivals(row).filter(|other| other.keys.contains(&keys)) {
                    self.0
                        .entry(other.id.into())
                        .or_insert_with(|| other.keys.clone())
                        .retain(|&known| known != keys);
                }
            }
        }
    }

    /// The row that a key press asks for, among those that `apply`.
    pub fn row_for(&self, event: &Event, apply: impl Fn(&Row) -> bool) -> Option<&'static Row> {
        let &Event::Key { key, physical_key, pressed: true, modifiers, .. } = event else {
            return None;
        };
        // From the end, so that a key of play mode wins over its usual meaning.
        let find = |key, is_wanted: &dyn Fn(&Row) -> bool| {
            let has_key =
                |row: &Row| self.keys(row).iter().any(|keys| matches(keys, key, modifiers));
            TABLE.iter().rfind(|row| apply(row) && is_wanted(row) && has_key(row))
        };
        // WASD is a shape and the digits are a row, whatever a layout prints on them.
        let plain_key = if modifiers.is_none() { physical_key } else { None };
        let in_play = plain_key.and_then(|place| {
            find(place, &|row| row.scope == Scope::Play && !self.0.contains_key(row.id))
        });
        in_play
            .or_else(|| find(key, &|_| true))
            .or_else(|| find(physical_key.filter(|&place| is_digit(place))?, &|_| true))
    }
}

/// The other rows that can't share a key with `row`.
fn rivals(row: &Row) -> impl Iterator<Item = &'static Row> {
    TABLE.iter().filter(|other| other.id != row.id && !other.scope.is_apart_from(row.scope))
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

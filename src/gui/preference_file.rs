//! Where the preferences are kept. The toolkit rewrites its own file in place, so they have one that is replaced whole.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use super::preferences::Preferences;
use crate::storage;

const NAME: &str = "settings.ron";
/// The toolkit's file, with the sizes of the window and its panels. Version 0.1 kept the preferences in it too.
pub const TOOLKIT_FILE: &str = "preferences.ron";

pub struct PreferenceFile {
    path: PathBuf,
    /// What the file holds, so that an idle editor doesn't write over another's changes.
    stored: Preferences,
    /// Gives what it wrote, if it could.
    writing: Option<JoinHandle<Option<Preferences>>>,
}

impl PreferenceFile {
    pub fn open(folder: &Path) -> (Self, Preferences) {
        let path = folder.join(NAME);
        let stored: Option<Preferences> =
            fs::read(&path).ok().and_then(|bytes| ron::de::from_bytes(&bytes).ok());
        let mut preferences =
            stored.clone().or_else(|| from_toolkit_file(folder)).unwrap_or_default();
        preferences.keys.defend_choices();
        (Self { path, stored: stored.unwrap_or_default(), writing: None }, preferences)
    }

    /// Writes any change on another thread. One that fails, or comes during a write, is left for the next call.
    pub fn store(&mut self, preferences: &Preferences) {
        if self.writing.as_ref().is_some_and(|writing| !writing.is_finished()) {
            return;
        }
        self.wait();
        if *preferences == self.stored {
            return;
        }
        let (path, preferences) = (self.path.clone(), preferences.clone());
        let write = move || {
            let text = ron::ser::to_string_pretty(&preferences, Default::default()).ok()?;
            fs::create_dir_all(storage::folder_of(&path)).ok()?;
            storage::write(&path, text.as_bytes()).ok()?;
            Some(preferences)
        };
        self.writing = std::thread::Builder::new().spawn(write).ok();
    }

    /// For when the program is about to end.
    pub fn store_and_wait(&mut self, preferences: &Preferences) {
        self.wait();
        self.store(preferences);
        self.wait();
    }

    fn wait(&mut self) {
        if let Some(Ok(Some(written))) = self.writing.take().map(JoinHandle::join) {
            self.stored = written;
        }
    }
}

fn from_toolkit_file(folder: &Path) -> Option<Preferences> {
    let entries: HashMap<String, String> =
        ron::de::from_bytes(&fs::read(folder.join(TOOLKIT_FILE)).ok()?).ok()?;
    let mut preferences: Preferences = ron::from_str(entries.get(eframe::APP_KEY)?).ok()?;
    preferences.keys = preferences.keys.with_ids_for_labels();
    Some(preferences)
}

#[cfg(test)]
mod tests {
    use egui::{Key, KeyboardShortcut, Modifiers, ThemePreference};

    use super::*;
    use crate::gui::action::TABLE;

    fn keys_of(preferences: &Preferences, id: &str) -> Vec<KeyboardShortcut> {
        preferences.keys.keys(TABLE.iter().find(|row| row.id == id).unwrap()).to_vec()
    }

    #[test]
    fn preferences_of_version_1_are_read_and_then_outlast_the_toolkits_file() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(
            folder.path().join(TOOLKIT_FILE),
            include_str!("../../tests/fixtures/preferences-1.ron"),
        )
        .unwrap();
        let (mut file, old) = PreferenceFile::open(folder.path());
        assert_eq!(old.theme, ThemePreference::Light);
        assert_eq!(keys_of(&old, "eraser"), [KeyboardShortcut::new(Modifiers::NONE, Key::X)]);
        assert_eq!(keys_of(&old, "flip_horizontally"), []);
        // It has been given the key that a newer command comes with.
        assert_eq!(keys_of(&old, "save_as")[0].logical_key, Key::J);
        assert_eq!(keys_of(&old, "copy_as_judge_input"), []);

        file.store_and_wait(&old);
        fs::write(folder.path().join(TOOLKIT_FILE), "").unwrap();
        assert_eq!(PreferenceFile::open(folder.path()).1, old);
    }

    #[test]
    fn a_key_stored_under_any_label_of_version_1_still_finds_its_command() {
        for label in include_str!("../../tests/fixtures/command-labels-1.txt").lines() {
            let keys = KeyboardShortcut::new(Modifiers::NONE, Key::F12);
            let stored = ron::to_string(&(HashMap::from([(label, [keys].to_vec())]),)).unwrap();
            let keymap =
                ron::from_str::<crate::gui::keymap::Keymap>(&stored).unwrap().with_ids_for_labels();
            assert_eq!(TABLE.iter().filter(|row| keymap.keys(row) == [keys]).count(), 1, "{label}");
        }
    }
}

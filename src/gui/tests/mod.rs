//! Drives the whole window with no screen.

mod board;
mod dialogs;
mod export;
mod keeping;
mod keys;
mod panels;

use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::app::App;
use super::preferences::Preferences;
use crate::editor::Editor;
use crate::editor::tests::{rows, wait_until};
use crate::grid::Cell;
use crate::picture::center_of;
use crate::testing::SAMPLE_MAZE;

struct Window {
    harness: Harness<'static, App>,
    folder: TempDir,
}

impl Window {
    fn open() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (preferences, recovery) = (
            Preferences { uses_system_dialogs: false, ..Preferences::default() },
            folder.path().into(),
        );
        let harness = Harness::builder()
            .with_size(vec2(960.0, 640.0))
            .build_eframe(|context| App::new(&context.egui_ctx, preferences, recovery));
        let mut window = Self { harness, folder };
        window.sees("Solvable in");
        window
    }

    fn pasting(text: &str) -> Self {
        let mut window = Self::open();
        window.event(Event::Paste(text.into()));
        window
    }

    fn editor(&self) -> &Editor {
        &self.harness.state().state.editor
    }

    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        wait_until(|| {
            self.harness.step();
            is_done(self)
        });
        self.harness.run_steps(2);
    }

    fn sees(&mut self, text: &str) {
        println!("waiting to see {text:?}");
        self.until(|window| window.harness.query_all_by_label_contains(text).next().is_some());
    }

    /// The last of that name, which is the one in any dialog.
    fn click(&mut self, label: &str) {
        self.sees(label);
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.harness.run_steps(3);
    }

    fn event(&mut self, event: Event) {
        self.harness.event(event);
        self.harness.run_steps(3);
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.harness.run_steps(3);
    }

    /// As a layout sends it: what it means, where it is, and what it types.
    fn foreign_key(&mut self, modifiers: Modifiers, key: Key, place: Key, text: &str) {
        let press = |pressed| Event::Key {
            key,
            physical_key: Some(place),
            pressed,
            repeat: false,
            modifiers,
        };
        self.harness.input_mut().events.extend([
            press(true),
            Event::Text(text.into()),
            press(false),
        ]);
        self.harness.run_steps(3);
    }

    fn enter(&mut self, text: &str) {
        self.event(Event::Text(text.into()));
        self.key(Modifiers::NONE, Key::Enter);
    }

    fn enter_path(&mut self, path: &Path) {
        self.sees("Path");
        self.key(Modifiers::COMMAND, Key::A);
        self.enter(path.to_str().unwrap());
        self.until(|window| !window.harness.state().state.files.is_busy());
    }

    /// The press and the release in one frame, as from a tap on a touchpad.
    fn quick_click(&mut self, pos: Pos2, button: PointerButton) {
        let press =
            |pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.event(Event::PointerMoved(pos));
        self.harness.input_mut().events.extend([press(true), press(false)]);
        self.harness.run_steps(3);
    }

    /// All in one frame, as a very fast hand would.
    fn drag(&mut self, button: PointerButton, from: (i32, i32), to: (i32, i32)) {
        let to_screen = self.harness.state().board.camera.screen_from_board();
        let [from, to] = [from, to].map(|(row, col)| to_screen * center_of(Cell::new(row, col)));
        let press = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.harness.input_mut().events.extend([
            Event::PointerMoved(from),
            press(from, true),
            Event::PointerMoved(to),
            press(to, false),
        ]);
        self.harness.run_steps(3);
    }
}

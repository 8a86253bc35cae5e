//! The whole window, with no screen: input, layout, painting and tessellation.

use std::time::Duration;

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, vec2};
use rand::RngExt;

use super::boards::{self, KINDS};
use super::timing::{once, percentile, report};
use crate::editor::{Brush, Command};
use crate::gui::app::App;
use crate::gui::preferences::Preferences;
use crate::pack::{Level, Pack};
use crate::puzzle::Board;
use crate::puzzle::bloxorz::Tile;
use crate::testing::random_terrain;

struct Window {
    ctx: Context,
    app: App,
    pointer: Pos2,
    _recovery: tempfile::TempDir,
}

impl Window {
    fn showing(boards: Vec<Board>) -> Self {
        let (ctx, recovery) = (Context::default(), tempfile::tempdir().unwrap());
        let mut app = App::new(&ctx, Preferences::default(), recovery.path().into());
        app.shell.editor.paste(&Pack::of(boards.into_iter().map(Level::new)).to_ron());
        app.shell.editor.run(Command::Brush(Brush::of(Tile::Fragile)));
        let mut window = Self { ctx, app, pointer: Pos2::new(900.0, 560.0), _recovery: recovery };
        window.frame(vec![Event::PointerMoved(window.pointer)]);
        window.await_verdict();
        (0..5).for_each(|_| _ = window.frame(Vec::new()));
        window
    }

    /// Gives the CPU time of this thread.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            events,
            ..RawInput::default()
        };
        let began = cpu_time::ThreadTime::now();
        let mut output = self.ctx.run_ui(input, |ui| self.app.frame_ui(ui));
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, 1.0));
        began.elapsed().as_secs_f64() * 1000.0
    }

    fn await_verdict(&mut self) {
        while self.app.shell.editor.solved().is_none() {
            std::thread::sleep(Duration::from_micros(100));
            self.app.shell.editor.refresh();
        }
    }

    fn press(&mut self, button: PointerButton, pressed: bool) {
        self.frame(vec![Event::PointerButton { pos: self.pointer, button, pressed, modifiers: Modifiers::NONE }]);
    }

    /// Gives `measure` each event of a random drag, and gives the 95th percentile of what it returns.
    fn drag(&mut self, button: PointerButton, mut measure: impl FnMut(&mut Self, Event) -> f64) -> f64 {
        let (mut rng, room) = (boards::random(), Rect::from_center_size(self.pointer, Vec2::splat(600.0)));
        self.press(button, true);
        let step = |_| {
            self.pointer =
                room.clamp(self.pointer + vec2(rng.random_range(-30.0..30.0), rng.random_range(-30.0..30.0)));
            let time = measure(self, Event::PointerMoved(self.pointer));
            // The rest of a frame at 60 Hz, in which other threads catch up.
            std::thread::sleep(Duration::from_secs_f64((16.7 - time).max(0.0) / 1000.0));
            time
        };
        let mut times: Vec<_> = (0..200).map(step).collect();
        self.press(button, false);
        percentile(&mut times, 95)
    }
}

pub fn edit_to_verdict() {
    for kind in KINDS {
        let time = Window::showing(vec![boards::square(kind, 500)]).drag(PointerButton::Primary, |window, event| {
            once(|| {
                window.frame(vec![event]);
                window.await_verdict();
                window.frame(Vec::new());
            })
        });
        report(&format!("500 × 500, {kind}, 95th percentile"), format!("{time:.1} ms"));
    }
}

pub fn frames() {
    let large = KINDS
        .map(|kind| (kind, boards::square(kind, 2000)))
        .into_iter()
        .chain([("maze", Board::Maze(boards::maze(2000)))]);
    for (kind, board) in large {
        for percent in [None, Some(20.0), Some(56.0), Some(100.0)] {
            let mut window = Window::showing(vec![board.clone()]);
            let camera = &mut window.app.board.camera;
            percent.into_iter().for_each(|percent| camera.zoom(percent / camera.percent(), None));
            let [pan, paint] = [PointerButton::Middle, PointerButton::Primary]
                .map(|button| window.drag(button, |window, event| window.frame(vec![event])));
            let zoom = percent.map_or("whole".into(), |percent| format!("{percent}%"));
            report(
                &format!("2,000 × 2,000, {kind}, {zoom}, 95th percentile"),
                format!("pan {pan:.1} ms, paint {paint:.1} ms"),
            );
        }
    }
    let mut rng = boards::random();
    let mut window = Window::showing((0..5000).map(|_| Board::Bloxorz(random_terrain(&mut rng, 10, 15))).collect());
    let paging = window.drag(PointerButton::Extra1, |window, _| {
        window.app.shell.editor.run(Command::StepLevel(20));
        window.frame(Vec::new())
    });
    let painting = window.drag(PointerButton::Primary, |window, event| window.frame(vec![event]));
    report("5,000 levels, 95th percentile", format!("paging {paging:.1} ms, paint {painting:.1} ms"));
}

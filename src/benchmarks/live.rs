//! The whole window, with no screen: input, layout, painting and tessellation.

use std::time::Duration;

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, vec2};
use rand::RngExt;

use super::boards::{self, KINDS};
use super::timing::{once, percentile, report};
use crate::editor::{Brush, Command, LevelCommand, Pointer, Press, TileCommand, ToolKind};
use crate::grid::Cell;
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
        app.state.editor.run(Command::Paste(Pack::of(boards.into_iter().map(Level::new)).to_ron()));
        while app.state.editor.is_busy() {
            std::thread::sleep(Duration::from_millis(1));
            app.state.refresh_editor(None);
        }
        app.state.editor.run(TileCommand::Brush(Brush::of(Tile::Fragile)));
        let mut window = Self { ctx, app, pointer: Pos2::new(900.0, 560.0), _recovery: recovery };
        window.frame(vec![Event::PointerMoved(window.pointer)]);
        window.await_verdict();
        for _ in 0..5 {
            window.frame(Vec::new());
        }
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
        while self.app.state.editor.analysis().report().is_none() {
            std::thread::sleep(Duration::from_micros(100));
            self.app.state.refresh_editor(None);
        }
    }

    fn press(&mut self, button: PointerButton, pressed: bool) -> f64 {
        self.frame(vec![Event::PointerButton {
            pos: self.pointer,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        }])
    }

    /// The 95th percentiles of the frames in which short strokes begin, and of those in which they end.
    fn press_and_release(&mut self) -> [f64; 2] {
        let (mut presses, mut releases) = (Vec::new(), Vec::new());
        for _ in 0..40 {
            presses.push(self.press(PointerButton::Primary, true));
            self.pointer += vec2(-50.0, 50.0);
            self.frame(vec![Event::PointerMoved(self.pointer)]);
            std::thread::sleep(Duration::from_millis(16));
            releases.push(self.press(PointerButton::Primary, false));
            self.app.state.editor.run(Command::Undo);
            self.pointer -= vec2(-50.0, 50.0);
            self.frame(vec![Event::PointerMoved(self.pointer)]);
            std::thread::sleep(Duration::from_millis(16));
        }
        [percentile(&mut presses, 95), percentile(&mut releases, 95)]
    }

    /// Gives `measure` each event of a random drag, and gives the 95th percentile of what it returns.
    fn drag(
        &mut self,
        button: PointerButton,
        mut measure: impl FnMut(&mut Self, Event) -> f64,
    ) -> f64 {
        let (mut rng, room) =
            (boards::random(), Rect::from_center_size(self.pointer, Vec2::splat(600.0)));
        self.press(button, true);
        let step = |_| {
            self.pointer = room.clamp(
                self.pointer + vec2(rng.random_range(-30.0..30.0), rng.random_range(-30.0..30.0)),
            );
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
        let time = Window::showing(vec![boards::square(kind, 500)]).drag(
            PointerButton::Primary,
            |window, event| {
                once(|| {
                    window.frame(vec![event]);
                    window.await_verdict();
                    window.frame(Vec::new());
                })
            },
        );
        report(&format!("500 × 500, {kind}, 95th percentile"), format!("{time:.1} ms"));
    }
}

/// Painting on every level of the examples and of the chosen pack.
pub fn examples() {
    let examples = (0..crate::examples::PACKS.len()).map(crate::examples::pack);
    for pack in examples.chain([super::wired::chosen_pack().1]) {
        let mut window =
            Window::showing(pack.levels.iter().map(|level| Board::clone(&level.board)).collect());
        let (count, mut times) =
            (window.app.state.editor.document().pack().levels.len(), Vec::new());
        for index in count - pack.levels.len()..count {
            window.app.state.editor.run(LevelCommand::Open(index));
            for step in 0..20 {
                if step % 10 == 5 {
                    times.extend(
                        [true, false].map(|is_down| window.press(PointerButton::Primary, is_down)),
                    );
                }
                window.pointer += vec2(if step < 10 { 15.0 } else { -15.0 }, 0.0);
                times.push(window.frame(vec![Event::PointerMoved(window.pointer)]));
                std::thread::sleep(Duration::from_millis(8));
            }
        }
        let [usual, slowest] = [95, 100].map(|rank| percentile(&mut times, rank));
        report(
            pack.title(),
            format!(
                "a frame takes {usual:.1} ms at the 95th percentile, and {slowest:.1} ms at most"
            ),
        );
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
            if let Some(percent) = percent {
                camera.zoom(percent / camera.percent(), None);
            }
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
    let mut window = Window::showing(
        (0..5000).map(|_| Board::Bloxorz(random_terrain(&mut rng, 10, 15))).collect(),
    );
    let paging = window.drag(PointerButton::Extra1, |window, _| {
        let editor = &mut window.app.state.editor;
        editor.run(LevelCommand::Open(editor.document().current() + 20));
        window.frame(Vec::new())
    });
    let painting = window.drag(PointerButton::Primary, |window, event| window.frame(vec![event]));
    report(
        "5,000 levels, 95th percentile",
        format!("paging {paging:.1} ms, paint {painting:.1} ms"),
    );
}

/// Each click draws 200 cells further.
pub fn far_clicks() {
    let mut window = Window::showing(vec![boards::square("scattered", 2000)]);
    window.app.state.editor.run(Command::ToggleDrawing);
    let mut times = Vec::new();
    for _ in 0..8 {
        times.extend([true, false].map(|is_down| window.press(PointerButton::Primary, is_down)));
        std::thread::sleep(Duration::from_millis(100));
        times.push(window.frame(Vec::new()));
    }
    report(
        "a far click on 2,000 × 2,000, slowest frame",
        format!("{:.1} ms", percentile(&mut times, 100)),
    );
}

/// The processor time of all threads, for a stroke and the study that follows it.
pub fn edits_with_playtests() {
    for count in [5, 50] {
        let mut window = Window::showing(vec![boards::square("scattered", 200); count]);
        let results = "Bloxsmithresults2;a;1=b,2R;";
        window.frame(vec![Event::Paste(format!(
            "Bloxsmith results{}check{}.",
            &results[16..],
            crate::playtest::checksum(results)
        ))]);
        window.drag(PointerButton::Middle, |window, event| window.frame(vec![event]));
        let began = cpu_time::ProcessTime::now();
        window.press_and_release();
        report(
            &format!("{count} levels of 200 × 200"),
            format!("{:.1?} a stroke", began.elapsed() / 40),
        );
    }
}

pub fn copying() {
    let mut window = Window::showing(vec![Board::Maze(boards::maze(2000))]);
    window.app.state.editor.run(crate::editor::BoardCommand::SelectAll);
    let mut slowest = window.frame(vec![Event::Copy]);
    for _ in 0..120 {
        std::thread::sleep(Duration::from_millis(16));
        slowest = slowest.max(window.frame(Vec::new()));
    }
    report("a whole 2,000 × 2,000 maze, slowest frame", format!("{slowest:.1} ms"));
}

/// With the whole of a 2,000 × 2,000 board in view, where a drag covers the most cells.
pub fn tools() {
    for (name, tool) in [
        ("brush", ToolKind::Brush),
        ("rectangle", ToolKind::Rectangle),
        ("moving 1,000 × 1,000", ToolKind::Select),
    ] {
        let mut window = Window::showing(vec![boards::square("scattered", 2000)]);
        let editor = &mut window.app.state.editor;
        editor.run(TileCommand::Tool(tool));
        if tool == ToolKind::Select {
            editor.run(Pointer::Press(Cell::new(500, 500), Press::default()));
            editor.run(Pointer::Drag(Cell::new(1499, 1499)));
            editor.run(Pointer::Release);
        }
        let [press, release] = window.press_and_release();
        let drag = window.drag(PointerButton::Primary, |window, event| window.frame(vec![event]));
        report(
            &format!("{name}, 95th percentile"),
            format!("press {press:.1} ms, drag {drag:.1} ms, release {release:.1} ms"),
        );
    }
}

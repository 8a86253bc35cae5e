//! The whole window, with no screen: input, layout, painting and tessellation.

use std::thread::sleep;
use std::time::Duration;

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, vec2};
use rand::RngExt;

use super::boards::{self, KINDS, square};
use super::timing::Sample;
use crate::editor::{
    BoardCommand, Brush, Command, LevelCommand, Pointer, Press, TileCommand, ToolKind,
};
use crate::grid::Cell;
use crate::gui::app::App;
use crate::gui::preferences::Preferences;
use crate::puzzle::Board;
use crate::puzzle::bloxorz::Tile;
use crate::testing::random_terrain;

struct Window {
    ctx: Context,
    app: App,
    pointer: Pos2,
    /// The processor time of this thread, for each frame.
    frames: Sample,
    _recovery: tempfile::TempDir,
}

impl Window {
    fn showing(boards: Vec<Board>) -> Self {
        let (ctx, recovery) = (Context::default(), tempfile::tempdir().unwrap());
        let app = App::new(&ctx, Preferences::default(), recovery.path().into());
        let mut window = Self {
            ctx,
            app,
            pointer: Pos2::new(900.0, 560.0),
            frames: Sample::default(),
            _recovery: recovery,
        };
        window.run(Command::Paste(boards::as_ron(boards)));
        window.await_verdict();
        window.run(TileCommand::Brush(Brush::of(Tile::Fragile)));
        window.wait(5);
        window.frames.0.clear();
        window
    }

    fn run(&mut self, command: impl Into<Command>) {
        self.app.state.editor.run(command);
    }

    fn frame(&mut self, event: Event) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input = RawInput { screen_rect, events: vec![event], ..RawInput::default() };
        let began = cpu_time::ThreadTime::now();
        let mut output = self.ctx.run_ui(input, |ui| self.app.frame_ui(ui));
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, 1.0));
        self.frames.0.push(began.elapsed().as_secs_f64() * 1000.0);
    }

    fn move_by(&mut self, offset: Vec2) {
        self.pointer += offset;
        self.frame(Event::PointerMoved(self.pointer));
    }

    fn wait(&mut self, frames: usize) {
        for _ in 0..frames {
            rest();
            self.move_by(Vec2::ZERO);
        }
    }

    fn await_verdict(&mut self) {
        let state = &mut self.app.state;
        while state.editor.is_busy() || state.editor.analysis().report().is_none() {
            sleep(Duration::from_micros(100));
            state.refresh_editor(None);
        }
    }

    /// Holds `button` for so many random `steps`. The pointer stays within 300 points of where it was.
    fn drag(&mut self, button: PointerButton, steps: usize, mut step: impl FnMut(&mut Self, Vec2)) {
        let (mut rng, home) = (boards::random(), self.pointer);
        let press = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(press(home, true));
        for _ in 0..steps {
            let wanted =
                self.pointer + vec2(rng.random_range(-30.0..30.0), rng.random_range(-30.0..30.0));
            rest();
            step(
                self,
                Rect::from_center_size(home, Vec2::splat(600.0)).clamp(wanted) - self.pointer,
            );
        }
        self.frame(press(self.pointer, false));
        self.pointer = home;
    }

    /// Short ones, so that a third of the frames begin or end one.
    fn strokes(&mut self, count: usize) {
        for _ in 0..count {
            self.drag(PointerButton::Primary, 3, Self::move_by);
            self.run(Command::Undo);
            self.wait(1);
        }
    }

    fn report(&mut self, what: &str) {
        println!("{what}: {} ms a frame", std::mem::take(&mut self.frames));
    }
}

/// A frame at 60 Hz, in which other threads catch up.
fn rest() {
    sleep(Duration::from_millis(16));
}

pub fn edit_to_verdict() {
    for kind in KINDS {
        let mut times = Sample::default();
        Window::showing(vec![square(kind, 500)]).drag(
            PointerButton::Primary,
            200,
            |window, offset| {
                times.time(|| {
                    window.move_by(offset);
                    window.await_verdict();
                    window.move_by(Vec2::ZERO);
                });
            },
        );
        println!("500², {kind}: {times} ms");
    }
}

/// Painting on every level of the examples and of the chosen pack.
pub fn examples() {
    let examples = (0..crate::examples::PACKS.len()).map(crate::examples::pack);
    for pack in examples.chain([boards::chosen_pack()]) {
        let mut window =
            Window::showing(pack.levels.iter().map(|level| Board::clone(&level.board)).collect());
        for _ in &pack.levels {
            window.strokes(3);
            window.run(LevelCommand::OpenNext);
        }
        window.report(pack.title());
    }
}

pub fn frames() {
    for kind in KINDS.into_iter().chain(["maze"]) {
        let mut window = Window::showing(vec![square(kind, 2000)]);
        for percent in [window.app.board.camera.percent(), 20.0, 56.0, 100.0] {
            window.app.board.camera.zoom(percent / window.app.board.camera.percent(), None);
            for (verb, button) in
                [("panning", PointerButton::Middle), ("painting", PointerButton::Primary)]
            {
                window.drag(button, 200, Window::move_by);
                window.report(&format!("{verb}, 2,000², {kind}, at {percent:.0}%"));
            }
        }
    }
    let mut rng = boards::random();
    let mut window = Window::showing(
        (0..5000).map(|_| Board::Bloxorz(random_terrain(&mut rng, 10, 15))).collect(),
    );
    for page in 0..200 {
        window.run(LevelCommand::Open(20 * page));
        window.wait(1);
    }
    window.report("paging through 5,000 levels");
    window.drag(PointerButton::Primary, 200, Window::move_by);
    window.report("painting on one of them");
}

/// With the whole of a 2,000 × 2,000 board in view, where a drag covers the most cells.
pub fn tools() {
    let mut window = Window::showing(vec![square("scattered", 2000)]);
    for tool in [ToolKind::Brush, ToolKind::Rectangle, ToolKind::Select] {
        window.run(TileCommand::Tool(tool));
        if tool == ToolKind::Select {
            window.run(Pointer::Press(Cell::new(500, 500), Press::default()));
            window.run(Pointer::Drag(Cell::new(1499, 1499)));
            window.run(Pointer::Release);
        }
        window.strokes(40);
        window.report(&format!("{tool:?}"));
    }
    window.run(Command::ToggleDrawing);
    for _ in 0..8 {
        window.drag(PointerButton::Primary, 0, Window::move_by);
        window.wait(6);
    }
    window.report("clicks that each draw 200 cells further");

    let mut window = Window::showing(vec![square("maze", 2000)]);
    window.run(BoardCommand::SelectAll);
    window.frame(Event::Copy);
    window.wait(120);
    window.report("copying a maze");
}

/// The processor time of all threads, for a stroke and the study that follows it.
pub fn edits_with_playtests() {
    for count in [5, 50] {
        let mut window = Window::showing(vec![square("scattered", 200); count]);
        let check = crate::playtest::checksum("Bloxsmithresults2;a;1=b,2R;");
        window.frame(Event::Paste(format!("Bloxsmith results2;a;1=b,2R;check{check}.")));
        window.wait(200);
        let began = cpu_time::ProcessTime::now();
        window.strokes(40);
        println!("{count} levels of 200²: {:.1?} a stroke", began.elapsed() / 40);
    }
}

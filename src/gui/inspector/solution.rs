//! Stepping through the shortest solution.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, FontId, Label, Layout, Slider, Ui, vec2};

use crate::editor::{Editor, PlayInput, Seek};
use crate::gui::action::Action;
use crate::gui::preferences::Setting;
use crate::gui::state::AppState;
use crate::gui::widgets::{heading_ui, icon_ui};
use crate::puzzle::bloxorz::Block;
use crate::puzzle::{Move, Replay, Solution};
use crate::words::{counted, grouped};

const SIDE: f32 = 28.0;

pub fn ui(ui: &mut Ui, state: &mut AppState) {
    heading_ui(ui, "Solution");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.add_enabled_ui(state.editor.mode().play().is_none(), |ui| {
            for seek in [Seek::First, Seek::Previous, Seek::Next, Seek::Last] {
                icon_ui(ui, state, seek, SIDE);
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            icon_ui(ui, state, Action::Toggle(Setting::Solution), SIDE);
            icon_ui(ui, state, PlayInput::Watch, SIDE);
        });
    });
    // Of one height whatever the verdict, so that nothing below jumps about during a stroke.
    let in_maze = state.editor.board().maze().is_some();
    let size = vec2(ui.available_width(), if in_maze { 90.0 } else { 72.0 });
    ui.allocate_ui(size, |ui| {
        ui.set_min_size(size);
        let editor = &state.editor;
        let Some((solution, replay)) =
            editor.analysis().solved().and_then(|solved| solved.verdict.solution()).zip(editor.analysis().replay())
        else {
            ui.weak(if editor.analysis().solved().is_some() { "There is none to show." } else { "" });
            return;
        };
        if !state.preferences.shows_solution || editor.mode().play().is_some() {
            ui.weak(if editor.mode().play().is_some() {
                "Hidden while you play."
            } else {
                "Hidden. The eye shows it."
            });
            return;
        }
        let mut step = editor.analysis().step().min(replay.moves());
        ui.spacing_mut().slider_width = ui.available_width();
        let slider = ui.add(Slider::new(&mut step, 0..=replay.moves()).show_value(false).trailing_fill(true));
        let slider = slider.accessible_name("Step").on_hover_text("Drag to step through the solution");
        ui.add(Label::new(letters(ui, solution, step)).truncate());
        let caption = Label::new(caption(editor, replay, step));
        ui.add(if in_maze { caption.wrap() } else { caption.truncate() });
        if slider.changed() {
            state.ask(Seek::To(step));
        }
    });
}

/// The moves around `step`, with that one marked.
fn letters(ui: &Ui, solution: &Solution, step: usize) -> LayoutJob {
    const SHOWN: usize = 28;
    let mut moves = solution.0.iter().enumerate().filter(|(_, step)| **step != Move::Swap);
    let current = step.checked_sub(1).and_then(|step| moves.nth(step)).map(|(index, _)| index);
    let first = current.unwrap_or(0).saturating_sub(SHOWN / 2).min(solution.0.len().saturating_sub(SHOWN));
    let mut job = LayoutJob::default();
    for (index, &letter) in solution.0.iter().enumerate().skip(first).take(2 * SHOWN) {
        let background =
            if Some(index) == current { ui.visuals().selection.bg_fill } else { egui::Color32::TRANSPARENT };
        let format =
            TextFormat { background, ..TextFormat::simple(FontId::monospace(13.0), ui.visuals().text_color()) };
        job.append(&Solution(vec![letter]).to_string(), 0.0, format);
    }
    job
}

fn caption(editor: &Editor, replay: &Replay, step: usize) -> String {
    let frame = &replay.frames[step];
    let Some(direction) = frame.direction else {
        return format!("At the start, {} to go", counted(replay.moves(), "move"));
    };
    let from = replay.frames[step - 1].piece;
    match editor.board().maze() {
        Some(maze) => format!("Move {}:  {}", grouped(step), maze.explain(from, frame.piece[0])),
        None => {
            let mover = if Block(from).is_split() { "a cube goes" } else { "roll" };
            format!("Move {} of {}: {mover} {}", grouped(step), grouped(replay.moves()), direction.name())
        }
    }
}

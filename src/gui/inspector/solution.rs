//! Stepping through the shown route.

use egui::{Align, DragValue, Label, Layout, Rect, Slider, Ui, vec2};

use crate::editor::{Command, PlayInput, RouteChoice, Seek, ShownRoute};
use crate::gui::action::Action;
use crate::gui::preferences::{Setting, Tab};
use crate::gui::state::AppState;
use crate::gui::widgets::{heading_ui, icon_ui, picture_ui};
use crate::gui::widgets::{number_ui, paint_icon};
use crate::picture::route::fork_mark;
use crate::words::{capitalised, counted, grouped};

const SIDE: f32 = 28.0;
/// In a window lower than this, the tabs need the room more than the words about a move do.
const SHORT_WINDOW: f32 = 620.0;

pub fn ui(ui: &mut Ui, state: &AppState) {
    ui.scope(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        match state.editor.analysis().choice() {
            // The caption is too long for this, and is on the board.
            RouteChoice::Captioned(..) => heading_ui(ui, "Where it goes astray"),
            choice => heading_ui(ui, &choice.title()),
        }
    });
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.add_enabled_ui(state.editor.mode().play().is_none(), |ui| {
            for seek in [Seek::First, Seek::Previous, Seek::Next, Seek::Last] {
                icon_ui(ui, state, seek, SIDE);
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if *state.editor.analysis().choice() == RouteChoice::USUAL {
                icon_ui(ui, state, Action::Toggle(Setting::Solution), SIDE);
                icon_ui(ui, state, PlayInput::Watch, SIDE);
            } else {
                icon_ui(ui, state, RouteChoice::USUAL, SIDE).on_hover_text("Back to the solution");
            }
        });
    });
    // Of one height whatever the verdict, so that nothing below jumps about during a stroke.
    let is_brief =
        ui.ctx().content_rect().height() < SHORT_WINDOW && state.preferences.tab != Tab::Route;
    let size = vec2(ui.available_width(), if is_brief { 22.0 } else { 88.0 });
    let (rect, _) = ui.allocate_exact_size(size, egui::Sense::hover());
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    ui.spacing_mut().item_spacing.y = 3.0;
    let analysis = state.editor.analysis();
    match analysis.shown() {
        None if analysis.report().is_some() && *analysis.choice() == RouteChoice::USUAL => {
            _ = ui.weak("There is none to show.")
        }
        None => {}
        Some(_) if state.editor.mode().play().is_some() => _ = ui.weak("Hidden while you play."),
        Some(_) if !state.shows_route() => _ = ui.weak("Hidden. The eye shows it."),
        Some(shown) => {
            let mut step = analysis.step();
            slider_ui(&mut ui, shown, &mut step);
            if !is_brief {
                step_ui(&mut ui, state, shown, &mut step);
            }
            if step != analysis.step() {
                state.ask(Seek::To(step));
            }
        }
    }
}

fn slider_ui(ui: &mut Ui, shown: &ShownRoute, step: &mut usize) {
    let moves = shown.replay.moves();
    ui.spacing_mut().slider_width = ui.available_width();
    let slider = ui.add(Slider::new(step, 0..=moves).show_value(false).trailing_fill(true));
    paint_leg_marks(ui, slider.rect, shown);
    // A press and a release within one frame are a click, which the slider itself takes no notice of.
    if slider.clicked()
        && let Some(pointer) = slider.interact_pointer_pos()
    {
        let share = egui::remap_clamp(pointer.x, rail(slider.rect), 0.0..=1.0);
        *step = (share * moves as f32).round() as usize;
    }
    slider
        .accessible_name("Step")
        .on_hover_text("Drag to step through the route. The marks above are its forks.");
}

fn step_ui(ui: &mut Ui, state: &AppState, shown: &ShownRoute, step: &mut usize) {
    let moves = shown.replay.moves();
    let words = capitalised(&shown.legs.describe_frame(*step, state.editor.board(), &shown.replay));
    ui.horizontal(|ui| {
        number_ui(
            ui,
            "Move",
            "Type a move's number to go there",
            DragValue::new(step).range(0..=moves).speed(0.1).update_while_editing(false),
        );
        ui.label(format!("of {}", grouped(moves)));
        if (1..moves).contains(step) {
            if ui.small_button("Play from here").on_hover_text("Take over at this step").clicked() {
                state.ask(Command::PlayFromHere);
            }
        } else {
            ui.add_space(6.0);
            picture_ui(
                ui,
                10.0,
                vec![fork_mark([0.5, 0.5].into(), 0.45, ui.visuals().warn_fg_color)],
            );
            ui.weak(counted(shown.forks.frames.len(), "fork"))
                .on_hover_text("Places where the player has more than one safe way on");
        }
    });
    let mut job = egui::text::LayoutJob::simple(
        words,
        egui::FontId::proportional(13.0),
        ui.visuals().text_color(),
        0.0,
    );
    job.wrap.max_rows = 2;
    ui.add(Label::new(job).wrap());
}

/// Where the middle of the slider's handle can be.
fn rail(slider: Rect) -> egui::Rangef {
    slider.x_range().shrink(slider.height() / 2.5)
}

fn paint_leg_marks(ui: &Ui, slider: Rect, shown: &ShownRoute) {
    const MOST_MARKED: usize = 80;
    for &frame in shown.forks.frames.iter().take_while(|_| shown.forks.frames.len() <= MOST_MARKED)
    {
        let x = egui::lerp(rail(slider), frame as f32 / shown.replay.moves() as f32);
        paint_icon(
            ui.painter(),
            egui::pos2(x, slider.top()),
            1.0,
            vec![fork_mark([0.5, 0.5].into(), 3.5, ui.visuals().warn_fg_color)],
        );
    }
    let legs = shown.legs.all();
    if legs.len() > MOST_MARKED {
        return;
    }
    for leg in &legs[1..] {
        let x = egui::lerp(rail(slider), leg.from as f32 / shown.replay.moves() as f32);
        ui.painter().vline(
            x,
            slider.bottom() - 4.0..=slider.bottom() + 1.0,
            (1.5, ui.visuals().text_color()),
        );
    }
}

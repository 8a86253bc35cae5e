//! The parts that every dialog has.

use crate::gui::widgets::number_ui;
use crate::gui::widgets::plain_button_ui;
use std::time::Duration;

use egui::{
    Align, Align2, Button, Context, Event, Frame, Id, Key, Layout, Modal, Modifiers, Order, Popup,
    ScrollArea, Ui, vec2,
};

/// Gives false if Escape was pressed, or its contents have closed it. A stray click beside it closes nothing.
pub fn dialog(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let id = Id::unique(("dialog", title));
    let was_in_popup = Popup::is_any_open(ctx);
    // Hung from the top, so that it doesn't jump when its contents change.
    let drop = ((ctx.content_rect().height() - 560.0) / 2.5).max(12.0);
    // In the usual order, a quick click raises the dialog above the list that the same click opens.
    let area =
        Modal::default_area(id).order(Order::Middle).anchor(Align2::CENTER_TOP, vec2(0.0, drop));
    let shown = Modal::new(id)
        .area(area)
        .frame(Frame::popup(&ctx.global_style()).inner_margin(18).corner_radius(10))
        .show(ctx, |ui| {
            ui.set_width(width.min(ctx.content_rect().width() - 60.0));
            ui.heading(title);
            ui.add_space(4.0);
            contents(ui);
        });
    !shown.response.should_close() && (was_in_popup || !takes_key(ctx, Key::Escape))
}

pub fn takes_key(ctx: &Context, key: Key) -> bool {
    ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// The `wanted` height of a dialog's list or picture, or less if the window must leave so much for the `rest`.
pub fn body_height(ctx: &Context, wanted: f32, rest: f32) -> f32 {
    wanted.min(ctx.content_rect().height() - rest)
}

/// A list of that height.
pub fn body_scroll(ui: &Ui, wanted: f32, rest: f32) -> ScrollArea {
    let height = body_height(ui.ctx(), wanted, rest);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true])
}

/// Enter, when no control has the keyboard. Ask before drawing them, since a field gives it up on Enter.
pub fn wants_main_button(ctx: &Context) -> bool {
    let is_enter = |event: &Event| {
        matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
    };
    ctx.memory(|memory| memory.focused().is_none())
        && ctx.input(|input| input.events.iter().any(is_enter))
}

/// The row at the foot, filled from the right.
pub fn buttons_ui(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.add_space(8.0);
    ui.spacing_mut().button_padding = vec2(14.0, 5.0);
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 28.0),
        Layout::right_to_left(Align::Center),
        contents,
    );
}

pub fn main_button_ui(ui: &mut Ui, is_enabled: bool, label: &str, help: &str) -> bool {
    ui.add_enabled(is_enabled, Button::new(label).selected(is_enabled))
        .on_hover_text(help)
        .clicked()
}

pub fn close_button_ui(ui: &mut Ui, label: &str) {
    if plain_button_ui(ui, label, "Close this (Escape)") {
        ui.close();
    }
}

/// Gives whether it was clicked.
pub fn optional_button_ui(ui: &mut Ui, is_enabled: bool, label: &str, help: &str) -> bool {
    ui.add_enabled(is_enabled, Button::new(label)).on_hover_text(help).clicked()
}

/// One of a few values, each with its label and its tooltip.
pub fn choice_ui<T: Clone + PartialEq>(ui: &mut Ui, value: &mut T, choices: &[(T, &str, &str)]) {
    ui.horizontal(|ui| {
        for (choice, label, help) in choices {
            if ui.add(Button::new(*label).selected(value == choice)).on_hover_text(*help).clicked()
            {
                value.clone_from(choice);
            }
        }
    });
}

pub fn time_limit_ui(ui: &mut Ui, limit: &mut Duration) {
    let mut seconds = limit.as_secs_f64();
    let field = egui::DragValue::new(&mut seconds)
        .range(0.1..=600.0)
        .speed(0.1)
        .max_decimals(1)
        .suffix(" s");
    if number_ui(ui, "Time limit", "For each run of a program", field).changed() {
        *limit = Duration::from_millis((seconds * 1000.0).round() as u64);
    }
}

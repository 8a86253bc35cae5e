//! Controls that several panels use. Each takes its tooltip and its accessible name from the command table.

use egui::emath::TSTransform;
use egui::text::{CCursor, CCursorRange};
use egui::{
    Align2, Button, Context, CornerRadius, FontId, Id, Key, KeyboardShortcut, Painter, Pos2, Rect,
    Response, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, TextEdit, Ui, Vec2,
    WidgetInfo, vec2,
};
use std::ops::Range;

use super::action::{Action, Row, row_of};
use super::icons::{self, Mood};
use super::state::AppState;
use crate::grid::Cell;
use crate::insight::Health;
use crate::picture::{Palette, Shape};
use crate::solve::Answer;
use crate::words::counted;

pub fn paint(
    painter: &Painter,
    screen_from_board: TSTransform,
    shapes: impl IntoIterator<Item = Shape>,
) {
    const SMALLEST_TEXT: f32 = 5.0;
    let (to, scale) = (screen_from_board, screen_from_board.scaling);
    let round = |radius: f32| CornerRadius::same((radius * scale).round() as u8);
    for shape in shapes {
        match shape {
            Shape::Rect { rect, radius, color } => {
                _ = painter.rect_filled(to * rect, round(radius), color)
            }
            Shape::Outline { rect, radius, width, color } => {
                painter.rect_stroke(
                    to * rect,
                    round(radius),
                    (width * scale, color),
                    StrokeKind::Inside,
                );
            }
            Shape::Disc { center, radius, color } => {
                _ = painter.circle_filled(to * center, radius * scale, color)
            }
            Shape::Line { points, width, color } => {
                painter.line(
                    points.into_iter().map(|at| to * at).collect(),
                    Stroke::new(width * scale, color),
                );
            }
            Shape::Convex { points, color } => {
                painter.add(egui::Shape::convex_polygon(
                    points.into_iter().map(|at| to * at).collect(),
                    color,
                    Stroke::NONE,
                ));
            }
            // Whole sizes only, or zooming would fill the font atlas.
            Shape::Text { center, size, text, color } if size * scale >= SMALLEST_TEXT => {
                painter.text(
                    to * center,
                    Align2::CENTER_CENTER,
                    text,
                    FontId::proportional((size * scale).round()),
                    color,
                );
            }
            Shape::Text { .. } => {}
        }
    }
}

pub fn paint_in(painter: &Painter, square: Rect, shapes: Vec<Shape>) {
    paint(painter, TSTransform::new(square.min.to_vec2(), square.width()), shapes);
}

pub fn paint_icon(painter: &Painter, center: Pos2, side: f32, shapes: Vec<Shape>) {
    paint_in(painter, Rect::from_center_size(center, Vec2::splat(side)), shapes);
}

pub fn caution_ui(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    ui.colored_label(ui.visuals().warn_fg_color, text)
}

pub fn failure_ui(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    ui.colored_label(ui.visuals().error_fg_color, text)
}

pub fn number_ui(ui: &mut Ui, label: &str, help: &str, field: egui::DragValue) -> Response {
    let label = ui.label(label);
    ui.add(field).labelled_by(label.id).on_hover_text(help)
}

/// Whether a field has just been left with this key.
pub fn was_left_with(field: &Response, key: egui::Key) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(key))
}

pub fn picture_ui(ui: &mut Ui, side: f32, shapes: Vec<Shape>) {
    let (rect, _) = ui.allocate_exact_size(vec2(side, side), Sense::hover());
    paint_in(ui.painter(), rect, shapes);
}

pub fn keys_text(ui: &Ui, state: &AppState, row: &Row) -> String {
    state
        .preferences
        .keys
        .keys(row)
        .first()
        .map_or(String::new(), |keys| shortcut_text(ui.ctx(), keys))
}

/// With punctuation as it is printed on the key, where egui would spell out its name.
pub fn shortcut_text(ctx: &Context, keys: &KeyboardShortcut) -> String {
    let (text, key) = (ctx.format_shortcut(keys), keys.logical_key);
    let is_punctuation = matches!(key, Key::OpenBracket | Key::CloseBracket | Key::Equals);
    if is_punctuation { text.replace(key.name(), key.symbol_or_name()) } else { text }
}

pub fn explained(response: Response, state: &AppState, row: &Row) -> Response {
    let tooltip = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.label(row.label);
            ui.weak(keys_text(ui, state, row));
        });
        if !row.help.is_empty() {
            ui.weak(row.help);
        }
    };
    response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip)
}

/// A button that asks for `action`, is greyed out when that can't be done, and explains itself.
pub fn control_ui(
    ui: &mut Ui,
    state: &AppState,
    action: impl Into<Action>,
    button: Button,
) -> Response {
    let action = action.into();
    let mut response = ui.add_enabled(state.can(&action), button);
    if let Some(row) = row_of(&action) {
        response = explained(response, state, row);
    }
    if response.clicked() {
        state.ask(action);
    }
    response
}

/// A button with its label from the table, unless a `caption` is given.
pub fn button_ui(
    ui: &mut Ui,
    state: &AppState,
    action: impl Into<Action>,
    caption: Option<&str>,
) -> Response {
    let action = action.into();
    let mut button =
        Button::new(caption.or(row_of(&action).map(|row| row.label)).unwrap_or_default());
    if let Some(is_on) = state.is_on(&action) {
        button = button.selected(is_on);
    }
    control_ui(ui, state, action, button)
}

pub fn icon_ui(ui: &mut Ui, state: &AppState, action: impl Into<Action>, side: f32) -> Response {
    let action = action.into();
    let (is_on, is_enabled) = (state.is_on(&action) == Some(true), state.can(&action));
    let response = control_ui(
        ui,
        state,
        action.clone(),
        Button::selectable(is_on, "").min_size(vec2(side, side)),
    );
    let label = row_of(&action).map_or("Remove", |row| row.label);
    response.widget_info(|| WidgetInfo::selected(Role::Button, is_enabled, is_on, label));
    let ink = ui.visuals().text_color().gamma_multiply(if is_enabled { 1.0 } else { 0.35 });
    paint_icon(
        ui.painter(),
        response.rect.center(),
        0.68 * side,
        icons::of(&action, ink, state.palette),
    );
    response
}

/// A button with the icon of `shown` above a short caption.
pub fn swatch_ui(ui: &mut Ui, state: &AppState, action: Action, shown: &Action, caption: &str) {
    let (is_on, ink) = (state.is_on(shown) == Some(true), ui.visuals().text_color());
    let text = ui.painter().layout_no_wrap(caption.into(), FontId::proportional(11.0), ink);
    let size = if caption.is_empty() {
        vec2(28.0, 28.0)
    } else {
        vec2((text.size().x + 8.0).max(38.0), 40.0)
    };
    let label = row_of(&action).map_or(caption, |row| row.label);
    let response = control_ui(ui, state, action, Button::selectable(is_on, "").min_size(size));
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_on, label));
    paint_icon(
        ui.painter(),
        response.rect.center_top() + vec2(0.0, 14.0),
        22.0,
        icons::of(shown, ink, state.palette),
    );
    ui.painter().galley(response.rect.center_bottom() - vec2(text.size().x / 2.0, 14.5), text, ink);
}

pub fn menu_item_ui(ui: &mut Ui, state: &AppState, row: &Row) {
    const GUTTER: f32 = 22.0;
    ui.spacing_mut().button_padding.x = GUTTER;
    let is_enabled = state.can(&row.action);
    let button = Button::new(row.label).shortcut_text(keys_text(ui, state, row));
    let response = control_ui(ui, state, row.action.clone(), button);
    if let Some(is_on) = state.is_on(&row.action) {
        response.widget_info(|| WidgetInfo::selected(Role::CheckBox, is_enabled, is_on, row.label));
        if is_on {
            paint_icon(
                ui.painter(),
                response.rect.left_center() + vec2(GUTTER / 2.0, 0.0),
                16.0,
                vec![icons::tick(ui.visuals().text_color())],
            );
        }
    }
}

pub fn heading_ui(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text.to_uppercase()).small().weak().extra_letter_spacing(0.8));
}

/// Gives whether it was clicked.
pub fn plain_button_ui(ui: &mut Ui, label: &str, help: &str) -> bool {
    ui.button(label).on_hover_text(help).clicked()
}

/// Gives a field the keyboard, with these characters selected.
pub fn select_text(ctx: &Context, field: Id, characters: Range<usize>) {
    let mut state = TextEdit::load_state(ctx, field).unwrap_or_default();
    let [from, to] = [characters.start, characters.end].map(CCursor::new);
    state.cursor.set_char_range(Some(CCursorRange::two(from, to)));
    state.store(ctx, field);
    ctx.memory_mut(|memory| memory.request_focus(field));
}

/// Rows of one height, with no gaps. Only those in view are drawn.
pub fn rows_ui(
    ui: &mut Ui,
    scroll: ScrollArea,
    height: f32,
    count: usize,
    mut draw: impl FnMut(&mut Ui, usize),
) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        scroll.show_rows(ui, height, count, |ui, rows| {
            for index in rows {
                draw(ui, index);
            }
        });
    });
}

/// A row that can be chosen, for its caller to paint in.
pub fn row_ui(ui: &mut Ui, height: f32, is_chosen: bool, sense: Sense, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), sense);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name));
    if is_chosen {
        ui.painter().rect_filled(rect, 5, ui.visuals().selection.bg_fill.gamma_multiply(0.7));
    } else if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 5, ui.visuals().widgets.inactive.weak_bg_fill);
    }
    response
}

pub fn paint_line(ui: &Ui, rect: Rect, text: &str, size: f32) {
    paint_tinted_line(ui, rect, text, size, ui.visuals().text_color());
}

/// One line, cut short if it doesn't fit `rect`.
pub fn paint_tinted_line(ui: &Ui, rect: Rect, text: &str, size: f32, color: egui::Color32) {
    let mut job = egui::text::LayoutJob::simple_singleline(
        text.chars().take(200).collect(),
        FontId::proportional(size),
        color,
    );
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, color);
}

pub fn health_in_words(health: Option<Health>) -> (Mood, String) {
    match health {
        None => (Mood::Waiting, String::new()),
        Some(Health { is_astray: true, .. }) => (Mood::Caution, "Not as intended".into()),
        Some(health) => answer_in_words(health.answer),
    }
}

pub fn answer_in_words(answer: Answer) -> (Mood, String) {
    match answer {
        Answer::Moves(moves) => (Mood::Good, counted(moves, "move")),
        Answer::Impossible => (Mood::Bad, "Unsolvable".into()),
        Answer::Invalid => (Mood::Caution, "Unfinished".into()),
        Answer::Unknown => (Mood::Unknown, "Unknown".into()),
    }
}

/// A few letters on a colour, as on the board.
pub fn tag_ui(ui: &mut Ui, text: &str, color: egui::Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(22.0, 18.0), Sense::hover());
    ui.painter().rect_filled(rect, 4, color);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        text,
        FontId::proportional(13.0),
        egui::Color32::WHITE,
    );
}

/// A row that lights `cells` on the board while the pointer is on it.
pub fn lighting_ui(ui: &mut Ui, state: &AppState, cells: &[Cell], contents: impl FnOnce(&mut Ui)) {
    const MOST_LIT: usize = 200;
    let row = ui.horizontal_wrapped(contents).response.rect;
    if ui.rect_contains_pointer(row.with_max_x(ui.max_rect().right())) {
        state.lit_cells.replace(cells[..cells.len().min(MOST_LIT)].into());
    }
}

pub fn paint_answer(ui: &Ui, rect: Rect, mood: Mood, words: &str, palette: &Palette) {
    paint_icon(ui.painter(), rect.left_center() + vec2(6.0, 0.0), 12.0, mood.badge(palette));
    paint_line(ui, rect.with_min_x(rect.left() + 17.0), words, 12.5);
}

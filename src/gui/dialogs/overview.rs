//! The whole pack as one table, with a plot of its levels' lengths.

use egui::{Button, Context, Rect, Sense, Ui, pos2, vec2};

use super::frame::body_scroll;
use super::frame::{buttons_ui, close_button_ui, dialog};
use crate::editor::{Command, LevelCommand};
use crate::gui::state::AppState;
use crate::gui::widgets::{health_in_words, paint_answer, paint_in, paint_line, row_ui};
use crate::gui::widgets::{paint_icon, paint_tinted_line, rows_ui};
use crate::insight::{Figures, Role};
use crate::pack::Numbered;
use crate::picture::{self, Palette, Shape};
use crate::playtest::{Median, Study};
use crate::puzzle::bloxorz::Tile;
use crate::solve::Answer;
use crate::words::{counted, excerpt, grouped};

const ROW_HEIGHT: f32 = 24.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Column {
    #[default]
    Number,
    Name,
    Verdict,
    Moves,
    Parts,
    Solutions,
    DeadEnds,
    Forks,
    Stretch,
    Solvers,
    Tries,
    MovesMade,
    Seconds,
}

/// With each one's heading, tooltip and width. The last four are there once testers' results are.
const COLUMNS: [(Column, &str, &str, f32); 13] = [
    (Column::Number, "No.", "The level's place in the pack", 50.0),
    (Column::Name, "Name", "The level's name", 150.0),
    (Column::Verdict, "Verdict", "Whether it can be solved, and as intended", 128.0),
    (Column::Moves, "Moves", "The length of a shortest solution", 68.0),
    (
        Column::Parts,
        "Tiles",
        "Switches, splits and fragile tiles: underlined if needed, faint if idle",
        150.0,
    ),
    (Column::Solutions, "Solutions", "How many shortest solutions there are", 88.0),
    (Column::DeadEnds, "Dead ends", "Positions that can be reached, but not won from", 92.0),
    (
        Column::Forks,
        "Forks",
        "The moves of the solution at which there is more than one safe way on",
        60.0,
    ),
    (Column::Stretch, "Stretch", "The most moves in a row with no fork", 68.0),
    (Column::Solvers, "Solved by", "How many of the testers who tried it solved it", 88.0),
    (Column::Tries, "Tries", "The median number of tries up to the first win", 60.0),
    (Column::MovesMade, "Took", "The median number of moves in that win", 60.0),
    (Column::Seconds, "Seconds", "The median time up to that win", 80.0),
];

fn columns(state: &AppState) -> Vec<(Column, &'static str, &'static str, f32)> {
    let has_bloxorz = state.editor.pack().levels.iter().any(|level| level.board.is_bloxorz());
    let shown = &COLUMNS[..COLUMNS.len() - if state.editor.has_results() { 0 } else { 4 }];
    shown.iter().copied().filter(|column| has_bloxorz || column.0 != Column::Parts).collect()
}

fn width(state: &AppState) -> f32 {
    columns(state).iter().map(|column| column.3).sum()
}

impl Column {
    fn spread(self, study: &Study) -> Option<Median> {
        let [tries, moves, seconds] = study.medians()?;
        match self {
            Self::Tries => Some(tries),
            Self::MovesMade => Some(moves),
            Self::Seconds => Some(seconds),
            _ => None,
        }
    }
    fn figure(self, figures: &Figures, study: Option<&Study>) -> Option<u64> {
        let count = |count: Option<usize>| count.map(|count| count as u64);
        match self {
            Self::Number | Self::Name => None,
            Self::Verdict => Some(match figures.health.answer {
                Answer::Impossible => 0,
                Answer::Invalid => 1,
                Answer::Unknown => 2,
                Answer::Moves(_) => 4 - u64::from(figures.health.is_astray),
            }),
            Self::Moves => figures.health.answer.moves().map(u64::from),
            Self::Parts => count(Some(figures.parts.len())),
            Self::Solutions => Some(figures.solutions?.number),
            Self::Forks => count(figures.forks),
            Self::Stretch => count(figures.longest_stretch),
            Self::DeadEnds => count(figures.dead_ends),
            Self::Solvers => count(Some(1000 * study?.solvers() / study?.testers())),
            Self::Tries | Self::MovesMade | Self::Seconds => {
                Some(self.spread(study?)?.twice_median)
            }
        }
    }
}

#[derive(Default)]
pub struct Table {
    sorted_by: Column,
    is_descending: bool,
}

impl Table {
    pub fn ui(&mut self, ctx: &Context, state: &AppState) -> bool {
        let (pack, analysis) = (state.editor.pack(), state.editor.analysis());
        let figures = Vec::from_iter(pack.levels.iter().map(|level| analysis.figures_of(level)));
        dialog(ctx, "The pack", width(state), |ui| {
            let order = self.order(state, &figures);
            plot_ui(ui, state, &figures);
            self.headings_ui(ui, state);
            rows_ui(ui, body_scroll(ui, 400.0, 340.0), ROW_HEIGHT, order.len(), |ui, row| {
                level_ui(ui, state, pack.at(order[row]))
            });
            buttons_ui(ui, |ui| {
                close_button_ui(ui, "Close");
                let button = Button::new("Put the pack in this order");
                let button = ui.add_enabled(!figures.contains(&None) && !order.is_sorted(), button);
                if button
                    .on_disabled_hover_text("Click a heading to sort the table first")
                    .clicked()
                {
                    state.ask(Command::ReorderLevels(order));
                    *self = Self::default();
                }
            });
        })
    }

    fn order(&self, state: &AppState, figures: &[Option<&Figures>]) -> Vec<usize> {
        let pack = state.editor.pack();
        let mut order: Vec<usize> = (0..figures.len()).collect();
        match self.sorted_by {
            Column::Name => order.sort_by_key(|&index| pack.levels[index].name()),
            column => order.sort_by_key(|&index| {
                figures[index].and_then(|figures| column.figure(figures, state.editor.study(index)))
            }),
        }
        if self.is_descending {
            order.reverse();
        }
        order
    }

    fn headings_ui(&mut self, ui: &mut Ui, state: &AppState) {
        let (row, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
        for (&(column, heading, help, _), rect) in columns(state).iter().zip(cells_of(row, state)) {
            let is_key = column == self.sorted_by;
            let text = egui::RichText::new(heading).size(13.0);
            let mut cell = ui.new_child(egui::UiBuilder::new().max_rect(rect));
            let button = cell
                .add(Button::new(text).frame(false))
                .on_hover_text(format!("{help}. Click to sort."));
            if is_key {
                let [base, tip] = if self.is_descending { [0.35, 0.7] } else { [0.7, 0.35] };
                let arrow = Shape::convex(
                    &[[0.2, base], [0.8, base], [0.5, tip]],
                    ui.visuals().text_color(),
                );
                paint_icon(
                    ui.painter(),
                    button.rect.right_center() + vec2(7.0, 0.0),
                    12.0,
                    vec![arrow],
                );
            }
            if button.clicked() {
                self.is_descending = is_key && !self.is_descending;
                self.sorted_by = column;
            }
        }
    }
}

fn cells_of(row: Rect, state: &AppState) -> Vec<Rect> {
    let (mut left, scale) = (row.left() + 6.0, row.width() / width(state));
    let mut cells = Vec::new();
    for (.., usual) in columns(state) {
        cells.push(Rect::from_x_y_ranges(left..=left + usual * scale - 6.0, row.y_range()));
        left += usual * scale;
    }
    cells
}

fn paint_parts(ui: &Ui, rect: Rect, parts: &[(Tile, Option<Role>)], palette: &Palette) {
    const PITCH: f32 = 17.0;
    let room = (rect.width() / PITCH) as usize;
    let shown = if parts.len() > room { room.saturating_sub(2) } else { room };
    for (place, &(tile, role)) in parts.iter().enumerate().take(shown) {
        let square = Rect::from_min_size(
            rect.left_top() + vec2(place as f32 * PITCH, 3.0),
            vec2(15.0, 15.0),
        );
        let mut painter = ui.painter().clone();
        painter.set_opacity(if role == Some(Role::Idle) { 0.3 } else { 1.0 });
        paint_in(&painter, square, picture::tile(tile, palette));
        if role == Some(Role::Needed) {
            painter.hline(square.x_range(), square.bottom() + 2.5, (2.0, palette.ink));
        }
    }
    if parts.len() > shown {
        let rest = rect.with_min_x(rect.left() + shown as f32 * PITCH);
        paint_line(ui, rest, &format!("+{}", parts.len() - shown), 13.0);
    }
}

fn level_ui(ui: &mut Ui, state: &AppState, level: Numbered) {
    let analysis = state.editor.analysis();
    let name = excerpt(&level.name(), 80);
    let row = row_ui(
        ui,
        ROW_HEIGHT,
        level.index == state.editor.document().current(),
        Sense::click(),
        &name,
    );
    let study = state.editor.study(level.index);
    for (&(column, ..), rect) in columns(state).iter().zip(cells_of(row.rect, state)) {
        let text = match (column, analysis.figures_of(level.level)) {
            (Column::Number, _) => grouped(level.index + 1),
            (Column::Name, _) => name.clone(),
            (Column::Solvers, _) => study.map_or(String::new(), |study| {
                format!(
                    "{} of {}{}",
                    study.solvers(),
                    study.testers(),
                    if study.older.is_some() { ", older" } else { "" }
                )
            }),
            (Column::Tries | Column::MovesMade | Column::Seconds, _) => {
                study.and_then(|study| column.spread(study)).map_or(String::new(), Median::median)
            }
            (_, None) => continue,
            (Column::Parts, Some(figures)) => {
                paint_parts(ui, rect, &figures.parts, state.palette);
                continue;
            }
            (Column::Solutions, Some(Figures { solutions: Some(count), .. })) => count.to_string(),
            (Column::Verdict, Some(&Figures { health, .. })) => {
                let (mood, words) = health_in_words(Some(health));
                let is_fine = health.answer.moves().is_some() && !health.is_astray;
                paint_answer(
                    ui,
                    rect,
                    mood,
                    if is_fine { "Solvable" } else { &words },
                    state.palette,
                );
                continue;
            }
            (_, Some(figures)) => match column.figure(figures, study) {
                Some(figure) => grouped(figure),
                None if !figures.is_partial() => String::new(),
                None if analysis.has_final_figures(level.level) => "unknown".into(),
                None => "…".into(),
            },
        };
        paint_line(ui, rect, &text, 13.0);
    }
    if row.on_hover_text("Open this level").clicked() {
        state.ask(LevelCommand::Open(level.index));
        ui.close();
    }
}

/// A bar for each level, in the pack's order.
fn plot_ui(ui: &mut Ui, state: &AppState, figures: &[Option<&Figures>]) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 84.0), Sense::click());
    ui.painter().rect_filled(rect, 6, state.palette.backdrop);
    let moves = |index: usize| figures[index].and_then(|figures| figures.health.answer.moves());
    let longest = (0..figures.len()).filter_map(moves).max().unwrap_or(0);
    let plot = rect.shrink(8.0).with_min_y(rect.top() + 22.0);
    let width = (plot.width() / figures.len() as f32).min(40.0);
    let pointed = response
        .hover_pos()
        .map(|pos| ((pos.x - plot.left()) / width) as usize)
        .filter(|&at| at < figures.len());
    for index in (0..figures.len()).step_by((1.0 / width).ceil() as usize) {
        let Some(&Figures { health, forks, .. }) = figures[index] else { continue };
        let height =
            (plot.height() * moves(index).unwrap_or(0) as f32 / longest.max(1) as f32).max(3.0);
        let left = plot.left() + index as f32 * width;
        let bar = Rect::from_min_max(
            pos2(left, plot.bottom() - height),
            pos2(left + (0.8 * width).max(1.0), plot.bottom()),
        );
        let color = match health.answer {
            _ if pointed == Some(index) => state.palette.ink,
            Answer::Moves(_) if !health.is_astray => state.palette.block,
            _ => health_in_words(Some(health)).0.color(state.palette),
        };
        ui.painter().rect_filled(bar, 1, color);
        let forks = plot.height() * forks.unwrap_or(0) as f32 / longest.max(1) as f32;
        ui.painter().rect_filled(bar.with_min_y(plot.bottom() - forks), 1, state.palette.caution);
    }
    let caption = match pointed {
        Some(index) => {
            let verdict = health_in_words(figures[index].map(|figures| figures.health)).1;
            let forks = figures[index].map(Figures::forks_in_words).unwrap_or_default();
            format!("{}: {verdict}{forks}", state.editor.pack().at(index).mention())
        }
        None => format!(
            "Moves along the pack, with the forks among them below. The longest level takes {}.",
            counted(longest, "move")
        ),
    };
    paint_tinted_line(
        ui,
        rect.shrink(8.0).with_max_y(rect.top() + 20.0),
        &caption,
        12.0,
        ui.visuals().weak_text_color(),
    );
    response
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, "Moves along the pack"));
    if let Some(index) = pointed.filter(|_| response.clicked()) {
        state.ask(LevelCommand::Open(index));
        ui.close();
    }
}

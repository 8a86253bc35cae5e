//! The line along the bottom: a passing message, or what is under the pointer.

use std::time::Duration;

use egui::{Align, Label, Layout, RichText, Ui};

use super::action::Action;
use super::board::BoardView;
use super::state::AppState;
use super::widgets::{answer_in_words, button_ui};
use crate::editor::{Editor, Notice, Tone, WhatIfCell};
use crate::grid::Cell;

#[derive(Default)]
pub struct StatusLine {
    /// With the time at which it goes.
    notice: Option<(Notice, f64)>,
}

impl StatusLine {
    pub fn ui(&mut self, ui: &mut Ui, state: &mut AppState, board: &BoardView) {
        let now = ui.input(|input| input.time);
        if let Some(notice) = state.editor.take_notice() {
            let seconds = if notice.tone == Tone::Plain { 4.0 } else { 10.0 };
            self.notice = Some((notice, now + seconds));
        }
        self.notice.take_if(|(_, until)| *until <= now);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
            ui.spacing_mut().interact_size.y = 18.0;
            ui.spacing_mut().button_padding.y = 1.0;
            ui.visuals_mut().button_frame = false;
            button_ui(
                ui,
                state,
                Action::ZoomToFit,
                Some(&format!("Zoom {:.0}%", board.camera.percent().max(1.0))),
            );
            ui.add_enabled_ui(state.editor.mode().play().is_none(), |ui| {
                super::size::ui(ui, state)
            });
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let unprotected = state.files.recovery_failure();
                let text = match &self.notice {
                    Some((notice, until))
                        if notice.tone != Tone::Plain
                            || !is_busy(state) && unprotected.is_none() =>
                    {
                        ui.ctx().request_repaint_after(Duration::from_secs_f64(until - now));
                        let color = match notice.tone {
                            Tone::Plain => state.palette.ink,
                            Tone::Caution => state.palette.caution,
                            Tone::Failure => state.palette.bad,
                        };
                        RichText::new(&notice.text).color(color)
                    }
                    _ if let Some(cause) = unprotected => {
                        RichText::new(format!("Unsaved edits wouldn't survive a crash: {cause}"))
                            .color(state.palette.bad)
                    }
                    _ if is_busy(state) => RichText::new("Working…"),
                    _ => {
                        let pointed = board.pointed_at(&state.editor);
                        RichText::new(
                            pointed
                                .and_then(|cell| describe(&state.editor, cell))
                                .unwrap_or_default(),
                        )
                        .weak()
                    }
                };
                ui.add(Label::new(text).truncate());
            });
        });
    }
}

fn is_busy(state: &AppState) -> bool {
    state.files.is_busy() || state.editor.is_busy()
}

fn describe(editor: &Editor, cell: Cell) -> Option<String> {
    let (board, analysis) = (editor.board(), editor.analysis());
    let paint = board.paint_at(cell)?;
    let mut parts = vec![if board.area().contains(cell) {
        format!("Row {}, column {}: {paint}", cell.row, cell.col)
    } else {
        format!("{}: {paint}", board.cell_name(cell))
    }];
    if let Some((trial, map)) = analysis.what_if()
        && let Some(WhatIfCell::Gives(answer)) = map.get(cell)
    {
        parts.push(format!("With {trial} here: {}", answer_in_words(answer).1.to_lowercase()));
    }
    if let Some(report) = analysis.report()
        && let Some((_, hint)) = report.hints.iter().find(|(at, _)| *at == cell)
    {
        parts.push(hint.to_string());
    }
    Some(parts.join("   ·   "))
}

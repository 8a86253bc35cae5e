//! The line along the bottom: a passing message, or what is under the pointer.

use std::time::Duration;

use egui::{Align, Label, Layout, RichText, Ui};

use super::action::Action;
use super::board::BoardView;
use super::shell::Shell;
use super::widgets::{answer_in_words, button_ui};
use crate::editor::{Editor, Effect, Notice};
use crate::grid::Cell;

#[derive(Default)]
pub struct StatusLine {
    /// With the time at which it goes.
    notice: Option<(Notice, f64)>,
}

impl StatusLine {
    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell, board: &BoardView) {
        let now = ui.input(|input| input.time);
        if let Some(notice) = shell.editor.outbox.notice.take() {
            let seconds = if notice.is_warning { 10.0 } else { 4.0 };
            self.notice = Some((notice, now + seconds));
        }
        self.notice.take_if(|notice| notice.1 <= now);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
            (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) = (18.0, 1.0);
            ui.visuals_mut().button_frame = false;
            button_ui(ui, shell, Action::ZoomToFit, Some(&format!("Zoom {:.0}%", board.camera.percent().max(1.0))));
            let area = shell.editor.board().area();
            ui.weak(format!("{} × {}   ", area.rows, area.cols));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let text = match &self.notice {
                    _ if shell.files.is_busy() => RichText::new("Working…"),
                    Some((notice, until)) => {
                        ui.ctx().request_repaint_after(Duration::from_secs_f64(until - now));
                        RichText::new(&notice.text).color(if notice.is_warning {
                            shell.palette.bad
                        } else {
                            shell.palette.ink
                        })
                    }
                    None => RichText::new(
                        board
                            .pointed_at(&shell.editor)
                            .and_then(|cell| describe(&shell.editor, cell))
                            .unwrap_or_default(),
                    )
                    .weak(),
                };
                ui.add(Label::new(text).truncate());
            });
        });
    }
}

fn describe(editor: &Editor, cell: Cell) -> Option<String> {
    let paint = editor.board().paint_at(cell)?;
    let mut text = match editor.board().maze().filter(|maze| !maze.numbers.area().contains(cell)) {
        Some(maze) => format!("{}: {paint}", maze.cell_name(cell)),
        None => format!("Row {}, column {}: {paint}", cell.row, cell.col),
    };
    if let Some(Effect::Gives(answer)) = editor.what_if().and_then(|map| map.get(cell)) {
        text += &format!("   ·   With {} here: {}", editor.trial(), answer_in_words(Some(answer)).to_lowercase());
    }
    let hint = editor.solved().and_then(|solved| solved.hints.iter().find(|hint| hint.0 == cell));
    text.extend(hint.map(|hint| format!("   ·   {}", hint.1)));
    Some(text)
}

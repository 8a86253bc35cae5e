//! What an export would give.

use egui::{Frame, Ui};

use crate::editor::files::{LevelChoice, Preview, Topic};
use crate::export::Export;
use crate::gui::dialogs::frame::body_scroll;
use crate::gui::state::AppState;
use crate::gui::widgets::{caution_ui, failure_ui};
use crate::picture::Palette;
use crate::words::sentence;

/// Gives false if the export would be refused.
pub fn ui(ui: &mut Ui, state: &mut AppState, topic: Topic, levels: LevelChoice) -> bool {
    // Long previews keep their room while they are worked out, so that the buttons stay put.
    let is_short = !matches!(topic, Topic::Export(Export::JudgeInput | Export::Grid(_)));
    let outcome = state.editor.export_preview(state.previewed_export.insert((topic, levels)));
    body_scroll(ui, 230.0, 320.0).auto_shrink([false, is_short]).show(ui, |ui| match outcome {
        Some(Ok(preview)) => preview_ui(ui, preview, state.palette),
        Some(Err(refusal)) => _ = failure_ui(ui, sentence(format!("{refusal:#}"))),
        None => {
            ui.weak("Working…");
            // The editor starts on it in the next frame.
            ui.ctx().request_repaint();
        }
    });
    !matches!(outcome, Some(Err(_)))
}

fn preview_ui(ui: &mut Ui, preview: &Preview, palette: &Palette) {
    match preview {
        Preview::Export { beginning, warnings } => {
            for warning in warnings.iter().take(if beginning.is_some() { 3 } else { 50 }) {
                caution_ui(ui, format!("{warning}."));
            }
            if let Some(beginning) = beginning {
                Frame::canvas(ui.style()).inner_margin(8).show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.monospace(beginning);
                });
            } else if warnings.is_empty() {
                ui.colored_label(palette.good, "Every level can be solved.");
            }
        }
        Preview::Strength { summary, mistakes } => {
            ui.collapsing(format!("On their own, your levels would catch {summary}"), |ui| {
                for (mistake, catchers) in mistakes {
                    ui.weak(format!(
                        "{mistake}: {}",
                        catchers.as_deref().unwrap_or("left to the set's own cases")
                    ));
                }
            });
        }
    }
}

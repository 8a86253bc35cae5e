//! What an export would give.

use egui::{Frame, ScrollArea, Ui};

use super::preview_height;
use crate::editor::files::{LevelChoice, Preview, Topic};
use crate::gui::state::AppState;
use crate::picture::Palette;
use crate::words::sentence;

/// Gives false if the export would be refused.
pub fn ui(ui: &mut Ui, state: &mut AppState, topic: Topic, levels: LevelChoice) -> bool {
    // Long previews keep their room while they are worked out, so that the buttons stay put.
    let is_short = matches!(topic, Topic::Page | Topic::Handout | Topic::Strength(_));
    let outcome = state.editor.export_preview(state.previewed_export.insert((topic, levels)));
    let height = preview_height(ui);
    let scroll = ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, is_short]);
    scroll.show(ui, |ui| match outcome {
        Some(Ok(preview)) => preview_ui(ui, preview, state.palette),
        Some(Err(refusal)) => {
            _ = ui.colored_label(state.palette.bad, sentence(format!("{refusal:#}")))
        }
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
        Preview::Page { warnings } if warnings.is_empty() => {
            _ = ui.colored_label(palette.good, "Every level can be solved.")
        }
        Preview::Page { warnings } => {
            for warning in warnings.iter().take(50) {
                ui.colored_label(palette.caution, format!("{warning}."));
            }
        }
        Preview::Text { beginning, warnings } => {
            for warning in warnings.iter().take(3) {
                ui.colored_label(palette.caution, format!("{warning}."));
            }
            Frame::canvas(ui.style()).inner_margin(8).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.monospace(beginning);
            });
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

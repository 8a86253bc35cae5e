//! How the player has done in each level of the pack.

use egui::{Context, ScrollArea, Sense, vec2};

use super::frame::{buttons_ui, close_button_ui, dialog};
use crate::editor::LevelCommand;
use crate::gui::icons::Mood;
use crate::gui::state::AppState;
use crate::gui::widgets::{paint_answer, paint_line, row_ui};
use crate::words::{counted, excerpt, grouped};

const ROW_HEIGHT: f32 = 26.0;

pub fn ui(ctx: &Context, state: &mut AppState) -> bool {
    let (editor, mut opened, mut closes) = (&state.editor, None, false);
    let pack = editor.document().pack();
    let stays = dialog(ctx, "Your scores", 480.0, |ui| {
        let scores = Vec::from_iter((0..pack.levels.len()).filter_map(|index| editor.score(index)));
        let (levels, moves) =
            (counted(pack.levels.len(), "level"), counted(scores.iter().sum::<usize>(), "move"));
        ui.label(format!("You have solved {} of {levels}, in {moves}.", grouped(scores.len())));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let scroll = ScrollArea::vertical()
                .auto_shrink([false, true])
                .max_height(super::frame::body_height(ui.ctx(), 380.0, 180.0))
                .min_scrolled_height(super::frame::body_height(ui.ctx(), 380.0, 180.0));
            scroll.show_rows(ui, ROW_HEIGHT, pack.levels.len(), |ui, rows| {
                for index in rows {
                    let name = format!("{}. {}", index + 1, excerpt(&pack.at(index).name(), 80));
                    let row = row_ui(
                        ui,
                        ROW_HEIGHT,
                        index == editor.document().current(),
                        Sense::click(),
                        &name,
                    );
                    let (left, right) =
                        row.rect.shrink2(vec2(6.0, 0.0)).split_left_right_at_fraction(0.55);
                    paint_line(ui, left, &name, 14.0, ui.visuals().text_color());
                    if let Some(score) = editor.score(index) {
                        let figures = editor
                            .analysis()
                            .overview()
                            .and_then(|overview| overview.figures[index].as_ref());
                        let best = figures.and_then(|figures| figures.health.answer.moves());
                        let remark = match best {
                            Some(best) if best as usize == score => ", the fewest".into(),
                            Some(best) => format!("; the best is {}", grouped(best)),
                            None => String::new(),
                        };
                        paint_answer(
                            ui,
                            right,
                            Mood::Good,
                            &(counted(score, "move") + &remark),
                            state.palette,
                        );
                    }
                    if row.on_hover_text("Play this level").clicked() {
                        opened = Some(index);
                    }
                }
            });
        });
        buttons_ui(ui, |ui| closes = close_button_ui(ui, "Close"));
    });
    if let Some(index) = opened {
        state.ask(LevelCommand::Open(index));
    }
    stays && !closes && opened.is_none()
}

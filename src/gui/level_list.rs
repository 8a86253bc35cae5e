//! The pack's levels, with thumbnails and verdicts. Only the rows in view are drawn.

use egui::{Frame, Margin, Panel, Rect, ScrollArea, Sense, Ui, pos2, vec2};

use super::action::{Action, row_of};
use super::board::TextureCache;
use super::icons::Mood;
use super::state::AppState;
use super::widgets::{answer_in_words, button_ui, heading_ui, menu_item_ui, paint_answer, paint_line, row_ui};
use crate::editor::LevelCommand;
use crate::puzzle::Puzzle;
use crate::words::{counted, excerpt};

const ROW_HEIGHT: f32 = 52.0;

#[derive(Default)]
pub struct LevelList {
    /// The visit and the level that were last scrolled into view.
    shown: Option<(u64, usize)>,
    dragged: Option<usize>,
}

impl LevelList {
    pub fn ui(&mut self, ui: &mut Ui, state: &mut AppState, textures: &mut TextureCache) {
        let (count, current) = (state.editor.document().pack().levels.len(), state.editor.document().current());
        heading_ui(ui, &counted(count, "level"));
        Panel::bottom("add level").frame(Frame::NONE.inner_margin(Margin::symmetric(0, 7))).show(ui, |ui| {
            ui.horizontal(|ui| {
                button_ui(ui, state, LevelCommand::Add(Puzzle::Bloxorz), Some("+ Bloxorz"));
                button_ui(ui, state, LevelCommand::Add(Puzzle::Maze), Some("+ Maze"));
            });
        });
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
            let top = ui.max_rect().top() - rows.start as f32 * ROW_HEIGHT;
            let row_rect = |index: usize| {
                Rect::from_min_size(pos2(ui.max_rect().left(), top + index as f32 * ROW_HEIGHT), vec2(1.0, ROW_HEIGHT))
            };
            let now = (state.editor.visits(), current);
            if self.shown.replace(now) != Some(now) {
                ui.scroll_to_rect(row_rect(current), None);
            }
            if state.listed_levels != rows {
                state.listed_levels = rows.clone();
                ui.ctx().request_repaint();
            }
            for index in rows {
                ui.push_id(index, |ui| self.row_ui(ui, state, textures, index));
            }
            self.drop_ui(ui, state, top, count);
        });
    }

    fn row_ui(&mut self, ui: &mut Ui, state: &mut AppState, textures: &mut TextureCache, index: usize) {
        let document = state.editor.document();
        let level = document.pack().at(index);
        let name = excerpt(&level.name(), 80);
        let (mood, verdict) = match state.editor.analysis().standing_of(level.level) {
            Some(standing) if standing.has_lost_intent && standing.answer.moves().is_some() => {
                (Mood::Caution, "Not as intended".into())
            }
            standing => {
                let answer = standing.map(|standing| standing.answer);
                (Mood::of(answer), answer_in_words(answer))
            }
        };
        let label = format!("{name}, {verdict}");
        let response = row_ui(ui, ROW_HEIGHT, index == document.current(), Sense::click_and_drag(), &label);
        let inner = response.rect.shrink(5.0);
        let (picture, words) = inner.split_left_right_at_x(inner.left() + 56.0);
        textures.paint_thumbnail(ui.painter(), picture, &level.level.board, state.palette);
        let (upper, lower) =
            words.with_min_x(words.left() + 8.0).shrink2(vec2(0.0, 2.0)).split_top_bottom_at_fraction(0.5);
        paint_line(ui, upper, &name, 14.0, ui.visuals().text_color());
        paint_answer(ui, lower, mood, &verdict, state.palette);

        let response = response.on_hover_text(format!("{}\nDrag to reorder; right-click for more.", level.mention()));
        if response.drag_started() {
            self.dragged = Some(index);
        }
        if response.clicked() || response.secondary_clicked() {
            state.ask(LevelCommand::Open(index));
        }
        if response.double_clicked() {
            state.ask(Action::Rename);
        }
        response.context_menu(|ui| {
            let actions = [
                Action::Rename,
                LevelCommand::Duplicate.into(),
                LevelCommand::Copy.into(),
                LevelCommand::Delete.into(),
            ];
            for row in actions.iter().filter_map(row_of) {
                menu_item_ui(ui, state, row);
            }
        });
    }

    /// Shows where a dragged level would land, and puts it there on release.
    fn drop_ui(&mut self, ui: &mut Ui, state: &mut AppState, top: f32, count: usize) {
        let Some((from, pointer)) = self.dragged.zip(ui.input(|input| input.pointer.latest_pos())) else { return };
        let view = ui.clip_rect().shrink2(vec2(0.0, 12.0));
        let height = pointer.y.min(view.bottom()).max(view.top());
        let past_edge = height - pointer.y;
        if past_edge != 0.0 {
            ui.scroll_with_delta_animation(vec2(0.0, past_edge * 0.4), egui::style::ScrollAnimation::none());
            ui.ctx().request_repaint();
        }
        let gap = (((height - top) / ROW_HEIGHT).round() as usize).min(count);
        ui.painter().hline(view.x_range(), top + gap as f32 * ROW_HEIGHT, (3.0, state.palette.block));
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.dragged = None;
        } else if !ui.input(|input| input.pointer.any_down()) {
            self.dragged = None;
            state.ask(LevelCommand::Move { from, to: gap - usize::from(gap > from) });
        }
    }
}

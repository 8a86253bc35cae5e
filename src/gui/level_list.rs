//! The pack's levels, with thumbnails and verdicts. Only the rows in view are drawn.

use egui::{Frame, Key, Margin, Panel, Rect, ScrollArea, Sense, TextEdit, Ui, pos2, vec2};

use super::action::{Action, row_of};
use super::board::TextureCache;
use super::state::AppState;
use super::widgets::{
    button_ui, heading_ui, health_in_words, menu_item_ui, paint_answer, paint_line, row_ui,
};
use crate::editor::LevelCommand;
use crate::gui::widgets::was_left_with;
use crate::puzzle::Puzzle;
use crate::words::{counted, excerpt};

const ROW_HEIGHT: f32 = 52.0;

/// A longer list always has its filter.
const SHORT_LIST: usize = 12;

#[derive(Default)]
pub struct LevelList {
    /// The filter should take the keyboard.
    pub wants_filter: bool,
    filter: String,
    dragged: Option<usize>,
}

impl LevelList {
    pub fn ui(&mut self, ui: &mut Ui, state: &mut AppState, textures: &mut TextureCache) {
        let (count, current) =
            (state.editor.pack().levels.len(), state.editor.document().current());
        let chosen = state.editor.chosen_levels();
        let of_them =
            if chosen.len() > 1 { format!(", {} chosen", chosen.len()) } else { String::new() };
        heading_ui(ui, &(counted(count, "level") + &of_them));
        self.filter_ui(ui, state, count);
        Panel::bottom("add level").frame(Frame::NONE.inner_margin(Margin::symmetric(0, 7))).show(
            ui,
            |ui| {
                ui.horizontal(|ui| {
                    button_ui(ui, state, LevelCommand::Add(Puzzle::Bloxorz), Some("+ Bloxorz"));
                    button_ui(ui, state, LevelCommand::Add(Puzzle::Maze), Some("+ Maze"));
                });
            },
        );
        ui.spacing_mut().item_spacing.y = 0.0;
        let passing = self.apply_filter(state);
        let row_count = passing.as_ref().map_or(count, Vec::len);
        if row_count == 0 {
            ui.weak("No level has that name or number.");
        }
        // An animated scroll that is still under way spoils the next one, and the open level ends up out of view.
        ScrollArea::vertical().animated(false).auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            row_count,
            |ui, rows| {
                let top = ui.max_rect().top() - rows.start as f32 * ROW_HEIGHT;
                if passing.is_some() {
                    state.visit.listed_at = None;
                    // Among filtered rows there is no saying which gap is meant.
                    self.dragged = None;
                } else if state.visit.listed_at != Some(current) {
                    state.visit.listed_at = Some(current);
                    let corner = pos2(ui.max_rect().left(), top + current as f32 * ROW_HEIGHT);
                    ui.scroll_to_rect(Rect::from_min_size(corner, vec2(1.0, ROW_HEIGHT)), None);
                }
                let listed: Vec<usize> =
                    rows.map(|row| passing.as_ref().map_or(row, |passing| passing[row])).collect();
                for &index in &listed {
                    ui.push_id(index, |ui| {
                        self.row_ui(
                            ui,
                            state,
                            textures,
                            index,
                            chosen.binary_search(&index).is_ok(),
                        )
                    });
                }
                if state.listed_levels != listed {
                    state.listed_levels = listed;
                    ui.ctx().request_repaint();
                }
                if passing.is_none() {
                    self.drop_ui(ui, state, top, count);
                }
            },
        );
    }

    fn filter_ui(&mut self, ui: &mut Ui, state: &AppState, count: usize) {
        let id = egui::Id::unique("level filter");
        let is_in_use = self.wants_filter
            || !self.filter.is_empty()
            || ui.memory(|memory| memory.has_focus(id));
        if count <= SHORT_LIST && !is_in_use {
            return;
        }
        let field = TextEdit::singleline(&mut self.filter)
            .id(id)
            .hint_text("Name or number")
            .char_limit(100);
        let field = ui.add(field.desired_width(f32::INFINITY)).accessible_name("Find a level");
        let field = field.on_hover_text("Enter opens the first level that is listed");
        if std::mem::take(&mut self.wants_filter) {
            field.request_focus();
        }
        let [enter, escape] = [Key::Enter, Key::Escape].map(|key| was_left_with(&field, key));
        if enter && let Some(&[first, ..]) = self.apply_filter(state).as_deref() {
            state.ask(LevelCommand::Open(first));
        }
        if enter || escape {
            self.filter.clear();
        }
    }

    /// The level with that number, and then those with it in their names. `None` if there is no filter.
    fn apply_filter(&self, state: &AppState) -> Option<Vec<usize>> {
        let (document, wanted) = (state.editor.document(), self.filter.trim().to_lowercase());
        if wanted.is_empty() {
            return None;
        }
        let numbers = 1..=document.pack().levels.len();
        let numbered = wanted
            .parse()
            .ok()
            .filter(|number| numbers.contains(number))
            .map(|number: usize| number - 1);
        let mut passing = Vec::from_iter(numbered);
        for level in document.pack().numbered().filter(|level| Some(level.index) != numbered) {
            if excerpt(&level.name(), 200).to_lowercase().contains(&wanted) {
                passing.push(level.index);
            }
        }
        Some(passing)
    }

    fn row_ui(
        &mut self,
        ui: &mut Ui,
        state: &AppState,
        textures: &mut TextureCache,
        index: usize,
        is_chosen: bool,
    ) {
        let document = state.editor.document();
        let level = document.pack().at(index);
        let name = excerpt(&level.name(), 80);
        let (mood, verdict) = health_in_words(state.editor.analysis().health_of(level.level));
        let label = format!("{name}, {verdict}");
        let response = row_ui(ui, ROW_HEIGHT, is_chosen, Sense::click_and_drag(), &label);
        let inner = response.rect.shrink(5.0);
        let (picture, words) = inner.split_left_right_at_x(inner.left() + 56.0);
        // A stroke would otherwise make the picture again in every frame.
        let pictured =
            if index == document.current() { document.committed_level() } else { level.level };
        textures.paint_thumbnail(ui.painter(), picture, &pictured.board, state.palette);
        let (upper, lower) = words
            .with_min_x(words.left() + 8.0)
            .shrink2(vec2(0.0, 2.0))
            .split_top_bottom_at_fraction(0.5);
        let title =
            if level.level.name().is_some() { format!("{}. {name}", index + 1) } else { name };
        paint_line(ui, upper, &title, 14.0);
        paint_answer(ui, lower, mood, &verdict, state.palette);

        let response = response.on_hover_text(format!(
            "{}\nDrag to reorder, Ctrl or Shift+click to choose several, right-click for more.",
            level.mention()
        ));
        if response.drag_started() {
            self.dragged = Some(index);
        }
        let modifiers = ui.input(|input| input.modifiers);
        if response.clicked() && modifiers.command {
            state.ask(LevelCommand::Toggle(index));
        } else if response.clicked() && modifiers.shift {
            state.ask(LevelCommand::ChooseUpTo(index));
        } else if response.clicked() || response.secondary_clicked() && !is_chosen {
            state.ask(LevelCommand::Open(index));
        }
        if response.double_clicked() && modifiers.is_none() {
            state.ask(Action::Rename);
        }
        response.context_menu(|ui| {
            let actions = [
                Action::Rename,
                LevelCommand::Duplicate.into(),
                LevelCommand::Copy.into(),
                super::action::COPY_JUDGE_INPUT.into(),
                LevelCommand::Delete.into(),
            ];
            for row in actions.iter().filter_map(row_of) {
                menu_item_ui(ui, state, row);
            }
        });
    }

    /// Shows where a dragged level would land, and puts it there on release.
    fn drop_ui(&mut self, ui: &mut Ui, state: &AppState, top: f32, count: usize) {
        let Some((from, pointer)) = self.dragged.zip(ui.input(|input| input.pointer.latest_pos()))
        else {
            return;
        };
        let view = ui.clip_rect().shrink2(vec2(0.0, 12.0));
        let height = pointer.y.min(view.bottom()).max(view.top());
        let past_edge = height - pointer.y;
        if past_edge != 0.0 {
            ui.scroll_with_delta_animation(
                vec2(0.0, past_edge * 0.4),
                egui::style::ScrollAnimation::none(),
            );
            ui.ctx().request_repaint();
        }
        let gap = (((height - top) / ROW_HEIGHT).round() as usize).min(count);
        ui.painter().hline(
            view.x_range(),
            top + gap as f32 * ROW_HEIGHT,
            (3.0, state.palette.block),
        );
        if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.dragged = None;
        } else if !ui.input(|input| input.pointer.any_down()) {
            self.dragged = None;
            state.ask(LevelCommand::Move { from, to: gap });
        }
    }
}

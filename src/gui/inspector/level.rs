//! The level's words, rules and size, and the pack's words.

use egui::text::{CCursor, CCursorRange};
use egui::{Button, CollapsingHeader, DragValue, Id, TextEdit, Ui, vec2};

use crate::editor::{BoardCommand, Command, Field, Subject, TileCommand};
use crate::grid::{Direction, MAX_SIDE};
use crate::gui::state::AppState;
use crate::gui::widgets::{button_ui, heading_ui};
use crate::puzzle::bloxorz::Ruleset;
use crate::words::{excerpt, grouped};

/// Laying out more than this many characters would stall the window.
const LONGEST_TEXT: usize = 20_000;

pub fn ui(ui: &mut Ui, state: &mut AppState, wants_name: bool) {
    ui.add_space(2.0);
    let name = field_ui(ui, state, Subject::Level, Field::Name);
    if wants_name {
        ui.memory_mut(|memory| memory.request_focus(name));
        let mut field = TextEdit::load_state(ui.ctx(), name).unwrap_or_default();
        let end = CCursor::new(state.editor.document().level().about.name.chars().count());
        field.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), end)));
        field.store(ui.ctx(), name);
    }
    // In play, Undo takes back a move, so it couldn't take back these.
    ui.add_enabled_ui(state.editor.mode().play().is_none(), |ui| {
        super::wiring::ui(ui, state);
        rules_ui(ui, state);
        size_ui(ui, state);
    });
    heading_ui(ui, "About this level");
    for field in [Field::Message, Field::Notes, Field::Author] {
        field_ui(ui, state, Subject::Level, field);
    }
    ui.add_space(4.0);
    let header = CollapsingHeader::new("About the pack").show_unindented(ui, |ui| {
        for field in [Field::Name, Field::Message, Field::Notes, Field::Author] {
            field_ui(ui, state, Subject::Pack, field);
        }
    });
    header.header_response.on_hover_text("The title, message, notes and author of the whole file");
}

fn field_ui(ui: &mut Ui, state: &mut AppState, subject: Subject, field: Field) -> Id {
    let label = match (field, subject) {
        (Field::Name, Subject::Level) => "Name",
        (Field::Name, Subject::Pack) => "Title",
        (Field::Message, _) => "For players",
        (Field::Notes, _) => "Private notes",
        (Field::Author, _) => "Author",
    };
    // One id for each level, so that a field's own undo can't bring in another level's text.
    let id = Id::unique((subject, field, state.editor.level_id()));
    ui.horizontal_top(|ui| {
        let label = ui.allocate_ui(vec2(46.0, 20.0), |ui| {
            ui.set_width(46.0);
            ui.add(egui::Label::new(egui::RichText::new(label).weak()).wrap())
        });
        let stored = field.of(state.editor.document().about(subject));
        if stored.chars().nth(LONGEST_TEXT).is_some() {
            return overlong_text_ui(ui, state, subject, field);
        }
        let mut text = stored.to_owned();
        let edit = match field {
            Field::Message | Field::Notes => TextEdit::multiline(&mut text).desired_rows(2),
            Field::Name | Field::Author => TextEdit::singleline(&mut text),
        };
        let response = ui.add(edit.id(id).char_limit(LONGEST_TEXT).desired_width(f32::INFINITY));
        let response =
            response.labelled_by(label.inner.id).on_hover_text(field.edit_label(subject));
        // At once, since the click that ended the typing may be about to open another level.
        if response.changed() {
            state.editor.run(Command::Describe(subject, field, text));
        }
        if response.lost_focus() {
            state.editor.run(Command::StopDescribing);
        }
    });
    if field.of(state.editor.document().about(subject)).chars().nth(LONGEST_TEXT - 1).is_some() {
        ui.weak(format!("Up to {} characters can be edited here.", grouped(LONGEST_TEXT)));
    }
    id
}

/// The text stays whole in the pack unless the user shortens it.
fn overlong_text_ui(ui: &mut Ui, state: &mut AppState, subject: Subject, field: Field) {
    ui.vertical(|ui| {
        let text = field.of(state.editor.document().about(subject));
        ui.label(excerpt(text, 120));
        if ui
            .button("Shorten")
            .on_hover_text("Keep only the beginning. Undo brings the rest back.")
            .clicked()
        {
            let beginning = text.chars().take(LONGEST_TEXT / 2).collect();
            state.ask(Command::Describe(subject, field, beginning));
            state.ask(Command::StopDescribing);
        }
    });
}

fn size_ui(ui: &mut Ui, state: &mut AppState) {
    heading_ui(ui, "Size");
    let area = state.editor.board().area();
    if state.editor.board().maze().is_some() {
        ui.horizontal(|ui| {
            length_ui(ui, state, "N", area.rows, Direction::Down);
            side_ui(ui, state, "", "a row and a column", Direction::Down);
        });
        return;
    }
    ui.horizontal(|ui| {
        length_ui(ui, state, "Rows", area.rows, Direction::Down);
        length_ui(ui, state, "Columns", area.cols, Direction::Right);
    });
    egui::Grid::new("sides").min_col_width(0.0).spacing([4.0, 4.0]).show(ui, |ui| {
        side_ui(ui, state, "Top", "a row at the top", Direction::Up);
        side_ui(ui, state, "  Left", "a column on the left", Direction::Left);
        ui.end_row();
        side_ui(ui, state, "Bottom", "a row at the bottom", Direction::Down);
        side_ui(ui, state, "  Right", "a column on the right", Direction::Right);
    });
    button_ui(ui, state, TileCommand::Crop, None);
}

/// Resizes only once the number is settled, since each smaller size on the way would cut tiles off.
fn length_ui(ui: &mut Ui, state: &mut AppState, label: &str, length: i32, side: Direction) {
    let (id, label) = (Id::unique(("length", label)), ui.weak(label));
    let mut wanted = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(length);
    let field = ui.add(
        DragValue::new(&mut wanted).range(1..=MAX_SIDE).speed(0.1).update_while_editing(false),
    );
    let field = field
        .labelled_by(label.id)
        .on_hover_text(format!("Type a size up to {}", grouped(MAX_SIDE)));
    if field.dragged() {
        ui.data_mut(|data| data.insert_temp(id, wanted));
    } else if wanted != length {
        // At once, since the click that ended the typing may be about to open another level.
        state.editor.run(BoardCommand::Resize(side, wanted - length));
    }
}

fn side_ui(ui: &mut Ui, state: &mut AppState, label: &str, what: &str, side: Direction) {
    ui.weak(label);
    for (sign, verb, amount) in [("−", "Remove", -1), ("+", "Add", 1)] {
        let (command, name) = (BoardCommand::Resize(side, amount), format!("{verb} {what}"));
        let button = ui.add_enabled(
            state.editor.can(&command.into()),
            Button::new(sign).min_size(vec2(26.0, 0.0)),
        );
        if button.accessible_name(&name).on_hover_text(name).clicked() {
            state.ask(command);
        }
    }
}

fn rules_ui(ui: &mut Ui, state: &mut AppState) {
    let Some(current) = state.editor.board().terrain().map(|terrain| terrain.rules) else { return };
    if !state.editor.analysis().schematic().has_mechanisms {
        return;
    }
    heading_ui(ui, "Rules");
    ui.horizontal(|ui| {
        for rules in Ruleset::ALL {
            let help = match rules {
                Ruleset::Game => {
                    "As the original game plays: two switches act in turn, and only the cells that are landed on count"
                }
                Ruleset::Strict => {
                    "Two switches act at once, a bridge that goes drops what is on it, and joining lands on both cells"
                }
            };
            if ui.radio(rules == current, rules.name()).on_hover_text(help).clicked() {
                state.ask(TileCommand::SetRules(rules));
            }
        }
    });
    if let Some(other) = state.editor.analysis().disagreement() {
        ui.colored_label(ui.visuals().warn_fg_color, format!("The choice matters here: {other}."));
    }
}

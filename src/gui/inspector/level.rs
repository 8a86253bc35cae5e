//! The level's words, rules and size, and the pack's words.

use egui::{CollapsingHeader, Id, TextEdit, Ui, vec2};

use crate::editor::{Command, Field, Subject, TileCommand};
use crate::gui::state::AppState;
use crate::gui::widgets::{button_ui, caution_ui, heading_ui, plain_button_ui, select_text};
use crate::puzzle::bloxorz::Ruleset;
use crate::words::{excerpt, grouped};

/// Laying out more than this many characters would stall the window.
const LONGEST_TEXT: usize = 20_000;

pub fn ui(ui: &mut Ui, state: &mut AppState, wants_name: bool) {
    ui.add_space(2.0);
    let name = field_ui(ui, state, Subject::Level, Field::Name);
    if wants_name {
        select_text(ui.ctx(), name, 0..state.editor.level().about.name.chars().count());
    }
    for field in [Field::Message, Field::Notes, Field::Author] {
        field_ui(ui, state, Subject::Level, field);
    }
    // In play, Undo takes back a move, so it couldn't take back these.
    ui.add_enabled_ui(state.editor.mode().play().is_none(), |ui| {
        rules_ui(ui, state);
        super::wiring::ui(ui, state);
    });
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
fn overlong_text_ui(ui: &mut Ui, state: &AppState, subject: Subject, field: Field) {
    ui.vertical(|ui| {
        let text = field.of(state.editor.document().about(subject));
        ui.label(excerpt(text, 120));
        if plain_button_ui(ui, "Shorten", "Keep only the beginning. Undo brings the rest back.") {
            let beginning = text.chars().take(LONGEST_TEXT / 2).collect();
            state.ask(Command::Describe(subject, field, beginning));
            state.ask(Command::StopDescribing);
        }
    });
}

/// The choice is offered only where it changes the answer.
fn rules_ui(ui: &mut Ui, state: &AppState) {
    let Some(other) = state.editor.analysis().disagreement() else { return };
    heading_ui(ui, "Rules");
    caution_ui(ui, format!("The choice matters here: {other}."));
    ui.horizontal(|ui| {
        for rules in Ruleset::ALL {
            button_ui(ui, state, TileCommand::SetRules(rules), Some(rules.name()));
        }
    });
}

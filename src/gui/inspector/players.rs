//! What the playtesters did on this level.

use egui::{CollapsingHeader, ScrollArea, Sense, TextEdit, Ui};

use crate::editor::{Command, DraftCommand, TesterCommand};
use crate::gui::icons::Mood;
use crate::gui::state::AppState;
use crate::gui::widgets::{
    caution_ui, heading_ui, icon_ui, paint_answer, plain_button_ui, row_ui, rows_ui,
};
use crate::playtest::Outcome;
use crate::words::{capitalised, counted, sentence};

const ROW_HEIGHT: f32 = 24.0;

pub fn ui(ui: &mut Ui, state: &AppState, scroll: ScrollArea) {
    let testers = &state.editor.pack().playtests;
    ui.add_space(4.0);
    CollapsingHeader::new(counted(testers.len(), "tester")).id_salt("testers").show(ui, |ui| {
        ScrollArea::vertical()
            .id_salt("names")
            .max_height(130.0)
            .show(ui, |ui| testers_ui(ui, state));
    });
    if let Some(note) = state.editor.note_on_results() {
        caution_ui(ui, sentence(note));
    }
    let Some(study) = state.editor.study(state.editor.document().current()) else {
        ui.weak("Nobody has tried this level.");
        return;
    };

    if let (Some(older), Some(age)) = (&study.older, study.age()) {
        caution_ui(ui, sentence(age));
        if plain_button_ui(ui, "Restore it", "The present board is kept as a draft too") {
            state.ask(DraftCommand::Restore(older.draft));
        }
    }
    ui.label(
        Vec::from_iter(study.summary(testers).iter().map(|phrase| capitalised(phrase))).join("\n"),
    );
    heading_ui(ui, "Tries");
    rows_ui(ui, scroll, ROW_HEIGHT, study.tries.len(), |ui, index| {
        let attempt = &study.tries[index];
        let Some(who) = testers.get(attempt.tester).map(|tester| tester.mention(attempt.tester))
        else {
            return;
        };
        let (mood, verb) = match attempt.outcome {
            Outcome::Solved => (Mood::Good, "solved"),
            Outcome::Fell if state.editor.board().is_maze() => (Mood::Bad, "got stuck"),
            Outcome::Fell => (Mood::Bad, "fell"),
            Outcome::GaveUp => (Mood::Caution, "gave up"),
        };
        let words = format!(
            "{who} {verb}: {}, {} s",
            counted(attempt.moves, "move"),
            attempt.attempt.seconds
        );
        let row = row_ui(ui, ROW_HEIGHT, false, Sense::click(), &words);
        paint_answer(ui, row.rect.shrink2(egui::vec2(6.0, 0.0)), mood, &words, state.palette);
        if row.on_hover_text("Watch this try").clicked() {
            state.ask(Command::WatchTry(index));
        }
    });
}

fn testers_ui(ui: &mut Ui, state: &AppState) {
    for (index, tester) in state.editor.pack().playtests.iter().enumerate() {
        ui.horizontal(|ui| {
            let mut name = tester.name.clone();
            let field =
                TextEdit::singleline(&mut name).hint_text(tester.mention(index)).char_limit(80);
            let field = ui
                .add(field.desired_width(ui.available_width() - 44.0))
                .accessible_name("Tester's name");
            let field = field.on_hover_text("Type a name for this tester");
            if field.changed() {
                state.ask(TesterCommand::Rename(index, name));
            }
            if field.lost_focus() {
                state.ask(Command::StopDescribing);
            }
            icon_ui(ui, state, Command::from(TesterCommand::Remove(index)), 22.0)
                .on_hover_text("Remove this tester's results");
        });
    }
}

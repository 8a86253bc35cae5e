//! The verdict, always in the same place above the board.

use std::time::Duration;

use egui::text::LayoutJob;
use egui::{Align, FontId, Label, Layout, RichText, Ui, UiBuilder, vec2};

use super::action::{Action, Dialog};
use super::icons::Mood;
use super::message::Message;
use super::modes;
use super::preferences::Tab;
use super::state::AppState;
use super::widgets::button_ui;
use crate::editor::{
    Command, Editor, Mode, RouteChoice, Status, TileCommand, TrimCommand, Trimming,
};
use crate::examples;
use crate::gui::widgets::paint_icon;
use crate::insight::{Breach, Report};
use crate::puzzle::{Flaw, FlawKind, Puzzle};
use crate::solve::{Answer, Control, Verdict};
use crate::words::{counted, grouped, sentence};

pub fn ui(ui: &mut Ui, state: &AppState) {
    let message = match state.editor.mode() {
        Mode::Play(play) => {
            modes::play::message(&state.editor, play, state.preferences.shows_play_aids)
        }
        Mode::Draw(drawing) => modes::drawing::message(&state.editor, drawing),
        Mode::Tiles(_) | Mode::Numbers(_) => state
            .editor
            .trimming()
            .map_or_else(|| of_level(state), |trim| of_trim(&state.editor, trim)),
    };
    if message.mood == Mood::Waiting {
        // For the count of states.
        ui.ctx().request_repaint_after(Duration::from_millis(100));
    }
    let (rect, color) = (ui.max_rect(), message.mood.color(state.palette));
    let tint = if matches!(message.mood, Mood::Good | Mood::Waiting | Mood::Playing) {
        0.05
    } else {
        0.24
    };
    ui.painter().rect_filled(rect, 0, state.palette.backdrop.lerp_to_gamma(color, tint));
    paint_icon(
        ui.painter(),
        rect.left_center() + vec2(27.0, 0.0),
        26.0,
        message.mood.badge(state.palette),
    );

    let inner = rect.with_min_x(rect.left() + 50.0).with_max_x(rect.right() - 10.0);
    let mut buttons =
        ui.new_child(UiBuilder::new().max_rect(inner).layout(Layout::right_to_left(Align::Center)));
    for (action, caption) in message.buttons.into_iter().rev() {
        button_ui(&mut buttons, state, action, Some(caption));
    }
    let room = inner.with_max_x(buttons.min_rect().left() - 6.0);
    let width_of = |text: &str, size| {
        ui.painter().layout_no_wrap(text.into(), FontId::proportional(size), color).size().x
    };
    // Smaller type, and a second line, before anything is cut short.
    let is_tight =
        width_of(&message.headline, 18.0).max(width_of(&message.detail, 13.0)) > room.width();
    let (top, sizes) = match message.detail.as_str() {
        _ if is_tight => (3.0, [15.0, 12.0]),
        "" => (16.0, [18.0, 13.0]),
        _ => (7.0, [18.0, 13.0]),
    };
    let mut words = ui.new_child(
        UiBuilder::new()
            .max_rect(room.with_min_y(inner.top() + top))
            .layout(Layout::top_down(Align::Min)),
    );
    words.spacing_mut().item_spacing.y = if is_tight { 0.0 } else { 2.0 };
    words.add(Label::new(RichText::new(message.headline).size(sizes[0])).truncate());
    let mut detail = LayoutJob::simple(
        message.detail,
        FontId::proportional(sizes[1]),
        ui.visuals().text_color(),
        room.width(),
    );
    detail.wrap.max_rows = 2;
    words.add(Label::new(detail).wrap());
    ui.advance_cursor_after_rect(rect);
}

fn of_level(state: &AppState) -> Message {
    let editor = &state.editor;
    let report = match editor.analysis().verdict() {
        Status::Ready((report, _)) => report,
        Status::Working(control) => return solving(control),
        Status::Crashed(crash) => {
            return Message::new(
                Mood::Unknown,
                "The solver failed",
                format!("Your level is safe. The fault was: {crash}"),
            );
        }
    };
    let mut message = match &*report.verdict {
        Verdict::Solvable(solution) => solvable(editor, report, solution.moves() as u32),
        Verdict::Impossible => unsolvable(editor, report),
        Verdict::Invalid(flaw) => unfinished(editor, flaw),
        Verdict::Unknown => {
            let budget = grouped(state.preferences.budget_mebibytes);
            let detail =
                format!("The search used up its {budget} MiB. The level may still be solvable.");
            let mut message = Message::new(Mood::Unknown, "Unknown", detail);
            message.offer(Action::RaiseBudget, "Double the budget");
            message
        }
    };
    if editor.level().pin.is_none() && examples::is_blank(editor.board()) {
        message.buttons.clear();
        message.detail = match editor.board().puzzle() {
            Puzzle::Bloxorz => {
                message.offer(Command::ToggleDrawing, "Draw a route");
                "Draw the route that you want, or paint the tiles yourself.".into()
            }
            Puzzle::Maze => {
                "Drag a path from S to T, and the numbers follow. Or click a cell and type.".into()
            }
        };
    }
    let is_switch =
        |cell| editor.board().terrain().is_some_and(|terrain| terrain.tile(cell).is_switch());
    let unwired = report.hints.iter().map(|&(cell, _)| cell).find(|&cell| is_switch(cell));
    if let Some(switch) = unwired
        && report.answer != Answer::Invalid
    {
        if message.detail.is_empty() {
            message.detail = format!("The switch at {switch} has no wires.");
        }
        // With one switch and one bridge there is nothing to ask.
        let is_alone = report.hints.iter().filter(|hint| is_switch(hint.0)).count() == 1;
        let command = match &editor.analysis().schematic().bridges[..] {
            [only] if is_alone => TileCommand::Connect {
                switch,
                bridge: only.cells[0],
                action: Some(editor.settings().wire_action),
            },
            _ => TileCommand::Visit(switch),
        };
        message.buttons.insert(0, (command.into(), "Wire it"));
    }
    message
}

fn of_trim(editor: &Editor, trim: &Trimming) -> Message {
    let has_mechanisms = editor.analysis().schematic().has_mechanisms;
    let headline = match trim.plan.as_ref().map(|plan| plan.edits.len()) {
        None => "Working out the trim…".into(),
        Some(0) => "Nothing to trim".into(),
        Some(removed) => format!("Trim {}?", counted(removed, "tile")),
    };
    let keeps = has_mechanisms && trim.keeps_mechanisms;
    let kept = if trim.keeps_only_the_pin {
        "The pinned solution's tiles stay"
    } else {
        "Every shortest solution stays"
    };
    let detail = format!("{kept}{}.", if keeps { ", with the traps and mechanisms" } else { "" });
    let mut message = Message::new(Mood::Playing, headline, detail);
    if has_mechanisms {
        message.offer(
            TrimCommand::KeepMechanisms(!keeps),
            if keeps { "Mechanisms too" } else { "Keep mechanisms" },
        );
    }
    message.offer(TrimCommand::Apply, "Trim");
    message.offer(Command::Cancel, "Cancel");
    message
}

fn solving(control: Option<&Control>) -> Message {
    let detail = match control.map(Control::progress) {
        Some(progress) if progress.states > 0 => {
            format!(
                "{}, {:.0}% of the budget",
                counted(progress.states, "state"),
                100.0 * progress.share_of_budget
            )
        }
        _ => String::new(),
    };
    Message::new(Mood::Waiting, "Solving…", detail)
}

fn solvable(editor: &Editor, report: &Report, moves: u32) -> Message {
    let before = editor.document().answer_before_edit();
    let headline = format!("Solvable in {}", counted(moves, "move"));
    let level = editor.level();
    if let Some(breach) = report.known_breach() {
        let mut message =
            Message::new(Mood::Caution, headline + ", but not as intended", sentence(breach));
        if before.is_some() {
            message.offer(Command::Undo, "Undo");
        }
        match *breach {
            Breach::Skip(omission, _) => message.offer(RouteChoice::Without(omission), "Show me"),
            Breach::Rival(_) => message.offer(Command::RequireUnique(false), "Allow it"),
            _ => message.offer(Command::Pin, "Pin this one"),
        }
        if level.pin.is_some() {
            message.offer(Action::Tab(Tab::Insight), "Fix…");
        }
        return message;
    }
    let detail = match before {
        _ if let Some(other) = editor.analysis().disagreement() => sentence(other),
        _ if let Some(adjustment) = editor.adjustment() => {
            format!(
                "{}{}",
                if report.is_as_intended() { "As intended. " } else { "" },
                adjustment.words
            )
        }
        _ if report.is_as_intended() => "As intended.".into(),
        Some(Answer::Moves(old)) if old != moves => {
            let change = if old < moves { "longer" } else { "shorter" };
            format!("{} {change} than before your last edit.", counted(old.abs_diff(moves), "move"))
        }
        _ => String::new(),
    };
    let mut message = Message::new(Mood::Good, headline, detail);
    // The pen's tiles are a bare corridor until then.
    if report.is_as_intended()
        && editor.board().terrain().is_some_and(|terrain| !terrain.wiring.laid.0.is_empty())
    {
        message.offer(Action::Open(Dialog::Hide), "Hide the route…");
    }
    message
}

fn unsolvable(editor: &Editor, report: &Report) -> Message {
    let detail = match (editor.analysis().disagreement(), report.cause.found()) {
        (Some(other), _) => sentence(other),
        _ if let Some(broken @ Breach::Fails(..)) = report.known_breach() => sentence(broken),
        (None, Some(cause)) => cause.clone(),
        // A blank keeps the headline where it will be once the cause is in.
        (None, _) => " ".into(),
    };
    let headline =
        if was_solvable(editor) { "Unsolvable since your last edit" } else { "Unsolvable" };
    let mut message = Message::new(Mood::Bad, headline, detail);
    offer_way_back(&mut message, editor);
    // Offered even while the repairs show, or Undo would slide under the second half of a double click.
    message.offer(Action::Tab(Tab::Insight), "Fix…");
    message
}

fn unfinished(editor: &Editor, flaw: &Flaw) -> Message {
    let mut message = Message::new(Mood::Caution, "Not finished", sentence(flaw));
    offer_way_back(&mut message, editor);
    if flaw.kind() == FlawKind::NoGoal && editor.level().pin.is_some() {
        message.offer(Command::ToggleDrawing, "Draw on");
    }
    if let Some(cell) = flaw.at {
        message.offer(
            TileCommand::Visit(cell),
            if flaw.kind() == FlawKind::SplitTargets { "Wire it" } else { "Show me" },
        );
    }
    message
}

fn was_solvable(editor: &Editor) -> bool {
    matches!(editor.document().answer_before_edit(), Some(Answer::Moves(_)))
}

fn offer_way_back(message: &mut Message, editor: &Editor) {
    if was_solvable(editor) {
        message.offer(Command::Undo, "Undo");
    } else if editor.can(&Command::BackToSolvable) {
        message.offer(Command::BackToSolvable, "Go back");
    }
}

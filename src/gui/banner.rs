//! The verdict, always in the same place above the board.

use std::time::Duration;

use egui::{Align, Label, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use super::action::Action;
use super::icons::Mood;
use super::preferences::Tab;
use super::shell::Shell;
use super::widgets::{button_ui, capitalised, paint_in};
use crate::editor::{Command, Editor, Play, PlayInput, Solved, Status};
use crate::insight::Intent;
use crate::puzzle::Ending;
use crate::solve::{Answer, Verdict};
use crate::words::{counted, grouped};

struct Message {
    mood: Mood,
    headline: String,
    detail: String,
    buttons: Vec<(Action, &'static str)>,
}

impl Message {
    fn new(mood: Mood, headline: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { mood, headline: headline.into(), detail: detail.into(), buttons: Vec::new() }
    }

    fn offer(mut self, is_offered: bool, action: impl Into<Action>, caption: &'static str) -> Self {
        self.buttons.extend(is_offered.then(|| (action.into(), caption)));
        self
    }
}

pub fn ui(ui: &mut Ui, shell: &mut Shell) {
    let editor = &shell.editor;
    let message = editor.play.as_ref().map_or_else(|| of_level(shell), |play| of_game(editor, play));
    if message.mood == Mood::Waiting {
        // For the count of states.
        ui.ctx().request_repaint_after(Duration::from_millis(100));
    }
    let (rect, color) = (ui.max_rect(), message.mood.color(shell.palette));
    let tint = if matches!(message.mood, Mood::Good | Mood::Waiting | Mood::Playing) { 0.05 } else { 0.24 };
    ui.painter().rect_filled(rect, 0, shell.palette.backdrop.lerp_to_gamma(color, tint));
    let badge = Rect::from_center_size(rect.left_center() + vec2(27.0, 0.0), vec2(26.0, 26.0));
    paint_in(ui.painter(), badge, message.mood.badge(shell.palette));

    let inner = rect.with_min_x(rect.left() + 50.0).with_max_x(rect.right() - 10.0);
    let mut buttons = ui.new_child(UiBuilder::new().max_rect(inner).layout(Layout::right_to_left(Align::Center)));
    for (action, caption) in message.buttons.into_iter().rev() {
        button_ui(&mut buttons, shell, action, Some(caption));
    }
    let top = if message.detail.is_empty() { 16.0 } else { 7.0 };
    let room = inner.with_max_x(buttons.min_rect().left() - 6.0).with_min_y(inner.top() + top);
    let mut words = ui.new_child(UiBuilder::new().max_rect(room).layout(Layout::top_down(Align::Min)));
    words.spacing_mut().item_spacing.y = 2.0;
    words.add(Label::new(RichText::new(message.headline).size(18.0)).truncate());
    words.add(Label::new(RichText::new(message.detail).size(13.0)).truncate());
    ui.advance_cursor_after_rect(rect);
}

fn of_level(shell: &Shell) -> Message {
    match shell.editor.status() {
        Status::Ready(solved) => of_verdict(shell, solved),
        Status::Crashed(crash) => {
            Message::new(Mood::Unknown, "The solver failed", format!("Your level is safe. The fault was: {crash}"))
        }
        Status::Working(control) => {
            let progress = control.map(|control| control.progress()).filter(|progress| progress.states > 0);
            let detail = progress.map(|progress| {
                format!("{}, {:.0}% of the budget", counted(progress.states, "state"), 100.0 * progress.share_of_budget)
            });
            Message::new(Mood::Waiting, "Solving…", detail.unwrap_or_default())
        }
    }
}

fn of_verdict(shell: &Shell, solved: &Solved) -> Message {
    let editor = &shell.editor;
    let before = editor.document.answer_before_edit();
    let was_solvable = matches!(before, Some(Answer::Moves(_)));
    let can_go_back = !was_solvable && editor.can(Command::BackToSolvable);
    let with_way_back = |message: Message| {
        message.offer(was_solvable, Command::Undo, "Undo").offer(
            can_go_back,
            Command::BackToSolvable,
            "Back to solvable",
        )
    };
    match (&solved.verdict, solved.intent) {
        (Verdict::Solvable(solution), Some(intent)) if intent.is_lost() => {
            let headline = format!("Solvable in {}, but not as intended", counted(solution.moves(), "move"));
            let message = Message::new(Mood::Caution, headline, format!("{}.", capitalised(&intent.to_string())));
            message.offer(before.is_some(), Command::Undo, "Undo").offer(true, Command::Pin, "Pin this one")
        }
        (Verdict::Solvable(solution), intent) => {
            let moves = solution.moves() as u32;
            let detail = match before {
                _ if let Some(other) = editor.disagreement() => format!("{}.", capitalised(&other.to_string())),
                Some(Answer::Moves(old)) if old != moves => {
                    format!(
                        "{} {} than before your last edit.",
                        counted(old.abs_diff(moves), "move"),
                        if old < moves { "longer" } else { "shorter" }
                    )
                }
                _ if intent == Some(Intent::Kept) => "As intended.".into(),
                _ => String::new(),
            };
            Message::new(Mood::Good, format!("Solvable in {}", counted(moves, "move")), detail)
        }
        (Verdict::Impossible, _) => {
            let cause = editor.diagnosis().ready().and_then(|diagnosis| diagnosis.cause.clone());
            let cause = editor.disagreement().map(|other| format!("{}.", capitalised(&other.to_string()))).or(cause);
            let headline = if was_solvable { "Unsolvable since your last edit" } else { "Unsolvable" };
            // Offered even while the repairs show, or Undo would slide under the second half of a double click.
            with_way_back(Message::new(Mood::Bad, headline, cause.unwrap_or(" ".into()))).offer(
                true,
                Action::Tab(Tab::Insight),
                "Fix…",
            )
        }
        (Verdict::Invalid(flaw), _) => {
            let is_split = |&at: &_| {
                editor.board().terrain().is_some_and(|terrain| terrain.tile(at) == crate::puzzle::bloxorz::Tile::Split)
            };
            let caption = if flaw.at.as_ref().is_some_and(is_split) { "Wire it" } else { "Show me" };
            let message = with_way_back(Message::new(
                Mood::Caution,
                "Not finished",
                format!("{}.", capitalised(&flaw.to_string())),
            ));
            message.offer(flaw.at.is_some(), Command::Visit(flaw.at.unwrap_or_default()), caption)
        }
        (Verdict::Unknown, _) => {
            let detail = format!(
                "The search used up its {} MiB. The level may still be solvable.",
                grouped(shell.preferences.budget_mebibytes)
            );
            Message::new(Mood::Unknown, "Unknown", detail).offer(true, Action::RaiseBudget, "Double the budget")
        }
    }
}

fn of_game(editor: &Editor, play: &Play) -> Message {
    let (made, best) = (play.moves().moves(), editor.replay().map(|replay| replay.moves()));
    let count = match best {
        Some(best) => format!("{} made; the best is {}", counted(made, "move"), grouped(best)),
        None => format!("{} made", counted(made, "move")),
    };
    let ways_back = |message: Message| {
        message.offer(made > 0, PlayInput::Undo, "Take back").offer(made > 0, PlayInput::Restart, "Restart")
    };
    match (play.replay().ending, play.outlook().ready()) {
        (Ending::Won, _) => {
            let detail = best.map(|best| {
                if best == made { "No way is shorter.".into() } else { format!("The best is {}.", grouped(best)) }
            });
            let message =
                Message::new(Mood::Good, format!("Solved in {}", counted(made, "move")), detail.unwrap_or_default());
            let has_next = editor.document.current() + 1 < editor.document.pack().levels.len();
            message.offer(true, Command::Pin, "Pin as intended").offer(has_next, Command::StepLevel(1), "Next level")
        }
        (Ending::Failed(_), _) => ways_back(Message::new(Mood::Bad, "It fell", count)),
        (_, Some(Verdict::Impossible)) => {
            ways_back(Message::new(Mood::Bad, "The goal can no longer be reached", count))
        }
        (_, outlook) => {
            let hint = play.hint().map(|(direction, swaps)| {
                format!("Hint: {}go {}.", if swaps { "swap cubes, then " } else { "" }, direction.name())
            });
            let unknown =
                (outlook == Some(&Verdict::Unknown)).then(|| "Whether the goal can be reached is unknown.".into());
            let usual = match editor.board().maze() {
                Some(maze) if made > 0 => {
                    format!("Step to a number that divides {}.", maze.sum(play.replay().last().piece))
                }
                Some(_) => "Use the arrows or WASD, or click a cell.".into(),
                None if crate::puzzle::bloxorz::Block(play.replay().last().piece).is_split() => {
                    "Space swaps the cubes.".into()
                }
                None => "Use the arrows or WASD.".into(),
            };
            Message::new(Mood::Playing, count, play.refusal.clone().or(hint).or(unknown).unwrap_or(usual))
        }
    }
}

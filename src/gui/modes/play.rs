//! The window while a level is played.

use egui::{Event, Key, Slider, Ui};

use crate::editor::{Command, Editor, LevelCommand, Play, PlayInput};
use crate::gui::action::{Action, Dialog};
use crate::gui::board::{Scene, TextureCache, solid};
use crate::gui::icons::Mood;
use crate::gui::message::Message;
use crate::gui::preferences::Setting;
use crate::gui::state::AppState;
use crate::gui::widgets::button_ui;
use crate::puzzle::bloxorz::Block;
use crate::puzzle::{Board, Ending, Move};
use crate::solve::Verdict;
use crate::words::{counted, excerpt, grouped};

pub fn toolbar_ui(ui: &mut Ui, state: &mut AppState) {
    let is_watching = state.editor.mode().play().is_some_and(Play::is_watching);
    let terrain = state.editor.board().terrain();
    let document = state.editor.document();
    let (name, levels) =
        (document.pack().at(document.current()).name(), document.pack().levels.len());
    let title = format!(
        "{} of {}: {}",
        grouped(document.current() + 1),
        grouped(levels),
        excerpt(&name, 22)
    );
    let message = excerpt(&document.level().about.message, 600);
    if ui
        .button(title)
        .on_hover_text(format!("{message}\nClick for the levels and your scores.").trim())
        .clicked()
    {
        state.ask(Action::Open(Dialog::Scores));
    }
    ui.separator();
    button_ui(ui, state, PlayInput::Undo, Some("Take back"));
    button_ui(ui, state, PlayInput::Restart, None);
    button_ui(ui, state, PlayInput::Hint, None);
    if terrain.is_some_and(|terrain| !terrain.wiring.splits.is_empty()) {
        button_ui(ui, state, PlayInput::Move(Move::Swap), None);
    }
    ui.separator();
    button_ui(ui, state, PlayInput::Watch, Some(if is_watching { "Stop" } else { "Watch" }));
    if is_watching {
        ui.spacing_mut().slider_width = 60.0;
        let speed = Slider::new(&mut state.preferences.playback_speed, 0.25..=16.0)
            .logarithmic(true)
            .max_decimals(2)
            .suffix("×");
        ui.add(speed)
            .accessible_name("Speed")
            .on_hover_text("How fast the solution is played back");
    }
    ui.separator();
    button_ui(ui, state, Action::Toggle(Setting::PlayAids), Some("Aids"));
    if terrain.is_some() {
        button_ui(ui, state, Action::Toggle(Setting::TopDown), Some("From above"));
    }
}

pub fn command_for(event: &Event) -> Option<Command> {
    matches!(event, Event::Key { key: Key::Escape, pressed: true, .. })
        .then_some(Command::StopPlaying)
}

pub fn paint(scene: &Scene, state: &AppState, play: &Play, textures: &mut TextureCache) {
    match state.editor.board() {
        Board::Bloxorz(terrain) if !state.preferences.plays_top_down => {
            let schematic =
                state.preferences.shows_play_aids.then(|| state.editor.analysis().schematic());
            solid::paint(scene.painter, terrain, play, schematic, textures, scene.palette)
        }
        Board::Bloxorz(_) | Board::Maze(_) => {
            scene.game(state.editor.document().board(), play, textures);
            if state.preferences.shows_play_aids {
                scene.aids(state.editor.board(), state.editor.analysis().schematic(), play);
            }
        }
    }
}

/// What Enter leads to, once the game is over.
pub fn next_action(editor: &Editor) -> Option<Action> {
    let is_last = editor.document().current() + 1 == editor.pack().levels.len();
    match editor.mode().play()?.replay().ending {
        Ending::Won if is_last => Some(Action::Open(Dialog::Scores)),
        Ending::Won => Some(LevelCommand::OpenNext.into()),
        Ending::Failed(_) => Some(PlayInput::Restart.into()),
        Ending::Unfinished => None,
    }
}

/// What the banner says of the game.
pub fn message(editor: &Editor, play: &Play, has_aids: bool) -> Message {
    let made = play.moves_made();
    let best = editor.analysis().replay().map(|replay| replay.moves());
    let count = match best {
        Some(best) if has_aids => {
            format!("{} made; the best is {}", counted(made, "move"), grouped(best))
        }
        _ => format!("{} made", counted(made, "move")),
    };
    let headline = match (play.replay().ending, play.way_on().ready()) {
        (Ending::Won, _) => return won(editor, made, best),
        (Ending::Failed(_), _) => &play.mishap().unwrap_or_default(),
        (Ending::Unfinished, _) if play.is_stuck() => "No step is left",
        (Ending::Unfinished, Some(Verdict::Impossible)) if has_aids => {
            "The goal can no longer be reached"
        }
        (Ending::Unfinished, _) => {
            return Message::new(Mood::Playing, count, advice(editor.board(), play, has_aids));
        }
    };
    let mut message = Message::new(Mood::Bad, headline, count);
    if made > 0 {
        message.offer(PlayInput::Undo, "Take back");
        message.offer(PlayInput::Restart, "Restart");
    }
    message
}

fn won(editor: &Editor, made: usize, best: Option<usize>) -> Message {
    let detail = match best {
        Some(best) if best == made => "No way is shorter.".into(),
        Some(best) => format!("The best is {}.", grouped(best)),
        None => String::new(),
    };
    let mut message =
        Message::new(Mood::Good, format!("Solved in {}", counted(made, "move")), detail);
    message.offer(Command::Pin, "Pin as intended");
    let is_last = next_action(editor) == Some(Action::Open(Dialog::Scores));
    message.offer(Action::Proceed, if is_last { "See your scores" } else { "Next level" });
    message
}

fn advice(board: &Board, play: &Play, has_aids: bool) -> String {
    if play.is_watching() {
        return "Playing back. Make a move to take over.".into();
    }
    if let Some(refusal) = play.refusal() {
        return refusal;
    }
    let piece = play.replay().last().piece;
    if let Some((mover, direction)) = play.hint() {
        return format!(
            "Hint: {}go {}.",
            if mover != piece { "swap cubes, then " } else { "" },
            direction.name()
        );
    }
    match play.way_on().ready() {
        _ if !has_aids && !play.wants_hint() => {}
        Some(Verdict::Unknown) => return "Whether the goal can be reached is unknown.".into(),
        Some(Verdict::Impossible) => {
            return "Hint: the goal can no longer be reached. Take moves back.".into();
        }
        _ => {}
    }
    match board {
        Board::Maze(maze) if play.moves_made() > 0 => {
            format!("Step to a number that divides {}.", maze.sum(piece))
        }
        Board::Maze(_) => "Use the arrows or WASD, or click a cell.".into(),
        Board::Bloxorz(_) if Block(piece).is_split() => "Space swaps the cubes.".into(),
        Board::Bloxorz(_) => "Use the arrows or WASD.".into(),
    }
}

//! The window while a route is drawn.

use egui::{Event, Key};

use crate::editor::{Command, DrawInput, Drawing, Editor};
use crate::grid::Direction;
use crate::gui::icons::Mood;
use crate::gui::message::Message;
use crate::puzzle::bloxorz::{Block, Terrain};
use crate::puzzle::{Board, Move};
use crate::words::{counted, sentence};

pub fn command_for(event: &Event) -> Option<Command> {
    let &Event::Key { key, pressed: true, modifiers, .. } = event else { return None };
    let go = |direction| DrawInput::Move(Move::Go(direction));
    let input = match key {
        _ if modifiers.command => return None,
        Key::ArrowUp => go(Direction::Up),
        Key::ArrowDown => go(Direction::Down),
        Key::ArrowLeft => go(Direction::Left),
        Key::ArrowRight => go(Direction::Right),
        Key::Space => DrawInput::Move(Move::Swap),
        Key::Backspace => DrawInput::Back,
        Key::Delete | Key::Home => DrawInput::Restart,
        Key::Enter => DrawInput::Finish,
        _ => return None,
    };
    Some(input.into())
}

pub fn message(editor: &Editor, drawing: &Drawing) -> Message {
    let board = editor.board();
    let Some(replay) = &drawing.replay else {
        return Message::new(
            Mood::Playing,
            "Drawing a route",
            "Press where the block starts, and drag it along.",
        );
    };
    if let Some(aim) = drawing.aim {
        let which = if aim.first_target.is_some() { "second" } else { "first" };
        let advice = format!("Click where the {which} cube lands, or use the arrows and Enter.");
        let mut message = Message::new(Mood::Playing, "Splitting the block", advice);
        message.offer(DrawInput::Back, "Cancel");
        return message;
    }
    let end = replay.last().piece;
    let is_standing = end[0] == end[1] && replay.moves() > 0;
    let has_ghost = drawing.ghost().is_some();
    let hints = editor.analysis().report().map_or(&[][..], |report| &report.hints);
    let is_unwired =
        |terrain: &Terrain| hints.iter().any(|&(cell, _)| terrain.tile(cell).is_switch());
    let sooner = drawing.sketch.review.as_ref().and_then(|review| review.sooner);
    let too_soon =
        format!("A goal here could be reached in {}.", counted(sooner.unwrap_or_default(), "move"));
    let advice = match board {
        _ if replay.ending == crate::puzzle::Ending::Won => "Press on it to draw again from there.",
        _ if has_ghost => "Meet the faint route, going its way, to keep the rest of it.",
        Board::Maze(_) => "Drag on to T, or use the arrows. Going back shortens it.",
        Board::Bloxorz(terrain) if is_unwired(terrain) => {
            "Roll to where the switch's bridge goes, and press 8."
        }
        Board::Bloxorz(_) if Block(end).is_split() => "Space swaps the cubes.",
        Board::Bloxorz(_) if is_standing && sooner.is_some() => &too_soon,
        Board::Bloxorz(_) if is_standing => "The block is standing, so the goal can go here.",
        Board::Bloxorz(_) => "Drag, or use the arrows. 5 and 6 put a switch here.",
    };
    let headline = format!("Drawing: {}", counted(replay.moves(), "move"));
    let misfit = drawing.sketch.review.as_ref().and_then(|review| review.misfit.as_ref());
    let mut message = match (misfit, replay.faults.first()) {
        (Some(misfit), _) => Message::new(Mood::Caution, headline, sentence(&misfit.reason)),
        (None, Some(&(made, step))) if board.is_bloxorz() => Message::new(
            Mood::Caution,
            headline,
            format!("Move {} fails: {}.", made + 1, replay.explain(made, step, board)),
        ),
        (None, _) => Message::new(
            Mood::Playing,
            headline,
            editor.adjustment().map_or(advice, |adjustment| &adjustment.words),
        ),
    };
    if has_ghost {
        message.offer(DrawInput::DropGhost, "Drop the rest");
    } else {
        message.offer(DrawInput::Restart, "Start again");
    }
    let places_the_goal =
        is_standing && board.terrain().is_some_and(|terrain| terrain.tile(end[0]).is_ground());
    message.offer(DrawInput::Finish, if places_the_goal { "Put the goal here" } else { "Done" });
    message
}

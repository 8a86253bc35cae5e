//! What a pin records, and that "as intended" is true.

use super::*;
use crate::insight::{Breach, Omission};

const SWITCH: Cell = Cell::new(0, 2);

fn gate() -> Level {
    Level::new(wired("X.S-..O", "switches: [(at: (0, 2), extend: [(0, 3)])]"))
}

fn pin_and_wait(editor: &mut Editor) {
    until(editor, |editor| editor.can(&Command::Pin));
    editor.run(Command::Pin);
    until(editor, |editor| !editor.is_busy());
}

#[test]
fn a_rival_to_the_only_solution_is_flagged_and_the_pin_stays_on_show() {
    for (numbers, closed, pin) in [("1 1\n9 1", (1, 0), "RRDR"), ("1 9\n1 1", (0, 1), "RDRR")] {
        let mut editor = editor_on(first_board(&format!("2 1 1\n{numbers}")));
        pin_and_wait(&mut editor);
        assert!(editor.document.level().must_be_unique() && editor.document.history().len() == 1);
        until(&mut editor, |editor| editor.analysis().report().is_some_and(Report::is_as_intended));

        stroke(&mut editor, &[closed]);
        editor.run(NumberCommand::Type("1".into()));
        editor.run(Command::FinishInput);
        until(&mut editor, |editor| matches!(editor.analysis().breach(), Some(Breach::Rival(_))));
        assert!(editor.analysis().health_of(editor.document.level()).unwrap().is_astray);
        assert_eq!(editor.analysis().shown().unwrap().moves.to_string(), pin);

        editor.run(Command::RequireUnique(false));
        until(&mut editor, |editor| editor.analysis().report().is_some_and(Report::is_as_intended));
        assert_eq!(editor.analysis().shown().unwrap().moves.to_string(), pin);
        editor.run(PlayInput::Watch);
        until(&mut editor, |editor| editor.mode().play().unwrap().replay().ending == Ending::Won);
        assert_eq!(editor.mode().play().unwrap().replay().spelling().to_string(), pin);
    }
}

#[test]
fn needs_reach_their_level_after_it_is_left_and_moved() {
    let mut editor = Editor::new(Pack::of([gate(), Level::new(board("X..O"))]), jobs());
    answer(&mut editor);
    for command in [Command::Pin, LevelCommand::OpenNext.into(), LevelCommand::MoveUp.into()] {
        editor.run(command);
    }
    until(&mut editor, |editor| !editor.is_busy());
    let levels = &editor.document.pack().levels;
    assert_eq!(
        (levels[0].has_design(), levels[1].needs(), editor.document.current()),
        (false, &[SWITCH][..], 0)
    );
}

#[test]
fn a_pin_is_one_step_with_its_needs_and_undo_before_then_only_calls_it_off() {
    let mut editor = Editor::new(Pack::of([gate()]), jobs());
    stroke(&mut editor, &[(1, 0)]);
    answer(&mut editor);
    editor.run(Command::Pin);
    editor.run(Command::Undo);
    until(&mut editor, |editor| !editor.is_busy());
    assert_eq!(
        (editor.document.level().has_design(), rows(&editor)),
        (false, "X.S-..O .######".into())
    );
    editor.run(Command::Pin);
    stroke(&mut editor, &[(1, 1)]);
    until(&mut editor, |editor| !editor.is_busy());
    assert_eq!((editor.document.level().needs(), steps(&editor)), (&[SWITCH][..], 3));
    editor.run(Command::Undo);
    assert!(!editor.document.level().has_design());
}

#[test]
fn pinning_again_keeps_what_the_budget_cannot_settle() {
    let mut editor = Editor::new(Pack::of([gate()]), jobs());
    pin_and_wait(&mut editor);
    let pinned = editor.document.level().clone();
    assert!(pinned.must_be_unique() && pinned.needs() == [SWITCH]);
    editor.run(Command::SetBudget(Budget::States(1)));
    editor.run(RouteChoice::Pinned);
    pin_and_wait(&mut editor);
    assert_eq!((answer(&mut editor), editor.document.level()), (Answer::Unknown, &pinned));
}

#[test]
fn a_game_that_began_past_a_fall_pins_only_the_moves_that_stood() {
    let mut editor = editor_on(board("X..E..O ....... ......."));
    editor.run(RouteChoice::Without(Omission::Kind(Tile::Fragile)));
    until(&mut editor, |editor| editor.analysis().shown().is_some());
    for command in [Seek::To(3).into(), Command::PlayFromHere, PlayInput::Undo.into()] {
        editor.run(command);
    }
    for step in Solution::parse("DRRUR").unwrap().0 {
        editor.run(PlayInput::Move(step));
    }
    until(&mut editor, |editor| editor.mode().play().unwrap().replay().ending == Ending::Won);
    pin_and_wait(&mut editor);
    assert_eq!(editor.document.level().pinned_moves().unwrap().to_string(), "RDRRUR");
}

#[test]
fn undo_in_play_reverses_a_restart() {
    let mut editor = editor_on(board("X.....O"));
    editor.run(Command::TogglePlay);
    let right = PlayInput::Move(Move::Go(Direction::Right));
    for input in [right, right, PlayInput::Restart, right, PlayInput::Undo, PlayInput::Undo] {
        editor.run(input);
    }
    until(&mut editor, |editor| !editor.mode().play().unwrap().is_busy());
    assert_eq!(editor.mode().play().unwrap().moves_made(), 2);
}

#[test]
fn only_a_switch_that_is_needed_can_be_required() {
    let wires = "switches: [(at: (0, 2), extend: [(0, 3)]), (at: (1, 6), retract: [(0, 3)])]";
    let mut editor = editor_on(wired("X.S-..O ######S", wires));
    let interest = Interest { shows_details: true, ..Interest::default() };
    until_showing(&mut editor, &interest, |editor| {
        editor
            .analysis()
            .report()
            .and_then(|report| report.skips.last())
            .is_some_and(|skip| skip.1.is_some())
    });
    assert_eq!(
        [SWITCH, Cell::new(1, 6)].map(|cell| editor.can(&Command::Require(cell, true))),
        [true, false]
    );
}

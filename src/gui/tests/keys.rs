//! Which command a key reaches.

use super::*;
use crate::gui::action::TABLE;

#[test]
fn typing_a_name_fires_no_shortcuts_and_is_one_step() {
    let mut window = Window::pasting("1 4\nX..O");
    window.key(Modifiers::COMMAND, Key::R);
    for (key, letter) in [(Key::X, "x"), (Key::Z, "z")] {
        window.key(Modifiers::NONE, key);
        window.event(Event::Text(letter.into()));
    }
    let document = window.editor().document();
    assert_eq!(
        (document.level().name(), rows(window.editor()), document.history().len()),
        (Some("xz"), "X..O".into(), 2)
    );
}

#[test]
fn no_key_has_two_meanings_at_once() {
    for (index, row) in TABLE.iter().enumerate() {
        for other in &TABLE[..index] {
            let are_apart = row.scope.is_apart_from(other.scope);
            assert!(
                row.action != other.action
                    && row.id != other.id
                    && row.label != other.label
                    && (are_apart || row.keys.iter().all(|keys| !other.keys.contains(keys))),
                "{}",
                row.label
            );
        }
    }
}

#[test]
fn keys_work_on_other_layouts() {
    let mut window = Window::pasting("1 4\nX..O");
    window.foreign_key(Modifiers::SHIFT, Key::Num2, Key::Num2, "2");
    window.drag(PointerButton::Primary, (0, 1), (0, 1));
    assert_eq!(rows(window.editor()), "XE.O");
    window.key(Modifiers::NONE, Key::F5);
    window.foreign_key(Modifiers::NONE, Key::Z, Key::W, "z");
    window.sees("It fell");

    let mut window = Window::pasting(SAMPLE_MAZE);
    window.until(|window| window.editor().analysis().shown().is_some());
    window.foreign_key(Modifiers::NONE, Key::CloseBracket, Key::CloseBracket, "ъ");
    window.foreign_key(Modifiers::ALT, Key::CloseBracket, Key::Num6, "]");
    assert!(window.editor().analysis().step() == 2 && !window.editor().mode().is_typing());
}

#[test]
fn a_key_can_be_changed_and_is_taken_from_its_old_command() {
    let mut window = Window::pasting("1 4\nX..O");
    window.key(Modifiers::NONE, Key::F1);
    window.click("Eraser: E");
    window.key(Modifiers::NONE, Key::X);
    window.sees("Flip horizontally no longer has X");
    for key in [Key::Escape, Key::X] {
        window.key(Modifiers::NONE, key);
    }
    window.drag(PointerButton::Primary, (0, 1), (0, 1));
    assert_eq!(rows(window.editor()), "X#.O");
}

#[test]
fn keys_and_clicks_that_are_meant_for_a_menu_or_a_list_do_nothing_else() {
    let mut window = Window::pasting("1 4\nX..O");
    window.click("File");
    window.key(Modifiers::NONE, Key::X);
    window.drag(PointerButton::Secondary, (0, 2), (0, 2));
    assert_eq!(rows(window.editor()), "X..O");

    window.event(Event::Paste("[[2, 1, 1, 3], [1, 1, 1, 1]]".into()));
    window.click("What 2 is");
    for stays_open in [true, false] {
        window.key(Modifiers::NONE, Key::Escape);
        assert_eq!(window.harness.query_by_label("What 2 is").is_some(), stays_open);
    }
}

//! Drawing, drafts, the history's rows and testers' results: all that must be there to come back to.

use super::*;
use crate::playtest::tests::results;

impl Window {
    fn keys(&mut self, keys: &[Key]) {
        for &key in keys {
            self.key(Modifiers::NONE, key);
        }
    }

    /// Presses *This level only* on the newest row of the history that has this label.
    fn restore_row(&mut self, label: &str) {
        self.click("History");
        let row = self.harness.get_all_by_label(label).next().unwrap().rect();
        self.harness.hover_at(row.center());
        self.click("This level only");
    }
}

#[test]
fn a_route_is_drawn_cut_and_brought_back_and_a_second_enter_paints_nothing() {
    let mut window = Window::open();
    window.key(Modifiers::COMMAND, Key::N);
    window.keys(&[Key::D, Key::ArrowRight, Key::ArrowRight, Key::ArrowRight, Key::ArrowRight]);
    window.sees("Drawing: 4 moves");
    window.drag(PointerButton::Primary, (3, 2), (3, 2));
    window.sees("Drawing: 1 move");
    window.key(Modifiers::COMMAND, Key::Z);
    window.sees("Drawing: 4 moves");
    window.keys(&[Key::Enter]);
    window.sees("As intended");
    let drawn = rows(window.editor());
    window.keys(&[Key::Num2, Key::Enter]);
    assert!(rows(window.editor()) == drawn && drawn.contains("#X.....O#"), "{drawn}");
}

#[test]
fn a_click_that_leaves_a_text_box_paints_nothing() {
    let mut window = Window::pasting("1 4\nX..O");
    window.key(Modifiers::COMMAND, Key::R);
    window.event(Event::Text("Lane".into()));
    let margin =
        window.harness.state().board.camera.screen_from_board() * center_of(Cell::new(1, 0));
    for wanted in ["X..O", "X..O .###"] {
        window.quick_click(margin, PointerButton::Primary);
        assert_eq!(rows(window.editor()), wanted);
    }
}

#[test]
fn a_draft_is_kept_and_restored_with_a_click() {
    let mut window = Window::pasting("1 4\nX..O");
    window.keys(&[Key::V]);
    window.drag(PointerButton::Secondary, (0, 1), (0, 1));
    window.click("Draft 1, 2 moves");
    assert_eq!(rows(window.editor()), "X..O");
    window.sees("Draft 2, Unsolvable");
}

#[test]
fn the_row_of_a_deletion_brings_the_level_back_alone() {
    let mut window = Window::pasting("1 4\nX..O");
    let (deleted, count) =
        (window.editor().level_id(), window.editor().document().pack().levels.len());
    window.key(Modifiers::COMMAND, Key::Delete);
    window.key(Modifiers::COMMAND, Key::R);
    window.enter("Neighbour");
    window.restore_row("Delete level");
    let pack = window.editor().document().pack();
    assert_eq!(
        (pack.levels.len(), pack.index_of(deleted), pack.levels[2].name()),
        (count, Some(1), Some("Neighbour"))
    );
}

#[test]
fn results_for_a_board_that_was_cropped_since_are_shown_and_their_tester_is_named() {
    let mut window = Window::pasting("2 5\n#####\n#X..O");
    let text = results("a1", window.editor().board(), "3U, 4RR");
    window.key(Modifiers::COMMAND, Key::T);
    window.event(Event::Paste(text));
    window.sees("1 of 1 solved it");
    window.sees("Older results");
    window.click("1 tester");
    window.click("Tester's name");
    window.enter("Early bird");
    window.sees("Early bird solved: 2 moves");
}

//! Painting, typing and playing on the board, and the banner's answers.

use egui::pos2;

use super::*;

#[test]
fn a_maze_is_stepped_through_broken_and_repaired() {
    let mut window = Window::pasting(SAMPLE_MAZE);
    window.sees("Solvable in");
    for _ in 0..2 {
        window.click("Next step");
    }
    window.sees("2 + 6 = 8, and ");
    window.drag(PointerButton::Primary, (2, 3), (2, 3));
    window.enter("97");
    window.sees("No sum that can be made at the last cell");
    window.click("Fix…");
    window.sees(" at T");
    window.harness.get_by_label_contains(" at T").click();
    window.sees("Solvable in");
}

#[test]
fn the_banner_never_leads_back_to_a_blank_level() {
    let mut window = Window::open();
    window.key(Modifiers::COMMAND | Modifiers::SHIFT, Key::L);
    window.sees("Solvable in");
    for (cell, number) in [((5, 6), "97"), ((1, 1), "5")] {
        window.drag(PointerButton::Primary, cell, cell);
        window.enter(number);
        window.sees("Unsolvable");
    }
    assert!(window.harness.query_by_label("Go back").is_none());
}

#[test]
fn a_level_is_played_with_the_keys_and_edited_again() {
    let mut window = Window::pasting("1 4\nX..O");
    for key in [Key::F5, Key::W] {
        window.key(Modifiers::NONE, key);
    }
    window.sees("It fell");
    window.key(Modifiers::COMMAND, Key::Z);
    for key in [Key::D, Key::ArrowRight] {
        window.key(Modifiers::NONE, key);
    }
    window.sees("Solved in 2 moves");
    window.key(Modifiers::NONE, Key::F5);
    window.sees("Solvable in 2 moves");
}

#[test]
fn a_space_moves_on_in_a_maze() {
    let mut window = Window::pasting(SAMPLE_MAZE);
    window.drag(PointerButton::Primary, (0, 0), (0, 0));
    for text in ["9", " ", " ", "8", " "] {
        window.event(Event::Text(text.into()));
    }
    assert_eq!(window.editor().board().maze().unwrap().numbers.row(0), [9, 8, 3]);
}

#[test]
fn the_banner_leads_from_a_new_switch_to_its_wire() {
    let mut window = Window::pasting(r#"Pack(version: 1, levels: [Bloxorz(rows: ["X.S-..O"])])"#);
    window.click("Wire it");
    window.sees("Solvable in 4 moves");

    window.event(Event::Paste(
        r#"Pack(version: 1, levels: [Bloxorz(rows: ["X.S-.....O-"])])"#.into(),
    ));
    window.click("Wire it");
    window.drag(PointerButton::Primary, (0, 3), (0, 3));
    window.sees("Solvable in 6 moves");
}

#[test]
fn a_click_on_the_legend_paints_nothing() {
    let mut window = Window::pasting("3 4\nX..O\n....\n....");
    window.key(Modifiers::COMMAND, Key::Num2);
    window.harness.state_mut().board.camera.zoom(4.0, None);
    window.until(|window| {
        window.editor().analysis().report().is_some_and(|report| report.dead_ends.found().is_some())
    });
    let foot = window.harness.state().board.camera.rect.center_bottom();
    for (above_foot, paints) in [(24.0, false), (60.0, true)] {
        window.quick_click(foot - vec2(0.0, above_foot), PointerButton::Secondary);
        assert_eq!(rows(window.editor()).contains('#'), paints);
    }
}

#[test]
fn enter_accepts_a_trim() {
    let mut window = Window::pasting("1 5\nX..O.");
    window.click("Insight");
    window.sees("Solvable in");
    window.key(Modifiers::COMMAND, Key::P);
    window.enter("trim unused");
    window.sees("Trim 1 tile?");
    window.key(Modifiers::NONE, Key::Enter);
    assert_eq!(rows(window.editor()), "X..O#");
}

#[test]
fn a_double_click_past_the_edge_grows_the_board_once() {
    let mut window = Window::pasting("1 7\nX.....O");
    let pos = window.harness.state().board.camera.screen_from_board() * pos2(7.5, 0.5);
    let press = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    window.event(Event::PointerMoved(pos));
    for _ in 0..2 {
        window.harness.input_mut().events.extend([press(true), press(false)]);
        window.harness.step();
    }
    assert_eq!(rows(window.editor()), "X.....O.");
    window.harness.run_steps(3);
    assert!(
        window.harness.state().board.camera.visible().contains(Cell::new(0, 8)),
        "it is fitted again"
    );
}

//! The level list, the toolbar and the inspector.

use egui::Role;
use egui_kittest::kittest::NodeT;

use super::*;

#[test]
fn a_level_is_dragged_to_another_place() {
    let mut window = Window::open();
    let name = window.editor().document().level().about.name.clone();
    let from = window.harness.get_by_label_contains(&format!("{name}, ")).rect();
    let to = from.center() + vec2(0.0, 2.4 * from.height());
    window.harness.hover_at(from.center());
    window.harness.drag_at(from.center());
    window.harness.hover_at(to);
    window.harness.run_steps(3);
    window.harness.drop_at(to);
    window.until(|window| window.editor().document().pack().levels[2].name() == Some(&name));
}

#[test]
fn the_list_marks_a_lost_intention_on_a_level_that_is_not_open() {
    let levels = r#"Bloxorz(rows: ["X..O"], intended: "RR"), Bloxorz(name: "Cut short", rows: ["X..O"], intended: "RLRR")"#;
    let mut window = Window::pasting(&format!("Pack(version: 1, levels: [{levels}])"));
    window.sees("Cut short, Not as intended");
    assert_eq!(window.harness.query_all_by_label_contains("Not as intended").count(), 1);
}

#[test]
fn every_control_has_a_name() {
    let mut window = Window::open();
    let check = |window: &Window| {
        let roles = [
            Role::Button,
            Role::Slider,
            Role::SpinButton,
            Role::TextInput,
            Role::MultilineTextInput,
            Role::CheckBox,
            Role::ComboBox,
        ];
        for node in roles.into_iter().flat_map(|role| window.harness.query_all_by_role(role)) {
            assert!(
                node.accesskit_node().label().is_some_and(|label| !label.is_empty()),
                "{node:?}"
            );
        }
    };
    window.key(Modifiers::COMMAND, Key::P);
    window.enter("example: mech");
    for label in ["Level", "Insight", "History", "Play"] {
        window.click(label);
        check(&window);
    }
    for key in [Key::E, Key::G, Key::U] {
        window.key(Modifiers::COMMAND, key);
        check(&window);
        window.key(Modifiers::NONE, Key::Escape);
    }
}

#[test]
fn a_huge_name_or_note_is_kept_whole_and_shown_in_part() {
    let huge = "word ".repeat(800_000);
    let pack = format!(
        r#"Pack(version: 1, levels: [Bloxorz(name: "{huge}", notes: "{huge}", rows: ["X..O"])])"#
    );
    let mut window = Window::pasting(&pack);
    window.sees("Shorten");
    for node in window.harness.query_all_by(|_| true) {
        let node = node.accesskit_node();
        assert!(node.label().into_iter().chain(node.value()).all(|text| text.len() < 1000));
    }
    assert_eq!(window.editor().document().level().about.notes, huge);
}

#[test]
fn the_toolbar_fits_the_narrowest_window() {
    let mut window = Window::open();
    window.harness.set_size(egui::vec2(800.0, 440.0));
    window.click("Wire");
    let [first, last, play] = ["Brush", "What a new wire does", "Play"]
        .map(|label| window.harness.get_by_label(label).rect());
    assert!(
        last.top() < first.bottom() && last.right() < play.left() && play.right() <= 800.0,
        "{last:?} {play:?}"
    );
    assert!(window.harness.query_by_label("+ Maze").is_none());
    window.click("Level list");
    window.sees("+ Maze");
}

#[test]
fn moves_to_try_are_typed_one_by_one() {
    let mut window = Window::pasting("4 4\nX...\n....\n....\n...O");
    window.click("Route");
    window.sees("Shortest solution 1 of");
    window.click("Moves to try");
    for letter in ["R", "D", "D"] {
        window.event(Event::Text(letter.into()));
        window.until(|window| window.editor().analysis().shown().is_some());
    }
    assert_eq!(window.editor().analysis().shown().unwrap().moves.to_string(), "RDD");
}

#[test]
fn the_list_scrolls_to_the_level_that_its_filter_opens() {
    let mut window = Window::open();
    for _ in 0..20 {
        window.click("+ Bloxorz");
    }
    for number in [20, 1] {
        window.key(Modifiers::COMMAND, Key::F);
        window.enter(&number.to_string());
        assert!(
            window.harness.state().state.listed_levels.contains(&(number - 1)),
            "level {number}"
        );
    }
}

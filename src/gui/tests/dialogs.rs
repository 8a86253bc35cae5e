//! The finder, the generator, the legend and the pack's table.

use super::*;

#[test]
fn the_finder_runs_a_command_and_new_asks_first() {
    let mut window = Window::pasting("1 4\nX..O");
    window.key(Modifiers::COMMAND, Key::P);
    window.enter("flip hor");
    assert_eq!(rows(window.editor()), "O..X");
    window.key(Modifiers::COMMAND, Key::N);
    window.click("Cancel");
    assert_eq!(rows(window.editor()), "O..X");
}

#[test]
fn enter_starts_the_generator_and_then_keeps_what_is_chosen() {
    let mut window = Window::open();
    let levels = window.editor().document().pack().levels.len();
    window.key(Modifiers::COMMAND, Key::G);
    window.harness.get_by_label("Dense").click();
    window.until(|_| true);
    window.key(Modifiers::NONE, Key::Enter);
    window.until(|window| window.harness.query_by_label_contains("Candidate 1:").is_some());
    window.harness.get_by_label_contains("Candidate 1:").click();
    window.until(|window| window.editor().gallery().chosen().len() == 1);
    window.key(Modifiers::NONE, Key::Enter);
    assert_eq!(window.editor().document().pack().levels.len(), levels + 1);
    window.sees("Solvable in");
}

#[test]
fn a_pasted_grid_waits_for_its_legend_which_is_remembered() {
    let mut window = Window::pasting("[[2, 1, 1, 3], [1, 1, 1, 1]]");
    for (symbol, tile) in [("2", "Start"), ("1", "Floor"), ("3", "Goal")] {
        assert_ne!(rows(window.editor()), "X..O ....");
        window.click(&format!("What {symbol} is"));
        window.click(tile);
    }
    window.sees("2 moves");
    window.click("Add level");
    assert_eq!(rows(window.editor()), "X..O ....");
    assert_eq!(window.harness.state().state.preferences.legend, "2=start 1=floor 3=goal");
}

#[test]
fn a_list_in_a_dialog_opens_above_it_however_quick_the_click() {
    let mut window = Window::pasting("[[2, 1, 1, 3], [1, 1, 1, 1]]");
    for tile in ["Goal", "Start"] {
        window.sees("What 2 is");
        window.quick_click(
            window.harness.get_by_label("What 2 is").rect().center(),
            PointerButton::Primary,
        );
        let entry = window.harness.get_all_by_label(tile).last().unwrap().rect();
        window.quick_click(entry.center(), PointerButton::Primary);
        assert_eq!(window.harness.get_by_label("What 2 is").value().as_deref(), Some(tile));
    }
}

#[test]
fn the_pack_takes_the_order_of_its_table() {
    let mut window = Window::open();
    window.key(Modifiers::COMMAND, Key::N);
    window.event(Event::Paste("1 7\nX.....O\n1 4\nX..O\n".into()));
    window.key(Modifiers::COMMAND, Key::K);
    window.until(|window| {
        window
            .editor()
            .pack()
            .levels
            .iter()
            .all(|level| window.editor().analysis().has_final_figures(level))
    });
    window.click("Moves");
    window.click("Put the pack in this order");
    let document = window.editor().document();
    let widths: Vec<i32> =
        document.pack().levels.iter().map(|level| level.board.area().cols).collect();
    assert_eq!((widths, document.current()), (vec![4, 7], 1));
}

#[test]
fn the_key_for_quit_works_while_a_dialog_is_open() {
    let mut window = Window::pasting("1 4\nX..O");
    window.key(Modifiers::COMMAND, Key::K);
    window.key(Modifiers::COMMAND, Key::Q);
    window.until(|window| window.harness.state().state.files.question().is_some());
}

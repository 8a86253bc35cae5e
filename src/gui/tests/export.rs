//! Saving and exporting.

use std::fs;

use super::*;
use crate::editor::LevelCommand;
use crate::pack::Pack;

#[test]
fn paint_break_undo_save_and_export() {
    let mut window = Window::pasting("1 4\nX..O");
    window.click("Fragile tile");
    window.drag(PointerButton::Primary, (0, 1), (0, 2));
    window.sees("Solvable in 2 moves");
    window.drag(PointerButton::Secondary, (0, 2), (0, 2));
    window.sees("Unsolvable since your last edit");
    window.click("Undo");
    window.sees("Solvable in 2 moves");

    let (pack, input) = (window.folder.path().join("my.pack"), window.folder.path().join("my.in"));
    window.key(Modifiers::COMMAND, Key::S);
    window.enter_path(&pack);
    assert_eq!(&Pack::parse(fs::read(pack).unwrap()).unwrap(), window.editor().document().pack());
    window.key(Modifiers::COMMAND, Key::E);
    window.click("Judge input");
    window.click("Save…");
    window.enter_path(&input);
    window.key(Modifiers::COMMAND, Key::E);
    window.sees("Copy input");
    assert_eq!(fs::read_to_string(&input).unwrap(), "3 6\n######\n#XEEO#\n######\n0 0\n");
    assert_eq!(fs::read_to_string(input.with_extension("out")).unwrap(), "2\n");
}

#[test]
fn json_for_a_game_has_no_notes_and_is_marked_as_an_export() {
    let mut window = Window::pasting(
        r#"Pack(version: 1, levels: [Bloxorz(notes: "Roll right", rows: ["X..O"])])"#,
    );
    window.key(Modifiers::COMMAND, Key::E);
    window.click("More");
    window.click("JSON");
    window.click("Save…");
    let path = window.folder.path().join("game.json");
    window.enter_path(&path);
    let json = fs::read_to_string(path).unwrap();
    assert!(json.contains("\"exported\": true") && !json.contains("Roll right"), "{json}");
}

#[test]
fn a_picture_in_the_other_theme_makes_its_textures_once() {
    let mut window = Window::open();
    window.key(Modifiers::COMMAND, Key::E);
    window.click("More");
    window.click("Picture");
    let textures = |window: &Window| {
        let mut ids: Vec<_> =
            window.harness.ctx.tex_manager().read().allocated().map(|(&id, _)| id).collect();
        ids.sort();
        ids
    };
    for _ in ["dark", "light"] {
        window.click("Dark");
        let before = textures(&window);
        window.harness.run_steps(3);
        assert_eq!(textures(&window), before);
    }
}

#[test]
fn a_wired_level_is_offered_as_a_game_and_gets_its_extension() {
    let mut window = Window::pasting(r#"Pack(version: 1, levels: [Bloxorz(rows: ["X.S-..O"])])"#);
    window.key(Modifiers::COMMAND, Key::E);
    window.click("More");
    window.click("JSON");
    window.click("Save…");
    let path = window.folder.path().join("cave");
    window.enter_path(&path);
    assert!(path.with_extension("json").is_file() && !path.exists());
}

#[test]
fn an_export_is_of_the_chosen_levels_unless_that_is_turned_off() {
    let mut window = Window::open();
    window.key(Modifiers::COMMAND, Key::N);
    window.event(Event::Paste("1 4\nX..O\n1 5\nX...O\n1 6\nX....O\n".into()));
    window.harness.state_mut().state.editor.run(LevelCommand::Toggle(2));
    for (name, widths) in [("chosen.json", vec![4, 6]), ("all.json", vec![4, 5, 6])] {
        window.key(Modifiers::COMMAND, Key::E);
        window.click("More");
        window.click("JSON");
        if widths.len() == 3 {
            window.click("Only the 2 chosen levels");
        }
        window.click("Save…");
        let path = window.folder.path().join(name);
        window.enter_path(&path);
        let pack = Pack::parse(fs::read(path).unwrap()).unwrap();
        assert_eq!(Vec::from_iter(pack.levels.iter().map(|level| level.board.area().cols)), widths);
    }
}

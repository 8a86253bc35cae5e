//! What is made of pasted text.

use super::*;

/// The notice, and whether a legend is asked for.
fn paste(editor: &mut Editor, text: &str) -> (String, bool) {
    editor.run(Command::Paste(text.into()));
    let notice = editor.take_notice().map(|notice| notice.text).unwrap_or_default();
    (notice, editor.outbox.pasted_grid.take().is_some())
}

fn both_puzzles() -> [Editor; 2] {
    [board("X..O"), first_board(SAMPLE_MAZE)].map(editor_on)
}

#[test]
fn a_legend_is_asked_for_only_for_a_bare_grid_and_never_on_a_maze() {
    let [mut tiles, mut maze] = both_puzzles();
    for grid in ["B11100\n11111X\n", "map = [[2, 1, 1, 3], [1, 1, 1, 1]]"] {
        assert!(paste(&mut tiles, grid).1, "{grid}");
        let (notice, asks) = paste(&mut maze, grid);
        assert!(
            !asks && notice.starts_with("Can't paste") && !notice.contains("--legend"),
            "{notice}"
        );
    }
}

#[test]
fn text_with_no_level_in_it_is_told_so() {
    let program = "#include <cstdio>\nint to[3][4] = {{1,1,2,2},{0,0,1,1},{2,2,0,0}};\nint main() {\n  return 0;\n}\n";
    for mut editor in both_puzzles() {
        for text in [program, "Dear all,\nthe meeting is on Monday.\nBring your levels.\n"] {
            assert_eq!(
                paste(&mut editor, text),
                ("Can't paste: there is no level in that text".into(), false)
            );
        }
    }
}

#[test]
fn a_maze_as_it_is_on_the_screen_is_a_new_level() {
    for mut editor in both_puzzles() {
        assert!(!paste(&mut editor, "2\t6\t4\t3\t\n\t8\t7\t5\t\n\t2\t11\t2\t13\n").1);
        assert_eq!((editor.board(), editor.document.current()), (&first_board(SAMPLE_MAZE), 1));
    }
}

#[test]
fn a_blank_cell_is_named_and_a_good_paste_replaces_the_error() {
    let mut editor = editor_on(first_board(SAMPLE_MAZE));
    for (text, line) in [
        ("6\t4\t3\n8\t\t5\n2\t11\t2", 2),
        ("6\t\t3\n8\t7\t5\n2\t11\t2", 1),
        ("6,4,3\n8,7,5\n2,,2", 3),
    ] {
        let notice = paste(&mut editor, text).0;
        assert!(
            notice.contains(&format!("line {line}: expected a number in every cell")),
            "{notice}"
        );
    }
    assert_eq!(paste(&mut editor, "6\t4\t3\n8\t9\t5\n2\t11\t2").0, "Pasted 9 numbers");
}

#[test]
fn a_row_that_is_skipped_is_warned_of() {
    assert!(paste(&mut editor_on(board("X..O")), "X..O\n\nNote\n....\n").0.contains("line 4"));
}

#[test]
fn a_large_maze_is_copied_off_the_window_s_thread() {
    let mut editor = editor_on(Board::Maze(crate::puzzle::maze::Maze::uniform(150, 7)));
    editor.run(BoardCommand::SelectAll);
    editor.run(BoardCommand::Copy);
    assert_eq!(editor.take_copied_text(), None);
    until(&mut editor, |editor| editor.outbox.copied_text.is_some());
    assert_eq!(editor.take_copied_text().unwrap().matches('7').count(), 150 * 150);
}

#[test]
fn a_long_paste_goes_to_the_level_that_it_was_for() {
    let mut editor = editor_on(Board::Maze(crate::puzzle::maze::Maze::uniform(3, 1)));
    editor.run(LevelCommand::Add(Puzzle::Maze));
    editor.run(Command::Paste(format!("{}\n", ["7"; 60].join("\t")).repeat(60)));
    editor.run(LevelCommand::Open(0));
    until(&mut editor, |editor| !editor.is_busy());
    let sides = Vec::from_iter(editor.pack().levels.iter().map(|level| level.board.area().rows));
    assert_eq!(sides, [3, 60]);
}

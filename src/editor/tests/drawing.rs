//! Drawing a route, and fitting the level to it.

use super::*;
use crate::examples;
use crate::puzzle::bloxorz::WireAction;

fn steer(editor: &mut Editor, letters: &str) {
    for key in letters.chars() {
        let tile = match key {
            '1' => Tile::Floor,
            '2' => Tile::Fragile,
            '5' => Tile::SoftSwitch,
            '6' => Tile::HeavySwitch,
            '8' => Tile::RetractedBridge,
            '9' => Tile::Split,
            _ => {
                editor.run(DrawInput::Move(Solution::parse(&key.to_string()).unwrap().0[0]));
                continue;
            }
        };
        editor.run(TileCommand::Brush(Brush::of(tile)));
    }
}

#[track_caller]
fn until_as_intended(editor: &mut Editor) {
    until(editor, |editor| {
        !editor.is_busy() && editor.analysis().report().is_some_and(Report::is_as_intended)
    });
}

fn pin(editor: &Editor) -> String {
    editor.document.level().pinned_moves().unwrap().to_string()
}

fn drawn_maze() -> Editor {
    let mut editor = Editor::new(Pack::of([examples::blank(Puzzle::Maze)]), jobs());
    // It overshoots and backs up on row 2, and crosses itself at (2, 2).
    stroke(&mut editor, &[(0, -1), (0, 2), (4, 2), (4, 0), (2, 0), (2, 5), (2, 4), (5, 4), (5, 6)]);
    until_as_intended(&mut editor);
    editor
}

#[test]
fn a_path_dragged_from_s_becomes_the_only_solution_in_one_step() {
    let mut editor = drawn_maze();
    assert_eq!(pin(&editor), "RRRDDDDLLUURRRRDDDRR");
    assert!(editor.document.level().must_be_unique() && editor.mode().drawing().is_none());
    assert!(
        editor
            .board()
            .maze()
            .unwrap()
            .numbers
            .values()
            .iter()
            .filter(|&&number| number == 1)
            .count()
            < 4
    );
    editor.run(Command::Undo);
    assert_eq!((editor.document.level(), steps(&editor)), (&examples::blank(Puzzle::Maze), 1));
}

#[test]
fn the_numbers_follow_a_path_that_is_not_finished() {
    let mut editor = editor_on(first_board("3 7 17\n13 19 17\n17 13 19\n19 17 13"));
    editor.run(Command::ToggleDrawing);
    steer(&mut editor, "RRDL");
    until(&mut editor, |editor| !editor.is_busy());
    assert_eq!(editor.analysis().pinned().unwrap().faults.len(), 0);
    editor.run(Command::Cancel);
    assert_eq!((pin(&editor), editor.analysis().lost_pin().is_some()), ("RRDL".into(), true));
}

#[test]
fn a_typed_number_is_locked_through_a_fix_and_false_trails() {
    let (mut editor, cell) = (drawn_maze(), Cell::new(3, 2));
    stroke(&mut editor, &[(3, 2)]);
    editor.run(NumberCommand::Type("23".into()));
    editor.run(Command::FinishInput);
    let interest = Interest { shows_details: true, ..Interest::default() };
    until_showing(&mut editor, &interest, |editor| editor.analysis().fix(0).is_some());
    editor.run(Command::Fix(0));
    let mut mazes = Vec::new();
    for _ in 0..3 {
        until_as_intended(&mut editor);
        let maze = editor.board().maze().unwrap().clone();
        assert!(maze.get(cell) == Some(23) && !mazes.contains(&maze));
        mazes.push(maze);
        editor.run(Command::FillWithFalseTrails(None));
    }
    editor.run(NumberCommand::ToggleLock);
    assert!(editor.board().maze().unwrap().locked.is_empty());
}

#[test]
fn a_roll_on_an_empty_board_lays_its_tiles_and_its_goal() {
    let mut editor = editor_on(board("## ##"));
    editor.run(Command::ToggleDrawing);
    stroke(&mut editor, &[(0, 0), (0, 6), (0, 3)]);
    assert_eq!(rows(&editor), "X... ####");
    steer(&mut editor, "UU");
    editor.run(DrawInput::Finish);
    until_as_intended(&mut editor);
    assert_eq!((rows(&editor), steps(&editor)), ("###O ###. ###. X... ####".into(), 1));
}

#[test]
fn a_move_that_would_cut_across_is_marked_before_it_is_made() {
    let mut editor = editor_on(board("X"));
    editor.run(Command::ToggleDrawing);
    steer(&mut editor, "RDDDL");
    until(&mut editor, |editor| !editor.is_busy());
    let review = |editor: &Editor| editor.mode().drawing().unwrap().sketch.review.clone();
    let found = review(&editor).unwrap();
    assert!(found.misfit.is_none() && found.cutting_moves.contains(&Direction::Up));
    assert!(!found.cutting_moves.contains(&Direction::Left));
    steer(&mut editor, "U");
    until(&mut editor, |editor| review(editor).is_some_and(|found| found.misfit.is_some()));
}

#[test]
fn undo_goes_input_by_input_and_the_history_keeps_a_tail_that_was_cut_off() {
    let mut editor = editor_on(board("X"));
    editor.run(Command::ToggleDrawing);
    steer(&mut editor, "RRDDRR");
    let whole = editor.document.level().clone();
    stroke(&mut editor, &[(0, 1)]);
    for (command, moves) in
        [(Command::Undo, "RRDDRR"), (Command::Undo, "RRDDR"), (Command::Redo, "RRDDRR")]
    {
        editor.run(command);
        assert_eq!((pin(&editor), editor.mode().drawing().is_some()), (moves.into(), true));
    }
    editor.run(Command::Redo);
    editor.run(Command::Cancel);
    assert_eq!((pin(&editor), steps(&editor)), ("R".into(), 2));
    editor.run(Command::Undo);
    assert_eq!(editor.document.level(), &whole);
    editor.run(Command::Undo);
    assert_eq!(rows(&editor), "X");
}

#[test]
fn only_enter_puts_the_goal_down() {
    for command in [Command::Cancel, Command::FinishInput, LevelCommand::Copy.into()] {
        let mut editor = editor_on(board("X"));
        editor.run(Command::ToggleDrawing);
        steer(&mut editor, "RR");
        editor.run(command);
        assert_eq!(rows(&editor), "X...");
    }
}

#[test]
fn numbers_typed_before_the_path_are_kept_or_the_reason_is_given() {
    for (numbers, fits) in [([14, 3, 17], true), ([14, 3, 2017], false)] {
        let mut editor = Editor::new(Pack::of([examples::blank(Puzzle::Maze)]), jobs());
        for (col, number) in (1..).zip(numbers) {
            stroke(&mut editor, &[(0, col)]);
            editor.run(NumberCommand::Type(number.to_string()));
        }
        stroke(&mut editor, &[(0, -1), (0, 5), (5, 5), (5, 6)]);
        until(&mut editor, |editor| !editor.is_busy() && editor.analysis().report().is_some());
        assert_eq!(editor.board().maze().unwrap().numbers.row(0)[1..4], numbers);
        assert_eq!(
            editor.take_notice().is_some_and(|notice| notice.text.contains("(0, 3)")),
            !fits
        );
    }
}

#[test]
fn a_typed_maze_is_told_what_must_change_and_gets_it_back_when_the_path_backs_up() {
    let typed = first_board("3 7 17\n13 19 17\n17 13 19\n19 17 13");
    let mut editor = editor_on(typed.clone());
    editor.run(Command::ToggleDrawing);
    for step in ["R", "R", "R"] {
        steer(&mut editor, step);
        until(&mut editor, |editor| !editor.is_busy());
    }
    let adjustment = editor.adjustment().unwrap();
    assert!(adjustment.words.contains("7 + 13 = 20, and 19 doesn't divide 20"), "{adjustment:?}");
    let changed = typed
        .maze()
        .unwrap()
        .cells()
        .filter(|&cell| typed.paint_at(cell) != editor.board().paint_at(cell));
    assert_eq!(Vec::from_iter(changed), adjustment.cells);
    steer(&mut editor, "LL");
    until(&mut editor, |editor| !editor.is_busy());
    assert_eq!((editor.board(), editor.adjustment()), (&typed, None));
}

#[test]
fn a_tile_that_turns_fragile_is_marked_and_told() {
    let mut editor = Editor::new(Pack::of([examples::blank(Puzzle::Bloxorz)]), jobs());
    editor.run(Command::ToggleDrawing);
    stroke(&mut editor, &[(5, 1)]);
    steer(&mut editor, "UURURRRRDRDDLDLLULURDLDL");
    editor.run(DrawInput::Finish);
    until_as_intended(&mut editor);
    let (adjustment, tiles) =
        (editor.adjustment().unwrap(), &editor.board().terrain().unwrap().tiles);
    let fragile = Vec::from_iter(
        tiles.entries().filter(|entry| entry.1 == Tile::Fragile).map(|entry| entry.0),
    );
    assert!(
        adjustment.cells == fragile && adjustment.words.contains("fragile") && steps(&editor) == 1
    );
}

#[test]
fn a_fit_outlasts_a_stroke_and_a_fit_on_another_level() {
    let maze = drawn_maze().document.level().clone();
    let mut editor =
        Editor::new(Pack::of([maze.clone(), maze.duplicate(), Level::new(board("X..O"))]), jobs());
    editor.jobs.pool.hold();
    for _ in 0..2 {
        editor.run(Command::FillWithFalseTrails(None));
        editor.run(LevelCommand::OpenNext);
    }
    gesture(&mut editor, &[(1, 0)], Press::default());
    editor.jobs.pool.work_off();
    editor.refresh(&Interest::default());
    editor.run(Pointer::Release);
    editor.refresh(&Interest::default());
    assert!(editor.document.pack().levels[..2].iter().all(|level| level.board != maze.board));
}

#[test]
fn ground_that_is_swept_passes_under_what_stands_on_it_but_a_click_replaces_that() {
    for tool in [ToolKind::Brush, ToolKind::Line, ToolKind::Rectangle] {
        let gate = wired("X#S-#O", "switches: [(at: (0, 2), extend: [(0, 3)])]");
        let mut editor = editor_on(gate.clone());
        editor.run(TileCommand::Tool(tool));
        stroke(&mut editor, &[(0, 0), (0, 5)]);
        assert_eq!(
            (rows(&editor), &editor.board().terrain().unwrap().wiring),
            ("X.S-.O".into(), &gate.terrain().unwrap().wiring)
        );
        stroke(&mut editor, &[(0, 5)]);
        assert_eq!(rows(&editor), "X.S-..");
    }
}

#[test]
fn the_map_moves_a_selected_switch_with_its_wires() {
    let mut editor =
        editor_on(wired("X.S-..O .######", "switches: [(at: (0, 2), extend: [(0, 3)])]"));
    editor.run(TileCommand::Tool(ToolKind::Select));
    stroke(&mut editor, &[(0, 2)]);
    let at = |editor: &Editor, row, col| {
        editor.analysis().what_if().map(|(_, map)| map[Cell::new(row, col)])
    };
    let interest = Interest { overlay: Overlay::WhatIf, ..Interest::default() };
    until_showing(&mut editor, &interest, |editor| {
        at(editor, 0, 1) == Some(WhatIfCell::Gives(Answer::Moves(4)))
    });
    assert_eq!(at(&editor, 0, 4), Some(WhatIfCell::Gives(Answer::Impossible)));
}

fn drawing(keys: &str) -> Editor {
    let mut editor = editor_on(board("X"));
    editor.run(Command::ToggleDrawing);
    steer(&mut editor, keys);
    editor
}

fn warning(editor: &mut Editor) -> Option<String> {
    let review = |editor: &Editor| editor.mode().drawing().unwrap().sketch.review.clone();
    until(editor, |editor| review(editor).is_some());
    Some(review(editor)?.misfit?.reason)
}

#[test]
fn the_pen_lays_a_switch_off_the_way_and_its_bridge_and_takes_them_up_again() {
    let mut editor = drawing("RRDD6UU");
    assert_eq!(warning(&mut editor), None);
    steer(&mut editor, "R8R2R1R");
    assert_eq!(
        (warning(&mut editor), rows(&editor)),
        (None, "X...--.EE. ###.###### ###.###### ###H######".into())
    );
    editor.run(DrawInput::Finish);
    until_as_intended(&mut editor);
    assert_eq!((editor.document.level().needs(), steps(&editor)), (&[Cell::new(3, 3)][..], 1));
    editor.run(Command::ToggleDrawing);
    for _ in 0..7 {
        editor.run(DrawInput::Back);
    }
    let terrain = editor.board().terrain().unwrap();
    assert!(!terrain.has_mechanisms() && terrain.wiring == Default::default());
}

#[test]
fn a_switch_that_is_pressed_again_toggles() {
    let mut editor = drawing("RR6R8RRR6LL");
    let actions = |editor: &Editor| {
        Vec::from_iter(editor.board().terrain().unwrap().wiring.wires().map(|wire| wire.1))
    };
    assert_eq!(actions(&editor), [WireAction::Extend; 2]);
    steer(&mut editor, "LLD8D");
    assert_eq!(actions(&editor), [[WireAction::Toggle; 2], [WireAction::Extend; 2]].concat());
    editor.run(DrawInput::Finish);
    until_as_intended(&mut editor);
    assert_eq!(editor.document.level().needs().len(), 2);
}

#[test]
fn a_split_asks_for_its_landing_cells_and_undo_calls_it_off() {
    let mut editor = drawing("RR9");
    editor.run(Command::Undo);
    assert!(pin(&editor) == "RR" && editor.mode().drawing().unwrap().aim.is_none());
    steer(&mut editor, "9");
    for target in [(2, 0), (2, 1), (2, 6)] {
        stroke(&mut editor, &[target]);
    }
    steer(&mut editor, "R5SL8LLD");
    assert_eq!(rows(&editor), "X..Y### ####### .S#..-. ###.###");
}

#[test]
fn a_mechanism_that_cannot_go_there_changes_nothing_and_says_why() {
    for (keys, key, words) in [
        ("R", "6", "standing"),
        ("RR", "8", "switch first"),
        ("R", "9", "standing"),
        ("RR6L", "8", "Move 1 "),
    ] {
        let mut editor = drawing(keys);
        let before = editor.document.level().clone();
        steer(&mut editor, key);
        assert!(
            editor.take_notice().unwrap().text.contains(words)
                && *editor.document.level() == before,
            "{keys}{key}"
        );
    }
}

#[test]
fn the_pen_says_at_once_that_a_switch_can_be_skipped() {
    let mut editor = editor_on(board("X...... ....... ....... ......."));
    editor.run(Command::ToggleDrawing);
    steer(&mut editor, "RR6R8R");
    assert_eq!(
        warning(&mut editor).unwrap(),
        "the block can get here without the heavy switch at (0, 3)"
    );
}

#[test]
fn a_detour_keeps_the_rest_of_the_route_and_only_its_tiles() {
    let mut editor = drawing("RRRRRR6R8R");
    editor.run(DrawInput::Finish);
    editor.run(Command::ToggleDrawing);
    stroke(&mut editor, &[(0, 3)]);
    steer(&mut editor, "DDRRUU");
    until_as_intended(&mut editor);
    assert_eq!(pin(&editor), "RRDDRRUURRRR");
    assert_eq!(rows(&editor), "X...##...H--O ###.##.###### ###.##.###### ###....######");

    let mut editor = drawn_maze();
    editor.run(Command::ToggleDrawing);
    stroke(&mut editor, &[(0, 0), (1, 0), (1, 2), (2, 2)]);
    until_as_intended(&mut editor);
    assert_eq!(pin(&editor), "RDRRDDDLLUURRRRDDDRR");
}

#[test]
fn a_mazes_largest_number_is_its_own() {
    let mazes = ["2 3 9\n4 5\n6 7", "2 3 40\n4 5\n6 7"].map(|text| Level::new(first_board(text)));
    let mut editor = Editor::new(Pack::of(mazes), jobs());
    assert_eq!(editor.largest_number(), 9);
    editor.run(NumberCommand::Largest(12));
    editor.run(LevelCommand::OpenNext);
    assert_eq!(editor.largest_number(), 40);
}

#[test]
fn a_cut_across_is_seen_though_it_leaves_the_bridges_otherwise() {
    let mut editor = editor_on(board("X"));
    editor.run(Command::ToggleDrawing);
    steer(&mut editor, "RR6R8RDDLLLLU");
    let mut level = editor.document.level().clone();
    level.set_needs(Vec::new());
    let (terrain, moves) = (level.board.terrain().unwrap(), level.pinned_moves().unwrap());
    let cut =
        crate::propose::fit::cut_across(terrain, moves, &Default::default()).unwrap().unwrap();
    assert!(cut.reason.starts_with("another way takes 1 move"), "{cut:?}");
}

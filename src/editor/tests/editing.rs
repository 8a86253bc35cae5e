//! Tools, selections, wiring and typing.

use super::*;

#[test]
fn each_tool_paints_its_shape_as_one_step() {
    const BEFORE: &str = "..#. ..#. ....";
    for (tool, cells, after) in [
        (ToolKind::Brush, &[(0, 0), (2, 0), (2, 3)][..], "E.#. E.#. EEEE"),
        (ToolKind::Eraser, &[(2, 0), (2, 1)], "..#. ..#. ##.."),
        (ToolKind::Line, &[(0, 0), (2, 0), (0, 3)], "EEEE ..#. ...."),
        (ToolKind::Rectangle, &[(0, 0), (9, 9), (1, 1)], "EE#. EE#. ...."),
        (ToolKind::Fill, &[(0, 2)], "..E. ..E. ...."),
    ] {
        let mut editor = holding(BEFORE, tool, Tile::Fragile);
        stroke(&mut editor, cells);
        assert_eq!(rows(&editor), after, "{tool:?}");
        editor.run(Command::Undo);
        assert_eq!((rows(&editor), editor.can(&Command::Undo)), (BEFORE.into(), false));
    }
}

#[test]
fn escape_takes_back_a_stroke_and_the_growth_it_caused() {
    let mut editor = editor_on(board("X..O"));
    gesture(&mut editor, &[(-1, 0)], Press::default());
    assert_eq!(rows(&editor), ".### X..O");
    editor.run(Command::Cancel);
    assert_eq!((rows(&editor), editor.document.history().len()), ("X..O".into(), 0));
}

#[test]
fn shift_draws_a_line_the_right_button_erases_and_mirrors_repeat() {
    let mut editor = holding("..... .....", ToolKind::Brush, Tile::Fragile);
    stroke(&mut editor, &[(0, 0)]);
    gesture(&mut editor, &[(0, 3)], Press { shift: true, ..Press::default() });
    editor.run(TileCommand::Mirror(Axis::LeftRight));
    gesture(&mut editor, &[(1, 1)], Press { erases: true, ..Press::default() });
    assert_eq!(rows(&editor), "EEEE. .#.#.");
}

#[test]
fn the_eyedropper_takes_a_tile_and_the_start_moves() {
    let mut editor = holding("XE.O ....", ToolKind::Pick, Tile::Floor);
    stroke(&mut editor, &[(0, 1)]);
    assert_eq!(
        (editor.settings().brush.tile, editor.settings().tool),
        (Tile::Fragile, ToolKind::Brush)
    );
    editor.run(TileCommand::Brush(Brush::start(Pose::InColumn)));
    stroke(&mut editor, &[(0, 2)]);
    assert_eq!(rows(&editor), ".EXO ..X.");
}

#[test]
fn the_keyboard_alone_draws_a_rectangle() {
    let mut editor = holding("... ...", ToolKind::Rectangle, Tile::Fragile);
    let [down, right] = [Direction::Down, Direction::Right]
        .map(|direction| Command::from(BoardCommand::Cursor(direction)));
    for command in
        [right.clone(), TileCommand::Apply.into(), down, right, TileCommand::Apply.into()]
    {
        editor.run(command);
    }
    assert_eq!(rows(&editor), ".EE .EE");
}

#[test]
fn a_selection_overwrites_only_where_it_ends_up() {
    let before = wired("EX.S ..-O", "switches: [(at: (0, 3), toggle: [(1, 2)])]");
    let mut editor = editor_on(before.clone());
    editor.run(TileCommand::Tool(ToolKind::Select));
    stroke(&mut editor, &[(0, 0), (0, 1)]);
    let [up, down, left, right] = Direction::ALL.map(BoardCommand::Nudge);
    let [turn, flip] = [Turn::RotateRight, Turn::FlipVertical].map(BoardCommand::Turn);
    for command in [right, right, down, left] {
        editor.run(command);
    }
    assert_eq!(rows(&editor), "##.S .EXO");
    stroke(&mut editor, &[(1, 1), (1, 2), (0, 0)]);
    for command in [turn, flip, turn, flip] {
        editor.run(command);
    }
    assert_eq!(editor.board(), &before);

    for command in [up, down, down] {
        editor.run(command);
    }
    assert_eq!(rows(&editor), "#### ##.S EX-O");
    stroke(&mut editor, &[(1, 0)]);
    stroke(&mut editor, &[(2, 1), (2, 0)]);
    editor.run(up);
    assert_eq!(rows(&editor), "#### EX.S ##-O");
}

#[test]
fn holes_that_are_moved_or_pasted_are_transparent_unless_asked_to_erase() {
    let level = wired("E### .S-.", "switches: [(at: (1, 1), toggle: [(1, 2)])]");
    for (holes, last_row, wire_count) in
        [(Holes::Transparent, "ES-.", 1), (Holes::Erase, "E#-.", 0)]
    {
        for is_pasted in [false, true] {
            let mut editor = editor_on(level.clone());
            editor.run(TileCommand::Tool(ToolKind::Select));
            if is_pasted {
                editor.run(Command::Paste("E#".into()));
                gesture(&mut editor, &[(1, 0)], Press { holes, ..Press::default() });
            } else {
                stroke(&mut editor, &[(0, 0), (0, 1)]);
                gesture(&mut editor, &[(0, 0), (1, 0)], Press { holes, ..Press::default() });
            }
            editor.run(Pointer::Release);
            assert_eq!(
                (&rows(&editor)[5..], wires(&editor).len()),
                (last_row, wire_count),
                "{holes:?} {is_pasted}"
            );
        }
    }
}

fn wires(editor: &Editor) -> Vec<(Cell, WireAction, Cell)> {
    editor.board().terrain().unwrap().wiring.wires().collect()
}

#[test]
fn wires_are_made_by_pointing_and_follow_their_tiles() {
    let mut editor = holding("XS.--.O", ToolKind::Wire, Tile::Floor);
    stroke(&mut editor, &[(0, 1), (0, 4)]);
    let wire = |row, from, to| (Cell::new(row, from), WireAction::Toggle, Cell::new(row, to));
    assert_eq!(wires(&editor), [wire(0, 1, 3), wire(0, 1, 4)]);
    editor.run(BoardCommand::Resize(Direction::Up, 1));
    editor.run(BoardCommand::Turn(Turn::FlipHorizontal));
    assert_eq!(wires(&editor), [wire(1, 5, 3), wire(1, 5, 2)]);
    editor.run(TileCommand::Brush(Brush::of(Tile::Floor)));
    stroke(&mut editor, &[(1, 3)]);
    assert_eq!(wires(&editor), [wire(1, 5, 2)]);
    editor.run(Command::Undo);
    assert_eq!(wires(&editor).len(), 2);
}

#[test]
fn a_click_wires_a_whole_bridge_and_with_shift_one_cell() {
    for (shift, wired_cells) in [(false, vec![3, 4]), (true, vec![4])] {
        let mut editor = holding("X.S--.-O", ToolKind::Wire, Tile::Floor);
        stroke(&mut editor, &[(0, 2)]);
        gesture(&mut editor, &[(0, 4)], Press { shift, ..Press::default() });
        assert_eq!(Vec::from_iter(wires(&editor).iter().map(|wire| wire.2.col)), wired_cells);
    }
}

#[test]
fn a_split_takes_two_targets_that_are_apart() {
    let mut editor = holding("X..Y#...O", ToolKind::Wire, Tile::Floor);
    assert_eq!(answer(&mut editor), Answer::Invalid);
    for col in [3, 5, 6, 4, 7] {
        stroke(&mut editor, &[(0, col)]);
    }
    assert_eq!(
        editor.board().terrain().unwrap().wiring.splits[0].to,
        [5, 7].map(|col| Cell::new(0, col))
    );
    assert_eq!(answer(&mut editor), Answer::Moves(4));
}

#[test]
fn a_selection_is_moved_turned_cut_and_pasted_with_its_wires() {
    let mut editor = editor_on(wired("S-.. ....", "switches: [(at: (0, 0), extend: [(0, 1)])]"));
    editor.run(TileCommand::Tool(ToolKind::Select));
    stroke(&mut editor, &[(0, 0), (0, 1)]);
    stroke(&mut editor, &[(0, 0), (0, 2)]);
    editor.run(BoardCommand::Turn(Turn::RotateRight));
    assert_eq!(rows(&editor), "##S. ..-.");
    editor.run(BoardCommand::Cut);
    assert_eq!(wires(&editor), []);
    let text = editor.outbox.copied_text.take().unwrap();
    editor.run(Command::Paste(text));
    stroke(&mut editor, &[(0, 0)]);
    assert_eq!(
        (rows(&editor), wires(&editor)),
        ("S##. -.#.".into(), vec![(Cell::ORIGIN, WireAction::Extend, Cell::new(1, 0))])
    );
    editor.run(BoardCommand::Resize(Direction::Left, 3));
    editor.run(TileCommand::Crop);
    assert_eq!(rows(&editor), "S##. -.#.");
}

#[test]
fn a_maze_is_typed_and_pasted_like_a_spreadsheet() {
    let mut editor = editor_on(board("XO"));
    editor.run(Command::Paste(SAMPLE_MAZE.into()));
    let numbers = |editor: &Editor| editor.board().maze().unwrap().numbers.values().to_vec();
    editor.run(NumberCommand::Type("12".into()));
    editor.run(NumberCommand::NextCell);
    editor.run(NumberCommand::Type("0".into()));
    editor.run(BoardCommand::Cursor(Direction::Down));
    assert!(matches!(editor.mode(), Mode::Numbers(mode) if mode.entry().unwrap().error.is_some()));
    editor.run(Command::Undo);
    assert_eq!(numbers(&editor)[..3], [12, 4, 3]);

    editor.run(Command::Paste("9\t8\r\n7\t6\r\n".into()));
    editor.run(BoardCommand::Copy);
    assert_eq!(editor.outbox.copied_text.as_deref(), Some("9\t8\n7\t6\n"));
    assert_eq!(numbers(&editor), [12, 9, 8, 8, 7, 6, 2, 11, 2]);
    editor.run(NumberCommand::Type("5".into()));
    editor.run(NumberCommand::FillSelection);
    assert_eq!(numbers(&editor), [12, 5, 5, 8, 5, 5, 2, 11, 2]);
}

#[test]
fn a_first_mechanism_brings_game_rules_and_stored_levels_stay_strict() {
    let rules_after_adding_a_switch = |rows| {
        let mut editor = holding(rows, ToolKind::Brush, Tile::SoftSwitch);
        stroke(&mut editor, &[(0, 2)]);
        editor.board().terrain().unwrap().rules
    };
    assert_eq!(["X..O", "XS.O"].map(rules_after_adding_a_switch), [Ruleset::Game, Ruleset::Strict]);

    let mut editor = editor_on(wired("XS=O", "switches: [(at: (0, 1), retract: [(0, 2)])]"));
    until(&mut editor, |editor| {
        editor.analysis().disagreement().is_some_and(|other| other.answer == Answer::Moves(2))
    });
    editor.run(TileCommand::SetRules(Ruleset::Game));
    assert_eq!(answer(&mut editor), Answer::Moves(2));
    editor.run(Command::Undo);
    assert_eq!(answer(&mut editor), Answer::Impossible);
}

#[test]
fn a_selection_nudged_again_after_undo_leaves_no_holes() {
    let mut editor = holding("E.... .....", ToolKind::Select, Tile::Floor);
    stroke(&mut editor, &[(0, 0)]);
    editor.run(BoardCommand::Nudge(Direction::Right));
    editor.run(BoardCommand::Nudge(Direction::Right));
    editor.run(Command::Undo);
    editor.run(BoardCommand::Nudge(Direction::Down));
    assert_eq!(rows(&editor), "#.... .E...");
    editor.run(Command::GoTo(editor.document.history().state_at(0)));
    assert_eq!(editor.selection(), Some(Cell::ORIGIN.into()));
}

#[test]
fn a_loose_wire_at_the_limit_survives_being_turned_and_saved() {
    for turn in [Turn::FlipHorizontal, Turn::RotateLeft, Turn::RotateRight] {
        let mut editor = editor_on(wired(
            "XS.O",
            "switches: [(at: (0, 1), toggle: [(0, -32768), (-32768, 0)])]",
        ));
        editor.run(BoardCommand::Turn(turn));
        assert_eq!(&Pack::parse(editor.document.pack().to_ron()).unwrap(), editor.document.pack());
    }
}

#[test]
fn the_cursor_goes_along_with_a_nudged_selection() {
    let mut editor = editor_on(first_board(SAMPLE_MAZE));
    editor.run(BoardCommand::Extend(Direction::Down));
    for _ in 0..3 {
        editor.run(BoardCommand::Nudge(Direction::Right));
    }
    assert_eq!(editor.cursor(), Some(Cell::new(1, 2)));
}

#[test]
fn a_paste_that_is_moved_on_gives_back_what_it_covered() {
    let level = wired("XS.-.O ......", "switches: [(at: (0, 1), extend: [(0, 3)])]");
    let mut editor = editor_on(level.clone());
    editor.run(Command::Paste("EE".into()));
    stroke(&mut editor, &[(0, 1)]);
    assert_eq!(rows(&editor), "XEE-.O ......");
    editor.run(BoardCommand::Nudge(Direction::Down));
    assert_eq!(rows(&editor), "XS.-.O .EE...");
    assert_eq!(editor.board().terrain().unwrap().wiring, level.terrain().unwrap().wiring);
    editor.run(BoardCommand::Turn(Turn::RotateRight));
    assert_eq!(rows(&editor), "XS.-.O .E.... #E####");

    let mut editor = editor_on(first_board("2 1 1\n2 3\n4 5"));
    editor.run(Command::Paste("8\t9".into()));
    editor.run(BoardCommand::Nudge(Direction::Down));
    assert_eq!(editor.board().maze().unwrap().numbers.values(), [2, 3, 8, 9]);
}

#[test]
fn a_pasted_switch_keeps_its_wire_as_it_is_moved_past_the_edge() {
    let mut editor = editor_on(wired("XS.-.O", "switches: [(at: (0, 1), extend: [(0, 3)])]"));
    editor.run(TileCommand::Tool(ToolKind::Select));
    stroke(&mut editor, &[(0, 1)]);
    editor.run(BoardCommand::Copy);
    let copied = editor.take_copied_text().unwrap();
    editor.run(Command::Paste(copied));
    stroke(&mut editor, &[(-1, 2)]);
    editor.run(BoardCommand::Nudge(Direction::Up));
    let wires = "switches: [(at: (2, 1), extend: [(2, 3)]), (at: (0, 2), extend: [(2, 3)])]";
    let expected = wired("##S### ###### XS.-.O", wires);
    assert_eq!(rows(&editor), "##S### ###### XS.-.O");
    assert_eq!(editor.board().terrain().unwrap().wiring, expected.terrain().unwrap().wiring);
}

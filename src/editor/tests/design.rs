//! Pins, skips, routes, the table of levels and testers' results.

use super::*;
use crate::examples;
use crate::insight::Omission;

const SWITCH: Cell = Cell::new(0, 3);

fn gate() -> Editor {
    editor_on(wired(
        "X..S..--.O ########## ##########",
        "switches: [(at: (0, 3), toggle: [(0, 6), (0, 7)])]",
    ))
}

fn select(editor: &mut Editor, cell: (i32, i32)) {
    editor.run(TileCommand::Tool(ToolKind::Select));
    stroke(editor, &[cell]);
}

#[test]
fn pinning_records_the_needs_in_the_same_step_and_a_way_round_is_flagged() {
    let mut editor = gate();
    answer(&mut editor);
    editor.run(Command::Pin);
    until(&mut editor, |editor| editor.document.level().needs() == [SWITCH]);
    editor.run(Command::Undo);
    assert!(!editor.document.level().has_design());
    editor.run(Command::Redo);
    assert_eq!(
        (editor.document.level().needs(), editor.document.history().len()),
        (&[SWITCH][..], 1)
    );

    editor.run(TileCommand::Tool(ToolKind::Rectangle));
    stroke(&mut editor, &[(1, 0), (2, 9)]);
    until(&mut editor, |editor| {
        editor
            .analysis()
            .report()
            .is_some_and(|report| matches!(report.breach.found(), Some(Some(_))))
    });
    let step = editor.document.history().last_done().unwrap();
    assert_eq!((step.after.health.unwrap().is_astray, step.subject.as_str()), (true, "Level 1"));
    assert!(editor.analysis().health_of(editor.document.level()).unwrap().is_astray);

    editor.run(RouteChoice::Without(Omission::One(SWITCH, Tile::SoftSwitch)));
    until(&mut editor, |editor| editor.analysis().shown().is_some());
    assert!(editor.analysis().shown().unwrap().moves.moves() > 6);
    editor.run(Command::Require(SWITCH, false));
    until(&mut editor, |editor| editor.analysis().report().and_then(Report::health).is_some());
    assert!(!editor.analysis().report().unwrap().health().unwrap().is_astray);
}

#[test]
fn pasted_moves_are_shown_until_they_fall() {
    let mut editor = gate();
    editor.run(Command::Paste("r r d\n".into()));
    until(&mut editor, |editor| editor.analysis().shown().is_some());
    let replay = &editor.analysis().shown().unwrap().replay;
    assert!(replay.moves() == 2 && matches!(replay.ending, Ending::Failed(_)));
    editor.run(Command::Cancel);
    answer(&mut editor);
    editor.run(Seek::NextLeg);
    editor.run(Command::CopyMoves);
    assert_eq!((editor.analysis().step(), editor.take_copied_text()), (2, Some("RRRRRR".into())));
}

#[test]
fn a_switch_or_a_bridge_that_is_cut_and_pasted_keeps_its_wires() {
    for cell in [(0, 3), (0, 6)] {
        let mut editor = gate();
        select(&mut editor, cell);
        editor.run(BoardCommand::Cut);
        editor.run(LevelCommand::Add(Puzzle::Maze));
        editor.run(LevelCommand::OpenPrevious);
        editor.run(BoardCommand::Resize(Direction::Up, 1));
        let text = editor.take_copied_text().unwrap();
        editor.run(Command::Paste(text));
        stroke(&mut editor, &[(cell.0 + 1, cell.1)]);
        assert_eq!(answer(&mut editor), Answer::Moves(6));
    }
}

#[test]
fn bridges_keep_their_letters_through_a_flip_an_addition_and_a_file() {
    let wires = "switches: [(at: (0, 1), toggle: [(0, 4)], extend: [(0, 2)])]";
    let mut editor = editor_on(wired("XS-.=.O", wires));
    let names = |board: &Board| {
        let mut bridges = crate::puzzle::bloxorz::Schematic::new(board.terrain().unwrap()).bridges;
        bridges.sort_by_key(|bridge| bridge.cells[0]);
        String::from_iter(bridges.into_iter().map(|bridge| bridge.name))
    };
    editor.run(BoardCommand::Turn(Turn::FlipHorizontal));
    assert_eq!(names(editor.board()), "BA");
    editor.run(TileCommand::Brush(Brush::of(Tile::RetractedBridge)));
    stroke(&mut editor, &[(-1, 0)]);
    assert_eq!(
        [editor.board(), &first_board(&editor.document.pack().to_ron())].map(names),
        ["CBA"; 2]
    );
}

#[test]
fn a_column_comes_and_goes_in_the_middle_with_the_wires_kept() {
    let gate = wired("X.S-..O", "switches: [(at: (0, 2), extend: [(0, 3)])]");
    let mut editor = editor_on(gate.clone());
    let splice =
        |inserts| BoardCommand::Splice(crate::grid::Splice { is_row: false, index: 3, inserts });
    editor.run(splice(true));
    assert_eq!(*editor.board(), wired("X.S#-..O", "switches: [(at: (0, 2), extend: [(0, 4)])]"));
    editor.run(splice(false));
    assert_eq!(*editor.board(), gate);
    editor.run(splice(false));
    assert_eq!(*editor.board(), wired("X.S..O", ""));
}

#[test]
fn shift_fills_every_tile_of_a_kind() {
    let mut editor = holding("XE.E.EO", ToolKind::Fill, Tile::Floor);
    gesture(&mut editor, &[(0, 1)], Press { shift: true, ..Press::default() });
    assert_eq!(rows(&editor), "X.....O");
}

#[test]
fn an_untouched_blank_level_gives_way_to_the_other_puzzle() {
    let mut editor = Editor::new(Pack::of([examples::blank(Puzzle::Bloxorz)]), jobs());
    editor.run(LevelCommand::Add(Puzzle::Maze));
    assert_eq!(editor.document.pack().levels, [examples::blank(Puzzle::Maze)]);
}

#[test]
fn an_edit_leaves_the_route_at_the_step_that_was_shown() {
    let mut editor = editor_on(board("X........O"));
    answer(&mut editor);
    editor.run(Seek::To(4));
    stroke(&mut editor, &[(1, 8)]);
    answer(&mut editor);
    assert_eq!(editor.analysis().step(), 4);
    editor.run(TileCommand::Brush(Brush::of(Tile::Start)));
    stroke(&mut editor, &[(0, 3)]);
    answer(&mut editor);
    assert_eq!(editor.analysis().step(), 2);
}

#[test]
fn a_room_is_taken_with_its_bridge_and_moved_up_to_its_neighbour() {
    let mut editor =
        editor_on(wired("XS=#.O .##...", "switches: [(at: (0, 1), toggle: [(0, 2)])]"));
    editor.run(TileCommand::Tool(ToolKind::Select));
    editor.run(TileCommand::SelectRoom(Cell::ORIGIN, Press::default()));
    stroke(&mut editor, &[(0, 0), (0, 1)]);
    assert_eq!(rows(&editor), "#XS=.O #.#...");
    assert_eq!(editor.board().terrain().unwrap().wiring.wires().next().unwrap().2, Cell::new(0, 3));
    for (cell, press) in [
        ((0, 2), Press { subtracts: true, ..Press::default() }),
        ((1, 5), Press { shift: true, ..Press::default() }),
    ] {
        gesture(&mut editor, &[cell], press);
        editor.run(Pointer::Release);
    }
    editor.run(BoardCommand::Delete);
    assert_eq!(rows(&editor), "##S#.O ###..#");
}

#[test]
fn a_dragged_switch_leaves_floor() {
    let mut editor = gate();
    select(&mut editor, (0, 3));
    stroke(&mut editor, &[(0, 3), (0, 2)]);
    assert_eq!((&rows(&editor)[..10], answer(&mut editor)), ("X.S...--.O", Answer::Moves(6)));
}

#[test]
fn several_levels_are_moved_copied_and_deleted_as_one() {
    let named = |name: char| {
        let mut level = Level::new(board("X..O"));
        level.about.name = name.into();
        level
    };
    let mut editor = Editor::new(Pack::of("abcde".chars().map(named)), jobs());
    let order = |editor: &Editor| {
        String::from_iter(editor.document.pack().levels.iter().map(|level| &level.about.name[..1]))
    };
    editor.run(LevelCommand::Toggle(2));
    editor.run(LevelCommand::Move { from: 2, to: 4 });
    assert_eq!((order(&editor), editor.chosen_levels()), ("bdace".into(), vec![2, 3]));
    editor.run(LevelCommand::Duplicate);
    assert_eq!((order(&editor), editor.chosen_levels()), ("bdacace".into(), vec![4, 5]));
    editor.run(LevelCommand::Toggle(0));
    editor.run(LevelCommand::Delete);
    assert_eq!((order(&editor), editor.chosen_levels()), ("dace".into(), vec![0]));
    editor.run(Command::GoTo(editor.document.history().state_at(0)));
    assert_eq!(order(&editor), "abcde");
}

#[test]
fn a_level_that_is_copied_and_pasted_is_whole() {
    let text = r#"(version: 3, levels: [Bloxorz(name: "a", notes: "b", rows: ["X..O"], intended: "RR", unique: true)])"#;
    let mut editor = Editor::new(Pack::parse(text).unwrap(), jobs());
    editor.run(LevelCommand::Copy);
    let copied = editor.take_copied_text().unwrap();
    editor.run(Command::Paste(copied));
    let levels = &editor.document.pack().levels;
    assert!(levels[0] == levels[1] && levels[0].id != levels[1].id);
}

#[test]
fn the_table_has_each_levels_facts() {
    let mut editor = gate();
    let interest = Interest { shows_overview: true, ..Interest::default() };
    until_showing(&mut editor, &interest, |editor| {
        editor.analysis().figures_of(editor.level()).is_some()
    });
    let facts = editor.analysis().figures_of(editor.level()).cloned().unwrap();
    assert_eq!(
        (facts.parts, facts.solutions.unwrap().number),
        (vec![(Tile::SoftSwitch, Some(crate::insight::Role::Needed))], 1)
    );
}

#[test]
fn pasted_results_follow_their_level_and_can_be_watched() {
    let mut editor = editor_on(board("X..O"));
    let results = crate::playtest::tests::results("a1", editor.board(), "7UZRR");
    for _ in 0..2 {
        editor.run(Command::Paste(results.clone()));
    }
    until(&mut editor, |editor| {
        editor.study(0).is_some_and(|study| (study.testers(), study.solvers()) == (1, 1))
    });
    editor.run(Command::WatchTry(0));
    while editor.mode().play().unwrap().is_busy() {
        editor.run(Command::Tick { seconds: 1.0, speed: 1.0 });
    }
    assert_eq!(editor.mode().play().unwrap().replay().spelling().to_string(), "RR");
    assert_eq!(editor.mode().play().unwrap().score(), None);

    editor.run(Command::StopPlaying);
    editor.document.edit("Paint", |level| *level.board_mut() = board("##### #XE.O"));
    until(&mut editor, |editor| editor.study(0).is_some_and(|study| study.older.is_some()));
    let study = editor.study(0).unwrap();
    assert_eq!((study.falls.len(), study.older.as_ref().unwrap().shift), (1, Cell::new(1, 1)));
    assert_eq!(
        Vec::from_iter(editor.document.level().drafts.iter().map(|draft| draft.name())),
        [Some("As played 1")]
    );
    editor.run(Command::Undo);
    until(&mut editor, |editor| editor.study(0).is_some_and(|study| study.older.is_none()));

    editor.run(crate::editor::TesterCommand::Rename(0, "Ann".into()));
    editor.run(crate::editor::TesterCommand::Remove(0));
    assert!(!editor.has_results());
    editor.run(Command::Undo);
    assert_eq!(editor.document.pack().playtests[0].name, "Ann");
}

#[test]
fn a_maze_game_marks_a_refused_first_step_and_knows_when_no_step_is_left() {
    use crate::grid::Direction;
    let mut editor = Editor::new(
        crate::Pack::parse("2 1 1\n2 5\n7 1\n").unwrap(),
        editor_on(board("X..O")).jobs,
    );
    editor.run(Command::TogglePlay);
    let mut go = |direction| {
        editor.run(PlayInput::Move(crate::Move::Go(direction)));
        editor.run(Command::Tick { seconds: 1.0, speed: 1.0 });
        let play = editor.mode().play().unwrap();
        (play.refused_step(), play.is_stuck())
    };
    assert_eq!(
        [go(Direction::Up), go(Direction::Right)],
        [(Some(Direction::Up), false), (None, true)]
    );
}

#[test]
fn play_can_begin_at_a_step_and_says_why_the_block_fell() {
    let mut editor = editor_on(board("X..E..O ......."));
    until(&mut editor, |editor| editor.analysis().shown().is_some());
    editor.run(Command::Show(RouteChoice::Pasted(crate::puzzle::Solution::parse("RD").unwrap())));
    until(&mut editor, |editor| editor.analysis().shown().is_some());
    editor.run(Seek::To(1));
    editor.run(Command::PlayFromHere);
    editor.run(PlayInput::Move(crate::puzzle::Move::Go(crate::grid::Direction::Right)));
    editor.run(Command::Tick { seconds: 1.0, speed: 1.0 });
    let play = editor.mode().play().unwrap();
    assert!(play.moves_made() == 2 && play.mishap().unwrap().contains("fragile"));
}

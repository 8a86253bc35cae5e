//! Undo and redo.

use std::collections::HashMap;

use super::*;
use crate::playtest::tests::results;

/// Ends every job, so that what a seed does never depends on the threads.
fn settle(editor: &mut Editor) {
    editor.refresh(&Interest::default());
    editor.jobs.pool.work_off();
    editor.refresh(&Interest { shows_details: true, ..Interest::default() });
}

fn random_drawing(editor: &mut Editor, rng: &mut Random, recorded: &mut HashMap<StateId, Pack>) {
    if editor.mode().drawing().is_none() {
        editor.run(Command::ToggleDrawing);
    }
    for _ in 0..rng.random_range(1..8) {
        let go = DrawInput::Move(Move::Go(*Direction::ALL.choose(rng).unwrap()));
        let press = Pointer::Press(random_cell(rng, 7, 7), Press::default());
        let inputs = [
            go,
            go,
            go,
            DrawInput::Move(Move::Swap),
            DrawInput::Back,
            DrawInput::Restart,
            DrawInput::Finish,
        ];
        let others = [Command::Undo, Command::Redo, press.into(), Pointer::Release.into()];
        match rng.random_range(0..6) {
            0 => settle(editor),
            1 | 2 => editor.run(others.choose(rng).unwrap().clone()),
            _ => editor.run(*inputs.choose(rng).unwrap()),
        }
        check_against_the_record(editor, recorded);
    }
}

/// A state must be the same pack whenever the history comes to it.
fn check_against_the_record(editor: &Editor, recorded: &mut HashMap<StateId, Pack>) {
    if let Some(state) = editor.document.state() {
        let pack = editor.document.pack();
        assert_eq!(recorded.entry(state).or_insert_with(|| pack.clone()), pack);
    }
}

fn random_input(editor: &mut Editor, rng: &mut Random) {
    let direction = *Direction::ALL.choose(rng).unwrap();
    let turn = *[Turn::FlipHorizontal, Turn::FlipVertical, Turn::RotateLeft, Turn::RotateRight]
        .choose(rng)
        .unwrap();
    let tools = [
        ToolKind::Brush,
        ToolKind::Eraser,
        ToolKind::Line,
        ToolKind::Rectangle,
        ToolKind::Fill,
        ToolKind::Pick,
        ToolKind::Select,
        ToolKind::Wire,
    ];
    let cell = random_cell(rng, 9, 9) - Cell::new(1, 1);
    let commands = [
        Command::Undo,
        Command::Redo,
        BoardCommand::Cut.into(),
        BoardCommand::Copy.into(),
        BoardCommand::Delete.into(),
        BoardCommand::SelectAll.into(),
        Command::Cancel,
        BoardCommand::Turn(turn).into(),
        BoardCommand::Nudge(direction).into(),
        TileCommand::Crop.into(),
        BoardCommand::Resize(direction, rng.random_range(-2..3)).into(),
        BoardCommand::Splice(crate::grid::Splice {
            is_row: rng.random(),
            index: rng.random_range(0..6),
            inserts: rng.random(),
        })
        .into(),
        TileCommand::Tool(*tools.choose(rng).unwrap()).into(),
        TileCommand::Brush(Brush::of(*Tile::ALL.choose(rng).unwrap())).into(),
        TileCommand::NextStart.into(),
        TileCommand::Mirror(*Axis::ALL.choose(rng).unwrap()).into(),
        BoardCommand::Cursor(direction).into(),
        BoardCommand::Extend(direction).into(),
        TileCommand::Apply.into(),
        NumberCommand::FillSelection.into(),
        TileCommand::Visit(cell).into(),
        TileCommand::ClearTargets(cell).into(),
        TileCommand::SetRules(*Ruleset::ALL.choose(rng).unwrap()).into(),
        LevelCommand::Add(*[Puzzle::Bloxorz, Puzzle::Maze].choose(rng).unwrap()).into(),
        LevelCommand::Duplicate.into(),
        LevelCommand::Delete.into(),
        LevelCommand::OpenPrevious.into(),
        LevelCommand::MoveDown.into(),
        LevelCommand::MoveUp.into(),
        Command::TogglePlay,
        Command::BackToSolvable,
        LevelCommand::OpenNext.into(),
        LevelCommand::Copy.into(),
        Command::Unpin,
        Command::RequireUnique(rng.random()),
        Command::Require(cell, rng.random()),
        TesterCommand::Rename(0, ["", "A", "AB"].choose(rng).unwrap().to_string()).into(),
        TesterCommand::Rename(0, "A".into()).into(),
        TesterCommand::Remove(1).into(),
        Command::Paste(results(["a", "b"].choose(rng).unwrap(), editor.board(), "3RD")),
        Command::StopDescribing,
        Command::PlayFromHere,
        PlayInput::Move(Move::Go(direction)).into(),
        PlayInput::Undo.into(),
        RouteChoice::Without(crate::insight::Omission::Kind(Tile::Fragile)).into(),
        Seek::Last.into(),
        Command::ToggleDrawing,
        Command::ToggleDrawing,
        DrawInput::Move(Move::Go(direction)).into(),
        DrawInput::Move(Move::Swap).into(),
        DrawInput::Finish.into(),
        Command::FillWithFalseTrails(None),
        TileCommand::SelectRoom(cell, Press::default()).into(),
        DraftCommand::Keep.into(),
        DraftCommand::Restore(0).into(),
        DraftCommand::Delete(1).into(),
        Command::GoTo(editor.document.history().entries().choose(rng).unwrap().state),
        Command::RestoreLevel(editor.document.history().entries().choose(rng).unwrap().state),
        NumberCommand::ToggleLock.into(),
    ];
    let after_a_job = [Command::Fix(0), TrimCommand::Preview.into(), TrimCommand::Apply.into()];
    match rng.random_range(0..23) {
        0 | 1 => editor.run(Pointer::Press(
            cell,
            Press {
                erases: rng.random_bool(0.2),
                shift: rng.random_bool(0.2),
                subtracts: rng.random_bool(0.1),
                holes: *[Holes::Transparent, Holes::Erase].choose(rng).unwrap(),
            },
        )),
        2 | 3 => editor.run(Pointer::Drag(cell)),
        4 => editor.run(Pointer::Release),
        5 => editor.run(NumberCommand::Type(["7", "0", "x"].choose(rng).unwrap().to_string())),
        6 => editor.run(Command::Paste(editor.outbox.copied_text.clone().unwrap_or_default())),
        7 => editor.run(Command::Describe(
            *[Subject::Level, Subject::Pack].choose(rng).unwrap(),
            *[Field::Name, Field::Message, Field::Notes].choose(rng).unwrap(),
            cell.to_string(),
        )),
        8 => editor.with_mode(Mode::apply_drags),
        9 | 10 => {
            editor.refresh(&Interest { shows_details: true, ..Interest::default() });
            editor.run(Command::Tick { seconds: 1.0, speed: 1.0 });
        }
        11 => settle(editor),
        12 | 13 => editor.run(after_a_job.choose(rng).unwrap().clone()),
        14 => editor.run(Command::Pin),
        15 if rng.random_bool(0.3) => {
            let mut on_disk = Pack::parse(editor.document.pack().to_ron()).unwrap();
            let from = rng.random_range(0..on_disk.levels.len());
            let new_levels: Vec<_> =
                (0..rng.random_range(0..3)).map(|_| Level::new(random_board(rng))).collect();
            on_disk.levels.splice(from..from + rng.random_range(0..2), new_levels);
            editor.reload(on_disk.clone());
            assert!(on_disk.levels.is_empty() || *editor.document.pack() == on_disk);
        }
        _ => editor.run(commands.choose(rng).unwrap().clone()),
    }
}

#[test]
fn every_jump_after_random_commands_gives_the_pack_that_was_recorded_there() {
    for_seeds(150, |rng| {
        let mut editor =
            Editor::new(Pack::of([(); 2].map(|()| Level::new(random_board(rng)))), jobs());
        editor.jobs.pool.hold();
        let mut recorded = HashMap::new();
        for _ in 0..160 {
            check_against_the_record(&editor, &mut recorded);
            if rng.random_ratio(1, 20) {
                random_drawing(&mut editor, rng, &mut recorded);
            } else {
                random_input(&mut editor, rng);
            }
            let pack = editor.document.pack();
            assert!(
                pack.numbered().all(|at| pack.index_of(at.level.id) == Some(at.index)),
                "ids are distinct"
            );
        }
        editor.run(Command::FinishInput);
        check_against_the_record(&editor, &mut recorded);
        assert_eq!(&Pack::parse(editor.document.pack().to_ron()).unwrap(), editor.document.pack());

        for state in
            Vec::from_iter(editor.document.history().entries().iter().map(|entry| entry.state))
        {
            editor.run(Command::GoTo(state));
            assert_eq!(editor.document.state(), Some(state));
            check_against_the_record(&editor, &mut recorded);
        }
    });
}

#[test]
fn a_draft_is_charged_to_the_history_once() {
    let mut editor =
        editor_on(Board::Bloxorz(crate::grid::Grid::filled(500, 500, Tile::Hole).into()));
    for row in 0..50 {
        stroke(&mut editor, &[(row, 0)]);
        editor.run(DraftCommand::Keep);
    }
    assert!(editor.document.history().bytes() < 500 * 500);
}

#[test]
fn going_back_leaves_the_words_and_a_row_of_the_history_restores_them() {
    let mut editor = holding("X..O", ToolKind::Eraser, Tile::Floor);
    answer(&mut editor);
    stroke(&mut editor, &[(0, 1)]);
    let mut states = Vec::new();
    for notes in ["First", "Second"] {
        editor.run(Command::Describe(Subject::Level, Field::Notes, notes.into()));
        editor.run(Command::StopDescribing);
        states.push(editor.document.history().state());
    }
    answer(&mut editor);
    editor.run(Command::BackToSolvable);
    assert_eq!((rows(&editor), editor.document.level().notes()), ("X..O".into(), "Second"));
    editor.run(Command::RestoreLevel(states[0]));
    assert_eq!(editor.document.level().notes(), "First");
}

#[test]
fn a_pack_that_is_added_brings_its_testers_and_naming_one_is_always_a_step() {
    let mut played = editor_on(board("X..O"));
    played.run(Command::Paste(results("a1", played.board(), "3RR")));
    until(&mut played, Editor::has_results);
    let mut editor = editor_on(board("X.O"));
    editor.add_pack("Import levels", played.document.pack().clone());
    assert!(editor.has_results() && steps(&editor) == 1);
    for name in ["", "A", "AB"] {
        editor.run(TesterCommand::Rename(0, name.into()));
    }
    editor.run(Command::Undo);
    assert_eq!(
        editor.document.pack(),
        &Pack { levels: editor.document.pack().levels.clone(), ..played.document.pack().clone() }
    );
}

#[test]
fn history_holds_only_what_changed_and_is_bounded_by_memory() {
    let mut editor =
        editor_on(Board::Bloxorz(crate::grid::Grid::filled(500, 500, Tile::Hole).into()));
    editor.document.limit_history(20_000);
    stroke(&mut editor, &[(0, 0), (0, 499)]);
    assert!(editor.document.history().bytes() < 5000);
    for row in 1..20 {
        stroke(&mut editor, &[(row, 0), (row, 499)]);
    }
    assert!(editor.document.history().bytes() <= 20_000 && editor.document.history().len() > 2);
}

#[test]
fn going_back_to_solvable_keeps_the_work_on_other_levels() {
    let mut editor = holding("X..O", ToolKind::Eraser, Tile::Floor);
    assert_eq!(answer(&mut editor), Answer::Moves(2));
    stroke(&mut editor, &[(0, 1)]);
    editor.run(LevelCommand::Add(Puzzle::Maze));
    editor.run(LevelCommand::MoveUp);
    editor.run(LevelCommand::Open(1));
    assert_eq!(answer(&mut editor), Answer::Impossible);
    editor.run(Command::BackToSolvable);
    let puzzles = Vec::from_iter(editor.pack().levels.iter().map(|level| level.board.puzzle()));
    assert_eq!((rows(&editor), puzzles), ("X..O".into(), vec![Puzzle::Maze, Puzzle::Bloxorz]));
    editor.run(Command::Undo);
    assert_eq!(rows(&editor), "X#.O");
}

#[test]
fn the_history_has_the_whole_of_a_new_name() {
    let mut editor = editor_on(board("X..O"));
    for name in ["G", "Gate"] {
        editor.run(Command::Describe(Subject::Level, Field::Name, name.into()));
    }
    assert_eq!(editor.document().history().last_done().unwrap().subject, "1. Gate");
}

#[test]
fn what_was_undone_outlasts_a_new_edit_and_is_restored_for_its_level_alone() {
    let mut editor = Editor::new(Pack::of([(); 2].map(|()| Level::new(board("X..O")))), jobs());
    editor.run(TileCommand::Brush(Brush::of(Tile::Fragile)));
    stroke(&mut editor, &[(0, 1)]);
    stroke(&mut editor, &[(0, 2)]);
    let variation = editor.document.history().state();
    editor.run(Command::Undo);
    editor.run(Command::Undo);
    editor.run(LevelCommand::OpenNext);
    stroke(&mut editor, &[(0, 2)]);
    let all =
        |editor: &Editor| String::from_iter(editor.document.pack().levels.iter().map(rows_of));
    editor.run(Command::RestoreLevel(variation));
    assert_eq!((all(&editor), editor.document.current()), ("XEEO\nX.EO\n".into(), 0));
    let both = editor.document.history().state();
    editor.run(Command::GoTo(variation));
    assert_eq!(all(&editor), "XEEO\nX..O\n");
    editor.run(Command::GoTo(both));
    assert_eq!(
        (all(&editor), editor.document.history().entries().len()),
        ("XEEO\nX.EO\n".into(), 5)
    );
}

fn rows_of(level: &Level) -> String {
    level.board.terrain().unwrap().rows_text()
}

#[test]
fn going_back_from_a_lost_pin_finds_the_level_as_intended() {
    let pin = Solution::parse("RDDRRR").unwrap();
    let level = pinned(board("X..#### #..#### #.....O"), pin, false);
    let mut editor = Editor::new(Pack::of([level.clone()]), jobs());
    until(&mut editor, |editor| editor.analysis().report().is_some_and(Report::is_as_intended));
    assert!(!editor.can(&Command::BackToSolvable));
    editor.run(TileCommand::Brush(Brush::of(Tile::Goal)));
    for goal in [(2, 4), (2, 3)] {
        stroke(&mut editor, &[goal]);
        until(&mut editor, |editor| editor.analysis().report().and_then(Report::health).is_some());
    }
    while editor.can(&Command::BackToSolvable) {
        editor.run(Command::BackToSolvable);
        answer(&mut editor);
    }
    assert_eq!(editor.document.level(), &level);
}

#[test]
fn three_variations_are_kept_and_restoring_one_keeps_the_present_board() {
    let mut editor = holding("X..O", ToolKind::Brush, Tile::Fragile);
    for col in [1, 2] {
        editor.run(DraftCommand::Keep);
        editor.run(DraftCommand::Keep);
        stroke(&mut editor, &[(0, col)]);
    }
    editor.run(DraftCommand::Restore(1));
    editor.run(DraftCommand::Promote(2));
    let pack = Pack::parse(editor.document.pack().to_ron()).unwrap();
    assert_eq!(String::from_iter(pack.levels.iter().map(rows_of)), "XE.O\nXEEO\n");
    assert_eq!(String::from_iter(pack.levels[0].drafts.iter().map(rows_of)), "X..O\nXE.O\nXEEO\n");
}

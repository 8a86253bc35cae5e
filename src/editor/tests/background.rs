//! What waits for a job: verdicts, hints, repairs, the generator and long pastes.

use super::*;

#[test]
fn the_verdict_is_live_in_mid_stroke_and_never_stale() {
    let mut editor = holding("X..O", ToolKind::Eraser, Tile::Floor);
    assert_eq!(answer(&mut editor), Answer::Moves(2));
    gesture(&mut editor, &[(0, 1)], Press::default());
    assert!(editor.analysis().report().is_none());
    assert_eq!(answer(&mut editor), Answer::Impossible);
    editor.run(Pointer::Release);
    stroke(&mut editor, &[(0, 2)]);
    editor.run(Command::BackToSolvable);
    assert_eq!(rows(&editor), "X..O");
}

#[test]
fn a_raised_budget_settles_an_unknown_verdict() {
    let mut editor = editor_on(board(SAMPLE_BOARD));
    editor.run(Command::SetBudget(Budget::States(3)));
    assert_eq!(answer(&mut editor), Answer::Unknown);
    editor.run(Command::SetBudget(Budget::default()));
    assert_eq!(answer(&mut editor), Answer::Moves(10));
}

#[test]
fn play_keeps_every_key_gives_hints_and_can_be_pinned() {
    let mut editor = editor_on(board("X..O..."));
    editor.run(Command::TogglePlay);
    let send = |editor: &mut Editor, inputs: &[PlayInput]| {
        for &input in inputs {
            editor.run(input);
        }
        until(editor, |editor| !editor.mode().play().unwrap().is_busy());
    };
    let [up, _, left, right] = Direction::ALL.map(|direction| PlayInput::Move(Move::Go(direction)));
    send(&mut editor, &[right, left, right, up]);
    assert!(matches!(editor.mode().play().unwrap().replay().ending, Ending::Failed(_)));
    send(&mut editor, &[PlayInput::Undo, PlayInput::Hint]);
    until(&mut editor, |editor| {
        editor
            .mode()
            .play()
            .unwrap()
            .hint()
            .is_some_and(|(_, direction)| direction == Direction::Right)
    });
    send(&mut editor, &[right]);
    answer(&mut editor);
    editor.run(Command::Pin);
    until(&mut editor, |editor| !editor.is_busy());
    answer(&mut editor);
    assert_eq!(
        editor.analysis().breach().unwrap().to_string(),
        "a shortcut takes 2 moves, not the intended 4"
    );
    assert!(editor.analysis().health_of(editor.document.level()).unwrap().is_astray);

    send(&mut editor, &[PlayInput::Watch]);
    until(&mut editor, |editor| editor.mode().play().unwrap().replay().ending == Ending::Won);
    assert_eq!(editor.mode().play().unwrap().replay().spelling().to_string(), "RR");
}

#[test]
fn insight_takes_a_broken_level_to_a_trimmed_one() {
    let mut editor = editor_on(board("X.#O.. ##.###"));
    let interest =
        Interest { overlay: Overlay::WhatIf, shows_details: true, ..Interest::default() };
    until_showing(&mut editor, &interest, |editor| {
        editor
            .analysis()
            .what_if()
            .is_some_and(|(_, map)| map[Cell::new(0, 2)] == WhatIfCell::Gives(Answer::Moves(2)))
    });
    until_showing(&mut editor, &interest, |editor| editor.analysis().fix(0).is_some());
    editor.run(Command::Fix(0));
    assert!(editor.analysis().what_if().is_none() && editor.analysis().fix(0).is_none());
    answer(&mut editor);
    editor.run(TrimCommand::Preview);
    until(&mut editor, |editor| editor.can(&TrimCommand::Apply.into()));
    assert_eq!(editor.document.history().len(), 1);
    editor.run(TrimCommand::Apply);
    assert_eq!(rows(&editor), "X..O## ######");
    assert_eq!(editor.document.history().len(), 2);
}

fn generate_and_choose(
    editor: &mut Editor,
    starting_point: StartingPoint,
    moves: Option<u32>,
    count: usize,
) {
    let seed = editor.gallery().shown().count() as u64;
    let brief = Brief { moves, ..Brief::new(starting_point, Effort::Tries(4000), seed) };
    editor.run(GeneratorCommand::Start(Box::new(brief), count));
    until(editor, |editor| editor.gallery().progress().is_none());
    for number in
        Vec::from_iter(editor.gallery().shown().take(count).map(|candidate| candidate.number))
    {
        editor.run(GeneratorCommand::Choose(number));
    }
}

#[test]
fn generated_levels_of_several_runs_are_kept_as_one_step() {
    let mut editor = editor_on(board("X..O"));
    for (moves, count) in [(11, 2), (9, 1)] {
        generate_and_choose(
            &mut editor,
            StartingPoint::bloxorz(5, 6, Recipe::default()),
            Some(moves),
            count,
        );
    }
    editor.run(GeneratorCommand::Keep);
    let lengths =
        editor.document.pack().levels.iter().map(|level| level.solve().solution().unwrap().moves());
    assert_eq!((lengths.collect(), editor.document.history().len()), (vec![2, 11, 11, 9], 1));
}

#[test]
fn keep_inserts_nothing_from_another_shelf_or_for_another_board() {
    let mut editor = editor_on(board("X...... ....... ....... ......O"));
    generate_and_choose(&mut editor, StartingPoint::Maze { side: 3, decoys: false }, None, 1);
    editor.run(GeneratorCommand::Browse(editor.improvement_shelf()));
    editor.run(GeneratorCommand::Keep);
    assert_eq!(editor.document.history().len(), 0);

    let request = Improvement {
        level: editor.document.level().clone(),
        selection: None,
        most_changes: 3,
        aim: Aim::Longer,
    };
    generate_and_choose(&mut editor, StartingPoint::Level(request), None, 1);
    assert!((1..=3).contains(&editor.gallery().chosen()[0].changed.len()));
    editor.document.edit("Paint", |level| *level.board_mut() = board("X..O"));
    editor.run(GeneratorCommand::Keep);
    assert_eq!((editor.board(), editor.document.pack().levels.len()), (&board("X..O"), 1));
}

#[test]
fn an_improvement_keeps_the_pin_and_marks_every_number_that_it_changes() {
    let level = pinned(
        first_board("3 18 13\n1 1 2\n19 5 3\n5 4 9"),
        Solution::parse("RRRDLDRR").unwrap(),
        false,
    );
    let mut editor = Editor::new(Pack::of([level.clone()]), jobs());
    let request = Improvement {
        level: level.clone(),
        selection: Some(level.board.area()),
        most_changes: 3,
        aim: Aim::Longer,
    };
    generate_and_choose(&mut editor, StartingPoint::Level(request), None, 3);
    for candidate in editor.gallery().shown() {
        let (old, new) = (level.board.maze().unwrap(), candidate.level.board.maze().unwrap());
        assert_eq!(
            candidate.changed.len(),
            old.cells().filter(|&cell| old.get(cell) != new.get(cell)).count()
        );
        assert_eq!(candidate.level.solve().solution().unwrap().to_string(), "RRRDLDRR");
    }
    let changes_an_end = |candidate: &Candidate| {
        candidate.changed.iter().any(|&cell| !level.board.area().contains(cell))
    };
    assert!(editor.gallery().shown().any(changes_an_end));
}

#[test]
fn repairs_and_listed_levels_are_worked_on_only_while_they_show() {
    let mut editor = Editor::new(
        Pack::of(["X.#O", "X..O", "X..O."].map(|rows| Level::new(board(rows)))),
        jobs(),
    );
    let interest = Interest { listed_levels: vec![0, 1], ..Interest::default() };
    let is_listed = |editor: &Editor, index: usize| {
        editor.analysis().health_of(&editor.document.pack().levels[index]).is_some()
    };
    until_showing(&mut editor, &interest, |editor| {
        editor.analysis().report().is_some_and(|report| report.cause.found().is_some())
            && is_listed(editor, 1)
    });
    assert!(editor.analysis().fix(0).is_none());
    assert!(!is_listed(&editor, 2));
}

#[test]
fn unpinning_a_copy_leaves_the_original_marked() {
    let pack = Pack::parse(r#"(version: 1, levels: [Bloxorz(rows: ["X..O"], intended: "RLRR")])"#)
        .unwrap();
    let mut editor = Editor::new(pack, jobs());
    answer(&mut editor);
    editor.run(LevelCommand::Duplicate);
    editor.run(Command::Unpin);
    answer(&mut editor);
    let levels = editor.document.pack().levels.iter();
    assert_eq!(
        Vec::from_iter(levels.map(|level| editor.analysis().health_of(level).unwrap().is_astray)),
        [true, false]
    );
}

#[test]
fn a_level_won_by_hand_is_pinned_while_its_verdict_is_unknown() {
    let mut editor = editor_on(board("X.....O"));
    editor.run(Command::SetBudget(Budget::States(1)));
    assert_eq!((answer(&mut editor), editor.can(&Command::Pin)), (Answer::Unknown, false));
    editor.run(Command::TogglePlay);
    for _ in 0..4 {
        editor.run(PlayInput::Move(Move::Go(Direction::Right)));
    }
    until(&mut editor, |editor| editor.can(&Command::Pin));
    editor.run(Command::Pin);
    until(&mut editor, |editor| !editor.is_busy());
    assert_eq!(editor.document.level().pinned_moves().unwrap().to_string(), "RRRR");
}

#[test]
fn a_long_paste_is_read_on_another_thread() {
    let mut editor = editor_on(board("X..O"));
    editor.run(Command::Paste("1 4\nX..O\n".repeat(1000)));
    assert_eq!((editor.is_busy(), editor.document.pack().levels.len()), (true, 1));
    until(&mut editor, |editor| editor.document.pack().levels.len() == 1001);
}

#[test]
fn a_program_that_can_t_be_started_is_refused() {
    let mut editor = editor_on(board("X..O"));
    for (command, reason) in [("\"unclosed", "quotation"), ("./no-such-program", "no-such-program")]
    {
        let time_limit = Duration::from_secs(1);
        editor.run(Command::TestProgram(TestRequest {
            command: command.into(),
            puzzle: Puzzle::Maze,
            seed: 1,
            time_limit,
        }));
        until(
            &mut editor,
            |editor| matches!(editor.program_test(), ProgramTest::Refused(why) if why.contains(reason)),
        );
    }
}

#[test]
fn a_hidden_route_is_one_step_and_its_board_grows_by_two_cells_at_most() {
    let level = pinned(board("X.....O"), Solution::parse("RRRR").unwrap(), false);
    let mut editor = Editor::new(Pack::of([level.clone()]), jobs());
    let aim = Aim::Hide(crate::propose::generate::Amount::Many);
    let request = Improvement { level: level.clone(), selection: None, most_changes: 1, aim };
    editor.run(GeneratorCommand::Start(
        Box::new(Brief::new(StartingPoint::Level(request), Effort::Tries(1), 1)),
        1,
    ));
    until(&mut editor, |editor| editor.gallery().progress().is_none());
    let candidate = editor.gallery().shown().next().unwrap();
    let tiles = &candidate.level.board.terrain().unwrap().tiles;
    assert!(tiles.rows() <= 5 && tiles.cols() <= 11 && candidate.changed.len() > 4);
    assert_eq!(
        tiles
            .entries()
            .filter(|&(cell, tile)| tile != Tile::Hole && !candidate.changed.contains(&cell))
            .count(),
        7
    );
    editor.run(GeneratorCommand::Choose(candidate.number));
    editor.run(GeneratorCommand::Keep);
    assert_eq!((answer(&mut editor), &editor.document.level().pin), (Answer::Moves(4), &level.pin));
    editor.run(Command::Undo);
    assert_eq!(editor.document.level(), &level);
}

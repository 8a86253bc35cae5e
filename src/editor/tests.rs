use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::generate::{Aim, Brief, Effort, Improvement, Recipe, StartingPoint};
use crate::grid::{Axis, Direction, Turn};
use crate::pack::Level;
use crate::puzzle::bloxorz::{Pose, Ruleset, Tile, WireAction};
use crate::puzzle::{Ending, Move, Puzzle};
use crate::solve::{Answer, Budget};
use crate::testing::*;

pub fn jobs() -> Jobs {
    Jobs::new(Budget::default(), Arc::new(|| {}))
}

/// The deadline only keeps a broken test from hanging.
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_done() {
        assert!(began.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}

pub fn editor_on(board: Board) -> Editor {
    Editor::new(Pack::of([Level::new(board)]), jobs())
}

pub fn rows(editor: &Editor) -> String {
    editor.board().terrain().unwrap().rows_text().trim_end().replace('\n', " ")
}

fn gesture(editor: &mut Editor, cells: &[(i32, i32)], press: Press) {
    editor.run(Pointer::Press(Cell::new(cells[0].0, cells[0].1), press));
    for &(row, col) in &cells[1..] {
        editor.run(Pointer::Drag(Cell::new(row, col)));
    }
}

pub fn stroke(editor: &mut Editor, cells: &[(i32, i32)]) {
    gesture(editor, cells, Press::default());
    editor.run(Pointer::Release);
}

pub fn until(editor: &mut Editor, is_done: impl Fn(&Editor) -> bool) {
    until_showing(editor, &Interest::default(), is_done);
}

pub fn until_showing(editor: &mut Editor, interest: &Interest, is_done: impl Fn(&Editor) -> bool) {
    wait_until(|| {
        editor.refresh(interest);
        editor.run(Command::Tick { seconds: 1.0, speed: 1.0 });
        is_done(editor)
    });
}

pub fn answer(editor: &mut Editor) -> Answer {
    until(editor, |editor| editor.analysis().solved().is_some());
    editor.analysis().solved().unwrap().verdict.answer()
}

fn holding(rows: &str, tool: ToolKind, tile: Tile) -> Editor {
    let mut editor = editor_on(board(rows));
    editor.run(TileCommand::Brush(Brush::of(tile)));
    editor.run(TileCommand::Tool(tool));
    editor
}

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
    gesture(&mut editor, &[(0, 3)], Press { shift: true, erases: false });
    editor.run(TileCommand::Mirror(Axis::LeftRight));
    gesture(&mut editor, &[(1, 1)], Press { shift: false, erases: true });
    assert_eq!(rows(&editor), "EEEE. .#.#.");
}

#[test]
fn the_eyedropper_takes_a_tile_and_the_start_moves() {
    let mut editor = holding("XE.O ....", ToolKind::Pick, Tile::Floor);
    stroke(&mut editor, &[(0, 1)]);
    assert_eq!((editor.settings().brush.tile, editor.settings().tool), (Tile::Fragile, ToolKind::Brush));
    editor.run(TileCommand::Brush(Brush::start(Pose::InColumn)));
    stroke(&mut editor, &[(0, 2)]);
    assert_eq!(rows(&editor), ".EXO ..X.");
}

#[test]
fn the_keyboard_alone_draws_a_rectangle() {
    let mut editor = holding("... ...", ToolKind::Rectangle, Tile::Fragile);
    let [down, right] =
        [Direction::Down, Direction::Right].map(|direction| Command::from(BoardCommand::Cursor(direction)));
    for command in [right.clone(), TileCommand::Apply.into(), down, right, TileCommand::Apply.into()] {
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
fn a_split_takes_two_targets_that_are_apart() {
    let mut editor = holding("X..Y#...O", ToolKind::Wire, Tile::Floor);
    assert_eq!(answer(&mut editor), Answer::Invalid);
    for col in [3, 5, 6, 4, 7] {
        stroke(&mut editor, &[(0, col)]);
    }
    assert_eq!(editor.board().terrain().unwrap().wiring.splits[0].to, [5, 7].map(|col| Cell::new(0, col)));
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
fn the_verdict_is_live_in_mid_stroke_and_never_stale() {
    let mut editor = holding("X..O", ToolKind::Eraser, Tile::Floor);
    assert_eq!(answer(&mut editor), Answer::Moves(2));
    gesture(&mut editor, &[(0, 1)], Press::default());
    assert!(editor.analysis().solved().is_none());
    assert_eq!(answer(&mut editor), Answer::Impossible);
    editor.run(Pointer::Release);
    stroke(&mut editor, &[(0, 2)]);
    editor.run(Command::BackToSolvable);
    assert_eq!(rows(&editor), "X..O");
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
    until(&mut editor, |editor| editor.analysis().disagreement().is_some_and(|other| other.answer == Answer::Moves(2)));
    editor.run(TileCommand::SetRules(Ruleset::Game));
    assert_eq!(answer(&mut editor), Answer::Moves(2));
    editor.run(Command::Undo);
    assert_eq!(answer(&mut editor), Answer::Impossible);
}

#[test]
fn a_raised_budget_settles_an_unknown_verdict() {
    let mut editor = editor_on(board(SAMPLE_BOARD));
    editor.run(Command::SetBudget(Budget::States(3)));
    assert_eq!(answer(&mut editor), Answer::Unknown);
    editor.run(Command::SetBudget(Budget::default()));
    assert_eq!(answer(&mut editor), Answer::Moves(10));
}

fn random_input(editor: &mut Editor, rng: &mut Random) {
    let direction = *Direction::ALL.choose(rng).unwrap();
    let turn = *[Turn::FlipHorizontal, Turn::FlipVertical, Turn::RotateLeft, Turn::RotateRight].choose(rng).unwrap();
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
    ];
    match rng.random_range(0..15) {
        0 | 1 => editor.run(Pointer::Press(cell, Press { erases: rng.random_bool(0.2), shift: rng.random_bool(0.2) })),
        2 | 3 => editor.run(Pointer::Drag(cell)),
        4 => editor.run(Pointer::Release),
        5 => editor.run(NumberCommand::Type(["7", "0", "x"].choose(rng).unwrap().to_string())),
        6 => editor.run(Command::Paste(editor.outbox.copied_text.clone().unwrap_or_default())),
        7 => editor.run(Command::Describe(
            *[Subject::Level, Subject::Pack].choose(rng).unwrap(),
            Field::Name,
            cell.to_string(),
        )),
        8 => editor.with_mode(Mode::apply_drags),
        _ => editor.run(commands.choose(rng).unwrap().clone()),
    }
}

#[test]
fn undoing_random_commands_restores_the_pack_and_redoing_restores_the_result() {
    for_seeds(400, |rng| {
        let before = Pack::of([(); 2].map(|()| Level::new(random_board(rng))));
        let mut editor = Editor::new(before.clone(), jobs());
        for _ in 0..120 {
            random_input(&mut editor, rng);
        }
        editor.run(Command::FinishInput);
        let (after, steps) = (editor.document.pack().clone(), editor.document.history().position());
        assert_eq!(Pack::parse(after.to_ron()).unwrap(), after);
        for _ in 0..steps {
            editor.run(Command::Undo);
        }
        assert_eq!(editor.document.pack(), &before);
        for _ in 0..steps {
            editor.run(Command::Redo);
        }
        assert_eq!(editor.document.pack(), &after);
    });
}

#[test]
fn history_holds_only_what_changed_and_is_bounded_by_memory() {
    let mut editor = editor_on(Board::Bloxorz(crate::grid::Grid::filled(500, 500, Tile::Hole).into()));
    editor.document.limit_history(20_000);
    stroke(&mut editor, &[(0, 0), (0, 499)]);
    assert!(editor.document.history().bytes() < 5000);
    for row in 1..20 {
        stroke(&mut editor, &[(row, 0), (row, 499)]);
    }
    assert!(editor.document.history().bytes() <= 20_000 && editor.document.history().len() > 2);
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
    until(&mut editor, |editor| editor.mode().play().unwrap().hint() == Some((Direction::Right, false)));
    send(&mut editor, &[right]);
    answer(&mut editor);
    editor.run(Command::Pin);
    answer(&mut editor);
    assert_eq!(
        editor.analysis().solved().unwrap().intent,
        Some(crate::insight::Intent::Shortcut { intended: 4, shortest: 2 })
    );
    assert!(editor.analysis().standing_of(editor.document.level()).unwrap().is_astray);

    send(&mut editor, &[PlayInput::Watch]);
    until(&mut editor, |editor| editor.mode().play().unwrap().replay().ending == Ending::Won);
    assert_eq!(editor.mode().play().unwrap().winning_moves().unwrap().to_string(), "RR");
}

#[test]
fn insight_takes_a_broken_level_to_a_trimmed_one() {
    let mut editor = editor_on(board("X.#O.. ##.###"));
    let interest = Interest { overlay: Overlay::WhatIf, shows_details: true, ..Interest::default() };
    until_showing(&mut editor, &interest, |editor| {
        editor.analysis().what_if().is_some_and(|(_, map)| map[Cell::new(0, 2)] == WhatIfCell::Gives(Answer::Moves(2)))
    });
    until_showing(&mut editor, &interest, |editor| !editor.analysis().repairs().is_empty());
    editor.run(Command::Repair(0));
    assert!(editor.analysis().what_if().is_none() && editor.analysis().repairs().is_empty());
    answer(&mut editor);
    editor.run(TrimCommand::Preview(TrimExtent::Unused));
    until(&mut editor, |editor| editor.can(&TrimCommand::Apply.into()));
    assert_eq!(editor.document.history().len(), 1);
    editor.run(TrimCommand::Apply);
    assert_eq!(rows(&editor), "X..O## ######");
    assert_eq!(editor.document.history().len(), 2);
}

fn generate_and_choose(editor: &mut Editor, starting_point: StartingPoint, moves: Option<u32>, count: usize) {
    let seed = editor.gallery().shown().count() as u64;
    let brief = Brief { moves, ..Brief::new(starting_point, Effort::Tries(4000), seed) };
    editor.run(GeneratorCommand::Start(Box::new(brief), count));
    until(editor, |editor| editor.gallery().progress().is_none());
    for number in Vec::from_iter(editor.gallery().shown().take(count).map(|candidate| candidate.number)) {
        editor.run(GeneratorCommand::Choose(number));
    }
}

#[test]
fn generated_levels_of_several_runs_are_kept_as_one_step() {
    let mut editor = editor_on(board("X..O"));
    for (moves, count) in [(11, 2), (9, 1)] {
        generate_and_choose(&mut editor, StartingPoint::bloxorz(5, 6, Recipe::default()), Some(moves), count);
    }
    editor.run(GeneratorCommand::Keep);
    let lengths = editor.document.pack().levels.iter().map(|level| level.solve().solution().unwrap().moves());
    assert_eq!((lengths.collect(), editor.document.history().len()), (vec![2, 11, 11, 9], 1));
}

#[test]
fn keep_inserts_nothing_from_another_shelf_or_for_another_board() {
    let mut editor = editor_on(board("X...... ....... ....... ......O"));
    generate_and_choose(&mut editor, StartingPoint::Maze { side: 3, decoys: false }, None, 1);
    editor.run(GeneratorCommand::Browse(editor.improvement_shelf()));
    editor.run(GeneratorCommand::Keep);
    assert_eq!(editor.document.history().len(), 0);

    let request = Improvement { board: editor.board().clone(), locked: None, most_changes: 3, aim: Aim::Longer };
    generate_and_choose(&mut editor, StartingPoint::Level(request), None, 1);
    assert!((1..=3).contains(&editor.gallery().chosen()[0].changed.len()));
    editor.document.edit("Paint", |level| *level.board_mut() = board("X..O"));
    editor.run(GeneratorCommand::Keep);
    assert_eq!((editor.board(), editor.document.pack().levels.len()), (&board("X..O"), 1));
}

#[test]
fn repairs_and_listed_levels_are_worked_on_only_while_they_show() {
    let mut editor = Editor::new(Pack::of(["X.#O", "X..O", "X..O."].map(|rows| Level::new(board(rows)))), jobs());
    let interest = Interest { listed_levels: vec![0, 1], ..Interest::default() };
    let is_listed =
        |editor: &Editor, index: usize| editor.analysis().standing_of(&editor.document.pack().levels[index]).is_some();
    until_showing(&mut editor, &interest, |editor| editor.analysis().cause().ready().is_some() && is_listed(editor, 1));
    assert!(matches!(editor.analysis().repair_search(), Status::Working(None)));
    assert!(!is_listed(&editor, 2));
}

#[test]
fn unpinning_a_copy_leaves_the_original_marked() {
    let pack = Pack::parse(r#"(version: 1, levels: [Bloxorz(rows: ["X..O"], intended: "RLRR")])"#).unwrap();
    let mut editor = Editor::new(pack, jobs());
    answer(&mut editor);
    editor.run(LevelCommand::Duplicate);
    editor.run(Command::Unpin);
    answer(&mut editor);
    let levels = editor.document.pack().levels.iter();
    assert_eq!(
        Vec::from_iter(levels.map(|level| editor.analysis().standing_of(level).unwrap().is_astray)),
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
    assert_eq!(editor.document.level().intended.as_ref().unwrap().to_string(), "RRRR");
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
    editor.run(Command::GoTo(0));
    assert_eq!(editor.selection(), Some(Cell::ORIGIN.into()));
}

#[test]
fn a_loose_wire_at_the_limit_survives_being_turned_and_saved() {
    for turn in [Turn::FlipHorizontal, Turn::RotateLeft, Turn::RotateRight] {
        let mut editor = editor_on(wired("XS.O", "switches: [(at: (0, 1), toggle: [(0, -32768), (-32768, 0)])]"));
        editor.run(BoardCommand::Turn(turn));
        assert_eq!(&Pack::parse(editor.document.pack().to_ron()).unwrap(), editor.document.pack());
    }
}

#[test]
fn a_long_paste_is_read_on_another_thread() {
    let mut editor = editor_on(board("X..O"));
    editor.run(Command::Paste("1 4\nX..O\n".repeat(1000)));
    assert_eq!((editor.is_busy(), editor.document.pack().levels.len()), (true, 1));
    until(&mut editor, |editor| editor.document.pack().levels.len() == 1001);
}

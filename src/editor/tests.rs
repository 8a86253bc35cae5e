use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::generate::{Effort, Origin, Request};
use crate::grid::{Direction, Turn};
use crate::puzzle::bloxorz::{Pose, Ruleset, Tile};
use crate::puzzle::{Ending, Move, Puzzle};
use crate::solve::{Answer, Budget};
use crate::testing::*;

pub fn runner() -> Runner {
    Runner { wake: Arc::new(|| {}), budget: Budget::default() }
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
    Editor::new(Pack::of([Level::new(board)]), runner())
}

pub fn rows(editor: &Editor) -> String {
    editor.board().terrain().unwrap().rows_text().trim_end().replace('\n', " ")
}

fn gesture(editor: &mut Editor, cells: &[(i32, i32)], press: Press) {
    editor.press(Cell::new(cells[0].0, cells[0].1), press);
    cells[1..].iter().for_each(|&(row, col)| editor.drag(Cell::new(row, col)));
}

pub fn stroke(editor: &mut Editor, cells: &[(i32, i32)]) {
    gesture(editor, cells, Press::default());
    editor.release();
}

fn until(editor: &mut Editor, is_done: impl Fn(&Editor) -> bool) {
    wait_until(|| {
        editor.refresh();
        editor.play.iter_mut().for_each(|play| play.tick(1.0, 1.0));
        is_done(editor)
    });
}

fn answer(editor: &mut Editor) -> Answer {
    until(editor, |editor| editor.solved().is_some());
    editor.solved().unwrap().verdict.answer()
}

fn holding(rows: &str, tool: Tool, tile: Tile) -> Editor {
    let mut editor = editor_on(board(rows));
    editor.run(Command::Brush(Brush::of(tile)));
    editor.run(Command::Tool(tool));
    editor
}

#[test]
fn each_tool_paints_its_shape_as_one_step() {
    const BEFORE: &str = "..#. ..#. ....";
    for (tool, cells, after) in [
        (Tool::Brush, &[(0, 0), (2, 0), (2, 3)][..], "E.#. E.#. EEEE"),
        (Tool::Eraser, &[(2, 0), (2, 1)], "..#. ..#. ##.."),
        (Tool::Line, &[(0, 0), (2, 0), (0, 3)], "EEEE ..#. ...."),
        (Tool::Rectangle, &[(0, 0), (9, 9), (1, 1)], "EE#. EE#. ...."),
        (Tool::Fill, &[(0, 2)], "..E. ..E. ...."),
    ] {
        let mut editor = holding(BEFORE, tool, Tile::Fragile);
        stroke(&mut editor, cells);
        assert_eq!(rows(&editor), after, "{tool:?}");
        editor.run(Command::Undo);
        assert_eq!((rows(&editor), editor.can(Command::Undo)), (BEFORE.into(), false));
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
    let mut editor = holding("..... .....", Tool::Brush, Tile::Fragile);
    stroke(&mut editor, &[(0, 0)]);
    gesture(&mut editor, &[(0, 3)], Press { shift: true, erases: false });
    editor.run(Command::Mirror(0));
    gesture(&mut editor, &[(1, 1)], Press { shift: false, erases: true });
    assert_eq!(rows(&editor), "EEEE. .#.#.");
}

#[test]
fn the_eyedropper_takes_a_tile_and_the_start_moves() {
    let mut editor = holding("XE.O ....", Tool::Pick, Tile::Floor);
    stroke(&mut editor, &[(0, 1)]);
    assert_eq!((editor.hand.brush.tile, editor.hand.tool), (Tile::Fragile, Tool::Brush));
    editor.run(Command::Brush(Brush::start(Pose::Along)));
    stroke(&mut editor, &[(0, 2)]);
    assert_eq!(rows(&editor), ".EXO ..X.");
}

#[test]
fn the_keyboard_alone_draws_a_rectangle() {
    let mut editor = holding("... ...", Tool::Rectangle, Tile::Fragile);
    let [down, right] = [Direction::Down, Direction::Right].map(Command::Cursor);
    [right, Command::Apply, down, right, Command::Apply].into_iter().for_each(|command| editor.run(command));
    assert_eq!(rows(&editor), ".EE .EE");
}

#[test]
fn a_selection_overwrites_only_where_it_ends_up() {
    let before = wired("EX.S ..-O", "switches: [(at: (0, 3), toggle: [(1, 2)])]");
    let mut editor = editor_on(before.clone());
    editor.run(Command::Tool(Tool::Select));
    stroke(&mut editor, &[(0, 0), (0, 1)]);
    let [up, down, left, right] = Direction::ALL.map(Command::Nudge);
    let [turn, flip] = [Turn::RotateRight, Turn::FlipVertical].map(Command::Turn);
    [right, right, down, left].into_iter().for_each(|command| editor.run(command));
    assert_eq!(rows(&editor), "##.S .EXO");
    stroke(&mut editor, &[(1, 1), (1, 2), (0, 0)]);
    [turn, flip, turn, flip].into_iter().for_each(|command| editor.run(command));
    assert_eq!(editor.board(), &before);

    [up, down, down].into_iter().for_each(|command| editor.run(command));
    assert_eq!(rows(&editor), "#### ##.S EX-O");
    stroke(&mut editor, &[(1, 0)]);
    stroke(&mut editor, &[(2, 1), (2, 0)]);
    editor.run(up);
    assert_eq!(rows(&editor), "#### EX.S ##-O");
}

fn wires(editor: &Editor) -> Vec<(Cell, Action, Cell)> {
    editor.board().terrain().unwrap().wiring.wires().collect()
}

#[test]
fn wires_are_made_by_pointing_and_follow_their_tiles() {
    let mut editor = holding("XS.--.O", Tool::Wire, Tile::Floor);
    stroke(&mut editor, &[(0, 1), (0, 4)]);
    let wire = |row, from, to| (Cell::new(row, from), Action::Toggle, Cell::new(row, to));
    assert_eq!(wires(&editor), [wire(0, 1, 3), wire(0, 1, 4)]);
    editor.run(Command::Resize(Direction::Up, 1));
    editor.run(Command::Turn(Turn::FlipHorizontal));
    assert_eq!(wires(&editor), [wire(1, 5, 3), wire(1, 5, 2)]);
    editor.run(Command::Brush(Brush::FLOOR));
    stroke(&mut editor, &[(1, 3)]);
    assert_eq!(wires(&editor), [wire(1, 5, 2)]);
    editor.run(Command::Undo);
    assert_eq!(wires(&editor).len(), 2);
}

#[test]
fn a_split_takes_two_targets_that_are_apart() {
    let mut editor = holding("X..Y#...O", Tool::Wire, Tile::Floor);
    assert_eq!(answer(&mut editor), Answer::Invalid);
    [3, 5, 6, 4, 7].into_iter().for_each(|col| stroke(&mut editor, &[(0, col)]));
    assert_eq!(editor.board().terrain().unwrap().wiring.splits[0].to, [5, 7].map(|col| Cell::new(0, col)));
    assert_eq!(answer(&mut editor), Answer::Moves(4));
}

#[test]
fn a_selection_is_moved_turned_cut_and_pasted_with_its_wires() {
    let mut editor = editor_on(wired("S-.. ....", "switches: [(at: (0, 0), extend: [(0, 1)])]"));
    editor.run(Command::Tool(Tool::Select));
    stroke(&mut editor, &[(0, 0), (0, 1)]);
    stroke(&mut editor, &[(0, 0), (0, 2)]);
    editor.run(Command::Turn(Turn::RotateRight));
    assert_eq!(rows(&editor), "##S. ..-.");
    editor.run(Command::Cut);
    assert_eq!(wires(&editor), []);
    let text = editor.outbox.clipboard.take().unwrap();
    editor.paste(&text);
    stroke(&mut editor, &[(0, 0)]);
    assert_eq!(
        (rows(&editor), wires(&editor)),
        ("S##. -.#.".into(), vec![(Cell::ORIGIN, Action::Extend, Cell::new(1, 0))])
    );
    editor.run(Command::Resize(Direction::Left, 3));
    editor.run(Command::Crop);
    assert_eq!(rows(&editor), "S##. -.#.");
}

#[test]
fn a_maze_is_typed_and_pasted_like_a_spreadsheet() {
    let mut editor = editor_on(board("XO"));
    editor.paste(SAMPLE_MAZE);
    let numbers = |editor: &Editor| editor.board().maze().unwrap().numbers.values().to_vec();
    editor.type_text("12");
    editor.tab(true);
    editor.type_text("0");
    editor.run(Command::Cursor(Direction::Down));
    assert!(editor.focus.entry.as_ref().unwrap().error.is_some());
    editor.run(Command::Undo);
    assert_eq!(numbers(&editor)[..3], [12, 4, 3]);

    editor.paste("9\t8\r\n7\t6\r\n");
    editor.run(Command::Copy);
    assert_eq!(editor.outbox.clipboard.as_deref(), Some("9\t8\n7\t6\n"));
    assert_eq!(numbers(&editor), [12, 9, 8, 8, 7, 6, 2, 11, 2]);
    editor.type_text("5");
    editor.run(Command::FillSelection);
    assert_eq!(numbers(&editor), [12, 5, 5, 8, 5, 5, 2, 11, 2]);
}

#[test]
fn the_verdict_is_live_in_mid_stroke_and_never_stale() {
    let mut editor = holding("X..O", Tool::Eraser, Tile::Floor);
    assert_eq!(answer(&mut editor), Answer::Moves(2));
    gesture(&mut editor, &[(0, 1)], Press::default());
    assert!(editor.solved().is_none());
    assert_eq!(answer(&mut editor), Answer::Impossible);
    editor.release();
    stroke(&mut editor, &[(0, 2)]);
    editor.run(Command::BackToSolvable);
    assert_eq!(rows(&editor), "X..O");
}

#[test]
fn a_first_mechanism_brings_game_rules_and_stored_levels_stay_strict() {
    let rules_after_adding_a_switch = |rows| {
        let mut editor = holding(rows, Tool::Brush, Tile::SoftSwitch);
        stroke(&mut editor, &[(0, 2)]);
        editor.board().terrain().unwrap().rules
    };
    assert_eq!(["X..O", "XS.O"].map(rules_after_adding_a_switch), [Ruleset::Game, Ruleset::Strict]);

    let mut editor = editor_on(wired("XS=O", "switches: [(at: (0, 1), retract: [(0, 2)])]"));
    until(&mut editor, |editor| editor.disagreement().is_some_and(|other| other.answer == Answer::Moves(2)));
    editor.run(Command::SetRules(Ruleset::Game));
    assert_eq!(answer(&mut editor), Answer::Moves(2));
    editor.run(Command::Undo);
    assert_eq!(answer(&mut editor), Answer::Impossible);
}

#[test]
fn a_raised_budget_settles_an_unknown_verdict() {
    let mut editor = editor_on(board(SAMPLE_BOARD));
    editor.set_budget(Budget::States(3));
    assert_eq!(answer(&mut editor), Answer::Unknown);
    editor.set_budget(Budget::default());
    assert_eq!(answer(&mut editor), Answer::Moves(10));
}

fn random_input(editor: &mut Editor, rng: &mut Random) {
    let direction = *Direction::ALL.choose(rng).unwrap();
    let turn = *[Turn::FlipHorizontal, Turn::FlipVertical, Turn::RotateLeft, Turn::RotateRight].choose(rng).unwrap();
    let tools =
        [Tool::Brush, Tool::Eraser, Tool::Line, Tool::Rectangle, Tool::Fill, Tool::Pick, Tool::Select, Tool::Wire];
    let cell = random_cell(rng, 9, 9) - Cell::new(1, 1);
    let commands = [
        Command::Undo,
        Command::Redo,
        Command::Cut,
        Command::Copy,
        Command::Delete,
        Command::SelectAll,
        Command::Cancel,
        Command::Turn(turn),
        Command::Nudge(direction),
        Command::Crop,
        Command::Resize(direction, rng.random_range(-2..3)),
        Command::Tool(*tools.choose(rng).unwrap()),
        Command::Brush(Brush::of(*Tile::ALL.choose(rng).unwrap())),
        Command::NextStart,
        Command::Mirror(rng.random_range(0..2)),
        Command::Cursor(direction),
        Command::Extend(direction),
        Command::Apply,
        Command::FillSelection,
        Command::Visit(cell),
        Command::ClearTargets(cell),
        Command::SetRules(*Ruleset::ALL.choose(rng).unwrap()),
        Command::AddLevel(*[Puzzle::Bloxorz, Puzzle::Maze].choose(rng).unwrap()),
        Command::DuplicateLevel,
        Command::DeleteLevel,
        Command::StepLevel(-1),
        Command::ShiftLevel(1),
        Command::ShiftLevel(-1),
        Command::TogglePlay,
        Command::BackToSolvable,
    ];
    match rng.random_range(0..14) {
        0 | 1 => editor.press(cell, Press { erases: rng.random_bool(0.2), shift: rng.random_bool(0.2) }),
        2 | 3 => editor.drag(cell),
        4 => editor.release(),
        5 => editor.type_text(["7", "0", "x"].choose(rng).unwrap()),
        6 => editor.paste(&editor.outbox.clipboard.clone().unwrap_or_default()),
        7 => editor.describe("Name", rng.random(), crate::pack::About { name: cell.to_string(), ..Default::default() }),
        _ => editor.run(*commands.choose(rng).unwrap()),
    }
}

#[test]
fn undoing_random_commands_restores_the_pack_and_redoing_restores_the_result() {
    for_seeds(400, |rng| {
        let before = Pack::of([(); 2].map(|()| Level::new(random_board(rng))));
        let mut editor = Editor::new(before.clone(), runner());
        (0..120).for_each(|_| random_input(&mut editor, rng));
        editor.settle();
        let (after, steps) = (editor.document.pack().clone(), editor.document.history().position());
        assert_eq!(Pack::parse(after.to_ron()).unwrap(), after);
        (0..steps).for_each(|_| editor.run(Command::Undo));
        assert_eq!(editor.document.pack(), &before);
        (0..steps).for_each(|_| editor.run(Command::Redo));
        assert_eq!(editor.document.pack(), &after);
    });
}

#[test]
fn history_holds_only_what_changed_and_is_bounded_by_memory() {
    let mut editor = editor_on(Board::Bloxorz(crate::grid::Grid::filled(500, 500, Tile::Hole).into()));
    editor.document.limit_history(20_000);
    stroke(&mut editor, &[(0, 0), (0, 499)]);
    assert!(editor.document.history().bytes() < 5000);
    (1..20).for_each(|row| stroke(&mut editor, &[(row, 0), (row, 499)]));
    assert!(editor.document.history().bytes() <= 20_000 && editor.document.history().len() > 2);
}

#[test]
fn play_keeps_every_key_gives_hints_and_can_be_pinned() {
    let mut editor = editor_on(board("X..O..."));
    editor.run(Command::TogglePlay);
    let send = |editor: &mut Editor, inputs: &[PlayInput]| {
        inputs.iter().for_each(|&input| editor.play.as_mut().unwrap().send(input));
        until(editor, |editor| !editor.play.as_ref().unwrap().is_busy());
    };
    let [up, _, left, right] = Direction::ALL.map(|direction| PlayInput::Move(Move::Go(direction)));
    send(&mut editor, &[right, left, right, up]);
    assert!(matches!(editor.play.as_ref().unwrap().replay().ending, Ending::Failed(_)));
    send(&mut editor, &[PlayInput::Undo, PlayInput::Hint]);
    until(&mut editor, |editor| editor.play.as_ref().unwrap().hint() == Some((Direction::Right, false)));
    send(&mut editor, &[right]);
    answer(&mut editor);
    editor.run(Command::Pin);
    answer(&mut editor);
    assert_eq!(editor.solved().unwrap().intent, Some(crate::insight::Intent::Shortcut { intended: 4, shortest: 2 }));
    assert!(editor.document.answers.has_lost_intent(editor.document.level()));

    send(&mut editor, &[PlayInput::Watch]);
    until(&mut editor, |editor| editor.play.as_ref().unwrap().replay().ending == Ending::Won);
    assert_eq!(editor.play.unwrap().moves().to_string(), "RR");
}

#[test]
fn the_aids_take_a_broken_level_to_a_trimmed_one() {
    let mut editor = editor_on(board("X.#O.. ##.###"));
    editor.aids.overlay = Overlay::WhatIf;
    until(&mut editor, |editor| {
        editor.what_if().is_some_and(|map| map[Cell::new(0, 2)] == Effect::Gives(Answer::Moves(2)))
    });
    until(&mut editor, |editor| !editor.repairs().is_empty());
    editor.run(Command::Repair(0));
    assert!(editor.what_if().is_none() && editor.repairs().is_empty());
    answer(&mut editor);
    editor.run(Command::TrimUnused);
    until(&mut editor, |editor| rows(editor) == "X..O## ######");
    assert_eq!(editor.document.history().len(), 2);
}

#[test]
fn a_generated_level_is_kept_as_one_step() {
    let mut editor = editor_on(board("X..O"));
    let origin = Origin::Bloxorz { rows: 5, cols: 6 };
    editor.generate(Request {
        origin,
        effort: Effort::Tries(9000),
        seed: 1,
        moves: Some(11),
        unique: false,
        max_number: 1,
    });
    until(&mut editor, |editor| !editor.generator.as_ref().unwrap().is_running());
    editor.keep_generated();
    assert_eq!((answer(&mut editor), editor.document.current()), (Answer::Moves(11), 1));
}

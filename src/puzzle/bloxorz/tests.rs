//! One small test for each rule. Each fails if its rule is misread.

use super::*;
use crate::grid::{Area, Cell, Turn};
use crate::puzzle::{Board, Ending, Replay, Solution};
use crate::testing::{board, wired};

fn play(board: &Board, moves: &str) -> Replay {
    Replay::new(board, &Solution::parse(moves).unwrap()).unwrap()
}

fn survives(board: &Board, moves: &str) -> bool {
    !matches!(play(board, moves).ending, Ending::Failed(_))
}

fn flips(board: &Board, moves: &str, (row, col): (i32, i32)) -> bool {
    assert!(survives(board, moves), "{moves} is fatal");
    play(board, moves).last().is_flipped(Cell::new(row, col))
}

fn cells(board: &Board, moves: &str) -> [(i32, i32); 2] {
    assert!(survives(board, moves), "{moves} is fatal");
    play(board, moves).last().piece.map(|cell| (cell.row, cell.col))
}

/// `R` splits the block into an active cube at (2, 0) and a waiting one at (2, 3).
fn split_onto(row: &str, switches: &str) -> Board {
    let wiring = format!("switches: [{switches}], splits: [(at: (0, 2), to: ((2, 0), (2, 3)))]");
    wired(&format!("XXY#O ####- {row}"), &wiring)
}

#[test]
fn the_block_rolls_over_its_edges() {
    let open = board("X... .... .... ...O");
    assert_eq!(cells(&open, "R"), [(0, 1), (0, 2)]);
    assert_eq!(cells(&open, "RD"), [(1, 1), (1, 2)]);
    assert_eq!(cells(&open, "RDL"), [(1, 0), (1, 0)]);
    assert_eq!(cells(&open, "DDU"), [(1, 0), (2, 0)]);
    assert!(!survives(&open, "U"));
}

#[test]
fn fragile_tiles_carry_only_a_lying_block() {
    assert!(survives(&board("XEEO"), "RR"));
    assert!(!survives(&board("XXEO"), "R"));
    assert!(!survives(&board("X.#O"), "R"));
}

#[test]
fn step_1_only_the_active_cube_moves_and_by_one_cell() {
    let level = split_onto(".....", "");
    assert_eq!(cells(&level, "R"), [(2, 0), (2, 3)]);
    assert_eq!(cells(&level, "RR"), [(2, 1), (2, 3)]);
    assert_eq!(cells(&level, "RSR"), [(2, 4), (2, 0)]);
}

#[test]
fn step_2_cubes_join_and_press_the_switch_under_the_waiting_one() {
    let level = split_onto("...S.", "(at: (2, 3), toggle: [(1, 4)])");
    assert!(flips(&level, "RRR", (1, 4)));
    assert_eq!(cells(&level, "RRRR"), [(2, 4), (2, 4)]);
}

#[test]
fn step_3_a_bridge_that_this_move_extends_does_not_carry_it() {
    assert!(!survives(&wired("XS-O", "switches: [(at: (0, 1), extend: [(0, 2)])]"), "R"));
    assert!(survives(&wired("XS.-O", "switches: [(at: (0, 1), extend: [(0, 3)])]"), "RR"));
}

#[test]
fn step_4_switches_look_at_the_bridges_as_they_were() {
    for (first, second) in
        [("toggle", "toggle"), ("extend", "retract"), ("retract", "extend"), ("extend", "toggle")]
    {
        let wiring = format!(
            "switches: [(at: (0, 1), {first}: [(0, 3)]), (at: (0, 2), {second}: [(0, 3)])]"
        );
        assert!(flips(&wired("XSS-O", &wiring), "R", (0, 3)), "{first} with {second}");
    }
    assert!(!flips(&wired("XS.=O", "switches: [(at: (0, 1), extend: [(0, 3)])]"), "R", (0, 3)));
}

#[test]
fn step_4_a_heavy_switch_needs_the_block_standing() {
    assert!(!flips(&wired("XH.-O", "switches: [(at: (0, 1), toggle: [(0, 3)])]"), "R", (0, 3)));
    assert!(flips(&wired("XXH-O", "switches: [(at: (0, 2), toggle: [(0, 3)])]"), "R", (0, 3)));
}

#[test]
fn step_5_a_bridge_that_goes_drops_the_block_or_either_cube() {
    assert!(!survives(&wired("XS=O", "switches: [(at: (0, 1), retract: [(0, 2)])]"), "R"));
    let level = split_onto(".S..=", "(at: (2, 1), retract: [(2, 4)])");
    assert!(survives(&level, "RSRS"));
    assert!(!survives(&level, "RSRSR"));
}

#[test]
fn step_6_only_standing_wins_or_splits() {
    assert_eq!(play(&board("XXO"), "R").ending, Ending::Won);
    assert_eq!(play(&board("X.O"), "R").ending, Ending::Unfinished);
    assert_eq!(
        cells(&wired("XY.O", "splits: [(at: (0, 1), to: ((0, 0), (0, 3)))]"), "R"),
        [(0, 1), (0, 2)]
    );
}

fn under_game_rules(board: Board) -> Board {
    Board::Bloxorz(Terrain { rules: Ruleset::Game, ..board.terrain().unwrap().clone() })
}

#[test]
fn under_game_rules_the_left_or_the_lower_switch_acts_first() {
    let across = |first: &str, second: &str| {
        let wiring = format!(
            "switches: [(at: (0, 1), {first}: [(0, 3)]), (at: (0, 2), {second}: [(0, 3)])]"
        );
        flips(&under_game_rules(wired("XSS-O", &wiring)), "R", (0, 3))
    };
    assert_eq!(
        [across("toggle", "toggle"), across("extend", "retract"), across("retract", "extend")],
        [false, false, true]
    );
    let along = wired(
        "X S S - O",
        "switches: [(at: (1, 0), extend: [(3, 0)]), (at: (2, 0), retract: [(3, 0)])]",
    );
    assert!(flips(&under_game_rules(along), "D", (3, 0)));
}

#[test]
fn under_game_rules_only_the_cells_that_are_landed_on_count() {
    assert!(survives(
        &under_game_rules(wired("XS=O", "switches: [(at: (0, 1), retract: [(0, 2)])]")),
        "R"
    ));
    assert!(survives(
        &under_game_rules(split_onto(".S..=", "(at: (2, 1), retract: [(2, 4)])")),
        "RSRSRRR"
    ));
    assert!(!flips(
        &under_game_rules(split_onto("...S.", "(at: (2, 3), toggle: [(1, 4)])")),
        "RRR",
        (1, 4)
    ));
}

#[test]
fn swapping_is_free_and_needs_cubes() {
    assert_eq!(play(&split_onto(".....", ""), "RSSS").moves(), 1);
    assert!(!survives(&board("X..O"), "S"));
}

#[test]
fn arriving_and_waiting_cubes_press_nothing() {
    let level =
        split_onto("S..S.", "(at: (2, 0), toggle: [(1, 4)]), (at: (2, 3), toggle: [(1, 4)])");
    assert!(!flips(&level, "R", (1, 4)));
    assert!(!flips(&level, "RR", (1, 4)));
    assert!(flips(&level, "RRL", (1, 4)));
}

#[test]
fn a_cube_is_light() {
    assert!(survives(&split_onto(".E...", ""), "RR"));
    assert!(!flips(&split_onto(".H...", "(at: (2, 1), toggle: [(1, 4)])"), "RR", (1, 4)));
    let level = wired("XXYO.#.", "splits: [(at: (0, 2), to: ((0, 4), (0, 6)))]");
    assert_eq!(play(&level, "RL").ending, Ending::Unfinished);
    assert_eq!(cells(&level, "RLL"), [(0, 2), (0, 6)]);
}

#[test]
fn split_targets_are_apart_and_on_firm_tiles() {
    let flaw = |to: &str| wired("XXYO#-.", &format!("splits: [(at: (0, 2), to: ({to}))]")).flaw();
    assert_eq!(flaw("(0, 2), (0, 6)"), None);
    for to in
        ["(0, 0), (0, 0)", "(0, 0), (0, 1)", "(0, 0), (0, 4)", "(0, 5), (0, 0)", "(0, 0), (9, 9)"]
    {
        assert!(flaw(to).is_some(), "{to}");
    }
}

#[test]
fn flaws_name_their_cause() {
    for (rows, wiring, cause) in [
        ("X...", "", "needs a goal"),
        ("...O", "", "needs a start"),
        ("X.O.O", "", "more than one goal"),
        ("XXX.O", "", "more than one start"),
        ("X. .X .O", "", "more than one start"),
        ("XYO", "", "needs two targets"),
        ("X.-O", "switches: [(at: (0, 1), toggle: [(0, 2)])]", "no switch"),
        ("XS.O", "switches: [(at: (0, 1), toggle: [(0, 2)])]", "no bridge"),
        ("XS.O", "switches: [(at: (0, 1)), (at: (0, 1))]", "two entries"),
        ("X..O", "splits: [(at: (0, 1), to: ((0, 0), (0, 3)))]", "no split tile"),
    ] {
        let flaw = wired(rows, wiring).flaw().unwrap().to_string();
        assert!(flaw.contains(cause), "{rows}: {flaw}");
    }
}

#[test]
fn unwired_tiles_are_legal_but_hinted() {
    let level = board("XS-=O");
    assert_eq!(level.flaw(), None);
    assert_eq!(
        level.terrain().unwrap().hints().map(|(cell, _)| cell.col).collect::<Vec<_>>(),
        [1, 2]
    );
}

#[test]
fn bridges_that_change_together_share_a_bit() {
    let level = wired(
        "XS--=-O",
        "switches: [(at: (0, 1), toggle: [(0, 2), (0, 3), (0, 4)], extend: [(0, 5)])]",
    );
    assert_eq!(Stage::new(level.terrain().unwrap()).unwrap().bridge_groups(), 3);
}

fn circuit() -> Terrain {
    let wiring =
        "switches: [(at: (0, 1), toggle: [(0, 2)])], splits: [(at: (1, 0), to: ((1, 1), (1, 3)))]";
    wired("XS-O Y...", wiring).terrain().unwrap().clone()
}

#[test]
fn painting_over_a_tile_removes_its_wires() {
    let after = |row, col, tile| {
        let mut terrain = circuit();
        terrain.paint([Cell::new(row, col)], tile);
        (terrain.wiring.switches.len(), terrain.wiring.splits.len())
    };
    assert_eq!(after(0, 1, Tile::Floor), (0, 1));
    assert_eq!(after(0, 2, Tile::Floor), (0, 1));
    assert_eq!(after(1, 0, Tile::Floor), (1, 0));
    assert_eq!(after(1, 1, Tile::Hole), (1, 0));
    assert_eq!(after(1, 1, Tile::Fragile), (1, 1));
    assert_eq!(after(0, 1, Tile::HeavySwitch), (1, 1));
}

#[test]
fn wires_follow_their_tiles() {
    let wires = |terrain: &Terrain| {
        terrain.survey().unwrap();
        terrain.wiring.wires().map(|(from, _, to)| format!("{from}{to}")).collect::<String>()
    };
    assert_eq!(wires(&circuit().framed(Area::sized(2, 4).expanded(2))), "(2, 3)(2, 4)");
    assert_eq!(wires(&circuit().turned(Turn::RotateRight)), "(1, 1)(2, 1)");
    let mut moved = circuit();
    moved.relocate(
        &crate::grid::Area::from(Cell::new(0, 2)).into(),
        &[],
        Cell::new(1, 2),
        Holes::Erase,
    );
    assert_eq!(wires(&moved), "(0, 1)(1, 2)");
    let mut pasted = circuit().framed(Area::sized(4, 4));
    pasted.stamp(&circuit(), Cell::new(2, 0), Holes::Erase);
    assert_eq!(wires(&pasted), "(0, 1)(0, 2)(2, 1)(2, 2)");
}

use std::collections::BTreeSet;

use super::*;
use crate::grid::{Cell, Direction};
use crate::puzzle::bloxorz::{Block, Schematic};
use crate::puzzle::{Board, Ending, Replay, Solution};
use crate::solve::{Control, Solver};
use crate::testing::*;

const GATE: &str = "X..S..--.O";
const GATE_WIRE: &str = "switches: [(at: (0, 3), toggle: [(0, 6), (0, 7)])]";

fn solution(board: &Board) -> Option<Solution> {
    Solver::default().solve(board, &Control::default()).solution().cloned()
}

fn can_win_after(board: &Board, replay: &Replay) -> bool {
    Solver::default().solve_after(board, replay.last(), &Control::default()).solution().is_some()
}

#[test]
fn dead_ends_agree_with_the_whole_graph_and_the_way_in_is_the_first_loss() {
    for_seeds(600, |rng| {
        let board = random_board(rng);
        let [quick, plain] = [DeadEnds::of, DeadEnds::plainly]
            .map(|find| find(&board, &Control::default()).unwrap());
        assert_eq!(
            (quick.positions, quick.count, &quick.fates),
            (plain.positions, plain.count, &plain.fates)
        );
        assert_eq!(
            quick.way_in.as_ref().map(Solution::moves),
            plain.way_in.as_ref().map(Solution::moves)
        );
        if board.is_maze() {
            assert!(
                board.area().cells().all(|cell| quick.moves_from(cell) == plain.moves_from(cell))
            );
        }
        let Some(way) = quick.way_in else { return assert_eq!(quick.count, 0) };
        let mut replay = Replay::new(&board, &way).unwrap();
        assert!(replay.ending == Ending::Unfinished && !can_win_after(&board, &replay));
        if way.moves() > 0 {
            replay.take_back();
            assert!(can_win_after(&board, &replay));
        }
    });
}

#[test]
fn the_move_onto_a_trap_is_marked() {
    let board = wired("S..X==O", "switches: [(at: (0, 0), retract: [(0, 4), (0, 5)])]");
    let found = DeadEnds::of(&board, &Control::default()).unwrap();
    assert_eq!(found.way_in.as_ref().unwrap().to_string(), "LL");
    assert!(
        found
            .moves_from(Cell::new(0, 1))
            .iter()
            .any(|&(_, way, what)| (way, what) == (Direction::Left, Consequence::Loses))
    );
    assert_eq!([0, 3].map(|col| found.fates[Cell::new(0, col)]), [Fate::Lost, Fate::Open]);
}

#[test]
fn a_need_is_unmet_once_there_is_a_way_round() {
    let needs = format!("{GATE_WIRE}, needs: [(0, 3)]");
    let pack = |rows: &str| {
        format!(
            "(version: 2, levels: [Bloxorz(rows: {:?}, {needs})])",
            Vec::from_iter(rows.split(' '))
        )
    };
    let unmet = |rows| {
        Breach::of(&first_board(&pack(rows)), None, &mut Solver::default(), &Control::default())
            .unwrap()
            .map(|it| it.to_string())
    };
    assert_eq!(unmet(GATE), None);
    assert_eq!(
        unmet("X..S..--.O .......... ..........").unwrap().split(": ").next(),
        Some("the soft switch at (0, 3) can be skipped")
    );
}

#[test]
fn legs_cover_the_route_and_end_wherever_something_changes() {
    for_seeds(600, |rng| {
        let board = random_board(rng);
        let Some(solution) = solution(&board) else { return };
        let replay = Replay::new(&board, &solution).unwrap();
        let legs =
            Legs::new(&board, &board.terrain().map(Schematic::new).unwrap_or_default(), &replay);
        let mut at = 0;
        for leg in legs.all() {
            assert!(leg.from == at && leg.to > at);
            at = leg.to;
            let look = |index: usize| {
                (replay.frames[index].flipped(), Block(replay.frames[index].piece).is_split())
            };
            assert!(
                board.is_maze() || (leg.from..leg.to).all(|index| look(index) == look(leg.from))
            );
        }
        assert_eq!(at, solution.moves());
    });
    let board = wired(GATE, GATE_WIRE);
    let replay = Replay::new(&board, &solution(&board).unwrap()).unwrap();
    let legs = Legs::new(&board, &Schematic::new(board.terrain().unwrap()), &replay);
    let words: Vec<_> = legs.all().iter().map(|&leg| legs.describe(leg, &board, &replay)).collect();
    assert_eq!(words, ["2 moves, then the soft switch extends bridge A", "4 moves to the goal"]);
}

#[test]
fn variants_are_all_the_shortest_solutions_unless_the_block_splits() {
    for_seeds(600, |rng| {
        let (board, control) = (random_board(rng), Control::default());
        let Some(known) = solution(&board) else { return };
        let variants = Variants::of(&board, &known, &control).unwrap();
        for variant in &variants.solutions {
            assert_eq!(
                (Replay::new(&board, variant).unwrap().ending, variant.moves()),
                (Ending::Won, known.moves())
            );
        }
        let different =
            BTreeSet::from_iter(variants.solutions.iter().map(Solution::to_string)).len();
        assert_eq!(different, variants.solutions.len());
        let can_split = board.terrain().is_some_and(|terrain| !terrain.wiring.splits.is_empty());
        if variants.count.is_exact && !can_split {
            assert_eq!(variants.count.number, count_solutions(&board, &control).unwrap());
        }
    });
}

#[test]
fn variants_leave_out_the_order_of_the_cubes_moves() {
    // The cubes must meet on columns 2 and 3, two moves from each, and then roll onto the goal.
    let board = wired("X..Y## ###### ....O.", "splits: [(at: (0, 3), to: ((2, 0), (2, 5)))]");
    let variants = Variants::of(&board, &solution(&board).unwrap(), &Control::default()).unwrap();
    assert_eq!(
        (count_solutions(&board, &Control::default()), variants.solutions.len()),
        (Ok(6), 1)
    );
}

#[test]
fn the_cause_names_the_bridge_and_its_switch() {
    let cause_of = |rows, wiring| cause(&wired(rows, wiring), &Control::default()).unwrap();
    assert_eq!(cause_of(GATE, ""), "Bridge A bars the way, and nothing extends it.");
    assert_eq!(
        cause_of("X..-..S..O", "switches: [(at: (0, 6), extend: [(0, 3)])]"),
        "Bridge A bars the way, and the soft switch at (0, 6) that extends it lies behind it."
    );
    assert!(
        cause_of("XH.-..O", "switches: [(at: (0, 1), extend: [(0, 3)])]")
            .ends_with("can't be pressed.")
    );
}

#[test]
fn forks_leave_out_going_back_and_a_cubes_stroll() {
    let forks =
        |board: Board| Forks::of(&board, &Replay::new(&board, &solution(&board).unwrap()).unwrap());
    assert_eq!(forks(board("X.....O")), Forks { frames: vec![], longest_stretch: 4 });
    assert_eq!(
        forks(board("X.....O ###.### ###.###")),
        Forks { frames: vec![2], longest_stretch: 2 }
    );
    let split = wired("X..Y## ###### ....O.", "splits: [(at: (0, 3), to: ((2, 0), (2, 5)))]");
    assert!(forks(split).frames.iter().all(|frame| !(2..5).contains(frame)));
}

#[test]
fn a_heavy_switch_is_tried_as_a_soft_one() {
    let board = wired("X..H-.O", "switches: [(at: (0, 3), extend: [(0, 4)])]");
    let soft = Omission::Weight(Cell::new(0, 3));
    assert_eq!(
        soft.judge(plain_answer(&soft.applied_to(board.terrain().unwrap())), 4),
        "soft would do"
    );
}

//! A second solver, written as a contest program is: it reads the judge's text, and shares no code
//! with the rules or the searches. Given [`Mistake`]s, it stands for a submission that makes them.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::Mistake::{self, *};
use super::mistake::Remembered;
use crate::puzzle::Puzzle;

#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Output {
    Moves(u32),
    /// A count that has overflowed.
    Wrapped(i16),
    Impossible,
    /// It crashes or never ends.
    Failure,
}

/// A state that the search queued.
#[derive(Clone, Copy)]
pub struct Visit {
    /// A row, a column, and a pose or a heading.
    pub state: [u16; 3],
    pub moves: u32,
    /// The visit that it came from, and the letter of that move.
    pub from: Option<(u32, u8)>,
}

/// What the search of one case did.
#[derive(Default)]
pub struct Trail {
    pub visits: Vec<Visit>,
    /// The visit that it took for a win.
    pub win: Option<usize>,
}

impl Trail {
    fn add(&mut self, state: [usize; 3], from: Option<(usize, u8)>) -> usize {
        let moves = from.map_or(0, |(index, _)| self.visits[index].moves + 1);
        let from = from.map(|(index, letter)| (index as u32, letter));
        self.visits.push(Visit { state: state.map(|part| part as u16), moves, from });
        self.visits.len() - 1
    }

    /// From the first visit to the win.
    pub fn route(&self) -> Option<Vec<Visit>> {
        let earlier = |visit: &Visit| visit.from.map(|(index, _)| self.visits[index as usize]);
        let mut route: Vec<_> =
            std::iter::successors(Some(self.visits[self.win?]), earlier).collect();
        route.reverse();
        Some(route)
    }
}

/// `input` is judge input as it is exported.
pub fn answers(puzzle: Puzzle, input: &str, mistakes: &[Mistake]) -> Vec<Output> {
    run(puzzle, input, mistakes).0
}

/// Also gives the trail of the last case.
pub fn run(puzzle: Puzzle, input: &str, mistakes: &[Mistake]) -> (Vec<Output>, Trail) {
    let makes = |wanted| mistakes.contains(&wanted);
    let mut words = input.split_ascii_whitespace();
    let number = |word: Option<&str>| word.and_then(|word| word.parse::<usize>().ok()).unwrap_or(0);
    let (mut answers, mut marks, mut trail) = (Vec::new(), Vec::new(), Trail::default());
    while let size @ 1.. = number(words.next()) {
        trail = Trail::default();
        answers.push(if puzzle == Puzzle::Bloxorz {
            let rows: Vec<_> = words.by_ref().skip(1).take(size).map(str::as_bytes).collect();
            if !makes(StaleMarks) {
                marks.clear();
            }
            roll(&rows, &mut marks, &mut trail, makes)
        } else {
            let numbers: Vec<_> =
                words.by_ref().take(2 + size * size).map(|word| number(Some(word))).collect();
            walk(size as isize, &numbers, &mut trail, mistakes)
        });
    }
    (answers, trail)
}

const UPRIGHT: usize = 0;
const ACROSS: usize = 1;
const ALONG: usize = 2;

/// For each pose, where its top left cell goes and the pose that results.
const ROLLS: [[(isize, isize, usize); 4]; 3] = [
    [(-2, 0, ALONG), (1, 0, ALONG), (0, -2, ACROSS), (0, 1, ACROSS)],
    [(-1, 0, ACROSS), (1, 0, ACROSS), (0, -1, UPRIGHT), (0, 2, UPRIGHT)],
    [(-1, 0, UPRIGHT), (2, 0, UPRIGHT), (0, -1, ALONG), (0, 1, ALONG)],
];

/// One place for each cell of the largest board, and some to spare. Every pose needs one.
const SHORT_QUEUE: usize = 300_000;
const SMALL_RING: usize = 10_000;
pub const LARGE_RING: usize = 100_000;

fn roll(
    rows: &[&[u8]],
    marks: &mut Vec<Vec<[bool; 3]>>,
    trail: &mut Trail,
    makes: impl Fn(Mistake) -> bool,
) -> Output {
    let (height, width) = (rows.len(), rows[0].len());
    let (most_rows, most_cols) =
        if makes(SwapsRowsAndColumns) { (width, height) } else { (height, width) };
    let tile =
        |row: usize, col: usize| if row < height && col < width { rows[row][col] } else { b'#' };
    let under = |row, col, pose| {
        [tile(row, col), tile(row + usize::from(pose == ALONG), col + usize::from(pose == ACROSS))]
    };
    let carries = |tile: u8, pose: usize| match tile {
        b'#' => false,
        b'E' if pose == UPRIGHT => makes(StandsOnFragile),
        b'E' => !makes(NeverLiesOnFragile),
        b'X' if pose == UPRIGHT && makes(NeverStandsOnStart) => false,
        b'X' => !makes(StartIsNotFloor),
        b'O' if pose != UPRIGHT => !makes(NeverLiesOnGoal),
        _ => true,
    };

    let first = rows
        .iter()
        .enumerate()
        .find_map(|(row, tiles)| Some((row, tiles.iter().position(|&t| t == b'X')?)));
    let Some((row, col)) = first else { return Output::Failure };
    let lying = [ACROSS, ALONG].into_iter().find(|&pose| under(row, col, pose) == *b"XX");
    let second =
        (row + usize::from(lying == Some(ALONG)), col + usize::from(lying == Some(ACROSS)));
    let (row, col) = if makes(StartsStandingOnSecondCell) { second } else { (row, col) };
    let pose = match lying {
        _ if makes(AlwaysStartsStanding) || makes(StartsStandingOnSecondCell) => UPRIGHT,
        Some(ACROSS) if makes(MissesStartAcross) => UPRIGHT,
        Some(ALONG) if makes(MissesStartAlong) => UPRIGHT,
        lying => lying.unwrap_or(UPRIGHT),
    };

    marks.resize(marks.len().max(height), Vec::new());
    for line in marks.iter_mut() {
        line.resize(line.len().max(width), [false; 3]);
    }
    let slot = |pose| if makes(OneMarkACell) { UPRIGHT } else { pose };
    let marked = match pose {
        _ if makes(MarksWrongStart) => UPRIGHT,
        UPRIGHT if makes(MarksStandingStartAlong) => ALONG,
        _ => slot(pose),
    };
    marks[row][col][marked] = true;
    marks[second.0][second.1][UPRIGHT] |= makes(NeverStandsOnSecondStartCell);
    let (mut queue, mut missed_layers) = (VecDeque::from([trail.add([row, col, pose], None)]), 0);
    while let Some(index) = queue.pop_front() {
        let Visit { state, moves, .. } = trail.visits[index];
        let [row, col, pose] = state.map(usize::from);
        if makes(LosesLayerAtWrap)
            && index > 0
            && index % LARGE_RING == 0
            && trail.visits[index - 1].moves < moves
        {
            missed_layers += 1;
        }
        if let Some(half) = under(row, col, pose).iter().position(|&tile| tile == b'O') {
            if pose == UPRIGHT
                || makes(WinsLying)
                || makes([WinsWithFirstHalf, WinsWithSecondHalf][half])
            {
                trail.win = Some(index);
                if makes(SignedShortDistance) {
                    return Output::Wrapped(moves as i16);
                }
                return Output::Moves(if makes(ShortDistance) {
                    moves & 0xffff
                } else {
                    moves - missed_layers
                });
            }
            if makes(StopsLyingOnGoal) || half == 0 && makes(StopsWithFirstHalf) {
                break;
            }
        }
        for ((down, right, pose), &letter) in ROLLS[pose].into_iter().zip(b"UDLR") {
            let (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            let stays = row < most_rows
                && col < most_cols
                && under(row, col, pose).iter().all(|&tile| carries(tile, pose));
            if stays && !marks[row][col][slot(pose)] {
                marks[row][col][slot(pose)] = true;
                queue.push_back(trail.add([row, col, pose], Some((index, letter))));
            }
        }
        if makes(ShortQueue) && trail.visits.len() > SHORT_QUEUE {
            return Output::Failure;
        }
        // The tail has come round to the head, so a whole ring of states is lost.
        if makes(SmallRing) && queue.len() >= SMALL_RING {
            queue.drain(..SMALL_RING);
        }
    }
    Output::Impossible
}

const STEPS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// How many orders those can be tried in.
pub const ORDERS: u8 = 24;

fn turns_in(mut order: u8) -> Vec<usize> {
    let (mut rest, mut turns) = (vec![0, 1, 2, 3], Vec::new());
    for choices in (1..=4).rev() {
        turns.push(rest.remove(usize::from(order % choices)));
        order /= choices;
    }
    turns
}

/// `numbers` is S, T and then the square.
fn walk(side: isize, numbers: &[usize], trail: &mut Trail, mistakes: &[Mistake]) -> Output {
    let makes = |wanted| mistakes.contains(&wanted);
    if side == 1 && makes(SingleCell) {
        // The first cell is taken for the last, with no step left to make.
        return Output::Moves(1);
    }
    let inside = |row, col| {
        ((0..side).contains(&row) && (0..side).contains(&col)).then(|| (row * side + col) as usize)
    };
    let divides = |sum: usize, next: usize| {
        if makes(DividesWrongWay) { next.is_multiple_of(sum) } else { sum.is_multiple_of(next) }
    };
    let (start, target, square) = (numbers[0], numbers[1], &numbers[2..]);
    let (remembered, turns, marks_start) = match *mistakes {
        [VisitsByValue { remembered, order, marks_start }] => {
            (Some(remembered), turns_in(order), marks_start)
        }
        // The last that is stacked is tried first.
        [DepthFirst { order, .. }] => (None, turns_in(order).into_iter().rev().collect(), false),
        _ => (None, turns_in(0), true),
    };
    let is_depth_first = matches!(mistakes, [DepthFirst { .. }]);
    let mark = |cell: usize, heading: usize, before: usize| match remembered {
        Some(Remembered::Number) => (square[cell], 0),
        Some(Remembered::TwoNumbers) => (square[cell], before),
        Some(Remembered::CellAndNumberBefore) => (cell, before),
        None if makes(VisitsOnce) => (cell, 0),
        None => (cell, heading),
    };
    let minds_target = makes(TurnsBackByValue { minds_target: true });
    let turns_by_value = minds_target || makes(TurnsBackByValue { minds_target: false });
    let mut marks = FxHashSet::from_iter(marks_start.then(|| mark(0, 0, start)));
    let mut queue = VecDeque::from([(trail.add([0, 0, 0], None), start)]);
    while let Some((index, before)) =
        if is_depth_first { queue.pop_back() } else { queue.pop_front() }
    {
        let Visit { state: [row, col, heading], moves, .. } = trail.visits[index];
        let (row, col, heading) = (row as isize, col as isize, usize::from(heading));
        let cell = (row * side + col) as usize;
        if is_depth_first && !marks.insert((cell, heading)) {
            continue;
        }
        let here = square[cell];
        let can_end = makes(TargetIsFree)
            || (divides(before + here, target) && !(minds_target && target == before));
        if (row, col) == (side - 1, side - 1) && can_end {
            trail.win = trail.win.filter(|&win| trail.visits[win].moves < moves).or(Some(index));
            if matches!(mistakes, [DepthFirst { takes_the_first: false, .. }]) {
                continue;
            }
            break;
        }
        for &turn in &turns {
            let (down, right) = STEPS[turn];
            let Some(next) = inside(row + down, col + right) else { continue };
            let goes_back =
                if turns_by_value { square[next] == before } else { turn == heading ^ 2 };
            if (!goes_back || makes(TurnsBack)) && divides(before + here, square[next]) {
                let is_new = is_depth_first || marks.insert(mark(next, turn, here));
                if is_new || makes(LoopsOnCycles) {
                    let state = [(row + down) as usize, (col + right) as usize, turn];
                    queue.push_back((trail.add(state, Some((index, b"RDLU"[turn]))), here));
                }
            }
        }
        if makes(LoopsOnCycles) && trail.visits.len() > SHORT_QUEUE / 10 {
            return Output::Failure;
        }
    }
    let Some(win) = trail.win else { return Output::Impossible };
    let moves = trail.visits[win].moves + 1 + u32::from(!makes(FirstMoveIsFree));
    match *mistakes {
        [CapsMoves(more)] if moves as isize > side * side + isize::from(more) => Output::Impossible,
        _ => Output::Moves(moves),
    }
}

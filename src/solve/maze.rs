//! Breadth-first search of a maze with no division and no branch for each move.
//!
//! Which steps may follow which is worked out a row at a time, with vector instructions, when the
//! search first comes to that row. After that, the moves from a state are four bits of one word.

use super::{Control, Search};
use crate::grid::Direction;
use crate::puzzle::maze::Maze;
use crate::puzzle::{Move, Solution};

#[derive(Default)]
pub struct Searcher {
    /// For each cell of the rows reached so far. The low half has four bits for each direction of
    /// coming in: the exits that are legal and not yet taken. Above it are two bits for each exit:
    /// the direction by which its taker came in.
    words: Vec<u32>,
    /// The rows above, at and below the next one to be worked out.
    rows: [Row; 3],
    /// The states of one depth: a cell's index times four, plus the direction that led to it.
    layer: Vec<u32>,
    next_layer: Vec<u32>,
    /// Keeps to the baseline instructions on a processor that has wider ones.
    pub portable: bool,
}

/// Numbers with a place before and after them. Where there is no cell it holds NaN, which fails every test.
#[derive(Default)]
struct Row {
    numbers: Vec<f64>,
    reciprocals: Vec<f64>,
}

impl Row {
    #[inline(always)]
    fn load(&mut self, maze: &Maze, row: i32) {
        let side = maze.side() as usize;
        self.numbers.clear();
        self.numbers.resize(side.next_multiple_of(LANES) + 2, f64::NAN);
        if (0..maze.side()).contains(&row) {
            let numbers = self.numbers[1..].iter_mut().zip(maze.numbers.row(row));
            numbers.for_each(|(place, &number)| *place = f64::from(number as i32));
        }
        if row == maze.side() - 1 {
            self.numbers[side + 1] = maze.target.into();
        }
        self.reciprocals.clear();
        self.reciprocals.extend(self.numbers.iter().map(|number| 1.0 / number));
        // S is left but never entered, so it has no reciprocal.
        if row == 0 {
            self.numbers[0] = maze.start.into();
        }
    }
}

/// Exact: a whole quotient survives the rounding, and products this small aren't rounded at all.
#[inline(always)]
fn divides(number: f64, reciprocal: f64, sum: f64) -> bool {
    const ROUNDER: f64 = (1u64 << 52) as f64;
    (sum * reciprocal + ROUNDER - ROUNDER) * number == sum
}

/// What follows from taking a set of exits.
#[derive(Clone, Copy, Default)]
struct Fan {
    /// What each adds to four times the cell's index, to make the next state.
    steps: [u32; 4],
    count: u32,
    /// A 1 in the lower of each exit's two bits.
    takers: u32,
}

/// Rows are padded to whole vectors, since each odd cell would cost as much as one of those.
const LANES: usize = 4;

const RIGHT: usize = Direction::Right as usize;

impl Searcher {
    pub fn distance(&mut self, maze: &Maze, control: &Control) -> Search<u32> {
        Ok(self.search(maze, control)?.map(|(moves, _)| moves))
    }

    pub fn solution(&mut self, maze: &Maze, control: &Control) -> Search<Solution> {
        let Some((moves, mut direction)) = self.search(maze, control)? else { return Ok(None) };
        let offsets = offsets(maze);
        let mut cell = self.words.len() as u32 - 1;
        let mut path = vec![RIGHT, direction];
        for _ in 2..moves {
            cell = cell.wrapping_sub(offsets[direction]);
            direction = (self.words[cell as usize] >> (16 + 2 * direction) & 3) as usize;
            path.push(direction);
        }
        Ok(Some(Solution(
            path.into_iter().rev().map(|direction| Move::Go(Direction::ALL[direction])).collect(),
        )))
    }

    /// The fewest moves, and the direction by which they come to the last cell.
    fn search(&mut self, maze: &Maze, control: &Control) -> Search<(u32, usize)> {
        let Self { words, rows, layer, next_layer, portable } = self;
        words.clear();
        words.reserve(maze.numbers.values().len() + LANES);
        rows[1].load(maze, -1);
        rows[2].load(maze, 0);
        let (fans, last) = (fans(maze), maze.numbers.values().len() - 1);
        layer.resize(layer.len().max(1), 0);
        layer[0] = RIGHT as u32;
        let (mut width, mut moves) = (1, 1);
        while width > 0 {
            control.check()?;
            if next_layer.len() < 4 * width {
                next_layer.resize(4 * width, 0);
            }
            let mut next_width = 0;
            for &state in &layer[..width] {
                let (cell, came) = (state as usize / 4, state % 4);
                if cell >= words.len() {
                    add_row(words, rows, maze, *portable);
                }
                let word = words[cell];
                let taken = word >> (4 * came) & 0xf;
                if cell == last && taken >> RIGHT == 1 {
                    return Ok(Some((moves + 1, came as usize)));
                }
                let fan = &fans[taken as usize];
                words[cell] = word & !(taken * 0x1111) | (fan.takers * came);
                next_layer[next_width..][..4]
                    .copy_from_slice(&fan.steps.map(|step| step.wrapping_add(state & !3)));
                next_width += fan.count as usize;
            }
            std::mem::swap(layer, next_layer);
            (width, moves) = (next_width, moves + 1);
        }
        Ok(None)
    }
}

#[cold]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn add_row(words: &mut Vec<u32>, rows: &mut [Row; 3], maze: &Maze, portable: bool) {
    #[cfg(target_arch = "x86_64")]
    if !portable && let Some(avx2) = pulp::x86::V3::try_new() {
        return avx2.vectorize(
            #[inline(always)]
            || work_out_row(words, rows, maze),
        );
    }
    work_out_row(words, rows, maze);
}

#[inline(always)]
fn work_out_row(words: &mut Vec<u32>, rows: &mut [Row; 3], maze: &Maze) {
    let (done, side) = (words.len(), maze.side() as usize);
    rows.rotate_left(1);
    rows[2].load(maze, (done / side) as i32 + 1);
    let [above, at, below] = &*rows;
    // The neighbours, in the order of the directions.
    let places = [(above, 1), (below, 1), (at, 0), (at, 2)];
    let padded = side.next_multiple_of(LANES);
    let numbers: [_; 4] =
        std::array::from_fn(|way| &places[way].0.numbers[places[way].1..][..padded]);
    let reciprocals: [_; 4] =
        std::array::from_fn(|way| &places[way].0.reciprocals[places[way].1..][..padded]);
    let own = &at.numbers[1..][..padded];
    words.resize(done + padded, 0);
    let new_words = &mut words[done..][..padded];
    for col in 0..padded {
        let mut word = 0u64;
        for behind in 0..4 {
            let sum = own[col] + numbers[behind][col];
            for exit in 0..4 {
                let is_legal =
                    exit != behind && divides(numbers[exit][col], reciprocals[exit][col], sum);
                word |= u64::from(is_legal) << (4 * (behind ^ 1) + exit);
            }
        }
        new_words[col] = word as u32;
    }
    words.truncate(done + side);
}

/// What each direction adds to a cell's index, wrapping.
fn offsets(maze: &Maze) -> [u32; 4] {
    Direction::ALL
        .map(|direction| (direction.offset().row * maze.side() + direction.offset().col) as u32)
}

fn fans(maze: &Maze) -> [Fan; 16] {
    let (offsets, mut fans) = (offsets(maze), [Fan::default(); 16]);
    for exits in 1..16usize {
        let exit = exits.trailing_zeros();
        let Fan { steps: [a, b, c, _], count, takers } = fans[exits & (exits - 1)];
        fans[exits] = Fan {
            steps: [offsets[exit as usize] << 2 | exit, a, b, c],
            count: count + 1,
            takers: takers | 1 << (16 + 2 * exit),
        };
    }
    fans
}

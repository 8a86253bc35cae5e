//! A maze searched depth first, as a mistaken submission would.

use super::reference::{Output, STEPS, turns_in};

struct Search<'a> {
    side: isize,
    /// S, T and then the square.
    numbers: &'a [usize],
    turns: Vec<usize>,
    marks: Vec<[bool; 4]>,
    /// The length of each way to T, as they are found.
    wins: Vec<u32>,
}

/// It never comes to a state twice, and gives the first way that it finds or else the shortest of them.
pub fn walk(side: isize, numbers: &[usize], order: u8, takes_the_first: bool) -> Output {
    let mut search = Search {
        side,
        numbers,
        turns: turns_in(order),
        marks: vec![[false; 4]; numbers.len()],
        wins: Vec::new(),
    };
    search.visit((0, 0), 0, numbers[0], 1);
    let win = if takes_the_first { search.wins.first() } else { search.wins.iter().min() };
    win.map_or(Output::Impossible, |&moves| Output::Moves(moves))
}

impl Search<'_> {
    fn visit(&mut self, (row, col): (isize, isize), heading: usize, before: usize, moves: u32) {
        let index = (2 + row * self.side + col) as usize;
        if std::mem::replace(&mut self.marks[index][heading], true) {
            return;
        }
        let sum = before + self.numbers[index];
        if index + 1 == self.numbers.len() && sum.is_multiple_of(self.numbers[1]) {
            return self.wins.push(moves + 1);
        }
        for turn in self.turns.clone().into_iter().filter(|&turn| turn != heading ^ 2) {
            let (row, col) = (row + STEPS[turn].0, col + STEPS[turn].1);
            let is_inside = (0..self.side).contains(&row) && (0..self.side).contains(&col);
            if is_inside && sum.is_multiple_of(self.numbers[(2 + row * self.side + col) as usize]) {
                self.visit((row, col), turn, self.numbers[index], moves + 1);
            }
        }
    }
}

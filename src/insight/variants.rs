//! The shortest solutions one by one, leaving out those that only reorder the two cubes' moves.

use rustc_hash::{FxHashMap, FxHashSet};

use super::layers::Layers;
use crate::grid::{Cell, Direction};
use crate::puzzle::{Board, Move, Replay, Rules, Solution, with_rules};
use crate::solve::{Control, Stopped};
use crate::words::{counted, grouped};

const MOST_LISTED: usize = 100;
const MOST_SHOWN: u64 = 1_000_000;
/// Fewer are listed of very long solutions.
const MOST_MOVES: usize = 500_000;

pub struct Variants {
    /// It begins with the one that was known.
    pub solutions: Vec<Solution>,
    pub count: Count,
}

/// How many shortest solutions there are. It displays as `4`, or as `100+`.
#[derive(Clone, Copy, Debug, PartialEq, derive_more::Display)]
#[display("{}{}", grouped(number), if *is_exact { "" } else { "+" })]
pub struct Count {
    pub number: u64,
    /// Otherwise counting stopped there.
    pub is_exact: bool,
}

impl Count {
    pub fn in_words(self) -> String {
        format!(
            "{}{}",
            if self.is_exact { "" } else { "over " },
            counted(self.number, "shortest solution")
        )
    }
}

impl Variants {
    pub fn of(board: &Board, known: &Solution, control: &Control) -> Result<Self, Stopped> {
        let most = (MOST_MOVES / known.moves().max(1)).clamp(2, MOST_LISTED);
        with_rules!(board, |rules| Self::list(rules, board, known, most, control))
            .unwrap_or(Err(Stopped))
    }

    fn list<R: Rules>(
        rules: &R,
        board: &Board,
        known: &Solution,
        most: usize,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let layers = Layers::explore(rules, board, control)?;
        let mut names = Names::default();
        // A winning state has no number here, so the known solution counts as met.
        let mut met = FxHashSet::from_iter([(None, names.of_solution(rules, known))]);
        let mut solutions = vec![known.clone()];

        // Depth first. Each entry has how much of `moves` led to it, and the letters of its own move.
        let mut moves = Vec::new();
        let mut pending = vec![(Walker::new(rules), 0, Vec::new())];
        while let Some((walker, kept, own)) = pending.pop() {
            control.check()?;
            moves.truncate(kept);
            moves.extend(own);
            if rules.is_won(&walker.state) {
                if solutions.len() == most {
                    // Without cubes, the count of all the ways leaves nothing out.
                    let has_cubes = layers
                        .exploration
                        .states()
                        .iter()
                        .any(|state| rules.swapped(state).is_some());
                    let number = if has_cubes { most as u64 } else { layers.wins.min(MOST_SHOWN) };
                    return Ok(Self {
                        solutions,
                        count: Count { number, is_exact: !has_cubes && number == layers.wins },
                    });
                }
                solutions.push(Solution(moves.clone()));
                continue;
            }
            rules.each_move(&walker.state, |mover, direction, next| {
                let Some(number) = layers.number_on_the_way(&next, walker.depth + 1) else {
                    return;
                };
                let number = if rules.is_won(&next) { None } else { Some(number) };
                let next = walker.after(rules, mover, direction, next, &mut names);
                if met.insert((number, next.history)) {
                    let swap = (*mover != walker.state).then_some(Move::Swap);
                    pending.push((
                        next,
                        moves.len(),
                        swap.into_iter().chain([Move::Go(direction)]).collect(),
                    ));
                }
            });
        }
        Ok(Self { count: Count { number: solutions.len() as u64, is_exact: true }, solutions })
    }
}

/// A shortest solution that differs from `shortest`, if there is one.
pub fn rival_of(
    board: &Board,
    shortest: &Solution,
    control: &Control,
) -> Result<Option<Solution>, Stopped> {
    let found = with_rules!(board, |rules| Variants::list(rules, board, shortest, 2, control))
        .unwrap_or(Err(Stopped))?;
    Ok(found.solutions.into_iter().nth(1))
}

/// A number for each sequence of moves, which is the same for equal sequences. The empty one is 0.
type Name = u32;

/// The moves so far, with each cube's kept apart while the block is split.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct History {
    before_split: Name,
    of_cubes: [Name; 2],
}

#[derive(PartialEq, Eq, Hash)]
enum Suffix {
    Move(usize),
    Cubes([Name; 2]),
}

#[derive(Default)]
struct Names(FxHashMap<(Name, Suffix), Name>);

impl Names {
    fn of(&mut self, beginning: Name, suffix: Suffix) -> Name {
        let unused = self.0.len() as Name + 1;
        *self.0.entry((beginning, suffix)).or_insert(unused)
    }

    fn of_solution<R: Rules>(&mut self, rules: &R, solution: &Solution) -> History {
        let mut walker = Walker::new(rules);
        for (mover, direction) in Replay::play(rules, solution).steps(rules) {
            if let Some(next) = rules.step(&mover, direction) {
                walker = walker.after(rules, &mover, direction, next, self);
            }
        }
        walker.history
    }
}

struct Walker<S> {
    state: S,
    depth: usize,
    history: History,
    /// Where the first cube is, while the block is split.
    first_cube: Option<Cell>,
}

impl<S> Walker<S> {
    fn new<R: Rules<State = S>>(rules: &R) -> Self {
        Self { state: rules.start(), depth: 0, history: History::default(), first_cube: None }
    }

    fn after<R: Rules<State = S>>(
        &self,
        rules: &R,
        mover: &S,
        direction: Direction,
        next: S,
        names: &mut Names,
    ) -> Self {
        let (mut history, mut first_cube) = (self.history, self.first_cube);
        let (step, is_split) = (Suffix::Move(direction as usize), rules.swapped(&next).is_some());
        match self.first_cube {
            None => {
                history.before_split = names.of(history.before_split, step);
                first_cube = is_split.then(|| rules.piece(&next)[0]);
            }
            Some(cell) => {
                let cube = if rules.piece(mover)[0] == cell { 0 } else { 1 };
                history.of_cubes[cube] = names.of(history.of_cubes[cube], step);
                if !is_split {
                    let joined = names.of(history.before_split, Suffix::Cubes(history.of_cubes));
                    history = History { before_split: joined, of_cubes: [0; 2] };
                    first_cube = None;
                } else if cube == 0 {
                    first_cube = Some(cell.step(direction));
                }
            }
        }
        Self { state: next, depth: self.depth + 1, history, first_cube }
    }
}

//! False trails from both ends of a maze's pinned path, starting from the numbers that are there.

use super::anneal::{Mutable, Random};
use super::numbers::{Variety, renumber};
use super::rating::{Costs, Rating};
use super::workpiece::Workpiece;
use super::{Amount, Brief, Improvement};
use crate::insight::MazePath;
use crate::propose::fit::Proof;
use crate::puzzle::{Board, Replay};
use crate::solve::Control;

/// For each trail that a direction is off by. The worse direction pays again, since a solver would choose it.
const A_TRAIL: f64 = 0.8;
const A_TRAIL_OF_THE_WORSE: f64 = 1.2;
const A_NUMBER_TOO_LARGE: f64 = 5.0;
/// A maze's largest number is read off it, so it should have one.
const NO_LARGEST: f64 = 5.0;

#[derive(Clone)]
pub struct Disguise {
    workpiece: Workpiece,
    proof: Proof,
    path: MazePath,
    largest: u32,
    /// In each direction.
    wanted_trails: usize,
}

impl Disguise {
    pub fn new(request: &Improvement, amount: Amount, largest: u32) -> Option<Self> {
        let (maze, pin) = (request.level.board.maze()?, request.level.pin.as_ref()?);
        let replay = Replay::play(maze, &pin.moves);
        let proof = Proof::of(maze, &replay, pin);
        let mut workpiece = Workpiece::new(Board::clone(&request.level.board), None);
        workpiece.only = request.selection;
        let wanted_trails = replay.moves().div_ceil([10, 4, 2][amount as usize]);
        Some(Self {
            workpiece,
            path: MazePath::new(&proof.graph, &replay),
            proof,
            largest,
            wanted_trails,
        })
    }

    fn follow(&mut self, cells: Vec<crate::grid::Cell>) {
        let Some(maze) = self.workpiece.board.maze() else { return };
        for cell in cells {
            self.proof.graph.set(self.proof.graph.spot(cell), maze.get(cell).unwrap_or_default());
        }
    }
}

impl Mutable for Disguise {
    const CHAINS: u64 = 2;

    fn temperature(&self, spent: f64, _: u32) -> f64 {
        0.1 + 0.7 * (1.0 - spent)
    }

    /// Most changes on the path break it, which takes little time to see.
    fn mutate(&mut self, rng: &mut Random) {
        const ATTEMPTS: usize = 8;
        for _ in 0..ATTEMPTS {
            self.workpiece.begin();
            renumber(&mut self.workpiece, self.largest, rng);
            self.follow(self.workpiece.painted().collect());
            if self.proof.first_illegal_step(&self.path.states).is_none() {
                return;
            }
            self.revert();
        }
    }

    fn revert(&mut self) {
        let painted = self.workpiece.painted().collect();
        self.workpiece.revert();
        self.follow(painted);
    }

    fn rate(&mut self, threshold: f64, _: &Brief, _: &Control) -> Option<Rating> {
        let (maze, mut costs) = (self.workpiece.board.maze()?, Costs::new(threshold));
        let numbers = maze.numbers.values();
        Variety::of(numbers, self.largest).charge(&mut costs);
        costs.add(
            numbers.iter().filter(|&&number| number > self.largest).count(),
            A_NUMBER_TOO_LARGE,
        );
        costs.add(usize::from(!numbers.contains(&self.largest)), NO_LARGEST);
        let trails = self.path.trails(&self.proof.graph);
        let [forwards, backwards] =
            [trails.forwards, trails.backwards].map(|count| count.abs_diff(self.wanted_trails));
        costs.add(forwards + backwards, A_TRAIL);
        costs.add(forwards.max(backwards), A_TRAIL_OF_THE_WORSE);
        costs.is_within_limit()?;
        // Any numbers that keep the pin will do.
        costs.is_fit = true;
        costs.rating(self.path.states.len() as u32).filter(|_| self.proof.holds())
    }

    fn board(&self) -> Board {
        self.workpiece.board.clone()
    }
}

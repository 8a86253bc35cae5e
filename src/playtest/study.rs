//! Testers' attempts, played again by our own rules and summed up for each level.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::fingerprint;
use super::fingerprint::sum_in;
use super::likeness::shift_between;
use crate::grid::Cell;
use crate::pack::{Level, LevelId, Pack};
use crate::puzzle::bloxorz::Block;
use crate::puzzle::{Ending, Move, Piece, Replay, Rules, Solution, with_rules};
use crate::results::{Attempt, Key, Played, Tester};
use crate::words::{counted, grouped, listed, quoted};

/// So few testers are told one by one, since a median of them says little.
const FEW: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Solved,
    Fell,
    GaveUp,
}

pub struct Try {
    /// The tester's place in the pack's list.
    pub tester: usize,
    pub attempt: Attempt,
    pub outcome: Outcome,
    /// Not counting those that were taken back.
    pub moves: usize,
}

/// What a tester took, up to the first win if there was one.
struct Effort {
    tester: usize,
    tries: u64,
    winning_moves: Option<u64>,
    seconds: u64,
}

/// The middle and the ends of some figures.
#[derive(Clone, Copy)]
pub struct Median {
    /// The median of an even count may end in a half.
    pub twice_median: u64,
    least: u64,
    most: u64,
}

impl Median {
    fn of(figures: impl Iterator<Item = u64>) -> Option<Self> {
        let mut sorted = Vec::from_iter(figures);
        sorted.sort_unstable();
        let (least, most) = (*sorted.first()?, *sorted.last()?);
        Some(Self {
            twice_median: sorted[(sorted.len() - 1) / 2] + sorted[sorted.len() / 2],
            least,
            most,
        })
    }

    pub fn median(self) -> String {
        format!(
            "{}{}",
            grouped(self.twice_median / 2),
            if self.twice_median % 2 == 1 { ".5" } else { "" }
        )
    }

    fn describe(self, noun: &str) -> String {
        format!(
            "median {noun} {} ({} to {})",
            self.median(),
            grouped(self.least),
            grouped(self.most)
        )
    }
}

/// The draft that was played, where the level has changed since.
pub struct Older {
    pub draft: usize,
    name: String,
    /// What takes the draft's cells to the level's.
    pub shift: Cell,
}

/// The results for one level.
#[derive(Default)]
pub struct Study {
    pub older: Option<Older>,
    pub tries: Vec<Try>,
    pub is_of_a_maze: bool,
    /// How often the block went over the edge to each place, or a maze's path ended in each cell with no step left.
    pub falls: BTreeMap<Piece, usize>,
    /// How often a try was given up at each place.
    pub stops: BTreeMap<Piece, usize>,
    efforts: Vec<Effort>,
}

impl Study {
    pub fn testers(&self) -> usize {
        self.efforts.len()
    }

    fn wins(&self) -> impl Iterator<Item = &Effort> {
        self.efforts.iter().filter(|effort| effort.winning_moves.is_some())
    }

    pub fn solvers(&self) -> usize {
        self.wins().count()
    }

    /// The tries, moves and seconds of those who solved it.
    pub fn medians(&self) -> Option<[Median; 3]> {
        Some([
            Median::of(self.wins().map(|effort| effort.tries))?,
            Median::of(self.wins().filter_map(|effort| effort.winning_moves))?,
            Median::of(self.wins().map(|effort| effort.seconds))?,
        ])
    }

    /// Says that the results are for a draft, if they are.
    pub fn age(&self) -> Option<String> {
        Some(format!("older results, for the draft {}", quoted(&self.older.as_ref()?.name)))
    }

    /// In phrases. `testers` are the pack's.
    pub fn summary(&self, testers: &[Tester]) -> Vec<String> {
        let mut phrases = vec![format!("{} of {} solved it", self.solvers(), self.testers())];
        if self.testers() <= FEW {
            for &Effort { tester, tries, winning_moves, seconds } in &self.efforts {
                let Some(who) = testers.get(tester).map(|known| known.mention(tester)) else {
                    continue;
                };
                phrases.push(match winning_moves {
                    Some(moves) => format!(
                        "{who} won on try {tries}, in {} and {seconds} s",
                        counted(moves, "move")
                    ),
                    None => format!("{who} stopped on try {tries}, after {seconds} s"),
                });
            }
        } else if let Some([tries, moves, seconds]) = self.medians() {
            phrases.extend([
                tries.describe("tries"),
                moves.describe("moves"),
                seconds.describe("seconds"),
            ]);
        }
        phrases.push(counted(
            self.falls.values().sum::<usize>(),
            if self.is_of_a_maze { "dead end" } else { "fall" },
        ));
        phrases
    }

    fn add(&mut self, rules: &impl Rules, tester: usize, attempts: &[Attempt]) {
        let mut effort = Effort { tester, tries: 0, winning_moves: None, seconds: 0 };
        for attempt in attempts {
            let (outcome, moves) = self.follow(rules, &attempt.keys);
            if effort.winning_moves.is_none() {
                effort.tries += 1;
                effort.seconds += u64::from(attempt.seconds);
                effort.winning_moves = (outcome == Outcome::Solved).then_some(moves as u64);
            }
            self.tries.push(Try { tester, attempt: attempt.clone(), outcome, moves });
        }
        self.efforts.push(effort);
    }

    fn is_stuck(&self, rules: &impl Rules, replay: &Replay) -> bool {
        let state = rules.state_in(replay.last());
        self.is_of_a_maze
            && crate::grid::Direction::ALL
                .iter()
                .all(|&direction| rules.step(&state, direction).is_none())
    }

    fn follow(&mut self, rules: &impl Rules, keys: &[Key]) -> (Outcome, usize) {
        let mut replay = Replay::play(rules, &Solution::default());
        for &key in keys {
            match key {
                Key::Undo => replay.take_back(),
                Key::Move(step) if replay.ending == Ending::Unfinished => {
                    replay.push_under(rules, step)
                }
                Key::Move(_) => continue,
            }
            match replay.ending {
                Ending::Won => return (Outcome::Solved, replay.moves()),
                Ending::Failed(Move::Go(direction)) => {
                    *self.falls.entry(Block(replay.last().piece).moved(direction).0).or_default() +=
                        1
                }
                Ending::Failed(Move::Swap) => replay.take_back(),
                Ending::Unfinished if key != Key::Undo && self.is_stuck(rules, &replay) => {
                    *self.falls.entry([replay.last().piece[0]; 2]).or_default() += 1;
                }
                Ending::Unfinished => {}
            }
        }
        if replay.ending != Ending::Unfinished {
            return (Outcome::Fell, replay.moves() + 1);
        }
        if self.is_stuck(rules, &replay) {
            return (Outcome::Fell, replay.moves());
        }
        *self.stops.entry(replay.last().piece).or_default() += 1;
        (Outcome::GaveUp, replay.moves())
    }
}

/// What is known of one level's boards.
pub struct LevelStudy {
    /// Its own fingerprint, and its drafts'.
    prints: Vec<String>,
    /// If anyone tried it: as it now is, or else as its latest draft that was played.
    study: Option<Study>,
}

impl LevelStudy {
    pub fn new(level: &Level, testers: &[Tester]) -> Self {
        let boards =
            Vec::from_iter([level].into_iter().chain(&level.drafts).map(|version| &version.board));
        let prints = Vec::from_iter(boards.iter().map(|board| fingerprint(board)));
        for version in [0].into_iter().chain((1..boards.len()).rev()) {
            let mut study = Study { is_of_a_maze: level.board.is_maze(), ..Study::default() };
            for (index, tester) in testers.iter().enumerate() {
                for played in
                    tester.entries.iter().filter(|played| is_for(played, &prints[version]))
                {
                    _ = with_rules!(&**boards[version], |rules| study.add(
                        rules,
                        index,
                        &played.attempts
                    ));
                }
            }
            if study.testers() == 0 {
                continue;
            }
            if let Some(draft) = version.checked_sub(1) {
                let terrains = boards[version].terrain().zip(level.board.terrain());
                let shift = terrains.map_or(Cell::ORIGIN, |(old, new)| shift_between(old, new));
                study.older =
                    Some(Older { draft, name: level.drafts[draft].about.name.clone(), shift });
            }
            return Self { prints, study: Some(study) };
        }
        Self { prints, study: None }
    }
}

fn is_for(played: &Played, print: &str) -> bool {
    played.fingerprint == print || played.fingerprint == sum_in(print)
}

/// The results for a pack.
#[derive(Default)]
pub struct PackStudy(pub HashMap<LevelId, LevelStudy>);

impl PackStudy {
    pub fn new(pack: &Pack) -> Self {
        Self(
            pack.levels
                .iter()
                .map(|level| (level.id, LevelStudy::new(level, &pack.playtests)))
                .collect(),
        )
    }

    pub fn of(&self, level: LevelId) -> Option<&Study> {
        self.0.get(&level)?.study.as_ref()
    }

    /// Says which results belong to no level of the pack.
    pub fn note(&self, testers: &[Tester]) -> Option<String> {
        let prints = self.0.values().flat_map(|level| &level.prints);
        let known = HashSet::<&str>::from_iter(prints.flat_map(|print| [print, sum_in(print)]));
        let strays = testers
            .iter()
            .flat_map(|tester| &tester.entries)
            .filter(|played| !known.contains(&*played.fingerprint));
        let numbers = Vec::from_iter(BTreeSet::from_iter(strays.map(|played| played.number)));
        let levels =
            format!("{} {}", if numbers.len() == 1 { "level" } else { "levels" }, listed(&numbers));
        let note = format!(
            "the results for the page's {levels} match no board here, so they may be for another pack; they are kept"
        );
        (!numbers.is_empty()).then_some(note)
    }
}

//! The usual mistakes, and which of them some test data catches.

use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::reference;
use clap::ValueEnum;

use crate::format::judge;
use crate::pack::{Numbered, Pack};
use crate::puzzle::Puzzle;
use crate::solve::Control;
use crate::words::grouped;

/// Those of Bloxorz come first, and a maze's begin with `TurnsBack`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Mistake {
    AlwaysStartsStanding,
    StartsStandingOnSecondCell,
    MissesStartAcross,
    MissesStartAlong,
    StartIsNotFloor,
    NeverStandsOnStart,
    NeverStandsOnSecondStartCell,
    MarksWrongStart,
    MarksStandingStartAlong,
    StaleMarks,
    OneMarkACell,
    WinsLying,
    WinsWithFirstHalf,
    WinsWithSecondHalf,
    StopsLyingOnGoal,
    StopsWithFirstHalf,
    NeverLiesOnGoal,
    StandsOnFragile,
    NeverLiesOnFragile,
    SwapsRowsAndColumns,
    ShortDistance,
    ShortQueue,
    SmallRing,
    LosesLayerAtWrap,

    TurnsBack,
    VisitsOnce,
    DividesWrongWay,
    TargetIsFree,
    FirstMoveIsFree,
    SingleCell,
    LoopsOnCycles,
    // The rest are only ever named as a diagnosis. A test set isn't measured by them.
    #[value(skip)]
    OverflowsStack,
    #[value(skip)]
    SignedShortDistance,
    #[value(skip)]
    DepthFirst {
        order: u8,
        takes_the_first: bool,
    },
    /// It gives up past N² moves, and so many more.
    #[value(skip)]
    CapsMoves(i8),
    #[value(skip)]
    VisitsByValue {
        remembered: Remembered,
        order: u8,
        marks_start: bool,
    },
    #[value(skip)]
    TurnsBackByValue {
        minds_target: bool,
    },
}

/// What a search marks as visited, in place of a cell and a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remembered {
    Number,
    TwoNumbers,
    CellAndNumberBefore,
}

use Mistake::*;

impl Mistake {
    pub fn of(puzzle: Puzzle) -> &'static [Self] {
        let all = Self::value_variants();
        let (bloxorz, maze) =
            all.split_at(all.iter().take_while(|&&mistake| mistake != TurnsBack).count());
        match puzzle {
            Puzzle::Bloxorz => bloxorz,
            Puzzle::Maze => maze,
        }
    }

    /// Those that come in so many variations that they are tried only on a program that has failed.
    pub(super) fn variations(puzzle: Puzzle) -> Vec<Self> {
        if puzzle == Puzzle::Bloxorz {
            return vec![SignedShortDistance];
        }
        let mut all = Vec::from_iter((-1..=2).map(CapsMoves));
        for flag in [true, false] {
            all.push(TurnsBackByValue { minds_target: flag });
            for order in 0..super::reference::ORDERS {
                all.push(DepthFirst { order, takes_the_first: flag });
                for remembered in
                    [Remembered::Number, Remembered::TwoNumbers, Remembered::CellAndNumberBefore]
                {
                    all.push(VisitsByValue { remembered, order, marks_start: flag });
                }
            }
        }
        all
    }

    pub fn describe(self) -> &'static str {
        match self {
            AlwaysStartsStanding => "Ignores a lying start",
            StartsStandingOnSecondCell => "Ignores a lying start, and stands on its second cell",
            MissesStartAcross => "Ignores a start lying along a row",
            MissesStartAlong => "Ignores a start lying along a column",
            StartIsNotFloor => "Doesn't treat start cells as floor",
            NeverStandsOnStart => "Never stands on a start cell",
            NeverStandsOnSecondStartCell => "Never stands on the second cell of a lying start",
            MarksWrongStart => "Marks the wrong start pose as visited",
            MarksStandingStartAlong => "Marks a standing start as visited lying along a column",
            StaleMarks => "Keeps marks from the previous case",
            OneMarkACell => "Keeps one mark a cell, not one a pose",
            WinsLying => "Wins while lying on the goal",
            WinsWithFirstHalf => "Wins while its upper or left half lies on the goal",
            WinsWithSecondHalf => "Wins while its lower or right half lies on the goal",
            StopsLyingOnGoal => "Stops at a lying pose on the goal",
            StopsWithFirstHalf => "Stops when its upper or left half lies on the goal",
            NeverLiesOnGoal => "Never goes on from lying on the goal",
            StandsOnFragile => "Stands on fragile tiles",
            NeverLiesOnFragile => "Doesn't lie on fragile tiles",
            SwapsRowsAndColumns => "Swaps rows and columns",
            ShortDistance | SignedShortDistance => "Keeps distances in 16 bits",
            ShortQueue => "Has too small a queue",
            SmallRing => "Overruns a ring queue of 10,000",
            LosesLayerAtWrap => "Misses a layer's end where a ring queue of 100,000 wraps",
            TurnsBack => "Turns straight back",
            VisitsOnce => "Visits each cell only once",
            DividesWrongWay => "Divides the wrong way",
            TargetIsFree => "Enters T for free",
            FirstMoveIsFree => "Doesn't count the first move",
            SingleCell => "Mishandles N = 1",
            LoopsOnCycles => "Loops or overflows on cycles",
            OverflowsStack => "Overflows its stack",
            DepthFirst { .. } => "Searches depth first, so its way isn't the shortest",
            CapsMoves(_) => "Gives up after about N² moves, though a path can be longer",
            VisitsByValue { .. } => "Marks visits by a number's value, not by its cell",
            TurnsBackByValue { .. } => "Judges going back by a number's value, not by its cell",
        }
    }

    pub(super) fn shows_on_one_small_case(self) -> bool {
        !matches!(
            self,
            StaleMarks
                | ShortDistance
                | SignedShortDistance
                | ShortQueue
                | SmallRing
                | LosesLayerAtWrap
        )
    }
}

/// A case that a program with some mistake gets wrong, as its index in its file or its pack.
type Catch = usize;

/// Each of a puzzle's mistakes, with the cases that catch it.
pub struct Strength(pub Vec<(Mistake, Vec<Catch>)>);

impl Strength {
    /// Takes `levels` as one input file.
    pub fn of_levels(puzzle: Puzzle, levels: &[Numbered], control: &Control) -> Result<Self> {
        let mut strength =
            Self::of_files(puzzle, &[&judge::write(levels)?.text], |_, _| true, control)?;
        for catch in strength.0.iter_mut().flat_map(|entry| &mut entry.1) {
            *catch = levels[*catch].index;
        }
        Ok(strength)
    }

    /// Tries each mistake on the inputs that it `is_tried_on`.
    pub(super) fn of_files(
        puzzle: Puzzle,
        inputs: &[&str],
        is_tried_on: fn(Mistake, &str) -> bool,
        control: &Control,
    ) -> Result<Self> {
        let right: Vec<_> =
            inputs.par_iter().map(|input| reference::answers(puzzle, input, &[])).collect();
        let catches = |&mistake: &Mistake| {
            let in_file = |(file, input): (usize, &&str)| {
                let given = reference::answers(puzzle, input, &[mistake]);
                let wrong = given
                    .into_iter()
                    .zip(&right[file])
                    .enumerate()
                    .filter(|(_, (given, right))| given != *right);
                wrong.map(|(case, _)| case)
            };
            ensure!(control.check().is_ok(), "the search was cancelled");
            Ok((
                mistake,
                inputs
                    .iter()
                    .enumerate()
                    .filter(|(_, input)| is_tried_on(mistake, input))
                    .flat_map(in_file)
                    .collect(),
            ))
        };
        Mistake::of(puzzle).par_iter().map(catches).collect::<Result<_>>().map(Self)
    }

    /// The levels of `pack` that [`Self::of_levels`] found to catch one mistake, in words.
    pub fn catchers(catches: &[Catch], pack: &Pack) -> Option<String> {
        let others = if catches.len() > 1 {
            format!(" and {} more", grouped(catches.len() - 1))
        } else {
            String::new()
        };
        Some(pack.at(*catches.first()?).mention() + &others)
    }

    pub fn summary(&self) -> String {
        let caught = self.0.iter().filter(|entry| !entry.1.is_empty()).count();
        format!("{caught} of {} usual mistakes", self.0.len())
    }
}

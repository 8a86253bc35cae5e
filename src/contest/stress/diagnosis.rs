//! Which usual mistake a program makes, and where that leads it astray.

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::program::{Ending, Program};
use super::trial::{Judge, Ruling, TestRun, says};
use crate::contest::Mistake;
use crate::contest::reference::{self, Output, Visit};
use crate::puzzle::{Puzzle, Solution};

/// The mistake, or else the two, that give the program's own answers on the failure and on all the other `trials`.
pub fn mistakes_of(puzzle: Puzzle, failure: &TestRun, trials: &[TestRun]) -> Vec<Mistake> {
    let has_finished =
        |trial: &TestRun| matches!(trial.ruling, Ruling::Accepted | Ruling::WrongAnswer);
    let explains = |mistakes: &Vec<Mistake>| {
        let gives = |trial: &TestRun| reference::answers(puzzle, &trial.input, mistakes);
        let agrees = |trial: &TestRun| has_finished(trial) && says(&trial.run, &gives(trial));
        if has_finished(failure) {
            return agrees(failure) && trials.iter().all(agrees);
        }
        // Just when a program runs out of room depends on its arrays, so other failures tell nothing.
        let can_end_so =
            failure.ruling == Ruling::Crashed || mistakes[..] == [Mistake::LoopsOnCycles];
        can_end_so
            && gives(failure).contains(&Output::Failure)
            && trials.iter().filter(|trial| has_finished(trial)).all(agrees)
    };
    let singles = [Mistake::of(puzzle), &Mistake::variations(puzzle)].concat();
    let mut candidates = Vec::from_iter(singles.into_iter().map(|mistake| vec![mistake]));
    if has_finished(failure) && failure.is_small() {
        let small = Vec::from_iter(
            Mistake::of(puzzle).iter().copied().filter(|mistake| mistake.shows_on_one_small_case()),
        );
        for (index, &first) in small.iter().enumerate() {
            candidates.extend(small[index + 1..].iter().map(|&second| vec![first, second]));
        }
    }
    candidates.into_iter().find(explains).unwrap_or_default()
}

/// Whether the program said so as it crashed, or gets through the same input with a larger stack.
pub fn overflows_its_stack(judge: Judge, failure: &TestRun) -> Result<bool> {
    const MESSAGES: [&str; 5] = [
        "RecursionError",
        "StackOverflow",
        "overflowed its stack",
        "stack overflow",
        "Maximum call stack",
    ];
    const WINDOWS_STATUS: u32 = 0xC000_00FD;
    let (Ruling::Crashed, Ending::Exited(status)) = (failure.ruling, failure.run.ending) else {
        return Ok(false);
    };
    if MESSAGES.iter().any(|message| failure.run.errors.contains(message))
        || status.code() == Some(WINDOWS_STATUS as i32)
    {
        return Ok(true);
    }
    if status.code().is_some() {
        return Ok(false);
    }
    let roomy = Program { has_a_large_stack: true, ..judge.program.clone() };
    let again = Judge { program: &roomy, ..judge }.run(&failure.boards)?;
    Ok(matches!(again.ruling, Ruling::Accepted | Ruling::WrongAnswer))
}

/// A route through the last case, and the move of it to look at.
#[derive(Clone, Debug, PartialEq)]
pub struct Astray {
    pub caption: String,
    pub route: Solution,
    pub step: usize,
}

impl Astray {
    pub fn of(puzzle: Puzzle, input: &str, mistakes: &[Mistake]) -> Option<Self> {
        // These are acted out on the answer alone, and leave no trail of their own.
        if matches!(mistakes, [Mistake::DepthFirst { .. } | Mistake::CapsMoves(_)]) {
            return None;
        }
        let [right, wrong] =
            [&[], mistakes].map(|mistakes| reference::run(puzzle, input, mistakes).1);
        let right_route = right.route();
        if let Some(own) = wrong
            .route()
            .filter(|own| right_route.as_ref().is_none_or(|right| own.len() < right.len()))
        {
            let route = letters(puzzle, &own)?;
            return Some(Self {
                caption: "The program takes this route for a win".into(),
                route,
                step: 0,
            });
        }
        let right_route = right_route?;
        let made: FxHashSet<_> =
            wrong.visits.iter().map(|visit| (visit.state, visit.moves)).collect();
        let missed =
            right_route.iter().position(|visit| !made.contains(&(visit.state, visit.moves)))?;
        let step = missed + usize::from(puzzle == Puzzle::Maze);
        let caption = match step {
            0 => "The program doesn't start as the block does".into(),
            _ => format!("The program never makes move {step} of this route"),
        };
        Some(Self { caption, route: letters(puzzle, &right_route)?, step })
    }
}

fn letters(puzzle: Puzzle, route: &[Visit]) -> Option<Solution> {
    let inner: String = route.iter().filter_map(|visit| Some(char::from(visit.from?.1))).collect();
    Solution::parse(&if puzzle == Puzzle::Maze { format!("R{inner}R") } else { inner }).ok()
}

//! Testing someone's program: run it, shrink a failure to a few cells, and name the mistake.

mod diagnosis;
mod failure;
mod form;
mod meter;
mod program;
mod shrink;
mod trial;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;

pub use diagnosis::Astray;
pub use failure::{Failure, Shrinking, Tally};
pub use program::Program;
pub use trial::Ruling;

use super::{Group, Mistake, Random, large_groups, own_groups, small_groups};
use crate::pack::Numbered;
use crate::puzzle::Puzzle;
use crate::solve::Control;
use crate::words::counted;
use program::Ending;
use shrink::Shrinker;
use trial::{Judge, TestRun};

pub const USUAL_TIME_LIMIT: Duration = Duration::from_secs(5);
const LONGEST_SHRINKING: Duration = Duration::from_secs(20);

pub enum TestOutcome {
    Accepted(Tally),
    Failed(Box<Failure>),
}

/// `own` levels are tried after the small cases and before the large ones.
pub fn stress(
    puzzle: Puzzle,
    seed: u64,
    own: &[Numbered],
    program: &Program,
    control: &Control,
) -> Result<TestOutcome> {
    let rng = &mut Random::seed_from_u64(seed);
    let judge = Judge { puzzle, program, time_limit: program.time_limit, control };
    let mut small = small_groups(puzzle, rng);
    small.extend(own_groups(puzzle, own)?);
    let (mut trials, mut large) = (Vec::new(), Vec::new());
    hear_until_failure(judge, &small, "trying small cases", &mut trials)?;
    if trials.iter().all(|trial| trial.ruling == Ruling::Accepted) {
        large = large_groups(puzzle, rng);
        hear_until_failure(judge, &large, "trying large cases", &mut trials)?;
    }
    let tally = Tally::of(&trials);
    let Some(first) = trials.last().filter(|trial| trial.ruling != Ruling::Accepted).cloned()
    else {
        return Ok(TestOutcome::Accepted(tally));
    };
    if first.ruling == Ruling::TimedOut && !looks_like_a_hang(&first, &tally, program.time_limit) {
        let purpose =
            &small.iter().chain(&large).nth(tally.passed).context("every run is of a test")?.0;
        let remark = failure::slowness(&first, purpose, tally.passed);
        return Ok(TestOutcome::Failed(Box::new(Failure::new(
            first,
            tally,
            Shrinking::Pointless,
            Vec::new(),
            Some(remark),
        ))));
    }
    control.report_task(Some(("shrinking the failure", 0.5)));
    // A count that overflows gives other wrong answers on the way down, which would hide it.
    let mut suspects = diagnosis::mistakes_of(puzzle, &first, &trials);
    suspects
        .retain(|mistake| matches!(mistake, Mistake::ShortDistance | Mistake::SignedShortDistance));
    let (failure, shrinking) = smallest(judge, &first, &trials, &suspects)?;
    control.report_task(Some(("looking for the mistake", 0.9)));
    // A mistake is named only if it gives the same answers on every small case too.
    if failure.ruling != Ruling::TimedOut
        && !diagnosis::mistakes_of(puzzle, &failure, &trials).is_empty()
    {
        for (_, boards) in small.iter().skip(trials.len()) {
            trials.push(judge.run(boards)?);
        }
    }
    let mut mistakes = diagnosis::mistakes_of(puzzle, &failure, &trials);
    if diagnosis::overflows_its_stack(judge, &failure)? {
        mistakes.retain(|&mistake| mistake == Mistake::LoopsOnCycles);
        mistakes.push(Mistake::OverflowsStack);
    }
    let mut cause = form::fault_of_form(&failure);
    if cause.is_none()
        && shrinking == Shrinking::Finished
        && is_right_on_each_alone(judge, &failure)?
    {
        let earlier = counted(failure.boards.len() - 1, "earlier case");
        cause = Some(format!(
            "It is right on each case alone, and needs the {earlier} to fail: look for something that isn't reset between cases."
        ));
    }
    Ok(TestOutcome::Failed(Box::new(Failure::new(failure, tally, shrinking, mistakes, cause))))
}

fn is_right_on_each_alone(judge: Judge, failure: &TestRun) -> Result<bool> {
    if failure.boards.len() == 1 {
        return Ok(false);
    }
    for alone in failure.boards.chunks(1) {
        if judge.run(alone)?.ruling != Ruling::Accepted {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A slow program fails on a large input, or after others that came near the limit.
fn looks_like_a_hang(trial: &TestRun, tally: &Tally, time_limit: Duration) -> bool {
    trial.is_small()
        && (trial.run.ending == Ending::Waited || tally.most.processor_time < time_limit / 4)
}

fn hear_until_failure(
    judge: Judge,
    groups: &[Group],
    task: &'static str,
    trials: &mut Vec<TestRun>,
) -> Result<()> {
    for (index, (_, boards)) in groups.iter().enumerate() {
        judge.control.report_task(Some((task, index as f32 / groups.len() as f32)));
        let trial = judge.run(boards)?;
        let has_failed = trial.ruling != Ruling::Accepted;
        trials.push(trial);
        if has_failed {
            break;
        }
    }
    Ok(())
}

/// A failure that a run of its own has confirmed.
fn smallest(
    judge: Judge,
    first: &TestRun,
    trials: &[TestRun],
    mistakes: &[Mistake],
) -> Result<(TestRun, Shrinking)> {
    let deadline = Instant::now() + LONGEST_SHRINKING;
    // A hang on a small input shows long before the limit, and waiting that out each time would use up the shrinking.
    let usual = trials
        .iter()
        .filter(|trial| trial.ruling == Ruling::Accepted)
        .map(|trial| trial.run.took)
        .min();
    let brief = usual.map_or(judge.time_limit / 10, |took| took + Duration::from_millis(100));
    // Any other failure must have ample time to show, even on a busy machine.
    let brief = if first.ruling == Ruling::TimedOut {
        brief
    } else {
        3 * first.run.took + Duration::from_secs(1)
    };
    let tries_briefly = first.is_small() && brief < judge.time_limit;
    for time_limit in tries_briefly.then_some(brief).into_iter().chain([judge.time_limit]) {
        let mut shrinker = Shrinker {
            judge: Judge { time_limit, ..judge },
            failure: first.clone(),
            deadline,
            mistakes,
        };
        let is_least = shrinker.shrink()?;
        ensure!(judge.control.check().is_ok(), "the test was stopped");
        let again = judge.run(&shrinker.failure.boards)?;
        if again.ruling == first.ruling {
            return Ok((again, if is_least { Shrinking::Finished } else { Shrinking::OutOfTime }));
        }
    }
    Ok((first.clone(), Shrinking::Unsteady))
}

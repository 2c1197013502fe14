//! The time limit of a solution that is a function. It holds for each call, since no statement has a batch.
//!
//! Many calls share a run only to save time. A driver writes each answer at once, so when a run is
//! stopped, the next one goes on from the first call that has none.

use crate::app::judge::case::{Case, Cases, distinct, spread};
use crate::app::runner::process::{Run, RunFailure};
use crate::error::Result;

/// A slow function gets about as many cases as it answers in this many time limits.
const TIME_LIMITS: usize = 2;
const LEAST_CASES: usize = 24;

/// How many calls a run had answered when its time ran out. `None` if it did not run out.
pub fn answered_in_time(run: &Run) -> Option<usize> {
    let is_timeout = run.run_failure.is_some_and(RunFailure::is_timeout);
    is_timeout.then(|| run.output.iter().filter(|byte| **byte == b'\n').count())
}

/// Calls the function on all the cases, in as many runs as that takes. If one call alone passes the
/// limit, its case comes with the run.
pub fn call_each(
    mut cases: &[Case],
    start: impl Fn(&[Case]) -> Result<Run>,
) -> Result<(Run, Option<Case>)> {
    let mut earlier = Vec::new();
    loop {
        let mut run = start(cases)?;
        // If the time ran out after the last answer, the last call is timed again by itself.
        let done = answered_in_time(&run).map(|done| done.min(cases.len().saturating_sub(1)));
        if let Some(done @ 1..) = done {
            let lines = run.output.split_inclusive(|byte| *byte == b'\n');
            earlier.extend(lines.take(done).flatten());
            cases = &cases[done..];
        } else {
            run.output.splice(..0, earlier);
            return Ok((run, done.and(cases.first().cloned())));
        }
    }
}

/// The cases for a function that answered only `answered` of `trial_run` within one time limit.
pub fn fewer_cases(cases: &Cases, trial_run: &[Case], answered: usize) -> Cases {
    let count = (answered * TIME_LIMITS).max(LEAST_CASES);
    let (small, large) = cases.all.split_at(cases.small);
    let small = spread(small, count / 2);
    let large = spread(large, count);
    // The call that was stopped may be one that never ends.
    let stopped = trial_run.get(answered);
    let hardest = cases.hardest.iter().take(count / 4).chain(stopped);
    Cases {
        small: small.len(),
        all: distinct(small.iter().chain(&large).chain(hardest)),
        ..cases.clone()
    }
}

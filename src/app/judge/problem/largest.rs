//! An input with as many cases as a problem allows.

use super::Problem;
use crate::app::judge::case::Case;
use fastrand::Rng;

/// An input at the largest T has at most this many cases, and about this many bytes.
const MOST_CASES: usize = 1_000_000;
const MOST_BYTES: usize = 8 << 20;

/// Whether the problem limits the number of cases in an input, and allows several.
pub fn has_largest_input(problem: &Problem) -> bool {
    problem.max_cases.is_some() && problem.cases_per_input(MOST_CASES) > 1
}

/// As many cases as an input may hold, drawn from a pool that ascends. Empty if no limit is stated.
pub fn largest_input<'a>(problem: &Problem, pool: &[&'a Case], seed: u64) -> Vec<&'a Case> {
    let count = problem.cases_per_input(MOST_CASES);
    if !has_largest_input(problem) || pool.is_empty() {
        return Vec::new();
    }
    let short = pool
        .partition_point(|case| case.to_string().len() < MOST_BYTES / count)
        .max(1);
    let mut rng = Rng::with_seed(seed);
    (0..count).map(|_| pool[rng.usize(..short)]).collect()
}

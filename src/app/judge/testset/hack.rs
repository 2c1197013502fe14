//! A small test set that defeats every catalogued shortcut that can be defeated.

use super::cover::cover;
use crate::app::judge::{
    case::{Case, Cases, distinct},
    catalogue::{Catalogue, Tested},
    problem::{
        Problem,
        largest::{has_largest_input, largest_input},
    },
};
use crate::error::Result;
use crate::text::digits::length;

/// An input and its answer are two files, and the set has at most 50.
const MOST_TESTS: usize = 25;
/// A test has at most this many cases, and fewer where their numbers would pass this many bytes.
const CASES_PER_TEST: usize = 1000;
const BYTES_PER_TEST: usize = 100_000;

/// The tests that `hack` writes, and what they do to each shortcut.
pub struct TestSet {
    /// The cases of each test. The first test is the sample.
    pub tests: Vec<Vec<Case>>,
    pub shortcuts: Vec<Tested>,
}

/// The name of a test's files, without their ending.
pub fn stem(test: usize) -> String {
    format!("{:02}", test + 1)
}

/// Makes the test set for a problem. `progress` is told which share is done.
pub fn test_set(problem: &Problem, seed: u64, progress: &(dyn Fn(f64) + Sync)) -> Result<TestSet> {
    let cases = problem.cases(seed, &|share| progress(0.3 * share));
    let catalogue = Catalogue::new(problem)?;
    // Another seed must not change which case is given as the least.
    let unseeded = (seed != 0).then(|| problem.cases(0, &|_| {}));
    let searching = |share: f64| progress(0.3 + 0.3 * share);
    let mut shortcuts = catalogue.tested(unseeded.as_ref().unwrap_or(&cases), &[], &searching)?;
    let by_worth = by_worth(problem, &cases, &catalogue, &shortcuts);
    let tests = tests(problem, seed, &cases, &by_worth);
    let every = Vec::from_iter(0..shortcuts.len());
    for (place, test) in tests.iter().enumerate() {
        progress(0.65 + 0.35 * place as f64 / tests.len() as f64);
        for (tested, mistakes) in shortcuts.iter_mut().zip(catalogue.mistakes(&every, test)) {
            if !mistakes.wrong.is_empty() {
                tested.standing.wrong_at.push(stem(place) + ".in");
                tested.standing.wrong_cases += mistakes.wrong.len();
            }
        }
    }
    Ok(TestSet { shortcuts, tests })
}

/// The cases in the order of their worth as tests. First come those that defeat the shortcuts, the
/// basic ones, the smallest that break the commonest shortcuts, and then some of each kind.
fn by_worth(
    problem: &Problem,
    cases: &Cases,
    catalogue: &Catalogue,
    shortcuts: &[Tested],
) -> Vec<Case> {
    let breaking = shortcuts.iter().flat_map(|one| &one.breakers.cases);
    let pool = distinct(cases.hardest.iter().chain(breaking));
    let mistakes = catalogue.mistakes(&Vec::from_iter(0..shortcuts.len()), &pool);
    let least = shortcuts.iter().flat_map(|one| one.breakers.cases.first());
    let of_each_kind = cases.varied.iter().take(MOST_TESTS);
    let rest = cases.all.iter().take(MOST_TESTS * CASES_PER_TEST);
    let defeating = cover(&problem.question, &mistakes, &pool);
    distinct(
        defeating
            .into_iter()
            .chain(&cases.basics)
            .chain(least.clone().take(4))
            .chain(of_each_kind)
            .chain(least)
            .chain(rest),
    )
}

/// The sample, then the cases from small to large, and last an input with the largest T.
fn tests(problem: &Problem, seed: u64, cases: &Cases, by_worth: &[Case]) -> Vec<Vec<Case>> {
    let size = CASES_PER_TEST.min(BYTES_PER_TEST / (2 * length(&problem.limit())));
    let size = problem.cases_per_input(size.min(problem.question.cases_per_run()));
    let mut sample = problem.sample.clone();
    if sample.is_empty() {
        let small = cases.all[..cases.small].iter().rev();
        sample.extend(small.take(size.min(3)).cloned());
    }
    let room = (MOST_TESTS - 1 - usize::from(has_largest_input(problem))) * size;
    let unused = by_worth.iter().filter(|case| !sample.contains(case));
    let chosen = problem.sorted(unused.take(room));
    let pool = if chosen.is_empty() {
        sample.iter().collect()
    } else {
        chosen.clone()
    };
    let largest = largest_input(problem, &pool, seed);
    let mut tests = vec![sample.clone()];
    for test in chosen.chunks(size).chain([&largest[..]]) {
        if !test.is_empty() {
            tests.push(test.iter().copied().cloned().collect());
        }
    }
    tests
}

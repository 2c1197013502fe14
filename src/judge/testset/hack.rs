//! A small test set that defeats every catalogued shortcut that can be defeated.

use super::cover::cover;
use crate::error::Result;
use crate::game::Position;
use crate::judge::{
    cases::{Cases, distinct, has_largest_input, largest_input},
    problem::Problem,
    shortcuts::{
        Shortcut,
        breakers::{self, Breakers, Standing},
        catalogue::catalogue,
    },
};
use crate::search::Search;
use crate::text::digits::length;

/// An input and its answer are two files, and the set has at most 50.
const MOST_TESTS: usize = 25;
/// A test has at most this many cases, and fewer where their piles would pass this many bytes.
const CASES_PER_TEST: usize = 1000;
const BYTES_PER_TEST: usize = 100_000;
/// How many of the hardest cases are candidates for defeating many shortcuts at once.
const HARDEST_IN_POOL: usize = 40;

pub struct TestSet {
    /// The cases of each test. The first test is the sample.
    pub tests: Vec<Vec<Position>>,
    pub standings: Vec<(Shortcut, Standing)>,
}

/// The name of a test's files, without their ending.
pub fn stem(test: usize) -> String {
    format!("{:02}", test + 1)
}

/// `progress` is told which share is done.
pub fn test_set(problem: &Problem, seed: u64, progress: &dyn Fn(f64)) -> Result<TestSet> {
    let cases = Cases::new(problem, seed, &|share| progress(share / 2.0));
    let shortcuts = catalogue(problem)?;
    let all = cases.in_order();
    let mut breakers = Vec::new();
    for shortcut in &shortcuts {
        breakers.push(breakers::of_shortcut(
            problem,
            shortcut,
            &all,
            &Search::new(problem.piles()),
        )?);
        progress(0.5 + 0.4 * breakers.len() as f64 / shortcuts.len() as f64);
    }
    let tests = tests(
        problem,
        seed,
        &cases,
        &by_worth(&cases, &all, &shortcuts, &breakers),
    );
    let standing = |(shortcut, breakers): (Shortcut, Breakers)| {
        let wrong: Vec<usize> = tests
            .iter()
            .map(|test| shortcut.wrong_on(test).len())
            .collect();
        let places: Vec<String> = (0..tests.len())
            .filter(|&test| wrong[test] > 0)
            .map(|test| stem(test) + ".in")
            .collect();
        let cases = wrong.iter().sum();
        (
            shortcut,
            if places.is_empty() {
                breakers.unstopped(None)
            } else {
                Standing::Stopped { places, cases }
            },
        )
    };
    Ok(TestSet {
        standings: shortcuts.into_iter().zip(breakers).map(standing).collect(),
        tests,
    })
}

/// The cases, as many as could be used. If there is room for few: those that defeat the shortcuts, the
/// least, a small losing pair the wrong way round, the smallest that break the commonest shortcuts,
/// and then some of each kind.
fn by_worth(
    cases: &Cases,
    all: &[Position],
    shortcuts: &[Shortcut],
    breakers: &[Breakers],
) -> Vec<Position> {
    let breaking = breakers.iter().flat_map(|breakers| &breakers.cases);
    let pool = distinct(cases.hardest.iter().take(HARDEST_IN_POOL).chain(breaking));
    let basics = cases
        .small
        .first()
        .into_iter()
        .chain(cases.small.iter().rfind(|case| case.mover_loses()));
    let smallest = breakers
        .iter()
        .take(4)
        .flat_map(|breakers| breakers.cases.first());
    let of_each_kind = cases
        .mixed()
        .into_iter()
        .take(MOST_TESTS)
        .chain(all.iter().take(MOST_TESTS * CASES_PER_TEST));
    distinct(
        cover(shortcuts, &pool)
            .into_iter()
            .chain(basics)
            .chain(smallest)
            .chain(of_each_kind),
    )
}

/// The sample, then the cases from small to large, and last an input with the largest T.
fn tests(problem: &Problem, seed: u64, cases: &Cases, by_worth: &[Position]) -> Vec<Vec<Position>> {
    let size = problem
        .cases_per_input(CASES_PER_TEST.min(BYTES_PER_TEST / (2 * length(&problem.max_pile))));
    let sample = match &problem.sample[..] {
        [] => cases
            .small
            .iter()
            .rev()
            .take(size.min(3))
            .cloned()
            .collect(),
        given => given.to_vec(),
    };
    let room = (MOST_TESTS - 1 - usize::from(has_largest_input(problem))) * size;
    let mut chosen: Vec<&Position> = by_worth
        .iter()
        .filter(|case| !sample.contains(case))
        .take(room)
        .collect();
    chosen.sort();
    let largest = largest_input(
        problem,
        &if chosen.is_empty() {
            sample.iter().collect()
        } else {
            chosen.clone()
        },
        seed,
    );
    let others = chosen
        .chunks(size)
        .chain([&largest[..]])
        .filter(|test| !test.is_empty());
    let others: Vec<Vec<Position>> = others
        .map(|test| test.iter().copied().cloned().collect())
        .collect();
    [sample].into_iter().chain(others).collect()
}

//! A small test set that defeats every catalogued shortcut that can be defeated.

use super::{
    breakers,
    cases::{Cases, distinct},
    catalogue::{Shortcut, catalogue},
    problem::Problem,
};
use crate::error::Result;
use crate::exact::digits::length;
use crate::game::Position;
use rug::Integer;
use std::collections::{BTreeMap, HashSet};

/// An input and its answer are two files, and the set has at most 50.
const MOST_TESTS: usize = 25;
/// A test has at most this many cases, and fewer where their piles would pass this many bytes.
const CASES_PER_TEST: usize = 1000;
const BYTES_PER_TEST: usize = 100_000;
/// On how many diagonals each shortcut should be defeated, so that a special case does not save it.
const SEVERAL: usize = 3;

pub struct TestSet {
    /// The cases of each test. The first test is the sample.
    pub tests: Vec<Vec<Position>>,
    pub fates: Vec<Fate>,
}

/// What the set does to one shortcut.
pub struct Fate {
    pub shortcut: Shortcut,
    /// The tests that defeat it, by their places.
    pub defeated_by: Vec<usize>,
    /// How many cases do.
    pub cases: usize,
    /// Whether no legal case can.
    pub proved_safe: bool,
}

pub fn test_set(problem: &Problem, seed: u64) -> Result<TestSet> {
    let (cases, shortcuts) = (Cases::new(problem, seed), catalogue(problem)?);
    let all = cases.in_order();
    let breakers = shortcuts
        .iter()
        .map(|shortcut| breakers::of_shortcut(problem, shortcut, &all, &crate::Search::new(problem.piles())))
        .collect::<Result<Vec<_>>>()?;
    let pool = distinct(
        cases
            .hardest
            .iter()
            .take(40)
            .chain(breakers.iter().flat_map(|breakers| breakers.cases.iter().take(40)))
            .cloned(),
    );
    let size = problem.cases_per_input(CASES_PER_TEST.min(BYTES_PER_TEST / (2 * length(&problem.max_pile))));
    let sample = if problem.sample.is_empty() {
        cases.small.iter().rev().take(size.min(3)).cloned().collect()
    } else {
        problem.sample.clone()
    };
    // If there is room for few cases: the least, a small losing pair the wrong way round, the smallest
    // that break the commonest shortcuts, and then some from each group in turn.
    let basics = cases.small.first().into_iter().chain(cases.small.iter().rfind(|case| case.mover_loses()));
    let smallest = breakers.iter().take(4).flat_map(|breakers| breakers.cases.first());
    let mut groups =
        [(&cases.random, 1), (&cases.limits, 1), (&cases.hardest, 3)].map(|(group, share)| group.chunks(share));
    let in_turn = (0..MOST_TESTS).flat_map(|_| groups.each_mut().map(Iterator::next)).flatten().flatten();
    let mut chosen = distinct(
        cover(&shortcuts, &pool).into_iter().chain(basics).chain(smallest).chain(in_turn).chain(&all).cloned(),
    );
    chosen.retain(|case| !sample.contains(case));
    chosen.truncate((MOST_TESTS - 1) * size);
    chosen.sort();
    let tests: Vec<Vec<Position>> =
        std::iter::once(sample).chain(chosen.chunks(size).map(<[Position]>::to_vec)).collect();
    let fate = |(shortcut, breakers): (Shortcut, breakers::Breakers)| {
        let wrong: Vec<usize> = tests.iter().map(|test| shortcut.wrong_on(test).len()).collect();
        let defeated_by = (0..tests.len()).filter(|&test| wrong[test] > 0).collect();
        Fate { shortcut, defeated_by, cases: wrong.iter().sum(), proved_safe: breakers.proved_safe }
    };
    let fates = shortcuts.into_iter().zip(breakers).map(fate).collect();
    Ok(TestSet { tests, fates })
}

/// Few cases of the pool that defeat each shortcut several times, chosen greedily.
fn cover<'a>(shortcuts: &[Shortcut], pool: &'a [Position]) -> Vec<&'a Position> {
    let mut victims: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (victim, shortcut) in shortcuts.iter().enumerate() {
        shortcut.wrong_on(pool).into_iter().for_each(|place| victims.entry(place).or_default().push(victim));
    }
    let diagonal = |place: usize| (pool[place].diagonal(), &pool[place].slack);
    let mut diagonals: Vec<HashSet<(Option<Integer>, &Integer)>> = vec![HashSet::new(); shortcuts.len()];
    let (mut defeats, mut chosen) = (vec![0; shortcuts.len()], Vec::new());
    // First on diagonals of their own; then by any case, for a shortcut that fails on too few.
    for on_new_diagonal in [true, false] {
        loop {
            let gain = |(&place, victims): (&usize, &Vec<usize>)| {
                let lacks = |&victim: &usize| match on_new_diagonal {
                    true if diagonals[victim].contains(&diagonal(place)) => 0,
                    true => SEVERAL.saturating_sub(diagonals[victim].len()),
                    false => SEVERAL.saturating_sub(defeats[victim]),
                };
                (victims.iter().map(lacks).sum::<usize>(), std::cmp::Reverse(place))
            };
            let Some((1.., std::cmp::Reverse(place))) = victims.iter().map(gain).max() else { break };
            for victim in victims.remove(&place).unwrap_or_default() {
                diagonals[victim].insert(diagonal(place));
                defeats[victim] += 1;
            }
            chosen.push(&pool[place]);
        }
    }
    chosen
}

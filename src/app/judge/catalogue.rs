//! The catalogue of a problem's shortcuts, which tells on which cases each one is wrong.

use super::{
    case::{Case, Cases, distinct},
    problem::Problem,
    shortcuts::{
        Breakers, Label, Shortcut,
        bound::{ErrorBound, Margin},
    },
};
use crate::error::Result;
use crate::threads;
use std::{convert::Infallible, sync::OnceLock};

/// How many of the cases that break a shortcut are kept.
const KEPT: usize = 40;

/// The shortcuts that apply to a problem, the commonest first. Each is known by its place.
pub struct Catalogue<'a> {
    problem: &'a Problem,
    pub shortcuts: Vec<Shortcut>,
    bounds: Vec<Option<ErrorBound>>,
}

impl Catalogue<'_> {
    pub fn new(problem: &Problem) -> Result<Catalogue<'_>> {
        let shortcuts = problem.question.shortcuts()?;
        let bounds = shortcuts.iter().map(|one| one.method.bound()).collect();
        Ok(Catalogue {
            problem,
            shortcuts,
            bounds,
        })
    }

    /// Finds where each of these shortcuts is wrong among the cases.
    pub fn mistakes(&self, shortcuts: &[usize], cases: &[Case]) -> Vec<Mistakes> {
        let question = &self.problem.question;
        let margins: Vec<Option<Margin>> = cases.iter().map(|case| question.margin(case)).collect();
        let exact = vec![OnceLock::new(); cases.len()];
        let Ok(all) = threads::map(shortcuts, threads::cores(), |&shortcut| {
            let mut mistakes = Mistakes::default();
            for (place, case) in cases.iter().enumerate() {
                if let (Some(bound), Some(margin)) = (&self.bounds[shortcut], &margins[place])
                    && !bound.covers(margin)
                {
                    continue;
                }
                let said = self.shortcuts[shortcut].method.answer(case);
                if !said.is_answer() {
                    mistakes.undefined.get_or_insert(place);
                } else if said != *exact[place].get_or_init(|| question.answer(case)) {
                    mistakes.wrong.push(place);
                }
            }
            Ok::<_, Infallible>(mistakes)
        });
        all
    }

    /// The smallest legal cases that break a shortcut, from its own search and from `hard`, which ascends.
    pub fn breakers(&self, shortcut: usize, hard: &[Case]) -> Result<Breakers> {
        let problem = self.problem;
        let known = self.first_wrong(shortcut, hard);
        let ceiling = known
            .first()
            .map_or(problem.limit(), |case| problem.question.size(case).clone());
        let fields = problem.question.fields().into_iter();
        let limits = Vec::from_iter(fields.map(|field| field.limits));
        let search = self.shortcuts[shortcut].method.search(&limits, &ceiling)?;
        let suspects = problem.sorted(search.cases);
        let all = problem.sorted(distinct(suspects.iter().chain(&known)));
        let cases = self.first_wrong(shortcut, &problem.legal(all));
        Ok(Breakers {
            is_proved: search.is_proved && cases.first() == suspects.first(),
            cases,
        })
    }

    /// Finds the smallest cases that break each shortcut, except those that its standing shows to be stopped already.
    /// `standings` is empty where there are no tests yet. `progress` is told which share is done.
    pub fn tested(
        &self,
        cases: &Cases,
        standings: &[Standing],
        progress: &(dyn Fn(f64) + Sync),
    ) -> Result<Vec<Tested>> {
        let hard = self.problem.sorted(cases.all.clone());
        let every = Vec::from_iter(0..self.shortcuts.len());
        threads::map(&every, threads::cores(), |&shortcut| {
            progress(shortcut as f64 / every.len() as f64);
            let standing = standings.get(shortcut).cloned().unwrap_or_default();
            let breakers = if standing.is_stopped() {
                Breakers::default()
            } else {
                self.breakers(shortcut, &hard)?
            };
            Ok(Tested {
                label: self.shortcuts[shortcut].label.clone(),
                standing,
                breakers,
            })
        })
    }

    /// The first few of these cases that a shortcut gets wrong.
    fn first_wrong(&self, shortcut: usize, cases: &[Case]) -> Vec<Case> {
        let wrong_ones = |part: &[Case]| {
            let wrong = self.mistakes(&[shortcut], part).swap_remove(0).wrong;
            Vec::from_iter(wrong.into_iter().map(|place| part[place].clone()))
        };
        cases.chunks(KEPT).flat_map(wrong_ones).take(KEPT).collect()
    }
}

/// Finds the smallest cases that break each of a problem's shortcuts. `progress` is told which share is done.
pub fn least_cases(problem: &Problem, progress: &(dyn Fn(f64) + Sync)) -> Result<Vec<Tested>> {
    let cases = problem.cases(0, &|share| progress(0.3 * share));
    Catalogue::new(problem)?.tested(&cases, &[], &|share| progress(0.3 + 0.7 * share))
}

/// Where one shortcut goes wrong, as places in a list of cases.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mistakes {
    /// The cases on which it is certainly wrong.
    pub wrong: Vec<usize>,
    /// The first case on which it has no value.
    pub undefined: Option<usize>,
}

/// What a set of tests does to a shortcut.
#[derive(Clone, Default)]
pub struct Standing {
    /// The files, or lines of files, on which it is seen to be wrong.
    pub wrong_at: Vec<String>,
    /// How many cases it gets wrong in those, where they are whole files.
    pub wrong_cases: usize,
    /// The first line on which C leaves its result undefined.
    pub undefined_at: Option<String>,
}

impl Standing {
    pub fn is_stopped(&self) -> bool {
        !self.wrong_at.is_empty()
    }
}

/// One shortcut, with what a set of tests does to it and the cases that would break it.
pub struct Tested {
    pub label: Label,
    pub standing: Standing,
    pub breakers: Breakers,
}

impl Tested {
    /// Whether a case is known to break it, and yet it answers every test rightly.
    pub fn gets_through(&self) -> bool {
        let is_noticed = self.standing.is_stopped() || self.standing.undefined_at.is_some();
        !is_noticed && !self.breakers.cases.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::path::Path;

    #[test]
    fn passing_over_positions_misses_no_mistake() {
        for (name, max_pile) in [
            ("poj1067", 10_u64.pow(9)),
            ("poj1067", 10_u64.pow(18)),
            ("hdu6869", 10_u64.pow(12)),
        ] {
            let problem = Problem::find(Path::new(name)).unwrap();
            let problem = problem.with_limit(max_pile.into()).unwrap();
            let cases: Vec<Case> = problem
                .cases(0, &|_| {})
                .all
                .into_iter()
                .step_by(3)
                .collect();
            let exact: Vec<_> = cases
                .iter()
                .map(|case| problem.question.answer(case))
                .collect();
            let catalogue = Catalogue::new(&problem).unwrap();
            for (place, shortcut) in catalogue.shortcuts.iter().enumerate() {
                let said = Vec::from_iter(cases.iter().map(|case| shortcut.method.answer(case)));
                let wrong: Vec<usize> = (0..cases.len())
                    .filter(|&at| said[at].is_answer() && said[at] != exact[at])
                    .collect();
                let undefined = said.iter().position(|said| !said.is_answer());
                let found = catalogue.mistakes(&[place], &cases).swap_remove(0);
                assert_eq!(
                    (found.wrong, found.undefined),
                    (wrong, undefined),
                    "{}",
                    shortcut.label.name
                );
            }
        }
    }
}

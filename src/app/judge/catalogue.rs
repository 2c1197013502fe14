//! The catalogue of a problem's shortcuts, which tells on which cases each one is wrong.

use super::{
    case::Case,
    problem::Problem,
    shortcuts::{
        Breakers, Label, Shortcut,
        bound::{ErrorBound, Margin},
    },
};
use crate::error::Result;
use crate::threads;
use std::{convert::Infallible, sync::OnceLock};

/// The shortcuts that apply to a problem, the commonest first. Each is known by its place.
pub struct Catalogue<'a> {
    problem: &'a Problem,
    pub shortcuts: Vec<Shortcut>,
    bounds: Vec<Option<ErrorBound>>,
}

impl Catalogue<'_> {
    pub fn new(problem: &Problem) -> Result<Catalogue<'_>> {
        let shortcuts = problem.question.shortcuts()?;
        let bounds = shortcuts
            .iter()
            .map(|shortcut| shortcut.method.bound())
            .collect();
        Ok(Catalogue {
            problem,
            shortcuts,
            bounds,
        })
    }

    pub fn labels(&self) -> Vec<Label> {
        self.shortcuts
            .iter()
            .map(|shortcut| shortcut.label.clone())
            .collect()
    }

    /// For each of these shortcuts.
    pub fn mistakes(&self, shortcuts: &[usize], cases: &[Case]) -> Vec<Mistakes> {
        let question = &self.problem.question;
        let margins: Vec<Option<Margin>> = cases.iter().map(|case| question.margin(case)).collect();
        let exact = vec![OnceLock::new(); cases.len()];
        let Ok(all) = threads::map(shortcuts, threads::cores(), |&shortcut| {
            let may_err = |place: &usize| match (&self.bounds[shortcut], &margins[*place]) {
                (Some(bound), Some(margin)) => bound.covers(margin),
                _ => true,
            };
            let places: Vec<usize> = (0..cases.len()).filter(may_err).collect();
            let chosen: Vec<&Case> = places.iter().map(|&place| &cases[place]).collect();
            let answers = self.shortcuts[shortcut].method.answers(&chosen);
            let mut mistakes = Mistakes::default();
            for (place, said) in places.into_iter().zip(answers) {
                if !said.is_answer() {
                    mistakes.undefined.get_or_insert(place);
                } else if said != *exact[place].get_or_init(|| question.answer(&cases[place])) {
                    mistakes.wrong.push(place);
                }
            }
            Ok::<_, Infallible>(mistakes)
        });
        all
    }

    /// The legal cases that break a shortcut: by a complete search where there is one, and otherwise among
    /// `hard`, which ascends.
    pub fn breakers(&self, shortcut: usize, hard: &[Case]) -> Result<Breakers> {
        let problem = self.problem;
        let method = &self.shortcuts[shortcut].method;
        let found = method.search(&problem.question.fields()[0].limits)?;
        let proved_safe = found.as_ref().is_some_and(|found| found.proved_safe);
        let searched = found.map(|found| problem.legal(found.cases));
        let mut cases = Vec::new();
        for part in searched.as_deref().unwrap_or(hard).chunks(Breakers::KEPT) {
            let wrong = self.mistakes(&[shortcut], part).swap_remove(0).wrong;
            cases.extend(wrong.into_iter().map(|place| part[place].clone()));
            if cases.len() >= Breakers::KEPT {
                cases.truncate(Breakers::KEPT);
                break;
            }
        }
        Ok(Breakers { cases, proved_safe })
    }
}

/// Places in a list of cases.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mistakes {
    /// Where a shortcut is certainly wrong.
    pub wrong: Vec<usize>,
    /// The first where it has no value.
    pub undefined: Option<usize>,
}

/// What a set of tests does to a shortcut.
pub enum Standing {
    /// It is wrong at these places, which are files or lines of files, on this many cases.
    Stopped { places: Vec<String>, cases: usize },
    /// It is wrong on no test, but it is on this legal case.
    Passes(Case),
    /// It is wrong on no test, but C leaves its result undefined at this place.
    Undefined(String, Option<Case>),
    /// No legal case breaks it.
    Safe,
    /// Neither the tests nor the hard cases break it, which is no proof.
    Unbroken,
}

impl Breakers {
    /// What to say of the shortcut that these cases break, if no test of a set stops it.
    pub fn unstopped(self, undefined_at: Option<String>) -> Standing {
        match (undefined_at, self.cases.into_iter().next()) {
            (Some(place), case) => Standing::Undefined(place, case),
            (None, Some(case)) => Standing::Passes(case),
            (None, None) if self.proved_safe => Standing::Safe,
            (None, None) => Standing::Unbroken,
        }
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
                let said = shortcut.method.answers(&Vec::from_iter(&cases));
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

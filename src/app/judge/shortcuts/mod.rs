//! The wrong ways in which a question is commonly answered, and what tests do to them.

pub mod bound;

use super::{
    case::{Case, Said},
    problem::Problem,
};
use crate::error::Result;
use crate::exact::range::Range;
use crate::threads;
use bound::{ErrorBound, Margin};
use std::{convert::Infallible, sync::OnceLock};

#[derive(Clone, Debug)]
pub struct Label {
    /// An identifier, or the formula itself.
    pub name: String,
    pub description: String,
    /// For a package: the stem of a file, and C++ that defines the question's function in this way.
    pub program: Option<(String, String)>,
}

#[derive(Clone, Debug)]
pub struct Shortcut<M = Box<dyn Answering>> {
    pub label: Label,
    pub method: M,
}

impl<M: Answering + 'static> Shortcut<M> {
    pub fn new(name: impl Into<String>, description: impl Into<String>, method: M) -> Shortcut<M> {
        let label = Label {
            name: name.into(),
            description: description.into(),
            program: None,
        };
        Shortcut { label, method }
    }

    pub fn boxed(self) -> Shortcut {
        Shortcut {
            label: self.label,
            method: Box::new(self.method),
        }
    }
}

/// How a shortcut comes to its answers.
pub trait Answering: Sync {
    fn answers(&self, cases: &[&Case]) -> Vec<Said>;

    /// What a complete search finds within the limits of a case's first number, if there is such a search.
    fn search(&self, limits: &Range) -> Result<Option<Breakers>>;

    /// With one, it is run only on the cases whose margin is within it.
    fn bound(&self) -> Option<ErrorBound> {
        None
    }
}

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

pub struct Breakers {
    /// The smallest found, from small to large.
    pub cases: Vec<Case>,
    /// Whether no legal case at all breaks it.
    pub proved_safe: bool,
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
    /// How many are kept.
    pub const KEPT: usize = 40;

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

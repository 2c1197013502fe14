//! The wrong ways in which a question is commonly answered, and what tests do to them.

use super::case::{Case, Said};
use crate::error::Result;

#[derive(Clone, Debug)]
pub struct Label {
    /// An identifier, or the formula itself.
    pub name: String,
    pub description: String,
}

/// The shortcuts that apply to a problem, the commonest first. Each is known by its place.
pub trait Catalogue: Sync {
    fn labels(&self) -> Vec<Label>;

    fn predict(&self, shortcut: usize, cases: &[Case]) -> Vec<Said>;

    /// For each of these shortcuts.
    fn mistakes(&self, shortcuts: &[usize], cases: &[Case]) -> Vec<Mistakes>;

    /// By a complete search where there is one, and otherwise among `hard`.
    fn breakers(&self, shortcut: usize, hard: &[Case]) -> Result<Breakers>;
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

impl Breakers {
    /// How many are kept.
    pub const KEPT: usize = 40;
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

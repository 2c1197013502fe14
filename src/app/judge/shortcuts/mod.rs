//! Shortcuts: the wrong ways in which solutions commonly answer a question.

pub mod bound;

use super::case::{Case, Said};
use crate::error::Result;
use crate::exact::range::Range;
use bound::ErrorBound;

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

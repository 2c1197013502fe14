//! Shortcuts: the wrong ways in which solutions commonly answer a question.

pub mod bound;

use super::case::{Case, Said};
use crate::error::Result;
use crate::exact::range::Range;
use crate::model::format::Format;
use bound::ErrorBound;
use rug::Integer;

/// How a shortcut is named and described to users.
#[derive(Clone, Debug)]
pub struct Label {
    /// An identifier, or the formula itself.
    pub name: String,
    pub description: String,
    /// For a package: the stem of a file, and C++ that defines the question's function in this way.
    pub program: Option<(String, String)>,
}

/// A common inexact way to solve a problem, whose answers phloor can predict.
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

/// What a description adds about a square root in this format, whose usual function may be off by a unit.
pub fn about_root(format: Format) -> &'static str {
    if format == Format::F128 {
        " (its root by sqrtf128)"
    } else {
        ""
    }
}

/// How a shortcut comes to its answers.
pub trait Answering: Sync {
    fn answer(&self, case: &Case) -> Said;

    /// Searches for the least case that breaks it. `limits` has the range of each number of a case. The
    /// search may stop at `ceiling`, which is the size of a case known to break it, or else the limit.
    ///
    /// The cases that it gives are suspects, which the caller tries. If the result is proved, no
    /// smaller case than the first breaks the shortcut.
    fn search(&self, limits: &[Range], ceiling: &Integer) -> Result<Breakers>;

    /// A bound on its error, if one is known. It is then run only on the cases that the error could spoil.
    fn bound(&self) -> Option<ErrorBound> {
        None
    }
}

/// The cases that a shortcut gets wrong.
#[derive(Default)]
pub struct Breakers {
    /// The smallest found, from small to large.
    pub cases: Vec<Case>,
    /// Whether the first is proved to be the least legal one or, if there is none, that none exists.
    pub is_proved: bool,
}

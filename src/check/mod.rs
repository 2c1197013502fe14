//! Decides whether one line of code is exact on a range, and if not, finds the cause and a fix.
//!
//! The `checker` reads the line with each combination of its `settings`, or those of its `parts` that
//! can be modelled. What the text leaves open gives a list of `readings`, and the `decider` searches each
//! `reading`. The `answer` combines those results into one `ruling`, and adds the count, the
//! `explanation`, a `replacement` and `warnings`. Where no search applies, `witness` tries everyday values.

mod answer;
pub mod checker;
mod cuts;
mod decider;
mod everyday;
pub mod explanation;
mod fraction;
pub mod parts;
pub mod reading;
mod readings;
pub mod replacement;
pub mod ruling;
pub mod settings;
mod template;
pub mod warnings;
pub mod witness;
pub mod words;
mod writer;

use crate::exact::{range::Range, target::Target};
use crate::language::Language;
use crate::search::failure::{Count, Failure};
use crate::text::digits::as_text;
use explanation::Explanation;
use reading::Reading;
use replacement::Replacement;
use rug::{Integer, Rational};
use ruling::{Refutation, Ruling};
use serde::Serialize;
use warnings::Warning;

/// Whether a line is right on a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// The whole line is proved exact at every k, for inputs that are [stated](Basis::Stated).
    Right,
    /// The line fails at some k, under the likeliest assumptions about what its text leaves open.
    Wrong,
    /// The line is neither proved nor found wrong. [`Check::unknown_reason`] says why.
    Unknown,
}

/// Where the inputs that a line was checked on come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// The inputs are known: the variable is declared an integer or the language makes it one, a step
    /// or a target was given, or the line computes a multiple of φ.
    Stated,
    /// phloor chose likely inputs. The real program may have others.
    Guessed,
}

/// Why the verdict on a line is [`Verdict::Unknown`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum UnknownReason {
    /// No failure was found, but the inputs were [guessed](Basis::Guessed). A step or a type states them.
    InputsNotStated,
    /// The line fails under a less likely assumption about its inputs, types, language or compiler.
    FailsUnderOtherAssumption,
    /// The search ran out of time. The line is right up to [`Check::right_to`].
    OutOfTime,
    /// The result depends on how a library function such as `pow` rounds, in more ways than can be tried.
    /// If one way is seen to fail, the reason is [`UnknownReason::FailsUnderOtherAssumption`].
    LibraryRounding,
    /// An integer division drops a fraction that the rest of the line seems to need.
    IntegerDivision,
    /// Only a part of the line was checked.
    PartlyChecked,
    /// The line is not one variable times a constant, so only sample values were tried. Only the command does that.
    OnlySampled,
}

/// A number of the line that was taken for a well-known constant or a simple fraction.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Guess {
    /// The number, such as `1.618034` or `78913/2^18`.
    pub written: String,
    /// What it was taken for, such as `phi`.
    pub constant: String,
}

/// What a [`Checker`](crate::Checker) found. Every k in it counts steps of the variable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The language that the line was read in.
    pub language: Language,
    /// The exact value that the line was compared with.
    pub target: Target,
    /// The constants that were guessed to find the target, unless it was given.
    pub guesses: Vec<Guess>,
    /// Whether the target sends halves to the even integer.
    pub ties_to_even: bool,
    /// The k that were asked about.
    pub range: Range,
    /// Whether the line is right.
    pub verdict: Verdict,
    /// Why the verdict is [`Verdict::Unknown`], if it is.
    pub unknown_reason: Option<UnknownReason>,
    /// Whether the inputs were stated or guessed.
    pub basis: Basis,
    /// The line is right from the start of the range up to here, under every assumption that was tried.
    #[serde(serialize_with = "as_text")]
    pub right_to: Integer,
    /// The failure with the least k.
    pub first: Option<Failure>,
    /// How the first failure comes about.
    pub explanation: Option<Explanation>,
    /// The failures from the start of the range up to `counted_to`.
    pub count: Count,
    /// The last k that was counted. Where counting is slow, it is before the end of the range.
    #[serde(serialize_with = "as_text")]
    pub counted_to: Integer,
    /// A line that is exact on the range, or else on as much of it as can be.
    pub replacement: Option<Replacement>,
    /// What else to know about the line before trusting the verdict.
    pub warnings: Vec<Warning>,
    /// The name of the variable.
    pub variable: String,
    /// The variable is k times this.
    #[serde(serialize_with = "as_text")]
    pub step: Rational,
    /// The other unknowns, each with the value that it had.
    pub set: Vec<(String, String)>,
    /// The reading that the fields above are about.
    #[serde(skip)]
    pub(crate) reading: Reading,
    #[serde(skip)]
    pub(crate) ruling: Ruling,
    /// For a wrong line, another compiler or library with which it fails sooner.
    #[serde(skip)]
    pub(crate) sooner: Option<Box<Refutation>>,
    /// The readings that were proved right on the way to the verdict.
    #[serde(skip)]
    pub(crate) proved: Vec<Reading>,
    /// Unless the whole line was checked: the parts that were, with this one first.
    #[serde(skip)]
    pub(crate) parts: Vec<(String, Verdict)>,
}

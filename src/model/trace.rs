//! Traces: the record of one computation, step by step, from which `explain` and `check` tell their story.

use crate::exact::rounding::Cut;
use crate::text::digits::{as_optional_text, as_text, decimal, scientific};
use itertools::Itertools;
use rug::Rational;
use serde::Serialize;

/// A value in a computation. [`explain`](crate::explain) has an example.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// What the value is: a description, or a piece of a formula.
    pub what: String,
    /// Its type or format.
    pub kind: String,
    /// The value.
    pub value: StepValue,
    /// What this step alone added by rounding or cutting.
    #[serde(serialize_with = "as_optional_text")]
    pub error: Option<Rational>,
}

/// The value of a [`Step`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StepValue {
    /// Exactly this.
    Number(#[serde(serialize_with = "as_text")] Rational),
    /// An infinity or a NaN, or the reason that there is no value.
    Other(String),
}

impl StepValue {
    pub(crate) fn number(&self) -> Option<Rational> {
        match self {
            StepValue::Number(x) => Some(x.clone()),
            StepValue::Other(_) => None,
        }
    }

    /// The value with up to `places` decimals.
    pub(crate) fn show(&self, places: usize) -> String {
        match self {
            StepValue::Number(x) if *x != 0 && x.clone().abs() * 1_000_000_000_u32 < 1 => {
                scientific(x)
            }
            StepValue::Number(x) => decimal(x, places),
            StepValue::Other(text) => text.clone(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Trace {
    pub steps: Vec<Step>,
    /// The spacing of values at the product.
    #[serde(skip)]
    pub ulp: Option<Rational>,
    /// The value of which the result is simply a cut, where the computation ends in that way.
    #[serde(skip)]
    pub before_cut: Option<(Rational, Cut)>,
    #[serde(skip)]
    pub remarks: Vec<Remark>,
    #[serde(skip)]
    pub culprit: Option<Culprit>,
}

/// A piece of a formula without whose rounding the result is right.
#[derive(Clone, Debug, PartialEq)]
pub struct Culprit {
    pub text: String,
    pub kind: String,
}

/// Something worth pointing out about a piece of a formula.
#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    /// It is rounded to fewer bits than the computation around it has.
    NarrowRounding {
        text: String,
        bits: u32,
        error: Rational,
        wide_bits: u32,
    },
    /// It is a division of integers inside a floating computation.
    IntegerDivision { text: String },
    /// Its integer result wraps round.
    Wraps { text: String, kind: String },
    /// Its result is clamped to the range of its type.
    Saturates { text: String, kind: String },
}

impl Trace {
    pub fn push(
        &mut self,
        what: &str,
        kind: impl ToString,
        value: StepValue,
        error: Option<Rational>,
    ) {
        self.steps.push(Step {
            what: what.into(),
            kind: kind.to_string(),
            value,
            error,
        });
    }
}

/// A user's text on one line, without control characters.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).join(" ")
}

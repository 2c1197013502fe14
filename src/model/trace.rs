//! One computation, step by step.

use crate::exact::digits::{decimal, scientific};
use rug::Rational;

/// A value in a computation.
#[derive(Clone, Debug)]
pub struct Step {
    /// What the value is: a description, or a piece of a formula.
    pub what: String,
    /// Its type or format.
    pub kind: String,
    pub value: StepValue,
    /// What this step alone added by rounding or cutting.
    pub error: Option<Rational>,
}

#[derive(Clone, Debug)]
pub enum StepValue {
    Number(Rational),
    /// An infinity, or the reason that there is no value.
    Other(String),
}

impl StepValue {
    /// The value with up to `places` decimals.
    pub fn show(&self, places: usize) -> String {
        match self {
            StepValue::Number(x) if *x != 0 && x.clone().abs() * 1_000_000_000_u32 < 1 => scientific(x),
            StepValue::Number(x) => decimal(x, places),
            StepValue::Other(text) => text.clone(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub steps: Vec<Step>,
    /// The spacing of values at the product.
    pub ulp: Option<Rational>,
    /// The value whose floor is the result, where the computation ends in that way.
    pub before_floor: Option<Rational>,
    /// Things worth pointing out, each a sentence.
    pub notes: Vec<String>,
}

impl Trace {
    pub fn push(&mut self, what: &str, kind: impl ToString, value: StepValue, error: Option<Rational>) {
        self.steps.push(Step { what: what.into(), kind: kind.to_string(), value, error });
    }
}

/// A user's text on one line, without control characters.
pub fn one_line(text: &str) -> String {
    text.split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

//! Linear forms: models that are, on a block of k, at most one rounding of a line.
//!
//! The value is cut(RN(x)) + w(k), where x = slope·RN(n) + offset, and n and w are lines with whole
//! coefficients. Either RN may be missing. That is all that the closed form needs to know.

use super::format::Format;
use crate::exact::{line::Line, rounding::Cut, staircase::Staircase};
use rug::{Integer, Rational};

/// An n that rises with k, rounded to some number of bits.
#[derive(Clone, Debug, PartialEq)]
pub struct RoundedInput {
    pub line: Line<Integer>,
    pub precision: u32,
}

/// A line in n, where n is k itself unless there is an `input`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Argument {
    pub input: Option<RoundedInput>,
    pub line: Line<Rational>,
}

impl Argument {
    pub fn at(&self, k: &Integer) -> Rational {
        let rounded = |input: &RoundedInput| {
            Format::unbounded(input.precision)
                .round(input.line.at(k))
                .to_integer()
        };
        self.line.slope.clone()
            * self
                .input
                .as_ref()
                .and_then(rounded)
                .unwrap_or_else(|| k.clone())
            + &self.line.offset
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Linear {
    pub x: Argument,
    /// The bits that x is rounded to, with no limit on the exponent.
    pub precision: Option<u32>,
    pub cut: Cut,
    pub whole: Line<Integer>,
}

impl Linear {
    /// The plain floor of a line.
    pub fn of(line: &Staircase) -> Linear {
        let line = Line {
            slope: line.slope(),
            offset: line.offset(),
        };
        Linear {
            x: Argument { input: None, line },
            precision: None,
            cut: Cut::Floor,
            whole: Line::default(),
        }
    }
}

/// What is known of a model on a whole block of k.
#[derive(Clone, Debug, PartialEq)]
pub enum Behaviour {
    Linear(Box<Linear>),
    /// It has no value anywhere.
    Undefined,
    Unknown,
}

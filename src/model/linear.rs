//! Linear forms: models that are, on a block of k, at most one rounding of a line.
//!
//! The value is cut(RN(x)) + w(k), where x = factor·RN(n) + addend, and n and w are lines with whole
//! coefficients. Either RN may be missing. That is all that the closed form needs to know.

use super::format::Format;
use crate::exact::rounding::Cut;
use rug::{Integer, Rational};

/// times·k + plus.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WholeLine {
    pub times: Integer,
    pub plus: Integer,
}

impl WholeLine {
    pub fn k() -> WholeLine {
        WholeLine { times: 1.into(), plus: 0.into() }
    }

    pub fn at(&self, k: &Integer) -> Integer {
        Integer::from(k * &self.times) + &self.plus
    }
}

/// An n that rises with k, rounded to some number of bits.
#[derive(Clone, Debug, PartialEq)]
pub struct RoundedInput {
    pub line: WholeLine,
    pub precision: u32,
}

/// factor·n + addend, where n is k itself unless there is an `input`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Affine {
    pub input: Option<RoundedInput>,
    pub factor: Rational,
    pub addend: Rational,
}

impl Affine {
    pub fn at(&self, k: &Integer) -> Rational {
        let rounded = |input: &RoundedInput| Format::unbounded(input.precision).round(input.line.at(k)).to_integer();
        self.factor.clone() * self.input.as_ref().and_then(rounded).unwrap_or_else(|| k.clone()) + &self.addend
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Linear {
    pub x: Affine,
    /// The bits that x is rounded to, with no limit on the exponent.
    pub precision: Option<u32>,
    pub cut: Cut,
    pub whole: WholeLine,
}

/// What is known of a model on a whole block of k.
#[derive(Clone, Debug, PartialEq)]
pub enum Behaviour {
    Linear(Box<Linear>),
    /// It has no value anywhere.
    Undefined,
    Unknown,
}

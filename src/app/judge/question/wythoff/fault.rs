//! The faults that solutions of Wythoff's game have.

use super::{claim::Claim, landmarks::IntegerEdge, shortcuts::GameShortcut};
use crate::app::judge::question::rules::FaultKind;
use crate::exact::rounding::Rounding;
use crate::game::Position;
use crate::text::digits::log10;
use rug::{Integer, Rational};

#[derive(Debug)]
pub enum GameFault {
    Swapped,
    LogicError(LogicError),
    Precision(Likeness),
    /// The answers are those of an exact product with a constant that is this far from φ.
    Constant(Rational),
    /// It is exact but within about this distance of an integer, whatever the size.
    Tolerance(Rational),
    /// It is wrong only where kα is very near an integer, as if it had about this many bits.
    OnlyWhenHard(u32),
    /// It rounds kφ in this way, and not down.
    OtherRounding(Rounding),
    Modulus(Integer),
    Overflow(IntegerEdge),
    /// It is wrong for piles from 2 to this power, in a way that what is wrong below does not explain.
    Width(u32),
    /// It misses every losing position after this k.
    ShortTable(Integer),
    /// It is wrong on no more than two diagonals.
    Isolated,
    Unexplained,
}

impl GameFault {
    pub fn kind(&self) -> FaultKind {
        match self {
            GameFault::Swapped | GameFault::LogicError(_) | GameFault::OtherRounding(_) => {
                FaultKind::Logic
            }
            GameFault::Precision(_)
            | GameFault::Constant(_)
            | GameFault::Tolerance(_)
            | GameFault::OnlyWhenHard(_) => FaultKind::Precision,
            GameFault::Modulus(modulus) if modulus.is_power_of_two() => FaultKind::Overflow,
            GameFault::Width(_) | GameFault::Overflow(_) => FaultKind::Overflow,
            GameFault::Modulus(_) | GameFault::ShortTable(_) => FaultKind::Other,
            GameFault::Isolated | GameFault::Unexplained => FaultKind::Unexplained,
        }
    }
}

/// About how many decimals are right in a constant with this error.
pub fn right_decimals(error: &Rational) -> u32 {
    -log10(error) as u32
}

/// A kind of small case that a solution gets wrong by its logic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LogicError {
    ZeroZero,
    EqualPiles,
    EmptyPile,
    LargerFirst,
    SmallerFirst,
    Small,
}

impl LogicError {
    /// The narrowest kind that a case shows by itself. An ordinary case has none.
    pub fn by_shape(case: &Position) -> Option<LogicError> {
        [
            LogicError::ZeroZero,
            LogicError::EqualPiles,
            LogicError::EmptyPile,
        ]
        .into_iter()
        .find(|logic_error| logic_error.covers(case))
    }

    pub fn covers(self, case: &Position) -> bool {
        match self {
            LogicError::ZeroZero => *case.larger() == 0,
            LogicError::EqualPiles => case.a == case.b,
            LogicError::EmptyPile => *case.smaller() == 0,
            LogicError::LargerFirst => case.a > case.b,
            LogicError::SmallerFirst => case.a < case.b,
            LogicError::Small => true,
        }
    }
}

/// Shortcuts that predict a solution's answers.
#[derive(Debug)]
pub struct Likeness {
    /// The commonest first.
    pub shortcuts: Vec<GameShortcut>,
    /// Where the first of them first fails, if it is a model.
    pub first_k: Option<Integer>,
    /// The answers that they do not predict.
    pub exceptions: Vec<Claim>,
    /// If they predict only the answers for piles below a power of 2: its exponent.
    pub below_bits: Option<u32>,
    /// For decimal arithmetic: a precision that fails within the limits, and one that is proved enough.
    pub digits: Option<(u32, u32)>,
}

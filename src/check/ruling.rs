//! Defines the ruling on a line: its verdict, with the failure or the doubt behind it.

use super::{UnknownReason, Verdict, reading::Reading};
use crate::search::failure::{Failure, Method};
use rug::Integer;

/// A verdict, with what stands behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    Right(Method),
    /// It holds the first failure.
    Wrong(Failure),
    Unknown(Doubt),
}

/// A reading that is wrong, with its first failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refutation {
    pub reading: Reading,
    pub first: Failure,
}

/// Why a line that was not found wrong is not proved right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// The search of a reading ran out of time after this k.
    Unsearched(Box<Reading>, Integer),
    /// A less likely reading is wrong.
    Refuted(Box<Refutation>),
    /// It rests on last bits of the library that cannot all be tried.
    Library,
    /// With guessed decimals it fails, but only where the exact value is a tie under `round`.
    Tie(Box<Refutation>),
    /// With guessed inputs it fails, but it computes in whole numbers and no replacement reaches further.
    AtItsLimit(Failure),
    /// This integer division drops the fraction of a constant, or of what is then rounded again.
    EarlyDivision(String),
    /// The line has more in it than was checked.
    Part,
    /// Nothing states the inputs.
    Unstated,
}

impl Ruling {
    pub fn verdict(&self) -> Verdict {
        match self {
            Ruling::Right(_) => Verdict::Right,
            Ruling::Wrong(_) => Verdict::Wrong,
            Ruling::Unknown(_) => Verdict::Unknown,
        }
    }

    pub fn doubt(&self) -> Option<&Doubt> {
        match self {
            Ruling::Unknown(doubt) => Some(doubt),
            _ => None,
        }
    }

    pub fn unknown_reason(&self) -> Option<UnknownReason> {
        Some(match self.doubt()? {
            Doubt::Unsearched(..) => UnknownReason::OutOfTime,
            Doubt::Refuted(_) | Doubt::Tie(_) | Doubt::AtItsLimit(_) => {
                UnknownReason::FailsUnderOtherAssumption
            }
            Doubt::Library => UnknownReason::LibraryRounding,
            Doubt::EarlyDivision(_) => UnknownReason::IntegerDivision,
            Doubt::Part => UnknownReason::PartlyChecked,
            Doubt::Unstated => UnknownReason::InputsNotStated,
        })
    }

    /// The last k of this reading up to which the line is proved right.
    pub fn right_to(&self, reading: &Reading) -> Integer {
        match self {
            Ruling::Right(_) | Ruling::Unknown(Doubt::Unstated | Doubt::Part | Doubt::Tie(_)) => {
                reading.range.to.clone()
            }
            Ruling::Wrong(first) | Ruling::Unknown(Doubt::AtItsLimit(first)) => first.k.clone() - 1,
            Ruling::Unknown(Doubt::Unsearched(other, k)) => reading.steps_in(&other.stride, k),
            Ruling::Unknown(Doubt::Refuted(other)) => {
                reading.steps_in(&other.reading.stride, &(other.first.k.clone() - 1))
            }
            Ruling::Unknown(_) => reading.range.from.clone() - 1,
        }
    }
}

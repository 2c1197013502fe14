//! What a trial finds: each fault with its own counterexample, and notes on what is no fault.

use super::{
    cases::landmarks::Edge,
    problem::{answers::Said, tokens::FormatFlaw},
    shortcuts::Shortcut,
};
use crate::game::Position;
use crate::runner::process::RunFailure;
use crate::text::digits::log10;
use rug::{Integer, Rational};
use std::path::PathBuf;

/// What a solution said for a case.
#[derive(Clone, Debug)]
pub struct Answer {
    pub case: Position,
    pub said: Said,
}

impl Answer {
    pub fn is_wrong(&self) -> bool {
        !self.said.is_right_for(&self.case)
    }
}

#[derive(Debug)]
pub struct Finding {
    pub cause: Cause,
    pub counterexample: Option<Counterexample>,
}

/// A whole legal input on which the program fails.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub cases: Vec<Position>,
    /// The start of what it printed.
    pub got: String,
    /// If it came to its end: the first case that got no right answer.
    pub first_wrong: Option<Answer>,
    /// The file that holds the input, if that has several cases.
    pub saved: Option<PathBuf>,
}

#[derive(Debug)]
pub enum Cause {
    NotAnAnswer,
    /// It prints nothing for this case, but answers others.
    Stops,
    /// The answers are there, but not one a line.
    RunTogether,
    /// The answers are there, among other lines.
    ExtraOutput,
    Swapped,
    LogicError(LogicError),
    Precision(Likeness),
    /// The answers are those of an exact product with a constant that is this far from φ.
    Constant(Rational),
    Modulus(Integer),
    Overflow(Edge),
    /// It is wrong for piles from 2 to this power, in a way that what is wrong below does not explain.
    Width(u32),
    /// It misses every losing position after this k.
    ShortTable(Integer),
    /// It is wrong on no more than two diagonals.
    Isolated,
    Unexplained,
    /// The cases are right when each is run alone.
    OnlyInBatch,
    /// Each case is right alone, and so is a shorter batch of them.
    ManyCases,
    Unrepeatable,
    RunFailure {
        run_failure: RunFailure,
        place: Place,
    },
    Hint(Hint),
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
    pub shortcuts: Vec<Shortcut>,
    /// Where the first of them first fails, if it is a model.
    pub first_k: Option<Integer>,
    /// The answers that they do not predict.
    pub exceptions: Vec<Answer>,
    /// If they predict only the answers for piles below a power of 2: its exponent.
    pub below_bits: Option<u32>,
    /// For decimal arithmetic: a precision that fails within the limits, and one that is proved enough.
    pub digits: Option<(u32, u32)>,
}

/// What a run that did not end well was narrowed to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Case,
    EndOfInput,
    /// The size of the input: a run with fewer cases ends well.
    Count,
}

/// Something in the source that explains a failure.
#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    /// It opens this file, which the problem does not have.
    OpensFile(String),
    /// It opens none, and the problem has no standard input or output.
    OpensNoFile,
    WindowsFormat,
    WindowsType,
    /// The source has a no-break space on this line.
    NoBreakSpace(usize),
}

#[derive(Debug)]
pub enum Note {
    UsedFiles,
    Sloppy(Vec<FormatFlaw>),
    /// The source relies on `long double`, and `double` gets this case wrong.
    NeedsLongDouble(Position),
}

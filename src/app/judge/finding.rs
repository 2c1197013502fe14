//! The results of a trial: each fault with its own counterexample, and notes on what is no fault.

use super::{
    case::{Answer, Case},
    problem::{Layout, tokens::FormatFlaw},
    question::{Fault, FaultKind},
};
use crate::app::runner::{process::RunFailure, program::Files};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// One fault of a solution.
#[derive(Debug)]
pub struct Finding {
    pub cause: Cause,
    pub counterexample: Option<Counterexample>,
    /// The cases whose wrong answers it explains, from small to large.
    pub cases: Vec<Case>,
    pub lines: Vec<Blame>,
    /// The kind of change that was seen to fix it, if one was found.
    pub cure: Option<Cure>,
    /// A cure that [only explains](Cure::only_explains) the counterexample, with the number of its line.
    pub narrowing: Option<(Cure, usize)>,
    /// Whether it shows only once other findings are fixed. Its counterexample is then the copy's.
    pub is_uncovered: bool,
}

/// A line of the source that a finding points to.
#[derive(Debug)]
pub struct Blame {
    /// Its number, counted from 1.
    pub line: usize,
    pub code: String,
    /// What the fixed source has in its place. A line without a replacement is only suspect.
    pub replacement: Option<String>,
}

impl Finding {
    pub fn new(cause: Cause, counterexample: Option<Counterexample>) -> Finding {
        Finding {
            cause,
            counterexample,
            cases: Vec::new(),
            lines: Vec::new(),
            cure: None,
            narrowing: None,
            is_uncovered: false,
        }
    }

    /// The cases of its counterexample's input, if it has one.
    pub fn input(&self) -> &[Case] {
        self.counterexample.as_ref().map_or(&[], |it| &it.cases)
    }

    /// What it was narrowed to, if it is a run that did not end well.
    pub fn extent(&self) -> Option<Extent> {
        match self.cause {
            Cause::RunFailure(_, extent) => Some(extent),
            _ => None,
        }
    }

    /// The kind of its fault, if the problem's question has named the cause.
    pub fn fault_kind(&self) -> Option<FaultKind> {
        match &self.cause {
            Cause::Fault(fault) => Some(fault.kind()),
            _ => None,
        }
    }
}

/// A whole legal input on which the program fails.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub cases: Vec<Case>,
    /// The start of what it printed.
    pub got: String,
    /// The first case that got no right answer, if the program ran to its end.
    pub first_wrong: Option<Answer>,
    /// The file that holds the input, if that has several cases.
    pub saved: Option<PathBuf>,
}

/// Why a solution fails, as far as experiments have shown.
#[derive(Debug)]
pub enum Cause {
    NotAnAnswer,
    /// The function of this name returns no value.
    ReturnsNothing(String),
    /// It prints nothing, reads no input, and lacks the function that the problem asks for.
    NoEntry,
    /// It prints nothing for this case, but answers others.
    Stops,
    /// The answers are there, but not one a line.
    RunTogether,
    /// The answers are there, among other lines.
    ExtraOutput,
    Fault(Fault),
    /// The change of the source that cures it tells what it was.
    Cured(Cure),
    /// The compiler rejects the source.
    NoBuild,
    /// It fails the sample, and passes it when it is given these files instead of the problem's.
    OtherFiles(Files),
    /// It is wrong on the input, and right when the cases are laid out in this way instead.
    Misreads(Layout),
    /// It is wrong on this case, and no more is known.
    Unknown,
    /// Each of the cases was right when it was run alone.
    OnlyInBatch,
    /// Those of the cases that were run alone were right, and so is a shorter batch.
    ManyCases,
    Unrepeatable,
    /// A run did not end well.
    RunFailure(RunFailure, Extent),
}

/// What a run that did not end well was narrowed to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    /// One case, while some other runs.
    Case,
    /// No run with a case has ended well.
    Everywhere,
    EndOfInput,
    /// The size of the input: a run with fewer cases ends well.
    Count,
}

/// The fault that a kind of change removes from a source. `words/findings.toml` has its words under its name.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cure {
    NoBreakSpace,
    /// A dash, a quotation mark or another sign from typeset text, in place of the ASCII one.
    TypesetSign,
    /// `gets`, which C11 and C++14 have removed.
    Gets,
    /// `<iostream.h>` or `void main`, from before the languages had standards.
    PreStandard,
    /// A function computes its answer, and does not return it.
    MissingReturn,
    /// `__int64`
    WindowsType,
    /// `%I64d`
    WindowsFormat,
    PythonTwo,
    /// Python's `/` on integers.
    TrueDivision,
    /// Python's `1e9`, where an integer is meant.
    FloatLiteral,
    /// A remainder that may be negative.
    Remainder,
    Files,
    EndOfInput,
    Overflow,
    Rounding,
    /// A square root that is taken in `double`, in a source that uses `long double`.
    DoubleRoot,
    /// A literal without the suffix `L`, in a source that uses `long double`.
    DoubleLiteral,
}

impl Cure {
    /// Whether its change only shows the cause of a counterexample, and is not offered as the fix.
    pub fn only_explains(self) -> bool {
        matches!(self, Cure::DoubleRoot | Cure::DoubleLiteral)
    }
}

/// A remark on a solution that is no fault here.
#[derive(Debug)]
pub enum Note {
    UsedFiles,
    /// The program crashed with a stack of only so many bytes, which is less than phloor promises.
    SmallStack(u64),
    /// The function was too slow to be called on all of so many cases.
    SlowFunction(usize),
    /// A wrong answer did not come again, so all cases were run once more, one run at a time.
    Repeated,
    /// The source was judged through this function.
    Driven(String),
    /// It has this function, and was judged as a program since it reads input too.
    NotDriven(String),
    /// It reads no input, and lacks the function that the problem asks for.
    NoEntry,
    Sloppy(Vec<FormatFlaw>),
    /// The source relies on `long double`, and `double` gets this case wrong.
    NeedsLongDouble(Case),
}

//! What a trial finds: each fault with its own counterexample, and notes on what is no fault.

use super::{
    case::{Answer, Case},
    problem::{Layout, tokens::FormatFlaw},
    question::{Fault, FaultKind},
};
use crate::app::runner::process::RunFailure;
use std::path::PathBuf;

#[derive(Debug)]
pub struct Finding {
    pub cause: Cause,
    pub counterexample: Option<Counterexample>,
    /// The cases whose wrong answers it explains, from small to large.
    pub cases: Vec<Case>,
    pub lines: Vec<Blame>,
}

/// An expression of the source.
#[derive(Clone, Debug)]
pub struct Blame {
    /// In the text with line feeds.
    pub span: std::ops::Range<usize>,
    pub line: usize,
    /// Whether it could not be evaluated, because its constant comes from a loop.
    pub is_suspect: bool,
    /// What to write in its place, which is proved exact within the limits.
    pub mend: Option<String>,
}

impl Finding {
    pub fn new(cause: Cause, counterexample: Option<Counterexample>) -> Finding {
        Finding {
            cause,
            counterexample,
            cases: Vec::new(),
            lines: Vec::new(),
        }
    }

    /// If the question has named its cause.
    pub fn fault_kind(&self) -> Option<FaultKind> {
        if let Cause::Fault(fault) = &self.cause {
            Some(fault.kind())
        } else {
            None
        }
    }
}

/// A whole legal input on which the program fails.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub cases: Vec<Case>,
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
    Fault(Fault),
    /// An expression of the source, which is otherwise the right one, rounds or overflows.
    LineRounds,
    LineOverflows,
    /// It is wrong on the input, and right when the cases are laid out in this way instead.
    Misreads(Layout),
    /// It is wrong on this case, and no more is known.
    Unknown,
    /// Each of the cases was right when it was run alone.
    OnlyInBatch,
    /// Those of the cases that were run alone were right, and so is a shorter batch.
    ManyCases,
    Unrepeatable,
    RunFailure {
        run_failure: RunFailure,
        place: Place,
    },
    Hint(Hint),
}

/// What a run that did not end well was narrowed to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// One case, while some other runs.
    Case,
    /// No run with a case has ended well.
    Everywhere,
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
    /// The source, which has this name, is Python 2.
    PythonTwo(String),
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
    NeedsLongDouble(Case),
}

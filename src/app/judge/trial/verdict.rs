//! The verdicts that a judge gives, and all that is reported with one.

use crate::app::judge::finding::{Finding, Note};
use crate::app::runner::process::RunFailure;
use crate::exact::range::Range;
use crate::language::Language;
use std::path::PathBuf;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum JudgeVerdict {
    #[default]
    Accepted,
    WrongAnswer,
    TimeLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

/// The result of judging one program.
#[derive(Default)]
pub struct Judgement {
    pub verdict: JudgeVerdict,
    /// How many cases were run, how many there are, and how many got a wrong answer.
    pub cases: usize,
    pub available: usize,
    pub wrong: usize,
    /// The faults, by their counterexamples from small to large.
    pub findings: Vec<Finding>,
    pub notes: Vec<Note>,
    /// What ended a run or the compiler, and what that wrote as errors.
    pub run_failure: Option<(RunFailure, String)>,
    /// The number of cases in the longest input, if that was made to be long.
    pub largest_input: Option<usize>,
    pub swept: Option<Swept>,
    /// Whether `--thorough` would run more.
    pub could_run_more: bool,
    pub fails_sample: bool,
    /// The judgement of the fixed source, which has the replacements of all the findings.
    pub mend: Option<Box<Judgement>>,
    /// Whether each line of that fix was shown to be needed.
    pub is_mend_least: bool,
    /// Whether the program is a source, and not a command.
    pub is_source: bool,
    /// The language of that source, or of one that the command names.
    pub language: Option<Language>,
    pub is_confined: bool,
    /// The message which shows that confinement denied it something, if it has failed.
    pub denied: Option<String>,
}

impl Judgement {
    /// The files in which failing inputs of several cases were saved.
    pub fn saved_files(&self) -> impl Iterator<Item = &PathBuf> {
        let examples = self.findings.iter().flat_map(|it| &it.counterexample);
        examples.flat_map(|example| &example.saved)
    }
}

/// The k whose cases `--thorough` has added, all of which were answered rightly.
pub struct Swept {
    pub ks: Range,
    /// Whether the limits allow no k beyond.
    pub is_all: bool,
}

//! What a problem asks: its case, its exact answer, its hard cases, their order, its faults and its fix.

pub mod multiples;
pub mod wythoff;

use super::{
    case::{Answer, Case, Cases, Said},
    shortcuts::{Shortcut, bound::Margin},
};
use crate::error::Result;
use crate::exact::{range::Range, sieve::convergents::records, slope::Slope};
use crate::language::Language;
use multiples::Multiples;
use rug::{Integer, Rational};
use std::cmp::Ordering;
use wythoff::Wythoff;

/// What a problem asks about each case. [`QuestionRules`] describes the methods.
#[derive(Clone, Debug)]
pub enum Question {
    Wythoff(Wythoff),
    Multiples(Multiples),
}

impl Question {
    fn rules(&self) -> &dyn QuestionRules {
        match self {
            Question::Wythoff(question) => question,
            Question::Multiples(question) => question,
        }
    }

    pub fn fields(&self) -> Vec<Field> {
        self.rules().fields()
    }

    pub fn with_limit(&self, most: Integer) -> Question {
        self.rules().with_limit(most)
    }

    pub fn words(&self) -> &[String] {
        self.rules().words()
    }

    pub fn answer(&self, case: &Case) -> Said {
        self.rules().answer(case)
    }

    pub fn compare(&self, a: &Case, b: &Case) -> Ordering {
        self.rules().compare(a, b)
    }

    pub fn is_small(&self, case: &Case) -> bool {
        self.rules().is_small(case)
    }

    pub fn is_ordinary(&self, case: &Case) -> bool {
        self.rules().is_ordinary(case)
    }

    pub fn is_like(&self, obstacle: &Case, case: &Case) -> bool {
        self.rules().is_like(obstacle, case)
    }

    pub fn family(&self, case: &Case) -> Vec<Integer> {
        self.rules().family(case)
    }

    pub fn cases_per_run(&self) -> usize {
        self.rules().cases_per_run()
    }

    pub fn cases(&self, seed: u64, progress: &dyn Fn(f64)) -> Cases {
        self.rules().cases(seed, progress)
    }

    pub fn sweep(&self) -> Option<Sweep<'_>> {
        self.rules().sweep()
    }

    pub fn shortcuts(&self) -> Result<Vec<Shortcut>> {
        self.rules().shortcuts()
    }

    pub fn margin(&self, case: &Case) -> Option<Margin> {
        self.rules().margin(case)
    }

    pub fn diagnose(
        &self,
        answers: &[Answer],
        probe: Probe,
        fuses: bool,
    ) -> Result<Vec<Explained>> {
        self.rules().diagnose(answers, probe, fuses)
    }

    pub fn trace_failure(&self, cases: &[Case], probe: Probe) -> Result<Option<(Fault, Case)>> {
        self.rules().trace_failure(cases, probe)
    }

    pub fn fix(&self, language: Language) -> Option<Fix> {
        self.rules().fix(language)
    }

    pub fn slopes(&self) -> Vec<Slope> {
        self.rules().slopes()
    }
}

/// One number of a case.
pub struct Field {
    /// As a statement writes it.
    pub symbol: &'static str,
    /// As a message does.
    pub noun: &'static str,
    pub limits: Range,
}

/// Runs the solution on one case, and says whether it fails. An illegal case counts as right.
pub type Probe<'a, C = Case> = &'a dyn Fn(&C) -> Result<bool>;

/// An exact function to paste.
pub struct Fix {
    pub language: Language,
    pub code: String,
}

/// Cases that `--thorough` adds: some for each k of a range.
pub struct Sweep<'a> {
    pub ks: Range,
    /// Whether the range has every k that the limits allow.
    pub is_all: bool,
    pub cases_per_k: usize,
    pub cases: CasesOf<'a>,
}

type CasesOf<'a> = Box<dyn Fn(&Integer) -> Vec<Case> + Sync + 'a>;

pub trait QuestionRules: Sync {
    /// The first field has the limit that `--max-n` changes.
    fn fields(&self) -> Vec<Field>;

    /// The same question with another such limit.
    fn with_limit(&self, most: Integer) -> Question;

    /// The answers, unless they are numbers.
    fn words(&self) -> &[String];

    fn answer(&self, case: &Case) -> Said;

    /// From small to large.
    fn compare(&self, a: &Case, b: &Case) -> Ordering;

    /// Whether a wrong answer to it cannot come from rounding.
    fn is_small(&self, case: &Case) -> bool;

    /// Whether it has no shape that a program may treat apart.
    fn is_ordinary(&self, case: &Case) -> bool;

    /// Whether a case is likely to break a run as the obstacle did.
    fn is_like(&self, obstacle: &Case, case: &Case) -> bool;

    /// What cases share if one special case in a program would mend them all.
    fn family(&self, case: &Case) -> Vec<Integer>;

    /// How many cases an exact solution surely answers in one run.
    fn cases_per_run(&self) -> usize;

    /// `progress` is told which share is done.
    fn cases(&self, seed: u64, progress: &dyn Fn(f64)) -> Cases;

    fn sweep(&self) -> Option<Sweep<'_>>;

    /// The commonest first, which is `double`.
    fn shortcuts(&self) -> Result<Vec<Shortcut>>;

    /// Where a case has one, it spares running the shortcuts that are bounded.
    fn margin(&self, _: &Case) -> Option<Margin> {
        None
    }

    /// `answers` ascend, and all are answers in form. `fuses` is whether the program's compiler may fuse.
    fn diagnose(&self, answers: &[Answer], probe: Probe, fuses: bool) -> Result<Vec<Explained>>;

    /// For a run on these cases that did not end well: the fault behind that, if any, and its first case.
    fn trace_failure(&self, cases: &[Case], probe: Probe) -> Result<Option<(Fault, Case)>>;

    fn fix(&self, language: Language) -> Option<Fix>;

    /// The constants that a solution may multiply by, its own slope first. None if that depends on the case.
    fn slopes(&self) -> Vec<Slope>;
}

/// A fraction with the floors of a slope up to `limit`. It is the largest ⌊kα⌋/k, whose k is a record.
pub fn same_floors(slope: &Slope, limit: &Integer) -> Rational {
    let fractions = records(slope, limit)
        .into_iter()
        .map(|k| Rational::from((slope.floor(&k), k)));
    fractions.max().unwrap_or_default()
}

/// A fault, and the cases that it gets wrong, from small to large.
pub struct Explained {
    pub fault: Fault,
    pub cases: Vec<Case>,
    /// Whether another fault hides it, so that it stands without a counterexample.
    pub is_hidden: bool,
}

/// A fault that only a question can tell.
#[derive(Debug)]
pub enum Fault {
    Wythoff(wythoff::fault::GameFault),
    Multiples(multiples::MultiplesFault),
}

/// What the rest of the judge knows of a fault.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaultKind {
    Precision,
    /// A value does not fit, or has lost its high bits.
    Overflow,
    Logic,
    Unexplained,
    Other,
}

impl Fault {
    pub fn kind(&self) -> FaultKind {
        match self {
            Fault::Wythoff(fault) => fault.kind(),
            Fault::Multiples(fault) => fault.kind(),
        }
    }
}

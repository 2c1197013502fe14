//! The words and the programs that belong to each question.

mod multiples;
mod wythoff;

use crate::app::judge::{
    case::Case,
    problem::Problem,
    question::{Fault, Question},
    trial::sweep::Swept,
};
use crate::error::Result;

#[derive(serde::Serialize)]
pub struct Worded {
    /// An identifier.
    pub kind: &'static str,
    pub behaves_like: Vec<String>,
    pub diagnosis: String,
    /// Empty if there is nothing to say beyond the input.
    pub fix: String,
    /// The cases that the diagnosis does not account for.
    pub exceptions: Vec<String>,
    /// The ways of rounding that predict the answers, in words where they have no name.
    #[serde(skip)]
    pub roundings: Vec<String>,
}

pub fn plain(kind: &'static str, diagnosis: impl Into<String>, fix: impl Into<String>) -> Worded {
    Worded {
        kind,
        behaves_like: Vec::new(),
        diagnosis: diagnosis.into(),
        fix: fix.into(),
        exceptions: Vec::new(),
        roundings: Vec::new(),
    }
}

/// A question as the problem table shows it.
pub struct Summary {
    /// `mark` has flagged those that are assumed.
    pub limits: Vec<String>,
    pub answer: String,
}

/// What a package needs of a question. The texts are TeX, and the programs C++.
pub struct Package {
    pub story: String,
    /// The limits of a case, to follow "where".
    pub limits: String,
    /// What is printed for a case, to follow "one line:".
    pub answer: String,
    /// The functions of an exact solution.
    pub exact: String,
    /// The answer to a case, whose numbers are the strings `word[0]`, `word[1]` and so on: by those functions, and by a shortcut's.
    pub exact_call: String,
    pub wrong_call: String,
}

pub trait Wording {
    fn summary(&self, mark: &dyn Fn(&str) -> &'static str) -> Summary;

    /// Where a case lies, as in "k = 5".
    fn place(&self, case: &Case) -> String;

    /// What stands before the exact function, or in its place if there is none.
    fn about_fix(&self, has_code: bool) -> String;

    /// The kinds of case, to follow "Tried:".
    fn coverage(&self) -> String;

    /// What `--thorough` would add to that, or has added.
    fn sweep(&self, swept: Option<&Swept>) -> String;

    fn package(&self) -> Result<Package>;
}

pub fn wording(problem: &Problem) -> &dyn Wording {
    match &problem.question {
        Question::Wythoff(question) => question,
        Question::Multiples(question) => question,
    }
}

/// `case` is the fault's counterexample.
pub fn of_fault(problem: &Problem, fault: &Fault, case: &Case) -> Worded {
    match (&problem.question, fault) {
        (Question::Wythoff(question), Fault::Wythoff(fault)) => {
            wythoff::word(question, fault, case)
        }
        (Question::Multiples(question), Fault::Multiples(fault)) => {
            multiples::word(question, fault, case)
        }
        _ => unreachable!("a question finds only its own faults"),
    }
}

/// Whether pasting the exact function mends it.
pub fn is_mended_by_code(fault: &Fault) -> bool {
    !matches!(
        fault,
        Fault::Wythoff(crate::app::judge::question::wythoff::fault::GameFault::Swapped)
    )
}

//! A judge's problem: the shape of its input, and the question that each case asks.

pub mod answers;
mod file;
pub mod input;
pub mod largest;
pub mod tokens;

use super::{
    case::{Case, Cases},
    question::Question,
};
use crate::app::runner::program::Files;
use rug::Integer;
use std::borrow::Borrow;

/// How the cases stand in an input.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Layout {
    /// One case.
    Single,
    /// `T`, then T cases.
    Counted,
    /// Cases until the terminator, or else the end of the file.
    UntilEof,
    /// `M N`, `T`, then T cases `X Y` with X < M and Y < N.
    Board,
}

/// The function that a problem asks for.
#[derive(Clone, Debug)]
pub struct EntryFunction {
    /// The names that it may have, the statement's own first. There is at least one.
    pub names: Vec<String>,
    /// Whether it is given the numbers of a case as integers, and not as decimal strings.
    pub takes_integers: bool,
}

/// A judge's problem, whether built in or read from a user's file.
#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    pub title: String,
    pub layout: Layout,
    pub max_cases: Option<u64>,
    pub question: Question,
    /// The words that close the input, if any.
    pub terminator: Vec<String>,
    /// What stands before the first answer. Its last `1` counts the cases.
    pub prefix: String,
    pub files: Files,
    /// The function that a solution may define in place of reading the input.
    pub entry: Option<EntryFunction>,
    /// The keys whose values no statement confirms.
    pub assumed: Vec<String>,
    pub sample: Vec<Case>,
}

impl Problem {
    /// The same problem with another limit on its first number, unless that leaves no legal case.
    pub fn with_limit(mut self, most: Integer) -> Option<Problem> {
        self.question.set_limit(most);
        self.sample = self.legal(self.sample.clone());
        self.assumed
            .retain(|key| !["max_pile", "max_n"].contains(&key.as_str()));
        Some(self).filter(Problem::has_case)
    }

    /// The legal ones of these cases.
    pub fn legal(&self, mut cases: Vec<Case>) -> Vec<Case> {
        cases.retain(|case| !self.terminates(case));
        self.question.legal(cases)
    }

    pub fn allows(&self, case: &Case) -> bool {
        !self.legal(vec![case.clone()]).is_empty()
    }

    /// Whether a reader would take the case for the terminator.
    fn terminates(&self, case: &Case) -> bool {
        let mut pairs = self.terminator.iter().zip(&case.numbers);
        !self.terminator.is_empty() && pairs.all(|(word, number)| *word == number.to_string())
    }

    /// Whether any case is legal.
    pub fn has_case(&self) -> bool {
        let fields = self.question.fields();
        let least = Case::new(fields.iter().map(|field| field.limits.from()));
        let most = Case::new(fields.iter().map(|field| field.limits.to()));
        self.allows(&least) || self.allows(&most)
    }

    pub fn numbers_in_case(&self) -> usize {
        self.question.fields().len()
    }

    /// The limit on the first number of a case.
    pub fn limit(&self) -> Integer {
        self.question.fields().swap_remove(0).limits.to
    }

    /// The cases that a solution is tried on, without those that look like the terminator.
    pub fn cases(&self, seed: u64, progress: &dyn Fn(f64)) -> Cases {
        let cases = self.question.cases(seed, progress);
        Cases {
            small: self.legal(cases.all[..cases.small].to_vec()).len(),
            all: self.legal(cases.all),
            basics: self.legal(cases.basics),
            hardest: self.legal(cases.hardest),
            records: self.legal(cases.records),
            varied: self.legal(cases.varied),
        }
    }

    /// Sorts cases from small to large.
    pub fn sorted<C: Borrow<Case>>(&self, cases: impl IntoIterator<Item = C>) -> Vec<C> {
        let mut cases = Vec::from_iter(cases);
        cases.sort_by(|a, b| self.question.compare(a.borrow(), b.borrow()));
        cases
    }

    /// How many cases one input may hold, but no more than `wanted`.
    pub fn cases_per_input(&self, wanted: usize) -> usize {
        let most = if self.layout == Layout::Single {
            Some(1)
        } else {
            self.max_cases
        };
        most.map_or(wanted, |most| most.min(wanted as u64) as usize)
    }

    /// What stands before the answer to case `number`, counted from 1.
    pub fn prefix_of(&self, number: u64) -> String {
        match self.prefix.rsplit_once('1') {
            Some((before, after)) => format!("{before}{number}{after}"),
            None => self.prefix.clone(),
        }
    }

    /// The right line for case `number`.
    pub fn answer_line(&self, number: u64, case: &Case) -> String {
        self.saying(number, &self.question.answer(case))
    }

    /// A whole legal input that holds these cases.
    pub fn input(&self, cases: &[Case]) -> String {
        let side = |place: usize| {
            let largest = cases.iter().map(|case| &case.numbers[place]).max();
            largest.cloned().unwrap_or_default() + 1
        };
        let head = match self.layout {
            Layout::Single | Layout::UntilEof => String::new(),
            Layout::Counted => format!("{}\n", cases.len()),
            Layout::Board => format!("{} {}\n{}\n", side(0), side(1), cases.len()),
        };
        let closing = (!self.terminator.is_empty()).then(|| self.terminator.join(" "));
        let lines = cases.iter().map(Case::to_string).chain(closing);
        lines.fold(head, |text, line| text + &line + "\n")
    }

    /// The exact output for these cases.
    pub fn output(&self, cases: &[Case]) -> String {
        let line = |(case, number)| self.answer_line(number, case) + "\n";
        cases.iter().zip(1..).map(line).collect()
    }
}

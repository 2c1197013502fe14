//! A judge's problem: the shape of its input, its limits and its two answers.

pub mod answers;
mod file;
pub mod input;
pub mod tokens;

use crate::exact::range::Range;
use crate::game::{
    Position,
    hardness::{Game, Pile},
};
use crate::runner::program::Files;
use rug::Integer;

/// How the cases stand in an input.
#[derive(Clone, Copy, Debug, PartialEq)]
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

#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    pub title: String,
    pub layout: Layout,
    pub max_cases: Option<u64>,
    pub min_pile: Integer,
    pub max_pile: Integer,
    /// If set, each case ends with its slack.
    pub max_slack: Option<Integer>,
    /// The answers for when the mover wins, and loses.
    pub win: String,
    pub lose: String,
    /// The words that close the input, if any.
    pub terminator: Vec<String>,
    /// What stands before the first answer. Its last `1` counts the cases.
    pub prefix: String,
    pub files: Files,
    /// The keys whose values no statement confirms.
    pub assumed: Vec<String>,
    pub sample: Vec<Position>,
}

impl Problem {
    /// The same problem with another limit on the piles, unless that leaves no legal case.
    pub fn with_max_pile(mut self, max_pile: Integer) -> Option<Problem> {
        self.sample.retain(|case| *case.larger() <= max_pile);
        self.assumed.retain(|key| key != "max_pile");
        Some(Problem { max_pile, ..self }).filter(Problem::has_case)
    }

    pub fn piles(&self) -> Range {
        Range {
            from: self.min_pile.clone(),
            to: self.max_pile.clone(),
        }
    }

    /// The largest legal slack, which is 0 where cases have none.
    pub fn top_slack(&self) -> Integer {
        self.max_slack.clone().unwrap_or_default()
    }

    pub fn allows(&self, case: &Position) -> bool {
        let slack_fits = case.slack >= 0 && case.slack <= self.top_slack();
        slack_fits
            && *case.smaller() >= self.min_pile
            && *case.larger() <= self.max_pile
            && !self.terminates(case)
    }

    /// Whether a reader would take the case for the terminator.
    fn terminates(&self, case: &Position) -> bool {
        let mut pairs = self.terminator.iter().zip([&case.a, &case.b, &case.slack]);
        !self.terminator.is_empty() && pairs.all(|(word, number)| *word == number.to_string())
    }

    /// Whether any case is legal.
    pub fn has_case(&self) -> bool {
        [&self.min_pile, &self.max_pile]
            .into_iter()
            .any(|pile| self.allows(&Position::new(pile, pile, 0)))
    }

    pub fn numbers_in_case(&self) -> usize {
        if self.max_slack.is_some() { 3 } else { 2 }
    }

    /// The last k whose losing position with slack 0 is within the limit on the piles.
    pub fn last_k(&self) -> Integer {
        Game::new(0).last_k(Pile::Larger, &self.max_pile)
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

    /// The exact answer.
    pub fn answer(&self, case: &Position) -> &str {
        if case.mover_loses() {
            &self.lose
        } else {
            &self.win
        }
    }

    /// What stands before the answer to case `number`, counted from 1.
    pub fn prefix_of(&self, number: u64) -> String {
        match self.prefix.rsplit_once('1') {
            Some((before, after)) => format!("{before}{number}{after}"),
            None => self.prefix.clone(),
        }
    }

    /// The right line for case `number`.
    pub fn answer_line(&self, number: u64, case: &Position) -> String {
        self.prefix_of(number) + self.answer(case)
    }

    /// A case as it stands in an input.
    pub fn line(&self, case: &Position) -> String {
        let Position { a, b, slack } = case;
        if self.max_slack.is_some() {
            format!("{a} {b} {slack}")
        } else {
            format!("{a} {b}")
        }
    }

    /// A whole legal input that holds these cases.
    pub fn input(&self, cases: &[Position]) -> String {
        let side = |pile: fn(&Position) -> &Integer| {
            cases.iter().map(pile).max().cloned().unwrap_or_default() + 1
        };
        let head = match self.layout {
            Layout::Single | Layout::UntilEof => String::new(),
            Layout::Counted => format!("{}\n", cases.len()),
            Layout::Board => format!(
                "{} {}\n{}\n",
                side(|case| &case.a),
                side(|case| &case.b),
                cases.len()
            ),
        };
        let closing = (!self.terminator.is_empty()).then(|| self.terminator.join(" "));
        cases
            .iter()
            .map(|case| self.line(case))
            .chain(closing)
            .fold(head, |text, line| text + &line + "\n")
    }

    /// The exact output for these cases.
    pub fn output(&self, cases: &[Position]) -> String {
        cases
            .iter()
            .zip(1..)
            .map(|(case, number)| self.answer_line(number, case) + "\n")
            .collect()
    }
}

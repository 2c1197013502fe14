//! A judge's problem: the shape of its input, its limits and its two answers.

use super::hardness::Game;
use crate::error::{Error, Result};
use crate::exact::{digits::brief, range::Range};
use crate::game::Position;
use rug::Integer;

/// How the cases stand in an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// One case.
    Single,
    /// `T`, then T cases.
    Counted,
    /// Cases until the end of the file.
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
    /// The keys whose values no statement confirms.
    pub assumed: Vec<String>,
    pub sample: Vec<Position>,
}

impl Problem {
    /// The same problem with another limit on the piles.
    pub fn with_max_pile(mut self, max_pile: Integer) -> Result<Problem> {
        if max_pile < self.min_pile {
            return Err(Error::Input(format!(
                "--max-pile is below the smallest pile of {}: give at least {}",
                self.name,
                brief(&self.min_pile)
            )));
        }
        self.sample.retain(|case| *case.larger() <= max_pile);
        self.assumed.retain(|key| key != "max_pile");
        Ok(Problem { max_pile, ..self })
    }

    pub fn piles(&self) -> Range {
        Range { from: self.min_pile.clone(), to: self.max_pile.clone() }
    }

    /// The largest legal slack, which is 0 where cases have none.
    pub fn top_slack(&self) -> Integer {
        self.max_slack.clone().unwrap_or_default()
    }

    pub fn allows(&self, case: &Position) -> bool {
        let slack_fits = case.slack >= 0 && case.slack <= self.top_slack();
        slack_fits && *case.smaller() >= self.min_pile && *case.larger() <= self.max_pile
    }

    /// The last k whose losing position with slack 0 is within the limit on the piles.
    pub fn last_k(&self) -> Integer {
        Game::new(0).last_k(&self.max_pile, true)
    }

    /// How many cases one input may hold, but no more than `wanted`.
    pub fn cases_per_input(&self, wanted: usize) -> usize {
        let most = if self.layout == Layout::Single { Some(1) } else { self.max_cases };
        most.map_or(wanted, |most| most.min(wanted as u64) as usize)
    }

    /// The exact answer.
    pub fn answer(&self, case: &Position) -> &str {
        if case.mover_loses() { &self.lose } else { &self.win }
    }

    /// A case as it stands in an input.
    pub fn line(&self, case: &Position) -> String {
        let Position { a, b, slack } = case;
        if self.max_slack.is_some() { format!("{a} {b} {slack}") } else { format!("{a} {b}") }
    }

    /// A whole legal input that holds these cases.
    pub fn input(&self, cases: &[Position]) -> String {
        let side = |pile: fn(&Position) -> &Integer| cases.iter().map(pile).max().cloned().unwrap_or_default() + 1;
        let head = match self.layout {
            Layout::Single | Layout::UntilEof => String::new(),
            Layout::Counted => format!("{}\n", cases.len()),
            Layout::Board => format!("{} {}\n{}\n", side(|case| &case.a), side(|case| &case.b), cases.len()),
        };
        cases.iter().fold(head, |text, case| text + &self.line(case) + "\n")
    }

    /// The exact output for these cases.
    pub fn output(&self, cases: &[Position]) -> String {
        cases.iter().flat_map(|case| [self.answer(case), "\n"]).collect()
    }
}

//! The questions that a problem can ask: who wins Wythoff's game, or the value of a floor or a sum of floors.

pub mod fault;
pub mod multiples;
mod rules;
pub mod wythoff;

pub use fault::{Fault, FaultKind};
use multiples::Multiples;
use rug::Integer;
pub use rules::{Field, QuestionRules, same_floors};
use std::ops::Deref;
use wythoff::Wythoff;

/// What a problem asks about each case. It has the methods of [`QuestionRules`].
#[derive(Clone, Debug)]
pub enum Question {
    Wythoff(Wythoff),
    Multiples(Multiples),
}

impl Deref for Question {
    type Target = dyn QuestionRules;

    fn deref(&self) -> &Self::Target {
        match self {
            Question::Wythoff(question) => question,
            Question::Multiples(question) => question,
        }
    }
}

impl Question {
    /// Puts another limit on the first number of a case.
    pub fn set_limit(&mut self, most: Integer) {
        match self {
            Question::Wythoff(question) => question.piles.to = most,
            Question::Multiples(question) => *question = question.with_limit(most),
        }
    }
}

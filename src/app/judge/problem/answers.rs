//! Reads the answers in a program's output or in an answer file.
//!
//! An answer is the words of one line. Blank lines, and the kind and number of spaces, do not matter.

use super::{
    Problem,
    tokens::{FormatFlaws, Token, Tokens},
};
use crate::app::judge::case::Said;
use crate::text::digits::length;
use std::{
    borrow::Cow,
    io::{self, Read},
};

/// How much longer than an answer a line is kept.
const SPARE_BYTES: usize = 200;

impl Problem {
    /// What a line says as the answer to case `number`, counted from 1.
    pub fn said(&self, number: u64, line: &str) -> Said {
        let text = if self.prefix.is_empty() {
            Some(line)
        } else {
            line.strip_prefix(&self.prefix_of(number))
        };
        let answer = text.and_then(|text| self.answer_in(text));
        answer.unwrap_or_else(|| Said::Other(line.into()))
    }

    /// The answer that a text is, as a whole. A number must be written as an exact solution writes it.
    pub fn answer_in(&self, text: &str) -> Option<Said> {
        match self.question.words() {
            [] => text
                .parse::<rug::Integer>()
                .ok()
                .filter(|number| number.to_string() == text)
                .map(Said::Number),
            words => words.iter().position(|word| word == text).map(Said::Word),
        }
    }

    /// The text of an answer, without any prefix.
    pub fn text_of(&self, said: &Said) -> Cow<'_, str> {
        match said {
            Said::Word(place) => self.question.words()[*place].as_str().into(),
            Said::Number(number) => number.to_string().into(),
            Said::Other(text) => text.clone().into(),
        }
    }

    /// The line of output that gives this answer to case `number`.
    pub fn saying(&self, number: u64, said: &Said) -> String {
        match said {
            Said::Other(text) => text.clone(),
            answer => self.prefix_of(number) + &self.text_of(answer),
        }
    }

    /// A bound on the bytes of an answer. A number is at most the square of the limit, times a slope.
    fn longest_answer(&self) -> usize {
        match self.question.words() {
            [] => 2 * length(&self.limit()) + 1000,
            words => words.concat().len(),
        }
    }
}

/// A reader of the lines of a text that are not blank, each with one space between its words.
pub struct Lines<'a> {
    words: Tokens<'a>,
    /// The first word that has not been taken. It is empty at the end.
    ahead: Token,
    longest: usize,
}

impl<'a> Lines<'a> {
    pub fn new(problem: &'a Problem, source: impl Read + 'a) -> io::Result<Lines<'a>> {
        let mut words = Tokens::new(source)?;
        let mut ahead = Token::default();
        words.next(&mut ahead)?;
        let longest = problem.prefix.len() + problem.longest_answer() + SPARE_BYTES;
        Ok(Lines {
            words,
            ahead,
            longest,
        })
    }

    /// Keeps a line whole even if it holds this many answers.
    pub fn whole_for(self, answers: usize) -> Lines<'a> {
        Lines {
            longest: self.longest * answers.max(1),
            ..self
        }
    }

    /// The next line and its number. One that is much too long for an answer is cut.
    pub fn next(&mut self) -> io::Result<Option<(u64, String)>> {
        let number = self.ahead.line;
        let mut line = String::new();
        while !self.ahead.text.is_empty() && self.ahead.line == number {
            if line.len() < self.longest {
                line.extend((!line.is_empty()).then_some(' '));
                line.extend(self.ahead.text.chars().take(self.longest));
            }
            self.words.next(&mut self.ahead)?;
        }
        Ok((!line.is_empty()).then_some((number, line)))
    }

    /// The number of the last line that was read, or is about to be.
    pub fn number(&self) -> u64 {
        self.ahead.line
    }

    pub fn flaws(self) -> FormatFlaws {
        self.words.flaws
    }
}

//! The one answer checker, for a program's output and for an answer file.
//!
//! An answer is the words of one line. Blank lines, and the kind and number of spaces, do not matter.

use super::{
    Problem,
    tokens::{FormatFlaws, Token, Tokens},
};
use crate::game::Position;
use std::io::{self, Read};

/// How much longer than an answer a line is kept.
const SPARE_BYTES: usize = 200;

/// What a line of output, or a shortcut, says of the player who moves.
#[derive(Clone, Debug, PartialEq)]
pub enum Said {
    Wins,
    Loses,
    /// Text that is neither answer, or nothing.
    Other(String),
}

impl Said {
    /// Of a program that prints nothing, or a shortcut that its language gives no value.
    pub const NOTHING: Said = Said::Other(String::new());

    pub fn that(mover_loses: bool) -> Said {
        if mover_loses { Said::Loses } else { Said::Wins }
    }

    pub fn is_answer(&self) -> bool {
        !matches!(self, Said::Other(_))
    }

    /// Whether it is the other answer than the right one.
    pub fn is_wrong_for(&self, case: &Position) -> bool {
        *self == Said::that(!case.mover_loses())
    }

    pub fn is_right_for(&self, case: &Position) -> bool {
        *self == Said::that(case.mover_loses())
    }
}

impl Problem {
    /// What a line says as the answer to case `number`, counted from 1.
    pub fn said(&self, number: u64, line: &str) -> Said {
        match line.strip_prefix(&self.prefix_of(number)) {
            Some(answer) if answer == self.win => Said::Wins,
            Some(answer) if answer == self.lose => Said::Loses,
            _ => Said::Other(line.into()),
        }
    }

    /// The line that says this of an input's first case.
    pub fn saying(&self, said: &Said) -> String {
        match said {
            Said::Wins => self.prefix_of(1) + &self.win,
            Said::Loses => self.prefix_of(1) + &self.lose,
            Said::Other(text) => text.clone(),
        }
    }
}

/// The lines that are not blank, each with one space between its words.
pub struct Lines<'a> {
    words: Tokens<'a>,
    /// The first word that has not been taken. It is empty at the end.
    ahead: Token,
    longest: usize,
}

impl<'a> Lines<'a> {
    pub fn new(problem: &'a Problem, source: impl Read + 'a) -> io::Result<Lines<'a>> {
        let mut words = Tokens::new(source, &[&problem.win, &problem.lose, &problem.prefix])?;
        let mut ahead = Token {
            text: String::new(),
            line: 1,
        };
        words.next(&mut ahead)?;
        let longest = problem.prefix.len() + problem.win.len() + problem.lose.len() + SPARE_BYTES;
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

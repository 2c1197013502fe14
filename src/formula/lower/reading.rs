//! Which language a line is read in.

use super::read;
use crate::error::{Error, Result};
use crate::formula::{
    languages::{ASSUMED, LENIENT, guess, rules_of},
    program::Program,
};
use crate::model::dialect::{Condition, Dialect, LANGUAGES, Language};
use crate::text::caret::Marked;

const MOST_CHARACTERS: usize = 10_000;

pub struct Reading {
    pub program: Program,
    pub conditions: Vec<Condition>,
    /// The line in each other language that accepts it, unless its language was named.
    pub rivals: Vec<Program>,
}

/// A line that only one language accepts is read in that one. Otherwise it is C++ if it can be, and
/// else in the first that accepts it.
pub fn of(text: &str, dialect: Dialect) -> Result<Reading> {
    if text.chars().nth(MOST_CHARACTERS).is_some() {
        return Err(Error::Input(
            "the formula has more than 10,000 characters: give only the lines that compute the integer".into(),
        ));
    }
    let languages: Vec<Language> = dialect
        .language
        .map_or(LANGUAGES.map(|row| row.0).to_vec(), |named| vec![named]);
    let mut accepted: Vec<_> = languages
        .iter()
        .filter_map(|&language| read(text, rules_of(language), dialect).ok())
        .collect();
    let accepting: Vec<Language> = accepted.iter().map(|read| read.0.language).collect();
    accepted.retain(|read| !guess::is_redundant(read.0.language, &accepting));
    let is_assumed = accepted
        .first()
        .is_some_and(|(program, _)| program.language == ASSUMED);
    if dialect.language.is_none() && accepted.len() != 1 && !is_assumed {
        accepted.splice(0..0, read(text, &LENIENT, dialect));
    }
    let mut accepted = accepted.into_iter();
    match accepted.next() {
        Some((program, conditions)) => Ok(Reading {
            program,
            conditions,
            rivals: accepted.map(|read| read.0).collect(),
        }),
        None => Err(refusal(text, dialect).in_text(text)),
    }
}

/// Why no language accepts the line, as told by the one that it looks most like.
fn refusal(text: &str, dialect: Dialect) -> Marked {
    if let Some(marked) = guess::foreign(text) {
        return marked;
    }
    let guess = guess::likeliest(text);
    let rules = dialect.language.or(guess).map_or(&LENIENT, rules_of);
    let mut marked = read(text, rules, dialect).err().unwrap_or(Marked {
        at: 0,
        message: "no language accepts it".into(),
    });
    if let Some(language) = guess.filter(|_| dialect.language.is_none()) {
        marked.message = format!("read as {}: {}", language.title(), marked.message);
    }
    marked
}

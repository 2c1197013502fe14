//! Which language a line is read in.

use super::read;
use crate::error::{Error, Result};
use crate::formula::{
    languages::{LENIENT_CPP, Rules},
    program::Program,
};
use crate::model::dialect::{Condition, Dialect, LANGUAGES, Language, not_modelled};
use crate::text::caret::Marked;

const MOST_CHARACTERS: usize = 10_000;

/// Words of languages and libraries that are not modelled, and whose they are.
const FOREIGN: [(&str, &[&str]); 4] = [
    ("BigDecimal", &["BigDecimal", "MathContext"]),
    ("Decimal", &["Decimal", "decimal.Decimal", "getcontext"]),
    ("Go", &["math.Sqrt", "math.Floor", "math.Phi", "math.Pi", "float64", "float32", "func"]),
    ("Pascal", &["div", "longint", "extended", "begin", "writeln", "qword"]),
];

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
    let languages: Vec<Language> = dialect.language.map_or(LANGUAGES.map(|row| row.0).to_vec(), |named| vec![named]);
    let mut accepted: Vec<_> =
        languages.iter().filter_map(|&language| read(text, Rules::of(language), dialect).ok()).collect();
    let is_cpp = accepted.first().is_some_and(|(program, _)| program.language == Language::Cpp);
    if dialect.language.is_none() && accepted.len() != 1 && !is_cpp {
        accepted.splice(0..0, read(text, &LENIENT_CPP, dialect));
    }
    let mut accepted = accepted.into_iter();
    match accepted.next() {
        Some((program, conditions)) => {
            Ok(Reading { program, conditions, rivals: accepted.map(|read| read.0).collect() })
        }
        None => Err(refusal(text, dialect).in_text(text)),
    }
}

/// The names in a text, each with its place.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let pieces = text.split(|c: char| !(c.is_alphanumeric() || "_.".contains(c)));
    pieces.map(move |word| (word.as_ptr() as usize - text.as_ptr() as usize, word))
}

/// Why no language accepts the line, as told by the one that it looks most like.
fn refusal(text: &str, dialect: Dialect) -> Marked {
    for (owner, tell_tales) in FOREIGN {
        let is_tell_tale =
            |word: &str| tell_tales.iter().any(|tale| word == *tale || word.starts_with(&format!("{tale}.")));
        if let Some((at, _)) = words(text).find(|(_, word)| is_tell_tale(word)) {
            let message = match owner {
                "Go" | "Pascal" => not_modelled(owner),
                _ => format!(
                    "{owner} is not modelled: the model `dec:D` is a constant with D decimals, and `phloor judge` runs a whole program"
                ),
            };
            return Marked { at, message };
        }
    }
    let guess = likeliest(text);
    let rules = dialect.language.or(guess).map_or(&LENIENT_CPP, Rules::of);
    let mut marked =
        read(text, rules, dialect).err().unwrap_or(Marked { at: 0, message: "no language accepts it".into() });
    if let Some(language) = guess.filter(|_| dialect.language.is_none()) {
        marked.message = format!("read as {}: {}", language.title(), marked.message);
    }
    marked
}

fn likeliest(text: &str) -> Option<Language> {
    let has = |wanted: &[&str]| words(text).any(|(_, word)| wanted.contains(&word));
    if has(&["as", "f64", "f32"]) || text.contains("f64.") {
        Some(Language::Rust)
    } else if has(&["let", "BigInt"]) || (text.contains("Math.") && (has(&["const"]) || text.contains("**"))) {
        Some(Language::JavaScript)
    } else if text.contains("Math.") || has(&["public", "final"]) {
        Some(Language::Java)
    } else {
        (text.contains("math.") || text.contains("**")).then_some(Language::Python)
    }
}

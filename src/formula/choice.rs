//! Chooses the language that a line is read in.

use super::{
    Formula, Request,
    languages::{ASSUMED, LENIENT, guess, rules::Rules, rules_of},
    types::Type,
};
use crate::error::{Error, Result};
use crate::language::{Language, MODELLED};
use crate::text::caret::Marked;

const MOST_CHARACTERS: usize = 10_000;

/// Reads a line as a whole formula if any language accepts that, and otherwise as a line that was
/// pasted from a program. Unless its language was named, the others that accept it become its rivals.
/// Without `takes_calls`, a call is never taken for the variable, since it may be a misspelt function.
pub fn of(text: &str, request: &Request, takes_calls: bool) -> Result<Formula> {
    if let Some(language) = request.dialect.language {
        language.modelled()?;
    }
    if text.chars().nth(MOST_CHARACTERS).is_some() {
        return Err(Error::Input(
            "the formula has more than 10,000 characters: give only the lines that compute the integer".into(),
        ));
    }
    let pasted = Request {
        is_pasted: true,
        ..request.clone()
    };
    let among = |languages: &[Language]| {
        choose(text, request, languages).or_else(|| choose(text, &pasted, languages))
    };
    let choice = match request.dialect.language {
        Some(named) => among(&[named]),
        None => among(guess::owners(text)).or_else(|| among(&MODELLED)),
    };
    // Words of a library that is not modelled must not pass for unknowns.
    match choice.filter(|line| !line.request.is_pasted || guess::foreign(text).is_none()) {
        Some(line) if takes_calls || !line.variable().name.contains('(') => Ok(line),
        Some(_) => Err(refusal(text, request).in_text(text)),
        None => Err(refusal(text, &pasted).in_text(text)),
    }
}

/// A line that only one of the languages accepts is read in that one. Otherwise it is read in the
/// preferred one, or as C++ if it can be, or else in the first that accepts it.
fn choose(text: &str, request: &Request, languages: &[Language]) -> Option<Formula> {
    let mut accepted: Vec<Formula> = languages
        .iter()
        .filter_map(|&language| with_any_variable(text, rules_of(language), request))
        .collect();
    let accepting: Vec<Language> = accepted.iter().map(Formula::language).collect();
    accepted.retain(|line| !guess::is_redundant(line.language(), &accepting));
    if languages == MODELLED && accepted.len() != 1 && !accepting.contains(&ASSUMED) {
        accepted.splice(0..0, Formula::read(text, &LENIENT, request));
    }
    accepted.sort_by_key(|line| Some(line.language()) != request.preferred);
    let mut accepted = accepted.into_iter();
    let mut line = accepted.next()?;
    line.rivals = accepted.collect();
    Some(line)
}

/// Where a language converts no operands, a pasted line shows the type of its variable by its use.
fn with_any_variable(text: &str, rules: &'static Rules, request: &Request) -> Option<Formula> {
    let others: &[Type] = match rules.semantics.variable {
        _ if rules.semantics.converts_operands || !request.is_pasted => &[],
        Type::Real(_) => &[Type::Big],
        _ => &[Type::DOUBLE, Type::FLOAT, Type::U64, Type::I32, Type::U32],
    };
    let with = |&ty: &Type| {
        let mut typed = request.clone();
        typed.variable_type = Some(ty);
        Formula::read(text, rules, &typed).ok()
    };
    let as_asked = Formula::read(text, rules, request).ok();
    as_asked.or_else(|| others.iter().find_map(with))
}

/// Why no language accepts the line, as told by the one that it looks most like.
fn refusal(text: &str, request: &Request) -> Marked {
    if let Some(marked) = guess::foreign(text) {
        return marked;
    }
    let named = request.dialect.language;
    let guess = guess::likeliest(text);
    let rules = named.or(guess).map_or(&LENIENT, rules_of);
    let refusal = Formula::read(text, rules, request).err();
    let message = "no language accepts it".into();
    let mut marked = refusal.unwrap_or(Marked { at: 0, message });
    if let Some(language) = guess.filter(|_| named.is_none()) {
        marked.message = format!("read as {}: {}", language.title(), marked.message);
    }
    marked
}

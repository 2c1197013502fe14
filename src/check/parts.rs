//! Finds the parts of a statement that can be checked, when it cannot be read as a whole.
//!
//! In `w = max(1, int(n*0.29))` that is `int(n*0.29)`. The statement is split at its loosest joints
//! first: between clauses, then between operands, then before a method, and last at its brackets.

use crate::formula::{
    languages::is_cut_name,
    syntax::lexer::{Kind, Token, any_tokens},
};

/// A longer statement is not taken apart.
pub const MOST_BYTES: usize = 1000;
/// A part with more roundings is only searched for smaller ones.
pub const MOST_CUTS: usize = 8;
/// The symbols and keywords that stand between clauses.
const BETWEEN_CLAUSES: &str = ", ; = \" ' ` ? : < > && || if else return for in and or not yield";
const ARITHMETIC: [&str; 7] = ["+", "-", "*", "/", "%", "//", "**"];
const ON_BITS: [&str; 6] = ["|", "&", "~", "<<", ">>", ">>>"];

type Tokens<'t, 'a> = &'t [Token<'a>];

/// The tokens in groups: each is one token, or a pair of brackets with all that they hold.
fn groups<'t, 'a>(tokens: Tokens<'t, 'a>) -> Vec<Tokens<'t, 'a>> {
    let mut groups = Vec::new();
    let (mut start, mut depth) = (0, 0_usize);
    let mut in_cast = false;
    for (place, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            "static_cast" => in_cast = true,
            ">" => in_cast = false,
            _ => {}
        }
        if depth == 0 && !in_cast {
            groups.push(&tokens[start..=place]);
            start = place + 1;
        }
    }
    // After a bracket that is never closed, each token stands alone.
    groups.extend(tokens[start..].chunks(1));
    groups
}

/// The text before the last statement, and that statement.
pub fn last_statement(text: &str) -> (&str, &str) {
    let text = text.trim_end_matches(|c: char| c == ';' || c.is_whitespace());
    let start = |group: Tokens| match group[0] {
        token if token.text == ";" => Some(token.end()),
        token => token.starts_line.then_some(token.at),
    };
    let last = groups(&any_tokens(text)).into_iter().rev().find_map(start);
    text.split_at(last.unwrap_or(0))
}

/// The largest parts of a statement that `read` accepts.
pub fn find<'a, T>(text: &'a str, read: &impl Fn(&str) -> Option<T>) -> Vec<(&'a str, T)> {
    let text = text.trim();
    if text.is_empty() || text.len() > MOST_BYTES {
        return Vec::new();
    }
    let tokens = any_tokens(text);
    let is_cut = |token: &&Token| token.kind == Kind::Name && is_cut_name(token.text);
    let is_worth_reading = tokens.iter().filter(is_cut).count() <= MOST_CUTS;
    if let Some(found) = is_worth_reading.then(|| read(text)).flatten() {
        return vec![(text, found)];
    }
    let pieces = pieces(text, &groups(&tokens)).into_iter();
    pieces.flat_map(|piece| find(piece, read)).collect()
}

/// The text split at its loosest joints. Each piece is shorter than the text.
fn pieces<'a>(text: &'a str, groups: &[Tokens]) -> Vec<&'a str> {
    let outermost = |symbols: &[&str]| -> Vec<Token> {
        let firsts = groups.iter().map(|group| group[0]);
        firsts
            .filter(|token| symbols.contains(&token.text))
            .collect()
    };
    let mut joints = outermost(&Vec::from_iter(BETWEEN_CLAUSES.split(' ')));
    // An operator on bits may round all of the arithmetic beside it, so that stays in one piece.
    if joints.is_empty() && outermost(&ON_BITS).is_empty() {
        joints = outermost(&ARITHMETIC);
    }
    if !joints.is_empty() {
        let starts = [0].into_iter().chain(joints.iter().map(Token::end));
        let ends = joints.iter().map(|joint| joint.at).chain([text.len()]);
        return starts
            .zip(ends)
            .map(|(start, end)| &text[start..end])
            .collect();
    }
    let is_link = |pair: &[Tokens]| pair[0].len() > 1 && pair[1][0].text == ".";
    let last_method = groups.windows(2).rposition(is_link).map(|place| place + 1);
    let receiver = last_method.map(|place| &text[..groups[place][0].at]);
    let contents = groups[last_method.unwrap_or(0)..]
        .iter()
        .filter_map(|group| match group {
            [open, .., close] => Some(&text[open.end()..close.at]),
            _ => None,
        });
    receiver.into_iter().chain(contents).collect()
}

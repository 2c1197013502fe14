//! Finding the cuts in a statement that cannot be read as a whole, and setting the rest aside.

use crate::formula::{
    languages::is_cut_name,
    syntax::{
        places::bracketed_len,
        words::{in_name, words},
    },
};

/// A longer statement is not taken apart.
pub const MOST_BYTES: usize = 1000;
/// A part with more cuts is only searched for smaller ones.
pub const MOST_CUTS: usize = 8;
const KEYWORDS: [&str; 9] = [
    "if", "else", "return", "for", "in", "and", "or", "not", "yield",
];

/// The characters that stand outside brackets, and the opening brackets.
fn outermost(text: &str) -> Vec<(usize, char)> {
    let mut found = Vec::new();
    let mut skip_to = 0;
    for (at, c) in text.char_indices() {
        if at >= skip_to {
            found.push((at, c));
            if "([{".contains(c) {
                skip_to = at + bracketed_len(&text[at..]).unwrap_or(0);
            }
        }
    }
    found
}

/// The text before the last statement, and that statement.
pub fn last_statement(text: &str) -> (&str, &str) {
    let text = text.trim_end_matches(|c: char| c == ';' || c.is_whitespace());
    let end = outermost(text)
        .into_iter()
        .rfind(|(_, c)| ";\n".contains(*c));
    text.split_at(end.map_or(0, |(at, _)| at + 1))
}

/// The largest parts of a statement that `read` takes.
pub fn find<'a, T>(text: &'a str, read: &impl Fn(&str) -> Option<T>) -> Vec<(&'a str, T)> {
    let text = text.trim();
    if text.is_empty() || text.len() > MOST_BYTES {
        return Vec::new();
    }
    let is_worth_reading = words(text)
        .iter()
        .filter(|word| is_cut_name(word.path))
        .count()
        <= MOST_CUTS;
    if let Some(found) = is_worth_reading.then(|| read(text)).flatten() {
        return vec![(text, found)];
    }
    let pieces = [clauses, operands, without_last_method]
        .into_iter()
        .map(|split| split(text))
        .find(|pieces| pieces[..] != [text])
        .unwrap_or_else(|| contents(text));
    pieces
        .into_iter()
        .flat_map(|piece| find(piece, read))
        .collect()
}

/// Whether a text that is not read may cut a product: it has the word or the sign for a cut in
/// some language, and multiplies or divides.
pub fn may_cut_a_product(text: &str) -> bool {
    let has_cut = ["//", ">>", "~~", "|"]
        .iter()
        .any(|sign| text.replace("||", "").contains(sign))
        || text.split(|c| !in_name(c)).any(is_cut_name);
    has_cut && text.contains(['*', '/'])
}

/// Whether this part of a statement is a factor in it.
pub fn is_factor(part: &str, statement: &str) -> bool {
    statement.match_indices(part).any(|(at, _)| {
        let after = &statement[at + part.len()..];
        statement[..at].trim_end().ends_with('*') || after.trim_start().starts_with('*')
    })
}

/// The pieces between those outermost places at which `separator` finds so many bytes.
fn split(text: &str, separator: impl Fn(&str, &str) -> usize) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for (at, _) in outermost(text) {
        let len = separator(&text[..at], &text[at..]);
        if len > 0 && at >= start {
            pieces.push(&text[start..at]);
            start = at + len;
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// The pieces between commas, comparisons, assignments, quotes and keywords.
fn clauses(text: &str) -> Vec<&str> {
    split(text, |before, rest| {
        let is_keyword = |word: &&&str| {
            !before.ends_with(in_name)
                && rest
                    .strip_prefix(**word)
                    .is_some_and(|after| !after.starts_with(in_name))
        };
        let first = rest.chars().next().unwrap_or_default();
        let is_doubled = before.ends_with(first) || rest[first.len_utf8()..].starts_with(first);
        let in_cast = before
            .rsplit(['>', ' ', '('])
            .next()
            .is_some_and(|word| word.ends_with("_cast"))
            || before
                .rsplit('>')
                .next()
                .is_some_and(|since| since.contains("_cast<"));
        match first {
            ',' | ';' | '=' | '"' | '\'' | '`' => 1,
            '?' => usize::from(!rest.starts_with("?.")),
            ':' => usize::from(!is_doubled),
            '<' | '>' => usize::from(!is_doubled && !in_cast && !before.ends_with('-')),
            '&' | '|' => usize::from(is_doubled),
            _ => KEYWORDS
                .iter()
                .find(is_keyword)
                .map_or(0, |word| word.len()),
        }
    })
}

/// The operands of its arithmetic, unless an operator on bits may be the cut of all that.
fn operands(text: &str) -> Vec<&str> {
    if outermost(text).iter().any(|(_, c)| "|&<>~".contains(*c))
        && !text.contains("->")
        && !text.contains("_cast<")
    {
        return vec![text];
    }
    split(text, |_, rest| {
        usize::from(rest.starts_with(['+', '-', '*', '/', '%']) && !rest.starts_with("->"))
    })
}

/// What stands before a method or member that follows a bracket, and that method's arguments.
fn without_last_method(text: &str) -> Vec<&str> {
    let link = outermost(text)
        .into_iter()
        .rfind(|&(at, c)| c == '.' && text[..at].ends_with(')'));
    link.map_or(vec![text], |(at, _)| {
        [vec![&text[..at]], contents(&text[at..])].concat()
    })
}

/// What stands in each pair of brackets.
fn contents(text: &str) -> Vec<&str> {
    let inside = |(at, c): (usize, char)| {
        let len = bracketed_len(&text[at..]).filter(|_| "([{".contains(c))?;
        Some(&text[at + 1..at + len - 1])
    };
    outermost(text).into_iter().filter_map(inside).collect()
}

//! Splitting a formula into names, numbers and symbols.

use super::fault::{Parsed, fault};
use crate::error::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// With any qualifier, as in `std::sqrt` or `Math.floor`.
    Name,
    Number,
    Symbol,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub at: usize,
    pub starts_line: bool,
}

const POWER: &str = "write x*x for a square and sqrt(x) for a root";

/// What C would reject or read differently, and what to write.
const REFUSED: [(&str, &str, &str); 8] = [
    ("**", "is not a power in C", POWER),
    ("^", "is exclusive or in C, not a power", POWER),
    (
        "//",
        "starts a comment in C, but divides in Python",
        "write floor(a/b) or a/b to divide, or put `;` before a comment",
    ),
    ("--", "changes a variable", "write `- -` for two signs"),
    ("++", "changes a variable", "write `+ +` for two signs"),
    ("==", "compares", "give only the expression that computes the floor"),
    ("<<", "is not supported", "multiply by the power of two"),
    ("%", "is not supported", "write a-a/b*b"),
];

/// The tokens, ending with one of kind [`Kind::End`].
pub fn tokens(text: &str) -> Parsed<Vec<Token<'_>>> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut at, mut starts_line) = (0, true);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let comment_may_start = starts_line || tokens.last().is_some_and(|token| token.text == ";");
        let (kind, len) = if first.is_whitespace() || first == '\u{feff}' {
            starts_line |= first == '\n' || first == '\r';
            (None, first.len_utf8())
        } else if let Some(inside) = rest.strip_prefix("/*") {
            let Some(len) = inside.find("*/") else { return fault(at, "this comment never ends: expected `*/`") };
            (None, len + 4)
        } else if (rest.starts_with("//") && comment_may_start) || rest.starts_with("# ") {
            (None, rest.find(['\n', '\r']).unwrap_or(rest.len()))
        } else if let Some((symbol, why, fix)) = REFUSED.iter().find(|(symbol, ..)| rest.starts_with(symbol)) {
            return fault(at, format!("`{symbol}` {why}: {fix}"));
        } else if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) {
            (Some(Kind::Number), number_len(rest))
        } else if first.is_alphabetic() || first == '_' || rest.starts_with("::") {
            (Some(Kind::Name), rest.find(|c: char| !(c.is_alphanumeric() || "_.:".contains(c))).unwrap_or(rest.len()))
        } else if rest.starts_with(">>") {
            (Some(Kind::Symbol), 2)
        } else if "+-*/(){},;=<>".contains(first) {
            (Some(Kind::Symbol), 1)
        } else if first == '#' {
            return fault(at, "there is no preprocessor: declare a constant, as in `const double phi=(1+sqrt(5))/2;`");
        } else {
            return fault(
                at,
                format!(
                    "unexpected {}: expected a number, a name, a bracket or one of + - * / >>",
                    quoted(&first.to_string())
                ),
            );
        };
        if let Some(kind) = kind {
            tokens.push(Token { kind, text: &rest[..len], at, starts_line });
            starts_line = false;
        }
        at += len;
    }
    let end = tokens.last().map_or(0, |token| token.at + token.text.len());
    tokens.push(Token { kind: Kind::End, text: "", at: end, starts_line });
    Ok(tokens)
}

/// A sign belongs to a number after `e` in a decimal one, and after `p` in a hexadecimal one.
fn number_len(text: &str) -> usize {
    let bytes = text.as_bytes();
    let marker = if text.starts_with("0x") || text.starts_with("0X") { b'p' } else { b'e' };
    let continues = |i: usize| match bytes[i] {
        b'+' | b'-' => bytes[i - 1].to_ascii_lowercase() == marker,
        other => other.is_ascii_alphanumeric() || b"._'".contains(&other),
    };
    (1..bytes.len()).find(|&i| !continues(i)).unwrap_or(bytes.len())
}

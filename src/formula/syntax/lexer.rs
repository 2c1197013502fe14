//! Splits code into names, numbers and symbols.

use super::places::place_len;
use crate::error::quoted;
use crate::formula::languages::{LENIENT, rules::Rules};
use crate::text::caret::{Parsed, mark};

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

/// Longer symbols stand before their beginnings.
const OPERATORS: [&str; 13] = [
    ">>>", "**", "//", "<<", ">>", "+", "-", "*", "/", "%", "&", "|", "~",
];
const PUNCTUATION: &str = "(){},;=<>:.";

/// Symbols that no formula may hold, each with what it does and what to write in its place.
const REFUSED: [(&str, &str); 5] = [
    (
        "^",
        "is exclusive or, not a power: write x*x for a square and sqrt(x) for a root",
    ),
    ("--", "changes a variable: write `- -` for two signs"),
    ("++", "changes a variable: write `+ +` for two signs"),
    (
        "==",
        "compares: give only the expression that computes the integer",
    ),
    (
        ":=",
        "is an assignment of Go or Pascal, which are not modelled: write `=`, or run the program with `phloor judge`",
    ),
];

/// Symbols of several characters that a formula cannot hold, but the code around one can.
const OTHER_SYMBOLS: [&str; 4] = ["&&", "||", "->", "?."];

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.at + self.text.len()
    }
}

/// The tokens of code in any language, which need not be a formula. What is neither a name nor a
/// number is a symbol, and comments and strings get no special treatment.
pub fn any_tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut end = 0;
    while let Some(first) = text[end..].trim_start().chars().next() {
        let rest = text[end..].trim_start();
        let at = text.len() - rest.len();
        let mut symbols = OTHER_SYMBOLS.iter().chain(&OPERATORS);
        let symbol = symbols.find(|symbol| rest.starts_with(**symbol));
        let symbol_len = symbol.map_or(first.len_utf8(), |symbol| symbol.len());
        let (kind, len) = number_or_name(rest, &LENIENT).unwrap_or((Kind::Symbol, symbol_len));
        tokens.push(Token {
            kind,
            text: &rest[..len],
            at,
            starts_line: text[end..at].contains('\n'),
        });
        end = at + len;
    }
    tokens
}

/// The tokens of a formula, ending with one of kind [`Kind::End`].
///
/// Unless the language was `named`, `//` starts a comment only where it cannot be Python's division.
pub fn tokens<'a>(
    text: &'a str,
    rules: &Rules,
    named: bool,
    is_pasted: bool,
) -> Parsed<Vec<Token<'a>>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    let mut starts_line = true;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let slashes_comment =
            named || starts_line || tokens.last().is_some_and(|token| token.text == ";");
        if first.is_whitespace() || first == '\u{feff}' {
            starts_line |= first == '\n' || first == '\r';
            at += first.len_utf8();
        } else if rest.starts_with("/*") && !rules.grammar.is_line_based {
            let Some(len) = rest["/*".len()..].find("*/") else {
                return mark(at, "this comment never ends: expected `*/`");
            };
            at += len + "/**/".len();
        } else if skips_line(rest, rules, slashes_comment) {
            at += rest.find(['\n', '\r']).unwrap_or(rest.len());
        } else if is_decimal_comma(&tokens, rest, at) {
            let why = "this comma stands between digits: write a decimal mark as a point, and no mark between thousands";
            return mark(at, why);
        } else {
            let (kind, len) = if is_pasted && let Some(len) = place_at(rest, &tokens, rules) {
                (Kind::Name, len)
            } else if let Some(found) = number_or_name(rest, rules) {
                found
            } else {
                let len = symbol_len(rest, rules).or_else(|why| mark(at, why))?;
                (Kind::Symbol, len)
            };
            tokens.push(Token {
                kind,
                text: &rest[..len],
                at,
                starts_line,
            });
            starts_line = false;
            at += len;
        }
    }
    let end = tokens.last().map_or(0, Token::end);
    tokens.push(Token {
        kind: Kind::End,
        text: "",
        at: end,
        starts_line,
    });
    Ok(tokens)
}

/// Whether a comma stands between two runs of digits, as in `k*1,618`, and no call of two numbers is open.
fn is_decimal_comma(before: &[Token], rest: &str, at: usize) -> bool {
    // In `round(x*100,2)` the comma is Python's, but `round(k*1,5)` may hold a decimal mark.
    let follows_scale = before.last().is_some_and(|last| last.text.len() > 1);
    let takes_two = |token: &Token| {
        ["pow", "log", "fm", "Div", "parseInt", "mul_add"]
            .iter()
            .any(|name| token.text.contains(name))
            || (token.text == "round" && follows_scale)
    };
    let follows_digits = before
        .last()
        .is_some_and(|last| last.text.bytes().all(|b| b.is_ascii_digit()) && last.end() == at);
    follows_digits
        && rest
            .strip_prefix(',')
            .is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit()))
        && !before.iter().any(takes_two)
}

/// The length of the name, member, element or call that comes next. A `*` that follows no operand
/// starts one, as in `*p`.
fn place_at(rest: &str, before: &[Token], rules: &Rules) -> Option<usize> {
    let last = before.last();
    let is_method = last.is_some_and(|token| token.text == ".");
    let follows_operand = last.is_some_and(|token| token.kind != Kind::Symbol || token.text == ")");
    let name = match rest.strip_prefix('*') {
        Some(name) if starts_name(name) && !follows_operand && rules.is_statically_typed() => name,
        _ if !is_method && rest.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c)) => {
            rest
        }
        _ => return None,
    };
    let len = rest.len() - name.len() + name_len(name, rules);
    if names_type(before, &rest[..len]) {
        return Some(len);
    }
    Some(place_len(rest, len, rules))
}

/// Whether an earlier `typedef` or `using` holds the name.
fn names_type(before: &[Token], name: &str) -> bool {
    before.split(|token| token.text == ";").any(|statement| {
        let is_alias =
            matches!(statement, [first, ..] if ["typedef", "using"].contains(&first.text));
        is_alias && statement.iter().any(|token| token.text == name)
    })
}

/// Whether the rest of the line is a comment, or as good as one.
fn skips_line(rest: &str, rules: &Rules, slashes_comment: bool) -> bool {
    let is_comment = rest.starts_with("//") && slashes_comment && !rules.grammar.has_operator("//");
    let mut others = rules.grammar.skipped_lines.iter();
    is_comment || others.any(|start| rest.starts_with(start))
}

fn symbol_len(rest: &str, rules: &Rules) -> Result<usize, String> {
    let language = rules.language.title();
    let first = rest.chars().next().unwrap_or_default();
    if let Some((symbol, why)) = REFUSED.iter().find(|(symbol, _)| rest.starts_with(symbol)) {
        return Err(format!("`{symbol}` {why}"));
    }
    match OPERATORS.into_iter().find(|it| rest.starts_with(it)) {
        Some(symbol) if rules.grammar.has_operator(symbol) => Ok(symbol.len()),
        Some("**") => Err(format!(
            "`**` is not a power in {language}: write x*x for a square and sqrt(x) for a root"
        )),
        Some("//") => Err(format!(
            "`//` starts a comment in {language}, but divides in Python: write floor(a/b) or a/b to divide, or put `;` before a comment"
        )),
        Some(symbol) => Err(format!("`{symbol}` is not an operator of {language}")),
        None if PUNCTUATION.contains(first) => Ok(1),
        None if first == '#' && rules.grammar.has_preprocessor => Err(
            "there is no preprocessor: declare a constant, as in `const double phi=(1+sqrt(5))/2;`"
                .into(),
        ),
        None => Err(format!(
            "unexpected {}: expected a number, a name, a bracket or an operator",
            quoted(&first.to_string())
        )),
    }
}

fn starts_name(rest: &str) -> bool {
    rest.starts_with(|c: char| c.is_alphabetic() || c == '_') || rest.starts_with("::")
}

/// The kind and the length of the number or the name that comes next.
fn number_or_name(rest: &str, rules: &Rules) -> Option<(Kind, usize)> {
    let after_point = rest.strip_prefix('.');
    let digits = after_point.filter(|_| rules.numbers.may_start_with_point);
    if digits
        .unwrap_or(rest)
        .starts_with(|c: char| c.is_ascii_digit())
    {
        return Some((Kind::Number, number_len(rest, rules)));
    }
    starts_name(rest).then(|| (Kind::Name, name_len(rest, rules)))
}

/// A sign belongs to a number after `e` in a decimal one, and after `p` in a hexadecimal one.
fn number_len(text: &str, rules: &Rules) -> usize {
    let bytes = text.as_bytes();
    let is_hexadecimal = matches!(bytes, [b'0', b'x' | b'X', ..]);
    let marker = if is_hexadecimal { b'p' } else { b'e' };
    let has_methods = rules.library.method.is_some();
    let continues = |i: usize| match bytes[i] {
        b'+' | b'-' => bytes[i - 1].to_ascii_lowercase() == marker,
        b'.' => !(has_methods && bytes.get(i + 1).is_some_and(u8::is_ascii_alphabetic)),
        other => other.is_ascii_alphanumeric() || b"_'".contains(&other),
    };
    (1..bytes.len())
        .find(|&i| !continues(i))
        .unwrap_or(bytes.len())
}

/// A point belongs to a name, unless numbers have methods.
fn name_len(text: &str, rules: &Rules) -> usize {
    let has_methods = rules.library.method.is_some();
    let mut len = 0;
    loop {
        let rest = &text[len..];
        len += match rest.chars().next() {
            Some(c) if c.is_alphanumeric() || c == '_' => c.len_utf8(),
            Some(':') if rest.starts_with("::") => 2,
            Some('.') if !has_methods && rest[1..].starts_with(char::is_alphabetic) => 1,
            _ => return len,
        };
    }
}

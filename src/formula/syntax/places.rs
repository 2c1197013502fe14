//! Recognises members, elements and unknown calls, such as `item.price`, `a[i]` and `len(x)`. Such a
//! *place* is read as one name.

use super::{
    lexer::{Kind, any_tokens},
    words::split_root,
};
use crate::formula::languages::{
    library::{FUNCTIONS, stem},
    rules::Rules,
};
use crate::formula::types::Type;
use crate::model::platform::Platform;

/// Words that a bracket may follow without being a call.
const KEYWORDS: [&str; 8] = [
    "return",
    "if",
    "while",
    "for",
    "switch",
    "as",
    "static_cast",
    "not",
];

/// The length of the text from an opening bracket to its partner, if it has one.
pub fn bracketed_len(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (at, c) in text.char_indices() {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth == 1 => return Some(at + 1),
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// The expression in brackets, unless it already binds as tightly as a name or a cast.
pub fn enclosed(expression: &str) -> String {
    let mut depth = 0;
    for token in any_tokens(expression) {
        match token.text {
            "(" | "[" => depth += 1,
            ")" | "]" => depth -= 1,
            "." | "->" | "?." | "$" => {}
            _ if depth == 0 && token.kind == Kind::Symbol => return format!("({expression})"),
            _ => {}
        }
    }
    expression.into()
}

/// Whether some language computes with a function of this name, or this one converts with it.
pub fn is_arithmetic(name: &str, rules: &Rules) -> bool {
    FUNCTIONS.contains(&stem(name))
        || (rules.library.function)(name, Type::DOUBLE, Platform::default()).is_some()
        || (rules.types.named)(name).is_some()
        || rules.types.keywords.contains(&name)
}

/// The length of a place that starts with a name of `len` bytes.
///
/// Brackets that may hold the arithmetic itself are never taken in.
pub fn place_len(text: &str, mut len: usize, rules: &Rules) -> usize {
    if KEYWORDS.contains(&&text[..len]) {
        return len;
    }
    loop {
        len += split_root(&text[len..]).0.len();
        let (place, rest) = text.split_at(len);
        let brackets = &rest[..bracketed_len(rest).unwrap_or(0)];
        let multiplies = brackets.contains(['*', '/']);
        let more = match rest.chars().next() {
            Some('[') if !(multiplies && brackets.contains(['(', '|', '~'])) => brackets.len(),
            Some('(') if !multiplies && !is_arithmetic(place, rules) => brackets.len(),
            Some('!') if !rest.starts_with("!=") && rules.library.method.is_none() => 1,
            _ => member_len(rest, rules).unwrap_or(0),
        };
        if more == 0 {
            return len;
        }
        len += more;
    }
}

/// The length of `.name`, `?.name` or `->name`, unless that calls a method of numbers.
fn member_len(text: &str, rules: &Rules) -> Option<usize> {
    let links = [".", "?.", "->"];
    let (name, after) = split_root(links.iter().find_map(|link| text.strip_prefix(link))?);
    let method = rules.library.method.and_then(|method| method(name));
    let is_method = after.starts_with('(') && method.is_some();
    (!name.is_empty() && !is_method).then_some(text.len() - after.len())
}

/// Whether a name belongs to a standard library, and so is no unknown of the line.
pub fn is_of_library(name: &str) -> bool {
    const OWNERS: [&str; 16] = [
        "Math",
        "math",
        "StrictMath",
        "java",
        "std",
        "core",
        "np",
        "numpy",
        "numbers",
        "f32",
        "f64",
        "Number",
        "Integer",
        "Long",
        "Double",
        "Float",
    ];
    let owner = name.split_once(['.', ':']).map(|(owner, _)| owner);
    !name.contains('(') && owner.is_some_and(|owner| OWNERS.contains(&owner))
}

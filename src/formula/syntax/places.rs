//! Recognises members, elements and unknown calls, such as `item.price`, `a[i]` and `len(x)`. Such a
//! *place* is read as one name.

use super::{
    lexer::{Kind, any_tokens},
    words::in_name,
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

fn word_len(text: &str) -> usize {
    text.find(|c| !in_name(c)).unwrap_or(text.len())
}

/// Whether some language computes with a function of this name, or this one converts with it.
pub fn is_arithmetic(name: &str, rules: &Rules) -> bool {
    FUNCTIONS.contains(&stem(name))
        || (rules.library.function)(name, Type::DOUBLE, Platform::default()).is_some()
        || (rules.types.named)(name).is_some()
        || rules.types.keywords.contains(&name)
}

/// The length of a place that starts with a name of `len` bytes. `is_type` knows the line's own types.
///
/// Brackets that may hold the arithmetic itself are never taken in.
pub fn place_len(
    text: &str,
    mut len: usize,
    rules: &Rules,
    is_type: impl Fn(&str) -> bool,
) -> usize {
    if KEYWORDS.contains(&&text[..len]) || is_type(&text[..len]) {
        return len;
    }
    loop {
        len += word_len(&text[len..]);
        let (place, rest) = text.split_at(len);
        let inside = bracketed_len(rest).map(|len| &rest[..len]);
        let more = match (rest.chars().next(), inside) {
            (Some('['), Some(index))
                if !index.contains(['(', '|', '~']) || !index.contains(['*', '/']) =>
            {
                index.len()
            }
            (Some('('), Some(args))
                if !args.contains(['*', '/']) && !is_arithmetic(place, rules) =>
            {
                args.len()
            }
            (Some('!'), _) if !rest.starts_with("!=") && rules.library.method.is_none() => 1,
            _ => member_len(rest, rules),
        };
        if more == 0 {
            return len;
        }
        len += more;
    }
}

/// The length of `.name`, `?.name` or `->name`, unless that calls a method of numbers.
fn member_len(text: &str, rules: &Rules) -> usize {
    let Some(rest) = [".", "?.", "->"]
        .iter()
        .find_map(|link| text.strip_prefix(link))
    else {
        return 0;
    };
    let (name, after) = rest.split_at(word_len(rest));
    let is_call = after.starts_with('(');
    let is_method = is_call
        && rules
            .library
            .method
            .is_some_and(|method| method(name).is_some());
    if name.is_empty() || is_method {
        0
    } else {
        text.len() - after.len()
    }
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

//! Which language a line looks like, when none accepts it.

use crate::language::{Language, not_modelled};
use crate::text::caret::Marked;

/// Words of languages and libraries that are not modelled, and whose they are.
const FOREIGN: [(&str, &[&str]); 4] = [
    ("BigDecimal", &["BigDecimal", "MathContext"]),
    ("Decimal", &["Decimal", "decimal.Decimal", "getcontext"]),
    (
        "Go",
        &[
            "math.Sqrt",
            "math.Floor",
            "math.Phi",
            "math.Pi",
            "float64",
            "float32",
            "func",
        ],
    ),
    (
        "Pascal",
        &["div", "longint", "extended", "begin", "writeln", "qword"],
    ),
];

/// The names in a text, each with its place.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let pieces = text.split(|c: char| !(c.is_alphanumeric() || "_.".contains(c)));
    pieces.map(move |word| (word.as_ptr() as usize - text.as_ptr() as usize, word))
}

/// Whether a keyword that is also an everyday name stands as a name: not beside another word, and
/// not after a colon.
fn is_plain_name(text: &str, at: usize, word: &str) -> bool {
    let after = text[at + word.len()..].trim_start();
    let stands_before_word = after.starts_with(char::is_alphanumeric) && !after.starts_with("as ");
    let is_keyword = stands_before_word || text[..at].trim_end().ends_with(':');
    ["div", "extended", "begin", "func"].contains(&word) && !is_keyword
}

/// Whether another of the languages that accept a line reads it in just the same way.
pub fn is_redundant(language: Language, accepting: &[Language]) -> bool {
    language == Language::TypeScript && accepting.contains(&Language::JavaScript)
}

/// The first word that belongs to a language or a library that is not modelled, with what to do.
pub fn foreign(text: &str) -> Option<Marked> {
    FOREIGN.into_iter().find_map(|(owner, tell_tales)| {
        let is_tell_tale = |word: &str| {
            tell_tales.iter().any(|tale| word == *tale || word.starts_with(&format!("{tale}.")))
        };
        let (at, _) = words(text).find(|&(at, word)| is_tell_tale(word) && !is_plain_name(text, at, word))?;
        let message = match owner {
            "Go" | "Pascal" => not_modelled(owner),
            _ => format!("{owner} is not modelled: the model `dec:D` is a constant with D decimals, and `phloor judge` runs a whole program"),
        };
        Some(Marked { at, message })
    })
}

pub fn likeliest(text: &str) -> Option<Language> {
    let has = |wanted: &[&str]| words(text).any(|(_, word)| wanted.contains(&word));
    if has(&["number", "bigint"]) && (text.contains(':') || has(&["as"])) {
        Some(Language::TypeScript)
    } else if has(&["as", "f64", "f32"]) || text.contains("f64.") {
        Some(Language::Rust)
    } else if has(&["let", "BigInt", "parseInt"])
        || (text.contains("Math.") && (has(&["const"]) || text.contains("**")))
    {
        Some(Language::JavaScript)
    } else if text.contains("Math.") || has(&["public", "final"]) {
        Some(Language::Java)
    } else {
        (text.contains("math.") || text.contains("np.") || text.contains("**"))
            .then_some(Language::Python)
    }
}

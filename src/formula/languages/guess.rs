//! Which language a line looks like, when none accepts it.

use crate::model::dialect::{Language, not_modelled};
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

/// The first word that belongs to a language or a library that is not modelled, with what to do.
pub fn foreign(text: &str) -> Option<Marked> {
    FOREIGN.into_iter().find_map(|(owner, tell_tales)| {
        let is_tell_tale = |word: &str| tell_tales.iter().any(|tale| word == *tale || word.starts_with(&format!("{tale}.")));
        let (at, _) = words(text).find(|(_, word)| is_tell_tale(word))?;
        let message = match owner {
            "Go" | "Pascal" => not_modelled(owner),
            _ => format!("{owner} is not modelled: the model `dec:D` is a constant with D decimals, and `phloor judge` runs a whole program"),
        };
        Some(Marked { at, message })
    })
}

pub fn likeliest(text: &str) -> Option<Language> {
    let has = |wanted: &[&str]| words(text).any(|(_, word)| wanted.contains(&word));
    if has(&["as", "f64", "f32"]) || text.contains("f64.") {
        Some(Language::Rust)
    } else if has(&["let", "BigInt"])
        || (text.contains("Math.") && (has(&["const"]) || text.contains("**")))
    {
        Some(Language::JavaScript)
    } else if text.contains("Math.") || has(&["public", "final"]) {
        Some(Language::Java)
    } else {
        (text.contains("math.") || text.contains("**")).then_some(Language::Python)
    }
}

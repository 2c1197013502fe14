//! Guesses the language of a line from its words.

use crate::formula::syntax::{
    lexer::any_tokens,
    words::{Word, words},
};
use crate::language::{Language, not_modelled};
use crate::text::caret::Marked;

/// Words of languages and libraries that are not modelled, and whose they are.
const FOREIGN: [(&str, &[&str]); 5] = [
    ("Fraction", &["Fraction", "fractions.Fraction"]),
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

/// Whether a keyword that is also an everyday name stands as a name: not beside another word, and
/// not after a colon.
fn is_plain_name(word: &Word) -> bool {
    let stands_before_word =
        word.after.starts_with(char::is_alphanumeric) && !word.after.starts_with("as ");
    let is_keyword = stands_before_word || word.before.ends_with(':');
    ["div", "extended", "begin", "func"].contains(&word.text) && !is_keyword
}

/// Whether another of the languages that accept a line reads it in just the same way.
pub fn is_redundant(language: Language, accepting: &[Language]) -> bool {
    language == Language::TypeScript && accepting.contains(&Language::JavaScript)
}

/// The first word that belongs to a language or a library that is not modelled, with what to do.
pub fn foreign(text: &str) -> Option<Marked> {
    FOREIGN.into_iter().find_map(|(owner, tell_tales)| {
        let is_tell_tale = |word: &Word| tell_tales.contains(&word.text) || tell_tales.contains(&word.path);
        let at = words(text).iter().find(|word| is_tell_tale(word) && !is_plain_name(word))?.span.start;
        let message = match owner {
            "Go" | "Pascal" => not_modelled(owner),
            "Fraction" => "Fraction is not modelled, since its arithmetic is exact".into(),
            _ => format!("{owner} is not modelled: the model `dec:D` is a constant with D decimals, and `phloor judge` runs a whole program"),
        };
        Some(Marked { at, message })
    })
}

/// The languages whose library the line names, as with `Math.floor` or `math.floor`.
pub fn owners(text: &str) -> &'static [Language] {
    let owners_of = |word: &Word| match word.text {
        _ if word.path == word.text => None,
        "Math" | "StrictMath" => {
            Some(&[Language::Java, Language::JavaScript, Language::TypeScript][..])
        }
        "Number" => Some(&[Language::JavaScript, Language::TypeScript][..]),
        "math" | "np" | "numpy" => Some(&[Language::Python][..]),
        _ => None,
    };
    words(text).iter().find_map(owners_of).unwrap_or_default()
}

/// The language in which a line is usually written, where several accept it. Java would cast the
/// result of `Math.floor`, C++ seldom writes a cast as `int(x)`, and only JavaScript has a use for `x | 0`.
pub fn usual(text: &str) -> Option<Language> {
    let is_getter = |name: &str| {
        let rest = name.rsplit_once(".get").map(|(_, rest)| rest);
        rest.is_some_and(|rest| rest.starts_with(char::is_uppercase))
    };
    any_tokens(text)
        .windows(2)
        .find_map(|pair| match (pair[0].text, pair[1].text) {
            ("|" | ">>" | ">>>" | "<<", "0") | ("~", "~") => Some(Language::JavaScript),
            (name, _) if name.starts_with("Math.") => Some(Language::JavaScript),
            ("int" | "len" | "round", "(") => Some(Language::Python),
            (name, "(") if is_getter(name) => Some(Language::Java),
            _ => None,
        })
}

/// The language that a line looks most like, when none accepts it.
pub fn likeliest(text: &str) -> Option<Language> {
    let has = |wanted: &[&str]| words(text).iter().any(|word| wanted.contains(&word.text));
    if has(&["number", "bigint"]) && (text.contains(':') || has(&["as"])) {
        Some(Language::TypeScript)
    } else if has(&["as", "f64", "f32"]) || text.contains("f64.") || text.contains("::consts::") {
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

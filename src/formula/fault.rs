//! Errors in a formula: the place, and what to write instead.

use crate::error::{Error, quoted};
use unicode_width::UnicodeWidthStr;

/// How many characters are shown on each side of the place.
const CONTEXT: usize = 50;

pub struct Fault {
    /// A byte offset into the text.
    pub at: usize,
    pub message: String,
}

pub type Parsed<T> = Result<T, Fault>;

pub fn fault<T>(at: usize, message: impl Into<String>) -> Parsed<T> {
    Err(Fault { at, message: message.into() })
}

impl Fault {
    /// The message, then the line of the text, then a caret under the place.
    pub fn in_text(self, text: &str) -> Error {
        let tame = |c: char| if c.is_control() { ' ' } else { c };
        let mut before: Vec<char> =
            text[..self.at].chars().rev().take_while(|&c| c != '\n').take(CONTEXT).map(tame).collect();
        before.reverse();
        let before = String::from_iter(before);
        let after: String = text[self.at..].chars().take_while(|&c| c != '\n').take(CONTEXT).map(tame).collect();
        Error::Input(format!("{}\n  {before}{}\n  {}^", self.message, after.trim_end(), " ".repeat(before.width())))
    }
}

pub fn unknown_variable(name: &str) -> String {
    let fix = match name.to_lowercase().as_str() {
        "k" => "write the variable as `k`, in lower case".into(),
        "a" | "b" | "x" | "y" | "n" | "m" | "d" | "diff" => {
            "the only variable is `k`, so write the difference of the piles, `b-a`, as `k`".into()
        }
        "short" | "char" | "bool" => "use int, long, long long or __int128".into(),
        _ => format!(
            "declare it first, as in `double {name}=(1+sqrt(5))/2; k*{name}`, or write `k` if it is the variable"
        ),
    };
    format!("{} is not declared: {fix}", quoted(name))
}

pub fn unknown_function(name: &str) -> String {
    let fix = match name.rsplit(['.', ':']).next().unwrap_or_default() {
        "pow" | "powl" | "powf" => "write sqrt(x) for a root and x*x for a square",
        "abs" | "fabs" | "llabs" | "labs" => "write the difference of the piles, `abs(b-a)`, as `k`",
        "isqrt" => {
            "an integer square root is exact, so there is nothing to find; for C's version write (long long)sqrt(x)"
        }
        "round" => "it breaks ties differently from C's round, so write floor(x+0.5)",
        _ => "use sqrt, floor, ceil, trunc, round or fma, with f, l or q at the end if you like",
    };
    format!("{} is not a function that a formula can use: {fix}", quoted(name))
}

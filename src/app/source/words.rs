//! The names in a piece of code.

use std::ops::Range;

pub struct Word<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
    /// What follows it, past any space.
    pub after: &'a str,
}

impl Word<'_> {
    pub fn is_called(&self) -> bool {
        self.after.starts_with('(')
    }
}

/// Those that stand on their own: no member, no later part of a path, and no suffix of a number.
pub fn words(text: &str) -> Vec<Word<'_>> {
    let in_name = |c: char| c.is_alphanumeric() || "_$".contains(c);
    let mut words = Vec::new();
    let mut at = 0;
    while let Some(start) = text[at..].find(in_name).map(|skipped| at + skipped) {
        at = text[start..]
            .find(|c| !in_name(c))
            .map_or(text.len(), |len| start + len);
        let before = text[..start].trim_end();
        let is_member = before.ends_with('.') || before.ends_with("->") || before.ends_with("::");
        if !is_member && !text[start..].starts_with(|c: char| c.is_ascii_digit()) {
            words.push(Word {
                text: &text[start..at],
                span: start..at,
                after: text[at..].trim_start(),
            });
        }
    }
    words
}

/// The text with each word for which `other` has one replaced by that.
pub fn replaced(text: &str, other: impl Fn(&Word) -> Option<String>) -> String {
    let mut result = String::new();
    let mut done = 0;
    for word in words(text) {
        if let Some(other) = other(&word) {
            result += &text[done..word.span.start];
            result += &other;
            done = word.span.end;
        }
    }
    result + &text[done..]
}

/// Whether a floating type or a floating number is written in it.
pub fn shows_floating(text: &str) -> bool {
    let bytes = text.as_bytes();
    let has_point = bytes.windows(2).any(|pair| {
        pair[0].is_ascii_digit() && b".e".contains(&pair[1])
            || pair[0] == b'.' && pair[1].is_ascii_digit()
    });
    has_point
        || ["float", "double", "f32", "f64", "sqrt", "M_PI", "Math."]
            .iter()
            .any(|sign| text.contains(sign))
}

//! Errors in a user's text, shown with a caret under the place.

use crate::error::Error;
use unicode_width::UnicodeWidthStr;

/// How many characters are shown on each side of the place.
const CONTEXT: usize = 50;

#[derive(Clone, Debug)]
pub struct Marked {
    /// A byte offset into the text.
    pub at: usize,
    pub message: String,
}

pub type Parsed<T> = Result<T, Marked>;

pub fn mark<T>(at: usize, message: impl Into<String>) -> Parsed<T> {
    Err(Marked {
        at,
        message: message.into(),
    })
}

/// Marks the error of a step with the place in the text that it is about.
pub fn at<T>(place: usize, result: Result<T, impl ToString>) -> Parsed<T> {
    result.or_else(|cause| mark(place, cause.to_string()))
}

impl Marked {
    /// The message, then the line of the text, then a caret under the place.
    pub fn in_text(self, text: &str) -> Error {
        let (before, after) = text.split_at(self.at);
        let before = String::from_iter(shown(before.chars().rev()).iter().rev());
        let after = String::from_iter(shown(after.chars()));
        let indent = " ".repeat(before.width());
        let line = before + after.trim_end();
        Error::Input(format!("{}\n  {line}\n  {indent}^", self.message))
    }
}

/// The characters that are shown on one side of the place, from the nearest on.
fn shown(side: impl Iterator<Item = char>) -> Vec<char> {
    let line = side.take_while(|&c| c != '\n').take(CONTEXT);
    line.map(|c| if c.is_control() { ' ' } else { c }).collect()
}

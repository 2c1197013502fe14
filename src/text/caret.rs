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

impl Marked {
    /// The message, then the line of the text, then a caret under the place.
    pub fn in_text(self, text: &str) -> Error {
        let tame = |c: char| if c.is_control() { ' ' } else { c };
        let mut before: Vec<char> = text[..self.at]
            .chars()
            .rev()
            .take_while(|&c| c != '\n')
            .take(CONTEXT)
            .map(tame)
            .collect();
        before.reverse();
        let before = String::from_iter(before);
        let after: String = text[self.at..]
            .chars()
            .take_while(|&c| c != '\n')
            .take(CONTEXT)
            .map(tame)
            .collect();
        Error::Input(format!(
            "{}\n  {before}{}\n  {}^",
            self.message,
            after.trim_end(),
            " ".repeat(before.width())
        ))
    }
}

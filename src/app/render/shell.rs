//! Builds the commands that phloor shows to people, quoted so that they can be pasted.

use crate::app::os;
use crate::text::digits::brief;
use crate::{Dialect, Platform, Range};
use itertools::Itertools;
use std::{ffi::OsStr, fmt};

fn joined<T: AsRef<OsStr>>(words: &[T], quote: fn(&str) -> String) -> String {
    let words = words.iter().map(|word| word.as_ref().to_string_lossy());
    words.map(|word| quote(&word)).join(" ")
}

/// Joins the words into one line for this system's shell.
pub fn command_line<T: AsRef<OsStr>>(words: &[T]) -> String {
    joined(words, os::quote)
}

/// A command that phloor suggests, or some flags of one. It is displayed for this system's shell.
#[derive(Clone, Debug, Default)]
pub struct Suggestion {
    words: Vec<String>,
}

impl Suggestion {
    pub fn phloor(command: &str) -> Suggestion {
        Suggestion::default().word("phloor").word(command)
    }

    pub fn word(mut self, word: impl ToString) -> Suggestion {
        self.words.push(word.to_string());
        self
    }

    pub fn flag(self, name: &str, value: impl ToString) -> Suggestion {
        self.word(name).word(value)
    }

    /// Adds the flag once for each value, and so not at all for `None`.
    pub fn flags(self, name: &str, values: impl IntoIterator<Item: ToString>) -> Suggestion {
        values
            .into_iter()
            .fold(self, |so_far, value| so_far.flag(name, value))
    }

    pub fn then(mut self, rest: Suggestion) -> Suggestion {
        self.words.extend(rest.words);
        self
    }

    /// Adds the flags that choose a dialect's language, platform and fusing.
    pub fn dialect(self, dialect: Dialect) -> Suggestion {
        let platform = Some(dialect.platform).filter(|platform| *platform != Platform::default());
        let fuse = dialect.fuse.map(|fuse| if fuse { "on" } else { "off" });
        self.flags("--lang", dialect.language)
            .flags("--platform", platform)
            .flags("--fuse", fuse)
    }

    /// Adds `--from`, unless the range starts at 1, and `--to`.
    pub fn range(self, range: &Range) -> Suggestion {
        let from = Some(range.from()).filter(|from| **from != 1);
        self.flags("--from", from.map(brief))
            .flag("--to", brief(range.to()))
    }

    /// Writes the command for a POSIX shell, so that a report has the same bytes on every system.
    pub fn posix(&self) -> String {
        joined(&self.words, os::posix_quote)
    }
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&command_line(&self.words))
    }
}

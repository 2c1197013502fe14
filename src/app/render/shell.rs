//! Commands shown to people, quoted so that they can be pasted.

use crate::app::os;
use std::ffi::OsStr;

fn joined<T: AsRef<OsStr>>(words: &[T], quote: fn(&str) -> String) -> String {
    words
        .iter()
        .map(|word| quote(&word.as_ref().to_string_lossy()))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The words as one line for this system's shell.
pub fn command_line<T: AsRef<OsStr>>(words: &[T]) -> String {
    joined(words, os::quote)
}

/// The same for a POSIX shell, in a report, which has the same bytes on every system.
pub fn posix_line<T: AsRef<OsStr>>(words: &[T]) -> String {
    joined(words, os::posix_quote)
}

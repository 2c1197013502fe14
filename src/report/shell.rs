//! Commands shown to people, quoted so that they can be pasted.

use std::ffi::OsStr;

/// The words as one line for a POSIX shell.
pub fn command_line<T: AsRef<OsStr>>(words: &[T]) -> String {
    let quote = |word: &T| {
        let word = word.as_ref().to_string_lossy();
        let plain = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "+,-./:=_".contains(c));
        if plain { word.into_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

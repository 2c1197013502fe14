//! What differs between operating systems.

/// A word for a POSIX shell. No argument holds a NUL, which is all that cannot be quoted.
pub fn posix_quote(word: &str) -> String {
    // shlex also quotes commas, which every list of models has and no shell minds.
    let is_plain = |piece: &str| shlex::try_quote(piece).is_ok_and(|quoted| quoted == piece);
    if word.split([',', '=']).all(is_plain) {
        word.into()
    } else {
        shlex::try_quote(word).unwrap_or_default().into_owned()
    }
}

pub use posix_quote as quote;

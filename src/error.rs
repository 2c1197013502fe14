//! The one error type of the library.

use std::{fmt::Display, io};

/// Why a call failed. The message names the cause and, where there is one, the fix.
///
/// ```
/// let error = phloor::parse_whole("2.5").unwrap_err();
/// assert!(matches!(error, phloor::Error::Input(_)));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed or outside the limits.
    #[error("{0}")]
    Input(String),
    /// The input is fine, but the work or the output would be too large.
    /// Where a shorter range would do, [`Error::reach`] says how far it can go.
    #[error("{0}")]
    Refused(String),
    /// Reading, writing or starting a tool failed.
    #[error("{context}: {source}")]
    Io {
        /// What was being done.
        context: String,
        /// What the operating system said.
        source: io::Error,
    },
    /// The caller asked for the work to stop.
    #[error("interrupted")]
    Interrupted,
    /// A listing does not have as many failures as a second count says. That is a bug in phloor.
    #[error("{0}")]
    Inconsistent(String),
}

/// The result of a call that can fail with an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// For `map_err`: says what was being done.
    pub(crate) fn io(context: impl Display) -> impl FnOnce(io::Error) -> Error {
        move |source| Error::Io {
            context: context.to_string(),
            source,
        }
    }

    /// For `map_err`: "cannot `verb` `path`".
    pub(crate) fn file(verb: &str, path: &std::path::Path) -> impl FnOnce(io::Error) -> Error {
        move |source| Error::Io {
            context: format!("cannot {verb} {}", path.display()),
            source,
        }
    }
}

/// A user's text as it appears in a message: in backticks, on one line, and short.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 48;
    let mut shown = String::new();
    for c in text.chars().take(SHOWN) {
        if c.is_control() {
            shown.extend(c.escape_default())
        } else {
            shown.push(c)
        }
    }
    let cut = if text.chars().nth(SHOWN).is_some() {
        "..."
    } else {
        ""
    };
    format!("`{shown}{cut}`")
}

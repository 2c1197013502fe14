//! The language, platform and compiler setting under which a formula is read, and what its results then depend on.

use super::platform::Platform;
use crate::language::Language;
use serde::Serialize;

/// How a [`Formula`](crate::Formula) is to be read. By default its language is worked out from the
/// text, the platform is x86-64, and the platform decides whether C and C++ fuse.
///
/// ```
/// use phloor::{Dialect, Formula, Language};
/// let line = Formula::parse_as("n/2", Dialect::default().language(Language::Python))?;
/// assert_eq!(line.language(), Language::Python);
/// # Ok::<(), phloor::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dialect {
    pub(crate) language: Option<Language>,
    pub(crate) platform: Platform,
    pub(crate) fuse: Option<bool>,
}

impl Dialect {
    /// Chooses the language in which a formula is read.
    #[must_use]
    pub fn language(self, language: Language) -> Dialect {
        Dialect {
            language: Some(language),
            ..self
        }
    }

    /// Chooses the platform, which matters to C and C++ only.
    #[must_use]
    pub fn platform(self, platform: Platform) -> Dialect {
        Dialect { platform, ..self }
    }

    /// Says whether C and C++ fuse a multiplication and an addition into one rounding.
    #[must_use]
    pub fn fuse(self, fuse: bool) -> Dialect {
        Dialect {
            fuse: Some(fuse),
            ..self
        }
    }

    pub(crate) fn fuses(self) -> bool {
        self.fuse.unwrap_or(self.platform.abi().fuses)
    }
}

/// Something that compilers or their libraries do in more than one way. Results hold for programs
/// that do it phloor's way. It displays as a sentence that says so.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Condition {
    /// A library function of this name is taken as correctly rounded.
    RoundedFunction(String),
    /// Rust's `powi` is taken as correctly rounded, although it may round after each multiplication.
    RoundedWholePower,
    /// A binary128 square root is taken as correctly rounded.
    RoundedQuadRoot,
    /// On i386, literals are taken to have 80 bits.
    WideLiterals,
    /// On i386, `sqrtf` is taken to round its result to `float`.
    RoundedFloatRoot,
    /// On i386, casts, assignments and arguments are taken to round.
    RoundedStores,
    /// There is more than one way to fuse, and gcc's is taken.
    FusedAsGcc,
    /// The platform's own compiler has no `__int128`.
    HasInt128,
}

/// The text of a formula, with the rules under which it was read.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub text: String,
    /// As it was asked for.
    pub dialect: Dialect,
    /// As it was read.
    pub language: Language,
    /// Whether the platform and fusing have a say in that language.
    pub depends_on_platform: bool,
    /// The variable's type, as in "a long long".
    pub variable: String,
    pub conditions: Vec<Condition>,
}

//! What C's types mean on each platform.

use super::format::Format;
use crate::error::{Error, Result, quoted};
use std::{fmt, str::FromStr};

/// A compiler target, as far as it changes arithmetic.
///
/// ```
/// assert_eq!("MSVC".parse::<phloor::Platform>()?, phloor::Platform::Msvc);
/// # Ok::<(), phloor::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Platform {
    /// `x86-64`: `long double` is x87 extended precision.
    #[default]
    X86_64,
    /// `msvc`: `long double` is `double`, and `long` has 32 bits.
    Msvc,
    /// `aarch64` Linux: `long double` is binary128.
    Aarch64,
    /// `i386`: `long` has 32 bits, there is no `__int128`, and intermediates have 80 bits.
    I386,
}

impl Platform {
    pub(crate) fn long_double(self) -> Format {
        match self {
            Platform::X86_64 | Platform::I386 => Format::F80,
            Platform::Msvc => Format::F64,
            Platform::Aarch64 => Format::F128,
        }
    }
}

impl FromStr for Platform {
    type Err = Error;

    fn from_str(text: &str) -> Result<Platform> {
        match text.trim().to_lowercase().as_str() {
            "x86-64" | "x86_64" | "amd64" => Ok(Platform::X86_64),
            "msvc" => Ok(Platform::Msvc),
            "aarch64" => Ok(Platform::Aarch64),
            "i386" | "i686" => Ok(Platform::I386),
            _ => Err(Error::Input(format!("unknown platform {}: choose x86-64, msvc, aarch64 or i386", quoted(text)))),
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Platform::X86_64 => "x86-64",
            Platform::Msvc => "msvc",
            Platform::Aarch64 => "aarch64",
            Platform::I386 => "i386",
        })
    }
}

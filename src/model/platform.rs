//! Says what C's types mean on each platform, in a table with a row for each.

use super::format::Format;
use crate::error::{Error, Result, quoted};
use std::{fmt, str::FromStr};

/// A compiler target, as far as it changes the arithmetic of C and C++.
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
    /// `aarch64` Linux: `long double` is binary128, and compilers fuse.
    Aarch64,
    /// `i386`: `long` has 32 bits, there is no `__int128`, and intermediates have 80 bits.
    I386,
    /// `mingw64`: `long double` is x87 extended precision, and `long` has 32 bits.
    Mingw64,
    /// `apple-arm64`: `long double` is `double`, and compilers fuse.
    AppleArm64,
}

/// Whether a platform's compilers have a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Support {
    All,
    /// Only compilers other than the platform's own.
    Some,
    None,
}

pub(crate) struct Abi {
    platform: Platform,
    /// The platform's name, and then other spellings of it.
    pub names: &'static [&'static str],
    pub long_double: Format,
    pub long_bits: u32,
    pub pointer_bits: u32,
    /// The least format of literals and intermediate results (`FLT_EVAL_METHOD`).
    pub evaluates_in: Format,
    pub int128: Support,
    /// Whether compilers fuse a multiplication and an addition unless they are told not to.
    pub fuses: bool,
}

const X86_64: Abi = Abi {
    platform: Platform::X86_64,
    names: &["x86-64", "x86_64", "amd64"],
    long_double: Format::F80,
    long_bits: 64,
    pointer_bits: 64,
    evaluates_in: Format::F32,
    int128: Support::All,
    fuses: false,
};

pub(crate) const PLATFORMS: [Abi; 6] = [
    X86_64,
    Abi {
        platform: Platform::Msvc,
        names: &["msvc"],
        long_double: Format::F64,
        long_bits: 32,
        int128: Support::Some,
        ..X86_64
    },
    Abi {
        platform: Platform::Aarch64,
        names: &["aarch64"],
        long_double: Format::F128,
        fuses: true,
        ..X86_64
    },
    Abi {
        platform: Platform::I386,
        names: &["i386", "i686"],
        long_bits: 32,
        pointer_bits: 32,
        evaluates_in: Format::F80,
        int128: Support::None,
        ..X86_64
    },
    Abi {
        platform: Platform::Mingw64,
        names: &["mingw64"],
        long_bits: 32,
        ..X86_64
    },
    Abi {
        platform: Platform::AppleArm64,
        names: &["apple-arm64"],
        long_double: Format::F64,
        fuses: true,
        ..X86_64
    },
];

impl Platform {
    pub(crate) fn abi(self) -> &'static Abi {
        PLATFORMS
            .iter()
            .find(|abi| abi.platform == self)
            .expect("every platform has a row")
    }
}

impl FromStr for Platform {
    type Err = Error;

    fn from_str(text: &str) -> Result<Platform> {
        let plain = text.trim().to_lowercase();
        let found = PLATFORMS
            .iter()
            .find(|abi| abi.names.contains(&plain.as_str()));
        found.map(|abi| abi.platform).ok_or_else(|| {
            let names = PLATFORMS.map(|abi| abi.names[0]).join(", ");
            Error::Input(format!(
                "unknown platform {}: choose from {names}",
                quoted(text)
            ))
        })
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.abi().names[0])
    }
}

impl serde::Serialize for Platform {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

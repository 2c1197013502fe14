//! C's arithmetic types, and how each platform holds their values.

use crate::exact::pow2;
use crate::model::{format::Format, platform::Platform};
use rug::Integer;
use std::fmt;

/// An integer type. `long` is whichever of the others has its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Int {
    pub bits: u32,
    pub unsigned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Real {
    Float,
    Double,
    LongDouble,
    Quad,
}

/// Ordered so that the usual arithmetic conversions give the larger of two types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    Int(Int),
    Real(Real),
}

/// How a value is held. On i386 that can be wider than its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repr {
    Int(Int),
    Real(Format),
}

impl Int {
    pub const LONG_LONG: Int = Int { bits: 64, unsigned: false };

    pub fn long_bits(platform: Platform) -> u32 {
        if matches!(platform, Platform::Msvc | Platform::I386) { 32 } else { 64 }
    }

    /// The least and the greatest value.
    pub fn limits(self) -> (Integer, Integer) {
        if self.unsigned {
            (Integer::new(), pow2(self.bits) - 1)
        } else {
            (-pow2(self.bits - 1), pow2(self.bits - 1) - 1)
        }
    }

    pub fn wrap(self, n: Integer) -> Integer {
        if self.unsigned { n.keep_bits(self.bits) } else { n.keep_signed_bits(self.bits) }
    }

    pub fn holds(self, n: &Integer) -> bool {
        if self.unsigned { *n >= 0 && n.significant_bits() <= self.bits } else { n.signed_bits() <= self.bits }
    }
}

impl Type {
    /// How a variable of this type is held.
    pub fn stored(self, platform: Platform) -> Repr {
        match self {
            Type::Int(int) => Repr::Int(int),
            Type::Real(Real::Float) => Repr::Real(Format::F32),
            Type::Real(Real::Double) => Repr::Real(Format::F64),
            Type::Real(Real::LongDouble) => Repr::Real(platform.long_double()),
            Type::Real(Real::Quad) => Repr::Real(Format::F128),
        }
    }

    /// How literals and intermediate results of this type are held (`FLT_EVAL_METHOD`).
    pub fn evaluated(self, platform: Platform) -> Repr {
        match self.stored(platform) {
            Repr::Real(format) if platform == Platform::I386 => Repr::Real(format.max(Format::F80)),
            stored => stored,
        }
    }

    /// The type that a common one-word name stands for.
    pub fn alias(name: &str) -> Option<Type> {
        let int = |bits: u32, unsigned: bool| Some(Type::Int(Int { bits, unsigned }));
        match name.trim_start_matches("std::") {
            "ll" | "LL" | "int64_t" | "__int64" => int(64, false),
            "ull" | "ULL" | "uint64_t" => int(64, true),
            "int32_t" => int(32, false),
            "uint32_t" => int(32, true),
            "__int128_t" => int(128, false),
            "__uint128_t" => int(128, true),
            "ld" | "LD" => Some(Type::Real(Real::LongDouble)),
            "__float128" | "_Float128" => Some(Type::Real(Real::Quad)),
            _ => None,
        }
    }

    pub fn is_keyword(word: &str) -> bool {
        ["signed", "unsigned", "int", "long", "__int128", "float", "double"].contains(&word)
    }

    /// The type that these keywords spell, in any order.
    pub fn spelled(words: &[&str], platform: Platform) -> Option<Type> {
        let (signs, mut rest): (Vec<&str>, Vec<&str>) = words.iter().partition(|word| word.ends_with("signed"));
        rest.sort_unstable();
        let bits = match (signs.len(), rest.as_slice()) {
            (0, ["float"]) => return Some(Type::Real(Real::Float)),
            (0, ["double"]) => return Some(Type::Real(Real::Double)),
            (0, ["double", "long"]) => return Some(Type::Real(Real::LongDouble)),
            (1, []) | (..=1, ["int"]) => 32,
            (..=1, ["long"] | ["int", "long"]) => Int::long_bits(platform),
            (..=1, ["long", "long"] | ["int", "long", "long"]) => 64,
            (..=1, ["__int128"]) => 128,
            _ => return None,
        };
        Some(Type::Int(Int { bits, unsigned: signs == ["unsigned"] }))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Type::Int(Int { unsigned: true, .. }) = self {
            f.write_str("unsigned ")?;
        }
        f.write_str(match self {
            Type::Int(Int { bits: 32, .. }) => "int",
            Type::Int(Int { bits: 64, .. }) => "long long",
            Type::Int(_) => "__int128",
            Type::Real(Real::Float) => "float",
            Type::Real(Real::Double) => "double",
            Type::Real(Real::LongDouble) => "long double",
            Type::Real(Real::Quad) => "__float128",
        })
    }
}

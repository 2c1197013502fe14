//! The arithmetic types of all the languages, and how their values are held.

use crate::exact::{pow2, range::Range};
use crate::model::{format::Format, platform::Platform};
use rug::Integer;

/// An integer type. C's `long` is whichever of the others has its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// Python's `int` and JavaScript's `BigInt`.
    Big,
    Real(Real),
}

/// How a value is held. On i386 that can be wider than its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repr {
    Int(Int),
    Big,
    Real(Format),
}

impl Int {
    pub const fn signed(bits: u32) -> Int {
        Int {
            bits,
            unsigned: false,
        }
    }

    pub const fn unsigned(bits: u32) -> Int {
        Int {
            bits,
            unsigned: true,
        }
    }

    /// The least and the greatest value.
    pub fn limits(self) -> Range {
        let half = pow2(self.bits - 1);
        let from = if self.unsigned { Integer::new() } else { -half };
        let to = pow2(self.bits) + &from - 1;
        Range { from, to }
    }

    pub fn wrap(self, n: Integer) -> Integer {
        if self.unsigned {
            n.keep_bits(self.bits)
        } else {
            n.keep_signed_bits(self.bits)
        }
    }

    pub fn holds(self, n: &Integer) -> bool {
        if self.unsigned {
            *n >= 0 && n.significant_bits() <= self.bits
        } else {
            n.signed_bits() <= self.bits
        }
    }
}

impl Type {
    pub const I32: Type = Type::Int(Int::signed(32));
    pub const U32: Type = Type::Int(Int::unsigned(32));
    pub const I64: Type = Type::Int(Int::signed(64));
    pub const U64: Type = Type::Int(Int::unsigned(64));
    pub const I128: Type = Type::Int(Int::signed(128));
    pub const U128: Type = Type::Int(Int::unsigned(128));
    pub const FLOAT: Type = Type::Real(Real::Float);
    pub const DOUBLE: Type = Type::Real(Real::Double);

    /// The integer type whose name ends in these digits.
    pub fn sized(bits: &str, unsigned: bool) -> Option<Type> {
        let bits = bits
            .parse()
            .ok()
            .filter(|bits| [8, 16, 32, 64, 128].contains(bits))?;
        Some(Type::Int(Int { bits, unsigned }))
    }

    pub fn is_integer(self) -> bool {
        !matches!(self, Type::Real(_))
    }

    /// How a variable of this type is held.
    pub fn stored(self, platform: Platform) -> Repr {
        match self {
            Type::Int(int) => Repr::Int(int),
            Type::Big => Repr::Big,
            Type::Real(Real::Float) => Repr::Real(Format::F32),
            Type::Real(Real::Double) => Repr::Real(Format::F64),
            Type::Real(Real::LongDouble) => Repr::Real(platform.abi().long_double),
            Type::Real(Real::Quad) => Repr::Real(Format::F128),
        }
    }

    /// How literals and intermediate results of this type are held.
    pub fn evaluated(self, platform: Platform) -> Repr {
        match self.stored(platform) {
            Repr::Real(format) => Repr::Real(format.max(platform.abi().evaluates_in)),
            stored => stored,
        }
    }
}

impl Repr {
    /// The format, if the value is floating.
    pub fn format(self) -> Option<Format> {
        match self {
            Repr::Real(format) => Some(format),
            _ => None,
        }
    }

    /// The number that a shift count must stay below.
    pub fn shift_limit(self) -> u32 {
        match self {
            Repr::Int(int) => int.bits,
            _ => u32::MAX,
        }
    }

    /// The whole numbers that it holds without a gap, as far as k may go.
    pub fn whole_numbers(self) -> Range {
        match self {
            Repr::Int(int) => int.limits(),
            Repr::Big => Range::everything(),
            Repr::Real(format) => Range {
                from: -pow2(format.precision),
                to: pow2(format.precision),
            },
        }
    }
}

//! Binary floating-point formats: a precision and, for the IEEE ones, an exponent range.
//!
//! Exponents follow MPFR: x has exponent e when 2^(e−1) ≤ |x| < 2^e.

use super::grid::Direction;
use crate::exact::{dyadic, exponent};
use rug::{Float, Rational, float::Round, ops::AssignRound};
use std::{cmp::Ordering, fmt};

/// A binary floating-point format. Formats are ordered by precision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Format {
    /// Significant bits.
    pub precision: u32,
    /// The exponent of the largest finite value, if there is one.
    pub max_exponent: Option<i32>,
}

impl Format {
    pub const F16: Format = Format::bounded(11, 16);
    pub const BF16: Format = Format::bounded(8, 128);
    pub const F32: Format = Format::bounded(24, 128);
    pub const F64: Format = Format::bounded(53, 1024);
    pub const F80: Format = Format::bounded(64, 16384);
    pub const F128: Format = Format::bounded(113, 16384);
    pub const STANDARD: [Format; 4] = [Format::F32, Format::F64, Format::F80, Format::F128];

    /// A format whose finite values are below 2^`max_exponent`.
    const fn bounded(precision: u32, max_exponent: i32) -> Format {
        Format {
            precision,
            max_exponent: Some(max_exponent),
        }
    }

    /// A format that neither overflows nor underflows.
    pub fn unbounded(precision: u32) -> Format {
        Format {
            precision,
            max_exponent: None,
        }
    }

    /// The C type that has this format, if it is a standard one.
    pub fn c_name(self) -> Option<&'static str> {
        match self {
            Format::F16 => Some("_Float16"),
            Format::BF16 => Some("__bf16"),
            Format::F32 => Some("float"),
            Format::F64 => Some("double"),
            Format::F80 => Some("x87 long double"),
            Format::F128 => Some("__float128"),
            _ => None,
        }
    }

    /// The exponent of the smallest normal value.
    fn min_exponent(self) -> Option<i32> {
        self.max_exponent.map(|max| 3 - max)
    }

    /// `value`, which may be an unfinished rug operation, rounded once to nearest, ties to even.
    pub fn round<T>(self, value: T) -> Float
    where
        Float: AssignRound<T, Round = Round, Ordering = Ordering>,
    {
        self.round_toward(value, Direction::Nearest)
    }

    /// `value` rounded once in a direction, with the overflow and the subnormal numbers of the format.
    pub fn round_toward<T>(self, value: T, direction: Direction) -> Float
    where
        Float: AssignRound<T, Round = Round, Ordering = Ordering>,
    {
        let round = direction.in_mpfr();
        let (mut out, side) = Float::with_val_round(self.precision, value, round);
        if let (Some(min), Some(max)) = (self.min_exponent(), self.max_exponent)
            && out.get_exp().is_some_and(|e| !(min..=max).contains(&e))
        {
            // MPFR avoids rounding twice, since it is told on which side of the exact value each step left the result.
            let least_subnormal = min + 1 - self.precision as i32;
            let side = out.clamp_exp(side, round, least_subnormal, max);
            out.subnormalize_round(min, side.expect("MPFR has this range"), round);
        }
        out
    }

    /// The distance between neighbouring values in the binade of x; zero for zero.
    pub fn ulp(self, x: &Rational) -> Rational {
        let Some(exponent) = exponent(x) else {
            return Rational::new();
        };
        let least = self.min_exponent().unwrap_or(exponent);
        dyadic(exponent.max(least) - self.precision as i32)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Format::F16 => write!(f, "f16"),
            Format::BF16 => write!(f, "bf16"),
            Format::F32 => write!(f, "f32"),
            Format::F64 => write!(f, "f64"),
            Format::F80 => write!(f, "f80"),
            Format::F128 => write!(f, "f128"),
            Format { precision, .. } => write!(f, "mpfr:{precision}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_as_the_hardware_does_down_to_zero_and_up_to_infinity() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..50_000 {
            let bits = ((1 << 52) + (rng.u64(..1 << 52) & (!0 << rng.u32(0..53))) + rng.u64(0..3)
                - 1) as f64;
            let x = bits
                * 2_f64.powi([rng.i32(-206..-170), rng.i32(70..80)][rng.usize(..2)])
                * [1.0, -1.0][rng.usize(..2)];
            assert_eq!(
                Format::F32.round(x).to_f64().to_bits(),
                f64::from(x as f32).to_bits(),
                "{x:e}"
            );
        }
    }
}

//! Binary floating-point formats: a precision and, for the IEEE ones, an exponent range.
//!
//! Exponents follow MPFR: x has exponent e when 2^(e−1) ≤ |x| < 2^e.

use super::grid::Direction;
use crate::exact::{dyadic, exponent};
use rug::{
    Assign, Float, Rational,
    float::{Round, Special},
    ops::{AssignRound, NegAssign},
};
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
    pub const F16: Format = Format {
        precision: 11,
        max_exponent: Some(16),
    };
    pub const BF16: Format = Format {
        precision: 8,
        max_exponent: Some(128),
    };
    pub const F32: Format = Format {
        precision: 24,
        max_exponent: Some(128),
    };
    pub const F64: Format = Format {
        precision: 53,
        max_exponent: Some(1024),
    };
    pub const F80: Format = Format {
        precision: 64,
        max_exponent: Some(16384),
    };
    pub const F128: Format = Format {
        precision: 113,
        max_exponent: Some(16384),
    };
    pub const STANDARD: [Format; 4] = [Format::F32, Format::F64, Format::F80, Format::F128];

    /// A format that neither overflows nor underflows.
    pub fn unbounded(precision: u32) -> Format {
        Format {
            precision,
            max_exponent: None,
        }
    }

    /// The C type that has this format, if it is a standard one.
    pub fn c_name(self) -> Option<&'static str> {
        let names = [
            "_Float16",
            "__bf16",
            "float",
            "double",
            "x87 long double",
            "__float128",
        ];
        [Format::F16, Format::BF16]
            .into_iter()
            .chain(Format::STANDARD)
            .zip(names)
            .find_map(|(format, name)| (format == self).then_some(name))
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

    pub fn round_toward<T>(self, value: T, direction: Direction) -> Float
    where
        Float: AssignRound<T, Round = Round, Ordering = Ordering>,
    {
        let mut out = Float::new(self.precision);
        let side = out.assign_round(value, direction.in_mpfr());
        self.confine(&mut out, side, direction);
        out
    }

    /// Applies the exponent range to a result that rounding to the precision left on this `side` of the exact value.
    pub fn confine(self, value: &mut Float, side: Ordering, direction: Direction) {
        let (Some(max), Some(min), Some(exponent)) =
            (self.max_exponent, self.min_exponent(), value.get_exp())
        else {
            return;
        };
        if (min..=max).contains(&exponent) {
            return;
        }
        let negative = value.is_sign_negative();
        let smallest = min - self.precision as i32;
        if exponent > max && direction.of_size(negative) == Direction::Down {
            value.assign(1);
            *value <<= max;
            value.next_down();
        } else if exponent > max {
            value.assign(Special::Infinity);
        } else if exponent > smallest {
            value.subnormalize_round(min, side, direction.in_mpfr());
            return;
        } else {
            // Below the smallest subnormal, 2^smallest. To nearest, only what is above half of it survives.
            let half = Float::with_val(2, 1) << (smallest - 1);
            let true_side = if negative { side } else { side.reverse() };
            let survives = match direction.of_size(negative) {
                Direction::Nearest => {
                    value.cmp_abs(&half).map(|order| order.then(true_side))
                        == Some(Ordering::Greater)
                }
                directed => directed == Direction::Up,
            };
            value.assign(u32::from(survives));
            *value <<= smallest;
        }
        if negative {
            value.neg_assign();
        }
    }

    /// The distance between neighbouring values in the binade of x; zero for zero.
    pub fn ulp(self, x: &Rational) -> Rational {
        let Some(exponent) = exponent(x) else {
            return Rational::new();
        };
        dyadic(
            self.min_exponent()
                .map_or(exponent, |min| exponent.max(min))
                - self.precision as i32,
        )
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

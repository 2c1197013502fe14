//! Computes exact values: slopes, targets and lattice points, with arithmetic that never rounds.

pub mod constant;
pub mod interval;
pub mod line;
pub mod number;
mod parse;
pub mod polytope;
pub mod range;
pub mod reader;
pub mod rounding;
pub mod sieve;
pub mod slope;
pub mod staircase;
pub mod target;

use rug::{Integer, Rational};

/// 10^n.
pub fn pow10(n: u32) -> Integer {
    Integer::u_pow_u(10, n).into()
}

/// 2^n as a whole number.
pub fn pow2(n: u32) -> Integer {
    Integer::from(1) << n
}

/// 2^n for any sign of n.
pub fn dyadic(n: i32) -> Rational {
    Rational::from(1) << n
}

/// The e with 2^(e-1) ≤ |x| < 2^e, or `None` for zero.
pub fn exponent(x: &Rational) -> Option<i32> {
    rug::Float::with_val_round(2, x, rug::float::Round::Zero)
        .0
        .get_exp()
}

/// ⌊x⌋.
pub fn floor(x: &Rational) -> Integer {
    x.floor_ref().into()
}

/// ⌈x⌉.
pub fn ceil(x: &Rational) -> Integer {
    x.ceil_ref().into()
}

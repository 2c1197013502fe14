//! cut(RN(RN(k)·c)) in machine words: by the hardware for f32 and f64, and otherwise by one exact
//! multiplication and one rounding.

use super::{format::Format, grid::Direction, word::Word};
use crate::exact::rounding::Cut;
use ethnum::U256;
use multiversion::multiversion;
use rug::Float;
use std::cmp::Ordering;

/// Adding this to a whole number below 2^51 in size puts it into the low bits of a `double`.
const MAGIC: f64 = (3_u64 << 51) as f64;
/// The size below which whole numbers convert to `double` and back without rounding, by adding a large constant.
pub const SMALL: f64 = (1_u64 << 51) as f64;

/// Converts as `as` does, but in a way that AVX2 has instructions for.
#[inline(always)]
pub fn small_to_double(n: i64) -> f64 {
    f64::from_bits(MAGIC.to_bits().wrapping_add(n as u64)) - MAGIC
}

#[inline(always)]
pub fn small_to_word(whole: f64) -> i64 {
    (whole + MAGIC).to_bits().wrapping_sub(MAGIC.to_bits()) as i64
}

/// Whether every number is below [`SMALL`] in size.
#[inline(always)]
pub fn all_small(ns: &[i64]) -> bool {
    ns.iter()
        .fold(0, |bits, n| bits | n.wrapping_add(1 << 50) as u64)
        < 1 << 51
}

/// Computes the values of `double`, or of `float` if `single`. The constant is finite, and that type holds it.
#[multiversion(targets("x86_64+avx2"))]
pub fn by_hardware(constant: f64, single: bool, cut: Cut, ks: &[i64], out: &mut [i64]) {
    // The commonest case has a loop of its own, which becomes vector code.
    if cut == Cut::Floor && !single && all_small(ks) {
        let mut small = true;
        for (&k, out) in ks.iter().zip(out.iter_mut()) {
            let floor = (small_to_double(k) * constant).floor();
            small &= floor.abs() < SMALL;
            *out = small_to_word(floor);
        }
        if small {
            return;
        }
    }
    for (&k, out) in ks.iter().zip(out) {
        let whole = cut.of_double(if single {
            f64::from(k as f32 * constant as f32)
        } else {
            k as f64 * constant
        });
        *out = if whole.abs() < 2_f64.powi(63) {
            whole as i64
        } else {
            i64::TOO_WIDE
        };
    }
}

/// The constant significand·2^-shift, in a format of at most 128 bits.
#[derive(Clone, Copy, Debug)]
pub struct Scaled {
    pub significand: u128,
    /// From 1 to 255.
    pub shift: u32,
    pub precision: u32,
    pub direction: Direction,
}

impl Scaled {
    /// The constant in machine words, if it fits them. They know no overflow, so the format must reach past them.
    pub fn of(constant: &Float, format: Format, direction: Direction) -> Option<Scaled> {
        let (significand, exponent) = constant.to_integer_exp()?;
        let holds_words = format.max_exponent.is_none_or(|max| max >= 128);
        (holds_words && (-255..0).contains(&exponent)).then_some(Scaled {
            significand: significand.to_u128()?,
            shift: exponent.unsigned_abs(),
            precision: format.precision,
            direction,
        })
    }

    /// Whether [`Scaled::extended`] can multiply by this constant.
    pub fn is_extended(self) -> bool {
        self.precision == 64 && self.shift < 128 && self.direction == Direction::Nearest
    }

    /// Computes the model's values at a precision of 64 bits, which holds every k exactly.
    pub fn extended(self, cut: Cut, ks: &[i64], out: &mut [i64]) {
        let significand = self.significand as u64;
        let shift = self.shift;
        for (&k, out) in ks.iter().zip(out) {
            let mut product = u128::from(k.unsigned_abs()) * u128::from(significand);
            let dropped = 64 - ((product >> 64) as u64).leading_zeros();
            if dropped > 0 {
                // Just under half a unit, or exactly half if the last kept bit is odd. |k| < 2^63 leaves room.
                let mask = u64::MAX >> (64 - dropped);
                product += u128::from((mask >> 1) + ((product as u64 >> dropped) & 1));
                product &= !u128::from(mask);
            }
            let whole = product >> shift;
            let fraction = product << (128 - shift);
            let half = (fraction != 0).then(|| fraction.cmp(&(1 << 127)));
            *out = signed(cut, k < 0, whole, half);
        }
    }

    /// For a positive k that is held exactly, and a product whose ulp is below 1. Integers are then even
    /// multiples of the ulp, so rounding is adding a part of it.
    #[inline(always)]
    fn quick_floor(self, k: i128) -> Option<i128> {
        if k <= 0 || 128 - k.leading_zeros() > self.precision || self.shift >= 128 {
            return None;
        }
        let product = U256::from(k as u128) * U256::from(self.significand);
        let bits = 256 - product.leading_zeros();
        let dropped = bits
            .checked_sub(self.precision)
            .filter(|dropped| (1..self.shift).contains(dropped))?;
        let part = match self.direction {
            Direction::Nearest => 1_u128 << (dropped - 1),
            Direction::Up => (1 << dropped) - 1,
            Direction::Down | Direction::Zero => 0,
        };
        let (high, low) = (product + part).into_words();
        (bits < self.shift + 127).then(|| (high << (128 - self.shift) | low >> self.shift) as i128)
    }

    /// Computes the model's values at any precision, for |k| < 2^127.
    pub fn any<W: Word>(self, cut: Cut, ks: &[W], out: &mut [W]) {
        for (&k, out) in ks.iter().zip(out) {
            let k: i128 = k.into();
            if cut == Cut::Floor
                && let Some(floor) = self.quick_floor(k)
            {
                *out = W::narrowing(floor);
                continue;
            }
            let direction = self.direction.of_size(k < 0);
            let factor = rounded(k.unsigned_abs().into(), self.precision, direction);
            let unrounded = factor * U256::from(self.significand);
            let product = rounded(unrounded, self.precision, direction);
            let whole = product >> self.shift;
            let fraction = product << (256 - self.shift);
            let half = (fraction != 0).then(|| fraction.cmp(&(U256::ONE << 255_u32)));
            *out = if whole.leading_zeros() > 128 {
                signed(cut, k < 0, whole.as_u128(), half)
            } else {
                W::TOO_WIDE
            };
        }
    }
}

/// n to `precision` bits. n is below 2^255.
#[inline]
fn rounded(n: U256, precision: u32, direction: Direction) -> U256 {
    let dropped = (256 - n.leading_zeros()).saturating_sub(precision);
    if dropped == 0 {
        return n;
    }
    let part = match direction {
        Direction::Nearest => (U256::ONE << (dropped - 1)) - 1 + ((n >> dropped) & 1),
        Direction::Up => (U256::ONE << dropped) - 1,
        Direction::Down | Direction::Zero => U256::ZERO,
    };
    (n + part) >> dropped << dropped
}

/// The cut of ±(whole + fraction). `half` compares the fraction with 1/2, unless it is zero.
#[inline]
fn signed<W: Word>(cut: Cut, negative: bool, whole: u128, half: Option<Ordering>) -> W {
    let size =
        whole + u128::from(half.is_some_and(|half| cut.moves_away(negative, half, whole & 1 == 1)));
    i128::try_from(size).map_or(W::TOO_WIDE, |size| {
        W::narrowing(if negative { -size } else { size })
    })
}

//! Computes x87 extended precision with integers, for normal numbers and zero.
//!
//! Whatever else can happen (an infinity, a NaN, a subnormal) gives `None`, and the caller asks
//! MPFR. Zero has no sign here, which is why it does not convert to the hardware's types.

use crate::exact::rounding::Cut;

/// ±significand·2^exponent. The significand has its top bit set, or is zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extended {
    negative: bool,
    exponent: i32,
    significand: u64,
}

impl Extended {
    /// ±magnitude·2^exponent rounded to 64 bits. Bits lost earlier must show in the lowest bit.
    #[inline]
    pub fn new(negative: bool, magnitude: u128, exponent: i32) -> Option<Extended> {
        if magnitude == 0 {
            return Some(Extended::default());
        }
        let zeros = magnitude.leading_zeros();
        let kept = (magnitude << zeros >> 64) as u64;
        let rest = (magnitude << zeros) as u64;
        let (rounded, carried) = kept.overflowing_add(u64::from(rest > (1 << 63) - (kept & 1)));
        let exponent = exponent + 64 - zeros as i32 + i32::from(carried);
        (exponent.abs() < 16_000).then_some(Extended {
            negative,
            exponent,
            significand: rounded | 1 << 63,
        })
    }

    #[inline]
    pub fn from_f64(x: f64) -> Option<Extended> {
        let field = (x.to_bits() >> 52 & 0x7ff) as i32;
        let fraction = x.to_bits() & ((1 << 52) - 1);
        let magnitude = if x.is_normal() {
            fraction | 1 << 52
        } else {
            (x == 0.0).then_some(0)?
        };
        Extended::new(x < 0.0, magnitude.into(), field - 1075)
    }

    /// The value rounded once to a `double`, or to a `float` if `single`.
    #[inline]
    pub fn to_hardware(self, single: bool) -> Option<f64> {
        let rounded = if single {
            f64::from(self.significand as f32)
        } else {
            self.significand as f64
        };
        let normal =
            self.significand != 0 && (self.exponent + 64).abs() < if single { 120 } else { 900 };
        let scale = normal.then(|| f64::from_bits(((1023 + self.exponent) as u64) << 52))?;
        let size = rounded * scale;
        Some(if self.negative { -size } else { size })
    }

    #[inline]
    pub fn negated(self) -> Extended {
        Extended {
            negative: !self.negative && self.significand != 0,
            ..self
        }
    }

    #[inline]
    pub fn sum(self, other: Extended) -> Option<Extended> {
        let size = |x: Extended| (x.significand != 0, x.exponent, x.significand);
        let (large, small) = if size(self) < size(other) {
            (other, self)
        } else {
            (self, other)
        };
        let wide = |x: Extended| u128::from(x.significand) << 63;
        let shift = large.exponent.abs_diff(small.exponent).min(127);
        let aligned = wide(small) >> shift;
        let aligned = aligned | u128::from(aligned << shift != wide(small));
        let magnitude = if large.negative == small.negative {
            wide(large) + aligned
        } else {
            wide(large) - aligned
        };
        Extended::new(large.negative, magnitude, large.exponent - 63)
    }

    #[inline]
    pub fn product(self, other: Extended) -> Option<Extended> {
        let magnitude = u128::from(self.significand) * u128::from(other.significand);
        let exponent = self.exponent + other.exponent;
        Extended::new(self.negative != other.negative, magnitude, exponent)
    }

    #[inline]
    pub fn quotient(self, other: Extended) -> Option<Extended> {
        let top = u128::from(self.significand) << 64;
        let bottom = u128::from(other.significand);
        let whole = top.checked_div(bottom)?;
        let twice_rest = 2 * (top - whole * bottom);
        let tail = u128::from(twice_rest >= bottom) << 1
            | u128::from(twice_rest != 0 && twice_rest != bottom);
        let exponent = self.exponent - other.exponent - 66;
        Extended::new(self.negative != other.negative, whole << 2 | tail, exponent)
    }

    pub fn sqrt(self) -> Option<Extended> {
        let shift = 64 - (self.exponent & 1);
        let square = u128::from(self.significand) << shift;
        // The root has 64 bits, and is never exactly halfway to the next.
        let root = (!self.negative).then(|| square.isqrt())?;
        let rounded = root + u128::from(square - root * root > root);
        Extended::new(false, rounded, (self.exponent - shift) / 2)
    }

    #[inline]
    pub fn abs(self) -> Extended {
        Extended {
            negative: false,
            ..self
        }
    }

    #[inline]
    pub fn whole(self, cut: Cut) -> Option<Extended> {
        if self.exponent >= 0 {
            return Some(self);
        }
        // 64 bits on each side of the point. A tiny value keeps its last one.
        let fixed = ((u128::from(self.significand) << 64) >> self.exponent.unsigned_abs().min(66))
            .max(self.significand.min(1).into());
        let whole = fixed >> 64;
        let fraction = fixed as u64;
        let away = fraction != 0
            && cut.moves_away(self.negative, fraction.cmp(&(1 << 63)), whole & 1 == 1);
        Extended::new(self.negative, whole + u128::from(away), 0)
    }

    /// The value cut toward zero, if it is below 2^127 in size.
    #[inline]
    pub fn truncated(self) -> Option<i128> {
        let magnitude = match self.exponent {
            ..=-64 => 0,
            -63..0 => i128::from(self.significand >> -self.exponent),
            0..64 => i128::from(self.significand) << self.exponent,
            _ => return None,
        };
        Some(if self.negative { -magnitude } else { magnitude })
    }
}

//! Faster ways to ⌊kx⌋, by multiplying with x cut off after a fixed number of bits.
//!
//! The cut makes the product too small by less than k units of its last place. So its floor is
//! right unless the fraction lies within k units of 1, and those rare k take the slow way.

use super::{pow2, slope::Slope};
use rug::Integer;

/// A number x ≥ 0 with 64 bits before the point (modulo 2^64) and 128 after.
#[derive(Clone, Copy, Debug)]
pub struct Fixed {
    whole: u64,
    fraction: u128,
}

impl Fixed {
    /// From ⌊x·2^128⌋.
    pub fn new(scaled: Integer) -> Fixed {
        Fixed { fraction: scaled.to_u128_wrapping(), whole: (scaled >> 128_u32).to_u64_wrapping() }
    }

    /// kx, too small by less than 2^-63, as its floor modulo 2^64 and 64 bits of its fraction.
    #[inline]
    pub fn times(self, k: u64) -> (u64, u64) {
        let low = u128::from(k) * u128::from(self.fraction as u64);
        let high = u128::from(k) * (self.fraction >> 64) + (low >> 64);
        (k.wrapping_mul(self.whole).wrapping_add((high >> 64) as u64), high as u64)
    }

    /// ⌊kx⌋ modulo 2^64, or `None` where the bits that were cut off could change it.
    #[inline]
    pub fn floor(self, k: u64) -> Option<u64> {
        let (whole, fraction) = self.times(k);
        (fraction != u64::MAX).then_some(whole)
    }
}

/// ⌊kα⌋ for many k up to a known size.
#[derive(Debug)]
pub struct Truth {
    slope: Slope,
    pub fixed: Fixed,
    /// ⌊α·2^bits⌋, long enough that the cut cannot carry any kα across an integer.
    scaled: Integer,
    bits: u32,
}

impl Truth {
    pub fn new(slope: &Slope, largest_k: &Integer) -> Truth {
        let size = largest_k.significant_bits();
        let bits = size + slope.separation_bits(size);
        Truth { slope: slope.clone(), fixed: Fixed::new(slope.floor(pow2(128))), scaled: slope.floor(pow2(bits)), bits }
    }

    /// ⌊kα⌋, which must be below 2^63.
    #[inline]
    pub fn word(&self, k: u64) -> i64 {
        self.fixed.floor(k).unwrap_or_else(|| self.slow_word(k)) as i64
    }

    #[cold]
    fn slow_word(&self, k: u64) -> u64 {
        self.slope.floor(k).to_u64_wrapping()
    }

    /// ⌊kα⌋ for any k up to `largest_k`.
    pub fn big(&self, k: &Integer) -> Integer {
        Integer::from(k * &self.scaled) >> self.bits
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::convergents::convergents;

    #[test]
    fn both_ways_agree_with_the_square_root_at_the_hardest_k() {
        for text in ["phi", "sqrt(2)", "wythoff:1e9", "wythoff:9e19", "(-1e19+sqrt(1e38+1))/3", "sqrt(1e38-1)/1e19"] {
            let slope: Slope = text.parse().unwrap();
            let largest = pow2(200);
            let truth = Truth::new(&slope, &largest);
            for q in convergents(&slope).take_while(|q| *q < pow2(198)) {
                for k in [q.clone() - 1, q.clone(), q.clone() + 1, q * 3] {
                    let exact = slope.floor(&k);
                    assert_eq!(truth.big(&k), exact);
                    if let (Some(k), Some(exact)) = (k.to_u64(), exact.to_i64()) {
                        assert_eq!(truth.word(k), exact);
                    }
                }
            }
        }
    }
}

//! A line in machine words, with 128 bits after the point.
//!
//! Its start and its step are rounded up, so after t < 2^64 steps it is too high by less than
//! 2^-64. Its floor is therefore right unless the first 64 bits of its fraction are zero. Even then
//! it is right if the line's own fractions are at least 2^-64 apart.

use crate::exact::staircase::Staircase;
use rug::{Integer, ops::DivRounding};

/// A number with its whole part modulo 2^128.
#[derive(Clone, Copy, Debug)]
struct Fixed {
    whole: u128,
    fraction: u128,
}

impl Fixed {
    fn above(numerator: Integer, denominator: &Integer) -> Fixed {
        let scaled = (numerator << 128_u32).div_ceil(denominator);
        Fixed {
            fraction: scaled.to_u128_wrapping(),
            whole: (scaled >> 128_u32).to_u128_wrapping(),
        }
    }
}

/// A line at k = from + t.
#[derive(Debug)]
pub struct FixedLine<'a> {
    line: &'a Staircase,
    from: Integer,
    start: Fixed,
    step: Fixed,
    /// A fraction below this leaves the floor in doubt.
    doubt: u64,
    scale_bits: u32,
}

impl<'a> FixedLine<'a> {
    pub fn new(line: &'a Staircase, from: &Integer) -> FixedLine<'a> {
        FixedLine {
            line,
            from: from.clone(),
            start: Fixed::above(line.numerator(from), &line.scale),
            step: Fixed::above(line.rise.clone(), &line.scale),
            doubt: u64::from(line.scale.significant_bits() > 64 || line.to_even),
            scale_bits: line.scale.significant_bits(),
        }
    }

    /// The whole part modulo 2^128, and the first 64 bits of the fraction.
    #[inline(always)]
    pub fn approximate(&self, t: u64) -> (u128, u64) {
        let t = u128::from(t);
        let halves = |x: u128| (x >> 64, u128::from(x as u64));
        let (step_high, step_low) = halves(self.step.fraction);
        let (start_high, start_low) = halves(self.start.fraction);
        // Each sum is at most (2^64 − 1)² + 2·(2^64 − 1), which fits.
        let low = t * step_low + start_low;
        let high = t * step_high + start_high + (low >> 64);
        (
            t.wrapping_mul(self.step.whole)
                .wrapping_add(self.start.whole)
                .wrapping_add(high >> 64),
            high as u64,
        )
    }

    /// The step modulo 2, in units of 2^-63, rounded up.
    pub fn step_modulo_two(&self) -> u64 {
        ((self.step.whole as u64) << 63).wrapping_add(self.step.fraction.div_ceil(1 << 65) as u64)
    }

    /// The floor modulo 2^128.
    #[inline(always)]
    pub fn at(&self, t: u64) -> u128 {
        let (whole, fraction) = self.approximate(t);
        if fraction < self.doubt {
            self.slowly(t)
        } else {
            whole
        }
    }

    /// A mask of all `values` that are not the floors from step `first` on, and of a few that may be.
    /// There are at most 64 values, all within their word.
    ///
    /// The running fraction has 56 bits, rounded up, and so leads by less than 2^8 units. A value is
    /// suspected wherever that could matter.
    #[inline(always)]
    pub fn suspects<W: Copy + PartialEq>(
        &self,
        first: u64,
        values: &[W],
        word: impl Fn(u128) -> W,
    ) -> u64 {
        const BITS: u32 = 56;
        const LEAD: u64 = 1 << 8;
        let doubt = if self.scale_bits + LEAD.ilog2() > BITS || self.line.to_even {
            LEAD
        } else {
            0
        };
        let (mut whole, fraction) = self.approximate(first);
        let mut running = (fraction >> (64 - BITS)) + 1;
        let step = (self.step.fraction >> (128 - BITS)) as u64 + 1;
        let mut mask = 0;
        for (place, value) in values.iter().enumerate() {
            let differs = *value != word(whole.wrapping_add((running >> BITS).into()));
            mask |= u64::from(differs | (running % (1 << BITS) < doubt)) << place;
            whole = whole.wrapping_add(self.step.whole);
            running += step;
        }
        mask
    }

    #[cold]
    #[inline(never)]
    fn slowly(&self, t: u64) -> u128 {
        if self.scale_bits <= 64 {
            // Then only a tie is in doubt.
            return self.approximate(t).0 & !1;
        }
        self.line
            .at(&Integer::from(&self.from + t))
            .to_u128_wrapping()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::{pow2, range::Range, sieve::convergents::records, target::Target};

    #[test]
    fn agrees_with_the_truth_at_the_hardest_k() {
        let slopes = [
            "phi",
            "wythoff:9e19",
            "(-1e19+sqrt(1e38+1))/3",
            "0.7",
            "1/3",
            "1-1e-30",
            "1/(2^64-1)",
            "pi",
        ];
        for text in slopes {
            let target: Target = format!("floor(k*({text}))").parse().unwrap();
            let line = target.staircase(&Range::new(0, pow2(64)).unwrap());
            for q in records(target.slope(), &pow2(62)) {
                for k in [q.clone() - 1, q.clone(), q.clone() + 1, q * 3] {
                    let from = Integer::from(&k >> 1_u32);
                    let got =
                        FixedLine::new(&line, &from).at((k.clone() - &from).to_u64().unwrap());
                    assert_eq!(
                        got,
                        target.slope().floor(&k).to_u128_wrapping(),
                        "{text} at {k}"
                    );
                    // Each value that is off by one is suspected.
                    let fixed = FixedLine::new(&line, &(k.clone() >> 6 << 6));
                    let at = k.mod_u(64);
                    for wrong in [got.wrapping_sub(1), got + 1] {
                        assert_eq!(
                            fixed.suspects(0, &[wrong; 64], |n| n) >> at & 1,
                            1,
                            "{text} at {k}"
                        );
                    }
                }
            }
        }
    }
}

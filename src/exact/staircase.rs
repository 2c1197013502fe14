//! The floor of a line with rational coefficients.
//!
//! Every rounding is such a floor: a multiple x of 1/m has ⌈x⌉ = ⌊x + 1 − 1/m⌋. On a bounded range
//! every truth is one too, since a line that is near enough to kα + β has the same floors. So the
//! search knows no other kind of truth. Ties to even are the one exception: they are the floor of
//! x + 1/2, less 1 where that is an odd whole number.

use super::rounding::Cut;
use rug::{Integer, Rational, ops::DivRounding};

/// k ↦ ⌊(rise·k + start)/scale⌋, with scale > 0. [`Staircase::new`] puts rise/scale in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Staircase {
    pub rise: Integer,
    pub start: Integer,
    pub scale: Integer,
    /// Whether the value is 1 less wherever the quotient is an odd whole number.
    pub to_even: bool,
}

impl Staircase {
    /// k ↦ cut(slope·k + offset), for a cut that does not look at the sign.
    pub fn new(slope: &Rational, offset: &Rational, cut: Cut) -> Staircase {
        debug_assert!(!cut.looks_at_sign());
        let (rise, scale) = slope.clone().into_numer_denom();
        let shifted = (cut.shift(false) + offset) * &scale;
        let start = match cut {
            Cut::Ceil | Cut::HalfDown => super::ceil(&shifted) - 1,
            _ => super::floor(&shifted),
        };
        Staircase {
            rise,
            start,
            scale,
            to_even: cut == Cut::HalfEven && shifted.is_integer(),
        }
    }

    /// rise·k + start.
    pub fn numerator(&self, k: &Integer) -> Integer {
        Integer::from(k * &self.rise) + &self.start
    }

    pub fn at(&self, k: &Integer) -> Integer {
        if self.to_even {
            let (whole, rest) = self.numerator(k).div_rem_floor(self.scale.clone());
            let is_odd_tie = rest == 0 && whole.is_odd();
            whole - u32::from(is_odd_tie)
        } else if self.scale.is_power_of_two() {
            self.numerator(k) >> (self.scale.significant_bits() - 1)
        } else {
            self.numerator(k).div_floor(&self.scale)
        }
    }

    pub fn slope(&self) -> Rational {
        Rational::from((&self.rise, &self.scale))
    }

    pub fn offset(&self) -> Rational {
        Rational::from((&self.start, &self.scale))
    }

    /// The least k at which a rising line is at least `value`, or `None` for a level line.
    pub fn reaches(&self, value: &Integer) -> Option<Integer> {
        if self.rise <= 0 {
            return None;
        }
        let k = (Integer::from(value * &self.scale) - &self.start).div_ceil(&self.rise);
        let falls_short = self.to_even && self.at(&k) < *value;
        Some(k + u32::from(falls_short))
    }

    /// Of the k = first + t·stride, those where the quotient is an odd whole number: the least such
    /// t from 0 up, and the distance from each to the next.
    pub fn odd_ties(&self, first: &Integer, stride: &Integer) -> Option<(Integer, Integer)> {
        let modulus = Integer::from(&self.scale * 2);
        let step = Integer::from(&self.rise * stride);
        let wanted = &self.scale - self.numerator(first);
        let (common, inverse, _) = step.extended_gcd(modulus.clone(), Integer::new());
        let period = modulus / &common;
        wanted
            .is_divisible(&common)
            .then(|| ((wanted / common * inverse).modulo(&period), period))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cut_is_a_floor() {
        let mut rng = fastrand::Rng::with_seed(12);
        for _ in 0..3000 {
            let slope = Rational::from((rng.i32(1..30), rng.i32(1..13)));
            let offset = Rational::from((rng.i32(-30..30), rng.i32(1..13)));
            let k = Integer::from(rng.i32(-50..50));
            for cut in [
                Cut::Floor,
                Cut::Ceil,
                Cut::HalfUp,
                Cut::HalfDown,
                Cut::HalfEven,
            ] {
                let line = Staircase::new(&slope, &offset, cut);
                assert_eq!(line.at(&k), cut.of(&(slope.clone() * &k + &offset)));
                let first = line.reaches(&k).unwrap();
                assert!(line.at(&first) >= k && line.at(&(first - 1)) < k);
            }
        }
    }
}

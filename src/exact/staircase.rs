//! The floor of a line with rational coefficients.
//!
//! Every rounding is such a floor: a multiple x of 1/m has ⌈x⌉ = ⌊x + 1 − 1/m⌋. On a bounded range
//! every truth is one too, since a line that is near enough to kα + β has the same floors. So the
//! search knows no other kind of truth. Ties to even are the one exception: they are the floor of
//! x + 1/2, less 1 where that is an odd whole number.

use super::{range::Range, rounding::Cut, sieve::convergents};
use rug::{Integer, Rational, ops::DivRounding};

/// The function k ↦ ⌊(rise·k + start)/scale⌋, with scale > 0. [`Staircase::new`] puts rise/scale in lowest terms.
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

    /// The k at which the quotient is an odd whole number: the least from 0 up, and the distance between them.
    pub fn odd_ties(&self) -> Option<(Integer, Integer)> {
        let modulus = Integer::from(&self.scale * 2);
        let wanted = Integer::from(&self.scale - &self.start);
        let (common, inverse, _) = self
            .rise
            .clone()
            .extended_gcd(modulus.clone(), Integer::new());
        let period = modulus / &common;
        wanted
            .is_divisible(&common)
            .then(|| ((wanted / common * inverse).modulo(&period), period))
    }

    /// The line t ↦ this line at first + t·stride.
    pub fn along(&self, first: &Integer, stride: &Integer) -> Staircase {
        Staircase {
            rise: Integer::from(&self.rise * stride),
            start: self.numerator(first),
            ..self.clone()
        }
    }

    /// A line with the same floors on the range, whose scale is seldom much above the length of the range.
    ///
    /// For any p/q, the floor of x is ⌊(p·k + ⌊q·x − p·k⌋)/q⌋. The inner floor is monotone in k, so it is constant if it
    /// is equal at both ends. The convergents of the slope are tried, and the last of them is the slope itself.
    pub fn shortened(&self, range: &Range) -> Staircase {
        let ends = [&range.from, &range.to].map(|k| (k, self.numerator(k)));
        let with_scale = |scale: Integer| {
            let rise = Integer::from(&self.rise * &scale)
                .div_rem_round(self.scale.clone())
                .0;
            let inner = |(k, x): &(&Integer, Integer)| {
                Integer::from(x * &scale).div_floor(&self.scale) - &rise * *k
            };
            let [start, end] = ends.each_ref().map(inner);
            (start == end).then_some(Staircase {
                rise,
                start,
                scale,
                to_even: false,
            })
        };
        convergents::denominators(&self.slope())
            .find_map(with_scale)
            .expect("the slope is its own last convergent")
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

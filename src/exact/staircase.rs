//! The floor of a line with rational coefficients.
//!
//! Every rounding is such a floor: a multiple x of 1/m has ⌈x⌉ = ⌊x + 1 − 1/m⌋. On a bounded range
//! every truth is one too, since a line that is near enough to kα + β has the same floors. So the
//! search knows no other kind of truth.

use super::rounding::Cut;
use rug::{Integer, Rational, ops::DivRounding};

/// k ↦ ⌊(rise·k + start)/scale⌋, with rise/scale in lowest terms and scale > 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Staircase {
    pub rise: Integer,
    pub start: Integer,
    pub scale: Integer,
}

impl Staircase {
    /// k ↦ cut(slope·k + offset), for a cut that looks at neither sign nor parity.
    pub fn new(slope: &Rational, offset: &Rational, cut: Cut) -> Staircase {
        debug_assert!(matches!(
            cut,
            Cut::Floor | Cut::Ceil | Cut::HalfUp | Cut::HalfDown
        ));
        let (rise, scale) = slope.clone().into_numer_denom();
        let shifted = (cut.shift(false) + offset) * &scale;
        let start = match cut {
            Cut::Ceil | Cut::HalfDown => super::ceil(&shifted) - 1,
            _ => super::floor(&shifted),
        };
        Staircase { rise, start, scale }
    }

    /// rise·k + start.
    pub fn numerator(&self, k: &Integer) -> Integer {
        Integer::from(k * &self.rise) + &self.start
    }

    pub fn at(&self, k: &Integer) -> Integer {
        if self.scale.is_power_of_two() {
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
        (self.rise > 0)
            .then(|| (Integer::from(value * &self.scale) - &self.start).div_ceil(&self.rise))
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
            for cut in [Cut::Floor, Cut::Ceil, Cut::HalfUp, Cut::HalfDown] {
                let line = Staircase::new(&slope, &offset, cut);
                assert_eq!(line.at(&k), cut.of(&(slope.clone() * &k + &offset)));
                let first = line.reaches(&k).unwrap();
                assert!(line.at(&first) >= k && line.at(&(first - 1)) < k);
            }
        }
    }
}

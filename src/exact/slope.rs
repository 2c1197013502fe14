//! Quadratic irrationals, and ⌊kα⌋ by an integer square root.
//!
//! For α = (a + √d)/b, kα = (ak + √(dk²))/b. Since ⌊(n + x)/b⌋ = ⌊(n + ⌊x⌋)/b⌋ for whole n and
//! b > 0, the square root may be floored first, and nothing is ever rounded.

use super::{dyadic, interval::Interval, pow2, pow10};
use crate::error::{Error, Result};
use rug::{Integer, Rational, ops::DivRounding};
use std::fmt;

/// A positive quadratic irrational α = (a + √d)/b.
///
/// It parses from `phi`, `phi^2`, `sqrt(D)`, `(A+sqrt(D))/B` and `wythoff:M`. Two slopes are equal
/// when their values are.
///
/// ```
/// use phloor::Slope;
/// let slope: Slope = "(2+sqrt(20))/4".parse()?;
/// assert_eq!(slope, Slope::phi());
/// assert!("sqrt(4)".parse::<Slope>().is_err());
/// # Ok::<(), phloor::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Slope {
    a: Integer,
    d: Integer,
    b: Integer,
}

impl Slope {
    /// The golden ratio, (1 + √5)/2.
    ///
    /// ```
    /// assert_eq!(phloor::Slope::phi().to_string(), "phi");
    /// ```
    pub fn phi() -> Slope {
        Slope::wythoff(&Integer::ZERO)
    }

    /// The slope (a + √d)/b.
    ///
    /// # Errors
    /// If the value is rational or not positive, b is not positive, or a part exceeds 10^40.
    ///
    /// ```
    /// let root_three = phloor::Slope::new(0, 3, 1)?;
    /// assert_eq!(root_three.floor(1000), 1732);
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn new(a: impl Into<Integer>, d: impl Into<Integer>, b: impl Into<Integer>) -> Result<Slope> {
        let slope = Slope { a: a.into(), d: d.into(), b: b.into() };
        let Slope { a, d, b } = &slope;
        let limit = pow10(40);
        let fault = if [a, d, b].iter().any(|part| *part.as_abs() > limit) {
            "is too large: keep |A|, B and D of (A+sqrt(D))/B within 10^40"
        } else if *b <= 0 {
            "needs a positive divisor B in (A+sqrt(D))/B"
        } else if *d < 0 {
            "is not real: choose a positive D in sqrt(D)"
        } else if d.is_perfect_square() {
            "is rational: choose a D in sqrt(D) that is not a perfect square"
        } else if *a < 0 && a.clone().square() > *d {
            "is not positive: choose A > -sqrt(D) in (A+sqrt(D))/B"
        } else {
            return Ok(slope);
        };
        Err(Error::Input(format!("the slope {fault}")))
    }

    /// The exact ⌊kα⌋.
    ///
    /// ```
    /// assert_eq!(phloor::Slope::phi().floor(102_334_155), 165_580_140);
    /// ```
    pub fn floor(&self, k: impl Into<Integer>) -> Integer {
        let k: Integer = k.into();
        let mut root = (k.clone().square() * &self.d).sqrt();
        if k < 0 {
            root = -root - 1;
        }
        (root + &self.a * k).div_floor(&self.b)
    }

    /// The slope of Wythoff's game with slack m ≥ 0, at any size. (m + 1)² + 4 is never a square.
    pub(crate) fn wythoff(slack: &Integer) -> Slope {
        let d = Integer::from(slack + 1).square() + 4;
        Slope { a: Integer::from(1 - slack), d, b: 2.into() }
    }

    /// The m for which this is `wythoff:m`, if any.
    pub(crate) fn slack(&self) -> Option<Integer> {
        let (twice, rest) = Integer::from(&self.a * 2).div_rem(self.b.clone());
        let slack: Integer = 1 - twice;
        (rest == 0 && slack >= 0 && Slope::wythoff(&slack) == *self).then_some(slack)
    }

    /// φ², whose multiples are the larger piles of Wythoff's game.
    pub(crate) fn phi_squared() -> Slope {
        Slope { a: 3.into(), d: 5.into(), b: 2.into() }
    }

    /// (a, d, b).
    pub(crate) fn parts(&self) -> (&Integer, &Integer, &Integer) {
        (&self.a, &self.d, &self.b)
    }

    /// An interval of width 2^-bits around α.
    pub(crate) fn enclose(&self, bits: u32) -> Interval {
        let unit = dyadic(-(bits as i32));
        let lo = Rational::from(self.floor(pow2(bits))) * &unit;
        Interval::new(lo.clone(), lo + unit)
    }

    /// An s with |kα − n| > 2^-s for all whole n and all 0 < k < 2^`k_bits`.
    ///
    /// With r = nb − ak, b·|kα − n| = |dk² − r²| / (k√d + r). The numerator is a whole number other
    /// than 0, and for |kα − n| ≤ 1 the denominator is at most 2k√d + b.
    pub(crate) fn separation_bits(&self, k_bits: u32) -> u32 {
        k_bits + self.d.significant_bits().div_ceil(2) + 2 * self.b.significant_bits() + 2
    }

    /// ⌊kα⌋, and kα minus the nearest integer to `bits` significant bits or more.
    pub(crate) fn floor_and_offset(&self, k: &Integer, bits: u32) -> (Integer, Rational) {
        let places = self.separation_bits(k.significant_bits()) + bits;
        let scaled = self.floor(k.clone() << places);
        (scaled.clone() >> places, Rational::from(scaled.keep_signed_bits(places)) >> places)
    }

    /// A narrow interval around c − α, for a constant c.
    pub(crate) fn error_of(&self, constant: &Rational) -> Interval {
        // |c − α| > 2^-s / denominator, so these bits give the difference to 64 bits or more.
        let size = constant.denom().significant_bits();
        let alpha = self.enclose(size + self.separation_bits(size) + 64);
        (&Interval::point(constant.clone()) - &alpha).shortened(64)
    }
}

impl Default for Slope {
    fn default() -> Slope {
        Slope::phi()
    }
}

impl PartialEq for Slope {
    fn eq(&self, other: &Slope) -> bool {
        let scaled = |x: &Slope, by: &Integer| (Integer::from(&x.a * by), by.clone().square() * &x.d);
        scaled(self, &other.b) == scaled(other, &self.b)
    }
}

impl Eq for Slope {}

impl fmt::Display for Slope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Slope { a, d, b } = self;
        match self.slack() {
            Some(slack) if slack == 0 => write!(f, "phi"),
            _ if *self == Slope::phi_squared() => write!(f, "phi^2"),
            _ if *a == 0 && *b == 1 => write!(f, "sqrt({d})"),
            Some(slack) => write!(f, "wythoff:{slack}"),
            None => write!(f, "({a}+sqrt({d}))/{b}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floor_agrees_with_the_machine_isqrt() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let k = u128::from(rng.u64(..) >> rng.u32(2..64));
            assert_eq!(Slope::phi().floor(k), (k + (5 * k * k).isqrt()) / 2);
        }
        assert_eq!(Slope::phi().floor(-1), -2);
    }

    #[test]
    fn multiples_keep_their_promised_distance_from_integers() {
        for (a, d, b) in [(1, 5, 2), (0, 2, 1), (-99, 9802, 1), (7, 1_000_001, 1009)] {
            let slope = Slope::new(a, d, b).unwrap();
            let s = slope.separation_bits(12);
            for k in 1..4096 {
                let fraction = slope.floor(Integer::from(k) << s).keep_bits(s);
                assert!(fraction > 0 && fraction < pow2(s) - 1, "{slope} at {k}");
            }
        }
    }
}

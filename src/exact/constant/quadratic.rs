//! Quadratic irrationals, and ⌊kα⌋ by an integer square root.
//!
//! For α = (a + √d)/b, kα = (ak + √(dk²))/b. Since ⌊(n + x)/b⌋ = ⌊(n + ⌊x⌋)/b⌋ for whole n and
//! b > 0, the square root may be floored first, and nothing is ever rounded.

use rug::{Integer, Rational, ops::DivRounding};
use std::fmt;

/// The quadratic irrational (a ± √d)/b, with b > 0 and d no square.
#[derive(Clone, Debug)]
pub struct Quadratic {
    pub a: Integer,
    pub d: Integer,
    pub b: Integer,
    /// Whether the root is subtracted.
    pub minus: bool,
}

impl Quadratic {
    /// The number (a + √d)/b.
    pub fn of(a: impl Into<Integer>, d: impl Into<Integer>, b: impl Into<Integer>) -> Quadratic {
        Quadratic {
            a: a.into(),
            d: d.into(),
            b: b.into(),
            minus: false,
        }
    }

    /// The number whole + factor·√radicand.
    pub fn new(whole: &Rational, factor: &Rational, radicand: &Integer) -> Quadratic {
        let b = whole.denom().clone().lcm(factor.denom());
        let scaled = |x: &Rational| (x.clone() * &b).into_numer_denom().0;
        Quadratic {
            a: scaled(whole),
            d: scaled(factor).square() * radicand,
            minus: *factor < 0,
            b,
        }
    }

    /// The slope of Wythoff's game with slack m ≥ 0. (m + 1)² + 4 is never a square.
    pub fn wythoff(slack: &Integer) -> Quadratic {
        Quadratic::of(1 - slack, Integer::from(slack + 1).square() + 4, 2)
    }

    /// The m for which this is `wythoff:m`, if any.
    pub fn slack(&self) -> Option<Integer> {
        let (twice, rest) = Integer::from(&self.a * 2).div_rem(self.b.clone());
        let slack: Integer = 1 - twice;
        (rest == 0 && slack >= 0 && Quadratic::wythoff(&slack) == *self).then_some(slack)
    }

    pub fn floor(&self, k: Integer) -> Integer {
        let mut root = (k.clone().square() * &self.d).sqrt();
        if k != 0 && (k < 0) != self.minus {
            root = -root - 1;
        }
        (root + &self.a * k).div_floor(&self.b)
    }

    /// An s with |kα − n| > 2^-s for all whole n and all 0 < |k| < 2^`k_bits`.
    ///
    /// With r = |nb − ak|, b·|kα − n| = |dk² − r²| / (k√d + r). The numerator is a whole number other
    /// than 0, and for |kα − n| ≤ 1 the denominator is at most 2k√d + b.
    pub fn separation_bits(&self, k_bits: u32) -> u32 {
        k_bits + self.d.significant_bits().div_ceil(2) + 2 * self.b.significant_bits() + 2
    }

    /// ⌊kα⌋ for k ≥ 0 as source text, given the names of the variable, an integer square root and a
    /// flooring division. `None` if the root is subtracted, which needs a case for k = 0.
    pub fn integer_formula(&self, k: &str, isqrt: &str, over: &str) -> Option<String> {
        let Quadratic { a, d, b, minus } = self;
        let root = format!("{isqrt}({d}*{k}*{k})");
        let term = if *a.as_abs() == 1 {
            k.into()
        } else {
            format!("{}*{k}", *a.as_abs())
        };
        let sum = match a.cmp0() {
            std::cmp::Ordering::Greater => format!("{term} + {root}"),
            std::cmp::Ordering::Less => format!("{root} - {term}"),
            std::cmp::Ordering::Equal => root,
        };
        match (minus, *b == 1) {
            (true, _) => None,
            (false, true) => Some(sum),
            (false, false) => Some(format!("({sum}) {over} {b}")),
        }
    }

    /// The name of the number, if it is φ or a close relative that has one.
    pub fn name(&self) -> Option<&'static str> {
        let kin = [
            (1, false, "phi"),
            (3, false, "phi^2"),
            (-1, false, "1/phi"),
            (3, true, "1/phi^2"),
        ];
        for (a, minus, name) in kin {
            let relative = Quadratic::of(a, 5, 2);
            if *self == (Quadratic { minus, ..relative }) {
                return Some(name);
            }
        }
        None
    }
}

impl PartialEq for Quadratic {
    fn eq(&self, other: &Quadratic) -> bool {
        self.minus == other.minus
            && self.a.clone() * &other.b == other.a.clone() * &self.b
            && other.b.clone().square() * &self.d == self.b.clone().square() * &other.d
    }
}

impl fmt::Display for Quadratic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Quadratic { a, d, b, minus } = self;
        if let Some(name) = self.name() {
            return f.write_str(name);
        }
        let top = match (*a == 0, minus) {
            (true, false) => format!("sqrt({d})"),
            (true, true) => format!("-sqrt({d})"),
            (false, false) => format!("({a}+sqrt({d}))"),
            (false, true) => format!("({a}-sqrt({d}))"),
        };
        if *b == 1 {
            f.write_str(&top)
        } else {
            write!(f, "{top}/{b}")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::pow2;

    #[test]
    fn floor_agrees_with_the_machine_isqrt() {
        let mut rng = fastrand::Rng::with_seed(1);
        let phi = Quadratic::wythoff(&Integer::ZERO);
        for _ in 0..20_000 {
            let k = u128::from(rng.u64(..) >> rng.u32(2..64));
            assert_eq!(phi.floor(k.into()), (k + (5 * k * k).isqrt()) / 2);
        }
        assert_eq!(phi.floor((-1).into()), -2);
    }

    #[test]
    fn multiples_keep_their_promised_distance_from_integers() {
        for (a, d, b, minus) in [
            (1, 5, 2, false),
            (3, 5, 2, true),
            (-99, 9802, 1, false),
            (7, 1_000_001, 1009, false),
        ] {
            let mut slope = Quadratic::of(a, d, b);
            slope.minus = minus;
            let s = slope.separation_bits(12);
            for k in 1..4096 {
                let fraction = slope.floor(Integer::from(k) << s).keep_bits(s);
                assert!(fraction > 0 && fraction < pow2(s) - 1, "{slope} at {k}");
            }
        }
    }
}

//! `dec:D`: exact multiplication by α cut off after D decimals.

use super::{
    Shape, Shortcut,
    trace::{StepValue, Trace},
    word,
};
use crate::exact::{fixed::Fixed, floor, interval::Interval, pow10, range::Range, slope::Slope};
use rug::{Integer, Rational};

pub struct Decimal {
    decimals: u32,
    pub constant: Rational,
    fixed: Fixed,
    /// Encloses constant − α.
    error: Interval,
}

impl Decimal {
    pub fn new(decimals: u32, slope: &Slope) -> Decimal {
        let constant = Rational::from((slope.floor(pow10(decimals)), pow10(decimals)));
        let fixed = Fixed::new(floor(&(constant.clone() << 128)));
        Decimal { decimals, error: slope.error_of(&constant), fixed, constant }
    }

    fn floor(&self, k: &Integer) -> Integer {
        Integer::from(k * self.constant.numer()) / self.constant.denom()
    }
}

impl Shortcut for Decimal {
    fn compute(&self, k: &Integer) -> Option<Integer> {
        Some(self.floor(k))
    }

    fn compute_words(&self, ks: &[u64], out: &mut [i64]) {
        for (&k, out) in ks.iter().zip(out) {
            // The constant is below α, so the result fits wherever the exact value does.
            *out = self.fixed.floor(k).map_or_else(|| word(self.floor(&k.into()).to_i64()), |n| n as i64);
        }
    }

    /// kc = kα + k(c − α), and nothing else is rounded.
    fn bound(&self, range: &Range) -> Option<Interval> {
        Some(&self.error * &Interval::of(range))
    }

    fn trace(&self, k: &Integer) -> Trace {
        let product = self.constant.clone() * k;
        let mut trace = Trace { before_floor: Some(product.clone()), ..Trace::default() };
        let kind = format!("dec:{}", self.decimals);
        trace.push("stored constant", kind, StepValue::Number(self.constant.clone()), Some(self.error.lo.clone()));
        trace.push("product", "exact", StepValue::Number(product), Some(Rational::new()));
        trace
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Decimal(self)
    }
}

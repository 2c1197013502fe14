//! The slope and the limits of a problem about floors or their sums.

use super::series::{Floors, Series};
use crate::app::judge::{
    case::{Case, Said},
    question::rules::{QuestionRules, same_floors},
};
use crate::exact::{pow2, range::Range, slope::Slope};
use rug::{Integer, Rational};

/// The slope of a problem, which is either fixed or given by each case.
#[derive(Clone, Debug)]
pub enum Alpha {
    Fixed(Slope),
    /// √r, for r in this range.
    Root(Range),
}

/// A problem that asks for a floor of a multiple of a slope, or for a sum over such floors.
#[derive(Clone, Debug)]
pub struct Multiples {
    pub series: &'static Series,
    pub alpha: Alpha,
    pub ns: Range,
    /// If set, an answer is the remainder from 0 up after dividing by this.
    pub modulus: Option<Integer>,
    /// For a fixed slope: a fraction with the same floors within the limits.
    pub fraction: Rational,
}

impl Multiples {
    pub fn new(
        series: &'static Series,
        alpha: Alpha,
        ns: Range,
        modulus: Option<Integer>,
    ) -> Multiples {
        let fraction = match &alpha {
            Alpha::Fixed(slope) => same_floors(slope, &ns.to),
            Alpha::Root(_) => Rational::new(),
        };
        Multiples {
            series,
            alpha,
            ns,
            modulus,
            fraction,
        }
    }

    /// The same question with another limit on n.
    pub fn with_limit(&self, to: Integer) -> Multiples {
        let from = self.ns.from.clone();
        let ns = Range { from, to };
        Multiples::new(self.series, self.alpha.clone(), ns, self.modulus.clone())
    }

    /// Whether it is a sum whose slope a recursion can keep as (a√d + b)/c.
    pub fn has_recursion(&self) -> bool {
        self.series.is_sum
            && !matches!(&self.alpha, Alpha::Fixed(slope) if slope.as_quadratic().is_none())
    }

    /// Whether Beatty's theorem turns its sum into a shorter one with the same slope, as for φ and √2.
    pub fn has_beatty_recursion(&self) -> bool {
        self.series.divisors == [1]
            && matches!(&self.alpha, Alpha::Fixed(slope) if slope.slack().is_some())
    }

    /// A fraction that has the same floors as the slope of a case, up to its n.
    pub fn stand_in(&self, case: &Case) -> Rational {
        let [n, r] = &case.numbers[..] else {
            return self.fraction.clone();
        };
        // Unless i√r is whole, it is over 1/(2i√r + 1) from any whole number.
        let unit = pow2(2 * n.significant_bits() + r.significant_bits() + 2);
        Rational::from((self.floor(case, &unit), unit))
    }

    /// The answer for n that these floors give.
    pub fn answer_by(&self, floors: &dyn Floors, n: &Integer) -> Said {
        match ((self.series.answer)(floors, n), &self.modulus) {
            (None, _) => Said::NOTHING,
            (Some(value), None) => Said::Number(value),
            (Some(value), Some(modulus)) => Said::Number(value.modulo(modulus)),
        }
    }

    /// ⌊kα⌋ for the slope of a case.
    pub fn floor(&self, case: &Case, k: &Integer) -> Integer {
        match &self.alpha {
            Alpha::Fixed(slope) => slope.floor(k),
            Alpha::Root(_) => (k.clone().square() * &case.numbers[1]).sqrt(),
        }
    }

    /// The case with the largest numbers.
    pub fn largest_case(&self) -> Case {
        Case::new(self.fields().into_iter().map(|field| field.limits.to))
    }

    /// How much longer than a small one the largest case takes, roughly.
    pub(super) fn squared_bits(&self) -> u64 {
        let bits = u64::from(self.ns.to.significant_bits());
        if self.series.is_sum {
            bits * bits + 1
        } else {
            16 * bits + 1
        }
    }
}

pub(super) fn with_n(case: &Case, n: Integer) -> Case {
    let mut case = case.clone();
    case.numbers[0] = n;
    case
}

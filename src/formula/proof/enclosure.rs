//! Encloses a quantity that depends on k, on a block of k, by a polynomial plus an interval.
//!
//! The polynomial carries what is known exactly, so the dependence on k is not lost as it would be
//! in plain interval arithmetic. The interval takes every rounding error and every remainder.

use crate::exact::{
    interval::{Interval, shorten},
    line::Line,
};
use rug::{Rational, float::Round};

/// Higher powers of k, and longer numbers, go into the interval.
const MOST_TERMS: usize = 5;

/// The bits of a number that is not kept exactly. They put its error far below 1/k² on the block.
fn working_bits(ks: &Interval) -> u32 {
    (2 * ks.magnitude().numer().significant_bits() + 128).max(256)
}

/// An enclosure of a quantity: for each k of the block, it is Σ terms\[i\]·kⁱ + e for some e in `slack`.
#[derive(Clone, Debug, Default)]
pub struct Enclosure {
    /// The last one is not zero.
    terms: Vec<Rational>,
    pub slack: Interval,
}

impl Enclosure {
    pub fn polynomial(mut terms: Vec<Rational>) -> Enclosure {
        while terms.last().is_some_and(|term| *term == 0) {
            terms.pop();
        }
        Enclosure {
            terms,
            slack: Interval::default(),
        }
    }

    pub fn constant(value: impl Into<Rational>) -> Enclosure {
        Enclosure::polynomial(vec![value.into()])
    }

    /// The value, if it is one known number.
    pub fn as_constant(&self) -> Option<Rational> {
        (self.terms.len() <= 1 && self.slack == Interval::default()).then(|| self.term(0))
    }

    /// The value, if it is one known line.
    pub fn as_line(&self) -> Option<Line<Rational>> {
        let is_line = self.terms.len() <= 2 && self.slack == Interval::default();
        is_line.then(|| Line {
            slope: self.term(1),
            offset: self.term(0),
        })
    }

    /// The floor as a polynomial, if the powers of k add whole numbers and the rest has one floor.
    pub fn exact_floor(&self) -> Option<Enclosure> {
        let rest = self.slack.shifted(&self.term(0));
        let floor = rest.lo.floor();
        let is_exact =
            self.terms.iter().skip(1).all(Rational::is_integer) && floor == rest.hi.floor();
        let higher = self.terms.iter().skip(1).cloned();
        is_exact.then(|| Enclosure::polynomial(std::iter::once(floor).chain(higher).collect()))
    }

    fn term(&self, power: usize) -> Rational {
        self.terms.get(power).cloned().unwrap_or_default()
    }

    /// The coefficient of k, and all the values of the rest on the block.
    pub fn slope_and_rest(&self, ks: &Interval) -> (Rational, Interval) {
        let linear = Enclosure::polynomial(vec![0.into(), self.term(1)]);
        (self.term(1), self.minus(&linear).range(ks))
    }

    /// An enclosure from the lower end of this one to the upper end of `other`, if they differ only in their slack.
    pub fn up_to(&self, other: &Enclosure) -> Option<Enclosure> {
        let slack = (self.terms == other.terms && self.slack.lo <= other.slack.hi)
            .then(|| Interval::new(&self.slack.lo, &other.slack.hi))?;
        Some(Enclosure {
            terms: self.terms.clone(),
            slack,
        })
    }

    pub fn widened(mut self, by: &Interval) -> Enclosure {
        self.slack = &self.slack + by;
        self
    }

    /// Horner's rule on the polynomial alone.
    fn polynomial_range(&self, ks: &Interval) -> Interval {
        let Some((leading, lower)) = self.terms.split_last() else {
            return Interval::default();
        };
        let mut sum = Interval::point(leading);
        for term in lower.iter().rev() {
            sum = (ks * &sum).shifted(term);
        }
        sum
    }

    /// All the values on the block.
    pub fn range(&self, ks: &Interval) -> Interval {
        &self.polynomial_range(ks) + &self.slack
    }

    pub fn scaled(&self, factor: &Rational) -> Enclosure {
        let terms = self.terms.iter().map(|term| (term * factor).into());
        Enclosure::polynomial(terms.collect()).widened(&self.slack.scaled(factor))
    }

    pub fn negated(&self) -> Enclosure {
        self.scaled(&Rational::from(-1))
    }

    pub fn plus(&self, other: &Enclosure) -> Enclosure {
        let terms = (0..self.terms.len().max(other.terms.len()))
            .map(|power| self.term(power) + other.term(power));
        Enclosure::polynomial(terms.collect()).widened(&(&self.slack + &other.slack))
    }

    pub fn minus(&self, other: &Enclosure) -> Enclosure {
        self.plus(&other.negated())
    }

    /// Encloses a product, by (P + e)(Q + f) = PQ + P·f + (Q + f)·e.
    pub fn times(&self, other: &Enclosure, ks: &Interval) -> Enclosure {
        let mut terms = vec![Rational::new(); self.terms.len() + other.terms.len()];
        for (i, a) in self.terms.iter().enumerate() {
            for (j, b) in other.terms.iter().enumerate() {
                terms[i + j] += Rational::from(a * b);
            }
        }
        Enclosure::polynomial(terms)
            .widened(&(&self.polynomial_range(ks) * &other.slack))
            .widened(&(&other.range(ks) * &self.slack))
    }

    /// Encloses a quotient: v/w = Q + (v − Q·w)/w for any Q, and long division makes the rest small. `None` if w may be 0.
    pub fn over(&self, other: &Enclosure, ks: &Interval) -> Option<Enclosure> {
        let recip = other.range(ks).recip()?;
        let mut quotient = Enclosure::default();
        let mut rest = self.clone();
        while let Some(leading) = other.terms.last()
            && let Some(shift) = rest.terms.len().checked_sub(other.terms.len())
        {
            let mut terms = vec![Rational::new(); shift];
            terms.push(rest.term(rest.terms.len() - 1) / leading);
            let part = Enclosure::polynomial(terms);
            quotient = quotient.plus(&part);
            rest = rest.minus(&part.times(other, ks));
        }
        Some(quotient.widened(&(&rest.range(ks) * &recip)))
    }

    /// Encloses a square root: √v = r + (v − r²)/(√v + r) for any r, and for a quadratic v, a line r makes the rest small.
    /// `values` are those of v. `None` if v may be negative.
    pub fn sqrt(&self, values: &Interval, ks: &Interval) -> Option<Enclosure> {
        let bits = working_bits(ks);
        let roots = values.sqrt(bits)?;
        let along_line = || {
            let [_, linear, square] = self.terms.as_slice() else {
                return None;
            };
            let slope = Interval::point(square).sqrt(bits)?.lo;
            let line = Enclosure::polynomial(vec![Rational::from(linear / &slope) / 2, slope]);
            let rest = self.minus(&line.times(&line, ks)).range(ks);
            let recip = (&roots + &line.range(ks)).recip()?;
            Some(line.widened(&(&rest * &recip)))
        };
        along_line().or_else(|| Some(Enclosure::default().widened(&roots)))
    }

    /// The same quantity in few and short numbers, so that a long formula stays cheap.
    pub fn tidied(self, ks: &Interval) -> Enclosure {
        let bits = working_bits(ks);
        let long =
            |x: &Rational| x.numer().significant_bits() + x.denom().significant_bits() > 4 * bits;
        let mut tidy = self;
        if tidy.terms.len() > MOST_TERMS || tidy.terms.iter().any(long) {
            let kept = tidy.terms.iter().take(MOST_TERMS);
            let short = kept.map(|term| shorten(term.clone(), bits, Round::Nearest));
            let short = Enclosure::polynomial(short.collect());
            let rest = tidy.minus(&short).range(ks);
            tidy = short.widened(&rest);
        }
        if long(&tidy.slack.lo) || long(&tidy.slack.hi) {
            tidy.slack = tidy.slack.shortened(bits);
        }
        tidy
    }
}

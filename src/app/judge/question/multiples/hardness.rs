//! The cases on which a floor is hardest to get right: those where nα is nearest an integer, for its size.

use super::limits::{Alpha, Multiples};
use crate::app::judge::{
    case::{Case, spread},
    question::fault::Precision,
};
use crate::exact::{
    pow2,
    range::Range,
    sieve::{convergents::records, near},
    slope::Slope,
    target::Target,
};
use crate::text::digits::log10;
use rug::{Integer, Rational};
use std::{collections::BTreeSet, f64::consts::LOG10_2};

/// Every r up to this far above the least is tried, and this many below the largest.
const LOW_ROOTS: usize = 20_000;
const HIGH_ROOTS: u32 = 300;
const MOST_RECORDS: usize = 600;
/// How many n are taken for their nearness alone.
const NEAREST: usize = 200;

impl Multiples {
    /// The distance of nα from the nearest integer, to many digits.
    pub fn distance(&self, case: &Case) -> Rational {
        let n = &case.numbers[0];
        let product = match &self.alpha {
            Alpha::Fixed(slope) => Target::from(slope.clone()).real_value(n, 64),
            Alpha::Root(_) => {
                let bits = 64 + 2 * (n.significant_bits() + case.numbers[1].significant_bits());
                Rational::from(self.floor(case, &(n.clone() << bits))) >> bits
            }
        };
        (product.clone().round() - product).abs()
    }

    /// The precision that a case needs. `None` where nα is whole, since then no precision is sure to be enough.
    pub fn precision_for(&self, case: &Case) -> Option<Precision> {
        let n = &case.numbers[0];
        let distance = Some(self.distance(case)).filter(|distance| *distance != 0)?;
        let product = self.floor(case, n) + 1_u32;
        Some(Precision {
            bits: log10(&(product / distance.clone())) / LOG10_2,
            decimals: log10(&(n / distance)),
        })
    }

    /// The hard cases, the hardest first.
    pub fn hard_cases(&self) -> Vec<Case> {
        let mut ranked = match &self.alpha {
            Alpha::Fixed(slope) => self.of_fixed(slope),
            Alpha::Root(rs) => self.of_roots(rs),
        };
        ranked.retain(|(_, case)| self.ns.holds(&case.numbers[0]));
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().map(|(_, case)| case).collect()
    }

    fn of_fixed(&self, slope: &Slope) -> Vec<(f64, Case)> {
        let mut ns = BTreeSet::from_iter(spread(&records(slope, &self.ns.to), MOST_RECORDS));
        if let Some(fraction) = slope.as_rational() {
            // Where the product is whole, any error on the wrong side shows.
            let scales = (0..self.ns.to.significant_bits())
                .map(pow2)
                .chain((1..40).map(Integer::from));
            ns.extend(scales.map(|times| times * fraction.denom()));
        }
        if let Some(range) = self.ns.starting(Integer::ONE) {
            ns.extend(near::nearest(&slope.clone().into(), &range, NEAREST));
        }
        let ranked = |n: Integer| {
            let if_whole = 3.0 * f64::from(n.significant_bits());
            let case = Case::new([n]);
            let needs = self.precision_for(&case);
            (needs.map_or(if_whole, |precision| precision.bits), case)
        };
        ns.retain(|n| self.ns.holds(n));
        ns.into_iter().map(ranked).collect()
    }

    fn of_roots(&self, rs: &Range) -> Vec<(f64, Case)> {
        let mut all = BTreeSet::from_iter(rs.values().take(LOW_ROOTS));
        all.extend((0..HIGH_ROOTS).map(|below| rs.to.clone() - below));
        // Next to a square, the first convergents are already very near.
        for root in (0..HIGH_ROOTS).map(|below| rs.to.clone().sqrt() - below) {
            all.extend([-2, -1, 1, 2].map(|step| root.clone().square() + step));
        }
        let stride = 1 + (self.ns.to.significant_bits() as usize).pow(2) / 5000;
        let roots = all
            .iter()
            .filter(|r| rs.holds(r) && !r.is_perfect_square())
            .step_by(stride);
        roots
            .flat_map(|r| convergents_of_root(r, &self.ns.to))
            .collect()
    }
}

/// The denominators q of the convergents of √r, each with its hardness in bits.
///
/// The i-th complete quotient is (√r + m)/d, and then |p² − rq²| = d for the convergent before it. So
/// q√r is about d/(2q√r) from p.
fn convergents_of_root(r: &Integer, limit: &Integer) -> Vec<(f64, Case)> {
    let word = r.to_u64_wrapping();
    let root = word.isqrt();
    let mut found = Vec::new();
    let [mut m, mut d, mut term] = [0, 1, root];
    let mut older = Integer::new();
    let mut q = Integer::from(1);
    while q <= *limit {
        m = d * term - m;
        d = (word - m * m) / d;
        term = (root + m) / d;
        let (significand, exponent) = q.to_f64_exp();
        let hardness = 2.0 * (significand.log2() + f64::from(exponent))
            + (2.0 * word as f64 / d as f64).log2();
        found.push((hardness, Case::new([&q, r])));
        older += &q * term;
        std::mem::swap(&mut older, &mut q);
    }
    found
}

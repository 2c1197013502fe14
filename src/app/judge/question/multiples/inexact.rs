//! Floors and their sums as a program computes them, from a number that is stored with too few digits.

use super::series::Floors;
use crate::model::format::Format;
use rug::{Float, Integer, Rational, float::Round};

/// A real number as a program holds it.
#[derive(Clone)]
pub enum Stored {
    /// In a binary format, in which every operation on it is rounded.
    Binary(Format, Float),
    /// As a fraction, with which the program computes exactly.
    Exact(Rational),
}

impl Stored {
    /// (ax + b)/c for this x, in the order in which it is usually written.
    fn affine(&self, [a, b, c]: &Surd) -> Stored {
        match self {
            Stored::Exact(x) => Stored::Exact((x.clone() * a + b) / c),
            Stored::Binary(format, x) => {
                let top = format.round(&format.round(&format.round(a) * x) + &format.round(b));
                Stored::Binary(*format, format.round(&top / &format.round(c)))
            }
        }
    }
}

impl Floors for Stored {
    fn floor(&self, n: &Integer) -> Option<Integer> {
        match self {
            Stored::Exact(x) => Floors::floor(x, n),
            Stored::Binary(format, x) => {
                let product = format.round(x * &format.round(n));
                Some(product.to_integer_round(Round::Zero)?.0)
            }
        }
    }

    fn sum(&self, n: &Integer, divisor: u32) -> Option<Integer> {
        if let Stored::Exact(x) = self {
            x.sum(n, divisor)
        } else {
            None
        }
    }
}

/// The a, b and c of (a√d + b)/c.
pub type Surd = [Integer; 3];

/// The Euclid-like recursion for a sum, which keeps its slope as (a√d + b)/c with an approximate √d.
///
/// Below a line of slope x < 1 up to n lie n·⌊nx⌋ points, less those that lie below its mirror image.
pub struct Recursion {
    pub slope: Surd,
    pub d: Integer,
    pub root: Stored,
    /// Whether it takes ⌊nx⌋ as ⌊n(x + 1)⌋ − n, as the textbook's formula from Beatty's theorem does.
    pub is_beatty: bool,
}

/// One step of that recursion, which does not depend on n.
pub struct Step {
    /// The whole part of the slope as it is computed, and the x that is left without it.
    whole: Integer,
    pub fraction: Surd,
    /// What is added to x before n is multiplied by it, and that sum as it is stored.
    pub added: u32,
    pub factor: Stored,
    /// The slope of the next step, 1/x.
    pub mirror: Surd,
}

impl Step {
    /// The n of the next step, ⌊nx⌋ as it is computed.
    pub fn next(&self, n: &Integer) -> Option<Integer> {
        Some(self.factor.floor(n)? - n.clone() * self.added).filter(|next| *next >= 0 && next <= n)
    }
}

impl Recursion {
    /// The slope of the first step, for the sum of ⌊iα/divisor⌋.
    pub fn start(&self, divisor: u32) -> Surd {
        let [a, b, c] = self.slope.clone();
        [a, b, c * divisor]
    }

    pub fn step(&self, slope: Surd) -> Option<Step> {
        let whole = self.root.affine(&slope).floor(Integer::ONE)?;
        let [a, b, c] = slope;
        let b = b - &whole * &c;
        let added = u32::from(self.is_beatty);
        let norm = a.clone().square() * &self.d - b.clone().square();
        let common = (Integer::from(a.gcd_ref(&b)) * &c).gcd(&norm);
        Some(Step {
            whole,
            added,
            factor: self
                .root
                .affine(&[a.clone(), c.clone() * added + &b, c.clone()]),
            mirror: [
                a.clone() * &c / &common,
                -b.clone() * &c / &common,
                norm / common,
            ],
            fraction: [a, b, c],
        })
    }
}

impl Floors for Recursion {
    fn floor(&self, n: &Integer) -> Option<Integer> {
        self.root.affine(&self.slope).floor(n)
    }

    fn sum(&self, n: &Integer, divisor: u32) -> Option<Integer> {
        let mut slope = self.start(divisor);
        let mut n = n.clone();
        let mut total = Integer::new();
        // With right floors, n halves every two steps.
        for depth in 0..2 * n.significant_bits() + 8 {
            if n == 0 {
                return Some(total);
            }
            let step = self.step(slope)?;
            let next = step.next(&n)?;
            let part = ((step.whole * (n.clone() + 1_u32) * &n) >> 1_u32) + n * &next;
            total += if depth % 2 == 0 { part } else { -part };
            (slope, n) = (step.mirror, next);
        }
        None
    }
}

//! k as a sum of the denominators q₀, q₁, … of the slope's convergents: Ostrowski's form, which for φ is Zeckendorf's.
//!
//! Let θᵢ = qᵢα − pᵢ. Its sign alternates, and its size falls. If k = Σ bᵢqᵢ is the greedy sum, then kα is
//! Σ bᵢθᵢ from an integer. That has the sign of θⱼ for the smallest term qⱼ, and is larger than θⱼ₊₁ in size.

use super::convergents::{denominators, stand_in};
use crate::exact::slope::Slope;
use itertools::Itertools;
use rug::{Integer, Rational};

/// A denominator qᵢ, taken some number of times.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub index: usize,
    pub denominator: Integer,
    pub times: Integer,
}

/// The denominators of one slope, as far as sums up to some limit need them.
pub struct Numeration {
    /// The slope, closely enough to give every θ to many digits.
    alpha: Rational,
    /// Those up to the limit and, if there is one, the next.
    denominators: Vec<Integer>,
}

impl Numeration {
    pub fn new(slope: &Slope, limit: &Integer) -> Numeration {
        let alpha = stand_in(slope, &(limit.clone() << 64));
        Numeration {
            denominators: denominators(&alpha)
                .take_while_inclusive(|q| q <= limit)
                .collect(),
            alpha,
        }
    }

    /// Whether each qᵢ is the Fibonacci number Fᵢ₊₁, as for φ.
    pub fn is_fibonacci(&self) -> bool {
        let is_fibonacci =
            |(q, place): (&Integer, u32)| *q == Integer::from(Integer::fibonacci(place));
        self.denominators.len() > 2 && self.denominators.iter().zip(1..).all(is_fibonacci)
    }

    /// The terms whose sum is a positive k, from the largest.
    pub fn sum(&self, k: &Integer) -> Vec<Term> {
        let mut rest = k.clone();
        let mut terms = Vec::new();
        for (index, denominator) in self.denominators.iter().enumerate().rev() {
            let times;
            (times, rest) = rest.div_rem(denominator.clone());
            if times > 0 {
                terms.push(Term {
                    index,
                    denominator: denominator.clone(),
                    times,
                });
            }
        }
        terms
    }

    /// θᵢ: positive if qᵢα lies above its integer.
    fn theta(&self, index: usize) -> Rational {
        let fraction = (self.alpha.clone() * &self.denominators[index]).rem_floor();
        if index % 2 == 1 && fraction != 0 {
            fraction - 1_u32
        } else {
            fraction
        }
    }

    /// How far these terms, times α, lie above their integer.
    pub fn distance(&self, terms: &[Term]) -> Rational {
        terms
            .iter()
            .map(|term| self.theta(term.index) * &term.times)
            .sum()
    }

    /// The least smallest term of a k whose multiple of an irrational slope is within `distance` of an integer, on one side.
    pub fn least_term(&self, distance: &Rational, is_below: bool) -> Option<Term> {
        let mut indices =
            (usize::from(is_below)..self.denominators.len().saturating_sub(1)).step_by(2);
        let index = indices.find(|index| self.theta(index + 1).abs() < *distance)?;
        Some(Term {
            index,
            denominator: self.denominators[index].clone(),
            times: 1.into(),
        })
    }

    /// The distance from an integer within which the smallest term surely tells on which side kα lies. Beyond it, kα may
    /// be nearer to the integer on its other side.
    pub fn telling_distance(&self) -> Rational {
        let first = self.theta(0);
        first.clone().min(1_u32 - first)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_smallest_term_gives_the_side_and_bounds_the_distance() {
        for text in ["phi", "sqrt(2)", "pi", "e", "0.01*sqrt(94)", "355/113"] {
            let slope: Slope = text.parse().unwrap();
            let numeration = Numeration::new(&slope, &3000.into());
            for k in (1..=3000).map(Integer::from) {
                let terms = numeration.sum(&k);
                let total: Integer = terms
                    .iter()
                    .map(|term| term.times.clone() * &term.denominator)
                    .sum();
                let distance = numeration.distance(&terms);
                let smallest = terms.last().unwrap().index;
                assert_eq!(total, k);
                assert!((numeration.alpha.clone() * &k - &distance).is_integer());
                assert_eq!(
                    distance.cmp0(),
                    numeration.theta(smallest).cmp0(),
                    "{text} {k}"
                );
                if slope.as_rational().is_none() {
                    assert!(
                        numeration.theta(smallest + 1).abs() < distance.abs(),
                        "{text} {k}"
                    );
                }
            }
        }
    }
}

//! What the questions about ⌊iα⌋ have in common: each is a formula in a floor, or in sums of floors.

use crate::exact::sieve::floor_sum::floor_sum;
use rug::{Integer, Rational};

/// A way to get the floors of one slope, which may be wrong or have no value.
pub trait Floors {
    /// ⌊nα⌋.
    fn floor(&self, n: &Integer) -> Option<Integer>;

    /// The sum of ⌊iα/divisor⌋ for i from 1 to n.
    fn sum(&self, n: &Integer, divisor: u32) -> Option<Integer>;
}

impl Floors for Rational {
    fn floor(&self, n: &Integer) -> Option<Integer> {
        Some(Integer::from(n * self.numer()) / self.denom())
    }

    fn sum(&self, n: &Integer, divisor: u32) -> Option<Integer> {
        Some(floor_sum(
            &(n + 1_u32).into(),
            &(self.denom() * divisor).into(),
            self.numer(),
            &Integer::ZERO,
        ))
    }
}

/// One of the quantities that a problem can ask for, such as the sum of the floors.
#[derive(Debug)]
pub struct Series {
    /// Its name in a problem file.
    pub name: &'static str,
    /// The name of the exact function, which also chooses its part of each template.
    pub function: &'static str,
    /// Whether the answer takes sums, and not only one floor.
    pub is_sum: bool,
    /// The divisors of the slope for which it takes a sum.
    pub divisors: &'static [u32],
    /// The answer in plain text and in TeX, with `ALPHA` for the slope.
    pub text: &'static str,
    pub tex: &'static str,
    pub answer: fn(&dyn Floors, &Integer) -> Option<Integer>,
    /// A bound on the answer's absolute value, given n and ⌊nα⌋.
    pub largest: fn(&Integer, &Integer) -> Integer,
}

//! The quantities that a question about ⌊iα⌋ can ask for. Each is a formula in a floor, or in sums of floors.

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
        let (count, scale) = (n.clone() + 1, self.denom().clone() * divisor);
        Some(floor_sum(&count, &scale, self.numer(), &Integer::ZERO))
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

pub const SERIES: [&Series; 3] = [&FLOOR, &FLOOR_SUM, &SIGN_SUM];

/// ⌊nα⌋. For φ that is the smaller pile of the n-th losing pair.
const FLOOR: Series = Series {
    name: "floor",
    function: "exact_floor",
    is_sum: false,
    divisors: &[],
    text: "floor(n*ALPHA)",
    tex: r"\lfloor n ALPHA \rfloor",
    answer: |floors, n| floors.floor(n),
    largest: |_, floor| floor.clone(),
};

/// The sum of ⌊iα⌋ for i from 1 to n.
const FLOOR_SUM: Series = Series {
    name: "floor-sum",
    function: "floor_sum",
    is_sum: true,
    divisors: &[1],
    text: "sum of floor(i*ALPHA)",
    tex: r"\sum_{i=1}^{n} \lfloor i ALPHA \rfloor",
    answer: |floors, n| floors.sum(n, 1),
    largest: |n, floor| (n * floor).into(),
};

/// The sum of (−1)^⌊iα⌋ for i from 1 to n.
///
/// ⌊x⌋ − 2⌊x/2⌋ is 1 where ⌊x⌋ is odd and 0 elsewhere, so a term is 1 − 2⌊iα⌋ + 4⌊iα/2⌋.
const SIGN_SUM: Series = Series {
    name: "sign-sum",
    function: "sign_sum",
    is_sum: true,
    divisors: &[1, 2],
    text: "sum of (-1)^floor(i*ALPHA)",
    tex: r"\sum_{i=1}^{n} (-1)^{\lfloor i ALPHA \rfloor}",
    answer: |floors, n| Some(floors.sum(n, 2)? * 4 - floors.sum(n, 1)? * 2 + n),
    largest: |n, _| n.clone(),
};

//! ⌊kφ⌋ in decimal floating point, as Python's `Decimal` computes it: each operation rounds to P
//! significant digits, ties to even.

use crate::exact::{pow10, sieve::convergents::records, slope::Slope};
use crate::model::grid::Grid;
use crate::text::digits::length;
use rug::Integer;

/// Where the division by two comes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halving {
    /// k·((1 + √5)/2)
    First,
    /// k·(1 + √5)/2
    Last,
}

#[derive(Clone, Debug)]
pub struct Significant {
    pub digits: u32,
    halving: Halving,
    /// 1 + √5, in units of 10^(1 − P).
    sum: Integer,
}

impl Significant {
    pub fn new(digits: u32, halving: Halving) -> Significant {
        let one = pow10(digits - 1);
        let root = ((one.clone().square() * 20_u32).sqrt() + 1) / 2;
        Significant {
            digits,
            halving,
            sum: root + one,
        }
    }

    pub fn floor(&self, k: Integer) -> Integer {
        // Five times a number is its half, in units ten times as small.
        let product = match self.halving {
            Halving::First => self.rounded(self.rounded(self.sum.clone() * 5) * k),
            Halving::Last => self.rounded(self.rounded(k * &self.sum) * 5),
        };
        product / pow10(self.digits)
    }

    fn rounded(&self, n: Integer) -> Integer {
        Grid::decimal(self.digits).round_whole(&n)
    }

    /// Digits that are enough up to `last_k`. The root is off by at most 5·10^-P, and each later
    /// rounding by that share of its result: under 20k·10^-P in all. And kφ is over 1/(3k) from an integer.
    pub fn enough(last_k: &Integer) -> u32 {
        length(&(last_k.clone().square() * 60)) as u32
    }

    /// The most digits that are seen to fail, on the k up to `last_k` that come nearest an integer.
    pub fn too_few(&self, last_k: &Integer) -> u32 {
        let (phi, hard) = (Slope::phi(), records(&Slope::phi(), last_k));
        let fails = |digits: &u32| {
            let other = Significant::new(*digits, self.halving);
            hard.iter()
                .rev()
                .take(8)
                .any(|k| other.floor(k.clone()) != phi.floor(k))
        };
        (self.digits..Significant::enough(last_k))
            .rev()
            .find(fails)
            .unwrap_or(self.digits)
    }
}

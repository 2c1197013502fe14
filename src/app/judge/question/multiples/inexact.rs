//! Floors and their sums as a program computes them, from a number that is stored with too few digits.

use super::series::Floors;
use crate::model::format::Format;
use rug::{Float, Integer, Rational, float::Round};

/// (a√d + b)/c, with an approximate √d.
pub struct Recursion {
    pub a: Integer,
    pub b: Integer,
    pub c: Integer,
    pub d: Integer,
    pub root: Stored,
}

pub enum Stored {
    Binary(Format, Float),
    Exact(Rational),
}

impl Stored {
    /// (ax + b)/c·n, cut toward zero, in the order in which it is usually written.
    fn cut(&self, a: &Integer, b: &Integer, c: &Integer, n: &Integer) -> Option<Integer> {
        match self {
            Stored::Exact(x) => Some(
                (Integer::from(a * x.numer()) + b * x.denom()) * n / Integer::from(c * x.denom()),
            ),
            Stored::Binary(format, x) => {
                let top = format.round(&format.round(&format.round(a) * x) + &format.round(b));
                let slope = format.round(&top / &format.round(c));
                Some(
                    format
                        .round(&slope * &format.round(n))
                        .to_integer_round(Round::Zero)?
                        .0,
                )
            }
        }
    }
}

impl Floors for Stored {
    fn floor(&self, n: &Integer) -> Option<Integer> {
        self.cut(Integer::ONE, &Integer::ZERO, Integer::ONE, n)
    }

    fn sum(&self, n: &Integer, divisor: u32) -> Option<Integer> {
        if let Stored::Exact(x) = self {
            x.sum(n, divisor)
        } else {
            None
        }
    }
}

impl Floors for Recursion {
    fn floor(&self, n: &Integer) -> Option<Integer> {
        self.root.cut(&self.a, &self.b, &self.c, n)
    }

    /// Below a line of slope x < 1 up to n lie n·⌊nx⌋ points, less those that lie below its mirror image.
    fn sum(&self, n: &Integer, divisor: u32) -> Option<Integer> {
        let [mut a, mut b, mut c, mut n] = [
            self.a.clone(),
            self.b.clone(),
            self.c.clone() * divisor,
            n.clone(),
        ];
        let mut total = Integer::new();
        // With right floors, n halves every two steps.
        for step in 0..2 * n.significant_bits() + 8 {
            if n == 0 {
                return Some(total);
            }
            let whole = self.root.cut(&a, &b, &c, Integer::ONE)?;
            b -= &whole * &c;
            let next = self
                .root
                .cut(&a, &b, &c, &n)
                .filter(|next| *next >= 0 && *next <= n)?;
            let part = ((whole * (n.clone() + 1_u32) * &n) >> 1_u32) + n * &next;
            total += if step % 2 == 0 { part } else { -part };
            let norm = a.clone().square() * &self.d - b.clone().square();
            let common = Integer::from(a.gcd_ref(&b)) * &c;
            let common = common.gcd(&norm);
            [a, b, c, n] = [a * &c / &common, -b * c / &common, norm / common, next];
        }
        None
    }
}

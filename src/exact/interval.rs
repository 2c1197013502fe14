//! Closed intervals with rational ends. Every operation encloses all of its possible results.

use super::range::Range;
use rug::{Float, Rational, float::Round};
use std::ops::{Add, Mul, Neg, Sub};

/// The interval of all x with lo ≤ x ≤ hi.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interval {
    pub lo: Rational,
    pub hi: Rational,
}

impl Interval {
    pub fn new(lo: impl Into<Rational>, hi: impl Into<Rational>) -> Interval {
        let interval = Interval {
            lo: lo.into(),
            hi: hi.into(),
        };
        debug_assert!(interval.lo <= interval.hi);
        interval
    }

    pub fn point(x: impl Into<Rational>) -> Interval {
        let x: Rational = x.into();
        Interval::new(x.clone(), x)
    }

    /// The interval from −radius to radius.
    pub fn within(radius: Rational) -> Interval {
        Interval::new(-radius.clone(), radius)
    }

    pub fn of(range: &Range) -> Interval {
        Interval::new(&range.from, &range.to)
    }

    pub fn width(&self) -> Rational {
        (&self.hi - &self.lo).into()
    }

    /// The largest |x|.
    pub fn magnitude(&self) -> Rational {
        self.lo.clone().abs().max(self.hi.clone().abs())
    }

    pub fn shifted(&self, by: &Rational) -> Interval {
        Interval::new(&self.lo + by, &self.hi + by)
    }

    pub fn scaled(&self, factor: &Rational) -> Interval {
        let a = Rational::from(&self.lo * factor);
        let b = Rational::from(&self.hi * factor);
        if *factor < 0 {
            Interval::new(b, a)
        } else {
            Interval::new(a, b)
        }
    }

    /// 1/x, unless the interval holds zero.
    pub fn recip(&self) -> Option<Interval> {
        (self.lo > 0 || self.hi < 0)
            .then(|| Interval::new(self.hi.recip_ref(), self.lo.recip_ref()))
    }

    /// √x, unless the interval holds a negative number.
    pub fn sqrt(&self, bits: u32) -> Option<Interval> {
        self.through(bits, Float::sqrt_round)
    }

    /// The image of the interval under a rising function of MPFR's, unless the image of an end is not finite.
    pub fn through(
        &self,
        bits: u32,
        rising: fn(&mut Float, Round) -> std::cmp::Ordering,
    ) -> Option<Interval> {
        let end = |x: &Rational, round: Round| {
            let mut value = Float::with_val_round(bits, x, round).0;
            rising(&mut value, round);
            value.to_rational()
        };
        Some(Interval::new(
            end(&self.lo, Round::Down)?,
            end(&self.hi, Round::Up)?,
        ))
    }

    /// The ends rounded outward to `bits` significant bits, which keeps later arithmetic cheap.
    pub fn shortened(self, bits: u32) -> Interval {
        Interval::new(
            shorten(self.lo, bits, Round::Down),
            shorten(self.hi, bits, Round::Up),
        )
    }
}

/// x rounded to `bits` significant bits.
pub fn shorten(x: Rational, bits: u32, round: Round) -> Rational {
    Float::with_val_round(bits, &x, round)
        .0
        .to_rational()
        .unwrap_or(x)
}

impl Add for &Interval {
    type Output = Interval;
    fn add(self, other: &Interval) -> Interval {
        Interval::new(&self.lo + &other.lo, &self.hi + &other.hi)
    }
}

impl Sub for &Interval {
    type Output = Interval;
    fn sub(self, other: &Interval) -> Interval {
        Interval::new(&self.lo - &other.hi, &self.hi - &other.lo)
    }
}

impl Neg for &Interval {
    type Output = Interval;
    fn neg(self) -> Interval {
        Interval::new(-&self.hi, -&self.lo)
    }
}

impl Mul for &Interval {
    type Output = Interval;
    fn mul(self, other: &Interval) -> Interval {
        let a = self.scaled(&other.lo);
        if other.lo == other.hi {
            return a;
        }
        let b = self.scaled(&other.hi);
        Interval::new(a.lo.min(b.lo), a.hi.max(b.hi))
    }
}

//! Grids: the numbers that have so many significant digits, with a direction in which to round to them.

use crate::exact::{dyadic, exponent, pow10, rounding::Cut};
use rug::{Integer, Rational, float::Round};

/// The direction in which a number is rounded when the format does not hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// With ties to even.
    Nearest,
    Up,
    Down,
    Zero,
}

impl Direction {
    /// The end of a model's name that asks for this rounding.
    pub fn suffix(self) -> &'static str {
        match self {
            Direction::Nearest => "",
            Direction::Up => ":up",
            Direction::Down => ":down",
            Direction::Zero => ":zero",
        }
    }

    /// The direction in which the rounding moves the size of a number of this sign. It is never `Zero`.
    pub fn of_size(self, negative: bool) -> Direction {
        match self {
            Direction::Up if negative => Direction::Down,
            Direction::Down if negative => Direction::Up,
            Direction::Zero => Direction::Down,
            other => other,
        }
    }

    pub fn in_mpfr(self) -> Round {
        match self {
            Direction::Nearest => Round::Nearest,
            Direction::Up => Round::Up,
            Direction::Down => Round::Down,
            Direction::Zero => Round::Zero,
        }
    }

    pub fn cut(self) -> Cut {
        match self {
            Direction::Nearest => Cut::HalfEven,
            Direction::Up => Cut::Ceil,
            Direction::Down => Cut::Floor,
            Direction::Zero => Cut::Trunc,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Radix {
    Two,
    Ten,
}

impl Radix {
    pub fn power(self, exponent: i32) -> Rational {
        match self {
            Radix::Two => dyadic(exponent),
            Radix::Ten if exponent < 0 => Rational::from((1, pow10(exponent.unsigned_abs()))),
            Radix::Ten => pow10(exponent.unsigned_abs()).into(),
        }
    }

    /// The e with radix^(e−1) ≤ |x| < radix^e, unless x is zero.
    pub fn exponent(self, x: &Rational) -> Option<i32> {
        let bits = exponent(x)?;
        if self == Radix::Two {
            return Some(bits);
        }
        // This guess is never too high.
        let mut e = (f64::from(bits - 1) * std::f64::consts::LOG10_2).floor() as i32;
        while self.power(e) <= *x.as_abs() {
            e += 1;
        }
        Some(e)
    }
}

/// The numbers with so many significant digits and any exponent. A stretch between two powers of the radix is a *binade*,
/// also in decimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub radix: Radix,
    pub digits: u32,
    pub direction: Direction,
}

impl Grid {
    /// The grid of so many bits, rounded to nearest.
    pub fn binary(digits: u32) -> Grid {
        Grid {
            radix: Radix::Two,
            digits,
            direction: Direction::Nearest,
        }
    }

    /// The grid of so many decimal digits, rounded to nearest.
    pub fn decimal(digits: u32) -> Grid {
        Grid {
            radix: Radix::Ten,
            ..Grid::binary(digits)
        }
    }

    /// The size up to which the grid holds every whole number.
    pub fn exact_to(self) -> Integer {
        self.radix.power(self.digits as i32).into_numer_denom().0
    }

    /// The bits that hold any significand.
    pub fn bits(self) -> u32 {
        (self.exact_to() - 1_u32).significant_bits()
    }

    /// The distance between neighbouring values in the binade of x; zero for zero.
    pub fn ulp(self, x: &Rational) -> Rational {
        self.radix.exponent(x).map_or(Rational::new(), |e| {
            self.radix.power(e - self.digits as i32)
        })
    }

    /// The most that rounding moves a number in the binade of x.
    pub fn reach(self, x: &Rational) -> Rational {
        self.ulp(x) >> u32::from(self.direction == Direction::Nearest)
    }

    pub fn round(self, x: &Rational) -> Rational {
        let ulp = self.ulp(x);
        if ulp == 0 {
            return ulp;
        }
        self.direction.cut().of(&Rational::from(x / &ulp)) * ulp
    }

    pub fn round_whole(self, n: &Integer) -> Integer {
        self.round(&n.into()).into_numer_denom().0
    }
}

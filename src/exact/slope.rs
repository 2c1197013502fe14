//! Slopes: rational, quadratic or merely computable, each able to give any number of its digits.

use super::{
    constant::{Constant, Evaluated, quadratic::Quadratic},
    dyadic, floor,
    interval::Interval,
    pow2, pow10,
};
use crate::error::{Error, Result};
use crate::text::digits::as_text;
use rug::{Integer, Rational};
use std::{fmt, sync::Arc};

/// A slope lies between 10^-this and 10^this.
const SIZE_DIGITS: u32 = 300;
/// A computable slope is shown to be no fraction with a denominator of this many bits. That covers
/// every k, and the constants of `mpfr:10000` and `dec:4000`.
const DENOMINATOR_BITS: u32 = 13_400;
/// The most bits of a constant that are computed to tell it from such a fraction.
pub(super) const DECIDING_BITS: u32 = 1 << 15;

/// A positive real constant α.
///
/// It parses from whole and decimal numbers, which are taken at face value, `phi`, `pi`, `e`,
/// `wythoff:M`, `+ - * / ^` and `sqrt cbrt exp log log2 log10`. What is rational or quadratic is kept
/// exactly. Two slopes are equal when their values can be shown to be.
///
/// ```
/// use phloor::Slope;
/// let slope: Slope = "(2+sqrt(20))/4".parse()?;
/// assert_eq!(slope, Slope::phi());
/// assert_eq!("log(4)/log(8)".parse::<Slope>()?.to_string(), "2/3");
/// assert!("log(-1)".parse::<Slope>().is_err());
/// # Ok::<(), phloor::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Slope {
    kind: Arc<Kind>,
    /// What it was made from, if that was an expression.
    source: Option<Arc<Constant>>,
}

#[derive(Debug)]
enum Kind {
    Rational(Rational),
    Quadratic(Quadratic),
    Computable(Computable),
}

#[derive(Debug)]
struct Computable {
    constant: Constant,
    /// α·2^DECIDING_BITS lies from here to less than 2 above.
    digits: Integer,
}

/// Why a constant cannot serve as a slope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoSlope {
    #[error("the slope is zero: it must be positive")]
    Zero,
    #[error("the slope is negative: it must be positive, so search negative k instead")]
    Negative,
    #[error("the slope is too large: the limit is 10^300")]
    TooLarge,
    #[error("the slope is too small: the limit is 10^-300")]
    TooSmall,
    #[error(
        "the slope is undecidable: its digits are those of a fraction, but it cannot be proved one; write the fraction"
    )]
    NearFraction,
}

impl Computable {
    /// `None` unless the digits of x show that it is no fraction with a denominator below 2^DENOMINATOR_BITS.
    ///
    /// The remainders of Euclid's algorithm on x·2^N and 2^N are |qx − p|·2^N for the convergents p/q,
    /// and the next q is at least 2^N over twice the remainder. If x is a fraction, then at its own
    /// denominator q the remainder is nothing but the error of the digits, which is below 2q.
    fn new(x: &Constant) -> Option<Computable> {
        let digits = floor(&(x.enclose(DECIDING_BITS).lo << DECIDING_BITS));
        let mut larger = pow2(DECIDING_BITS);
        let mut smaller = digits.clone().keep_bits(DECIDING_BITS);
        while larger.significant_bits() + DENOMINATOR_BITS + 2 > DECIDING_BITS {
            if smaller.significant_bits() < DENOMINATOR_BITS + 8 {
                return None;
            }
            larger %= &smaller;
            std::mem::swap(&mut larger, &mut smaller);
        }
        Some(Computable {
            constant: x.clone(),
            digits,
        })
    }

    /// ⌊kα⌋, if so many bits of α after the point decide it.
    fn floor_with(&self, bits: u32, k: &Integer) -> Option<Integer> {
        let below = match DECIDING_BITS.checked_sub(bits) {
            Some(spare) => Integer::from(&self.digits >> spare),
            None => floor(&(self.constant.enclose(bits).lo << bits)),
        };
        let product = below * k;
        let other_end = (Integer::from(k * 2_u32) + &product) >> bits;
        Some(product >> bits).filter(|floor| *floor == other_end)
    }
}

impl Slope {
    /// The golden ratio, (1 + √5)/2.
    ///
    /// ```
    /// assert_eq!(phloor::Slope::phi().to_string(), "phi");
    /// ```
    pub fn phi() -> Slope {
        Slope::wythoff(&Integer::ZERO)
    }

    /// The quadratic irrational (a + √d)/b. Any other slope is parsed from its text.
    ///
    /// # Errors
    /// If the value is rational or not positive, b is not positive, or a part exceeds 10^40.
    ///
    /// ```
    /// let root_three = phloor::Slope::new(0, 3, 1)?;
    /// assert_eq!(root_three.floor(1000), 1732);
    /// # Ok::<(), phloor::Error>(())
    /// ```
    pub fn new(
        a: impl Into<Integer>,
        d: impl Into<Integer>,
        b: impl Into<Integer>,
    ) -> Result<Slope> {
        let value = Quadratic::of(a, d, b);
        let Quadratic { a, d, b, .. } = &value;
        let cause = if [a, d, b].iter().any(|part| *part.as_abs() > pow10(40)) {
            "is too large: keep |A|, B and D of (A+sqrt(D))/B within 10^40"
        } else if *b <= 0 {
            "needs a positive divisor B in (A+sqrt(D))/B"
        } else if *d < 0 {
            "is not real: choose a positive D in sqrt(D)"
        } else if d.is_perfect_square() {
            "is rational: choose a D in sqrt(D) that is not a perfect square"
        } else if *a < 0 && a.clone().square() > *d {
            "is not positive: choose A > -sqrt(D) in (A+sqrt(D))/B"
        } else {
            return Ok(Slope::quadratic(value));
        };
        Err(Error::Input(format!("the slope {cause}")))
    }

    /// The exact value of ⌊kα⌋.
    ///
    /// # Panics
    /// Only for a k of more than 4,000 digits, and a slope that is neither rational nor quadratic by
    /// its symbols, if kα is an integer all the same.
    ///
    /// ```
    /// assert_eq!(phloor::Slope::phi().floor(102_334_155), 165_580_140);
    /// ```
    pub fn floor(&self, k: impl Into<Integer>) -> Integer {
        let k: Integer = k.into();
        match &*self.kind {
            Kind::Rational(x) => floor(&(x.clone() * k)),
            Kind::Quadratic(x) => x.floor(k),
            Kind::Computable(x) => {
                let size = k.significant_bits();
                (0..=(DECIDING_BITS + size).ilog2() - 4)
                    .find_map(|doublings| x.floor_with(size + (64 << doublings), &k))
                    .expect("kα can be told from an integer")
            }
        }
    }

    fn quadratic(x: Quadratic) -> Slope {
        Slope {
            kind: Arc::new(Kind::Quadratic(x)),
            source: None,
        }
    }

    pub(crate) fn from_constant(x: Constant) -> Result<Slope, NoSlope> {
        let size = x.enclose(4 * SIZE_DIGITS).hi;
        let kind = match (x.sign(), x.as_rational(), x.as_quadratic()) {
            (std::cmp::Ordering::Equal, ..) => return Err(NoSlope::Zero),
            (std::cmp::Ordering::Less, ..) => return Err(NoSlope::Negative),
            _ if size > pow10(SIZE_DIGITS) => return Err(NoSlope::TooLarge),
            _ if size * pow10(SIZE_DIGITS) < 1 => return Err(NoSlope::TooSmall),
            (_, Some(fraction), _) => Kind::Rational(fraction.clone()),
            (_, _, Some(quadratic)) => Kind::Quadratic(quadratic),
            _ => Kind::Computable(Computable::new(&x).ok_or(NoSlope::NearFraction)?),
        };
        Ok(Slope {
            kind: Arc::new(kind),
            source: Some(Arc::new(x)),
        })
    }

    pub(crate) fn to_constant(&self) -> Evaluated {
        match (&self.source, &*self.kind) {
            (Some(source), _) => Ok(Constant::clone(source)),
            (_, Kind::Quadratic(x)) => Constant::quadratic(x),
            (_, Kind::Rational(x)) => Constant::number(x),
            (_, Kind::Computable(x)) => Ok(x.constant.clone()),
        }
    }

    /// The slope of Wythoff's game with slack m ≥ 0, at any size.
    pub(crate) fn wythoff(slack: &Integer) -> Slope {
        Slope::quadratic(Quadratic::wythoff(slack))
    }

    /// The m for which this is `wythoff:m`, if any.
    pub(crate) fn slack(&self) -> Option<Integer> {
        self.as_quadratic()?.slack()
    }

    pub(crate) fn as_rational(&self) -> Option<&Rational> {
        if let Kind::Rational(x) = &*self.kind {
            Some(x)
        } else {
            None
        }
    }

    pub(crate) fn as_quadratic(&self) -> Option<&Quadratic> {
        if let Kind::Quadratic(x) = &*self.kind {
            Some(x)
        } else {
            None
        }
    }

    /// An interval around α, no wider than 2^-bits. It is a point if α is rational.
    pub(crate) fn enclose(&self, bits: u32) -> Interval {
        match &*self.kind {
            Kind::Rational(x) => Interval::point(x),
            Kind::Computable(x) => x.constant.enclose(bits),
            Kind::Quadratic(x) => {
                let lo = Rational::from(x.floor(pow2(bits))) >> bits;
                Interval::new(lo.clone(), lo + dyadic(-(bits as i32)))
            }
        }
    }

    /// The first result of `decide` on ever narrower enclosures. It must give one for a point, and
    /// for an interval that holds no fraction with a denominator of up to 4,000 digits.
    pub(crate) fn refine<T>(&self, mut bits: u32, decide: impl Fn(Interval) -> Option<T>) -> T {
        loop {
            if let Some(decided) = decide(self.enclose(bits)) {
                return decided;
            }
            bits *= 2;
        }
    }

    /// c − α to 64 bits, for a constant c that a model holds.
    pub(crate) fn error_of(&self, constant: &Rational) -> Rational {
        self.refine(constant.denom().significant_bits() + 128, |alpha| {
            let error = Rational::from(constant - &alpha.lo);
            (alpha.width() << 64_u32 <= error.clone().abs()).then_some(error)
        })
    }

    pub(crate) fn to_f64(&self) -> f64 {
        self.error_of(&Rational::new()).abs().to_f64()
    }
}

impl Default for Slope {
    fn default() -> Slope {
        Slope::phi()
    }
}

impl PartialEq for Slope {
    fn eq(&self, other: &Slope) -> bool {
        match (&*self.kind, &*other.kind) {
            (Kind::Rational(x), Kind::Rational(y)) => x == y,
            (Kind::Quadratic(x), Kind::Quadratic(y)) => x == y,
            (Kind::Computable(x), Kind::Computable(y)) => x.constant.same_as(&y.constant),
            _ => false,
        }
    }
}

impl Eq for Slope {}

impl fmt::Display for Slope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.source, &*self.kind) {
            (Some(source), _) => source.fmt(f),
            (_, Kind::Quadratic(x)) => x.fmt(f),
            (_, Kind::Rational(x)) => x.fmt(f),
            (_, Kind::Computable(x)) => x.constant.fmt(f),
        }
    }
}

impl serde::Serialize for Slope {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        as_text(self, serializer)
    }
}

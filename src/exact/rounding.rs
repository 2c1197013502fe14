//! The ways to round a number to an integer.

use rug::{Integer, Rational};
use std::fmt;

/// How a [`Target`](crate::Target) gets from kα + β to an integer.
///
/// ```
/// let target: phloor::Target = "ceil(k*1.1)".parse()?;
/// assert_eq!(target.rounding(), phloor::Rounding::Ceil);
/// # Ok::<(), phloor::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rounding {
    /// Down.
    #[default]
    Floor,
    /// Up.
    Ceil,
    /// Toward zero.
    Trunc,
    /// To the nearest integer, and halves away from zero.
    Round,
    /// To the nearest integer, and halves to the even one.
    RoundEven,
}

impl Rounding {
    pub(crate) const ALL: [Rounding; 5] = [
        Rounding::Floor,
        Rounding::Ceil,
        Rounding::Trunc,
        Rounding::Round,
        Rounding::RoundEven,
    ];

    /// The rounding that displays as this name.
    pub(crate) fn named(name: &str) -> Option<Rounding> {
        Rounding::ALL.into_iter().find(|it| it.to_string() == name)
    }

    /// Whether the rounded value changes at halves, and not at whole numbers.
    pub(crate) fn is_to_nearest(self) -> bool {
        matches!(self, Rounding::Round | Rounding::RoundEven)
    }

    pub(crate) fn cut(self) -> Cut {
        match self {
            Rounding::Floor => Cut::Floor,
            Rounding::Ceil => Cut::Ceil,
            Rounding::Trunc => Cut::Trunc,
            Rounding::Round => Cut::HalfAway,
            Rounding::RoundEven => Cut::HalfEven,
        }
    }
}

impl fmt::Display for Rounding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Rounding::Floor => "floor",
            Rounding::Ceil => "ceil",
            Rounding::Trunc => "trunc",
            Rounding::Round => "round",
            Rounding::RoundEven => "roundeven",
        })
    }
}

/// A rounding to an integer, in any way that a language has. The last four go to the nearest integer, and differ on halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cut {
    Floor,
    Ceil,
    Trunc,
    HalfAway,
    HalfUp,
    HalfDown,
    HalfEven,
}

impl Cut {
    /// The same cut for numbers of one sign, as one that does not look at the sign.
    pub fn on_side(self, negative: bool) -> Cut {
        match (self, negative) {
            (Cut::Trunc, false) => Cut::Floor,
            (Cut::Trunc, true) => Cut::Ceil,
            (Cut::HalfAway, false) => Cut::HalfUp,
            (Cut::HalfAway, true) => Cut::HalfDown,
            (other, _) => other,
        }
    }

    pub fn looks_at_sign(self) -> bool {
        matches!(self, Cut::Trunc | Cut::HalfAway)
    }

    /// The cut g with g(−x) = −self(x).
    pub fn mirrored(self) -> Cut {
        match self {
            Cut::Floor => Cut::Ceil,
            Cut::Ceil => Cut::Floor,
            Cut::HalfUp => Cut::HalfDown,
            Cut::HalfDown => Cut::HalfUp,
            symmetric => symmetric,
        }
    }

    /// An s for which the cut of x is ⌊x + s⌋, or else is just that with s a little smaller.
    pub fn shift(self, negative: bool) -> Rational {
        match self.on_side(negative) {
            Cut::Floor => Rational::new(),
            Cut::Ceil => Rational::from(1),
            _ => Rational::from((1, 2)),
        }
    }

    /// Whether a number that is not whole moves away from zero. `half` compares its fraction with
    /// one half, and `odd` is the parity of its whole part.
    #[inline]
    pub fn moves_away(self, negative: bool, half: std::cmp::Ordering, odd: bool) -> bool {
        match self {
            Cut::Floor => negative,
            Cut::Ceil => !negative,
            Cut::Trunc => false,
            _ if half.is_ne() => half.is_gt(),
            Cut::HalfAway => true,
            Cut::HalfUp => !negative,
            Cut::HalfDown => negative,
            Cut::HalfEven => odd,
        }
    }

    pub fn of(self, x: &Rational) -> Integer {
        let (whole, rest): (Integer, Integer) = x.numer().div_rem_ref(x.denom()).into();
        if rest == 0 {
            return whole;
        }
        let negative = rest < 0;
        let half = (rest << 1_u32).cmp_abs(x.denom());
        if !self.moves_away(negative, half, whole.is_odd()) {
            return whole;
        }
        if negative { whole - 1 } else { whole + 1 }
    }

    #[inline(always)]
    pub fn of_double(self, x: f64) -> f64 {
        match self {
            Cut::Floor => x.floor(),
            Cut::Ceil => x.ceil(),
            Cut::Trunc => x.trunc(),
            Cut::HalfAway => x.round(),
            Cut::HalfEven => x.round_ties_even(),
            Cut::HalfUp => (x.floor() + if x - x.floor() >= 0.5 { 1.0 } else { 0.0 }).copysign(x),
            Cut::HalfDown => (x.ceil() - if x.ceil() - x >= 0.5 { 1.0 } else { 0.0 }).copysign(x),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_and_doubles_are_cut_alike() {
        for (cut, halves) in [
            (Cut::Floor, [2, -3]),
            (Cut::Ceil, [3, -2]),
            (Cut::Trunc, [2, -2]),
            (Cut::HalfAway, [3, -3]),
            (Cut::HalfUp, [3, -2]),
            (Cut::HalfDown, [2, -3]),
            (Cut::HalfEven, [2, -2]),
        ] {
            assert_eq!([2.5, -2.5].map(|x| cut.of_double(x) as i32), halves);
            for x in (-40..40)
                .map(|i| f64::from(i) / 8.0)
                .chain([0.499_999_999_999_999_94, -0.500_000_000_000_000_1])
            {
                let exact = Rational::from_f64(x).unwrap();
                assert_eq!(cut.of(&exact), cut.of_double(x), "{cut:?} {x}");
                assert_eq!(cut.of(&exact), -cut.mirrored().of(&-exact.clone()));
                assert_eq!(cut.of(&exact), cut.on_side(x < 0.0).of(&exact));
            }
        }
    }
}

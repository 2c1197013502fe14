//! Ranges of k, with the ways to split them and to search them by bisection.

use super::{pow2, pow10};
use crate::error::{Error, Result};
use crate::text::digits::brief;
use itertools::Itertools;
use rug::Integer;
use std::{fmt, ops::RangeInclusive};

/// The largest k that phloor takes, 10^1000.
pub fn largest() -> Integer {
    pow10(1000)
}

/// The values of k from one whole number to another, both included. It is never empty.
///
/// ```
/// let range = phloor::Range::new(1, phloor::parse_whole("1e12")?)?;
/// assert_eq!(*range.to(), 1_000_000_000_000_u64);
/// # Ok::<(), phloor::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Range {
    #[serde(serialize_with = "crate::text::digits::as_text")]
    pub(crate) from: Integer,
    #[serde(serialize_with = "crate::text::digits::as_text")]
    pub(crate) to: Integer,
}

/// Makes a range from `from..=to`, with the errors of [`Range::new`].
///
/// ```
/// use phloor::Range;
/// assert_eq!(Range::try_from(1..=1000)?, Range::new(1, 1000)?);
/// # Ok::<(), phloor::Error>(())
/// ```
impl<T: Into<Integer>> TryFrom<RangeInclusive<T>> for Range {
    type Error = Error;

    fn try_from(range: RangeInclusive<T>) -> Result<Range> {
        let (from, to) = range.into_inner();
        Range::new(from, to)
    }
}

impl Range {
    /// The range `from..=to`.
    ///
    /// # Errors
    /// Unless −10^1000 ≤ `from` ≤ `to` ≤ 10^1000.
    pub fn new(from: impl Into<Integer>, to: impl Into<Integer>) -> Result<Range> {
        let from: Integer = from.into();
        let to: Integer = to.into();
        if from < -largest() || to > largest() {
            return Err(Error::Input(
                "the range is past the limits: keep k from -10^1000 to 10^1000".into(),
            ));
        }
        if from > to {
            let from = brief(&from);
            let to = brief(&to);
            return Err(Error::Input(format!(
                "the range is reversed: its start, {from}, is above its end, {to}"
            )));
        }
        Ok(Range { from, to })
    }

    /// The first k of the range.
    pub fn from(&self) -> &Integer {
        &self.from
    }

    /// The last k of the range.
    pub fn to(&self) -> &Integer {
        &self.to
    }

    /// `from..=to`, or `None` if that is empty.
    pub(crate) fn between(from: Integer, to: Integer) -> Option<Range> {
        (from <= to).then_some(Range { from, to })
    }

    /// The range of every k that phloor takes.
    pub(crate) fn everything() -> Range {
        Range {
            from: -largest(),
            to: largest(),
        }
    }

    pub(crate) fn single(k: &Integer) -> Range {
        Range {
            from: k.clone(),
            to: k.clone(),
        }
    }

    pub(crate) fn holds(&self, k: &Integer) -> bool {
        self.from <= *k && *k <= self.to
    }

    /// The part of the range that lies in `other` too.
    pub(crate) fn within(&self, other: &Range) -> Option<Range> {
        Range::between(
            (&self.from).max(&other.from).clone(),
            (&self.to).min(&other.to).clone(),
        )
    }

    /// The largest |k| in the range.
    pub(crate) fn magnitude(&self) -> Integer {
        self.from.clone().abs().max(self.to.clone().abs())
    }

    /// Splits the range into parts, in order, so that a new one begins at each of `starts`.
    pub(crate) fn split(&self, starts: impl IntoIterator<Item = Integer>) -> Vec<Range> {
        let mut starts: Vec<Integer> = starts.into_iter().filter(|k| self.holds(k)).collect();
        starts.extend([self.from.clone(), self.to.clone() + 1]);
        let pairs = starts.into_iter().sorted().tuple_windows();
        pairs
            .filter_map(|(from, next)| Range::between(from, next - 1))
            .collect()
    }

    /// The part of the range from k on.
    pub(crate) fn starting(&self, k: &Integer) -> Option<Range> {
        Range::between(k.max(&self.from).clone(), self.to.clone())
    }

    pub(crate) fn len(&self) -> Integer {
        Integer::from(&self.to - &self.from) + 1
    }

    /// Iterates over each k of the range, in ascending order.
    pub(crate) fn values(&self) -> impl Iterator<Item = Integer> + use<> {
        let last = self.to.clone();
        std::iter::successors(Some(self.from.clone()), move |k| {
            (*k < last).then(|| Integer::from(k + 1))
        })
    }

    /// The part of the range above k.
    pub(crate) fn after(&self, k: &Integer) -> Option<Range> {
        self.starting(&Integer::from(k + 1))
    }

    /// The part of the range up to and including k.
    pub(crate) fn through(&self, k: &Integer) -> Option<Range> {
        Range::between(self.from.clone(), k.min(&self.to).clone())
    }

    /// The first 2^`bits` values, or all if there are fewer.
    pub(crate) fn prefix(&self, bits: u32) -> Range {
        let end: Integer = pow2(bits) + &self.from - 1;
        Range {
            from: self.from.clone(),
            to: end.min(self.to.clone()),
        }
    }

    /// A large `bits` whose prefix passes `accept`, found by galloping from `guess` and bisecting.
    ///
    /// The result was accepted, whether or not `accept` is monotone. `None` means that the prefix
    /// of one value was not.
    pub(crate) fn longest_prefix(
        &self,
        guess: u32,
        mut accept: impl FnMut(&Range) -> bool,
    ) -> Option<u32> {
        let whole = i64::from((self.len() - 1u32).significant_bits());
        let mut good = -1;
        let mut bad = whole + 1;
        let mut probe = i64::from(guess).min(whole);
        let mut stride = 1;
        while good + 1 < bad {
            if accept(&self.prefix(probe as u32)) {
                good = probe
            } else {
                bad = probe
            }
            probe = match (good, bad) {
                (-1, _) => (bad - stride).max(0),
                _ if bad > whole => (good + stride).min(whole),
                _ => (good + bad) / 2,
            };
            stride *= 2;
        }
        u32::try_from(good).ok()
    }

    /// The longest prefix that passes `accept`, found by bisection. One more value does not pass, unless it is the whole
    /// range.
    pub(crate) fn exact_prefix(&self, mut accept: impl FnMut(&Range) -> bool) -> Option<Range> {
        if accept(self) {
            return Some(self.clone());
        }
        let bits = self.longest_prefix(0, &mut accept)?;
        let mut good = self.prefix(bits);
        let mut bad = self.prefix(bits + 1).to;
        while Integer::from(&bad - &good.to) > 1 {
            let middle = Range {
                from: self.from.clone(),
                to: Integer::from(&good.to + &bad) >> 1_u32,
            };
            if accept(&middle) {
                good = middle
            } else {
                bad = middle.to
            }
        }
        Some(good)
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} <= k <= {}", brief(&self.from), brief(&self.to))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn longest_prefix_finds_the_edge_from_any_guess() {
        let range = Range::new(5, 1004).unwrap();
        for guess in 0..14 {
            for (most, bits) in [
                (0, None),
                (1, Some(0)),
                (100, Some(6)),
                (999, Some(9)),
                (1000, Some(10)),
            ] {
                assert_eq!(range.longest_prefix(guess, |part| part.len() <= most), bits);
                let prefix = range.exact_prefix(|part| part.len() <= most);
                assert_eq!(prefix.map_or(0.into(), |part| part.len()), most);
            }
        }
    }
}

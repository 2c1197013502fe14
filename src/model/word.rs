//! Values in machine words of 64 or 128 bits. The two least values of each word mean "undefined" and "too wide".

use crate::exact::{range::Range, target::Target};
use rug::Integer;

pub trait Word: Copy + Ord + Default + Send + Into<Integer> + Into<i128> + TryFrom<i128> {
    /// The model has no value.
    const UNDEFINED: Self;
    /// The value does not fit, or is one of these two marks.
    const TOO_WIDE: Self;

    /// The low bits of n.
    fn wrapping(n: u128) -> Self;

    fn bits(self) -> u128 {
        Into::<i128>::into(self) as u128
    }

    #[inline]
    fn narrowing(value: i128) -> Self {
        Self::try_from(value).map_or(Self::TOO_WIDE, |value| value.max(Self::TOO_WIDE))
    }

    fn of(value: Option<Integer>) -> Self {
        value.map_or(Self::UNDEFINED, |value| {
            value.to_i128().map_or(Self::TOO_WIDE, Self::narrowing)
        })
    }
}

impl Word for i64 {
    const UNDEFINED: i64 = i64::MIN;
    const TOO_WIDE: i64 = i64::MIN + 1;

    #[inline(always)]
    fn wrapping(n: u128) -> i64 {
        n as i64
    }
}

impl Word for i128 {
    const UNDEFINED: i128 = i128::MIN;
    const TOO_WIDE: i128 = i128::MIN + 1;

    #[inline(always)]
    fn wrapping(n: u128) -> i128 {
        n as i128
    }
}

/// The width of the integers in which a range is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Width {
    Narrow,
    Wide,
    Big,
}

/// An estimate of how large k and the exact value get, which chooses the [`Width`].
#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    slope: f64,
    offset: f64,
}

impl Gauge {
    /// Leaves room for the marks, and for the rounding in these estimates.
    const ROOM: f64 = 0.999_999;

    pub fn new(target: &Target) -> Gauge {
        Gauge {
            slope: target.slope().to_f64().max(1.0),
            offset: target.offset().to_f64().abs() + 2.0,
        }
    }

    pub fn width(self, range: &Range) -> Width {
        match (range.magnitude().to_f64() * self.slope + self.offset) / Gauge::ROOM {
            size if size < 2_f64.powi(63) => Width::Narrow,
            size if size < 2_f64.powi(127) => Width::Wide,
            _ => Width::Big,
        }
    }

    /// About how many bits the larger of k and the exact value has.
    pub fn bits(self, range: &Range) -> f64 {
        (f64::from(range.magnitude().significant_bits()) + self.slope.log2())
            .max(self.offset.log2().min(3400.0))
    }
}

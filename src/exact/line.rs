//! Straight lines, with coefficients of any kind of number.

use rug::Integer;
use std::ops::{Add, Mul};

/// The line k ↦ slope·k + offset.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line<T> {
    pub slope: T,
    pub offset: T,
}

impl<T: Default + From<u8>> Line<T> {
    /// The line whose value is k itself.
    pub fn k() -> Line<T> {
        Line {
            slope: 1.into(),
            offset: T::default(),
        }
    }
}

impl<T> Line<T>
where
    T: Clone + for<'a> Mul<&'a Integer, Output = T> + for<'a> Add<&'a T, Output = T>,
{
    pub fn at(&self, k: &Integer) -> T {
        self.slope.clone() * k + &self.offset
    }

    /// The line t ↦ this line at first + t·stride.
    pub fn along(&self, first: &Integer, stride: &Integer) -> Line<T> {
        Line {
            slope: self.slope.clone() * stride,
            offset: self.at(first),
        }
    }
}

//! Straight lines, with coefficients of any kind of number.

use rug::Integer;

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

impl Line<Integer> {
    pub fn at(&self, k: &Integer) -> Integer {
        Integer::from(k * &self.slope) + &self.offset
    }
}

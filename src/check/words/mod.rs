//! Puts the library's results into words, for their `Display`.

pub mod explain;
pub mod sums;
mod warnings;

use crate::text::digits::scientific;
use rug::Rational;

/// An error or a distance to three digits, as a person would write it: `8`, `0.25` or `4.37e-9`.
fn amount(x: &Rational) -> String {
    let digits = scientific(x);
    match digits.parse::<f64>() {
        Ok(rounded) if (0.001..1000.0).contains(&rounded.abs()) => rounded.to_string(),
        _ => digits,
    }
}

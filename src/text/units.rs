//! Writes amounts with their units, such as `4.21 GB` or `2 cases`.

use super::digits::{length, scientific};
use rug::Integer;

/// A size in bytes to three digits, as `4.21 GB`.
pub fn bytes(size: &Integer) -> String {
    let exponent = length(size) - 1;
    let power = exponent / 3;
    let Some(unit) = ["bytes", "kB", "MB", "GB", "TB", "PB", "EB"].get(power) else {
        return format!("{} bytes", scientific(&size.into()));
    };
    let places = if power == 0 { 0 } else { 2 - exponent % 3 };
    let amount = size.to_f64() / 1000_f64.powi(power as i32);
    format!("{amount:.places$} {unit}")
}

/// A number with its noun in the singular or the plural: `1 case`, `2 cases`.
pub fn counted(n: impl ToString, noun: &str) -> String {
    let n = n.to_string();
    format!("{n} {noun}{}", if n == "1" { "" } else { "s" })
}

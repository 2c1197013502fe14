//! The exact value and the type of a number in C.

use super::types::{Int, Real, Type};
use crate::error::quoted;
use crate::model::platform::Platform;
use rug::{Integer, Rational, ops::Pow};

/// With at most 10,000 digits, a larger exponent gives zero or infinity in every format anyway.
const LARGEST_EXPONENT: i32 = 60_000;

/// Reads a number token, or says what is wrong with it.
pub fn read(token: &str, platform: Platform) -> Result<(Rational, Type), String> {
    let text = token.to_ascii_lowercase().replace(['\'', '_'], "");
    let hex = text.strip_prefix("0x");
    let malformed = || {
        format!(
            "{} is not a number: expected one like 5, 5LL, 1.618, 5.0L or 0x1.8p1, and `*` before a name",
            quoted(token)
        )
    };
    if text.contains(['.', if hex.is_some() { 'p' } else { 'e' }]) {
        return floating(hex.unwrap_or(&text), hex.is_some()).ok_or_else(malformed);
    }
    let body = text.trim_end_matches(['u', 'l']);
    let suffix = &text[body.len()..];
    let least_bits = match suffix.strip_prefix('u').or(suffix.strip_suffix('u')).unwrap_or(suffix) {
        "" => 32,
        "l" => Int::long_bits(platform),
        "ll" => 64,
        _ => return Err(malformed()),
    };
    let prefixed =
        [("0x", 16), ("0b", 2)].into_iter().find_map(|(prefix, radix)| Some((body.strip_prefix(prefix)?, radix)));
    let (digits, radix) = prefixed.unwrap_or((body, if body.starts_with('0') { 8 } else { 10 }));
    let value = whole(digits, radix).ok_or_else(malformed)?;
    // The first type that holds it. Only a `u` or another radix makes that an unsigned one.
    let allowed = |int: &Int| {
        int.bits >= least_bits && if suffix.contains('u') { int.unsigned } else { !int.unsigned || radix != 10 }
    };
    let types = [32, 64].into_iter().flat_map(|bits| [false, true].map(|unsigned| Int { bits, unsigned }));
    match types.filter(allowed).find(|int| int.holds(&value)) {
        Some(int) => Ok((value.into(), Type::Int(int))),
        None => Err(format!("{} is too large for long long: add `.0`, or `u` if it is below 2^64", quoted(token))),
    }
}

fn whole(digits: &str, radix: u32) -> Option<Integer> {
    digits.chars().all(|c| c.is_digit(radix)).then(|| Integer::from_str_radix(digits, radix as i32).ok())?
}

fn floating(text: &str, hex: bool) -> Option<(Rational, Type)> {
    // `d` is Java's suffix for a double.
    let suffixes = [('f', Real::Float), ('d', Real::Double), ('l', Real::LongDouble), ('q', Real::Quad)];
    let suffixed = suffixes.into_iter().find_map(|(suffix, real)| Some((text.strip_suffix(suffix)?, real)));
    let (body, real) = suffixed.unwrap_or((text, Real::Double));
    let (mantissa, exponent) = if hex { body.split_once('p')? } else { body.split_once('e').unwrap_or((body, "0")) };
    let size =
        whole(exponent.strip_prefix(['+', '-']).unwrap_or(exponent), 10)?.min(LARGEST_EXPONENT.into()).to_i32()?;
    let exponent = if exponent.starts_with('-') { -size } else { size };
    let (before, after) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (radix, base, digit) = if hex { (16, 2, 4) } else { (10, 10, 1) };
    let scale = Rational::from(base).pow(exponent - digit * after.len() as i32);
    Some((scale * whole(&format!("{before}{after}"), radix)?, Type::Real(real)))
}

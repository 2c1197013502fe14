//! Whole numbers as people type them, read exactly and never through a float.

use super::pow10;
use crate::error::{Error, Result, quoted};
use rug::{Integer, ops::Pow};

/// No intermediate value may pass this many bits (about 10^2400), which keeps `9^9^9` quick.
const WORKING_BITS: u32 = 8000;

enum Flaw {
    Malformed,
    Fraction,
    TooLarge,
    Negative,
}

/// The largest k that phloor takes, 10^1000.
pub fn largest() -> Integer {
    pow10(1000)
}

/// Reads a whole number from 0 to 10^1000, such as `1000000`, `1e18`, `2.5e9`, `10^18`, `10**18`,
/// `2^53+1`, `2*10^6`, `1_000_000` or `1,000,000`.
///
/// # Errors
/// If the text is malformed, or its value is a fraction, negative or too large.
///
/// ```
/// assert_eq!(phloor::parse_whole("2^53+1")?, 9_007_199_254_740_993_u64);
/// # Ok::<(), phloor::Error>(())
/// ```
pub fn parse_whole(text: &str) -> Result<Integer> {
    let value = parse_integer(text)?;
    if value < 0 { Err(describe(text, Flaw::Negative)) } else { Ok(value) }
}

/// The same from −10^1000 to 10^1000.
pub fn parse_integer(text: &str) -> Result<Integer> {
    let plain = text.trim().to_lowercase().replace("**", "^").replace('−', "-");
    let within = |value: Integer| if *value.as_abs() > largest() { Err(Flaw::TooLarge) } else { Ok(value) };
    sum(&plain).and_then(within).map_err(|flaw| describe(text, flaw))
}

fn describe(text: &str, flaw: Flaw) -> Error {
    let cause = match flaw {
        Flaw::Malformed => "is not a number: write it like 1000000, 1e18, 10^18 or 2^53+1",
        Flaw::Fraction => "is a fraction: give a whole number",
        Flaw::TooLarge => "is too large: the limit is 10^1000",
        Flaw::Negative => "is negative: give a number from 0 up",
    };
    Error::Input(format!("{} {cause}", quoted(text)))
}

fn sum(text: &str) -> Result<Integer, Flaw> {
    let mut cuts: Vec<usize> = text
        .match_indices(['+', '-'])
        .map(|(at, _)| at)
        .filter(|&at| at > 0 && !text[..at].ends_with(['e', '^']))
        .collect();
    cuts.push(text.len());
    let (mut total, mut start) = (Integer::new(), 0);
    for end in cuts {
        let term = &text[start..end];
        match term.strip_prefix('-') {
            Some(rest) => total -= product(rest)?,
            None => total += product(term.strip_prefix('+').unwrap_or(term))?,
        }
        start = end;
    }
    Ok(total)
}

fn product(text: &str) -> Result<Integer, Flaw> {
    text.split('*').try_fold(Integer::from(1), |total, factor| bounded(total * tower(factor)?))
}

/// Powers bind to the right.
fn tower(text: &str) -> Result<Integer, Flaw> {
    if text.contains("^-") {
        return Err(Flaw::Fraction);
    }
    text.rsplit('^').try_fold(Integer::from(1), |power, base| {
        let base = literal(base.trim())?;
        match power.to_u32().filter(|&n| n <= WORKING_BITS) {
            Some(n) if base.significant_bits().saturating_sub(1) * n <= WORKING_BITS => bounded(base.pow(n)),
            None if base <= 1 => Ok(base),
            _ => Err(Flaw::TooLarge),
        }
    })
}

fn bounded(value: Integer) -> Result<Integer, Flaw> {
    if value.significant_bits() > WORKING_BITS { Err(Flaw::TooLarge) } else { Ok(value) }
}

fn literal(text: &str) -> Result<Integer, Flaw> {
    if text.contains('/') {
        return Err(Flaw::Fraction);
    }
    let (mantissa, power) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // Only groups of three may follow a comma or a space: `1,5` is somebody's one and a half.
    let mut groups = whole.split([',', ' ']);
    let leading = groups.next().unwrap_or_default();
    if groups.any(|group| group.len() != 3 || !(1..=3).contains(&leading.len())) {
        return Err(Flaw::Malformed);
    }
    let digits = whole.replace([',', ' ', '_'], "") + decimals;
    let plain = |part: &str| !part.is_empty() && part.bytes().all(|c| c.is_ascii_digit());
    if !plain(&digits) || !plain(power.strip_prefix(['+', '-']).unwrap_or(power)) {
        return Err(Flaw::Malformed);
    }
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(Integer::new());
    }
    let read = |part: &str| part.parse::<Integer>().map_err(|_| Flaw::Malformed);
    let shift: Integer = read(power)? + (digits.len() - significant.len()) - decimals.len();
    match shift.to_u32() {
        _ if shift < 0 => Err(Flaw::Fraction),
        Some(shift) if shift < WORKING_BITS => bounded(read(significant)? * pow10(shift)),
        _ => Err(Flaw::TooLarge),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_people_type() {
        let million = ["1000000", "1e6", "1E+6", "0.1e7", "10^6", "10**6", "1_000_000", "1,000,000", " 1 000 000 "];
        for text in million.into_iter().chain(["2*5*10^5", "2^20 - 48576", "1e7-9e6", "10000000e-1", "+1000000.0"]) {
            assert_eq!(parse_whole(text).unwrap(), 1_000_000, "{text}");
        }
        assert_eq!(parse_whole("2^3^2").unwrap(), 512);
        assert_eq!(parse_whole("0e999999999999").unwrap(), 0);
        assert_eq!(parse_whole("1e1000").unwrap(), largest());
        assert_eq!(parse_whole("1e23").unwrap(), 10_u128.pow(23));
    }

    #[test]
    fn names_each_fault() {
        for (cause, texts) in [
            ("too large", &["1e999999999", "9^9^9", "1e1000+1", "2^2^2^2^2^2", "1e2000*1e2000"][..]),
            ("fraction", &["2.5", "1e-3", "1/2", "2^-1", "1e-99999999999999999999"]),
            ("negative", &["-1", "1-2", "-1e5"]),
            ("not a number", &["", "ten", "1,5", "1,00,000", "1.000.000", "1e", "2^", "1+", "１", "1 2"]),
        ] {
            for text in texts {
                let message = parse_whole(text).unwrap_err().to_string();
                assert!(message.contains(cause), "{text}: {message}");
            }
        }
    }
}

//! Writes exact numbers as text, in short, grouped, decimal and scientific forms.

use rug::{Float, Integer, Rational};

/// How many decimal digits |n| has.
pub fn length(n: &Integer) -> usize {
    n.as_abs().to_string().len()
}

/// n in a short form that `parse_whole` reads back exactly: `1e18`, `2.5e9`, `1e100+7`, `102334155`.
pub fn brief(n: &Integer) -> String {
    let digits = n.to_string();
    if *n.as_abs() < 1_000_000 {
        return digits;
    }
    if *n < 0 {
        return format!("-{}", brief(&n.as_neg()).replace('+', "-"));
    }
    let (head, tail) = digits.split_at(3);
    let tail = tail.trim_start_matches('0');
    let decimals = head[1..].trim_end_matches('0');
    let point = if decimals.is_empty() { "" } else { "." };
    let round = format!("{}{point}{decimals}e{}", &head[..1], digits.len() - 1);
    match tail.len() {
        0 => round,
        short if short + 12 < digits.len() => format!("{round}+{tail}"),
        _ => digits,
    }
}

/// n for a page, with a power of ten if it is round: `10¹⁸`, `2·10⁶`, `102,334,155`.
pub fn pretty(n: &Integer) -> String {
    if *n < 0 {
        return format!("−{}", pretty(&n.as_neg()));
    }
    let digits = n.to_string();
    let lead = digits.trim_end_matches('0');
    let power = superscript(digits.len() as i64 - 1);
    match lead {
        _ if lead.len() != 1 || *n < 1000 => grouped(n),
        "1" => format!("10{power}"),
        _ => format!("{lead}·10{power}"),
    }
}

/// n with its digits in groups of three: `93,930,144`.
pub fn grouped(n: &Integer) -> String {
    let mut text = n.as_abs().to_string();
    for place in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    if *n < 0 { format!("−{text}") } else { text }
}

/// For serde: a value as a string, which is how numbers of any size survive JSON.
pub fn as_text<S: serde::Serializer>(
    value: &impl std::fmt::Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

pub fn as_optional_text<S: serde::Serializer>(
    value: &Option<impl std::fmt::Display>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&value.as_ref().map(ToString::to_string), serializer)
}

pub fn superscript(n: i64) -> String {
    let raised = |c: char| {
        c.to_digit(10)
            .and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize))
            .unwrap_or('⁻')
    };
    n.to_string().chars().map(raised).collect()
}

/// n with all but its first two digits set to zero.
pub fn round_down(n: &Integer) -> Integer {
    let unit = Integer::from(Integer::u_pow_u(10, length(n).saturating_sub(2) as u32));
    Integer::from(n / &unit) * unit
}

/// x cut off after `places` decimals. `...` marks that digits were dropped.
pub fn decimal(x: &Rational, places: usize) -> String {
    let scaled = x.clone().abs() * Integer::from(Integer::u_pow_u(10, places as u32));
    let digits = Integer::from(scaled.floor_ref()).to_string();
    let digits = format!("{digits:0>width$}", width = places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let sign = if *x < 0 { "-" } else { "" };
    if scaled.is_integer() {
        format!("{sign}{whole}.{}", fraction.trim_end_matches('0'))
            .trim_end_matches('.')
            .into()
    } else {
        format!("{sign}{whole}.{fraction}...")
    }
}

/// All the decimals of x, if they end.
pub fn as_decimal(x: &Rational) -> Option<String> {
    let places = x.denom().significant_bits();
    let ends = Integer::from(Integer::u_pow_u(10, places)).is_divisible(x.denom());
    ends.then(|| decimal(x, places as usize))
}

/// x to three significant digits, as `4.37e-9`.
pub fn scientific(x: &Rational) -> String {
    match Float::with_val(64, x).to_sign_string_exp(10, Some(3)) {
        (negative, digits, Some(power)) => {
            let sign = if negative { "-" } else { "" };
            format!("{sign}{}.{}e{}", &digits[..1], &digits[1..], power - 1)
        }
        _ => "0".into(),
    }
}

/// log10 |x|, for x ≠ 0 of any size.
pub fn log10(x: &Rational) -> f64 {
    Float::with_val(53, x).abs().log10().to_f64()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::number::parse_integer;
    use crate::text::units::bytes;

    #[test]
    fn brief_forms_read_back() {
        for text in [
            "0",
            "999999",
            "1e6",
            "2.5e9",
            "1.23e40",
            "102334155",
            "1e100+999999",
            "-7",
            "-1e30-5",
        ] {
            assert_eq!(brief(&parse_integer(text).unwrap()), text);
        }
    }

    #[test]
    fn decimals_show_whether_they_are_cut() {
        assert_eq!(decimal(&Rational::from((-1, 8)), 5), "-0.125");
        assert_eq!(decimal(&Rational::from((2, 3)), 3), "0.666...");
        assert_eq!(decimal(&Rational::from(100), 3), "100");
        assert_eq!(scientific(&Rational::from((-1, 300))), "-3.33e-3");
        assert_eq!(bytes(&Integer::from(4_213_000_000_u64)), "4.21 GB");
    }
}

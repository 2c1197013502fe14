//! Reading a slope as people write it.

use super::{number::parse_whole, slope::Slope};
use crate::error::{Error, Result, quoted};
use rug::Integer;
use std::str::FromStr;

impl FromStr for Slope {
    type Err = Error;

    fn from_str(text: &str) -> Result<Slope> {
        let plain: String = text.to_lowercase().split_whitespace().collect();
        match plain.as_str() {
            "phi" | "φ" => return Ok(Slope::phi()),
            "phi^2" | "phi**2" | "φ^2" | "φ²" => return Ok(Slope::phi_squared()),
            _ => {}
        }
        if let Some(slack) = plain.strip_prefix("wythoff:") {
            let slope = Slope::wythoff(&parse_whole(slack)?);
            let (a, d, b) = slope.parts();
            return Slope::new(a, d, b)
                .map_err(|_| Error::Input("the slack is too large: keep M of wythoff:M below 10^20 - 1".into()));
        }
        if let Some((a, d, b)) = parts(&plain) {
            return Slope::new(signed(a)?, signed(d)?, signed(b)?);
        }
        let numeric = plain.chars().all(|c| c.is_ascii_digit() || "./+-".contains(c));
        let cause = if numeric && !plain.is_empty() { "is rational" } else { "is not in a known form" };
        Err(Error::Input(format!(
            "the slope {} {cause}: write phi, phi^2, sqrt(D), (A+sqrt(D))/B or wythoff:M",
            quoted(text)
        )))
    }
}

/// The texts of A, D and B. The two terms may come in either order, and A or B may be left out.
fn parts(text: &str) -> Option<(&str, &str, &str)> {
    let (top, divisor) = text.split_once('/').map_or((text, None), |(top, b)| (top, Some(b)));
    let bracketed = top.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
    let (before, rest) = bracketed.unwrap_or(top).split_once("sqrt(")?;
    let (d, after) = rest.split_once(')')?;
    let a = match (before, after) {
        ("", "") => "0",
        // Without brackets the divisor would apply to one term only.
        _ if divisor.is_some() && bracketed.is_none() => return None,
        (_, "") => before.strip_suffix('+')?,
        ("", _) if after.starts_with(['+', '-']) => after,
        _ => return None,
    };
    Some((a, d, divisor.unwrap_or("1")))
}

fn signed(text: &str) -> Result<Integer> {
    match text.strip_prefix('-') {
        // As a sum, so that the sign binds to the first term alone: -2+1 is -1.
        Some(_) => super::number::parse_signed(&format!("0{text}")),
        None => parse_whole(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_form_and_writes_it_back() {
        for (text, a, d, b) in [
            ("PHI", 1, 5, 2),
            ("phi^2", 3, 5, 2),
            ("sqrt(3)", 0, 3, 1),
            ("( sqrt(5) - 1 ) / 2", -1, 5, 2),
            ("(-3+sqrt(13))/7", -3, 13, 7),
            ("1+sqrt(2)", 1, 2, 1),
            ("sqrt(7)/2", 0, 7, 2),
            ("wythoff:1", 0, 2, 1),
            ("wythoff:2", -1, 13, 2),
        ] {
            let slope: Slope = text.parse().unwrap();
            assert_eq!(slope, Slope::new(a, d, b).unwrap(), "{text}");
            assert_eq!(slope.to_string().parse::<Slope>().unwrap(), slope);
        }
    }

    #[test]
    fn refuses_the_rest_with_the_cause() {
        for (text, cause) in [
            ("sqrt(9)", "rational"),
            ("1.618", "rational"),
            ("(-3+sqrt(5))/2", "not positive"),
            ("(1+sqrt(5))/0", "positive divisor"),
            ("sqrt(-2)", "not real"),
            ("sqrt(2e41)", "too large"),
            ("wythoff:1e30", "too large"),
            ("1+sqrt(5)/2", "known form"),
            ("(3-sqrt(5))/2", "known form"),
            ("pi", "known form"),
        ] {
            let message = text.parse::<Slope>().unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}

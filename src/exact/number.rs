//! Reads whole numbers as people type them, exactly and never through a float.

use super::{
    range::largest,
    reader::{self, DECIMAL_COMMA, NotWhole, Reader, Subject},
};
use crate::error::{Error, Result, quoted};
use rug::{Integer, Rational};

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
    if value < 0 {
        return Err(Error::Input(format!(
            "{} is negative: give a number from 0 up",
            quoted(text)
        )));
    }
    Ok(value)
}

/// Reads an integer from −10^1000 to 10^1000, in the forms that [`parse_whole`] takes.
pub fn parse_integer(text: &str) -> Result<Integer> {
    let cause = match reader::whole(text) {
        Ok(value) if *value.as_abs() <= largest() => return Ok(value),
        Ok(_) | Err(NotWhole::TooLarge) => "is too large: the limit is 10^1000",
        Err(NotWhole::Malformed) => "is not a number: write it like 1000000, 1e18, 10^18 or 2^53+1",
        Err(NotWhole::DecimalComma) => &format!("is not a number, since its {DECIMAL_COMMA}"),
        Err(NotWhole::Fraction) => "is a fraction: give a whole number",
    };
    Err(Error::Input(format!("{} {cause}", quoted(text))))
}

/// Reads a fraction of either sign, such as `19.99`, `1/25` or `-1e6`.
pub fn parse_fraction(text: &str) -> Result<Rational> {
    let value = reader::read(text, Subject::Constant, Reader::constant);
    let cause = match (value, reader::whole(text)) {
        // The readers differ on a lone comma, which only a number that must be whole can hold.
        (Err(_), _) if text.contains(',') => &format!("is not a number, since its {DECIMAL_COMMA}"),
        (_, Ok(_) | Err(NotWhole::TooLarge)) => return parse_integer(text).map(Rational::from),
        (Ok(value), _) => match value.as_rational() {
            Some(fraction) => return Ok(fraction.clone()),
            None => "is irrational: give a decimal or a fraction",
        },
        (Err(_), _) => "is not a number: write it like 100, 0.01, 1/25 or 1e18",
    };
    Err(Error::Input(format!("{} {cause}", quoted(text))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_people_type() {
        let million = [
            "1000000",
            "1e6",
            "1E+6",
            "0.1e7",
            "10^6",
            "10**6",
            "1_000_000",
            "1,000,000",
            " 1 000 000 ",
        ];
        for text in million.into_iter().chain([
            "2*5*10^5",
            "2^20 - 48576",
            "1e7-9e6",
            "10000000e-1",
            "+1000000.0",
            "(10^3)^2",
        ]) {
            assert_eq!(parse_whole(text).unwrap(), 1_000_000, "{text}");
        }
        assert_eq!(parse_whole("2^3^2").unwrap(), 512);
        assert_eq!(parse_whole("0e999999999999").unwrap(), 0);
        assert_eq!(parse_whole("1e1000").unwrap(), largest());
        assert_eq!(parse_whole("1e23").unwrap(), 10_u128.pow(23));
    }

    #[test]
    fn a_comma_that_could_be_a_decimal_mark_is_named_by_every_reader() {
        let names_it = |error: Error| error.to_string().contains("comma could be a decimal mark");
        let doubtful = [
            "0,618",
            "1,5",
            ",5",
            "1234,567",
            "1.000,500",
            "1,500e6",
            "2,500*10^6",
            "2^1,000",
            "1e1,000",
        ];
        for text in doubtful {
            assert!(parse_integer(text).is_err_and(names_it), "{text}");
        }
        for text in doubtful.into_iter().chain(["1,618", "1/1,001"]) {
            assert!(parse_fraction(text).is_err_and(names_it), "{text}");
            let slope = format!("sqrt(5)*{text}").parse::<crate::Slope>();
            assert!(slope.is_err_and(names_it), "{text}");
            let target = format!("floor(k*{text})").parse::<crate::Target>();
            assert!(target.is_err_and(names_it), "{text}");
        }
        assert_eq!(parse_integer("-1,618").unwrap(), -1618);
        assert_eq!(
            parse_fraction("1,000,000/1,000.5").unwrap(),
            Rational::from((2_000_000, 2001))
        );
    }

    #[test]
    fn names_each_fault() {
        for (cause, texts) in [
            (
                "too large",
                &[
                    "1e999999999",
                    "9^9^9",
                    "1e1000+1",
                    "2^2^2^2^2^2",
                    "1e2000*1e2000",
                ][..],
            ),
            (
                "fraction",
                &["2.5", "1e-3", "1/2", "2^-1", "1e-99999999999999999999"],
            ),
            ("negative", &["-1", "1-2", "-1e5"]),
            (
                "not a number",
                &[
                    "",
                    "ten",
                    "1,5",
                    "1,00,000",
                    "1.000.000",
                    "1e",
                    "2^",
                    "1+",
                    "１",
                    "1 2",
                ],
            ),
        ] {
            for text in texts {
                let message = parse_whole(text).unwrap_err().to_string();
                assert!(message.contains(cause), "{text}: {message}");
            }
        }
    }
}

//! Reads a number in source code, giving its exact value and its type.

use crate::error::quoted;
use crate::formula::types::Type;
use crate::model::platform::Platform;
use rug::{Integer, Rational, ops::Pow};

/// With at most 10,000 digits, a larger exponent gives zero or infinity in every format anyway.
const LARGEST_EXPONENT: i32 = 60_000;

#[derive(Clone, Debug)]
pub struct Literal {
    pub value: Rational,
    pub ty: Type,
    /// Whether that type holds only until inference finds another.
    pub is_open: bool,
}

impl Literal {
    /// Whether inference may give it this type.
    pub fn can_take(&self, ty: Type) -> bool {
        self.is_open && self.ty.is_integer() == ty.is_integer()
    }
}

/// How a language writes numbers.
pub struct Numbers {
    /// What may stand between digits.
    pub separators: &'static [char],
    pub leading_zero: LeadingZero,
    pub has_hexadecimal_floats: bool,
    /// Whether `.5` is a number.
    pub may_start_with_point: bool,
    /// Gives a number its type.
    pub literal: fn(Numeral, Platform) -> Result<Literal, BadNumber>,
}

/// What an integer such as `017` is. Only where it is not octal is there `0o17`.
#[derive(Clone, Copy, PartialEq)]
pub enum LeadingZero {
    Octal,
    Decimal,
    Refused,
}

pub enum BadNumber {
    Malformed,
    /// With the name of the type, and what to do about it.
    TooLarge(String),
}

/// A number token, taken apart.
pub struct Numeral {
    pub value: Rational,
    pub radix: u32,
    /// Whether it has a point or an exponent.
    pub is_floating: bool,
    /// Whether it is a decimal integer of several digits that starts with 0.
    has_leading_zero: bool,
    /// In lower case.
    pub suffix: String,
}

impl Numeral {
    pub fn typed(self, ty: Type) -> Result<Literal, BadNumber> {
        Ok(Literal {
            value: self.value,
            ty,
            is_open: false,
        })
    }
}

impl Numbers {
    /// Reads a number token of the language with this title, or says what is wrong with it.
    pub fn read(&self, token: &str, language: &str, platform: Platform) -> Result<Literal, String> {
        let numeral = self.numeral(token).ok_or(BadNumber::Malformed);
        numeral
            .and_then(|numeral| (self.literal)(numeral, platform))
            .map_err(|fault| match fault {
                BadNumber::Malformed => {
                    format!(
                        "{} is not a number in {language}: is a `*` missing, or the suffix wrong?",
                        quoted(token)
                    )
                }
                BadNumber::TooLarge(advice) => {
                    format!("{} is too large for {advice}", quoted(token))
                }
            })
    }

    fn numeral(&self, token: &str) -> Option<Numeral> {
        let numeral = take_apart(&token.to_ascii_lowercase().replace(self.separators, ""))?;
        let is_foreign = match numeral.radix {
            16 => numeral.is_floating && !self.has_hexadecimal_floats,
            8 => self.leading_zero == LeadingZero::Octal,
            _ => numeral.has_leading_zero && self.leading_zero == LeadingZero::Refused,
        };
        if is_foreign {
            return None;
        }
        let has_floating_suffix = ["f", "d"].contains(&numeral.suffix.as_str());
        if numeral.has_leading_zero
            && self.leading_zero == LeadingZero::Octal
            && !has_floating_suffix
        {
            let octal = Integer::from_str_radix(&numeral.value.to_string(), 8).ok()?;
            return Some(Numeral {
                value: octal.into(),
                radix: 8,
                ..numeral
            });
        }
        Some(numeral)
    }
}

fn take_apart(text: &str) -> Option<Numeral> {
    let prefixes = [("0x", 16), ("0b", 2), ("0o", 8)];
    let prefixed = prefixes
        .into_iter()
        .find_map(|(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)));
    let (body, radix) = prefixed.unwrap_or((text, 10));
    let digits_of = |text: &'_ str, radix: u32| {
        text.find(|c: char| !c.is_digit(radix))
            .unwrap_or(text.len())
    };
    let (before, rest) = body.split_at(digits_of(body, radix));
    let after_point = rest.strip_prefix('.');
    let (after, rest) =
        after_point.map_or(("", rest), |rest| rest.split_at(digits_of(rest, radix)));
    let marked = rest.strip_prefix(if radix == 16 { 'p' } else { 'e' });
    let mut exponent = 0;
    let mut suffix = rest;
    if let Some(signed) = marked {
        let unsigned = signed.strip_prefix(['+', '-']).unwrap_or(signed);
        let digits;
        (digits, suffix) = unsigned.split_at(digits_of(unsigned, 10));
        let size = digits
            .parse::<Integer>()
            .ok()?
            .min(LARGEST_EXPONENT.into())
            .to_i32()?;
        exponent = if signed.starts_with('-') { -size } else { size };
    }
    let is_floating = after_point.is_some() || marked.is_some();
    let (base, per_digit) = match radix {
        16 if marked.is_some() => (2, 4),
        10 => (10, 1),
        _ => (!is_floating).then_some((1, 0))?,
    };
    let digits = Integer::from_str_radix(&format!("{before}{after}"), radix as i32).ok()?;
    Some(Numeral {
        value: Rational::from(base).pow(exponent - per_digit * after.len() as i32) * digits,
        radix,
        is_floating,
        has_leading_zero: radix == 10
            && !is_floating
            && before.len() > 1
            && before.starts_with('0'),
        suffix: suffix.into(),
    })
}

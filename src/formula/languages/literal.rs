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
        let literal = numeral.and_then(|numeral| (self.literal)(numeral, platform));
        literal.map_err(|fault| match fault {
            BadNumber::Malformed => format!(
                "{} is not a number in {language}: is a `*` missing, or the suffix wrong?",
                quoted(token)
            ),
            BadNumber::TooLarge(advice) => format!("{} is too large for {advice}", quoted(token)),
        })
    }

    /// Takes a token apart, unless the language does not write numbers in that way.
    fn numeral(&self, token: &str) -> Option<Numeral> {
        let text = token.to_ascii_lowercase().replace(self.separators, "");
        let (radix, body) = match text.split_at_checked(2) {
            Some(("0x", body)) => (16, body),
            Some(("0b", body)) => (2, body),
            Some(("0o", body)) if self.leading_zero != LeadingZero::Octal => (8, body),
            _ => (10, &text[..]),
        };
        let (before, rest) = split_digits(body, radix);
        let after_point = rest.strip_prefix('.');
        let (after, rest) = after_point.map_or(("", rest), |rest| split_digits(rest, radix));
        let marked = rest.strip_prefix(if radix == 16 { 'p' } else { 'e' });
        let (exponent, suffix) = marked.map_or(Some((0, rest)), split_exponent)?;
        let is_floating = after_point.is_some() || marked.is_some();
        let has_leading_zero =
            radix == 10 && !is_floating && before.len() > 1 && before.starts_with('0');
        let radix = match self.leading_zero {
            LeadingZero::Octal if has_leading_zero && !["f", "d"].contains(&suffix) => 8,
            LeadingZero::Refused if has_leading_zero => return None,
            _ => radix,
        };
        let (base, per_digit) = match radix {
            16 if marked.is_some() && self.has_hexadecimal_floats => (2, 4),
            10 => (10, 1),
            _ => (!is_floating).then_some((1, 0))?,
        };
        let digits = Integer::from_str_radix(&format!("{before}{after}"), radix as i32).ok()?;
        Some(Numeral {
            value: Rational::from(base).pow(exponent - per_digit * after.len() as i32) * digits,
            radix,
            is_floating,
            suffix: suffix.into(),
        })
    }
}

/// The digits that a text starts with, and the rest.
fn split_digits(text: &str, radix: u32) -> (&str, &str) {
    let len = text.find(|c: char| !c.is_digit(radix));
    text.split_at(len.unwrap_or(text.len()))
}

/// The signed exponent that a text starts with, and the rest.
fn split_exponent(text: &str) -> Option<(i32, &str)> {
    let (digits, rest) = split_digits(text.strip_prefix(['+', '-']).unwrap_or(text), 10);
    let size: Integer = digits.parse().ok()?;
    let size = size.min(LARGEST_EXPONENT.into()).to_i32()?;
    Some((if text.starts_with('-') { -size } else { size }, rest))
}

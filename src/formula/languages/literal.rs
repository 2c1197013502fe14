//! The exact value and the type of a number, in each language.

use super::{Rules, type_names};
use crate::error::quoted;
use crate::formula::types::{Int, Real, Type};
use crate::model::{dialect::Language, platform::Platform};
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

/// A number token, taken apart.
struct Parts {
    value: Rational,
    radix: u32,
    /// Whether it has a point or an exponent.
    is_floating: bool,
    /// Whether it is a decimal integer of several digits that starts with 0.
    looks_octal: bool,
    suffix: String,
}

/// Reads a number token, or says what is wrong with it.
pub fn read(token: &str, rules: &Rules, platform: Platform) -> Result<Literal, String> {
    let separators: &[char] = match rules.language {
        _ if rules.borrows => &['\'', '_'],
        Language::C | Language::Cpp => &['\''],
        _ => &['_'],
    };
    let language = rules.language.title();
    let malformed =
        || format!("{} is not a number in {language}: is a `*` missing, or the suffix wrong?", quoted(token));
    let mut parts = take_apart(&token.to_ascii_lowercase().replace(separators, "")).ok_or_else(malformed)?;
    let has_c_numbers = matches!(rules.language, Language::C | Language::Cpp | Language::Java);
    if parts.looks_octal && has_c_numbers && !["f", "d"].contains(&parts.suffix.as_str()) {
        let octal = Integer::from_str_radix(&parts.value.to_string(), 8).map_err(|_| malformed())?;
        parts = Parts { value: octal.into(), radix: 8, ..parts };
    }
    let is_foreign = match parts.radix {
        16 => parts.is_floating && !has_c_numbers,
        8 => has_c_numbers != parts.looks_octal,
        _ => parts.looks_octal && matches!(rules.language, Language::Python | Language::JavaScript),
    };
    let (suffix, floating) = (parts.suffix.as_str(), parts.is_floating);
    let ty = match (rules.language, suffix) {
        _ if is_foreign => None,
        (Language::C | Language::Cpp, _) if floating => c_real(suffix, rules.borrows),
        (Language::C | Language::Cpp, _) => Some(c_integer(&parts, token, platform).ok_or_else(malformed)??),
        (Language::Java, "f") => Some(Type::FLOAT),
        (Language::Java, "d") | (Language::JavaScript, "") => Some(Type::DOUBLE),
        (_, "") if floating => Some(Type::DOUBLE),
        (Language::Java, "" | "l") if !floating => return java_integer(parts, token),
        (Language::Python, "") | (Language::JavaScript, "n") if !floating => Some(Type::Big),
        (Language::Rust, "") => Some(Type::I32),
        (Language::Rust, _) => type_names::named(Language::Rust, suffix).filter(|ty| !(floating && ty.is_integer())),
        _ => None,
    };
    Ok(Literal { ty: ty.ok_or_else(malformed)?, is_open: rules.has_methods && suffix.is_empty(), value: parts.value })
}

fn take_apart(text: &str) -> Option<Parts> {
    let prefixes = [("0x", 16), ("0b", 2), ("0o", 8)];
    let prefixed = prefixes.into_iter().find_map(|(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)));
    let (body, radix) = prefixed.unwrap_or((text, 10));
    let digits_of = |text: &'_ str, radix: u32| text.find(|c: char| !c.is_digit(radix)).unwrap_or(text.len());
    let (before, rest) = body.split_at(digits_of(body, radix));
    let after_point = rest.strip_prefix('.');
    let (after, rest) = after_point.map_or(("", rest), |rest| rest.split_at(digits_of(rest, radix)));
    let marked = rest.strip_prefix(if radix == 16 { 'p' } else { 'e' });
    let (mut exponent, mut suffix) = (0, rest);
    if let Some(signed) = marked {
        let unsigned = signed.strip_prefix(['+', '-']).unwrap_or(signed);
        let digits;
        (digits, suffix) = unsigned.split_at(digits_of(unsigned, 10));
        let size = digits.parse::<Integer>().ok()?.min(LARGEST_EXPONENT.into()).to_i32()?;
        exponent = if signed.starts_with('-') { -size } else { size };
    }
    let is_floating = after_point.is_some() || marked.is_some();
    let (base, per_digit) = match radix {
        16 if marked.is_some() => (2, 4),
        10 => (10, 1),
        _ => (!is_floating).then_some((1, 0))?,
    };
    let digits = Integer::from_str_radix(&format!("{before}{after}"), radix as i32).ok()?;
    Some(Parts {
        value: Rational::from(base).pow(exponent - per_digit * after.len() as i32) * digits,
        radix,
        is_floating,
        looks_octal: radix == 10 && !is_floating && before.len() > 1 && before.starts_with('0'),
        suffix: suffix.into(),
    })
}

fn c_real(suffix: &str, borrows: bool) -> Option<Type> {
    Some(Type::Real(match suffix {
        "" => Real::Double,
        "d" if borrows => Real::Double,
        "f" => Real::Float,
        "l" => Real::LongDouble,
        "q" => Real::Quad,
        _ => return None,
    }))
}

/// The first type that holds it. Only a `u` or another radix makes that an unsigned one.
fn c_integer(parts: &Parts, token: &str, platform: Platform) -> Option<Result<Type, String>> {
    let suffix = parts.suffix.as_str();
    let least_bits = match suffix.strip_prefix('u').or(suffix.strip_suffix('u')).unwrap_or(suffix) {
        "" => 32,
        "l" => platform.abi().long_bits,
        "ll" => 64,
        _ => return None,
    };
    let allowed = |int: &Int| {
        int.bits >= least_bits && if suffix.contains('u') { int.unsigned } else { !int.unsigned || parts.radix != 10 }
    };
    let types = [32, 64].into_iter().flat_map(|bits| [Int::signed(bits), Int::unsigned(bits)]);
    let found = types.filter(allowed).find(|int| int.holds(parts.value.numer())).map(Type::Int);
    Some(
        found.ok_or_else(|| {
            format!("{} is too large for long long: add `.0`, or `u` if it is below 2^64", quoted(token))
        }),
    )
}

/// In another radix it may fill the sign bit too.
fn java_integer(parts: Parts, token: &str) -> Result<Literal, String> {
    let int = Int::signed(if parts.suffix.is_empty() { 32 } else { 64 });
    let (ty, value) = (Type::Int(int), parts.value.into_numer_denom().0);
    if !(Int { unsigned: parts.radix != 10, ..int }).holds(&value) {
        let name = type_names::name(Language::Java, ty);
        return Err(format!("{} is too large for {name}: add `L` or `.0`", quoted(token)));
    }
    Ok(Literal { value: int.wrap(value).into(), ty, is_open: false })
}

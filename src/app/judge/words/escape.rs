//! Users' text and numbers inside C and TeX.

use crate::text::digits::brief;
use rug::Integer;

/// A C string. Octal escapes end after three digits, so they are safe before anything.
pub fn c_string(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

pub fn tex(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '{' | '}' | '#' | '$' | '%' | '&' | '_' => format!("\\{c}"),
        _ if c.is_control() => " ".into(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

pub fn tex_number(n: &Integer) -> String {
    match brief(n)
        .split_once('e')
        .filter(|(_, exponent)| exponent.bytes().all(|byte| byte.is_ascii_digit()))
    {
        Some(("1", exponent)) => format!("10^{{{exponent}}}"),
        Some((digits, exponent)) => format!("{digits} \\cdot 10^{{{exponent}}}"),
        None => n.to_string(),
    }
}

/// A text as TeX shows code.
pub fn tex_code(text: &str) -> String {
    format!("\\texttt{{{}}}", tex(text))
}

//! Writes an exact function for a floor or a sum, to paste into a source, sized for a problem's limits.
//!
//! It puts a fraction p/q with the same floors in the place of the slope: a constant for a fixed slope,
//! and for √r the first convergent whose q is above n. Sums of floors of a fraction take Euclid's steps.

use super::limits::{Alpha, Multiples};
use crate::app::judge::question::rules::Fix;
use crate::app::render::template::fill;
use crate::exact::slope::Slope;
use crate::language::Language;
use crate::text::digits::brief;
use minijinja::context;
use rug::Rational;

/// Whether n fits 63 bits, and every value that the function computes fits 127.
fn fits_int128(question: &Multiples) -> bool {
    let n = &question.ns.to;
    let floor = question.floor(&question.largest_case(), n);
    match question.alpha {
        // No value is above 4·n·q or 4·n·⌊nα⌋, and q fits 63 bits.
        Alpha::Fixed(_) => n.significant_bits() < 63 && floor.significant_bits() < 63,
        // The convergent of √r may be as long as ⌊nα⌋·√r.
        Alpha::Root(_) => 2 * (floor + n).significant_bits() + 4 < 127,
    }
}

/// Whether the exact function takes and returns 64-bit integers, and not strings or big integers.
pub fn fits_words(question: &Multiples) -> bool {
    let n = &question.ns.to;
    let largest = (question.series.largest)(n, &question.floor(&question.largest_case(), n));
    fits_int128(question) && (largest.significant_bits() < 63 || question.modulus.is_some())
}

fn modulus(question: &Multiples) -> Option<String> {
    question.modulus.as_ref().map(ToString::to_string)
}

/// The function that is exact within the problem's limits.
pub fn exact(question: &Multiples, language: Language) -> Fix {
    let stands_for = match &question.alpha {
        Alpha::Fixed(slope) => Some(slope),
        Alpha::Root(_) => None,
    };
    with_fraction(question, language, &question.fraction, stands_for)
}

/// C++ with this constant for the slope, unless that is too long for it.
pub fn with_constant(question: &Multiples, constant: &Rational) -> Option<String> {
    let fits = !fits_int128(question)
        || (constant.numer().to_i64().is_some() && constant.denom().to_i64().is_some());
    fits.then(|| with_fraction(question, Language::Cpp, constant, None).code)
}

/// C++ that takes each floor of a multiple of √r in the type `real`.
pub fn in_floating_point(question: &Multiples, real: &str) -> Option<String> {
    let series = question.series;
    let values = context! { function => series.function, is_sum => series.is_sum, real, modulus => modulus(question) };
    (matches!(question.alpha, Alpha::Root(_)) && fits_words(question))
        .then(|| fill(include_str!("floating.cpp.jinja"), values))
}

/// The function with a fraction for the slope. It is in Python if there is none in the language.
fn with_fraction(
    question: &Multiples,
    language: Language,
    fraction: &Rational,
    stands_for: Option<&Slope>,
) -> Fix {
    let in_int128 = fits_int128(question);
    let (language, template) = match language {
        Language::C if in_int128 => (language, include_str!("sums.cpp.jinja")),
        Language::Cpp => (language, include_str!("sums.cpp.jinja")),
        Language::Java => (language, include_str!("sums.java.jinja")),
        Language::JavaScript => (language, include_str!("sums.js.jinja")),
        _ => (Language::Python, include_str!("sums.py.jinja")),
    };
    // With α = (a + √d)/b, no iα is within 1/(b(2i√d + 1)) of an integer. So ⌊qα⌋/q has the floors of α
    // up to n, if q is n² times this scale.
    let quadratic = stands_for.and_then(Slope::as_quadratic);
    let scale =
        quadratic.map(|slope| ((slope.d.clone().sqrt() * 2_u32 + 3_u32) * &slope.b).to_string());
    let values = context! {
        function => question.series.function,
        is_sum => question.series.is_sum,
        root => matches!(question.alpha, Alpha::Root(_)),
        in_words => fits_words(question),
        in_int128,
        is_c => language == Language::C,
        slope => stands_for.map(Slope::to_string),
        limit => brief(&question.ns.to),
        scale,
        by_root => quadratic.and_then(|slope| slope.integer_formula("q", "isqrt", "//")),
        modulus => modulus(question),
        big => include_str!("big.cpp"),
        p => fraction.numer().to_string(),
        q => fraction.denom().to_string(),
    };
    Fix {
        language,
        code: fill(template, values),
    }
}

//! An exact function to paste, in a source's language and sized for a problem's limits.
//!
//! It puts a fraction p/q with the same floors in the place of the slope: a constant for a fixed slope,
//! and for √r the first convergent whose q is above n. Sums of floors of a fraction take Euclid's steps.

use super::{Alpha, Multiples};
use crate::app::judge::question::Fix;
use crate::app::render::template::fill;
use crate::language::Language;
use minijinja::context;
use rug::Rational;

/// Whether n and the answer fit 63 bits, and every value in between fits 127.
pub fn fits_words(question: &Multiples) -> bool {
    let n = &question.ns.to;
    let floor = question.floor(&question.largest_case(), n);
    let largest = (question.series.largest)(n, &floor);
    [n, &floor, &largest]
        .iter()
        .all(|value| value.significant_bits() < 63)
        && 2 * (floor + n).significant_bits() + 4 < 127
}

pub fn exact(question: &Multiples, language: Language) -> Fix {
    with_fraction(question, language, &question.fraction)
}

/// C++ with this constant for the slope, unless that is too long for it.
pub fn with_constant(question: &Multiples, constant: &Rational) -> Option<String> {
    let fits = !fits_words(question)
        || (constant.numer().to_i64().is_some() && constant.denom().to_i64().is_some());
    fits.then(|| with_fraction(question, Language::Cpp, constant).code)
}

/// C++ that takes each floor of a multiple of √r in the type `real`.
pub fn in_floating_point(question: &Multiples, real: &str) -> Option<String> {
    let series = question.series;
    let values = context! { function => series.function, is_sum => series.is_sum, real };
    (matches!(question.alpha, Alpha::Root(_)) && fits_words(question))
        .then(|| fill(include_str!("floating.cpp.jinja"), values))
}

/// It is in Python if there is none in the language.
fn with_fraction(question: &Multiples, language: Language, fraction: &Rational) -> Fix {
    let in_words = fits_words(question);
    let (language, template) = match language {
        Language::C if in_words => (language, include_str!("sums.cpp.jinja")),
        Language::Cpp => (language, include_str!("sums.cpp.jinja")),
        Language::Java => (language, include_str!("sums.java.jinja")),
        Language::JavaScript => (language, include_str!("sums.js.jinja")),
        _ => (Language::Python, include_str!("sums.py.jinja")),
    };
    let values = context! {
        function => question.series.function,
        is_sum => question.series.is_sum,
        root => matches!(question.alpha, Alpha::Root(_)),
        in_words,
        big => include_str!("big.cpp"),
        p => fraction.numer().to_string(),
        q => fraction.denom().to_string(),
    };
    Fix {
        language,
        code: fill(template, values),
    }
}

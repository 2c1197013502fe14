//! Guesses the constant that a number in a line stands for, such as φ for 1.618034.

use crate::exact::{
    constant::Constant, pow10, reader::well_known, sieve::convergents::denominators,
};
use crate::text::digits::as_decimal;
use rug::{Integer, Rational};

/// A shorter decimal constant is taken at face value.
const LEAST_DIGITS: usize = 6;
/// A smaller multiplier matches too many irrational constants by chance.
const LEAST_MULTIPLIER: u32 = 1000;

const WELL_KNOWN: [&str; 36] = [
    "phi",
    "1/phi",
    "phi^2",
    "1/phi^2",
    "sqrt(2)",
    "sqrt(3)",
    "sqrt(5)",
    "sqrt(6)",
    "sqrt(7)",
    "sqrt(8)",
    "sqrt(10)",
    "1/sqrt(2)",
    "1/sqrt(3)",
    "1/sqrt(5)",
    "1+sqrt(2)",
    "2+sqrt(2)",
    "sqrt(3)/2",
    "pi",
    "2*pi",
    "pi/2",
    "pi/4",
    "1/pi",
    "pi/180",
    "180/pi",
    "e",
    "1/e",
    "log(2)",
    "log(5)",
    "log(10)",
    "log2(e)",
    "log2(5)",
    "log2(10)",
    "log10(2)",
    "log10(5)",
    "log10(e)",
    "1/log2(5)",
];

/// A number that was taken for a constant.
#[derive(Clone, Debug)]
pub struct StandIn {
    pub written: String,
    pub constant: Constant,
}

fn well_known_near(x: &Rational, tolerance: &Rational) -> Option<Constant> {
    let is_near = |constant: &Constant| {
        let roughly = (constant.to_f64() - x.to_f64()).abs() < tolerance.to_f64() + 1e-9;
        let bits = tolerance.denom().significant_bits() + 16;
        roughly && (constant.enclose(bits).lo - x).abs() < *tolerance
    };
    WELL_KNOWN.into_iter().map(well_known).find(is_near)
}

/// The simplest fraction p/q within the tolerance. About p·q·tolerance/x of all numbers have one as
/// simple by chance, and that share must be at most `chance`.
fn fraction_near(x: &Rational, tolerance: &Rational, chance: f64) -> Option<Constant> {
    let mut convergents =
        denominators(x).map(|q| Rational::from((Integer::from((x.clone() * &q).round_ref()), q)));
    let simplest = convergents.find(|fraction| Rational::from(fraction - x).abs() < *tolerance)?;
    let share = (tolerance.clone() / x * simplest.numer() * simplest.denom()).to_f64();
    (simplest != *x && simplest > 0 && share <= chance).then(|| Constant::number(simplest).ok())?
}

/// Guesses what a positive decimal constant stands for, if it is held with this many bits.
pub fn of_decimal(x: &Rational, precision: Option<u32>) -> Option<StandIn> {
    let written = as_decimal(x)?;
    let places = written.split_once('.')?.1.len();
    if written.replace('.', "").trim_start_matches('0').len() < LEAST_DIGITS {
        return None;
    }
    // The digits may be cut off or rounded, or be those of the nearest value of the type.
    let last_place = Rational::from((1, pow10(places as u32)));
    let tolerance = precision.map_or(last_place.clone(), |bits| {
        last_place.max(x.clone() >> (bits - 1))
    });
    let constant = well_known_near(x, &tolerance).or_else(|| fraction_near(x, &tolerance, 1e-3))?;
    Some(StandIn { written, constant })
}

/// Guesses what a positive multiplier over a power of two stands for.
pub fn of_multiplier(x: &Rational) -> Option<StandIn> {
    if !x.denom().is_power_of_two() {
        return None;
    }
    let tolerance = Rational::from((1, x.denom()));
    let irrational = (*x.numer() >= LEAST_MULTIPLIER)
        .then(|| well_known_near(x, &tolerance))
        .flatten();
    let constant =
        irrational.or_else(|| fraction_near(x, &tolerance, 0.1).filter(|_| *x.denom() >= 64))?;
    Some(StandIn {
        written: format!("{}/2^{}", x.numer(), x.denom().significant_bits() - 1),
        constant,
    })
}

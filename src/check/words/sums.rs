//! Puts into words how k is a sum of the denominators of the slope's convergents, such as Fibonacci numbers.

use super::amount;
use crate::exact::sieve::ostrowski::{Numeration, Term};
use crate::exact::{slope::Slope, target::Target};
use crate::text::digits::brief;
use rug::{Integer, Rational};

/// A longer sum is shown with so many terms at each end.
const SHOWN: usize = 5;

/// `F38` for a Fibonacci number, and otherwise the denominator itself.
pub fn name(term: &Term, is_fibonacci: bool) -> String {
    let denominator = match is_fibonacci {
        true => format!("F{}", term.index + 1),
        false => brief(&term.denominator),
    };
    if term.times == 1 {
        return denominator;
    }
    format!("{}·{denominator}", brief(&term.times))
}

/// The terms as a sum, such as `F38 + F36`. The middle of a long sum is left out.
pub fn written(terms: &[Term], is_fibonacci: bool) -> String {
    let mut names: Vec<String> = terms.iter().map(|term| name(term, is_fibonacci)).collect();
    if names.len() > 2 * SHOWN + 2 {
        let left_out = names.len() - 2 * SHOWN;
        names.splice(SHOWN..SHOWN + left_out, [format!("({left_out} more)")]);
    }
    names.join(" + ")
}

/// The side of an integer on which a number lies that is this far above it.
pub fn side(distance: &Rational) -> &'static str {
    match distance.cmp0() {
        std::cmp::Ordering::Less => "below",
        std::cmp::Ordering::Equal => "on",
        std::cmp::Ordering::Greater => "above",
    }
}

/// How far the product lies above its nearest integer. Small terms can carry it past the half.
pub fn nearest_distance(numeration: &Numeration, terms: &[Term]) -> Rational {
    let half = Rational::from((1, 2));
    (numeration.distance(terms) + &half).rem_floor() - half
}

fn place(distance: &Rational) -> String {
    if *distance == 0 {
        return "on an integer".into();
    }
    let (size, side) = (amount(&distance.as_abs()), side(distance));
    format!("{size} {side} an integer")
}

/// The sum says how near kα is to an integer, so it says nothing of an offset or of halves.
pub fn slope_for<'a>(target: &'a Target, k: &Integer) -> Option<&'a Slope> {
    (*k > 0 && !target.has_offset() && !target.rounding().is_to_nearest()).then(|| target.slope())
}

/// The lines of `explain` that give the sum, and what its smallest term decides.
pub fn account(target: &Target, k: &Integer) -> Option<String> {
    let numeration = Numeration::new(slope_for(target, k)?, k);
    let terms = numeration.sum(k);
    let (smallest, larger) = terms.split_last()?;
    let is_fibonacci = numeration.is_fibonacci();
    let kind = if is_fibonacci {
        "Fibonacci numbers"
    } else {
        "denominators of the fractions that come nearest to the slope"
    };
    let alone = numeration.distance(std::slice::from_ref(smallest));
    let in_all = nearest_distance(&numeration, &terms);
    let term = name(smallest, is_fibonacci);
    let is_too_small = in_all != numeration.distance(&terms) || *alone.as_abs() > 0.5;
    let (alone, in_all) = (place(&alone), place(&in_all));
    let outcome = if is_too_small {
        format!("The smallest term, {term}, is too small to put the product near an integer.")
    } else if larger.is_empty() {
        format!(
            "This k needs no sum, since it is a multiple of one such number. That puts the product {alone}."
        )
    } else {
        format!(
            "The smallest term, {term}, alone puts the product {alone}.\n  The other terms move it too little to change the side, and leave it {in_all}."
        )
    };
    let (k, sum) = (brief(k), written(&terms, is_fibonacci));
    Some(format!(
        "k as a sum    {k} = {sum}, in {kind}\n  The larger such a number is, the nearer its product with the slope is to an integer.\n  {outcome}\n"
    ))
}

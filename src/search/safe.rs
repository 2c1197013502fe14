//! Proofs that a stretch holds no failure.
//!
//! Candidates are normally spread evenly, and a good share of them fail. A slope with a huge partial
//! quotient breaks both: it can stay out of the window, or just inside it, for 10^19 values of k.
//! These proofs let the search leap over such stretches.

use super::closed_form;
use crate::exact::{orbit::Orbit, pow2, range::Range};
use crate::model::{Model, Shape};
use rug::Integer;

/// How many candidates are tried before a count is asked for.
const TRIED: usize = 64;

/// The end of a long prefix of `range` that is proved to have no failure, if its first 2^`bits`
/// values are.
pub fn leap(model: &Model, range: &Range, bits: u32) -> Option<Integer> {
    if !proved_safe(model, &range.prefix(bits)) {
        return None;
    }
    let longest = range.longest_prefix(bits + 1, |prefix| prefix.len() <= pow2(bits) || proved_safe(model, prefix))?;
    Some(range.prefix(longest).to)
}

fn proved_safe(model: &Model, range: &Range) -> bool {
    let Some(error) = model.bound(range) else { return false };
    if let Some(orbit) = Orbit::new(model.slope(), range, &error) {
        let mut candidates = orbit.walk();
        if candidates.by_ref().take(TRIED).any(|k| model.fails(&k)) {
            return false;
        }
        if candidates.next().is_none() {
            return true;
        }
    }
    let counts_none = || closed_form::count(model, range).failures() == 0;
    match model.shortcut.shape() {
        Shape::Decimal(_) => counts_none(),
        Shape::Binary(binary) => {
            let binades = range.to.significant_bits() - range.from.significant_bits();
            // Both the model and the truth are monotone: equal at the ends, they are constant.
            let flat = !model.fails(&range.from)
                && !model.fails(&range.to)
                && model.slope().floor(&range.from) == model.slope().floor(&range.to);
            flat || (binades <= 64 && range.to <= pow2(binary.format.precision + 2) && counts_none())
        }
        Shape::Formula(_) => false,
    }
}

//! Proofs that a stretch holds no failure.
//!
//! Candidates are normally spread evenly, and a good share of them fail. A fraction, or a slope with
//! a huge partial quotient, breaks both: it can stay out of the window, or just inside it, for 10^19
//! values of k. These proofs let the search leap over such stretches.

use super::{pieces, tally};
use crate::error::Result;
use crate::exact::{floor, interval::Interval, range::Range};
use crate::model::{
    Band, Model,
    linear::{Behaviour, Linear},
};
use crate::search::Search;
use rug::Integer;

/// How many candidates are tried before a count is asked for.
const TRIED: usize = 64;
/// A count of more strips than this is not worth a leap.
const MOST_STRIPS: u64 = 300;
/// A strip takes about as long as so many evaluations.
const EVALUATIONS_PER_STRIP: u64 = 1000;
/// So many evaluations go into the search for a first failure that counts could find too.
const SEARCHED: u64 = 10_000_000;

/// The end of a long prefix of `range` that is proved to have no failure, if its first 2^`bits`
/// values are.
pub fn leap(model: &Model, range: &Range, bits: u32) -> Option<Integer> {
    let mut safe = Some(range.prefix(bits)).filter(|start| proved_safe(model, start))?;
    let longest = range.longest_prefix(bits + 1, |prefix| {
        // Only what is new needs a proof.
        let new = prefix.after(&safe.to);
        let is_safe = new.is_none_or(|new| proved_safe(model, &new));
        if is_safe && prefix.to > safe.to {
            safe = prefix.clone();
        }
        is_safe
    })?;
    let level = level_prefix(model, &safe, &range.prefix(longest + 1));
    Some(level.unwrap_or(safe).to)
}

/// If the truth is constant on the `safe` start of a range, the longest prefix on which it and a monotone
/// model both stay so.
fn level_prefix(model: &Model, safe: &Range, range: &Range) -> Option<Range> {
    let value = model.target().at(&range.from);
    if model.target().at(&safe.to) != value {
        return None;
    }
    match model.arithmetic.behaviour(range) {
        Behaviour::Linear(form) if form.whole.slope == 0 => range.exact_prefix(|prefix| {
            model.target().at(&prefix.to) == value && !model.fails(&prefix.to)
        }),
        _ => None,
    }
}

impl Search {
    /// The least failing k of a range that has this form. A search finds it at once unless it lies behind
    /// very many k that come close, and then counts close in on it.
    pub(super) fn first_of_form(&self, model: &Model, form: &Linear) -> Result<Option<Integer>> {
        let mut firsts = self.quiet().budget(SEARCHED).first_few(model, 1)?;
        let Some(rest) = self
            .range
            .after(&firsts.searched_to)
            .filter(|_| firsts.out_of_budget)
        else {
            return Ok(firsts.failures.pop().map(|failure| failure.k));
        };
        let mut clear = firsts.searched_to;
        let mut watched = Ok(());
        rest.exact_prefix(|prefix| {
            // Only what is new needs a count.
            let is_new_clear = |new: Range| {
                if watched.is_ok() {
                    watched = self.report(0.0);
                }
                watched.is_ok() && counts_none(model, form, &new)
            };
            let is_clear = prefix.after(&clear).is_none_or(is_new_clear);
            if is_clear && prefix.to > clear {
                clear.clone_from(&prefix.to);
            }
            is_clear
        });
        watched.map(|()| self.range.after(&clear).map(|rest| rest.from))
    }

    /// Whether a count that takes about as long as the budget finds no failure in the range after k.
    pub(crate) fn is_counted_safe(&self, model: &Model, k: &Integer) -> bool {
        let parts = self
            .range
            .after(k)
            .map_or(Vec::new(), |rest| model.parts(&rest));
        let strips = self.budget / EVALUATIONS_PER_STRIP;
        parts
            .iter()
            .all(|part| proved_safe_within(model, part, strips))
    }
}

pub fn proved_safe(model: &Model, range: &Range) -> bool {
    proved_safe_within(model, range, MOST_STRIPS)
}

fn proved_safe_within(model: &Model, range: &Range, strips: u64) -> bool {
    let Some(window) = model.window(range) else {
        return false;
    };
    if window.is_empty() || is_level(model, range) {
        return true;
    }
    if let Some(orbit) = window.orbit(range) {
        let mut candidates = orbit.walk();
        if candidates.by_ref().take(TRIED).any(|k| model.fails(&k)) {
            return false;
        }
        if candidates.next().is_none() {
            return true;
        }
    }
    let Behaviour::Linear(form) = model.arithmetic.behaviour(range) else {
        return false;
    };
    if model.fails(&range.from) || model.fails(&range.to) {
        return false;
    }
    is_flat(model, &form, range)
        || (pieces::estimate(&form, model.target(), range) <= strips
            && counts_none(model, &form, range))
}

/// Whether the whole band lies on one step of the truth.
fn is_level(model: &Model, range: &Range) -> bool {
    let value = model.target().at(&range.from);
    let on_step = |band: Band| {
        let values = &Interval::of(range).scaled(&band.slope) + &band.offsets;
        floor(&values.lo) == value && floor(&values.hi) == value
    };
    value == model.target().at(&range.to) && model.arithmetic.band(range).is_some_and(on_step)
}

/// Both the model and the truth are monotone: equal at the ends, they are constant.
fn is_flat(model: &Model, form: &Linear, range: &Range) -> bool {
    form.whole.slope == 0 && model.target().at(&range.from) == model.target().at(&range.to)
}

fn counts_none(model: &Model, form: &Linear, range: &Range) -> bool {
    pieces::of(form, range)
        .iter()
        .rev()
        .all(|piece| tally::count(piece, &form.whole, model.target()).failures() == 0)
}

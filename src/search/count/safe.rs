//! Proves that a stretch holds no failure, so that a search can leap over it.
//!
//! Candidates are normally spread evenly, and a good share of them fail. A fraction, or a slope with a huge partial
//! quotient, breaks both rules: it can stay out of the window, or just inside it, for 10^19 values of k.

use super::{
    pieces,
    plan::{Nanoseconds, slowdown},
    tally,
};
use crate::exact::{floor, interval::Interval, pow2, range::Range, sieve::orbit::Window};
use crate::model::{
    Band, Model,
    linear::{Behaviour, Linear},
};
use crate::search::Search;
use rug::{Integer, Rational};

/// How many candidates are tried before a count is asked for.
const TRIED: usize = 64;
/// A leap halves the distance to what stops it so many times. The next leap goes on from there.
const CLOSER: usize = 48;
/// A count that takes no longer than this is always worth a leap.
const QUICK: Nanoseconds = 2e6;
/// Each evaluation that a search makes or leaps over earns this time for longer counts: about a quarter of its own.
const EARNED: Nanoseconds = 1.0;
/// All long counts of a search together get this time for each evaluation of its budget. By default that is a minute.
const MOST_PER_EVALUATION: Nanoseconds = 6.0;

/// Proves stretches safe. Long counts must be earned, so those that prove nothing slow a search by a fraction at most.
#[derive(Clone)]
pub struct Prover<'a> {
    model: &'a Model,
    /// The search that may cancel a long count.
    search: Option<&'a Search>,
    earned: Nanoseconds,
    /// How long one count may take: the most that was earned during this leap. So a leap that has begun goes on in debt.
    allowed: Nanoseconds,
    /// What is left of the limit on all long counts together.
    left: Nanoseconds,
}

impl<'a> Prover<'a> {
    /// A prover that has this much time for long counts.
    pub fn with_time(model: &'a Model, time: Nanoseconds) -> Prover<'a> {
        Prover {
            model,
            search: None,
            earned: time,
            allowed: time,
            left: time,
        }
    }

    /// A prover that earns its time as the search goes on.
    pub fn of_search(model: &'a Model, search: &'a Search) -> Prover<'a> {
        Prover {
            search: Some(search),
            left: search.budget as f64 * MOST_PER_EVALUATION,
            ..Prover::with_time(model, 0.0)
        }
    }

    /// Takes credit for evaluating this share of the k in a range.
    pub fn earn(&mut self, share: Rational, range: &Range) {
        self.earned += (share * range.len()).to_f64() * EARNED;
        self.allowed = self.allowed.max(self.earned);
    }

    /// The end of a long prefix of `range` that is proved to have no failure, if its first 2^`bits` values are.
    pub fn leap(&mut self, range: &Range, bits: u32) -> Option<Integer> {
        self.allowed = self.earned;
        let mut safe = Some(range.prefix(bits)).filter(|start| self.proves(start))?;
        let mut reaches = |end: &Integer, safe: &mut Range| {
            // Only what is new needs a proof.
            let Some(new) = range.through(end).and_then(|prefix| prefix.after(&safe.to)) else {
                return true;
            };
            self.proves(&new).then(|| safe.to = new.to).is_some()
        };
        let longest = range.longest_prefix(bits + 1, |prefix| reaches(&prefix.to, &mut safe))?;
        for bits in (bits..longest).rev().take(CLOSER) {
            reaches(&(pow2(bits) + &safe.to), &mut safe);
        }
        let level = level_prefix(self.model, &safe, &range.prefix(longest + 1));
        Some(level.unwrap_or(safe).to)
    }

    /// Whether the range is proved to hold no failure.
    pub fn proves(&mut self, range: &Range) -> bool {
        let model = self.model;
        let window = model.window(range);
        let share = window.as_ref().map_or(1.into(), Window::share);
        if share == 0 || (window.is_some() && is_level(model, range)) {
            return true;
        }
        if let Some(window) = window.filter(|_| share < 1) {
            let mut candidates = window.orbit(range).walk();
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
        let is_safe = is_flat(model, &form, range) || self.counts_none(&form, range);
        if is_safe {
            self.earn(share, range);
        }
        is_safe
    }

    fn counts_none(&mut self, form: &Linear, range: &Range) -> bool {
        let target = self.model.target();
        let time = pieces::time(form, target, range);
        // With large k, planning and evaluating slow down as much as floor sums do.
        let is_long = time > QUICK * slowdown(range.magnitude().significant_bits());
        let search = self.search.filter(|_| is_long);
        if is_long {
            if time > self.allowed.min(self.left) {
                return false;
            }
            self.earned -= time;
            self.left -= time;
        }
        let poll = || search.map_or(Ok(()), |search| search.report(0.0));
        let has_none = |piece| {
            tally::count(piece, form, target, &poll).is_ok_and(|count| count.failures() == 0)
        };
        pieces::of(form, range).iter().rev().all(has_none)
    }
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

/// Whether the whole band lies on one step of the truth.
fn is_level(model: &Model, range: &Range) -> bool {
    let value = model.target().at(&range.from);
    let on_step = |band: Band| {
        let values = &Interval::of(range).scaled(&band.slope) + &band.offsets;
        floor(&values.lo) == value && floor(&values.hi) == value
    };
    value == model.target().at(&range.to) && model.arithmetic.band(range).is_some_and(on_step)
}

/// Whether a monotone model that is right at both ends of the range is right on all of it, because the exact
/// value is constant there.
fn is_flat(model: &Model, form: &Linear, range: &Range) -> bool {
    form.whole.slope == 0 && model.target().at(&range.from) == model.target().at(&range.to)
}

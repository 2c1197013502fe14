//! Checks what a listing found against a count that is made in another way.

use super::{
    Search,
    count::{
        plan::Nanoseconds,
        segments::{Segment, segments},
    },
    failure::Count,
};
use crate::error::{Error, Result};
use crate::exact::{range::Range, sieve::near};
use crate::model::Model;
use rug::{Integer, Rational};

/// A closed form is cheap beside a listing up to this time, and a little more for each row.
const FREE_TIME: Nanoseconds = 50e6;
const TIME_PER_ROW: Nanoseconds = 2.0;
/// About so many k are put through the model's definition.
const SAMPLE: u32 = 1024;
/// They come from a window that is so many times as wide as the model's bound.
const WIDER: u32 = 4;

impl Search {
    /// Fails if the tally of a listed range is not what another way counts, and says whether that way covered
    /// all of it. It is the closed form where that is cheap, and otherwise the definition, on a sample.
    pub(super) fn confirm(&self, model: &Model, range: &Range, tally: &Count) -> Result<bool> {
        let search = Search {
            watcher: None,
            ..self.clone()
        };
        let limit = FREE_TIME + tally.failures().to_f64() * TIME_PER_ROW;
        let segments = segments(model, range, limit);
        if !segments.iter().any(Segment::is_listed) {
            let count = Count::total(segments.iter().map(|it| search.in_closed_form(model, it)))?;
            return agree(model, range, tally, &count, "the closed form").map(|()| true);
        }
        if range.len() <= SAMPLE {
            let count = by_definition(model, range.values());
            return agree(model, range, tally, &count, "a plain visit").map(|()| true);
        }
        for part in model.parts(range) {
            let (end, distance) = far_end(model, &part);
            let count = by_definition(model, near::within(model.target(), &end, distance));
            let tally = search.over(end.clone()).tally(model)?;
            agree(model, &end, &tally, &count, "a plain visit")?;
        }
        Ok(false)
    }
}

/// The end of a range where errors are largest, and a distance that takes in a sample's worth of its k, with
/// all that fail.
fn far_end(model: &Model, range: &Range) -> (Range, Rational) {
    let last = |len: Integer| {
        let end = match range.from < 0 {
            true => range.through(&(len + &range.from - 1)),
            false => range.starting(&(range.to.clone() - len + 1)),
        };
        end.expect("it holds the far end")
    };
    let mut found = (last(SAMPLE.into()), Rational::from(1));
    range.longest_prefix(SAMPLE.ilog2(), |prefix| {
        let end = last(prefix.len());
        let Some(distance) = model.bound(&end).map(|error| error.magnitude() * WIDER) else {
            return false;
        };
        let is_few = near::count(model.target(), &end, distance.clone()) <= SAMPLE;
        if is_few && end.len() > found.0.len() {
            found = (end, distance);
        }
        is_few
    });
    found
}

fn by_definition(model: &Model, ks: impl Iterator<Item = Integer>) -> Count {
    let mut count = Count::default();
    for k in ks {
        let exact = model.target().at(&k);
        match model.arithmetic.compute(&k) {
            Some(computed) if computed > exact => count.too_high += 1,
            Some(computed) if computed < exact => count.too_low += 1,
            Some(_) => {}
            None => count.undefined += 1,
        }
    }
    count
}

fn agree(model: &Model, range: &Range, tally: &Count, count: &Count, way: &str) -> Result<()> {
    let kinds =
        |count: &Count| [&count.too_high, &count.too_low, &count.undefined].map(Integer::clone);
    if kinds(tally) == kinds(count) {
        return Ok(());
    }
    let [listed, counted] = [tally, count].map(kinds).map(|[high, low, undefined]| {
        format!("{high} too high, {low} too low and {undefined} undefined")
    });
    Err(Error::Inconsistent(format!(
        "the list of {} for {range} has {listed}, but {way} counts {counted}; this is a bug in phloor, so do not use the result",
        model.name(),
    )))
}

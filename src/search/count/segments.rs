//! Splits a range into segments that are counted in closed form, and segments that must be listed.

use super::{pieces, plan::Nanoseconds, tally};
use crate::error::Result;
use crate::exact::{pow2, range::Range};
use crate::model::{Model, linear::Behaviour};
use crate::search::{Search, failure::Count};
use crate::threads;
use rug::Integer;
use std::{
    cell::Cell,
    sync::atomic::{AtomicUsize, Ordering},
};

/// A formula that changes its form more often than this, by wrapping round, is listed from there on.
const MOST_FORMS: usize = 64;
/// Where there is no form, 2^this values are passed before the next look, and then ever more.
const FIRST_GAP_BITS: u32 = 12;

pub struct Segment {
    pub range: Range,
    pub behaviour: Behaviour,
}

impl Segment {
    pub fn is_listed(&self) -> bool {
        self.behaviour == Behaviour::Unknown
    }

    /// About how long the segment's closed form takes.
    pub fn time(&self, model: &Model) -> Nanoseconds {
        match &self.behaviour {
            Behaviour::Linear(form) => pieces::time(form, model.target(), &self.range),
            _ => 0.0,
        }
    }
}

/// The segments of a range, in order. The closed forms on each side of zero take about `limit` at most.
pub fn segments(model: &Model, range: &Range, limit: Nanoseconds) -> Vec<Segment> {
    let has_form = |range: &Range| model.arithmetic.behaviour(range) != Behaviour::Unknown;
    let mut found: Vec<Segment> = Vec::new();
    for part in model.parts(range) {
        // Bisection asks about one binade again and again, so the last estimate is kept.
        let last = Cell::new(None);
        // A block gets its share of the limit among all binades from the start of the part.
        let known = |block: &Range| {
            let binades = part
                .through(&block.to)
                .map_or(1.0, |so_far| pieces::binades(&so_far));
            let behaviour = model.arithmetic.behaviour(block);
            let Behaviour::Linear(form) = &behaviour else {
                return behaviour;
            };
            let key = (
                [&block.from, &block.to].map(Integer::significant_bits),
                form.clone(),
            );
            let time = match last.take() {
                Some((last_key, time)) if last_key == key => time,
                _ => pieces::binade_time(form, model.target(), block),
            };
            last.set(Some((key, time)));
            if time * binades > limit {
                Behaviour::Unknown
            } else {
                behaviour
            }
        };
        // A form that takes too long near zero takes no less further from it.
        let is_too_dear = |range: &Range| {
            let start = range.prefix(FIRST_GAP_BITS);
            start.from >= 0 && has_form(&start) && known(&start) == Behaviour::Unknown
        };
        let mut rest = Some(part.clone());
        let mut gap_bits = FIRST_GAP_BITS;
        let start = found.len();
        while let Some(range) = rest {
            let given_up = found.len() - start > MOST_FORMS;
            let formed = if given_up {
                None
            } else {
                range.exact_prefix(|block| known(block) != Behaviour::Unknown)
            };
            let listed = |range: Range| Segment {
                range,
                behaviour: Behaviour::Unknown,
            };
            let segment = match formed {
                Some(block)
                    if block.len() >= pow2(FIRST_GAP_BITS)
                        || block == range
                        || !is_too_dear(&range) =>
                {
                    Segment {
                        behaviour: known(&block),
                        range: block,
                    }
                }
                _ if given_up => listed(range.clone()),
                _ if is_too_dear(&range) => listed(
                    range
                        .exact_prefix(has_form)
                        .unwrap_or_else(|| range.prefix(0)),
                ),
                _ => listed(range.prefix(gap_bits)),
            };
            // A gap without a form doubles, and past 64 bits its bits do.
            gap_bits = match (segment.is_listed(), gap_bits) {
                (false, _) => FIRST_GAP_BITS,
                (true, ..64) => gap_bits + 1,
                (true, _) => 2 * gap_bits,
            };
            rest = range.after(&segment.range.to);
            match found[start..].last_mut() {
                Some(last) if last.is_listed() && segment.is_listed() => {
                    last.range.to = segment.range.to
                }
                _ => found.push(segment),
            }
        }
    }
    found
}

impl Search {
    /// The count of a segment that is not listed, without its first k. It uses no bound of the sieve.
    pub(crate) fn in_closed_form(&self, model: &Model, segment: &Segment) -> Result<Count> {
        let mut total = Count::default();
        total.method.closed_form = true;
        let Behaviour::Linear(form) = &segment.behaviour else {
            return Ok(Count {
                undefined: segment.range.len(),
                ..total
            });
        };
        let pieces = pieces::of(form, &segment.range);
        let done = AtomicUsize::new(0);
        let counts = threads::map(&pieces, self.threads, |piece| {
            let poll = || self.report(done.load(Ordering::Relaxed) as f64 / pieces.len() as f64);
            let count = tally::count(piece, form, model.target(), &poll);
            done.fetch_add(1, Ordering::Relaxed);
            count
        })?;
        counts.iter().for_each(|count| total.absorb(count));
        Ok(total)
    }
}

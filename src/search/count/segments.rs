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
    pub fn listed(range: Range) -> Segment {
        Segment {
            range,
            behaviour: Behaviour::Unknown,
        }
    }

    pub fn is_listed(&self) -> bool {
        self.behaviour == Behaviour::Unknown
    }
}

/// The parts of the segments that lie in a range.
pub fn clipped(segments: &[Segment], range: &Range) -> Vec<Segment> {
    let clip = |segment: &Segment| {
        Some(Segment {
            range: segment.range.within(range)?,
            behaviour: segment.behaviour.clone(),
        })
    };
    segments.iter().filter_map(clip).collect()
}

/// The segments of a range, in order. The closed forms on each side of zero take about `limit` at most.
pub fn segments(model: &Model, range: &Range, limit: Nanoseconds) -> Vec<Segment> {
    let of_part = |part: &Range| segments_of_part(model, part, limit);
    model.parts(range).iter().flat_map(of_part).collect()
}

fn segments_of_part(model: &Model, part: &Range, limit: Nanoseconds) -> Vec<Segment> {
    let has_form = |range: &Range| model.arithmetic.behaviour(range) != Behaviour::Unknown;
    // Bisection asks about one binade again and again, so the last estimate is kept.
    let last = Cell::new(None);
    // A block gets its share of the limit among all binades from the start of the part.
    let is_countable = |block: &Range| {
        let form = match model.arithmetic.behaviour(block) {
            Behaviour::Linear(form) => form,
            other => return other == Behaviour::Undefined,
        };
        let sizes = [&block.from, &block.to].map(Integer::significant_bits);
        let time = match last.take() {
            Some((key, time)) if key == (sizes, form.clone()) => time,
            _ => pieces::binade_time(&form, model.target(), block),
        };
        last.set(Some(((sizes, form), time)));
        time * pieces::binades(&part.from, &block.to) <= limit
    };
    // A form that takes too long near zero takes no less further from it.
    let is_too_dear = |range: &Range| {
        let start = range.prefix(FIRST_GAP_BITS);
        start.from >= 0 && has_form(&start) && !is_countable(&start)
    };
    let first_segment = |rest: &Range, gap_bits: u32| match rest.exact_prefix(is_countable) {
        Some(range)
            if range.len() >= pow2(FIRST_GAP_BITS) || range == *rest || !is_too_dear(rest) =>
        {
            let behaviour = model.arithmetic.behaviour(&range);
            Segment { range, behaviour }
        }
        _ if is_too_dear(rest) => {
            Segment::listed(rest.exact_prefix(has_form).unwrap_or(rest.prefix(0)))
        }
        _ => Segment::listed(rest.prefix(gap_bits)),
    };
    let mut found: Vec<Segment> = Vec::new();
    let mut rest = Some(part.clone());
    let mut gap_bits = FIRST_GAP_BITS;
    while let Some(range) = rest {
        let segment = if found.len() > MOST_FORMS {
            Segment::listed(range.clone())
        } else {
            first_segment(&range, gap_bits)
        };
        // A gap without a form doubles, and past 64 bits its bits do.
        gap_bits = match (segment.is_listed(), gap_bits) {
            (false, _) => FIRST_GAP_BITS,
            (true, ..64) => gap_bits + 1,
            (true, _) => 2 * gap_bits,
        };
        rest = range.after(&segment.range.to);
        match found.last_mut() {
            Some(last) if last.is_listed() && segment.is_listed() => {
                last.range.to = segment.range.to
            }
            _ => found.push(segment),
        }
    }
    found
}

impl Search {
    /// The count of a segment that is not listed, without its first k and its method. It uses no bound of the sieve.
    pub(crate) fn in_closed_form(&self, model: &Model, segment: &Segment) -> Result<Count> {
        let Behaviour::Linear(form) = &segment.behaviour else {
            return Ok(Count {
                undefined: segment.range.len(),
                ..Count::default()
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
        Count::total(counts.into_iter().map(Ok))
    }
}

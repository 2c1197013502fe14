//! A range in segments: those that are counted in closed form, and those that must be listed.

use super::{pieces, tally};
use crate::error::{Error, Result};
use crate::exact::{pow2, range::Range, target::Target};
use crate::model::{
    Model,
    linear::{Behaviour, Linear},
};
use crate::search::{Search, failure::Count};
use crate::threads;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Up to this precision, counting goes on for some binades past 2^p.
const MOST_BITS: u32 = 128;
/// Each further binade doubles the number of pieces.
const ROUNDED_BINADES: u32 = 12;
/// A piece gets a strip for so many evaluations of a budget, within these limits. A range has about a hundred pieces.
const EVALUATIONS_PER_STRIP: u64 = 16_384;
const FEWEST_STRIPS: u64 = 4;
const MOST_STRIPS: u64 = 4096;
/// A step takes about as long as so many evaluations, with all that goes into finding them.
const EVALUATIONS_PER_STEP: u64 = 4;
/// A formula that changes its form more often than this, by wrapping round, is listed from there on.
const MOST_FORMS: usize = 64;
/// Where there is no form, 2^this values are passed before the next look, and then ever more.
const FIRST_GAP_BITS: u32 = 12;

/// How far a closed form goes.
#[derive(Clone, Copy)]
pub struct Reach {
    /// Past 2^p.
    pub binades: u32,
    /// For a piece of a form with several roundings.
    pub strips: u64,
    /// For all binades up to the end together, where those do not reach.
    pub steps: u64,
}

impl Reach {
    pub fn within(budget: u64) -> Reach {
        Reach {
            binades: ROUNDED_BINADES,
            strips: (budget / EVALUATIONS_PER_STRIP).clamp(FEWEST_STRIPS, MOST_STRIPS),
            steps: budget / EVALUATIONS_PER_STEP,
        }
    }

    /// For a count that would otherwise be refused.
    pub fn patient(self) -> Reach {
        Reach {
            strips: 8 * self.strips,
            ..self
        }
    }
}

pub struct Segment {
    pub range: Range,
    pub behaviour: Behaviour,
}

impl Segment {
    pub fn is_listed(&self) -> bool {
        self.behaviour == Behaviour::Unknown
    }

    /// About how many floor sums of ordinary size its closed form costs.
    pub fn effort(&self, model: &Model) -> u64 {
        let Behaviour::Linear(form) = &self.behaviour else {
            return 0;
        };
        let size = u64::from(self.range.magnitude().significant_bits() / 128 + 1);
        pieces::estimate(form, model.target(), &self.range).saturating_mul(size * size)
    }
}

fn is_countable(form: &Linear, target: &Target, range: &Range, reach: Reach) -> bool {
    let binades = u64::from(range.magnitude().significant_bits()).max(1);
    has_few_strips(form, range, reach)
        || pieces::steps_per_binade(form, target, range) <= reach.steps / binades
}

fn has_few_strips(form: &Linear, range: &Range, reach: Reach) -> bool {
    let narrow = form
        .x
        .input
        .as_ref()
        .is_none_or(|input| input.grid.bits() <= MOST_BITS);
    let binades = pieces::rounded_binades(form, range);
    if form.roundings() > 1 {
        return binades <= reach.binades
            && pieces::strips_per_piece(form, range) <= reach.strips >> binades;
    }
    binades <= if narrow { reach.binades } else { 0 }
}

/// The segments of a range, in order.
pub fn segments(model: &Model, range: &Range, reach: Reach) -> Vec<Segment> {
    let known = |range: &Range| match model.arithmetic.behaviour(range) {
        Behaviour::Linear(form) if !is_countable(&form, model.target(), range, reach) => {
            Behaviour::Unknown
        }
        behaviour => behaviour,
    };
    let has_form = |range: &Range| model.arithmetic.behaviour(range) != Behaviour::Unknown;
    // Several roundings that take too many strips near zero take no fewer further from it.
    let is_too_dear = |range: &Range| {
        let start = range.prefix(FIRST_GAP_BITS);
        match model.arithmetic.behaviour(&start) {
            Behaviour::Linear(form) => {
                start.from >= 0
                    && form.roundings() > 1
                    && !is_countable(&form, model.target(), &start, reach)
            }
            _ => false,
        }
    };
    let mut found: Vec<Segment> = Vec::new();
    for part in model.parts(range) {
        let mut rest = Some(part);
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
            self.report(done.fetch_add(1, Ordering::Relaxed) as f64 / pieces.len() as f64)?;
            Ok::<Count, Error>(tally::count(piece, &form.whole, model.target()))
        })?;
        counts.iter().for_each(|count| total.absorb(count));
        Ok(total)
    }
}
